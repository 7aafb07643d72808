"""Looking at a device, and waiting until its screen has changed and then stopped changing."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import count

from ...store.blobs import Blob
from ...store.records import Box, Observation
from ..config.packs import Pack
from ..config.secrets import Secrets
from ..config.settings import Timing
from ..devices.base import Device, DeviceError
from ..judges.masks import masker
from ..screens.elements import Element, Unreadable
from ..screens.frames import Frame
from ..screens.names import Target
from ..screens.pages import alone, readable
from ..screens.pixels.images import moved, picture
from ..screens.search import occurrences
from ..screens.targets import find
from ..screens.text import normal, shape
from .stopwatch import Stopwatch

PAUSE = 0.1  # seconds between looks at a screen that is not expected to change
RESTLESS = 1.5  # seconds after which moving pixels or ticking digits are taken for an animation
PAGE_QUIET = 0.08  # a page reports its own pending work, so it needs no long quiet to prove that it has none
SCROLL_HASTE = 3  # a scroll starts no work, so it shows its result this many times sooner than a tap
FEWEST_LOOKS = 4  # before giving up, since one look at a slow device can take most of the deadline
MOST_SETTLING = 12  # frames kept from one action


@dataclass(eq=False)
class Sample:
    """An observation before secrets are removed. It never leaves this module."""

    observation: Observation
    began: float
    ended: float
    pack: Pack
    unchanged_for: float = 0  # seconds before it began, as far as reads of the source alone have shown

    @cached_property
    def frame(self) -> Frame | None:
        return readable(self.observation)

    @cached_property
    def _watched(self) -> tuple[list[Element], list[Element]]:
        """The content that should come to rest, and what may keep moving: clocks, spinners, ignored things."""
        steady: list[Element] = []
        ticking: list[Element] = []
        screen, mask = self.frame and self.frame.screen, masker(Pack())
        for element in screen.content if screen else ():
            ignored = screen and self.pack.ignore and self.pack.ignores(element, screen)
            clock = ":" in element.text and mask(element.text) != normal(element.text)
            (ticking if ignored or clock else steady).append(element)
        return steady, ticking + (screen.having("progress") if screen else [])

    @cached_property
    def words(self) -> tuple[object, ...]:
        mask = masker(Pack())
        clocks = [mask(e.text) for e in self._watched[1] if ":" in e.text and e.place == "shown"]
        return *((e.role, e.text, e.label, e.state) for e in self._watched[0] if e.place == "shown"), *clocks

    @property
    def texts(self) -> tuple[object, ...]:
        """With those that are a scroll away."""
        return *self.words, *(e.text for e in self._watched[0] if e.place == "fold")

    @cached_property
    def tree(self) -> tuple[object, ...]:
        screen = self.frame.screen if self.frame else None
        flags = screen and (len(screen.having("progress")), len(screen.having("keyboard")), screen.window)
        return self.words, flags, *((e.box, e.focused, e.place) for e in self._watched[0])

    @cached_property
    def outline(self) -> tuple[object, ...]:
        """What stays the same while a counter runs."""
        return tuple((e.role, shape(e.text), e.place, round(e.box.top)) for e in self._watched[0])

    @property
    def spinners(self) -> int:
        return self.frame.screen.spinners if self.frame else 0

    @property
    def working(self) -> bool:
        return bool(self.frame and self.frame.screen.busy)

    @property
    def may_be_a_splash(self) -> bool:
        if self.frame is None or self.frame.screen.platform == "web" or self.observation.app_state == "stopped":
            return False
        return not any(e.tappable and e.place == "shown" and e.zone != "system" for e in self.frame.screen.elements)

    def with_screenshot(self, screenshot: Blob | None) -> "Sample":
        return replace(self, observation=replace(self.observation, screenshot=screenshot))

    def looks_like(self, other: "Sample") -> bool:
        mine, theirs = self.observation.screenshot, other.observation.screenshot
        if mine is None or theirs is None or mine == theirs or self.frame is None:
            return True
        frame = self.frame
        fields = [element for element in frame.screen.content if element.focused and element.role == "field"]
        ignore = [frame.status_bar, *(frame.pixels(e.box.grown(4)) for e in (*self._watched[1], *fields))]
        regions: list[Box | None] = [rule.within(*mine.size) for rule in self.pack.ignore]
        try:
            return not moved(theirs, mine, [*ignore, *filter(None, regions)])
        except Unreadable:
            return False


class Observer:
    def __init__(self, device: Device, timing: Timing, pack: Pack, secrets: Secrets):
        self.device, self.timing, self.pack, self.secrets = device, timing, pack, secrets
        self._last: Sample | None = None
        self.current = Observation(None, None)
        self.stopwatch = Stopwatch()
        self.popups: dict[str, str] = {}  # the words of each that is sent away on sight, and its button
        self.dismissed: list[str] = []
        self._bare_home: object = None  # the words of an opening screen that has no controls and is no splash

    @property
    def age(self) -> float:
        """Seconds since the last look."""
        return time.monotonic() - self._last.ended if self._last else float("inf")

    @property
    def busy(self) -> bool:
        return bool(self._last and (self._last.working or self._last.spinners))

    def _screenshot(self) -> Blob | None:
        with suppress(Unreadable):
            return picture(data) if (data := self.device.screenshot()) else None
        return None

    def _read(self) -> Sample:
        """The page source alone."""
        began = time.monotonic()
        tree = Blob.of(self.device.source(), "application/xml")
        return Sample(Observation(tree, None), began, time.monotonic(), self.pack)

    def _glance(self, known: Sample | None = None, until: float = 0) -> Sample:
        """A page that says it is working, and has only the `known` words so far, is not worth a screenshot yet."""
        read = first = self._read()
        while known and read.working and read.words == known.words and read.ended < until:
            self.stopwatch.saw(read.began, read.ended, read.words)
            time.sleep(max(0, read.began + min(self.timing.quiet, PAGE_QUIET) - time.monotonic()))
            read = self._read()
            first = first if read.tree == first.tree else read
        screenshot, screen = self._screenshot(), read.frame.screen if read.frame else None
        keyboard = bool(screen and self.device.keyboard_up(screen))
        observation = replace(
            read.observation, screenshot=screenshot, app_state=self.device.app_state(screen), keyboard=keyboard
        )
        sample = Sample(observation, read.began, time.monotonic(), self.pack, read.began - first.began)
        self.stopwatch.saw(sample.began, sample.ended, sample.words)
        return sample

    def settle(self, *, change: bool = True, brief: bool = False) -> list[Observation]:
        """What was seen on the way, then the settled screen. `brief` is for a scroll, which starts no work."""
        seen = self._settle(change=change, brief=brief)
        for words, button in self.popups.items():
            frame = self._last.frame if self._last and self.current.settled else None
            if frame and _shows(self.current, words) and len(found := find(Target(button), alone(frame).spots)) == 1:
                self.device.tap(found[0].element.box.centre)
                *passing, last = *seen[:-1], *self._settle(change=True, brief=False)
                seen = [*(observation for observation in passing if not _shows(observation, words)), last]
                if not _shows(last, words):
                    self.dismissed.append(words)
        return seen

    def _settle(self, *, change: bool, brief: bool) -> list[Observation]:
        start, timing = time.monotonic(), self.timing
        before = self._last if change else None
        if brief:
            self.stopwatch.stop()
        elif before:
            self.stopwatch.start(start, before.words)
        halfway = start + timing.deadline / 2
        samples = [self._glance(before, halfway)]  # the first of each distinct tree
        last = samples[0]
        outlined = last.began
        for looks in count(2):
            web = bool(last.frame and last.frame.screen.platform == "web")
            quiet = min(timing.quiet, PAGE_QUIET) if web or brief else timing.quiet
            time.sleep(max(0, last.began + quiet - time.monotonic()))  # so that two looks can prove it still
            sample = self._glance(last, halfway)
            same_tree = sample.tree == last.tree
            if not same_tree:
                samples.append(sample)
            if sample.outline != last.outline:
                outlined = sample.began
            restless = sample.began - (samples[-1].began if same_tree else outlined) > RESTLESS
            ticking = sample.began - outlined > 2 * RESTLESS
            still = same_tree and sample.looks_like(last)
            last, waited = sample, sample.ended - start
            if still or restless or ticking:
                patience = min(timing.change, 2 * PAGE_QUIET) if web else timing.change / (SCROLL_HASTE if brief else 1)
                if not self._still_to_come(sample, before, samples, waited, patience, brief):
                    return self._keep(samples, sample, start, settled=True)
            if waited > timing.deadline and looks >= FEWEST_LOOKS:
                break
        loading = bool(sample.frame and sample.working and not sample.frame.shown)
        return self._keep(samples, sample, start, settled=still and not loading)

    def after_start(self) -> list[Observation]:
        return self.past_the_splash(self.settle(change=False))

    def past_the_splash(self, seen: list[Observation]) -> list[Observation]:
        """An app's first screen on a phone is a splash if it has nothing to tap, and is waited out."""
        give_up = time.monotonic() + self.timing.arrival
        while (last := self._last) and last.may_be_a_splash and last.words != self._bare_home:
            if not (later := self.wait_for_change(lambda: time.monotonic() > give_up)):
                self._bare_home = last.words
                break
            seen = later
            if time.monotonic() > give_up:
                break
        return seen

    def after_scroll(self) -> Observation:
        """A phone's source can take seconds. Where the pixels stand still on both sides of it, one is enough."""
        self.stopwatch.stop()
        start, before = time.monotonic(), self._last
        if before and before.frame and before.frame.screen.platform != "web" and before.observation.screenshot:
            time.sleep(min(self.timing.quiet, PAGE_QUIET))
            early = self._screenshot()
            if at_its_end := before.looks_like(before.with_screenshot(early)):  # unless it is slow to move, or to grow
                time.sleep(max(0, start + self.timing.change / SCROLL_HASTE - time.monotonic()))
            sample = self._glance()
            same_tree, same_pixels = sample.tree == before.tree, sample.looks_like(before)
            agreed = (same_tree and same_pixels) if at_its_end else not (same_tree or same_pixels)
            ready = (
                sample.frame and sample.frame.shown and not (sample.spinners or sample.frame.screen.having("dialog"))
            )
            if agreed and ready and early and sample.looks_like(sample.with_screenshot(early)):
                return self._keep([sample], sample, start, settled=True)[-1]
        return self.settle(brief=True)[-1]

    def _still_to_come(
        self,
        sample: Sample,
        before: Sample | None,
        seen: list[Sample],
        waited: float,
        patience: float,
        brief: bool,
    ) -> bool:
        """Why a screen that stands still may not be the result yet."""
        frame, half = sample.frame, self.timing.deadline / 2
        if sample.observation.app_state == "stopped":
            return waited < self.timing.change
        if frame is None or not frame.shown or frame.dark:
            return waited < min(half, self.timing.patience) or sample.working
        if frame.screen.busy and frame.screen.awaiting:
            return waited < self.timing.deadline
        if frame.screen.busy or (not brief and sample.spinners > (before.spinners if before else 0)):
            return waited < half
        if before is None:
            return False
        if all(other.tree == before.tree for other in seen):
            return sample.looks_like(before) and waited < patience
        # On a slow emulator the pixels lag the tree.
        stale = sample.observation.screenshot == before.observation.screenshot and sample.observation.screenshot
        return bool(stale) and sample.words != before.words and waited < self.timing.patience

    def home_screen(self) -> Observation:
        """Its text alone: nobody's wallpaper belongs in a report."""
        tree = None
        with suppress(DeviceError):
            tree = Blob.of(self.device.source(), "application/xml")
        return self.secrets.scrub(Observation(tree, None, "before", "behind"))

    def wait_for_change(self, until: Callable[[], bool]) -> list[Observation]:
        """Nothing, if the screen's words stay as they are until `until`.

        It looks at least once, since the time may all have gone in waiting for a slower twin.
        """
        home = self._last
        while home:
            time.sleep(PAUSE)
            sample = self._glance()
            if sample.texts != home.texts or sample.observation.app_state != home.observation.app_state:
                return self.settle(change=False)
            if until():
                break
        return []

    def _keep(self, samples: list[Sample], final: Sample, start: float, *, settled: bool) -> list[Observation]:
        self._last = final
        distinct = {sample.words: sample for sample in reversed(samples[:-1]) if sample.words != final.words}
        passing = sorted(distinct.values(), key=lambda sample: sample.began)[-MOST_SETTLING:]
        raw = [replace(g.observation, moment="settling", settled=False, at=round(g.began - start, 2)) for g in passing]
        arrived = samples[-1].began - samples[-1].unchanged_for
        raw.append(replace(final.observation, settled=settled, at=round(arrived - start, 2)))
        kept = [self.secrets.scrub(observation) for observation in raw]
        if any(a.screenshot != b.screenshot for a, b in zip(raw, kept, strict=True)):
            # A secret can reach the pixels before it reaches the tree.
            kept[:-1] = [replace(observation, screenshot=None) for observation in kept[:-1]]
        self.current = kept[-1]
        return kept


def _shows(observation: Observation, words: str) -> bool:
    return bool((frame := readable(observation)) and occurrences(alone(frame), words))
