"""Whole runs: set-up errors, hooks, roles, retries, truths and re-grading."""

import sqlite3
from pathlib import Path

import pytest
from pages import Backend, case, project, run_on
from support import serving, twinrun, write

WEB = '[sides.web]\nplatform = "web"\nurl = "file:///nowhere.html"\n'
SHOP = """<h1>Shop</h1><button onclick="out.textContent = 'Total: $5.00'">Add</button><p id=out></p>"""
ADD = ('Tap "Add"', '"Total: $5.00" is shown')


@pytest.mark.parametrize(
    ("config", "says"),
    [
        (None, "twinrun init"),
        ("cases = [", "not valid TOML"),
        ('app\u00a0= "Shop"', "no-break spaces"),
        ("", "no side"),
        (WEB.replace("platform", "platfrom"), "Did you mean `platform`?"),
        ('[sides.a]\nplatform = "ios"', "sides.a: a phone needs the bundle id"),
        (WEB + 'browser = "no-such-browser"', "no Chromium or Chrome browser"),
        (WEB + '[secrets]\npassword = "hunter2"', "a secret is not written here"),
        (WEB + '[secrets]\npassword = { env = "NOT_SET_HERE" }', "NOT_SET_HERE"),
        (WEB + "[variables]\nprice = 1.50", "put quotes around the value of `price`"),
        (WEB + "capabilities.since = 2020-01-01", "put quotes around a date"),
        (WEB + 'pool = [{ capabilities."appium:options" = "fast" }]', "`appium:options` has to be a table"),
        (WEB + 'capabilities."appium:options".settings = 3', "`settings` has to be a table"),
        (WEB + 'capabilities.newCommandTimeout = "soon"', "number of seconds"),
        ('pack = "packs/none"\n' + WEB, "there is no pack here"),
        ('[sides.a]\ntruth = "v1"\n' + WEB, "no truth named"),
    ],
)
def test_a_bad_set_up_exits_2_with_the_cause(config, says):
    case('Type "{password}" into "Password"')
    if config is not None:
        write("twinrun.toml", config)
    ran = twinrun("run")
    assert ran.code == 2
    assert says in ran.err and "hunter2" not in ran.err


@pytest.mark.parametrize(
    ("pack", "says"),
    [
        ("expected:\n  - text: Pay", "expected.1.reason"),
        ("dynamic:\n  order: '(['", "not a regular expression"),
        ("accounts:\n  - {user: a, password: b}", "placeholder"),
        ('flows:\n  pay:\n    - Tap "Total: 5"', "neither a side nor a platform"),
        ("flow: {}", "Did you mean `flows`?"),
    ],
)
def test_a_pack_is_found_by_app_and_checked(pack, says):
    case(ADD)
    write("twinrun.toml", 'app = "com.example"\n' + WEB)
    write("packs/any/pack.yaml", f"apps: [com.example]\n{pack}")
    ran = twinrun("run")
    assert ran.code == 2 and says in ran.err


def test_an_empty_suite_is_an_error_and_leaves_no_earlier_result():
    write("twinrun.toml", WEB)
    Path("cases").mkdir()
    assert twinrun("run").code == 2
    case(ADD)
    assert twinrun("run", "--tag", "none").code == 2


def test_hooks_give_variables_and_a_failed_one_blocks_its_case(chromium):
    case(('Type "{user}-{unique}" into "Name"', '"Name" has the value "seeded-{unique}"'), title="Good")
    case(ADD, title="Unseeded")
    settings = (
        """before = 'test "$TWINRUN_CASE" != unseeded && echo user=seeded'\nafter = 'echo $TWINRUN_CASE >> done'"""
    )
    ran = run_on(a="<input aria-label=Name>", b="<input aria-label=Name>", settings=settings)
    assert (ran.statuses("a"), ran.twins) == (["pass", "environment"], ["same", "not_compared"])
    assert Path("done").read_text().split() == ["good", "unseeded"]
    assert len(set(sqlite3.connect("twinrun.db").execute("select text from actions"))) == 2


def test_a_backend_that_goes_down_is_one_blocked_finding_and_no_failure(chromium):
    for title in ("One", "Two"):
        case(('Tap "Add"', '"Total: $9.00" is shown'), title=title)
    ran = run_on(web=SHOP, settings="health = 'test ! -e asked && touch asked'")
    assert ran.statuses("web") == ["environment", "environment"]
    assert [finding["kind"] for finding in ran.findings] == ["blocked"]


def test_so_it_is_when_only_preconditions_meet_it(chromium):
    for word in ("Cart", "Orders"):
        write(
            f"cases/{word}.yaml", f"""title: {word}\npreconditions: ['"{word}" is shown']\nsteps: [{{do: Go back}}]"""
        )
    ran = run_on(web="<p>Try again later</p>", settings="health = 'test ! -e asked && touch asked'")
    assert ran.statuses("web") == ["environment", "environment"]
    assert len(ran.findings) == 1


def test_roles_flows_and_preconditions(chromium):
    page = """<input aria-label=User onchange="hello.textContent = 'Hello ' + this.value"><p id=hello></p>"""
    write("packs/p/pack.yaml", """flows:\n  sign in: ['Type "{user}" into "User" and press Enter']""")
    write(
        "cases/a.yaml",
        """
title: Two people
preconditions: [Sign in]
steps:
  - expect: '"Hello guest" is shown'
  - {as: admin, expect: '"Hello root" is shown'}
""",
    )
    write(
        "cases/b.yaml", """title: Unmet\npreconditions: ['"Hello" is shown']\nsteps: [{do: Sign in}, {do: Sign in}]"""
    )
    settings = 'pack = "packs/p"\nvariables.user = "guest"\n[roles.admin]\nvariables.user = "root"\nsign_in = "Sign in"'
    ran = run_on(web=page, settings=settings)
    assert ran.statuses("web") == ["pass", "pass", "precondition_unmet", "not_reached"]
    assert [finding["kind"] for finding in ran.findings] == ["blocked"]


def test_a_role_that_is_still_asked_for_its_password_has_not_signed_in(chromium):
    write("cases/a.yaml", """title: Guest\nsteps: [{as: guest, expect: '"Delete project" is not shown'}]""")
    settings = """[roles.guest]\nsign_in = 'Type "wrong" into "Password" and press Enter'"""
    ran = run_on(web="<h1>Sign in</h1><input type=password aria-label=Password>", settings=settings)
    assert ran.statuses("web") == ["precondition_unmet"]


@pytest.mark.parametrize(
    ("status", "expect", "results"),
    [
        (502, '"Cart" is shown', ("environment", "not_compared")),
        (503, '"Sorry" is shown', ("pass", "same")),
        (500, '"Cart" is shown', ("fail", "same")),
        (500, "", ("pass", "not_compared")),
    ],
)
def test_an_error_page_on_both_sides_is_no_agreement(chromium, status, expect, results):
    case((f"Open /slow?t=Sorry&status={status}", expect))
    with serving(Backend) as old, serving(Backend) as new:
        project(old, a=SHOP, b=SHOP)
        write("twinrun.toml", Path("twinrun.toml").read_text().replace(f"{old}/b", f"{new}/b"))
        ran = twinrun("run", "--json")
    assert (*ran.statuses("a"), *ran.twins) == results


def test_a_pass_on_retry_is_flaky_and_every_attempt_is_kept(chromium):
    case(("", '"{word}" is shown'))
    before = "before = 'if test -e tried; then echo word=Shop; else touch tried; echo word=Nothing; fi'"
    assert run_on("--retries", "2", web=SHOP, settings=before).code == 0
    store = sqlite3.connect("twinrun.db")
    assert store.execute("select outcome, final from attempts").fetchall() == [("fail", 0), ("pass", 1)]
    assert store.execute("select flaky from cases").fetchall() == [(1,)]


def test_a_failed_setup_blocks_that_app_alone(chromium):
    case(ADD)
    with serving(Path("www").resolve()) as url:
        project(url, settings='app = "broken"', each="setup = ['echo compiling', 'echo no SDK >&2; exit 3']", web=SHOP)
        Path("twinrun.toml").rename("broken.toml")
        project(url, settings='app = "sound"', each="setup = 'echo built'", web=SHOP)
        assert twinrun("run", "--config", "broken.toml", "--config", "twinrun.toml").code == 1
    steps = "select app, phase, outcome from steps join runs on runs.id = run_id order by steps.id"
    assert sqlite3.connect("twinrun.db").execute(steps).fetchall() == [
        ("broken", "setup", "pass"),
        ("broken", "setup", "blocked"),
        ("broken", "step", "blocked"),
        ("sound", "setup", "pass"),
        ("sound", "launch", "pass"),
        ("sound", "step", "pass"),
    ]


def test_a_port_runs_against_a_truth_and_a_truth_that_would_fail_later_is_refused(chromium):
    case(ADD, 'Tap "Missing"')
    run_on(original=SHOP)
    assert "did not get through" in twinrun("truth", "save", "v1").err
    case(ADD)
    run_on(original=SHOP)
    assert twinrun("truth", "save", "v1 ").code == 2
    assert twinrun("truth", "save", "v1").code == 0
    assert twinrun("truth", "save", "v1").code == 2
    assert [truth["run"] for truth in twinrun("truth", "list", "--json").json["truths"]] == [2]

    pinned = '[sides.original]\ntruth = "v1"'
    ran = run_on(port=SHOP.replace("5.00", "6.00"), settings=pinned)
    assert [finding["title"] for finding in ran.findings] == ["Total is $5.00 on original and $6.00 on port"]
    case(('Tap "Shop"', '"Shop" is shown'))
    assert run_on(port=SHOP, settings=pinned).statuses("original") == ["missing_evidence"]
