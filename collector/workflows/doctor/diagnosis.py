"""What `doctor` says about one thing."""

from dataclasses import dataclass, replace
from typing import Literal


@dataclass(frozen=True)
class Diagnosis:
    name: str
    status: Literal["ok", "note", "gap"]  # a gap would stop a run; a note would not
    detail: str
    fix: str = ""

    def needed(self, needed: bool) -> "Diagnosis":
        """Lacking what this project does not use is only a note."""
        return replace(self, status="note") if self.status == "gap" and not needed else self


def ok(name: str, detail: str) -> Diagnosis:
    return Diagnosis(name, "ok", detail)


def note(name: str, detail: str, fix: str) -> Diagnosis:
    return Diagnosis(name, "note", detail, fix)


def gap(name: str, detail: str, fix: str) -> Diagnosis:
    return Diagnosis(name, "gap", detail, fix)
