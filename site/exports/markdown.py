"""Findings and runs as Markdown: for a ticket, a pull request and a chat message."""

import re
from collections.abc import Sequence
from urllib.parse import quote

from ...store.queries import RunReport
from ..findings import Finding
from ..theme import templates

MOST_FINDINGS = 25  # a comment on GitHub holds 65,536 characters
MOST_CHARACTERS = 400  # of any one text


class Markdown:
    """Users' text stays text: it makes no link, tag, table, heading or mention."""

    @classmethod
    def text(cls, text: str) -> str:
        text = re.sub(r"[\\`*\[\]<&|~]|(?<![^\W_])_|_(?![^\W_])|^[#+=>-]|#$", r"\\\g<0>", _one_line(text))
        return re.sub(r"(?<!\w)@(?=\w)", "@\u2060", re.sub(r"^(\d+)([.)] )", r"\1\\\2", text))

    @classmethod
    def title(cls, text: str, url: str) -> str:
        return f"### [{cls.text(text)}]({_address(url)})" if url else f"### {cls.text(text)}"

    @classmethod
    def bold(cls, text: str) -> str:
        return f"**{cls.text(text)}**"


class Slack(Markdown):
    """Slack has its own links and no backslash escapes. Only text in angle brackets can call anyone."""

    @classmethod
    def text(cls, text: str) -> str:
        return _one_line(text).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")

    @classmethod
    def title(cls, text: str, url: str) -> str:
        return f"*<{_address(url)}|{cls.text(text)}>*" if url else cls.bold(text)

    @classmethod
    def bold(cls, text: str) -> str:
        return f"*{cls.text(text)}*"


def _one_line(text: str) -> str:
    text = "".join(c if c.isprintable() else " " for c in text.strip()[: MOST_CHARACTERS + 1])
    return text if len(text) <= MOST_CHARACTERS else text[: MOST_CHARACTERS - 1] + "…"


def _address(url: str) -> str:
    return quote(url, safe=":/?#@!$&=+,;%~")


def finding_markdown(finding: Finding, url: str = "", *, full: bool = True, dialect: type[Markdown] = Markdown) -> str:
    """`url` is the published site's. Only the `full` form has the steps to reproduce."""
    return templates().get_template("finding.md").render(finding=finding, url=url, full=full, md=dialect).strip()


def run_markdown(runs: Sequence[RunReport], url: str = "") -> str:
    def told(run: RunReport) -> str:
        shown = [finding for finding in run.findings if not finding.accepted][:MOST_FINDINGS]
        findings = [finding_markdown(Finding(run, finding), url, full=False) for finding in shown]
        page = templates().get_template("summary.md")
        return page.render(run=run, findings=findings, url=url, md=Markdown, most=MOST_FINDINGS).strip()

    return "\n\n".join(map(told, runs)) + "\n"
