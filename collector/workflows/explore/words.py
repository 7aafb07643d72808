"""What words say about a control. The lists are in `words.toml`."""

import re
import tomllib
import unicodedata
from pathlib import Path

from ...screens.text import normal

_LISTS = tomllib.loads(Path(__file__).with_name("words.toml").read_text("utf-8"))
_NOUN = re.compile(r"[a-z]{3,}([^sui]s|ing|tion|ment|ity|ance|ence)")  # an English order never has such an ending
KNOWN_SHARE = 0.12  # of a screen's distinct words, for its language to be one that the lists have


def plain(text: str) -> str:
    """Only the words, in small letters and with no accents: `deleteAccount_btn` is "delete account btn"."""
    spaced = unicodedata.normalize("NFD", normal(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text)))
    return " ".join(re.findall(r"[^\W\d_]+", "".join(c for c in spaced if not unicodedata.combining(c))))


def _any_of(name: str) -> re.Pattern[str]:
    entries = (" ".join(map(plain, e.split("_"))) + (r"\w*" if "*" in e else "") for e in _LISTS[name].split())
    return re.compile(rf"\b(?:{'|'.join(entries)})\b")


HARMFUL, HARMFUL_FIRST, COMMANDING = map(_any_of, ("harmful", "harmful_first", "commanding"))
SUBMITTING, DISMISSING, GATHERING = map(_any_of, ("submitting", "dismissing", "gathering"))
GRAVE, ALSO_VERBS, COMMON = map(_any_of, ("grave", "also_verbs", "common"))
SHOWING, HARMLESS, ICONS, VALUABLE = map(_any_of, ("showing", "harmless", "icons", "valuable"))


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


def is_known_language(text: str) -> bool:
    distinct = {word for word in plain(text).split() if len(word) > 2}
    known = [word for word in distinct if is_listed(word) or SHOWING.match(word) or COMMON.match(word)]
    return len(known) >= KNOWN_SHARE * len(distinct)
