"""What must hold of any two screens. They are real page sources with seeded changes, and generated ones."""

import random
from dataclasses import replace

import pytest
from lxml import etree
from matrix import real_trees
from shots import blob, drawn
from trees import Cell, android, arrived_at, button, entry, icon, ios, judged, seen, switch

from twinrun.collector.config.settings import Config
from twinrun.collector.judges.oracles import step_oracles

NAMES = "Trail Backpack", "Camp Mug", "Dome Tent", "Rain Jacket", "Steel Bottle", "Wool Socks", "Head Lamp"
SEEDS = range(150)


def generated(seed):
    """The rows of a screen, with repeats among them, since those are what pairing gets wrong."""
    chance = random.Random(seed)

    def row():
        name, price = chance.choice(NAMES), f"${chance.randint(1, 12)}.50"
        return chance.choice(
            [
                [name],
                [name, price],
                [name, price, button("Add")],
                [f"Total for {name}: {price}"],
                [name, switch(checked=chance.random() < 0.5)],
                [entry(chance.choice(("", price)), hint=name)],
                [name, icon("Share")],
            ]
        )

    return [["Your order"], *(row() for _ in range(chance.randint(2, 9)))]


def broken(seed):
    """The same screen with a row lost, added, replaced or moved."""
    chance, rows, stranger = random.Random(f"broken {seed}"), generated(seed), generated(-1 - seed)[1]
    taken = rows.pop(at := chance.randrange(1, len(rows)))
    place, put = chance.choice([(at, []), (at, [stranger, taken]), (at, [stranger]), (1, [taken])])
    return [*rows[:place], *put, *rows[place:]]


def split(rows):
    """Each text that has a row to itself becomes two nodes on that line."""
    return [row[0].split(" ", 1) if len(row) == 1 and isinstance(row[0], str) else row for row in rows]


def merged(rows):
    """Each row of plain texts becomes one node."""
    return [row if any(isinstance(cell, Cell) for cell in row) else [" ".join(row)] for row in rows]


def wrapped(source):
    real_trees.wrap(tree := etree.fromstring(source))
    return real_trees.source(tree)


def twin(**sources):
    return judged(**{side: arrived_at(source) for side, source in sources.items()})


def told(step):
    """The verdict and what each side has boxed, whatever the order of the sides."""
    found = {
        (d.kind, d.sort, frozenset((mark.side, frozenset(mark.boxes)) for mark in d.marks)) for d in step.differences
    }
    return step.twin, found


@pytest.fixture(scope="module")
def real(corpus):
    return real_trees.screens(corpus)


def with_defects(real, each=3):
    for name, tree in real.items():
        for change in random.Random(name).sample(list(real_trees.DEFECTS), each):
            for mutant, _ in real_trees.mutants(tree, change, name, 1):
                yield f"{name}, {change}", real_trees.source(tree), mutant


def test_a_real_screen_against_itself_is_the_same(real):
    # The comment makes them two files, so that the judge has to compare them.
    steps = {name: twin(a=(one := real_trees.source(tree)), b=f"{one}<!-- -->") for name, tree in real.items()}
    assert {name: step.twin for name, step in steps.items() if step.twin != "same"} == {}


def test_a_generated_screen_is_the_same_on_both_platforms():
    assert [n for n in SEEDS if twin(a=ios(*generated(n)), b=android(*generated(n))).twin != "same"] == []


def test_swapping_real_sides_mirrors_the_result(real, corpus):
    pairs = [
        (path.stem, path.read_text("utf-8"), path.with_name(path.name.replace("_ios", "_android")).read_text("utf-8"))
        for path in sorted(corpus.glob("tree_pairs/*_ios.xml"))
    ]
    pairs += with_defects(real)
    assert [name for name, a, b in pairs if told(twin(a=a, b=b)) != told(twin(b=b, a=a))] == []


def test_swapping_generated_sides_mirrors_the_result():
    pairs = {seed: (ios(*generated(seed)), android(*broken(seed))) for seed in SEEDS}
    assert [seed for seed, (a, b) in pairs.items() if told(twin(a=a, b=b)) != told(twin(b=b, a=a))] == []


@pytest.mark.parametrize("change", ["text split into nodes", "extra wrappers"])
def test_splitting_merging_or_wrapping_real_nodes_is_no_difference(real, change):
    def verdicts(whole, other):
        return twin(a=whole, b=other).twin, twin(a=other, b=whole).twin  # a split, seen from its far side, is a merge

    found = {
        (name, was): verdicts(real_trees.source(tree), mutant)
        for name, tree in real.items()
        for mutant, was in real_trees.mutants(tree, change, f"{name} again", 2)
    }
    assert {where: both for where, both in found.items() if both != ("same", "same")} == {}


def test_wrapping_real_nodes_hides_no_defect(real):
    steps = {name: (twin(a=a, b=b), twin(a=a, b=wrapped(b))) for name, a, b in with_defects(real)}
    assert [name for name, (bare, in_wrappers) in steps.items() if bare.twin != in_wrappers.twin] == []


@pytest.mark.parametrize("rows", [generated, broken])
@pytest.mark.parametrize(
    "reshaped",
    [lambda rows: android(*split(rows)), lambda rows: android(*merged(rows)), lambda rows: wrapped(android(*rows))],
    ids=["split", "merged", "wrapped"],
)
def test_splitting_merging_or_wrapping_generated_nodes_changes_no_verdict(reshaped, rows):
    def verdicts(seed):
        return [twin(a=ios(*generated(seed)), b=b).twin for b in (android(*rows(seed)), reshaped(rows(seed)))]

    assert {seed: both for seed in SEEDS if len(set(both := verdicts(seed))) > 1} == {}


def stays_failed(expect="", **sides):
    """Whether a step that does not pass has all its findings, and still does not pass, with each further oracle."""

    def with_oracles(*names):
        observations = {side: [replace(observation) for observation in given] for side, given in sides.items()}
        return judged(expect, oracles=step_oracles(Config(oracles=list(names))), **observations)

    alone = with_oracles()
    more = [with_oracles(*names) for names in (["tree"], ["visual"], ["data", "visual", "tree"])]
    kept = all({d.finding for d in alone.differences} <= {d.finding for d in step.differences} for step in more)
    return kept and (alone.outcome not in ("fail", "diverged") or all(s.outcome in ("fail", "diverged") for s in more))


def test_adding_an_oracle_never_lets_a_real_defect_pass(real):
    defects = with_defects(real, each=1)
    assert [name for name, a, b in defects if not stays_failed(a=arrived_at(a), b=arrived_at(b))] == []


def test_adding_an_oracle_never_lets_a_generated_defect_or_a_failure_pass():
    def photographed(rows):
        lines = [" ".join(getattr(cell, "text", cell) for cell in row) for row in rows]
        return [seen(android("Another screen"), "before"), seen(android(*lines), screenshot=blob(drawn(*lines)))]

    for seed in SEEDS[:8]:
        assert stays_failed(a=photographed(generated(seed)), b=photographed(broken(seed))), seed
        assert stays_failed('"Paid" is shown', a=photographed(generated(seed)), b=photographed(generated(seed))), seed
