"""Golden fixtures: JSON Lines of {"input": …, "expected": …}."""

from typing import Any

from .exact_json import BadJson, values

MOST_FIXTURES = 2_000_000
SHAPE = '{"input": …, "expected": …}'

Fixture = tuple[int, dict[str, Any]]  # with its line
Fixtures = list[Fixture]


def read_fixtures(text: str, *, recording: bool = False) -> Fixtures:
    """For recording, `expected` may be left out, and a file with no `input` at all is a list of bare inputs."""
    found = list(values(text))
    if not found:
        raise BadJson("there are no fixtures in it")
    if len(found) > MOST_FIXTURES:
        raise BadJson(f"it is over the limit of {MOST_FIXTURES:,} fixtures")
    if len(found) == 1 and type(only := found[0][1]) is list and only and all(map(_looks_written, only)):
        raise BadJson("it is one JSON list, which `jq -c '.[]'` turns into lines", found[0][0])
    if recording and not any(_looks_written(value) for _, value in found):
        return [(line, {"input": value}) for line, value in found]
    for line, value in found:
        if type(value) is not dict or "input" not in value:
            raise BadJson('this fixture has no "input"', line)
        if not recording and "expected" not in value:
            raise BadJson('this fixture has no "expected", which --record fills in', line)
    return found


def _looks_written(value: Any) -> bool:
    return type(value) is dict and ("input" in value or "expected" in value)
