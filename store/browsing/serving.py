"""Datasette, set up for one store: described tables, facets and the named queries."""

import re
import sqlite3
from pathlib import Path
from typing import Any

import yaml
from datasette.app import Datasette
from datasette.database import Database
from datasette.plugins import pm

from ..database import Store, address
from ..writing import close_abandoned_runs
from . import plugin
from .charts import charts
from .schema_notes import describe

BROWSING = Path(__file__).parent

RECENT = """with regraded as materialized (
  select regrade_of as id, max(id) as judged from runs where regrade_of and status = 'finished' group by regrade_of
), recent as materialized (
  select * from (
    select trend_runs.*, coalesce(judged, id) as judged,
      row_number() over (partition by series order by started desc, id desc) as age
    from trend_runs left join regraded using (id) where :app in ('', app)
  ) where {window}
)
"""
FIRST_PAGE = re.compile(
    r"(?P<sorted>select [\w\[\], ]+ from (?P<table>\w+) (where (?!.* union ).* )?order by [\w\[\]]+( desc)?)"
    r"(?P<limit> limit \d+)"
)
FACETS = {
    "runs": ["app", "kind", "status", "branch"],
    "sides": ["platform", "device", "build"],
    "cases": ["outcome", "flaky", "mark"],
    "steps": ["outcome", "twin", "phase"],
    "results": ["side", "status", "reason", "decided_by"],
    "checks": ["oracle", "status", "decided_by"],
    "actions": ["verb", "decided_by"],
    "findings": ["app", "family"],
    "differences": ["kind", "family"],
    "sightings": ["state", "kind", "severity", "at_fault", "owner"],
    "marks": ["side"],
    "model_calls": ["role", "model", "outcome"],
    "memory": ["kind"],
}
LABELS = {"runs": "started", "steps": "action", "checks": "oracle", "shards": "shard"}
NEWEST_FIRST = {"results": "step_id", "sightings": "run_id", "tallies": "run_id", "costs": "run_id"}
HIDDEN = ("_sqlite_migrations", "sqlite_sequence", "derived")
SETTINGS = {
    "sql_time_limit_ms": 30_000,  # there is one reader, and it is their own machine
    "facet_time_limit_ms": 2_000,
    "suggest_facets": False,
    "default_page_size": 50,
    "max_returned_rows": 5_000,
    "truncate_cells_html": 300,
    "default_cache_ttl": 0,  # a run may be writing
}


class ReadOnly(Database):  # type: ignore[misc]
    """Datasette puts the path into a URI as it is, which goes wrong for `#`, `?` and `%`."""

    def connect(self, write: bool = False) -> sqlite3.Connection:
        return sqlite3.connect(f"{address(Path(self.path))}&mode=ro", uri=True, check_same_thread=False)

    async def execute(self, sql: str, *arguments: Any, **options: Any) -> Any:
        """Datasette breaks ties by the key from a table's second page on. Unless the first does too, rows get lost."""
        if page := FIRST_PAGE.fullmatch(sql):
            keys = await self.primary_keys(page["table"]) if await self.table_exists(page["table"]) else None
            if keys is not None:
                sql = f"{page['sorted']}, {', '.join(keys or ['rowid'])}{page['limit']}"
        return await super().execute(sql, *arguments, **options)


def named_queries() -> dict[str, dict[str, Any]]:
    queries: dict[str, dict[str, Any]] = yaml.safe_load((BROWSING / "queries.yaml").read_text(encoding="utf-8"))
    for query in queries.values():
        if "recent" in query["sql"]:
            latest = f"age <= iif(:runs + 0 > 0, :runs + 0, {query.get('runs', 'age')})"
            query["sql"] = RECENT.format(window="true" if query.get("whole_history") else latest) + query["sql"]
        query["hide_sql"] = True
    return queries


def datasette_for(path: Path) -> Any:
    with Store(path) as store:  # refuses what is not a store, and brings an old one up to date
        close_abandoned_runs(store)
        tables = _tables(store)
    name = re.sub(r"[^A-Za-z0-9_-]", "-", path.stem)  # Datasette reads a dot in an address as the start of a format
    queries = named_queries()
    if not pm.is_registered(plugin):
        pm.register(plugin)
    # Where rich is installed, Datasette prints a traceback even for a 404. A real error still gets a plain one.
    pm.get_plugin("datasette.handle_exception").rich = None
    datasette = Datasette(
        metadata={
            "title": "twinrun",
            "extra_css_urls": ["/-/twinrun/style.css"],
            "databases": {name: {"tables": tables, "queries": queries}},
        },
        settings=SETTINGS,
        template_dir=str(BROWSING),
        static_mounts=[("-/twinrun", str(BROWSING))],
    )
    datasette.jinja_env.globals |= {"charts": charts, "named_queries": queries}
    datasette.remove_database("_memory")
    datasette.add_database(ReadOnly(datasette, str(path.resolve())), name=name)
    return datasette


def _tables(store: Store) -> dict[str, dict[str, Any]]:
    tables: dict[str, dict[str, Any]] = {}
    for table in describe(store):
        numbered = any((column.name, column.type) == ("id", "integer") for column in table.columns)
        tables[table.name] = {
            "description": f"{table.description}.",
            "columns": {column.name: column.description for column in table.columns if column.description},
            "facets": FACETS.get(table.name, []),
            "label_column": LABELS.get(table.name),
            "sort_desc": "id" if numbered else NEWEST_FIRST.get(table.name),
        }
    return tables | {name: tables.get(name, {}) | {"hidden": True} for name in HIDDEN}
