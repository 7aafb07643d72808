"""Prose cases on the demo phones, through the real SDK and a scripted stand-in."""

import json
import re
import sqlite3
from datetime import date, timedelta

import pytest
from messages_server import NEXT, act, clause, following, looking_for, messages, turn, verdict
from phones import case, run
from support import twinrun, write

from twinrun.demo.catalog import PRODUCTS, STORES
from twinrun.demo.phones import running

ADD = "Put a mug in the cart"
STEPS = {
    ADD: [("tap", "Camp Mug"), NEXT, ("tap", "Add to cart")],
    "Have a look at the cart": [("tap", '"Cart')],
    "Get rid of the tent": [("tap", ("Dome Tent", "Remove"))],
    "Go for the blue one": [("tap", "Ocean")],
    "Have a look at the backpack": [("tap", "Trail Backpack")],
}
SEEN = {"the mug is in the cart": "Camp Mug", "the picture is blue": "Colour.*Ocean"}
BUY = (ADD, "Have a look at the cart => the mug is in the cart")
SCRIPTED = {"reasoner": following(STEPS), "verifier": looking_for(SEEN)}


@pytest.fixture(scope="module")
def both():
    with running() as phones:
        yield phones


@pytest.fixture
def phones(both, monkeypatch):
    # The site and its previews have tests of their own, and are slow.
    monkeypatch.setattr("twinrun.cli.reporting.build_site", lambda *arguments: None)
    monkeypatch.setattr("twinrun.collector.results.recording.preview", lambda screenshot: None)
    for phone in both.values():
        phone.install()
    return both


def rows(sql):
    with sqlite3.connect("twinrun.db") as db:
        return db.execute(sql).fetchall()


def actions(side, columns="verb, target"):
    latest = "step_id in (select id from steps where run_id = (select max(id) from runs))"
    return rows(f"select {columns} from actions where side = '{side}' and {latest} order by id")


def deciders(ran, side):
    return [step["sides"][side]["decided_by"] for step in ran.json["steps"]]


def test_a_step_across_two_screens_is_learned_once_and_then_costs_nothing(phones):
    phones["android"].install(variations={"running_clock"})
    with messages(**SCRIPTED) as model:
        ran = run(phones, *BUY, config=model.config())
        assert ran.code == 0 and ran.twins == ["same", "same"]
        assert deciders(ran, "ios") == deciders(ran, "android") == ["model", "model"]
        assert [asked.role for asked in model.requests].count("reasoner") == 3  # the second side followed the first
        assert ran.json["model"]["calls"] == len(model.requests)
        assert ran.json["model"]["cost_usd"] == pytest.approx(rows("select sum(cost_usd) from model_calls")[0][0], 1e-3)
        assert all("the mug is in the cart" not in asked.text for asked in model.of("reasoner"))

        again = run(phones, config=model.config())
        assert (again.code, again.json["model"]["calls"]) == (0, 0)
        assert deciders(again, "ios") == deciders(again, "android") == ["memory", "memory"]

        regraded = twinrun("regrade", "--json")
        assert (regraded.json["model"]["calls"], regraded.json["flipped"]) == (0, [])

        assert run(phones, config=model.config(), options=["--fresh"]).json["model"] == ran.json["model"] | {
            "cost_usd": pytest.approx(ran.json["model"]["cost_usd"], abs=0.02)
        }


def test_a_change_in_pixels_alone_goes_back_to_the_model(phones):
    def blue(image):
        pixels = image.convert("RGB").resize((60, 120)).crop((0, 15, 60, 45)).get_flattened_data()
        return sum(b > r + 60 and b > g + 25 for r, g, b in pixels) > 100

    def verifier(asked):
        return verdict(clause(asked.asks, "pass" if blue(asked.images[-1]) else "fail", asked.ref(r"\d image")))

    steps = "Have a look at the backpack", "Go for the blue one => the picture is blue"
    with messages(reasoner=following(STEPS), verifier=verifier) as model:
        assert run(phones, *steps, config=model.config()).code == 0
        model.requests.clear()
        phones["android"].install({"wrong_picture"})
        ran = run(phones, config=model.config())
    assert [asked.role for asked in model.requests] == ["verifier"]
    assert (ran.statuses("ios"), ran.statuses("android")) == (["pass", "pass"], ["pass", "fail"])
    assert [finding["kind"] for finding in ran.findings] == ["divergence"]
    [(boxes, dashed)] = rows("select distinct boxes, dashed from marks where side = 'android'")
    assert json.loads(boxes)[0][0] == 0 and not dashed  # the picture runs from edge to edge


def test_a_free_choice_is_made_once(phones):
    products = iter(["Steel Bottle", "Camp Mug", "Trail Backpack"])

    def reasoner(asked):
        made = re.search(r"for all sides: ([\w ]+)", asked.text)
        name = made[1] if made else next(products)
        return turn(act("tap", asked.ref(name)), choice="" if made else name, relies_on=["screen"])

    with messages(reasoner=reasoner) as model:
        ran = run(phones, 'View any product you like => "Add to cart" is shown', config=model.config())
        assert ran.code == 0 and len(model.of("reasoner")) == 2
        assert run(phones, config=model.config()).json["model"]["calls"] == 0
        assert actions("ios") == actions("android") == [("choose", ""), ("tap", '"Steel Bottle"')]
        # The first side has to choose again, so what the second remembers no longer holds.
        phones["ios"].install({"wrong_count"})
        run(phones, config=model.config())
    assert actions("ios")[-1] == actions("android")[-1] == ("tap", '"Camp Mug"')


def test_the_canvas_takes_a_tap_by_grid_and_close_up_but_no_typing(phones):
    x, y = STORES[0].at

    def reasoner(asked):
        cell = f"g{6 * int(12 * (0.11 + 0.56 * y)) + int(6 * x) + 1}"
        return turn(act("type", cell, "x") if "Write" in asked.asks else act("tap", cell, name="the Harbour pin"))

    steps = 'Tap "Stores"', 'Look up the harbour shop => "Harbour store" is shown', "Write on the map"
    with messages(reasoner=reasoner, close_up={"summary": "The pin.", "cell": "Z41"}) as model:
        ran = run(phones, *steps, config=model.config())
        assert ran.statuses("ios") == ran.statuses("android") == ["pass", "pass", "element_not_found"]
        assert len(model.of("close_up")) == 2
        assert actions("ios", "target, receipt")[-1] == ("the Harbour pin", "no element behind it")
        assert not rows("select 1 from memory where kind = 'actions'")  # a place is never kept as an action
        assert run(phones, config=model.config()).json["model"]["calls"] == 0


def test_a_remembered_step_is_still_judged_and_a_broken_one_is_not_worked_around(phones):
    with messages(**SCRIPTED) as model:
        run(phones, *BUY, config=model.config())
        model.requests.clear()
        phones["android"].install({"dead_button"})
        ran = run(phones, config=model.config())
    assert ran.statuses("android") == ["pass", "fail"] and not model.of("reasoner")


@pytest.mark.parametrize("lacking", ["ios", "android"])
def test_a_target_that_one_side_lacks_is_one_divergence(phones, lacking):
    steps = 'Tap "Trail Backpack"', 'Go for the blue one => "Colour: Ocean" is shown'
    with messages(**SCRIPTED) as model:
        run(phones, *steps, config=model.config())
        phones[lacking].install({"missing_control"})
        ran = run(phones, config=model.config())
    assert ran.statuses(lacking) == ["pass", "element_not_found"] and ran.twins[1] == "diverged"
    assert [finding["kind"] for finding in ran.findings] == ["divergence"]


def test_an_ordinal_is_worked_out_afresh_and_the_report_says_so(phones):
    steps = (
        'Tap "Sort", then tap "Lowest price"',
        'View the third product from the top => "Add to cart" is shown',
    )
    with messages(reasoner=lambda asked: turn(act("tap", asked.ref(*[r'"\$\d'] * 3)))) as model:
        assert run(phones, *steps, config=model.config()).code == 0
        phones["android"].install({"wrong_order"})
        ran = run(phones, config=model.config())
    assert deciders(ran, "ios")[1] == "memory" and deciders(ran, "android")[1] == "model"
    assert ran.twins[1] == "diverged"
    assert rows("select count(*) from checks where data like '%re-learned%'") == [(1,)]


def test_actions_are_kept_only_once_a_check_confirms_them(phones):
    def kept():
        return rows("select count(*) from memory where kind = 'actions'")[0][0]

    with messages(**SCRIPTED) as model:
        run(phones, "Have a look at the backpack", config=model.config())
        run(phones, 'Have a look at the backpack => "Dome Tent" is shown', config=model.config())
        assert kept() == 0
        run(phones, "Have a look at the backpack", '=> "Add to cart" is shown', config=model.config())
        assert kept() > 0


def test_the_only_button_of_its_name_is_not_tapped_for_another_row(phones):
    steps = 'Open the link "shop://cart?add={item}"', 'Get rid of the tent => "Your cart is empty" is shown'
    with messages(**SCRIPTED) as model:
        assert run(phones, *steps, config=model.config('[variables]\nitem = "tent"')).code == 0
        ran = run(phones, config=model.config('[variables]\nitem = "mug"'))
    assert ran.statuses("ios") == ran.statuses("android") == ["pass", "element_not_found"]


def test_a_tap_on_a_switch_is_not_replayed_from_its_other_state(phones):
    def reasoner(asked):
        ref = asked.ref("unchecked")
        return turn(act("tap", ref) if ref else act("assert", text="it is on"))

    steps = 'Tap "Account"', 'Have it know me next time => the "Remember me" switch is on'
    with messages(reasoner=reasoner, verifier=looking_for({"it is on": " checked"})) as model:
        assert run(phones, *steps, config=model.config()).code == 0
        for phone in phones.values():
            phone.install({"wrong_state"})
        assert run(phones, config=model.config()).code == 0


def test_a_question_that_follows_done_gets_another_look(phones):
    def reasoner(asked):
        return turn(act("tap", asked.ref('button "Empty"') or asked.ref("Empty cart")))

    steps = 'Open the link "shop://cart?add=mug"', 'Throw everything out => "Your cart is empty" is shown'
    with messages(reasoner=reasoner) as model:
        assert run(phones, *steps, config=model.config()).code == 0
        assert (
            run(phones, steps[0], 'Begin to clear it => "Empty your cart?" is shown', config=model.config()).code == 0
        )


def test_a_crash_is_reported_and_not_shown_to_the_reasoner(phones):
    phones["android"].install({"crash_on_tap"})
    script = {"Pay up": [("tap", '"Checkout"'), NEXT, ("type", "Address", "x")]}
    with messages(reasoner=following(script)) as model:
        ran = run(phones, 'Open the link "shop://cart?add=mug"', "Pay up", config=model.config())
    assert ran.statuses("android") == ["pass", "fail"] and len(model.of("reasoner")) == 2


def test_notes_are_read_afresh_on_replay(phones):
    def reasoner(asked):
        assert "Later steps need a note named: price" in asked.text
        ref = asked.ref(r'"\$\d')
        return turn(act("note", ref, re.search(rf'{ref} \w+ "(.*?)"', asked.text)[1], "price"))

    steps = (
        'Open the link "shop://product/mug"',
        "Remember what it costs",
        'Tap "Add to cart", then tap "Cart" => "Total: {price}" is shown',
    )
    with messages(reasoner=reasoner) as model, pytest.MonkeyPatch.context() as patch:
        assert run(phones, *steps, config=model.config()).code == 0
        patch.setitem(PRODUCTS, "mug", PRODUCTS["mug"]._replace(price=1111))
        model.requests.clear()
        assert run(phones, config=model.config()).code == 0
    assert ("note", "$11.11") in actions("android", "verb, text") and not model.of("reasoner")


def test_typed_values_are_kept_as_placeholders(phones):
    script = {"Fill in {mail} and tomorrow": [("type", "Address", "{date+1:%d/%m/%Y}"), ("type", "Note", "a@b.test")]}
    steps = 'Open the link "shop://cart?add=mug", then tap "Checkout"', f'{next(iter(script))} => "{{mail}}" is shown'
    with messages(reasoner=following(script)) as model:
        assert run(phones, *steps, config=model.config('[variables]\nmail = "a@b.test"')).code == 0
        assert actions("ios", "text")[2] == (f"{date.today() + timedelta(1):%d/%m/%Y}",)
        model.requests.clear()
        ran = run(phones, config=model.config('[variables]\nmail = "c@d.test"\ntoday = "2031-12-31"'))
    assert ran.code == 0 and not model.of("reasoner")
    assert actions("android", "text")[2:] == [("01/01/2032",), ("c@d.test",)]


def test_a_check_inside_an_action_is_judged_on_every_run(phones):
    step = "Satisfy yourself of the mug in the cart"
    script = STEPS | {step: [("tap", '"Cart'), ("assert", "", "the mug is in the cart")]}
    with messages(reasoner=following(script), verifier=looking_for(SEEN)) as model:
        assert run(phones, ADD, step, config=model.config()).code == 0
        phones["ios"].install({"dead_button"})
        assert run(phones, config=model.config()).statuses("ios") == ["pass", "fail"]


def test_preconditions_are_established_on_both_sides_or_unmet(phones):
    def reasoner(asked):
        if "admin" in asked.asks:
            return turn(status="precondition_unmet", summary="There is no admin account.")
        return following({"The app is installed": [], "A mug is in the cart": STEPS[ADD]})(asked)

    for name, states in (("a", ["The app is installed", "A mug is in the cart"]), ("b", ["The user is an admin"])):
        steps = [{"do": 'Tap "Cart"', "expect": '"Camp Mug" is shown'}]
        write(f"cases/{name}.yaml", json.dumps({"title": name, "preconditions": states, "steps": steps}))
    with messages(reasoner=reasoner) as model:
        ran = run(phones, config=model.config())
        assert ran.statuses("ios") == ran.statuses("android") == ["pass", "precondition_unmet"]
        assert run(phones, config=model.config()).json["model"]["calls"] == 0


def test_a_claim_about_a_whole_list_is_judged_on_a_sweep_and_on_earlier_screens(phones):
    def verifier(asked):
        assert asked.ref("Hiking Boots") and "Colour" in asked.text.split("THIS STEP")[0]
        return verdict(clause(asked.asks, "pass", asked.ref("Hiking Boots"), whole_list=True))

    case('Tap "Camp Mug"', "Go back => every product has a price, as the mug's page had")
    with messages(verifier=verifier) as model:
        assert run(phones, config=model.config()).code == 0
        assert [len(asked.sides) for asked in model.of("verifier")] == [2]


def test_order_numbers_and_times_do_not_make_a_new_question(phones):
    def verifier(asked):
        return verdict(clause(asked.asks, "pass", asked.ref("FW-"), saw=re.search(r"FW-\d+", asked.now[1])[0]))

    for phone in phones.values():
        phone.install(variations={"order_numbers", "timestamps"})
    steps = (
        'Open the link "shop://cart?add=mug", then tap "Checkout", then type "x" into "Address" and press enter',
        'Tap "Place order" => the purchase gets a number',
    )
    with messages(verifier=verifier) as model:
        run(phones, *steps, config=model.config())
        assert run(phones, config=model.config()).json["model"]["calls"] == 0
    said = rows("select detail, text from results join screens using (tree) where detail like 'FW-%'")
    assert len(said) == 4 and all(detail in text for detail, text in said)


def test_a_retry_asks_the_reasoner_anew(phones):
    with messages(*[turn(status="ambiguous_step")] * 2, **SCRIPTED) as model:
        ran = run(phones, "Have a look at the backpack", config=model.config(), options=["--retries", 1])
    assert ran.statuses("ios") == ["pass"] and len(model.of("reasoner")) == 3


def test_a_turn_limit_and_a_budget_block_the_step(phones):
    with messages(reasoner=turn(act("scroll", text="Down"), act("scroll", text="up"), status="continue")) as model:
        assert run(phones, ADD, config=model.config("turns = 2")).statuses("ios") == ["timeout"]
        model.requests.clear()
        ran = run(phones, ADD, config=model.config("max_cost_usd = 0.01"), options=["--fresh"])
    assert ran.statuses("ios") == ran.statuses("android") == ["over_budget"] and not model.requests
