"""The expectations that code understands in full, as clauses. One unknown word, and none of it is parsed."""

import re
from dataclasses import dataclass
from functools import lru_cache

from ..screens.names import Target
from .grammar import NUMBER, ROLE, Q, Sentence, number

LONGEST = 2000  # characters outside quotes; longer text is prose
MOST_PIECES = 12  # that one clause can be listed from


@dataclass(frozen=True)
class Clause:
    kind: str  # shown, gone, contains, value, enabled, selected, checked, count or order
    written: str
    targets: tuple[Target, ...]
    wanted: bool = True
    text: str = ""
    count: int = 0
    stacked: bool = False  # an order that says "above" or "below"


BE = "(?:is|are|should be|must be|will be|remains?|stays?|becomes?|is now|(?:is|are) still|are now)"
NOT_BE = "(?:(?:is|are) not|isn['’]t|aren['’]t|(?:should|must|will) not be|shouldn['’]t be)"
SEEN = "(?:shown|visible|displayed|present|listed)"
THERE = "(?: on (?:the )?(?:screen|page))?"
SCREEN = "(?:the (?:screen|page|app)|it)"
SHOWS = "(?:shows|displays|contains|says|reads|includes|should (?:show|display|contain))"
LACKS = "(?:does not|doesn['’]t|should not) (?:show|display|contain|include)"
T = "(?P<targets>.+?)"
TEXT = f"(?P<text>{Q})"
COUNT = f"(?:exactly )?(?P<count>{NUMBER})"

CLAUSES = [
    (kind, wanted, re.compile(pattern, re.IGNORECASE))
    for kind, wanted, pattern in (
        ("count", True, f"{T} (?:{BE} {SEEN}|appears?) {COUNT}(?: times?)?"),
        ("count", True, f"there (?:is|are) {COUNT} (?P<targets>{Q}(?: {ROLE})?)(?:e?s)?"),
        ("count", True, f"{COUNT} (?P<targets>{Q}(?: {ROLE})?)(?:e?s)? {BE} {SEEN}"),
        (
            "order",
            True,
            f"{T} (?:{BE}(?: {SEEN})?|appears?|comes?) (?P<way>before|above|after|below) (?P<other>.+)",
        ),
        ("order", True, f"{T} (?:{BE}(?: {SEEN})?|appear|come) in (?:that |this )?order"),
        ("order", True, f"the order is:? {T}"),
        (
            "gone",
            False,
            f"{T} (?:{BE} gone|(?:is|are) no longer {SEEN}|disappears?|(?:has|have) disappeared){THERE}",
        ),
        (
            "shown",
            False,
            f"{T} (?:{NOT_BE} {SEEN}|{BE} (?:hidden|absent)|(?:does|do|should) not appear){THERE}",
        ),
        ("shown", False, f"{T} {NOT_BE} {SEEN} (?P<near>next to .+)"),
        ("shown", True, f"{T} (?:{BE} {SEEN}|appears?) (?P<near>next to .+)"),
        ("shown", False, f"(?:{SCREEN} {LACKS}|(?:I|you) (?:do not|don['’]t|should not) see) {T}"),
        ("shown", True, f"{T} (?:{BE} {SEEN}|appears?|should appear|{BE} on (?:the )?screen){THERE}"),
        ("shown", True, f"(?:{SCREEN} {SHOWS}|(?:(?:I|you|the user) )?(?:should |can )?sees?|shows) {T}"),
        ("enabled", True, f"{T} (?:{BE} enabled|{NOT_BE} disabled)"),
        ("enabled", False, f"{T} (?:{BE} disabled|{NOT_BE} enabled)"),
        ("selected", True, f"{T} {BE} selected"),
        ("selected", False, f"{T} (?:{NOT_BE} selected|{BE} (?:un|de)selected)"),
        ("checked", True, f"{T} {BE} (?:checked|ticked|(?:turned |switched )?on)"),
        (
            "checked",
            False,
            f"{T} (?:{NOT_BE} (?:checked|ticked)|{BE} (?:unchecked|unticked|(?:turned |switched )?off))",
        ),
        ("value", True, f"{T} {BE} (?:empty|blank)"),
        ("value", False, f"{T} {NOT_BE} (?:empty|blank)"),
        (
            "value",
            True,
            f"(?:the value of )?{T} (?:has (?:the )?(?:value|text)|value is|{BE}|equals|holds) {TEXT}",
        ),
        ("contains", True, f"{T} {SHOWS} {TEXT}"),
        ("contains", False, f"{T} {LACKS} {TEXT}"),
    )
]
_JOINT = re.compile(r"(,? and |,? but |, |[;.] )", re.IGNORECASE)
_LEAD = re.compile(r"^(?:expect|verify|check|assert|confirm|ensure|then):? (?:that )?", re.IGNORECASE)


@lru_cache(maxsize=4096)
def parse(text: str) -> tuple[Clause, ...] | None:
    sentence = Sentence.of(text)
    if not 0 < len(sentence.skeleton) <= LONGEST:
        return None
    if re.fullmatch(Q, sentence.skeleton) and sentence.quoted[0].strip():  # a quoted text alone
        return (Clause("shown", f'"{sentence.quoted[0]}" is shown', (Target(sentence.quoted[0]),)),)
    pieces = _JOINT.split(_LEAD.sub("", sentence.skeleton))

    @lru_cache
    def clauses_from(start: int) -> tuple[Clause, ...] | None:
        """An "and" joins clauses, or the texts of one; the shortest reading that leaves nothing over wins."""
        if start >= len(pieces):
            return ()
        for end in range(start + 1, min(len(pieces), start + 2 * MOST_PIECES) + 1, 2):
            first = _clause(sentence, "".join(pieces[start:end]))
            if first and (rest := clauses_from(end + 1)) is not None:
                return first + rest
        return None

    return clauses_from(0) if len(pieces) < 200 else None


def _clause(sentence: Sentence, part: str) -> tuple[Clause, ...] | None:
    for kind, wanted, pattern in CLAUSES:
        if not (match := pattern.fullmatch(part)):
            continue
        slots = match.groupdict()
        names = _JOINT.split(slots["targets"])[::2]
        if near := slots.get("near"):
            names = [f"{name} {near}" for name in names]
        if way := (slots.get("way") or "").lower():
            if len(names) > 1:
                continue
            names = [*names, slots["other"]][:: 1 if way in ("before", "above") else -1]
        targets = tuple(filter(None, (sentence.target(name, allow_bare=False) for name in names)))
        text = sentence.text(slots.get("text") or "")
        if len(targets) < max(len(names), 2 * (kind == "order")) or (kind == "contains" and not text.strip()):
            continue
        written = sentence.text(part)
        if kind == "order":
            return (Clause(kind, written, targets, stacked=way in ("above", "below")),)
        count = number(slots["count"]) if slots.get("count") else 0
        return tuple(Clause(kind, written, (target,), wanted, text, count) for target in targets)
    return None
