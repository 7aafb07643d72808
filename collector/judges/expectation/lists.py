"""Expectations about a whole list: how long it is, what comes first, and how it is sorted."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from ...cases.clauses import Clause
from ...screens.names import is_part_of, means
from ...screens.pages import Page, Spot
from ...screens.regions import MONEY, entry_of, lists, main_list, titles
from ...screens.search import occurrences
from ...screens.text import identity, is_name_for, normal, shorten, words
from .decide import Verdict, decide
from .values import amount

SHOWN = 5  # values that a verdict quotes
# Apps differ in whether capitals come first, and in whether "10" comes before "9".
COLLATIONS: list[Callable[[str], Any]] = [
    str,
    normal,
    lambda text: re.sub(r"\W", "", normal(text)),
    lambda text: re.sub(r"\d+", lambda digits: digits[0].zfill(20), normal(text)),
]
TOTAL = re.compile(r"(?:sub-? ?|grand )?totals?:?")  # starts a row that sums up, and is no item
SORTABLE_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[ T]\d\d:\d\d(?::\d\d)?)?")
BACKWARDS = re.compile(r"\bago\b|\(.*\)|\d-$")  # the larger figure may be the smaller value
NAMES = re.compile(r"name|title|mail|\b(?:id|sku|code)\b")  # columns whose values are sorted as they are spelt
RANKS = re.compile(r"priorit|severit|size|level|rank|rating|urgen|risk|date|day|month|time|due|creat|updat|modif")


def decide_list(clause: Clause, page: Page) -> Verdict:
    if not page.complete:
        detail = "The screen scrolls, and not all of the list was seen."
        return Verdict("blocked", detail, reason="missing_evidence", wants_sweep=page.can_sweep)
    if clause.kind == "nth":
        return _nth(clause, page)
    noun = clause.targets[0]
    if noun.bare and not any(is_part_of(spot.element.text, noun.text) for spot in titles(page.frame)):
        return _unknown(f"Nothing says that this screen's list is one of {noun.text}.")
    entries = main_list(page, table=clause.text == "table")
    if not entries and clause.text != "table" and (clause.kind == "sorted" or clause.text.startswith("row")):
        entries = main_list(page, table=True)
    if not entries:
        return _unknown("The tree does not say which list is meant.")
    while len(entries) > 1 and TOTAL.fullmatch(normal(entries[-1][0].element.text)) and " row" not in clause.written:
        entries = entries[:-1]
    if clause.kind == "sorted":
        return _sorted(clause, entries)
    if len(entries) == len(entries[0]) == 1 and clause.count < 2:
        return _unknown("The list's one row may only say that it is empty.")
    spots, count = [entry[0] for entry in entries], str(len(entries))
    return Verdict("pass" if len(entries) == clause.count else "fail", f"The list has {count} entries.", spots, count)


def _unknown(detail: str) -> Verdict:
    return Verdict("blocked", detail, reason="needs_model")


def _nth(clause: Clause, page: Page) -> Verdict:
    [target] = clause.targets
    hits = [hit[0] for hit in occurrences(page, target.text)]
    if not hits:
        return decide(Clause("shown", clause.written, clause.targets), page)
    named = [spot for spot in hits if is_name_for(spot.element.name, target.text)] or hits
    whole = {page.first_sight(spot.element) for spot in named}
    places = [
        (entries, [n for n, entry in enumerate(entries) if any(spot.element in whole for spot in entry)])
        for entries in lists(page)
    ]
    places = [(entries, found) for entries, found in places if found]
    if len(places) != 1 or target.near or target.within:
        return _unknown(f"The tree does not say which list {target} is in.")
    [(entries, found)] = places
    wanted = clause.count - 1 if clause.count > 0 else len(entries) - 1
    number = (wanted if wanted in found else found[0]) + 1
    detail = f"{target} is number {number} of {len(entries)}."
    return Verdict("pass" if wanted in found else "fail", detail, entries[number - 1], f"number {number}")


def _sorted(clause: Clause, entries: Sequence[Sequence[Spot]]) -> Verdict:
    by = clause.text or "name"
    spots = _column(by, entries)
    texts = [spot.element.text for spot in spots]
    if len(set(texts)) < 2:
        return _unknown(f"The list has no two different values that are known to be its {by}.")
    seen = ", ".join(shorten(text, 30) for text in texts[:SHOWN]) + (", …" if len(texts) > SHOWN else "")
    keys = _sort_keys(by, texts)

    def in_order(values: Sequence[str]) -> bool:
        return any(all(key(a) <= key(b) for a, b in pairwise(values)) for key in keys)

    if in_order(texts if clause.wanted else texts[::-1]):
        return Verdict("pass", f"The order is {seen}.", spots, seen)
    says_which_way = re.search(r"ending|\ba ?(?:to|-|–) ?z|\bz ?(?:to|-|–)|low|alphabet", clause.written, re.IGNORECASE)
    if not keys or (keys is COLLATIONS and not all(map(str.isascii, texts))):
        return _unknown(f"The order is {seen}, and code does not know how such values are sorted.")
    if not says_which_way and in_order(texts[::-1]):
        return Verdict("blocked", f'The order is {seen}. Say "ascending" or "descending".', reason="ambiguous_step")
    return Verdict("fail", f"The order is {seen}.", spots, seen)


def _sort_keys(by: str, texts: Sequence[str]) -> list[Callable[[str], Any]]:
    """The ways in which such values may be ordered. None where that needs their meaning, as "900 KB, 2 MB" does."""
    if all(SORTABLE_DATE.fullmatch(text) for text in texts):
        return [str]
    units = {(identity(text), re.sub(r"[\w\s.,+−-]", "", text)) for text in texts}
    if len(units) == 1 and all(amount(text) is not None and not BACKWARDS.search(text) for text in texts):
        return [amount]
    has_figures = any(re.search(r"\d", text) for text in texts) and not NAMES.search(normal(by))
    return [] if has_figures or RANKS.search(normal(by)) else COLLATIONS


def _column(by: str, entries: Sequence[Sequence[Spot]]) -> list[Spot]:
    """One value from each entry, or none unless every entry has just one."""
    if any(spot.element.column for spot in entries[0]):
        cells = [[s for s in entry if s.element.text and means(s.element.column, by)] for entry in entries]
    elif means(by, "price"):
        cells = [[spot for spot in entry if MONEY.search(spot.element.text)] for entry in entries]
    elif means(by, "name") or means(by, "title"):
        cells = [[spot for spot in entry if words(spot.element.text)][:1] for entry in entries]
        if len({(s.element.kind, s.element.id, round(s.element.bounds.left - _left(s))) for c in cells for s in c}) > 1:
            return []  # one begins with something else, such as "Sale"
    else:
        return []
    return [cell[0] for cell in cells] if all(len(cell) == 1 for cell in cells) else []


def _left(spot: Spot) -> float:
    return (entry_of(spot) or spot.element).bounds.left
