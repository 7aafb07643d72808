"""People's decisions on findings, kept in a text file beside the config so that git reviews and carries them.

The file is only ever added to, so comments stay and branches merge. A finding's last entry is the one that counts.
"""

import datetime
import json
import re
import tomllib
from collections import defaultdict
from collections.abc import Container, Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from ...store.database import Store
from ...store.errors import InputError
from ...store.secrecy.texts import SECRETS
from ...store.values import older_values, values_of
from ..config.files import pasted_badly, read_text
from ..config.validation import Strict, Texts, validated
from .findings import finding_id

ID = "f-[0-9a-f]+"
NAME = "triage.toml"
HEADER = "# Decisions on findings, written by `twinrun triage`. A finding's last entry counts.\n"

LAST_SEEN = """
select run_id, sightings.kind, title from sightings join differences on differences.id = difference_id
join runs on runs.id = run_id where sightings.finding_id = ? order by started desc, run_id desc limit 1
"""
FORERUNNERS = "select * from heirs where finding_id = ?"


class Decision(Strict):
    finding: str = Field(pattern=f"^{ID}$")
    decision: Literal["confirmed", "expected", "false-alarm"]
    title: str = ""  # for whoever reviews the file
    note: str = ""
    ticket: str = ""
    until: datetime.date | None = None  # the last day on which it is accepted
    values: Texts = []  # fingerprints of what was seen; any other value fails again


class Decisions(Strict):
    triage: list[Decision] = []


def read_decisions(folder: Path) -> dict[str, Decision]:
    return {one.finding: one for one in read_file(folder / NAME)} if (folder / NAME).exists() else {}


def read_file(path: Path) -> list[Decision]:
    """The project's own file, or one that the site's review queue gave."""
    text = read_text(path, 20_000_000)
    try:
        data = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        fix = pasted_badly(text) or "Look for a merge marker or a lost quote."
        raise InputError(f"{path}: this is not valid TOML: {error}. {fix}") from None
    return validated(Decisions, data, path).triage


def typed(word: str, said: dict[str, Any]) -> Decision:
    """From an argument: a finding's id, with the values that were seen after a colon if its page gave them."""
    finding, _, values = word.strip().lower().partition(":")
    if not re.fullmatch(ID, finding):
        raise InputError(f"{finding} is not a finding's id, which looks like f-3fa9c1d07b. Copy it from the report.")
    return Decision(finding=finding, values=[value for value in values.split(",") if value], **said)


def decide(store: Store | None, folder: Path, asked: Sequence[Decision]) -> tuple[Path, list[Decision]]:
    """Add each decision, or none if any is refused. One holds from the last run that saw its finding."""
    earlier, made, runs = read_decisions(folder), {one.finding: one for one in asked}, set()
    for finding, decision in made.items():
        decision.note, decision.ticket = SECRETS.redact(decision.note), SECRETS.redact(decision.ticket)
        accepts, accepted = decision.decision != "confirmed", set(decision.values)
        if not all(re.fullmatch("[0-9a-f]{10}", value) for value in accepted):
            raise InputError(
                f"{finding}: give fingerprints, not the values themselves. Copy the command from the page."
            )
        seen = store.rows(LAST_SEEN, [finding]) if store else []
        if store and not seen and not accepted:
            raise InputError(
                f"{store.path}: there is no finding {finding}. Copy its id from the report, or check --store."
            )
        if store and seen:
            run_id, kind, decision.title = seen[0]
            if accepts and kind == "blocked":
                raise InputError(
                    f"{finding} is a blocked step: nothing was checked there, so it cannot be accepted. "
                    "Do what its page suggests, or mark the case as manual or quarantined."
                )
            accepted = accepted or values_of(store, run_id, finding)[finding]
            runs.add(run_id)
        # Shards and environments each see some of its values, so what was accepted before stays accepted.
        accepted |= set(earlier[finding].values if finding in earlier else ())
        decision.values = sorted(accepted) if accepts else []
    path = _append(folder, list(made.values()))
    if store:
        for run_id in runs:
            apply_decisions(store, run_id, earlier | made, made)
    return path, list(made.values())


def _append(folder: Path, decisions: Sequence[Decision]) -> Path:
    path = folder / NAME
    text = read_text(path).rstrip("\n") + "\n" if path.exists() else HEADER
    for decision in decisions:
        text += "\n[[triage]]\n"
        for key, value in decision.model_dump(exclude_defaults=True).items():
            # JSON's strings and lists are TOML's too, except that TOML wants DEL escaped.
            written = value if key == "until" else json.dumps(value, ensure_ascii=False).replace("\x7f", r"\u007f")
            text += f"{key} = {written}\n"
    draft = path.with_name(f".{NAME}.new")
    draft.write_text(text, encoding="utf-8", errors="replace")
    draft.replace(path.resolve())
    return path


def apply_decisions(
    store: Store, run_id: int, decisions: dict[str, Decision], only: Container[str] | None = None
) -> None:
    """Note on the run's findings, or `only` these, what is decided today, if anything, and whether that still holds."""
    rows = store.rows("select finding_id, kind, triage from sightings where run_id = ? and state != 'fixed'", [run_id])
    values, changes = values_of(store, run_id) if decisions else defaultdict[str, set[str]](set), []
    older = older_values(store, run_id) if decisions else {}
    for finding, kind, noted in (row for row in rows if only is None or row["finding_id"] in only):
        names = {value: older.get(value, value) for value in values[finding]}
        decision = decisions.get(finding) or _inherited(store, finding, {*names, *names.values()}, decisions)
        applied = _applied(decision, kind, names) if decision else None
        changes += [(applied, run_id, finding)] if applied != noted else []
    with store.transaction(write=bool(changes)):  # a needless write would wake `site --watch`
        for change in changes:
            store.rows("update sightings set triage = ? where run_id = ? and finding_id = ?", change)


def _inherited(store: Store, finding: str, values: set[str], decisions: dict[str, Decision]) -> Decision | None:
    """From an entry whose id has no place. It holds where this store saw that finding, or anywhere if it never did."""
    links = [link for link in store.rows(FORERUNNERS, [finding]) if link["forerunner"] in decisions]
    if olds := [decisions[link["forerunner"]] for link in links]:
        before = {value for decision in decisions.values() for value in decision.values}
        accepted = {link["value"] for link in links if before.issuperset(link["old_value"].split(" "))}
        accepted = accepted.union(*(old.values for old in olds))
        strictest = min(olds, key=lambda old: (old.decision != "confirmed", old.until or datetime.date.max))
        return strictest.model_copy(update={"values": sorted(accepted)})
    [identity] = store.rows("select app, family, subject from findings where id = ?", [finding])
    old = decisions.get(finding_id(*identity))
    if old is None or store.value("select 1 from findings where id = ?", [old.finding]):
        return None
    return old if old.decision == "confirmed" or values.intersection(old.values) else None


def _applied(decision: Decision, kind: str, values: dict[str, str]) -> str:
    """`values` has each fingerprint with its older form."""
    accepts = decision.decision != "confirmed" and kind != "blocked"
    changed = accepts and any(map(set(decision.values).isdisjoint, values.items()))
    expired = accepts and decision.until is not None and decision.until < datetime.date.today()
    applied = decision.model_dump(mode="json", include={"decision", "note", "ticket", "until"})
    applied |= {"accepted": accepts and not changed and not expired, "changed": changed, "expired": expired}
    return json.dumps(applied)
