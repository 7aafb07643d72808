"""Ctrl-C, SIGTERM and `kill -9` at random moments of a run on the demo phones."""

import contextlib
import random
import re
import signal
import sqlite3
import subprocess
import tempfile
import time
from collections import Counter
from pathlib import Path

import timing  # noqa: F401 - for the tests' builders

from phones import case, project
from support import COMMAND, twinrun

from twinrun.demo.phones import running

STOPS = (signal.SIGINT, signal.SIGTERM, signal.SIGKILL)


def interrupted(phones, stop, *, after_taps=0, delay=0.0):
    """Start a long run here, stop it, and list what is wrong with what it left. An earlier run has passed here."""
    case(*['Tap "Cart"', 'Tap "Account"'] * 100)
    results, counts = Path("twinrun-report/junit.xml"), phones["ios"].counts
    earlier, taps = rows("select max(id) from runs")[0][0], counts["actions"]
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it, and so would its child
    process = subprocess.Popen([*COMMAND, "run"], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    # Until it has removed the old results, Python is still starting.
    while (results.exists() or counts["actions"] < taps + after_taps) and process.poll() is None:
        time.sleep(0.002)
    time.sleep(delay)
    process.send_signal(stop)
    said = process.communicate(timeout=120)[0]
    checked = twinrun("store", "check")
    shown = len(re.findall(r"(?m)^\s*pass\s+\d+\.", said))
    [(kept,)] = rows("select count(*) from steps where run_id > ? and phase = 'step'", earlier)
    wrong = {
        "it exited with 0": process.returncode == 0,
        "it printed a traceback": "Traceback" in said,
        "the store fails its check": checked.code != 0,
        "a finished step is missing": kept < max(shown, counts["actions"] - taps - 1),
        "the run does not read as interrupted": rows(
            "select 1 from runs where id > ? and status != 'interrupted'", earlier
        ),
        "a green junit.xml is left": results.exists() and "<error" not in results.read_text(),
        "a session is left open": stop != signal.SIGKILL and any(phone.session for phone in phones.values()),
    }
    return [problem for problem, found in wrong.items() if found]


def rows(sql, *values):
    with contextlib.closing(sqlite3.connect("twinrun.db")) as connection:
        return connection.execute(sql, values).fetchall()


def main(times=100):
    chance, problems = random.Random(1), Counter()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder), running() as phones:
        project(phones)
        for number in range(times):
            case('Tap "Cart"')
            assert twinrun("run").code == 0
            stop = STOPS[number % 3]
            problems.update(f"{stop.name}: {p}" for p in interrupted(phones, stop, delay=chance.uniform(0, 3)))
    print(f"{times} interruptions: {dict(problems) or 'nothing lost, and nothing left behind'}")


if __name__ == "__main__":
    main()
