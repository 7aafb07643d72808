"""What a step's own words give away. The model reports the same things; either is enough to be careful."""

import re

from ..cases.grammar import Sentence


def _says(pattern: str, text: str) -> bool:
    return re.search(rf"\b(?:{pattern})\b", Sentence.of(text).skeleton, re.IGNORECASE) is not None


def about_dates(text: str) -> bool:
    units = "days?|weeks?|weekend|months?|years?|(?:mon|tues|wednes|thurs|fri|satur|sun)day"
    return _says(f"today|tomorrow|yesterday|tonight|future|past|current date|{units}", text)


def about_times(text: str) -> bool:
    return _says("times?|timers?|timestamps?|clock|hours?|minutes?|seconds|noon|midnight|[ap]m|duration|ago", text)


def about_waiting(text: str) -> bool:
    return _says("wait(?:s|ing)?|pause|sleep|idle", text)


def about_a_dialog(text: str) -> bool:
    return _says("dialog|alert|pop-?up|modal|sheet|menu|confirmation|prompt(?:s|ed)?|ask(?:s|ed)?|warning", text)


def about_typing(text: str) -> bool:
    """Whether it may be about how the keyboard, or the field that has the focus, is drawn."""
    looks = "colou?r(?:ed)?|red|gr[ae]y|icon|masked|hidden|dots|bold|underlined|highlighted|aligned|cut off|visible"
    return _says("keyboard|keypad|cursor|caret", text) or (
        _says("field|box|input|password", text) and _says(looks, text)
    )


def about_position(text: str) -> bool:
    """Whether what it names depends on what else is on the screen."""
    ordinals = r"(?:first|second|third|fourth|fifth|sixth|last|\d+(?:st|nd|rd|th))(?! name)"
    superlatives = "(?:cheap|high|low|new|old|lat|earli|larg|small|bigg|near|clos|long|short|dear)est|most|least"
    return _says(f"{ordinals}|{superlatives}|top|topmost|bottom|all|every|each|until", text)


def denies(text: str) -> bool:
    """Whether a value that it names may be one that is not to be shown."""
    return _says(r"no|not|never|without|\w+n['’]t|instead|than|from|under|over|below|above|between|disappears?", text)


def about_a_whole_list(text: str) -> bool:
    return _says("all|every|each|none|only|empty|gone|no longer|sorted|ordered|ascending|descending", text)
