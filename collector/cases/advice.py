"""Telling a writer which word was not understood, and what to write instead."""

import re
from collections.abc import Callable, Sequence
from difflib import SequenceMatcher
from itertools import product

from . import clauses, phrases
from .grammar import Q, Sentence, is_prose, placeholders_in
from .rewording import SHORTHANDS
from .values import EveryName

MOST_WORDS = 40  # that are tried, from the start of a sentence
LONGEST_NAME = 4  # words
NOTHING_EXPECTED = "The step does not say what should be seen. Add an expected result."
FORMS = {
    "tap": "Tap {target}",
    "double_tap": "Double-tap {target}",
    "long_press": "Long-press {target}",
    "type": 'Type "{text}" into {target}',
    "clear": "Clear {target}",
    "select": 'Select "{text}" in {target}',
    "check": "Check {target}",
    "uncheck": "Uncheck {target}",
    "scroll": "Scroll {text}",
    "scroll_end": "Scroll to the {text}",
    "scroll_to": "Scroll to {target}",
    "swipe": "Swipe {text}",
    "swipe_on": "Swipe {text} on {target}",
    "press": "Press {text}",
    "back": "Go back",
    "hide_keyboard": "Hide the keyboard",
    "accept": "Accept the alert",
    "dismiss": "Dismiss the alert",
    "pause": "Wait {count} seconds",
    "open_link": 'Open the link "{text}"',
    "restart": "Restart the app",
    "rotate": "Rotate to {text}",
}
# Each with other words that a writer may have used for it.
ACTIONS = {
    'Tap "…"': "click press open button link icon submit delete remove add save",
    'Type "…" into "…"': "enter fill input field valid edit change",
    'Select "…" in "…"': "choose pick dropdown option filter",
    'Check "…"': "tick checkbox enable mark",
    'Scroll to "…"': "find locate",
    'Swipe left on "…"': "",
    'Go to "…"': "navigate page screen",
    'Sort by "…"': "order",
    'Search for "…"': "",
    'Wait for "…"': "until",
    'Log in as "…" with password "…"': "login sign credentials",
    'If "…" is shown, tap "…"': "unless when optional",
    'Remember "…" as total': "note record",
}
EXPECTATIONS = {
    '"…" is shown': "see displayed visible appears message error",
    '"…" is not shown': "no longer gone disappears removed without",
    '"…" has the value "…"': "field equals total updated",
    '"…" is disabled': "enabled clickable greyed",
    '"…" is checked': "selected ticked completed",
    '"…" is above "…"': "before after below order",
    'I am on the "…" page': "redirected screen opens",
    "the list is sorted by name": "ordered alphabetical",
    "the list has 3 items": "count number rows empty",
}


def phrase_for(command: phrases.Command) -> str:
    """Plain words that code reads as this command and nothing else. Empty where there are none."""
    form = FORMS.get(command.verb + "_on" * bool(command.target and command.verb == "swipe"), "")
    words = form.format(target=command.target, text=command.text, count=command.count)
    read = phrases.parse(words) or []
    same = [(c.verb, str(c.target), c.text, c.count) for c in (command, *read)]
    return words if len(read) == 1 and same[0] == same[1] else ""


def about_an_action(text: str) -> str:
    if phrases.is_sure(said := phrases.parse(text)) and not phrases.is_sure(said, checked=False):
        return NOTHING_EXPECTED
    if phrases.is_sure(typing := phrases.parse(text, variables=EveryName())):
        asked = (name for command in typing or () for name in placeholders_in(command.text))
        if names := " and ".join(name for name in asked if name not in placeholders_in(text)):
            return f"The step does not say what to type. Quote it, or define {names} under [variables] or [secrets]."
    if "\nTest data: " in text:
        return 'Code cannot tell where the test data goes. Put it in the step, as: Type "…" into "…"'
    patterns = [pattern for _, pattern in phrases.PHRASES] + [pattern for pattern, _ in SHORTHANDS]
    return _advice(text, lambda words: phrases.is_sure(phrases.parse(words)), patterns, ACTIONS)


def about_an_expectation(text: str) -> str:
    patterns = [pattern for _, _, pattern in clauses.CLAUSES]
    return _advice(text, lambda words: bool(clauses.parse(words)), patterns, EXPECTATIONS)


def _advice(text: str, reads: Callable[[str], bool], known: Sequence[re.Pattern[str]], forms: dict[str, str]) -> str:
    sentence = Sentence.of(text)
    if quoted := _with_a_name_quoted(sentence, reads):
        return f"Code does not know that {quoted[0]} is a text on the screen. If it is, write: {quoted[1]}"
    words = sentence.skeleton.split()[:MOST_WORDS]
    read = next((end for end in range(len(words) - 1, 1, -1) if reads(sentence.text(" ".join(words[:end])))), 0)
    vocabulary = set(re.findall("[a-z]+", " ".join(pattern.pattern for pattern in known)))
    rest = [word.strip(".,;:()") for word in words[read:] if not re.match(Q, word)]
    rest = [word for word in rest if word.lower() not in ("", "i", "and", "then", "the", "a", "an")]
    strange = rest[:1] if read else [word for word in rest if word.lower() not in vocabulary]
    problem = f"“{sentence.text(strange[0])}”" if strange else "these words in this order"
    nearest = sentence.text(" ".join(words[:read])).rstrip(",;") if read else _nearest(sentence, forms)
    return f"Code does not understand {problem}. The nearest phrase is: {nearest}"


def _with_a_name_quoted(sentence: Sentence, reads: Callable[[str], bool]) -> tuple[str, str] | None:
    """The fewest words that only lack quotes, and the sentence with them. A name has a capital or a figure."""
    words = sentence.skeleton.split()
    for length, start in product(range(1, LONGEST_NAME + 1), range(len(words) if len(words) <= MOST_WORDS else 0)):
        name = " ".join(words[start : start + length])
        if re.match(r"[A-Z]|\W?\d", name) and not is_prose(re.sub(r"\W?\d\S*", "0", name)) and "⟦" not in name:
            reworded = sentence.text(" ".join([*words[:start], f'"{name}"', *words[start + length :]]))
            if reads(reworded):
                return f"“{name}”", reworded
    return None


def _nearest(sentence: Sentence, forms: dict[str, str]) -> str:
    said = re.findall("[a-z]+", sentence.skeleton.lower())[:MOST_WORDS]

    def likeness(form: str) -> float:
        own = set(re.findall("[a-z]{3,}", f"{form} {forms[form]}".lower())) - {"the", "list"}
        shared = sum(any(SequenceMatcher(None, word, other).ratio() > 0.8 for other in own) for word in said)
        return shared - abs(form.count("…") - max(1, len(sentence.quoted))) / 10

    quoted = iter(sentence.quoted)
    return re.sub("…", lambda _: next(quoted, "…"), max(forms, key=likeness))
