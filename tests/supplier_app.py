"""A small supplier-risk product: a JSON API, and a page that works each supplier's tier out for itself."""

import json
from contextlib import contextmanager
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler
from urllib.parse import parse_qsl, urlsplit

from support import serving, twinrun, write

TIER_SPEC = """\
title: A supplier's tier follows its score
source: docs/scoring.md#tiers             # where the rule is written; shown in the report
for_each: {get: /suppliers, items: "$[*]", as: s}     # under [api] url
derive:
  tier: '"Strong" if s.score >= 75 else "Moderate" if s.score >= 40 else "Weak"'
checks:
  - name: tier
    expected: tier
    api: s.label
    screen: {open: "/suppliers/{s.id}", read: {id: tier}}    # on every side; `steps:` may navigate instead
"""
NAMES = ("Alder Freight", "Birch Metals", "Cedar Labs", "Dune Energy", "Elm Textiles", "Fern Foods", "Gorse Paper")
HEAD = """<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<style>body { font: 17px system-ui; margin: 24px } dt { color: #667; margin-top: 14px } dd { margin: 0 }
#ring { width: 96px; line-height: 96px; border: 10px solid; border-radius: 50%; text-align: center; font-size: 32px }
.Strong { color: #15803d } .Moderate { color: #b45309 } .Weak { color: #b91c1c }</style>"""
SUPPLIER_PAGE = """<main></main><script>
fetch("/api" + location.pathname).then((reply) => reply.json()).then((s) => {
  const tier = TIER;
  document.querySelector("main").innerHTML = `<h1>${s.name}</h1><div id=ring class=${tier}>${s.score}</div>
    <dl><dt>Tier<dd id=tier class=${tier}>${tier}<dt>Country<dd>Norway</dl>`;
});
</script>"""


@dataclass
class Answer:
    body: object = None  # JSON, or a page when it is text
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Asked:
    method: str
    path: str
    query: dict
    headers: dict
    body: str


@contextmanager
def site(routes):
    """Serve `routes`: a path's JSON, page or `Answer`, or a function of the request that gives one.

    A path that ends in * takes anything there. Gives the address, and the list of requests.
    """
    asked = []

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        wbufsize = -1

        def do_GET(self):
            address = urlsplit(self.path)
            body = self.rfile.read(int(self.headers.get("content-length", 0))).decode()
            headers = {name.lower(): value for name, value in self.headers.items()}
            asked.append(request := Asked(self.command, address.path, dict(parse_qsl(address.query)), headers, body))
            route = routes.get(address.path, routes.get(address.path.rpartition("/")[0] + "/*", Answer({}, 404)))
            answer = route(request) if callable(route) else route
            answer = answer if isinstance(answer, Answer) else Answer(answer)
            page = isinstance(answer.body, str)
            data = (HEAD + answer.body if page else json.dumps(answer.body)).encode()
            self.send_response(answer.status)
            own = {"content-type": "text/html" if page else "application/json", "content-length": len(data)}
            for name, value in (own | answer.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(data)

        do_POST = do_GET

        def log_message(self, *arguments):
            pass

    with serving(Handler) as url:
        yield url, asked


def last_number(request):
    return int(request.path.rpartition("/")[2])


def suppliers(scores, *, api_strong=75, page_strong=75):
    """The product's routes. With `page_strong=None` the page shows the API's label. `scores` may change later."""

    def supplier(id):
        score = scores[id - 1]
        label = "Strong" if score >= api_strong else "Moderate" if score >= 40 else "Weak"
        return {"id": id, "name": NAMES[(id - 1) % len(NAMES)], "score": score, "label": label}

    own = f's.score >= {page_strong} ? "Strong" : s.score >= 40 ? "Moderate" : "Weak"'
    return {
        "/": "<h1>Suppliers</h1>",
        "/api/health": {"status": "ok"},
        "/api/suppliers": lambda request: [supplier(id) for id in range(1, len(scores) + 1)],
        "/api/suppliers/*": lambda request: supplier(last_number(request)),
        "/suppliers/*": SUPPLIER_PAGE.replace("TIER", own if page_strong else "s.label"),
    }


def project(url, *, web=False, config=""):
    """`config` follows the `url` of [api]. `web` may be the path of the side's own `url`."""
    timing = "[timing]\nquiet = 0.1\nchange = 0.3\npatience = 0.1\ndeadline = 20\n"
    side = f'{timing}[sides.web]\nplatform = "web"\nurl = "{url}{"/" if web is True else web}"\n' if web else ""
    write("twinrun.toml", f'app = "suppliers"\n{side}[api]\nurl = "{url}/api"\n{config}\n')


def verify(routes, spec=TIER_SPEC, *, web=False, config=""):
    """Run this spec, and any others in specs/, against these routes. The result also has `asked`."""
    with site(routes) as (url, asked):
        project(url, web=web, config=config)
        ran = twinrun("verify", write("specs/spec.yaml", spec).parent, "--json")
    ran.asked = asked
    return ran
