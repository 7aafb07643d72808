"""A run or a finding as one HTML file with everything inside it."""

from ...store.database import Store
from ...store.errors import InputError
from ...store.lives import AppHistory, Life
from ...store.queries import RunReport, all_runs
from ..addresses import finding_page, run_page
from ..findings import Finding
from ..grid import grid
from ..media import Embedded, data_address
from ..theme import LOGOS, Theme, render
from .markdown import finding_markdown

MOST_FINDINGS = 40  # with their pictures: about 5 MB, which any mail server takes


def find_life(store: Store, finding: str) -> Life:
    app = store.value("select app from findings where id = ?", [finding])
    runs = [run for run in all_runs(store) if run.app == app]
    if not runs or not (life := AppHistory(app, runs).lives.get(finding)):
        raise InputError(f"{store.path}: there is no finding {finding}. Copy its id from the report, or check --store.")
    return life


def run_file(run: RunReport, theme: Theme) -> bytes:
    findings = [(Finding(run, found), found.state) for found in run.findings[:MOST_FINDINGS]]
    return _file(run, findings, theme, alone=False, rows=grid(run, [], detailed=True), address=run_page(run.id))


def finding_file(life: Life, theme: Theme) -> bytes:
    findings = [(Finding(life.run, life.sighting), life.state)]
    return _file(life.run, findings, theme, alone=True, address=finding_page(life.id))


def _file(run: RunReport, findings: list[tuple[Finding, str]], theme: Theme, **context: object) -> bytes:
    files = theme.assets()
    logo, suffix = files.pop("logo")
    return render(
        "share.html",
        app=None,
        run=run,
        theme=theme,
        to=Embedded(run.store, [finding.sighting.id for finding, _ in findings]),
        assets={name: data.decode() for name, (data, _) in files.items()} | {"logo": data_address(logo, LOGOS[suffix])},
        findings=[(finding, finding_markdown(finding, theme.url), state) for finding, state in findings],
        most=MOST_FINDINGS,
        **context,
    )
