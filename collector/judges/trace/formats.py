"""Reading OTLP, Jaeger, Zipkin, Datadog and the OpenTelemetry SDK's console output into one kind of span.

Recognition is strict: state that was taken for a trace would have its values ignored.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any

from ..data.exact_json import BadJson

MOST_SPANS = 1_000_000
Json = dict[str, Any]

_ZIPKIN = {"traceId", "id", "parentId", "name", "kind", "timestamp", "duration", "debug", "shared", "tags"}
_ZIPKIN |= {"localEndpoint", "remoteEndpoint", "annotations"}
_OTLP = {"resourceSpans", "resource_spans", "batches"}
_OTHER_SIGNALS = {"resourceMetrics", "resourceLogs"}  # a collector's file exporter mixes them in
_JAEGER = {"data", "total", "limit", "offset", "errors"}


class NoSpans(BadJson):
    """A valid trace with nothing in it."""


@dataclass(slots=True, eq=False)
class Span:
    trace: str
    id: str
    parent_id: str
    service: str
    name: str
    start: float  # seconds
    end: float
    error: bool
    attributes: Json
    half: str = ""  # in Zipkin, the CLIENT and SERVER halves of a call may share an id
    calls: bool = False  # it says that it is a client or a producer
    # Set as the tree is built.
    parent: "Span | None" = None
    children: list["Span"] = field(default_factory=list)
    depth: int = 0
    label: str = ""  # what it does, and in which service: the same on both sides for the same work


Reader = Callable[[Json], Iterator[Span]]


def text(value: Any) -> str:
    return value if type(value) is str else value.decode() if type(value) is bytes else str(value or "")


def is_trace(documents: list[Any]) -> bool:
    try:
        return bool(_parts(documents))
    except BadJson:
        return False


def read_spans(documents: list[Any]) -> list[Span]:
    try:
        spans = [span for reader, part in _parts(documents) for span in reader(part)]
    except BadJson:
        raise
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        what = f"a span has no {error}" if isinstance(error, KeyError) else "a field has the wrong type"
        raise BadJson(f"it is a damaged trace: {what}") from None
    if not spans:
        raise NoSpans("it has no spans")
    if len(spans) > MOST_SPANS:
        raise BadJson(f"it is over the limit of {MOST_SPANS:,} spans")
    return spans


def _parts(documents: list[Any]) -> list[tuple[Reader, Json]]:
    """Takes off the envelopes: lists, Jaeger's `data` and its newer `result`."""
    parts, waiting = [], documents[::-1]
    while waiting:
        part = waiting.pop()
        if type(part) is list:
            waiting += part[::-1]
        elif type(part) is not dict:
            raise BadJson("it is not an OTLP, Jaeger, Zipkin or Datadog trace")
        elif reader := _reader(part):
            parts.append((reader, part))
        elif part.keys() == {"result"} or _is_envelope(part):
            waiting.append(part.get("data", part.get("result")))
        elif part.keys() - _OTHER_SIGNALS:  # OTLP writes no spans as {}
            waiting.append(None)
    return parts


def _is_envelope(part: Json) -> bool:
    """Jaeger's tools add members of their own. Around anything else, other members may be state."""
    inner = part.get("data")
    return "data" in part and (part.keys() <= _JAEGER or _first_has(inner, "spans") or _first_has([inner], "spans"))


def _reader(part: Json) -> Reader | None:
    keys = part.keys()
    if "traceId" in keys and "id" in keys:
        plain = keys <= _ZIPKIN and (
            "duration" in keys or part.get("kind") in ("CLIENT", "SERVER", "PRODUCER", "CONSUMER")
        )
        if "localEndpoint" in keys or plain:
            return _zipkin
    if keys >= {"trace_id", "span_id", "name"} and keys & {"resource", "service"} and keys & {"start", "duration"}:
        return _datadog
    if keys & _OTLP and keys <= _OTLP | _OTHER_SIGNALS:
        if "batches" not in keys or _first_has(part["batches"], "resource"):
            return _otlp
    if "spans" in keys and (_first_has(part["spans"], "spanID") or keys >= {"traceID", "processes"}):
        return _jaeger
    if keys >= {"name", "context", "parent_id", "start_time"} and _first_has([part["context"]], "span_id"):
        return _console
    if keys == _JAEGER and not part["data"]:
        return lambda part: iter(())  # Jaeger found nothing
    return None


def _first_has(entries: Any, key: str) -> bool:
    return type(entries) is list and bool(entries) and type(entries[0]) is dict and key in entries[0]


def _either(part: Json, *names: str) -> Any:
    for name in names:
        if name in part:
            return part[name]
    return None


def _times(start: Any, length: Any, per_second: float) -> tuple[float, float]:
    began = float(start or 0) / per_second
    return began, began + float(length or 0) / per_second


def _calls(kind: Any) -> bool:
    return text(kind).upper().endswith(("CLIENT", "PRODUCER", "3", "4"))  # the numbers are OTLP's


def _otlp(part: Json) -> Iterator[Span]:
    def attributes(holder: Json) -> Json:
        pairs = holder.get("attributes") or ()
        return {pair["key"]: next(iter((pair.get("value") or {}).values()), "") for pair in pairs}

    for batch in _either(part, *_OTLP) or ():
        service = text(attributes(batch.get("resource") or {}).get("service.name"))
        for scope in _either(batch, "scopeSpans", "scope_spans", "instrumentationLibrarySpans") or ():
            for span in scope.get("spans") or ():
                yield Span(
                    text(_either(span, "traceId", "trace_id")),
                    text(span.get("spanId") or span.get("span_id") or span["spanId"]),
                    text(_either(span, "parentSpanId", "parent_span_id")),
                    service,
                    text(span.get("name")),
                    float(_either(span, "startTimeUnixNano", "start_time_unix_nano") or 0) / 1e9,
                    float(_either(span, "endTimeUnixNano", "end_time_unix_nano") or 0) / 1e9,
                    text((span.get("status") or {}).get("code")).upper() in ("2", "STATUS_CODE_ERROR", "ERROR"),
                    attributes(span),
                    calls=_calls(span.get("kind")),
                )


def _console(span: Json) -> Iterator[Span]:
    start, end = (datetime.fromisoformat(span.get(key) or span["start_time"]) for key in ("start_time", "end_time"))
    resource: Any = span.get("resource") or {}
    yield Span(
        text(span["context"]["trace_id"]),
        text(span["context"]["span_id"]),
        text(span["parent_id"]),
        text(resource.get("attributes", resource).get("service.name")),
        text(span["name"]),
        start.timestamp(),
        end.timestamp(),
        (span.get("status") or {}).get("status_code") == "ERROR",
        dict(span.get("attributes") or {}),
        calls=_calls(span.get("kind")),
    )


def _jaeger(trace: Json) -> Iterator[Span]:
    for span in trace["spans"] or ():
        tags = {tag["key"]: tag.get("value") for tag in span.get("tags") or ()}
        own = span.get("traceID", trace.get("traceID"))
        links = [link for link in span.get("references") or () if link.get("traceID", own) == own]
        parent: Json = next((link for link in links if link.get("refType") == "CHILD_OF"), links[0] if links else {})
        process = span.get("process") or (trace.get("processes") or {}).get(span.get("processID"), {})
        yield Span(
            text(own),
            text(span["spanID"]),
            text(parent.get("spanID") or span.get("parentSpanID")),
            text(process.get("serviceName")),
            text(span["operationName"]),
            *_times(span.get("startTime"), span.get("duration"), 1e6),
            text(tags.get("error")).lower() not in ("", "false", "0") or tags.get("otel.status_code") == "ERROR",
            tags,
            calls=_calls(tags.get("span.kind")),
        )


def _zipkin(span: Json) -> Iterator[Span]:
    tags = dict(span.get("tags") or {})
    yield Span(
        text(span["traceId"])[-16:],  # a service may pass on only the low half
        text(span["id"]),
        text(span.get("parentId")),
        text((span.get("localEndpoint") or {}).get("serviceName")),
        text(span.get("name")),
        *_times(span.get("timestamp"), span.get("duration"), 1e6),
        tags.get("error", "false") != "false" or tags.get("otel.status_code") == "ERROR",
        tags,
        "SERVER" if span.get("shared") else text(span.get("kind")),
        calls=_calls(span.get("kind")),
    )


def _datadog(span: Json) -> Iterator[Span]:
    tags = {**(span.get("metrics") or {}), **(span.get("meta") or {})}
    name, resource = text(span["name"]), text(span.get("resource"))
    if text(span.get("type")) in ("sql", "db", "cassandra", "redis"):  # the resource is the statement
        tags["db.statement"], resource = tags.get("sql.query") or resource, ""
    yield Span(
        text(span["trace_id"]),
        text(span["span_id"]),
        text(span.get("parent_id")),
        text(span.get("service")),
        name if resource in ("", name) else f"{name} {resource}",
        *_times(span.get("start"), span.get("duration"), 1e9),
        text(span.get("error")) not in ("", "0"),
        tags,
        calls=_calls(tags.get("span.kind")),
    )
