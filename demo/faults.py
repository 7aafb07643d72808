"""What can be switched on, for each phone: defects, which must be reported, and variations, which must not.

Quirks are the phone's own: the ways in which real ones are awkward to drive.
"""

from typing import Literal, NamedTuple


class Defect(NamedTuple):
    seen_in: Literal["text", "state", "pixels"]  # the last leaves the page source as it was
    description: str


DEFECTS = {
    # The catalog.
    "wrong_digit": Defect("text", "The catalog prices the Steel Bottle at $14.80 instead of $14.50."),
    "wrong_count": Defect("text", 'The catalog says "9 items" above its ten.'),
    "missing_row": Defect("text", "The catalog lacks its last row, which is below the fold."),
    "duplicate_row": Defect("text", "The catalog lists the Camp Mug twice."),
    "raw_key": Defect("text", "The Dome Tent's row shows a translation key instead of its description."),
    "ellipsis": Defect("text", "Descriptions in the catalog are cut short with an ellipsis."),
    "wrong_order": Defect("text", "Sorting by price compares text, so $149.00 comes before $18.00."),
    "missing_option": Defect("text", 'The sort menu lacks "Name".'),
    "wrong_screen": Defect("text", "Tapping the Rain Jacket opens the Dome Tent."),
    # A product.
    "wrong_label": Defect("text", '"Quantity" reads "Amount".'),
    "missing_control": Defect("text", 'The Trail Backpack lacks its "Ocean" swatch.'),
    "wrong_default": Defect("text", "The quantity starts at 2."),
    "wrong_picture": Defect("pixels", "The picture keeps its first colour when another is chosen."),
    "offscreen_text": Defect("text", '"In stock" is pushed off the side of the screen.'),
    "covered_text": Defect("text", "A blank panel covers the product's price."),
    "invisible_text": Defect("text", "The product's description is drawn in the background's colour."),
    "dead_button": Defect("text", '"Add to cart" does nothing.'),
    "no_toast": Defect("text", '"Added to cart" never comes.'),
    "double_add": Defect("text", '"Add to cart" adds twice the quantity.'),
    # The cart.
    "wrong_colour": Defect("text", "The cart ignores the colour that was chosen."),
    "wrong_total": Defect("text", "The cart's total counts each row once, whatever its quantity."),
    "stale_badge": Defect("text", "The count on the Cart tab does not go down when a row is removed."),
    "undeleted_row": Defect("text", "Removing the last of several rows changes the total but leaves the row."),
    "wrong_row": Defect("text", "Remove takes out the first row, whichever was asked for."),
    "no_alert": Defect("text", '"Empty cart" does not ask first.'),
    "disabled_button": Defect("state", '"Checkout" is disabled.'),
    "lost_cart": Defect("text", "The cart is empty after a restart."),
    "crash_on_tap": Defect("state", 'The app crashes when "Checkout" is tapped.'),
    "crash_on_launch": Defect("state", "The app crashes as it starts."),
    # Signing in.
    "wrong_state": Defect("state", '"Remember me" starts switched on.'),
    "lost_input": Defect("text", "A failed sign-in clears the email address."),
    "wrong_message": Defect("text", 'A wrong password gives "Something went wrong".'),
    "no_validation": Defect("text", "A wrong password signs in."),
    # Checking out.
    "dead_switch": Defect("state", '"Gift wrap" cannot be switched on.'),
    "missing_fee": Defect("text", "Express delivery is not added to the total."),
    "missing_text": Defect("text", "The confirmation has no order number."),
    "cart_kept": Defect("text", "The cart is still full after an order."),
}

VARIATIONS = {
    "small_screen": "A smaller phone, which shows less of each screen.",
    "large_screen": "A larger phone, which shows more.",
    "font_scale": "Text is 15% larger.",
    "dark_mode": "The phone starts in dark mode.",
    "slow_animation": "Each screen takes 0.6 s to rise into place.",
    "spinner": "Each screen shows a spinner for 0.6 s first.",
    "running_clock": "The status bar's clock counts seconds.",
    "late_pixels": "The screenshot lags the tree by 0.4 s.",
    "blinking_caret": "The caret in a focused field blinks.",
    "extra_wrappers": "Every element sits in two more containers.",
    "other_ids": "Elements have different ids.",
    "spaces": "Texts hold no-break and narrow spaces.",
    "upper_case": "Buttons are labelled in capitals.",
    "split_text": 'A text such as "Colour: Moss" is two nodes.',
    "keyboard": "A hardware keyboard is attached, so none comes up on the screen.",
    "order_numbers": "Each order gets a random number.",
    "timestamps": "An order shows the real time, with seconds.",
}

# Those that last are counted in looks and not in seconds, so that a test means the same on a busy machine.
QUIRKS = {
    "uneven_source": "A page source takes up to 40 ms, and never the same time twice.",
    "stale_screenshot": "The first screenshot after a touch is of the screen before it.",
    "splash": "The app shows only its name for its first three page sources.",
    "location_prompt": "The system asks for the location permission when Stores is first opened.",
    "covering_keyboard": "The keyboard lies over the page, which does not make room for it.",
    "deep_tree": "On iOS, a page lies deeper than XCUITest reads unless it is asked to.",
    "more_windows": "On Android, the system's bars and the keyboard are in the source when all windows are asked for.",
    "revival": "Android starts the app again at once when it crashes.",
}
