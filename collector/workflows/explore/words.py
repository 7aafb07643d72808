"""What words say about a control. The lists are in `words.toml`."""

import re
import tomllib
import unicodedata
from pathlib import Path

from ...screens.text import normal

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_NOUN = re.compile(r"[a-z]{3,}([^sui]s|ing|tion|ment|ity|ance|ence)")  # an English order never has such an ending
_INFINITIVE = re.compile(r"^\w{2,}(?:[aei]r|[aei]rse|[dtr]re)\b|\b\w{2,}(?:en|ern|eln)$")  # in German it comes last
KNOWN_SHARE = 0.12  # of a screen's distinct words, for its language to be one that the lists have
TRANSLATED_SHARE = 0.25  # of its known words, since those languages borrow many English ones


def plain(text: str) -> str:
    """Only the words, in small letters and with no accents: `deleteAccount_btn` is "delete account btn"."""
    spaced = unicodedata.normalize("NFD", normal(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))
    return " ".join(re.findall(r"[^\W\d_]+", "".join(c for c in spaced if not unicodedata.combining(c))))


def _any_of(*names: str) -> re.Pattern[str]:
    listed = (entry for name in names for entry in _LISTS[name].split())
    entries = (" ".join(map(plain, e.split("_"))) + (r"\w*" if "*" in e else "") for e in listed)
    return re.compile(rf"\b(?:{'|'.join(entries)})\b")


HARMFUL, HARMFUL_FIRST, COMMANDING = map(_any_of, ("harmful", "harmful_first", "commanding"))
ANSWERING, DISMISSING, GATHERING = map(_any_of, ("answering", "dismissing", "gathering"))
GRAVE, ALSO_VERBS, COMMON, STATES = map(_any_of, ("grave", "also_verbs", "common", "states"))
SHOWING, TRANSLATED, ICONS, VALUABLE = map(_any_of, ("showing", "translated", "icons", "valuable"))
SUBMITTING, HARMLESS = _any_of("answering", "submitting"), _any_of("harmless", "translated")


def is_listed(word: str) -> bool:
    return bool(HARMLESS.fullmatch(word) or HARMLESS.fullmatch(word.removesuffix("s")))


def only_shows(name: str, *, known_language: bool) -> bool:
    """Whether a plain name is surely that of a place, or of a way to look at something."""
    if " " in name and ALSO_VERBS.match(name):
        return False
    harmless = (is_listed(word) or (known_language and _NOUN.fullmatch(word)) for word in name.split())
    return bool(name) and bool(SHOWING.match(name) or all(harmless))


def may_be_an_order(name: str) -> bool:
    """Whether it begins with an unknown word that is formed like a verb, or that has something of value after it."""
    first, _, rest = name.partition(" ")
    is_unknown = not is_listed(first) and not _NOUN.fullmatch(first)
    return is_unknown and bool(re.search(r"\w{3}(i[sz]e|ify|ate)$", first) or VALUABLE.match(rest))


def has_an_infinitive(name: str) -> bool:
    """As an order has in German, French and Spanish."""
    return not SHOWING.match(name) and not all(map(is_listed, _INFINITIVE.findall(name)))


def is_translated(text: str) -> bool:
    """Whether a text that is in a known language is in another than English."""
    known = {word for word in _distinct(text) if is_listed(word) or COMMON.fullmatch(word)}
    return sum(bool(TRANSLATED.fullmatch(word)) for word in known) > TRANSLATED_SHARE * len(known)


def _distinct(text: str) -> set[str]:
    """Short words are those of too many languages, where they are in Latin letters."""
    return {word for word in plain(text).split() if len(word) > 2 or not word.isascii()}


def is_known_language(text: str) -> bool:
    distinct = _distinct(text)
    known = [word for word in distinct if is_listed(word) or SHOWING.match(word) or COMMON.match(word)]
    return len(known) >= KNOWN_SHARE * len(distinct)
