"""What each table and column means, read from the comments in the schema itself."""

import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from ..database import Store

PREFACE = """# The store's schema

Generated from `store/schema.sql` by `python -m twinrun.store.browsing.schema_notes > docs/schema.md`.

Every way of checking writes the same records: a run has cases, a case has attempts, an attempt has steps, and a step
has one result a side and any number of checks. A check's differences are grouped into findings. `screens_fts` and
`logs_fts` are full-text indexes. For trends, start from the view `trend_runs`; its `series` is the app, kind and
labels.
"""


@dataclass
class SchemaColumn:
    name: str
    type: str
    description: str
    refers_to: str  # a table, or empty


@dataclass
class SchemaTable:
    name: str
    description: str
    columns: list[SchemaColumn]


def describe(store: Store) -> list[SchemaTable]:
    """The tables and views that have a comment, in the schema's order. SQLite keeps each statement as written."""
    tables = []
    for name, sql in store.rows("select name, sql from sqlite_master where type in ('table', 'view') order by rowid"):
        heading, _, body = sql.partition("\n")
        if "-- " in heading:
            comments = dict(re.findall(r"^\s*(?:.* as (?=\w+,?  --))?(\w+)\b.*-- (.*)$", body, re.MULTILINE))
            comments |= dict(re.findall(r", (\w+) [^,/]*/\* (.*?) \*/", body))  # those that a migration added
            links = dict(map(tuple, store.rows('select "from", "table" from pragma_foreign_key_list(?)', [name])))
            columns = [
                SchemaColumn(column, type.lower(), comments.get(column, ""), links.get(column, ""))
                for column, type in store.rows("select name, type from pragma_table_info(?)", [name])
            ]
            tables.append(SchemaTable(name, heading.partition("-- ")[2], columns))
    return tables


def reference() -> str:
    """The schema's page in the manual."""
    with TemporaryDirectory() as folder, Store(Path(folder, "empty.db"), create=True) as store:
        tables = describe(store)
    lines = [PREFACE]
    for table in tables:
        lines += [f"## {table.name}\n\n{table.description}.\n", "| Column | Type | Meaning |", "|---|---|---|"]
        for column in table.columns:
            link = f" → [{column.refers_to}](#{column.refers_to})" if column.refers_to else ""
            lines.append(f"| `{column.name}` | {column.type}{link} | {column.description} |")
        lines.append("")
    return "\n".join(lines).rstrip()


if __name__ == "__main__":
    print(reference())
