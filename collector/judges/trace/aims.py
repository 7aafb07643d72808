"""What a span is aimed at, which its name need not say: a host, a topic, a key."""

import re
from collections.abc import Collection
from functools import lru_cache

from .formats import Span
from .naming import Work, attribute, path_of, shape_of, without_ids

_HOSTS = ("url.full", "http.url", "server.address", "net.peer.name", "peer.hostname", "http.host", "out.host")
_NAMED = {
    "destination": (
        *("messaging.destination.template", "messaging.destination.name", "messaging.destination"),
        *("message_bus.destination", "kafka.topic", "aws.sns.topic.arn", "aws.sqs.queue.url", "aws.s3.bucket"),
    ),
    "routing key": ("messaging.rabbitmq.destination.routing_key", "messaging.rabbitmq.routing_key"),
    "remote service": ("rpc.service",),
    "remote method": ("rpc.method",),
}
_TEMPORARY = re.compile(r"amq\.gen-.*|_INBOX\..*")  # a broker makes up these names
_HOST = re.compile(r"(?:\w+://)?(?:[^/@]*@)?([^/?#]*)")
_LOOPBACK = re.compile(r"(localhost|127\.[\d.]+|\[?::1\]?)(:\d+)?")
_KEY_STORES = ("", "redis", "valkey", "memcached")
_WORDS = re.compile(r"(?:[A-Z]?[a-z]{1,15}+[_.-]?){1,4}|[A-Z_]{1,15}")
_OPTIONS = {"EX", "PX", "EXAT", "PXAT", "NX", "XX", "GT", "LT", "KEEPTTL", "PERSIST", "REV", "WITHSCORES"}


def host_of(span: Span) -> str:
    """Without its port, which only some attributes give."""
    hosts = (re.findall(_HOST, attribute(span, name).lower())[0] for name in _HOSTS if name in span.attributes)
    host = next(filter(None, hosts), "")
    return "localhost" if _LOOPBACK.fullmatch(host) else re.sub(r":\d+$", "", host)


def aims_of(span: Span, work: Work, own_hosts: Collection[str]) -> dict[str, str]:
    """Only those that the span gives. Each side has its own address and its own database, so those are left out."""
    if work.sort in ("write", "query"):
        keyed = attribute(span, "db.system.name", "db.system") in _KEY_STORES and not shape_of(work.statement).does
        return _commands(attribute(span, "redis.raw_command") or work.statement) if keyed else {}
    aims = {aim: _TEMPORARY.sub("{id}", without_ids(attribute(span, *names))) for aim, names in _NAMED.items()}
    if span.calls or (span.parent and span.parent.service == span.service):
        aims["host"] = "its own" if (host := host_of(span)) in own_hosts else host
    if span.calls and "/" not in work.name and (url := attribute(span, "url.full", "http.url")):
        aims["request"] = f"{attribute(span, 'http.request.method', 'http.method')} {without_ids(path_of(url))}"
    return {aim: value for aim, value in aims.items() if value}


@lru_cache(maxsize=8192)
def _commands(statement: str) -> dict[str, str]:
    """Of Redis, a line for each in a pipeline. Where a tracer has put `?` for the arguments, they cannot tell."""
    commands = [line.split() for line in statement.splitlines() if re.match(r"[A-Za-z.]+(\s|$)", line)]
    aims = {"command": ", ".join(dict.fromkeys(words[0].upper() for words in commands))} if commands else {}
    keys = [words[1].strip("\"'") for words in commands if len(words) > 1]
    if keys and not any(key.startswith(("?", "[")) for key in keys):
        aims["key"] = ", ".join(dict.fromkeys(map(_key_shape, keys)))
        rest = [word.upper() for words in commands for word in words[2:]]
        if rest and not any(word.startswith(("?", "[")) for word in rest):
            aims["option"] = " ".join(sorted(_OPTIONS.intersection(rest))) or "none"
    return aims


def _key_shape(key: str) -> str:
    """`cart:17:lines` is `cart:?:lines`. A part that is not a word is a value."""
    return re.sub(r"[^:/|]+", lambda part: part[0] if _WORDS.fullmatch(part[0]) else _without_value(part[0]), key)


def _without_value(part: str) -> str:
    """`cart_17` keeps its word."""
    return "".join(re.findall(r"^[a-z]{3,}[_-](?=\d+$)", part)) + "?"
