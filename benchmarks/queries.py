"""Each named Datasette query on 1,000 runs of 50 cases of 10 steps on two sides.

Twenty runs are recorded by the real writer, with failures, blocks, retries and model calls, and are then repeated.
Give a path to keep the store and use it again.
"""

import asyncio
import random
import statistics
import sys
import tempfile
import time
from pathlib import Path

from twinrun.collector.results.findings import group
from twinrun.store import writing
from twinrun.store.blobs import Blob
from twinrun.store.browsing.serving import datasette_for, named_queries
from twinrun.store.database import Store
from twinrun.store.records import Case, Check, Difference, Evidence, Mark, ModelCall, Observation, Run, Side, Step

RUNS, RECORDED, CASES, STEPS, SCREENS = 1000, 20, 50, 10, 100_000
SIDES = ("ios", "android")
WORDS = ["Cart", "Total", "Backpack", "Checkout", "Address", "Payment", "Order", "Delivery", "Search", "Settings"]


def step(chance, run, case, number):
    made = Step(number, f'Tap "Item {case}.{number}"', f'"Page {case}.{number}" is shown', seconds=chance.random() * 3)
    broken = (case * STEPS + number + run // 4 * 7) % 25 == 0  # 20 defects at a time, each for four runs
    for side in SIDES:
        tree = Blob.of(f"{side} {case} {number}".encode(), "application/xml")
        made.evidence[side] = Evidence(made.do, made.expect, observations=[Observation(tree, None)])
        check = Check("expectation", (side,), "pass", decided_by=chance.choice(["code"] * 8 + ["memory", "model"]))
        if side == "android" and (broken or chance.random() < 0.002):
            title = f"Page {case}.{number} is not shown"
            check.status = "fail"
            check.differences = [Difference("failure", "screen", title, title, marks=[Mark(side)])]
        elif chance.random() < 0.002:
            check.status, check.reason = "blocked", chance.choice(["timeout", "device_error", "element_not_found"])
        if check.decided_by == "model":
            made.calls.append(ModelCall(chance.choice(["reasoner", "verifier"]), "a-model", side, cost_usd=0.01))
        made.checks.append(check)
    group("shop", made)
    return made


def record(store, chance, run):
    cases = [Case(f"case-{number}", f"Case {number}", STEPS, position=number) for number in range(CASES)]
    run_id, ids = writing.start_run(store, Run("run", "shop", [Side(name, name) for name in SIDES]), cases)
    for case, case_id in enumerate(ids):
        for _ in range(2):  # one retry
            attempt_id = writing.start_attempt(store, case_id)
            for number in range(1, STEPS + 1):
                writing.add_step(store, run_id, attempt_id, step(chance, run, case, number))
            if writing.finish_attempt(store, attempt_id) == "pass":
                break
    writing.finish_run(store, run_id, 600)


def repeat(store):
    """Copy every numbered row, with its id and its links moved on."""
    tables = [t for t in store.db.tables if any(key.other_table in ("runs", "steps") for key in t.foreign_keys)]
    tables += [store.db.table("attempts"), store.db.table("marks")]
    sizes = {table.name: table.count for table in tables}
    for table in tables:
        links = {"id": table.name} | {key.column: key.other_table for key in table.foreign_keys}
        values = [
            f"{name} + n * {sizes[links[name]]}" if links.get(name) in sizes else "uid || n" if name == "uid" else name
            for name in table.columns_dict
        ]
        store.rows(
            f"with recursive copies(n) as (select 1 union all select n + 1 from copies limit {RUNS // RECORDED - 1})"
            f" insert into {table.name} select {', '.join(values)} from copies cross join {table.name}"
        )
    store.rows("update runs set started = strftime('%Y-%m-%dT%H:%M:%S+00:00', '2024-01-01', id || ' days')")
    store.rows("update sides set build = (run_id + 1) / 2")


def build(path):
    chance = random.Random(1)
    with Store(path, create=True) as store:
        store.rows("pragma foreign_keys = off")
        with store.transaction():
            for run in range(RECORDED):
                record(store, chance, run)
            repeat(store)
            others = [store.put(Blob.of(str(number).encode(), "application/xml")) for number in range(SCREENS)]
            for tree in others + [tree for [tree] in store.rows("select distinct tree from observations")]:
                text = "\n".join(f"{chance.choice(WORDS)} ${chance.randrange(10_000) / 100}" for _ in range(12))
                store.insert("screens", {"tree": tree, "text": text})


async def measure(path):
    datasette = datasette_for(path)
    await datasette.invoke_startup()

    async def cost(url, params):
        times = []
        for _ in range(5):
            started = time.process_time()
            response = await datasette.client.get(url, params=params)
            times.append(1000 * (time.process_time() - started))
            assert response.status_code == 200, response.text
        return statistics.median(times), response

    queries = named_queries()
    asked = [(name, {}) for name in queries if name != "search"]
    asked += [("search", {"text": text}) for text in ("total", "backpack $29.99", "nowhere", "€")]
    asked += [(name, {"runs": RUNS}) for name, query in queries.items() if "runs" in query]
    print(f"{'Median ms of CPU':44}{'rows':>6}{'JSON':>7}{'page':>7}")
    for name, params in asked:
        data, response = await cost(f"/{path.stem}/{name}.json", params)
        page, _ = await cost(f"/{path.stem}/{name}", params)
        label = " ".join([name, *(f"{key}={value}" for key, value in params.items())])
        print(f"{label:44}{len(response.json()['rows']):6}{data:7.0f}{page:7.0f}")


def main(path=None):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(path or Path(folder, "twinrun.db"))
        if not path.exists():
            build(path)
        asyncio.run(measure(path))


if __name__ == "__main__":
    main(*sys.argv[1:])
