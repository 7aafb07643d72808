"""Telling a chat channel of a run's new findings, through a webhook that takes Slack's `{"text": …}`."""

import http.client
import json
import urllib.error
import urllib.request
from contextlib import suppress
from urllib.parse import urlsplit

from ..store.errors import InputError
from ..store.queries import RunReport, Sighting
from . import wording
from .addresses import published, run_page
from .findings import Finding
from .markdown import Slack, finding_markdown

MOST_FINDINGS = 10
TIMEOUT = 30


def news(run: RunReport) -> list[Sighting]:
    return [found for found in run.findings if found.news]


def message(run: RunReport, url: str) -> str:
    found = news(run)
    parts = [Slack.title(f"{run.app}: {wording.headline(run)}", published(url, run_page(run.id)))]
    parts += [finding_markdown(Finding(run, one), url, full=False, dialect=Slack) for one in found[:MOST_FINDINGS]]
    if len(found) > MOST_FINDINGS:
        parts.append(f"The report has {wording.plural(len(found) - MOST_FINDINGS, 'more new finding')}.")
    return "\n\n".join(parts)


class _NoRedirects(urllib.request.HTTPRedirectHandler):
    """A redirected POST becomes a GET, which would succeed with nothing posted."""

    def redirect_request(self, *arguments: object, **more: object) -> None:
        return None


def post(webhook: str, text: str) -> None:
    """The webhook's path is a secret, so no error repeats it."""
    host = None
    with suppress(ValueError):
        host = urlsplit(wording.web_address(webhook)).hostname
    if not host:
        raise InputError("The webhook needs its full address, starting with https://.")
    try:
        body, headers = json.dumps({"text": text}).encode(), {"Content-Type": "application/json"}
        request = urllib.request.Request(webhook, body, headers)
        urllib.request.build_opener(_NoRedirects).open(request, timeout=TIMEOUT).close()
    except urllib.error.HTTPError as error:
        raise InputError(
            f"The webhook at {host} answered {error.code}, so nothing was posted. Check its address."
        ) from None
    except (OSError, ValueError, http.client.HTTPException) as error:
        cause = getattr(error, "reason", error) if isinstance(error, OSError) else "the address or answer is malformed"
        raise InputError(f"The webhook at {host} could not be reached ({cause}). Check its address.") from None
