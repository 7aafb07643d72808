"""Which runs `store merge` takes from each store, and which of them are parts of one run.

The danger is a stale shard filling the place of one that never ran, so every rule here leans towards leaving a gap.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property

from ..database import Row, Store
from ..errors import InputError
from ..reading import read_cases, read_run
from ..records import Case, Run

# Shards that nobody named together belong together only if they started this close. Nightly runs do not.
SAME_SITTING = timedelta(hours=12)


@dataclass
class ShardPart:
    """A run in some store: one shard of a suite, or a whole run."""

    store: Store
    row: Row

    @classmethod
    def of(cls, store: Store, run_id: int) -> "ShardPart":
        return cls(store, store.rows("select * from runs where id = ?", [run_id])[0])

    @cached_property
    def run(self) -> Run:
        return read_run(self.store, self.row["id"])

    @cached_property
    def cases(self) -> list[Case]:
        return list(read_cases(self.store, self.row["id"]).values())

    @property
    def line(self) -> tuple[str, str, str]:
        return self.row["app"], self.row["kind"], self.row["labels"]

    @cached_property
    def count(self) -> int:
        """The N of I/N, also for a merged run; 0 for a run that was never split."""
        shard = self.row["shard"] or self.store.value("select shard from shards where run_id = ?", [self.row["id"]])
        return int(shard.partition("/")[2]) if shard else 0

    def near(self, other: "ShardPart") -> bool:
        mine, theirs = (datetime.fromisoformat(part.row["started"]) for part in (self, other))
        return abs(mine - theirs) <= SAME_SITTING

    def unlike(self, other: "ShardPart") -> str:
        """What shows that the two are not of one run, if anything does."""
        builds = {side.name: side.build for side in other.run.sides}
        differences = {
            "apps or labels": self.line != other.line,
            "numbers of shards": self.count != other.count,
            "commits": self.run.commit != other.run.commit,
            "cases": [(c.key, c.steps) for c in self.cases] != [(c.key, c.steps) for c in other.cases],
            "sides": [side.name for side in self.run.sides] != list(builds),
            # A device that never started did not say which build it had.
            "builds": any(s.build and builds.get(s.name) and s.build != builds[s.name] for s in self.run.sides),
        }
        return next((what for what, differs in differences.items() if differs), "")


def originals(store: Store) -> list[ShardPart]:
    """The store's runs, oldest first. Re-grades stay behind: re-grade the merged run instead."""
    return [
        ShardPart(store, row) for row in store.rows("select * from runs where regrade_of is null order by started, id")
    ]


def last_made(parts: Sequence[ShardPart]) -> list[ShardPart]:
    """The runs of the last command among them. That is one an app."""
    made: dict[str, ShardPart] = {}
    for part in reversed(parts):
        if part.row["app"] in made or any(part.row[same] != parts[-1].row[same] for same in ("process", "command")):
            break
        made[part.row["app"]] = part
    return list(made.values())[::-1]


def companions(shard: ShardPart, among: Sequence[ShardPart]) -> list[ShardPart]:
    """The latest run of each other shard, for shards that were run into one store."""
    alike = (p for p in among if p.row["shard"] and p.line == shard.line and p.near(shard) and not p.unlike(shard))
    return [part for name, part in {p.row["shard"]: p for p in alike}.items() if name != shard.row["shard"]]


def refuse_strangers(shards: Iterable[ShardPart]) -> None:
    seen: list[ShardPart] = []
    for shard in shards:
        for other in seen:
            if what := shard.unlike(other):
                raise InputError(
                    f"{other.store.path} (shard {other.row['shard']}) and {shard.store.path} "
                    f"(shard {shard.row['shard']}) are not parts of one run: they have different {what}. "
                    "Name only the shards of one run."
                )
        seen.append(shard)


def merged_into(store: Store, part: ShardPart) -> int | None:
    """The run of this store that has taken the part in."""
    run_id: int | None = store.value("select run_id from shards where uid = ?", [part.row["uid"]])
    return run_id


def run_to_complete(store: Store, new: Sequence[ShardPart], known: Sequence[ShardPart]) -> int | None:
    """The merged run that new shards belong to. `known` are the shards named with them that are in already.

    On its own, a shard only fills a gap. Named with its fellows, it may also be a second try at one that did not pass.
    """
    names = {part.row["shard"] for part in new}
    latest = "select max(id) from runs where (app, kind, labels) = (?, ?, ?) and id in (select run_id from shards)"
    run_id: int | None = max((merged_into(store, p) or 0 for p in known), default=store.value(latest, new[0].line))
    if not run_id or len(names) == new[0].count:
        return None
    merged = ShardPart.of(store, run_id)
    if any(part.unlike(merged) or not (known or part.near(merged)) for part in new):
        return None
    done = store.rows(
        """
        select shard, min(cases.outcome = 'pass' or mark != '') as passed from shards
        join attempts on shard_id = shards.id and final join cases on cases.id = case_id
        where shards.run_id = :run and cases.run_id = :run and status = 'finished' group by shard
        """,
        {"run": run_id},
    )
    return None if any(row["shard"] in names and (row["passed"] or not known) for row in done) else run_id
