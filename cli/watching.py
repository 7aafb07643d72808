"""Repeating `run`, `compare` or `golden` as its inputs change.

Each check is a process of its own, exactly as if it had been typed, so a fault in one never ends the watch.
"""

import subprocess
import sys
import threading
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

import click

from ..collector.config.settings import Config, load_config
from ..collector.judges.data.findings import plural
from ..collector.workflows.watch import changed_cases, command_inputs, run_inputs
from ..site.watching import watch
from ..site.wording import listed
from ..store.database import Store
from ..store.errors import InputError
from ..store.inputs import Inputs
from ..store.queries import FAILING, RunReport
from .options import DEFAULT_CONFIG
from .terminal import MOST_FINDINGS, line

WRAPPED = ("run", "compare", "golden")
SLOWEST_BUILD = 60  # seconds that files may keep changing before they are checked as they stand
GOLDEN_STEP = """
select steps.id from cases join attempts on case_id = cases.id and final join steps on attempt_id = attempts.id
join checks on step_id = steps.id and oracle = 'golden' where cases.run_id = ? and key = ?
"""


class Watched:
    def __init__(self, ctx: click.Context, arguments: Sequence[str], also: Sequence[Path]):
        named = bool(arguments) and arguments[0] in WRAPPED
        self.name, self.arguments = (arguments[0], list(arguments[1:])) if named else ("run", list(arguments))
        group = ctx.find_root().command
        assert isinstance(group, click.Group)
        if not named and arguments and arguments[0] in group.list_commands(ctx) and not Path(arguments[0]).exists():
            raise InputError(f"`{arguments[0]}` cannot be watched. Name run, compare or golden.")
        command = group.get_command(ctx, self.name)
        assert command is not None
        inner = command.make_context(self.name, [*self.arguments], parent=ctx)
        self.values, self.also = inner.params, also
        self._options = _options_only(inner, self.arguments)
        self._configs: list[Config] = []
        self._failing: dict[tuple[str, str], bool] = {}  # by app and case, as last seen
        self._fixtures: dict[str, Inputs] = {}  # by case
        if self.values.get("record"):
            raise InputError("--record changes the fixtures that would be watched. Record first, then watch --against.")
        if missing := [path for path in also if not path.exists()]:
            raise InputError(f"{missing[0]}: there is no such file or folder to watch. Check the path.")

    def watch(self) -> None:
        self._load()  # a config that is wrong from the start is an error; later, it is only being edited
        while True:
            self._watch(self._paths())

    def _watch(self, paths: list[Path]) -> None:
        """Until an edit to the config changes what there is to watch."""
        stop = threading.Event()

        def check(changed: set[Path]) -> None:
            with suppress(InputError):
                self._load()
            if changed:
                self._say(f"\nChanged: {_names(changed)}")
            if self._paths() != paths:
                return stop.set()
            self._check(changed)
            return self._say(f"Watching {_names([path for path in paths if path.exists()] or paths)}. Ctrl-C stops.")

        ours = self.values["store_path"], self.values["out"]
        watch(paths, check, at_start=True, longest=SLOWEST_BUILD, ignore=ours, stop=stop)

    def _config_paths(self) -> list[Path]:
        return list(self.values.get("configs") or [self.values.get("config_path") or DEFAULT_CONFIG])

    def _load(self) -> None:
        optional = self.name != "run" and not self.values.get("config_path")
        self._configs = [Config() if optional and not p.exists() else load_config(p) for p in self._config_paths()]

    def _paths(self) -> list[Path]:
        values, config = self.values, self._configs[0]
        if self.name == "run":
            paths = [path for config in self._configs for path in run_inputs(config, values["cases"])]
        elif self.name == "compare":
            paths = [values["left"], values["right"], config.folder / (config.pack or "packs")]
        else:
            golden = config.golden
            paths = [values["fixtures"]] if values["fixtures"] else [config.folder / golden.fixtures] if golden else []
            if values["against"]:
                paths += command_inputs(values["against"], Path())
            elif golden:
                paths += command_inputs(golden.against, config.folder)
        return sorted({*paths, *self.also, *self._config_paths()})

    def _check(self, changed: Collection[Path]) -> None:
        arguments, before = self.arguments, self._latest_run()
        if self.name == "run" and len(self._configs) == 1 and not self.values["shard"]:
            if cases := changed_cases(self._configs[0], self.values["cases"], changed):
                arguments = [*self._options, "--", *map(str, cases)]
        # In a session of its own, it is told to stop once, by us, and so has time to close its devices.
        command = [sys.executable, "-P", "-m", f"{__package__}.main", self.name, *arguments]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, start_new_session=True) as process:
            try:
                process.wait()
            except KeyboardInterrupt:
                process.terminate()
                process.wait()
                raise
        if process.returncode not in (0, 1) or self._latest_run() == before:
            return self._say("That check could not be finished. Fix the problem above, and save.")
        with Store(self.values["store_path"]) as store:
            query = "select id from runs where id > ? and kind = ? and process like ? order by id"
            for [run_id] in store.rows(query, [before, self.name, f"%:{process.pid}"]):
                self._tell(RunReport.of(store, run_id))
        return None

    def _latest_run(self) -> int:
        with suppress(InputError), Store(self.values["store_path"]) as store:
            return store.value("select max(id) from runs") or 0
        return 0

    def _tell(self, run: RunReport) -> None:
        """Cases are told as well as findings, because mending a case's own text fixes no finding."""
        first = not any(app == run.app for app, _ in self._failing)
        news = [("Fixed", "green", found.title) for found in run.fixed]
        news += [("Broke", "red", found.title) for found in run.findings if found.news]
        for case in run.cases:
            news += self._count_fixtures(run, case.key)
            failing = case.state in FAILING
            if self._failing.get((run.app, case.key), failing) != failing:
                news.append(("No longer passes", "red", case.title) if failing else ("Now passes", "green", case.title))
            self._failing[run.app, case.key] = failing
        if first:
            return
        self._say("\nSince the last check:" if news else "\nNothing was fixed, and nothing broke.")
        for word, colour, title in news[:MOST_FINDINGS]:
            self._say(f"  {click.style(word, colour, bold=True)}: {line(title)}")
        if len(news) > MOST_FINDINGS:
            self._say(f"  and {len(news) - MOST_FINDINGS:,} more")

    def _count_fixtures(self, run: RunReport, key: str) -> list[tuple[str, str, str]]:
        """Two bugs in one field are one finding, which stays while either does."""
        now = Inputs.of(run.store, run.store.value(GOLDEN_STEP, [run.id, key]))
        if not now.given:
            return []
        before, self._fixtures[key] = self._fixtures.get(key, now), now
        name, left = key.removeprefix("golden:"), f"{len(now.wrong):,} of {len(now.given):,} wrong now"
        changed = {
            ("Fixed", "green"): (before.wrong & now.given) - now.wrong,
            ("Broke", "red"): now.wrong - before.wrong,
            ("Removed while wrong", "yellow"): before.wrong - now.given,
        }
        return [(*how, f"{plural(len(some), 'fixture')} of {name} ({left})") for how, some in changed.items() if some]

    def _say(self, text: str) -> None:
        click.echo(text, err=self.values["as_json"])


def _options_only(ctx: click.Context, arguments: Sequence[str]) -> list[str]:
    """The arguments without the paths among them."""
    options = [p for p in ctx.command.params if isinstance(p, click.Option)]
    valued = {name for option in options if not option.is_flag for name in option.opts}
    words = arguments[: arguments.index("--")] if "--" in arguments else arguments
    return [word for before, word in zip(["", *words], words, strict=False) if word[:1] == "-" or before in valued]


def _names(paths: Collection[Path]) -> str:
    here = Path.cwd()
    names = sorted(line(str(path.relative_to(here) if path.is_relative_to(here) else path)) for path in paths)
    return listed(names[:6] + [f"{len(names) - 6:,} more"] * (len(names) > 6))
