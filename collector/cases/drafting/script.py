"""From the lines of a case to its steps. Lines that fit nowhere join a step: none is dropped."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from ..plan import PlannedStep
from .lines import Label, Line, acts, checks, is_nothing, label_of, limited, parted, role_of, wraps
from .vocabulary import Vocabulary

STEP_FIELDS = ("do", "steps", "expect", "result", "data", "as", "only")
# How a result names its step: "Step 2: …", "After step 2, …" or "1-2. …".
_ASKS_FOR_DATA = re.compile(r"(?:enter|type|input|provide) [a-z ,-]+\.?", re.IGNORECASE)
_OF_STEP = re.compile(
    r"[*_(\[]{0,2}(?:(?:(?:after|at|in|on|for) )?steps? ?#?(?:\d{1,4} ?[-–] ?)?(\d{1,4})"
    r"[*_]{0,2} ?[-–—:.,)\]][:*_]{0,3}"
    r"|\d{1,4}[-–](\d{1,4})[.)])\s+(?=\S)",
    re.IGNORECASE,
)
_NO_SIDE = ("and", "or", "on", "only", "all", "both", "any")


def joined(*texts: str) -> str:
    return "\n".join([text.strip() for text in texts if text and not is_nothing(text)])


def names_step(line: Line) -> bool:
    return bool(_OF_STEP.match(line.text))


def sides_in(text: str) -> tuple[str, ...]:
    return tuple(word for word in re.findall(r"[\w-]+", text.lower()) if word not in _NO_SIDE)


def step_of(do: str, expect: str = "", data: str = "") -> PlannedStep:
    """One step, with what its own words say about the side, the account and the check."""
    side, do = limited(joined(do))
    role, do = role_of(do)
    expect = joined(expect)
    action, check = parted(do)
    # Beside an expected result, "Verify your email" is something to do, but "Verify that it came" is one more check.
    if action or not expect or re.search(r"\b(?:that|is|are|should)\b", check):
        do, expect = action, joined(check, expect)
    if not is_nothing(data) and data.strip() not in do:
        data = f"Test data: {data.strip()}"
        do, expect = (joined(do, data), expect) if do or not expect else (do, joined(expect, data))
    step = PlannedStep(do, "", (side,) if side else (), role=role)
    # A line of the expectation that names a platform is checked there, as well as the lines that name none.
    lines = [limited(text) for text in expect.split("\n")]
    step.expect = "\n".join(text for side, text in lines if not side)
    for name in dict.fromkeys(side for side, _ in lines if side):
        step.reworded[name] = {"expect": "\n".join(text for side, text in lines if side in ("", name))}
    return step


@dataclass
class Written:
    """A step while its lines are still coming."""

    line: Line
    texts: dict[tuple[str, str], list[str]] = field(default_factory=dict)  # by field and platform
    block: bool = False  # opened by "Step 1", so that a list below it is all its own

    def add(self, part: str, text: str, platform: str = "") -> None:
        self.texts.setdefault((part, platform), []).append(text)

    def text(self, part: str, platform: str = "") -> str:
        return joined(*texts) if (texts := self.texts.get((part, platform))) else ""

    def step(self) -> PlannedStep:
        step = step_of(self.text("do"), self.text("expect"), self.text("data"))
        step.role, step.only = self.text("as") or step.role, sides_in(self.text("only")) or step.only
        for part, platform in self.texts:
            if platform and (text := self.text(part, platform)):
                step.reworded.setdefault(platform, {})[part] = text
        return step


class Script:
    """Reads lists, "Expect" bullets, "Step 1 / Expected" blocks and "Steps / Expected result" sections."""

    def __init__(self, vocabulary: Vocabulary):
        self.vocabulary = vocabulary
        self.written: list[Written] = []
        self.asides: list[Line] = []  # prose between the steps
        self.doubts: list[str] = []
        self._first = 0  # the first step that a list of results can refer to
        self._open: tuple[Label, Line] | None = None  # the label that later lines continue
        self._held: list[Line] = []

    def read(self, lines: Iterable[Line]) -> list[PlannedStep]:
        for line in lines:
            self._add(line)
        self._close()
        steps = (written.step() for written in self.written)
        return [step for step in steps if step.do or step.expect or step.reworded]

    def _add(self, line: Line) -> None:
        label = label_of(line, self.vocabulary)
        label = label if label and label.name.field in STEP_FIELDS else None
        if self._open and self._continues(line, label):
            self._held.append(line)
            return
        self._close()
        if label:
            self._labelled(line, label)
        elif self._starts_step(line):
            self._start(line).add("do", line.text)
        else:
            self._detail(line)

    def _start(self, line: Line, block: bool = False) -> Written:
        self.written.append(Written(line, block=block))
        return self.written[-1]

    def _starts_step(self, line: Line) -> bool:
        if len(self.written) == self._first:
            return True
        last = self.written[-1]
        if last.block:
            return False
        if line.indent > last.line.indent + line.numbered:  # " 9." and "10." may be aligned on the right
            return False
        if line.marker == "-" and last.line.numbered:
            return False
        return bool(line.marker) or not last.line.marker

    def _labelled(self, line: Line, label: Label) -> None:
        part, platform = label.name.field, label.name.platform
        if part == "steps" and not platform and not label.name.number:
            self._first = len(self.written)
            if label.rest:
                self._add(Line(label.rest, line.place, line.indent))
            return
        last = self.written[-1] if self.written else None
        own_step = last is None or (line.numbered and self._starts_step(line))
        if part in ("do", "steps"):
            if platform and (own_step or (line.marker == "-" and self._starts_step(line))):
                self._start(line).add("do", f"{platform}: {label.rest}")
                return
            if platform and checks(label.rest):
                label.name = label.name._replace(field="expect")
            elif not platform and not (last and last.block and not label.name.number and not last.text("expect")):
                self._start(line, block=not line.numbered)
            elif last and label.rest and not platform and last.text("do"):  # "Step 1: Sign in" only named it
                self.asides.append(Line(last.text("do"), 0))
                last.texts.clear()
        elif own_step:
            self._start(line)
        self._open, self._held = (label, line), [Line(label.rest, line.place)] if label.rest else []
        if (inner := label_of(Line(label.rest), self.vocabulary)) and part == "do" and not platform:
            if inner.name.field == "expect":  # "Step 3: Expect …"
                self._open, self._held = (inner, line), [Line(inner.rest, line.place)]

    def _continues(self, line: Line, label: Label | None) -> bool:
        assert self._open
        opened, head = self._open
        if label and opened.name.field in ("expect", "result") and not opened.rest and label.name.number:
            # "Step 2: …" below "Expected results" is the result of an earlier step, or else the next step.
            signs = label.name.number <= len(self.written), all(map(names_step, self._held[:1]))
            return names_step(line) and (all(signs) if self.written[-1].block else any(signs))
        if label:
            return bool(label.name.platform) and label.name.field == "do" and self._within(line, opened, head)
        if line.indent > head.indent + line.numbered:
            return True
        last = self.written[-1]
        if line.numbered and last.line.numbered and not last.block and int(line.marker) == int(last.line.marker) + 1:
            if not any(held.numbered for held in self._held) and (self._held or head.indent > line.indent):
                return False
        if line.marker and head.marker not in ("", "#") and not last.block:
            return False
        if line.marker and line.indent < head.indent:
            return False
        if line.gap and self._held and self._held[-1].gap and self._held[-1].indent > line.indent + 3:
            return False  # prose below a table
        if not opened.rest or last.block:
            return True
        if line.marker:  # below "Expected: a list of", and not the next bullet of a list of steps
            return line.marker == "-" and last.line.marker != "-"
        return not line.gap and (bool(last.line.marker) or not acts(line.text))

    def _within(self, line: Line, opened: Label, head: Line) -> bool:
        """Whether "iOS: …" is a line of the open expectation, and not a rewording of the action."""
        return opened.name.field == "expect" and (line.indent > head.indent or head.marker in ("", "#"))

    def _close(self) -> None:
        if not self._open:
            return
        (label, head), held, self._open = self._open, self._held, None
        part = {"steps": "do", "result": "expect"}.get(label.name.field, label.name.field)
        run = self.written[self._first :] if head.marker != "-" or not label.rest else []
        if part == "do" and head.marker == "#" and label.rest and held[1:] and acts(held[1].text):
            self.asides.append(Line(held.pop(0).text))  # the heading only names the step
        if part == "expect" and not held and head.marker == "-":
            self.doubts.append(f"has an empty expectation at line {head.place}. Write it, or remove its label.")
        for_all = not self.written[-1].block or any(map(names_step, held[:1]))
        if label.name.number and part != "do":  # "Expected 2: …"
            run = [written for written in self.written if written.line.marker == str(label.name.number)][-1:]
            (run or self.written)[-1].add(part, text_of(held), label.name.platform)
        elif part == "data" and head.marker == "#" and len(self.written) > 1 and not any(x.numbered for x in held):
            self._for_the_case(held)
        elif part != "do" and len(run) > 1 and for_all and head.indent <= run[-1].line.indent:
            self.share_out(run, held, part, label.name.platform)
        else:
            self.written[-1].add(part, text_of(held), label.name.platform)

    def share_out(self, run: Sequence[Written], lines: Sequence[Line], part: str, platform: str = "") -> None:
        """Numbered results go to the steps of the same number. Any others are checked after the last step."""
        items: list[tuple[int, list[Line]]] = []
        for line in lines:
            if match := _OF_STEP.match(line.text):
                items.append((int(match[match.lastindex or 0]), [Line(line.text[match.end() :])]))
            elif line.numbered and line.indent <= lines[0].indent + 1:
                items.append((int(line.marker), [Line(line.text)]))
            elif items and not (line.marker == "-" == lines[0].marker and line.indent <= lines[0].indent):
                items[-1][1].append(line)
            else:
                items.append((0, [line]))
        numbers = [number for number, _ in items if number]
        steps = {int(w.line.marker): w for w in run if w.line.numbered}
        steps = steps if len(steps) == len(run) else dict(enumerate(run, 1))
        named = any(map(names_step, lines))
        # A list may have numbers of its own: 1, 2, 3 beside more or fewer steps, all ones, or after a colon.
        counted = numbers == list(range(1, len(numbers) + 1)) and len(numbers) != len(run)
        announced = any(not number and item[-1].text.endswith(":") for number, item in items)
        if numbers and set(numbers) <= steps.keys() and (named or not (counted or announced or max(numbers) == 1)):
            for number, item in items:
                steps.get(number, run[-1]).add(part, text_of(item), platform)
            return
        if part == "expect" and (named or (max(numbers, default=0) > 1 and not announced and len(numbers) < len(run))):
            self.doubts.append(
                f"has {len(run)} steps and {len(numbers)} numbered results, so all are checked after the last step. "
                "To check one earlier, give it the number of its step, as `Step 2: …`."
            )
        if part == "data":
            self._for_the_case(lines)
        else:
            run[-1].add(part, text_of(lines), platform)

    def _for_the_case(self, data: Sequence[Line]) -> None:
        """Test data is a note. A line such as "Email: a@b.c" also goes to the one step that could need it."""
        self.asides.append(Line(f"Test data: {text_of(data)}"))
        for line in data:
            name, _, value = (part.strip("* ") for part in line.text.partition(":"))
            mention = re.compile(rf"\b(?:{re.escape(name)}|credentials)\b|^(?:log|sign) ?in\b", re.IGNORECASE)
            steps = [written for written in self.written if mention.search(written.text("do"))]
            if name and value and len(steps) == 1 and _ASKS_FOR_DATA.fullmatch(do := steps[0].text("do")):
                if name.lower() in do.lower().replace("credentials", "username password"):
                    steps[0].add("data", f"{name}: {value}")

    def _detail(self, line: Line) -> None:
        """A line below a step that has no label. In doubt it is an expectation, so that it is never skipped."""
        last = self.written[-1]
        action = last.texts.get(("do", ""), [""])
        side, text = limited(line.text)
        arrow = re.match(r"(?:-+>|=>|→|⇒|✅|✔️?|✓)\s*", line.text)
        if not arrow and not last.text("expect") and action[-1] and wraps(action[-1], line):
            action[-1] += f" {line.text}"
        elif arrow or checks(text):
            last.add("expect", line.text[arrow.end() :] if arrow else line.text)
        elif side and line.marker:
            last.add("do", text, side)
        elif not line.marker and not line.gap and not last.text("expect"):
            last.add("do", line.text)
        elif not line.marker and line.indent <= last.line.indent and not acts(text) and not last.block:
            self.asides.append(line)
        elif acts(text) and last.text("expect"):
            self._start(Line(line.text, line.place, last.line.indent, last.line.marker), last.block).add("do", text)
        elif not last.text("expect") and (action[0].endswith(":") or acts(text) or re.match(r"[\w *]{1,30}:", text)):
            last.add("do", line.written)
        else:
            last.add("expect", line.text)


def text_of(lines: Sequence[Line]) -> str:
    """Lines as one text. A plain list loses its markers; a wrapped line is joined up again."""
    texts: list[str] = []
    listing = False
    for line in lines:
        if texts and wraps(texts[-1], line):
            texts[-1] += f" {line.text}"
        else:
            texts.append(line.written if listing else line.text)
        listing = listing or line.text.endswith(":")
    return joined(*texts)
