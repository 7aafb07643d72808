"""The data, trace, HTTP and golden oracles on large inputs, as whole commands with their store and report.

Usage: python benchmarks/oracles.py [SCALE]. At 1: a 20 MB state file, 50,000 spans, 10,000 requests, 100,000 fixtures.
"""

import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import timed

COMMAND = [sys.executable, "-m", "twinrun.cli.main"]
PORT = "import sys, json\nfor line in sys.stdin: print(json.dumps({'total': int(json.loads(line)['cents'] / 2 + 0.5)}))"


def state(count, wrong):
    chance = random.Random(1)
    return {
        "orders": [
            {
                "id": f"order-{n}",
                "customer": {"name": f"Customer {chance.random()}", "active": n % 3 == 0},
                "lines": [{"sku": f"s{k}", "price": round(chance.random() * 99, 2), "tax": wrong(n)} for k in range(3)],
            }
            for n in range(count)
        ]
    }


def trace(count, extra):
    chance, spans = random.Random(extra), []
    for n in range(count + extra):
        trace_id, root = f"{n // 50:032x}", n % 50 == 0 and n < count
        parent = "" if root else f"{min(n, count - 1) // 50 * 50 + 1:016x}"
        statement = {"key": "db.query.text", "value": {"stringValue": f"SELECT * FROM t{n % 7} WHERE id = {n}"}}
        start = 1_700_000_000 * 10**9 + n * 1000 + chance.randrange(500)
        span = {"traceId": trace_id if n < count else spans[-1]["traceId"], "spanId": f"{n + 1:016x}"}
        span |= {"parentSpanId": parent, "name": f"GET /orders/{n}" if root else "SELECT"}
        span |= {"startTimeUnixNano": str(start), "endTimeUnixNano": str(start + (50_000 if root else 900))}
        spans.append(span | {"attributes": [] if root else [statement]})
    return {"resourceSpans": [{"scopeSpans": [{"spans": spans}]}]}


def har(count, price):
    def entry(n):
        content = {"mimeType": "application/json", "text": json.dumps({"id": n, "price": price, "about": "x" * 500})}
        return {
            "request": {"method": "GET", "url": f"http://a/items/{n}"},
            "response": {"status": 200, "content": content},
        }

    return {"log": {"entries": [*map(entry, range(count))]}}


def measure(name, files, *arguments):
    with tempfile.TemporaryDirectory() as folder:
        for path, text in files.items():
            Path(folder, path).write_text(text)
        ran = []
        command = [*COMMAND, *arguments, "--json"]
        took = timed(lambda: ran.append(subprocess.run(command, cwd=folder, capture_output=True, text=True)))
    size, found = len(next(iter(files.values()))) / 1e6, len(json.loads(ran[0].stdout)["findings"])
    print(f"{name} ({size:.1f} MB): {took}; findings: {found}", flush=True)


def compare(name, left, right):
    measure(name, {"a.json": json.dumps(left), "b.json": json.dumps(right)}, "compare", "a.json", "b.json")


def main(scale=1.0):
    orders, spans, requests, cases = (int(count * scale) for count in (87_000, 50_000, 10_000, 100_000))
    compare("State of one order", state(1, lambda n: 1), state(1, lambda n: 2))
    truth = state(orders, lambda n: 1)
    compare("State, one order wrong", truth, state(orders, lambda n: 1 + (n == orders // 2)))
    compare("State, every line wrong", truth, state(orders, lambda n: 2))
    compare(f"Trace of {spans:,} spans, one more query", trace(spans, 0), trace(spans, 1))
    compare(f"HAR of {requests:,} requests, every body wrong", har(requests, 1), har(requests, 2))
    lines = (json.dumps({"input": {"cents": n}, "expected": {"total": round(n / 2)}}) for n in range(cases))
    files = {"f.jsonl": "\n".join(lines), "port.py": PORT}
    measure(
        f"{cases:,} fixtures, a quarter wrong", files, "golden", "f.jsonl", "--against", f"{sys.executable} port.py"
    )


if __name__ == "__main__":
    for scale in sys.argv[1:] or (0.1, 1):
        main(float(scale))
