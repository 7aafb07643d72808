"""A list, gathered from all its pages. One that may have been cut short is never given as whole."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from typing import Any
from urllib.parse import parse_qs, quote, urlsplit

import jsonpath

from .form import Request
from .replies import ApiReply, linked
from .values import Undecided, as_number, is_set, plain, show

MOST_PAGES = 10_000
MOST_ITEMS = 1_000_000
PAGING = "Say how it is paged, with `next`, `cursor`, `page` or `offset`."
OR_WHOLE = f"{PAGING} If it is not paged, say `whole: true`."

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
# A name that is none of the above may still speak of more, by one of its words.
_GOES_ON = {"more", "continuation", "continue", "truncated", "exceeded", "partial", "incomplete", "remaining"}
_PAGE_WORDS = {"page", "pages", "paging", "pagination", "cursor", "marker", "token", "link", "url"}
_HEADER_WORDS = _GOES_ON | {"next", "total", "count", "limit", "page", "pages", "cursor", "marker"}
# Words that make it a sum, a time or an allowance, and no matter of the list's length.
_OTHER_MATTERS = re.compile(
    r"(amount|price|cost|sum|value|cent|tax|fee|discount|balance|credit|budget|paid|due|spent|revenue|weight|score|point"
    r"|quantity|qty|byte|time|duration|second|minute|hour|day|date|rate|ratelimit|quota|request|sync|cache|router)s?"
    r"|grand|net|gross|sub|at"
)
_FLAGS = {"true": True, "false": False, "null": None, "0": 0}  # as a header writes them
_PROSE_OR_DATE = re.compile(r"[^\W\d_]+|.*\s.*|\d{4}-\d\d-\d\d.*")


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
    signs, doubts = ([f"there are {show(total)}"], []) if total is not None else _signs(request, last, count, pages)
    if said := signs or ([] if request.whole else doubts):
        fix = PAGING if signs else OR_WHOLE
        raise Undecided(f"{last.asked} ends the list at {count:,}, but it says that {said[0]}.", fix=fix)


def _signs(request: Request, last: ApiReply, count: int, pages: int) -> tuple[list[str], list[str]]:
    """What surely says that there is more, and what may, where nothing else says that the list has ended."""
    filtered = not (request.items or "").endswith("[*]") and "[" in (request.items or "")
    if filtered and pages == 1:  # what the API counts is the entries before the filter
        with suppress(jsonpath.JSONPathError):
            if isinstance(entries := next(iter(find((request.items or "").partition("[")[0], last.json)), None), list):
                count, filtered = len(entries), False
    signs, doubts = [], []
    numbered, ended = request.page or request.offset, as_number(last.total) is not None
    if not filtered and (as_number(last.total) or 0) > count:
        signs.append(f"there are {last.total} (in a header)")
    if last.status == 206 and not ended and pages == 1:
        signs.append("it is partial (HTTP 206)")
    if last.next and not numbered:
        signs.append("there is a next page")
    way = set(re.findall(r"[\w-]+", request.items or ""))
    headers = [(name, _FLAGS.get(value.lower(), value), True) for name, value in last.paging.items()]
    for name, value, paged in (*headers, *_members(last.json, way)):
        key, said = _plainly(name), f"`{name}` is {show(value)}"
        number = as_number(value.get("value") if isinstance(value, dict) else value)
        # A bare `total` may be a price, unless it stands among the other marks of a page.
        counts = _COUNTS.fullmatch(key) or (key == "total" and (paged or isinstance(value, dict)))
        most = pages if _PAGE_COUNTS.fullmatch(key) else count if counts and not filtered else None
        if most is not None and number is not None:
            ended |= key != "count"  # which may be that of this page alone
            signs += [said] if number > most else []
        elif key in _LAST or _MORE.fullmatch(key):
            ended = True
            signs += [said] if not numbered and (value is False if key in _LAST else value) else []
        elif _TOKENS.fullmatch(key) and value and isinstance(value, str) and (number is None or key != "offset"):
            doubts += [said] if count else []
        elif (_SIZES.fullmatch(key) or "limit" in _words(name)) and number == count and count:
            doubts.append(f"{said}, so the page is full")
        elif key != "total" and name not in way and _speaks_of_more(name, value, count, way):
            doubts.append(said)
    followed = pages > 1 or numbered or (request.next and find(request.next, last.json))
    return signs, [] if ended or followed else doubts


def _speaks_of_more(name: str, value: Any, count: int, way: set[str]) -> bool:
    """By the words of a name that is not known here, such as `recordsTotal` or `exceededTransferLimit`."""
    words, number = _words(name), as_number(value)
    if not is_set(value) or any(map(_OTHER_MATTERS.fullmatch, words)):
        return False
    counts_the_list = "count" in words and any(f"{word}s" in way or word in way for word in words)
    if "total" in words or counts_the_list:
        return number is not None and "." not in str(value) and number > (1 if "pages" in words else count)
    if words.isdisjoint({"next", *_GOES_ON}):
        return value is True and "limit" in words
    if "continuation" in words or ("next" in words and words & _PAGE_WORDS):
        return True
    if isinstance(value, str) and number is None:
        return "next" in words and not _PROSE_OR_DATE.fullmatch(value)
    return not isinstance(value, list | dict)


def paging_headers(headers: Mapping[str, str]) -> dict[str, str]:
    """Those that may tell of the rest of a list."""
    named = ((name, _words(name)) for name in headers)
    telling = (name for name, words in named if words & _HEADER_WORDS and not any(map(_OTHER_MATTERS.fullmatch, words)))
    return {name: headers[name] for name in telling}


def _members(holder: Any, way: set[str], *, paged: bool = False) -> Iterator[tuple[str, Any, bool]]:
    """Those on the `way` to the list, and in whatever there may tell of paging, with whether it surely does."""
    if isinstance(holder, dict):
        paged = paged or not _POSITIONS.isdisjoint(map(_plainly, holder))
        for name, value in holder.items():
            yield name, value, paged
            if isinstance(value, list) and name not in way:  # links, each of which names its relation
                links = (link for link in value if isinstance(link, dict))
                yield from (("next", link, True) for link in links if link.get("rel", link.get("relation")) == "next")
            elif (surely := bool(_HOLDERS.fullmatch(_plainly(name)))) or _MAYBE_HOLDERS.fullmatch(_plainly(name)):
                yield from _members(value, way, paged=surely)
            elif name in way or _leads_on(value):
                yield from _members(value, way)


def _leads_on(holder: Any) -> bool:
    """Whatever it is called, it has a mark of a next page. A bare `next` is one only as an address."""
    marks = (item for item in holder.items() if _MORE.fullmatch(_plainly(item[0]))) if isinstance(holder, dict) else ()
    return any(_plainly(name) != "next" or re.search("[/?]", str(value)) for name, value in marks)


def _plainly(name: str) -> str:
    """Without a vocabulary's prefix, as in `hydra:next`, or a header's `X-`."""
    return re.sub("^x-|^.*:|[_-]", "", name.lower())


def _words(name: str) -> set[str]:
    """A header comes in lower case, with its words run together: `x-wp-totalpages`."""
    parted = re.sub("total|continuation|next(?!js)", r" \g<0> ", name)
    return {word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+(?![a-z])", parted)}
