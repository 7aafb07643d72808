"""One finding with all that a reader needs: where it shows, on what, and how to get there."""

import json
from dataclasses import dataclass
from functools import cached_property

from ..store.blobs import Blob
from ..store.database import Row
from ..store.lives import Life
from ..store.queries import RunReport, Sighting
from ..store.reading import read_differences
from ..store.records import Mark, Side, side_name
from ..store.values import values_of

MOST_OCCURRENCES = 500

PLACE = """
select steps.id, attempt_id, phase, steps.number, key, title, file, line, pruned
from steps join attempts on attempts.id = attempt_id join cases on cases.id = case_id where steps.id = ?
"""
SAME_STEP = """
select * from differences where step_id = :step_id and finding_id = :finding_id and kind = :kind
    and (id = :id or check_id != :check_id) order by id != :id, id limit 10
"""
PATH = """
select action, expectation from steps
where attempt_id = :attempt_id and id <= :id and (id = :id or phase in ('precondition', 'step')) order by id
"""
ALONE = """
select coalesce((select action from results where step_id = id and action != '' order by position), action) as action,
    expectation
from steps where id = ?
"""
OCCURRENCES = """
select key, cases.title as 'case', phase, steps.number, action, expectation,
    differences.title, min(differences.kind)
from differences
join steps on steps.id = step_id
join attempts on attempts.id = attempt_id and final
join cases on cases.id = case_id
where finding_id = ? and steps.run_id = ? group by steps.id order by position, steps.id limit ?
"""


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

    @property
    def close_ups(self) -> list[tuple[Side, Mark]]:
        return [(side, mark) for side, mark in self.marks if mark.value or mark.crop or mark.screenshot]

    @property
    def seen(self) -> str:
        values = (f"{side_name(side.name)}: {mark.value}" for side, mark in self.marks if mark.value)
        return self.sighting.difference["seen"] or "\n".join(values)

    @property
    def command(self) -> str:
        """What reproduces it, where there are no steps for a person to follow."""
        return "" if self.run.kind == "run" else str(self.run.row["command"])

    @property
    def pruned(self) -> bool:
        return bool(self.place["pruned"])

    @cached_property
    def path(self) -> list[Row]:
        """The steps that reproduce it."""
        if self.run.kind != "run":  # each step stands alone
            return self.run.store.rows(ALONE, [self.place["id"]])
        return self.run.store.rows(PATH, dict(self.place))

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
        return sorted(values_of(self.run.store, self.run.id, self.sighting.id)[self.sighting.id])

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
