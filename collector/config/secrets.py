"""Secrets are filled in only as they are typed, and removed from everything that comes back."""

import base64
import html
import json
import os
import re
from collections.abc import Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from urllib.parse import quote, quote_plus

from rapidfuzz import fuzz

from ...store.blobs import Blob
from ...store.errors import InputError
from ...store.records import Observation
from ..screens.elements import Unreadable
from ..screens.frames import frame_of
from ..screens.pixels.drawing import painted_out
from ..screens.readers.source import decode
from .settings import Config, Secret

# The attributes that carry text, in every dialect. The others hold geometry, which a short secret could match.
_TEXT_ATTRIBUTE = re.compile(
    r"""(\s(?:text|value|name|label|content-desc|hint|placeholderValue|error|tooltip-text|pane-title|url|id|resource-id"""
    r"""|state-description|container-title|extras)=)("[^"]*"|'[^']*')"""
)
SHORT = 4  # a secret this short is removed only where it stands alone
PART = 6  # this much of a typed secret is removed too
MOST_HARMLESS = 100_000


class Secrets:
    """Every secret value that this process knows, by the name that stands in for it."""

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._pattern: tuple[re.Pattern[str], list[str]] | None = None  # with the form that each group finds
        self._typed: dict[str, str] = {}
        self._harmless: set[str] = set()

    @classmethod
    def of(cls, config: Config) -> "Secrets":
        """All that the config names and the environment has."""
        secrets = cls()
        sides = config.sides.values()
        for owner in (config, *sides, *config.roles.values(), *(slot for side in sides for slot in side.pool)):
            for name, secret in owner.secrets.items():
                secrets.add(name, os.environ.get(secret.env, ""))
        for side in sides:
            secrets.add("access_key", os.environ.get(side.access_key.env, "") if side.access_key else "")
            secrets.add("username", os.environ.get(side.username.env, "") if side.username else "")
        return secrets

    def __bool__(self) -> bool:
        return bool(self._names)

    @property
    def values(self) -> list[str]:
        """Each secret in each form that it may take, in lower case."""
        return list(self._names)

    def add(self, name: str, value: str) -> None:
        if not value.strip():
            return
        forms = {value, value.strip(), quote(value), quote(value, safe=""), quote_plus(value)}
        forms |= {html.escape(value), json.dumps(value)[1:-1], repr(value)[1:-1]}
        if len(value) > SHORT:
            forms.add(base64.b64encode(value.encode()).decode())
        if value.isdigit():  # codes and card numbers are drawn in groups
            forms |= {gap.join(re.findall(f".{{1,{size}}}", value)) for gap in " -" for size in (1, 3, 4)}
        self._names = {form.lower(): name for form in forms} | self._names
        known = sorted(self._names, key=len, reverse=True)
        self._pattern = re.compile("|".join(f"({_spelled(form)})" for form in known), re.IGNORECASE), known

    def reveal(self, name: str, secret: Secret) -> str:
        """The value to type now. From here on, what nearly matches it is hidden too."""
        value = value_of(name, secret)
        self.add(name, value)
        if secret.totp or name == "otp":
            import pyotp

            try:
                value = pyotp.TOTP(value.replace(" ", "")).now()
            except ValueError:
                raise InputError(f"${secret.env} is not a base32 seed. Use the key behind the QR code.") from None
            self.add(name, value)
        self._typed = self._typed | {value: name}
        return value

    def redact(self, text: str) -> str:
        if self._pattern is None:
            return text
        pattern, forms = self._pattern
        return pattern.sub(lambda match: f"{{{self._names[forms[(match.lastindex or 1) - 1]]}}}", text)

    def _redact_shown(self, text: str) -> str:
        """A dropped keystroke, a length limit or an ellipsis leaves part of a password on screen."""
        hidden = self.redact(text)
        if text not in self._harmless:
            for value, name in self._typed.items():
                hidden = _without_parts(hidden, value, f"{{{name}?}}") if len(value) > SHORT else hidden
        if hidden == text and len(self._harmless) < MOST_HARMLESS:
            self._harmless.add(text)  # the label "Password" stays, when the password turns out to be "Password1"
        return hidden

    def scrub(self, observation: Observation) -> Observation:
        """The observation with secrets out of its tree, and painted out of its screenshot."""
        if not self:
            return observation
        if observation.tree is None:  # nothing says where a secret may be drawn
            return replace(observation, screenshot=None)
        hidden = set()

        def attribute(match: re.Match[str]) -> str:
            value = html.unescape(match[2][1:-1])
            if (clean := self._redact_shown(value)) == value:
                return match[0]
            hidden.update(re.findall(r"\{\w+\??\}", clean))
            return f'{match[1]}"{html.escape(clean).replace(chr(10), "&#10;")}"'

        source = _TEXT_ATTRIBUTE.sub(attribute, decode(observation.tree.data))
        for value in self._names:
            if len(value) > SHORT and not value.isalnum() and value in source.lower():
                source = re.sub(re.escape(value), "{secret}", source, flags=re.IGNORECASE)
        observation = replace(observation, tree=Blob.of(source.encode(), observation.tree.media_type))
        try:
            frame = frame_of(observation)
        except Unreadable:
            tree = Blob.of(self.redact(source).encode(), "text/plain")
            return replace(observation, tree=tree, screenshot=None)
        showing = [e for e in frame.screen.elements if any(p in e.text or p in e.label or p in e.hint for p in hidden)]
        if not showing:
            return observation
        # Tree and pixels are from different moments, so the boxes fit only a screen that stood still.
        placed = observation.settled and all(e.bounds.area or e.place != "shown" for e in showing)
        if frame.screenshot is None or not placed:
            return replace(observation, screenshot=None)
        return replace(observation, screenshot=painted_out(frame.screenshot, [frame.pixels(e.box) for e in showing]))


def _spelled(form: str) -> str:
    """Matches it with any kind of space, and with any of its signs escaped as an address would."""
    if len(form) <= SHORT:
        return rf"(?<![\w{{]){re.escape(form)}(?![\w}}])"
    signs = {c: "".join(f"%{byte:02x}" for byte in c.encode(errors="replace")) for c in form if not c.isalnum()}
    ways = {c: r"(?:[\s+]|%20)" if c == " " else f"(?:{re.escape(c)}|{code})" for c, code in signs.items()}
    return "".join(ways.get(c, c) for c in form)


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
