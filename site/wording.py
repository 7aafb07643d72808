"""The words that every report shares: the terminal, the site, Markdown and JUnit."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime
from itertools import zip_longest

from ..store.queries import EXCUSED, MARKED, PASSING, RunReport, Sighting
from ..store.records import Side
from ..store.records import side_name as side_name

STATES = {
    "pass": "passed",
    "flaky": "flaky",
    "fail": "failed",
    "diverged": "diverged",
    "blocked": "blocked",
    "review": "to review",
    "unfinished": "unfinished",
    "accepted": "accepted",
    "known": "known",
    "skipped": "skipped",
    "at_fault": "at fault",
    "differs": "differs",
    "manual": "manual",
    "observe": "observed only",
    "quarantined": "quarantined",
}
VERDICTS = {
    "passed": "Passed",
    "failed": "Failed",
    "review": "Needs review",
    "blocked": "Not fully checked",
    "interrupted": "Did not finish",
    "running": "Still running",
}
CAUSES = {
    "crashed": "crashed",
    "stopped": "could not carry out the step",
    "erred": "alone had this error or delay",
    "failed": "failed the written expectation",
    "changed": "changed since the last run in which the two agreed",
}
NOT_KNOWN = "Which side is at fault is not known."
NAMELESS = ("", "bar", "untitled")  # places that would tell a reader nothing
KINDS = {"divergence": "Difference", "failure": "Failure", "review": "To review", "blocked": "Blocked"}
TWINS = {
    "same": "same",
    "expected": "expected difference",
    "diverged": "different",
    "review": "to review",
    "not_compared": "not compared",
}
DECIDERS = {"code": "by code", "memory": "from memory", "model": "by the model", "person": "by a person"}
ORACLES = {"twin": "Both sides", "logs": "Errors"}
SPREAD = "known, but at a new place"
RUN_KINDS = {
    "run": "Run",
    "compare": "Comparison",
    "golden": "Golden run",
    "verify": "Verification",
    "eval": "Eval",
    "explore": "Exploration",
}


def device(side: Side) -> str:
    """What a side ran on, without saying its name again."""
    system = side.os if side.os[:1].isalpha() else f"{side_name(side.platform)} {side.os}".strip()
    parts = side.device, system, f"build {side.build}" if side.build and side.platform else side.build
    return " · ".join(part for part in parts if part and part != side_name(side.name))


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(parts: Iterable[str]) -> str:
    *most, last = list(parts) or [""]
    return f"{', '.join(most)} and {last}" if most else last


def duration(seconds: float | None) -> str:
    if seconds is None:
        return ""
    if seconds < 59.5:
        return f"{seconds:.1f} s" if seconds < 9.95 else f"{seconds:.0f} s"
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest} s" if minutes < 60 else f"{minutes // 60} h {minutes % 60} min"


def money(usd: float | None) -> str:
    return "price unknown" if usd is None else f"${usd:,.2f}" if usd >= 0.1 or not usd else f"${usd:.4f}"


def moment(stamp: str, *, clock: bool = True) -> str:
    when = datetime.fromisoformat(stamp)
    return f"{when.day} {when:%b %Y}" + (f", {when:%H:%M} UTC" if clock else "")


def where(phase: str, number: int) -> str:
    """The opening screen is the case's, and no step's."""
    return f"step {number}" if phase == "step" else "opening screen" if phase == "launch" else phase


def apart(values: Sequence[str], limit: int) -> list[str]:
    """Long values, cut so that the place where they part still shows."""
    letters = enumerate(zip_longest(*values))
    alike = next((n for n, each in letters if len(set(each)) > 1), 0) if any(len(v) > limit for v in values) else 0
    cut = [f"…{value[alike - limit // 3 :]}" for value in values] if alike > limit // 2 else values
    return [value if len(value) <= limit else f"{value[: limit - 1]}…" for value in cut]


def kind(found: Sighting) -> str:
    return "Crash" if found.cause == "crashed" else KINDS[found.kind]


def culprit(found: Sighting) -> str:
    return "Both sides" if found.at_fault == "both" else side_name(found.at_fault or "")


def fault(found: Sighting) -> str:
    """Which side is at fault and why, as a sentence. A blocked step is neither's."""
    if found.at_fault == "both":
        return f"Both sides are at fault: each {CAUSES[str(found.cause)]}."
    if found.at_fault:
        return f"{culprit(found)} is at fault: it {CAUSES[str(found.cause)]}."
    return "" if found.kind == "blocked" else NOT_KNOWN


def blame(run: RunReport) -> str:
    """The run's faults by side, where there are two sides to tell apart."""
    faults = [found for found in run.findings if found.counts and found.kind in ("divergence", "failure")]
    counts = Counter(map(culprit, faults))
    unknown = counts.pop("", 0)
    if not faults or len(run.sides) < 2:
        return ""
    if not counts:
        return NOT_KNOWN
    named = listed(f"{name.replace('Both sides', 'both sides')} in {count:,}" for name, count in counts.most_common())
    return f"At fault: {named}." + (f" Not known in {unknown:,}." if unknown else "")


def still_open(count: int) -> str:
    if count == 1:
        return "1 finding from an earlier run is still open."
    return f"{count:,} findings from earlier runs are still open." if count else ""


def run_name(run: RunReport) -> str:
    return f"{'Re-grade' if run.regrade_of else RUN_KINDS.get(run.kind, 'Run')} {run.id}"


def tally(run: RunReport) -> str:
    """Every state that a case is in: "2 diverged, 3 passed, 1 manual"."""
    return ", ".join(f"{count:,} {STATES[state]}" for state, count in run.counts.items())


def cost(run: RunReport) -> str:
    calls, usd = run.model
    return f"{plural(calls, 'model call')}, {money(usd)}" if calls else ""


def headline(run: RunReport, older: int = 0) -> str:
    """The run in a sentence. A pass must not be taken for that of the whole app while `older` findings are open."""
    return f"{_outcome(run)} {still_open(older)}" if older and run.passed else _outcome(run)


def _outcome(run: RunReport) -> str:
    counts, cases = run.counts, plural(run.counted, "case")
    if run.status != "finished":
        done = run.counted - counts.get("unfinished", 0)
        if run.status == "interrupted" and done == run.counted:  # as when a shard is missing
            return f"Incomplete: {run.count(PASSING):,} of {cases} passed."
        return f"{'Still running:' if run.status == 'running' else 'Interrupted with'} {done:,} of {cases} done."
    if not run.counted:
        return f"Nothing was checked: every case is {listed(state for state in MARKED if state in counts)}."
    passed = run.count(PASSING)
    if passed == run.counted:
        everything = "The case" if passed == 1 else "Both cases" if passed == 2 else f"All {cases}"
        everything = f"{cases}" if run.count(MARKED) else everything
        if flaky := counts.get("flaky"):
            return f"{everything} passed, {'but' if passed == 1 else f'{flaky:,} of them'} only on a retry."
        return f"{everything} passed."
    if run.passed:
        excuse = " or ".join(state for state in EXCUSED if state in counts)
        if not passed:
            return f"Every finding is {excuse}."
        return f"{passed:,} of {cases} passed. The findings in the rest are {excuse}."
    stuck = run.count(("blocked", "unfinished"))
    return _faults(run) or f"{stuck or run.counted - passed:,} of {cases} could not be fully checked."


def _faults(run: RunReport) -> str:
    """A crash comes first, and is not also counted as a difference."""
    crashed = {culprit(found) for found in run.findings if found.counts and found.cause == "crashed"}
    found = [finding.kind for finding in run.findings if finding.counts and finding.cause != "crashed"]
    parts = [plural(found.count(kind), KINDS[kind].lower()) for kind in ("divergence", "failure") if kind in found]
    if "divergence" in found and run.kind in ("run", "explore", "compare") and len(run.sides) == 2:
        parts[0] += f" between {listed(side_name(side.name) for side in run.sides)}"
    parts += [f"{plural(found.count('review'), 'thing')} to review"] if "review" in found else []
    rest = ", and ".join(parts) if len(parts) == 2 and "between" in parts[0] else listed(parts)
    if not crashed:
        return rest and f"{rest}."
    crash = f"The app crashes on {min(crashed).replace('Both', 'both') if len(crashed) == 1 else 'both sides'}."
    return f"{crash} Also {rest}." if rest else crash


def changes(run: RunReport) -> str:
    """What is different from earlier runs: "2 new, 1 fixed"."""
    return ", ".join(f"{run.changes[state]:,} {state}" for state in ("new", "returned", "fixed") if run.changes[state])


def news(run: RunReport) -> str:
    """What has changed since the run before, as a sentence."""
    counts = run.changes
    if run.status != "finished":
        so_far = f"{plural(len(run.findings), 'finding')} so far." if run.findings else "No findings so far."
        return so_far if run.status == "running" else f"{so_far} What it did not reach has not passed."
    if run.regrade_of:
        return f"The evidence of run {run.regrade_of}, judged again: {plural(len(run.flips), 'verdict')} changed."
    if run.previous is None:
        return "This is the first run, so there is nothing earlier to compare it with."
    words = {"new": "new", "returned": "returned", "fixed": "fixed", "known": "still open", "accepted": "accepted"}
    spread = f" {plural(len(run.spread), 'finding')}: {SPREAD}." if run.spread else ""
    if all(row["state"] == "known" for row in run.sighting_rows):
        return f"No finding has come or gone since run {run.previous}.{spread}"
    parts = (f"{counts[state]:,} {word}" for state, word in words.items() if counts[state])
    return f"Findings since run {run.previous}: {listed(parts)}.{spread}"


def builds(run: RunReport) -> str:
    named = {side_name(side.name): side.build for side in run.sides if side.build}
    if len(set(named.values())) == 1 and len(named) == len(run.sides):
        return f"build {run.sides[0].build}"
    return ", ".join(f"{name} {build}" for name, build in named.items())


def decision(finding: Sighting) -> str:
    """What a person decided, and whether it still holds."""
    if not (triage := finding.triage):
        return ""
    said = {"confirmed": "Confirmed", "expected": "Accepted as expected", "false-alarm": "Accepted as a false alarm"}
    text = said[triage["decision"]]
    if triage["changed"]:
        return f"{text} before, but its values have changed"
    if triage["expired"]:
        return f"{text} until {triage['until']}, which has passed"
    if triage["decision"] != "confirmed" and not triage["accepted"]:
        return f"{text}, but a blocked step cannot be accepted"
    return f"{text} until {triage['until']}" if triage["until"] and triage["accepted"] else text


def cell(value: object) -> str:
    """A value in an oracle's table."""
    return value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)


def web_address(text: str) -> str:
    """The text if it is safe to link to."""
    return text if text.lower().startswith(("https://", "http://")) else ""
