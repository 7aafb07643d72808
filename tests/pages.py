"""Running cases on small pages in real Chromium."""

import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from support import QuietFiles, serving, twinrun, write

HEAD = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
QUICK = "[timing]\npatience = 0.2\ndeadline = 20\n"


class Backend(QuietFiles):
    """Serves www/. /slow answers `t` after `s` seconds, with the `status`; /dl gives it as a file; a POST redirects."""

    def __init__(self, *arguments):
        with suppress(ConnectionError):
            super().__init__(*arguments, directory=Path("www").resolve())

    def do_POST(self):
        self.send_response(302)
        self.send_header("location", self.path)
        self.end_headers()

    def do_GET(self):
        address = urlsplit(self.path)
        if address.path not in ("/slow", "/dl"):
            return super().do_GET()
        query = dict(parse_qsl(address.query))
        time.sleep(float(query.get("s", 0)))
        self.send_response(int(query.get("status", 200)))
        self.send_header("content-type", "text/html")
        if address.path == "/dl":
            self.send_header("content-disposition", "attachment; filename=export.csv")
        self.end_headers()
        return self.wfile.write(query.get("t", "").encode())


def project(url, *, settings="", timing=QUICK, each="", **pages):
    for name, body in pages.items():
        write(f"www/{name}.html", HEAD + body)
    sides = "".join(f'[sides.{name}]\nplatform = "web"\nurl = "{url}/{name}.html"\n{each}\n' for name in pages)
    write("twinrun.toml", f"{settings}\n{timing}\n{sides}")


def case(*steps, title="A case"):
    """Each step is an action, or an action and its expectation."""
    lines = [f"# {title}"]
    for number, step in enumerate(steps, 1):
        do, expect = (step, "") if isinstance(step, str) else step
        lines += (
            [f"{number}. {do}", f"   - Expect: {expect}"][: 1 + bool(expect)] if do else [f"{number}. Expect: {expect}"]
        )
    return write(f"cases/{title.lower().replace(' ', '-')}.md", "\n".join(lines) + "\n")


def run_on(*arguments, **options):
    with serving(Backend) as url:
        project(url, **options)
        return twinrun("run", "--json", *arguments)
