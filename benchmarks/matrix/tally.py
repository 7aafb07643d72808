"""What became of each trial, and the table of them."""

import re
from collections import Counter
from dataclasses import dataclass

from lxml import etree

from twinrun.store.records import Box

ALARMS = {"failure", "divergence"}
OF_DEFECTS = "caught", "review", "blocked", "boxed elsewhere", "missed"
OF_VARIATIONS = "quiet", "review", "blocked", "false alarm"
WRONG = "boxed elsewhere", "missed", "false alarm"


@dataclass
class Trial:
    change: str
    defect: bool  # or a harmless variation
    where: str
    findings: list[tuple[str, str]]  # the kind and title of each
    boxed: bool = True  # false where the defect's place is known and no box is on it

    @property
    def outcome(self):
        kinds = {kind for kind, _ in self.findings}
        if not kinds:
            return "missed" if self.defect else "quiet"
        if kinds == {"blocked"}:
            return "blocked"
        if not self.boxed:
            return "boxed elsewhere"
        if kinds & ALARMS:
            return "caught" if self.defect else "false alarm"
        return "review"

    def __str__(self):
        return f"{self.outcome}: {self.change}, {self.where}: {'; '.join(title for _, title in self.findings)}"


def of_step(change, where, step):
    """A harmless variation."""
    return Trial(change, False, where, _findings(step.differences))


def of_defect(change, where, step, sound, places=None):
    """`sound` is the step without the defect: what that reports too has not found it. `places` are boxes, by side."""
    known = {(d.kind, d.title, d.detail) for d in sound.differences}
    new = [d for d in step.differences if (d.kind, d.title, d.detail) not in known]
    boxes = [(mark.side, box) for difference in new for mark in difference.marks for box in mark.boxes]
    on_it = not places or any((box & place).area for side, box in boxes for place in places[side])
    return Trial(change, True, where, _findings(new), boxed=on_it)


def of_document(change, defect, where, document):
    """From what a command printed with --json."""
    return Trial(change, defect, where, [(finding["kind"], finding["title"]) for finding in document["findings"]])


def _findings(differences):
    return list({d.finding: (d.kind, d.title) for d in reversed(differences) if d.finding}.values())


def changed(sound, broken):
    """The boxes of the nodes that one page source has and the other has not, or has otherwise."""

    def nodes(source):
        return {(node.tag, *node.items()): node for node in etree.fromstring(source).iter(etree.Element)}

    before, after = nodes(sound), nodes(broken)
    return [Box(*bounds((before | after)[key])) for key in before.keys() ^ after.keys()]


def bounds(node):
    if node.get("bounds"):
        return [int(edge) for edge in re.findall(r"-?\d+", node.get("bounds"))]
    x, y, width, height = (float(node.get(name, 0)) for name in ("x", "y", "width", "height"))
    return [x, y, x + width, y + height]


def summary(name, trials):
    """One row of the published table."""
    defects, harmless = (Counter(t.outcome for t in trials if t.defect == wanted) for wanted in (True, False))
    cells = [name, defects.total(), *map(defects.__getitem__, OF_DEFECTS)]
    cells += [harmless.total(), *map(harmless.__getitem__, OF_VARIATIONS)]
    return "| " + " | ".join(map(str, cells)) + " |"


COLUMNS = "subject", "defects", *OF_DEFECTS, "variations", *OF_VARIATIONS
HEADING = f"| {' | '.join(map(str.capitalize, COLUMNS))} |\n{'|---' * len(COLUMNS)}|"


def wrong(trials):
    """A line for each false pass and each false alarm."""
    return [str(trial) for trial in trials if trial.outcome in WRONG]
