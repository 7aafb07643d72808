"""From a side's settings to its device."""

from ..config.settings import SideConfig, Timing
from .base import Device


def device_for(name: str, config: SideConfig, timing: Timing) -> Device:
    # Each client is slow to import, and most runs need only one.
    if config.platform == "web":
        from .browser.page import Browser

        return Browser(name, config, timing)
    from .appium.phone import Phone

    return Phone(name, config, timing)
