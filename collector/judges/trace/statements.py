"""A database statement's shape: all of it but its values, in one spelling whichever driver or mapper wrote it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

DEEPEST = 40  # brackets; what lies deeper is compared as it is written
_TOKEN = re.compile(
    r"(?P<noise>--[^\n]*|/\*.*?(?:\*/|$)|::\s*\w+(?:\[\])?|;\s*$)"
    r"|(?P<value>\b[nxe]'(?:[^']|'')*'?|'(?:[^']|'')*'?|[$?]\d*|%(?:\(\w+\))?s|[:@]\w+|\b\d[\w.]*"
    r"|\b(?:null|true|false|default)\b)"
    r'|(?:[\w$#]+|"[^"]*"|`[^`]*`|\[[^\]\s]{1,128}\]|\.\*?)+|[<>!=]+|\S',
    re.DOTALL,
)
_CLAUSES = "select|from|where|set|values|group by|having|order by|limit|offset|returning|for|union|on conflict"
# Two ways to write one thing, on tokens that are parted by single spaces.
_SAME = {
    r"!=": "<>",
    r"\b(?:inner|outer|asc) | \basc\b": "",
    r"(?<=[=(,<>] )- \?": "?",
    r"\( \?(?: , \?)* \)(?: , \( \?(?: , \?)* \))*": "( ? )",
    r"= any \( \? \)": "in ( ? )",
    r"\bbetween (\S+) and ": r"between \1 & ",
    r"\bfetch (?:first|next) \? rows? only": "limit ?",
}
_NOT_AN_ALIAS = f"(?:{_CLAUSES}|group|order|on|join|left|right|full|cross|natural|using|with|fetch|default) "
_ALIASED = re.compile(rf"\b(from|join|update|into) ([\w$#.]+) (?:as )?(?!{_NOT_AN_ALIAS})([\w$#]+) ")
_DOCUMENT = re.compile(r"""("(?:[^"\\]|\\.)*+"|'[^']*'|[\w$.]+)(\s*:)?""")
_NESTING = re.compile(rf"{_DOCUMENT.pattern}|[{{}}]")
_SESSION = re.compile(r'"(?:lsid|\$clusterTime|\$readPreference)"\s*:\s*(?:\{(?:[^{}]|\{[^{}]*\})*\})?')
_DRIVERS_OWN = {"$db", "txnNumber", "ordered"}


class Shape(NamedTuple):
    does: str = ""  # its tables, conditions, order and what it writes; empty when the span has no statement
    gives: str = ""  # the columns that it asks for, which mappers choose in their own ways
    paths: str = ""  # of a query in JSON
    words: str = ""  # of a query in a language that is not known here


def document_shape(statement: str) -> Shape:
    """The fields and operators of a MongoDB command."""
    names = {name.strip("\"'") for name, colon in _DOCUMENT.findall(_SESSION.sub("", statement)) if colon}
    return Shape(f"{{{', '.join(sorted(names - _DRIVERS_OWN))}}}", paths=document_paths(statement))


def document_paths(statement: str) -> str:
    """Where each field and operator of a JSON query stands: `must` and `must_not` may hold the same names."""
    way, paths = [""], set[tuple[str, ...]]()
    for found in _NESTING.finditer(_SESSION.sub("", statement)):
        if found[0] == "{":
            way.append("")
        elif found[0] == "}" and len(way) > 1:
            way.pop()
        elif found[2]:
            way[-1] = found[1].strip("\"'")
            paths.add(tuple(filter(None, way[:DEEPEST])))
    ends = paths - {path[:-1] for path in paths}
    return ", ".join(sorted(".".join(path) for path in ends if _DRIVERS_OWN.isdisjoint(path)))


def wording(statement: str) -> str:
    """A statement in any other language, without what looks like a value."""
    bare = re.sub(r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\$\w+|\b\d[\w.]*""", "?", statement.lower())
    return re.sub(r"\?(?: , \?)+", "?", " ".join(re.findall(r"\w+|\S", bare)))


def sql_shape(statement: str) -> Shape:
    tokens = (token for token in _TOKEN.finditer(statement.lower()) if not token["noise"])
    text = " ".join("?" if token["value"] else re.sub(r'["`\[\]]', "", token[0]) for token in tokens)
    for written, same in _SAME.items():
        text = re.sub(written, same, text)
    does, gives = [], []
    for clause in _parts(_without_aliases(f"{text} ").strip(), _CLAUSES, keep=True):
        keyword, rest = re.findall(f"^((?:{_CLAUSES})(?: distinct)?(?= |$))? ?(.*)", clause)[0]
        if keyword.startswith(("select", "returning")):
            gives += sorted(re.sub(r" as \S+$", "", column) for column in _parts(rest, ","))
            does += [keyword] * (keyword != "returning")
        elif keyword in ("where", "having"):
            does += [keyword, _condition(rest)]
        elif keyword in ("set", "group by"):
            does += [keyword, " , ".join(sorted(_parts(rest, ",")))]
        elif keyword:
            does.append(clause)
        else:  # the columns of an insert, in any order
            does.append(re.sub(r"\( ([^()]*) \)$", lambda listed: _sorted_list(listed[1]), clause))
    return Shape(" ".join(does), ", ".join(gives))


def _sorted_list(columns: str) -> str:
    return f"( {' , '.join(sorted(columns.split(' , ')))} )"


def _without_aliases(text: str) -> str:
    """A column is named by its table only where there are several."""
    tables = {alias: table.rpartition(".")[2] for _, table, alias in _ALIASED.findall(text)}
    text = _ALIASED.sub(r"\1 \2 ", text)
    text = re.sub(r"\b(from|join|update|into) (?:public|dbo|main)\.", r"\1 ", text)
    several = len(re.findall(r"\b(?:from|join|update|using) ", text)) > 1

    def column(name: re.Match[str]) -> str:
        if name["table"]:
            return name[0]
        return f"{tables.get(name['owner'], name['owner'])}.{name['column']}" if several else name["column"]

    return re.sub(
        r"(?P<table>\b(?:from|join|update|into) \S+)|(?<!\S)(?:[\w$#]+\.)*(?P<owner>[\w$#]+)\.(?P<column>\S+)",
        column,
        text,
    )


def _parts(text: str, separators: str, *, keep: bool = False) -> Iterator[str]:
    """Split outside brackets. With `keep`, each separator starts the next part."""
    depth = start = 0
    for found in re.finditer(rf"[()]|(?<= )(?:{separators})(?= )", text):
        depth += {"(": 1, ")": -1}.get(found[0], 0)
        if not depth and found[0] != ")":
            yield text[start : found.start()].strip()
            start = found.start() if keep else found.end()
    yield text[start:].strip()


def _condition(text: str, depth: int = 0) -> str:
    """With its terms in one order, and only the brackets that matter."""
    for word in ("or", "and") if depth < DEEPEST else ():
        if len(terms := list(_parts(text, word))) > 1:
            tidy = [_condition(term, depth + 1) for term in terms]
            if word == "and":
                tidy = [f"( {term} )" if len(list(_parts(term, "or"))) > 1 else term for term in tidy]
            return f" {word} ".join(sorted(inner for term in tidy for inner in _parts(term, word)))
    wrapped = text.startswith("( ") and text.endswith(" )") and len(list(_parts(text, r"[^\s()]+"))) == 1
    return _condition(text[2:-2], depth + 1) if wrapped and depth < DEEPEST else text
