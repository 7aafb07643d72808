"""A tester's sentences on the demo's phones, whose lists scroll and hold their headings as rows."""

from phones import run

from twinrun.demo.phones import running


def test_a_first_draft_runs_on_both():
    steps = (
        'Tap Sort, then tap "Lowest price" => the products are sorted by price and "Camp Mug" is the first product',
        'Remember the price of "Camp Mug" as price => 10 products are shown',
        'Tap the image of "Camp Mug" and tap the Add to cart button => the cart badge shows "1"',
        'Open the cart => the cart contains "Camp Mug" and the total is "{price}"',
        "Go to the Account tab => I am on the Account screen",
    )
    with running() as phones:
        ran = run(phones, *steps)
    assert ran.statuses("ios") == ran.statuses("android") == ["pass"] * len(steps)
