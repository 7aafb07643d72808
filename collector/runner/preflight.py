"""What can be checked about a suite before any device is touched."""

from collections.abc import Sequence
from dataclasses import replace
from typing import get_args

from ...store.errors import InputError
from ..cases.grammar import placeholders_in
from ..cases.plan import PlannedCase
from ..cases.review import side_problem
from ..config.packs import Pack
from ..config.secrets import Secrets, value_of
from ..config.settings import Config, Platform


def check_suite(config: Config, cases: Sequence[PlannedCase], pack: Pack, workers: int) -> None:
    if not config.sides:
        raise InputError(f"{config.path}: there is no side to run on. Add a [sides.…] table, or remove the # from one.")
    if all(side.truth for side in config.sides.values()):
        raise InputError(f"{config.path}: every side is a recording, so nothing would be tested. Add a device.")
    for name, side in config.sides.items():
        if side.platform in ("ios", "android") and not side.truth and len(side.pool) + 1 < workers:
            raise InputError(
                f"{config.path}: {workers} workers need {workers} devices a side, and {name} has {len(side.pool) + 1}. "
                f"Add each further one as [[sides.{name}.pool]]."
            )
    wordings = [*(step for steps in pack.flows.values() for step in steps), *pack.selectors.values()]
    for key in (key for wording in wordings if isinstance(wording, dict) for key in wording):
        if key not in (*config.sides, *get_args(Platform)):  # such a step would be left out on every side
            raise InputError(
                f"In the pack, `{key}:` is neither a side nor a platform. A flow's step is one action, "
                "with single quotes around it if it holds ': '."
            )
    texts = [str(pack.flows), *(text for role in config.roles.values() for text in role.sign_in)]
    for case in cases:
        if problem := side_problem(case, config):
            raise InputError(problem)
        texts += [*case.preconditions, *(f"{step.do} {step.expect} {step.reworded}" for step in case.steps)]
        for number, step in enumerate(case.steps, 1):
            if step.role and step.role not in config.roles:
                raise InputError(
                    f"{case.file}:{case.line}: step {number} is done as “{step.role}”, who is not in {config.path}. "
                    f"Add a [roles.{step.role}] table."
                )
    used = {name for text in texts for name in placeholders_in(text)}
    for owner in (config, *config.sides.values(), *config.roles.values()):
        for name in used & owner.secrets.keys():
            value_of(name, owner.secrets[name])


def without_secrets(cases: Sequence[PlannedCase], secrets: Secrets) -> list[PlannedCase]:
    """A secret that a tester wrote out in a step becomes its placeholder, and is typed all the same."""
    for case in cases:
        for text in (*case.preconditions, *(step.expect for step in case.steps)):
            for name in placeholders_in(text):  # an expectation can find it only by its name
                secrets.insist(name)
    return [_without_secrets(case, secrets) if secrets else case for case in cases]


def _without_secrets(case: PlannedCase, secrets: Secrets) -> PlannedCase:
    hide = secrets.redact
    steps = [
        replace(
            step,
            do=hide(step.do),
            expect=hide(step.expect),
            reworded={side: {part: hide(text) for part, text in own.items()} for side, own in step.reworded.items()},
        )
        for step in case.steps
    ]
    preconditions = list(map(hide, case.preconditions))
    return replace(case, title=hide(case.title), notes=hide(case.notes), steps=steps, preconditions=preconditions)
