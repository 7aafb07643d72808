"""What a run says in the terminal: each step as it is judged, and then the findings."""

import threading
import time
from collections import Counter

import click

from ..site import wording
from ..site.findings import Finding
from ..store.lives import history_until
from ..store.queries import RunReport
from ..store.records import Case, Step
from .printing import printable

COLOURS = {"pass": "green", "fail": "red", "diverged": "red", "blocked": "yellow", "review": "magenta"}
KIND_COLOURS = {"failure": "red", "divergence": "red", "blocked": "yellow", "review": "magenta"}
EVERY_STEP = 100  # steps that are told however fast they come
SLOW = 0.25  # seconds: past those, only steps that took this long get a line, and the others are counted
PULSE = 3.0  # seconds between counts
MOST_FINDINGS = 30
MOST_REMARKS = 5


def line(text: str, limit: int = 200) -> str:
    text = printable(" ".join(text[: 4 * limit].split()))
    return text if len(text) <= limit else text[: limit - 1] + "…"


class Progress:
    """Told of each step, by any thread. It prints plain lines, which read the same in a CI log."""

    def __init__(self, err: bool):
        self._err, self._lock = err, threading.Lock()
        self._case: Case | None = None
        self._outcomes: Counter[str] = Counter()
        self._findings: set[str] = set()
        self._cost = 0.0
        self._spoke = time.monotonic()

    def __call__(self, case: Case, step: Step) -> None:
        with self._lock:
            self._cost += sum(call.cost_usd or 0 for call in step.calls)
            outcome = step.outcome
            if step.phase != "step" and outcome == "pass":
                return
            self._outcomes[outcome] += 1
            news = {d.finding: d.title for d in reversed(step.differences) if d.finding}
            news = {finding: title for finding, title in news.items() if finding not in self._findings}
            notable = bool(news) and len(self._findings) < MOST_FINDINGS
            self._findings |= news.keys()
            if notable or step.seconds >= SLOW or self._outcomes.total() <= EVERY_STEP:
                self._tell(case, step, outcome, list(news.values())[:5])
            elif time.monotonic() - self._spoke >= PULSE:
                counts = ", ".join(f"{count:,} {wording.STATES[state]}" for state, count in self._outcomes.items())
                self._say(f"… {self._outcomes.total():,} steps so far: {counts}{self._spent()}")
                self._case = None

    def _tell(self, case: Case, step: Step, outcome: str, titles: list[str]) -> None:
        if case is not self._case:
            self._say(click.style(line(case.title), bold=True) + (f" ({case.mark})" if case.mark else ""))
            self._case = case
        place = f"{step.number}." if step.phase == "step" else f"{step.phase}:"
        status = click.style(f"{outcome:8}", COLOURS[outcome])
        self._say(f"  {status} {place} {line(step.do or step.expect, 120)}{self._spent() if step.calls else ''}")
        for title in titles:
            self._say(f"{'':11}{line(title)}")

    def _spent(self) -> str:
        return click.style(f"  [{wording.money(self._cost)} so far]", dim=True) if self._cost else ""

    def _say(self, text: str) -> None:
        click.echo(text, err=self._err)
        self._spoke = time.monotonic()


def ending(run: RunReport) -> list[str]:
    """The findings, and then how the run went."""
    lines = [""]
    for found in run.findings[:MOST_FINDINGS]:
        finding, difference = Finding(run, found), found.difference
        kind = click.style(wording.kind(found), KIND_COLOURS[found.kind] if found.counts else None, bold=True)
        lines.append(f"{kind}: {line(found.title)}")
        expected = difference["expected"] and f"Expected: {difference['expected']}"
        seen = difference["seen"] and f"Seen: {difference['seen']}"
        fault = wording.fault(found) if found.at_fault and len(run.sides) > 1 else ""
        told = (
            finding.detail,
            *(finding.working[:30] or (expected, seen)),
            fault,
            difference["fix"],
            wording.decision(found),
        )
        lines += [f"  {line(text, 400)}" for text in told if text]
        others = f" and {wording.plural(found.occurrences - 1, 'more step')}" if found.occurrences > 1 else ""
        place = f"{line(finding.place['title'], 80)}, {finding.where}{others}"
        state = wording.SPREAD if found.spread else found.state
        where = " · ".join(filter(None, (found.id, found.severity, state, found.mark, place, line(found.owner))))
        lines += [click.style(f"  {where}", dim=True), ""]
    if (more := len(run.findings) - MOST_FINDINGS) > 0:
        lines += [f"The report has {wording.plural(more, 'more finding')}.", ""]
    lines += [f"{click.style('Fixed', 'green', bold=True)}: {line(found.title)}" for found in run.fixed[:MOST_FINDINGS]]
    lines += [line(f"{r['title']}, step {r['number']}: {r['text']}", 400) for r in run.remarks[:MOST_REMARKS]]
    if (more := len(run.remarks) - MOST_REMARKS) > 0:
        lines.append(f"The report marks {wording.plural(more, 'more step')} as weak or re-learned.")
    lines += [f"Note: {line(note, 400)}" for note in run.notes]
    headline = line(f"{run.app}: {wording.headline(run, len(history_until(run).still_open))}")
    facts = [f"Cases: {wording.tally(run)}", (changes := wording.changes(run)) and f"Findings: {changes}"]
    facts += [wording.duration(run.seconds), wording.cost(run)]
    return [
        *lines,
        click.style(headline, "green" if run.passed else "red", bold=True),
        " · ".join(filter(None, (wording.run_name(run), *facts))),
    ]
