"""Running cases on the demo's simulated phones.

with running(defects={"android": {"wrong_total"}}) as phones:
    ran = run(phones, 'Tap "Cart" => "Your cart is empty" is shown')
"""

from pathlib import Path

import yaml
from support import twinrun, write

from twinrun.demo.catalog import APP_ID

# These phones answer at once. With a slow variation or latency, pass `timing=PATIENT`.
QUICK = {"quiet": 0.01, "change": 0.05, "patience": 0.05}
PATIENT = {"quiet": 0.15, "change": 0.6, "patience": 1}


def project(phones, config="", *, timing=QUICK, side="", folder="."):
    """Write twinrun.toml. `config` goes first, so it may hold keys and tables; `side` goes into each side's table."""
    text = f"{config}\n[timing]\n" + "".join(f"{name} = {seconds}\n" for name, seconds in timing.items())
    for name, phone in phones.items():
        text += f'[sides.{name}]\nplatform = "{phone.platform}"\nserver = "{phone.url}"\napp = "{APP_ID}"\n{side}\n'
    return write(Path(folder, "twinrun.toml"), text)


def case(*steps, name="case"):
    """Write a case. A step is `action`, `action => expectation` or `=> expectation`."""
    parts = [dict(zip(("do", "expect"), map(str.strip, step.split("=>")), strict=False)) for step in steps]
    document = {"title": name, "steps": [{key: text for key, text in part.items() if text} for part in parts]}
    return write(f"cases/{name}.yaml", yaml.safe_dump(document, allow_unicode=True))


def run(phones, *steps, config="", timing=QUICK, side="", options=()):
    """Run these steps as one case, with any other cases that are already in cases/."""
    project(phones, config, timing=timing, side=side)
    if steps:
        case(*steps)
    return twinrun("run", "--json", *options)


# Cases that walk the shop and expect nothing, so that whatever they report comes from comparing the two sides.
TOURS = {
    "catalog": ['Tap "Cart"', 'Tap "Shop"'],
    "sort": ['Tap "Sort"', 'Tap "Lowest price"'],
    "jacket": ['Tap "Rain Jacket"'],
    "product": ['Tap "Trail Backpack"', 'Tap "Ember"'],
    "add": ['Open the link "shop://product/mug"', 'Tap "Moss"', 'Tap "More"', 'Tap "Add to cart"', 'Tap "Cart"'],
    "remove": ['Open the link "shop://cart?add=all"', 'Tap "Remove" next to "Hiking Boots"'],
    "empty": ['Open the link "shop://cart?add=mug"', 'Tap "Empty cart"', "Accept the alert"],
    "restart": ['Open the link "shop://cart?add=mug"', "Restart the app", 'Tap "Cart"'],
    "sign_in": [
        'Tap "Account"',
        'Type "hiker@example.com" into "Email"',
        'Type "short" into "Password"',
        'Tap "Log in"',
    ],
    "order": [
        'Open the link "shop://cart?add=mug"',
        'Tap "Checkout"',
        'Tap "Express"',
        'Tap the "Gift wrap" switch',
        'Type "1 Pier Road" into "Address"',
        'Tap "Place order"',
    ],
}
# The tour that passes each defect.
TOUR_OF = {
    defect: tour
    for tour, defects in {
        "catalog": "wrong_digit wrong_count missing_row duplicate_row raw_key ellipsis crash_on_launch",
        "sort": "wrong_order missing_option",
        "jacket": "wrong_screen",
        "product": "wrong_label missing_control wrong_default wrong_picture offscreen_text covered_text invisible_text",
        "add": "dead_button no_toast double_add wrong_colour wrong_total",
        "remove": "stale_badge undeleted_row wrong_row",
        "empty": "no_alert disabled_button",
        "restart": "lost_cart",
        "sign_in": "wrong_state lost_input wrong_message no_validation",
        "order": "crash_on_tap dead_switch missing_fee missing_text cart_kept",
    }.items()
    for defect in defects.split()
}
