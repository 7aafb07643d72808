"""The golden oracle: a port's answers against the fixtures' expected values.

The evidence is the fixtures, everything that the command printed, and how it ended.
A re-grade adds the file as it is today, if it has been edited.
"""

import json
from collections import defaultdict, deque
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from ....store.blobs import Blob
from ....store.inputs import ATTACHMENT, Inputs, token
from ....store.records import Check, Difference, Evidence, Mark, Reason, Step
from ...config.data_rules import DataRules, Rules
from ...screens.text import shorten
from .diff import Diff, Group
from .exact_json import TOO_DEEP, BadJson, dumps, parse
from .findings import MOST_FINDINGS, Listed, describe, fail, listed, plural, remarks, shown, unjudged
from .golden_fixtures import Fixture, Fixtures, read_fixtures

PROTOCOL = "Print exactly one line of JSON for each line read, and send anything else to standard error."
NOT_STARTED = (126, 127)  # the shell's codes

Answered = list[tuple[Fixture, Any]]


@dataclass
class Ending:
    """How the command ended, or why it never ran."""

    fixtures: str = ""  # the file's name
    command: str = ""
    code: int | None = None  # None when it was stopped
    hung: float = 0  # the seconds of silence that it was stopped after
    said: str = ""  # the end of its standard error
    unready: str = ""

    def blob(self) -> Blob:
        return Blob.of(json.dumps(asdict(self)).encode(), "application/json")


@dataclass
class Answers:
    values: list[Any] = field(default_factory=list)  # only those that surely belong to the first fixtures
    problem: str = ""  # empty when every fixture has its answer and the command ended well
    reason: Reason | None = None  # None for a crash, which is the port's own failure
    fix: str = ""


def read_answers(output: bytes, ending: Ending, fixtures: Fixtures) -> Answers:
    command, total = f"`{shorten(ending.command, 100)}`", len(fixtures)
    said = f" It said: {ending.said}" if ending.said else ""
    if ending.code in NOT_STARTED and not output:
        return Answers([], f"{command} did not start.{said}", "environment", "Check the command, and its folder.")
    if ending.code is None and not ending.hung:
        problem = f"{command} was stopped for giving too much output for {plural(total, 'fixture')}."
        return Answers([], problem, "missing_evidence", PROTOCOL)
    lines = output.removeprefix(b"\xef\xbb\xbf").split(b"\n")
    values, stray = [], ""
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                values.append(parse(line.decode()))
            except (BadJson, UnicodeDecodeError):
                if number < len(lines) or ending.code == 0:  # else it was cut off
                    stray = f"Line {number:,} of its output is not JSON: {shown(line.decode(errors='replace'), 80)}."
                break
    got = f"{plural(len(values), 'answer')} for {plural(total, 'fixture')}"
    following = ""
    if len(values) < total and not stray:
        line_number, fixture = fixtures[len(values)]
        following = f" The first without an answer is on line {line_number:,}: {shown(fixture['input'])}."
    trusted = values if len(values) <= total and not stray else []
    if ending.code:
        how = f"exited with {ending.code}" if ending.code > 0 else f"was ended by signal {-ending.code}"
        return Answers(trusted, f"{command} {how} after {got}.{following}{said}", None, "Fix the crash.")
    if stray:
        return Answers([], f"{command} printed more than its answers. {stray}", "missing_evidence", PROTOCOL)
    if ending.hung and len(values) <= total:
        problem = f"{command} was stopped after {ending.hung:g} s of silence, with {got}.{following}{said}"
        fix = "See that it ends when its input does. If it is only slow, flush each line or raise the timeout."
        return Answers(trusted, problem, "timeout", fix)
    if len(values) != total:
        # Which answer is lost or spare cannot be known, so none of them can be judged.
        return Answers([], f"{command} gave {got}.{said}", "missing_evidence", PROTOCOL)
    return Answers(values)


def judge_golden(step: Step, rules: DataRules) -> None:
    """Set the step's checks. A live run and a re-grade both call this."""
    step.checks = [check for side, evidence in step.evidence.items() for check in _judge(side, evidence, rules)]


def _judge(side: str, evidence: Evidence, rules: DataRules) -> list[Check]:
    kept = evidence.attachments
    ending = Ending(**json.loads(kept["ending"].data)) if "ending" in kept else Ending()
    if ending.unready or not kept.keys() >= {"fixtures", "answers", "ending"}:
        problem = ending.unready or "The fixtures or their answers are not in the store."
        fix = "Name the fixtures and the command under [golden] in the config, and run again."
        return [_unanswered(side, ending, Answers([], problem, "missing_evidence", fix))]
    fixtures = read_fixtures(kept["fixtures"].data.decode())
    answers = read_answers(kept["answers"].data, ending, fixtures)
    checks = []
    answered, total = list(zip(fixtures, answers.values, strict=False)), len(fixtures)
    if "edited fixtures" in kept:
        today = read_fixtures(kept["edited fixtures"].data.decode())
        answered, total = _same_inputs(today, answered), len(today)
        if len(answered) < total and not answers.problem:
            problem = f"The port was never asked {total - len(answered):,} of today's {plural(total, 'fixture')}."
            answers = Answers([], problem, "missing_evidence", "Run `twinrun golden` again.")
    if answered:
        try:
            check, inputs = _compared(side, ending.fixtures, answered, total, rules)
            evidence.attachments = kept | {ATTACHMENT: inputs.blob()}
            checks.append(check)
        except RecursionError:
            answers = Answers([], f"An answer cannot be compared: {TOO_DEEP}.", "missing_evidence", "Flatten it.")
    if answers.problem:
        checks.append(_unanswered(side, ending, answers))
    if answers.problem and answers.reason is None:  # so that earlier findings do not count as fixed by a crash
        checks.append(Check("golden", (side,), "blocked", "not_reached", "The command did not end well."))
    return checks


def _unanswered(side: str, ending: Ending, answers: Answers) -> Check:
    name, crashed = ending.fixtures or "the golden fixtures", answers.reason is None
    titles = {None: "crashed on", "timeout": "hung on", "environment": "did not start for"}
    title = f"The port {titles.get(answers.reason, 'gave no usable answers to')} {name}"
    title = f"Could not check {name}" if ending.unready else title
    subject = f"{name} {answers.reason or 'crash'}"
    difference = Difference("failure" if crashed else "blocked", "golden", subject, title, answers.problem)
    difference.fix = answers.fix
    status: Any = "fail" if crashed else "blocked"
    return Check("golden", (side,), status, answers.reason, answers.problem, differences=[difference])


def _same_inputs(today: Fixtures, answered: Answered) -> Answered:
    """Today's fixtures, each with the answer that was given to its input."""
    given = defaultdict[str, deque[Any]](deque)
    for fixture, answer in answered:
        given[_identity(fixture)].append(answer)
    return [(fixture, waiting.popleft()) for fixture in today if (waiting := given[_identity(fixture)])]


def _identity(fixture: Fixture) -> str:
    return token(dumps(fixture[1]["input"]))


def _compared(side: str, name: str, answered: Answered, total: int, rules: DataRules) -> tuple[Check, Inputs]:
    diff, root = Diff(), Rules(rules).root
    wrong = sum(
        diff.add(fixture[1]["expected"], answer, root, fixture, fixture[1]["input"]) for fixture, answer in answered
    )
    detail = f"{len(answered) - wrong:,} of {plural(total, 'fixture')} gave the expected answer."
    check = Check("golden", (side,), "pass", None, detail, data={"remarks": remarks(diff)}, hides=unjudged(diff, name))
    identities = {fixture[0]: _identity(fixture) for fixture, _ in answered}
    inputs, groups = Inputs(set(identities.values())), list(diff.groups.values())
    if found := [_failure(group, side, name, total) for group in groups[:MOST_FINDINGS]]:
        fail(check, found, len(groups), ["Line", "Input", "Path", "Expected", "Answer"], name)
    for group, one in zip(groups, found, strict=False):
        inputs.needs[one.difference.subject] = [identities[line] for line, _ in group.sources]
    return check, inputs


def _failure(group: Group, side: str, name: str, total: int) -> Listed:
    line, fixture = group.examples[0].source
    where = f"{name}:{line}, for the input {shown(fixture['input'], 200)}"
    difference = describe(group, ("the original", "the port"), "golden", name, where)
    if group.sort == "value" and (len(group.sources) > 1 or group.path == "$"):
        what = "the answer" if group.path == "$" else group.path
        difference.title = f"{name}: {what} is wrong in {len(group.sources):,} of {plural(total, 'fixture')}"
    leads = [[str(line), shown(fixture["input"])] for line, fixture in (change.source for change in group.examples)]
    return listed(group, replace(difference, kind="failure", marks=[Mark(side, difference.seen)]), leads, name)
