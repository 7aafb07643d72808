"""People's decisions on findings, kept in a text file beside the config so that git reviews and carries them.

The file is only ever added to, so comments stay and branches merge. A finding's last entry is the one that counts.
"""

import datetime
import json
import re
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from ...store.database import Store
from ...store.errors import InputError
from ...store.values import values_of
from ..config.files import read_text
from ..config.validation import Strict, Texts, validated

ID = "f-[0-9a-f]+"
NAME = "triage.toml"
HEADER = "# Decisions on findings, written by `twinrun triage`. A finding's last entry counts.\n"

LAST_SEEN = """
select run_id, sightings.kind, title from sightings join differences on differences.id = difference_id
where sightings.finding_id = ? order by run_id desc limit 1
"""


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
    path = folder / NAME
    if not path.exists():
        return {}
    try:
        data = tomllib.loads(read_text(path, 20_000_000))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(f"{path}: this is not valid TOML: {error}. Look for a merge marker or a lost quote.") from None
    return {decision.finding: decision for decision in validated(Decisions, data, path).triage}


def decide(
    store: Store | None, folder: Path, findings: Sequence[str], said: dict[str, Any], values: Sequence[str] = ()
) -> tuple[Path, list[Decision]]:
    """Add a decision on each finding, or on none if any is refused. It holds from the last run that saw it."""
    earlier, made, runs = read_decisions(folder), [], set()
    for finding in dict.fromkeys(finding.strip().lower() for finding in findings):
        if not re.fullmatch(ID, finding):
            raise InputError(
                f"{finding} is not a finding's id, which looks like f-3fa9c1d07b. Copy it from the report."
            )
        decision, accepts = Decision(finding=finding, **said), said["decision"] != "confirmed"
        seen = store.rows(LAST_SEEN, [finding]) if store else []
        if store and not seen and not values:
            raise InputError(
                f"{store.path}: there is no finding {finding}. Copy its id from the report, or check --store."
            )
        accepted = set(values)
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
        decision.values = sorted(accepted.union(earlier[finding].values if finding in earlier else ())) * accepts
        made.append(decision)
    path = _append(folder, made)
    if store:
        for run_id in runs:
            apply_decisions(store, run_id, {decision.finding: decision for decision in made})
    return path, made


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


def apply_decisions(store: Store, run_id: int, decisions: dict[str, Decision]) -> None:
    """Note on each of the run's findings what was decided, and whether that still holds."""
    with store.transaction():
        query = "select finding_id, kind from sightings where run_id = ? and state != 'fixed'"
        decided = [(decisions[finding], kind) for finding, kind in store.rows(query, [run_id]) if finding in decisions]
        values = values_of(store, run_id) if decided else {}
        for decision, kind in decided:
            accepts = decision.decision != "confirmed" and kind != "blocked"
            changed = accepts and not values[decision.finding] <= set(decision.values)
            expired = accepts and decision.until is not None and decision.until < datetime.date.today()
            applied = decision.model_dump(mode="json", include={"decision", "note", "ticket", "until"})
            applied |= {"accepted": accepts and not changed and not expired, "changed": changed, "expired": expired}
            store.rows(
                "update sightings set triage = ? where run_id = ? and finding_id = ?",
                [json.dumps(applied), run_id, decision.finding],
            )
