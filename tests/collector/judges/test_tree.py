import re

import pytest
from shots import compared, found
from trees import android, button, entry, icon, ios, switch

ROWS = "Products", ["Backpack", "$29.99"], ["Bike light", "$9.99"], button("Checkout")


def test_wrappers_and_dialects_are_no_difference():
    wrapper = '<node class="android.widget.FrameLayout" bounds="[0,0][400,800]">'
    wrapped = re.sub(r"<node [^>]*/>", rf"{wrapper}\g<0></node>", android(*ROWS))
    assert compared(android(*ROWS), wrapped).twin == compared(ios(*ROWS), wrapped).twin == "same"


def test_the_view_marks_what_changed():
    step = compared(android(*ROWS), android("Products", ["Backpack", "$39.99"], button("Checkout"), "Free delivery"))
    assert [(row["depth"], row["text"], row["change"]) for row in step.checks[-1].data["tree"]] == [
        (0, "text “Products”", ""),
        (1, "text “Backpack”", ""),
        (1, "text “$29.99” → text “$39.99”", "changed"),
        (1, "text “Bike light”", "removed"),
        (1, "text “$9.99”", "removed"),
        (0, "button “Checkout”", ""),
        (0, "text “Free delivery”", "added"),
    ]


def test_a_button_that_became_text_and_a_lost_label_are_found():
    assert found(compared(android(*ROWS), android(*ROWS[:3], "Checkout"))) == [
        "“Checkout” is a control on left and not tappable on right"
    ]
    assert found(compared(android(["Products", icon("Search")]), android(["Products", icon("")]))) == [
        "An icon is labelled “Search” on left and unlabelled on right"
    ]


def test_a_container_with_its_own_label_is_still_known_to_have_swallowed_its_children():
    row = re.search(r'<node class="android.widget.LinearLayout" bounds="\[0,50].*?</node>', android(*ROWS))[0]
    whole = '<node class="android.view.ViewGroup" content-desc="First product" bounds="[0,50][400,100]"/>'
    assert found(compared(android(*ROWS), android(*ROWS).replace(row, whole))) == [
        "A container swallowed its children on right: “Backpack” and “$29.99” cannot be reached"
    ]


def test_the_same_merge_in_every_row_is_one_finding():
    rows = [["Apples", "$1"], ["Pears", "$2"], ["Plums", "$3"]]
    assert found(compared(android(*rows), android(*map(" ".join, rows)))) == [
        "“Apples” and “$1” are merged into one text node on right, and so on in 2 more rows"
    ]


@pytest.mark.parametrize("source", [android, ios])
def test_a_smaller_phone_shows_less_but_blank_space_is_no_fold(source):
    rows = [f"Row {letter * 3}" for letter in "abcdefghijklmnopqrst"]
    assert compared(source(*rows, scroll=0), source(*rows, scroll=0, height=600)).twin == "same"
    assert found(compared(source(*rows[:6], scroll=0), source(*rows[:5], scroll=0, height=600))) == [
        "“Row fff” is on left but not on right"
    ]
    assert found(compared(source(*rows[:16], scroll=0), source(*rows[:15], scroll=0))) == [
        "“Row ppp” is on left but not on right"
    ]


def test_real_trees_equal_themselves_and_a_changed_text_is_one_finding(corpus):
    changed = 0
    for path in sorted((corpus / "screens" / "trees").glob("*.xml")):
        source = path.read_bytes()
        assert compared(source, source + b"\n").twin == "same", path.name
        texts = re.findall(rb' text="[A-Z][a-z]+ [a-z ]+"', source)
        if text := next((text for text in texts if source.count(text) == 1), None):
            assert len(found(compared(source, source.replace(text, b' text="Something else"')))) == 1, path.name
            changed += 1
    assert changed > 5


def test_a_checkbox_that_became_a_radio_button_is_found():
    box = android("Delivery", button("Gift wrap")).replace("Button", "CheckBox")
    assert found(compared(box, box.replace("CheckBox", "RadioButton"))) == [
        "“Gift wrap” is a checkbox on left and a radio on right"
    ]


@pytest.mark.parametrize("control, role", [(button, "control"), (switch, "switch"), (entry, "field")])
def test_a_control_of_any_class_may_stop_taking_taps(control, role):
    live, dead = (android("Basket", control("Pay", clickable=state, content_desc="Pay")) for state in (True, False))
    assert found(compared(live, dead)) == [f"“Pay” is a {role} on left and not tappable on right"]
    assert (
        compared(live, dead.replace('Layout" bounds="[0,50]', 'Layout" clickable="true" bounds="[0,50]')).twin == "same"
    )


def test_a_card_does_not_take_the_taps_of_a_button_in_it():
    live, dead = (
        android(["Backpack", button("Add", clickable=state)]).replace('Layout"', 'Layout" clickable="true"')
        for state in (True, False)
    )
    assert found(compared(live, dead)) == ["“Add” is a control on left and not tappable on right"]


@pytest.mark.parametrize("scroll", [None, 0])
def test_what_has_no_size_is_missing_unless_its_place_is_out_of_view(scroll):
    rows = *(f"Row {letter * 3}" for letter in "abcdefghij"), button("Checkout")
    whole = android(*rows, scroll=scroll)
    collapsed = whole.replace("[0,505][400,545]", "[0,0][0,0]")
    assert found(compared(whole, collapsed)) == ["“Checkout” is on left but not on right"]
    assert compared(whole, collapsed.replace(",800]", ",500]")).twin == "same"


def test_a_value_that_is_only_spoken_is_compared():
    def paged(value, y=300):
        return ios(
            *ROWS, extra=f'<XCUIElementTypePageIndicator x="140" y="{y}" width="110" height="26" value="{value}"/>'
        )

    assert found(compared(paged("page 1 of 4"), paged("page 1 of 2"))) == [
        "The value of PageIndicator is “page 1 of 4” on left and “page 1 of 2” on right"
    ]
    assert compared(paged("page 1 of 4"), ios(*ROWS)).twin == "review"
    assert compared(paged("page 1 of 4"), paged("Page 1 of 4", y=320)).twin == "same"


def test_a_spinner_on_one_side_is_for_review():
    busy = ios(*ROWS, extra='<XCUIElementTypeActivityIndicator x="190" y="400" width="20" height="20"/>')
    assert compared(android(*ROWS), busy).twin == "review"
    assert compared(busy, busy + "\n").twin == compared(ios(*ROWS), busy.replace('y="400"', 'y="900"')).twin == "same"


@pytest.mark.parametrize("hint, twin", [("Phone", "diverged"), ("", "review"), ("email", "same")])
def test_a_filled_field_s_hint_is_compared(hint, twin):
    left, right = (android("Sign in", entry("ada", hint=each)) for each in ("Email", hint))
    assert compared(left, right).twin == twin


def test_real_text_that_has_no_size_past_the_end_of_another_phone_is_not_missing(corpus):
    both = ((corpus / "tree_pairs" / f"ctmobile_registration_{side}.xml").read_bytes() for side in ("ios", "android"))
    assert compared(*both).twin != "diverged"
