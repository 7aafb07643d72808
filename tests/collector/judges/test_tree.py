import re

import pytest
from shots import compared, found
from trees import android, button, icon, ios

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
