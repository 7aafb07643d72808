"""Matching text the way a reader would: literally, but blind to case and kinds of space."""

import re
import unicodedata
from functools import lru_cache
from itertools import takewhile

from ...store.secrecy.texts import SECRETS

JOINT = "\x1f"  # between two nodes on a line, which may or may not be drawn with a space
_GROUPING = "\x1e"  # a no-break space between thousands, which a match may not start or end at

# Zero-width and direction marks, soft hyphens, emoji variants and the private characters of icon fonts.
_UNSEEN = re.compile(
    "[\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufe0f\ufeff\ufffc\ue000-\uf8ff\U000f0000-\U0010ffff]"
)
_LOOKALIKES = str.maketrans("‘’“”−‐‑–İı", "''\"\"----ii")  # Turkish has its own capitals for its two kinds of i
_RAISED = re.compile("(?<=\\d)(?=[¹²³⁰⁴-⁹₀-₉¼-¾⅐-⅞])")  # NFKC alone would make "102" of "10²"
_THOUSANDS = re.compile("(?<=\\d)[\u00a0\u202f\u2009](?=\\d{3}(?!\\d))")
# Scripts written without spaces have no word boundaries.
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_SPACED = f"[^\\W_{_UNSPACED}]"
_SCRIPT_CHANGE = re.compile(f"(?<=[{_UNSPACED}])(?={_SPACED})|(?<={_SPACED})(?=[{_UNSPACED}])")
CURRENCY = "$¢-¥₠-₿"  # every currency sign, for a character class
NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
AMOUNT = re.compile(rf"(?<!\w)[-−](?=\S?\d)|{NUMBER.pattern}|[{CURRENCY}%]")  # its sign, its number and its unit
_UNIT = re.compile(r"\d\s?([kKMGT]i?[bB](?:ps|/s)?|[mM](?:Wh?|Ah?|V|Hz|Pa))\b")  # those in which case has a meaning


def tidy(text: str) -> str:
    """Text as it is drawn: without unseen characters or space at its ends."""
    if not text.isascii():  # a label that joins an icon's glyph to its words loses the comma with it
        text = ", ".join(seen for part in text.split(", ") if (seen := _UNSEEN.sub("", part)) or not part)
    return text.strip()


@lru_cache(maxsize=65536)
def normal(text: str) -> str:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", _RAISED.sub("^", _UNSEEN.sub("", text))).translate(_LOOKALIKES)
    return " ".join(text.casefold().split())


@lru_cache(maxsize=65536)
def searchable(text: str) -> str:
    """`normal`, but remembering which spaces sit inside a number, and where a word ends with no space."""
    if text.isascii():
        return normal(text)
    return _SCRIPT_CHANGE.sub(JOINT, _GROUPING.join(map(normal, _THOUSANDS.split(text))))


@lru_cache(maxsize=4096)
def pattern(wanted: str) -> re.Pattern[str]:
    """Finds `wanted` in searchable text, at word and number boundaries: `$9.99` is not in `$19.99`."""
    wanted = normal(wanted)
    if not wanted:
        return re.compile("(?!)")
    words = (f"{JOINT}?".join(map(re.escape, word)) for word in wanted.split(" "))
    body = f"[ {JOINT}{_GROUPING}]".join(words)
    # "Refundable" is not in "non-refundable", nor "You can" in "You can't".
    before = r"(?<![^\W_])(?<!\bnon-)(?<!\bsub-)" if re.match(_SPACED, wanted[0]) else ""
    after = r"(?![^\W_]|'t\b)" if re.match(_SPACED, wanted[-1]) else ""
    before += r"(?!(?<=\{)\w+\??\})"  # nor "Password" in {password}, which stands where a secret was
    if wanted[0].isdigit():
        before += f"(?<!\\d[.,:{_GROUPING}])(?<!\\d[.,]{JOINT})(?<!\\d{JOINT}[.,])(?<!(?<![\\w.])\\.)"
    if re.match(f"[{CURRENCY}]?\\d", wanted):  # a minus sign belongs to the amount, a hyphen does not
        before += f"(?<!(?<!\\w)-)(?<!-[{CURRENCY}])"
    if wanted[-1].isdigit():
        after += f"(?!{JOINT}?[.,:{_GROUPING}]{JOINT}?\\d)"
    if re.fullmatch(r"\S+@\S+", wanted):  # nor ann@a.com in jo.ann@a.com.au
        before, after = before + r"(?<!\w[.+-])(?<!_)", after + r"(?![.-]\w)"
    return re.compile(before + body + after)


def contains(text: str, wanted: str) -> bool:
    return pattern(wanted).search(searchable(text)) is not None


def units_clash(a: str, b: str) -> bool:
    """Whether the case of one letter makes another unit: Mb/s is not MB/s, nor mW MW. Capitals throughout do not."""
    for ours, theirs in zip(_UNIT.findall(a), _UNIT.findall(b), strict=False):
        changed = "".join(x for x, y in zip(ours, theirs, strict=False) if x != y)
        if ours.lower() == theirs.lower() and changed.lower() in ("b", "m"):
            return True
    return False


@lru_cache(maxsize=65536)
def shape(text: str) -> str:
    """Normal text with each number as `#`: what stays the same when a value changes."""
    return NUMBER.sub("#", normal(text))


@lru_cache(maxsize=65536)
def words(text: str) -> str:
    """Only the words of a text, which name a thing whatever values stand beside them."""
    return " ".join(re.findall(r"[^\W\d_]+", normal(text)))


def is_name_for(whole: str, wanted: str) -> bool:
    """`Cart` names "Cart (2)", "Cart, 2 items" and a line of a longer label, but not "Add to Cart"."""
    if not contains(whole, wanted):
        return False
    parts = [normal(part) for part in (whole, *re.split(r"\n|, ", whole))]
    return normal(wanted) in parts or (bool(words(wanted)) and words(whole) == words(wanted))


def without_tab_place(label: str) -> str:
    """React Native and Flutter add a tab's place to its label, for a screen reader."""
    return re.sub(r"(, tab, |\nTab )\d+ of \d+$", "", label) if " of " in label else label


def identity(text: str) -> str:
    """Its words, in the singular where they count something: "1 item left" is "2 items left" later on."""
    return words(re.sub(r"(\d [^\W\d]{2,})s\b", r"\1", normal(text)))


def looks_like_an_id(text: str) -> bool:
    """Developers put `loginBtn` and `test-Cart` where a label belongs."""
    return re.fullmatch(r"[a-z]{2,}[A-Z0-9]\w*|\w*_\w+|[a-z]+([.-][A-Za-z]+)+|test-.*", text) is not None


def is_separator(text: str) -> bool:
    """Punctuation that stands between things, unlike a tick or a row of stars."""
    return not text.strip(" •·∙|/\\,.:;›>‹<»«→()-–—")


def shorten(text: str, limit: int = 60) -> str:
    text = " ".join(text.split())
    text = SECRETS.redact(text) if len(text) > limit else text  # half of a secret could not be found later
    return text if len(text) <= limit else text[: limit - 1] + "…"


def shorten_both(a: str, b: str, limit: int) -> tuple[str, str]:
    """Two texts, cut so that where they first differ still shows."""
    left, right = a.split(), b.split()
    alike = len(list(takewhile(lambda pair: normal(pair[0]) == normal(pair[1]), zip(left, right, strict=False))))
    if max(len(a), len(b)) > limit and len(" ".join(left[:alike])) > limit / 2:
        a, b = ("…" + " ".join(words[max(alike - 2, 1) :]) for words in (left, right))
    return shorten(a, limit), shorten(b, limit)
