"""Running cases on small pages in real Chromium."""

from pathlib import Path

from support import serving, twinrun, write

HEAD = '<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
QUICK = "[timing]\npatience = 0.2\ndeadline = 20\n"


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
    with serving(Path("www").resolve()) as url:
        project(url, **options)
        return twinrun("run", "--json", *arguments)
