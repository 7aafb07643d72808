"""Running cases on the demo's simulated phones.

with running(defects={"android": {"wrong_total"}}) as phones:
    ran = run(phones, 'Tap "Cart" => "Your cart is empty" is shown')
"""

from pathlib import Path

import yaml
from support import twinrun, write

from twinrun.demo.catalog import APP_ID

# These phones answer at once. With a slow variation or latency, pass `timing=PATIENT`.
QUICK = {"quiet": 0.01, "change": 0.05, "patience": 0.05}
PATIENT = {"quiet": 0.15, "change": 0.6, "patience": 1}


def project(phones, config="", *, timing=QUICK, side="", folder="."):
    """Write twinrun.toml. `config` goes first, so it may hold keys and tables; `side` goes into each side's table."""
    text = f"{config}\n[timing]\n" + "".join(f"{name} = {seconds}\n" for name, seconds in timing.items())
    for name, phone in phones.items():
        text += f'[sides.{name}]\nplatform = "{phone.platform}"\nserver = "{phone.url}"\napp = "{APP_ID}"\n{side}\n'
    return write(Path(folder, "twinrun.toml"), text)


def case(*steps, name="case"):
    """Write a case. A step is `action`, `action => expectation` or `=> expectation`."""
    parts = [dict(zip(("do", "expect"), map(str.strip, step.split("=>")), strict=False)) for step in steps]
    document = {"title": name, "steps": [{key: text for key, text in part.items() if text} for part in parts]}
    return write(f"cases/{name}.yaml", yaml.safe_dump(document, allow_unicode=True))


def run(phones, *steps, config="", timing=QUICK, side="", options=()):
    """Run these steps as one case, with any other cases that are already in cases/."""
    project(phones, config, timing=timing, side=side)
    if steps:
        case(*steps)
    return twinrun("run", "--json", *options)
