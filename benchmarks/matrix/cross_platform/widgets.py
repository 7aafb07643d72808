"""What a screen says: a dict of widgets, by a key that the edits use and that test ids are made from."""

from dataclasses import dataclass

from ..edits import put


@dataclass(frozen=True)
class Widget:
    kind: str  # the method that lays it out
    texts: tuple = ()  # in reading order; a grid has a tuple of them for each tile
    on: bool = False
    enabled: bool = True
    selected: tuple[str, ...] = ()  # among chips or tabs
    level: int = 0  # a progress bar's percentage, or how many stars are lit
    badge: str = ""  # on the last tab


def widget(kind, *texts, **state):
    return Widget(kind, texts, **state)


def says(key, *texts):
    return put(key, texts=texts)


def reword(key, old, new):
    def reworded(texts):
        return tuple(reworded(text) if isinstance(text, tuple) else text.replace(old, new) for text in texts)

    return lambda screen: says(key, *reworded(screen[key].texts))(screen)
