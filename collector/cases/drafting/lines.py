"""Reading one line of a case: its list marker, its label, and whether it acts or checks."""

import re
from dataclasses import dataclass
from itertools import islice

from ..grammar import QUOTED
from .vocabulary import PLATFORMS, Name, Vocabulary

_MARKER = re.compile(
    r"(?:(?P<bullet>[-*+–]\s+|[•◦▪·]\s*)|\(?(?P<number>\d{1,4})(?:[.)](?:\s+|$|(?=[^\W\d]))|[、．）]\s*|(?:\.\d+)+\.?\s+(?=[A-Z]))"
    r"|(?P<letter>[a-h][.)]\s+)|#\s+)(?:\[[ xX]\]\s+)?"
)
_LOOSE_NUMBER = re.compile(r"(?m)^(\d{1,2}) ?[-–:] +(?=\D)")  # "1- Tap": a marker only where there are several
_LABEL = re.compile(r"[^\w\"'“„«`*#]{0,4}([*_]{0,3})([^\W_][^:：\"“`*]{0,48}?) ?(?:\1 ?[:：]|[:：] ?\1|[:：]|\1$)")
_DASHED_LABEL = re.compile(
    r"([*_]{0,2})(step \d+|expected(?: results?| outcome)?|(?:result|action)(?= [-–—]))"
    r"(?:\1\s*[-–—.)]+|[.)]\1|\1(?<=\*))\s+",
    re.IGNORECASE,
)
_EXPECT = re.compile(r"(?:[*_]{0,2})expect(?:[*_]{0,2}) (?:that )?(?!results?\b)", re.IGNORECASE)

_VERBS = (
    "tap|click|press|touch|hit|select|choose|pick|open|toggle|type|enter|input|insert|write|fill|put|set|clear|scroll|"
    "swipe|go|navigate|wait|rotate|restart|relaunch|reopen|reload|refresh|launch|start|visit|accept|allow|dismiss|"
    "cancel|deny|close|double|long|uncheck|tick|turn|switch|enable|disable|send|return|grant|revoke|log|login|logout|"
    "sign|add|remove|delete|create|search|submit|drag|pull|edit|change|save|sort|filter|upload|leave|complete|"
    "expand|collapse|pinch|zoom|hover|kill|quit|unlock|paste|copy|install|repeat|try|proceed|apply|register|reset"
)
_ACTS = re.compile(rf"(?:(?:I|(?:the )?user) )?(?:{_VERBS})(?:e?s)?\b|点击|输入|打开|选择|进入|滑动", re.IGNORECASE)
_ALSO_ACTS = re.compile(
    rf"(?:\b(?:then|and|by)|[.;,\n]) *(?:{_VERBS})\b(?! (?:button|link|field|icon|screen|page|is|are)\b)"
    r"|\b(?:taps|clicks|presses|enters|types|selects|swipes|scrolls|tapping|clicking)\b",
    re.IGNORECASE,
)
_ASKS = (
    r"(?:verify|assert|expect|ensure|make sure|validate|observe|(?:check|confirm|see) (?:that|if|whether)"
    r"|(?:check|confirm) (?:(?!that |which |when |and )\S+ ){1,6}(?:is|are|has|equals|contains|matches|reads)"
    r"|(?:I|you|(?:the )?user) (?:can |do not |don't |will )?sees?)\b"
)
_STATES = (
    r"\b(?:(?:is|are|be) (?:(?:now|still|not|no longer) )?(?:visible|shown|displayed|present|listed|gone|hidden|"
    r"enabled|disabled|selected|checked|unchecked|empty|above|below)|should|must|appears?|disappears?|shows|displays)\b"
)
# "Search results appear" begins with a verb too. What follows that word tells it from "Search for what is shown".
_NOUN = (
    r"(?!I |user |tap|click|press|wait|scroll|swipe)\w+ "
    r"(?:(?!(?:the|an?|until|if|when|that|what|for|to|and|on|in)\b)\w+ ){0,3}"
)
# What a statement begins with. In "Expand the row that shows the total", the state only describes a target.
_SUBJECT = (
    rf"(?!(?:(?:I|(?:the )?user) )?(?:{_VERBS}|if|when|once|after)\b)(?:(?!\b(?:that|which|until|so|where)\b).)*?"
)
_OUTCOME = r"\b(?:successful|succeeds|fails|works|opens|closes|loads)\W*$"
_TERSE = r" (?:shown|displayed|visible|listed|gone)\W*$"  # "Error shown"
_CHECKS = re.compile(rf"{_ASKS}|(?:{_NOUN}|{_SUBJECT})(?:{_STATES}|{_OUTCOME})|{_SUBJECT}{_TERSE}", re.IGNORECASE)
_THEN_CHECKS = re.compile(rf"(?:,? and(?: then)?|,? then|[.;,]) (?={_ASKS})| (?:-+>|=>|→|⇒) ", re.IGNORECASE)
_NEXT_SENTENCE = re.compile(r"(?<!\be\.g)(?<!\bi\.e)[.;]\s+| [-–—] |\n")
_THEN_EXPECTS = re.compile(
    r"(?<=\s)(?:(?:[-–—|→]|[-=]>) )?\(?[*_]{0,2}expect(?:ed)?(?: results?| outcome)?[*_]{0,2}:(?:[*_]{1,2}(?=\s))?\s*",
    re.IGNORECASE,
)

_P = "|".join(PLATFORMS)
_LIMIT = re.compile(
    rf"[*_]{{0,2}}(?:[\[(](?:on )?({_P})(?:[ -]only)?[\])]:?|(?:on )?({_P})(?:[ -]only)?[*_]{{0,2}}:"
    rf"|on ({_P})(?: only)?,|only on ([\w-]+):)(?:[*_]{{1,2}}(?=\s))?\s+"
    rf"|\s[*_]{{0,2}}[\[(](?:({_P})[ -]only|only on ({_P}))[\])][*_]{{0,2}}\.?$",
    re.IGNORECASE,
)
_ROLE = re.compile(r"[(\[]?as:? (?!expected|before|above|usual|follows|needed)([\w-]+)(?::|[)\]]:?)\s+", re.IGNORECASE)
_NOTHING = {"", "-", "--", "---", "–", "—", "/", "n/a", "na", "n.a", "none", "null", "nil", "~", "无"}


@dataclass(slots=True)
class Line:
    text: str  # without its marker
    place: int = 0  # its line in the file
    indent: int = 0
    marker: str = ""  # "-" for a bullet, "#" for a heading, or its number
    gap: bool = False  # a blank line comes before it

    @property
    def numbered(self) -> bool:
        return self.marker.isdigit()

    @property
    def written(self) -> str:
        return {"": "", "#": "", "-": "- "}.get(self.marker, f"{self.marker}. ") + self.text


@dataclass(slots=True)
class Label:
    name: Name
    written: str
    rest: str
    bold: bool = False


def line_of(text: str, place: int = 0, gap: bool = False) -> Line:
    body = text.strip()
    indent = len(text[: len(text) - len(text.lstrip())].expandtabs(4))
    if match := _MARKER.match(body):
        marker = str(int(match["number"])) if match["number"] else "-"
        return Line(body[match.end() :], place, indent + bool(match["letter"]), marker, gap)
    return Line(body, place, indent, "", gap)


def lines_of(text: str, place: int = 0) -> list[Line]:
    """The lines of a cell or a value. A list that was typed on one line, as `1. A 2. B`, is a list too."""
    text = text.strip("\n")
    if "\n" not in text and re.match(r"\s*1[.)、]", text):
        text = _unfolded(text)
    elif len(_LOOSE_NUMBER.findall(text)) > 1:
        text = _LOOSE_NUMBER.sub(r"\1. ", text)
    lines, gap = [], False
    for written in text.split("\n"):
        if written.strip():
            lines.append(line_of(written, place, gap))
        gap = not written.strip()
    return lines


def _unfolded(text: str) -> str:
    cuts = [0]
    for match in re.finditer(r"(?<=[\s;；])(\d+)(?:[.)] |、)(?=\S)", unquoted(text)):
        if match[1] == str(len(cuts) + 1):
            cuts.append(match.start())
    return "\n".join(text[start:end].rstrip("; ") for start, end in zip(cuts, [*cuts[1:], None], strict=True))


def label_of(line: Line, vocabulary: Vocabulary) -> Label | None:
    """`Expected: …`, `**Steps**` or `Step 2 - …`. A lone word in a list is text, since a step may be just "Check"."""
    text = line.text
    if match := _DASHED_LABEL.match(text) or _LABEL.match(text):
        rest, name = text[match.end() :].strip(), vocabulary(match[2])
        if match[1] and match[0].count(match[1]) == 1:  # **Step 1: Tap "Cart"**, and not **Result: 5** is shown
            if match[1] in rest.removesuffix(match[1]):
                return None
            rest = rest.removesuffix(match[1])
        alone = not rest and not re.search("[:：]", text)
        listed = (
            line.marker not in ("", "#") and not match[1] and (name.number or name.field not in ("steps", "expect"))
        )
        if name.field and not (alone and listed):
            return Label(name, match[2].strip("_ "), rest, bool(match[1]) or line.marker == "#")
    if match := _EXPECT.match(text):
        return Label(Name("expect"), "Expect", text[match.end() :])
    return None


def unquoted(text: str) -> str:
    """The text at the same length, with whatever it quotes blotted out."""
    return QUOTED.sub(lambda match: "¤" * len(match[0]), text)


def wraps(before: str, line: Line) -> bool:
    """Whether the line goes on with a sentence that was too long for the one before."""
    if line.marker or line.gap or before.endswith((".", ":", ";")):
        return False
    if re.search(r"(?:,|\b(?:and|or|the|an?|is|are|to|of|in|into|with|not))$", before[-8:]) or before.count('"') % 2:
        return True
    return bool(re.match(r"(?:and|or|but|is|are|into)\b", line.text)) or (len(before) > 60 and line.text[:1].islower())


def is_nothing(text: str) -> bool:
    return len(text) < 12 and text.strip().rstrip(".").lower() in _NOTHING


def acts(text: str) -> bool:
    return bool(_ACTS.match(limited(text)[1].lstrip("*_"))) and not checks(text)


def is_gesture(text: str) -> bool:
    """An action that nobody would use as the title of a case, as they would "Add an item"."""
    return bool(re.match(r"(?:tap|click|press|type|swipe|scroll)\b|点击", text, re.IGNORECASE))


def checks(text: str) -> bool:
    """It only looks: "Verify that …", "The alarm is visible"."""
    bare = unquoted(text)
    return bool(_CHECKS.match(bare)) and not _ALSO_ACTS.search(bare)


def parted(text: str) -> tuple[str, str]:
    """The action and the expectation of a step that was written as one text."""
    bare = unquoted(text)
    for match in _THEN_EXPECTS.finditer(text):
        if "¤" not in (bare[match.start() - 1], bare[match.end() - 1]):
            expect = text[match.end() :]
            return text[: match.start()].strip(), expect.removesuffix(")") if "(" in match[0] else expect
    if bare.count(" | ") == 1 and "\n" not in bare and acts(text):  # "step | result"
        return text[: bare.index(" | ")], text[bare.index(" | ") + 3 :]
    for match in islice(_THEN_CHECKS.finditer(bare), 20):
        if checks(rest := text[match.end() :]):
            first = text[: match.start()]
            return ("", text) if checks(first) else (first, rest)
    for match in islice(_NEXT_SENTENCE.finditer(bare), 20):
        if checks(rest := text[match.end() :]) and acts(first := text[: match.start()]):
            return first, rest
    return ("", text) if checks(text) else (text, "")


def limited(text: str) -> tuple[str, str]:
    """The side that `(iOS only) …` or `Android: …` names, and the rest."""
    match = _LIMIT.match(text) or _LIMIT.search(text, max(0, len(text) - 24))
    if not match or (match.start() and match.end() < len(text)):
        return "", text
    return match[match.lastindex or 0].lower(), (text[: match.start()] + text[match.end() :]).strip()


def role_of(text: str) -> tuple[str, str]:
    """The account that `As admin: …` names, and the rest."""
    match = _ROLE.match(text)
    return (match[1], text[match.end() :]) if match else ("", text)
