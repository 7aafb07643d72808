"""What actions and expectations have in common: quoted text, placeholders, and the words that name a target."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ..screens.names import ROLE_WORDS, Target

QUOTED = re.compile(
    r"""\*\*(.+?)\*\*|`([^`]*)`|"([^"]*)"|[“„]([^“”]*)[”“"]|«\s*(.*?)\s*»|「(.*?)」|(?<!\w)['‘](.*?)['’](?!\w)""",
    re.DOTALL,
)
_PLACEHOLDER = re.compile(r"\{\{(\w+)\}\}|\{([A-Za-z_][\w.]*)\}")
Q = r"⟦\d+⟧"  # a quoted text, in a skeleton

ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "last": -1}
NUMBERS = {"no": 0, "zero": 0, "one": 1, "once": 1, "twice": 2}
NUMBERS |= {
    word: n for n, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2)
}
NUMBER = f"(?:\\d{{1,6}}|{'|'.join(NUMBERS)})"
ROLE = f"(?:{'|'.join(ROLE_WORDS)})"
_TARGET = re.compile(
    rf"(?:(?:the|an?) )?(?:(?P<ordinal>{'|'.join(ORDINALS)}|[1-9]\d{{0,3}}(?:st|nd|rd|th)) )?"
    rf"(?:(?P<before>{ROLE})(?: (?:named|labell?ed|called))?(?: (?P<named>{Q}))?|(?P<text>.+?)(?: (?P<after>{ROLE}))?)",
    re.IGNORECASE,
)
_NEAR = re.compile(rf" (?:next to|beside|in the row of|(?:for|of|on|in)(?= (?:the )?{Q})) ", re.IGNORECASE)


def number(word: str) -> int:
    return int(word) if word.isdigit() else NUMBERS[word.lower()]


@dataclass(frozen=True)
class Sentence:
    """Text with its quoted parts set aside, so that an "and" inside quotes joins nothing."""

    skeleton: str
    quoted: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> "Sentence":
        quoted: list[str] = []

        def set_aside(match: re.Match[str]) -> str:
            inner = match[match.lastindex or 0]
            if match.lastindex == 1 and (twice := QUOTED.fullmatch(inner)):  # **"Cart"**
                inner = twice[twice.lastindex or 0]
            quoted.append(inner)
            return f"⟦{len(quoted) - 1}⟧"

        skeleton = QUOTED.sub(set_aside, text)
        if "⟦" in QUOTED.sub("", text):
            return cls("", ())
        skeleton = re.sub(
            r"[.;]?\s*\n\s*(?:[-*•] |\d+[.)] )?", "; ", re.sub(r"^\s*(?:[-*•] |1[.)] )", "", skeleton).strip()
        )
        return cls(" ".join(skeleton.split()).rstrip(".;!。 "), tuple(quoted))

    def text(self, part: str) -> str:
        """A part of the skeleton as it was written, or the inside of the quotes if that is all it is."""
        if re.fullmatch(Q, part):
            return self.quoted[int(part[1:-1])]
        return re.sub(Q, lambda match: f'"{self.text(match[0])}"', part)

    def target(self, part: str, *, allow_bare: bool) -> Target | None:
        own, *rest = _NEAR.split(part, maxsplit=1)
        match = _TARGET.fullmatch(own)
        near = self.target(rest[0], allow_bare=allow_bare) if rest else None
        if not match or (rest and not (near and near.text)):
            return None
        name = match["named"] or match["text"] or ""
        bare = bool(name) and not re.fullmatch(Q, name)
        role = (match["before"] or match["after"] or "").lower()
        if (bare and (not allow_bare or "⟦" in name)) or (name and not self.text(name).strip()):
            return None
        word = (match["ordinal"] or "").lower()
        ordinal = ORDINALS.get(word) or int(word[:-2] or 0)
        target = Target(self.text(name), role, ordinal, near, bare)
        if allow_bare and "⟦" not in own:
            # "Add item" and "First name" may be whole names, though they read as a role or an ordinal.
            whole = re.sub(r"^the ", "", own, flags=re.IGNORECASE)
            rather = Target(whole, near=near, bare=True)
            if role and word:
                rather = Target(whole[: -len(role)].strip(), role, near=near, bare=True, rather=rather)
            vague = not name and (not ROLE_WORDS[role] or ("tappable" in ROLE_WORDS[role] and not near))
            return rather if vague else replace(target, rather=rather)
        return target if name or ROLE_WORDS[role] else None


def quoted_in(text: str) -> tuple[str, ...]:
    return Sentence.of(text).quoted


def placeholders_in(text: str) -> list[str]:
    return [match[2] for match in _PLACEHOLDER.finditer(text) if match[2]]


def fill(text: str, variables: Mapping[str, str]) -> str:
    """Put values in, once: a value that holds braces stays as it is. `{{name}}` is a literal `{name}`."""
    return _PLACEHOLDER.sub(lambda m: f"{{{m[1]}}}" if m[1] else variables.get(m[2], m[0]), text)
