"""What `twinrun explore` finds, beside a random walk of the same length under the same rules.

Name subjects to run only those: demo, demo:DEFECT, or an app of the proving ground.
"""

import json
import random
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import timing  # noqa: F401 - for the tests' builders

from ground.app import load
from ground.hosting import confined_browser
from ground.stage import SCRIPT
from phones import project

from twinrun.collector.config.settings import Config, SideConfig, Timing, load_config
from twinrun.collector.screens.frames import frame_of
from twinrun.collector.screens.text import normal
from twinrun.collector.workflows.explore.moves import BACK, Move
from twinrun.collector.workflows.explore.walk import Budget, Exploration
from twinrun.collector.workflows.run import Options
from twinrun.demo.faults import DEFECTS
from twinrun.demo.phones import running
from twinrun.store.database import Store

# The demo's defects that lie behind a form, a switch, a restart, or a button that removes or pays.
OUT_OF_REACH = {
    *("stale_badge", "undeleted_row", "wrong_row", "no_alert", "lost_cart", "lost_input"),
    *("wrong_message", "no_validation", "dead_switch", "missing_fee", "missing_text", "cart_kept"),
}
# Those that need nothing but the one text.
KINDS = ("digit changed", "word changed", "code leaked", "text removed", "text clipped", "text cut short")
FOUND = """
select kind, finding_id, title || ' ' || detail || ' ' || coalesce(group_concat(value, ' '), '') from differences
left join marks on difference_id = differences.id where finding_id is not null group by differences.id
"""
# Plants each defect whenever its text is drawn, so that it is there on every visit.
SEEDING = """
window.seeded ??= new WeakSet();
window.seed ??= (() => {%s
  return (defects) => {
    for (const thing of things().filter(({ key, node }) => key in defects && !seeded.has(node))) {
      seeded.add(thing.node);
      state = 12345678;
      MUTATORS[defects[thing.key]].apply(thing);
    }
  };
})();
document.body && seed(%s);
"""
CHOICES = """(() => {%s
  return things().filter(({ sort, node }) => sort === "text" && isInView(node))
    .map((thing) => [thing.key, thing.name, %s.filter((kind) => MUTATORS[kind].when(thing))]);
})()"""


class RandomWalk(Exploration):
    """Any move that is on offer, or Back. It replays nothing."""

    def choose(self, trip, views, passed):
        back = [Move(BACK)] if trip.taken and self.atlas.may_go_back(views[-1].place) else []
        moves = [move for move in trip.offer.moves if move.name not in views[-1].place.untouched] + back
        return self.chance.choice(moves) if moves else None

    def __init__(self, *arguments):
        super().__init__(*arguments)
        self.chance = random.Random(1)
        self.atlas.next_errand = lambda: (self.atlas.home.place, (Move(""),))  # no route, and no end but the budget's

    def _confirm(self, recorder, trip, views):
        pass


def walked(config, kind=Exploration, steps=200, watch=None, prepare=None):
    """The steps that it took, and each difference's kind, id and words."""
    with TemporaryDirectory() as folder, Store(Path(folder, "walk.db"), create=True) as store:
        walk = kind(config, store, Options(), Budget(steps, 60))
        if prepare:
            prepare(walk.teams[0][-1].device)
        walk.explore(watch and (lambda case, step: watch(walk.teams[0][0], step)))
        return walk.taken, [tuple(row) for row in store.rows(FOUND)]


def demo(names):
    def found(defects):
        with running(defects={"android": defects}) as phones, TemporaryDirectory() as folder, chdir(folder):
            return walked(load_config(project(phones)))

    steps, sound = found(set())
    known = {id for _, id, _ in sound}
    print(f"demo: {steps} steps and {len(known)} findings with no defect", flush=True)
    for defect in names or sorted(DEFECTS.keys() - OUT_OF_REACH):
        kinds = {kind for kind, id, _ in found({defect})[1] if id not in known}
        verdict = "caught" if kinds & {"divergence", "failure"} else "review" if "review" in kinds else "missed"
        print(f"demo: {defect} {verdict}", flush=True)


class Watcher:
    """Notes the labelled screens that a walk is on, and the texts of each that could be given a defect."""

    def __init__(self, markers, *, choosing=False):
        self.markers, self.choosing, self.reached = markers, choosing, {}

    def __call__(self, side, step):
        seen = step.evidence[side.name].after
        texts = {normal(element.text) for element in frame_of(seen).shown} if seen and seen.tree else set()
        marker = next((marker for marker in self.markers if normal(marker) in texts), None)
        if marker and marker not in self.reached:
            script = CHOICES % (SCRIPT, json.dumps(KINDS))
            self.reached[marker] = side.device.tabs.evaluate(script) if self.choosing else []

    def defects(self):
        """One for each screen, on a text that no other has: its key, words, kind and screen."""
        chance, chosen = random.Random(1), []
        for marker, texts in self.reached.items():
            elsewhere = {name for other, theirs in self.reached.items() if other != marker for _, name, _ in theirs}
            own = [text for text in texts if text[1] not in elsewhere and len(text[1]) > 5 and text[2]]
            if own:
                key, name, kinds = chance.choice(own)
                chosen.append((key, name, chance.choice(kinds), marker))
        return chosen


def seeding(defects):
    script = SEEDING % (SCRIPT, json.dumps({key: kind for key, _, kind, _ in defects}))

    def prepare(device):
        source = device.source
        device.source = lambda: (device.tabs.call("Runtime.evaluate", expression=script), source())[1]

    return prepare


def ground(name):
    app = load(name)
    markers = app.screens
    with app.serve() as addresses, TemporaryDirectory() as folder:
        url, browser = app.pairs[0].left.url.format(**addresses), str(confined_browser(Path(folder)))
        side = SideConfig(platform="web", url=url, browser=browser)
        config = Config(sides={"one": side, "two": side}, timing=Timing(deadline=40, device=120, patience=0.5))
        itself = Watcher(markers, choosing=True)
        steps, found = walked(config, watch=itself)
        alarms = {id: f"{kind}: {words}" for kind, id, words in found}
        print(f"{name}: {len(itself.reached)} of {len(markers)} screens in {steps} steps, {len(alarms)} findings")
        if not app.sealed:
            print(*alarms.values(), *(f"not reached: {m}" for m in markers if m not in itself.reached), sep="\n")
        defects = itself.defects()
        for kind in (Exploration, RandomWalk):
            watcher = Watcher(markers)
            steps, found = walked(config, kind, 200 if kind is Exploration else steps, watcher, seeding(defects))
            kinds = {d: {k for k, _, words in found if d[1][:14] in normal(words)} for d in defects}
            caught = [defect for defect in defects if "divergence" in kinds[defect]]
            reviews = [defect for defect in defects if defect not in caught and "review" in kinds[defect]]
            reached = [defect for defect in defects if defect[3] in watcher.reached]
            print(
                f"{name}, {kind.__name__}: {len(watcher.reached)} screens in {steps} steps; {len(defects)} defects, "
                f"{len(reached)} on those screens, {len(caught)} caught, {len(reviews)} for review",
                flush=True,
            )
            if not app.sealed and kind is Exploration:
                print(*(f"not caught: {defect}" for defect in defects if defect not in caught), sep="\n")


if __name__ == "__main__":
    for subject in sys.argv[1:] or ("demo", "ionic", "konsta", "bootstrap", "mantine", "quasar"):
        subject, _, some = subject.partition(":")
        demo(some.split(",") if some else ()) if subject == "demo" else ground(subject)
