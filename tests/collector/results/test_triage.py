"""A person's decision, and `--fail-on new`, let through what they name and nothing else."""

import re
from pathlib import Path

import pytest
from lxml import html
from PIL import Image, ImageDraw
from stores import HOSTILE, blocked, diverging, judged, passing
from support import twinrun, write
from trees import android
from trees import judged as judged_screens

from twinrun.collector.results.findings import finding_id
from twinrun.collector.results.triage import read_decisions
from twinrun.store.errors import InputError
from twinrun.store.records import Case, Check

TOTAL = finding_id("shop", "screen", "Total")
FILE = Path("triage.toml")


def cart(*steps, **options):
    return judged(("Cart", list(steps)), **options)


@pytest.fixture
def accepted():
    assert cart(diverging("Total")) == 1
    assert twinrun("triage", TOTAL, "expected", "--note", "Tax differs").code == 0


def test_it_stops_failing_until_its_values_change(accepted, capsys):
    assert cart(diverging("Total")) == 0
    assert '<skipped type="accepted"' in Path("twinrun-report/junit.xml").read_text()
    assert "Tax differs" in Path("twinrun-report/index.html").read_text()
    for fail_on in ("any", "new"):
        assert cart(diverging("Total"), diverging("Total", values=("$29.99", "$0.00")), fail_on=fail_on) == 1
    assert "its values have changed" in capsys.readouterr().out


def test_a_missing_text_is_accepted_with_what_stood_in_its_place():
    def paid(*said):
        return judged_screens(
            '"Order confirmed" is shown', ios=android("Checkout", *said), android=android("Checkout", *said)
        )

    step = paid("Thank you, 14 items")
    assert cart(step) == 1
    assert twinrun("triage", step.differences[0].finding, "expected").code == 0
    assert cart(paid("Thank you, 15 items")) == 0
    assert cart(paid("Your card was declined")) == 1


def test_it_reaches_a_fresh_store(accepted):
    Path("twinrun.db").unlink()
    assert cart(diverging("Total")) == 0


def test_it_hides_nothing_else(accepted):
    unnamed, unchecked, folded = (diverging("Total") for _ in range(3))
    unnamed.checks.append(Check("data", ("ios", "android"), "fail"))
    del unchecked.checks[0]
    folded.differences[0].detail = "And the Pay button is missing."
    for steps in (
        [diverging("Total", "Badge")],
        [blocked(step=diverging("Total"))],
        [diverging("Total"), blocked("not_reached")],
        [unnamed],
        [unchecked],
        [folded],
    ):
        assert cart(*steps) == 1
    assert judged((Case("Cart", "Cart", 2), [diverging("Total")])) == 1
    assert cart(diverging("Total"), stop=True) == 1


def test_a_review_can_be_accepted():
    cart(diverging("Total", kind="review"))
    twinrun("triage", TOTAL, "false-alarm")
    assert cart(diverging("Total", kind="review")) == 0
    assert cart(diverging("Total")) == 1


def test_the_last_entry_counts_and_comments_stay(accepted):
    write(FILE, "# Ours\n" + FILE.read_text())
    twinrun("triage", TOTAL, "confirmed", "--note", HOSTILE + "\x7f\n😀", "--ticket", "javascript:hacked=1")
    assert FILE.read_text().startswith("# Ours\n")
    assert read_decisions(Path())[TOTAL].note == HOSTILE.replace("\ud800", "?") + "\x7f\n😀"
    assert cart(diverging("Total")) == 1
    assert 'href="javascript' not in Path(f"twinrun-report/findings/{TOTAL}.html").read_text()


def test_it_expires():
    cart(diverging("Total"))
    assert twinrun("triage", TOTAL, "expected", "--until", "2001-01-01").code == 2
    twinrun("triage", TOTAL, "expected", "--until", "2999-01-01")
    assert cart(diverging("Total")) == 0
    write(FILE, FILE.read_text().replace("2999", "2001"))
    assert [cart(diverging("Total"), fail_on=fail_on) for fail_on in ("any", "new")] == [1, 1]


def test_the_command_on_the_page_works_with_no_store():
    cart(diverging("Total"))
    commands = html.parse(f"twinrun-report/findings/{TOTAL}.html").xpath("//pre/text()")
    Path("twinrun.db").unlink()
    assert twinrun(*next(c for c in commands if " false-alarm " in c).split()[1:]).code == 0
    assert cart(diverging("Total")) == 0


def test_unknown_and_blocked_findings_are_refused(capsys):
    judged(("Cart", [diverging("Total")]), ("Stuck", [blocked()]))
    stuck = re.findall(r"f-\w{10}", capsys.readouterr().out)[-1]
    for other, cause in ((stuck, "blocked step"), ("f-123", "no finding f-123"), ("total", "not a finding's id")):
        ran = twinrun("triage", TOTAL, other, "expected")
        assert (ran.code, cause in ran.err, FILE.exists()) == (2, True, False)
    assert twinrun("triage", stuck, "confirmed").code == 0


def test_a_broken_file_is_named_and_the_report_is_still_written():
    write(FILE, "<<<<<<< HEAD\n")
    with pytest.raises(InputError, match=r"triage\.toml.*line 1"):
        cart(passing())
    assert Path("twinrun-report/index.html").exists()


def test_fail_on_new_gates_on_new_and_returned_findings():
    steps = diverging("Total"), diverging("Total"), diverging("Total", "Badge"), passing(), diverging("Total")
    assert [cart(step, fail_on="new") for step in steps] == [1, 0, 1, 0, 1]


def test_a_case_that_used_to_be_judged_and_is_now_blocked_is_new():
    def run(second):
        return judged(("Always", [blocked()]), ("Cart", [second]), fail_on="new")

    assert [run(step) for step in (passing(), passing(), blocked(), blocked(), passing())] == [1, 0, 1, 1, 0]


def test_a_known_fault_of_the_app_may_go_on_blocking_the_same_steps():
    def run(*rest):
        return cart(diverging("Total"), *rest, fail_on="new")

    assert [run(step) for step in (passing(), blocked("not_reached"), blocked("not_reached"))] == [1, 1, 0]


def test_an_outage_is_never_known():
    assert [cart(blocked("device_error"), fail_on="new") for _ in range(2)] == [1, 1]


def test_every_value_of_a_finding_in_data_counts_and_not_only_the_first():
    def compare(*taxes):
        write("new.json", str([*taxes]))
        return twinrun("compare", write("old.json", "[1, 2, 3]"), "new.json", "--json")

    twinrun("triage", compare(1.5, 2.5, 3).findings[0]["id"], "expected")
    assert [compare(1.5, 2.5, 3).code, compare(1.5, 9, 3).code, compare(1.5, 2, 3.5).code] == [0, 1, 1]


def test_values_typed_by_hand_are_refused(accepted):
    assert "fingerprints" in twinrun("triage", TOTAL, "expected", "--values", "$24.99").err


def test_a_picture_that_was_accepted_fails_when_it_looks_different_again():
    def compare(slant):
        for name, line in (("old.png", (50, 200, 150, 200)), ("new.png", (50, 200 - slant, 150, 200 + slant))):
            image = Image.new("RGB", (200, 400), "white")
            ImageDraw.Draw(image).line(line, "black", 6)
            image.save(name)
        return twinrun("compare", "old.png", "new.png", "--json")

    [finding] = compare(30).findings
    twinrun("triage", finding["id"], "expected")
    same, other = compare(30), compare(-30)
    assert (same.code, other.code, other.findings[0]["title"]) == (0, 1, finding["title"])


def test_a_known_finding_in_a_step_that_was_clear_of_it_is_news():
    def run(*cases):
        return judged(("Cart", [diverging("Total")]), *cases, fail_on="new")

    spread, added = ("Gift", [diverging("Total")]), ("Added", [diverging("Total")])
    assert [run(("Gift", [passing()])), run(), run(spread), run(spread, added)] == [1, 0, 1, 0]


def test_what_is_accepted_in_one_file_is_not_in_another():
    def compare(name):
        files = write(f"{name}.json", '{"tax": 1}'), write(f"{name}-port.json", '{"tax": 2}')
        return twinrun("compare", *files, "--json")

    assert twinrun("triage", compare("cart/old").findings[0]["id"], "expected").code == 0
    assert [compare(name).code for name in ("cart/old", "cart/other", "next-build/old")] == [0, 1, 0]


@pytest.mark.parametrize(
    ("text", "fix"),
    [("```toml\n[[triage]]\n```", "Remove the ```"), ('[[triage]]\nnote =\u00a0"x"', "no-break spaces")],
)
def test_a_file_that_was_pasted_badly_is_told_why(text, fix):
    write("triage.toml", text)
    with pytest.raises(InputError, match=fix):
        read_decisions(Path())
