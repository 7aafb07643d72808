"""Putting a disagreement into words, boxes and the subject that its finding is known by."""

import re
from collections.abc import Sequence

from ....store.records import Difference, Kind, Mark, side_name
from ...screens.items import Item
from ...screens.layout import control_of
from ...screens.pages import mark_spots
from ...screens.text import identity, normal, shape, shorten, shorten_both, words
from .comparison import Comparison
from .disagreement import Disagreement

MOST_NAMED = 3  # texts in a title
CAPTIONED = re.compile(r"([^\d:]*[^\W\d]):? ([^\w\s]*\d\S*(?: \D{1,4})?)|([^\d:]+): (.+)")  # "Total $5", "Colour: Red"


def describe(disagreement: Disagreement, comparison: Comparison, action: str = "") -> Difference:
    parts = [part for part in (disagreement, *disagreement.also) if any(part.items)]
    left, right = (side_name(view.side) for view in comparison.views)
    if disagreement.sort == "no_effect":
        title = f"{shorten(action)} changes nothing on {left if comparison.views[0].unmoved else right}"
    elif disagreement.sort == "other_screen":
        title = f"{shorten(action) or 'The step'} leads to different screens on {left} and {right}"
    else:
        title = _title(disagreement, comparison)
    subject = _subject(disagreement, comparison) if any(disagreement.items) else f"after {shape(action)}"
    if disagreement.sort == "no_effect" and (tapped := comparison.views[0].tapped):
        subject = identity(tapped[-1]) or subject  # as when the same control is seen to be disabled
    marks = [_mark(disagreement, parts, comparison, side) for side in (0, 1)]
    detail = " ".join(f"{_title(part, comparison, 200)}." for part in parts[:12])
    kind: Kind = "divergence"
    if reason := _expected(parts, comparison):
        kind, detail = "expected", reason
    return Difference(kind, "screen", subject, title, detail, marks=marks)


def is_expected(disagreement: Disagreement, comparison: Comparison) -> bool:
    return bool(_expected([disagreement], comparison))


def _expected(parts: Sequence[Disagreement], comparison: Comparison) -> str:
    """The pack's reason, if its rules name everything that differs."""
    rules = comparison.views[0].pack.expected
    reasons = [
        next((rule.reason for rule in rules if rule.names(item.name, item.element)), "")
        for part in parts
        for side in part.items
        for item in side
    ]
    return reasons[0] if all(reasons) else ""


def _mark(disagreement: Disagreement, parts: Sequence[Disagreement], comparison: Comparison, side: int) -> Mark:
    view = comparison.views[side]
    items = [item for part in parts for item in part.items[side]]
    value = disagreement.values[side]
    if disagreement.sort == "one_sided":
        value = _listed(disagreement.items[side], quotes=False) or "not there"
    if disagreement.sort == "other_screen" or not items:
        return _place_on_other_side(disagreement, comparison, side, value)
    toggles = disagreement.sort == "state"
    return mark_spots(view.side, value, [s for item in items for s in (*item.spots, *(item.toggles * toggles))])


def _place_on_other_side(disagreement: Disagreement, comparison: Comparison, side: int, value: str) -> Mark:
    """Where something is missing, show the frame around its place, with a dashed box on the spot."""
    view, alignment = comparison.views[side], comparison.alignment
    lone = disagreement.items[1 - side]
    theirs = (alignment.right, alignment.left)[side]
    earlier = theirs[: alignment.index[lone[0]]] if lone else []
    anchor = next((item for item in reversed(earlier) if item in alignment.partner), None)
    if anchor is None or anchor.spots[0].frame is not lone[0].spots[0].frame:
        return view.page.frame.mark(view.side, value)
    (there, their_frame), (here, frame) = anchor.spots[0], alignment.partner[anchor].spots[0]
    box = lone[0].element.box
    for item in lone:
        if item.spots[0].frame is their_frame:
            box |= item.element.box
    ratio = frame.screen.window.width / (their_frame.screen.window.width or 1)
    drop = here.box.top - there.box.top * ratio
    box = box.scaled(ratio)
    box = box._replace(top=box.top + drop, bottom=box.bottom + drop) & frame.screen.window
    return Mark(view.side, value, frame.screenshot, [frame.pixels(box)] if box.area else [], dashed=True)


def _listed(items: Sequence[Item], *, quotes: bool = True, limit: int = 40) -> str:
    named = [item for item in items if item.kind != "icon"] or list(items)
    names = [shorten(item.name or item.text, limit) or item.element.role for item in named]
    names = [f"“{name}”" if quotes else name for name in names]
    most = MOST_NAMED if limit <= 40 else 20
    if len(names) > most:
        return f"{', '.join(names[:most])} and {len(names) - most} more"
    return " and ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))


def _title(disagreement: Disagreement, comparison: Comparison, limit: int = 40) -> str:
    left, right = (side_name(view.side) for view in comparison.views)
    (lefts, rights), (a, b) = disagreement.items, shorten_both(*disagreement.values, limit)
    if disagreement.sort == "one_sided":
        has, lacks = (left, right) if lefts else (right, left)
        lone = lefts or rights
        if len(lone) == 1 and (counted := _counted(lone[0], comparison)):
            return f"{counted} is {lone[0].text} on {has} and missing on {lacks}"
        verb = "is" if len([item for item in lone if item.kind != "icon"] or lone) == 1 else "are"
        return f"{_listed(lone, limit=limit)} {verb} on {has} but not on {lacks}"
    if disagreement.sort == "order":
        return f"The order differs: “{a}” comes first on {left} and “{b}” on {right}"
    if disagreement.sort == "choice":
        if a and b:
            return f"“{a}” is selected on {left} and “{b}” on {right}"
        return f"“{a or b}” is selected on {left if a else right} but not on {right if a else left}"
    if disagreement.sort == "state":
        return f"{_listed(lefts, limit=limit)} is {a} on {left} and {b} on {right}"
    caption, a, b = _caption(disagreement, comparison)
    if disagreement.sort == "wording" or lefts[0].kind == "field" or not caption:
        a, b = (f"“{value}”" if value else "empty" for value in shorten_both(a, b, limit))
    return (
        f"{shorten(caption, limit)} is {a} on {left} and {b} on {right}"
        if caption
        else f"{left} shows {a} where {right} shows {b}"
    )


def _caption(disagreement: Disagreement, comparison: Comparison) -> tuple[str, str, str]:
    """What the two values are of, and the values without it: "Total: $5" is Total and $5."""
    item, (a, b) = disagreement.items[0][0], disagreement.values
    if item.kind == "field" and item.name and disagreement.sort == "value":
        return item.name, a, b
    splits = [CAPTIONED.fullmatch(value) for value in (a, b)]
    if splits[0] and splits[1]:
        (name, a_value), (other, b_value) = ((m[1] or m[3], m[2] or m[4]) for m in (splits[0], splits[1]))
        if normal(name) == normal(other):
            return name, a_value, b_value
    head = None if words(a) and words(b) else comparison.alignment.head_of(item)
    return _counted(item, comparison) or (head.text.rstrip(":") if head else ""), a, b


def _counted(item: Item, comparison: Comparison) -> str:
    """What to call a badge, if it is one."""
    head = comparison.alignment.head_of(item) if item.text.isdigit() and item.tappable else None
    return f"The count on {head.text}" if head and control_of(head.element) is control_of(item.element) else ""


def _subject(disagreement: Disagreement, comparison: Comparison) -> str:
    """The element's identity: its words without its values, else its id, else the text that it stands with."""
    items = disagreement.items[0] or disagreement.items[1]
    item = items[0]
    if disagreement.sort in ("order", "choice"):
        whole = len(item.spots[0].frame.screen.content)  # the id of the app's root would be every screen's
        holders = (h for h in item.element.ancestors() if h.last - h.first < whole or h.role == "list" or h.scrolls)
        holder = next((holder.id for holder in holders if holder.id), "")
        column = [i.key for i in comparison.alignment.left if i is item or _same_column(i, item)]
        return f"{disagreement.sort} of {shape(holder) or words(min(column, default=''))}"
    if disagreement.sort == "one_sided":
        item = next((i for i in items if i.kind != "icon" and words(i.key)), item)
    name = identity(item.name if item.kind == "field" else item.key)
    if disagreement.sort == "wording" and item.kind != "field":
        theirs = identity(disagreement.items[1][0].key).split()
        name = " ".join(word for word in name.split() if word in theirs) or name
    if name:
        return name
    ids = [other.element.id for other in comparison.alignment.left]
    if item.element.id and ids.count(item.element.id) <= 1:
        return f"#{item.element.id}"
    head = comparison.alignment.head_of(item)
    return words(head.key) if head else shape(item.key)


def _same_column(a: Item, b: Item) -> bool:
    return a.element.kind == b.element.kind and a.element.lineage()[2:3] == b.element.lineage()[2:3]
