"""Answers that say no with a status that says yes: a sign-in page, or an error in place of the data."""

import re
from typing import Any

from lxml import etree, html

LONGEST_MESSAGE = 200  # characters: a longer text is a document
_NO = re.compile(
    r"\b(?:sign|log)[ -]?[io]n\b|un(?:authori[sz]|authenticat)ed|not.(?:authori[sz]ed|authenticated|allowed|found)"
    r"|forbidden|denied|(?:session|token).expired",
    re.IGNORECASE,
)
# The members of an error's envelope. A record that tells of an error, such as a failed job, has others too.
_ENVELOPE = re.compile(
    r"ok|success|status.*|code|err.*|message|msg|details?|reason|title|type|path|timestamp|(?:request|trace).?id",
    re.IGNORECASE,
)


def text_denies(text: str) -> bool:
    """A page that draws nothing without its scripts counts too: servers give that one to everybody."""
    if not re.match(r"\W*<(?:!doctype html|!--|html|head|meta|title|body|form|div|h1|script)", text, re.IGNORECASE):
        return _is_a_refusal(text)
    try:
        page = html.document_fromstring(text.encode())
    except etree.ParserError:
        return True
    headings = " ".join(" ".join(map(str, heading.itertext())) for heading in page.iter("title", "h1"))
    passwords = [field for field in page.iter("input") if field.get("type", "").lower() == "password"]
    etree.strip_elements(page, "head", "script", "noscript", "style", with_tail=False)
    words = " ".join(map(str, page.itertext())).strip()
    is_blank = not words and page.find(".//img") is None
    asks_who = len(passwords) == 1  # a form that changes a password has several
    return asks_who or is_blank or bool(_NO.search(headings)) or _is_a_refusal(words)


def _is_a_refusal(text: str) -> bool:
    return len(text) <= LONGEST_MESSAGE and bool(_NO.match(text.strip()))


def json_denies(body: Any) -> bool:
    if not isinstance(body, dict):
        return isinstance(body, str) and text_denies(body)
    given = {name.lower(): value for name, value in body.items() if value}
    if "id" not in body and any(body.get(name) is False for name in ("ok", "success", "authenticated", "authorized")):
        return True
    if not all(map(_ENVELOPE.fullmatch, given)):
        return False
    erred = any(isinstance(given.get(name), str | dict | list | bool) for name in ("error", "errors"))
    said = {str(given.get(name)).lower() for name in ("status", "statuscode", "code")}
    refused = any(isinstance(value, str) and _NO.search(value) for value in given.values())
    return erred or refused or not said.isdisjoint(("error", "fail", "401", "403", "404"))
