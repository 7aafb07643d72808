"""What only the pixels can tell, on small pages in real Chromium. Each fault is tried in one look and across two."""

import pytest
from drawn import NOTE, OTHER, PLAIN, PRODUCT, arrived, is_boxed, looks, opened
from trees import set_aside, titles


@looks
def test_a_sound_page_is_the_same(shoot, look):
    step = arrived(f'"{NOTE}" is shown', old=shoot(), new=shoot(look))
    assert (step.outcome, step.twin, step.differences) == ("pass", "same", [])


LID = "p:has(#note)::after {content: ''; position: absolute; inset: 0; background: teal}"
ILLEGIBLE = {
    "clipped": ("#note {height: 9px; overflow: hidden}", "is cut short on new"),
    "cut": ("#note {width: 120px; overflow: hidden}", "is cut short on new"),
    "ellipsis": ("#note {width: 120px; overflow: hidden; text-overflow: ellipsis}", "is cut short on new"),
    "faint": ("#note {opacity: 0.12}", "is too faint to read on new"),
    "tiny": ("#note {font-size: 4px}", "is too small to read on new"),
    "overlapping": ("p:has(#note) {height: 0; margin-bottom: 0} p:has(#note) + p {margin-top: 0}", "overlaps"),
    "covered": (LID, "on new"),
    "off the screen": ("#note {margin-left: 270px} html, body {overflow-x: clip}", "on new"),
}
MISDRAWN = ILLEGIBLE | {
    "enlarged": ("#note {font-size: 38px; white-space: normal}", "is much larger on new"),
    "struck through": ("#note {text-decoration: line-through}", "is struck through on new only"),
}


@looks
@pytest.mark.parametrize("fault", MISDRAWN)
def test_text_that_one_side_draws_badly_is_a_difference(shoot, fault, look):
    css, says = MISDRAWN[fault]
    step = arrived(old=shoot(), new=shoot(look, css))
    assert step.twin == "diverged"
    assert [NOTE in title and says in title for title in titles(step)] == [True], titles(step)
    assert is_boxed(step, "old", shoot().boxes["note"])


@pytest.mark.parametrize("fault", MISDRAWN)
def test_text_that_both_looks_draw_so_is_no_difference(shoot, fault):
    css, _ = MISDRAWN[fault]
    assert titles(arrived(old=shoot(PLAIN, css), new=shoot(OTHER, css))) == []


@pytest.mark.parametrize("fault", ILLEGIBLE)
def test_text_that_is_not_legibly_drawn_is_not_shown(shoot, fault):
    shot = shoot(PLAIN, ILLEGIBLE[fault][0])
    assert arrived('"Light, with room for a day" is shown', web=shot).outcome == "pass"
    assert arrived(f'"{NOTE}" is shown', web=shot).outcome == "fail"


@looks
@pytest.mark.parametrize(
    ("file", "says"),
    [("boat", "is not the same on old and new"), ("blank", "is blank on new"), ("lost", "does not load on new")],
)
def test_a_wrong_blank_or_broken_picture_is_a_difference(shoot, file, says, look):
    wrong = shoot(look, body=PRODUCT.replace("hills", file).replace('alt=""', 'style="display: inline-block"'))
    step = arrived(old=shoot(), new=wrong)
    [title] = titles(step)
    assert title.endswith(says)
    assert is_boxed(step, "new", wrong.boxes["photo"])


TICK = """#box {background: #1565c0; position: relative} #box::after {content: ''; position: absolute;
inset: 1px 6px 5px; border: solid white; border-width: 0 3px 3px 0; rotate: 45deg}"""


@looks
@pytest.mark.parametrize(
    ("css", "id"), [("#stock {color: #d01010 !important}", "stock"), (TICK, "box")], ids=["red for green", "ticked"]
)
def test_a_colour_or_a_tick_that_no_tree_has_is_a_difference(shoot, css, id, look):
    step = arrived(old=shoot(), new=shoot(look, css))
    assert (step.twin, len(step.differences)) == ("diverged", 1)
    assert is_boxed(step, "new", shoot(look, css).boxes[id])
    assert arrived(old=shoot(PLAIN, css), new=shoot(OTHER, css)).twin == "same"


@looks
def test_a_word_that_one_side_breaks_in_the_middle_is_a_difference(shoot, look):
    narrow = shoot(look, "#stock {display: inline-block; width: 26px; overflow-wrap: anywhere}")
    assert titles(arrived(old=shoot(), new=narrow)) == ["“In stock” is broken in the middle of a word on new"]


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("<p>Hello <b>Ada</b> Lovelace", "<p>Hello<b>Ada</b>Lovelace", "has words that run together on new"),
        ("<p style='white-space: pre-line'>Flat 1\n2 High Street", "<p>Flat 12 High Street", "Flat 12"),
        (
            "<ul><li style='font-weight: bold'>Invoice due<li>Hi<li>Yes",
            "<ul><li>Invoice due<li>Hi<li>Yes",
            "other font",
        ),
    ],
    ids=["space lost", "line break lost", "bold row"],
)
def test_how_words_are_set_counts_where_it_changes_their_meaning(shoot, old, new, says):
    step = arrived(old=shoot(body=PRODUCT + old), new=shoot(body=PRODUCT + new))
    assert step.twin == "diverged" and says in " ".join(titles(step))


def receipt(total, font="sans-serif"):
    return f"""<h1>Receipt</h1><canvas id=sheet width=600 height=200 style="width: 300px"></canvas><script>
        const pen = sheet.getContext("2d"); pen.font = "40px {font}";
        pen.fillText("Paid by card", 20, 60); pen.fillText("Total {total}", 20, 150)</script>"""


@looks
def test_text_on_a_canvas_is_read_and_compared(shoot, look):
    old, wrong = shoot(body=receipt("$24.99")), shoot(look, body=receipt("$42.99"))
    assert arrived(old=old, new=shoot(look, body=receipt("$24.99"))).twin == "same"
    step = arrived(old=old, new=wrong)
    assert titles(step) == ["Total is $24.99 on old and $42.99 on new"]
    assert is_boxed(step, "new", wrong.boxes["sheet"])


def test_text_on_a_canvas_answers_an_expectation(shoot):
    expectations = '"Total $24.99" is shown', '"Total $42.99" is shown', '"Paid by card" is not shown'
    outcomes = [arrived(expect, web=shoot(body=receipt("$24.99"))).outcome for expect in expectations]
    assert outcomes == ["pass", "fail", "fail"]


@looks
def test_a_page_that_opens_scrolled_elsewhere_is_a_difference(shoot, look):
    long = PRODUCT + "".join(f"<p>Review number {number}</p>" for number in range(30))
    assert opened(old=shoot(body=long), new=shoot(look, body=long)).twin == "same"
    step = opened(old=shoot(body=long), new=shoot(look, body=f"{long}<script>scrollTo(0, 600)</script>"))
    assert titles(step) == ["“Trail Backpack” is off the screen on new, which opens scrolled down"]


def test_sides_that_open_on_different_screens_are_one_finding(shoot):
    sign_in = "<h1>Welcome back</h1><p>Sign in to go on</p><label>Email <input></label><p><button>Log in</button>"
    assert titles(opened(old=shoot(), new=shoot(body=sign_in))) == ["old and new open on different screens"]
    assert opened(old=shoot(body=sign_in), new=shoot(OTHER, body=sign_in)).twin == "same"


def test_what_was_set_aside_is_listed_with_its_reason(shoot):
    back = '<header><a href="#">Back</a></header>'
    step = arrived(old=shoot(), new=shoot(OTHER, body=back + PRODUCT))
    assert (step.twin, set_aside(step)) == ("same", [("new", "“Back”", "it is the platform's own navigation")])


def test_one_text_in_another_font_is_for_a_person_to_judge(shoot):
    def noted(font):
        return shoot(body=f"{PRODUCT}<h3 style='font-family: {font}'>Care and repair</h3>")

    step = arrived(old=noted("sans-serif"), new=noted("monospace"))
    assert step.twin == "review" and "unlike the rest of the screen" in step.differences[0].title


@pytest.mark.parametrize(
    ("style", "says"), [("font-size: 5px", "too small to read"), ("text-decoration: line-through", "struck through")]
)
def test_a_fault_in_a_few_words_of_a_sentence_is_found(shoot, style, says):
    sentence = PRODUCT + "<p>Read about the work of each month <span style='{}'>before you buy</span></p>"
    assert says in " ".join(
        titles(arrived(old=shoot(body=sentence.format("")), new=shoot(body=sentence.format(style))))
    )


def test_a_title_beside_a_back_button_is_no_navigation(shoot):
    bar = """<header style='position: fixed; top: 0; left: 0; right: 0; display: flex'><button aria-label=Back
    ><svg class="icon-arrow-back" width=20 height=20><path d="M0 10L20 0V20Z"/></svg></button>{}
    </header><div style='margin-top: 60px'>"""
    step = arrived(
        old=shoot(body=bar.format("<b>Biscuit</b>") + PRODUCT), new=shoot(OTHER, body=bar.format("") + PRODUCT)
    )
    assert titles(step) == ["“Biscuit” is on old but not on new"]


def test_one_look_may_tint_what_another_fills(shoot):
    note = "<p style='padding: 12px; color: {}; background: {}'>Your order is placed</p>" + PRODUCT
    tinted = shoot(body=note.format("#0a3622", "#d1e7dd"))
    assert titles(arrived(old=tinted, new=shoot(OTHER, body=note.format("#fff", "#2e9e5b")))) == []
    assert arrived(old=tinted, new=shoot(OTHER, body=note.format("#fff", "#d32f2f"))).twin == "diverged"


@pytest.mark.parametrize(
    ("css", "title"),
    [
        ("nav :nth-child(1) {color: #1565c0}", None),
        ("nav :nth-child(3) {color: #1565c0}", "“Rooms” is selected on old and “Scenes” on new"),
        (
            "nav :nth-child(1) {color: #1565c0} nav :nth-child(2) {padding-top: 14px}",
            "“Energy” is out of line with its neighbours on new only",
        ),
    ],
)
def test_tabs_are_compared_as_they_are_drawn(shoot, css, title):
    names = ("Rooms", "Energy", "Scenes", "Alerts")
    tabs = "".join(f"<div role=tab aria-selected={str(name == 'Rooms').lower()}><b>{name}</b></div>" for name in names)
    body = f"{PRODUCT}<nav style='display: flex; gap: 24px; height: 50px'>{tabs}</nav>"
    old = shoot(css="nav :nth-child(1):not(b) {color: #1565c0}", body=body)
    step = arrived(old=old, new=shoot(OTHER, css.replace("nav :", "nav > :"), body))
    assert titles(step) == [title] * bool(title)


@pytest.mark.parametrize(("colour", "twin"), [("green", "same"), ("red", "review")])
def test_a_pulsing_dot_has_a_hue(shoot, colour, twin):
    pulse = "@keyframes p {{50% {{opacity: .7}}}} #box {{border: 0; background: {}; animation: p 9s infinite}}"
    assert arrived(old=shoot(css=pulse.format("green")), new=shoot(css=pulse.format(colour))).twin == twin


def test_a_row_that_loses_its_bold_on_a_sparse_screen_is_for_a_person_to_judge(shoot):
    inbox = "<h1>Inbox</h1><p style='font-weight: {}'>Mail from the bank</p><p>Mail from the school</p>"
    assert arrived(old=shoot(body=inbox.format(700)), new=shoot(body=inbox.format(400))).twin == "review"


@pytest.mark.parametrize(
    ("expect", "status"),
    [
        ('"$40.00" is shown', "blocked"),
        ('"$45.00" is shown', "pass"),
        ('"$40.00 $45.00" is shown', "pass"),
        ('the "Size" dropdown shows "Large"', "blocked"),
        ('the "Size" dropdown shows "Extra Large"', "pass"),
    ],
)
def test_a_former_price_and_a_part_of_an_option_prove_nothing(shoot, expect, status):
    body = "<h1>Cap</h1><p>Price: <s>$40.00</s> $45.00</p><label>Size <select><option>Extra Large (2 left)</select>"
    assert arrived(expect, web=shoot(body=body)).result("web").status == status


@pytest.mark.parametrize(("look", "twin"), [(PLAIN + "body {margin-left: 40px}", "diverged"), (OTHER, "review")])
def test_words_that_can_only_just_be_read_on_one_side(shoot, look, twin):
    step = arrived(old=shoot(), new=shoot(look, "#note {color: #bbb}"))
    assert (step.twin, [d.title for d in step.differences]) == (twin, [f"“{NOTE}” is much paler on new"])


def test_a_title_and_a_heading_may_not_change_places(shoot):
    page = "<header style='position: sticky; top: 0'><b>{}</b></header><h2>{}</h2>" + PRODUCT
    old = shoot(body=page.format("Frame Shop", "Being printed"))
    assert arrived(old=old, new=shoot(OTHER, body=page.format("Frame Shop", "Being printed"))).twin == "same"
    assert arrived(old=old, new=shoot(OTHER, body=page.format("Being printed", "Frame Shop"))).twin == "diverged"


BAR = "<nav style='position: fixed; inset: auto 0 0; display: flex; gap: 40px; padding: 16px; background: {}'>{}</nav>"


@pytest.mark.parametrize(("ground", "twin"), [("#1565c0", "same"), ("salmon", "review")])
def test_the_tabs_of_a_bar_do_not_vouch_for_its_colour(shoot, ground, twin):
    tabs = "".join(f"<a href=# style='color: black'>{name}</a>" for name in ("Trails", "Journal", "Club"))
    old = shoot(body=PRODUCT + BAR.format("white", tabs))
    assert arrived(old=old, new=shoot(OTHER, body=PRODUCT + BAR.format(ground, tabs))).twin == twin


def test_one_look_may_colour_a_messages_words_and_another_only_its_ground(shoot):
    note = PRODUCT + "<p style='color: {}; background: {}; padding: 8px'>Say how much it cost."
    old = shoot(body=note.format("#e53935", "#fef0f0"))
    assert titles(arrived(old=old, new=shoot(OTHER, body=note.format("#222", "#fbeef1")))) == []
    assert arrived(old=old, new=shoot(OTHER, body=note.format("#1b8a3a", "#f0f9eb"))).twin == "diverged"
