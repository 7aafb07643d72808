"""Judging a spec's step: the specification, the API and each screen, from stored evidence alone."""

import json
from collections.abc import Mapping
from functools import lru_cache

from ....store.records import Check, Difference, Halt, Mark, Step, side_name
from ...config.packs import Pack
from ...screens.pages import mark_spots
from ...screens.text import normal, shorten
from ...specs.access import Proof
from ...specs.currencies import currency_in, may_be_one
from ...specs.derived import Derived, derive
from ...specs.form import Spec, SpecRule
from ...specs.records import Reading
from ...specs.replies import Replies, unpacked
from ...specs.steps import API, described_route, record_name
from ...specs.values import Undecided, show
from ..context import Context
from ..side import judge_side
from .screen import Sight, sight

MOST_LINES = 40  # of working, and of records in a table


class SpecJudge:
    def __init__(self, spec: Spec, variables: Mapping[str, str], proofs: dict[str, Proof], platforms: dict[str, str]):
        self.spec, self.variables, self.proofs, self.platforms = spec, variables, proofs, platforms
        self.rules = {rule.name: rule for rule in spec.checks}
        # Thousands of steps share one list, which is parsed once.
        self.reading = lru_cache(maxsize=4)(lambda blob: Reading(spec, variables, unpacked(blob)))

    def judge(self, step: Step) -> list[Derived]:
        """Set the step's checks. Gives the records that its check applies to."""
        evidence = step.evidence[API]
        rule, stored = self.rules[evidence.variables["check"]], evidence.attachments
        step.expect = self._wording(rule)
        if not {"records", "shared replies", "replies"} <= stored.keys():
            step.checks = [
                Check("spec", (side,), "blocked", "missing_evidence", "The replies are no longer stored.")
                for side in step.evidence
            ]
            return []
        book: Replies = unpacked(stored["replies"])
        reading, keys = self.reading(stored["shared replies"]), json.loads(stored["records"].data)
        records = [d for key in keys if (d := derive(rule, key, reading, book, self.proofs)).applies]
        if not rule.screen:
            step.evidence = {API: evidence}
        step.checks = self._checks(step, records, evidence.halt) if records else []
        return records

    def _wording(self, rule: SpecRule) -> str:
        if compared := rule.expected or rule.api:
            return f"{rule.name} is {self.spec.derive.get(compared, compared)}"
        who = self.spec.role_for(rule) or "the account"
        said = [
            rule.holds,
            rule.can_get and f"{who} can get {rule.can_get}",
            rule.cannot_get and f"{who} cannot get {rule.cannot_get}",
        ]
        if rule.screen:
            said += [f'"{text}" is shown' for text in rule.screen.shows]
            said += [f'"{text}" is not shown' for text in rule.screen.hides]
        return " and ".join(filter(None, said))

    def _checks(self, step: Step, records: list[Derived], halt: Halt | None) -> list[Check]:
        if halt:
            problem = Undecided(
                halt.detail, halt.reason, "Leave such records out with `where`, or give the check a `tolerance`."
            )
            return [self.blocked(records[0].rule.name, side, problem) for side in step.evidence]
        worst = min(records, key=lambda record: (not record.breach, not record.problem))
        sights: dict[str, Sight] = {}
        checks = {side: self._screen(step, side, worst, sights) for side in step.evidence if side != API}
        checks[API] = self._api(worst, records)
        self._blame(step, worst, sights, checks)
        data = {"source": self.spec.source, "working": _working(worst), "table": self._table(records, sights)}
        for check in [check for check in checks.values() if check.differences] or [checks[API]]:
            check.data |= {key: value for key, value in data.items() if value}
        return [*checks.values(), *self._twin(step, worst.rule, sights)]

    def blocked(self, name: str, side: str, problem: Undecided, record: str = "") -> Check:
        detail = f"{record}: {problem}" if record else str(problem)
        check = Check("spec", (side,), "blocked", problem.reason, detail)
        if problem.reason != "environment":  # an outage is one finding, whatever it blocks
            subject = f"{self.spec.key} {name} {API if side == API else 'screen'} {problem.reason}"
            title = f"Could not check {shorten(name)}: {shorten(str(problem), 120).rstrip('.')}"
            check.differences = [Difference("blocked", "spec", subject, title, detail, fix=problem.fix)]
        return check

    def _api(self, worst: Derived, records: list[Derived]) -> Check:
        if worst.problem:
            return self.blocked(worst.rule.name, API, worst.problem, record_name(self.spec, worst.key))
        if len(records) > 1:
            wrong = sum(bool(record.breach) for record in records)
            detail = (
                f"{wrong:,} of {len(records):,} records are wrong." if wrong else f"{len(records):,} records agree."
            )
        else:
            detail = f"{worst.breach}." if worst.breach else ""
        return Check("spec", (API,), "fail" if worst.breach else "pass", detail=detail)

    def _screen(self, step: Step, side: str, derived: Derived, sights: dict[str, Sight]) -> Check:
        evidence, name = step.evidence[side], derived.rule.name
        if derived.texts is None:
            return Check("spec", (side,), "blocked", "not_reached", "There is no value to look for.")
        if evidence.do != described_route(derived, side, self.platforms[side]):
            return self.blocked(name, side, Undecided("The way to this screen is not the one that was run."))
        judged = judge_side(step, side, Context(Pack(), self.platforms))
        if judged.page is None:
            check = judged.checks[0]
            if check.status == "fail":  # one crash, however many records it follows
                check.differences[0].family, check.differences[0].subject = "spec", f"{self.spec.key} {name} crash"
            if check.status == "fail" or check.reason in ("device_error", "not_reached"):
                return check
            seen = Sight("blocked", check.detail, reason=check.reason, fix="Check `open` and `steps` under `screen`.")
        else:
            seen = sights[side] = sight(derived, evidence, judged.page)
        if seen.status != "blocked":
            data = {"unstated currency": seen.unstated_currency} if seen.unstated_currency else {}
            return Check("spec", (side,), seen.status, detail=seen.detail, data=data)
        problem = Undecided(seen.detail, seen.reason or "missing_evidence", seen.fix)
        check = self.blocked(name, side, problem, record_name(self.spec, derived.key))
        check.wants_sweep = (side,) * seen.wants_sweep
        for difference in check.differences:
            difference.marks = [_mark(step, side, seen)]
        return check

    def _blame(self, step: Step, derived: Derived, sights: dict[str, Sight], checks: dict[str, Check]) -> None:
        """Name the odd one out. A screen that only repeats the API's mistake is no second problem."""
        rule, values = derived.rule, derived.values
        said = ", ".join(f"{who} {value}" for who, value in self._values(derived, sights))
        inputs = sorted({f"{limit.subject} = {show(value)}" for limit, value in derived.trace.compared})
        where = f" ({', '.join([record_name(self.spec, derived.key), *inputs[:2]])})" if derived.key else ""
        marks = [_mark(step, side, seen) for side, seen in sights.items()]
        reference = next(iter(values), "")
        expected = show(values[reference]) if values else ""

        def add(side: str, subject: str, title: str, detail: str, seen: str, fix: str = "") -> None:
            difference = Difference("failure", "spec", f"{self.spec.key} {subject}", title, detail, expected, seen, fix)
            difference.marks = [Mark(m.side, m.value, m.screenshot, m.boxes, m.dashed) for m in marks]
            checks[side].differences.append(difference)

        wrong = {side: seen for side, seen in sights.items() if seen.status == "fail" and not seen.echoes_api}
        if derived.breach and values:
            echoed = any(seen.echoes_api for seen in sights.values())
            verdict = "the API is wrong, and the screen agrees with it" if echoed else "the API is the odd one out"
            fix = "If the rule has changed, change the spec." if echoed else ""
            title = f"The API is wrong about {rule.name}: {derived.breach}"
            # Checks that look for one value on several screens share the API's mistake.
            first = next(r for r in self.spec.checks if (r.expected, r.api) == (rule.expected, rule.api))
            detail = f"{said}: {'all differ' if wrong else verdict}{where}."
            add(API, f"{first.name} {API}", title, detail, show(values["API"]), fix)
        elif derived.breach:
            add(API, f"{rule.name} {API}", f"The API breaks “{rule.name}”", f"{derived.breach}{where}.", "")
        for side, seen in wrong.items():
            alike = [side_name(other) for other in wrong if wrong[other].subject == seen.subject]
            screen = f"screen on {' and '.join(alike)}" if len(self.platforms) > 1 else "screen"
            if seen.value is None:
                role = self.spec.role_for(rule)
                detail = f"{role and f'As {role}, '}{seen.detail.rstrip('.')}{where}."
                add(side, f"{rule.name} screen {seen.subject}", f"The {screen} breaks “{rule.name}”", detail, "")
            else:
                title = f"The {screen} is wrong about {rule.name}: it shows {show(seen.value)}"
                title += f" where the {reference} gives {expected}"
                verdict = "all differ" if derived.breach else f"the {screen} is the odd one out"
                add(side, f"{rule.name} screen", title, f"{said}: {verdict}{where}.", show(seen.value), seen.fix)

    def _twin(self, step: Step, rule: SpecRule, sights: dict[str, Sight]) -> list[Check]:
        """Two screens can agree with each other and both be wrong. Both can have the right number, and differ."""
        if len(sights) < 2 or any(seen.status == "blocked" for seen in sights.values()):
            return []
        stances = {"pass" if seen.status == "pass" else normal(seen.value or seen.subject) for seen in sights.values()}
        check = Check("twin", tuple(sights), "pass" if len(stances) == 1 else "fail")
        if stances == {"pass"} and not may_be_one(*(currency_in(seen.value or "") for seen in sights.values())):
            title = f"{rule.name} is " + " but ".join(f"{seen.value} on {side_name(of)}" for of, seen in sights.items())
            marks = [_mark(step, side, seen) for side, seen in sights.items()]
            found = Difference("divergence", "spec", f"{self.spec.key} {rule.name} currency", title, marks=marks)
            check.status, check.differences = "fail", [found]
        return [check]

    def _values(self, derived: Derived, sights: dict[str, Sight]) -> list[tuple[str, str]]:
        found = [(who, show(value)) for who, value in derived.values.items()]
        for side, seen in sights.items():
            if seen.value is not None:
                found.append((f"{side_name(side)} screen" if len(self.platforms) > 1 else "screen", show(seen.value)))
        return found

    def _table(self, records: list[Derived], sights: dict[str, Sight]) -> dict[str, object]:
        listed = records if len(records) == 1 else [record for record in records if record.breach][:MOST_LINES]
        rows = [dict(self._values(record, sights)) for record in listed]
        if not rows or not (rows[0] or len(rows) > 1):
            return {}
        columns = [who[0].upper() + who[1:] if who[0] == "s" else who for who in rows[0]]
        names = [record_name(self.spec, record.key) or record.rule.name for record in listed]
        return {
            "columns": ["Record", *columns],
            "rows": [[n, *row.values()] for n, row in zip(names, rows, strict=True)],
        }


def _working(derived: Derived) -> list[str]:
    lines = derived.trace.working
    half = MOST_LINES // 2
    return lines if len(lines) <= MOST_LINES else [*lines[:half], f"… {len(lines) - MOST_LINES} more", *lines[-half:]]


def _mark(step: Step, side: str, seen: Sight) -> Mark:
    if seen.spots:
        return mark_spots(side, seen.value or "", seen.spots)
    after = step.evidence[side].after
    return Mark(side, screenshot=after.screenshot if after else None)
