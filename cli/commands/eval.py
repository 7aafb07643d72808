from pathlib import Path

import click

from ..options import PATH, config_option, invocation, json_option, optional_config, out_option, store_option

OWN = Path("evals")
ROLES = ("reasoner", "verifier", "comparator")


@click.group("eval", invoke_without_command=True)
@click.option("--model", "name", help="The model for every role.  [default: those of the config]")
@click.option(
    "--cases", "folders", type=PATH, multiple=True, help="A folder of cases.  [default: twinrun's own, and evals]"
)
@click.option("--corpus", type=PATH, help="The folder of real screens that some cases name.  [default: corpus]")
@click.option("--role", "roles", type=click.Choice(ROLES), multiple=True, help="Score only this role.")
@click.option("--repeats", type=click.IntRange(1), default=3, show_default=True, help="Tries of each case.")
@config_option
@store_option
@out_option
@json_option
@click.pass_context
def command(
    ctx: click.Context,
    name: str | None,
    folders: tuple[Path, ...],
    corpus: Path | None,
    roles: tuple[str, ...],
    repeats: int,
    config_path: Path | None,
    store_path: Path,
    out: Path,
    as_json: bool,
) -> None:
    """Score Claude's three roles on labelled, recorded screens."""
    if ctx.invoked_subcommand:
        return
    from ...collector.config.settings import ModelConfig
    from ...collector.workflows.eval.labelled import SUITE, load_suite
    from ...collector.workflows.eval.scoring import evaluate, scores
    from ...store.database import Store
    from ...store.errors import InputError
    from ...store.records import Run
    from ..printing import printable
    from ..reporting import clear_results, progress, report

    clear_results(out)
    config = optional_config(config_path)
    if not (name or config.model):
        raise InputError("An eval calls a model. Name one, as in `twinrun eval --model claude-sonnet-5-6`.")
    model = config.model or ModelConfig()
    if name:
        model = model.model_copy(update={"name": name, **dict.fromkeys(ROLES)})
    if corpus and not corpus.is_dir():
        raise InputError(f"{corpus}: there is no such folder. Check --corpus.")
    corpus = corpus or (Path("corpus") if Path("corpus").is_dir() else None)
    usual = dict.fromkeys([SUITE.resolve(), *[OWN.resolve()] * OWN.is_dir()])
    suite, absent = load_suite(folders or list(usual), corpus)
    if not (suite := [loaded for loaded in suite if loaded.case.role in (roles or ROLES)]):
        raise InputError("There are no such eval cases, and an empty eval is never a pass.")
    notes = [f"{absent} cases on real screens were left out. Name their folder with --corpus."] * bool(absent)
    with Store(store_path, create=True) as store:
        run = Run("eval", "Claude's roles", [], command=invocation(), notes=notes)
        run_id = evaluate(store, model, suite, repeats, run, progress(as_json))
        table = scores(store, run_id)
        for row in table:
            which = "run {run}  {model}  prompts {prompts}  {role:<10}".format(**row)
            counts = "{correct}/{tries} right, {false_passes} false passes, {unanswered} unanswered".format(**row)
            click.echo(printable(f"{which}  {counts}{'  (known failures)' * row['known_failures']}"), err=as_json)
        raise SystemExit(report(store, [run_id], config, out, as_json=as_json, extra={"scores": table}))


@command.command()
@click.argument("case")
@click.argument("step", type=int)
@click.option(
    "--label",
    required=True,
    type=click.Choice(["pass", "fail", "blocked", "same", "differs", "acts", "stops"]),
    help="The right answer: the verifier's three, the comparator's two or the reasoner's two.",
)
@click.option("--side", default="", help="The side to take.  [default: the first]")
@click.option("--run", "run_id", type=int, help="The run that holds the step.  [default: the latest that is no eval]")
@click.option("--to", "folder", type=PATH, default=OWN, show_default=True, help="The folder of cases.")
@store_option
def add(case: str, step: int, label: str, side: str, run_id: int | None, folder: Path, store_path: Path) -> None:
    """Turn step number STEP of a stored CASE, named by its title or id, into an eval case."""
    from ...collector.workflows.eval.labelled import add_case
    from ...store.database import Store
    from ...store.reading import find_run
    from ..printing import printable

    with Store(store_path) as store:
        run_id = find_run(store, run_id or store.value("select max(id) from runs where kind != 'eval'"))
        click.echo(printable(f"Wrote {add_case(store, run_id, case, step, side, label, folder)}"))
