"""One request to the Messages API: within a deadline, within the budget, and always accounted for.

The SDK's own retries obey any `Retry-After`, and its timeout is for each read, so both are done here.
"""

import base64
import math
import threading
import time
from array import array
from collections.abc import Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from pydantic import BaseModel

from ...store.blobs import Blob
from ...store.errors import InputError
from ...store.records import ModelCall, Reason
from ..config.settings import ModelConfig
from ..screens.text import shorten
from .budget import Budget, price

if TYPE_CHECKING:
    import anthropic

ROLES = ("reasoner", "verifier", "comparator")
BACKOFF = (0.5, 2.0, 6.0)  # seconds before each further try, unless the server says
MOST_OUTAGES = 3  # in a row; then calls fail at once for a while, instead of each waiting for its deadline
REST = 60.0  # seconds
HOPELESS = {
    401: "Check ANTHROPIC_API_KEY.",
    402: "Check the account's credit.",
    403: "Check what the key is allowed to use.",
    404: "Check `name` and `base_url` under [model].",
}


class NoAnswer(Exception):
    """The model gave nothing usable. It is never a verdict on the app."""

    def __init__(self, detail: str, reason: Reason = "model_error"):
        super().__init__(detail)
        self.reason = reason


class _Failed(NoAnswer):
    """One try failed. `wait` is None where another cannot help, and 0 where the server did not say how long."""

    def __init__(self, outcome: str, detail: str, wait: float | None = None, *, lasting: bool = False):
        super().__init__(detail)
        self.outcome, self.wait, self.lasting = outcome, wait, lasting


@dataclass
class ModelRequest:
    role: str
    side: str
    system: str
    content: Sequence[str | Blob]
    schema: type[BaseModel]
    max_tokens: int


@dataclass
class ModelReply:
    text: str
    stop_reason: str
    call: ModelCall


def image_tokens(width: int, height: int) -> int:
    return math.ceil(width / 28) * math.ceil(height / 28)


class Client:
    def __init__(self, config: ModelConfig):
        self.config, self.budget = config, Budget(config.max_cost_usd)
        for model in map(self.model, ROLES) if config.max_cost_usd else ():
            if price(model, 1, 1) is None:
                raise InputError(
                    f"[model]: the price of {model} is unknown, so `max_cost_usd` cannot be kept to. "
                    "Check the name, upgrade genai-prices, or remove the limit."
                )
        self._lock = threading.Lock()
        self._outages = 0
        self._down: dict[str, tuple[float, str]] = {}  # by model: until when, and why

    def model(self, role: str) -> str:
        return (getattr(self.config, role) if role in ROLES else None) or self.config.name

    @cached_property
    def _sdk(self) -> "anthropic.Anthropic":
        import anthropic  # it takes seconds, and a run that memory answers never needs it

        return anthropic.Anthropic(base_url=self.config.base_url, max_retries=0, open_telemetry=False)

    def send(self, request: ModelRequest, calls: list[ModelCall]) -> ModelReply:
        """Every try is added to `calls`. Raises `NoAnswer`."""
        model = self.model(request.role)
        until, why = self._down.get(model, (0.0, ""))
        if time.monotonic() < until:
            raise NoAnswer(why)
        most = _most(model, request)
        if self.config.max_cost_usd == 0 or not self.budget.hold(most):
            spent = f"${self.budget.spent:.2f} of ${self.config.max_cost_usd:g} is spent"
            raise NoAnswer(f"{spent}, and the next call could cost ${most:.2f}.", "over_budget")
        tries: list[ModelCall] = []
        try:
            return self._persist(model, request, tries)
        finally:
            calls += tries
            self.budget.settle(most, tries[-1].cost_usd if tries else 0)

    def _persist(self, model: str, request: ModelRequest, tries: list[ModelCall]) -> ModelReply:
        try:
            with self._lock:
                sdk = self._sdk
        except Exception as error:
            raise NoAnswer(f"The model's client did not start: {shorten(str(error), 200)}") from None
        if not (sdk.api_key or sdk.auth_token or sdk.credentials):
            raise NoAnswer("There is no key for the model. Set ANTHROPIC_API_KEY.")
        deadline, pauses = time.monotonic() + self.config.timeout, iter(BACKOFF)
        while True:
            call, started = ModelCall(request.role, model, request.side), time.monotonic()
            tries.append(call)
            try:
                reply = _read(self._create(model, request, deadline - started), call)
                self._outages = 0
                return reply
            except _Failed as failure:
                call.outcome = failure.outcome
                # A request that was turned away is not billed. One that went unanswered may have been.
                call.cost_usd = None if failure.outcome in ("timeout", "unreadable") else 0.0
                pause = next(pauses, None)
                if failure.wait is None or pause is None or time.monotonic() + (failure.wait or pause) >= deadline:
                    raise self._give_up(model, failure) from None
                pause = failure.wait or pause
            finally:
                call.seconds = round(time.monotonic() - started, 3)
            time.sleep(pause)

    def _give_up(self, model: str, failure: _Failed) -> NoAnswer:
        detail = str(failure)
        for key in filter(None, (self._sdk.api_key, self._sdk.auth_token)):
            detail = detail.replace(key, "{key}")
        with self._lock:
            self._outages += failure.wait is not None or failure.outcome == "timeout"
            if failure.lasting or self._outages >= MOST_OUTAGES:
                self._down[model] = (math.inf if failure.lasting else time.monotonic() + REST, detail)
        return NoAnswer(shorten(detail, 400))

    def _create(self, model: str, request: ModelRequest, seconds: float) -> Any:
        import anthropic

        def create() -> None:
            try:
                future.set_result(self._sdk.messages.create(**body, timeout=seconds))
            except Exception as error:
                future.set_exception(error)

        body: dict[str, Any] = {
            "model": model,
            "max_tokens": request.max_tokens,
            # Only the system prompt is marked: caching screens would pay to write what is never read again.
            "system": [_block(request.system) | {"cache_control": {"type": "ephemeral"}}],
            "messages": [{"role": "user", "content": [_block(part) for part in request.content]}],
            "output_config": {"format": {"type": "json_schema", "schema": anthropic.transform_schema(request.schema)}},
        }
        future: Future[Any] = Future()
        threading.Thread(target=create, daemon=True).start()
        try:
            return future.result(seconds)
        except (TimeoutError, anthropic.APITimeoutError):
            raise _Failed("timeout", f"The model did not answer within {self.config.timeout:g} s.") from None
        except anthropic.APIStatusError as error:
            raise _refused(error) from None
        except anthropic.APIConnectionError:
            raise _Failed("unreachable", f"The model cannot be reached at {self._sdk.base_url.host}.", 0) from None
        except Exception as error:  # a proxy can answer with anything, and no answer may end a run
            raise _Failed("unreadable", f"The model's reply cannot be read: {error}") from None


def _block(part: str | Blob) -> dict[str, Any]:
    if isinstance(part, str):
        return {"type": "text", "text": part.encode(errors="replace").decode()}
    data = base64.b64encode(part.data).decode()
    return {"type": "image", "source": {"type": "base64", "media_type": part.media_type, "data": data}}


def _most(model: str, request: ModelRequest) -> float:
    """No token is shorter than a byte, and none that goes in costs more than one written to the cache."""
    parts = [request.system, str(request.schema.model_json_schema()), *request.content]
    sent = sum(len(p.encode(errors="replace")) if isinstance(p, str) else image_tokens(*p.size) for p in parts)
    return price(model, 0, request.max_tokens, cache_write=sent) or 0.0


def _refused(error: "anthropic.APIStatusError") -> _Failed:
    status, headers = error.status_code, error.response.headers
    asked = headers.get("retry-after", "")
    wait = float(asked) if asked.replace(".", "", 1).isdecimal() else 0.0
    again = headers.get("x-should-retry", "true" if status in (408, 409, 429) or status >= 500 else "") == "true"
    said = str(error.api_message or error.response.reason_phrase).rstrip(".")
    advice = HOPELESS.get(status) or (f"It asks for a wait of {wait:g} s." if wait else "")
    detail = f"The model's server answered {status}: {said}. {advice}".strip()
    return _Failed(f"http_{status}", detail, wait if again else None, lasting=status in HOPELESS)


def _read(message: Any, call: ModelCall) -> ModelReply:
    """The SDK does not validate what comes back, so any part of it may be missing."""
    try:
        usage = message.usage
        cached = usage.cache_read_input_tokens or 0, usage.cache_creation_input_tokens or 0
        tokens = array("I", map(int, (usage.input_tokens, usage.output_tokens, *cached)))  # refuses absurd counts
        call.input_tokens, call.output_tokens, call.cache_read_tokens, call.cache_write_tokens = tokens
        call.cost_usd = price(call.model, *tokens)
        text = "".join(block.text for block in message.content if block.type == "text")
    except (AttributeError, OverflowError, TypeError, ValueError):
        raise _Failed("unreadable", "The reply is not a message. Check `base_url` under [model].") from None
    return ModelReply(text, str(message.stop_reason), call)
