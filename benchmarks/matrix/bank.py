"""A small bank and its port, in Chromium. `?change=NAME` gives the port one defect or one harmless variation."""

import contextlib
import tempfile
from pathlib import Path
from urllib.parse import urlencode

from support import serving, twinrun, write

from .tally import of_document

PAGES = Path(__file__).with_name("bank_pages")
CASES = {
    "transfer": """# Send money
1. Tap the "Transfer" tab
   - Expect: "New transfer" is shown
2. Select "Savings" in "From"
3. Select "José Núñez" in "Payee" and type "1250.50" into "Amount"
4. Tap "Instant"
   - Expect: "Fee: $1.50" is shown
5. Check "I trust this person" and tap "Review"
   - Expect: "Confirm transfer" is shown
6. Tap "Send"
   - Expect: "Your money" is shown
7. Tap the "Transfer" tab
""",
    "validation": """# Correct a transfer
1. Tap the "Transfer" tab
2. Check "I trust this person" and tap "Review"
   - Expect: "Pick someone to pay" is shown
3. Select "Maya Okafor" in "Payee", then type "9000" into "Amount", then tap "Review"
   - Expect: "Not enough funds" is shown
4. Type "40" into "Amount" and type "March dinner" into "Reference"
5. Tap "Review"
   - Expect: "Confirm transfer" is shown
6. Tap "Cancel"
7. Tap "Start over"
   - Expect: "Amount" is empty
""",
    "statement": """# Find a payment
1. Tap the "Statement" tab
   - Expect: "30 transactions" is shown
2. Select "Money out" in "Show"
3. Type "harbour" into "Search"
   - Expect: "Harbour Dental" is shown
4. Tap "Details"
5. Tap "Close"
6. Type "zebra" into "Search"
   - Expect: "0 transactions" is shown
""",
    "card": """# Manage the card
1. Tap the "Card" tab
2. Turn on "Freeze card"
   - Expect: "Status: frozen" is shown
3. Tap "Charges"
4. Tap "Delete" next to "Gym"
5. Tap "Stop paying"
   - Expect: "Order stopped" is shown and "Gym" is not shown
6. Uncheck the checkbox next to "Rent"
""",
}
DEFECTS = {
    "transfer": [
        "default date is a day early",
        "no default speed",
        "consent is ticked at first",
        "review is never disabled",
        "wrong placeholder",
        "available sum is stale",
        "both radios stay on",
        "wrong fee",
        "cents are dropped",
        "no thousands separator",
        "payer and payee are swapped",
        "accents are lost",
        "arrival is a day late",
        "charge row is missing",
        "total omits the fee",
        "wrong account is debited",
        "debited twice",
        "no toast",
        "wrong sum in toast",
        "form is kept after sending",
    ],
    "validation": [
        "payee is not required",
        "error is reworded",
        "errors under the wrong fields",
        "errors are white on white",
        "overdraft is allowed",
        "error clears the field",
        "old error stays",
        "reference is cut short",
        "reference is masked",
        "cancel empties the form",
        "reset keeps the payee",
        "dialog buttons change places",
    ],
    "statement": [
        "minus sign is lost",
        "dates are a day early",
        "oldest first",
        "last row is missing",
        "row is repeated far down",
        "wrong amount far down",
        "pending mark is lost",
        "filter is inverted",
        "count ignores the filter",
        "search minds case",
        "wrong plural",
        "details of the next row",
        "posting time is in UTC",
        "leading zeros are lost",
        "dialog does not close",
        "no empty state",
    ],
    "card": [
        "tab mark does not move",
        "slider starts elsewhere",
        "wrong progress",
        "paused order looks active",
        "total counts paused orders",
        "switch does not move",
        "dependent switch stays enabled",
        "decimal comma",
        "undefined in the question",
        "no confirmation",
        "wrong order is stopped",
    ],
}
VARIATIONS = {
    "transfer": ["small cents", "number field", "drawn checkbox", "longer toast", "bottom sheet", "dark theme"],
    "validation": ["labels above fields", "capitals", "large text"],
    "statement": ["page scrolls under sticky tabs", "slow tabs", "icons in buttons", "dialog has no role"],
    "card": ["tabs at the bottom", "shorter toast", "fading in", "text for screen readers"],
}


def run(name, case):
    with serving(PAGES) as url, tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        sides = {
            "original": ("original.html", [1000, 800]),
            "port": (f"port.html?{urlencode({'change': name})}", [420, 760]),
        }
        tables = (
            f'[sides.{side}]\nplatform = "web"\nurl = "{url}/{page}"\nviewport = {size}\n'
            for side, (page, size) in sides.items()
        )
        write("twinrun.toml", "".join(tables))
        write("cases/bank.md", CASES[case])
        return twinrun("run", "--json").json


def trials():
    for case in CASES:
        for name in ("sound port", *DEFECTS[case], *VARIATIONS[case]):
            yield of_document(name, name in DEFECTS[case], case, run(name, case))
