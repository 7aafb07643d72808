"""Which button answers an alert. WebDriverAgent accepts with the last one, which is often "Don't Allow"."""

import re

from ...screens.elements import Element, Screen
from ...screens.text import normal
from ..base import DeviceError

REFUSING = re.compile(r"(don.t|do not|deny|decline|cancel|close|dismiss|no|not now|never|(maybe )?later|ask app not)\b")
# Best first: the fullest grant lasts, so the prompt does not come back later in the case.
GRANTING = tuple(map(re.compile, ("allow (while using|full access|access to all)", r"(allow|ok|yes|continue)\b")))
ANDROID_BUTTONS = {True: "button1", False: "button2"}


def button_for(screen: Screen, *, accept: bool) -> Element | None:
    """None where the driver's own choice can be trusted, or the screen shows no alert."""
    dialogs = screen.having("dialog")
    buttons = [e for e in dialogs[-1].walk() if e.role == "button" and e.name] if dialogs else []
    if screen.platform == "android":  # its driver goes by ids too, but misses an alert that has no title
        return next((button for button in buttons if button.id == ANDROID_BUTTONS[accept]), None)
    refusing = [button for button in buttons if REFUSING.match(normal(button.name))]
    others = [button for button in buttons if button not in refusing]
    readings = [others, *([b for b in others if words.match(normal(b.name))] for words in GRANTING)]
    for candidates in readings if accept else [refusing]:
        if len(candidates) == 1:
            return candidates[0]
    in_a_row = len(buttons) == 2 and buttons[0].box.right <= buttons[1].box.left + 1  # then iOS puts the refusal first
    if len(buttons) < 2 or in_a_row:
        return None
    names = ", ".join(f'"{button.name}"' for button in buttons)
    raise DeviceError(f"The alert offers {names}. Tap the one that you mean, by name.", "ambiguous_step")
