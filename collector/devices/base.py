"""What the runner asks of a phone or a browser. Positions are in tree units."""

import re
import shlex
from abc import ABC, abstractmethod
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta, tzinfo
from pathlib import Path
from zoneinfo import ZoneInfo

from ...store.blobs import Blob
from ...store.records import AppState, LogLine, Reason, Side
from ..screens.elements import Element, Screen

Point = tuple[float, float]
TEXT_SIZES = {"small": 0.85, "default": 1.0, "large": 1.3, "largest": 2.0}  # times the usual size


class DeviceError(Exception):
    """A command could not be carried out: the step is blocked with this reason."""

    def __init__(self, message: str, reason: Reason = "device_error", *, lost: bool = False, by_app: bool = False):
        super().__init__(message)
        self.reason = reason
        self.lost = lost  # the session cannot be used again
        self.by_app = by_app  # the app refused or hung, and the tool is known to be well


def place(text: str) -> Point:
    """A latitude and a longitude."""
    with suppress(ValueError):
        latitude, longitude = map(float, text.split(","))
        if abs(latitude) <= 90 and abs(longitude) <= 180:
            return latitude, longitude
    raise DeviceError(f"{text} is not a place. Write a latitude and a longitude.", "ambiguous_step")


def language(text: str) -> str:
    if not re.fullmatch(r"[a-z]{2,3}([-_][A-Za-z0-9]{2,4}){0,2}", text):
        raise DeviceError(f"{text} is not a language's tag. Write one such as de or pt-BR.", "ambiguous_step")
    return text.replace("_", "-")


def time_zone(text: str) -> ZoneInfo:
    with suppress(KeyError, ValueError, OSError):
        return ZoneInfo(text)
    raise DeviceError(f"{text} is not a time zone. Write one such as Europe/Berlin.", "ambiguous_step")


def launch_arguments(text: str) -> dict[str, str]:
    """Written as `name=value` or `-name value`, since each platform has a form of its own. A bare name is true."""
    found: dict[str, str] = {}
    try:
        words = shlex.split(text)
    except ValueError:
        raise DeviceError("The launch arguments have a quote that is not closed.", "ambiguous_step") from None
    while words:
        name, equals, value = words.pop(0).partition("=")
        takes_next = not equals and name.startswith("-") and words and not re.match(r"-\D|\w+=", words[0])
        found[name] = value if equals else words.pop(0) if takes_next else "true"
    return found


def _cannot(what: str) -> DeviceError:
    return DeviceError(f"This device cannot do that ({what.replace('_', ' ')}).", "needs_person")


class Device(ABC):
    def __init__(self) -> None:
        self.notes: list[str] = []  # limits that the report's reader should know
        self.zone: tzinfo | None = None  # this machine's, unless the device says otherwise or a case sets one
        self.ahead = timedelta()  # of this machine's clock

    def clock(self) -> str:
        """The date and time that the device would show now, in ISO form without a zone. It sends no command."""
        return (datetime.now(self.zone) + self.ahead).replace(tzinfo=None).isoformat(timespec="seconds")

    def note(self, text: str) -> None:
        if text not in self.notes:
            self.notes.append(text)

    @abstractmethod
    def check(self) -> None:
        """Raise `InputError`, without touching the device, if a session plainly cannot start."""

    @abstractmethod
    def open(self) -> Side: ...

    @abstractmethod
    def close(self) -> None:
        """Never raises, and may be called twice or from another thread."""

    def recovery(self) -> Sequence[str | list[str]]:
        """The commands that reboot this device alone, where there are any."""
        return []

    @abstractmethod
    def reset(self) -> None:
        """Start the app from a clean state."""

    def stop(self) -> bool:
        """Close the app, so that the home screen shows. False where there is none."""
        return False

    @abstractmethod
    def restart(self) -> None:
        """Start the app again, keeping its data."""

    @abstractmethod
    def launch(self) -> None:
        """Bring the app to the front."""

    @abstractmethod
    def source(self) -> bytes: ...

    @abstractmethod
    def screenshot(self) -> bytes | None:
        """None when the screen forbids it."""

    def app_state(self, screen: Screen | None) -> AppState:
        """Asks the device only when the screen does not already say."""
        return "front"

    def keyboard_up(self, screen: Screen) -> bool:
        """Whether a keyboard is up that the tree leaves out."""
        return False

    def logs(self) -> list[LogLine]:
        """The app's own lines since the last call. The runner removes secrets and limits their size."""
        return []

    def crash(self) -> LogLine | None:
        """The `crash` or `freeze`, with its top frames, that the platform has on record and `logs` has not given.

        It is asked when the app has stopped or a command has timed out. An answer makes that the app's fault.
        """
        return None

    def begin_step(self) -> None:  # noqa: B027 - only a browser sees the app's requests
        """What the app starts from now on is this step's doing."""

    def held(self) -> float:
        """The most seconds for which the app has kept one of this step's commands waiting, where that can be told."""
        return 0.0

    def downloads(self) -> list[tuple[str, Path]]:
        """The names and places of the files that have arrived since the last call."""
        return []

    def start_video(self) -> None:  # noqa: B027 - then there is no video
        """Record the screen from now on. It is called once the app has started."""

    def stop_video(self) -> Blob | None:
        """The recording, as `video/mp4` or an animated picture."""
        return None

    def tool_log(self) -> str:
        """What a server or browser that we started has printed. It may be asked for after `close`."""
        return ""

    @abstractmethod
    def tap(self, at: Point, *, count: int = 1, hold: float = 0.05) -> None: ...

    @abstractmethod
    def scroll(self, scroller: Element, right: float, down: float) -> None:
        """Bring content from that far right and down into view, without a fling."""

    @abstractmethod
    def swipe(self, start: Point, end: Point) -> None: ...

    def hover(self, at: Point) -> None:
        raise _cannot("hover")

    def move_away(self) -> bool:
        """Take the mouse off the page, with whatever it had brought up. False when it was not there."""
        return False

    def upload(self, file: Path, at: Point) -> None:
        """Tap there, and give the file when it is asked for."""
        raise _cannot("upload")

    def close_tab(self) -> None:
        raise _cannot("close a tab")

    def drag(self, start: Point, end: Point) -> None:
        """Pick something up, carry it and let it go."""
        raise _cannot("drag")

    def pinch(self, paths: Sequence[tuple[Point, Point]]) -> None:
        """Each finger goes from its first point to its second, all at once."""
        raise _cannot("pinch")

    def slide(self, slider: Element, share: float) -> None:
        """Put it about that far along its track, from 0 to 1."""
        box = slider.box
        self.tap((box.left + 1 + share * (box.width - 2), box.centre[1]))

    def clipboard(self) -> str:
        raise _cannot("paste")

    @abstractmethod
    def type(self, text: str, *, secret: bool = False) -> None:
        """Replace the text of the focused field. Empty text clears it."""

    @abstractmethod
    def press(self, key: str) -> None:
        """One of enter, tab, escape and backspace."""

    def choose(self, picker: Element, option: str) -> bool:
        """Set a picker whose options are not elements. False when they have to be tapped."""
        return False

    @abstractmethod
    def back(self, screen: Screen) -> None: ...

    @abstractmethod
    def open_link(self, url: str) -> None: ...

    def leads_elsewhere(self, url: str) -> bool:
        """Whether `open_link` shows something that is no side's app. On a phone, the screen itself tells."""
        return False

    @abstractmethod
    def rotate(self, orientation: str) -> None:
        """To landscape or portrait; empty for the other one."""

    @abstractmethod
    def answer_alert(self, *, accept: bool) -> bool:
        """False when there is none."""

    def hide_keyboard(self) -> None:  # noqa: B027 - a browser has none
        pass

    def condition(self, name: str, value: str) -> None:
        """background (seconds), offline or dark_mode (on, off), grant or revoke (a permission), location, copy (text),
        biometrics (enrol, pass, fail) or text_size (one of `TEXT_SIZES`).

        With language (a tag), time_zone (its name) or arguments (as a shell would split them), the app starts again.
        """
        raise _cannot(name)

    def restore(self) -> None:  # noqa: B027 - most have nothing to undo
        """Undo the conditions and rotation that a case has set."""

    def finish(self, title: str, *, passed: bool) -> None:  # noqa: B027 - only a farm wants to know
        """Told of a case's result, once it is over."""
