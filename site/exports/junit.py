"""JUnit XML that agrees with the exit code. A case is one test, so a pass cannot hide its twin's failure."""

import re
from collections import Counter
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...store.queries import EXCUSED, MARKED, CaseReport, RunReport, Sighting
from ..wording import STATES, fault, headline, side_name, where

NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
TAGS = {"fail": "failure", "diverged": "failure", "review": "failure", "blocked": "error", "unfinished": "error"}
TAGS |= dict.fromkeys(EXCUSED + MARKED, "skipped") | {"flaky": "flakyFailure"}
# The property that TestRail's and Xray's importers match a test by, and the form of that tool's ids.
CASE_IDS = {"test_id": r"(C\d+)(?:[@~].*)?", "test_key": r"([A-Z][A-Z0-9_]+-\d+)(?:[@~].*)?"}
MOST_LINES = 200

PROBLEMS = """
select steps.number, phase, action, expectation, finding_id, title, detail, fix
from attempts
join steps on attempt_id = attempts.id and steps.outcome != 'pass'
join differences on step_id = steps.id and finding_id is not null
where case_id = ? and final = ? group by steps.id, finding_id order by steps.id, min(kind) limit ?
"""


def junit(runs: Sequence[RunReport]) -> bytes:
    root = Element("testsuites", name="twinrun")
    names: Counter[tuple[str, str]] = Counter()
    root.extend([_suite(run, names) for run in runs])
    for total in ("tests", "failures", "errors"):
        root.set(total, str(sum(int(suite.attrib[total]) for suite in root)))
    indent(root)
    text = NOT_XML.sub("\ufffd", tostring(root, encoding="unicode"))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{text}\n'.encode()


def _suite(run: RunReport, names: Counter[tuple[str, str]]) -> Element:
    suite = Element("testsuite", name=run.app, timestamp=run.started[:19], time=f"{run.seconds or 0:.3f}")
    facts = {"run": str(run.id), "sides": ", ".join(side_name(side.name) for side in run.sides)}
    _properties(suite, run.labels | facts)
    findings = {found.id: found for found in run.findings}
    for case in run.cases:
        name = title = NOT_XML.sub("\ufffd", case.title)
        while names[run.app, name]:  # GitLab keeps one test of each class and name
            names[run.app, title] += 1
            name = f"{title} ({names[run.app, title]})"
        names[run.app, name] = 1
        test = SubElement(suite, "testcase", classname=run.app, name=name, time=f"{case.seconds:.3f}")
        if ids := {name: found[1] for name, form in CASE_IDS.items() if (found := re.fullmatch(form, case.key))}:
            _properties(test, ids)
        if case.state in TAGS:
            _explain(SubElement(test, TAGS[case.state], type=case.state), run, case, findings)
    if run.status != "finished" or run.empty:
        test = SubElement(suite, "testcase", classname=run.app, name=f"Run {run.id} as a whole")
        SubElement(test, "error", type="empty" if run.status == "finished" else run.status, message=headline(run))
    for total, tag in {"failures": "failure", "errors": "error", "skipped": "skipped"}.items():
        suite.set(total, str(len(suite.findall(f"testcase/{tag}"))))
    suite.set("tests", str(len(suite.findall("testcase"))))
    return suite


def _properties(parent: Element, values: dict[str, str]) -> None:
    properties = SubElement(parent, "properties")
    for name, value in values.items():
        SubElement(properties, "property", name=name, value=value)


def _explain(element: Element, run: RunReport, case: CaseReport, findings: dict[str, Sighting]) -> None:
    problems = run.store.rows(PROBLEMS, [case.id, case.state != "flaky", MOST_LINES])
    standing = [row for row in problems if row["finding_id"] in findings]
    worst = min(standing, key=lambda row: findings[row["finding_id"]].rank, default=next(iter(problems), None))
    message = worst["title"] if worst else f"The case is {STATES[case.outcome]}."
    if case.state == "unfinished":
        message = "The case did not reach its last step."
    elif element.tag != "failure" and element.tag != "error":
        message = f"{STATES[case.state].capitalize()}: {message}" if problems else STATES[case.state].capitalize()
    element.set("message", message)
    lines = [f"{case.file}:{case.line}"] if case.file else []
    for row in problems:
        lines.append(f"{where(row['phase'], row['number']).capitalize()}: {row['action'] or row['expectation']}")
        said = f"{row['title']} ({row['finding_id']})", row["detail"].rstrip(".") != row["title"] and row["detail"]
        lines += [
            f"  {text}" for text in (*said, row in standing and fault(findings[row["finding_id"]]), row["fix"]) if text
        ]
    element.text = "\n".join(lines)
