"""What teams call the parts of a case. Column headers, YAML keys and labels in text all go through here."""

import re
from collections.abc import Mapping, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from ....store.errors import InputError

PLATFORMS = ("ios", "android", "web")

# Where a table has two names for one field, the earlier is the better one.
_NAMES = {
    "id": "key, test case id, case id, test id, tc id, id, issue key, test key, test case key, issue id, v2 id, tc, "
    "test case number, test case no, case number, case no, tc no, test no, test number, scenario id, identifier, "
    "tc #, test case #, test #, case #, external id, 用例编号, 用例id, 编号",
    "title": "title, test case title, test case name, case title, case name, test name, test title, name, "
    "test summary, test case summary, summary, test case, scenario name, scenario title, test scenario, scenario, "
    "test, case, titel, testfall, título, caso de prueba, caso de teste, titre, cas de test, название, 用例标题, "
    "用例名称, 标题, テストケース",
    "do": "do, step action, steps step, test script step by step step, step description, test step description, "
    "action, test action, user action, step details, instruction, when, test step, step, aktion, schritt, "
    "testschritt, acción, ação, paso, passo, étape, действие, шаг, 操作",
    "steps": "steps, test steps, steps actions, steps separated, steps to reproduce, steps to execute, "
    "steps to perform, test case steps, execution steps, manual test steps, actions, test actions, step actions, "
    "steps to follow, steps to test, action performed, actions performed, reproduction steps, to reproduce, "
    "instructions, procedure, test procedure, script, test script, test script plain text, test script bdd, "
    "gherkin definition, gherkin, bdd, flow, trail, schritte, testschritte, pasos, passos, étapes, шаги, "
    "pasos de prueba, kroki, 测试步骤, 操作步骤, 用例步骤, 步骤, 手順",
    "expect": "expect, steps expected result, expected result, expected results, expected, expects, expectation, "
    "expectations, steps result, verify, verification, verifications, assert, asserts, assertion, assertions, "
    "image assertions, assertion prompt, then, check, checks, validation, checkpoint, acceptance criteria, "
    "desired result, desired outcome, desired behaviour, desired behavior, what should happen, er, exp, exp result, "
    "pass criteria, success criteria, erwartetes ergebnis, erwartung, erwartet, resultado esperado, "
    "resultados esperados, résultat attendu, résultats attendus, ожидаемый результат, "
    "resultado esperado final, oczekiwany rezultat, 预期结果, 期望结果, 预期, 期待結果",
    # An expected result, unless the same table has one: then it is the result of somebody's last run.
    "result": "result, results, test result, step result, outcome, ergebnis, resultado, résultat, результат, 结果",
    "data": "test data, data, step data, steps data, test script step by step test data, input, inputs, input data, "
    "steps additional info, additional info, testdaten, datos de prueba, données, тестовые данные, 测试数据",
    "preconditions": "preconditions, precondition, preconds, prerequisites, prerequisite, given, setup, background, "
    "initial state, initial conditions, trailhead, vorbedingung, vorbedingungen, voraussetzungen, precondiciones, "
    "précondition, préconditions, prérequis, pré-condições, предусловия, предусловие, 前置条件, 前提条件",
    "after": "postconditions, postcondition, teardown, cleanup, 后置条件",
    "notes": "description, test case description, test description, objective, test objective, goal, goals, purpose, "
    "workaround, "
    "mission, notes, note, comment, comments, remarks, reason, step name, unstructured definition, beschreibung, "
    "descripción, описание, 备注, 描述",
    "tags": "tags, tag, labels, label, keywords, 标签",
    "section": "section hierarchy, section, folder, suite, test suite, test repo, test repository path, module, "
    "feature, component, components, area, category, 模块, 所属模块",
    "property": "priority, test priority, severity, importance, type, test type, issue type, work item type, status, "
    "platform, platforms, environment, requirement, requirements, references, 优先级",
    "variables": "variables, vars",
    "mark": "mark",
    "as": "as",
    "only": "only, only on",
    "depends": "depends on, dependency",
    "number": "step number, step no, step #, test step #, step position, step id, #, no, nr, s no, sr no, sl no, "
    "index, 序号",
    "ignore": "actual result, actual results, actual, actual outcome, pass fail, status pass fail, run status, "
    "last run, author, authors, owner, assignee, assigned to, creator, reporter, tester, tested by, executed by, "
    "created, created by, created on, created at, updated, updated by, updated on, updated at, last updated, date, "
    "estimate, estimated time, rank, votes, watchers, progress, work ratio, template, attachments, screenshot, "
    "screenshots, screenshots videos, actual behavior, actual behaviour, timeout, "
    "recording, steps type, suite id, suite parent id, suite without cases, section depth, "
    "section description, precondition type, 实际结果",
}
_PLATFORM = re.compile(rf"\b(?:(?:on|for) )?({'|'.join(PLATFORMS)})\b", re.IGNORECASE)
_NUMBERED = re.compile(r"(\D+?)(\d{1,4})(\D*)")
_EXPECTED = re.compile(r"(?:test|step|steps|final|testscriptstepbystep)*expected[a-z]{0,12}")


class Name(NamedTuple):
    field: str  # empty for a name that is not known
    rank: int = 0
    platform: str = ""  # "Expected (iOS)"
    number: int = 0  # "Step 2"


def plain(name: str) -> str:
    """`Pre-conditions*`, `preConditions` and `**Preconditions**` are one name."""
    name = re.sub(r"^custom[ _](?:field )?|\(s\)|\((?:optional|required)\)", "", name.strip().casefold())
    return re.sub(r"[^\w#]|_", "", name)


class Vocabulary:
    def __init__(self, fields: Mapping[str, Sequence[str]] | None = None):
        self._known = {
            plain(name): Name(field, rank)
            for field, names in _NAMES.items()
            for rank, name in enumerate(names.split(", "))
        }
        for key, names in (fields or {}).items():
            field = key if key in _NAMES else self._known.get(plain(key), Name("")).field
            if not field:
                raise InputError(f"[fields] in the config: `{key}` is not a field. They are {', '.join(_NAMES)}.")
            self._known |= {plain(name): Name(field, -1) for name in names}
        self._seen: dict[str, Name] = {}

    def __call__(self, name: str) -> Name:
        if name not in self._seen:
            self._seen[name] = self._read(name) if len(name) < 80 else Name("")
        return self._seen[name]

    def _read(self, name: str) -> Name:
        key = plain(name)
        if key in self._known:
            return self._known[key]
        if platform := _PLATFORM.search(name.replace("_", " ")):
            rest = _PLATFORM.sub("", name.replace("_", " "))
            found = self._read(rest) if plain(rest) else Name("do")
            if found.field in ("do", "steps", "expect", "result"):
                return found._replace(platform=platform[1].lower())
        elif match := _NUMBERED.fullmatch(key.replace("#", "")):
            found = self._read(match[1] + match[3])
            if found.field in ("do", "steps", "expect", "result", "data"):
                return found._replace(number=int(match[2]))
        elif _EXPECTED.fullmatch(key) and not re.search("time|duration|date", key):
            return Name("expect", 50)
        elif "(" in name and (found := self._read(name.partition("(")[0])).field:  # "Priority (1-4)"
            if found.field not in ("steps", "do"):  # "Steps (References)" is not the steps
                return found._replace(rank=found.rank + 50)
        return Name("")

    def misspelt(self, name: str) -> str:
        """The name that was probably meant, where losing the field would weaken a case."""
        vital = [key for key, known in self._known.items() if known.field in ("steps", "do", "expect", "preconditions")]
        close = [] if plain(name) in self._known else get_close_matches(plain(name), vital, 3, 0.82)
        return min(close, key=lambda key: self._known[key].rank, default="")
