"""Working a formula out, exactly, while keeping the working and the branches that it took."""

import ast
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from typing import Any, NamedTuple, get_args

from ..values import (
    Absent,
    Number,
    Rounding,
    Undecided,
    identity,
    is_number,
    is_set,
    number,
    plain,
    rounded,
    same,
    show,
    truth,
)
from .functions import FUNCTIONS, OPERATORS, ORDERS, bounded, items, short, text, whole
from .order import ordering
from .syntax import LOOPS, WORDS, Formula, did_you_mean, function_name, number_format

MOST_WORK = 5_000_000  # operations for one spec, besides what each record and each reply brings
MOST_PLACES = 50
WORTH_AN_INDEX = 20
WORTH_A_LINE = (ast.Attribute, ast.Subscript, ast.Call, ast.BinOp, ast.Compare, *LOOPS)


class Threshold(NamedTuple):
    subject: str  # what is compared with it, as written
    value: Number
    opens: bool  # the value itself belongs with those above it, as in `>= 75`
    comparison: str


@dataclass(slots=True)
class Trace:
    lines: dict[str, Any] = field(default_factory=dict)  # each part of the working, and its value
    reached: set[ast.AST] = field(default_factory=set)
    compared: set[tuple[Threshold, Number]] = field(default_factory=set)
    vacuous: bool = False  # `all` or `any` was asked about nothing

    def add(self, other: "Trace") -> None:
        self.lines |= other.lines
        self.reached |= other.reached
        self.compared |= other.compared
        self.vacuous |= other.vacuous

    @property
    def working(self) -> list[str]:
        return [f"{part} {'is' if isinstance(v, bool) else '='} {show(v)}" for part, v in self.lines.items()]


@dataclass(slots=True)
class Shared:
    """What all records of a spec have in common. It is worked out once, so that a total does not cost a loop each."""

    names: frozenset[str]  # those that are the same for every record
    rounding: Rounding = "half_up"
    work_left: int = MOST_WORK
    values: dict[ast.AST, tuple[Any, Trace]] = field(default_factory=dict)
    sets: dict[ast.AST, set[object]] = field(default_factory=dict)
    indexes: dict[ast.AST, dict[object, list[Any]]] = field(default_factory=dict)

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            fix = "Narrow the records with `where`, or ask the API for the part that each record needs."
            raise Undecided(f"The formulas took over {MOST_WORK:,} operations.", "timeout", fix)


class Evaluation:
    def __init__(self, formula: Formula, lookup: Callable[[str, Trace], Any], shared: Shared, trace: Trace):
        self.formula, self.lookup, self.shared, self.trace = formula, lookup, shared, trace
        self._looped: dict[str, Any] = {}

    def result(self) -> Any:
        try:
            return self._value(self.formula.tree)
        except RecursionError:
            raise Undecided("The formulas are nested too deeply.") from None

    def _fixed(self, node: ast.AST) -> bool:
        names = self.formula.names[node]
        return names <= self.shared.names and names.isdisjoint(self._looped)

    def _value(self, node: ast.AST, *, told: bool = True) -> Any:
        self.shared.spend(1)
        if isinstance(node, ast.Constant):
            return node.value
        if isinstance(node, ast.Name) or not self._fixed(node):
            value = self._work_out(node)
        else:
            if node not in self.shared.values:
                apart = Evaluation(self.formula, self.lookup, self.shared, Trace())
                self.shared.values[node] = apart._work_out(node), apart.trace
            value, trace = self.shared.values[node]
            self.trace.add(trace)
        if told and not self._looped and isinstance(node, WORTH_A_LINE):
            self.trace.lines[self.formula.texts[node]] = value
        return value

    def _work_out(self, node: ast.AST) -> Any:
        value = self._value
        match node:
            case ast.Name(name):
                if name in self._looped:
                    return self._looped[name]
                return WORDS[name] if name in WORDS else self.lookup(name, self.trace)
            case ast.Attribute(holder, name):
                return self._member(holder, name)
            case ast.Compare():
                return self._compare(node)
            case ast.IfExp(test, body, orelse):
                return self._branch(body if truth(value(test)) else orelse)
            case ast.BinOp(left, op, right):
                return self._paid(OPERATORS[type(op)](value(left), value(right)))
            case ast.Call():
                return self._call(node)
            case ast.BoolOp(op, parts):
                # `or` also gives a default, so what it finds is tested only where it is used as a condition.
                for part in parts[:-1]:
                    found = value(part)
                    if is_set(found) if isinstance(op, ast.Or) else not truth(found):
                        return found
                return value(parts[-1])
            case ast.UnaryOp(ast.Not(), operand):
                return not truth(value(operand))
            case ast.UnaryOp(op, operand):
                return number(value(operand)) * (-1 if isinstance(op, ast.USub) else 1)
            case ast.Subscript(holder, ast.Slice(lower, upper)):
                sequence = found if isinstance(found := value(holder), str) else items(found)
                start, end = (whole(value(bound)) if bound else None for bound in (lower, upper))
                return self._paid(sequence[start:end])
            case ast.Subscript(holder, key):
                return self._member(holder, value(key))
            case ast.List(parts) | ast.Tuple(parts):
                return list(map(value, parts))
            case ast.Dict(keys, members):
                return {plain(value(key)): value(member) for key, member in zip(keys, members, strict=True) if key}
            case ast.ListComp(element, loops) | ast.GeneratorExp(element, loops):
                return self._loop(element, loops)
            case ast.JoinedStr(parts):
                pieces = [plain(value(part)) for part in parts]
                short(sum(map(len, pieces)))
                return self._paid("".join(pieces))
            case ast.FormattedValue(inner, format_spec=None):
                return value(inner)
            case ast.FormattedValue(inner):
                commas, places = number_format(node)
                scaled = rounded(number(value(inner)), places, self.shared.rounding) * 10**places
                return f"{Decimal(f'{scaled}e-{places}'):{commas}f}"
        raise AssertionError(f"{type(node).__name__} got past the reader")

    def _paid(self, value: Any) -> Any:
        """Large values cost more, so that the budget bounds time and memory alike."""
        if isinstance(value, list | dict | str):
            self.shared.spend(len(value) // (16 if isinstance(value, str) else 1))
        elif isinstance(value, Fraction):
            self.shared.spend(value.denominator.bit_length() // 64)
        return value

    def _branch(self, node: ast.AST) -> Any:
        value = self._value(node)
        self.trace.reached.add(node)
        return value

    def _member(self, node: ast.AST, key: Any) -> Any:
        holder, name = self._value(node, told=False), self.formula.texts[node]
        if isinstance(holder, list | str) and is_number(key):
            if -len(holder) <= whole(key) < len(holder):
                return holder[whole(key)]
            raise Absent(f"{name} has no item {show(key)}: it has {len(holder)}.")
        if isinstance(holder, dict):
            if (key := plain(key)) not in holder:
                hint = did_you_mean(key, list(holder)[:200])
                fix = "Correct the name. If it may be left out, write `first(…, null)`."
                raise Absent(f"{name} has no field `{key}`.{hint}", fix=fix)
            if isinstance(node, ast.Dict):
                self.trace.reached |= {
                    written for written in node.keys if written and plain(self._value(written)) == key
                }
            return holder[key]
        raise (Absent if holder is None else Undecided)(f"{name} is {show(holder)}, which has no {show(key)}.")

    def _compare(self, node: ast.Compare) -> bool:
        left, a = node.left, self._value(node.left)
        for op, right in zip(node.ops, node.comparators, strict=True):
            b = self._value(right)
            if type(op) in ORDERS:
                x, y = ordering([self._paid(a), self._paid(b)])
                holds = ORDERS[type(op)](x, y)
                if is_number(x) and self._fixed(left) != self._fixed(right):
                    opens = isinstance(op, ast.GtE | ast.Lt) == self._fixed(right)
                    moving, seen, limit = (left, x, y) if self._fixed(right) else (right, y, x)
                    texts = self.formula.texts
                    self.trace.compared.add((Threshold(texts[moving], limit, opens, texts[node]), seen))
            elif isinstance(op, ast.In | ast.NotIn):
                holds = self._holds(right, b, a) == isinstance(op, ast.In)
            else:
                holds = same(self._paid(a), b, self.shared.spend) == isinstance(op, ast.Eq | ast.Is)
            if not holds:
                return False
            left, a = right, b
        return True

    def _holds(self, node: ast.AST, holder: Any, wanted: Any) -> bool:
        if isinstance(holder, str):
            return text(wanted) in self._paid(holder)
        if isinstance(holder, dict):
            return plain(wanted) in holder
        if isinstance(wanted, list | dict):
            return any(same(wanted, member, self.shared.spend) for member in self._paid(items(holder)))
        # An id looked for among whole records is never found, so `identity` refuses those.
        members = self.shared.sets.get(node) or set(map(identity, self._paid(items(holder))))
        if self._fixed(node):
            self.shared.sets[node] = members
        return identity(wanted) in members

    def _loop(self, element: ast.AST, loops: list[ast.comprehension]) -> list[Any]:
        if not loops:
            return [self._branch(element)]
        loop, outer, found = loops[0], self._looped, []
        assert isinstance(loop.target, ast.Name)
        try:
            for member in self._paid(self._members(loop, loop.target.id)):
                self._looped = outer | {loop.target.id: member}
                if all(truth(self._value(test)) for test in loop.ifs):
                    found += self._loop(element, loops[1:])
        except Absent as problem:  # one item that lacks a field must not make `first` pass over the whole list
            raise (Undecided(str(problem), fix=problem.fix) if self._looped is not outer else problem) from None
        finally:
            self._looped = outer
        return found

    def _members(self, loop: ast.comprehension, name: str) -> list[Any]:
        """`for o in orders if o.supplier == s.id` is a join. An index spares each record a pass over all orders."""
        members, names = items(self._value(loop.iter, told=False)), self.formula.names
        test = loop.ifs[0] if loop.ifs else None
        test = test.values[0] if isinstance(test, ast.BoolOp) and isinstance(test.op, ast.And) else test
        match test:
            case ast.Compare(own, [ast.Eq()], [other]) if len(members) > WORTH_AN_INDEX and self._fixed(loop.iter):
                own, other = (own, other) if name in names[own] else (other, own)
                if names[own] == {name} and name not in names[other]:
                    if loop not in self.shared.indexes:
                        index: dict[object, list[Any]] = {}
                        for member in members:
                            self._looped = self._looped | {name: member}
                            index.setdefault(_bucket(self._value(own)), []).append(member)
                        self.shared.indexes[loop] = index
                    return self.shared.indexes[loop].get(_bucket(self._value(other)), [])
        return members

    def _call(self, node: ast.Call) -> Any:
        name = function_name(node)
        if name == "first":
            return self._first(node.args)
        arguments = [self._value(argument) for argument in node.args]
        if name == "round":
            return self._round(node, *arguments)
        if name != "len":
            for argument in arguments:
                self._paid(argument)
        if name in ("all", "any") and arguments[0] == []:
            source = node.args[0]
            # A filter that lets nothing through has still looked at something.
            self.trace.vacuous |= not (isinstance(source, LOOPS) and self._value(source.generators[0].iter, told=False))
        function = FUNCTIONS[name][0]
        assert function
        result = function(*arguments)
        if name in ("min", "max"):  # a cap is a branch
            self.trace.reached |= {part for part, given in zip(node.args, arguments, strict=True) if given is result}
        return self._paid(result)

    def _first(self, sources: list[ast.expr]) -> Any:
        """A priority chain: the first source that is there and not null. Zero and false are values."""
        for source in sources:
            try:
                value = self._value(source)
            except Absent:
                continue
            if value is not None or isinstance(source, ast.Constant) or self.formula.texts[source] == "null":
                self.trace.reached.add(source)
                return value
        return None

    def _round(self, node: ast.Call, value: Any, places: Any = 0, rule: Any = None) -> Number:
        rule, exact, digits = rule or self.shared.rounding, number(value), whole(places, MOST_PLACES)
        if rule not in get_args(Rounding):
            raise Undecided(f"{show(rule)} is not a rounding rule. They are {', '.join(get_args(Rounding))}.")
        if (exact * Fraction(10) ** digits).denominator == 2:
            self.trace.reached.add(node.func)
        return bounded(rounded(exact, digits, rule))


def _bucket(value: Any) -> object:
    return None if isinstance(value, list | dict) else identity(value)
