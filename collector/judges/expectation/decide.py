"""Deciding a parsed expectation on one side's page, clause by clause."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from ....store.records import Reason, Status
from ...cases.clauses import Clause
from ...screens.elements import INPUTS, TOGGLES, WAITING, Element
from ...screens.layout import REACH, control_of, same_line
from ...screens.names import ROLE_WORDS, Target
from ...screens.pages import Page, Spot
from ...screens.search import Hit, near_miss, occurrences, out_of_sight, read
from ...screens.targets import find
from ...screens.text import contains, normal, pattern, searchable, shorten
from .misreadings import misreading

WHY_UNSEEN = {
    "blank": "is in the tree, but nothing is drawn there",
    "hidden": "is in the tree, but it is covered or off the screen",
    "fold": "is in the tree, but scrolling never brings it into view",
    "dialog": "is behind a dialog",
}


@dataclass
class Verdict:
    status: Status
    detail: str
    spots: Sequence[Spot] = field(default_factory=list)  # what proves it, or what stands in its place
    seen: str = ""
    reason: Reason | None = None
    wants_sweep: bool = False
    missing: Target | None = None  # which of an order's texts is not there at all


def _blocked(reason: Reason, detail: str, spots: Sequence[Spot] = ()) -> Verdict:
    return Verdict("blocked", detail, spots, reason=reason)


def decide(clause: Clause, page: Page) -> Verdict:
    """The clause's targets and text have their placeholders filled."""
    if page.frame.dark:
        return _blocked("missing_evidence", "The screenshot shows none of the text in the tree.")
    if clause.kind == "order":
        return _order(clause, page)
    if clause.kind == "count":
        return _count(clause, page)
    if clause.kind in ("shown", "gone"):
        return (_shown if clause.wanted else _not_shown)(clause, page)
    return _property(clause, page)


def holds(clause: Clause, page: Page) -> bool:
    """Whether it passes, without the costly search for what stands in a missing text's place."""
    if clause.kind == "shown" and clause.wanted:
        return any(not misreading(clause, hit, page) for hit in _hits(clause.targets[0], page))
    return decide(clause, page).status == "pass"


def _hits(target: Target, page: Page) -> list[Hit]:
    if not (target.near or target.ordinal or target.selector or ROLE_WORDS.get(target.role)):
        return occurrences(page, target.text)
    if target.near and target.text and not ROLE_WORDS.get(target.role):
        target = replace(target, loose=True)
    if target.near and not find(target.near, page.spots):  # else "not shown" would pass for want of its whole name
        target = replace(target, near=replace(target.near, loose=True))
    return [[spot] for spot in find(target, page.spots)]


def _toasts(target: Target, page: Page) -> list[Spot]:
    return [spot for spot in page.passing if not target.near and contains(spot.element.text, target.text)]


def _partly_seen(target: Target, page: Page) -> Verdict | None:
    """Why this page cannot show that something is absent, if it cannot."""
    frame = page.frame
    if not page.complete:
        detail = f"The screen scrolls, and not all of it was searched for {target}."
        return replace(_blocked("missing_evidence", detail), wants_sweep=page.can_sweep)
    if not any(element.name for element in frame.shown):
        return _blocked("missing_evidence", "The screen is empty or has no readable elements.")
    if canvas := frame.screen.having("canvas"):
        detail = f"Part of the screen has no elements, so the tree cannot say whether it shows {target}."
        return _blocked("missing_evidence", detail, [Spot(canvas[0], frame)])
    for spot in page.spots if not (target.near or target.ordinal or ROLE_WORDS.get(target.role)) else ():
        if why := _only_in_part(spot.element, target.text):
            return _blocked("missing_evidence", f"{target} {why}. Expect a text that shows.", [spot])
    if target.role == "link" and frame.screen.platform != "web" and (hits := occurrences(page, target.text)):
        return _blocked("missing_evidence", f"{target} is part of a longer text, whose links the tree lacks.", hits[0])
    unseen = out_of_sight(page, target.text)
    if unseen and unseen.frame.place(unseen.element) == "keyboard":
        return _blocked("missing_evidence", f'{target} is under the keyboard. Add "Hide the keyboard".', [unseen])
    if unseen and any(set(holder.scrolls) & set("lr") for holder in unseen.element.ancestors() if not holder.uid):
        return _blocked("missing_evidence", f"{target} is off to the side in a carousel. Swipe to it first.")
    return None


def _only_in_part(element: Element, text: str) -> str:
    """Why an element may stand for a text that it does not show whole."""
    if element.cut and contains(element.label, text):
        return "is cut short by an ellipsis"
    start = re.fullmatch(r"(.{3,}?) ?\.\.\.", normal(element.text))
    if start and normal(text).startswith(start[1]) and normal(text) != start[1] and not WAITING.fullmatch(element.text):
        return "may be cut short by an ellipsis"
    if not element.text and contains(element.label, text):
        return "is only part of a label, which may not be drawn"
    return ""


def _absent(target: Target, page: Page) -> Verdict:
    for spot in page.spots if not target.near else ():
        if spot.element.cut and contains(spot.element.label, target.text):
            return Verdict(
                "fail",
                f"{target} is cut short: the screen has “{shorten(spot.element.text)}”.",
                [spot],
                spot.element.text,
            )
    if doubt := _partly_seen(target, page):
        return doubt
    if target.near and target.near.text and not _hits(target.near, page):
        return _absent(target.near, page)
    if unseen := out_of_sight(page, target.text):
        why = WHY_UNSEEN.get(unseen.frame.place(unseen.element), WHY_UNSEEN["hidden"])
        return Verdict("fail", f"{target} {why}.", [unseen])
    miss = near_miss(page, target.text) if target.text else []
    seen = read(miss)
    return Verdict("fail", f"{target} is not shown{f'; the screen has “{shorten(seen)}”' if seen else ''}.", miss, seen)


def _shown(clause: Clause, page: Page) -> Verdict:
    [target] = clause.targets
    hits, toasts = _hits(target, page), [[spot] for spot in _toasts(target, page)]
    if hits and (doubt := _of_another_kind(target, hits)):
        return doubt
    found = sorted(hits + toasts, key=_only_in_a_field)
    for hit in (hit for hit in found if not misreading(clause, hit, page)):
        return Verdict("pass", f"{target} {'was shown for a moment' if hit in toasts else 'is shown'}.", hit, read(hit))
    if found:
        doubt = _blocked("ambiguous_step", f"{target} {misreading(clause, found[0], page)}", found[0])
        return replace(doubt, wants_sweep=page.can_sweep)
    return _absent(target, page)


def _of_another_kind(target: Target, hits: Sequence[Hit]) -> Verdict | None:
    """The words of a "switch" may be there without it, or beside one that the app draws itself."""
    roles = ROLE_WORDS.get(target.role)
    controls = (control_of(hit[0].element) for hit in hits)
    if not roles or any(c.tappable if "tappable" in roles else c.role in TOGGLES | INPUTS for c in controls):
        return None
    return _blocked("missing_evidence", f"The text of {target} is shown, but not as a {target.role}.", hits[0])


def _only_in_a_field(hit: Hit) -> bool:
    return hit[0].element.role == "field"


def _not_shown(clause: Clause, page: Page) -> Verdict:
    [target] = clause.targets
    if hits := _hits(target, page):
        return _of_another_kind(target, hits) or Verdict("fail", f"{target} is shown.", hits[0], read(hits[0]))
    # A passing "Loading…" is the way to the result, and no part of it.
    toasts = [spot for spot in _toasts(target, page) if not WAITING.fullmatch(spot.element.text)]
    if clause.kind == "shown" and toasts:
        return Verdict("fail", f"{target} was shown for a moment.", toasts[:1], read(toasts[:1]))
    doubt = _no_result(target, page) or _partly_seen(target, page) or _no_neighbour(target, page)
    return doubt or Verdict("pass", f"{target} is not shown.")


def _no_neighbour(target: Target, page: Page) -> Verdict | None:
    if target.near is None or _hits(target.near, page) or find(target.near, page.spots):
        return None
    return _blocked("element_not_found", f"{target.near} is not shown, so nothing can be said of what is next to it.")


def _no_result(target: Target, page: Page) -> Verdict | None:
    if request := page.frame.screen.awaiting:
        return _blocked("timeout", f"{request} had not been answered, so {target} may still be to come.")
    detail = f"The server answered with an error, so nothing is known of {target}."
    return _blocked("unexpected_screen", detail) if page.frame.screen.server_error else None


def _count(clause: Clause, page: Page) -> Verdict:
    [target] = clause.targets
    hits = _hits(target, page)
    if not hits and not clause.count and (doubt := _no_result(target, page) or _no_neighbour(target, page)):
        return doubt
    if len(hits) <= clause.count and (doubt := _partly_seen(target, page)):
        return doubt
    for hit in hits if len(hits) == clause.count else ():
        if why := misreading(clause, hit, page):
            return _blocked("ambiguous_step", f"One {target} {why}", hit)
    times = "once" if len(hits) == 1 else f"{len(hits)} times"
    status: Status = "pass" if len(hits) == clause.count else "fail"
    return Verdict(status, f"{target} is shown {times}.", [spot for hit in hits for spot in hit], times)


def _order(clause: Clause, page: Page) -> Verdict:
    position = {spot.element: index for index, spot in enumerate(page.spots)}
    found = []
    for target in clause.targets:
        hits = _hits(target, page)
        if not hits:
            return replace(_absent(target, page), missing=target)
        hits = [hit for hit in hits if normal(read(hit)) == normal(target.text)] or hits
        if (holder := hits[0][0].element).last - holder.first > 1 and holder.role == "text" and not holder.uid:
            return _blocked("missing_evidence", f"The tree does not say where in its container {target} is.", hits[0])
        found.append([hits[0], hits[-1]])  # those between them can say nothing else

    def place(hit: Hit, target: Target) -> tuple[int, int]:
        element = hit[0].element
        within = pattern(target.text).search(searchable(element.drawn))
        holder = next((e for e in map(page.first_sight, element.lineage()) if e in position), None)
        return position[holder] if holder else element.first, within.start() if within else 0

    placed = [
        [(place(hit, target), hit[0]) for hit in hits] for hits, target in zip(found, clause.targets, strict=True)
    ]
    answers = [
        {
            here < there and not (clause.stacked and a.frame is b.frame and same_line(a.element.box, b.element.box))
            for here, a in earlier
            for there, b in later
        }
        for earlier, later in pairwise(placed)
    ]
    spots = [spot for _, spot in sorted((options[0] for options in placed), key=lambda entry: entry[0])]
    seen = ", ".join(shorten(read([spot]), 30) for spot in spots)
    if {False} in answers:
        return Verdict("fail", f"The order is {seen}.", spots, seen)
    if any(len(answer) > 1 for answer in answers):
        return _blocked("ambiguous_step", "A text is shown several times, on both sides of another.", spots)
    return Verdict("pass", f"The order is {seen}.", spots, seen)


def _property(clause: Clause, page: Page) -> Verdict:
    [target] = clause.targets
    want = {"checked": "toggle", "value": "input", "contains": "input", "enabled": "tap", "selected": "tap"}
    found = find(target, page.spots, want=want[clause.kind]) or find(target, page.spots)
    if not found:
        if target.text and not target.near and occurrences(page, target.text):
            return _blocked("element_not_found", f"{target} is part of a longer text. Name the whole element.")
        return _absent(target, page)
    if target.ordinal and not page.complete:
        return replace(
            _blocked("missing_evidence", "The screen scrolls, so the count is unsure."),
            wants_sweep=page.can_sweep,
        )
    if len(found) > 1:
        return _blocked("ambiguous_step", f"{len(found)} elements match {target}.", found)
    return (_content if clause.kind in ("value", "contains") else _state)(clause, found[0], page)


def _state(clause: Clause, spot: Spot, page: Page) -> Verdict:
    [target], element = clause.targets, spot.element
    control = control_of(element)
    toggles = [spot] if element.role in TOGGLES else find(target, page.spots, want="toggle")
    known = [toggle.element.checked for toggle in toggles if toggle.element.checked is not None]
    if clause.kind == "enabled":
        if len(known) == 1 and _is_a_caption(control, toggles[0].element):
            control = toggles[0].element
        may_mean_on = clause.wanted and normal(clause.written).rstrip(".").endswith("enabled")
        if may_mean_on and control.role == "switch" and control.enabled and element.enabled and not control.checked:
            detail = f'{target} can be used, but it is off. Say "is on", or "is not disabled".'
            return _blocked("ambiguous_step", detail, [spot])
        if not control.tappable and element.enabled:
            return _blocked(
                "missing_evidence",
                f"{target} is not a control, so it is neither enabled nor disabled.",
                [spot],
            )
        state = element.enabled and control.enabled
    else:
        state = known[0] if len(known) == 1 else element.selected or control.selected
        # An app that shows selection by colour alone says "not selected" of everything.
        says = any(other.selected for other in spot.frame.screen.elements if other.zone == element.zone)
        if len(known) != 1 and not state and not (says and clause.kind == "selected"):
            return _blocked("missing_evidence", f"The tree does not say whether {target} is {clause.kind}.", [spot])
    seen = clause.kind if state else f"not {clause.kind}"
    return Verdict("pass" if state == clause.wanted else "fail", f"{target} is {seen}.", [spot], seen)


def _is_a_caption(control: Element, toggle: Element) -> bool:
    """Whether it only names the toggle, and is no control of its own."""
    return not control.tappable or control.kind == "label" or control in toggle.ancestors()


def _after_caption(caption: Spot, *, whole_line: bool) -> list[Spot]:
    """The value that goes with a caption, which may be in pieces: "$", "5" and ".99"."""
    element, frame = caption
    found: list[Spot] = []
    for other in frame.screen.content[element.first + 1 : element.last + REACH]:
        if other.text and frame.place(other) == "shown" and same_line(other.box, element.box):
            unfinished = not found or not found[-1].element.text[-1].isalnum() or other.text[0] in ".,"
            if not (whole_line or unfinished):
                break
            found.append(Spot(other, frame))
    row = control_of(element)  # a settings row has its value under its title
    texts = [e for e in frame.screen.content[row.first : row.last] if e.text and frame.place(e) == "shown"]
    return found or [Spot(below, frame) for below in texts[1:] if len(texts) == 2 and texts[0] is element]


def _is_another_option(chosen: str, wanted: str) -> bool:
    """Large is not Extra Large, but it may be "Large (2 left)", "Size: Large" or one of several that are chosen."""
    return normal(wanted) not in (normal(chosen), *(part.strip() for part in re.split(r"[,:()|]| - ", normal(chosen))))


def _content(clause: Clause, spot: Spot, page: Page) -> Verdict:
    [target], (element, frame) = clause.targets, spot
    if element.secure and clause.text:
        return _blocked("missing_evidence", f"{target} hides what it holds.", [spot])
    if element.role == "select" and element.label and not (element.text or element.uid):
        return _blocked("missing_evidence", f"The tree does not say what {target} holds.", [spot])
    if element.unsure and element.role == "field" and not clause.text and normal(element.text) == normal(target.text):
        return _blocked(
            "missing_evidence", f"The tree does not say whether {target} shows a value or its hint.", [spot]
        )
    spots = [spot]
    if element.role not in INPUTS:
        spots = [
            Spot(e, frame) for e in frame.screen.content[element.first : element.last] if frame.place(e) == "shown"
        ]
        spots = spots or [spot]
        if normal(read(spots)).rstrip(" :") == normal(target.text).rstrip(" :"):
            if not clause.text or not (spots := _after_caption(spot, whole_line=not clause.wanted)):
                return _blocked("ambiguous_step", f"{target} is a caption, not a field or a container.", [spot])
        elif any(e.place == "fold" for e in element.walk()) or any(e.scrolls for e in element.walk()):
            if not (clause.kind == "contains" and contains(read(spots), clause.text)):
                inside = [
                    s
                    for s in page.spots
                    if any((h.kind, h.id) == (element.kind, element.id) for h in s.element.ancestors())
                ]
                if doubt := _partly_seen(target, page):
                    return doubt
                spots = inside
    value = element.text if element.role in INPUTS else read(spots)
    if clause.kind == "contains":
        found = contains(value, clause.text) or contains("".join(s.element.text for s in spots), clause.text)
    else:  # "Total" may name "Total: $5", or a value in several nodes
        bare = normal(value).removeprefix(normal(target.text)).lstrip(" :") if element.role not in INPUTS else value
        found = normal(clause.text) in map(normal, (value, bare, "".join(s.element.text for s in spots)))
    if found and clause.wanted and element.role == "select" and _is_another_option(value, clause.text):
        detail = f"{target} holds “{shorten(value)}”, which may be another option. Quote all of it."
        return _blocked("ambiguous_step", detail, spots)
    value = "something" if element.secure and value else f"“{shorten(value)}”" if value else "nothing"
    return Verdict("pass" if found == clause.wanted else "fail", f"{target} holds {value}.", spots, value.strip("“”"))
