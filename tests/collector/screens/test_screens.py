import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree
from PIL import Image
from support import twinrun, write
from trees import android, button, entry, ios

from twinrun.collector.screens.elements import Unreadable
from twinrun.collector.screens.frames import Frame
from twinrun.collector.screens.pixels.drawing import boxed
from twinrun.collector.screens.pixels.images import decoded, encoded
from twinrun.collector.screens.readers.source import read_screen
from twinrun.collector.screens.text import tidy
from twinrun.store.records import Box


def shown(source):
    data = source if isinstance(source, bytes) else source.encode()
    return [element.drawn or element.label for element in Frame(read_screen(data)).shown]


def test_every_real_tree_is_read(corpus):
    trees = sorted((corpus / "screens").glob("*/*.xml"))
    assert len(trees) > 40
    for tree in trees:
        source = etree.parse(tree, etree.XMLParser(recover=True))
        written = source.xpath("//*[not(@displayed='false')]/@text | //XCUIElementTypeStaticText/@label")
        read = {text for e in read_screen(tree.read_bytes()).elements for text in (e.text, e.hint, e.label)}
        assert shown(tree.read_bytes()), tree
        assert {tidy(text) for text in written} - read - {"ON", "OFF"} <= {""}, tree  # a switch's text is its state


def test_inspect_gives_boxes_in_screenshot_pixels_and_draws_them(corpus, tmp_path):
    tree = corpus / "screens/pairs/uicatalog_ios_home.xml"
    found = twinrun("inspect", tree, tree.with_suffix(".png"), "--json").json
    [buttons] = [e for e in found["elements"] if e["text"] == "Buttons"]
    assert (buttons["box"], buttons["tappable"]) == ([34, 160, 184, 214], True)
    assert (tmp_path / found["picture"]).exists()


def test_text_that_the_screenshot_does_not_have_yet_is_left_out(corpus):
    def texts(name, *screenshot):
        tree = corpus / "screens" / name
        ran = twinrun("inspect", tree, *(tree.with_suffix(suffix) for suffix in screenshot), "--json")
        return " ".join(element["text"] for element in ran.json["elements"])

    assert "Android Security Bulletins" in texts("mismatched/chrome_android_still_loading.xml")
    assert "Android Security Bulletins" not in texts("mismatched/chrome_android_still_loading.xml", ".png")


@pytest.mark.parametrize(
    "save",
    [
        lambda xml: xml.encode("utf-16"),
        lambda xml: xml.encode("utf-8-sig"),
        lambda xml: f"Running on emulator\n{xml}UI hierchary dumped to: /dev/tty\n".encode(),
        lambda xml: xml.replace("Caf", "C\x01a&#0;f&#x1b;").encode(),
        lambda xml: xml.replace("😀", "&#55357;&#56832;").encode(),
        lambda xml: (android("10:30").replace('"app"', '"com.android.systemui"') + xml).encode(),
    ],
)
def test_a_source_reads_the_same_however_it_was_saved(save):
    assert shown(save(android("Café 😀"))) == ["Café 😀"]


@pytest.mark.parametrize(
    "source",
    [
        "",
        "<html></html>",
        "<hierarchy/>",
        android("Cut off")[:-30],
        '<!DOCTYPE h [<!ENTITY e "grown">]>' + android("x").replace('"x"', '"&e;"'),
        "<hierarchy>" + "<node>" * 5000 + "</node>" * 5000 + "</hierarchy>",
    ],
)
def test_an_unreadable_source_is_never_an_empty_screen(source):
    ran = twinrun("inspect", write("screen.xml", source))
    assert ran.code == 2 and "screen.xml" in ran.err


def test_an_empty_field_has_a_hint_and_no_value():
    for source in (ios(entry(hint="Email")), android(entry("Email", showing_hint=True))):
        [field] = read_screen(source.encode()).content
        assert (field.text, field.hint) == ("", "Email")


def test_rows_out_of_view_and_absurd_bounds_are_not_shown():
    absurd = '<XCUIElementTypeStaticText label="Far" x="-9e99" y="inf" width="nan" height="1"/>'
    assert shown(ios("A", "B", "C", height=100, scroll=0, extra=absurd)) == ["A", "B"]
    assert shown(android("A", "B").replace("[0,55][400,95]", "[400,95][0,55]")) == ["A"]


def test_a_control_under_the_keyboard_is_not_shown():
    keyboard = '<XCUIElementTypeKeyboard x="0" y="50" width="400" height="750"/>'
    assert shown(ios("Name", button("Send it now"), extra=keyboard)) == ["Name"]


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.sampled_from([ios("A", entry("b"), scroll=3), android("A", entry("b"), scroll=0)]), st.data())
def test_a_damaged_source_is_read_or_refused(source, data):
    start = data.draw(st.integers(0, len(source)))
    damaged = (
        source[:start] + data.draw(st.text('<>"&#;-9x/', max_size=4)) + source[start + data.draw(st.integers(0, 9)) :]
    )
    try:
        assert len(shown(damaged)) <= 3
    except Unreadable as error:
        assert str(error)


def test_no_outline_runs_through_the_box_beside_it():
    white = encoded(Image.new("RGB", (400, 400), "white"), lossless=True)
    whole, _ = boxed(white, [Box(100, 100, 150, 140), Box(152, 100, 200, 140)])
    inside, around = (decoded(whole).crop(box).convert("L").getextrema()[0] for box in [(110, 110, 190, 130), None])
    assert around < 150 < 230 < inside


def test_bounds_far_beyond_any_screen_are_read():
    Image.new("RGB", (40, 80)).save("screen.png")
    node = f'<node class="TextView" text="Hello" bounds="[0,0][{10**20},{10**21}]"/>'
    assert twinrun("inspect", write("screen.xml", f"<hierarchy>{node}</hierarchy>"), "screen.png").code == 0
