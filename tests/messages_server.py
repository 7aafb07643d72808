"""A stand-in for the Messages API, on loopback. It is no model: it plays back what a test has scripted.

It turns away what the real API is documented to turn away, and counts tokens the way that one is documented to.
"""

import base64
import io
import json
import math
import re
import threading
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from http.server import BaseHTTPRequestHandler

from PIL import Image
from support import serving

KEY = "dummy"
CHARACTERS_A_TOKEN = 3.5
OUTPUT_TOKENS = 400
LEAST_CACHED = 1024
ROLES = {
    "Turn": "reasoner",
    "Aim": "close_up",
    "VerifierAnswer": "verifier",
    "BothSides": "verifier",
    "ComparatorAnswer": "comparator",
    "Fix": "fixer",
}
UNSUPPORTED = {"minimum", "maximum", "minLength", "maxLength", "maxItems", "oneOf", "not", "default"}
NEXT = "the next screen"


def text_tokens(text):
    return math.ceil(len(text) / CHARACTERS_A_TOKEN)


def image_tokens(size):
    return math.ceil(size[0] / 28) * math.ceil(size[1] / 28)


@dataclass
class Asked:
    body: dict
    usage: dict = field(default_factory=dict)

    def _blocks(self, kind):
        return [block for block in self.body["messages"][0]["content"] if block["type"] == kind]

    @property
    def schema(self):
        return self.body["output_config"]["format"]["schema"]

    @property
    def role(self):
        return ROLES[self.schema["title"]]

    @property
    def system(self):
        return self.body["system"][0]["text"]

    @property
    def text(self):
        return "\n".join(block["text"] for block in self._blocks("text"))

    @cached_property
    def images(self):
        return [Image.open(io.BytesIO(base64.b64decode(block["source"]["data"]))) for block in self._blocks("image")]

    @property
    def sides(self):
        """A request about both sides, as one for each. Any other is just itself."""
        content = self.body["messages"][0]["content"]
        if self.schema["title"] != "BothSides":
            return [self]
        middle = [block.get("text") for block in content].index("# The second side")
        return [Asked(self.body | {"messages": [{"content": half}]}) for half in (content[:middle], content[middle:])]

    @property
    def asks(self):
        """The step, precondition or expected result that it is about."""
        return re.search(r"<(step|precondition|expected)>\n(.*?)\n</\1>", self.text, re.DOTALL)[2]

    @property
    def now(self):
        """The name and the lines of the last screen in it."""
        return re.findall(r'<screen(?: name="(\w+)")?[^>]*>\n(.*?)</screen>', self.text, re.DOTALL)[-1]

    def ref(self, *patterns, within=None):
        """The element whose line matches the last pattern, after lines that match the others. None if there is none."""
        lines, found = iter((within or self.now[1]).splitlines()), None
        for pattern in patterns:
            found = next((line for line in lines if re.search(pattern, line) and line[0] != "("), None)
        return found and found.split()[0]


@dataclass
class Raw:
    """A reply that is not a good answer. `hang` is in seconds."""

    text: str = ""
    stop_reason: str = "end_turn"
    status: int = 200
    headers: dict = field(default_factory=dict)
    hang: float = 0
    body: bytes | None = None


@dataclass
class Whole:
    """A script that takes a request about both sides as it is. Any other is played once for each side."""

    script: Callable

    def __call__(self, asked):
        return self.script(asked)


def act(verb, ref="", text="", name=""):
    return {"verb": verb, "ref": ref, "text": text, "name": name}


def turn(*actions, status="done", choice="", relies_on=(), summary="Doing the step."):
    return {"summary": summary, "actions": actions, "choice": choice, "relies_on": relies_on, "status": status}


def clause(words, verdict, *evidence, saw="It is there.", whole_list=False):
    return {"words": words, "saw": saw, "evidence": evidence, "whole_list": whole_list, "verdict": verdict}


def verdict(*clauses, confidence=0.95, wants_pictures=False, used_changing_value=False):
    flags = {"wants_pictures": wants_pictures, "used_changing_value": used_changing_value}
    return {"clauses": clauses, "confidence": confidence, **flags}


def sighting(a, b, what="The pictures differ", kind="suspicious", in_step=True, confidence=0.9):
    shows = {"a_shows": "one thing", "a_evidence": [a], "b_shows": "another", "b_evidence": [b]}
    return {"what": what, **shows, "in_step": in_step, "kind": kind, "confidence": confidence}


def contrast(asked, *differences, same_meaning=False, confidence=0.9):
    refs = re.findall(r"(?m)^(?:Wording|Doubt) (w\d+):", asked.text)
    wordings = [{"ref": ref, "why": "Both say it.", "same_meaning": same_meaning, "confidence": 0.9} for ref in refs]
    return {"differences": differences, "wordings": wordings, "confidence": confidence}


def following(steps, **said):
    """A reasoner that follows a script for each step: (verb, patterns of its element, text, name), with NEXT between
    screens. It takes up after what has been done, and stops where an element is missing."""

    def reasoner(asked):
        done = re.search(r"Done so far in this step: (.*)", asked.text)[1]
        skip, actions = sum(not part.startswith(("nothing", "choose")) for part in done.split("; ")), []
        for move in steps[asked.asks]:
            if move == NEXT:
                if actions:
                    return turn(*actions, status="continue", **said)
            elif (skip := skip - 1) < 0:
                verb, patterns, *rest = move
                ref = asked.ref(*([patterns] if isinstance(patterns, str) else patterns)) if patterns else ""
                if ref is None:
                    return turn(status="element_not_found", summary="It is not there.")
                actions.append(act(verb, ref, *rest))
        return turn(*actions, **said)

    return reasoner


def looking_for(expectations):
    """A verifier that passes each expectation if its pattern is on the last screen."""

    def verifier(asked):
        name, lines = asked.now
        if found := re.search(expectations[asked.asks], lines, re.DOTALL):
            line = lines[lines.rfind("\n", 0, found.end() - 1) + 1 :]
            return verdict(clause(asked.asks, "pass", line.split()[0]))
        return verdict(clause(asked.asks, "fail", name, saw="It is not there."))

    return verifier


class Messages:
    """Each role is a function of the request. `first` is played, in order, before any of them."""

    def __init__(self, first=(), **roles):
        self.first, self.roles = list(first), {"comparator": contrast, **roles}
        self.requests, self.faults, self.url = [], [], ""
        self.closing, self._lock, self._cached = threading.Event(), threading.Lock(), set()

    def of(self, role):
        return [asked for asked in self.requests if asked.role == role]

    def config(self, more=""):
        return f'[model]\nbase_url = "{self.url}"\n{more}\n'

    def answer(self, path, headers, body):
        if headers.get("Authorization") != f"Bearer {KEY}":
            return _error(401, f"invalid key {headers.get('Authorization')}")
        if problem := _breach(path, headers, body):
            return _error(400, problem)
        asked = Asked(body)
        with self._lock:
            self.requests.append(asked)
            reply = self.first.pop(0) if self.first else self.roles[asked.role]
            asked.usage = self._usage(asked)
        try:
            replies = [
                reply(side) if callable(reply) else reply
                for side in ([asked] if isinstance(reply, Whole) else asked.sides)
            ]
        except Exception as error:
            self.faults.append(error)
            return _error(400, "the script failed")
        answer = {"first": replies[0], "second": replies[1]} if replies[1:] else replies[0]
        reply = next((one for one in replies if isinstance(one, Raw)), None) or Raw(json.dumps(answer))
        self.closing.wait(reply.hang)
        if reply.status != 200 or reply.body:
            return reply.status, reply.headers, reply.body or _error(reply.status, reply.text)[2]
        content = [{"type": "thinking", "thinking": "", "signature": "x"}, {"type": "text", "text": reply.text}]
        message = {"id": "msg_1", "type": "message", "role": "assistant", "model": body["model"], "content": content}
        return 200, {}, json.dumps(message | {"stop_reason": reply.stop_reason, "usage": asked.usage}).encode()

    def _usage(self, asked):
        prefix = json.dumps(asked.schema) + asked.system
        fresh = text_tokens(asked.text) + sum(image_tokens(image.size) for image in asked.images)
        usage = {"input_tokens": fresh, "output_tokens": OUTPUT_TOKENS}
        if "cache_control" in asked.body["system"][0] and text_tokens(prefix) >= LEAST_CACHED:
            usage[f"cache_{'read' if prefix in self._cached else 'creation'}_input_tokens"] = text_tokens(prefix)
            self._cached.add(prefix)
        else:
            usage["input_tokens"] += text_tokens(prefix)
        return usage


def _error(status, message):
    return status, {}, json.dumps({"type": "error", "error": {"type": "api_error", "message": message}}).encode()


def _breach(path, headers, body):
    if path != "/v1/messages" or "anthropic-version" not in headers:
        return "not the Messages API"
    if extra := body.keys() - {"model", "max_tokens", "system", "messages", "output_config"}:
        return f"{extra} is not accepted by every model"
    if [message["role"] for message in body["messages"]] != ["user"]:
        return "prefill and edited turns are not accepted"
    asked = Asked(body)
    if any(not block["text"].strip() for block in asked._blocks("text")):
        return "a text block is empty"
    for image, block in zip(asked.images, asked._blocks("image"), strict=True):
        if max(image.size) > 2000 or Image.MIME[image.format] != block["source"]["media_type"]:
            return "an image is too large, or not of the type that it claims"
    for part in (asked.schema, *asked.schema.get("$defs", {}).values()):
        if part.get("additionalProperties") is not False or set(part["required"]) != set(part["properties"]):
            return "an object is open, or has optional members"
        if any(UNSUPPORTED & member.keys() for member in part["properties"].values()):
            return "the schema uses what is not supported"
    return ""


@contextmanager
def messages(*first, **roles):
    server = Messages(first, **roles)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, headers, reply = server.answer(self.path, self.headers, body)
            if not server.closing.is_set():
                self.send_response(status)
                for name, value in {
                    "Content-Type": "application/json",
                    "Content-Length": len(reply),
                    **headers,
                }.items():
                    self.send_header(name, str(value))
                self.end_headers()
                self.wfile.write(reply)

        def log_message(self, *arguments):
            pass

    with serving(Handler) as server.url:
        try:
            yield server
        finally:
            server.closing.set()
            if server.faults:
                raise server.faults[0]
