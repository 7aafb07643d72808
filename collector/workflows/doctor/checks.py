"""What `doctor` checks. Each gap comes with its fix. It contacts only what the config names."""

import os
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from ....store.database import Store
from ....store.errors import InputError
from ...cases.loader import read_plan
from ...cases.review import Review
from ...config.http import FAULTS, client_for
from ...config.packs import find_pack
from ...config.settings import Config, ModelConfig, SideConfig, load_config
from ...devices.browser.chromium import find_browser, how_to_install
from ..init.project import NO_TEXT
from .diagnosis import Diagnosis, gap, note, ok
from .phones import phone_checks

WAIT = 10  # seconds for a server to answer


def diagnose(config_path: Path, store_path: Path, *, named: bool) -> Iterator[Diagnosis]:
    """`named` says that the user gave the config's path, so that it has to be there."""
    config = Config()
    if not named and not config_path.exists():
        yield note("Config", f"there is no {config_path} here", "twinrun init")
    else:
        try:
            config = load_config(config_path)
            yield from _project(config)
        except InputError as error:
            yield _from_error("Config", error)
    live = {name: side for name, side in config.sides.items() if not side.truth}
    yield from phone_checks(config, live)
    web = {name: side for name, side in live.items() if side.platform == "web"}
    for browser in dict.fromkeys([side.browser for side in web.values()] if live else [None]):
        yield _browser(browser).needed(bool(web))
    yield from (_page(name, side) for name, side in web.items())
    if config.model:
        yield from _model(config.model)
    else:
        yield note(
            "Model", "none, so steps in free prose are blocked", "Add a [model] table and set ANTHROPIC_API_KEY."
        )
    yield _store(store_path)


def _from_error(name: str, error: InputError) -> Diagnosis:
    """An input error says the problem, and then the fix."""
    problem, _, fix = str(error).partition(". ")
    return gap(name, problem, fix or "Correct it there.")


def _project(config: Config) -> Iterator[Diagnosis]:
    if config.sides:
        yield ok("Config", f"{config.path}, with {' and '.join(config.sides)}")
    else:
        fix = f"Remove the # from a [sides.…] table in {config.path}, and name your app or its address there."
        yield gap("Config", "there is no side to run on", fix).needed(not (config.api or config.golden))
    try:
        review = Review(config, find_pack(config))
        plan = read_plan([config.folder / path for path in config.cases], config.fields)
    except InputError as error:
        yield _from_error("Cases", error).needed(bool(config.sides))
        return
    steps = [review.described_step(step, case) for case in plan.cases for step in case.steps]
    found = f"{len(plan.cases):,} found"
    doubts = [*plan.doubts, *(doubt for case in plan.cases for doubt in review.doubts(case))]
    if unwritten := next((case for case in plan.cases if NO_TEXT in case.steps[0].expect), None):
        yield note("Cases", f"{unwritten.file} is not written yet", "Name some text that the first screen shows.")
    elif (prose := sum(bool(step["needs_model"]) for step in steps)) and not config.model:
        fix = "Add a [model] table, or reword them. `twinrun plan` marks them."
        yield note("Cases", f"{found}; {prose:,} of {len(steps):,} steps would be blocked without a model", fix)
    else:
        yield note("Cases", f"{found}; {doubts[0]}", "twinrun plan") if doubts else ok("Cases", found)
    sides = config.sides.values()
    secrets = [secret for owner in (config, *sides, *config.roles.values()) for secret in owner.secrets.values()]
    secrets += filter(None, (secret for side in sides for secret in (side.username, side.access_key)))
    for name in dict.fromkeys(secret.env for secret in secrets):
        yield (
            ok("Secret", f"{name} is set")
            if os.environ.get(name)
            else gap("Secret", f"{name} is not set", f"export {name}=…")
        )


def _browser(given: str | None) -> Diagnosis:
    if found := find_browser(given):
        return ok("Browser", found)
    if given:
        return gap("Browser", f"{given} is not a program", "Correct `browser`, or leave it out to use the one on PATH.")
    return gap("Browser", "no Chromium or Chrome on PATH, which a web side needs", how_to_install())


def _page(name: str, side: SideConfig) -> Diagnosis:
    subject, fix = f"App on {name}", f"Start the app, or correct `url` under [sides.{name}]."
    if problem := _unreachable(side.url or ""):
        return gap(subject, f"{side.url} {problem}", fix).needed(not side.setup)
    return ok(subject, f"{side.url} answers")


def _unreachable(url: str) -> str:
    if url.startswith("file:"):
        return "" if Path(url2pathname(urlsplit(url).path)).exists() else "does not answer (there is no such file)"
    try:
        with client_for(url, WAIT) as client, client.stream("GET", url) as reply:
            asks_to_sign_in = reply.status_code in (401, 403)
            return f"answers {reply.status_code}" if reply.is_error and not asks_to_sign_in else ""
    except FAULTS as error:
        return f"does not answer ({error})"


def _model(config: ModelConfig) -> Iterator[Diagnosis]:
    """Asks for each model's description, which costs nothing and sends nothing of the app."""
    import anthropic

    client = anthropic.Anthropic(base_url=config.base_url, max_retries=0, timeout=WAIT, open_telemetry=False)
    if not (client.api_key or client.auth_token or client.credentials):
        yield gap("Model", "there is no key", "export ANTHROPIC_API_KEY=…")
        return
    for name in dict.fromkeys(filter(None, (config.name, config.reasoner, config.verifier, config.comparator))):
        try:
            retires = getattr(client.models.retrieve(name), "retires_at", None)
            ending = f"{name} retires on {str(retires)[:10]}"
            yield note("Model", ending, "Choose a newer one under [model].") if retires else ok("Model", name)
        except anthropic.NotFoundError:  # a gateway may pass on messages and still describe no model
            yield gap("Model", f"the server does not know {name}", "Correct its name under [model].").needed(
                not config.base_url
            )
        except anthropic.APIStatusError as error:
            fix = "Check ANTHROPIC_API_KEY." if error.status_code in (401, 403) else "Check the account, or try later."
            yield gap("Model", f"the server answered {error.status_code}", fix)
        except anthropic.AnthropicError:
            yield gap("Model", f"{client.base_url.host} cannot be reached", "Check the network and `base_url`.")


def _store(path: Path) -> Diagnosis:
    folder = next(parent for parent in path.absolute().parents if parent.exists())
    if not folder.is_dir() or not os.access(path if path.exists() else folder, os.W_OK):
        return gap("Store", f"{path} cannot be written", "Change its permissions, or name another with --store.")
    if not path.exists():
        return ok("Store", f"{path} will be made by the first run")
    try:
        Store(path).close()
    except InputError as error:
        return _from_error("Store", error)
    return ok("Store", f"{path}, {path.stat().st_size / 1e6:.1f} MB")
