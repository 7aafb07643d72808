"""Icons and the marks of toggles, which each look may draw in its own way."""

import pytest
from drawn import OTHER, PLAIN, PRODUCT, arrived, is_boxed
from trees import set_aside, titles


def test_each_look_marks_a_toggle_in_its_own_way_but_one_that_is_on_has_a_mark(shoot):
    def choices(look, on, off):
        row = "<div role=radio aria-checked={} style='height: 40px'>{} <u tabindex=0 style='{}'></u></div>"
        marks = "u {float: right; width: 24px; height: 24px; cursor: pointer}"
        return shoot(look, marks, PRODUCT + row.format("true", "Dry", on) + row.format("false", "Muddy", off))

    ticks = choices(PLAIN, "background: green", "")
    assert arrived(old=ticks, new=choices(OTHER, "background: purple", "outline: 2px solid")).twin == "same"
    assert titles(arrived(old=ticks, new=choices(OTHER, "", ""))) == ["“Dry” is checked, but shows no mark on new"]


def test_an_icon_fonts_ligature_is_not_words(shoot):
    def liked(look, name, font="icons"):
        return shoot(
            look, body=f'{PRODUCT} <button id=like style="font: 24px {font}; text-transform: none">{name}</button>'
        )

    assert arrived(old=liked(PLAIN, "favorite"), new=liked(OTHER, "heart")).twin == "same"
    assert arrived('"favorite" is shown', web=liked(PLAIN, "favorite")).outcome != "pass"
    unloaded = arrived(old=liked(PLAIN, "favorite"), new=liked(PLAIN, "favorite", "serif"))
    assert unloaded.twin == "diverged" and is_boxed(unloaded, "new", liked(PLAIN, "favorite", "serif").boxes["like"])


GLYPHS = {
    "house": "M2 22V11L12 2L22 11V22Z",
    "plus": "M10 2H14V10H22V14H14V22H10V14H2V10H10Z",
    "flag": "M4 2H20L15 7L20 12H7V22H4Z",
    "bolt": "M14 1L4 14H11L9 23L20 9H13Z",
    "tee": "M2 2H22V6H14V22H10V6H2Z",
}


def with_icons(*names, paint="fill: #333"):
    """Each has a place of its own, and none is in a list."""
    icons = [f'<svg width=24 height=24 style="{paint}"><path d="{GLYPHS[name]}"/></svg>' for name in names]
    return "<h2>{} Home</h2><div>{} New trip</div><aside>{} Reported</aside>".format(*icons) + PRODUCT


@pytest.mark.parametrize(
    ("names", "twin"),
    [
        (("house", "plus", "flag"), "same"),
        (("house", "plus", "plus"), "diverged"),  # one glyph for two things
        (("house", "plus", "bolt"), "review"),  # the others are of one set
        (("tee", "flag", "bolt"), "same"),  # a set of its own
    ],
)
def test_the_other_icons_say_whether_one_should_agree(shoot, names, twin):
    old = shoot(body=with_icons("house", "plus", "flag"))
    assert arrived(old=old, new=shoot(OTHER, body=with_icons(*names))).twin == twin


def test_one_look_may_outline_the_icons_that_another_fills(shoot):
    outlined = with_icons("house", "plus", "flag", paint="fill: none; stroke: #333; stroke-width: 1.5")
    step = arrived(old=shoot(body=with_icons("house", "plus", "flag")), new=shoot(OTHER, body=outlined))
    assert (step.twin, set_aside(step)) == ("same", [])


@pytest.mark.parametrize(("tick", "twin"), [("M6 12L10 17L18 7", "same"), ("", "review")])
def test_a_checked_box_has_a_mark_in_it(shoot, tick, twin):
    box = """<p><svg role=checkbox aria-checked=true aria-label=Insure width=24 height=24><rect width=24 height=24
    fill=#1565c0 /><path d="{}" fill=none stroke=white stroke-width=3 /></svg> Insure the parcel"""
    old = shoot(body=PRODUCT + box.format("M6 12L10 17L18 7"))
    assert arrived(old=old, new=shoot(OTHER, body=PRODUCT + box.format(tick))).twin == twin


def test_a_ring_with_other_contents_is_another_icon_in_one_set(shoot):
    def page(path, margin):
        icon = f'<svg width=18 height=18 fill=none stroke=#333><circle cx=9 cy=9 r=8 /><path d="{path}"/></svg>'
        return shoot(css=f"body {{margin-left: {margin}px}}", body=f"{PRODUCT}<p>{icon} Live times")

    clock = "M9 4V9H13"
    assert arrived(old=page(clock, 16), new=page(clock, 40.3)).twin == "same"
    assert arrived(old=page(clock, 16), new=page("M6 6L12 12", 40.3)).twin == "diverged"


def test_a_badge_does_not_stand_in_for_the_icon_under_it(shoot):
    badge = "<b style='position: absolute; left: 12px; padding: 2px 10px; background: red; color: white'>1</b>"
    body = f'<p><svg id=trips width=24 height=24><path d="{GLYPHS["bolt"]}"/></svg>{badge}</p>'
    body += with_icons("house", "plus", "flag")
    assert arrived(old=shoot(body=body), new=shoot(OTHER, body=body)).twin == "same"
    assert arrived(old=shoot(body=body), new=shoot(OTHER, "#trips {visibility: hidden}", body)).twin != "same"


def test_a_page_has_no_back_but_its_own(shoot):
    arrow = "<button aria-label=Back style='all: unset; cursor: pointer'>{}</button>"
    icon = '<svg width=24 height=24><path d="M16 2L4 12L16 22Z"/></svg>'
    old = shoot(body=arrow.format(icon) + PRODUCT)
    assert arrived(old=old, new=shoot(OTHER, body=arrow.format(icon) + PRODUCT)).twin == "same"
    assert arrived(old=old, new=shoot(OTHER, "h1 {margin-top: 60px}")).twin == "review"


def test_an_icon_in_a_components_slot_is_compared(shoot):
    icon = """<x-icon id=like style="display: inline-block; font: 24px icons"><template shadowrootmode=open
    ><slot></slot></template>favorite</x-icon>"""
    body = f"<p>{icon} Liked</p>{PRODUCT}"
    step = arrived(old=shoot(body=body), new=shoot(css="body {margin-left: 40px} #like {opacity: 0}", body=body))
    assert step.twin == "diverged" and is_boxed(step, "old", shoot(body=body).boxes["like"])


@pytest.mark.parametrize(("ground", "twin"), [("#dcd6c8", "same"), ("none", "diverged")])
def test_a_segment_is_marked_by_its_ground(shoot, ground, twin):
    segments = "<b role=radio aria-checked=true>This week</b><b role=radio aria-checked=false>Next week</b>"
    body = f"<div style='display: flex'>{segments}</div>{PRODUCT}"
    css = "[role=radio] {flex: 1; padding: 12px; text-align: center}"
    dot = "[aria-checked=true] {background: radial-gradient(circle at 12px, blue 6px, #0000 7px)}"
    new = shoot(OTHER, f"{css} [aria-checked=false] {{background: {ground}}}", body)
    assert arrived(old=shoot(css=css + dot, body=body), new=new).twin == twin
