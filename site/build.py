"""Building the site from the store. Only what has changed is drawn again, and no image is decoded."""

import gc
import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from ..store.database import Store
from ..store.lives import AppHistory, Life, app_histories
from ..store.queries import RunReport
from . import addresses
from .findings import Finding
from .folder import Folder, refuse_foreign
from .grid import grid, listed_cases
from .maps import AppMap
from .media import Links
from .steps import attempts_of, enlarged, fits_whole
from .theme import PLAIN, TEMPLATES, Theme, render

DETAIL = 30  # runs of each app that keep their case pages
STRIP = 14  # earlier runs in a case's history
BATCH = 50  # cases read at once
EARLIER_SCREENS = "select screenshot from results where step_id = ?"
NOTICE = b"<!--notice-->"
OUTDATED = (
    b'<p class="banner" role="alert">A later run was started and has not reported, so this page is out of date. '
    b"<code>twinrun site</code> brings it up to date.</p>"
)


@dataclass
class Built:
    files: dict[str, int]  # the whole site: each path, with its size in bytes
    written: int
    left_out: list[int]  # runs without case pages

    @property
    def size(self) -> int:
        return sum(self.files.values())


def mark_outdated(out: Path) -> None:
    """Say on the home page that a run has begun. The next build takes the notice away."""
    refuse_foreign(out)
    home = out / "index.html"
    if home.exists() and NOTICE in (text := home.read_bytes()):
        home.write_bytes(text.replace(NOTICE, OUTDATED, 1))


@contextmanager
def _collecting_seldom() -> Iterator[None]:
    """A build makes millions of short-lived records. Searching them for cycles as usual is a sixth of its time."""
    usual = gc.get_threshold()
    gc.set_threshold(50_000)
    try:
        yield
    finally:
        gc.set_threshold(*usual)


@_collecting_seldom()
def build_site(store: Store, out: Path, theme: Theme = PLAIN, *, detail: int | None = DETAIL) -> Built:
    """Every run gets a page. Case pages are for each app's last `detail` runs, and those of open findings."""
    with store.transaction(write=False):  # one moment's view, while a run goes on writing
        site = Site(store, Folder(out), theme)
        apps = app_histories(store)
        left_out = [run for app in apps for run in site.add_app(app, detail)]
        site.add_home(apps)
    site.folder.finish()
    return Built(site.folder.sizes, site.folder.written, sorted(left_out))


def _digest(*facts: object) -> str:
    return hashlib.sha256(repr(facts).encode(errors="replace")).hexdigest()[:16]


class Site:
    """A page's stamp covers all that it shows. Nothing but triage and pruning changes a run that has finished."""

    def __init__(self, store: Store, folder: Folder, theme: Theme):
        self.store, self.folder, self.theme = store, folder, theme
        self._links = {root: Links(store, folder, root, theme.include) for root in ("", "../")}
        self._states = lru_cache(4 * STRIP)(self._read_states)
        self._keys = lru_cache(4)(lambda run: {case.key for case in listed_cases(run.afresh())})
        self._runs: dict[int, str] = {}
        self._assets: dict[str, str] = {}
        folder.part("assets", None, self._add_assets)
        package = TEMPLATES.parent
        code = sorted([*TEMPLATES.glob("*.*"), *package.glob("site/*.py"), *package.glob("store/*.py")])
        settings = theme.title, theme.url, theme.tickets, theme.include, theme.secrets
        self._version = _digest(settings, self._assets, [path.read_bytes() for path in code])

    def _add_assets(self) -> None:
        for name, (data, suffix) in self.theme.assets().items():
            self._assets[name] = f"assets/{name}-{hashlib.sha256(data).hexdigest()[:10]}{suffix}"
            self.folder.write(self._assets[name], data)

    def _page(self, address: str, template: str, **context: Any) -> None:
        links = self._links["../" * address.count("/")]
        assets = {name: links.page(path) for name, path in self._assets.items()}
        latest = context["app"] and context["app"].latest
        self.folder.write(
            address, render(template, theme=self.theme, to=links, assets=assets, latest=latest, **context)
        )

    def _stamp(self, run: RunReport, *facts: object) -> str | None:
        # A run that did not finish may still gain steps, or the previews that it had no time to make.
        return _digest(self._version, self._runs[run.id], facts) if run.status == "finished" else None

    def add_home(self, apps: list[AppHistory]) -> None:
        context: dict[str, Any] = {"app": apps[0]} if len(apps) == 1 else {"app": None, "apps": apps}
        template = "overview.html" if len(apps) == 1 else "apps.html"
        self.folder.part("home", None, partial(self._page, "index.html", template, **context))

    def add_app(self, app: AppHistory, detail: int | None) -> list[int]:
        """Gives the runs whose detail is left out."""
        detailed = {run.id for run in (app.runs if detail is None else app.runs[-max(detail, 1) :])}
        detailed |= {life.run.id for life in app.lives.values() if life.open}
        for run in app.runs:
            query = "select count(*) from cases join attempts on case_id = cases.id where run_id = ? and pruned"
            pruned = run.row["pruned"] and self.store.value(query, [run.id])
            self._runs[run.id] = _digest(tuple(run.row), run.sighting_rows, pruned)
        for previous, run, following in zip([None, *app.runs], app.runs, [*app.runs[1:], None], strict=False):
            self._add_run(app, run, [previous, following], detailed=run.id in detailed)
        for life in app.lives.values():
            facts = [(run.id, run.row["uid"], row["state"], row["occurrences"]) for run, row in life.sightings]
            marks = self.store.rows("select boxed from marks where difference_id = ?", [life.last[1]["difference_id"]])
            pictures = [boxed for (boxed,) in marks]  # pruning takes them once it is fixed
            pictures += [shot for (shot,) in self.store.rows(EARLIER_SCREENS, [life.last[1]["good_step_id"]])]
            kin = [other.id for other in life.heirs + life.forerunners]
            stamp = self._stamp(life.run, facts, kin, pictures, life.state, len(life.timeline), life.run.id in detailed)
            self.folder.part(life.id, stamp, partial(self._finding, app, life, life.run.id in detailed))
        for part in ("", "findings", "review", "runs"):
            address, template = addresses.app_page(app.name, part), f"{part or 'overview'}.html"
            stamp = self._stamp(app.latest, [self._runs[run.id] for run in app.runs])
            settled = all(run.status != "running" for run in app.runs)
            self.folder.part(address, stamp if settled else None, partial(self._page, address, template, app=app))
        return [run.id for run in app.runs if run.id not in detailed]

    def _add_run(self, app: AppHistory, run: RunReport, neighbours: list[RunReport | None], *, detailed: bool) -> None:
        earlier = app.before(run, STRIP)
        history = [self._runs[other.id] for other in earlier] if detailed else []
        stamp = self._stamp(run, detailed, history, [other and other.id for other in (*neighbours, *earlier[-1:])])
        self.folder.part(f"run {run.id}", stamp, partial(self._run, app, run, earlier, neighbours, detailed))
        if detailed:
            whole = run is app.latest and fits_whole(run)
            stamp = self._stamp(run, history, whole)
            self.folder.part(f"cases {run.id}", stamp, partial(self._cases, app, run, earlier, whole))

    def _read_states(self, run: RunReport) -> dict[str, str]:
        return {case.key: case.state for case in run.afresh().cases}

    def _run(
        self,
        app: AppHistory,
        run: RunReport,
        earlier: list[RunReport],
        neighbours: list[RunReport | None],
        detailed: bool,
    ) -> None:
        run = run.afresh()
        rows = grid(run, [(other, self._states(other)) for other in earlier if detailed], detailed=detailed)
        previous, following = (other and addresses.run_page(other.id) for other in neighbours)
        context = {"run": run, "rows": rows, "detailed": detailed, "previous": previous, "following": following}
        self._page(addresses.run_page(run.id), "run.html", app=app, **context)
        if run.kind == "explore":
            self._page(addresses.map_page(run.id), "map.html", app=app, run=run, map=AppMap(run, self._links["../"]))

    def _cases(self, app: AppHistory, run: RunReport, earlier: list[RunReport], whole: bool) -> None:
        run, originals = run.afresh(), enlarged(run, whole=whole)
        rows = grid(run, [(other, self._states(other)) for other in earlier], detailed=False)
        pages = [addresses.case_page(run.id, row.case.key) for row in rows]
        around, sighted = [None, *pages, None], {found.id: found for found in run.findings}
        for start in range(0, len(rows), BATCH):
            batch = rows[start : start + BATCH]
            attempts = attempts_of(run, [row.case for row in batch], self._links["../"], originals)
            for place, row in enumerate(batch, start):
                context = {"case": row.case, "past": row.past, "attempts": attempts[row.case.id], "sighted": sighted}
                context |= {"previous": around[place], "following": around[place + 2]}
                self._page(pages[place], "case.html", app=app, run=run, **context)

    def _finding(self, app: AppHistory, life: Life, detailed: bool) -> None:
        previous, following = (id and addresses.finding_page(id) for id in life.run.neighbours[life.id])
        context = {"finding": Finding.of(life), "life": life}
        context |= {"linked": self._keys(life.run) if detailed else (), "previous": previous, "following": following}
        self._page(addresses.finding_page(life.id), "finding.html", app=app, **context)
