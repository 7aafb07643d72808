"""Judging one side's screen against a spec's check."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import partial
from itertools import islice, product
from typing import Any
from urllib.parse import urldefrag

from ....store.records import Evidence, Reason, Status
from ...cases.clauses import Clause
from ...cases.grammar import fill, placeholders_in
from ...screens.frames import Frame
from ...screens.legibility import is_struck
from ...screens.names import Target
from ...screens.pages import Page, Spot, readable
from ...screens.text import contains, normal, shorten
from ...specs.currencies import currency_in, is_foreign, may_be_one, stated_in
from ...specs.derived import Derived
from ...specs.form import ANONYMOUS, Read, roots
from ...specs.numerals import Unclear, readings, spellings_of
from ...specs.readout import candidates, may_have_more
from ...specs.values import Undecided, as_number, number, rounded, show
from ..expectation.decide import Verdict, decide
from ..expectation.pixel_text import with_pixels

TRUTHS = {True: ("true", "yes", "on"), False: ("false", "no", "off")}
QUALIFIERS = re.compile(r"\b(?:not|no|non|never|very|almost|partly|partially)\b|n't\b")
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
# A `read` that names a price which no longer holds, and is meant to be struck through.
FORMER = re.compile(
    r"(?<![a-z])(?:was|old|orig|list.?price|regular|previous|before|compare|rrp|msrp|stri[ck]|struck)|(?-i:Old|Was|Orig)",
    re.IGNORECASE,
)
PATTERN_FIX = 'Say where the value stands in the text, as in pattern: "{} points".'
CURRENCY_FIX = 'Name it under `screen`, as in currency: USD or currency: "{order.currency}".'
MOST_SPELLINGS = 20  # of one text that are looked for


@dataclass
class Sight:
    status: Status
    detail: str = ""
    value: str | None = None  # what `read` found
    spots: list[Spot] = field(default_factory=list)
    echoes_api: bool = False  # it is wrong, but just as the API is
    subject: str = ""  # for a text that should or should not be there
    reason: Reason | None = None
    fix: str = ""
    wants_sweep: bool = False
    unstated_currency: str = ""  # it was shown with the right amount, and nothing says whether it is right too


def sight(derived: Derived, evidence: Evidence, page: Page) -> Sight:
    screen, spec = derived.rule.screen, derived.reading.spec
    assert screen and evidence.after
    texts = evidence.variables | (derived.texts or {})

    def verdict_on(template: str, *, wanted: bool) -> Verdict:
        """A text is there if any of its spellings is."""
        spelled = islice(_spellings(template, texts, page, derived, loosely=not wanted), MOST_SPELLINGS)
        found = [_is_shown(text, page, wanted=wanted) for text in spelled]
        telling = ("pass", "blocked", "fail") if wanted else ("fail", "blocked", "pass")
        return min(found, key=lambda verdict: telling.index(verdict.status))

    if not evidence.after.settled:
        return Sight("blocked", "The screen was still changing at the deadline.", reason="timeout")
    shows = [(template, verdict_on(template, wanted=True)) for template in screen.shows]
    hides = [(template, verdict_on(template, wanted=False)) for template in screen.hides]
    for template, verdict in hides:
        if verdict.status == "fail":
            return Sight("fail", verdict.detail, spots=[*verdict.spots], subject=f"hides {template}")
    in_doubt = hides or any(verdict.status == "fail" for _, verdict in shows)
    if in_doubt and spec.role_for(derived.rule) not in ("", ANONYMOUS) and any(e.secure for e in page.frame.shown):
        detail, fix = "The screen asks for a password.", "Check the role's `sign_in` steps."
        return Sight("blocked", detail, reason="precondition_unmet", fix=fix)
    if derived.key and not shows and _link_did_nothing(derived, evidence, page):
        detail, fix = "The link left the screen as it was.", "Check `open`, or add `shows` with the record's name."
        return Sight("blocked", detail, reason="unexpected_screen", fix=fix)
    for template, verdict in shows:
        if verdict.status == "fail":
            if screen.read or screen.hides:
                detail = f"This may be another screen: {verdict.detail}"
                return Sight("blocked", detail, reason="unexpected_screen", fix="Check `open`, `steps` and `shows`.")
            return Sight("fail", verdict.detail, spots=[*verdict.spots], subject=f"shows {template}")
    for _, verdict in shows + hides:
        if verdict.status == "blocked":
            return Sight("blocked", verdict.detail, reason=verdict.reason, wants_sweep=verdict.wants_sweep)
    if screen.read is None:
        return Sight("pass", " ".join(verdict.detail for _, verdict in shows + hides))
    read = screen.read.model_copy(update={key: fill(text, texts) for key, text in screen.read.model_dump().items()})
    seen = _value(derived, read, page)
    return _in_currency(seen, derived, fill(screen.currency, texts)) if seen.status == "pass" else seen


def _in_currency(seen: Sight, derived: Derived, named: str) -> Sight:
    """The right number in another currency is a wrong amount."""
    spec, wanted = derived.reading.spec, next(iter(derived.values.values()))
    shown = currency_in(seen.value or "")
    if not shown or as_number(wanted) is None:
        return seen
    about = [derived.reading.records.get(derived.key), *(reply.json for reply in derived.replies)]
    stated = {named} if named else set().union(*map(stated_in, about)) or _stated_for_all(derived)
    if stated and not any(may_be_one(shown, currency) for currency in stated):
        return replace(seen, status="fail", fix=f"The amount is in {' or '.join(sorted(stated))}, not in {shown}.")
    if not stated and is_foreign(shown, spec.locale):
        detail = f"{show(seen.value)} is not in the currency of {spec.locale}."
        return replace(seen, status="blocked", detail=detail, reason="ambiguous_step", fix=CURRENCY_FIX)
    return replace(seen, unstated_currency="" if stated else shown)


def _stated_for_all(derived: Derived) -> set[str]:
    return set[str]().union(*(stated_in(reply.json) for reply in derived.reading.book.replies.values()))


def _is_shown(text: str, page: Page, *, wanted: bool) -> Verdict:
    clause = Clause("shown", text, (Target(text),), wanted)
    return with_pixels(partial(decide, clause), clause, page, strict=False)


def _spellings(template: str, texts: dict[str, str], page: Page, derived: Derived, *, loosely: bool) -> Iterator[str]:
    """The text as it is written, then with each of its numbers in each way that the page writes that number."""
    yield (written := fill(template, texts))
    if as_number(written) is not None:
        template, texts = "{number}", {"number": written}
    ways = {}
    for name in placeholders_in(template):
        if (value := as_number(text := texts.get(name, ""))) is not None and not re.match(r"0\d", text):
            runs = _runs_of_text(page)
            ways[name] = sorted(
                {text, *spellings_of(Fraction(value), runs, derived.reading.spec.locale, loosely=loosely)}
            )
    for chosen in product(*ways.values()):
        if (text := fill(template, texts | dict(zip(ways, chosen, strict=True)))) != written:
            yield text


def _runs_of_text(page: Page) -> Iterator[str]:
    """Each text, and each with its neighbours, since a price is often drawn in pieces."""
    for frame in page.frames:
        texts = [element.drawn for element in frame.screen.content if element.drawn]
        yield from {"".join(texts[at : at + pieces]) for at in range(len(texts)) for pieces in (1, 2, 3)}


def _link_did_nothing(derived: Derived, evidence: Evidence, page: Page) -> bool:
    """The app's first screen may show such a value too, for some other record."""
    screen, before = derived.rule.screen, readable(evidence.before)
    assert screen
    own_link = not roots(str(screen.open)).isdisjoint(derived.reading.spec.per_record)
    unchanged = before is not None and [e.text for e in before.shown] == [e.text for e in page.frame.shown]
    return own_link and not screen.steps and unchanged and not (before and is_new_document(before, page.frame))


def is_new_document(old: Frame, new: Frame) -> bool:
    return new.screen.platform == "web" and urldefrag(old.screen.app).url != urldefrag(new.screen.app).url


def _value(derived: Derived, read: Read, page: Page) -> Sight:
    found = candidates(read, page)
    if not page.complete and len(found) < 2 and (page.can_sweep or not found or may_have_more(read, page)):
        detail = f"The screen scrolls, and not all of it was searched for the value {read}."
        return Sight("blocked", detail, reason="missing_evidence", wants_sweep=page.can_sweep)
    if not found:
        fix = "Check `read` and `open`. `twinrun inspect` lists a screen's ids and texts."
        return Sight("blocked", f"The screen shows no value {read}.", reason="element_not_found", fix=fix)
    if len(found) > 1:
        detail = f"Several values fit {read}: {shorten(', '.join(show(shown.text) for shown in found), 100)}."
        fix = 'Narrow `read` with the text of its row, as in next_to: "{s.name}".'
        return Sight("blocked", detail, spots=found[0].spots + found[1].spots, reason="ambiguous_step", fix=fix)
    [(text, spots)] = found
    if all(spot.element.role == "text" for spot in spots):  # the screen outranks the tree
        drawn = _is_shown(spots[0].element.text, page, wanted=True)
        if drawn.status == "fail" and len(spots) > 1:  # a piece of a number is not shown by itself
            drawn = _is_shown("".join(spot.element.text for spot in spots), page, wanted=True)
        if drawn.status != "pass":
            return Sight("blocked", drawn.detail, spots=spots, reason=drawn.reason or "missing_evidence")
    wanted = next(iter(derived.values.values()))  # the specification's, or else the API's
    if as_number(wanted) is not None and is_struck(text, spots) and not FORMER.search(str(read)):
        fix = 'Make `read` name the value that holds now, or say that the old one is meant, as in pattern: "Was {}".'
        return Sight("blocked", f"{show(text)} is struck through.", text, spots, reason="ambiguous_step", fix=fix)
    try:
        if _says(text, wanted, derived):
            return Sight("pass", f"It shows {show(text)}.", text, spots)
    except Undecided as problem:
        return Sight("blocked", str(problem), text, spots, reason=problem.reason, fix=problem.fix)
    wrong = Sight("fail", f"It shows {show(text)}.", text, spots, fix=_rounding_hint(text, wanted, derived))
    with suppress(Undecided):
        wrong.echoes_api = bool(derived.breach) and _says(text, derived.values["API"], derived)
    return wrong


def _without_label(text: str) -> str:
    return re.split(r"[:：]\s+", text, maxsplit=1)[-1]


def _plain(text: str) -> str:
    """Without the dots, ticks and emoji that decorate a word."""
    return normal("".join(c for c in text if unicodedata.category(c) != "So" and c not in "•·")) or normal(text)


def _says(text: str, wanted: Any, derived: Derived) -> bool:
    screen, spec = derived.rule.screen, derived.reading.spec
    assert screen
    if wanted is None or isinstance(wanted, list | dict):
        fix = 'Make `expected` the text that is shown, as in first(s.score, "None") or join(s.tags).'
        raise Undecided(f"Nothing says how the screen should show {show(wanted)}.", "ambiguous_step", fix)
    if isinstance(wanted, bool):
        if (said := _plain(_without_label(text))) not in TRUTHS[True] + TRUTHS[False]:
            fix = """Make `expected` the text that is shown, as in '"Active" if s.active else "Closed"'."""
            raise Undecided(f"{show(text)} is not a yes or a no.", "ambiguous_step", fix)
        return said in TRUTHS[wanted]
    if isinstance(wanted, str):
        # Where the symbols are the value, as stars are, they count.
        tidy = _plain if _plain(wanted) == normal(wanted) and any(map(str.isalnum, wanted)) else normal
        if normal(wanted) in (tidy(text), tidy(_without_label(text))):
            return True
    if (exact := as_number(wanted)) is None:
        if contains(text, wanted) and re.search(r"\s", text) and not _another_value(text, derived):
            raise Undecided(f"{show(text)} holds {show(wanted)}, among other words.", "ambiguous_step", PATTERN_FIX)
        return False
    if screen.decimals is not None:
        exact = rounded(exact, screen.decimals, spec.rounding)
    try:
        shown = readings(_without_label(text), spec.locale)
    except Unclear as unclear:
        raise Undecided(f"{show(text)} {unclear}.", "ambiguous_step", PATTERN_FIX) from None
    if screen.currency and "%" in _without_label(text):
        raise Undecided(f"{show(text)} is a share, not an amount of money.", "ambiguous_step", "Check `read`.")
    if "%" in text and exact and -1 <= exact <= 1 and exact * 100 in shown:
        detail = f"{show(text)} is right only if {show(exact)} is a share of one."
        raise Undecided(detail, "ambiguous_step", "If it is, multiply `expected` and `api` by 100.")
    fits = [abs(value - exact) <= number(derived.rule.tolerance) for value in shown]
    if fits == [False, True]:
        detail = f"{show(text)} is right only where the comma is the decimal mark."
        raise Undecided(detail, "ambiguous_step", "Give the spec a `locale`, such as de-DE or en-US.")
    return any(fits)


def _another_value(text: str, derived: Derived) -> bool:
    """A screen that says "Not eligible" holds "eligible", and means the opposite."""
    formulas = derived.reading.spec.formulas_of(derived.rule)
    named = {normal(text) for _, formula in formulas for text in formula.literals}
    return bool(QUALIFIERS.search(normal(text))) or _plain(_without_label(text)) in named


def _rounding_hint(text: str, wanted: Any, derived: Derived) -> str:
    exact, spec = as_number(wanted), derived.reading.spec
    if exact is not None and derived.rule.screen and derived.rule.screen.decimals is None:
        for places in range(7):
            if rounded(exact, places, spec.rounding) in readings(_without_label(text), spec.locale):
                return f"If the specification lets the screen round, add `decimals: {places}` under `screen`."
    return ""
