"""Every function and operator that a formula can use. None of them reaches anything but its arguments."""

import ast
import math
import operator
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from ..values import MOST_DIGITS, Number, Undecided, as_number, identity, number, plain, show, truth
from .order import ordering

LONGEST = 1_000_000  # characters of a text, or items of a list, that a formula builds
LARGEST: int = 10**MOST_DIGITS
FINEST_BITS = 100_000  # of a denominator: an average of ten thousand different ratios fits


def items(value: Any) -> list[Any]:
    if not isinstance(value, list):
        raise Undecided(f"{show(value)} is not a list.")
    return value


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise Undecided(f"{show(value)} is not a text.")
    return value


def whole(value: Any, most: int = LONGEST) -> int:
    if (found := number(value)) != int(found) or abs(int(found)) > most:
        raise Undecided(f"{show(value)} is not a whole number of at most {most:,}.")
    return int(found)


def bounded(value: Number) -> Number:
    if not -LARGEST <= value <= LARGEST or value.denominator.bit_length() > FINEST_BITS:
        raise Undecided(f"A number grew past the limit of {MOST_DIGITS} digits.")
    return int(value) if value.denominator == 1 else value


def short(length: int) -> None:
    if length > LONGEST:
        raise Undecided(f"A text or a list grew past the limit of {LONGEST:,}.")


def _add(a: Any, b: Any) -> Any:
    if type(a) is type(b) and isinstance(a, list | str) and None in (as_number(a), as_number(b)):
        short(len(a) + len(b))
        return a + b
    return bounded(number(a) + number(b))


def _power(base: Number, exponent: Number) -> Number:
    size = max(base.numerator.bit_length(), base.denominator.bit_length())
    return Fraction(base) ** whole(exponent, FINEST_BITS // size)


def _arithmetic(work: Callable[[Any, Any], Number]) -> Callable[[Any, Any], Number]:
    def calculate(a: Any, b: Any) -> Number:
        try:
            return bounded(work(number(a), number(b)))
        except ZeroDivisionError:
            raise Undecided("It divides by zero.", fix="Say what happens then, with `… if … else …`.") from None

    return calculate


OPERATORS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: _add,
    ast.Sub: _arithmetic(operator.sub),
    ast.Mult: _arithmetic(operator.mul),
    ast.Div: _arithmetic(Fraction),
    ast.FloorDiv: _arithmetic(operator.floordiv),
    ast.Mod: _arithmetic(operator.mod),
    ast.Pow: _arithmetic(_power),
}
ORDERS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
}


def _some(values: Any) -> list[Any]:
    if not items(values):
        raise Undecided("The list is empty.", fix="Say what happens then, with `… if the_list else …`.")
    return items(values)


def _sum(values: Any) -> Number:
    total: Number = 0
    for value in items(values):
        total = bounded(total + number(value))
    return total


def _sorted(values: Any) -> list[Any]:
    keys = ordering(items(values))
    return [values[index] for index in sorted(range(len(keys)), key=keys.__getitem__)]


def _extreme(end: int) -> Callable[..., Any]:
    return lambda *values: _sorted(_some(values[0] if len(values) == 1 else list(values)))[end]


def _len(value: Any) -> int:
    return len(value if isinstance(value, str | dict) else items(value))


def _join(values: Any, separator: Any = ", ") -> str:
    parts = list(map(plain, items(values)))
    short(sum(len(part) + len(text(separator)) for part in parts))
    return text(separator).join(parts)


def _table(value: Any) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise Undecided(f"{show(value)} has no fields.")
    return value


# Each with the fewest and the most arguments. `round` and `first` are worked out by the evaluator itself.
FUNCTIONS: dict[str, tuple[Callable[..., Any] | None, int, int]] = {
    "round": (None, 1, 3),
    "first": (None, 1, 100),
    "sum": (_sum, 1, 1),
    "avg": (lambda values: bounded(Fraction(_sum(_some(values)), len(values))), 1, 1),
    "min": (_extreme(0), 1, 100),
    "max": (_extreme(-1), 1, 100),
    "abs": (lambda value: abs(number(value)), 1, 1),
    "floor": (lambda value: math.floor(number(value)), 1, 1),
    "ceil": (lambda value: math.ceil(number(value)), 1, 1),
    "int": (lambda value: int(number(value)), 1, 1),
    "number": (number, 1, 1),
    "len": (_len, 1, 1),
    "all": (lambda values: all(map(truth, items(values))), 1, 1),
    "any": (lambda values: any(map(truth, items(values))), 1, 1),
    "sorted": (_sorted, 1, 1),
    "reversed": (lambda values: items(values)[::-1], 1, 1),
    "unique": (lambda values: list({identity(value): value for value in items(values)}.values()), 1, 1),
    "keys": (lambda table: list(_table(table)), 1, 1),
    "values": (lambda table: list(_table(table).values()), 1, 1),
    "str": (plain, 1, 1),
    "join": (_join, 1, 2),
    "lower": (lambda value: text(value).lower(), 1, 1),
    "upper": (lambda value: text(value).upper(), 1, 1),
    "strip": (lambda value: text(value).strip(), 1, 1),
    "startswith": (lambda value, start: text(value).startswith(text(start)), 2, 2),
    "endswith": (lambda value, end: text(value).endswith(text(end)), 2, 2),
}
