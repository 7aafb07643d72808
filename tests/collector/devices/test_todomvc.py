"""Real Chromium, on three implementations of an app that we did not write."""

import pytest
from support import serving, twinrun, write

from twinrun.collector.screens.pixels.images import decoded
from twinrun.store.database import Store
from twinrun.store.reading import read_attempts

CASE = """\
# Add, complete, filter, clear
1. Type "Buy milk" into "What needs to be done?" and press Enter
   - Expect: "Buy milk" is shown and "1 item left" is shown
2. Type "Walk the dog" into "What needs to be done?" and press Enter
   - Expect: "2 items left" is shown and "Buy milk" is above "Walk the dog"
3. Tap the checkbox next to "Buy milk"
   - Expect: "1 item left" is shown and the checkbox next to "Buy milk" is checked
4. Tap "Active"
   - Expect: "Buy milk" is not shown and "Walk the dog" is shown
5. Tap "All", then tap "Clear completed"
   - Expect: "Buy milk" is not shown
"""


def darkest(screenshot, box):
    return decoded(screenshot).crop(box).convert("L").getextrema()[0]


@pytest.fixture
def against(chromium, node_modules):
    with serving(node_modules / "todomvc") as url:

        def run(other, viewport):
            side = '[sides.{0}]\nplatform = "web"\nurl = "{1}/examples/{0}/"\nviewport = {2}\n'
            sides = "".join(side.format(name, url, viewport) for name in ("backbone", other))
            write("twinrun.toml", f"[timing]\npatience = 0.3\n{sides}")
            write("cases/todo.md", CASE)
            return twinrun("run", "--json")

        yield run


def test_two_faithful_implementations_differ_only_in_their_credits(against):
    ran = against("angularjs", [800, 900])
    [finding] = ran.findings
    assert finding["title"].startswith("backbone shows “Written by Addy Osmani” where angularjs shows “Credits:")
    assert (finding["occurrences"], ran.twins) == (1, ["same"] * 5)


def test_missing_filters_and_the_tap_they_block_are_one_finding_boxed_on_a_scaled_page(against, tmp_path):
    ran = against("olives", [390, 844])
    [finding] = [finding for finding in ran.findings if "Active" in finding["title"]]  # the rest are of the credits
    assert finding["title"] == "“All”, “Active” and “Completed” are on backbone but not on olives"
    assert finding["occurrences"] == 4
    assert ran.statuses("olives") == ["pass", "pass", "pass", "element_not_found", "not_reached"]
    assert ran.statuses("backbone") == ["pass"] * 5
    with Store(tmp_path / "twinrun.db") as store:
        [attempt] = read_attempts(store, 1)
        mark = next(step for step in attempt.steps if step.number == 2).differences[0].marks[0]
        assert len(mark.boxes) == 3
        for box in mark.boxes:
            assert darkest(mark.screenshot, box) < 160
            assert darkest(mark.screenshot, box._replace(left=box.right, right=box.right + 3)) > 200
