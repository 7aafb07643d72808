"""How a tester names an element. `targets` finds it; this stays apart so that reading cases loads no imaging."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache

from .elements import INPUTS
from .text import normal

THE_ALERT = "the alert"  # the one target that has no name


def _meaning(words: str, *roles: str) -> dict[str, frozenset[str]]:
    return dict.fromkeys(words.split(", "), frozenset(roles))


# What testers call things, and the roles that each word may mean. An empty set means anything.
ROLE_WORDS: dict[str, frozenset[str]] = {
    **_meaning("checkbox, check box, tick box, switch, toggle", "checkbox", "switch"),
    **_meaning("radio button, radio", "radio"),
    **_meaning("text field, text box, textbox, text area, textarea, text input, input field, input box", *INPUTS),
    **_meaning("search box, search bar, field, input, box", *INPUTS),
    **_meaning("dropdown menu, dropdown list, drop-down menu, drop-down list", "select"),
    **_meaning("dropdown, drop-down, drop down, picker, selector", "select"),
    **_meaning("slider", "slider"),
    **_meaning("filter button, filter link, menu item, menu option, button, link, tab, icon, option", "tappable"),
    **_meaning("filter, menu, chip", "tappable"),
    **_meaning("image, picture, photo, thumbnail", "image"),
    **_meaning("badge count, badge", "badge"),
    **_meaning("price", "price"),
    **_meaning("column header, column heading, column, header, section"),
    **_meaning("text, label, message, title, heading, row, item, card, tile"),
}

# Words that a developer or a screen reader adds to a name, and that never make it the name of something else.
FILLER = frozenset(
    "the my your our view open show toggle go proceed to shopping main top app nav navigation side bar react test "  # noqa: SIM905
    "btn button link icon ic img image iv tv svg fa fas bi container wrapper content tab".split()
)
_SAME = {"signin": "login", "logon": "login", "signout": "logout", "basket": "cart", "homepage": "home"}
_SAME |= {"hamburger": "menu", "burger": "menu"}
# An icon has no words, so whoever describes it chooses their own.
_SAME_ICON = dict.fromkeys(("remove", "trash", "bin", "destroy"), "delete")
_SAME_ICON |= {"gear": "setting", "cog": "setting", "pencil": "edit", "plus": "add", "+": "add", "magnifier": "search"}
_CROSS = ("x", "×", "✕", "✖", "cross")
_COMPOUND = re.compile(r"\b(log|sign|check|user|e|to|home)[ -](in|on|out|up|name|mail|do|page)\b")
_COUNT = re.compile(r"(?:\bwith )?\b\d+ (?:items?|new|unread)\b|\(\d+\)|\b\d+$")


@dataclass(frozen=True)
class Target:
    text: str = ""
    role: str = ""  # one of ROLE_WORDS
    ordinal: int = 0  # 1 is the first and -1 the last
    near: "Target | None" = None
    bare: bool = False  # written without quotes, so that its absence says nothing about the app
    selector: str = ""  # the pack's stable id or text for this name
    rather: "Target | None" = None  # a more literal reading of the same words, tried first
    loose: bool = False  # any element that holds the text will do
    within: str = ""  # the part of the screen that it is in, such as "footer" or "user list"
    roughly: bool = False  # nothing has exactly this name, so its words may do

    def __str__(self) -> str:
        name = " ".join(filter(None, (self.text and f'"{self.text}"', self.role)))
        which = {0: "" if self.text else "the ", -1: "the last "}.get(self.ordinal, f"number {self.ordinal} of ")
        near = f" {'under' if self.near.role == 'section' else 'next to'} {self.near}" if self.near else ""
        return f"{which}{name}{near}{f' in the {self.within}' if self.within else ''}"

    def reworded(self, fill: Callable[[str], str], selector: Callable[[str], str]) -> "Target":
        near = self.near and self.near.reworded(fill, selector)
        rather = self.rather and self.rather.reworded(fill, selector)
        return replace(self, text=fill(self.text), near=near, rather=rather, selector=selector(self.text))

    def rough(self) -> "Target":
        return replace(self, roughly=True, rather=self.rather and self.rather.rough())


@lru_cache(maxsize=16384)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a name or an id in one spelling: `signIn_button` and "Log in buttons" give the same."""
    spaced = normal(re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name.rpartition(":id/")[2]))
    found = re.findall(r"[^\W_]+|[+×✕✖]", _COMPOUND.sub(r"\1\2", spaced))
    singular = (re.sub(r"(?<=\w\w[^su])s$", "", word) for word in found)
    return tuple(_SAME.get(word, word) for word in singular)


def means(own: str, wanted: str, *, icon: bool = False) -> bool:
    """Whether a name is the wanted words and filler: `shopping_cart_link` means "cart", "Empty cart" does not."""
    asked = set(name_words(wanted))
    have = set(name_words(own if any(map(str.isdigit, wanted)) else _COUNT.sub("", own)))
    if icon:
        asked, have = ({_SAME_ICON.get(word, word) for word in words} for words in (asked, have))
        if len(asked) == 1 and asked.issubset(_CROSS):
            return any(have - FILLER == {word} for word in (*_CROSS, "close", "delete"))
    return bool(asked) and asked <= have and have - asked <= FILLER


def is_part_of(own: str, wanted: str) -> bool:
    """Whether a field's name has these whole words: "Zip/Postal Code" has "Postal Code"."""
    asked, have = name_words(wanted), name_words(own)
    another_field = {"confirm", "confirmation", "repeat", "retype", "re", "again", "verify", "old", "not", "no"}
    found = bool(asked) and any(have[start : start + len(asked)] == asked for start in range(len(have)))
    return found and another_field.isdisjoint(set(have) - set(asked))
