"""How a tester names an element. `targets` finds it; this stays apart so that reading cases loads no imaging."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from .elements import INPUTS

THE_ALERT = "the alert"  # the one target that has no name

# What testers call things, and the roles that each word may mean. An empty set means anything.
ROLE_WORDS: dict[str, frozenset[str]] = {
    **dict.fromkeys(("checkbox", "check box", "tick box", "switch", "toggle"), frozenset({"checkbox", "switch"})),
    **dict.fromkeys(("radio button", "radio"), frozenset({"radio"})),
    **dict.fromkeys(("text field", "text box", "input field", "search box", "field", "input", "box"), INPUTS),
    **dict.fromkeys(("dropdown", "drop-down", "picker"), frozenset({"select"})),
    "slider": frozenset({"slider"}),
    **dict.fromkeys(("menu item", "button", "link", "tab", "icon", "option"), frozenset({"tappable"})),
    **dict.fromkeys(("text", "label", "message", "title", "heading", "row", "item"), frozenset()),
}


@dataclass(frozen=True)
class Target:
    text: str = ""
    role: str = ""  # one of ROLE_WORDS
    ordinal: int = 0  # 1 is the first and -1 the last
    near: "Target | None" = None
    bare: bool = False  # written without quotes, so it counts only where it names an element exactly
    selector: str = ""  # the pack's stable id or text for this name
    rather: "Target | None" = None  # a more literal reading of the same words, tried first
    loose: bool = False  # any element that holds the text will do

    def __str__(self) -> str:
        name = " ".join(filter(None, (self.text and f'"{self.text}"', self.role)))
        which = {0: "" if self.text else "the ", -1: "the last "}.get(self.ordinal, f"number {self.ordinal} of ")
        return f"{which}{name}{f' next to {self.near}' if self.near else ''}"

    def reworded(self, fill: Callable[[str], str], selector: Callable[[str], str]) -> "Target":
        near = self.near and self.near.reworded(fill, selector)
        rather = self.rather and self.rather.reworded(fill, selector)
        return replace(self, text=fill(self.text), near=near, rather=rather, selector=selector(self.text))
