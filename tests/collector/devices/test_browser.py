"""Acting, settling and sweeping, in real Chromium."""

import sqlite3
from itertools import permutations
from pathlib import Path

import pytest
from pages import case, project, run_on
from support import QuietFiles, serving, twinrun

from twinrun.collector.screens.pixels.images import decoded
from twinrun.store.database import Store
from twinrun.store.reading import read_attempts

pytestmark = pytest.mark.usefixtures("chromium")

CONTROLS = """
<label>Name <input></label> <label>Code <input maxlength=3></label>
<select aria-label=Size onchange="say(this.value)"><option>Small<option>Large</select>
<label><input type=checkbox onchange="say('Agreed ' + this.checked)"> I agree</label>
<p ondblclick="say('Twice')">Photo</p>
<button onclick="say(confirm('Really?') ? 'Deleted' : 'Kept')">Delete</button>
<ul><li>Cap <button onclick="say('Cap added')">Add</button>
<li>Bag <button onclick="say('Bag added')">Add</button></ul>
<a href="#more">More</a><p id=out></p>
<script>const say = (text) => out.textContent = text;
onhashchange = () => say('At ' + (location.hash || 'home'))</script>
"""


def test_the_phrases_drive_a_page():
    case(
        ('Type "Zoë 😀 <b>" into "Name"', '"Name" has the value "Zoë 😀 <b>"'),
        ('Clear "Name"', '"Name" is empty'),
        ('Type "12345" into "Code"', '"Code" has the value "123"'),
        ('Select "Large" in "Size"', '"Size" is "Large"'),
        ('Check "I agree", then check "I agree"', '"Agreed true" is shown and "I agree" is checked'),
        ('Double-tap "Photo"', '"Twice" is shown'),
        ("Tap Delete", '"Really?" is shown'),
        ("Dismiss the alert", '"Kept" is shown'),
        ('Tap "Add" next to "Bag"', '"Bag added" is shown'),
        ('Tap the first "Add"', '"Cap added" is shown'),
        ('Tap "More" and go back', '"At home" is shown'),
        'Tap "Add"',
        'Tap "More"',
    )
    assert run_on(web=CONTROLS).statuses("web") == ["pass"] * 11 + ["ambiguous_step", "not_reached"]


def test_only_what_a_person_can_see_is_shown():
    hidden = {
        "none": "display:none",
        "invisible": "visibility:hidden",
        "faded": "opacity:0",
        "offscreen": "position:absolute;left:-9999px",
        "white": "color:white",
        "collapsed": "height:0;overflow:hidden",
        "tiny": "position:absolute;width:1px;height:1px;overflow:hidden",
    }
    page = "".join(f'<div style="{style}"><p>{word}</p></div>' for word, style in hidden.items())
    page += '<p style="position:relative">covered<i style="position:absolute;inset:0;background:red"></i></p>'
    page += "<details><summary>More</summary>folded</details><p>seen <span hidden>inline</span></p><div id=host></div>"
    page += (
        '<iframe srcdoc="framed"></iframe><script>host.attachShadow({mode:"open"}).innerHTML="<b>shadow</b>"</script>'
    )
    absent = ", ".join(f'"{word}"' for word in [*hidden, "covered", "folded", "inline"])
    case(("", f"{absent} are not shown"), ("", '"seen", "framed" and "shadow" are shown'), ("", '"faded" is shown'))
    assert run_on(web=page).statuses("web") == ["pass", "pass", "fail"]


def test_slow_answers_toasts_clocks_and_spinners():
    page = """
    <p id=clock></p><p id=total></p><p id=toast style="position:fixed;bottom:0"></p><progress></progress>
    <button onclick="total.textContent='Total: $0.00';
      setTimeout(() => total.textContent='Total: $5.00', 1500)">Add</button>
    <button onclick="toast.textContent='Saved'; setTimeout(() => toast.textContent='', 2000)">Save</button>
    <button onclick="setTimeout(() => total.textContent='Card declined', 1200)">Pay</button>
    <script>setInterval(() => clock.textContent = new Date().toISOString().slice(11, 23), 50)</script>"""
    case(
        ('Tap "Add"', '"Total: $5.00" is shown and "$0.00" is not shown'),
        ('Tap "Save"', '"Saved" is shown'),
        ('Tap "Pay"', '"Card declined" is not shown'),
    )
    assert run_on(web=page, timing="[timing]\ndeadline = 6").statuses("web") == ["pass", "pass", "fail"]


def rows(names):
    items = "".join(
        f'<li style="height:90px">{name} <button onclick="this.parentNode.remove()">Remove</button>' for name in names
    )
    heading = '<h1 style="position:sticky;top:0;background:white">List</h1>'
    return f'{heading}<button onclick="list.hidden=false">Open</button><ul id=list hidden>{items}</ul>'


def test_long_lists_are_swept_and_a_row_missing_below_the_fold_is_found():
    names = [f"Row {a}{b}" for a in "ab" for b in "abcdefghij"]
    case(
        ('Tap "Open"', '"Row bj" is shown and "Row zz" is not shown'),
        ('Tap "Remove" next to "Row bi"', '"Row bi" is not shown and "Row aa" is above "Row bj"'),
    )
    ran = run_on(left=rows(names), right=rows(name for name in names if name != "Row bf"))
    assert ran.statuses("left") == ran.statuses("right") == ["pass", "pass"]
    assert [f["title"] for f in ran.findings] == ["“Row bf” and “Remove” are on left but not on right"]


def test_a_lost_keystroke_is_blocked_and_no_divergence():
    case(('Type "hello" into "Note"', '"Note" has the value "hello"'))
    lossy = """<input aria-label=Note onkeydown="return !(event.key == 'eh'[window.n ??= 0] && ++n)">"""
    ran = run_on(good="<input aria-label=Note>", lossy=lossy)
    assert (ran.statuses("lossy"), ran.twins) == (["device_error"], ["not_compared"])
    assert [f["kind"] for f in ran.findings] == ["blocked"]


def test_each_case_starts_clean():
    page = "<p id=n></p><script>n.textContent = 'Visit ' + (localStorage.n = +(localStorage.n ?? 0) + 1)</script>"
    case(("Restart the app", '"Visit 2" is shown'), title="One")
    case(("", '"Visit 1" is shown'), title="Two")
    assert run_on(web=page).statuses("web") == ["pass", "pass"]


def test_a_secret_is_typed_and_rests_nowhere(monkeypatch, tmp_path):
    monkeypatch.setenv("PASSWORD", 'c&nary"Secret7')
    page = """<input aria-label=Plain oninput="echo.textContent = 'You typed ' + this.value.toUpperCase()">
      <input aria-label=Hidden type=password oninput="ok.textContent = this.value.length + ' characters'">
      <p id=echo></p><p id=ok></p>"""
    case(
        ('Type "{password}" into "Plain"', '"You typed {password}" is shown'),
        ('Type "{password}" into "Hidden"', '"14 characters" is shown'),
    )
    ran = run_on(web=page, settings='[secrets]\npassword = { env = "PASSWORD" }')
    assert ran.statuses("web") == ["pass", "pass"]
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"secret7" not in (stored + ran.out.encode() + ran.err.encode()).lower()
    with Store(Path("twinrun.db")) as store:
        [attempt] = read_attempts(store, 1)
        typed = attempt.steps[1].evidence["web"]
        colours = decoded(typed.after.screenshot).crop(typed.actions[0].box).getcolors()
        assert len(colours) == 2
    assert sqlite3.connect("twinrun.db").execute("select text from actions").fetchall() == [("{password}",)] * 2


STYLED_BOX = '<label><input type=checkbox style="position:absolute;width:1px;height:1px" {}> Offers</label>'
LEDGER = "<table><tr><th>Item<th>Debit<th>Credit<tr><td>Rent<td>{}<td>{}</table>"
STATES = ("true", "false")
CHOSEN = (("chip--selected", "kit-active"), ("", "chip--selected"))
SOLID = "height:12px;background:navy"
WIDGETS = {  # the action, then a page, one that agrees with it, and one that does not
    "sentence": (
        "",
        "<p>You have 3 items left</p>",
        '<p style="display:flex;gap:4px">You have <b>3</b> items left</p>',
        '<p>You have <b style="display:inline-block">4</b> items left</p>',
    ),
    "checkbox": ("", "<label><input type=checkbox checked> Offers</label>", *map(STYLED_BOX.format, ("checked", ""))),
    "bare text": (
        "",
        "<div><div>From Savings</div><div>To Everyday</div></div>",
        "<div><div>From Savings</div>To Everyday</div>",
        "<div>To Everyday<div>From Savings</div></div>",
    ),
    "segments": (
        "",
        "<button aria-pressed=true>Week</button><button>Month</button>",
        *(f"<p role=radio aria-checked={a}>Week<p role=radio aria-checked={b}>Month" for a, b in permutations(STATES)),
    ),
    "chips": (
        "",
        "<button aria-pressed=true>Week</button><button>Month</button>",
        *(f"<button class='chip {a}'>Week</button><button class='chip {b}'>Month</button>" for a, b in CHOSEN),
    ),
    "solid bar": ("", *(f"Used <p role=progressbar aria-valuenow={n} style='{SOLID}'></p>" for n in (60, 60, 30))),
    "menu": (
        "",
        *(
            f"<p>Total</p><ul role={role} style='position:fixed;inset:{top}px 0 auto;margin:0;background:tan'>Cut</ul>"
            for role, top in (("menu", 90), ("menu", 16), ("list", 16))
        ),
    ),
    "cell": (
        "",
        "<p><input type=checkbox> Rent</p>",
        *(f"<table width=100%><tr><td><input type=checkbox {state}><td>Rent</table>" for state in ("", "checked")),
    ),
    "column": ("", LEDGER.format("$500", ""), LEDGER.format("<b>$500</b>", " "), LEDGER.format("", "$500")),
    "progress": ("", *(f"Upload <progress max=100 value={value}></progress>" for value in (80, 80, 10))),
    "option": (
        ', then select "Large" in "Size"',
        *(f"<select aria-label=Size><option>Small<option>{size}</select>" for size in ("Large", "Large", "Huge")),
    ),
    "required": (
        ', then tap "Send"',
        *(f"<form onsubmit='return false'><input {rule}><button>Send</button>" for rule in ("", "", "required")),
    ),
}


def test_widgets_agree_however_they_are_built_until_they_differ():
    left, right = "", "<style>* { font-family: monospace }</style>"  # in one look, every moved pixel would count
    for name, (action, page, same, other) in WIDGETS.items():
        for title, theirs in ((f"{name} 1", same), (f"{name} 2", other)):
            case(f'Tap "{title}"{action}', title=title)
            opener = f"<button onclick='document.body.innerHTML = this.nextSibling.innerHTML'>{title}</button>"
            left += f"{opener}<template>{page}</template>"
            right += f"{opener}<template>{theirs}</template>"
    bars = ("progress", "solid bar")  # each look may have its own scale
    wanted = [twin for name in sorted(WIDGETS) for twin in ("same", "review" if name in bars else "diverged")]
    assert run_on(left=left, right=right).twins == wanted


def test_text_that_is_cut_off_or_far_apart_is_not_shown_and_a_date_can_be_typed():
    page = """<p style="width:90px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis">Your total is $29.99</p>
      <table width=100%><tr><td>1<td>5</table>
      <p>Code <b style="font-size:0">tiny</b> <b style="color:#fff">white</b></p>
      <input type=date aria-label=Born>"""
    case(
        ("", '"$29.99" is shown'),
        ("", '"15", "tiny" and "white" are not shown'),
        ('Type "2027-01-31" into "Born"', '"Born" has the value "2027-01-31"'),
    )
    assert run_on(web=page).statuses("web") == ["fail", "pass", "pass"]


def test_the_report_names_a_page_that_answered_with_an_error(monkeypatch):
    monkeypatch.setenv("TOKEN", "Zq7-canary")
    case('Tap "Help"', 'Open the link "/reset/{token}?x=1"', 'Open the link "/web.html"')
    ran = run_on(
        web="<a href=/help>Help</a><script>var URL, performance = {}</script>", settings='secrets.token.env = "TOKEN"'
    )
    notes = [line for line in ran.err.splitlines() if "HTTP" in line]
    assert notes == [f"Note: On web, the page {path} answered with HTTP 404." for path in ("/help", "/reset/{token}")]


def test_nothing_passes_for_being_absent_from_a_servers_error_page():
    class Broken(QuietFiles):
        def do_GET(self):
            self.send_error(500)

    case(("", '"Card declined" is not shown'), ("", '"Paid" is shown'), ("", '"Owed" is shown 0 times'))
    with serving(Broken) as url:
        project(url, web="")
        assert twinrun("run", "--json").statuses("web") == ["unexpected_screen", "fail", "unexpected_screen"]


@pytest.mark.parametrize("step", ["Set the location to 1.2.3, 4", 'Open the link "http://[x"'])
def test_a_mistyped_place_or_address_blocks_its_step(step):
    case(step)
    assert run_on(web="<p>Hello</p>").statuses("web") == ["ambiguous_step"]


def toasting(style, lasts=3000, inset="auto 0 0"):
    return f"""<button onclick="toast.hidden = false; setTimeout(() => toast.hidden = true, {lasts})">Save</button>
    <p style="{style}">Last row</p>
    <div id=toast hidden style="position:fixed;inset:{inset};height:90px;background:#ccc">Saved</div>"""


def test_a_toast_counts_though_it_lay_over_text():
    case(('Tap "Save"', '"Saved" is not shown'))
    page = toasting("position:fixed;bottom:70px;margin:0", 1500)
    assert run_on(web=page).statuses("web") == ["fail"]


def test_text_that_a_toast_covers_on_one_side_is_waited_for():
    case(('Tap "Save"', '"Last row" is shown'))
    low, high = (toasting("position:fixed;bottom:20px", inset=inset) for inset in ("auto 0 0", "auto 0 50%"))
    assert run_on(a=low, b=high, timing="").findings == []


COMPONENTS = """
<style>.floating {position: relative} .floating label {position: absolute; left: 0; top: -9px; pointer-events: none}
x-radio {display: inline-block; width: 20px; height: 20px; border: solid}</style>
<x-button onclick="said.textContent = 'Sent'">Send</x-button><p id=said></p>
<p class=floating><input id=town><label for=town>Town</label></p>
<x-scoped><label>Name <input></label></x-scoped>
<p><x-radio id=fast></x-radio> <label for=fast>Fast</label></p>
<div role=switch aria-checked=true><label><input type=checkbox checked hidden> Alerts</label></div>
<p><label for=size>Size</label></p><div onclick="list.hidden = false">
<span><input id=size role=combobox readonly style="opacity:0;position:absolute"></span><b id=choice>Small</b></div>
<p id=list hidden onclick="choice.textContent = 'Large'; hidden = true">Large</p>
<script>
const define = (name, made) => customElements.define(name, class extends HTMLElement {
  static formAssociated = true; constructor() { super(); made(this) } });
define("x-button", (host) => host.attachShadow({mode: "open"}).innerHTML =
  `<button style="position:relative"><i style="position:absolute;inset:0"></i><span><slot></slot></span></button>`);
define("x-scoped", (host) => Object.defineProperty(host, "childNodes", {value: []}));
define("x-radio", (host) => {
  const own = Object.assign(host.attachInternals(), {role: "radio", ariaChecked: "false"});
  host.addEventListener("click", () => own.ariaChecked = "true");
});
</script>"""


def test_the_shapes_that_component_libraries_give_their_controls():
    case(
        ('Tap "Send"', '"Sent" is shown'),
        ('Type "Oslo" into "Town"', '"Town" is enabled and "Town" is "Oslo"'),
        ('Type "Zed" into "Name"', '"Name" is "Zed"'),
        ('Tap "Fast"', '"Fast" is checked and "Alerts" is on'),
        ('Select "Large" in "Size"', '"Size" is "Large"'),
    )
    assert run_on(web=COMPONENTS).statuses("web") == ["pass"] * 5


def test_a_checkbox_in_a_web_component_is_read_with_its_state():
    page = """<p id=a>News</p><p id=b>Offers</p><script>for (const [host, state] of [[a, ''], [b, 'disabled']])
    host.attachShadow({mode: 'open'}).innerHTML = `<label><!--part--><input type=checkbox ${state}
      style="position:absolute;opacity:0;pointer-events:none"><span><slot></slot></span></label>`</script>"""
    case(("", '"News" is enabled'), ("", '"Offers" is enabled'), ('Check "News"', '"News" is checked'))
    assert run_on(web=page).statuses("web") == ["pass", "fail", "pass"]


def test_a_transition_is_hurried_and_an_animation_that_is_a_timer_is_not():
    page = """<p id=note hidden>Undo</p><p id=said></p><button onclick="
        const slide = this.animate({marginLeft: '40px'}, {duration: 1000, fill: 'forwards'})
        slide.playbackRate = 0.001; slide.onfinish = () => said.append('Arrived')
        note.hidden = false; note.animate({opacity: .9}, 600000).onfinish = () => note.remove()">Go</button>"""
    case(('Tap "Go"', '"Arrived" is shown'), ('Tap "Undo"', '"Undo" is shown'))
    assert run_on(web=page).statuses("web") == ["pass", "pass"]


@pytest.mark.parametrize(("asks", "twin"), [("confirm", "same"), ("alert", "diverged")])
def test_a_question_is_not_an_alert(asks, twin):
    case('Tap "Delete"')
    page = """<button onclick="{}('Delete it?')">Delete</button>"""
    assert run_on(a=page.format("confirm"), b=page.format(asks)).twins == [twin]


def test_a_spinner_that_stays_on_one_side_is_for_a_person_to_judge():
    page = """<style>@keyframes turn {{to {{rotate: 1turn}}}}</style><button onclick="{}">Save</button><p>Notes</p>
    <div id=ring hidden style="width: 30px; height: 30px; border: 4px solid; animation: turn 1s infinite"></div>"""
    case('Tap "Save"')
    done = "this.textContent = 'Saved'"
    assert run_on(a=page.format(done), b=page.format(f"{done}; ring.hidden = false")).twins == ["review"]


def test_a_switch_is_the_wrapper_around_its_unseen_input():
    page = """<p>Weekly summary <span onclick="this.firstChild.checked ^= 1"><input type=checkbox role=switch {}
    style="position: absolute; width: 0; height: 0; opacity: 0"><i style="padding: 0 20px;background:red"></i></span>"""
    case(("", '"Weekly summary" is on'), ('Turn on "Weekly summary"', '"Weekly summary" is on'))
    ran = run_on(a=page.format("checked"), b=page.format(""))
    assert (ran.statuses("a"), ran.statuses("b")) == (["pass", "pass"], ["fail", "pass"])
