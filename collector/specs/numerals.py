"""Numbers as screens write them: 1,234.50, 1.234,50 €, 1 234,5, 1'234.50, 12,34,567, (5.00), ١٢٫٥."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction

from ..screens.text import CURRENCY, normal

COMMA_LANGUAGES = (
    "af az be bg bs ca cs da de el es et eu fi fr gl hr hu hy id is it ka kk ky lt lv mk nb nl nn no pl pt ro ru sk sl "
    "sq sr sv tr uk uz vi"
)
POINT_REGIONS = "de-ch de-li it-ch es-mx es-us es-419 es-do es-gt es-hn es-ni es-pa es-pe es-pr es-sv"
COMMA_REGIONS = "en-de en-at en-be en-dk en-fi en-nl en-se"

_DIGITS = r"(?:(?<![\w.])\.)?\d+(?:[.,'٫٬]\d+| \d{3}(?!\d))*"
_AMOUNT = re.compile(rf"\(?(?:(?<!\w)[-–])?(?:[{CURRENCY}] ?-?)?(?P<digits>{_DIGITS})(?: ?[{CURRENCY}%])?\)?")
HALF_A_CENT = Fraction(1, 200)
_OUT_OF = re.compile(r"\s?(?:/|of|out of)\s?")
_MINUS = re.compile(
    rf"^[-–] \W{{0,2}}$|(?<!\w)[-–](?:[^\w\s]{{1,2}} ?|[a-z]{{1,3}}[^\w\s]? ?)?$"
    rf"|(?<=[{CURRENCY}])[-–]$|(?<=^[a-z]{{3}})-$"
)
_ABBREVIATED = re.compile(r" ?(?:k|m|b|bn|mio|mrd|tsd|thousand|million|billion)\b(?!/)|[万億亿]")
_BOUND_BEFORE = re.compile(
    r"(?:[<>≤≥⩽⩾≠~∼≈±]=?|\+/-|\b(?:(?:less|fewer|more|greater) than|under|over|below|above|up to|at (?:least|most)"
    r"|about|around|approx(?:\.|imately)?|nearly|almost)) ?(?:[a-z]{3} |[a-z]{0,2}[^\w\s:] ?)?-?$"
)
_BOUND_AFTER = re.compile(
    rf"(?: ?[{CURRENCY}%])?(?:\+| \+$| (?:or|and) (?:more|less|fewer|over|under|above|below|up)\b)"
)


class Unclear(Exception):
    """The text does not hold exactly one plain number."""


def decimal_mark(locale: str) -> str:
    language, *rest = re.split("[-_]", locale.lower())
    region = f"{language}-{rest[-1]}" if rest else language
    if region in POINT_REGIONS.split():
        return "."
    return "," if language in COMMA_LANGUAGES.split() or region in COMMA_REGIONS.split() else "."


def readings(shown: str, locale: str = "") -> list[Fraction]:
    """What the text's one number can mean, the likeliest first. Only without a locale can there be two."""
    text = normal(shown)
    found = list(re.finditer(_DIGITS, text))
    if not found:
        return []
    if len(found) > 2 or (len(found) == 2 and not _OUT_OF.fullmatch(text[found[0].end() : found[1].start()])):
        raise Unclear("holds more than one number")
    before, digits, after = text[: found[0].start()], found[0][0], text[found[0].end() :]
    if _ABBREVIATED.match(after) and not re.match(r" [mb]\b", after):  # "5 m" is metres
        raise Unclear("is abbreviated")
    if _BOUND_BEFORE.search(before) or _BOUND_AFTER.match(after):
        raise Unclear("is a bound or an estimate")
    bracketed = (
        re.fullmatch(r"\W?\(\W{0,2}", before)
        and re.fullmatch(r"\W{0,2}\)", after)
        and re.search(f"[.,{CURRENCY}]", text)
    )
    trailing = re.fullmatch(r"-(?: ?\W)?", after) is not None
    sign = -1 if _MINUS.search(before) or bracketed or trailing else 1
    digits = digits.replace("٬", "'").replace("٫", ".")
    marks = ",." if locale and decimal_mark(locale) == "," and "٫" not in text else ".,"
    values = [value * sign for mark in marks if (value := _with_mark(digits, mark)) is not None]
    if not values:
        raise Unclear("is not a number in any usual form")
    return list(dict.fromkeys(values))[: 1 if locale else 2]


def spellings_of(value: Fraction, texts: Iterable[str], locale: str, *, loosely: bool) -> Iterator[str]:
    """How these texts write the number, with and without the signs around it.

    `loosely` also takes what would give it away: either decimal mark or sign, rounded cents, a share in per cent.
    """
    for found in (found for text in texts for found in _AMOUNT.finditer(normal(text))):
        with suppress(Unclear):
            meant = readings(found[0], locale)
            shares = [one / 100 for one in meant if "%" in found[0]]
            cents = bool(re.search(r"[.,]\d\d$", found["digits"]))
            near = any(abs(abs(one) - abs(value)) <= (HALF_A_CENT if cents else 0) for one in meant + shares)
            if near if loosely else meant[0] == value:
                yield from (found[0], found["digits"]) if loosely or value >= 0 else (found[0],)


def _with_mark(digits: str, mark: str) -> Fraction | None:
    whole, _, part = digits.partition(mark)
    grouped = re.fullmatch(r"\d*|(?!0)\d{1,3}(\D)(?:\d{2,3}\1)*\d{3}", whole)
    if not grouped or not re.fullmatch(r"\d*", part) or len(digits) > 100:
        return None
    return Fraction(int(re.sub(r"\D", "", whole) + part), 10 ** len(part))
