"""Stores from every release still open, and the manual matches the schema."""

import gzip
import re
from pathlib import Path

import pytest
from fixtures.history import rows
from support import ROOT, twinrun

from twinrun.store import memory
from twinrun.store.browsing import schema_notes
from twinrun.store.browsing.serving import named_queries
from twinrun.store.database import Store
from twinrun.store.migrations import migrations
from twinrun.store.reading import read_attempts
from twinrun.store.truths import read_truth

RELEASED = sorted((ROOT / "tests" / "fixtures").glob("store-*.db.gz"))


def structure(store):
    statements = store.rows("select sql from sqlite_master where sql is not null")
    return sorted(" ".join(re.sub("--.*", "", sql).split()) for [sql] in statements)


@pytest.mark.parametrize("fixture", RELEASED, ids=lambda path: path.name)
def test_a_released_store_opens_whole(fixture):
    Path("twinrun.db").write_bytes(gzip.decompress(fixture.read_bytes()))
    with Store(Path("twinrun.db")) as store, Store(Path("new.db"), create=True) as new:
        assert structure(store) == structure(new), "The format changed without a migration."
        attempts = list(read_attempts(store, 3))
        assert [(a.case.title, a.steps[0].outcome) for a in attempts] == [("Home", "pass"), *[("Cart", "diverged")] * 2]
        assert attempts[0].steps[0].evidence["ios"].attachments["state"].data == b'{"page": "home"}'
        assert read_truth(store, "original").steps("cart")[0].evidence["ios"].after.screenshot.data[1:4] == b"PNG"
        assert memory.recall(store, "a-key") == {"kept": True}
    assert rows("select run_id, state from sightings") == [(3, "new")]
    assert (twinrun("store", "check").code, twinrun("site").code) == (0, 0)
    assert twinrun("regrade", 3, "--json").statuses("android") == ["pass", "fail"]


def test_a_migration_that_fails_changes_nothing(monkeypatch):
    Path("twinrun.db").write_bytes(before := gzip.decompress(RELEASED[0].read_bytes()))
    monkeypatch.setattr(migrations, "_migrations", list(migrations._migrations))
    migrations(name="m998_works")(lambda db: db.execute("alter table runs add column more"))
    migrations(name="m999_fails")(lambda db: db.execute("alter table nowhere add column more"))
    assert (twinrun("store", "check").code, Path("twinrun.db").read_bytes()) == (2, before)


def test_the_manual_is_up_to_date():
    page = (ROOT / "docs" / "schema.md").read_text(encoding="utf-8")
    assert page.rstrip() == schema_notes.reference(), "Run: python -m twinrun.store.describing > docs/schema.md"
    manual = (ROOT / "docs" / "datasette.md").read_text(encoding="utf-8")
    listed = re.findall(r"^\| `(\w+)` \|.*\| (\w+) \|$", manual, re.MULTILINE)
    assert listed == [(name, str(query.get("runs", "all"))) for name, query in named_queries().items()]
    Path("twinrun.db").write_bytes(gzip.decompress(RELEASED[0].read_bytes()))
    assert {row[2] for row in rows(re.search(r"```sql\n(.*?)```", manual, re.DOTALL)[1])} >= {"Total: $24.99"}
