"""Commands whose meaning depends on the screen. Each comes down to the executor's plain ones, or stops."""

import re
from collections.abc import Mapping
from dataclasses import replace

from rapidfuzz import fuzz, process

from ...store.records import Action, Evidence, Halt
from ..cases.advice import NOTHING_EXPECTED, about_an_action
from ..cases.grammar import is_prose
from ..cases.phrases import Command
from ..judges.expectation.values import value_of
from ..screens.descriptions import described
from ..screens.elements import INPUTS
from ..screens.layout import control_of
from ..screens.names import ROLE_WORDS, Target, is_part_of, means, name_words
from ..screens.pages import Page, Spot, alone
from ..screens.regions import is_titled, titles
from ..screens.search import occurrences
from ..screens.targets import find
from ..screens.text import normal, shorten
from .executor import Executor
from .locate import Stopped, locate
from .scrolling import Survey

WANTS = {
    **dict.fromkeys(("type", "clear", "select", "paste", "slide", "leave"), "input"),
    **dict.fromkeys(("check", "uncheck"), "toggle"),
    **dict.fromkeys(("scroll_to", "remember"), ""),
}
BUTTONS = {"add_to_cart": "Add to cart", "remove_from_cart": "Remove", "log_out": "Log out"}
TAKEN_AS = ", taken to mean "  # in a receipt, before the name of a field that the step gave only in part
ALIKE = 60  # of 100: a name that is worth suggesting


def carry_out(executor: Executor, command: Command) -> None:
    """Raises `Stopped` when it cannot."""
    target = command.target
    match command.verb:
        case "if" if target:
            if _is_shown(executor, target) != (command.text == "shown"):
                why = "is not shown" if command.text == "shown" else "is shown"
                return _nothing_to_do(executor, f"{target} {why}")
            for dependent in command.then:
                carry_out(executor, dependent)
        case "go" if target:
            _go(executor, target)
        case "sort" if target:
            _sort(executor, target)
        case "leave":
            _leave_empty(executor, target)
        case "remember" if target:
            _remember(executor, target, command.text)
        case "observe":
            if not executor.evidence.expect:
                raise Stopped("needs_model", NOTHING_EXPECTED)
        case "settle":
            executor.run(Command("pause", count=0))
        case "launch_named":
            _must_be_called(executor, command.text)
            executor.run(Command("launch"))
        case "open_site":
            _must_be_called(executor, command.text)
            if _either(executor, Target("URL", bare=True), "input"):
                raise Stopped("needs_model", 'A field here takes a URL. Say what to type, or write "Open the app".')
            executor.run(Command("open_link" if executor.frame.screen.platform == "web" else "launch"))
        case verb if verb in BUTTONS:
            _aimed(executor, Command("tap", Target(BUTTONS[verb], near=target, bare=True)))
            if executor.frame.screen.having("dialog"):
                raise Stopped("needs_model", f'A dialog followed "{BUTTONS[verb]}". Name each button to tap.')
        case "select" if target and _offers(executor, target, command.text):
            executor.run(Command("tap", Target(command.text, within=target.text)))
        case _:
            _aimed(executor, command)
    return None


def _spots(executor: Executor) -> list[Spot]:
    return alone(executor.frame).reachable


def _either(executor: Executor, target: Target, want: str) -> list[Spot]:
    return find(target, _spots(executor), want=want) or find(target.rough(), _spots(executor), want=want)


def _must_be_called(executor: Executor, name: str) -> None:
    screen = executor.frame.screen
    names = screen.app, screen.title, *(spot.element.text for spot in titles(executor.frame))
    if not any(set(name_words(name)) <= {*name_words(own), *name_words(own.lower())} for own in names):
        raise Stopped("needs_model", f'Nothing says that "{name}" is this app. Write "Open the app".')


def _nothing_to_do(executor: Executor, why: str) -> None:
    executor.evidence.actions.append(Action("observe", text=f"{why}, so there is nothing to do."))


def _aimed(executor: Executor, command: Command) -> None:
    """An exact name anywhere on the screen comes before a rough one."""
    target, want, done = command.target, WANTS.get(command.verb, "tap"), len(executor.evidence.actions)
    may_mean_verify = command.verb == "check" and command.is_doubtful
    if target is None or may_mean_verify or find(target, _spots(executor), want=want):
        return executor.run(command)
    rough = find(target.rough(), _spots(executor), want=want)
    all_in_the_tree = executor.frame.screen.platform == "web" and not executor.observer.busy
    if not (rough and all_in_the_tree):
        try:
            return executor.run(command)
        except Stopped as stop:
            if stop.halt.reason not in ("element_not_found", "needs_model") or len(executor.evidence.actions) > done:
                raise
            rough = find(target.rough(), _spots(executor), want=want)
            if not rough:
                if spot := _as_described(executor, target, want):
                    return executor.run(command, spot)
                raise _with_suggestions(stop, executor, target) from None
    executor.run(replace(command, target=target.rough()))
    element = rough[0].element
    names = [name for name in (element.label, element.hint, element.id) if name]
    if element.role in INPUTS and not any(means(name, target.text) for name in names):
        if longer := next((name for name in names if is_part_of(name, target.text)), ""):
            executor.evidence.actions[done].receipt += f"{TAKEN_AS}{longer}"
    return None


def _as_described(executor: Executor, target: Target, want: str) -> Spot | None:
    found = described(target, _spots(executor), want)
    if len(found) > 1:
        raise Stopped("needs_model", f"{len(found)} elements could be {target}. Quote the name of one.")
    return next((spot for spot in found if spot.element.place == "shown" and not spot.element.obstructed), None)


def _with_suggestions(stop: Stopped, executor: Executor, target: Target) -> Stopped:
    if target.bare and is_prose(target.text):
        stop.halt.detail = about_an_action(executor.evidence.do)
    if target.within:  # it may be there, in a part that the tree does not name
        stop.halt.reason, stop.halt.target = "needs_model", ""
    names = {shorten(spot.element.name, 40) for spot in _spots(executor)} - {""}
    close = process.extract(target.text, sorted(names), scorer=fuzz.WRatio, processor=normal, score_cutoff=ALIKE)
    if close := [match for match in close if len(match[0]) > 2][:3]:
        stop.halt.detail += f" The nearest names are {', '.join(f'“{name}”' for name, _, _ in close)}."
    return stop


def hold_to_one_reading(sides: Mapping[str, Evidence]) -> None:
    """Part of a name counts only if each side took it for the same longer name. Otherwise that side lacks it."""
    taken = {
        side: {action.target: action.receipt.partition(TAKEN_AS)[2] for action in evidence.actions}
        for side, evidence in sides.items()
    }
    for side, evidence in sides.items():
        for target, own in taken[side].items():
            theirs = next((taken[other][target] for other in sides if other != side and target in taken[other]), own)
            if own and not theirs:
                evidence.halt = Halt("element_not_found", f"{target} is not here, only “{own}”.", target)
            elif own and name_words(own) != name_words(theirs):
                detail = f"{target} is “{own}” here and “{theirs}” on the other side. Give its whole name."
                evidence.halt = Halt("ambiguous_step", detail)


def _is_shown(executor: Executor, target: Target) -> bool:
    def has_it(page: Page) -> bool:
        narrowed = target.near or target.selector or ROLE_WORDS.get(target.role)
        return bool(find(target, page.spots) if narrowed else occurrences(page, target.text))

    frame = executor.frame
    if has_it(alone(frame)) or find(target, _spots(executor)):
        return True
    if frame.screen.having("canvas") or not frame.shown or not executor.observer.current.settled:
        raise Stopped("needs_model", f"The tree cannot say whether {target} is shown.")
    survey = Survey(executor.observer)
    found = survey.search(has_it)
    survey.go_back()
    return found


def _go(executor: Executor, target: Target) -> None:
    controls = [control_of(spot.element) for spot in _either(executor, target, "tap")]
    links = [control for control in controls if control.role in ("link", "tab")]
    if not links and is_titled(executor.frame, target.text):
        return _nothing_to_do(executor, f"This is the {target} screen")
    if not links and means(target.text, "home") and executor.frame.screen.platform == "web":
        return executor.run(Command("open_link"))  # the side's own address
    submits = any(c.role == "button" and any(holder.kind == "form" for holder in c.ancestors()) for c in controls)
    if controls and (submits or not any(control.tappable for control in controls)):
        raise Stopped("needs_model", f'{target} is not a link or a tab here. To tap it all the same, write "Tap".')
    try:
        return _aimed(executor, Command("tap", target))
    except Stopped as stop:
        if stop.halt.reason == "element_not_found":  # the way there may lead through a menu
            stop.halt.reason = "needs_model"
        raise


def _sort(executor: Executor, by: Target) -> None:
    headers = [s for s in _either(executor, by, "tap") if any(e.kind == "th" for e in s.element.lineage())]
    picker = Target("sort", "dropdown", bare=True)
    if any(control_of(spot.element).tappable for spot in headers):
        return _aimed(executor, Command("tap", replace(by, role="column header", rather=None)))
    if not _either(executor, picker, "input"):
        raise Stopped("needs_model", f"There is no column {by}, and no dropdown for sorting.")
    return _aimed(executor, Command("select", picker, by.text))


def _offers(executor: Executor, menu: Target, option: str) -> bool:
    """Whether "the menu" is open already, so that a tap on it would close it."""
    is_a_picker = find(menu, _spots(executor), want="input")
    return menu.bare and not is_a_picker and bool(find(Target(option, within=menu.text), _spots(executor)))


def _leave_empty(executor: Executor, target: Target | None) -> None:
    """A tap would set off the field's own validation, so one that is empty is not touched."""
    fields = (
        _either(executor, target, "input") if target else [s for s in _spots(executor) if s.element.role == "field"]
    )
    if fields and not any(spot.element.text for spot in fields):
        return _nothing_to_do(executor, f"{target or 'Each field'} is empty")
    if target is None:
        raise Stopped("needs_model", 'Not all fields are empty. Name each, with "Clear".')
    return _aimed(executor, Command("clear", target))


def _remember(executor: Executor, target: Target, name: str) -> None:
    variables = executor.evidence.variables
    if variables.get(name) == f"{{{name}}}":
        raise Stopped("ambiguous_step", f"{{{name}}} is a secret. Remember the value under another name.")
    if not find(target, _spots(executor)):
        target = replace(target.rough(), loose=not _either(executor, target, ""))
    want = "input" if not ROLE_WORDS.get(target.role) and find(target, _spots(executor), want="input") else ""
    own = [spot for spot in find(target, _spots(executor)) if re.search(r"\d", spot.element.text)]
    spot = locate(executor.observer, target, "" if own else want)
    if executor.observer.current != executor.evidence.after:
        executor.saw([executor.observer.current])
    value, spots = value_of(spot, target.text)
    if not value:
        raise Stopped("needs_model", f"{target} has no value in it or after it.")
    variables[name], frame = value, executor.frame
    box, aimed_at = frame.pixels(spots[0].element.box), frame.screenshot.hash if frame.screenshot else None
    executor.evidence.actions.append(Action("note", name, value, box, screenshot=aimed_at))
