"""Text that is literally on the screen, where what stands around it may give it another meaning."""

import re

from ...cases.clauses import Clause
from ...screens.layout import control_of, same_line
from ...screens.legibility import is_struck
from ...screens.pages import Page
from ...screens.search import Hit, read
from ...screens.targets import find
from ...screens.text import CURRENCY, NUMBER, contains, normal, pattern, searchable, shape, shorten, units_clash, words

_NEGATION = re.compile(
    r"(?:\b(?:not|no|no longer|never|cannot|almost|nearly|(?:failed|unable) to)|n't) (?:(?:be|been|yet) )*$"
)
_MID_SENTENCE = re.compile(r"[^\W\d_] $")
_TWO_WAYS = ("on off", "yes no", "enabled disabled", "active inactive", "true false", "connected disconnected")


def misreading(clause: Clause, hit: Hit, page: Page) -> str:
    """Why this occurrence may not be what the tester meant. Empty where it is."""
    [target], element = clause.targets, hit[0].element
    text, wanted = searchable(element.drawn), normal(target.text)
    around = [(text[: match.start()], text[match.end() :]) for match in pattern(wanted).finditer(text)]
    if around and all(_changes_it(before, wanted, after, quoted=clause.quotes_a_message) for before, after in around):
        return f"is only a part of “{shorten(element.drawn)}”, which may say something else. Quote more of it."
    if re.search(f"[{CURRENCY}]", wanted) and len(NUMBER.findall(wanted)) == 1 and is_struck(wanted, hit):
        return "is struck through, so it may no longer be the price. Quote it together with the price beside it."
    if units_clash(target.text, read(hit)):
        return f"may be in another unit than “{shorten(read(hit))}”. Write the unit in the same case."
    if element.role == "field" and re.search("search|filter", normal(f"{element.name} {element.id}")):
        if contains(element.text, wanted):
            return "is only in the search field. To check that, say what the field contains."
    if rival := _whole_caption(wanted, hit, page):
        return f"is only a part of “{shorten(read(hit))}”, and the screen also has “{shorten(rival)}”."
    if caption := _closer_caption(clause, hit, page):
        return f"may belong to “{shorten(caption)}”, which stands between the two."
    return ""


def _changes_it(before: str, wanted: str, after: str, *, quoted: bool) -> bool:
    thousands_before = re.search(r"(?<![\w.,])\d{1,3} $", before) and re.match(r"\d{3}(?!\d)", wanted)
    thousands_after = re.search(r"(?<![\d.,])\d{1,3}$", wanted) and re.match(r" \d{3}(?!\d)", after)
    ends_a_range = re.search(r"\d ?(?:-|to) ?$", before) and re.match(r"[\d.,]+ ?[a-z]", wanted)
    if thousands_before or thousands_after or ends_a_range or _is_another_amount(before, wanted, after):
        return True
    share = re.search(r"(\d+) ?(?:of|out of|/) ?$", before)  # "0 of 3 completed", but not "10 of 42 results"
    if share and re.match(rf"(?!{share[1]} )\d+ (?:\w+ )?(?:\w+ed|done|left|paid|sent|read)\b", wanted):
        return True
    if re.match(r": (?:false|no)$", after) or (re.search(r"\.[a-z]\w{1,4}$", wanted) and re.match(r"\.\w", after)):
        return True
    return bool((_MID_SENTENCE if quoted else _NEGATION).search(before))


def _is_another_amount(before: str, wanted: str, after: str) -> bool:
    """$20 is neither CA$20 nor an accountant's ($20). Nor is 1/2 1 1/2, or 12 12 k."""
    is_money = re.match(f"[{CURRENCY}]", wanted)
    return bool(
        (is_money and re.search(r"\b(?!us$)[a-z]{1,3}$", before))
        or (is_money and re.search(r"(?:^|: ?)\($", before) and after.startswith(")"))
        or (re.match(r"\d/\d", wanted) and re.search(r"\d $", before))
        or (wanted[-1:].isdigit() and re.match(r" (?:k|bn|thousand|[mb]illion)\b", after))
    )


def _whole_caption(wanted: str, hit: Hit, page: Page) -> str:
    """For "Total: $20" found in "Item total: $20": the text that has this very caption, if there is one."""
    captioned = re.fullmatch(r"([^\W\d][^\d]*?)[: ]+\W?\d.*", wanted)
    if not captioned or not re.search(rf"[^\W\d] {re.escape(captioned[1])}", normal(hit[0].element.drawn)):
        return ""
    whole = re.compile(rf"{re.escape(captioned[1])}[: ]*(?:\W?\d.*)?")
    others = (spot.element for spot in page.spots if not control_of(spot.element).tappable and not spot.element.heading)
    return next((other.text for other in others if whole.fullmatch(normal(other.text))), "")


def _closer_caption(clause: Clause, hit: Hit, page: Page) -> str:
    """In "Wi-Fi, On, Bluetooth, Off" the neighbour has a value of its own. A record's row has only other columns."""
    near, (element, frame) = clause.targets[0].near, hit[0]
    if near is None or near.role in ("section", "row") or element.column:
        return ""
    anchors = [spot.element for spot in find(near, page.spots) if spot.frame is frame]
    for anchor in [anchor for anchor in anchors if anchor.last <= element.first][-1:]:
        between = frame.screen.content[anchor.last : element.first]
        between = [other for other in between if other.text and same_line(other.box, element.box)]
        if len(between) < 2 or not same_line(anchor.box, element.box) or not words(between[-1].text):
            return ""
        value, caption, wanted = between[0], between[-1], read(hit)
        looks = [(part.kind, part.style) for part in (anchor, value, caption, element)]
        alternates = looks[:2] == looks[2:] and looks[0] != looks[1]
        opposed = any({normal(value.text), normal(wanted)} == set(ways.split()) for ways in _TWO_WAYS)
        if normal(value.text) != normal(wanted) and (alternates or opposed or shape(value.text) == shape(wanted)):
            return caption.text
    return ""
