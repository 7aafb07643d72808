"""Conditions that a case puts a browser in. Each belongs to the case's own context, and goes with it."""

from ..base import TEXT_SIZES, language, place, time_zone
from .chromium import Chromium
from .tabs import Tabs

PERMISSIONS = {"location": "geolocation", "notification": "notifications"}
FONT_SIZES = {"standard": 16, "fixed": 13}  # pixels, as a browser comes


def set_condition(chromium: Chromium, tabs: Tabs, name: str, value: str) -> bool:
    """False for one that a browser does not have."""
    match name:
        case "offline":
            speeds = {"latency": 0, "downloadThroughput": -1, "uploadThroughput": -1}
            tabs.set("Network.emulateNetworkConditions", offline=value == "on", **speeds)
        case "dark_mode":
            scheme = {"name": "prefers-color-scheme", "value": "dark" if value == "on" else "light"}
            tabs.set("Emulation.setEmulatedMedia", features=[scheme])
        case "location":
            latitude, longitude = place(value)
            tabs.set("Emulation.setGeolocationOverride", latitude=latitude, longitude=longitude, accuracy=1)
        case "grant" | "revoke":
            permission, setting = {"name": PERMISSIONS.get(value, value)}, "granted" if name == "grant" else "denied"
            chromium.call("Browser.setPermission", permission=permission, setting=setting, browserContextId=tabs.id)
        case "copy":
            tabs.clipboard = value
        case "text_size":
            sizes = {font: round(size * TEXT_SIZES[value]) for font, size in FONT_SIZES.items()}
            tabs.set("Page.setFontSizes", fontSizes=sizes)
        case "language":
            agent = tabs.evaluate("navigator.userAgent")
            tabs.set("Emulation.setUserAgentOverride", userAgent=agent, acceptLanguage=language(value))
            tabs.set("Emulation.setLocaleOverride", locale=language(value))
        case "time_zone":
            tabs.set("Emulation.setTimezoneOverride", timezoneId=time_zone(value).key)
        case _:
            return False
    return True
