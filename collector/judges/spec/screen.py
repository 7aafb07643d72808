"""Judging one side's screen against a spec's check."""

import re
import unicodedata
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urldefrag

from ....store.records import Evidence, Reason, Status
from ...cases.clauses import Clause
from ...cases.grammar import fill
from ...screens.frames import Frame
from ...screens.names import Target
from ...screens.pages import Page, Spot, readable
from ...screens.text import contains, normal, shorten
from ...specs.derived import Derived
from ...specs.form import ANONYMOUS, Read, roots
from ...specs.numerals import Unclear, readings
from ...specs.readout import candidates, may_have_more
from ...specs.values import Undecided, as_number, number, rounded, show
from ..expectation.decide import Verdict, decide

TRUTHS = {True: ("true", "yes", "on"), False: ("false", "no", "off")}
QUALIFIERS = re.compile(r"\b(?:not|no|non|never|very|almost|partly|partially)\b|n't\b")
PATTERN_FIX = 'Say where the value stands in the text, as in pattern: "{} points".'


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


def sight(derived: Derived, evidence: Evidence, page: Page) -> Sight:
    screen, spec = derived.rule.screen, derived.reading.spec
    assert screen and evidence.after
    texts = evidence.variables | (derived.texts or {})

    def verdicts(templates: list[str], *, wanted: bool) -> list[tuple[str, Verdict]]:
        clauses = [Clause("shown", template, (Target(fill(template, texts)),), wanted) for template in templates]
        return [(clause.written, decide(clause, page)) for clause in clauses]

    if not evidence.after.settled:
        return Sight("blocked", "The screen was still changing at the deadline.", reason="timeout")
    shows, hides = verdicts(screen.shows, wanted=True), verdicts(screen.hides, wanted=False)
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
    return _value(derived, read, page)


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
    if not page.complete and (not found or (len(found) == 1 and may_have_more(read, page))):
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
    wanted = next(iter(derived.values.values()))  # the specification's, or else the API's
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
