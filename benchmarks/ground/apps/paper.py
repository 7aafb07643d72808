"""A walkers' log made with React Native Paper on the web: Material 2 with its iOS controls, and Material 3."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import built, files, npm, pictures

KIT = ["react-native-paper@5.15.4", "react-native-web@0.22.0", "react@19.3.1", "react-dom@19.3.1"]
PARTS = ["react-native-safe-area-context@5.6.1", "react-native-vector-icons@10.3.0", "esbuild@0.28.2"]
BUNDLE = """esbuild app.jsx --bundle --minify --jsx=automatic --outfile=bundle.js --log-level=error
    --alias:react-native=react-native-web --resolve-extensions=.web.js,.js,.jsx,.json
    --loader:.js=jsx --loader:.png=dataurl --loader:.ttf=empty --define:global=window --define:__DEV__=false"""


@contextmanager
def serve():
    modules = npm("paper", *KIT, *PARTS, "@fontsource/roboto@5.2.5", "--legacy-peer-deps")
    with files({"/lib/": modules, "/pictures/": pictures(), "/": built("paper", modules, BUNDLE)}) as address:
        yield {"site": address}


CASES = {
    "Find": [
        'Tap "Easy grade"',
        'Tap "Hard grade"',
        'Type "ra" into "Search trails"',
        'Type "volcano" into "Search trails"',
    ],
    "Walk": [
        'Tap "Granite Stair"',
        'Tap "Weather"',
        'Tap "Photos"',
        'Tap "Keep"',
        'Tap "Log a walk"',
        'Type "3 hours" into "Minutes"',
        'Type "205" into "Minutes"',
        'Type "Mist above the ford" into "Notes"',
        'Tap "Muddy"',
        'Tap "Share with the club"',
        'Tap "Save walk"',
        'Tap "Add it"',
        'Tap "Distance"',
        'Tap "Next"',
    ],
    "Pack": ['Tap "Kit"', 'Tap "Understood"', 'Tap "Head torch"', 'Tap "Rain shell"', 'Tap "Winter extras"'],
    "Club": ['Tap "Club"', 'Tap "Dawn on the crest"', 'Tap "Join"', 'Tap "Remind me"', 'Tap "Never mind"'],
    "Account": ['Tap "Me"', 'Tap "Share my position"', 'Tap "Offline maps"', 'Tap "Badges"'],
}
IOS, MD = Build("ios", "{site}/?look=ios"), Build("md", "{site}/?look=md")
APP = App(
    serve,
    CASES,
    [
        Pair("looks", IOS, MD, defects=100),
        Pair("sizes", Build("small", MD.url, (360, 740)), Build("large", MD.url, (430, 932)), defects=55),
        Pair("same", IOS, Build("again", IOS.url), alike=True, defects=50),
    ],
)
