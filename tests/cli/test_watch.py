"""The watcher, and the `watch` command as a real process."""

import queue
import shutil
import sqlite3
import subprocess
import threading
from contextlib import closing, contextmanager
from pathlib import Path

from phones import case, project
from support import COMMAND, twinrun, write

from twinrun.collector.config.settings import load_config
from twinrun.collector.workflows.watch import changed_cases, run_inputs
from twinrun.demo.phones import running
from twinrun.site.watching import watch

PATIENCE = 120  # only a failing test waits this long


@contextmanager
def changes(*paths, then=lambda: None, **options):
    """Gives a function that waits for the next change, and names its files."""
    seen, stop = queue.Queue(), threading.Event()

    def on_change(changed):
        then()
        seen.put(sorted(path.name for path in changed))

    options |= {"at_start": True, "stop": stop, "longest": PATIENCE}
    thread = threading.Thread(target=watch, args=([*map(Path, paths)], on_change), kwargs=options)
    thread.start()
    try:
        assert seen.get(timeout=PATIENCE) == []
        yield lambda: seen.get(timeout=PATIENCE)
    finally:
        stop.set()
        thread.join()


def test_saves_by_renaming_new_folders_and_rebuilt_folders():
    write("a.toml", "1")
    write("cases/one.md", "1")
    with changes("a.toml", "cases", "build/app/out", ignore=[Path("cases/report")]) as changed:
        for text in "23":
            write("draft", text).replace("a.toml")
            assert changed() == ["a.toml"]
        for noise in ("cases/.one.md.swp", "cases/one.md~", "cases/report/index.html", "beside.txt"):
            write(noise, Path("a.toml").read_text())
        write("cases/deep/two.md", "1")
        assert changed() == ["two.md"]
        shutil.rmtree("cases")
        assert changed() == ["one.md", "two.md"]
        for path in ("cases/one.md", "build/app/out/main.js"):
            for text in "12":
                write(path, text)
                assert changed() == [Path(path).name]


def test_a_write_to_a_database_is_a_change_and_reading_it_is_not():
    def read():
        with closing(sqlite3.connect("a.db")) as reader:
            reader.execute("select * from t").fetchall()

    with closing(sqlite3.connect("a.db", isolation_level=None)) as writer:
        writer.executescript("pragma journal_mode = wal; create table t (n)")
        with changes("a.db", "mark", then=read) as changed:
            writer.execute("insert into t values (1)")
            assert changed() == ["a.db"]
    with changes("a.db", "mark", then=read) as changed:
        write("mark", "1")
        assert changed() == ["mark"]


@contextmanager
def watching(*arguments):
    """Gives a function that waits for the next check, and gives what was printed."""
    command = [*COMMAND, "watch", *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as process:
        guard = threading.Timer(2 * PATIENCE, process.terminate)
        guard.start()

        def checked():
            said = ""
            while not (line := process.stdout.readline()).startswith("Watching "):
                assert line, said
                said += line
            return said

        try:
            yield checked
        finally:
            guard.cancel()
            process.terminate()
            process.communicate()
    assert process.returncode == 130


def test_watching_a_port_says_what_broke_and_what_was_fixed():
    write("f.jsonl", '{"input": 1, "expected": 1}')
    write("port.sh", "cat")
    with watching("golden", "f.jsonl", "--against", "sh port.sh") as checked:
        assert "The case passed" in checked()
        write("port.sh", "echo 2")
        said = checked()
        assert "Changed: port.sh" in said and "  Broke: f.jsonl: the answer is wrong in 1 of 1 fixture" in said
        write("f.jsonl", '{"input": 1, "exp')
        assert "could not be finished" in checked()
        write("f.jsonl", '{"input": 1, "expected": 2}')
        assert "  Fixed: f.jsonl: the answer is wrong" in checked()
    assert twinrun("brief", "--json").json["command"] == "twinrun golden f.jsonl --against 'sh port.sh'"


def test_a_changed_case_runs_alone_and_a_changed_app_runs_everything():
    write("shop.apk", "1")
    case('=> "Shop" is shown', name="First")
    case('=> "Shop" is not shown', name="Second")
    with running(latency=0) as phones:
        project({"android": phones["android"]}, side='capabilities = { "appium:app" = "shop.apk" }')
        with watching("cases", "--label", "on=desk") as checked:
            assert "1 failed, 1 passed" in checked()
            case('=> "Shop" is shown', name="Second")
            said = checked()
            assert "Now passes: Second" in said and "First" not in said
            phones["android"].install({"crash_on_launch"}, set())
            write("shop.apk", "2")
            said = checked()
            assert "No longer passes: First" in said and "No longer passes: Second" in said
    with closing(sqlite3.connect("twinrun.db")) as store:
        assert store.execute("select distinct labels from runs").fetchall() == [('{"on": "desk"}',)]


def test_what_a_run_depends_on():
    phone = '[sides.a]\nplatform = "android"\napp = "shop"\ncapabilities = { "appium:app" = "out/shop.apk" }'
    golden = '[golden]\nfixtures = "f.jsonl"\nagainst = "node port/main.js 2> log.txt"'
    config = load_config(write("twinrun.toml", f'pack = "pack"\noracles = ["golden"]\n{phone}\n{golden}'))
    for name in ("port/main.js", "port/lib.js", "log.txt"):
        write(name, "")
    inputs = {"cases", "pack", "out/shop.apk", "f.jsonl", "port/main.js", "port/lib.js"}
    assert set(run_inputs(config, [])) == set(map(Path, inputs))
    first, second = case('Tap "A"', name="First"), case('Tap "B"', name="Second")
    assert changed_cases(config, [], [first.resolve()]) == [first]
    assert changed_cases(config, [], [first, Path("pack/pack.yaml")]) == []
    write("cases/copy.yaml", second.read_text())
    assert changed_cases(config, [], [second]) == []


def test_what_cannot_be_watched_is_refused():
    assert "no config here" in twinrun("watch").err
    assert "cannot be watched" in twinrun("watch", "brief").err
    assert "Record first" in twinrun("watch", "golden", "f.jsonl", "--record", "cat").err
    assert "No such option" in twinrun("watch", "--wrong").err


def test_fixing_one_of_two_bugs_in_a_field_is_told_by_the_count_of_fixtures():
    write("f.jsonl", "".join(f'{{"input": {n}, "expected": {n}}}\n' for n in (1, 2, 3)))
    write("port.sh", "tr 12 88")
    with watching("golden", "f.jsonl", "--against", "sh port.sh") as checked:
        checked()
        write("port.sh", "tr 13 88")
        said = checked()
    assert "  Fixed: 1 fixture of f.jsonl (2 of 3 wrong now)\n  Broke: 1 fixture of f.jsonl" in said
