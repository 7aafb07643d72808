"""What a prose version of the demo suite asks of the model, against asking every role at every step.

These figures are computed, not billed. A scripted stand-in answers, so they say nothing of accuracy, and a real model
may take more turns. Text is counted at 3.5 characters a token and every call at 400 output tokens, on both sides.
"""

import json
import os
import re
from collections import Counter
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import timing  # noqa: F401 - it puts the tests' helpers on the path

from messages_server import NEXT, OUTPUT_TOKENS, clause, following, image_tokens, messages, text_tokens, verdict
from phones import case, run

from twinrun.collector.claude.budget import price
from twinrun.collector.claude.comparator import Comparator
from twinrun.collector.claude.reasoner import Task
from twinrun.collector.claude.verifier import Verifier
from twinrun.collector.config.packs import SHIPPED, load_pack
from twinrun.collector.config.settings import ModelConfig
from twinrun.collector.judges.context import Context
from twinrun.demo.example import BUILDS
from twinrun.demo.phones import running
from twinrun.store.database import Store
from twinrun.store.reading import read_attempts
from twinrun.store.records import Check

MODEL = ModelConfig().name
CART = "shop://cart?add=backpack,tent,lantern"
BOOTS = "shop://cart?add=boots"
SETTINGS = '[secrets]\npassword = { env = "TWINRUN_DEMO_PASSWORD" }\n'

# The demo's six cases, step for step: the action, what the stand-in does for it, the expectation, and what proves it.
SUITE = {
    "Sort the catalog by price": [
        ("Open the app", [], "the catalog lists a backpack, a mug and a bottle", "Backpack.*Mug.*Bottle"),
        ("Bring up the sorting options", [("tap", '"Sort"')], "a menu offers ways to sort", "Sort by"),
        (
            "Sort with the cheap things at the start",
            [("tap", "Lowest")],
            "the mug precedes the compass",
            "Mug.*Compass",
        ),
    ],
    "Choose a colour": [
        ("Go to the backpack's page", [("tap", "Trail Backpack")], "it comes in green to begin with", "Colour: Moss"),
        ("Switch to the orange one", [("tap", "Ember")], "the colour's name and the picture change", "Colour: Ember"),
    ],
    "Buy two mugs": [
        ("Find the mug and raise its quantity to two", [("tap", "Camp Mug"), NEXT, ("tap", '"More"')], "", ""),
        ("Add them to the cart", [("tap", "Add to cart")], "a message confirms it", "Added to cart"),
        (
            "Go to the cart",
            [("tap", '"Cart"')],
            "it holds two mugs and the total is $19.98",
            r'Qty 2.*19.98" id="total',
        ),
    ],
    "Remove an item from the cart": [
        (f"Fill the cart through {CART}", [("open_link", "", CART)], "the total comes to $202.99", r"\$202.99"),
        (
            "Remove the tent",
            [("tap", ("Dome Tent", "Remove"))],
            "the tent is gone and the total drops to $53.99",
            r"^(?!.*Tent).*\$53.99",
        ),
    ],
    "Sign in": [
        ("Go to the account page", [("tap", '"Account"')], "it asks the user to sign in", "Sign in to"),
        (
            "Give the test account's email and password",
            [("type", "Email", "hiker@example.com"), ("type", "Password", "{password}")],
            "",
            "",
        ),
        ("Submit the form", [("tap", '"Log in"')], "the user is welcomed, with no error", "Welcome back"),
    ],
    "Place an order": [
        (
            f"Put boots in the cart through {BOOTS} and begin to check out",
            [("open_link", "", BOOTS), NEXT, ("tap", '"Checkout"')],
            "the total comes to $95",
            r'95.00" id="total',
        ),
        ("Ask for the faster delivery", [("tap", "Express")], "the total goes up by $7.50", r"\$102.50"),
        (
            "Give a valid address and place the order",
            [("type", "Address", "1 Pier Road"), ("hide_keyboard", ""), NEXT, ("tap", "Place order")],
            "the order is confirmed, with $102.50 paid",
            r"Paid \$102.50",
        ),
    ],
}
STEPS = [step for steps in SUITE.values() for step in steps]


def verifier(asked):
    name, lines = asked.now
    pattern = next(proof for _, _, expect, proof in STEPS if expect == asked.asks)
    found = re.search(pattern, lines, re.DOTALL)
    # A pass cites the line where its proof ends.
    cited = lines[lines.rfind("\n", 0, found.end() - 1) + 1 :].split()[0] if found and found[0] else name
    cited = cited if cited.startswith(name) else name
    return verdict(clause(asked.asks, "pass" if found else "fail", cited))


def baseline():
    """The same prompts with whole screenshots and no cache: a reasoner and a verifier a side, and a comparator."""
    used, pack = Counter(), load_pack(SHIPPED / "shop")
    with Store(Path("twinrun.db")) as store:
        for attempt in read_attempts(store, 1):
            for place, step in enumerate(attempt.steps):
                if step.phase != "step":
                    continue
                context = Context(pack, {side: side for side in step.evidence}, attempt.steps[:place])
                twin = Comparator(step, Check("twin", tuple(step.evidence), "pass"), context)
                asked = [(twin.question(), [evidence.after for evidence in step.evidence.values()])]
                for side, evidence in step.evidence.items():
                    asked.append((Task(side, evidence, context).question(evidence.before)[0], [evidence.before]))
                    asked.append((Verifier(step, side, context).question(), [evidence.before, evidence.after]))
                for question, screens in asked:
                    schema = json.dumps(question.schema.model_json_schema())
                    texts = [schema, question.system, *(p for p in question.parts if type(p) is str)]
                    used["calls"] += 1
                    used["text"] += text_tokens("".join(texts))
                    used["image"] += sum(image_tokens(seen.screenshot.size) for seen in screens)
    used["cost"] = price(MODEL, used["text"] + used["image"], OUTPUT_TOKENS * used["calls"])
    return used


def spent(model, phones):
    model.requests.clear()
    ran = run(phones, config=model.config(SETTINGS))
    image = sum(image_tokens(image.size) for asked in model.requests for image in asked.images)
    text = sum(count for asked in model.requests for kind, count in asked.usage.items() if "input" in kind) - image
    results = [side for step in ran.json["steps"] for side in step["sides"].values()]
    assert not any(side["reason"] for side in results), "a step was blocked, so the count would be too low"
    return Counter(calls=len(model.requests), image=image, text=text, cost=ran.json["model"]["cost_usd"])


def show(name, used, against=None):
    line = f"{name:<34}{used['calls']:>4} calls {used['image']:>8,} image {used['text']:>8,} text  ${used['cost']:.3f}"
    shares = against and f"  {used['image'] / against['image']:.0%} of the image tokens, "
    print(line + (f"{shares}{used['cost'] / against['cost']:.0%} of the cost" if against else ""))


def main():
    os.environ |= {"ANTHROPIC_API_KEY": "dummy", "TWINRUN_DEMO_PASSWORD": "trail-mix-2468"}
    build = [*BUILDS.values()][-1]
    variations = {side: {"order_numbers", "running_clock"} for side in build}
    reasoner = following({do: moves for do, moves, _, _ in STEPS})
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        running(defects=build, variations=variations) as phones,
        messages(reasoner=reasoner, verifier=verifier) as model,
    ):
        for title, steps in SUITE.items():
            case(*(f"{do} => {expect}" for do, _, expect, _ in steps), name=title)
        first, roles = spent(model, phones), Counter(asked.role for asked in model.requests)
        everything = baseline()
        print(f"{len(STEPS)} prose steps on two simulated phones, priced as {MODEL}. Computed, not billed.")
        show("Every role at every step", everything)
        show("First run", first, everything)
        print(f"{'':<34}{', '.join(f'{count} to the {role}' for role, count in roles.items())}")
        show("Second run, app unchanged", spent(model, phones))
        phones["android"].install(build["android"] | {"wrong_picture"}, variations["android"])
        show("Third run, one picture wrong", spent(model, phones))
        for asked in model.requests:
            print(f"{'':<34}{asked.role}: {re.findall('(?m)^(?:THIS STEP|Step): (.*)', asked.text)[-1]}")


if __name__ == "__main__":
    main()
