"""The values that specs work with: JSON, with every number exact."""

import json
import math
import re
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any, Literal

from ...store.records import Reason
from ..screens.text import shorten

Number = int | Fraction
Rounding = Literal["half_up", "half_even", "half_down", "half_ceiling", "up", "down", "ceiling", "floor"]

MOST_DIGITS = 400  # beyond the range of a double
DEEPEST = 100
FLOAT_DIGITS = 12  # that a sum of binary floating-point numbers still has right
MOST_NOISE = Fraction(1, 10_000)  # far below a cent, however large the amount
_NUMERIC = re.compile(r"-?(?:0|[1-9][0-9]{0,99})(?:\.[0-9]{1,100})?")


class Undecided(Exception):
    """A value that cannot be had. Its check is blocked: it is never taken for null, false or zero."""

    def __init__(self, detail: str, reason: Reason = "missing_evidence", fix: str = ""):
        super().__init__(detail)
        self.reason, self.fix = reason, fix


class Absent(Undecided):
    """A field or an item that is not there, which only `first` may pass over."""


def decimal(text: str) -> Decimal:
    if len(text) > MOST_DIGITS or abs(int(text.lower().partition("e")[2] or 0)) > MOST_DIGITS:
        raise ValueError(f"a number is over the limit of {MOST_DIGITS} digits")
    return Decimal(text)


def loads(text: str | bytes) -> Any:
    """Raises ValueError for what is not JSON."""
    try:
        return json.loads(text, parse_float=decimal, parse_constant=str)
    except RecursionError:
        raise ValueError(f"it is nested over {DEEPEST} deep") from None


def dumps(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ",".join(f"{json.dumps(key)}:{dumps(member)}" for key, member in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ",".join(map(dumps, value)) + "]"
    return str(value) if is_number(value) else json.dumps(value)


def scrubbed(value: Any, hide: Callable[[str], str], depth: int = 0) -> Any:
    """The value with secrets out of its keys, texts and numbers. Raises ValueError when it is too deep."""
    if depth > DEEPEST:
        raise ValueError(f"it is nested over {DEEPEST} deep")
    if isinstance(value, dict):
        return {hide(key): scrubbed(member, hide, depth + 1) for key, member in value.items()}
    if isinstance(value, list):
        return [scrubbed(member, hide, depth + 1) for member in value]
    if isinstance(value, str):
        return hide(value)
    return clean if is_number(value) and (clean := hide(str(value))) != str(value) else value


def is_number(value: Any) -> bool:
    return type(value) in (int, Decimal, Fraction)


def as_number(value: Any) -> Number | None:
    """APIs often send money as text, so "12.50" is a number. "007" is not."""
    if type(value) is int or type(value) is Fraction:
        return value
    if type(value) is Decimal or (isinstance(value, str) and _NUMERIC.fullmatch(value)):
        return Fraction(value)
    return None


def number(value: Any) -> Number:
    if (found := as_number(value)) is None:
        fix = "Say what happens then, with `first(…, 0)`, `… if … else …` or `when`." if value is None else ""
        raise Undecided(f"{show(value)} is not a number.", fix=fix)
    return found


def is_set(value: Any) -> bool:
    """Python's truth, except that "0.00" is zero like any other."""
    return bool(value) and as_number(value) != 0


def truth(value: Any) -> bool:
    """A value as a condition. Python would take the text "false" for true."""
    if isinstance(value, str) and value.strip().lower() in ("false", "no", "n", "off", "null"):
        fix = f"Compare it with something, as in `… != {show(value)}`."
        raise Undecided(f"{show(value)} is a text, not true or false.", "ambiguous_step", fix)
    return is_set(value)


def rounded(value: Number, places: int, rule: Rounding) -> Number:
    """`half_up` and `up` go away from zero, as in spreadsheets; `half_ceiling` is JavaScript's Math.round."""
    unit = Fraction(10) ** -places
    whole, rest = divmod(abs(value / unit), 1)
    half = Fraction(1, 2)
    away = {
        "half_up": rest >= half,
        "half_down": rest > half,
        "half_even": rest > half or (rest == half and whole % 2 == 1),
        "half_ceiling": rest > half or (rest == half and value > 0),
        "up": rest > 0,
        "down": False,
        "ceiling": rest > 0 and value > 0,
        "floor": rest > 0 and value < 0,
    }[rule]
    result = (whole + away) * unit * (1 if value >= 0 else -1)
    return int(result) if result.denominator == 1 else result


def _noise(value: Any) -> Number:
    """How far off a number such as 0.30000000000000004 may be. One that is written as people write them is exact."""
    if type(value) is not Decimal or len(value.as_tuple().digits) <= FLOAT_DIGITS or Fraction(value) % MOST_NOISE == 0:
        return 0
    return min(Fraction(max(value, -value, Decimal(1))) / 10**FLOAT_DIGITS, MOST_NOISE)


def same(a: Any, b: Any, spend: Callable[[int], None] = lambda work: None, tolerance: Number = 0) -> bool:
    """Equality as JSON means it: true is not 1, and null is not 0. Floating-point noise is forgiven."""
    if is_number(a) or is_number(b):
        x, y = as_number(a), as_number(b)
        if x is None or y is None or x == y:
            return x == y
        return abs(Fraction(x - y)) <= tolerance + max(_noise(a), _noise(b))
    if isinstance(a, list) and isinstance(b, list):
        spend(len(a))
        return len(a) == len(b) and all(same(x, y, spend, tolerance) for x, y in zip(a, b, strict=True))
    if isinstance(a, dict) and isinstance(b, dict):
        spend(len(a))
        return a.keys() == b.keys() and all(same(a[key], b[key], spend, tolerance) for key in a)
    return type(a) is type(b) and bool(a == b)


def identity(value: Any) -> object:
    """What stands for a plain value in a set. An id is the same whether it comes as 7 or as "7"."""
    if isinstance(value, list | dict):
        raise Undecided(f"{show(value)} is not a text or a number. Pick one of its fields.")
    return (type(value), value) if (found := as_number(value)) is None else found


def plain(value: Any) -> str:
    """A value as it is put into an address or a sentence."""
    if isinstance(value, str):
        return value
    if value is None or isinstance(value, list | dict):
        raise Undecided(f"{show(value)} cannot be put into a text.")
    return show(value)


def show(value: Any, depth: int = 0) -> str:
    """A value for a reader, kept short."""
    if isinstance(value, str):
        return repr(value if len(value) <= 120 else shorten(value, 120))
    if isinstance(value, list | dict):
        most, (left, right) = (8, 3, 0)[depth], "[]" if isinstance(value, list) else "{}"
        parts = [
            f"{key}: {show(value[key], depth + 1)}" if isinstance(value, dict) else show(key, depth + 1)
            for _, key in zip(range(most), value, strict=False)
        ]
        return left + ", ".join(parts + [f"… {len(value):,} in all"] * (len(value) > most)) + right
    if isinstance(value, Fraction):
        context = Context(prec=12 + math.ceil(abs(int(value)).bit_length() * math.log10(2)))
        quotient = context.divide(Decimal(value.numerator), Decimal(value.denominator))
        return f"{quotient:f}" + "…" * (quotient != value)
    return f"{value:f}" if isinstance(value, Decimal) else json.dumps(value)
