"""The defect matrix.

Name subjects to run only those: trees, widgets, cross, bank, phones, remembered, both.
"""

import os
import sys

import timing  # noqa: F401 - for the tests' builders

from matrix import bank, both_phones, demo_phones, real_trees, tally
from matrix.cross_platform.trials import trials as cross_trials
from matrix.stock_widgets.trials import trials as widget_trials
from support import CORPUS

SUBJECTS = {
    "trees": ("Real page sources", lambda: real_trees.trials(CORPUS)),
    "widgets": ("Stock widgets, iOS against Android", widget_trials),
    "cross": ("React Native and Flutter", cross_trials),
    "bank": ("A bank and its port in Chromium", bank.trials),
    "phones": ("Demo phones, first run", demo_phones.trials),
    "remembered": ("Demo phones, remembered run", demo_phones.remembered_trials),
    "both": ("Demo phones, on both sides", both_phones.trials),
}


def main(names=()):
    os.environ["ANTHROPIC_API_KEY"] = "dummy"  # for the stand-in on loopback
    rows, wrong = [], []
    for name in names or SUBJECTS:
        if name == "trees" and not CORPUS.exists():
            print(f"Real page sources are left out: there is no corpus at {CORPUS}.")
            continue
        title, make = SUBJECTS[name]
        trials = list(make())
        rows.append(tally.summary(title, trials))
        wrong += [f"{title}: {line}" for line in tally.wrong(trials)]
    print(tally.HEADING, *rows, "", *wrong, sep="\n")


if __name__ == "__main__":
    main(sys.argv[1:])
