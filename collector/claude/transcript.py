"""All that one side did and showed, from the start of its case to the end of a step, as the verifier reads it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from ...store.records import Evidence, Observation, Step
from ..cases.grammar import fill
from ..screens.elements import Unreadable
from ..screens.pages import Page, alone, page_of
from .prompt_screen import SMALL, USUAL, Cited, PromptImage, PromptScreen, describe, told

MOST_EARLIER = 25  # steps whose screens are listed; the latest are kept
MOST_ROWS = {True: 1500, False: 300}  # elements of this step's sweep, and of an earlier one
MOST_PICTURES = 8  # with their grids, a request stays within the 20 images that may be of any size


class Transcript:
    def __init__(self, step: Step, side: str, history: Sequence[Step], letter: str = "s"):
        self._letter = letter  # that each screen's name begins with
        self.lines: list[str] = []
        self.refs: dict[str, Cited] = {}
        self.screens: list[PromptScreen] = []  # with the frames of sweeps
        self.partial: set[PromptScreen] = set()  # those that may hold more than was seen
        self._named = 0
        self._previous: PromptScreen | None = None
        self._in_full: PromptScreen | None = None  # the last that was listed whole
        earlier = [past for past in history if past.phase != "setup" and side in past.evidence]
        for index, past in enumerate(earlier):
            self._tell(f"Step {past.number}" if past.number else past.phase.capitalize(), past.evidence[side])
            if index >= len(earlier) - MOST_EARLIER:
                self._follow(past.evidence[side], "earlier")
        evidence = step.evidence[side]
        self.before = self._add(evidence.before, "BEFORE") if evidence.before and evidence.actions else None
        self._tell("THIS STEP", evidence)
        self.page, now = self._follow(evidence, "NOW")
        self.now = now or PromptScreen(None, None)

    def _tell(self, name: str, evidence: Evidence) -> None:
        self.lines.append(f"{name}: {fill(evidence.do, evidence.variables) or '(no action)'}")
        if done := told(evidence.actions):
            self.lines.append(f"Done: {'; '.join(done)}")

    def _follow(self, evidence: Evidence, about: str) -> tuple[Page | None, PromptScreen | None]:
        after, page = evidence.after, None
        if after is None or after.app_state != "front":
            return None, None
        ends = PromptScreen.of(after).lines
        for seen in evidence.at("turn"):
            # How often a screen was looked at is chance, and must not make it another question.
            repeats = (ends, list(self._previous.lines.values()) if self._previous else None)
            lines = PromptScreen.of(seen).lines
            if seen.app_state == "front" and lines != repeats[0] and list(lines.values()) != repeats[1]:
                self._add(seen, "on the way")
        with suppress(Unreadable):
            page = page_of(evidence)
        return page, self._add(after, about, page)

    def _add(self, seen: Observation, about: str, page: Page | None = None) -> PromptScreen:
        self._named += 1
        shown = PromptScreen.of(seen, f"{self._letter}{self._named}")
        self.screens.append(shown)
        self.refs |= shown.refs
        page = page or (alone(shown.frame) if shown.frame else None)
        lines, more = (None, []) if about == "NOW" else self._as_a_change(shown)
        if page:
            more += self._beyond(shown, page, MOST_ROWS[about == "NOW"])
        self.lines.append(shown.listing(about, lines, more))
        self._previous, self._in_full = shown, shown if lines is None else self._in_full
        return shown

    def _as_a_change(self, shown: PromptScreen) -> tuple[dict[str, str] | None, list[str]]:
        """Only what is new and what has gone, where the rest stands as on the last screen that was listed whole."""
        if self._in_full is None:
            return None, []
        old, new = self._in_full.lines, shown.lines
        counts = Counter(old.values()), Counter(new.values())
        kept = [[line for line in lines.values() if counts[0][line] == counts[1][line]] for lines in (old, new)]
        if kept[0] != kept[1] or len(kept[1]) <= max(len(old), len(new)) / 2:
            return None, []
        gone, come = ({ref: s for ref, s in lines.items() if counts[0][s] != counts[1][s]} for lines in (old, new))
        return come, [f"(the rest is as on {self._in_full.name}{', without ' * bool(gone)}{', '.join(gone)})"]

    def _beyond(self, shown: PromptScreen, page: Page, most: int) -> list[str]:
        """What passed too quickly for the picture, and what scrolling showed."""
        frames = {page.frame: shown}
        for frame in (*page.frames[1:], *(spot.frame for spot in page.passing)):
            if frame not in frames:
                frames[frame] = PromptScreen(frame, frame.screenshot, f"{shown.name}f{len(frames)}")
                self.screens.append(frames[frame])
        swept = page.spots if any(spot.frame is not page.frame for spot in page.spots) else []
        lines = []
        for heading, letter, spots in (
            ("shown for a moment, then gone", "t", list(page.passing)),
            ("everything that scrolling showed, from top to bottom", "w", swept[:most]),
        ):
            lines += [f"({heading}:)"] * bool(spots)
            for number, (element, frame) in enumerate(spots, 1):
                self.refs[ref := f"{shown.name}{letter}{number}"] = Cited(frames[frame], element)
                lines.append(f"{ref} {describe(element, frame)}")
        if not page.complete or len(swept) > most or not (shown.whole or swept):
            self.partial |= set(frames.values())
            lines.append("(it may scroll to more than is listed)")
        return lines

    @property
    def others(self) -> list[PromptScreen]:
        """The screens whose pictures are sent only on request."""
        return [shown for shown in self.screens if shown.screenshot and shown not in (self.before, self.now)]

    def pictures(self, changing: Sequence[str], *, every: bool, closely: bool) -> list[str | PromptImage]:
        parts = []
        for shown in (*self.others[-MOST_PICTURES:] * every, *filter(None, [self.before]), self.now):
            pixels = SMALL if shown is self.before and not every else USUAL
            parts += shown.picture(changing, pixels=pixels, closely=closely and shown is not self.before)
        return parts
