"""A link that opens a new issue in GitHub, GitLab or Jira, already filled in."""

import re
from typing import NamedTuple
from urllib.parse import quote, urlencode, urlsplit

from ..store.errors import InputError
from .dialects import Jira, Markdown
from .wording import web_address

MOST_ADDRESS = 7000  # characters; these servers refuse a request line of about 8,000
MOST_TITLE = 250  # characters


class Tracker(NamedTuple):
    name: str
    page: str  # how the path of its page for a new issue ends
    title: str  # the names of its fields
    body: str
    dialect: type[Markdown] = Markdown


TRACKERS = (
    Tracker("Jira", r"/CreateIssueDetails(!|%21)init\.jspa", "summary", "description", Jira),
    Tracker("GitLab", "/-/(issues|work_items)/new", "issue[title]", "issue[description]"),
    Tracker("GitHub", "/issues/new", "title", "body"),
)


def tracker_of(address: str) -> Tracker:
    path = re.split("[?#]", web_address(address))[0]
    for tracker in TRACKERS:
        if re.search(f"{tracker.page}/?$", path):
            return tracker
    raise InputError(
        f"{address}: `tickets` under [site] is the full address of the page for a new issue. It ends in /issues/new "
        "for GitHub, in /-/issues/new for GitLab, and for Jira in "
        "/secure/CreateIssueDetails!init.jspa?pid=N&issuetype=N."
    )


def ticket_link(address: str, title: str, body: str) -> str:
    """What the address already asks for, such as labels, is kept. A long body loses its last lines."""
    tracker, parts, lines = tracker_of(address), urlsplit(address), body.splitlines()
    while True:
        fields = {tracker.title: " ".join(title.split())[:MOST_TITLE], tracker.body: "\n".join(lines)}
        query = "&".join(filter(None, (parts.query, urlencode(fields, quote_via=quote, errors="replace"))))
        link = parts._replace(query=query, fragment="").geturl()
        if len(link) <= MOST_ADDRESS or len(lines) <= 1:
            return link
        lines = [*lines[: len(lines) * 3 // 4 - 1], "…"]
