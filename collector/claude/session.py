"""Claude for one run. Its workers share it, with its memory and its budget."""

import threading
from collections.abc import Sequence
from contextlib import suppress

from ...store.blobs import Blob
from ...store.database import Store
from ...store.records import Check, Step
from ..cases.plan import PlannedCase
from ..config import ModelConfig
from ..judges.context import Context
from ..packs import Pack
from ..screens.text import shorten
from ..secrets import Secrets
from .asking import Asker, Memory
from .client import Client, NoAnswer
from .comparator import Comparing
from .improvising import Improvising
from .questions import Answer, Question
from .showing import Picture, quoted
from .verifier import Verifying

MOST_FIX_PICTURES = 4


class Fix(Answer):
    fix: str


class Claude:
    """The `Adviser` of a run's judges, and the source of its improvisers. `fresh` ignores what earlier runs learned."""

    def __init__(self, config: ModelConfig, store: Store, secrets: Secrets, *, fresh: bool = False, app: str = ""):
        self._asker, self._app = Asker(Client(config), Memory(store, fresh=fresh), secrets), app
        self._lock = threading.Lock()
        self._tried: set[str] = set()

    def verify(self, step: Step, side: str, context: Context, claim: str = "") -> Check:
        return Verifying(step, side, context, claim).check(self._asker)

    def compare(self, step: Step, found: Check, context: Context) -> Check:
        return Comparing(step, found, context).check(self._asker)

    def improviser(self, case: PlannedCase) -> Improvising:
        """For one attempt. A retry asks the reasoner anew, since its answers may be why the first went wrong."""
        with self._lock:
            again = case.id in self._tried
            self._tried.add(case.id)
        return Improvising(case, self._asker, self._app, anew=again)

    def suggest_fix(self, title: str, detail: str, images: Sequence[Blob]) -> str:
        """A sentence or two for whoever changes the code. Empty on any fault."""
        pictures = [Picture(image) for image in images[:MOST_FIX_PICTURES] if all(image.size)]
        text = f"<finding>\n{quoted(title)}\n{quoted(detail)}\n</finding>"
        with suppress(NoAnswer):
            return shorten(self._asker.ask(Question("fixer", Fix, Pack(), [*pictures, text]), [])[0].fix, 600)
        return ""
