"""The trace oracle."""

import json
import random

import pytest
from documents import span, zipkin
from hypothesis import given, settings
from hypothesis import strategies as st

from twinrun.collector.config.data_rules import DataRules
from twinrun.collector.judges.documents import kind_of
from twinrun.collector.judges.trace.oracle import compare_traces
from twinrun.store.blobs import Blob

SEEDED = settings(max_examples=100, deadline=None, derandomize=True, database=None)
IDS = {"traceId", "spanId", "parentSpanId", "traceID", "spanID", "id", "parentId", "trace_id", "span_id", "parent_id"}
TIMES = {"startTimeUnixNano", "endTimeUnixNano", "startTime", "timestamp", "start", "duration"}


def blob(value):
    return Blob.of(value if isinstance(value, bytes) else json.dumps(value).encode(), "application/json")


def compare(left, right):
    return compare_traces(blob(left), blob(right), ("old", "new"), DataRules(), "trace")


def sql(statement, **more):
    return span("query", db_statement=statement, **more)


def titles(left, right):
    check = compare(zipkin(left), zipkin(right))
    assert (check.status == "pass") == (not check.differences)
    return [difference.title for difference in check.differences]


def afresh(value, chance, ids):
    """The same trace with other ids and times, and every list in another order."""
    if isinstance(value, list):
        return chance.sample([afresh(entry, chance, ids) for entry in value], len(value))
    if not isinstance(value, dict):
        return value
    fresh = {key: afresh(member, chance, ids) for key, member in value.items()}
    for key, member in value.items():
        if key in IDS and member:
            fresh[key] = ids.setdefault(member, type(member)(chance.getrandbits(60)))
        elif key in TIMES:
            fresh[key] = type(member)(chance.getrandbits(40))
    return fresh


def test_every_public_trace_equals_itself_with_fresh_ids_and_times(corpus):
    paths = sorted((corpus / "traces").iterdir())
    assert len(paths) >= 16
    for path in paths:
        text = path.read_text()
        documents = [*map(json.loads, text.splitlines())] if path.suffix == ".jsonl" else [json.loads(text)]
        assert kind_of(blob(path.read_bytes())) == "trace", path.name
        for seed in range(3):
            fresh = "\n".join(map(json.dumps, afresh(documents, random.Random(seed), {}))).encode()
            check = compare(path.read_bytes(), fresh)
            assert (check.status, check.differences) == ("pass", []), path.name


def test_one_trace_in_two_formats_and_from_two_drivers(corpus):
    def read(name):
        return (corpus / "traces" / f"{name}.json").read_bytes()

    assert compare(read("otlp_to_jaeger_input"), read("jaeger_from_otlp")).status == "pass"
    assert compare(read("datadog_django_psycopg2"), read("datadog_django_psycopg3")).status == "pass"
    halved = json.loads(read("jaeger_from_otlp"))
    halved["data"][0]["spans"].pop()
    assert compare(read("otlp_to_jaeger_input"), halved).status == "fail"


def test_a_database_span_added_anywhere_in_a_public_trace_is_the_one_finding(corpus):
    spans = json.loads((corpus / "traces" / "zipkin_smartthings-oauth-authorization.json").read_bytes())
    for parent in spans[::12]:
        added = {**parent, "id": "1", "parentId": parent["id"], "kind": "CLIENT", "shared": False, "name": "query"}
        [found] = compare(spans, [*spans, added | {"tags": {"db.statement": "SELECT 1 FROM stock"}}]).differences
        assert found.title.startswith("An extra query on new: “SELECT stock")


@pytest.mark.parametrize("exporter", ["otlp", "console"])
def test_a_query_added_under_the_real_sdk_is_found(exporter):
    from google.protobuf.json_format import MessageToJson
    from opentelemetry.exporter.otlp.proto.common.trace_encoder import encode_spans
    from opentelemetry.sdk.trace import TracerProvider
    from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

    def traced(*tables, form=exporter):
        provider, kept = TracerProvider(shutdown_on_exit=False), InMemorySpanExporter()
        provider.add_span_processor(SimpleSpanProcessor(kept))
        tracer = provider.get_tracer("shop")
        with tracer.start_as_current_span("GET /cart"):
            for table in tables:
                attributes = {"db.system.name": "sqlite", "db.query.text": f"SELECT * FROM {table} WHERE id = ?"}
                tracer.start_span("SELECT", attributes=attributes).end()
        spans = kept.get_finished_spans()
        return (
            MessageToJson(encode_spans(spans)) if form == "otlp" else "\n".join(s.to_json() for s in spans)
        ).encode()

    assert kind_of(blob(traced("carts"))) == "trace"
    assert compare(traced("carts", form="otlp"), traced("carts")).status == "pass"
    check = compare(traced("carts"), traced("carts", "prices"))
    assert [found.title for found in check.differences] == ["An extra query on new: “SELECT prices”"]
    drawn = [(bar["depth"], bar["name"], bar["change"]) for bar in check.data["spans"]["new"]]
    assert drawn == [(0, "GET /cart", ""), (1, "SELECT carts", ""), (1, "SELECT prices", "added")]


READ, LOAD = sql("SELECT * FROM items WHERE id = 7"), span("load", sql("select 1 from users"))


@pytest.mark.parametrize(
    ("left", "right", "found"),
    [
        (
            [READ],
            [sql(f"SELECT * FROM items WHERE id = {n}") for n in range(14)],
            "“SELECT items”: 1 query became 14 on new",
        ),
        ([LOAD], [LOAD] * 3, "“load”: 1 span became 3 on new"),
        ([READ, LOAD], [READ], "A missing span on new: “load”"),
        ([READ], [READ, span("again", READ)], "An extra span on new: “again”"),
        ([READ, LOAD], [span("cache", READ, LOAD)], "An extra span on new: “cache”"),
        ([span("a", LOAD), span("b")], [span("a"), span("b", LOAD)], "“load” moved on new"),
        ([span("a", READ, LOAD)], [span("b", READ, LOAD)], "The span “a” became “b” on new"),
        (
            [sql("INSERT INTO orders VALUES (1)")],
            [sql("UPDATE orders SET a = 1")],
            "The database write “INSERT orders” became “UPDATE orders” on new",
        ),
        (
            [span("save", db_operation="insert", db_sql_table="orders")],
            [span("save", db_operation="insert", db_sql_table="drafts")],
            "The database write “save: INSERT orders” became “save: INSERT drafts” on new",
        ),
        (
            [span("pay", span("card"))],
            [span("pay", span("card", error=True), error=True)],
            "“card” ends in an error on new but success on old",
        ),
        (
            [span("GET", http_url="http://a/x", http_status_code="200")],
            [span("GET", http_url="http://a/x?t=1", http_status_code="404")],
            "“GET /x” ends in success (HTTP 404) on new but success (HTTP 200) on old",
        ),
        ([span("pay", service="bank")], [span("pay", service="mock")], "The service “bank” is “mock” on new"),
        (
            [span("a", READ)] * 2,
            [span("a", READ, READ), span("a")],
            "The spans under “a” are arranged differently on new",
        ),
    ],
)
def test_one_change_is_one_finding(left, right, found):
    assert titles(span("root", *left), span("root", *right)) == [found]


def test_a_write_inside_a_missing_branch_is_named():
    assert titles(span("root", span("audit", sql("insert into log values (1)"))), span("root")) == [
        "A missing span on new: “audit”",
        "A missing database write on new: “INSERT log”",
    ]


@pytest.mark.parametrize(
    ("left", "right"),
    [
        (span("GET /orders/17"), span("GET /orders/:id")),
        (span("GET /orders/{order}"), span("get /orders/<int:pk>")),
        (span("job 0b8e7c1a-5f0e-4c57-9d55-0a1b2c3d4e5f"), span("job 9f1c2d3e-0000-4c57-9d55-ffffffffffff")),
        (READ, span("pg.query:SELECT shop", db_statement="select * from items where id = $1", db_name="shop")),
        (span("root", READ, LOAD), span("root", LOAD, READ)),
        (span("root", service="shop"), span("root", service="shop-rewritten")),
        (
            sql("select a from items where b = 'delete from x'"),
            sql('/* v2 */ SELECT a FROM "public"."items" WHERE b = 2'),
        ),
        (sql("INSERT INTO t (a) VALUES (1)"), sql("insert into `t` (`a`) values ($1), ($2);")),
        (sql("INSERT INTO t (a, b) VALUES (1, NULL)"), sql("insert into t (b, a) values (:b, %(a)s)")),
        (
            sql("SELECT a, b FROM t WHERE a IN (1, 2) AND (b != -1 OR c IS NULL) ORDER BY a ASC LIMIT 5"),
            sql(
                'select t0.b as x, t0."a" from t as t0 where ((c is null or t0.b <> @p)'
                " and (a = any($1))) order by a limit ?"
            ),
        ),
        (
            sql("SELECT o.id FROM orders o INNER JOIN users u ON o.uid = u.id WHERE u.n BETWEEN 1 AND 2"),
            sql("select orders.id from orders join users on orders.uid = users.id where users.n between ? and ?"),
        ),
        (sql("UPDATE t SET a = 1, b = 'x' WHERE id = 3"), sql("update t set b = $1::text, a = $2 where t.id = $3")),
        (sql('{"delete": "t", "q": {"id": 1}}'), sql('{"delete": "t", "q": {"id": "a:b"}, "lsid": {"uuid": "?"}}')),
    ],
)
def test_these_are_the_same_work(left, right):
    assert titles(left, right) == []


def test_order_matters_only_between_strictly_sequential_siblings_that_change_something():
    def request(first, read_at, first_at):
        return zipkin(span("root", sql(first, at=first_at), sql("select 1 from stock", at=read_at)))

    write, read = "update stock set n = 1", "select 1 from users"
    assert compare(request(write, (10, 30), (20, 40)), request(write, (30, 40), (10, 20))).status == "pass"
    reads = compare(request(read, (10, 20), (30, 40)), request(read, (30, 40), (10, 20)))
    assert (reads.status, len(reads.data["remarks"])) == ("pass", 1)
    [found] = compare(request(write, (10, 20), (30, 40)), request(write, (30, 40), (10, 20))).differences
    assert (found.kind, found.title.startswith("“UPDATE stock” ran before")) == ("review", True)


def test_datadog_ids_of_zero_and_loops():
    def datadog(*links):
        return [
            [{"trace_id": 0, "span_id": i, "parent_id": p, "name": n, "service": "s", "start": 1} for n, i, p in links]
        ]

    plain = datadog(("a", 1, 0), ("b", 2, 1))
    assert compare(plain, datadog(("a", 0, 0), ("b", 5, 0))).status == "pass"
    assert compare(plain, datadog(("a", 5, 0), ("b", 0, 5))).status == "pass"
    assert compare(plain, datadog(("a", 1, 0), ("b", 2, 0))).status == "fail"
    assert compare(plain, datadog(("a", 1, 2), ("b", 2, 1), ("c", 3, 3))).status == "fail"


def test_a_very_deep_trace_is_compared_and_drawn_in_part():
    chain = [{"traceId": "a", "id": str(n + 1), "parentId": str(n), "name": "step", "duration": 1} for n in range(3000)]
    check = compare(chain, chain[:-1])
    assert (len(check.differences), len(check.data["spans"]["old"])) == (1, 400)


@pytest.mark.parametrize(
    ("data", "why"),
    [
        (b"", "it is empty"),
        ([], "no spans"),
        ({"resourceSpans": []}, "no spans"),
        ({"data": None, "total": 0, "limit": 0, "offset": 0, "errors": [{"code": 404}]}, "no spans"),
        ({"message": "not found"}, "not an OTLP"),
        ({"resourceSpans": [{"scopeSpans": [{"spans": [{"name": "a"}]}]}]}, "a span has no 'spanId'"),
        (json.dumps(zipkin(READ)).encode() + b'\n[{"traceId": "a", "i', "not valid JSON"),
    ],
)
def test_two_equally_useless_traces_are_blocked(data, why):
    check = compare(data, data)
    assert (check.status, check.reason, why in check.detail) == ("blocked", "missing_evidence", True)


def trees(children):
    return st.builds(
        lambda name, inner, error: span(name, *inner, error=error), st.sampled_from("abc"), children, st.booleans()
    )


TREES = st.recursive(trees(st.just(())), lambda inner: trees(st.lists(inner, max_size=3)), max_leaves=5)


def canonical(node):
    return node[0], node[2], sorted(map(canonical, node[1]))


@SEEDED
@given(TREES, TREES)
def test_only_equal_shapes_pass(left, right):
    assert (titles(left, right) == []) == (canonical(left) == canonical(right))
    assert compare(zipkin(left, right), zipkin(right, left)[::-1]).status == "pass"


SAMPLES = [
    zipkin(span("root", READ)),
    [[{"trace_id": 1, "span_id": 1, "name": "a", "resource": "b", "type": "sql", "start": 1, "meta": {"a": "b"}}]],
    {"data": [{"spans": [{"spanID": "1", "operationName": "a", "references": [{}], "tags": [{"key": "a"}]}]}]},
    {
        "resourceSpans": [
            {"scopeSpans": [{"spans": [{"spanId": "1", "name": "a", "endTimeUnixNano": "5", "status": {}}]}]}
        ]
    },
]


def damaged(value, draw):
    if not value or not isinstance(value, list | dict) or not draw(st.integers(0, 5)):
        return draw(st.sampled_from([None, True, -1, 1e999, "", "NaN", [], [[]], {}, {"a": None}]))
    key = draw(st.sampled_from(range(len(value)) if isinstance(value, list) else list(value)))
    value = value.copy()
    value[key] = damaged(value[key], draw)
    return value


@SEEDED
@given(st.sampled_from(SAMPLES), st.data())
def test_damage_never_gives_a_traceback(sample, data):
    broken = damaged(sample, data.draw)
    assert kind_of(blob(broken)) in ("trace", "data")
    json.dumps(compare(sample, broken).data, allow_nan=False)


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE LOW_PRIORITY IGNORE @ SET x = 1",
        "UPDATE TOP (1) @ SET x = 1",
        "INSERT @ SELECT * FROM other",
        "DELETE o FROM @ o JOIN other",
        "COPY @ FROM STDIN",
        "db.@.insertOne({})",
        '{"delete": "@", "deletes": []}',
    ],
)
def test_a_write_to_another_table_is_found_in_any_dialect(statement):
    [title] = titles(*(span("root", sql(statement.replace("@", name))) for name in ("orders", "drafts")))
    assert title.startswith("The database write") and "orders” became" in title and "drafts” on new" in title


def test_a_table_is_told_from_the_words_around_it():
    columns = titles(sql("SELECT extract(year FROM made) FROM a"), sql("SELECT year(made) FROM a"))
    assert columns == ["“SELECT a” asks for other columns on new"]
    assert titles(sql(r"SELECT 'it\'s' FROM a"), sql(r"SELECT 'it\'s' FROM b")) != []


def test_a_request_named_after_its_library_is_known_by_its_method_and_path():
    calls = (span("http.request", http_method=method, http_url="http://a/x") for method in ("GET", "DELETE"))
    assert titles(*calls) == ["The span “GET /x” became “DELETE /x” on new"]


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("DELETE FROM t WHERE id = ?", "DELETE FROM t"),
        ("DELETE FROM t WHERE id = ?", "DELETE FROM t WHERE id > ?"),
        ("SELECT a FROM t WHERE id = ? AND tenant = ?", "SELECT a FROM t WHERE id = ?"),
        ("SELECT a FROM t WHERE a = 1 AND b = 2", "SELECT a FROM t WHERE a = 1 OR b = 2"),
        ("SELECT a FROM t WHERE a = 1 AND (b = 2 OR c = 3)", "SELECT a FROM t WHERE a = 1 AND b = 2 OR c = 3"),
        ("SELECT a FROM t WHERE gone IS NULL", "SELECT a FROM t WHERE gone IS NOT NULL"),
        ("SELECT a FROM t ORDER BY a, b", "SELECT a FROM t ORDER BY a DESC, b"),
        ("SELECT a FROM t LIMIT 1", "SELECT a FROM t"),
        ("SELECT a FROM t FOR UPDATE", "SELECT a FROM t"),
        ("SELECT DISTINCT a FROM t", "SELECT a FROM t"),
        ("SELECT a FROM t JOIN u ON t.id = u.id", "SELECT a FROM t LEFT JOIN u ON t.id = u.id"),
        ("UPDATE t SET paid = 1, at = 2 WHERE id = 3", "UPDATE t SET paid = 1 WHERE id = 3"),
        ("UPDATE t SET n = n - 1", "UPDATE t SET n = n + 1"),
        ("INSERT INTO t (a, b) VALUES (1, 2)", "INSERT INTO t (a) VALUES (1)"),
        ("INSERT INTO t (a) VALUES (1)", "INSERT INTO t (a) VALUES (1) ON CONFLICT DO NOTHING"),
        ("db.t.deleteMany({id: 1})", "db.t.deleteMany({})"),
    ],
)
def test_a_statement_of_another_shape_is_a_divergence(left, right):
    check = compare(*(zipkin(span("root", sql(statement))) for statement in (left, right)))
    [found] = check.differences
    assert (check.status, found.title.partition("” ")[2]) == ("fail", "has another shape on new")


def test_a_grpc_status_is_a_result_by_number_or_by_name():
    def pay(code):
        return span("GET /", span("Pay", rpc_grpc_status_code=code))

    assert titles(pay("5"), pay("NOT_FOUND")) == []
    assert titles(pay("0"), pay("5")) == ["“Pay” ends in success (gRPC NOT_FOUND) on new but success (gRPC OK) on old"]


def test_an_extra_span_is_told_with_what_it_did_so_that_only_that_is_accepted():
    def told(statement, **more):
        [extra] = compare(zipkin(span("GET /")), zipkin(span("GET /", sql(statement, **more)))).differences
        return extra.detail

    one = told("DELETE FROM c WHERE id = 1")
    assert one == told("DELETE FROM c WHERE id = 2")
    assert told("DELETE FROM c") != one != told("DELETE FROM c WHERE id = 1", error=True)


def redis(statement):
    return span("cache", db_system="redis", db_statement=statement)


def sent(topic):
    return span("publish", messaging_destination_name=topic)


def get(url):
    return span("GET", http_url=url)


@pytest.mark.parametrize(
    ("left", "right", "values"),
    [
        (redis("GET cart:17"), redis("GET user:17"), ("cart:?", "user:?")),
        (redis("SET cart:1 x EX 60"), redis("SET cart:1 x"), ("EX", "none")),
        (redis("GET a\nDEL a"), redis("GET a\nINCR a"), ("GET, DEL", "GET, INCR")),
        (redis("JSON.GET a"), redis("JSON.DEL a"), ("JSON.GET", "JSON.DEL")),
        (redis("SET cart:17 x EX 60"), redis("set cart:9f3a y ex 30"), None),
        (redis("SET cart:17 x EX 60"), redis("SET ? ? ? ?"), None),
        (sent("orders"), sent("orders-dlq"), ("orders", "orders-dlq")),
        (sent("amq.gen-Ab"), sent("amq.gen-Cd"), None),
        (sent("orders"), span("publish"), None),
        (get("https://pay.test/x"), get("https://sandbox.pay.test/x"), ("pay.test", "sandbox.pay.test")),
        (get("https://pay.test/x"), span("GET", url_path="/x", server_address="pay.test"), None),
        (get("http://localhost:81/x"), get("http://127.0.0.1:82/x"), None),
        (get("http://old.test/x"), get("http://new.test/x"), None),
    ],
)
def test_what_a_span_is_aimed_at_is_compared(left, right, values):
    roots = (span("GET /", one, http_host=f"{host}.test") for one, host in ((left, "old"), (right, "new")))
    check = compare(*map(zipkin, roots))
    assert [(found.expected, found.seen) for found in check.differences] == ([values] if values else [])


def test_a_root_that_is_a_client_has_called_its_host():
    both = [[zipkin(get(f"http://{host}/x"))[0] | {"kind": "CLIENT"}] for host in "ab"]
    assert [found.title for found in compare(*both).differences] == ["“GET /x” has another host on new: b, not a"]


@pytest.mark.parametrize(
    ("system", "left", "right", "kinds"),
    [
        ("elasticsearch", '{"query":{"term":{"tenant":"?"}}}', '{"query":{"match_all":{}}}', ["divergence"]),
        ("elasticsearch", '{"must":{"a":1},"not":{"b":1}}', '{"must":{"b":1},"not":{"a":1}}', ["divergence"]),
        ("elasticsearch", '{"query":{"term":{"tenant":7}}}', "{}", ["divergence"]),
        ("elasticsearch", '{"size":5,"query":{"term":{"t":"{a"}}}', '{"query": {"term": {"t": ?}}, "size": ?}', []),
        ("neo4j", "MATCH (o:Order {tenant: $t}) RETURN o", "MATCH (o:Order) RETURN o", ["review"]),
        ("neo4j", "MATCH (o:Order {tenant: $t}) RETURN o", "match (o:Order { tenant:'x' })\nreturn o", []),
        ("redis", 'SET cart:1 {"a": 1}', 'SET cart:2 {"b": 1}', []),
        ("postgresql", "SAVEPOINT s1", "SAVEPOINT sa_savepoint_1", []),
    ],
)
def test_a_query_in_any_language_is_compared(system, left, right, kinds):
    check = compare(*(zipkin(span("root", sql(statement, db_system=system))) for statement in (left, right)))
    assert [difference.kind for difference in check.differences] == kinds
