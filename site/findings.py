"""One finding with all that a reader needs: where it shows, on what, and how to get there."""

import json
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from ..store.blobs import Blob
from ..store.database import Row
from ..store.lives import Life
from ..store.queries import RunReport, Sighting
from ..store.reading import read_differences
from ..store.records import Mark, Side, fill, side_name
from .wording import apart, where

MOST_OCCURRENCES = 500
WALKED = ("run", "explore")  # the kinds of run whose steps follow one another on a device

PLACE = """
select steps.id, attempt_id, phase, steps.number, key, title, file, line, pruned
from steps join attempts on attempts.id = attempt_id join cases on cases.id = case_id where steps.id = ?
"""
SAME_STEP = """
select * from differences where step_id = :step_id and finding_id = :finding_id and kind = :kind
    and (id = :id or check_id != :check_id) order by id != :id, id limit 10
"""
PATH = """
select steps.id, phase, side, status, variables, results.action, results.expectation,
    steps.action as written, steps.expectation as expected, (
        select json_group_array(trim(verb || iif(text = '', '', ' “' || text || '”') || ' ' || target)) from actions
        where step_id = steps.id and side = results.side and decided_by != 'code'
            and verb not in ('choose', 'relearn', 'observe', 'assert')
    ) as chosen
from steps join results on step_id = steps.id
where attempt_id = :attempt_id and (steps.id = :id or steps.id < :id and phase in ('precondition', 'step') and :whole)
order by steps.id, position
"""
BEFORE = "select run_id, screenshot from steps join results on step_id = id where id = ? and side = ?"
OCCURRENCES = """
select key, cases.title as 'case', phase, steps.number, action, expectation,
    differences.title, min(differences.kind)
from differences
join steps on steps.id = step_id
join attempts on attempts.id = attempt_id and final
join cases on cases.id = case_id
where finding_id = ? and steps.run_id = ? group by steps.id order by position, steps.id limit ?
"""


class Told(NamedTuple):
    """A step as a side carried it out."""

    side: str  # empty when every side that matters did the same
    do: str
    expect: str
    chosen: tuple[str, ...] = ()  # what was done for words that code did not understand


@dataclass
class Finding:
    run: RunReport  # the run that showed it
    sighting: Sighting
    life: Life | None = None

    @classmethod
    def of(cls, life: Life) -> "Finding":
        return cls(life.run, life.sighting, life)

    @property
    def state(self) -> str:
        """As it stands today where its life is given, and otherwise as it stood in that run."""
        return self.life.state if self.life else self.sighting.state

    @cached_property
    def place(self) -> Row:
        return self.run.store.rows(PLACE, [self.sighting.difference["step_id"]])[0]

    @cached_property
    def marks(self) -> list[tuple[Side, Mark]]:
        """Each side's view of it. A side that it does not mention is shown as that step left it."""
        store = self.run.store
        rows = store.rows(SAME_STEP, dict(self.sighting.difference))
        marks: list[Mark] = []
        for difference in read_differences(store, rows):  # a failure on both sides is a difference for each
            told = {mark.side for mark in marks}
            marks += [mark for mark in difference.marks if mark.side not in told]
        if any(mark.screenshot for mark in marks):
            for side, shot in store.rows("select side, screenshot from results where step_id = ?", [self.place["id"]]):
                if shot and all(mark.side != side for mark in marks):
                    marks.append(Mark(side, screenshot=store.blob(shot)))
        sides = {side.name: side for side in self.run.sides}
        order = {name: position for position, name in enumerate(sides)}
        marks.sort(key=lambda mark: order.get(mark.side, len(order)))
        return [(sides.get(mark.side) or Side(mark.side), mark) for mark in marks]

    def close_ups(self, limit: int) -> list[tuple[Side, Mark, str]]:
        """Each with its value in at most `limit` characters."""
        shown = [(side, mark) for side, mark in self.marks if mark.value or mark.crop or mark.screenshot]
        values = apart([mark.value for _, mark in shown], limit)
        return [(side, mark, value) for (side, mark), value in zip(shown, values, strict=True)]

    @property
    def where(self) -> str:
        return where(self.place["phase"], self.place["number"])

    @cached_property
    def change(self) -> tuple[RunReport, list[tuple[Side, Mark]]] | None:
        """The last run in which the two agreed, with the faulty side as it was then and as it is now."""
        store, found = self.run.store, self.sighting
        for side, mark in self.marks if found.cause == "changed" else ():
            for run, shot in store.rows(BEFORE, [found.good_step_id, side.name]) if side.name == found.at_fault else ():
                earlier = RunReport.of(store, run)
                then = next((other for other in earlier.sides if other.name == side.name), side)
                return earlier, [(then, Mark(side.name, screenshot=store.blob(shot))), (side, mark)]
        return None

    @property
    def seen(self) -> str:
        values = (f"{side_name(side.name)}: {mark.value}" for side, mark in self.marks if mark.value)
        return self.sighting.difference["seen"] or "\n".join(values)

    @property
    def command(self) -> str:
        """What reproduces it, where there are no steps for a person to follow."""
        return "" if self.run.kind in WALKED else str(self.run.original.row["command"])

    @property
    def pruned(self) -> bool:
        return bool(self.place["pruned"])

    @property
    def one_sided(self) -> bool:
        """Whether it takes one of two sides alone to reproduce it."""
        return self.run.kind in WALKED and len(self.run.sides) > 1 and self.sighting.at_fault not in (None, "both")

    @cached_property
    def _way(self) -> list[tuple[str, list[Told]]]:
        """Each step up to this one, with its phase. Where one side is at fault, it is that side's way alone."""
        in_order = self.run.kind in WALKED  # in any other kind, each step stands alone
        rows = self.run.store.rows(PATH, {**self.place, "whole": in_order})
        own = [row for row in rows if self.one_sided and row["side"] == self.sighting.at_fault] or rows
        way = []
        for _, group in groupby(own, lambda row: row["id"]):
            sides = list(group)
            told = {row["side"]: _told(row) for row in sides if row["status"] != "skipped"}
            if not in_order:
                way.append(("step", [_told(next((row for row in sides if row["action"]), sides[0]))]))
            elif len(told) == len(sides) and len(set(told.values())) == 1:
                way.append((sides[0]["phase"], [*told.values()][:1]))
            elif told:
                way.append((sides[0]["phase"], [one._replace(side=side) for side, one in told.items()]))
        return way

    @property
    def preconditions(self) -> list[Told]:
        return [one for phase, told in self._way[:-1] if phase == "precondition" for one in told]

    @property
    def path(self) -> list[list[Told]]:
        """The steps that reproduce it. One has an entry for each side where they did not do the same."""
        return [told for phase, told in self._way[:-1] if phase != "precondition"] + [t for _, t in self._way[-1:]]

    @cached_property
    def occurrences(self) -> list[Row]:
        return self.run.store.rows(OCCURRENCES, [self.sighting.id, self.run.id, MOST_OCCURRENCES])

    @cached_property
    def check(self) -> Row:
        return self.run.store.rows("select * from checks where id = ?", [self.sighting.difference["check_id"]])[0]

    @cached_property
    def overlay(self) -> Blob | None:
        query = "select blob from attachments where step_id = ? and name = 'overlay'"
        return self.run.store.blob(self.run.store.value(query, [self.place["id"]]))

    @cached_property
    def values(self) -> list[str]:
        """The fingerprints that `triage` accepts."""
        return sorted(self.run.values[self.sighting.id])

    @property
    def detail(self) -> str:
        """Empty where it would only say the title again."""
        detail: str = self.sighting.difference["detail"]
        return "" if detail.rstrip(".") == self.sighting.title else detail

    @property
    def working(self) -> list[str]:
        """How the check reached its figure."""
        lines = json.loads(self.check["data"]).get("working") if '"working"' in self.check["data"] else None
        return [str(line) for line in lines] if isinstance(lines, list) else []


def _told(row: Row) -> Told:
    own, written = (row["action"], row["expectation"]), (row["written"], row["expected"])
    do, expect = (fill(text, json.loads(row["variables"])) for text in (own if any(own) else written))
    return Told("", do, expect, tuple(json.loads(row["chosen"])))
