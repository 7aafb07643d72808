"""Claude for one run. Its workers share it, with its memory and its budget."""

import threading
from collections.abc import Sequence
from contextlib import suppress

from ...store.blobs import Blob
from ...store.database import Store
from ...store.records import Check, Evidence, Step
from ..cases import clauses
from ..cases.learned import Learned
from ..cases.plan import PlannedCase
from ..config.packs import Pack
from ..config.secrets import Secrets
from ..config.settings import ModelConfig
from ..judges.context import Context
from ..screens.text import shorten
from .answers import Asker, Memory
from .client import Client, NoAnswer
from .comparator import Comparator
from .prompt_screen import PromptImage, quoted
from .prose_steps import ProseSteps
from .questions import Answer, Question
from .verifier import Verifier

MOST_FIX_PICTURES = 4


class Fix(Answer):
    fix: str


def _awaits_a_verdict(evidence: Evidence) -> bool:
    in_front = evidence.after is not None and evidence.after.app_state == "front"
    return in_front and not evidence.halt and bool(evidence.expect) and clauses.parse(evidence.expect) is None


class Claude:
    """The `Adviser` of a run's judges, and the source of prose actors. `fresh` ignores what earlier runs learned."""

    def __init__(self, config: ModelConfig, store: Store, secrets: Secrets, *, fresh: bool = False, app: str = ""):
        self._asker, self._app = Asker(Client(config), Memory(store, fresh=fresh), secrets), app
        self._lock = threading.Lock()
        self._tried: set[str] = set()
        self.learned: Learned = {}

    def verify(self, step: Step, side: str, context: Context, claim: str = "") -> Check:
        """The first side's call serves the second too, if that has prose to be judged."""
        first, *later = step.evidence
        waiting = (name for name in later if side == first and not claim and _awaits_a_verdict(step.evidence[name]))
        return Verifier(step, side, context, claim).check(self._asker, along_with=next(waiting, ""))

    def compare(self, step: Step, found: Check, context: Context) -> Check:
        return Comparator(step, found, context).check(self._asker)

    def prose_actor(self, case: PlannedCase) -> ProseSteps:
        """For one attempt. A retry asks the reasoner anew, since its answers may be why the first went wrong."""
        with self._lock:
            again = case.id in self._tried
            self._tried.add(case.id)
        return ProseSteps(case, self._asker, self._app, self.learned.setdefault(case.id, {}), anew=again)

    def suggest_fix(self, title: str, detail: str, images: Sequence[Blob]) -> str:
        """A sentence or two for whoever changes the code. Empty on any fault."""
        pictures = [PromptImage(image) for image in images[:MOST_FIX_PICTURES] if all(image.size)]
        text = f"<finding>\n{quoted(title)}\n{quoted(detail)}\n</finding>"
        with suppress(NoAnswer):
            return shorten(self._asker.ask(Question("fixer", Fix, Pack(), [*pictures, text]), [])[0].fix, 600)
        return ""
