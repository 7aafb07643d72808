"""Telling the kinds of JSON evidence apart, so that each goes to its own oracle."""

import re
from contextlib import suppress
from typing import Literal

from ...store.blobs import Blob
from .data.exact_json import BadJson, documents
from .har.exchanges import is_har
from .trace.formats import is_trace

# Most state has none of these names, and is then not parsed just to learn its kind.
_TELLTALE = re.compile(rb'"(?:entries|batches|errors|resource_?[sS]pans|trace_?[iI][dD])"|\x00')


def kind_of(blob: Blob) -> Literal["data", "trace", "har"]:
    """Whatever cannot be read is "data", whose oracle says why."""
    with suppress(BadJson):
        if _TELLTALE.search(blob.data):
            found = documents(blob)
            return "har" if is_har(found) else "trace" if is_trace(found) else "data"
    return "data"
