"""A ferry line's app, written twice: with Vant in Vue, and with Ant Design Mobile in React."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import built, files, npm, pictures

VANT_KIT = ["vant@4.10.2", "vue@3.5.49"]
ANTD_KIT = ["antd-mobile@5.43.0", "antd-mobile-icons@0.3.0", "react@18.3.1", "react-dom@18.3.1"]
BUNDLE = "esbuild vant.js antd.jsx --bundle --minify --jsx=automatic --outdir=out --log-level=error"


@contextmanager
def serve():
    pages = built("vant", npm("vant", *VANT_KIT, *ANTD_KIT, "esbuild@0.28.2"), BUNDLE)
    with files({"/pictures/": pictures(), "/": pages}) as address:
        yield {"site": address}


CASES = {
    "Find": ['Type "sandry" into "Find an island"', 'Type "atlantis" into "Find an island"'],
    "Book": [
        'Tap "Great Sandry"',
        'Tap "Evening"',
        'Tap "Afternoon"',
        'Tap "16:20"',
        'Tap "Lounge"',
        'Tap "Bicycle"',
        'Tap "Breakfast"',
        'Tap "Continue"',
        'Tap "I accept the conditions"',
        'Tap "Book"',
        'Type "Sample Sailor" into "As on your passport"',
        'Type "07700 900123" into "For delays only"',
        'Tap "Book"',
        'Tap "Pay"',
    ],
    "Tickets": [
        'Tap "Tickets"',
        'Tap "Used"',
        'Tap "Coming", then tap "Great Sandry"',
        'Tap "Manage"',
        'Tap "Leave it"',
    ],
    "Help": ['Tap "Help"', 'Tap "Can I bring a car?"', 'Tap "What if it is stormy?"'],
    "Account": ['Tap "Account"', 'Tap the "Offers by email" switch', 'Tap the "Tide warnings" switch', 'Tap "Wallet"'],
    "Feedback": ['Tap "Account", then tap "Feedback"', 'Type "Calm sea and a kind crew" into "Tell us more"'],
}
VANT, ANTD = Build("vant", "{site}/?kit=vant"), Build("antd", "{site}/?kit=antd")
APP = App(
    serve,
    CASES,
    [
        Pair("kits", VANT, ANTD, defects=100),
        Pair("vant-sizes", Build("small", VANT.url, (360, 740)), Build("large", VANT.url, (430, 932)), defects=55),
        Pair("antd-sizes", ANTD, Build("large", ANTD.url, (430, 932)), defects=50),
        Pair("same", ANTD, Build("again", ANTD.url), alike=True, defects=50),
    ],
)
