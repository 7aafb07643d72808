"""Parts that only one side has. Each is a difference only if its place on the other side is seen to be without it."""

from functools import cached_property

from ....store.records import Box
from ...screens.as_drawn import OCR, unexplained
from ...screens.blocks import structure_of
from ...screens.elements import INPUTS, WAITING, Element
from ...screens.frames import Frame
from ...screens.layout import same_line
from ...screens.legibility import lost_from
from ...screens.parts import Part, is_spoken
from ...screens.pixels import ocr
from ...screens.pixels.images import CELL
from ...screens.pixels.regions import window
from ...screens.text import contains, looks_like_an_id, normal, shape
from .comparison import Comparison, Outcome, on_side
from .navigation import OVERFLOW, is_in_the_back_corner, is_navigation

GLIMPSE = 0.3  # seconds: what is seen for less is part of a transition, unless it calls itself a message
NEAR = 16  # points around a place, in which the other side may draw the same thing
FULL = 0.9  # of the window
INKED = 0.08  # of a place

Found = tuple[Outcome, str]  # with the evidence for setting it aside, or the doubt


def compare_lone(comparison: Comparison) -> None:
    for side in (0, 1):
        search = _Search(comparison, side)
        for part in search.lone:
            if found := search.outcome(part):
                comparison.note(found[0], "one_sided", on_side(side, [part]), found[1])


class _Search:
    """Looks for one side's lone parts on the other side."""

    def __init__(self, comparison: Comparison, side: int):
        self.comparison, self.side = comparison, side
        self.own, self.other = comparison.views[side], comparison.views[1 - side]
        self.lone = [part for part in comparison.pairing.lone(side) if part.kind != "shape"]

    def outcome(self, part: Part) -> Found | None:
        comparison = self.comparison
        only_swept = part.frame is not self.own.frame and part.place != "passing"
        if only_swept and (comparison.opening or not comparison.is_in_scope(part, self.side)):
            return None
        if not part.in_view and comparison.out_of_view:
            return ("difference", "") if part.kind == "text" else None
        if not part.in_view:
            fresh = part.kind == "text" and self.own.has_changed(part, in_this_step=True) and not comparison.opening
            removed = (
                part.kind == "text" and bool(self.other.earlier) and self.other.has_changed(part, in_this_step=True)
            )
            return ("unseen", "") if (fresh or removed) and not comparison.saved and part.place == "fold" else None
        if self._is_the_only_way_back(part):
            return "review", "The other side has nothing in that corner, and no Back of the system's."
        if why := self._accounted_for(part):
            return "aside", why
        if found := self._out_of_sight(part):
            return found
        if doubt := self._doubt(part):
            return doubt
        in_scope = comparison.is_in_scope(part, self.side) or self._stands_with_a_change(part)
        return ("difference" if in_scope or comparison.one_look else "review"), ""

    def _is_the_only_way_back(self, part: Part) -> bool:
        if self.comparison.same_style or self.other.frame.screen.platform != "web":
            return False
        if part.kind != "icon" or not (is_in_the_back_corner(part) and part.control.tappable and is_navigation(part)):
            return False
        theirs = (other for other in self.other.parts if other.in_view and is_in_the_back_corner(other))
        return not any(other.control.tappable or other.kind != "text" for other in theirs)

    def _stands_with_a_change(self, part: Part) -> bool:
        caption = part.structure.caption(part.element)
        return bool(
            caption
            and not self.comparison.opening
            and any(contains(caption.text, text) for text in self.own.named)
            and part.structure.together(part.element, caption)
        )

    def _accounted_for(self, part: Part) -> str:
        """Evidence that the other side has it in another form, or is right to be without it."""
        if part.place == "passing":
            brief = self.own.page.passing[part.spot] < GLIMPSE and part.element.role != "toast"
            if brief or WAITING.fullmatch(part.text):
                return "it showed only while the screen was loading"
            if all(_is_off_to_one_side(part.text, view.frame) for view in (self.own, self.other)):
                return "it is in a drawer, which has closed on both sides"
            before = (
                e for frame in self.own.earlier[:1] for e in frame.shown if structure_of(frame.screen).in_dialog(e)
            )
            if part.structure.in_dialog(part.element) and any(shape(e.text) == shape(part.text) for e in before):
                return "it showed only while its dialog was closing"
        if part.is_hint and any(
            e.unsure and normal(e.text) == normal(part.text) for e in self.other.frame.screen.having("field")
        ):
            return "the other tree gives the empty field's hint as its text"
        if part.kind == "text" and self._is_an_old_message(part):
            return "it is an earlier step's message, which the other side has already taken away"
        if not self.comparison.same_style and is_navigation(part) and not self._other_rows_have_theirs(part):
            return "it is the platform's own navigation"
        if part.kind == "toggle" and self._is_shown_by_selection(part):
            return "the other side shows this choice by selecting its row"
        if self._has_a_namesake(part):
            return "the other side has it as the name of a control"
        if self._is_under_a_dialog(part):
            return "its place on the other side is under a dialog or a menu"
        return ""

    def _is_an_old_message(self, part: Part) -> bool:
        befores = [view.earlier[0] for view in (self.own, self.other) if view.earlier]
        toasts = {element.text for frame in befores for element in frame.screen.having("toast")}
        lingers = bool(self.own.earlier) and any(element.text == part.text for element in befores[0].shown)
        return lingers and part.text in toasts | self.other.last_messages

    def _is_shown_by_selection(self, toggle: Part) -> bool:
        captions = (
            other for other in self.other.parts if other.kind == "text" and normal(other.text) == normal(toggle.name)
        )
        chosen = {normal(other.text) for other in self.other.parts if other.selected}
        ticked = {normal(own.name) for own in self.lone if own.kind == "toggle" and own.element.checked}
        says = toggle.element.role != "switch" and bool(chosen & ticked)
        return any(caption.selected == toggle.element.checked and says for caption in captions)

    def _has_a_namesake(self, part: Part) -> bool:
        """Words on one side may be an icon, or a field's own label, on the other."""
        values = {
            normal(other.text) for other in self._their_lone if "select" in (other.element.role, part.element.role)
        }
        if part.text and normal(part.text) in values:  # a picker's choice is a field's value, or plain words
            return True
        name = normal(part.called.partition("\n")[0])
        if not name or part.kind not in ("text", "icon"):
            return False
        if self.comparison.same_style and (self.comparison.has_pixels or part.frame.screen.rendered):
            return False
        if part.kind == "icon":
            return any(o.kind == "text" and o.control.tappable and normal(o.text) == name for o in self._their_lone)
        icons = (other for other in self._their_lone if other.kind == "icon" and part.control.tappable)
        if any(normal(icon.name) == name for icon in icons):
            return True
        if self.comparison.same_style:
            return False
        # A browser lists all the words that it draws. A phone may draw a label itself.
        labelled = () if self.other.frame.screen.rendered else self.other.frame.screen.elements
        may_draw = (
            e
            for e in labelled
            if e.place == "shown" and (e.role in INPUTS or not self.comparison.has_pixels or e.sealed)
        )
        namesakes = (e for e in may_draw if name in map(normal, (e.label, e.hint, *e.label.splitlines())))
        return any(normal(e.text) != name and e not in self._spoken_for and self._may_label(part, e) for e in namesakes)

    def _may_label(self, text: Part, theirs: Element) -> bool:
        """A field that both sides have is labelled only by the words that stand with it."""
        pairs = (pair for pair in self.comparison.pairing.pairs if pair[1 - self.side][0].element is theirs)
        fields = [pair[self.side][0] for pair in pairs if pair[self.side][0].kind == "field"]
        return all((text.box.grown(text.box.height) & field.box).area for field in fields)

    @cached_property
    def _spoken_for(self) -> set[Element]:
        """The other side's elements that are, or hold, a paired text."""
        texts = (part for pair in self.comparison.pairing.pairs for part in pair[1 - self.side] if part.kind == "text")
        return {holder for part in texts if not part.is_hint for holder in part.element.lineage()}

    @cached_property
    def _their_lone(self) -> list[Part]:
        return self.comparison.pairing.lone(1 - self.side)

    def _is_under_a_dialog(self, part: Part) -> bool:
        screen = self.other.frame.screen
        name = normal(part.element.name) or part.element.glyph or part.element.role
        if self.other.covered[name] > self.own.covered[name]:
            return True
        return (
            not screen.rendered
            and bool(screen.having("dialog"))
            and not part.structure.in_dialog(part.element)
            and not self._is_veiled(part)
        )

    def _is_veiled(self, part: Part) -> bool:
        """Whether its own side has nothing but a dialog in view, though it does not call it one."""
        pairs = self.comparison.pairing.pairs
        layer = part.structure.layer(part.element)
        return any(
            pair[self.side][0].structure.layer(pair[self.side][0].element) is layer
            and pair[1 - self.side][0].structure.in_dialog(pair[1 - self.side][0].element)
            for pair in pairs
        )

    def _out_of_sight(self, part: Part) -> Found | None:
        comparison, page = self.comparison, self.other.page
        frame, place, slack = comparison.place_of(part, self.side)
        if (keyboard := frame.keyboard_top) and not frame.screen.rendered and place.bottom + slack > keyboard:
            return "aside", "its place on the other side is under the keyboard"
        unplaced = (e for e in frame.screen.content if e.place == "hidden" and not e.bounds.area)
        cannot_scroll = comparison.saved or not frame.screen.scrollers
        if cannot_scroll and part.called and any(contains(e.name, part.called) for e in unplaced):
            return "aside", "the other tree has it, out of view"
        anchor = comparison.anchor_of(part, self.side)
        holders = list(anchor[1 - self.side][0].element.ancestors()) if anchor else []
        if (
            _slides(part.element)
            and not comparison.same_style
            and any(set(holder.scrolls) & set("lr") for holder in holders)
            and not frame.screen.rendered
        ):
            return "aside", "its place on the other side is off the edge of a carousel"
        if part.place == "passing" or part.structure.in_bar(part.element) or not frame.screen.scrollers:
            return None
        pane = next((holder for holder in holders if holder.scrolls), None if anchor else frame.screen.scrollers[0])
        margin = 0 if comparison.same_style else slack + place.height / 2
        if pane is None or (
            frame is page.frame and part.frame is self.own.frame and _is_well_inside(place, margin, pane)
        ):
            return None
        if part.kind in ("picture", "icon") or (
            part.element.kind == OCR and frame.screen.rendered
        ):  # these are compared only where the step ended
            return "aside", "its place on the other side is off the screen"
        if page.complete or self._lies_between_pairs(part):
            return None
        if comparison.saved or (
            normal(part.called) in self.other.swept_earlier and not self.own.has_changed(part, in_this_step=True)
        ):
            return "aside", "its place on the other side is off the screen"
        return "unseen", ""

    def _lies_between_pairs(self, part: Part) -> bool:
        """Whether the other side's tree has what comes before it and what comes after, with nothing left out."""
        pairs, layer = self.comparison.pairing.of, part.structure.layer(part.element)
        flow = [
            p
            for p in self.own.parts
            if p.kind == "text" and (p.frame is not part.frame or (p.structure.layer(p.element) is layer))
        ]
        order = {each: at for at, each in enumerate(self.own.parts)}
        before = next((p for p in reversed(flow) if p in pairs and order[p] < order[part]), None)
        after = next((p for p in flow if p in pairs and order[p] > order[part]), None)
        if not before or not after:
            return False
        first, last = (pairs[each][1 - self.side][0] for each in (before, after))
        one_pane = first.frame is not last.frame or first.structure.layer(first.element) is last.structure.layer(
            last.element
        )
        return (
            one_pane
            and not self.other.page.has_gap
            and (first.frame.screen.rendered or (first.in_view and last.in_view))
        )

    def _doubt(self, part: Part) -> Found | None:
        """Why its absence from the other tree does not show that it is not drawn there."""
        comparison = self.comparison
        if part.structure.in_bar(part.element) and any(
            OVERFLOW.search(normal(other.name)) for other in self._their_lone
        ):
            return "review", "The other side may have it in its menu."
        neighbour = comparison.pairing.neighbour(part, self.side)
        if neighbour and neighbour[1][1 - self.side][0].element.sealed and part.control in neighbour[0].lineage():
            return "review", "The other side's label hides all else that this control draws."
        if part.element.role == "slider" and not comparison.same_style:
            return "review", "The other side may draw one that its tree does not list."
        if part.kind == "toggle" and not comparison.same_style and _is_a_segment(part):
            return "review", "The other side may show the choice without saying so in its tree."
        if stacked := self._on_a_stacked_screen(part):
            return stacked
        if comparison.one_look and not comparison.identical:
            return None
        is_figure = part.kind in ("icon", "picture", "toggle")
        if comparison.identical and part.frame is self.own.frame and (is_figure or part.is_hint):
            return "aside", "both sides draw the same pixels there"
        if part.is_hint and (comparison.has_pixels or not comparison.same_style):
            return "review", "The other side may not list a field's hint, or show it only while it has the focus."
        if not comparison.has_pixels:
            return self._doubt_of_the_trees(part)
        is_listed = self._other_rows_have_theirs(part) or (comparison.same_style and self.other.frame.screen.rendered)
        if ((is_figure and not is_listed) or part.element.kind == OCR) and self._other_ink_is_there(part):
            if part.element.kind == OCR and self._other_reads_the_same(part):
                return "aside", "the other side draws the same words there"
            if part.kind == "icon" and not (is_spoken(part.name) and self._belongs(part)) and not self._lists_icons:
                return "aside", "the other side draws something in its place"
            return "review", "The other side draws something there that its tree does not list."
        if part.kind == "text" and (
            (part.element.unsure and part.element.kind == OCR)
            or (self._is_over_a_canvas(part) and self._other_ink_is_there(part))
        ):
            return "review", "OCR is not sure of this."
        if part.kind == "icon" and not comparison.same_style and not self._belongs(part):
            return "review", "One look may decorate where another does not."
        return None

    def _doubt_of_the_trees(self, part: Part) -> Found | None:
        doubt: Found = "review", "Only a screenshot could show whether the other side draws it."
        if self._is_over_a_canvas(part):
            return doubt
        if (part.element.unsure if part.kind == "text" else part.control.tappable) and looks_like_an_id(part.called):
            return "review", "It may be a test id, which is not drawn."
        if part.kind == "field" or self.comparison.same_style:
            return None
        _, place, slack = self.comparison.place_of(part, self.side)
        line = place._replace(left=0, right=float("inf")).grown(slack)
        figures = [other for other in self._their_lone if other.kind != "text" and (other.box & line).area]
        if part.kind == "text":  # a control that goes by its test id may have these words on it
            wordless = (e for e in self.other.frame.shown if e.tappable and not e.text and e.role not in INPUTS)
            cut = [e.name for e in wordless if self.other.frame.cut_off(e) and contains(e.name, part.text)]
            return doubt if cut or any(looks_like_an_id(other.name) for other in figures) else None
        if part.kind != "toggle" and not (part.control.tappable and is_spoken(part.name) and self._belongs(part)):
            says_something = is_spoken(part.name) and not figures
            return (
                doubt if says_something else ("aside", "it has no use of its own, and only a screenshot could show it")
            )
        unseen = (e.bounds for e in self.other.frame.screen.content if e.place == "hidden" and not e.text)
        is_an_inner_image = part.element is not part.control
        return doubt if figures or is_an_inner_image or any((box & line).area for box in unseen) else None

    def _on_a_stacked_screen(self, part: Part) -> Found | None:
        """A phone's tree may keep the screen before, at full size, and not say which of the two is in front."""
        screen = part.frame.screen
        full = (h for h in part.element.ancestors() if h.parent and h.box.area >= FULL * screen.window.area)
        stacks = ((own, other) for own in full if own.parent for other in own.parent.children if other.box == own.box)
        if screen.rendered or not any(
            self._share_paired(own) < 0.25 and self._share_paired(other) > 0.75 for own, other in stacks
        ):
            return None
        if not self.comparison.has_pixels:
            return "review", "Only a screenshot could show whether it is on a screen beneath."
        return ("aside", "it is on a screen beneath the one that is drawn") if self._pairs_are_drawn else None

    def _share_paired(self, holder: Element) -> float:
        texts = [p for p in self.own.parts if p.kind == "text" and holder.first <= p.element.first < holder.last]
        return sum(part in self.comparison.pairing.of for part in texts) / (len(texts) or 1)

    @cached_property
    def _pairs_are_drawn(self) -> bool:
        writings = [both[self.side] for both in self.comparison.writings.values()][:3]
        return bool(writings) and all(w.reading and not lost_from(w.text, w.reading.text) for w in writings)

    def _is_over_a_canvas(self, part: Part) -> bool:
        frame, place, _ = self.comparison.place_of(part, self.side)
        return any((e.box & place).area for role in ("canvas", "unread") for e in frame.screen.having(role))

    def _other_ink_is_there(self, part: Part) -> bool:
        frame, place, _ = self.comparison.place_of(part, self.side)
        if frame.screenshot is None:
            return False
        cells = unexplained(frame, frame.screenshot)[
            window(frame.pixels(place.grown(NEAR * frame.point)).scaled(1 / CELL))
        ]
        inked = int(cells.sum()) * CELL * CELL
        return inked > INKED * min(frame.pixels(place).area, (64 * frame.point * frame.scale) ** 2)

    def _other_reads_the_same(self, part: Part) -> bool:
        """On a busy ground, such as a map, only a reading of the whole screenshot finds every line."""
        frame, place, slack = self.comparison.place_of(part, self.side)
        near = frame.pixels(place.grown(NEAR * frame.point + slack))
        lines = ocr.read_lines(frame.screenshot) if frame.screenshot else ()
        return any(normal(text) == normal(part.element.text) and near.holds(*box.centre) for text, box, _ in lines)

    def _belongs(self, icon: Part) -> bool:
        """Whether an icon is content, and not decoration."""
        acts_alone = icon.control.tappable and not any(element.text for element in icon.control.walk())
        return acts_alone or self._other_rows_have_theirs(icon)

    @cached_property
    def _lists_icons(self) -> bool:
        """Whether the other tree has nearly all the icons here, and so would list one more."""
        paired = [p in self.comparison.pairing.of for p in self.own.parts if p.kind == "icon" and p.in_view]
        return sum(paired) >= 3 * paired.count(False)

    def _other_rows_have_theirs(self, figure: Part) -> bool:
        """Whether the other side has such a picture or icon in most rows, and its tree lists those."""
        if figure.kind not in ("icon", "picture"):
            return False
        column = figure.structure.column(figure.element)
        alike = [p for p in self.own.parts if p.kind == figure.kind and p.structure.column(p.element) == column]
        return 2 * sum(part in self.comparison.pairing.of for part in alike) >= len(alike)


def _is_off_to_one_side(text: str, frame: Frame) -> bool:
    boxes = (element.bounds for element in frame.screen.elements if element.text == text and element.bounds.area)
    return any(box.right <= 0 or box.left >= frame.screen.window.right for box in boxes)


def _is_a_segment(part: Part) -> bool:
    """A radio button that is drawn as one of a line of worded buttons."""
    element = part.element
    others = (other for other in part.frame.screen.having("radio") if other is not element)
    is_worded = element.role == "radio" and any(inner.text for inner in element.walk())
    return is_worded and any(same_line(other.box, element.box) for other in others)


def _slides(element: Element) -> bool:
    return (
        any(set(holder.scrolls) & set("lr") for holder in element.ancestors())
        or element.box.width < element.bounds.width
    )


def _is_well_inside(place: Box, margin: float, pane: Element) -> bool:
    above = "u" not in pane.scrolls or place.top - margin >= pane.box.top
    return above and ("d" not in pane.scrolls or place.bottom + margin <= pane.box.bottom)
