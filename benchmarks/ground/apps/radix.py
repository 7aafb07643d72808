"""A recipe box in Radix Themes: a square, classic look against a round, soft one, two sizes, and a dark look twice."""

from contextlib import contextmanager

from ..app import App, Build, Pair
from ..hosting import built, files, npm, pictures

KIT = ["@radix-ui/themes@3.3.0", "@radix-ui/react-icons@1.3.2"]
PARTS = ["react@19.1.1", "react-dom@19.1.1", "@fontsource/inter@5.2.5", "@fontsource/lora@5.2.5", "esbuild@0.28.2"]
BUNDLE = "esbuild app.jsx --bundle --minify --jsx=automatic --outdir=out --log-level=error"


@contextmanager
def serve():
    modules = npm("radix", *KIT, *PARTS)
    with files({"/lib/": modules, "/pictures/": pictures(), "/": built("radix", modules, BUNDLE)}) as address:
        yield {"site": address}


CASES = {
    "Cook": [
        'Type "soup" into "Search recipes"',
        'Tap "Leek soup"',
        'Tap "More servings"',
        'Tap "Method"',
        'Tap "Nutrition"',
        'Tap "Keep recipe"',
        'Tap "Add to list"',
        'Tap "Oat milk"',
        'Tap "Remove ticked"',
        'Tap "Remove them"',
    ],
    "Plan": [
        'Tap "Week"',
        'Tap "Next week"',
        'Tap "Plan a meal"',
        'Tap "Save meal"',
        'Type "Bean chilli" into "Dish"',
        'Tap "Lunch"',
        'Tap "Cook double"',
        'Tap "Save meal"',
    ],
    "Browse": [
        'Tap "Baking"',
        'Type "trifle" into "Search recipes"',
        'Tap "Shopping"',
        'Tap "Profile"',
        'Tap "Vegetarian"',
        'Tap "Ounces"',
        'Tap "Badges"',
        'Tap "Recipes"',
    ],
}
CLASSIC, SOFT, DARK = (Build(look, f"{{site}}/?look={look}") for look in ("classic", "soft", "dark"))
APP = App(
    serve,
    CASES,
    [
        Pair("looks", CLASSIC, SOFT, defects=78),
        Pair("sizes", Build("small", SOFT.url, (360, 740)), Build("large", SOFT.url, (430, 932)), defects=55),
        Pair("same", DARK, Build("again", DARK.url), alike=True, defects=48),
    ],
    ready="Leek soup",
)
