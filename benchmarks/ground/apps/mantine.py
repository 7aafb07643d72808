"""A vet's clinic in React, drawn by two kits: Mantine and MUI."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import built, files, npm, pictures

MANTINE_KIT = ["@mantine/core@9.9.1", "@mantine/hooks@9.9.1"]
MUI_KIT = ["@mui/material@9.6.0", "@emotion/react@11.14.0", "@emotion/styled@11.14.1", "@fontsource/roboto@5.2.5"]
PARTS = ["react@19.3.1", "react-dom@19.3.1", "lucide-react@0.460.0", "esbuild@0.28.2"]
BUNDLE = "esbuild mantine.jsx mui.jsx --bundle --minify --jsx=automatic --outdir=out --log-level=error"


@contextmanager
def serve():
    modules = npm("mantine", *MANTINE_KIT, *MUI_KIT, *PARTS)
    with files({"/lib/": modules, "/pictures/": pictures(), "/": built("mantine", modules, BUNDLE)}) as address:
        yield {"site": address}


CASES = {
    "Find": ['Type "p" into "Find a pet"', 'Type "rex" into "Find a pet"'],
    "Book": [
        'Tap "Biscuit"',
        'Tap "Vaccines"',
        'Tap "Weight"',
        'Tap "Arrange a visit"',
        'Tap "Dental care"',
        'Tap "Trim claws as well"',
        'Tap "Continue"',
        'Tap "Request"',
        'Type "555 0142" into "Mobile number"',
        'Type "Chews on one side only" into "Symptoms"',
        'Tap "Request"',
        'Tap "Take it"',
    ],
    "Visits": ['Tap "Visits"', 'Tap "Past"', 'Tap "Missed"', 'Tap "Pharmacy"', 'Tap "One more pack"', 'Tap "Order"'],
    "Bills": ['Tap "Bills"', 'Tap "2"', 'Tap "Insurance claims"', 'Tap "Paying monthly"'],
    "Profile": [
        'Tap "Profile"',
        'Type "Westbury" into "Town"',
        'Tap "Monthly newsletter"',
        'Tap "Reminders by text"',
        'Tap "Change clinic"',
        'Tap "Stay here"',
    ],
}
MANTINE, MUI = Build("mantine", "{site}/?kit=mantine"), Build("mui", "{site}/?kit=mui")
SCREENS = [
    *("Find a pet", "Lasts", "Down 0.6 kg since March", "Arrange a visit"),
    *("Your visits", "Repeat medicine", "Your account", "Your details"),
]
APP = App(
    serve,
    CASES,
    [
        Pair("kits", MANTINE, MUI, defects=100),
        Pair("sizes", Build("small", MUI.url, (360, 740)), Build("large", MUI.url, (430, 932)), defects=55),
        Pair("same", MANTINE, Build("again", MANTINE.url), alike=True, defects=50),
    ],
    screens=SCREENS,
)
