"""The platforms' stock widgets, in the shapes that their drivers report. Positions are in points."""

from xml.sax.saxutils import quoteattr

import pytest
from trees import android, arrived_at, boxed, icon, ios, judged, titles


def attributes(values):
    return " ".join(f"{name.replace('_', '-')}={quoteattr(str(value))}" for name, value in values.items())


def ui(kind, box, *children, **more):
    tag, size = f"XCUIElementType{kind}", dict(zip(("x", "y", "width", "height"), box, strict=True))
    return f"<{tag} {attributes(size | more)}>{''.join(children)}</{tag}>"


def view(kind, box, *children, **more):
    x, y, width, height = (3 * edge for edge in box)
    own = {"class": kind, "package": "app", "bounds": f"[{x},{y}][{x + width},{y + height}]"}
    return f"<node {attributes(own | more)}>{''.join(children)}</node>"


def label(text, x=16, y=120):
    return ui("StaticText", (x, y, 130, 22), label=text)


def text_view(text, x=16, y=120, **more):
    return view("TextView", (x, y, 130, 22), text=text, **more)


def iphone(*children):
    return f"<AppiumAUT>{ui('Application', (0, 0, 390, 844), label('Shop', y=95), *children)}</AppiumAUT>"


def pixel(*children):
    return f"<hierarchy>{view('FrameLayout', (0, 0, 390, 844), text_view('Shop', y=95), *children)}</hierarchy>"


ROW, TABS, YES = (16, 120, 358, 44), ("Home", "Search", "Cart"), "true"


def tab_bar(selected="Home", count=2):
    values = {"Cart": f"{count} items", selected: 1}
    tabs = [ui("Button", (130 * n, 762, 126, 48), label=t, value=values.get(t, "")) for n, t in enumerate(TABS)]
    return iphone(ui("TabBar", (0, 761, 390, 83), *tabs))


def bottom_navigation(selected="Home", count=2, tabs=TABS):
    def tab(n, name):
        state = {"content_desc": name + f", {count} new notifications" * (name == "Cart"), "clickable": YES}
        shown = text_view(name, 130 * n, 792, selected=str(name == selected).lower())
        return view("FrameLayout", (130 * n, 760, 130, 56), shown, **state)

    return pixel(view("BottomNavigationView", (0, 760, 390, 56), *(tab(*each) for each in enumerate(tabs))))


def navigation_bar(command):
    buttons = ui("Button", (0, 47, 70, 44), label="Back"), ui("Button", (320, 47, 60, 44), label=command)
    return iphone(ui("NavigationBar", (0, 47, 390, 44), *buttons))


def toolbar(*more):
    up = view("ImageButton", (0, 24, 56, 56), content_desc="Navigate up", clickable=YES)
    return pixel(view("Toolbar", (0, 24, 390, 56), up, *more))


def ticked(choice):
    def cell(y, name):
        tick = ui("Button", (350, y + 12, 20, 18), label="checkmark") * (name == choice)
        return ui("Cell", (0, y, 390, 44), label(name, y=y + 11), tick)

    return iphone(ui("Table", (0, 120, 390, 700), cell(120, "Small"), cell(164, "Large")))


def toggle(on):
    return iphone(
        ui("Switch", ROW, label("Wi-Fi"), ui("Switch", (307, 126, 51, 31), value=on), label="Wi-Fi", value=on)
    )


def chip(size):
    return iphone(ui("Button", (16, 120, 44, 44), label=size))


def card(price):
    return pixel(view("ViewGroup", (16, 120, 173, 240), text_view("Cap", y=300), text_view(price, y=330)))


CARD = iphone(ui("Other", (16, 120, 173, 240), label="Cap, $5.00"))
SWITCH = pixel(text_view("Wi-Fi"), view("Switch", (320, 110, 52, 48), checkable=YES, checked=YES))
PICKER = iphone(ui("Button", ROW, label="Size", value="Large"))
BATTERY = pixel(view("LinearLayout", ROW, text_view("Battery"), text_view("100%", y=142), clickable=YES))
OVERFLOW = view("ImageView", (340, 28, 48, 48), content_desc="More options", clickable=YES)


def spinner(choice):
    return pixel(text_view("Size"), view("Spinner", (200, 110, 150, 40), text_view(choice, 205), clickable=YES))


@pytest.mark.parametrize(
    ("left", "same", "other", "wrong"),
    [
        (tab_bar(), bottom_navigation(), bottom_navigation(count=3), "Cart"),
        (tab_bar(), bottom_navigation(), bottom_navigation(selected="Search"), "Home"),
        (tab_bar(), bottom_navigation(), bottom_navigation(tabs=("Home", "Cart")), "Search"),
        (ticked("Small"), ticked("Small"), ticked("Large"), "Small"),
        (SWITCH, toggle(1), toggle(0), "Wi-Fi"),
        (CARD, card("$5.00"), card("$6.00"), "$5.00"),
        (PICKER, spinner("Large"), spinner("Small"), "Large"),
        (ios("Hotel", "★★★★★"), android("Hotel", "•", "★★★★★"), android("Hotel", "★★☆☆☆"), "★★★★★"),
        (chip("M"), chip("M"), chip("XL"), "M"),
        (
            iphone(ui("Button", ROW, label="Home, tab, 1 of 3")),
            pixel(text_view("Home")),
            pixel(text_view("Start")),
            "Home",
        ),
        (ios("Sync", "Saving…"), android("Sync", "Saving..."), android("Sync", "Saving failed"), "Saving…"),
        (
            ios(["Cap", "Paid"], ["Bag", "Due"], ["Mug", "Paid"], ["Tent", "Due"]),
            android(["Cap", "PAID"], ["Bag", "DUE"], ["Mug", "PAID"], ["Tent", "DUE"]),
            android(["Cap", "Paid"], ["Bag", "Paid"], ["Mug", "Due"], ["Tent", "Due"]),
            "Due",
        ),
    ],
    ids=lambda value: "" if "<" in value else value,
)
def test_each_platforms_widget_agrees_with_the_others_until_its_value_differs(left, same, other, wrong):
    assert judged(a=left, b=same).twin == "same"
    step = judged(a=left, b=other)
    assert step.twin == "diverged" and wrong in titles(step)[0]


def test_a_command_that_may_be_in_the_other_sides_menu_is_a_review():
    in_a_menu, missing = (judged(a=navigation_bar("Save"), b=bar) for bar in (toolbar(OVERFLOW), toolbar()))
    assert (in_a_menu.twin, boxed(in_a_menu, "a")) == ("review", ["Save"])
    assert titles(missing) == ["“Save” is on a but not on b"]


@pytest.mark.parametrize(
    ("source", "expectation", "result"),
    [
        (spinner("Large"), '"Size" has the value "Large"', "pass"),
        (spinner("Large"), '"Size" is empty', "fail"),
        (PICKER, '"Large" is not shown', "fail"),
        (toggle(1), '"Wi-Fi" is on', "pass"),
        (pixel(view("EditText", ROW, text="x", error="Invalid email")), '"Invalid email" is not shown', "fail"),
        (android(["Total", "$5", ".99"]), '"Total" is "$5"', "fail"),
        (android(["Total", "$5", ".99"]), '"Total" is "$5.99"', "pass"),
        (android(["Total", "$", "NaN"]), '"Total" does not contain "NaN"', "fail"),
        (android("Total: $5.00"), '"Total" is "$5.00"', "pass"),
        (android("Rate .5"), '"5" is shown', "fail"),
        (android("Shop", icon("Add to cart")), '"Cart" is shown', "blocked"),
        (ticked("Small"), 'the "Large" switch is shown', "blocked"),
        (toggle(1), 'the "Wi-Fi" switch is shown', "pass"),
        (android("Read our terms first"), 'the "terms" link is not shown', "blocked"),
        (pixel(view("Spinner", ROW, content_desc="Size")), '"Size" is empty', "blocked"),
        (pixel(view("View", (0, 200, 1, 1), content_desc="results")), '"Results" is shown', "blocked"),
        (android("Hoş geldiniz, kapı"), '"HOŞ GELDİNİZ, KAPI" is shown', "pass"),
        (BATTERY, '"Battery" is "100%"', "pass"),
        (BATTERY, '"Battery" is "10%"', "fail"),
        (BATTERY, '"100%" is shown next to "Battery"', "pass"),
        (android(["Wi-Fi", "On"], ["VPN", "Off"]), '"Off" is shown next to "Wi-Fi"', "fail"),
        (android("Save"), 'the "Save" button is shown', "blocked"),
        (iphone(label("Cap"), ui("Alert", (60, 330, 270, 160), label("Failed", 76, 350))), '"Cap" is gone', "blocked"),
    ],
    ids=lambda value: value[:30],
)
def test_expectations_read_them(source, expectation, result):
    assert judged(expectation, phone=source).result("phone").status == result


def test_an_icon_that_changes_on_one_side_only_is_a_difference():
    off, on = (
        pixel(view("ImageButton", (330, 110, 48, 48), content_desc=d, clickable=YES)) for d in ("Like", "Unlike")
    )
    assert [judged(a=(off, on), b=(off, after)).twin for after in (on, off)] == ["same", "diverged"]


def setting(*controls):
    return iphone(ui("Table", (0, 120, 390, 700), ui("Cell", (0, 120, 390, 44), label("Wi-Fi", y=131), *controls)))


def lever(**state):
    return ui("Switch", (307, 126, 51, 31), **{"value": 1} | state)


GREYED = pixel(text_view("Wi-Fi"), view("Switch", (320, 110, 52, 48), checkable=YES, checked=YES, enabled="false"))


def test_a_toggle_is_disabled_though_its_caption_is_not():
    assert titles(judged(ios=setting(lever()), android=GREYED)) == ["“Wi-Fi” is enabled on iOS and disabled on Android"]
    assert judged(ios=setting(lever(enabled="false")), android=GREYED).twin == "same"


@pytest.mark.parametrize(
    ("source", "expectation", "result"),
    [
        (setting(lever()), '"Wi-Fi" is enabled', "pass"),
        (setting(lever(enabled="false")), '"Wi-Fi" is enabled', "fail"),
        (setting(lever(value=0)), '"Wi-Fi" is not disabled', "pass"),
        (GREYED, '"Wi-Fi" is disabled', "pass"),
        (setting(lever(value=0)), '"Wi-Fi" is enabled', "blocked"),  # to many testers that means "on"
    ],
    ids=lambda value: value[:30],
)
def test_enabled_is_said_of_the_toggle(source, expectation, result):
    assert judged(expectation, phone=source).result("phone").status == result


def test_a_switch_that_one_platform_lacks_is_a_difference_unless_something_stands_for_it():
    for bare in (setting(), iphone(label("Wi-Fi"))):
        step = judged(ios=arrived_at(bare), android=SWITCH)
        assert titles(step) == ["The switch of “Wi-Fi” is on Android but not on iOS"]
    assert judged(ios=arrived_at(setting(ui("Image", (307, 126, 51, 31)))), android=SWITCH).twin == "review"


def test_the_names_that_ios_gives_its_symbols_are_no_difference():
    def row(*more):
        return pixel(view("LinearLayout", (0, 110, 390, 48), text_view("Wi-Fi"), *more, clickable=YES))

    chevron = ui("Image", (360, 135, 10, 14), name="chevron.forward", label="Forward")
    lock = ui("Image", (330, 132, 20, 20), name="lock.fill", label="Lock")
    assert judged(ios=setting(chevron), android=row()).twin == "same"
    assert judged(ios=setting(lock), android=row(view("ImageView", (330, 122, 20, 20)))).twin == "same"
    assert judged(ios=setting(lock), android=row()).twin in ("diverged", "review")


def test_a_stepper_may_stand_between_a_caption_and_its_count():
    whole = ios(["Nights 3", icon("Fewer"), icon("More")])
    assert judged(a=whole, b=android(["Nights", icon("Fewer"), "3", icon("More")])).twin == "same"
    step = judged(a=whole, b=android(["Nights", icon("Fewer"), "4", icon("More")]))
    assert titles(step) == ["Nights is 3 on a and 4 on b"]


def test_sliders_on_two_scales_are_a_review_but_one_that_stays_put_is_a_difference():
    def slider(share):
        return iphone(label("Tip"), ui("Slider", (170, 120, 200, 31), value=f"{share}%"))

    def seek_bar(value):
        return pixel(text_view("Tip"), view("SeekBar", (170, 110, 200, 48), text=f"{value}.0"))

    moved = slider(0), slider(50)
    assert judged(do='Drag "Tip"', ios=moved, android=(seek_bar(0), seek_bar(5))).twin == "review"
    stuck = judged(do='Drag "Tip"', ios=moved, android=(seek_bar(0), seek_bar(0)))
    assert stuck.twin == "diverged"


def test_a_fields_clear_button_stands_for_no_other():
    def composer(name):
        beside = view("ImageButton", (330, 120, 48, 48), content_desc=name, clickable=YES)
        return pixel(view("EditText", (16, 120, 300, 48), text="Hello"), beside)

    field = ui("TextField", (16, 120, 300, 44), ui("Button", (290, 132, 20, 20), label="Clear text"), value="Hello")
    names = "Clear query", "Send"
    assert [judged(ios=iphone(field), android=composer(name)).twin for name in names] == ["same", "diverged"]


def test_a_floating_button_has_no_place_among_the_cards_under_it():
    def cards(draw, button_top):
        rows = [draw((0, 120 + 70 * n, 390, 66), f"{name}\nAbout {name}") for n, name in enumerate(TABS)]
        return *rows, draw((270, button_top, 100, 56), "New note")

    left = iphone(*cards(lambda box, text: ui("Button", box, label=text), 265))
    right = pixel(*cards(lambda box, text: view("Button", box, text=text, clickable=YES), 160))
    assert judged(ios=left, android=right).twin == "same"


@pytest.mark.parametrize("state", ["enabled", "not checked"])
def test_a_heading_does_not_take_the_state_of_the_checkbox_under_it(state):
    box = view("CheckBox", (16, 120, 40, 40), checkable=YES, checked="false", clickable=YES)
    source = pixel(view("LinearLayout", ROW, box, text_view("Offers", x=60)))
    results = [judged(f'"{name}" is {state}', phone=source).result("phone").status for name in ("Offers", "Shop")]
    assert results == ["pass", "blocked"]
