"""Confirmed actions and model answers, each under a key made of everything that it depends on."""

import hashlib
import json
from typing import Any

from .database import Store, now


def key_of(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:32]


def recall(store: Store, key: str) -> Any:
    """What was kept under the key, or None."""
    value = store.value("select value from memory where key = ?", [key])
    return None if value is None else json.loads(value)


def remember(store: Store, key: str, kind: str, value: dict[str, Any]) -> None:
    with store.transaction():
        store.insert("memory", {"key": key, "kind": kind, "value": value, "learned": now()}, on_conflict="replace")
