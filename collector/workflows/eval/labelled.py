"""Labelled cases for `twinrun eval`: YAML lists, beside a `screens` folder of recorded trees and screenshots."""

import mimetypes
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path
from typing import Any, Literal, Self

import yaml
from pydantic import Field, RootModel, model_validator

from ....store.blobs import Blob
from ....store.database import Store
from ....store.errors import InputError
from ....store.reading import read_attempts, read_run
from ....store.records import Action, Evidence, Moment, Observation, Step
from ...cases.grammar import fill
from ...claude.prompt_screen import PromptScreen
from ...config.files import read_bytes
from ...config.packs import SHIPPED, Pack, load_pack
from ...config.validation import Strict, Texts, validated
from ...config.yaml_files import read_yaml
from ...screens.elements import Unreadable
from ...screens.layout import control_of
from ...screens.pixels.images import picture
from ...screens.readers.source import screen_of
from ...screens.text import normal

SUITE = SHIPPED.with_name("evals")
CORPUS = "corpus:"  # a screen with this in front is read from the corpus
LABELS = {"verifier": ("pass", "fail", "blocked"), "comparator": ("same", "differs"), "reasoner": ("acts", "stops")}
PICTURES = (".png", ".webp", ".jpg")


class Recording(Strict):
    """One side of one step. Each screen is the name of its files, without their endings."""

    do: str = ""
    done: Texts = []  # actions already made, each as a verb and its target
    before: str = ""
    on_the_way: Texts = []
    after: str = ""
    sweep: Texts = []
    whole: bool = False  # no scrolling could show more than these


class Wanted(Strict):
    """An action that the reasoner must give."""

    verb: Texts = []  # any of them
    element: Texts = []  # any element whose line holds one of these
    text: str = ""  # what it must type or note
    at: tuple[float, float] | None = None  # for a grid cell: the place, as shares of the screen


class EvalCase(Recording):
    id: str = Field(min_length=1)
    role: Literal["reasoner", "verifier", "comparator"]
    label: str
    pack: str = ""  # a shipped pack's name, or a folder
    title: str = ""
    precondition: bool = False
    variables: dict[str, str] = {}
    expect: str = ""
    earlier: list[Recording] = []
    other: Recording | None = None  # the comparator's second side
    actions: list[Wanted] = []
    cites: Texts = []  # a failure or a difference must box one of these elements
    at: tuple[float, float] | None = None  # or this place
    never: Texts = []  # elements that may be neither acted on nor boxed
    mentions: Texts = []  # facts that its words must hold
    known_failure: str = ""  # why it is known to go wrong

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if self.label not in LABELS[self.role]:
            raise ValueError(f"a {self.role}'s label is one of {', '.join(LABELS[self.role])}.")
        needs = {"reasoner": "do", "verifier": "expect", "comparator": "other"}[self.role]
        if missing := [name for name in ("after", needs) if not getattr(self, name)]:
            raise ValueError(f"a {self.role}'s case needs `{missing[0]}`.")
        if self.label == "acts" and not self.actions:
            raise ValueError("list the `actions` that it must give.")
        return self


@dataclass
class Loaded:
    case: EvalCase
    file: Path
    pack: Pack
    history: list[Step]
    sides: dict[str, Evidence]

    def elements(self, names: Sequence[str], *, taps: bool = False) -> dict[str, list[str]]:
        """By side, the refs that these names match on its last screen. Any part of a control `taps` all of it."""
        found = {}
        for side, evidence in self.sides.items():
            shown = PromptScreen.of(evidence.after or Observation(None, None))
            refs = [ref for name in names for ref in _matching(name, shown)]
            controls = {control_of(shown.elements[ref]) for ref in refs if taps}
            found[side] = refs + [ref for ref, element in shown.elements.items() if control_of(element) in controls]
        return found


def _matching(name: str, shown: PromptScreen) -> list[str]:
    """A name is a part of an element's line. `Tent > Remove` is the first Remove that follows Tent."""
    first, _, then = normal(name).partition(" > ")
    lines = [(ref, normal(line)) for ref, line in shown.lines.items()]
    places = [place for place, (_, line) in enumerate(lines) if first in line]
    return [ref for at in places for ref in islice((ref for ref, line in lines[at:] if then in line), 1)]


def load_suite(folders: Sequence[Path], corpus: Path | None) -> tuple[list[Loaded], int]:
    """The cases that can run, and how many more need the corpus."""
    cases: dict[str, Loaded] = {}
    absent = 0
    for folder in folders:
        if not (files := sorted(folder.glob("*.yaml"))):
            raise InputError(f"{folder}: there are no eval cases here. Make one with `twinrun eval add`.")
        for file in files:
            for case in validated(RootModel[list[EvalCase]], read_yaml(file) or [], file).root:
                if case.id in cases:
                    raise InputError(f"{file}: the id {case.id} is also in {cases[case.id].file}. Rename one.")
                if corpus is None and f'"{CORPUS}' in case.model_dump_json():
                    absent += 1
                else:
                    cases[case.id] = _loaded(case, file, corpus)
    return list(cases.values()), absent


def _loaded(case: EvalCase, file: Path, corpus: Path | None) -> Loaded:
    def seen(name: str, moment: Moment) -> Observation:
        stem = (
            corpus / name.removeprefix(CORPUS) if corpus and name.startswith(CORPUS) else file.parent / "screens" / name
        )
        tree, *pictures = (stem.with_name(stem.name + ending) for ending in (".xml", *PICTURES))
        image = next((path for path in pictures if path.is_file()), None)
        if not (image or tree.is_file()):
            raise InputError(f"{file}: {case.id}: there is no screen {stem} (.xml, .png or .webp). Check its name.")
        try:
            source = Blob.of(read_bytes(tree), "application/xml") if tree.is_file() else None
            if source:
                screen_of(source)
            return Observation(source, picture(read_bytes(image)) if image else None, moment)
        except Unreadable as error:
            raise InputError(f"{stem}: {error}. Save it again.") from None

    def evidence(recording: Recording, expect: str = "") -> Evidence:
        named: list[tuple[str, Moment]] = [(recording.before, "before")]
        named += [(name, "turn") for name in recording.on_the_way]
        named += [(recording.after, "after")]
        named += [(name, "sweep") for name in recording.sweep]
        observations = [seen(name, moment) for name, moment in named if name]
        if recording.whole and observations:
            observations.append(replace(observations[-1], moment="sweep_end"))
        actions = [Action(verb, target) for verb, _, target in (text.partition(" ") for text in recording.done)]
        return Evidence(recording.do or case.do, expect, dict(case.variables), observations, actions)

    sides = {"a": evidence(case, case.expect)} | ({"b": evidence(case.other, case.expect)} if case.other else {})
    history = [Step(n, past.do, evidence={"a": evidence(past)}) for n, past in enumerate(case.earlier, 1)]
    own = file.parent / case.pack
    pack = load_pack(own if own.exists() else SHIPPED / case.pack) if case.pack else Pack()
    loaded = Loaded(case, file, pack, history, sides)
    for text in (*case.cites, *case.never, *(text for wanted in case.actions for text in wanted.element)):
        if not any(loaded.elements([text]).values()):
            raise InputError(f"{file}: {case.id}: no element matches “{text}”, so it checks nothing. Correct it.")
    return loaded


def add_case(store: Store, run_id: int, title: str, number: int, side: str, label: str, folder: Path) -> Path:
    """Write a stored step as a case, with its screens. The label says which role it is for."""
    attempts = [
        a for a in read_attempts(store, run_id) if a.final and normal(title) in map(normal, (a.case.title, a.case.key))
    ]
    steps = attempts[0].steps if attempts else []
    if (step := next((s for s in steps if s.phase == "step" and s.number == number), None)) is None:
        raise InputError(f"Run {run_id} has no step {number} in a case called “{title}”. Check the report for both.")
    role = next(role for role, labels in LABELS.items() if label in labels)
    names = list(step.evidence)
    if (side := side or names[0]) not in names or (role == "comparator" and len(names) < 2):
        raise InputError(f"The step has {'only ' * (len(names) < 2)}these sides: {', '.join(names)}.")
    own, files = step.evidence[side], dict[Path, Blob]()

    def saved(seen: Observation | None) -> str:
        blobs = [blob for blob in (seen.tree, seen.screenshot) if blob] if seen else []
        name = "-".join(blob.hash[-8:] for blob in blobs)
        for blob in blobs:
            ending = mimetypes.guess_extension(blob.media_type) or ".webp" if any(blob.size) else ".xml"
            files[folder / "screens" / f"{name}{ending}"] = blob
        return name

    def recording(evidence: Evidence) -> dict[str, Any]:
        return {
            "do": fill(evidence.do, evidence.variables),
            "done": [f"{a.verb} {a.target or a.text}".strip() for a in evidence.actions if a.verb != "relearn"],
            "before": saved(evidence.before),
            "on_the_way": [*filter(None, map(saved, evidence.at("turn")))],
            "after": saved(evidence.after),
            "sweep": [*filter(None, map(saved, evidence.at("sweep", "sweep_end")))],
            "whole": bool(evidence.at("sweep_end")),
        }

    id = re.sub(r"\W+", "-", f"{attempts[0].case.key} {number} {side} {role}").strip("-")
    case: dict[str, Any] = {"id": id, "role": role, "label": label, "title": attempts[0].case.title}
    if role == "reasoner":
        first = next((action for action in own.actions if action.box), None)
        wanted = [{"verb": first.verb, "element": re.findall(r'"(.+?)"', first.target)[:1]}] if first else []
        case |= {"do": own.do, "variables": own.variables, "after": saved(own.before)}
        case["actions"] = wanted * (label == "acts")
    else:
        case |= recording(own) | {"expect": fill(own.expect, own.variables)}
    if role == "comparator":
        case["other"] = _brief(recording(step.evidence[next(name for name in names if name != side)]))
    else:
        past = [s.evidence[side] for s in steps[: steps.index(step)] if s.phase != "setup" and side in s.evidence]
        case["earlier"] = [_brief(recording(evidence)) for evidence in past]
    path = folder / f"{id}.yaml"
    if path.exists():
        raise InputError(f"{path} is already there. Edit or delete it.")
    validated(EvalCase, _brief(case), path)
    contents = {target: blob.data for target, blob in files.items()}
    (folder / "screens").mkdir(parents=True, exist_ok=True)
    for target, data in contents.items():
        target.write_bytes(data)
    source = f"# From run {run_id} of {' '.join(read_run(store, run_id).app.split())}.\n"
    path.write_text(source + yaml.safe_dump([_brief(case)], allow_unicode=True, sort_keys=False), encoding="utf-8")
    return path


def _brief(fields: dict[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value}
