"""One thing that two pages disagree on."""

from dataclasses import dataclass, field
from typing import Literal

from ...screens.items import Item

Sort = Literal["value", "wording", "state", "choice", "order", "one_sided", "no_effect", "other_screen"]


@dataclass(eq=False)
class Disagreement:
    sort: Sort
    items: tuple[list[Item], list[Item]]  # left and right; one is empty for `one_sided`
    values: tuple[str, str] = ("", "")
    also: list["Disagreement"] = field(default_factory=list)  # what follows from it, in the same step

    @property
    def side(self) -> int:
        """The first side that has any of it: for `one_sided`, the only one."""
        return 0 if self.items[0] else 1

    @property
    def everything(self) -> list[Item]:
        return [item for part in (self, *self.also) for side in part.items for item in side]
