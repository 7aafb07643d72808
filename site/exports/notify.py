"""Telling a chat channel of a run's new findings, through a webhook that takes Slack's `{"text": …}`."""

from contextlib import suppress
from urllib.parse import urlsplit

import httpx2

from ...store.errors import InputError
from ...store.queries import RunReport, Sighting
from .. import wording
from ..addresses import published, run_page
from ..dialects import Slack
from ..findings import Finding
from ..theme import finding_markdown

MOST_FINDINGS = 10
TIMEOUT = 30


def news(run: RunReport, owner: str = "") -> list[Sighting]:
    return [found for found in run.findings if found.news and owner.casefold() in ("", found.owner.casefold())]


def message(run: RunReport, url: str, owner: str = "") -> str:
    found = news(run, owner)
    parts = [Slack.title(f"{run.app}: {wording.headline(run)}", published(url, run_page(run.id)))]
    parts += [finding_markdown(Finding(run, one), url, full=False, dialect=Slack) for one in found[:MOST_FINDINGS]]
    if len(found) > MOST_FINDINGS:
        parts.append(f"The report has {wording.plural(len(found) - MOST_FINDINGS, 'more new finding')}.")
    return "\n\n".join(parts)


def post(webhook: str, text: str) -> None:
    """The webhook's path is a secret, so no error repeats it."""
    host = None
    with suppress(ValueError):
        host = urlsplit(wording.web_address(webhook)).hostname
    if not host:
        raise InputError("The webhook needs its full address, starting with https://.")
    try:  # without following a redirect, which would turn the POST into a GET that succeeds with nothing posted
        reply = httpx2.post(webhook, json={"text": text}, timeout=TIMEOUT, follow_redirects=False)
    except (httpx2.HTTPError, httpx2.InvalidURL, ValueError) as error:
        unreached = isinstance(error, httpx2.NetworkError | httpx2.TimeoutException)
        cause = error if unreached else "the address or answer is malformed"
        raise InputError(f"The webhook at {host} could not be reached ({cause}). Check its address.") from None
    if not reply.is_success:
        raise InputError(
            f"The webhook at {host} answered {reply.status_code}, so nothing was posted. Check its address."
        )
