"""What can be checked about specs and their config before any request is sent."""

from collections.abc import Sequence
from pathlib import Path

from ...store.errors import InputError
from ..acting import phrases
from ..cases.grammar import placeholders_in
from ..config import Config, Role
from ..judges.spec import API
from ..packs import Pack
from ..secrets import value_of
from .accounts import account_of
from .form import ANONYMOUS, OnScreen, Spec
from .formulas import did_you_mean


def variables_for(config: Config, spec: Spec) -> dict[str, str]:
    return config.variables | config.roles.get(spec.owner, Role()).variables


def api_roles(spec: Spec) -> set[str]:
    """Those that send requests. What anyone can get tells whether a role is really signed in."""
    asking = [*spec.requests.values(), *(rule for rule in spec.checks if rule.can_get or rule.cannot_get)]
    return {spec.owner, ANONYMOUS, *map(spec.role_for, asking)}


def check_names(config: Config, path: Path, spec: Spec, variables: dict[str, str]) -> None:
    owners = (config, *config.sides.values(), *config.roles.values())
    spec.check_names(path, variables, {name for owner in owners for name in (*owner.secrets, *owner.variables)})


def check_specs(config: Config, specs: Sequence[tuple[Path, Spec]], pack: Pack, platforms: dict[str, str]) -> None:
    if config.api is None:
        raise InputError(f'{config.path}: `verify` needs the API. Add [api] with url = "http://127.0.0.1:8000/api".')
    if API in config.sides:
        raise InputError(f"{config.path}: `verify` calls the API's own results “{API}”. Give that side another name.")
    for path, spec in specs:
        check_names(config, path, spec, variables_for(config, spec))
        for role in sorted(api_roles(spec) | set(map(spec.role_for, spec.checks))):
            if role not in ("", ANONYMOUS, *config.roles):
                hint = did_you_mean(role, config.roles)
                raise InputError(
                    f"{path}: the role “{role}” is not in {config.path}.{hint} Add a [roles.{role}] table."
                )
        for role in sorted(api_roles(spec) - {spec.owner, ANONYMOUS}):
            if account_of(config, role).identity == account_of(config, spec.owner).identity:
                raise InputError(
                    f"{config.path}: the API cannot tell “{role}” from {spec.owner or 'its usual account'}. "
                    f"Give [roles.{role}] its own secrets, or `headers` or `sign_in` under [roles.{role}.api]."
                )
        for number, rule in enumerate(spec.checks, 1):
            for side, platform in platforms.items() if rule.screen else ():
                assert rule.screen
                _check_screen(
                    f"{path}: checks.{number}.screen", rule.screen, spec.role_for(rule), side, platform, config, pack
                )


def _check_screen(
    place: str, screen: OnScreen, role: str, side: str, platform: str, config: Config, pack: Pack
) -> None:
    link, own = screen.link(side, platform), config.sides[side]
    if screen.open and not link:
        raise InputError(f"{place}.open: there is no link for {side}. Add one under `{side}` or `{platform}`.")
    if '"' in link:
        raise InputError(f'{place}.open: a link cannot hold ". Write it as %22.')
    if link.startswith("/") and platform != "web" and not own.url:
        raise InputError(
            f"{place}.open: {side} is a phone, so it needs a whole deep link. "
            f'Write one here, or give [sides.{side}] the start of its links, such as url = "shop://".'
        )
    account = config.roles.get(role, Role())
    for text in (*screen.steps, *account.sign_in):
        if phrases.parse(text, lambda name: pack.flow(name, side, platform)) is None:
            raise InputError(f"{place}: code does not understand every word of “{text}”. Reword it in known phrases.")
    secrets = config.secrets | own.secrets | account.secrets
    for name in placeholders_in(" ".join([*screen.texts, *account.sign_in])):
        if name in secrets:
            value_of(name, secrets[name])
