"""What history makes of real pages that change from run to run."""

import pytest
from pages import Backend, case, project
from support import serving, twinrun

pytestmark = pytest.mark.usefixtures("chromium")

ROW = "<h1>Shop</h1><table><tr><th>Name<th>Price<th>Stock<tr><td>Cap<td>{}<td>{}<tr><td>Bag<td>$9<td>Yes</table>"
SOUND = ROW.format("$5", "Yes")


@pytest.fixture
def run():
    case(("", '"Shop" is shown'))
    with serving(Backend) as url:

        def run(old, new):
            project(url, old=old, new=new)
            ran = twinrun("run", "--json", "--fail-on", "new")
            return ran.code, len(ran.json["fixed"])

        yield run


def test_a_fault_that_joins_a_known_one_in_its_row_is_news_and_fixes_nothing(run):
    builds = ("$6", "Yes"), ("$6", "No"), ("$5", "No"), ("$5", "No"), ("$600", "No"), ("$600", "No")
    codes, fixed = zip(*(run(SOUND, ROW.format(*build)) for build in builds), strict=True)
    assert codes == (1, 1, 0, 0, 1, 0)
    assert fixed[:3] == (0, 0, 1)


def test_an_error_in_a_faults_place_does_not_fix_it(run):
    error = "<h1>Shop</h1><p>Could not load your orders."
    assert [run(SOUND, ROW.format("$6", "Yes")), run(error, error), run(SOUND, SOUND)] == [(1, 0), (0, 0), (0, 1)]


def test_a_known_failure_that_reaches_the_other_side_is_news(run):
    case(("", '"$5" is shown'))
    wrong = ROW.format("$6", "Yes")
    assert [run(*pages)[0] for pages in ((SOUND, wrong), (SOUND, wrong), (wrong, wrong), (wrong, wrong))] == [
        1,
        0,
        1,
        0,
    ]


def test_nor_does_accepting_it_on_one_side_accept_it_on_both(run):
    case(("", '"Cap $5" is shown'))
    right, wrong = "<p>Cap $5", "<p>Cap $6"
    run(right, wrong)
    [finding] = twinrun("run", "--json").findings
    twinrun("triage", finding["id"], "expected")
    assert [run(old, wrong)[0] for old in (right, wrong)] == [0, 1]
