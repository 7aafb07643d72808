"""What each table and column means, read from the comments in the schema itself."""

import re
from dataclasses import dataclass

from .database import Store


@dataclass
class Column:
    name: str
    type: str
    description: str
    refers_to: str  # a table, or empty


@dataclass
class Table:
    name: str
    description: str
    columns: list[Column]


def describe(store: Store) -> list[Table]:
    """The tables and views that have a comment, in the schema's order. SQLite keeps each statement as written."""
    tables = []
    for name, sql in store.rows("select name, sql from sqlite_master where type in ('table', 'view') order by rowid"):
        heading, _, body = sql.partition("\n")
        if "-- " in heading:
            comments = dict(re.findall(r"^\s*(\w+) .*-- (.*)$", body, re.MULTILINE))
            links = dict(map(tuple, store.rows('select "from", "table" from pragma_foreign_key_list(?)', [name])))
            columns = [
                Column(column, type.lower(), comments.get(column, ""), links.get(column, ""))
                for column, type in store.rows("select name, type from pragma_table_info(?)", [name])
            ]
            tables.append(Table(name, heading.partition("-- ")[2], columns))
    return tables
