"""What a step of `golden` or `compare` was given, so that history can tell a fix from another question.

A finding is fixed only by a step that was given all that the finding rested on.
"""

import hashlib
import json
from dataclasses import dataclass, field
from typing import Any

from .blobs import Blob
from .database import Store

ATTACHMENT = "inputs"


def token(*parts: str) -> str:
    return hashlib.blake2b("\n".join(parts).encode(errors="replace"), digest_size=6).hexdigest()


@dataclass
class Inputs:
    given: set[str] = field(default_factory=set)  # tokens
    # By subject, what it rests on. An entry with several tokens, parted by spaces, is met by any one of them.
    needs: dict[str, list[str]] = field(default_factory=dict)

    @classmethod
    def of(cls, store: Store, step_id: int | None) -> "Inputs":
        hash = store.value("select blob from attachments where step_id = ? and name = ?", [step_id, ATTACHMENT])
        kept: dict[str, Any] = json.loads(store.read(hash)) if hash else {"given": "", "needs": {}}
        return cls(set(kept["given"].split()), kept["needs"])

    def blob(self) -> Blob:
        kept = {"given": " ".join(sorted(self.given)), "needs": self.needs}
        return Blob.of(json.dumps(kept).encode(), "application/json")

    def cover(self, earlier: "Inputs", subject: str) -> bool:
        return all(not self.given.isdisjoint(need.split()) for need in earlier.needs.get(subject, ()))

    @property
    def wrong(self) -> set[str]:
        """For golden fixtures, those that gave a wrong answer."""
        return {need for needs in self.needs.values() for need in needs}
