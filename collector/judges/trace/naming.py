"""Saying what a span does in words that stay the same from run to run."""

import re
from functools import lru_cache
from typing import NamedTuple

from .formats import Span, text
from .statements import Shape, document_paths, document_shape, sql_shape, wording

_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_PARAMETER = r"(?<=/)(?:\d+|:\w+|\{\w+(?::\w+)?\}|<[\w:]+>|\[\w+\])(?=$|[/?\s])"
_IDS = re.compile(rf"{_UUID}|\b(?=[a-f]{{0,64}}\d)[0-9a-f]{{12,}}\b|(?<![a-z\d])\d{{4,}}\b|{_PARAMETER}", re.IGNORECASE)
_METHOD = re.compile(r"(?:HTTP )?(GET|HEAD|OPTIONS|POST|PUT|PATCH|DELETE)\b", re.IGNORECASE)

_LITERALS = re.compile(
    r"'(?:[^']|'')*'?|--[^\n]*|/\*.*?(?:\*/|$)|\$\d+|%s|\b\d+(?:\.\d+)?\b"
    r"|\b(?:extract|trim|substring)\s*\([^()]{0,80}?\bfrom\b|\bis\s+(?:not\s+)?distinct\s+from\b",  # no table follows
    re.DOTALL | re.IGNORECASE,
)
_HINTS = r"(?:\s+(?:or\s+\w+|ignore|delayed|(?:low|high)_priority|top\s*\(\?\)))*"
_TABLE = r"""(?:only\s+)?((?:[\w$#]+|"[^"]+"|`[^`]+`|\[[^\]]{1,128}\]|\.)+)"""
_WRITE = re.compile(
    rf"\b((?:insert|replace|merge|upsert){_HINTS}\s+into|^insert{_HINTS}|delete(?:\s+\S+){{0,3}}?\s+from"
    rf"|(?<!for )(?<!do )(?<!key )(?<!on )(?<!then )update{_HINTS}|truncate(?:\s+table)?|^copy(?!.*\sto\s)"
    rf"|(?:create|alter|drop)\s+table(?:\s+if(?:\s+not)?\s+exists)?)\s+{_TABLE}",
    re.IGNORECASE,
)
_READ = re.compile(rf"\b(?:from|join)\s+{_TABLE}", re.IGNORECASE)
_MONGO = re.compile(r'db\.(?P<table>[\w.]+)\.(?P<verb>\w+)\(|\{\s*"(?P<command>[a-zA-Z]+)"\s*:\s*"(?P<of>[^"]*)"')
_SQL = re.compile(r"\W*(select|insert|update|delete|with|merge|replace|begin|call|exec)\b", re.IGNORECASE)
_JSON_QUERY = re.compile(r"(?:[A-Z]+ /\S*)?[\s\[]*\{")  # some tracers put the request's line first
_HAS_TERMS = re.compile(r"[({=<>|]")  # unlike COMMIT, or a savepoint with a name of the driver's choosing
_SQL_AS_NAME = re.compile(r"(select\s.*\sfrom|insert\s+into|update\s+\S+\s+set|delete\s+from)\s", re.I | re.DOTALL)
_CHANGES = re.compile(
    r"(insert|update|delete|replace|merge|upsert|truncate|create|alter|drop|put|findandmodify|batchwrite|bulkwrite"
    r"|[hm]?set|h?del|h?incr|decr|[lr]push|[lr]pop|[sxz]add|[sz]rem)",
    re.IGNORECASE,
)
_STATEMENTS = ("db.query.text", "db.statement", "sql.query", "cassandra.query")
_OPERATIONS = ("db.operation.name", "db.operation")
_TABLES = (
    "db.collection.name",
    "db.sql.table",
    "db.mongodb.collection",
    "db.cassandra.table",
    "aws.dynamodb.table_names",
)
_SCHEMAS = ("db.namespace", "db.name")
_DRIVER = re.compile(r"^(?:[\w-]+\.)*(?:query|execute|exec)(?::\s*|\s+|$)", re.IGNORECASE)
_SYSTEMS = ("db.system.name", "db.system")
_PATHS = ("http.route", "url.template", "url.path", "http.path", "http.target", "url.full", "http.url")
_TELLING = {*_STATEMENTS, *_OPERATIONS, *_TABLES, *_SYSTEMS}
LONGEST = 100_000  # characters of a name or statement that are read


class Work(NamedTuple):
    name: str
    sort: str  # "write" or "query" for a database, "request" for HTTP that changes something, else "span"
    statement: str = ""


def without_ids(name: str) -> str:
    """`/orders/17`, `/orders/:id` and `/orders/{order}` are one route."""
    return _IDS.sub("{id}", name)


def path_of(url: str) -> str:
    return re.split(r"[?#]", re.sub(r"^\w+://[^/?#]*", "", url), maxsplit=1)[0] or "/"


def attribute(span: Span, *names: str) -> str:
    for name in names:
        if name in span.attributes:
            return text(span.attributes[name])[:LONGEST]
    return ""


def work_of(span: Span) -> Work:
    name = span.name[:LONGEST]
    if not _TELLING.isdisjoint(span.attributes):
        return _database(name, *(attribute(span, *names) for names in (_STATEMENTS, _OPERATIONS, _TABLES, _SCHEMAS)))
    if re.fullmatch(r"\w+\.request(?: [A-Z]+)?", name) and attribute(span, *_PATHS):  # as in Datadog's `http.request`
        name = attribute(span, "http.request.method", "http.method") or name
    # Clients name a span after its method alone.
    return _other(name, attribute(span, *_PATHS) if len(name) < 13 and _METHOD.fullmatch(name) else "")


@lru_cache(maxsize=8192)
def _other(name: str, url: str) -> Work:
    if _SQL_AS_NAME.match(name):
        return _database(name, "", "", "", "")
    method = _METHOD.match(name)
    changes = method and method[1].upper() not in ("GET", "HEAD", "OPTIONS")
    name = f"{method[1].upper()} {path_of(url)}" if method and url else name
    return Work(without_ids(name) or "(no name)", "request" if changes else "span")


@lru_cache(maxsize=8192)
def _database(name: str, statement: str, operation: str, table: str, schema: str) -> Work:
    if _SQL_AS_NAME.match(name) or name == statement:
        name, statement = "", statement or name
    declared = f"{operation.upper()} {table}".strip()
    summary, writes = _summary(statement)
    if summary or declared:  # each driver has its own way to say "a query", such as `pg.query:SELECT shop`
        name = " ".join(word.removeprefix(f"{schema}.") for word in _DRIVER.sub("", name).split() if word != schema)
    # Whichever of name, attributes and statement changes, the work has changed; but say each thing once.
    said: list[str] = []
    for phrase in (without_ids(name), summary, declared):
        if not _words(phrase) <= _words(" ".join(said)):
            said = [*(earlier for earlier in said if not _words(earlier) <= _words(phrase)), phrase]
    writes = writes or bool(_CHANGES.match(operation or summary or name))
    return Work(": ".join(said) or "(no name)", "write" if writes else "query", statement)


@lru_cache(maxsize=8192)
def shape_of(statement: str) -> Shape:
    if _MONGO.match(statement):
        return document_shape(statement)
    if _SQL.match(_LITERALS.sub(" ", statement)):
        return sql_shape(_standard(statement))
    if _JSON_QUERY.match(statement):
        return Shape(paths=document_paths(statement) or "{}")
    return Shape(words=wording(statement)) if _HAS_TERMS.search(statement) else Shape()


def _standard(statement: str) -> str:
    """MySQL escapes a quote with a backslash, which in standard SQL may end a text."""
    return statement.replace("\\'", "") if statement.count("'") % 2 else statement


def _words(phrase: str) -> set[str]:
    return set(phrase.lower().split())


def _summary(statement: str) -> tuple[str, bool]:
    """A statement's operations and tables, such as "INSERT orders", and whether it writes."""
    if found := _MONGO.match(statement):
        verb, table = found["verb"] or found["command"], found["table"] or found["of"].strip("?")
        return f"{verb.upper()} {table}".strip(), bool(_CHANGES.match(verb))
    statement = _standard(statement)
    bare = " ".join(_LITERALS.sub(lambda found: " " if found[0][:2] in ("--", "/*") else "?", statement).split())
    if writes := [f"{verb.split()[0].upper()} {_table(table)}" for verb, table in _WRITE.findall(bare)]:
        return ", ".join(dict.fromkeys(writes)), True
    if not _SQL.match(bare):  # a Redis command, or COMMIT
        return "".join(re.findall(r"^[A-Za-z]+", bare)).upper(), False
    tables = sorted({_table(table) for table in _READ.findall(bare)})
    return f"SELECT {', '.join(tables)}" if tables else bare[:80], False


def _table(written: str) -> str:
    return re.sub(r"^(public|dbo|main)\.", "", re.sub(r'["`\[\]]', "", written).lower())
