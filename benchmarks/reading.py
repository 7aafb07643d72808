"""The share of the actions in written suites that code reads, and a sample of its readings for someone to check.

    python benchmarks/reading.py SUITES [--sample 100] [--seed 1] [--unread 0] [--total-only]

Each folder in SUITES is one suite. An action is the `do` of a step, in a case that expects something: a list with no
expected result anywhere is, as a rule, a README's. Read means that `plan` does not mark it as needing Claude. That is
counted with no config, and again as if each variable that a step asks for, such as `valid_email`, were defined.
"""

import argparse
import random
from contextlib import suppress
from functools import cache
from pathlib import Path
from statistics import mean

from twinrun.collector.cases import phrases
from twinrun.collector.cases.loader import read_plan
from twinrun.collector.cases.values import EveryName
from twinrun.store.errors import InputError

EVERY_NAME = EveryName()
MEANINGS = {
    "type": "put the text {text} in {target}",
    "select": "choose the option {text} in {target}",
    "go": "tap the link or tab {target}, unless this is that screen already",
    "leave": "see that {target} is empty, and clear it if not",
    "sort": "tap the column header {target}, or else choose it in the dropdown for sorting",
    "observe": "do nothing: the step's expected result is checked",
    "settle": "wait until the screen is still",
    "launch": "bring the app under test to the front",
    "launch_named": "bring the app under test to the front, if it is called {text}",
    "open_site": "open the address of the app under test, if it goes by the name {text} or no name is given",
    "restart": "reload the page, or restart the app",
    "remember": "keep the value of {target} as the variable {text}",
    "add_to_cart": "tap Add to cart next to {target}",
    "remove_from_cart": "tap Remove next to {target}",
    "log_out": "tap Log out",
    "if": "only if {target} is {text}:",
    "pause": "wait {count} s",
}


def actions_in(suite):
    for path in sorted(path for path in suite.rglob("*") if path.is_file()):
        with suppress(InputError):
            for case in read_plan([path]).cases:
                if any(step.expect for step in case.steps):
                    yield from ((step.do, bool(step.expect)) for step in case.steps if step.do and not case.problem)


def in_plain_words(command):
    unnamed = "every field" if command.verb == "leave" else "the field with the focus"
    target = f"[{command.target}]" if command.target else unnamed
    usual = " ".join([command.verb.replace("_", " "), "{target}" * bool(command.target), "{text}" * bool(command.text)])
    words = MEANINGS.get(command.verb, usual.strip()).format(
        target=target, text=f"“{command.text}”", count=command.count
    )
    return " ".join([words, *([f"onto [{command.onto}]"] if command.onto else []), *map(in_plain_words, command.then)])


@cache
def is_read(text, checked, variables=()):
    return phrases.is_sure(phrases.parse(text, variables=variables), checked=checked)


def share(name, actions, variables=()):
    read = sum(is_read(*action, variables) for action in actions)
    print(f"{name[:60]:<62}{read:>6,} of {len(actions):>6,}  {read / (len(actions) or 1):.1%}")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("suites", type=Path)
    parser.add_argument("--sample", type=int, default=100, help="readings to print")
    parser.add_argument("--unread", type=int, default=0, help="actions to print that were not read")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--total-only", action="store_true", help="print no word of any suite")
    options = parser.parse_args()
    suites = {suite.name: list(actions_in(suite)) for suite in sorted(options.suites.iterdir()) if suite.is_dir()}
    everything = [action for actions in suites.values() for action in actions]
    for name, actions in {} if options.total_only else suites.items():
        share(name, actions)
    share("All actions", everything)
    share("The same, with the variables that they ask for", everything, EVERY_NAME)
    share("Each wording once", distinct := sorted(dict(sorted(everything)).items()))
    shares = [mean(is_read(*action) for action in actions) for actions in suites.values() if actions]
    print(f"The mean of {len(shares)} suites is {mean(shares):.1%}.")
    if options.total_only:
        return
    random.Random(options.seed).shuffle(distinct)
    read = [text for text, checked in distinct if is_read(text, checked, EVERY_NAME)]
    print(
        "\nA [name] is looked for on the screen. If no element is called that, or two are, the step is not carried out."
        "\nA {name} is the value of the team's variable of that name. If there is none, the step is not carried out."
    )
    for number, text in enumerate(read[: options.sample], 1):
        meaning = "; then ".join(map(in_plain_words, phrases.parse(text, variables=EVERY_NAME)))
        print(f"\n{number}. {text!r}\n   means: {meaning}")
    for text in [text for text, _ in distinct if text not in read][: options.unread]:
        print(f"not read: {text[:200]!r}")


if __name__ == "__main__":
    main()
