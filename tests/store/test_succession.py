"""A store and a `triage.toml` from before findings had a place carry over with no step by the user."""

import gzip
from pathlib import Path

import pytest
from fixtures import history
from fixtures.history import rows
from stores import diverging, judged, passing
from support import ROOT, twinrun

from twinrun.collector.results.findings import finding_id
from twinrun.store.records import Case

OLD = finding_id("shop", "screen", "Total")
STANDING = """
select place, state, coalesce(json_extract(triage, '$.accepted'), 0) from sightings
join findings on findings.id = finding_id where run_id = (select max(id) from runs) order by place
"""


def total(place, **how):
    step = diverging("Total", do=f"Open the {place}", **how)
    step.differences[0].place = place
    return step


def placeless(*cases):
    for _, steps in cases:
        for difference in (difference for step in steps for difference in step.differences):
            difference.place = ""
    return judged(*cases, settings={"placeless": True})


def opening(step):
    step.phase, step.do = "launch", "Start the app"
    return step


@pytest.fixture
def accepted():
    placeless(("Cart", [total("cart")]), ("Invoice", [passing("Open the invoice")]))
    assert twinrun("triage", OLD, "expected").code == 0


def test_known_and_accepted_stay_so_only_where_they_were(accepted):
    assert judged(("Cart", [total("cart")])) == 0
    assert judged(("Cart", [total("cart")]), ("Invoice", [total("invoice")]), fail_on="new") == 1
    assert rows(STANDING) == [("cart", "known", 1), ("invoice", "new", 0)]
    assert judged(("Cart", [total("cart", values=("$1", "$2"))])) == 1


def test_the_old_address_leads_on_and_is_neither_open_nor_fixed(accepted):
    judged(("Cart", [total("cart")]))
    heir = finding_id("shop", "screen", "Total", "cart")
    assert f'{heir}.html"' in Path(f"twinrun-report/findings/{OLD}.html").read_text()
    assert OLD not in Path("twinrun-report/index.html").read_text()
    judged(("Cart", [passing("Open the cart")]))
    assert rows("select finding_id from sightings where state = 'fixed'") == [(heir,)]


def test_other_words_for_the_same_values_carry_over_but_more_than_was_accepted_does_not(accepted):
    reworded, more = total("cart"), total("cart")
    reworded.differences[0].subject, reworded.differences[0].title = "Sum", "The sums differ"
    more.differences[0].detail = "And “Pay” is missing."
    assert (judged(("Cart", [reworded])), judged(("Cart", [more]))) == (0, 1)


def test_what_step_1_showed_of_the_opening_screen_goes_on_in_the_launch(accepted):
    renamed = opening(total("home"))
    renamed.differences[0].subject, renamed.differences[0].title = "Sum", "The sums differ"
    assert judged((Case("Cart", "Cart"), [renamed, passing("Open the cart")])) == 0
    assert rows(STANDING) == [("home", "known", 1)]
    judged((Case("Cart", "Cart"), [opening(passing()), passing("Open the cart")]))
    assert rows(STANDING) == [("home", "fixed", 0)]


def test_a_place_where_it_had_gone_is_news():
    placeless(("Cart", [total("cart")]), ("Invoice", [total("invoice")]))
    placeless(("Cart", [total("cart")]), ("Invoice", [passing("Open the invoice")]))
    judged(("Cart", [total("cart")]), ("Invoice", [total("invoice")]))
    assert rows(STANDING) == [("cart", "known", 0), ("invoice", "returned", 0)]


def test_without_the_store_an_old_entry_holds_wherever_its_id_and_values_match(accepted):
    Path("twinrun.db").unlink()
    judged(("Cart", [total("cart")]), ("Invoice", [total("invoice")]), ("Order", [total("order", values=("$1", "$2"))]))
    assert rows(STANDING) == [("cart", "new", 1), ("invoice", "new", 1), ("order", "new", 0)]


def one_sided(*parts, value="1"):
    step = diverging("one-sided content", do="Open the cart", kind="review", values=(value, "not there"))
    step.differences[0].place, step.differences[0].seen = "cart", "\n".join(parts)
    return step


def test_accepting_one_sided_content_accepts_its_parts_whatever_their_values():
    assert judged(("Cart", [one_sided("badge", "banner")])) == 1
    twinrun("triage", finding_id("shop", "screen", "one-sided content", "cart"), "expected")
    assert judged(("Cart", [one_sided("banner", value="2")])) == 0
    assert judged(("Cart", [one_sided("banner", "coupon")]), fail_on="new") == 1


def test_an_old_finding_goes_on_as_a_part_of_one_sided_content(accepted):
    assert judged(("Cart", [one_sided("Total")])) == 0
    assert judged(("Cart", [one_sided("Total", "coupon")])) == 1


def test_a_review_fixes_what_it_does_not_list():
    judged(("Cart", [total("cart")]))
    judged(("Cart", [one_sided("Total")]))
    assert rows("select state from sightings where run_id = 2") == [("new",)]
    judged(("Cart", [one_sided("banner")]))
    assert rows("select state from sightings where run_id = 3 order by 1") == [("fixed",), ("known",)]


def test_the_released_store_carries_over():
    Path("twinrun.db").write_bytes(gzip.decompress((ROOT / "tests/fixtures/store-0.1.0.db.gz").read_bytes()))
    [(old,)] = rows("select finding_id from sightings")
    assert twinrun("triage", old, "expected").code == 0
    history.record({"Home": [history.page("Home")], "Cart": [history.cart("$24.99")]})
    assert twinrun("site").code == 0
    [(place, state, is_accepted)] = rows(STANDING)
    assert place and (state, is_accepted) == ("known", 1)
    assert Path(f"twinrun-report/findings/{old}.html").exists()
    assert twinrun("regrade", 3).code == 0


def test_two_old_findings_that_are_now_one_are_accepted_only_if_both_were():
    both, folded = diverging("Total", "Fee", do="Open the cart"), total("cart")
    both.differences[1].title, both.differences[1].marks = "The fee is 7", []
    folded.differences[0].detail = "The fee is 7."
    placeless(("Cart", [both]))
    twinrun("triage", OLD, "expected")
    assert judged(("Cart", [folded])) == 1
    twinrun("triage", finding_id("shop", "screen", "Fee"), "expected")
    assert judged(("Cart", [folded])) == 0
