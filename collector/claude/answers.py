"""Getting a usable answer: from memory, or else from the model, with one corrective retry."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from pydantic import ValidationError

from ...store.blobs import Blob
from ...store.database import Store
from ...store.memory import recall, remember
from ...store.records import DecidedBy, ModelCall
from ..config.secrets import Secrets
from ..screens.elements import Unreadable
from ..screens.text import shorten
from .client import Client, ModelReply, ModelRequest, NoAnswer
from .questions import A, Question, each_text

MAX_TOKENS = 4000  # thinking counts against it; an answer that is cut off gets twice as many


class UnusableAnswer(Exception):
    def __init__(self, outcome: str, problem: str):
        super().__init__(problem)
        self.outcome = outcome


class Memory:
    """What earlier runs learned, unless `fresh`, and what this one has. With no store, nothing outlasts it."""

    def __init__(self, store: Store | None, *, fresh: bool = False):
        self._store, self._fresh = store, fresh
        self._learned: dict[str, dict[str, Any]] = {}

    def get(self, key: str) -> Any:
        if key in self._learned or self._fresh or self._store is None:
            return self._learned.get(key)
        return recall(self._store, key)

    def put(self, key: str, kind: str, value: dict[str, Any]) -> None:
        self._learned[key] = value
        if self._store:
            remember(self._store, key, kind, value)


class Asker:
    def __init__(self, client: Client, memory: Memory, secrets: Secrets):
        self.client, self.memory, self.secrets = client, memory, secrets
        self._lock = threading.Lock()
        self._turns: dict[str, threading.Lock] = defaultdict(threading.Lock)
        # A step is judged again after each sweep. These are the calls of the step that asked, and its fault if any.
        self._asked: dict[str, tuple[list[ModelCall], NoAnswer | None]] = {}

    def ask(self, question: Question[A], calls: list[ModelCall], *, anew: bool = False) -> tuple[A, DecidedBy]:
        """The answer and who gave it. Raises `NoAnswer`."""
        try:
            loose, exact = question.keys(self.client.model(question.role))
            with self._lock:
                turn = self._turns[loose]
            with turn:  # two workers with the same question pay once
                asker, fault = self._asked.get(exact, (None, None))
                if asker is calls and fault:
                    raise fault
                if not anew and (known := self.recall(question, exact) or self.recall(question, loose)):
                    return known, "model" if asker is calls else "memory"
                try:
                    answer = self._from_the_model(question, calls)
                except NoAnswer as error:
                    self._asked[exact] = calls, NoAnswer(self.secrets.redact(str(error)), error.reason)
                    raise self._asked[exact][1] or error from None
                self.learn(question, answer, calls)
                return answer, "model"
        except Unreadable as error:
            raise NoAnswer(f"The screen cannot be shown to the model: {error}.", "missing_evidence") from None

    def are_new(self, questions: Sequence[Question[A]]) -> bool:
        """Whether each would take a call of its own."""
        keys = [question.keys(self.client.model(question.role)) for question in questions]
        known = (self.recall(question, key) for question, own in zip(questions, keys, strict=True) for key in own)
        return len({loose for loose, _ in keys}) == len(keys) and not any(known)

    def learn(self, question: Question[A], answer: A, calls: list[ModelCall]) -> None:
        loose, exact = question.keys(self.client.model(question.role))
        self._asked[exact] = calls, None
        self.keep(question, exact if answer.by_value else loose, answer)

    def recall(self, question: Question[A], key: str) -> A | None:
        with suppress(ValidationError):  # nothing kept, or kept by a release with another schema
            answer = question.schema.model_validate(each_text(self.memory.get(key), question.particular))
            return None if question.objection(answer) else answer
        return None

    def keep(self, question: Question[A], key: str, answer: A) -> None:
        self.memory.put(key, question.role, each_text(answer.model_dump(), question.generalised))

    def _from_the_model(self, question: Question[A], calls: list[ModelCall]) -> A:
        hide = self.secrets.redact
        content: list[str | Blob] = [hide(part) if isinstance(part, str) else part.drawn() for part in question.parts]
        request = ModelRequest(
            question.role, question.side, hide(question.system), content, question.schema, MAX_TOKENS
        )
        problem = ""
        for _ in range(2):
            reply = self.client.send(request, calls)
            try:
                answer = self._usable(question, reply)
                reply.call.outcome = "answered"
                return answer
            except UnusableAnswer as fault:
                reply.call.outcome, problem = fault.outcome, hide(str(fault))
            # A new request, since some models refuse a conversation whose earlier turn was edited.
            request.content = [*content, f"An earlier answer to this could not be used. {problem} Answer again."]
            request.max_tokens *= 2 if reply.call.outcome == "cut_off" else 1
        raise NoAnswer(f"The {question.role} gave no usable answer in two tries. {problem}")

    def _usable(self, question: Question[A], reply: ModelReply) -> A:
        # The stop reason comes first: a refusal or a failed schema can hold text that happens to be valid.
        if reply.stop_reason == "max_tokens":
            raise UnusableAnswer("cut_off", "It was cut off, and must be shorter.")
        if reply.stop_reason == "refusal":
            raise UnusableAnswer("refusal", "It was a refusal. This is a routine test of the team's own app.")
        if reply.stop_reason != "end_turn":
            raise UnusableAnswer("unfinished", f"It ended with {shorten(reply.stop_reason)}.")
        try:
            written = question.schema.model_validate_json(reply.text)
        except ValidationError as error:
            first = error.errors()[0]
            where = ".".join(map(str, first["loc"])) or "the JSON"
            raise UnusableAnswer("invalid", f"It did not fit the schema ({where}: {first['msg']}).") from None
        hidden = each_text(written.model_dump(), self.secrets.redact)
        try:
            answer = question.schema.model_validate(hidden)
        except ValidationError:  # a secret that is also one of the schema's own words
            raise UnusableAnswer("invalid", "It held a secret.") from None
        if objection := question.objection(answer):
            raise UnusableAnswer("rejected", objection)
        return answer
