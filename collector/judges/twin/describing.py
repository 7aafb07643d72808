"""Putting a disagreement into words, boxes, and the subject and place that its finding is known by."""

import re
from collections.abc import Sequence

from ....store.records import Difference, Mark, side_name
from ...screens.as_drawn import OCR
from ...screens.elements import Element
from ...screens.parts import Part, is_spoken
from ...screens.text import identity, normal, shape, shorten, shorten_both, words
from ..places import place_of
from .comparison import Comparison, Disagreement

MOST_NAMED = 3  # texts in a title
LONGEST_CAPTION = 3  # words: more are a sentence, such as "Your balance is now"
MOST_TOLD = 12  # disagreements in a detail
CAPTIONED = re.compile(r"([^\d:]*[^\W\d]):? ([^\w\s]*\d\S*(?: \D{1,4})?)|([^\d:]+): (.+)")  # "Total $5", "Colour: Red"
IN_OWN_WORDS = ("one_sided", "order", "choice", "state", "value", "wording")  # the other sorts say what they are


def describe(comparison: Comparison, found: Disagreement) -> Difference:
    members = [found, *found.also]
    detail = " ".join(dict.fromkeys(f"{title_of(comparison, each, 200)}." for each in members[:MOST_TOLD]))
    if found.outcome == "review" and found.sort in IN_OWN_WORDS:
        detail = f"{detail} {found.says}".strip()
    part = next(iter(found.everything), None)
    return Difference(
        "divergence" if found.outcome == "difference" else "review",
        "screen",
        subject_of(comparison, found),
        title_of(comparison, found),
        detail,
        marks=[mark_of(comparison, members, side) for side in (0, 1)],
        place=place_of([view.frame for view in comparison.views], part.spot if part else None),
        # A model may excuse "wording", so that must hold nothing but the one pair of texts that the model is shown.
        sort="wording and more" if found.sort == "wording" and found.also else found.sort,
    )


def mark_of(comparison: Comparison, members: Sequence[Disagreement], side: int) -> Mark:
    view, chief = comparison.views[side], members[0]
    value = (
        (listed(chief.parts[side], quotes=False) or "not there") if chief.sort == "one_sided" else chief.values[side]
    )
    parts = [part for each in members for part in each.parts[side] if part.in_view or part.pixels.area]
    regions = [region for each in members for region in each.regions]
    if regions:
        named = [
            part.pixels
            for each in members
            if not each.regions or each.sort != "pixels"
            for part in each.parts[side]
            if part.frame is view.frame
        ]
        return Mark(
            view.side, value, view.frame.screenshot, [box for box in (*regions, *named) if box.area], dashed=not parts
        )
    if parts:
        frame = parts[0].frame
        boxes = [frame.pixels(part.element.box) for part in parts if part.frame is frame and part.element.box.area]
        return Mark(view.side, value, frame.screenshot, list(dict.fromkeys(boxes)), dashed=parts[0].element.kind == OCR)
    theirs = [part for part in chief.parts[1 - side] if part.frame is chief.parts[1 - side][0].frame]
    if not theirs or chief.parts[side]:
        return view.frame.mark(view.side, value)
    frame, box, _ = comparison.place_of(theirs[0], 1 - side)  # where it should be, with a dashed box on the spot
    for part in theirs[1:MOST_TOLD]:
        other_frame, other, _ = comparison.place_of(part, 1 - side)
        box |= other if other_frame is frame and abs(other.top - box.top) < frame.screen.window.height / 4 else box
    box &= frame.screen.window
    return Mark(view.side, value, frame.screenshot, [frame.pixels(box)] if box.area else [], dashed=True)


def _own_caption(part: Part) -> Element | None:
    """The words in its own block, or directly over it. A neighbour's would give a finding the wrong name."""
    caption = part.structure.caption(part.element)
    if caption is None or part.structure.together(part.element, caption):
        return caption
    gap = part.box.top - caption.bounds.bottom
    heads_it = -2 < gap < 1.5 * caption.bounds.height and (part.box & caption.bounds).width > 0
    return caption if heads_it and not part.structure.block(part.element) else None


def name_of(part: Part, limit: int = 40, *, quotes: bool = True) -> str:
    if part.called and part.kind != "picture":
        return f"“{shorten(part.called, limit)}”" if quotes else shorten(part.called, limit)
    what = part.element.role if part.kind in ("field", "toggle") else part.kind
    what = "canvas" if part.element.kind == "canvas" else what
    if is_spoken(part.called):
        return f"the {what} “{shorten(part.called, limit)}”"
    if caption := _own_caption(part):
        return f"the {what} with “{shorten(caption.text, limit)}”"
    return f"an {what}" if what == "icon" else f"a {what}"


def listed(parts: Sequence[Part], limit: int = 40, *, quotes: bool = True) -> str:
    """The words among them, or else the pictures and icons."""
    names = list(dict.fromkeys(name_of(part, limit, quotes=quotes) for part in _worded(parts)))
    most = MOST_NAMED if limit <= 40 else 20
    if len(names) > most:
        return f"{', '.join(names[:most])} and {len(names) - most} more"
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _worded(parts: Sequence[Part]) -> list[Part]:
    return [part for part in parts if part.kind in ("text", "field")] or list(parts)


def title_of(comparison: Comparison, found: Disagreement, limit: int = 40) -> str:
    title = _title(comparison, found, limit)
    return title[0].upper() + title[1:] if re.match(r"(the|an?) (?!shows )", title) else title


def _title(comparison: Comparison, found: Disagreement, limit: int) -> str:
    left, right = (side_name(view.side) for view in comparison.views)
    parts, (a, b) = found.parts[found.side], shorten_both(*found.values, limit)
    if found.sort not in IN_OWN_WORDS:
        what = name_of(parts[0], limit) if parts else _area(comparison, found)
        return f"{what} {found.says.format(left, right)}"
    if found.sort == "one_sided":
        has, lacks = (left, right) if found.side == 0 else (right, left)
        if len(parts) == 1 and (counted := _counted(parts[0])):
            return f"{counted} is {parts[0].text} on {has} and missing on {lacks}"
        names = listed(parts, limit)
        if len(parts) == 1 and parts[0].kind == "toggle" and parts[0].called:
            return f"The {parts[0].element.role} of {names} is on {has} but not on {lacks}"
        verb = "is" if len({part.called for part in _worded(parts)}) == 1 else "are"
        return f"{names} {verb} on {has} but not on {lacks}"
    if found.sort == "order":
        return f"The order differs: “{a}” comes first on {left} and “{b}” on {right}"
    if found.sort == "choice":
        if a and b:
            return f"“{a}” is selected on {left} and “{b}” on {right}"
        return f"“{a or b}” is selected on {left if a else right} but not on {right if a else left}"
    if found.sort == "state":
        return f"{listed(parts, limit)} is {a} on {left} and {b} on {right}"
    caption, a, b = _caption(found)
    if found.sort == "wording" or parts[0].kind == "field" or not caption:
        a, b = (f"“{value}”" if value else "empty" for value in shorten_both(a, b, limit))
    if caption:
        return f"{shorten(caption, limit)} is {a} on {left} and {b} on {right}"
    return f"{left} shows {a} where {right} shows {b}"


def _area(comparison: Comparison, found: Disagreement) -> str:
    frame = comparison.views[0].frame
    if found.sort == "style" or not found.regions or not frame.screenshot:
        return "The screen"
    (x, y), (width, height) = found.regions[0].centre, frame.screenshot.size
    row, column = ("top", "middle", "bottom")[int(3 * y / height)], (" left", "", " right")[int(3 * x / width)]
    return f"An area at the {row}{column}"


def _caption(found: Disagreement) -> tuple[str, str, str]:
    """What the two values are of, and the values without it: "Total: $5" is Total and $5."""
    part, (a, b) = found.parts[0][0], found.values
    if part.kind == "field" and part.name:
        return part.name, a, b
    splits = [CAPTIONED.fullmatch(value) for value in (a, b)]
    if splits[0] and splits[1]:
        (name, a_value), (other, b_value) = ((m[1] or m[3], m[2] or m[4]) for m in (splits[0], splits[1]))
        if normal(name) == normal(other) and len(name.split()) <= LONGEST_CAPTION:
            return name, a_value, b_value
    caption = None if words(a) and words(b) and part.kind != "field" else _own_caption(part)
    return _counted(part) or (caption.text.rstrip(":") if caption else ""), a, b


def _counted(part: Part) -> str:
    """What to call a badge, if it is one."""
    caption = part.structure.caption(part.element) if part.text.isdigit() and part.control.tappable else None
    return f"The count on {caption.text}" if caption and part.control in caption.lineage() else ""


def subject_of(comparison: Comparison, found: Disagreement) -> str:
    parts = found.parts[found.side]
    if not parts:
        return _area(comparison, found).lower()
    part = next((each for each in _worded(parts) if words(each.called)), parts[0])
    if found.sort in ("order", "choice"):
        whole = len(part.frame.screen.content)  # the id of the app's root would be every screen's
        holders = (h for h in part.element.ancestors() if h.last - h.first < whole or h.role == "list" or h.scrolls)
        holder = next((holder.id for holder in holders if holder.id), "")
        column = part.structure.column(part.element)
        rows = [
            normal(p.called)
            for p in comparison.views[0].parts
            if p.frame is part.frame and p.structure.column(p.element) == column
        ]
        return f"{found.sort} of {shape(holder) or words(min(rows, default=''))}"
    if found.sort == "wording" and part.kind == "text":
        ours, theirs = (identity(comparison.views[side].mask(found.values[side])).split() for side in (0, 1))
        if shared := [word for word in ours if word in theirs]:
            return " ".join(shared)
    return identity_of(comparison, part, found.side)


def identity_of(comparison: Comparison, part: Part, side: int) -> str:
    """Its words without its values, else its id, else the words that it stands with."""
    view = comparison.views[side]
    if name := identity(view.mask(part.called)):
        return name
    if (id := part.element.id) and sum(other.element.id == id for other in view.parts) <= 1:
        return f"#{id}"
    caption = part.structure.caption(part.element)
    stands_with = words(view.mask(caption.text)) if caption else shape(part.text)
    return stands_with if part.kind in ("text", "field", "toggle") else f"{part.kind} {stands_with}".strip()
