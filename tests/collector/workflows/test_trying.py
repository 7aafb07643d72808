"""`twinrun try`, on real pages."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner
from pages import project
from support import serving, write

from twinrun.cli.dialogue import Prompt
from twinrun.cli.main import cli
from twinrun.collector.workflows.trying import request_in

COUNTER = """<h1>Counter</h1><p id=n>Count: 0</p><script>count = 0</script>
<button onclick="n.textContent = 'Count: ' + (count += STEP)">Add one</button><input placeholder=Note>"""


@pytest.fixture
def trying(chromium):
    with serving(Path("www").resolve()) as url:

        def session(*lines, arguments=("--json",), step=1):
            project(url, a=COUNTER.replace("STEP", "1"), b=COUNTER.replace("STEP", str(step)))
            typed = "\n".join(line if isinstance(line, str) else json.dumps(line) for line in lines)
            result = CliRunner().invoke(cli, ["try", *arguments], input=typed + "\n", catch_exceptions=False)
            assert result.exit_code == 0, result.stderr
            return [*map(json.loads, result.stdout.splitlines())] if "--json" in arguments else result

        yield session


def test_a_case_is_written_undone_saved_and_taken_up_again(trying):
    events = trying(
        {"do": 'Tap "Add on"'},
        {"do": 'Tap "Add one"', "expect": '"Count: 1" is shown'},
        'Tap "Add one"',
        {"command": "undo"},
        'expect: "Count: 1" is shown',
        "{not json",
        {"command": "save", "file": "twinrun.toml"},
        "/save cases/count.md",
    )
    kinds = ["ready", "step", "step", "step", "replayed", "ready", "step", "error", "error", "saved"]
    assert [event["event"] for event in events] == kinds
    assert events[0]["sides"]["a"]["phrases"] == ['Tap "Add one"', 'Type "…" into "Note"']
    assert not events[1]["kept"] and "nearest names are “Add one”" in events[1]["sides"]["b"]["detail"]
    assert [(event["step"], event["outcome"]) for event in (events[2], events[6])] == [(1, "pass"), (2, "pass")]
    assert Path(events[2]["sides"]["b"]["picture"]).stat().st_size and not Path("twinrun.db").exists()
    saved = '# Count\n\n1. Tap "Add one"\n   - Expect: "Count: 1" is shown\n2. Expect: "Count: 1" is shown\n'
    assert Path("cases/count.md").read_text() == saved

    events = trying("/undo", 'Tap "Add one"', "/save", arguments=("cases/count.md", "--json"))
    assert [event["event"] for event in events] == ["replayed", "replayed", "ready", "error", "step", "saved"]
    assert Path("cases/count.md").read_text() == saved + '3. Tap "Add one"\n'


def test_a_person_sees_the_verdict_and_loses_no_typed_step(trying):
    write("cases/other.md", "# Other\n1. Go back\n")
    result = trying('Tap "Add one" => "Count: 1" is shown', "/save cases/other.md", arguments=(), step=2)
    assert "diverged" in result.stdout and "it exists already" in result.stdout
    assert '1. Tap "Add one"' in result.stderr and Path("cases/other.md").read_text() == "# Other\n1. Go back\n"


def test_completion_comes_from_the_screen():
    prompt = Prompt()
    prompt.tell({"event": "screen", "sides": {"a": {"phrases": ['Tap "Cart"', 'Tap "Menu"'], "texts": ["Total"]}}})
    assert prompt.completions('tap "c') == ['Tap "Cart"']
    assert prompt.completions('Tap "Cart" => "T') == ['Tap "Cart" => "Total" is shown']


def test_an_arrow_inside_quotes_is_text():
    assert request_in('Tap "a => b"') == {"do": 'Tap "a => b"'}
