"""The value that a name stands for: a field's text, what follows a caption, a price, a badge's count."""

import re

from ...screens.elements import INPUTS
from ...screens.layout import REACH, same_line
from ...screens.pages import Spot
from ...screens.search import read
from ...screens.text import NUMBER, normal


def value_of(spot: Spot, name: str) -> tuple[str, list[Spot]]:
    """Its value and what shows it. Empty where there is none, or where it is hidden."""
    element, frame = spot
    if element.role in INPUTS or not name:
        return "" if element.secure else element.text, [spot]
    parts = [Spot(e, frame) for e in frame.screen.content[element.first : element.last] if e.text] or [spot]
    rest = re.sub(rf"^{re.escape(name.rstrip(' :'))}\b[\s:]*", "", read(parts), flags=re.IGNORECASE)
    if rest and normal(rest) != normal(name):
        return rest, parts
    later = frame.screen.content[element.last : element.last + REACH]
    beside = [Spot(e, frame) for e in later if e.text and e.place == "shown" and same_line(e.box, element.box)]
    if len(beside) > 1 and not all(re.fullmatch(r"[\W\d]+", part.element.text) for part in beside):
        return "", []  # which of the things on its line is meant is not known
    return "".join(part.element.text for part in beside), beside


def amount(text: str) -> float | None:
    """The one number in a text, whichever way its thousands and decimals are marked."""
    found = NUMBER.findall(re.sub(r"(?<=\d)\s(?=\d{3}\b)", "", text))
    if len(found) != 1:
        return None
    match = re.fullmatch(r"(.*?)(?:[.,](\d{1,2}|\d{4,}))?", found[0])
    assert match
    size = float(f"{re.sub('[.,]', '', match[1])}.{match[2] or 0}")
    return -size if re.search(r"(?<!\w)[-−]\D?\d", text) else size
