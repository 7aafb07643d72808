"""Reading a store without the secrets that it was given before the config named them."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from ..store.database import Store
from ..store.secrecy.texts import SECRETS, SHORT, Redactor

_NUMBERS = re.compile(r"\d+([.,:]\d+)+")  # prices and times, whose parts are no PIN

EVIDENCE_OF = """
with trees as (select value as hash from json_each(?)),
    shots as (select screenshot from observations where tree in trees)
select hash from trees union select screenshot from shots union select blob from derived where source in shots
union select boxed from marks where screenshot in shots union select crop from marks where screenshot in shots
"""


@contextmanager
def concealed(store: Store) -> Iterator[None]:
    """Meanwhile its texts read as they would be stored today, and screens that show a secret as if not kept."""
    store.withheld = set(screens_with_secrets(store)) if SECRETS else None
    try:
        yield
    finally:
        store.withheld = None


def screens_with_secrets(store: Store) -> dict[str, str]:
    """The hashes of their trees and pictures, with the secret's name. A picture cannot be searched, but a tree can."""
    showing: dict[str, list[str]] = {}
    for tree, text in store.rows("select tree, text from screens"):
        if name := secret_in(text, text):
            showing.setdefault(name, []).append(tree)
    found = {name: store.rows(EVIDENCE_OF, [json.dumps(trees)]) for name, trees in showing.items()}
    return {hash: name for name, rows in found.items() for [hash] in rows if hash}


def secret_in(source: str, prose: str) -> str:
    """`prose` is the part of the source that a person reads. A short secret turns up in markup by chance."""
    for known in SECRETS.suspects(source):
        text = source if len(known.value) > SHORT else _NUMBERS.sub(" ", html.unescape(prose))
        if Redactor([known]).redact(text) != text:
            return f"{{{known.name}}}"
    return ""
