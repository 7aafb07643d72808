"""Every kind of page in real Chromium: from disk and under a nested path, light and dark, wide and narrow."""

import shlex
import shutil
import subprocess
import time
import tomllib
from contextlib import chdir
from pathlib import Path

import pytest
from stores import HOSTILE, blocked, diverging, passing, record, with_every_view
from support import COMMAND, serving, twinrun, write

from twinrun.collector.devices.browser.chromium import Chromium, Refused
from twinrun.collector.results.findings import finding_id
from twinrun.site.addresses import app_page, case_page, finding_page
from twinrun.store.records import Case, ModelCall

LONG = HOSTILE + "W" * 150
FINDING, VIEWS = (finding_page(finding_id("shop", "screen", subject)) for subject in ("Total", LONG))
PAGES = ["index.html", *(app_page("shop", part) for part in ("", "findings", "review", "runs")), "runs/3.html"]
PAGES += [FINDING, VIEWS, case_page(3, "Cart"), case_page(3, "views"), "shared.html"]
PICTURES = "Promise.all([...document.images].map(i => (i.loading = 'eager', i.decode()))).then(() => true)"
AXE = """axe.run({resultTypes: ['violations']}).then(({violations}) => violations
    .filter(v => ['serious', 'critical'].includes(v.impact)).map(v => `${v.id}: ${v.nodes[0].html}`))"""

# Holds the parser, by loading itself again, until the page's own timers have had their turn.
PAUSE = """window.timer ??= setTimeout(() => (window.waited = true), 300);
    if (!window.waited) document.write(`<script src="pause.js?${performance.now()}"></script>`)"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with chdir(tmp_path_factory.mktemp("site")):
        costly = diverging("Total")
        costly.calls = [ModelCall("comparator", "m", cost_usd=0.02)]
        record((LONG, [diverging(LONG)]), app=LONG, labels={LONG: LONG}, notes=[LONG], command=LONG)
        record(("Cart", [diverging("Gone")]), ("Old", [diverging("Old")]))
        record(
            ("Cart", [blocked()], [passing(), costly]),
            (Case("views", LONG, 2, LONG, tags=[LONG]), [passing(texts=(HOSTILE, HOSTILE)), with_every_view(LONG)]),
            ("Good", [passing()]),
            ("Unsure", [diverging("Logo", kind="review"), blocked("timeout")]),
            notes=[LONG],
        )
        assert twinrun("site", "--out", "deep/er").code == twinrun("share", "-o", "deep/er/shared.html").code == 0
        return Path("deep/er").resolve()


class Tab:
    def __init__(self, program):
        self.events = []
        self.browser = Chromium(program, 120, self.events.append)

    def start(self):
        self.browser.connect()
        target = self.browser.call("Target.createTarget", url="about:blank")["targetId"]
        self.session = self.browser.call("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        for domain in ("Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")

    def call(self, method, **parameters):
        return self.browser.call(method, self.session, **parameters)

    def __call__(self, script):
        answer = self.call("Runtime.evaluate", expression=script, awaitPromise=True, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def until(self, script):
        deadline = time.monotonic() + 60
        while time.monotonic() < deadline:
            try:
                if found := self(script):
                    return found
            except Refused:  # the page was being replaced
                pass
            time.sleep(0.02)
        pytest.fail(f"never true: {script}")

    def open(self, url, width=1280, scheme="light"):
        self.call("Emulation.setDeviceMetricsOverride", width=width, height=720, deviceScaleFactor=1, mobile=False)
        self.call("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])
        self("window.left = true")
        self.events.clear()
        self.call("Page.navigate", url=url)
        self.until("!window.left && document.readyState == 'complete'")

    def press(self, key):
        self.call("Input.dispatchKeyEvent", type="keyDown", key=key, text=key * (len(key) == 1))

    def shown(self, selector):
        return self(f"[...document.querySelectorAll({selector!r})].filter(e => e.checkVisibility()).length")

    def told(self, method):
        return [event["params"] for event in self.events if event["method"] == method]


@pytest.fixture(scope="module")
def tab(chromium):
    tab = Tab(chromium)
    try:
        tab.start()
        yield tab
    finally:
        tab.browser.close()


@pytest.mark.parametrize("served", [False, True], ids=["from disk, narrow and dark", "nested, wide and light"])
def test_every_page_is_sound(tab, site, node_modules, served):
    axe = (node_modules / "axe-core" / "axe.min.js").read_text(encoding="utf-8")
    with serving(site.parent.parent) as server:
        base = f"{server}/deep/er/" if served else f"{site.as_uri()}/"
        for page in PAGES:
            tab.open(base + page, *((1280, "light") if served else (390, "dark")))
            tab("document.querySelectorAll('details').forEach(fold => fold.open = true)")
            assert tab(PICTURES)
            assert tab("document.documentElement.scrollWidth <= innerWidth"), page
            assert tab("typeof hacked") == "undefined"
            assert not tab.told("Log.entryAdded") + tab.told("Runtime.exceptionThrown"), page
            requests = [request["request"]["url"] for request in tab.told("Network.requestWillBeSent")]
            assert requests and all(url.startswith((base, "data:")) for url in requests), page
            tab(axe)
            assert tab(AXE) == [], page
            if page in (VIEWS, "shared.html", "index.html"):
                assert "<script>hacked=1</script>" in tab("document.body.innerText")


def test_both_phones_fit_the_window_at_one_height(tab, site):
    tab.open((site / FINDING).as_uri())
    boxes = "[...document.querySelectorAll('.phones img')].map(i => i.getBoundingClientRect().toJSON())"
    left, right = tab(boxes)
    assert (left["top"], left["height"]) == pytest.approx((right["top"], right["height"]), abs=1)
    assert left["height"] > 450 and left["bottom"] < 720 and left["right"] < right["left"]
    tab("document.querySelector('button[value=slider]').click()")
    left, right = tab(boxes)
    assert [left[edge] for edge in ("left", "top", "width")] == [right[edge] for edge in ("left", "top", "width")]
    assert left["height"] != right["height"] and tab.shown(".cut")


def test_search_and_filters_live_in_the_address(tab, site):
    tab.open((site / "runs/3.html").as_uri() + "#show=diverged")
    assert tab.shown("[data-row]") == 2
    for key in "/cart":
        tab.press(key)
    assert (tab.shown("[data-row]"), tab("location.hash")) == (1, "#show=diverged&q=cart")


def test_keys_history_and_hover(tab, site):
    tab.open((site / case_page(3, "Cart")).as_uri())
    tab.press("j")
    assert tab("document.activeElement.parentElement.id") == "step-1"
    tab.press("ArrowRight")
    tab.until("location.pathname.includes('3-views') && document.readyState == 'complete'")
    tab("location.hash = 'step-1'")
    tab.until("document.querySelector('#step-1').open")
    place = tab("document.querySelector('#step-1 [data-elements]').getBoundingClientRect().toJSON()")
    tab.call("Input.dispatchMouseEvent", type="mouseMoved", x=place["left"] + 20, y=place["top"] + 12)
    assert tab.until("document.querySelector('.hint')?.textContent").startswith("text: </title></pre>")
    tab.open((site / case_page(3, "Cart")).as_uri())
    tab("document.querySelector('.past a').click()")
    tab.until(f"location.pathname.endsWith({case_page(2, 'Cart')!r})")


def test_it_reads_without_scripts(tab, site, tmp_path):
    shutil.copytree(site, tmp_path / "bare", ignore=shutil.ignore_patterns("*.js"))
    tab.open((tmp_path / "bare" / VIEWS).as_uri())
    assert (tab.shown(".screen img"), tab.shown(".view"), tab.shown("button")) == (3, 4, 0)


def test_the_ticket_is_copied_and_the_theme_is_kept(tab, site):
    tab.open((site / FINDING).as_uri())
    tab("navigator.clipboard.writeText = async text => window.copied = text")
    tab("document.querySelector('.ticket button').click(), document.querySelector('.theme').click()")
    assert tab("copied").startswith("### Total is $29.99 on iOS and $24.99 on Android\n")
    tab.open((site / FINDING).as_uri())
    assert tab("localStorage.clear(), getComputedStyle(document.documentElement).colorScheme") == "dark"


ARABIC = "المجموع 29 (ريال)!"
TOTAL = finding_id("shop", "screen", "Total")


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """A project whose latest run has more findings than the overview draws, and a long case."""
    with chdir(tmp_path_factory.mktemp("busy")):
        spans = [{"depth": 0, "name": f"span {n}", "start": 0, "length": 1, "change": ""} for n in range(280)]
        spans[20]["change"] = spans[250]["change"] = "changed"
        trace = diverging("span 250")
        trace.checks[-1].data = {"spans": {"ios": spans}}
        record(("Old", [diverging("Old item")]), ("Cart", [diverging("Total")]))
        record(("Cart", [passing(texts=("$29.99", "$29.99"))]))
        record(
            ("Many", [diverging(*(f"Item {n}" for n in range(30)), "You’re “in”")]),
            ("Cart", [diverging("Total")]),
            ("Checkout", [diverging("Logo", "Icon", "Font", kind="review"), blocked()]),
            ("Long", [*(passing(f"Tap {n}") for n in range(50)), diverging(ARABIC, do=ARABIC)]),
            ("Trace", [trace]),
        )
        assert twinrun("site").code == 0
        return Path("twinrun-report").resolve()


def find(tab, text):
    tab(f"wish('q', {text!r})")
    return tab.shown("[data-row]")


def test_the_overview_searches_all_of_its_run_and_no_other(tab, busy):
    tab.open((busy / "index.html").as_uri())
    assert tab.shown("[data-earlier] [data-row]") == 1
    found = [find(tab, text) for text in ("item 29.99", "old item", TOTAL, "checkout", 'you\'re "in"')]
    assert found == [30, 0, 1, 4, 1]
    tab.press("/")
    tab.press("Escape")
    assert (tab("location.hash"), tab("one('.filters input').value"), tab.shown("[data-earlier]")) == ("", "", 1)
    tab("one('[data-show=new]').click()")
    assert tab("one('[data-show=new] b').textContent") == str(tab.shown("[data-row]")) == "37"


def test_a_shared_search_lands_on_its_results(tab, busy):
    tab.open((busy / "runs/3.html").as_uri() + "#q=checkout")
    assert tab.shown("[data-row]") == 1 and 0 < tab("one('[data-row]:not([hidden])').getBoundingClientRect().top") < 200


@pytest.mark.parametrize(
    ("wish", "count"), [("show=returned", 1), ("show=blocked", 1), ("severity=Minor&show=new", 4), ("fault=Android", 1)]
)
def test_the_list_of_findings_has_filters(tab, busy, wish, count):
    tab.open(f"{(busy / app_page('shop', 'findings')).as_uri()}?{wish}#{wish}")
    assert tab.shown("[data-row]") == count


def test_a_long_case_is_easy_to_move_in(tab, busy):
    tab.open((busy / case_page(3, "Long")).as_uri())
    presses = 0
    while tab("document.activeElement.parentElement?.id") != "step-1":
        tab.call("Input.dispatchKeyEvent", type="keyDown", key="Tab", windowsVirtualKeyCode=9)
        presses += 1
        assert presses < 20
    tab("one('.film').scrollLeft = 2000")
    assert tab("one('.film th').getBoundingClientRect().left") > 0
    assert tab("getComputedStyle(one('#step-51 .words span')).direction") == "rtl"
    title = "all('#step-51 .sighting a, #step-51 .sighting bdi').map(e => [getComputedStyle(e).direction, e.innerText])"
    assert tab(title) == [["ltr", f"{ARABIC} is $29.99 on iOS and $24.99 on Android"], ["rtl", ARABIC]]
    tab("one('#step-7').open = true, one('#step-51').open = false, addEventListener('unload', () => {})")
    tab.until("history.state?.open[6]")
    tab.open((busy / "index.html").as_uri())
    tab("history.back()")
    assert tab.until("document.readyState == 'complete' && one('#step-7') && all('.step[open]').map(s => s.id)") == [
        "step-7"
    ]
    tab("one('#step-7 [value=blink]').click()")
    assert tab("new Set(all('#step-7 .screen').map(s => s.getBoundingClientRect().left)).size") == 1


def test_a_link_to_a_step_opens_it_however_slowly_the_page_arrives(tab, busy):
    page = busy / case_page(3, "Long")
    slow = page.with_name("slow.html")
    write(page.with_name("pause.js"), PAUSE)
    write(slow, page.read_text(encoding="utf-8").replace("</body>", '<script src="pause.js"></script></body>'))
    tab.open(slow.as_uri())
    assert tab("all('.step[open]').map(s => s.id)") == ["step-51"]
    tab.open("about:blank")
    tab.open(f"{slow.as_uri()}#step-7")
    assert tab("one('#step-7').open")


def test_a_waterfall_opens_at_its_own_change(tab, busy):
    tab.open((busy / finding_page(finding_id("shop", "screen", "span 250"))).as_uri())
    view, row = (tab(f"all({part!r}).at(-1).getBoundingClientRect().toJSON()") for part in (".spans", ".changed"))
    assert view["top"] < row["top"] < view["bottom"]


@pytest.mark.parametrize(
    ("page", "opener"), [(finding_page(TOTAL), ".crop"), (case_page(3, "Long"), "#step-2 .screen")]
)
def test_screens_enlarge_to_full_size_together(tab, busy, page, opener):
    tab.open((busy / page).as_uri(), width=600)
    tab(f"one({opener!r}).click()")
    tab.until("all('.viewer img').map(i => `${i.naturalWidth} ${i.width}`).join() == '400 400,400 400'")
    tab("one('.pane').focus(), one('.pane').scrollTo(50, 90)")
    tab.until("all('.pane')[1].scrollTop == 90 && all('.pane')[1].scrollLeft == 50")
    tab.call("Input.dispatchKeyEvent", type="keyDown", key="Escape", windowsVirtualKeyCode=27)
    tab.until("!one('.viewer')")


@pytest.mark.parametrize("served", [False, True], ids=["a file, from disk", "a command, from a server"])
def test_the_review_queue_gathers_decisions_for_triage(tab, busy, served):
    note = 'it\'s "meant" $HOME \\ ü'
    with serving(busy.parent) as server:
        page = f"{f'{server}/twinrun-report' if served else busy.as_uri()}/{app_page('shop', 'review')}"
        tab.open(page)
        for key in "jfcujn":  # a false alarm, a real bug that is undone, and a step down
            tab.press(key)
        tab.call("Input.insertText", text=note)
        for key in ("Enter", "Enter", "c"):  # this one is decided with its whole screens open
            tab.press(key)
        assert tab.shown(".viewer img") == 2
        tab("one('.viewer').close(), wish('show', 'review')")
        tab.until("!one('.viewer')")
        for key in "ae":
            tab.press(key)
        tab.open(f"{page}?again")
        assert tab("one('.tray output').textContent") == "5 of 38 decided"
        file, command = tab("fetch(one('[download]').href).then(r => r.text())"), tab("one('.tray pre').textContent")
        tab("localStorage.clear()")
    if served:  # with no store at hand
        subprocess.run(command.replace("twinrun triage", shlex.join([*COMMAND, "triage"])), shell=True, check=True)
    else:
        shutil.copy(busy.parent / "twinrun.db", ".")
        assert twinrun("triage", "--from", write("twinrun-decisions.toml", file)).code == 0
    decided = [(one["decision"], one.get("note")) for one in tomllib.loads(Path("triage.toml").read_text())["triage"]]
    assert decided == [("false-alarm", None), ("confirmed", note), *[("expected", None)] * 3]
    shutil.copy(busy.parent / "twinrun.db", ".")
    assert twinrun("site").code == 0
    assert "33 findings to decide on" in Path("twinrun-report", app_page("shop", "review")).read_text()
