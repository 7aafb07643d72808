"""One screen's elements and numbered picture, for someone writing a case."""

from pathlib import Path
from typing import Any

from PIL import Image

from ...store.blobs import Blob
from ...store.errors import InputError
from ...store.records import Observation
from ..actions.suggestions import phrases_for
from ..config.files import read_bytes
from ..config.secrets import Secrets
from ..config.settings import Config
from ..screens.elements import INPUTS, Unreadable
from ..screens.frames import Frame, frame_of
from ..screens.layout import control_of
from ..screens.pixels.drawing import numbered
from ..screens.pixels.images import decoded, picture
from ..screens.readers.source import read_screen


def saved_frame(tree: Path, screenshot: Path | None, config: Config) -> Frame:
    path = tree
    try:
        screen = read_screen(source := read_bytes(tree))
        if screenshot is None:
            return Frame(screen)
        path = screenshot
        image = picture(read_bytes(screenshot))
        decoded(image)
    except Unreadable as error:
        raise InputError(f"{path}: {error}. Save it again; the page source comes first, then the screenshot.") from None
    frame = Frame(screen, image)
    if frame.screenshot is None:
        raise InputError(
            f"{screenshot}: it does not have the shape of the screen in {tree}. Turn it, or take both again."
        )
    media_type = "application/xml" if b"<" in source[:200] else "application/json"
    return frame_of(Secrets.of(config).scrub_saved(Observation(Blob.of(source, media_type), image)))


def live_frame(config: Config, name: str) -> Frame:
    """A phone is read as it stands, so that a tester can walk it to any screen first."""
    from ..config.packs import find_pack
    from ..devices.base import DeviceError
    from ..runner.side import LiveSide

    live = [known for known, side in config.sides.items() if not side.truth]
    if name not in live:
        raise InputError(f"{config.path}: there is no device named “{name}”. It has: {', '.join(live) or 'none'}.")
    side = LiveSide(name, config, find_pack(config), Secrets.of(config))
    side.check()
    try:
        side.open()
        side.device.reset() if side.platform == "web" else side.device.launch()
        return frame_of(side.observer.settle(change=False)[-1])
    except (DeviceError, Unreadable) as error:
        raise InputError(f"{name}: {error} `twinrun doctor` may say how to fix it.") from None
    finally:
        side.close()


def describe(frame: Frame) -> list[dict[str, Any]]:
    found, phrases = [], dict(phrases_for(frame))
    for ref, element in frame.refs.items():
        control = control_of(element)
        states = {
            "disabled": not control.enabled,
            "selected": element.selected or control.selected,
            "checked": element.checked,
            "unchecked": element.checked is False,
        }
        found.append(
            {
                "ref": ref,
                "role": element.role,
                "text": element.text if element.role in INPUTS else element.name,
                "label": element.label or element.hint,
                "id": element.id,
                "box": list(frame.pixels(element.box)),
                "tappable": control.tappable,
                "states": [state for state, holds in states.items() if holds],
                "phrase": phrases.pop(element, "") or phrases.pop(control, ""),
            }
        )
    return found


def out_of_view(frame: Frame) -> list[str]:
    """The phrases for what the tree has a scroll away."""
    return [phrase for control, phrase in phrases_for(frame).items() if phrase and control.place != "shown"]


def as_line(described: dict[str, Any]) -> str:
    text, label, id = " ".join(described["text"].split()), described["label"], described["id"]
    names = [text and f"“{text}”", f"({label})" if label not in ("", described["text"]) else "", id and f"#{id}"]
    facts = [*filter(None, names), *["tappable"] * described["tappable"], *described["states"]]
    phrase = f"\n{'':16}{described['phrase']}" if described["phrase"] else ""
    return f"{described['ref']:>5}  {described['role']:<9}{' '.join(facts)}  {described['box']}{phrase}"


def numbered_picture(frame: Frame) -> Image.Image:
    assert frame.screenshot
    targets = [(ref, frame.pixels(e.box), control_of(e).tappable) for ref, e in frame.refs.items()]
    return numbered(decoded(frame.screenshot), targets)
