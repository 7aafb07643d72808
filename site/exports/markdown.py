"""Runs as Markdown, for a pull request or a job's summary."""

from collections.abc import Sequence

from ...store.lives import history_until
from ...store.queries import RunReport
from ..dialects import Markdown
from ..findings import Finding
from ..theme import finding_markdown, templates

MOST_FINDINGS = 25  # a comment on GitHub holds 65,536 characters


def run_markdown(runs: Sequence[RunReport], url: str = "") -> str:
    def told(run: RunReport) -> str:
        shown = [finding for finding in run.findings if not finding.accepted][:MOST_FINDINGS]
        findings = [finding_markdown(Finding(run, finding), url, full=False) for finding in shown]
        page = templates().get_template("summary.md")
        older = [life.sighting for life in history_until(run).still_open]
        return page.render(run=run, findings=findings, older=older, url=url, md=Markdown, most=MOST_FINDINGS).strip()

    return "\n\n".join(map(told, runs)) + "\n"
