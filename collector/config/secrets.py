"""Secrets are filled in only as they are typed, and painted out of the screens that come back.

Removing them from text is the job of `store/secrecy`, which the store and the terminal use for all that they are given.
"""

import html
import os
import re
from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from functools import partial
from itertools import accumulate
from typing import Self

from rapidfuzz import fuzz

from ...store.blobs import Blob
from ...store.errors import InputError
from ...store.records import Observation
from ...store.secrecy.documents import clean_blob, clean_markup, clean_text
from ...store.secrecy.texts import BLOCK, SECRETS, SHORT, Known, Redactor
from ..screens.elements import Unreadable
from ..screens.frames import frame_of
from ..screens.pages import readable
from ..screens.pixels.drawing import painted_out
from ..screens.readers.source import decode
from .settings import MODEL_KEY, Config, Secret

PART = 6  # this much of a typed secret is removed too
MOST_HARMLESS = 100_000
_TAG = re.compile(r"""<[\w.$](?:[^>"']|"[^"]*"|'[^']*')*+>""")
_OWN_TEXT = re.compile(r' (?:text|value)="([^"]+)"')
_GAPS = re.compile(r"[\s,·().+-]")
_PLACEHOLDER = re.compile(r"\{[\w.]+\??\}")


class Concealed(str):
    """A variable that holds a secret. It reads as evidence shows it, and only a device or a command gets `value`."""

    value: str

    @classmethod
    def of(cls, shown: str, value: str) -> Self:
        concealed = cls(shown)
        concealed.value = value
        return concealed


def in_clear(variable: str) -> str:
    return variable.value if isinstance(variable, Concealed) else variable


class Secrets:
    """Known secrets, and what has been typed of them."""

    def __init__(self, redactor: Redactor | None = None) -> None:
        self._redactor = Redactor() if redactor is None else redactor
        self.add, self.redact, self.insist = self._redactor.add, self._redactor.redact, self._redactor.insist
        self._typed: dict[str, str] = {}
        self._fields: set[tuple[str, str]] = set()  # each common word that was typed, with what names its field
        self._harmless: set[str] = set()

    @classmethod
    def of(cls, config: Config) -> "Secrets":
        """All that this process knows. One that is added here is kept out of the store and the terminal too."""
        config.declare_secrets()
        return cls(SECRETS)

    def __bool__(self) -> bool:
        """Whether there is any that an app could show."""
        return any(known.name != MODEL_KEY for known in self._redactor.known)

    def conceal(self, variable: str, *, words: bool = False) -> str:
        shown = variable if isinstance(variable, Concealed) else self.redact(variable, words=words)
        return variable if shown == variable else Concealed.of(shown, variable)

    def reveal(self, name: str, secret: Secret | Concealed, field: str = "") -> str:
        """The value to type now. From here on, what nearly matches it is hidden too.

        `field` is the id or kind of the field that will show it, if any does.
        """
        value = secret.value if isinstance(secret, Concealed) else self._current(name, secret)
        known = self._redactor.find(value)
        if known and not known.common:
            self._typed = self._typed | {value: known.name}
        elif known and field:
            self._fields = self._fields | {(value, field)}
        return value

    def _current(self, name: str, secret: Secret) -> str:
        self.add(name, value := value_of(name, secret))
        if secret.totp or name == "otp":
            import pyotp

            try:
                value = pyotp.TOTP(value.replace(" ", "")).now()
            except ValueError:
                raise InputError(f"${secret.env} is not a base32 seed. Use the key behind the QR code.") from None
            self.add(name, value)
        return value

    def redact_shown(self, text: str) -> str:
        """A dropped keystroke, a length limit or an ellipsis leaves part of a password on screen."""
        hidden = self.redact(text)
        if text not in self._harmless:
            for value, name in self._typed.items():
                hidden = _without_parts(hidden, value, f"{{{name}?}}") if len(value) > SHORT else hidden
        if hidden == text and len(self._harmless) < MOST_HARMLESS:
            self._harmless.add(text)  # the label "Password" stays, when the password turns out to be "Password1"
        return hidden

    def _without_typed_words(self, tag: re.Match[str]) -> str:
        """A common word is the secret only in the field that it was typed into."""
        typed = [word for word, field in self._fields if field in html.unescape(tag[0])]
        return clean_markup(tag[0], lambda text: self.redact(text, words=text in typed)) if typed else tag[0]

    def _without_boxes(self, source: str, observation: Observation) -> str:
        """A code may be typed into a row of boxes, a character in each."""
        frame = readable(observation) if self._typed else None
        texts = [field.text for field in frame.screen.having("field")] if frame else []
        for value, name in self._typed.items():
            rows = (texts[start : start + len(value)] for start in range(len(texts) - len(value) + 1))
            if any(any(row) and all(text in ("", *value) for text in row) for row in rows):
                source = _TAG.sub(partial(_without_characters, value, f"{{{name}?}}"), source)
        return source

    def _without_pieces(self, source: str) -> str:
        """An app may draw one across several elements: a digit in each box, or a card's number in its groups."""
        tags = [(tag, own[1]) for tag in _TAG.finditer(source) if (own := _OWN_TEXT.search(tag[0]))]
        pieces = [_GAPS.sub("", html.unescape(text)) for _, text in tags]
        joined, starts = "".join(pieces), list(accumulate(map(len, pieces), initial=0))
        names: dict[int, str] = {}  # by where each tag starts
        spellings = ((known, form) for known in self._redactor.known for form in _bare_forms(known))
        for known, form in spellings:
            value = _GAPS.sub("", form)
            # A keypad, a calendar and a row of zeros show such digits for reasons of their own.
            if known.everyday or len(value) < SHORT or value in "01234567890" or len(set(value)) == 1:
                continue
            for match in re.finditer(re.escape(value), joined, re.IGNORECASE if known.key else 0):
                first, end = bisect_right(starts, match.start()) - 1, bisect_left(starts, match.end())
                if end - first > 1 and (len(value) > BLOCK or (starts[first], starts[end]) == match.span()):
                    names |= {tag.start(): f"{{{known.name}?}}" for tag, _ in tags[first:end]}

        def hide(tag: re.Match[str]) -> str:
            own = _OWN_TEXT.search(tag[0]) if tag.start() in names else None
            return (
                re.sub(rf' (text|value|name|label)="{re.escape(own[1])}"', rf' \1="{names[tag.start()]}"', tag[0])
                if own
                else tag[0]
            )

        return _TAG.sub(hide, source) if names else source

    def scrub_saved(self, observation: Observation) -> Observation:
        """As `scrub`, for files that the user gave. A picture stays unless its tree shows a secret."""
        tree = observation.tree
        source = decode(tree.data) if tree and self else ""
        shows = tree and (clean_blob(tree, self._redactor) != tree or self._without_pieces(source) != source)
        return self.scrub(observation) if shows else observation

    def scrub(self, observation: Observation) -> Observation:
        """The observation with secrets out of its tree, and painted out of its screenshot."""
        if not self:
            return observation
        if observation.tree is None:  # nothing says where a secret may be drawn
            return replace(observation, screenshot=None)
        source = decode(observation.tree.data)
        if "json" in observation.tree.media_type:
            clean = clean_text(source, self._redactor)
        else:
            clean = clean_markup(source, self.redact_shown, self._redactor)
            clean = _TAG.sub(self._without_typed_words, clean) if self._fields else clean
            clean = self._without_pieces(self._without_boxes(clean, observation))
        hidden = {name for name in set(_PLACEHOLDER.findall(clean)) if clean.count(name) > source.count(name)}
        observation = replace(observation, tree=Blob.of(clean.encode(), observation.tree.media_type))
        try:
            frame = frame_of(observation)
        except Unreadable:
            return replace(observation, tree=Blob.of(self.redact(clean).encode(), "text/plain"), screenshot=None)
        showing = [e for e in frame.screen.elements if any(p in e.text or p in e.label or p in e.hint for p in hidden)]
        if not showing:
            return observation
        # Tree and pixels are from different moments, so the boxes fit only a screen that stood still.
        placed = observation.settled and all(e.bounds.area or e.place != "shown" for e in showing)
        if frame.screenshot is None or not placed:
            return replace(observation, screenshot=None)
        return replace(observation, screenshot=painted_out(frame.screenshot, [frame.pixels(e.box) for e in showing]))


def _bare_forms(known: Known) -> list[str]:
    return known.numbers or [known.key or known.value]


def _without_characters(value: str, placeholder: str, tag: re.Match[str]) -> str:
    if not re.search('EditText|TextField|role="field"', tag[0]):
        return tag[0]
    return re.sub(rf' (text|value|name)="[{re.escape(value)}]"', rf' \1="{placeholder}"', tag[0])


def _without_parts(text: str, value: str, placeholder: str) -> str:
    if SHORT <= len(text) <= 2 * len(value) and "{" not in text:
        lost = sum(character not in value.lower() for character in text.lower()) <= 1
        if lost and (fuzz.ratio(value.lower(), text.lower()) >= 70 or value.startswith(text.rstrip("…. "))):
            return placeholder
    if not any(value[at : at + PART] in text for at in range(len(value) - PART + 1)):
        return text
    at, _, size = match = SequenceMatcher(None, value, text, autojunk=False).find_longest_match()
    part, rest = value[at : at + size], text[match.b + size :]
    if part.isalpha() and not rest.startswith(("…", "...")):  # a plain word may be the app's own
        return text
    return placeholder.join(_without_parts(piece, value, placeholder) for piece in text.split(part))


def value_of(name: str, secret: Secret) -> str:
    if not (value := os.environ.get(secret.env)):
        raise InputError(f"The secret `{name}` needs the environment variable {secret.env}. Set it and run again.")
    return value


def placeholders(secrets: Mapping[str, Secret]) -> dict[str, str]:
    """Secrets as variables that stand for themselves, which is how evidence shows them."""
    return {name: f"{{{name}}}" for name in secrets}
