"""One spec against the live system: read the API, choose the records worth a look, and look at them."""

import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

from ....store.blobs import Blob
from ....store.records import Halt, Step
from ...judges.spec.oracle import SpecJudge
from ...judges.spec.totals import Tally, blocked_step
from ...results.findings import OUTAGES
from ...runner.lockstep import MOST_SECOND_LOOKS
from ...runner.threads import together
from ...specs.coverage import most_telling
from ...specs.derived import Derived, derive
from ...specs.form import SpecRule
from ...specs.records import Reading
from ...specs.replies import Replies
from ...specs.steps import API, replies_of, step_for, step_title
from ...specs.values import Undecided
from .api import Api
from .visitor import Visitor

Say = Callable[[str], None]
AT_ONCE = 4  # requests
PULSE = 5.0  # seconds between words of progress
MOST_READINGS = 3  # further readings of a record that keeps changing
OWN_STEPS = 30  # for the most telling records of a check with no screen, and as many wrong ones; the rest share a step
MOST_DOUBTED = 30  # screens of one check that cannot be read, after which more would only cost time
RESTLESS = Halt("timeout", "The record changed every time that it was read.")


class Checker:
    def __init__(
        self, judge: SpecJudge, api: Api, visitors: Sequence[Visitor], suspects: set[str], note: Say, say: Say
    ):
        """`suspects` are the titles of steps that did not pass last time, so that a fix is seen.

        `note` speaks to the report's reader, and `say` to whoever is waiting.
        """
        self.judge, self.spec, self.api, self.visitors = judge, judge.spec, api, visitors
        self.suspects, self.note, self.say, self.tally = suspects, note, say, Tally(judge)
        self._restless: set[tuple[str, str]] = set()
        self.spare: dict[str, Blob] = {}  # the replies of records that have no step, for a re-grade

    def steps(self) -> Iterator[Step]:
        self._forget_screens()
        reading = self._read()
        try:
            keys = list(reading.records)
            if not keys:
                raise Undecided("There are no records.", fix="Check `for_each`, or use a system that has some.")
        except Undecided as problem:
            step = blocked_step(self.judge, self.spec.title, problem)
            step.evidence[API].attachments["shared replies"] = reading.blob
            yield step
            return
        rules = [rule for rule in self.spec.checks if rule.asks_api or self.visitors]
        found = self._confirmed(self._derive(reading, [(rule, key) for key in keys for rule in rules]))
        by_rule = defaultdict(list)
        for record in found:
            if record.applies:
                by_rule[record.rule.name].append(record)
        chosen = {id(record) for records in by_rule.values() for record in self._choose(records)}
        groups: dict[object, list[Derived]] = defaultdict(list)
        stepless = []
        for record in found:
            rule = record.rule
            if id(record) in chosen and self.tally.doubted[rule.name] < MOST_DOUBTED:
                yield from self._judged(self._looked_at(record) if self._can_look(record) else self._step([record]))
            elif record.applies and (rule.asks_api or not record.passed):
                groups[rule.name, record.reading, self._is_restless(record)].append(record)
            else:
                self.tally.unseen[rule.name] += record.applies
                stepless.append(record)
        for records in groups.values():
            yield from self._judged(self._step(records))
        self.spare = replies_of(self._latest, stepless)
        yield from self.tally.unchecked()

    def _read(self) -> Reading:
        self._latest = Reading(self.spec, self.judge.variables, Replies(self.api.base, self.api.get))
        self._latest.read_all()
        return self._latest

    def _derive(self, reading: Reading, wanted: Sequence[tuple[SpecRule, str]]) -> list[Derived]:
        book, by_key = Replies(self.api.base, self.api.get), defaultdict(list)
        for rule, key in wanted:
            by_key[key].append(rule)

        def work(key: str) -> list[Derived]:
            return [derive(rule, key, reading, book, self.judge.proofs) for rule in by_key[key]]

        done: list[Derived] = []
        waiting, spoke = iter(by_key), time.monotonic()
        for key in waiting:  # threads only slow things down until there are requests to wait for
            done += work(key)
            if book.replies:
                break
        pool = ThreadPoolExecutor(AT_ONCE, "api")
        try:
            for records in pool.map(work, waiting):
                done += records
                if time.monotonic() - spoke > PULSE:
                    self.say(f"… {len(done):,} of {len(wanted):,} values read for “{self.spec.title}”")
                    spoke = time.monotonic()
        finally:
            pool.shutdown(wait=False, cancel_futures=True)
        return done

    def _confirmed(self, found: list[Derived]) -> list[Derived]:
        """Two replies are from two moments. Where they disagree, both are read again until they stand still."""
        latest = {(record.rule.name, record.key): record for record in found}
        doubtful = found
        for readings in range(MOST_READINGS + 1):
            gone = [record for record in doubtful if record.problem and any(r.status == 404 for r in record.replies)]
            doubtful = gone + [record for record in doubtful if record.breach and record.joined]
            if not doubtful or readings == MOST_READINGS:
                break
            again = self._derive(self._read(), [(record.rule, record.key) for record in doubtful])
            doubtful = [new for new in again if new.facts != latest[new.rule.name, new.key].facts]
            latest |= {(new.rule.name, new.key): new for new in doubtful}
            if doubtful:
                self._note_change()
        self._restless |= {(record.rule.name, record.key) for record in doubtful}
        return list(latest.values())

    def _forget_screens(self) -> None:
        """A screen from before a reading of the API says nothing about that reading."""
        for visitor in self.visitors:
            visitor.forget()

    def _note_change(self) -> None:
        self.note(f"Records of “{self.spec.title}” changed during the run, and were read again.")

    def _choose(self, records: list[Derived]) -> list[Derived]:
        """The records of one check that get a step to themselves, and so a look at their screen."""
        rule, ranked = records[0].rule, most_telling(records)
        most = (self.spec.sample or len(records)) if rule.screen and self.visitors else OWN_STEPS
        few = min(most, OWN_STEPS)
        wrong, stuck = [r for r in ranked if r.breach], [r for r in ranked if r.problem]
        suspects = [r for r in ranked if self.suspects and step_title(self.spec, rule, [r.key]) in self.suspects]
        return [*wrong[:few], *stuck[:few], *suspects[:most], *ranked[:most]]

    def _can_look(self, record: Derived) -> bool:
        return bool(self.visitors) and record.applies and record.texts is not None

    def _is_restless(self, record: Derived) -> bool:
        return (record.rule.name, record.key) in self._restless

    def _step(self, records: Sequence[Derived]) -> Step:
        step = step_for(records)
        step.evidence[API].halt = RESTLESS if self._is_restless(records[0]) else None
        return step

    def _judged(self, step: Step) -> Iterator[Step]:
        records = self.judge.judge(step)
        self.tally.add(step, records)
        if step.checks:  # it has none when its record has gone
            yield step

    def _looked_at(self, record: Derived) -> Step:
        """A screen is wrong only if the API said the same before it was looked at, and after."""
        started = time.monotonic()
        for _ in range(MOST_READINGS):
            step = self._step([record])
            if self._can_look(record):
                self._look(step, record)
            results = [step.result(side) for side in step.evidence if side != API]
            if all(result.status == "pass" or result.reason in OUTAGES for result in results):
                break
            [again] = self._derive(self._read(), [(record.rule, record.key)])
            if again.facts == record.facts:
                break
            [record] = self._confirmed([again])
            self._note_change()
            self._forget_screens()
        else:
            step.evidence[API].halt = RESTLESS
        return replace(step, seconds=time.monotonic() - started)

    def _look(self, step: Step, record: Derived) -> None:
        seen = together(lambda visitor: visitor.visit(record), self.visitors)
        sides = [visitor.side for visitor in self.visitors]
        step.evidence = {side.name: evidence for side, evidence in zip(sides, seen, strict=True)} | step.evidence
        for looks in range(MOST_SECOND_LOOKS + 1):
            self.judge.judge(step)
            wanted = {name for check in step.checks for name in check.wants_sweep}
            if due := [side for side in sides if side.name in wanted]:
                together(lambda side: side.sweep(step.evidence[side.name]), due)
                self.judge.judge(step)
            # A slow screen gets a second look before it is called wrong.
            doubtful = [s for s in sides if step.result(s.name).status != "pass" and not step.evidence[s.name].halt]
            if looks == MOST_SECOND_LOOKS or not any(together(lambda s: s.linger(step.evidence[s.name]), doubtful)):
                return
