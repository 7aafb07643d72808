"""A list, gathered from all its pages. One that may have been cut short is never given as whole."""

import re
from collections.abc import Callable, Iterator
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

# How replies say that there is more, in lower case and without underscores.
_HOLDERS = ("meta", "links", "pagination", "paging", "page", "pageinfo", "responsemetadata", "info")
_MORE = re.compile(
    r"(@?odata\.)?next(page|records|results|continuation)?(url|uri|href|link|cursor|token|marker|offset|key)?"
    r"|has(more|next)(pages?|items|results|records|data)?|more|(is)?truncated|incompleteresults"
    r"|continuation(token)?|continue|lastevaluatedkey"
)
_LAST = {"last", "islast", "lastpage", "islastpage"}  # false when there is more
_COUNTS = {"totalcount", "totalelements", "totalresults", "totalrecords", "totalentries", "@odata.count"}
_COUNTS |= {"totalsize", "totalitems"}
_PAGE_COUNTS = {"totalpages", "pagecount", "lastpage", "pages"}
_POSITIONS = {"page", "limit", "offset", "skip", "perpage", "pagesize", "currentpage", "next", "previous"}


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
    def plainly(name: str) -> str:
        return name.lower().replace("_", "")

    filtered = not (request.items or "").endswith("[*]") and "[" in (request.items or "")
    if not filtered and (as_number(last.total) or 0) > count:
        yield f"there are {last.total} (in a header)"
    if last.status == 206 and as_number(last.total) is None and pages == 1:
        yield "it is partial (HTTP 206)"
    if last.next and not (request.page or request.offset):
        yield "there is a next page"
    top = last.json if isinstance(last.json, dict) else {}
    for holder in [top, *(v for name, v in top.items() if plainly(name) in _HOLDERS and isinstance(v, dict))]:
        # A bare `total` may be a price, unless it stands among the other marks of a page.
        paged = holder is not top or not _POSITIONS.isdisjoint(map(plainly, holder))
        for name, value in holder.items():
            counts = plainly(name) in _COUNTS or (paged and plainly(name) in ("total", "count"))
            goes_on = value is False if plainly(name) in _LAST else value and _MORE.fullmatch(plainly(name))
            more = goes_on and not (request.page or request.offset)
            most = pages if plainly(name) in _PAGE_COUNTS else count if counts and not filtered else None
            if more or (most is not None and (as_number(value) or 0) > most):
                yield f"`{name}` is {show(value)}"
