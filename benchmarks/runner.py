"""What the runner adds to the time that slow devices take, and how long commands take to start."""

import contextlib
import sqlite3
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from timing import timed

from gadgets import Gadgets
from phones import case, project, run
from support import twinrun

from twinrun.demo.phones import DemoPhone, serving

SECONDS = {"source": 0.4, "screenshot": 0.3}
TAPS = ['Tap "Cart" => "Your cart is empty" is shown', 'Tap "Account" => "Log in" is shown']


class SlowPhone(DemoPhone):
    """Each of the slow commands takes its time, with the drawing inside it."""

    seconds = SECONDS

    def receive(self, method, path, body):
        done = time.monotonic() + self.seconds.get(path[-1], 0)
        value = super().receive(method, path, body)
        time.sleep(max(0, done - time.monotonic()))
        return value


class SlowFeed(SlowPhone, Gadgets):
    """A list with ten rows in view, whose source has only those."""

    seconds = SECONDS | {"source": 2}

    def __init__(self, platform):
        Gadgets.__init__(self, platform, "feed")


@contextlib.contextmanager
def slow_pair():
    with serving(SlowPhone("ios")) as ios, serving(SlowPhone("android")) as android:
        for phone in (ios, android):
            phone.install((), ())
        yield {"ios": ios, "android": android}


def tap_step(steps=10):
    with slow_pair() as phones:
        project(phones, timing={})
        looks = []
        for count in (2, 2 + steps):
            case(*(TAPS * count)[:count])
            earlier = phones["ios"].counts + phones["android"].counts
            assert twinrun("run").code == 0
            looks.append(phones["ios"].counts + phones["android"].counts - earlier)
    times = sqlite3.connect("twinrun.db").execute("select seconds from steps where run_id = 2 and number > 2")
    step, plain = statistics.median(seconds for (seconds,) in times), 2 * sum(SECONDS.values())
    sources, screenshots = ((looks[1] - looks[0])[name] / steps / 2 for name in SECONDS)
    print(
        f"A tap step on both sides: {step:.2f} s, {step / plain:.2f}× two plain observations; "
        f"{sources:g} sources and {screenshots:g} screenshots a side"
    )


def absence(screens=10):
    with serving(SlowFeed("android")) as phone:
        phone.rows, counts = 10 * screens, []
        for text in ('"News" is shown', '"Advert" is not shown'):
            earlier = phone.counts.copy()
            assert run({"android": phone}, f"=> {text}", timing={}).code == 0
            counts.append(phone.counts - earlier)
    [(step,)] = sqlite3.connect("twinrun.db").execute("select seconds from steps order by id desc limit 1")
    more, plain = counts[1] - counts[0], screens * sum(phone.seconds.values())
    print(
        f"Absence on {screens} screens: {step:.1f} s, {step / plain:.2f}× one observation a screen; "
        f"{more['source']} sources, {more['screenshot']} screenshots and {more['actions']} drags"
    )


def workers(cases=8):
    for number in range(cases):
        case(*TAPS * 2, name=f"case{number}")
    Path("cases/case.yaml").unlink(missing_ok=True)
    with slow_pair() as first, slow_pair() as second:
        config = project(first, timing={})
        pools = (f'[[sides.{name}.pool]]\nserver = "{phone.url}"\n' for name, phone in second.items())
        config.write_text(config.read_text() + "".join(pools))
        one, two = (timed(lambda n=n: twinrun("run", "--workers", n)).wall for n in (1, 2))
    print(f"--workers 2: {one / two:.2f}× one worker ({one:.1f} s and {two:.1f} s)")


def start_up(rounds=21):
    program = str(Path(sys.executable).with_name("twinrun"))
    Path("small.md").write_text('# Cart\n1. Tap "Cart"\n   - Expect: "Total" is shown\n')
    commands = {"import click": [sys.executable, "-c", "import click"], "--help": [program, "--help"]}
    commands["plan"] = [program, "plan", "small.md"]
    times = {name: [] for name in commands}
    for _ in range(rounds):
        for name, command in commands.items():
            times[name].append(timed(lambda c=command: subprocess.run(c, check=True, capture_output=True)).wall)
    base, *ours = map(statistics.median, times.values())
    for name, took in zip(list(commands)[1:], ours, strict=True):
        print(f"twinrun {name}: {took * 1000:.0f} ms, {took / base:.1f}× `import click` ({base * 1000:.0f} ms)")


def main():
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        start_up()
        tap_step()
        absence()
        workers()


if __name__ == "__main__":
    main()
