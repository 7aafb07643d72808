"""Sliders, dates, code boxes, drags, the clipboard and settings in real Chromium."""

from itertools import pairwise

import pytest
from pages import case, run_on
from support import write

from twinrun.collector.devices.browser.page import Browser

pytestmark = pytest.mark.usefixtures("chromium")

CONTROLS = """<p id=out>Ready</p><script>const say = (text) => out.textContent = text</script>
<label>Price <input type=range min=100 max=900 step=25 oninput="say('Up to ' + value)"></label><br>
<label>Birthday <input type=date onchange="say('Born ' + value)"></label><br>
<div id=code><input aria-label="Digit 1" maxlength=1 size=1><input maxlength=1 size=1><input maxlength=1 size=1></div>
<p draggable=true ondragstart="event.dataTransfer.setData('text', 'Milk')">Milk</p>
<p ondragover="return false" ondrop="say('Dropped ' + event.dataTransfer.getData('text')); return false">Basket</p>
<p style="touch-action: none; height: 99px" ontouchmove="say(event.touches.length + ' fingers')">Map</p>
<script>code.oninput = ({target}) => {
  target.nextElementSibling?.focus(); say('Code ' + [...code.children].map((box) => box.value).join(''))
}</script>"""


def test_controls_are_worked():
    case(
        ('Set "Price" to 275', '"Up to 275" is shown'),
        ('Slide "Price" to 75%', '"Up to 700" is shown'),
        ('Pick "14 March 2027" in "Birthday"', '"Born 2027-03-14" is shown'),
        ('Type "482" into "Digit 1"', '"Code 482" is shown'),
        ('Drag "Milk" to "Basket"', '"Dropped Milk" is shown'),
        ('Zoom in on "Map"', '"2 fingers" is shown'),
        'Set "Price" to 280',
    )
    ran = run_on(a=CONTROLS)
    assert ran.statuses("a") == ["pass"] * 6 + ["unexpected_screen"], ran.findings
    assert "could not be brought to 280" in ran.findings[0]["detail"]


def test_each_side_has_a_clipboard_of_its_own():
    page = """<button onclick="COPY">Copy</button><input aria-label=Note>
    <button onclick="navigator.clipboard.readText().then((text) => this.textContent = 'Read ' + text)">Read</button>"""
    case(
        ('Copy "old" to the clipboard, then tap "Read"', '"Read old" is shown'),
        ('Tap "Copy", then paste into "Note"', '"new" is shown'),
    )
    ran = run_on(a=page.replace("COPY", "navigator.clipboard.writeText('new')"), b=page.replace("COPY", ""))
    assert (ran.statuses("a"), ran.statuses("b")) == (["pass", "pass"], ["pass", "fail"]), ran.findings


def test_language_zone_text_size_and_arguments_reach_the_page_and_end_with_the_case():
    page = """<p id=out></p><script>setInterval(() => out.textContent = [navigator.language, (1234.5).toLocaleString(),
    new Date(0).getMinutes() + ' past', getComputedStyle(out).fontSize, location.search].join(' | '), 20)</script>"""
    case(
        ('Set the device language to "de-DE"', '"de-DE | 1.234,5" is shown'),
        ("Set the device time zone to Asia/Kolkata", '"30 past" is shown'),
        ("Set the device text size to largest", '"32px" is shown'),
        ('Restart the app with the arguments "-intro off"', '"32px | ?intro=off" is shown'),
        title="A",
    )
    case(("", '"16px" is shown and "de-DE" is not shown'), title="B")
    ran = run_on(a=page)
    assert ran.statuses("a") == ["pass"] * 5, ran.findings


def test_a_page_that_is_working_gets_a_screenshot_only_when_its_words_change(monkeypatch):
    page = """<p id=out>Ready</p><p id=toast></p><button onclick="toast.textContent = 'Saved';
    setTimeout(() => { toast.textContent = ''; out.textContent = 'Done' }, 2400)">Save</button>"""
    looks = []
    for look in (Browser.source, Browser.screenshot):
        monkeypatch.setattr(Browser, look.__name__, lambda self, look=look: looks.append(look(self)) or looks[-1])
    case(('Tap "Save"', '"Saved" is shown and "Done" is shown'))
    assert run_on(a=page).statuses("a") == ["pass"]
    pictured = [source for source, following in pairwise(looks) if following.startswith(b"\x89PNG")]
    assert sum(b'busy="true"' in source and b'text="Saved"' in source for source in pictured) == 1


def test_a_page_that_is_slow_to_load_is_watched_meanwhile():
    write("www/next.html", '<body onload="note.remove()"><h1>Orders</h1><p id=note>Saved</p><img src="/slow?s=4">')
    case(('Tap "Save"', '"Saved" is shown and "Orders" is shown'))
    assert run_on(a="<a href=next.html>Save</a>").statuses("a") == ["pass"]


def test_a_link_in_a_sentence_and_a_tab_made_in_css_are_tapped():
    page = """<p>See <a href=#guide onclick="out.textContent = 'Opened'"><span>the guide</span></a> first.</p>
      <style>input {opacity: 0; position: absolute; left: 9px} label {position: relative; padding: 9px}</style>
      <div><input type=radio name=t id=a checked><input type=radio name=t id=b onchange="out.textContent = 'Second'">
      <label for=a>One</label><label for=b>Two</label></div><p id=out></p>"""
    case(('Tap "the guide"', '"Opened" is shown'), ('Tap "Two"', '"Second" is shown and "Two" is checked'))
    assert run_on(web=page).statuses("web") == ["pass", "pass"]


def test_what_a_components_shadow_root_paints_over_is_not_shown():
    page = """<p>Isle of Skye</p><div style="position: fixed; inset: 0 0 70%"><template shadowrootmode=open>
      <div style="height: 100%; background: white"></div></template></div><p style="margin-top: 400px">Filters</p>"""
    case(("", '"Filters" is shown'), ("", '"Isle of Skye" is shown'))
    assert run_on(web=page).statuses("web") == ["pass", "fail"]
