"""Rich text, which test managers and mind maps keep as HTML."""

import html
import re
from itertools import count

from ..drafting.lines import unquoted

_TAG = re.compile(r"</(?:p|div|li|span|b|strong|em|i|u|td|a|body)>|<(?:br|img)\b", re.IGNORECASE)
_AS_TEXT = (
    (r"<li\b[^<>]*>\s*(?:<p\b[^<>]*>)?", "\n- "),
    (r"(?:<br\b[^<>]*>)?</t[dh]>\s*(?=<t[dh])", " | "),
    (r"<br\b[^<>]*>|</(?:p|div|tr|ul|ol|h\d)>", "\n"),
    (r"</?(?:b|strong)>", "**"),
    (r"<img\b[^<>]*>", "(picture)"),
    (r"</?[a-z][^<>]*>", ""),
)


def readable(text: str) -> str:
    """The text as a tester sees it. Bold stays, since it names targets, and markup in quotes is something to type."""
    if "<" not in text or not _TAG.search(unquoted(text)):
        return text
    text = re.sub(r"(?is)<ol\b[^<>]*>((?:(?!</?[ou]l\b).)*)</ol>", _numbered, text)
    for pattern, words in _AS_TEXT:
        text = re.sub(pattern, words, text, flags=re.IGNORECASE)
    return "\n".join(filter(None, map(str.strip, html.unescape(text).split("\n"))))


def _numbered(match: re.Match[str]) -> str:
    numbers = count(1)
    return re.sub(_AS_TEXT[0][0], lambda _: f"\n{next(numbers)}. ", match[1], flags=re.IGNORECASE) + "\n"
