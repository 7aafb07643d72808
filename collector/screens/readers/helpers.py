"""Screens of other apps that an app opens as part of its own flow. Its user has not left it for them."""

import re
from collections.abc import Collection

from ..elements import Screen

PROMPTS = re.compile(r"permissioncontroller|packageinstaller|com\.android\.systemui|com\.apple\.CoreAuthUI")
# Cameras, the pickers of files, photos, contacts and accounts, the share sheet, and iOS's sign-in sheet.
HELPERS = re.compile(
    r"camera|documentsui|photopicker|providers\.media|\.contacts$|\.android\.gms$|credentialmanager|intentresolver"
    r"|com\.apple\.(SafariViewService|mobileslideshow\.|DocumentManager)",
    re.IGNORECASE,
)
BROWSERS = re.compile("chrom|browser|emmx")
CUSTOM_TAB = "close_button"  # a browser's own window has no such button


def is_a_prompt(screen: Screen) -> bool:
    """For a screen that is not the app's: the system is asking something."""
    return bool(screen.having("dialog") or PROMPTS.search(screen.app))


def is_a_helper(screen: Screen, more: Collection[str] = ()) -> bool:
    in_a_custom_tab = BROWSERS.search(screen.app) and any(element.id == CUSTOM_TAB for element in screen.elements)
    return bool(screen.app in more or HELPERS.search(screen.app) or in_a_custom_tab)
