"""What became of each trial, and the table of them."""

from collections import Counter
from dataclasses import dataclass

ALARMS = ("failure", "divergence")


@dataclass
class Trial:
    change: str
    defect: bool  # or a harmless variation
    where: str
    findings: list[tuple[str, str]]  # the kind and title of each
    steps: int = 1
    alarmed_steps: int = 0
    needs_model: bool = False  # it shows only in pixels

    @property
    def alarms(self):
        return [title for kind, title in self.findings if kind in ALARMS]

    @property
    def outcome(self):
        if self.alarms:
            return "caught" if self.defect else "false alarm"
        if self.findings:
            return "blocked"
        return "needs a model" if self.needs_model else "missed" if self.defect else "quiet"


def of_steps(change, defect, where, steps, **more):
    found = {d.finding: (d.kind, d.title) for step in steps for d in step.differences if d.finding}
    alarmed = sum(step.outcome in ("fail", "diverged") for step in steps)
    return Trial(change, defect, where, list(found.values()), len(steps), alarmed, **more)


def of_document(change, defect, where, document, **more):
    """From what a command printed with --json."""
    steps, found = document["steps"], [(f["kind"], f["title"]) for f in document["findings"]]
    alarmed = sum(s["twin"] == "diverged" or any(r["status"] == "fail" for r in s["sides"].values()) for s in steps)
    return Trial(change, defect, where, found, len(steps), alarmed, **more)


def summary(name, trials):
    """One row of the published table."""
    defects, harmless = [t for t in trials if t.defect], [t for t in trials if not t.defect]
    counts = Counter(trial.outcome for trial in defects)
    cells = [
        name,
        len({trial.change for trial in defects}),
        len(defects),
        *(counts[outcome] for outcome in ("caught", "blocked", "needs a model", "missed")),
        sum(trial.outcome == "caught" and len(trial.findings) == 1 for trial in defects),
        len({trial.change for trial in harmless}),
        sum(trial.steps for trial in harmless),
        sum(trial.alarmed_steps for trial in harmless),
        sum(trial.outcome == "blocked" for trial in harmless),
    ]
    return "| " + " | ".join(map(str, cells)) + " |"


HEADING = (
    "| Subject | Kinds of defect | Trials | Caught | Blocked | Need a model | **Missed** | As one finding "
    "| Kinds of variation | Harmless steps | **False alarms** | Blocked |\n" + "|---" * 12 + "|"
)


def surprises(trials):
    """A line for each trial that did not end as it should."""
    for trial in trials:
        if trial.outcome not in ("caught", "quiet", "needs a model") or len(trial.findings) > 1:
            said = "; ".join(title for _, title in trial.findings)
            yield f"{trial.outcome}: {trial.change}, {trial.where}{f': {said}' if said else ''}"
