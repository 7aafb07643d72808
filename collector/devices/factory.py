"""From a side's settings to its device."""

from collections.abc import Iterable

from ..config.settings import SideConfig, Timing
from .base import Device


def device_for(name: str, config: SideConfig, timing: Timing, sides: Iterable[SideConfig] = ()) -> Device:
    """`sides` are all those of the config, whose addresses a case may use."""
    # Each client is slow to import, and most runs need only one.
    if config.platform == "web":
        from .browser.page import Browser

        homes = [side.slot(number).url for side in sides for number in range(1 + len(side.pool))]
        return Browser(name, config, timing, list(filter(None, homes)))
    from .appium.phone import Phone

    return Phone(name, config, timing)
