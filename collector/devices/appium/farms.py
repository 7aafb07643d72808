"""Telling a device farm what a session was for and how it ended. Each takes that as a script of its own."""

import json
from urllib.parse import urlsplit

from ...config.settings import SideConfig

# By the capability that holds a farm's options, a word of its address.
FARMS = {"sauce:options": "saucelabs", "bstack:options": "browserstack", "lt:options": "lambdatest"}
LONGEST_NAME = 255  # characters


def farm_of(config: SideConfig) -> str:
    host, named = (urlsplit(config.server or "").hostname or "").split("."), set(map(str.lower, config.capabilities))
    return next((farm for options, farm in FARMS.items() if farm in host or options in named), "")


def result_scripts(farm: str, title: str, *, passed: bool) -> list[str]:
    name, status = title[:LONGEST_NAME], "passed" if passed else "failed"
    orders = {"setSessionName": {"name": name}, "setSessionStatus": {"status": status}}
    return {
        "saucelabs": [f"sauce:job-name={name}", f"sauce:job-result={status}"],
        "lambdatest": [f"lambda-name={name}", f"lambda-status={status}"],
        "browserstack": [
            f"browserstack_executor: {json.dumps({'action': action, 'arguments': arguments})}"
            for action, arguments in orders.items()
        ],
    }.get(farm, [])
