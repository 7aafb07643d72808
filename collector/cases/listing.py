"""A reviewed plan as lines for the terminal, each with the kind of line that it is."""

from collections.abc import Iterator
from typing import Any

Shown = tuple[str, str]
MOST_TAGS = 8


def listing(document: dict[str, Any], *, has_model: bool) -> Iterator[Shown]:
    for case in document["cases"]:
        yield from _case(case)
    for title, key in (("Left out", "left_out"), ("Warnings", "warnings")):
        if document[key]:
            yield title, "warning"
            yield from ((f"  {text}", "") for text in document[key])
            yield "", ""
    yield from ((text, "") for text in _summary(document["cases"], has_model))


def _entry(lead: str, text: str, mark: str) -> Shown:
    text = lead + text.replace("\n", "\n" + " " * len(lead))
    return (f"{text}  {mark}", "model") if mark else (text, "")


def _case(case: dict[str, Any]) -> Iterator[Shown]:
    yield case["title"] + f"  ({case['mark']})" * bool(case["mark"]), "title"
    tags = ", ".join(case["tags"][:MOST_TAGS]) + ", …" * (len(case["tags"]) > MOST_TAGS)
    yield f"{case['file']}:{case['line']}  id: {case['id']}" + f"  tags: {tags}" * bool(tags), "faint"
    for number, text in enumerate(case["preconditions"], 1):
        yield _entry("     Given: ", text, "[Claude]" * (number in case["preconditions_needing_model"]))
    for number, step in enumerate(case["steps"], 1):
        lead = f"{number:>3}. "
        lead += f"(only {', '.join(step['only'])}) " * bool(step["only"]) + f"(as {step['as']}) " * bool(step["as"])
        for side, words in [("", step), *step["reworded"].items()]:
            labels = (
                {"do": f"On {side}: ", "expect": f"Expect on {side}: "} if side else {"do": "", "expect": "Expect: "}
            )
            for part in filter(words.get, labels):
                mark = "[Claude]" if part in step["needs_model"] else "[unquoted]" * (part == "do" and step["unquoted"])
                yield _entry(lead + labels[part], words[part], mark)
                lead = " " * 5
        yield from ((f"{lead}{text}", "faint") for text in step["advice"].values() if text)
    yield "", ""


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def _summary(cases: list[dict[str, Any]], has_model: bool) -> Iterator[str]:
    steps = [step for case in cases for step in case["steps"]]
    prose = {
        "step": sum(bool(step["needs_model"]) for step in steps),
        "precondition": sum(len(case["preconditions_needing_model"]) for case in cases),
    }
    needing = " and ".join(_count(number, noun) for noun, number in prose.items() if number)
    verdict = f"Claude is needed for {needing}." if needing else "Code understands every step."
    yield f"{_count(len(cases), 'case')}, {_count(len(steps), 'step')}. {verdict}"
    if any(step["unquoted"] for step in steps):
        yield "An [unquoted] name has to be what an element is called, or its step needs Claude too."
    if needing and not has_model:
        yield "There is no [model] table in the config, so a run would block those. Add one, or write them like this:"
        yield '  Tap "Cart"     Type "bob" into "User"     Expect: "Total" is shown'
