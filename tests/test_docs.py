"""The manual's examples work, its links lead somewhere, and its generated pages are current."""

import os
import re
import shlex
import tomllib

import click
import pytest
import yaml
from support import ROOT

from twinrun.cli.main import cli
from twinrun.collector.cases import clauses, phrases
from twinrun.collector.config.packs import Pack
from twinrun.collector.config.settings import Config, Timing

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def read(page):
    return (ROOT / "docs" / page).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"(?ms)^```(?:{language})\n(.*?)^```", read(page))


def commands(group, context):
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        inner = click.Context(command, context, name, terminal_width=110)
        yield from commands(command, inner) if isinstance(command, click.Group) else [inner]


def test_the_command_reference_is_current():
    text = "# Commands\n\nGenerated from `--help`. Options come after the command.\n"
    for context in commands(cli, click.Context(cli, info_name="twinrun", **cli.context_settings)):
        text += f"\n## {context.command_path}\n\n```text\n{context.get_help()}\n```\n"
    if os.environ.get("TWINRUN_WRITE_DOCS"):
        (ROOT / "docs/commands.md").write_text(text, encoding="utf-8")
    assert read("commands.md") == text, "run `make docs`"


def test_every_documented_command_line_has_real_options():
    known = {
        context.command_path: context
        for context in commands(cli, click.Context(cli, info_name="twinrun", **cli.context_settings))
    }
    lines = [
        line
        for page in PAGES
        for line in re.findall(r"(?m)^(?:\$ )?(twinrun [a-z].*)$", "".join(blocks(page, "sh|console")))
        + re.findall(r"`(twinrun [a-z][^`]*)`", read(page))
    ]
    assert len(lines) > 50
    for line in lines:
        words = shlex.split(line, comments=True)
        paths = [path for path in known if path.split()[:2] == words[:2]]
        assert paths, line
        paths += [path for path in known if words[1] == "watch"]
        options = {name for path in paths for option in known[path].command.params for name in option.opts}
        assert {word.partition("=")[0] for word in words if re.match(r"--\w", word)} <= options | {"--help"}, line


def test_every_config_example_is_valid():
    examples = [tomllib.loads(block) for page in PAGES for block in blocks(page, "toml")]
    assert len(examples) > 15
    for example in examples:
        for side in example.get("sides", {}).values():  # an example may show only the keys that it is about
            if not side.keys() & {"platform", "truth"}:
                side.update(platform="android", app="com.example.shop")
        Config.model_validate(example)
    assert Timing() in [Config.model_validate(example).timing for example in examples if "timing" in example]


def test_the_pack_example_is_valid():
    [example] = blocks("packs.md", "yaml")
    pack = Pack.model_validate(yaml.load(example, yaml.BaseLoader))
    assert [len(pack.flow("Sign in", side, side)) for side in ("ios", "android")] == [5, 4]


def test_code_understands_every_documented_phrase():
    actions, _, expectations = read("phrases.md").partition("## Expectations")
    for text, parse in ((actions, phrases.parse), (expectations, clauses.parse)):
        rows = [row for row in text.splitlines() if row.startswith("|")]
        examples = [example for row in rows for example in re.findall("`(.+?)`", row) if example[0] != "t"]
        assert len(examples) > 10
        assert [example for example in examples if parse(example) is None] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", read(page)):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", read(path))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
    assert page.name == "README.md" or f"(docs/{page.name})" in read(PAGES[0])
