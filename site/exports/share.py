"""A run or a finding as one HTML file with everything inside it."""

from ...store.database import Store
from ...store.errors import InputError
from ...store.lives import AppHistory, Life, history_until
from ...store.queries import RunReport, all_runs
from ..addresses import finding_page, run_page
from ..findings import Finding
from ..grid import grid
from ..media import Embedded, data_address
from ..theme import LOGOS, Theme, render

MOST_FINDINGS = 40  # with their pictures: about 5 MB, which any mail server takes


def find_life(store: Store, finding: str) -> Life:
    app = store.value("select app from findings where id = ?", [finding])
    runs = [run for run in all_runs(store) if run.app == app]
    if not runs or not (life := AppHistory(app, runs).lives.get(finding)):
        raise InputError(f"{store.path}: there is no finding {finding}. Copy its id from the report, or check --store.")
    return life


def run_file(run: RunReport, theme: Theme) -> bytes:
    """With what earlier runs left open, which a run of a few cases does not show."""
    app = history_until(run)
    findings = [*(Finding(run, found) for found in run.findings), *map(Finding.of, app.still_open)][:MOST_FINDINGS]
    rows = grid(run, [], detailed=True)
    return _file(run, findings, theme, history=app, rows=rows, address=run_page(run.id))


def finding_file(life: Life, theme: Theme) -> bytes:
    return _file(life.run, [Finding.of(life)], theme, history=None, address=finding_page(life.id))


def _file(run: RunReport, findings: list[Finding], theme: Theme, **context: object) -> bytes:
    files = theme.assets()
    logo, suffix = files.pop("logo")
    return render(
        "share.html",
        app=None,
        run=run,
        latest=run,
        theme=theme,
        to=Embedded(run.store, [finding.sighting.id for finding in findings], theme.include),
        assets={name: data.decode() for name, (data, _) in files.items()} | {"logo": data_address(logo, LOGOS[suffix])},
        findings=findings,
        most=MOST_FINDINGS,
        **context,
    )
