"""TodoMVC: one specification and one style sheet, written again in several frameworks."""

from contextlib import contextmanager
from shutil import copytree

from ..app import App, Build, Pair
from ..hosting import files, made_once, npm

WINDOW = (600, 800)  # its pages have no layout for a phone
RIVALS = [("backbone", "angularjs"), ("react", "vue"), ("vanillajs", "knockoutjs")]
# Each names its own authors, and a row's delete button shows only under the mouse.
HIDDEN = "<style>#info p ~ p, #todo-list .destroy { display: none !important }</style>"


@contextmanager
def serve():
    examples = npm("todomvc", "todomvc@0.1.1") / "todomvc" / "examples"

    def copy(folder):
        for name in (name for names in RIVALS for name in names):
            page = copytree(examples / name, folder / name) / "index.html"
            page.write_text(page.read_text().replace("</head>", f"{HIDDEN}</head>"))

    with files({"/": made_once("todomvc-pages", f"{RIVALS} {HIDDEN}", copy)}) as address:
        yield {"site": address}


def add(title):
    return f'Type "{title}" into "What needs to be done?" and press Enter'


CASES = {
    "Errands": [
        add("Buy 2 litres of milk"),
        add("Pay the $48.20 gas bill"),
        add("Walk the dog"),
        'Tap the checkbox next to "Buy 2 litres of milk"',
        'Tap "Active"',
        'Tap "Completed"',
        'Tap "All"',
        'Type "Book the dentist" into "What needs to be done?"',
    ],
}


def pair(left, right):
    builds = (Build(name, f"{{site}}/{name}/", WINDOW) for name in (left, right))
    return Pair(f"{left}-{right}", *builds, alike=True, defects=40)


APP = App(serve, CASES, [pair(*names) for names in RIVALS])
