"""What a run would make of a plan: which steps code can do, and what looks like a mistake."""

from collections.abc import Iterator
from typing import Any

from ..config.packs import Pack
from ..config.settings import Config
from . import clauses, phrases
from .advice import about_an_action, about_an_expectation
from .drafting.vocabulary import PLATFORMS
from .grammar import placeholders_in
from .plan import PlannedCase, PlannedStep


class Review:
    def __init__(self, config: Config, pack: Pack, *, advises: bool = False):
        """`advises` says what to write in place of each prose step, which takes a millisecond or two for each."""
        self.config, self.pack, self.advises = config, pack, advises
        self.sides: dict[str, str] = {name: side.platform or "" for name, side in config.sides.items()}
        self.sides = self.sides or {platform: platform for platform in PLATFORMS}
        sides = config.sides.values()
        owners = (config, *sides, *config.roles.values())
        self.known = {"unique", *(name for owner in owners for name in (*owner.variables, *owner.secrets))}
        self.hooked = bool(config.before or any(side.before for side in sides))
        self._parsed: dict[tuple[str, ...], list[phrases.Command] | None] = {}

    def _commands(self, text: str, side: str, case: PlannedCase) -> list[phrases.Command] | None:
        key = text, side if self.pack.flows else "", *case.variables
        if key not in self._parsed:
            self._parsed[key] = phrases.parse(
                text, lambda name: self.pack.flow(name, side, self.sides[side]), self.known | case.variables.keys()
            )
        return self._parsed[key]

    def described_step(self, step: PlannedStep, case: PlannedCase) -> dict[str, Any]:
        """`needs_model` has the parts, of `do` and `expect`, that code does not wholly understand on some side.

        A name without quotes is code's only if an element on the screen turns out to have exactly that name.
        """
        sides = list(self.sides.items())
        sides = sides if step.only or step.reworded or self.pack.flows or case.learned else sides[:1]
        words = {side: step.on(side, platform) for side, platform in sides}
        words = {side: (case.as_learned(do, side), expect) for side, (do, expect) in words.items()}
        parsed = [self._commands(do, side, case) for side, (do, _) in words.items() if do]
        advice = {}
        for side, (do, expect) in words.items():
            if do and not phrases.is_sure(self._commands(do, side, case), checked=bool(expect)):
                advice["do"] = about_an_action(do) if self.advises else ""
            if expect and clauses.parse(expect) is None:
                advice["expect"] = about_an_expectation(expect) if self.advises else ""
        return {
            "do": step.do,
            "expect": step.expect,
            "only": step.only,
            "reworded": step.reworded,
            "as": step.role,
            "needs_model": list(advice),
            "advice": advice,
            "unquoted": any(command.target and command.target.bare for some in parsed for command in some or ()),
        }

    def described(self, case: PlannedCase) -> dict[str, Any]:
        """The case as plain JSON."""
        prose = [
            number
            for number, text in enumerate(case.preconditions, 1)
            if any(self._commands(case.as_learned(text, side), side, case) is None for side in self.sides)
            if clauses.parse(text) is None
        ]
        steps = [self.described_step(step, case) for step in case.steps]
        return vars(case) | {"steps": steps, "preconditions_needing_model": prose}

    def doubts(self, case: PlannedCase) -> Iterator[str]:
        place = f"{case.file}:{case.line}: “{case.title}”"
        texts = [
            (part, text)
            for step in case.steps
            for own in (vars(step), *step.reworded.values())
            for part in ("do", "expect")
            if (text := own.get(part))
        ]
        if not case.problem and not any(part == "expect" for part, _ in texts):
            yield f"{place} checks nothing. Add an expected result to a step."
        used = dict.fromkeys(placeholders_in("\n".join([*case.preconditions, *(text for _, text in texts)])))
        commands = (
            c for part, text in texts if part == "do" for c in self._commands(text, next(iter(self.sides)), case) or ()
        )
        known = self.known | case.variables.keys() | {c.text for c in commands if c.verb == "remember"} if used else ()
        for name in (name for name in used if name not in known):
            unless = ", unless a `before` command prints it" * self.hooked
            yield f"{place} has the unknown placeholder {{{name}}}. Define it under [variables] or [secrets]{unless}."
        for role in dict.fromkeys(step.role for step in case.steps if step.role not in ("", *self.config.roles)):
            yield f"{place} is done as “{role}”, who is not in the config. Add a [roles.{role}] table."
        if problem := self.config.sides and side_problem(case, self.config):
            yield problem


def side_problem(case: PlannedCase, config: Config) -> str:
    """A step for a misspelt side, or a case for no side here, would be skipped everywhere and look like a pass."""
    place = f"{case.file}:{case.line}: “{case.title}”"
    known = [*dict.fromkeys((*map(str.lower, config.sides), *PLATFORMS))]
    for number, step in enumerate(case.steps, 1):
        for name in (name for name in (*step.only, *step.reworded) if name not in known):
            return f"{place}, step {number}: “{name}” is not a side or a platform. Write one of {', '.join(known)}."
    sides = config.sides.items()
    if not any(any(step.on(name, side.platform or "")) for step in case.steps for name, side in sides):
        return f"{place} has no step for {' or '.join(config.sides)}. Leave it out with --tag, or add its side."
    return ""
