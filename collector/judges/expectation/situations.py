"""Deciding any clause: those about where the app is, how it got there, and what unquoted words describe.

`decide` knows quoted texts on one page. A description that fits nothing here is `needs_model`, and never a failure.
"""

import re
from dataclasses import replace
from urllib.parse import unquote, urlsplit

from ....store.records import Box, Evidence
from ...cases.clauses import Clause
from ...screens.layout import control_of
from ...screens.names import ROLE_WORDS, Target
from ...screens.pages import Page, Spot, alone, readable
from ...screens.regions import LISTS, entry_of, is_inside, is_titled, titles
from ...screens.search import occurrences, read
from ...screens.targets import find
from ...screens.text import contains, is_name_for, normal, shorten, words
from .decide import Verdict, decide
from .lists import decide_list
from .values import value_of


def is_plain(clause: Clause) -> bool:
    """Whether `decide` can settle it alone."""
    kinds = ("shown", "gone", "contains", "value", "enabled", "selected", "checked", "count", "order")
    described = any(t.bare or t.within or t.role.startswith(("badge", "price")) for t in clause.targets)
    return clause.kind in kinds and not described


def verdict_on(clause: Clause, page: Page, evidence: Evidence) -> Verdict:
    verdict = _untimed(clause, page, evidence)
    return _in_time(clause, verdict, evidence) if clause.seconds and verdict.status == "pass" else verdict


def _unknown(detail: str) -> Verdict:
    return Verdict("blocked", detail, reason="needs_model")


def _settled(holds: bool, detail: str, spots: list[Spot], seen: str) -> Verdict:
    return Verdict("pass" if holds else "fail", detail, spots, seen)


def _untimed(clause: Clause, page: Page, evidence: Evidence) -> Verdict:
    target = clause.targets[0]
    if page.frame.dark or not (page.frame.shown or is_plain(clause)):
        return Verdict("blocked", "The screen is empty or has no readable elements.", reason="missing_evidence")
    if any(_is_an_entry(each) for each in clause.targets):
        return _of_entries(clause, page, evidence)
    match clause.kind:
        case "running":
            broken = page.frame.screen.server_error
            return _settled(
                not broken, "The server answered with an error." if broken else "The app is running.", [], ""
            )
        case "page" | "title" | "title_has":
            return _title(clause, page)
        case "address" | "address_ends" | "address_has":
            return _address(clause, page)
        case "rows" | "nth" | "sorted":
            return decide_list(clause, page)
        case "changes":
            return _changed(clause, page, evidence)
    if target.near and target.near.role == "section" and occurrences(page, target.text):
        headings = [e for spot in find(target.near, page.spots) for e in spot.element.lineage() if e.heading]
        if not headings and not find(replace(target, loose=True), page.spots):
            return _unknown(f"The tree does not say where the {target.near} ends.")
    if target.role.startswith("badge"):
        return _badge(clause, page)
    if target.within and not target.bare and clause.kind in ("shown", "gone") and not ROLE_WORDS.get(target.role):
        return _in_a_region(clause, page, evidence)
    if target.bare and not target.role and clause.kind in ("value", "contains"):
        return _described(clause, page, evidence)
    if target.role == "price" and clause.kind in ("value", "contains") and len(found := find(target, page.spots)) == 1:
        price = found[0].element.text
        return _settled(contains(price, clause.text) == clause.wanted, f"{target} is {price}.", found, price)
    if is_plain(clause) and not ROLE_WORDS.get(target.role) and clause.kind not in ("value", "contains"):
        return decide(clause, page)
    want = "input" if clause.kind in ("value", "contains") and not ROLE_WORDS.get(target.role) else ""
    exact = any(find(target, page.spots, want=way) for way in (want, ""))
    if not exact and find(target.rough(), page.spots, want=want):
        return decide(replace(clause, targets=(target.rough(), *clause.targets[1:])), page)
    before = readable(evidence.before)
    went_away = not clause.wanted and before and find(target.rough(), alone(before).reachable)
    if exact or is_plain(clause) or (went_away and clause.kind in ("shown", "gone")):
        return decide(clause, page)
    return replace(_unknown(f"Nothing on the screen is known to be {target}."), wants_sweep=page.can_sweep)


def _is_an_entry(target: Target) -> bool:
    return target.bare and not target.role and target.within in ("list", "table", "results")


def _of_entries(clause: Clause, page: Page, evidence: Evidence) -> Verdict:
    """Unquoted names are as good as quoted once a list has, or has just had, an entry of exactly each."""
    before = readable(evidence.before)
    for target in filter(_is_an_entry, clause.targets):
        listed = find(target, page.spots) or (before and find(target, alone(before).reachable))
        # A row that leads to the screen of its name is there even if the tap did nothing.
        tapped = any(action.verb == "tap" and contains(action.target, target.text) for action in evidence.actions)
        if not listed or (tapped and clause.wanted):
            detail = f"No entry of a list is known to be “{target.text}”. If it is the text on the screen, quote it."
            return replace(_unknown(detail), wants_sweep=page.can_sweep)
    placed = clause.kind in ("shown", "gone")
    quoted = tuple(replace(each, bare=False, within=each.within if placed else "") for each in clause.targets)
    return _untimed(replace(clause, targets=quoted), page, evidence)


def _in_time(clause: Clause, verdict: Verdict, evidence: Evidence) -> Verdict:
    """It holds now. The frames on the way say since when, as closely as they were taken."""
    for seen in evidence.at("settling", "after"):
        frame = readable(seen)
        holds = seen.moment == "after" or (frame and _untimed(clause, alone(frame), evidence).status == "pass")
        if holds and seen.at <= clause.seconds:
            return verdict
        if holds:
            break
        if frame and seen.at > clause.seconds and _untimed(clause, alone(frame), evidence).status == "fail":
            return _settled(False, f"It was still not so after {seen.at:g} s.", list(verdict.spots), "too late")
    detail = f"It is so now, but was not seen to be within {clause.seconds} s."
    return Verdict("blocked", detail, verdict.spots, reason="timeout")


def _title(clause: Clause, page: Page) -> Verdict:
    frame, name = page.frame, clause.text
    spots = titles(frame)
    own = [*(spot.element.text for spot in spots), frame.screen.title]
    seen = shorten(next(filter(None, own), ""))
    if frame.screen.server_error:
        return _settled(False, "The server answered with an error.", spots, seen)
    fits = contains if clause.kind == "title_has" else lambda title, name: normal(title) == normal(name)
    if is_titled(frame, name) if clause.kind == "page" else any(fits(title, name) for title in own):
        proof = [spot for spot in spots if contains(spot.element.text, name) and spot.element.place == "shown"]
        return Verdict("pass", f"The screen is titled “{name}”.", proof, name)
    hits = [hit[0] for hit in occurrences(page, name)]
    may_be_one = any(not (control_of(spot.element).tappable and entry_of(spot)) for spot in hits)
    # A screen need not bear the name that testers know it by.
    if clause.kind == "page" or may_be_one or contains(frame.screen.title, name) or (hits and not spots):
        return _unknown(f"Nothing says that “{name}” is this screen's title{f'; it has “{seen}”' if seen else ''}.")
    if hits:  # only links in a list
        return _settled(False, f"The title is “{seen}”.", spots, seen)
    return decide(Clause("shown", clause.written, clause.targets), page)


def _address(clause: Clause, page: Page) -> Verdict:
    if page.frame.screen.platform != "web":
        return Verdict("blocked", "An app has no address. Limit the step to the web side.", reason="missing_evidence")
    address, wanted = unquote(page.frame.screen.app), unquote(clause.text)
    parts = urlsplit(address)
    own = address.partition(parts.netloc)[2] if parts.netloc else address  # the sides' hosts differ
    holds = {
        "address": wanted.rstrip("/")
        in (address.rstrip("/"), own.rstrip("/"), parts.fragment and f"#{parts.fragment}"),
        "address_ends": address.rstrip("/").endswith(wanted.rstrip("/")) if wanted != "/" else address.endswith("/"),
        "address_has": wanted in address,
    }
    found, detail = holds[clause.kind], f"The address is {shorten(own, 120)}."
    if clause.kind == "address_has" and wanted[-1].isdigit():  # order 1 is not order 17
        found = bool(re.search(rf"{re.escape(wanted)}(?!\d)", address))
    # A sign-in page keeps the address that was asked for in its query.
    place = address if "=" in wanted else unquote(re.sub(r"=(?:/|%2[Ff]|http)[^&#]*", "=", page.frame.screen.app))
    cut_word = re.fullmatch(r"/.*\w", wanted) and not re.search(rf"{re.escape(wanted)}(?![^\W_])", place)
    if found and clause.kind != "address" and (wanted.rstrip("/") not in place or cut_word):
        detail += f" It has “{wanted}” only in a longer word, or in another address that it carries."
        return Verdict("blocked", detail, reason="ambiguous_step")
    return _settled(found == clause.wanted, detail, [], own)


def _changed(clause: Clause, page: Page, evidence: Evidence) -> Verdict:
    """What stood in a place before the action has other words now, or what a name stands for has another value."""
    [target], last = clause.targets, evidence.actions[-1] if evidence.actions else None
    earlier = readable(evidence.aimed_on(last)) if last and last.box else None
    if earlier and last and last.box:
        tapped = last.box
        named = find(target.rough(), alone(earlier).spots) if target.text else []
        if not target.text or any((earlier.pixels(spot.element.box) & tapped).area for spot in named):
            there = [Spot(e, page.frame) for e in page.frame.shown if _covers(page.frame.pixels(e.box), tapped)]
            if match := [spot for spot in there if is_name_for(spot.element.name, clause.text)]:
                return Verdict("pass", f"It now reads “{clause.text}”.", match, clause.text)
            if len(there) == 1 and control_of(there[0].element).role == "button" and there[0].element.text:
                return _settled(False, f"It reads “{shorten(read(there))}”.", there, read(there))
    if not target.text and not target.role:
        return _unknown("It is not known which button is meant. Quote its earlier text.")
    verdict = _untimed(replace(clause, kind="value"), page, evidence)
    if verdict.status != "pass" and not find(target.rough(), page.spots) and occurrences(page, clause.text):
        return _unknown(f"“{clause.text}” is shown, but it is not known to have been {target}.")
    return verdict


def _covers(a: Box, b: Box) -> bool:
    return (a & b).area > min(a.area, b.area) / 2


def _badge(clause: Clause, page: Page) -> Verdict:
    [target] = clause.targets
    badges = find(target.rough(), page.spots)
    owners = find(Target(target.text, bare=target.bare, roughly=True), page.spots, want="tap")
    # Its count may be a part of its label, as in "Cart, 2 items", or drawn where no element says so.
    silent = len(owners) == 1 and not any(map(str.isdigit, read(owners))) and page.frame.screen.platform == "web"
    if len(badges) > 1 or not (badges or (silent and control_of(owners[0].element).tappable)):
        return _unknown(f"Nothing on the screen is known to be {target}.")
    count = read(badges).strip("()")
    detail = f"{target} shows {count}." if count else f"{target} is not shown."
    if clause.kind in ("shown", "gone"):
        return _settled(bool(count) == clause.wanted, detail, badges or owners, count)
    if clause.kind in ("value", "contains") and clause.text and (count or clause.text != "0"):
        return _settled((count == clause.text) == clause.wanted, detail, badges or owners, count)
    return (
        _settled((count in ("", "0")) == clause.wanted, detail, owners, count) if not clause.text else _unknown(detail)
    )


def _in_a_region(clause: Clause, page: Page, evidence: Evidence) -> Verdict:
    [target] = clause.targets
    anywhere = decide(replace(clause, targets=(replace(target, within=""),)), page)
    hits = occurrences(page, target.text)
    if not hits or target.near or target.ordinal:
        # What is nowhere is not there either, but only a region that is in view can be said to lack something.
        is_list = target.within.endswith((*LISTS, "results"))
        in_view = is_list or any(is_inside(spot, target.within) for spot in page.spots)
        sure = (
            not hits and (in_view or anywhere.status == "blocked") and not (clause.wanted and anywhere.status == "pass")
        )
        return anywhere if sure else _unknown(f"Nothing on the screen is known to be the {target.within}.")
    inside = [hit for hit in hits if is_inside(hit[0], target.within) and hit[0].element.role != "field"]
    if target.within.endswith(("list", "results")):  # a message about an entry may itself be in a list of messages
        inside = [hit for hit in inside if is_name_for(read(hit), target.text) or hit[0].element.column]
    if inside:
        return _settled(clause.wanted, f"{target} is shown.", inside[0], read(inside[0]))
    if clause.written.endswith("listed") and any(is_name_for(read(hit), target.text) for hit in hits):
        return anywhere
    rows = [spot for spot in page.spots if is_inside(spot, "table")]
    if target.within.endswith((*LISTS, "results")) and any(spot.element.column for spot in rows):
        if not page.complete:
            return Verdict(
                "blocked", "The list was not seen whole.", reason="missing_evidence", wants_sweep=page.can_sweep
            )
        if not any(hit[0] in rows for hit in hits) and (not clause.wanted or target.within.endswith("table")):
            return _settled(not clause.wanted, f"{target} is not shown.", [], "")
    return _unknown(f"“{target.text}” is shown, but it is not known whether that is in the {target.within}.")


def _described(clause: Clause, page: Page, evidence: Evidence) -> Verdict:
    """`the total is "$5"` and `the cart contains "Cap"`: a caption with its value, a field, or a part of the screen."""
    [target], wanted = clause.targets, clause.text
    named = find(target.rough(), page.spots)
    captions = [spot for spot in named if not control_of(spot.element).tappable or spot.element.role == "field"]
    if len(captions) == 1:
        value, spots = value_of(captions[0], target.text)
        found = contains(value, wanted) if clause.kind == "contains" else normal(value) == normal(wanted)
        both_amounts = value and not words(value) and not words(wanted)
        if found or both_amounts or (captions[0].element.role == "field" and value):
            found = found or bool(both_amounts and contains(value, wanted))
            return _settled(found == clause.wanted, f"{target} holds “{shorten(value)}”.", spots, value)
    if clause.kind == "contains" and words(wanted) and not target.near:
        inside = Clause("shown", clause.written, (Target(wanted, within=target.text.lower()),), clause.wanted)
        return _in_a_region(inside, page, evidence)
    return replace(_unknown(f"Nothing on the screen is known to be {target}."), wants_sweep=page.can_sweep)
