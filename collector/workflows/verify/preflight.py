"""What can be checked about specs and their config before any request is sent."""

from collections.abc import Collection, Sequence
from pathlib import Path

from ....store.errors import InputError
from ...cases import phrases
from ...cases.grammar import placeholders_in
from ...config.packs import Pack
from ...config.secrets import Secrets, value_of
from ...config.settings import Config, Role
from ...specs.accounts import account_of
from ...specs.form import ANONYMOUS, Spec, SpecRule, roots
from ...specs.formulas.syntax import did_you_mean
from ...specs.steps import API


def variables_for(config: Config, spec: Spec) -> dict[str, str]:
    return config.variables | config.roles.get(spec.owner, Role()).variables


def api_roles(spec: Spec) -> set[str]:
    """Those that send requests. What anyone can get tells whether a role is really signed in."""
    asking = [rule for rule in spec.checks if rule.can_get or rule.cannot_get]
    return {spec.owner, ANONYMOUS, *map(spec.role_for, asking), *map(spec.role_for, spec.requests.values())}


def check_names(config: Config, path: Path, spec: Spec, variables: dict[str, str]) -> None:
    owners = (config, *config.sides.values(), *config.roles.values())
    spec.check_names(path, variables, {name for owner in owners for name in (*owner.secrets, *owner.variables)})


def check_specs(
    config: Config, specs: Sequence[tuple[Path, Spec]], pack: Pack, sides: Collection[str], secrets: Secrets
) -> None:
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
            _check_formulas(f"{path}: checks.{number}", spec, rule, secrets)
            for side in sides if rule.screen else ():
                _check_screen(f"{path}: checks.{number}.screen", spec, rule, side, config, pack)


def _check_formulas(place: str, spec: Spec, rule: SpecRule, secrets: Secrets) -> None:
    for name in placeholders_in(" ".join(rule.screen.shows + rule.screen.hides)) if rule.screen else ():
        secrets.insist(name)  # it can be found only by its name
    """With the password "admin", replies hold `{password}` for it, and `role == "admin"` is never true."""
    for _, formula in spec.formulas_of(rule):
        if hidden := [secrets.redact(text) for text in formula.literals if secrets.redact(text) != text]:
            raise InputError(
                f"{place}: the text “{hidden[0]}” holds a secret, which replies never show. Change the secret."
            )


def _check_screen(place: str, spec: Spec, rule: SpecRule, side: str, config: Config, pack: Pack) -> None:
    screen, role, own = rule.screen, spec.role_for(rule), config.sides[side]
    assert screen and own.platform
    link, platform, account = screen.link(side, own.platform), own.platform, config.roles.get(role, Role())
    if screen.open and not link:
        raise InputError(f"{place}.open: there is no link for {side}. Add one under `{side}` or `{platform}`.")
    if '"' in link:
        raise InputError(f'{place}.open: a link cannot hold ". Write it as %22.')
    if link.startswith("/") and platform != "web" and not own.url:
        raise InputError(
            f"{place}.open: {side} is a phone, so it needs a whole deep link. "
            f'Write one here, or give [sides.{side}] the start of its links, such as url = "shop://".'
        )
    for text in (*screen.steps, *account.sign_in):
        if phrases.parse(text, lambda name: pack.flow(name, side, platform)) is None:
            raise InputError(f"{place}: code does not understand every word of “{text}”. Reword it in known phrases.")
    secrets = config.secrets | own.secrets | account.secrets
    known = {spec.record_name, *spec.needs, *config.variables, *own.variables, *account.variables}
    used = roots(*screen.model_copy(update={"open": link}).texts, *account.sign_in)
    for name in sorted(used - known):
        if name not in secrets:
            raise InputError(f"{place}: {{{name}}} has no value on {side}. Define it under [variables] or [secrets].")
        value_of(name, secrets[name])
    signs_in = account.sign_in or screen.steps or not used.isdisjoint({*account.variables, *account.secrets})
    if role in config.roles and role != ANONYMOUS and (rule.role or screen.hides) and not signs_in:
        raise InputError(f"{place}: nothing signs “{role}” in on screen. Give [roles.{role}] its `sign_in` steps.")
