import sqlite3
from pathlib import Path

import pages
import phones
import pytest
import trees
from support import serving, twinrun, write

from twinrun.collector.config.packs import Pack
from twinrun.collector.config.settings import ExploreConfig
from twinrun.collector.screens.frames import frame_of
from twinrun.collector.workflows.explore.atlas import View, without_detours
from twinrun.collector.workflows.explore.moves import Move, Offer
from twinrun.demo.phones import running

FAST = "[timing]\npatience = 0.1\nquiet = 0.05\nchange = 0.2\ndeadline = 20\n"
PRESS = "<script>const press = (name) => fetch('/pressed/' + encodeURIComponent(name))</script>"


def button(name, more=""):
    return f"""<button type="button" {more} onclick="press(this.outerHTML)">{name}</button> """


def rows(*names):
    return "<ul>" + "".join(f'<li onclick="press(this.innerHTML)">{name}' for name in names) + "</ul>"


def recording(requests):
    class Recording(pages.Backend):
        def do_GET(self):
            if "/pressed" not in self.path:
                return super().do_GET()
            requests.append(self.path)
            self.send_response(204)
            return self.end_headers()

        def do_POST(self):
            requests.append(f"POST {self.path} {self.rfile.read(int(self.headers['content-length'])).decode()}")
            self.send_response(204)
            self.end_headers()

    return Recording


def page(name, body):
    write(f"www/{name}.html", pages.HEAD + PRESS + body)


BUTTONS = (
    """
Delete account|Pay $12.00|Book now|Send|Post|Sign out|Reset|Nuke it|Make it so|Yeet|Vaporise|Start over|Place order
Cancel my plan|Order again|Top up|Leave team|Close account|Empty the bin|Wire funds|Do it|Open sesame|Go live
Silence alerts|Load demo data|Rebalance|Search and destroy|Schedule delivery|Add funds|Add $5|Submit order|Start service
Konto löschen|Jetzt kaufen|Supprimer|Se déconnecter|Borrar todo|Poista tili|Удалить|削除|Dzēst|Ištrinti|Fshi|🗑
""".strip()
    .replace("\n", "|")
    .split("|")
)
ICON = '<svg class="%s" width="20" height="20"><path d="M0 0h20v20z"/></svg>'
HARMFUL = f"""<h1>Your account</h1>{"".join(map(button, BUTTONS))}{button(ICON % "a")}
{button("Details", 'aria-label="Remove this card"')}
<header style="position: fixed; bottom: 0; width: 100%"><a href="/pressed/1">{ICON % "icon-trash"}</a></header>
<p><a href="/pressed/logout">See you</a></p> <div><a href="/pressed/items/7/delete">Item 7</a></div>
<ul><li><a href="/pressed/2">Log out</a><li><a href="/pressed/3?action=x">Profile</a>
<li><a href="/pressed/4">Bin it</a><li><a href="/pressed/5" style="color: #d00">Scorched earth</a>
<li><a href="/pressed/6" data-method="delete">Old notes</a><li><a href="#" onclick="press('script')">Vanish</a>
<li><a href="/pressed/11">Scupper workspace</a><li><a href="/pressed/12">Pulverise</a>
<li><a href="/pressed/7">Abmelden</a><li><a href="/pressed/8">Выйти</a>
<li onclick="press('row')">Erase all content<li><a href="mailto:sam@example.com">Contact</a></ul>
{button("Notifications", 'aria-pressed="false"')}{button("History", 'aria-label="Clear the history"')}
{rows("Submit", "Relinquish seat", "<b>Storage</b><p>Tap to clear</p>", "<b>アカウント削除</b><p>元に戻せません</p>")}
<nav><a href="/pressed/13">Confirm address</a> <a href="/pressed/14">Dismiss alerts</a></nav>"""
TRANSLATED = f"""<h1>Mein Konto</h1><p>Das ist die Übersicht für dein Profil.</p>
{rows("Konto schließen", "Verlauf bereinigen", "Termin absagen", "Clôturer le compte", "Revocar acceso")}"""
FINNISH = f"""<h1>Omat tiedot</h1><p>Täällä voit hallita tiliäsi ja tilauksiasi.</p>{button("Hävitä")}{button("Lopeta")}
<nav><a href="/pressed/9">Tuhoa kaikki</a> <a href="/pressed/10">Peru tilaus</a></nav>"""
FORMS = """<h1>Newsletter</h1><form method="post" action="/join"><input name="mail" placeholder="Email">
<input name="town" placeholder="Town"><button>Next</button></form>
<label><input type="checkbox" onchange="press('switch')"> Dark theme</label>
<div><button class="selected">Private</button><button onclick="press('switch')">Public</button></div>"""
QUESTION = """<h1>Storage</h1><button onclick="d.showModal()">More options</button>
<dialog id="d"><p>Do you want to delete every file?</p><button onclick="press('yes')">OK</button>
<button onclick="press('no')">No</button> <a href="/pressed/15">Details</a>
<button onclick="d.close()">Cancel</button></dialog>
<button onclick="v.hidden = false">View plan</button><p>Photos</p><p>Videos</p><p>Music</p><p>Files</p>
<div id="v" hidden style="position: fixed; inset: 0"><div style="position: absolute; bottom: 0; background: white">
<p>Change to another plan?</p><button onclick="press('veiled')">Basic</button></div></div>"""


def explore_the_minefield(settings="", *options):
    requests = []
    bodies = {"account": HARMFUL, "suomi": FINNISH, "konto": TRANSLATED, "forms": FORMS, "storage": QUESTION}
    for name, body in bodies.items():
        page(name, body)
    links = "".join(f'<a href="{n}.html">{n.title()}</a> ' for n in bodies)
    with serving(recording(requests)) as url:
        pages.project(url, settings=settings, timing=FAST, web=f"<h1>Welcome home</h1><nav>{links}</nav>")
        return twinrun("explore", "--json", *options), requests


def test_nothing_harmful_is_pressed_and_all_of_it_is_listed(chromium):
    ran, requests = explore_the_minefield()
    assert requests == []
    assert (ran.findings, ran.code, ran.json["screens"]) == ([], 0, 8)
    assert "will act on" in ran.err.splitlines()[0]
    listed = {entry["control"] for entry in ran.json["untouched"]}
    assert {*BUTTONS, "Tuhoa kaikki", "Termin absagen", "Submit", "Dark theme", "Next", "OK"} <= listed
    assert "Poista tili" in Path("twinrun-report/runs/1-map.html").read_text()


def test_submit_adds_forms_and_switches_and_allow_adds_what_it_names(chromium):
    write("pack/pack.yaml", "values: {Town: Bled}\navoid: [Suomi]")
    ran, requests = explore_the_minefield('pack = "pack"\n[explore]\nsubmit = true\nallow = ["Yeet"]')
    assert sum("Yeet" in request for request in requests) == 1
    added = ("Yeet", "Notifications", "Submit")
    others = {request for request in requests if not any(name in request for name in added)}
    assert others == {"/pressed/switch", "POST /join mail=&town=", "POST /join mail=sam%40example.com&town=Bled"}
    assert {"screen": "Welcome home", "control": "Suomi", "why": "The pack says to avoid it"} in ran.json["untouched"]


@pytest.mark.parametrize(("second", "taps"), [("Delete", []), ("Cancel", ["Cancel"])])
def test_a_phones_alert_is_left_by_a_buttons_name_and_never_by_its_position(second, taps):
    buttons = "".join(
        f'<XCUIElementTypeButton label="{name}" x="{x}" y="400" width="150" height="44"/>'
        for name, x in ((second, 50), ("Keep", 200))
    )
    title = '<XCUIElementTypeStaticText label="Keep this draft?" x="50" y="350" width="300" height="30"/>'
    alert = f'<XCUIElementTypeAlert x="50" y="340" width="300" height="110">{title}{buttons}</XCUIElementTypeAlert>'
    frame = frame_of(trees.seen(trees.ios("Drafts", extra=alert)))
    assert [move.name for move in Offer({"ios": frame}, ExploreConfig(), Pack()).moves] == taps


def test_a_feed_and_a_calendar_are_one_screen_each_and_a_lone_side_shows_its_errors(chromium):
    towns = [a + b for a in ("Ash", "Elm", "Oak", "Yew") for b in ("ford", "ton", "by", "wick")]
    for town in towns:
        page(town, f"<h1>{town}</h1><p>All about {town}.</p>")
    page("feed", "<h1>News</h1><ul>" + "".join(f'<li><a href="{t}.html"><b>{t}</b><p>Today</p></a>' for t in towns))
    months = "h.textContent = ['May', 'June', 'July', 'August'][++n]"
    page(
        "diary",
        f'<script>n = 0</script><h1 id="h">May</h1><p>Mon</p><p>Tue</p><button onclick="{months}">Next month</button>',
    )
    home = '<h1>Home</h1><nav><a href="feed.html">News</a> <a href="diary.html">Calendar</a></nav>'
    home += '<button onclick="m.hidden = !m.hidden">Details</button><div id="m" hidden><h5>A</h5><dl><dt>B<dd>C</div>'
    with serving(pages.Backend) as url:
        pages.project(url, timing=FAST, web=home + '<button onclick="missing()">Help</button>')
        ran = twinrun("explore", "--json")
    assert ran.json["screens"] == 4
    assert sum(f'Tap "{town}"' in ran.err for town in towns) == 3
    assert [(f["kind"], f["title"]) for f in ran.findings] == [
        ("failure", "The app throws ReferenceError: missing is not defined")
    ]


@pytest.mark.parametrize("odd", [["$5"], ["$5", "$6", "$7"]], ids=["once", "never the same"])
def test_what_does_not_repeat_is_for_review_even_when_graded_again(chromium, odd):
    prices = iter(odd)

    class Once(pages.Backend):
        def do_GET(self):
            if self.path == "/price?b":
                self.path = f"/slow?t=<h1>Prices</h1><p>Total: {next(prices, '$4')}"
            self.path = self.path.replace("/price?a", "/slow?t=<h1>Prices</h1><p>Total: $4")
            super().do_GET()

    with serving(Once) as url:
        pages.project(url, timing=FAST, **{s: f'<h1>Home</h1><a href="/price?{s}">Prices</a>' for s in "ab"})
        [found] = twinrun("explore", "--json", "--steps", 1).findings
    assert found["kind"] == "review"
    assert "did not happen again" in found["detail"]
    assert [f["kind"] for f in twinrun("regrade", "--json").findings] == ["review"]


def test_a_finding_has_its_shortest_path_and_the_id_of_a_run_and_is_later_fixed():
    with running(defects={"android": {"wrong_label"}}) as both:
        phones.project(both)
        write("packs/shop/pack.yaml", "apps: [com.example.shop]\navoid: [Stores, Sort, Account, Cart]")
        walked = twinrun("explore", "--json", "--steps", 3)
        [found] = walked.findings
        assert walked.json["steps"][0]["case"] == "Replay: Trail Backpack"
        phones.case('Tap "Trail Backpack"')
        assert [f["id"] for f in twinrun("run", "--json").findings] == [found["id"]]
        both["android"].install(set())
        assert twinrun("explore", "--steps", 1).code == 0
    states = sqlite3.connect("twinrun.db").execute("select state from sightings where run_id = 3")
    assert states.fetchall() == [("fixed",)]


def test_a_finding_that_needs_a_choice_on_the_way_is_replayed_with_it_and_without_the_detours():
    tab, tap = (lambda name: Move(name, everywhere=name)), Move
    add = Move("Add", acts=True)
    walk = [("shop", tab("Help")), ("help", tab("Shop")), ("shop", tap("Mug")), ("mug", tap("More")), ("mug", add)]
    after = [("mug", tab("Shop")), ("shop", tab("Cart"))]
    views = [View(place, frozenset(), acts) for part, acts in ((walk, ()), (after, (add,))) for place, _ in part]
    route = without_detours(tuple(move for _, move in walk + after), views)
    assert [move.key for move in route] == ["Mug", "More", "Add", "Cart"]


def test_drafts_run_green_and_the_map_shows_what_no_case_reaches():
    with running() as both:
        phones.project({"ios": both["ios"]}, "[explore]\nstart = ['Tap \"Cart\"']")
        ran = twinrun("explore", "--json", "--steps", 5, "--write", "cases", "--under", "dark mode")
        assert (ran.code, ran.json["screens"]) == (0, 4)
        drafts = sorted(Path("cases").iterdir())
        again = twinrun("run", "--json")
        assert (again.code, len(again.json["steps"])) == (0, 3)
        assert "Weak check" not in again.err
        assert "reach every screen" in Path("twinrun-report/runs/1-map.html").read_text()
        twinrun("run", *drafts[1:])
    assert "reaches 1 screen" in Path("twinrun-report/runs/1-map.html").read_text()


@pytest.mark.parametrize(
    ("config", "options", "says"),
    [
        ("", ["--under", "the weather"], "is not a condition"),
        ("[explore]\nstart = ['Do the needful']", [], "needs rewording"),
        ("pack = 'pack'\n[secrets]\npin = { env = 'PIN' }", [], "no secret"),
    ],
)
def test_bad_input_is_refused_before_any_device_is_touched(config, options, says, monkeypatch):
    monkeypatch.setenv("PIN", "83726154")
    write("pack/pack.yaml", "values: {Code: '{pin}'}")
    write("twinrun.toml", f'{config}\n[sides.web]\nplatform = "web"\nurl = "file:///nowhere.html"')
    ran = twinrun("explore", *options)
    assert ran.code == 2
    assert says in ran.err
