"""The XML that TestRail, Zephyr Scale and TestLink export."""

from lxml import etree

from ...config.files import read_bytes
from ...config.yaml_files import MOST_BYTES
from ..drafting.drafts import Draft, Source
from ..drafting.script import joined
from ..drafting.tables import add_step
from .archives import line_in, xml_of
from .rich_text import readable

_CASES = ("case", "testCase", "testcase")
_FOLDERS = ("section", "testsuite")


def read(source: Source) -> None:
    root = xml_of(source, read_bytes(source.path, MOST_BYTES))
    for case in root.iter(*_CASES):
        if not any(parent.tag in _CASES for parent in case.iterancestors()):
            _read_case(case, source)


def _text(element: etree._Element, source: Source) -> str:
    text = element.findtext("value") or "\n".join(filter(str.strip, map(str, element.itertext())))
    return readable(source.bounded(text, line_in(element))).strip()


def _read_case(case: etree._Element, source: Source) -> None:
    draft = Draft(source, line_in(case), case.get("name", ""))
    draft.set("id", case.get("key", ""))
    for folder in reversed(list(case.iterancestors(*_FOLDERS))):
        draft.set("section", folder.get("name") or folder.findtext("name") or "")
    texts = {"steps": "", "expect": ""}
    for element in (inner for child in case for inner in (child if child.tag == "custom" else [child])):
        field = source.vocabulary(element.tag).field
        if (steps := element.findall(".//step")) and field == "steps":
            for step in steps:
                _read_step(step, draft)
        elif field in texts:
            texts[field] = joined(texts[field], _text(element, source))
        elif field or not len(element):
            draft.set("notes" if element.tag == "summary" else field, _text(element, source), element.tag)
    draft.cells(texts["steps"], expect=texts["expect"])
    draft.finish()


def _read_step(step: etree._Element, draft: Draft) -> None:
    texts = {"do": "", "expect": "", "data": ""}
    for element in step:
        field = draft.source.vocabulary(element.tag).field
        field = "do" if element.tag in ("content", "description", "actions") else field
        if field in texts:
            texts[field] = joined(texts[field], _text(element, draft.source))
        elif element.tag in _CASES:  # a call to another case: its steps are not here, so no code may pass it
            texts["do"] = joined(texts["do"], f"Carry out the case {element.get('key') or element.get('id')}")
    add_step(draft, texts)
