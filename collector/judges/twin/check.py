"""The twin check: pair the sides' parts, decide each, and group what is found into differences."""

import re
from dataclasses import replace

from ....store.records import AN_ERROR, Check, Difference, side_name
from ...screens.text import identity, normal, shape, shorten
from ..places import place_of
from .choices import compare_choices
from .colours import compare_colours
from .comparison import Comparison, Disagreement
from .describing import describe, identity_of, listed, mark_of, subject_of, title_of
from .grouping import grouped, in_one_place, on_different_screens
from .icons import compare_icons
from .lettering import compare_lettering
from .lone import compare_lone
from .one_look import compare_regions
from .order import compare_order, compare_rows, compare_scrolling
from .pictures import compare_pictures, compare_spinners
from .values import compare_values

ONE_SIDED = "one-sided content"  # the subject of a screen's one review
MOST_SET_ASIDE = 60  # that are listed
TROUBLE = re.compile(
    r"(?i)went wrong|try again|(?:could ?n.t|unable to|failed to) (?:load|connect|fetch)|error occurred"
)
ENDLESS = "Use test data with a shorter list. If it has no end, give its id to `ignore` in the pack."

# The trees first, then the pixels, since what is already a difference need not be looked at again.
BY_THE_TREES = compare_values, compare_lone, compare_choices, compare_order, compare_rows
BY_THE_PIXELS = compare_lettering, compare_pictures, compare_spinners, compare_icons, compare_colours, compare_regions


def decide(comparison: Comparison, *, content_only: bool = False) -> None:
    for compare in (*BY_THE_TREES, compare_lettering) if content_only else (*BY_THE_TREES, *BY_THE_PIXELS):
        compare(comparison)
    for found in comparison.found:
        if found.outcome == "difference" and found.sort in ("colour", "pixels") and _may_be_hovered(comparison, found):
            found.outcome = "review"


def _may_be_hovered(comparison: Comparison, found: Disagreement) -> bool:
    """The mouse may have stayed on what it clicked on one side only."""
    tapped = set(map(normal, comparison.views[0].tapped[-1:]))
    parts = found.everything
    return bool(parts) and all(
        p.frame.screen.rendered and p.control.tappable and normal(p.called) in tapped for p in parts
    )


def check_of(comparison: Comparison, action: str = "", *, acted: bool = False, first_visit: bool = False) -> Check:
    """Of a comparison that has been decided. `first_visit` says that the case has not been on this screen before."""
    if first_visit:
        compare_scrolling(comparison)
    check = Check("twin", tuple(view.side for view in comparison.views), "pass")
    standing = [found for found in comparison.found if found.outcome in ("difference", "review")]
    expected = {found: reason for found in standing if (reason := _packs_reason(comparison, found))}
    standing = [found for found in standing if found not in expected]
    if parted := _parted(comparison, standing, action, acted):
        check.differences, check.apart = [parted[0]], True
        standing = [found for found in standing if found not in parted[1]]
    groups = grouped(comparison, standing)
    check.differences += _differences(comparison, groups)
    _note_what_is_hidden(comparison, check, groups)
    check.differences += [
        replace(describe(comparison, found), kind="expected", detail=expected[found]) for found in expected
    ]
    if set_aside := _set_aside(comparison):
        check.data["set_aside"] = set_aside
    dialogs = {bool(view.frame.screen.having("dialog")) for view in comparison.views}
    if any(difference.kind == "divergence" for difference in check.differences):
        check.status = "fail"
        check.apart |= len(dialogs) > 1 and any(
            p.structure.in_dialog(p.element) for f in standing if f.sort == "one_sided" for p in f.everything
        )
        check.wants_time = any(_may_time_out(comparison, found) for found in standing)
    if not check.apart:
        _ask_for_more(comparison, check, acted)
    return check


def _note_what_is_hidden(comparison: Comparison, check: Check, groups: list[Disagreement]) -> None:
    """For history. A fault is not fixed by joining another in its row, nor by an error that takes its place."""
    for chief in (found for found in groups if found.outcome == "difference"):
        if beside := [found for found in chief.also if found.outcome == "difference" and in_one_place(chief, found)]:
            check.hides += [subject_of(comparison, found) for found in beside]
            check.folded[subject_of(comparison, chief)] = sorted(
                f"{f.sort} {subject_of(comparison, f)}" for f in beside
            )
    if any(TROUBLE.search(element.text) for view in comparison.views for element in view.frame.shown):
        check.hides.append(AN_ERROR)


def _differences(comparison: Comparison, groups: list[Disagreement]) -> list[Difference]:
    lone = [found for found in groups if found.outcome == "review" and found.sort in ("one_sided", "unread")]
    differences = [describe(comparison, found) for found in groups if found not in lone]
    return differences + ([_one_sided_review(comparison, lone)] if lone else [])


def _one_sided_review(comparison: Comparison, lone: list[Disagreement]) -> Difference:
    """Accepting it accepts the parts in `seen`, whatever their values."""
    members = [each for found in lone for each in (found, *found.also)]
    sides = [
        (view.side, [part for each in members for part in each.parts[at]]) for at, view in enumerate(comparison.views)
    ]
    title = "; ".join(f"only {side_name(side)} has {listed(parts)}" for side, parts in sides if parts)
    detail = " ".join(
        f"{title_of(comparison, found, 200)}. {found.says * (found.sort == 'one_sided')}".strip() for found in lone
    )
    identities = {
        f"{side}: {identity_of(comparison, part, at)}" for at, (side, parts) in enumerate(sides) for part in parts
    }
    marks = [mark_of(comparison, sorted(members, key=lambda each: not each.parts[at]), at) for at in (0, 1)]
    fix = "If this is by design, accept it: only a new part will bring it back."
    difference = Difference(
        "review", "screen", ONE_SIDED, f"O{title[1:]}", detail, "", "\n".join(sorted(identities)), fix, marks
    )
    return replace(difference, place=place_of([view.frame for view in comparison.views]), sort="one_sided")


def _packs_reason(comparison: Comparison, found: Disagreement) -> str:
    """If its rules name everything that differs, or the words that a picture or an icon goes with."""
    rules = comparison.views[0].pack.expected
    reasons = []
    for part in found.everything if rules else ():
        caption = part.structure.caption(part.element) if part.kind in ("icon", "picture") else None
        names = [part.called, *([caption.text] if caption and part.structure.together(part.element, caption) else [])]
        reasons.append(
            next((rule.reason for rule in rules if any(rule.names(name, part.element) for name in names)), "")
        )
    return reasons[0] if reasons and all(reasons) else ""


def _parted(
    comparison: Comparison, standing: list[Disagreement], action: str, acted: bool
) -> tuple[Difference, list[Disagreement]] | None:
    """The one difference of sides that went different ways, and the disagreements that it accounts for."""
    views = comparison.views
    left, right = (side_name(view.side) for view in views)
    frames = [view.frame for view in views]
    subject, place = f"after {shape(action)}", place_of([view.earlier[0] for view in views if view.earlier] or frames)
    if not standing:
        return None
    if acted and views[0].unmoved != views[1].unmoved:
        mover = views[1] if views[0].unmoved else views[0]
        members = [
            f
            for f in standing
            if not mover.in_place or any(mover.has_changed(p, in_this_step=True) for p in f.everything)
        ]
        sort, title = "no_effect", f"{shorten(action)} changes nothing on {left if views[0].unmoved else right}"
        subject = (
            identity(mover.tapped[-1]) if mover.tapped and identity(mover.tapped[-1]) else subject
        )  # as when it is seen to be disabled
    elif on_different_screens(comparison) or bool(frames[0].shown) != bool(frames[1].shown):
        if comparison.opening and any(frame.screen.having("dialog") for frame in frames):
            return None  # the first step may be there to answer it
        members, sort = standing, "other_screen"
        title = f"{shorten(action) or 'The step'} leads to different screens on {left} and {right}"
        if comparison.opening or comparison.saved:
            title = f"{left} and {right} {'open on' if comparison.opening else 'show'} different screens"
    else:
        return None
    if not any(found.outcome == "difference" for found in members) and sort == "no_effect":
        return None
    groups = grouped(comparison, members)
    detail = " ".join(f"{title_of(comparison, found, 200)}." for found in groups[:12])
    marks = [replace(mark_of(comparison, [*groups[:1], *members], side), value="") for side in (0, 1)]
    return Difference("divergence", "screen", subject, title, detail, marks=marks, place=place, sort=sort), members


def _may_time_out(comparison: Comparison, found: Disagreement) -> bool:
    """Whether it may be only an earlier step's message, or something under one, that has yet to go on one side."""
    if found.sort == "covered":
        return True
    if found.sort != "one_sided" or not (text := found.everything[0].text):
        return False
    lacking = comparison.views[1 - found.side]
    both_had_it = all(view.earlier and any(e.text == text for e in view.earlier[0].shown) for view in comparison.views)
    return both_had_it or any(e.text == text and e.place == "hidden" for e in lacking.frame.screen.content)


def _set_aside(comparison: Comparison) -> list[dict[str, str]]:
    rows: dict[tuple[str, str, str], None] = {}
    for found in (found for found in comparison.found if found.outcome == "aside"):
        name = comparison.views[found.side].side if not all(found.parts) else "both"
        rows[name, listed(found.parts[found.side]), found.says] = None
    out_of_view = [
        pair
        for pair in comparison.pairing.pairs
        if pair.left[0].kind == "text" and pair.left[0].in_view != pair.right[0].in_view
    ]
    for side, view in enumerate(comparison.views):
        if parts := [pair[side][0] for pair in out_of_view if not pair[side][0].in_view]:
            rows[view.side, listed(parts), "its tree has the same, a scroll away"] = None
    return [dict(zip(("side", "what", "why"), row, strict=True)) for row in list(rows)[:MOST_SET_ASIDE]]


def _ask_for_more(comparison: Comparison, check: Check, acted: bool) -> None:
    """Asks for the sweeps that would decide the rest, and blocks a pass that lacks them."""
    views, needed = comparison.views, set()
    for found in comparison.found:
        if found.outcome == "unseen":
            needed |= {views[1 - found.side]} | ({views[found.side]} if not found.everything[0].in_view else set())
        elif found.outcome == "difference":  # to see it
            needed |= {
                view
                for view, parts in zip(views, found.parts, strict=True)
                if parts and all(p.place == "fold" and not p.pixels.area for p in parts) and found.sort != "edge"
            }
    # A browser lists what is below the fold, so two pages need no scrolling to be compared there.
    if (
        acted
        and not all(view.frame.screen.rendered for view in views)
        and any(view.runs_past_the_fold for view in views)
    ):
        needed |= set(views)
    needed = {view for view in needed if not view.page.complete and not comparison.saved}
    check.wants_sweep = tuple(view.side for view in views if view in needed and view.page.can_sweep)
    if not any(view.frame.shown for view in views) and not _are_one_picture(comparison):
        check.detail = "Neither screen has readable elements."
    elif check.wants_sweep:
        check.detail = "What is to be compared goes on below the fold, and it was not scrolled through."
    elif needed:
        sides = " and ".join(side_name(view.side) for view in views if view in needed)
        check.detail, check.fix = (
            f"What is to be compared goes on in a list that could not be read to its end on {sides}.",
            ENDLESS,
        )
    if check.detail and check.status != "fail":
        check.status, check.reason = "blocked", "missing_evidence"


def _are_one_picture(comparison: Comparison) -> bool:
    """Whether both sides show an image file, as a link to one does. That has been compared, though it has no words."""
    pictures = (pair for pair in comparison.pairing.pairs if all(side[0].element.kind == "img" for side in pair))
    return comparison.has_pixels and any(pair.left[0].kind == "picture" for pair in pictures)
