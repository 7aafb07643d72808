"""The one way to an HTTP server, other than the model's and Appium's own clients."""

from functools import cache

import httpx2

LOOPBACK = ("127.0.0.1", "localhost", "::1")
FAULTS = (httpx2.HTTPError, httpx2.InvalidURL, ValueError)  # all that a request raises when it gets no whole reply

_certificates = cache(httpx2.create_ssl_context)  # slow to load


def client_for(url: str, timeout: float, *, follow_redirects: bool = True) -> httpx2.Client:
    # A proxy named in the environment cannot reach this machine's own servers.
    remote = httpx2.URL(url).host not in LOOPBACK
    return httpx2.Client(timeout=timeout, verify=_certificates(), trust_env=remote, follow_redirects=follow_redirects)
