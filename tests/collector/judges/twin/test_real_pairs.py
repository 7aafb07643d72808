"""One screen as real iOS and Android builds gave it, with no screenshots. The labels are model-labelled."""

from typing import NamedTuple

import pytest
from trees import arrived_at, boxed, judged, titles


class Label(NamedTuple):
    differ: tuple[str, ...] = ()  # words of each real difference
    doubtful: tuple[str, ...] = ()  # real too, but only pixels could prove them, so a review will do
    harmless: tuple[str, ...] = ()  # words that no divergence may have


LABELS = {
    "ctmobile_welcome": Label(),
    "ctmobile_addnote": Label(),
    "ctmobile_notesempty": Label(),
    "ctmobile_submitdialog": Label(),
    "ctmobile_login": Label(),
    "ctmobile_registration": Label(),
    "rnpaper_checkbox": Label(),
    "ctmobile_locationdenied": Label(differ=("Location disabled", "To use GPS check-in", "Go to settings")),
    "ctmobile_jobs": Label(differ=("QA test site", "“1”")),
    "ctmobile_thememenu": Label(differ=("5",), harmless=("Auto", "Light", "Dark")),
    "mydemo_product": Label(
        differ=("Backpack - Black",), doubtful=("GreenColor", "BlueColor"), harmless=("“Products”",)
    ),
    "mydemo_catalog": Label(differ=("- Black", "- Green", "- Orange", "- Red"), harmless=("different screens",)),
    "wdiodemo_forms": Label(differ=("“Forms”", "“Menu”"), harmless=("Active", "Type something")),
}


def test_every_pair_has_a_label(corpus):
    assert {path.stem.removesuffix("_ios") for path in corpus.glob("tree_pairs/*_ios.xml")} == set(LABELS)


@pytest.mark.parametrize("pair", LABELS)
def test_the_verdict_agrees_with_the_label(corpus, pair):
    def told(*kinds):
        return " ".join(f"{d.title} {d.detail}" for d in step.differences if d.kind in kinds)

    label, paths = LABELS[pair], {side: corpus / f"tree_pairs/{pair}_{side}.xml" for side in ("ios", "android")}
    step = judged(**{side: arrived_at(path.read_text(encoding="utf-8")) for side, path in paths.items()})
    assert step.twin in (["diverged"] if label.differ else ["same", "review"]), titles(step)
    assert [words for words in label.differ if words not in told("divergence")] == []
    assert [words for words in label.doubtful if words not in told("divergence", "review")] == []
    assert [words for words in label.harmless if words in told("divergence")] == []


def test_the_real_login_screens_differ_only_once_a_letter_is_lost(corpus):
    trees = {side: (corpus / f"screens/trees/theapp_{side}_login.xml").read_text() for side in ("ios", "android")}
    assert judged(**trees).twin in ("same", "review")  # iOS gives the button's test id in place of its words
    step = judged(**trees | {"android": trees["android"].replace("alice", "alic")})
    assert titles(step) == ["username is “alice” on iOS and “alic” on Android"]
    assert "username" in boxed(step, "android")
