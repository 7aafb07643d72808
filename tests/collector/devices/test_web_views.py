"""A web view that a phone's tree leaves empty. Its page is in real Chromium, behind a simulated phone."""

from contextlib import closing

import pytest
from support import write

from twinrun.collector.config.settings import SideConfig, Timing
from twinrun.collector.devices.appium.phone import Phone
from twinrun.collector.devices.browser.page import Browser
from twinrun.collector.screens.readers.source import read_screen
from twinrun.demo.catalog import APP_ID
from twinrun.demo.phones import DemoPhone, serving
from twinrun.demo.webdriver import Refusal

PAGE = """<meta name=viewport content="width=device-width"><h1>Terms &amp; more</h1><p hidden>Hidden</p>
<label>Code <input type=password value=abc></label><p style="position: absolute; top: 2000px">Far below</p>
<button style="position: absolute; left: 100px; top: 200px; width: 80px; height: 40px"><b>I</b> agree</button>"""
SOURCES = {
    "ios": '<AppiumAUT><XCUIElementTypeApplication width="390" height="844">'
    '<XCUIElementTypeWebView x="0" y="100" width="390" height="700"/></XCUIElementTypeApplication></AppiumAUT>',
    "android": f'<hierarchy><android.widget.FrameLayout package="{APP_ID}" bounds="[0,0][780,1688]">'
    '<android.webkit.WebView bounds="[0,200][780,1600]"/></android.widget.FrameLayout></hierarchy>',
}


class Hybrid(DemoPhone):
    context, run_script = "NATIVE_APP", None

    def source(self):
        return SOURCES[self.platform]

    def command(self, method, path, body):
        if path == ["contexts"]:
            return ["NATIVE_APP", f"WEBVIEW_{APP_ID}"]
        if path == ["context"]:
            if body["name"] != "NATIVE_APP" and not self.run_script:
                raise Refusal(500, "unknown error", "No Chromedriver found that can automate Chrome")
            self.context = body["name"]
            return None
        return super().command(method, path, body) if self.context == "NATIVE_APP" else self.run_script(body["script"])


def connected(simulated):
    phone = Phone("side", SideConfig(platform=simulated.platform, server=simulated.url, app=APP_ID), Timing())
    phone.open()
    return closing(phone)


@pytest.mark.parametrize(("platform", "unit"), [("ios", 1), ("android", 2)])
def test_its_words_and_controls_join_the_tree_in_their_places(chromium, platform, unit):
    url = write("terms.html", PAGE).resolve().as_uri()
    with closing(Browser("page", SideConfig(platform="web", url=url), Timing())) as browser:
        browser.open()
        browser.reset()
        while b"agree" not in browser.source():
            pass
        with serving(Hybrid(platform)) as simulated, connected(simulated) as phone:
            simulated.run_script = lambda script: browser.tabs.evaluate(f"(() => {{{script}}})()")
            content = read_screen(phone.source()).content
    read = [(element.role, element.text) for element in content]
    assert read == [("text", "Terms & more"), ("text", "Code"), ("field", "•••"), ("button", "I agree")]
    assert (content[-1].box, simulated.context) == (tuple(unit * n for n in (100, 300, 180, 340)), "NATIVE_APP")


def test_one_that_cannot_be_entered_is_tried_once_and_owned_up_to():
    with serving(Hybrid("android")) as simulated, connected(simulated) as phone:
        assert all(read_screen(phone.source()).having("canvas") for _ in range(2))
    assert (simulated.counts["contexts"], "No Chromedriver" in phone.notes[0]) == (1, True)
