"""Reading a formula: a Python expression, cut down to what can only calculate. It is never run by Python."""

import ast
import re
import warnings
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from itertools import accumulate
from typing import Any

from ...screens.text import shorten
from ..values import DEEPEST, decimal
from .functions import FUNCTIONS, OPERATORS

LONGEST = 10_000  # characters
WORDS = {"true": True, "false": False, "null": None}
LOOPS = (ast.ListComp, ast.GeneratorExp)
PLAIN = (
    *(ast.Name, ast.Attribute, ast.Subscript, ast.Slice, ast.List, ast.Tuple, ast.JoinedStr, ast.IfExp),
    *(ast.Compare, ast.BoolOp, ast.Constant, ast.Call, ast.BinOp, ast.UnaryOp, ast.Dict, ast.FormattedValue, *LOOPS),
)


def did_you_mean(name: str, known: Iterable[str]) -> str:
    close = get_close_matches(name, list(known), 1)
    return f" Did you mean `{close[0]}`?" if close else ""


class Formula:
    """Raises ValueError, with a message for the spec's author."""

    def __init__(self, written: str):
        self.written = " ".join(map(str.strip, written.strip().splitlines()))
        if not self.written:
            raise ValueError("the formula is empty.")
        if len(written) > LONGEST:
            raise ValueError(f"the formula is over the limit of {LONGEST:,} characters. Split it under `derive`.")
        # In brackets it may run over several lines, with comments.
        self._bytes = f"(\n{written}\n)".encode(errors="replace")
        self._lines = [0, *accumulate(map(len, self._bytes.splitlines(keepends=True)))]
        try:
            with warnings.catch_warnings(action="ignore"):
                self.tree = ast.parse(self._bytes.decode(), mode="eval").body
        except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
            raise ValueError(
                f"`{shorten(written)}` is not a formula ({getattr(error, 'msg', 'too deeply nested')}). "
                """It is written as in Python, and a text in it needs its own quotes: '"Strong"'."""
            ) from None
        self.texts: dict[ast.AST, str] = {}
        self.names: dict[ast.AST, frozenset[str]] = {}  # those that each node takes from outside itself
        self.branches: dict[ast.AST, str] = {}  # what may never be reached, as the end of "No record …"
        self._read(self.tree, 0, quoted=False)

    @property
    def uses(self) -> frozenset[str]:
        return self.names[self.tree]

    @property
    def literals(self) -> list[str]:
        values = [node.value for node in self.texts if isinstance(node, ast.Constant)]
        return [value for value in values if isinstance(value, str)]

    def _read(self, node: ast.AST, depth: int, *, quoted: bool) -> frozenset[str]:
        """`quoted` is for the inside of an f-string, where Python 3.11 gives no sure positions."""
        if depth > DEEPEST:
            raise ValueError(f"the formula is nested over {DEEPEST} deep. Split it under `derive`.")
        assert isinstance(node, ast.expr)
        source = ast.unparse(node) if quoted else self._source(node)
        self.texts[node] = shorten(source, 100)
        _allow(node, self.texts[node])
        quoted |= isinstance(node, ast.JoinedStr)

        def read(*parts: ast.AST) -> frozenset[str]:
            return frozenset[str]().union(*(self._read(part, depth + 1, quoted=quoted) for part in parts))

        if isinstance(node, ast.Name):
            names = frozenset({node.id} - WORDS.keys())
        elif isinstance(node, ast.Call):
            _as_function(node)
            names = read(*node.args)
        elif isinstance(node, LOOPS):
            names = read(node.elt)
            for loop in reversed(node.generators):
                names = (names | read(*loop.ifs)) - read(loop.target) | read(loop.iter)
        else:
            names = read(*(child for child in ast.iter_child_nodes(node) if isinstance(child, ast.expr)))
        if isinstance(node, ast.Constant) and type(node.value) in (int, float):
            exact: Any = decimal(source.replace("_", "") if isinstance(node.value, float) else str(node.value))
            node.value = exact if isinstance(node.value, float) else node.value
        self.names[node] = names
        self._find_branches(node)
        return names

    def _source(self, node: ast.expr) -> str:
        """`ast.get_source_segment` would split the whole formula again for each node."""
        start = self._lines[node.lineno - 1] + node.col_offset
        return self._bytes[start : self._lines[(node.end_lineno or 1) - 1] + (node.end_col_offset or 0)].decode()

    def _find_branches(self, node: ast.AST) -> None:
        texts = self.texts
        if isinstance(node, ast.IfExp):
            self.branches[node.body] = f"reached {texts[node.body]} (if {texts[node.test]})"
            if not isinstance(node.orelse, ast.IfExp):
                self.branches[node.orelse] = f"reached {texts[node.orelse]} (the else of {texts[node.test]})"
        elif isinstance(node, LOOPS):
            self.branches[node.elt] = f"had any item for {texts[node.elt]} in {texts[node.generators[0].iter]}"
        elif isinstance(node, ast.Subscript) and isinstance(node.value, ast.Dict):
            for key in filter(None, node.value.keys):
                self.branches[key] = f"had {texts[key]} as {texts[node.slice]}"
        elif isinstance(node, ast.Call) and function_name(node) in ("first", "min", "max") and node.args[1:]:
            self.branches |= {part: f"took {texts[part]} from {texts[node]}" for part in node.args}
        elif isinstance(node, ast.Call) and function_name(node) == "round":
            self.branches[node.func] = f"fell exactly halfway in {texts[node]}, where rounding rules differ"


def function_name(call: ast.Call) -> str:
    return call.func.id if isinstance(call.func, ast.Name) else ""


def number_format(node: ast.FormattedValue) -> tuple[str, int]:
    """The thousands separator and the decimal places of `{total:,.2f}`."""
    match node.format_spec:
        case ast.JoinedStr([ast.Constant(str(written))]) if found := re.fullmatch(r"(,?)\.([0-9])f", written):
            return found[1], int(found[2])
    raise ValueError("the only formats that a formula has are those like {total:.2f} and {total:,.2f}.")


def _as_function(call: ast.Call) -> None:
    """`name.lower()` is read as `lower(name)`, so no method of any object is ever reached."""
    if isinstance(call.func, ast.Attribute):
        call.args = [call.func.value, *call.args]
        call.func = ast.Name(call.func.attr)
    name = function_name(call)
    if name not in FUNCTIONS:
        hint = did_you_mean(name, FUNCTIONS) or f" The functions are {', '.join(FUNCTIONS)}."
        hint = " Write first(record.field, default)." if name == "get" else hint
        raise ValueError(f"`{name or 'that'}` is not a function that formulas have.{hint}")
    _, fewest, most = FUNCTIONS[name]
    if call.keywords or not fewest <= len(call.args) <= most:
        count = str(fewest) if fewest == most else f"{fewest} to {most}"
        raise ValueError(f"`{name}` takes {count} argument{'s' * (most > 1)}, without names.")


def _allow(node: ast.expr, text: str) -> None:
    allowed = isinstance(node, PLAIN)
    match node:
        case ast.Constant(value):
            allowed = value is None or type(value) in (bool, int, float, str)
        case ast.BinOp(op=op):
            allowed = type(op) in OPERATORS
        case ast.UnaryOp(op=op):
            allowed = not isinstance(op, ast.Invert)
        case ast.Dict(keys=keys):
            allowed = None not in keys
        case ast.Slice(step=step):
            allowed = step is None
        case ast.FormattedValue(conversion=conversion, format_spec=format_spec):
            allowed = conversion == -1 and (format_spec is None or bool(number_format(node)))
        case ast.ListComp(generators=loops) | ast.GeneratorExp(generators=loops):
            allowed = len(loops) <= 10 and all(isinstance(loop.target, ast.Name) for loop in loops)
    if not allowed:
        raise ValueError(f"`{text}` is not something that formulas can do. They only calculate.")


formula = lru_cache(maxsize=4096)(Formula)
