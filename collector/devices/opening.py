"""From a side's settings to its device."""

from ..config import SideConfig, Timing
from .base import Device


def device_for(name: str, config: SideConfig, timing: Timing) -> Device:
    # Each client is slow to import, and most runs need only one.
    if config.platform == "web":
        from .browser import Browser

        return Browser(name, config, timing)
    from .phone import Phone

    return Phone(name, config, timing)
