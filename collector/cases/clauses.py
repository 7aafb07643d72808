"""The expectations that code understands in full, as clauses. One unknown word, and none of it is parsed."""

import re
from dataclasses import dataclass, replace
from functools import lru_cache

from ..screens.names import ROLE_WORDS, Target
from .grammar import LOOK, NUMBER, ORDINAL, ROLE, THING, Q, Sentence, is_prose, number, ordinal

LONGEST = 2000  # characters outside quotes; longer text is prose
MOST_PIECES = 12  # that one clause can be listed from


@dataclass(frozen=True)
class Clause:
    kind: str  # the first word of its row in CLAUSES
    written: str
    targets: tuple[Target, ...]
    wanted: bool = True
    text: str = ""
    count: int = 0
    stacked: bool = False  # an order that says "above" or "below"
    seconds: int = 0  # it must hold this soon after the action
    quotes_a_message: bool = False  # it says what a message reads, and so gives a sentence from its start


BE = "(?:is|are|are (?:all|both)|should be|must be|will be|remains?|stays?|becomes?|is now|(?:is|are) still|are now)"
NOT_BE = "(?:(?:is|are) not|isn['’]t|aren['’]t|(?:should|must|will) not be|shouldn['’]t be)"
NO_LONGER = "(?:is|are) no longer"
NOT_NOW = f"(?:{NOT_BE}|{NO_LONGER})"
SEEN = "(?:shown|visible|displayed|present|listed)"
THERE = "(?: on (?:the )?(?:screen|page))?"
PLACE = "(?P<near>(?:next to|beside|for|in|on|at|under|inside) .+)"
SCREEN = "(?:the (?:screen|page|app)|it)"
SHOWS = (
    "(?:(?:now |still )?(?:shows|displays|contains|says|reads|includes|lists)|should (?:show|display|contain|say|read))"
)
LACKS = "(?:(?:does not|doesn['’]t|should not) (?:show|display|contain|include)|no longer (?:shows|contains|lists))"
HOLDS = f"(?:has (?:the )?(?:value|text)|value is|{BE}(?: set to| (?:pre-?)?filled with)?|equals|holds)"
CHANGES = "(?:(?:changes|updates|is updated|has changed|should change) to)"
USER = "(?:I|you|(?:the )?user)"
T = "(?P<targets>.+?)"
TEXT = f"(?:the text )?(?P<text>{Q})"
AMOUNT = rf"(?P<text>{Q}|[$€£]?\d+(?:[.,/:]\d+)*|\S+@\S+\w)"
PATH = rf"(?P<text>{Q}|[/#]\S+)"
COUNT = f"(?:exactly )?(?P<count>{NUMBER})"
PAGE = rf"(?:the )?(?P<text>{Q}|[\w -]+?) ?(?:page|screen|view)"
FORM = rf"(?:the )?(?P<text>{Q}|[\w -]+?) form"
TITLE = "(?:the )?(?:(?:page|screen|main) )?(?:title|heading)"
ADDRESS = "(?:the )?(?:(?:page|browser|current) )?(?:url|address(?: bar)?)"
ENTRY = f"(?:row|item|{THING})"
ENTRIES = f"(?P<text>(?:{ENTRY}|entrie)s?)"
BLOCK = f"(?P<region>the (?:{Q} (?:row|card|tile|product|entry|section)|row (?:for|of|with) {Q}))"
IN_LIST = "(?: (?:in|of|on) the (?:list|table|results))?"
SORTED = f"(?:the )?(?:list|table|items|rows|{THING}s|(?:{THING} )list) {BE} (?:{SEEN} )?(?:sorted|ordered)"
RISING = "(?:ascending|a ?(?:to|-|–) ?z|low(?:est)? to high(?:est)?)"
FALLING = "(?:descending|z ?(?:to|-|–) ?a|high(?:est)? to low(?:est)?)"

# What a message is called, which the quoted text then says in full. A colour or a place would say more.
_NOTICE = (
    "(?:(?:the|an?) )?(?:(?:error|success|confirmation|validation|warning|info|status|welcome|toast) )?"
    "(?:message|error|warning|notice|notification|toast|banner|confirmation|counter|question|hint)(?: text)?"
)
_SAYING = "(?::|,? (?:saying|reading|stating|containing|that says|with the text|with text|with the message))"
_DIALOG = "(?:confirmation )?(?:dialog|modal|pop-?up|alert)"
_NOTICES = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (rf"^{_NOTICE} (?:{SHOWS}|{BE}|{CHANGES}|(?:{BE} {SEEN}|appears){_SAYING}):? (?P<q>{Q})$", r"\g<q> is shown"),
        (rf"(?:^|(?<=see )|(?<=sees )|(?<=shows )){_NOTICE}{_SAYING}? (?P<q>{Q})", r"\g<q>"),
        (rf"^(?:(?:the|an?) )?(?P<q>{Q}) {_NOTICE}(?= |$)", r"\g<q>"),
        (rf"^(?:the|an?) {_DIALOG} (?:asks|says|{BE} {SEEN}{_SAYING}) (?P<q>{Q})$", r"\g<q> is shown in the dialog"),
    )
]

CLAUSES = [
    (kind, wanted, re.compile(pattern, re.IGNORECASE))
    for kind, wanted, pattern in (
        (
            "running",
            True,
            "(?:the )?app(?:lication)? (?:(?:does|should|did) not|doesn['’]t) crash|no crash(?: occurs)?",
        ),
        ("page", True, f"{USER} (?:am|{BE}|lands?) (?:back |now |still )?on {PAGE}"),
        ("page", True, f"(?:{USER} )?(?:(?:am|{BE}) )?(?:taken|redirected|returned|navigated)(?: back)? to {PAGE}"),
        *(("page", True, f"{it} (?:{BE} (?:{SEEN}|open(?:ed)?|loaded)|opens|loads|appears)") for it in (PAGE, FORM)),
        ("page", True, f"{USER} (?:returns?|goes back|go back) to {PAGE}"),
        ("title", True, f"{TITLE} (?:{BE}|reads|says|{CHANGES}) {TEXT}"),
        ("title_has", True, f"{TITLE} {SHOWS} {TEXT}"),
        ("address", True, f"{ADDRESS} (?:{BE}|{CHANGES}) {PATH}"),
        ("address_ends", True, f"{ADDRESS} (?:ends|should end) (?:with|in) {PATH}"),
        ("address_has", True, f"{ADDRESS} {SHOWS} {PATH}"),
        ("address_has", False, f"{ADDRESS} {LACKS} {PATH}"),
        *(
            (
                "sorted",
                rising,
                rf"{SORTED} (?:by (?P<text>{Q}|\w+)|alphabetically),? \(?(?:in |from )?{way}(?: order)?\)?",
            )
            for rising, way in ((True, RISING), (False, FALLING))
        ),
        ("sorted", True, rf"{SORTED} (?:by (?P<text>{Q}|\w+)|alphabetically)"),
        ("nth", True, f"{T} (?:{BE}(?: {SEEN})?|appears|comes) (?:the )?(?P<ordinal>{ORDINAL})(?: {ENTRY})?{IN_LIST}"),
        ("nth", True, f"the (?P<ordinal>{ORDINAL}) {ENTRY}{IN_LIST}(?: {SEEN})? (?:{BE}|{SHOWS}) (?P<targets>{Q})"),
        ("nth", True, f"{T} (?:{BE}(?: {SEEN})?|appears) at the (?P<ordinal>top|bottom) of the (?:list|table)"),
        ("rows", True, f"the (?:list|(?P<table>table)) (?:has|{SHOWS}) {COUNT} {ENTRIES}"),
        ("rows", True, f"{COUNT} {ENTRIES} {BE} {SEEN}{IN_LIST}"),
        ("rows", True, f"the list (?:has|{SHOWS}) {COUNT} (?P<noun>[a-z]+s)"),
        ("rows", True, f"{COUNT} (?P<noun>[a-z]+s) {BE} (?:listed|shown|displayed)"),
        ("rows", True, f"there (?:is|are) {COUNT} {ENTRIES}{IN_LIST}"),
        (
            "changes",
            True,
            f"(?:the (?:button|link)(?: text| label)?|(?:the text of )?{T}(?: text)?) {CHANGES} {AMOUNT}",
        ),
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
            f"{T} (?:{BE} gone|{NO_LONGER} {SEEN}|disappears?|(?:has|have) disappeared|no longer appears?){THERE}",
        ),
        ("gone", False, f"{T} (?:{BE} (?:removed|gone)|disappears?) from (?P<region>the .+)"),
        ("gone", False, f"{T} (?:{NO_LONGER}(?: {SEEN})?|no longer appears?) in (?P<region>the .+)"),
        (
            "shown",
            False,
            f"{T} (?:{NOT_BE} {SEEN}|{BE} (?:hidden|absent)|(?:does|do|should) not appear){THERE}",
        ),
        ("shown", False, f"(?:{SCREEN} {LACKS}|{USER} (?:do not|don['’]t|does not|should not) see) {T}"),
        ("shown", True, f"{T} (?:{BE} {SEEN}|appears?|should appear|{BE} on (?:the )?screen){THERE}"),
        ("shown", True, f"(?:{SCREEN} {SHOWS}|(?:{USER} )?(?:should |can )?sees?|shows) {T}"),
        ("shown", False, f"{T} (?:{NOT_BE}(?: {SEEN})?|(?:does|do|should) not appear) {PLACE}"),
        ("shown", True, f"{T} (?:{BE}(?: {SEEN})?|appears?|should appear) {PLACE}"),
        ("shown", True, f"{T} {BE} added to (?P<region>the .+)"),
        ("shown", True, rf"(?P<region>the (?:\w+ )?(?:list|table|results)) (?:{SHOWS}|show|contain|include) {T}"),
        ("shown", False, rf"(?P<region>the (?:\w+ )?(?:list|table|results)) {LACKS} {T}"),
        ("shown", True, f"{BLOCK} {SHOWS} {T}"),
        ("shown", False, f"{BLOCK} {LACKS} {T}"),
        ("enabled", True, f"{T} (?:{BE} enabled|{NOT_BE} disabled)"),
        ("enabled", False, f"{T} (?:{BE} (?:disabled|gr[ae]yed out)|{NOT_BE} enabled)"),
        ("selected", True, f"{T} {BE} selected"),
        ("selected", False, f"{T} (?:{NOT_NOW} selected|{BE} (?:un|de)selected)"),
        ("checked", True, f"{T} {BE} (?:checked|ticked|(?:turned |switched )?on|marked (?:as )?(?:done|completed?))"),
        (
            "checked",
            False,
            f"{T} (?:{NOT_NOW} (?:checked|ticked)|{BE} (?:unchecked|unticked|(?:turned |switched )?off))",
        ),
        ("value", True, f"{T} {BE} (?:empty|blank|cleared)"),
        ("value", False, f"{T} {NOT_BE} (?:empty|blank)"),
        (
            "value",
            True,
            f"(?:the value of )?{T} {HOLDS} {AMOUNT}",
        ),
        ("contains", True, f"{T} {SHOWS} (?:the text )?{AMOUNT}"),
        ("contains", False, f"{T} {LACKS} {TEXT}"),
    )
]
_JOINT = re.compile(r"(,? and |,? but |, |[;.] )", re.IGNORECASE)
_LEAD = re.compile(r"^(?:expect|verify|check|assert|confirm|ensure|make sure|observe|then):? (?:that )?", re.IGNORECASE)
_LOOKS_FIRST = re.compile(rf"^{LOOK}[;.] ", re.IGNORECASE)
# These say how a state came about, and the state is what is checked.
_AS_BEFORE = re.compile(r"(?:(?<=ed)|(?<= on)|(?<= off)|(?<=shown)|(?<=visible)) (?:by default|again)$", re.IGNORECASE)
_NO_NAME = ("nothing", "everything", "none")
_SOON = re.compile(rf"(.+) within (?P<count>{NUMBER}) ?(?:s|secs?|seconds?)", re.IGNORECASE)


@lru_cache(maxsize=4096)
def parse(text: str) -> tuple[Clause, ...] | None:
    sentence = Sentence.of(text)
    if not 0 < len(sentence.skeleton) <= LONGEST:
        return None
    if re.fullmatch(Q, sentence.skeleton) and sentence.quoted[0].strip():  # a quoted text alone
        return (Clause("shown", f'"{sentence.quoted[0]}" is shown', (Target(sentence.quoted[0]),)),)
    pieces = _JOINT.split(_LOOKS_FIRST.sub("", sentence.skeleton))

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
    part = _LEAD.sub("", part)
    written, seconds = sentence.text(part), 0
    part = _AS_BEFORE.sub("", part)
    if soon := _SOON.fullmatch(part):
        part, seconds = soon[1], number(soon["count"])
        if not seconds:
            return None
    quotes = bool(_NOTICES[0][0].search(part)) and not re.search("contain|include", part, re.IGNORECASE)
    for pattern, plain in _NOTICES:  # a bare number could be anywhere on the screen
        if (notice := pattern.search(part)) and any(map(str.isalpha, sentence.text(notice["q"]))):
            part = pattern.sub(plain, part)
    for kind, wanted, pattern in CLAUSES:
        if (match := pattern.fullmatch(part)) and (
            found := _filled(Clause(kind, written, (), wanted), match, sentence)
        ):
            return tuple(replace(clause, seconds=seconds, quotes_a_message=quotes) for clause in found)
    return None


def _filled(clause: Clause, match: re.Match[str], sentence: Sentence) -> tuple[Clause, ...]:
    """The clause with what its pattern caught: once for each target, or not at all if any cannot be read."""
    slots = {name: words for name, words in match.groupdict().items() if words}
    text = "table" if "table" in slots else sentence.text(slots.get("text", ""))
    count = number(slots["count"]) if "count" in slots else ordinal(slots.get("ordinal", ""))
    clause = replace(clause, text=text, count=count)
    if "text" in slots and clause.kind != "value" and not text.strip():
        return ()
    if "noun" in slots:  # the screen has yet to show that its list is one of these
        return (replace(clause, targets=(Target(slots["noun"], bare=True),)),)
    if "targets" not in slots:
        vague = clause.kind == "page" and text == slots["text"] and _is_vague(text)
        return () if vague else (replace(clause, targets=(Target("" if clause.kind == "changes" else text),)),)
    names = _JOINT.split(slots["targets"])[::2]
    if place := f"in {slots['region']}" if "region" in slots else slots.get("near"):
        names = [f"{name} {place}" for name in names]
    elif not clause.wanted and clause.written.endswith("listed"):  # a message may still name what was deleted
        names = [f"{name} in the list" if re.fullmatch(Q, name) else name for name in names]
    if way := slots.get("way", "").lower():
        if len(names) > 1:
            return ()
        names = [*names, slots["other"]] if way in ("before", "above") else [slots["other"], *names]
    is_a_kind = len(names) == 1 and re.match(r" (?:are|appear|have)\b", match.string[match.end("targets") :])
    read = (_target(sentence, name, clause) or (None if is_a_kind else _entry(name, clause)) for name in names)
    targets = tuple(filter(None, read))
    if len(targets) < len(names):
        return ()
    if clause.kind == "order":
        return (replace(clause, targets=targets, stacked=way in ("above", "below")),) if len(targets) > 1 else ()
    return tuple(replace(clause, targets=(target,)) for target in targets)


def _is_vague(name: str) -> bool:
    return is_prose(name) or name.lower() in ("the", "next", "previous", "new", "current", "first", "last", *_NO_NAME)


def _target(sentence: Sentence, words: str, clause: Clause) -> Target | None:
    """Unquoted words may name a control, or something that holds a value. They never say what text is shown."""
    holds_more = re.search(rf"\b(?:{THING}|column|section|menu)\b", words, re.IGNORECASE) and re.search(Q, words)
    if holds_more and clause.kind in ("value", "contains") and not re.search("price|field|next to", words):
        return None  # `the "Name" column contains …` is not about what follows its name
    target = sentence.target(words, allow_bare=False) or sentence.target(words, allow_bare=True)
    if target is None or target.role.endswith("menu"):  # a menu that "is shown" is open, and its button is not it
        return None
    if sentence.target(words, allow_bare=False):
        return target
    may_mean_open = clause.kind in ("shown", "gone") and ROLE_WORDS.get(target.role) == frozenset({"select"})
    is_a_label = target.role and re.fullmatch(r"[A-Z]\w+ (?:by|of|for) \w+", target.text)  # as "Offers by email" is
    if may_mean_open or (_is_vague(target.text) and not is_a_label) or (target.near and target.near.bare):
        return None
    holds_a_value = clause.kind in ("value", "contains", "changes") and clause.text and not target.role
    is_a_name = target.text[:1].isupper() and not words.lower().startswith("the ") and not target.near
    if is_a_name and clause.kind in ("checked", "selected"):  # only a control can be so
        return target
    if holds_a_value or (ROLE_WORDS.get(target.role) and clause.kind not in ("order", "nth")):
        return target
    return None


def _entry(words: str, clause: Clause) -> Target | None:
    """A name without quotes may be a list's entry, which the screen then has to bear out."""
    name, *place = re.split(r" in the (?=(?:list|table|results)$)", words, flags=re.IGNORECASE)
    of_a_list = place or clause.kind in ("order", "nth") or re.search(r"\b(?:listed|again)\b", clause.written)
    is_a_name = re.fullmatch(r"[A-Z][\w'’ -]*", name) and not _is_vague(name) and not re.search(rf"\b{ROLE}s?$", name)
    if (
        clause.kind in ("shown", "gone", "order", "nth")
        and is_a_name
        and (of_a_list or (name.istitle() and " " in name))
    ):
        return Target(name, bare=True, within=place[0].lower() if place else "list")
    return None
