"""A list, gathered from all its pages. One that may have been cut short is never given as whole."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

import jsonpath

from .form import Request
from .replies import ApiReply, linked
from .values import Undecided, as_number, plain, show

MOST_PAGES = 10_000
MOST_ITEMS = 1_000_000
PAGING = "Say how it is paged, with `next`, `cursor`, `page` or `offset`."

# How replies say that there is more, in lower case and without underscores or dashes.
_HOLDERS = re.compile(r"meta|links|pagination|paging|page|pageinfo|responsemetadata|info")
_MAYBE_HOLDERS = re.compile(r".*(meta(data)?|pag(es?|er|ing|ination)|cursors?|info|context)")
_MORE = re.compile(
    r"(@?odata\.)?next(page|records|results|continuation)?(url|uri|href|link|cursor|token|marker|offset|key)?"
    r"|has(more|next)(pages?|items|results|records|data)?|more(records|results|items)?|(is)?truncated|incompleteresults"
    r"|continuation(token)?|continue|lastevaluatedkey|remainingitemcount"
)
_LAST = {"last", "islast", "lastpage", "islastpage"}  # false when there is more
# Where to go on from. Some APIs give one on the last page too.
_TOKENS = re.compile(r"(end|after|page|paging|pagination)?(cursor|marker)|pag\w+token|after|offset|bookmark|scrollid")
_COUNTS = re.compile(
    r"total(count|elements|results|records|entries|size|items|hits|rows)|(@odata\.|record|item|result)?count"
    r"|nbhits|numfound|found|estimatedtotalhits"
)
_PAGE_COUNTS = re.compile(r"(total|nb|num|numberof)?pages|(total)?pages?count|lastpage|totalpage")
_SIZES = re.compile(r"limit|pagesize|\w*perpage|maxresults")
_POSITIONS = {"page", "limit", "offset", "skip", "perpage", "pagesize", "currentpage", "next", "previous", "startat"}


@lru_cache(maxsize=1024)
def _path(written: str) -> Any:
    return jsonpath.compile(written)


def find(written: str, document: Any) -> list[Any]:
    if not isinstance(document, list | dict):  # the library would take a text for JSON to parse
        return [document] if written.strip() == "$" else []
    try:
        return list(_path(written).findall(document))
    except (jsonpath.JSONPathError, TypeError, ArithmeticError) as error:
        raise Undecided(f"{written} cannot be applied to the reply ({error}).") from None


def _items(written: str, reply: ApiReply) -> list[Any]:
    """No match is an empty list only where the list itself is there."""
    found = find(written, reply.data)
    if len(found) == 1 and isinstance(found[0], list) and _path(written).singular_query():
        return found[0]  # `$.data` for `$.data[*]`
    holder = written[: written.find("[?")] if "[?" in written else written.removesuffix("[*]").removesuffix(".*")
    try:
        there = found or any(isinstance(value, list | dict) for value in find(holder, reply.data))
    except jsonpath.JSONPathError:
        there = False
    wrapped = written == "$[*]" and isinstance(reply.data, dict) and any(isinstance(v, list) for v in found)
    if not there or wrapped:
        fix = 'Set `items` to the list in it, such as "$.data[*]".'
        raise Undecided(f"{reply.asked} has no list at {written}: it is {show(reply.data)}.", fix=fix)
    entries, each, member = written.rpartition("[*]")
    if each and member and _path(f"${member}").singular_query():
        for entry in (entry for entry in find(entries + each, reply.data) if not find(f"${member}", entry)):
            fix = f'If that is allowed, say so with a filter: "{entries}[?@{member}]{member}".'
            raise Undecided(f"{reply.asked} has an entry with nothing at {written}: {show(entry)}.", fix=fix)
    return found


def _with(url: str, parameter: str, value: object) -> str:
    address = urlsplit(url)
    kept = [pair for pair in address.query.split("&") if pair and parameter not in parse_qs(pair, True)]
    return address._replace(query="&".join([*kept, f"{quote(parameter)}={quote(str(value), safe='')}"])).geturl()


def _start(url: str, parameter: str) -> int | None:
    given = parse_qs(urlsplit(url).query).get(parameter, [""])[0]
    return int(given) if given.isdecimal() and len(given) < 20 else None


def all_items(request: Request, url: str, get: Callable[[str], ApiReply]) -> list[Any]:
    assert request.items
    found: list[Any] = []
    first = reply = get(url)
    seen, previous, total = {url}, None, _total(request, first)
    for turn in range(1, MOST_PAGES + 1):
        page = _items(request.items, reply)
        if page and page == previous:
            # Where pages count from 1, page 1 is the one that came without a number.
            if not (request.page and turn == 2 and _start(url, request.page) is None):
                raise Undecided(f"{reply.asked} gave the same items as the page before.", fix="Check the paging.")
        else:
            found += page
        previous = page
        if len(found) > MOST_ITEMS:
            break
        following = "" if total is not None and len(found) >= total else _next(request, url, reply, page, turn, found)
        if following in seen:
            raise Undecided(f"The pages of {first.asked} go round in a circle.", fix="Check the paging.")
        seen.add(following)
        ahead = get(following) if following else None
        if ahead is None or (request.page and ahead.status == 404):
            _see_that_it_is_whole(request, reply, len(found), turn)
            return found
        reply = ahead
    limits = f"{MOST_PAGES:,} pages or {MOST_ITEMS:,} items"
    raise Undecided(f"{first.asked} has over {limits}.", fix="Ask the API for fewer.")


def _next(request: Request, url: str, reply: ApiReply, page: list[Any], turn: int, found: list[Any]) -> str:
    if request.page:
        return _with(url, request.page, (_start(url, request.page) or 0) + turn) if page else ""
    if request.offset:
        return _with(url, request.offset, (_start(url, request.offset) or 0) + len(found)) if page else ""
    link = next(iter(find(request.next, reply.data)), None) if request.next else reply.next
    if link is None or link is False or link == "":
        return ""
    return _with(url, request.cursor, plain(link)) if request.cursor else linked(reply, plain(link))


def _total(request: Request, reply: ApiReply) -> Any:
    if not request.total:
        return None
    if (total := as_number(next(iter(find(request.total, reply.data)), None))) is None:
        raise Undecided(f"{reply.asked} has no count at {request.total}.", fix="Correct `total`.")
    return total


def _see_that_it_is_whole(request: Request, last: ApiReply, count: int, pages: int) -> None:
    total = _total(request, last)
    if total is not None and count >= total:
        return
    signs = [f"there are {show(total)}"] if total is not None else list(_signs_of_more(request, last, count, pages))
    if signs:
        raise Undecided(f"{last.asked} ends the list at {count:,}, but it says that {signs[0]}.", fix=PAGING)


def _signs_of_more(request: Request, last: ApiReply, count: int, pages: int) -> Iterator[str]:
    filtered = not (request.items or "").endswith("[*]") and "[" in (request.items or "")
    if filtered and pages == 1:  # what the API counts is the entries before the filter
        with suppress(jsonpath.JSONPathError):
            if isinstance(entries := next(iter(find((request.items or "").partition("[")[0], last.json)), None), list):
                count, filtered = len(entries), False
    if not filtered and (as_number(last.total) or 0) > count:
        yield f"there are {last.total} (in a header)"
    if last.status == 206 and as_number(last.total) is None and pages == 1:
        yield "it is partial (HTTP 206)"
    if last.next and not (request.page or request.offset):
        yield "there is a next page"
    numbered, ended, doubts = request.page or request.offset, as_number(last.total) is not None, []
    for name, value, paged in _members(last.json, set(re.findall(r"[\w-]+", request.items or ""))):
        key, said = _plainly(name), f"`{name}` is {show(value)}"
        number = as_number(value.get("value") if isinstance(value, dict) else value)
        # A bare `total` may be a price, unless it stands among the other marks of a page.
        counts = _COUNTS.fullmatch(key) or (key == "total" and (paged or isinstance(value, dict)))
        most = pages if _PAGE_COUNTS.fullmatch(key) else count if counts and not filtered else None
        if most is not None and number is not None:
            ended |= key != "count"  # which may be that of this page alone
            if number > most:
                yield said
        elif key in _LAST or _MORE.fullmatch(key):
            ended = True
            if not numbered and (value is False if key in _LAST else value):
                yield said
        elif _TOKENS.fullmatch(key) and value and isinstance(value, str) and (number is None or key != "offset"):
            doubts.append(said)
        elif _SIZES.fullmatch(key) and number == count:
            doubts.append(f"{said}, so the page is full")
    if count and pages == 1 and not (ended or numbered or (request.next and find(request.next, last.json))):
        yield from doubts


def _members(holder: Any, way: set[str], *, paged: bool = False) -> Iterator[tuple[str, Any, bool]]:
    """Those on the `way` to the list, and in whatever there may tell of paging, with whether it surely does."""
    if isinstance(holder, dict):
        paged = paged or not _POSITIONS.isdisjoint(map(_plainly, holder))
        for name, value in holder.items():
            yield name, value, paged
            if (surely := bool(_HOLDERS.fullmatch(_plainly(name)))) or _MAYBE_HOLDERS.fullmatch(_plainly(name)):
                yield from _members(value, way, paged=surely)
            elif name in way:
                yield from _members(value, way)


def _plainly(name: str) -> str:
    return re.sub("[_-]", "", name.lower())
