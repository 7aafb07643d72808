"""Calls a step, and calls on a rerun, when someone answers a prose suite's real requests in the model's place.

    python benchmarks/by_hand.py FOLDER [twinrun.toml]

Each request appears as FOLDER/NNN/request.md, with its pictures, and waits for FOLDER/NNN/answer.json. The config must
have no [model] table. Without one, the prose suite of `model_cost.py` runs on the demo's phones. Nothing leaves the
machine, and the result says nothing of how the API would answer.
"""

import json
import os
import sys
import threading
import time
from collections import Counter
from contextlib import ExitStack, chdir
from itertools import count
from pathlib import Path

import timing  # noqa: F401 - it puts the tests' helpers on the path

from messages_server import ROLES, Raw, Whole, messages
from model_cost import SETTINGS, SUITE
from phones import case, project
from support import twinrun, write

from twinrun.demo.phones import running

PATIENCE = 3600  # seconds that one answer may take


def answerer(folder):
    numbers, one_at_a_time = count(1), threading.Lock()

    def answer(asked):
        with one_at_a_time:
            place = folder / f"{next(numbers):03}"
            place.mkdir()
            write(folder / f"{asked.role}.md", asked.system)
            pictures, parts = count(), [f"You are the {asked.role}. Your instructions are in ../{asked.role}.md."]
            for block in asked.body["messages"][0]["content"]:
                if block["type"] == "image":
                    asked.images[number := next(pictures)].save(place / f"{number + 1}.png")
                parts.append(block.get("text") or f"(picture: {place / f'{number + 1}.png'})")
            parts.append(f"# The answer's schema\n\n{json.dumps(asked.schema)}")
            write(place / "request.tmp", "\n\n".join(parts) + "\n").rename(place / "request.md")
            print(f"{place}/request.md awaits {place}/answer.json", file=sys.__stdout__, flush=True)
            reply = place / "answer.json"
            while not (reply.exists() and reply.read_text().strip().endswith("}")):
                time.sleep(0.2)
            return Raw(reply.read_text())

    return answer


def main():
    folder = Path(sys.argv[1]).resolve()
    folder.mkdir(parents=True)
    os.environ |= {"ANTHROPIC_API_KEY": "dummy", "TWINRUN_DEMO_PASSWORD": "trail-mix-2468"}
    with ExitStack() as stack:
        model = stack.enter_context(messages(**dict.fromkeys(ROLES.values(), Whole(answerer(folder)))))
        table = model.config(f"timeout = {PATIENCE}")
        if sys.argv[2:]:
            given = Path(sys.argv[2]).resolve()  # its paths are relative to it, so the copy stands beside it
            config = write(given.with_suffix(".by-hand.toml"), f"{given.read_text()}\n{table}")
            stack.callback(config.unlink)
        else:
            stack.enter_context(chdir(folder))
            config = project(stack.enter_context(running()), SETTINGS + table)
            for title, steps in SUITE.items():
                case(*(f"{do} => {expect}" for do, _, expect, _ in steps), name=title)
        lines = []
        for name in ("First run", "Rerun"):
            model.requests.clear()
            ran = twinrun(
                "run", "--json", "--config", config, "--store", folder / "store.db", "--out", folder / "report"
            )
            steps, calls = ran.json["steps"], len(model.requests)
            results = Counter(side["reason"] or side["status"] for step in steps for side in step["sides"].values())
            lines.append(
                f"{name}: {calls} calls for {len(steps)} steps, {calls / len(steps):.2f} a step. "
                f"By role: {dict(Counter(asked.role for asked in model.requests))}. Sides: {dict(results)}."
            )
    print(write(folder / "result.txt", "\n".join(lines) + "\n").read_text())


if __name__ == "__main__":
    main()
