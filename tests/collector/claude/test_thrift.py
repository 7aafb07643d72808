"""Not asking twice: for the second side, on a rerun, or on a colleague's machine."""

import json
from pathlib import Path

import pytest
from messages_server import Raw, act, clause, messages, turn, verdict
from pages import case, project
from support import serving, twinrun, write

# The message goes away while the model thinks, and a rerun does not think.
PAGE = """<h1>Shop</h1><p id=cart>Empty</p><p id=toast style="position:fixed;bottom:0"></p>
<button onclick="cart.textContent='1 mug'; toast.textContent='Added';
  setTimeout(() => toast.textContent='', 1500)">Mug</button>
<button onclick="cart.textContent+=', paid'">Pay</button>"""


@pytest.fixture
def run(chromium):
    with serving(Path("www").resolve()) as url:

        def run(model, *arguments, a=PAGE, b=PAGE):
            project(url, settings=model.config() if model else "", a=a, b=b)
            return twinrun("run", "--json", *arguments)

        yield run


def reasoner(asked):
    if asked.asks == "A mug is in the cart":
        if asked.ref("1 mug"):
            return Raw(json.dumps(turn()), hang=2)
        return turn(act("tap", asked.ref('"Mug"')), status="continue", relies_on=["screen"])
    return turn(act("tap", asked.ref('"Pay"'))) if asked.asks == "Settle up" else turn(status="already_so")


def verifier(asked):
    found = asked.ref("paid")
    return verdict(clause(asked.asks, "pass" if found else "fail", found or asked.now[0]))


def test_a_precondition_that_ends_on_a_toast_is_learned_once_for_both_sides(run):
    steps = [{"do": "Get rid of any banner"}, {"do": "Settle up", "expect": "it says that it is paid for"}]
    write("cases/a.yaml", json.dumps({"title": "A", "preconditions": ["A mug is in the cart"], "steps": steps}))
    with messages(reasoner=reasoner, verifier=verifier) as model:
        ran = run(model)
        assert ran.statuses("a") == ran.statuses("b") == ["pass", "pass"]
        assert len([asked for asked in model.of("reasoner") if "<precondition>" in asked.text]) == 2
        assert run(model).json["model"]["calls"] == 0


@pytest.mark.parametrize(("words", "status"), [(", paid", "pass"), (", owed", "fail")])
def test_one_call_judges_each_side_on_its_own_screens_and_each_is_remembered_alone(run, words, status):
    case(('Tap "Pay"', "it says that it is paid for"))
    other = PAGE.replace(", paid", words).replace("<h1>", "<h1 style='color:#113'>")
    with messages(verifier=verifier) as model:
        ran = run(model, b=other)
        assert (len(model.of("verifier")), ran.statuses("a"), ran.statuses("b")) == (1, ["pass"], [status])
        assert run(model, b=other).json["model"]["calls"] == 0
        assert run(model, b=other.replace(words, ", due")).statuses("b") == ["fail"]
    assert [len(asked.sides) for asked in model.of("verifier")] == [2, 1]


def test_one_side_cannot_pass_on_the_other_sides_evidence(run):
    case(('Tap "Pay"', "it says that it is paid for"))
    with messages(verifier=verifier) as model:
        model.first = [lambda asked: verifier(model.requests[0].sides[0])]
        ran = run(model, b=PAGE.replace(", paid", ", owed"))
    assert (ran.statuses("a"), ran.statuses("b")) == (["pass"], ["fail"])
    assert "For the second side" in model.requests[1].text


def test_learned_phrases_are_written_out_and_then_need_no_model(run):
    path = case(("Settle up", '"paid" is shown'))
    with messages(reasoner=reasoner) as model:
        assert run(model, "--write-learned").statuses("b") == ["pass"]
    assert (
        Path(f"{path}.learned.yaml").read_text().endswith('a-case:\n  Settle up:\n    a: Tap "Pay"\n    b: Tap "Pay"\n')
    )
    assert run(None).statuses("b") == ["pass"]
    case(("Settle up twice", '"paid" is shown'))
    assert run(None).statuses("b") == ["needs_model"]


@pytest.mark.parametrize(("cited", "status"), [(("s1", "NOW"), "pass"), (("s1",), "missing_evidence")])
def test_a_partial_screen_that_a_list_is_only_compared_with_blocks_nothing(run, cited, status):
    def verifier(asked):
        refs = [asked.now[0] if name == "NOW" else name for name in cited]
        return verdict(clause(asked.asks, "pass", *refs, whole_list=True))

    case(('Tap "Less"', "it is shorter than at the start"))
    with messages(verifier=verifier) as model:
        long = "<button onclick='tall.remove()'>Less</button><p id=tall style='padding-top:1500px'>End</p>"
        assert run(model, b=long, a=long).statuses("a") == [status]
