"""The phrases that code understands in full. A step with one word that it does not know is not parsed at all."""

import re
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ..screens.elements import TOGGLES
from ..screens.names import ROLE_WORDS, Target
from .grammar import LOOK, NUMBER, ROLE, THING, Q, Sentence, is_a_description, is_prose, number
from .rewording import GO, LISTED, NAME, PLACE_FIRST, SHORTHANDS, SITE, STRESSED, TYPE, VERBS, without_subject
from .rewording import VALUE as ANY_VALUE
from .values import from_variables, with_its_data, with_values_quoted

LONGEST = 2000  # characters outside quotes; longer text is prose
DEEPEST_FLOW = 5
_NAMES_ITS_KIND = ("type", "select", "leave", "sort", "go", "remember")  # so "email" can only be a name


@dataclass(frozen=True)
class Command:
    verb: str
    target: Target | None = None
    text: str = ""  # what to type, a key, a direction, an address or a condition's value
    count: int = 1  # taps, or seconds
    onto: Target | None = None  # where a drag ends
    then: "tuple[Command, ...]" = ()  # what an `if` does when it holds

    def with_targets(self, change: Callable[[Target], Target]) -> "Command":
        then = tuple(command.with_targets(change) for command in self.then)
        return replace(
            self, target=self.target and change(self.target), onto=self.onto and change(self.onto), then=then
        )

    @property
    def is_doubtful(self) -> bool:
        """Whether its unquoted words read as prose. They are still looked for, in case they are a whole name."""
        if self.verb == "check" and self.target:  # "Check the total" means to look at it
            roles = ROLE_WORDS.get(self.target.role)
            if not (roles and roles <= TOGGLES) and (self.target.bare or roles is not None):
                return True
        targets = [target for target in (self.target, self.onto) if target]
        if self.verb in _NAMES_ITS_KIND:
            targets = [replace(target, role=target.role or "field") for target in targets]
        return any(map(is_a_description, targets)) or any(command.is_doubtful for command in self.then)


TAP = "(?:tap|click|press|touch|hit|select|choose|pick|open|toggle)(?: on)?"
VALUE = f"(?P<text>{ANY_VALUE})"
KEY = "(?P<text>enter|return|tab|escape|esc|backspace)"
WAY = "(?P<text>up|down|left|right)"
APP = "(?:the )?(?:app|application)"
WHOSE = rf"(?:the )?(?:(?P<text>{Q}|(?-i:[A-Z]\w+(?: [A-Z]\w+)?)) )??(?:(?:app|application|(?:web)?site|home ?page) )?"
PAGE = "(?:page|screen|view)"
ENTRY = f"(?P<target>(?:the )?(?:{THING} )?{Q}(?: {THING})?)"
ALERT = "(?:the )?(?:system )?(?:alert|dialog|popup|prompt)"
SECONDS = rf"(?P<count>{NUMBER}) ?(?:s|secs?|seconds?)"
T = "(?P<target>.+)"
DEVICE = "(?:set|switch|change) the (?:device|phone|system|browser)(?:'s)?"
BIOMETRICS = "(?:the )?(?:face ?id|touch ?id|fingerprint|biometrics?)(?: (?:check|prompt|scan|authentication))?"

# The first that matches in full, and whose target can be read, is the meaning.
PHRASES = [
    (verb, re.compile(pattern, re.IGNORECASE))
    for verb, pattern in (
        (
            "back",
            "(?:(?:go|navigate|press|swipe) )?back(?: in the browser| to the previous (?:page|screen))?"
            "|(?:press|tap) the (?:(?:system|device) )?back (?:button|key)"
            "|(?:press|tap|click|use)(?: on)? (?:the )?(?:browser|device|system|android)(?:['’]s)? back(?: button)?"
            "|(?:press|tap|click)(?: on)? (?:the )?back button (?:on|in|of) (?:the )?(?:browser|device)",
        ),
        ("press", f"(?:press|hit|tap(?=.* key)) (?:the )?{KEY}(?: key)?(?: on the keyboard)?"),
        ("press", "(?:press|hit) (?:the )?(?P<text>tab) button"),
        ("press", f"(?:press|hit) the (?P<text>{Q}) key"),
        (
            "restart",
            f"(?:restart|relaunch|reopen|(?:kill|close) and (?:relaunch|reopen|restart)) {APP}|restart",
        ),
        ("restart", "(?:reload|refresh) (?:the )?(?:current |web ?)?(?:page|browser(?: page)?)|(?:press|hit) f5"),
        (
            "launch",
            f"(?:open|launch|start|return to) {SITE}(?: in (?:a|the) browser)?|bring {APP} (?:back )?to the foreground",
        ),
        ("launch", f"{SITE} (?:is|has been) (?:installed(?:,| and) )?(?:launched|open(?:ed)?|running|started|loaded)"),
        ("launch", f"{APP} is installed(?: on the device)?"),
        (
            "launch_named",
            rf"(?:open|launch|start) (?:the )?(?P<text>{Q}|\w+(?: \w+)?) (?:app|application|(?:web)?site)",
        ),
        (
            "open_site",
            rf"(?:open|launch|enter|type|{GO}) {WHOSE}url(?: in(?:to)? (?:the |a )?(?:browser|address bar))?",
        ),
        ("open_site", rf"(?:go to|navigate to|visit|access) {WHOSE}(?:web ?site|site|application)"),
        (
            "background",
            f"(?:(?:send|put|move) {APP} (?:to|in|into) the background|background {APP})(?: for {SECONDS})?",
        ),
        ("offline", "go (?P<text>offline|online)"),
        ("offline", "(?:turn|switch) (?P<text>on|off) (?:airplane|flight) mode"),
        ("offline", "(?:turn|switch) (?:airplane|flight) mode (?P<text>on|off)"),
        ("offline", "(?P<text>enable|disable) (?:airplane|flight) mode"),
        ("dark_mode", "switch (?:the (?:device|phone) )?to (?P<text>dark|light) mode"),
        ("dark_mode", "turn (?P<text>on|off) (?:the (?:device|phone)'s |system )?dark mode"),
        ("grant", rf"(?:grant|allow) (?:the )?(?P<text>{Q}|\w+) permission"),
        ("revoke", rf"(?:revoke|deny) (?:the )?(?P<text>{Q}|\w+) permission"),
        ("location", r"set (?:the )?(?:device )?location to (?P<text>-?[\d.]+, ?-?[\d.]+)"),
        ("language", rf"{DEVICE} (?:language|locale) to (?P<text>{Q}|\S+)"),
        ("time_zone", rf"{DEVICE} time ?zone to (?P<text>{Q}|\S+)"),
        ("text_size", f"{DEVICE} (?:text|font) size to (?P<text>small|default|largest|large)"),
        ("arguments", f"(?:(?:re)?start|(?:re)?launch|open) {APP} with (?:the )?(?:launch )?arguments? (?P<text>{Q})"),
        ("biometrics", f"(?P<text>enrol|pass|fail)l? {BIOMETRICS}"),
        ("copy", f"(?:copy|put) {VALUE} (?:to|on|onto) the clipboard"),
        ("copy", f"set the clipboard to {VALUE}"),
        ("paste", f"paste(?: (?:from )?the clipboard)?(?: (?:into|in) {T})?"),
        ("zoom", f"(?:pinch to )?zoom (?P<text>in|out)(?: on {T})?"),
        ("zoom", f"pinch (?P<text>open|closed)(?: on {T})?"),
        ("slide", rf"(?:slide|drag|move) {T} to (?P<text>-?[\d.]+%?)"),
        ("slide", rf"set {T} to (?P<text>[\d.]+%)"),
        ("drag", f"drag(?: and drop)? {T} (?:to|onto|into|and drop it (?:on|onto|in|into)) (?P<onto>.+)"),
        ("hover", f"(?:hover(?: over| on)?|move the (?:mouse|pointer) (?:over|to)) {T}"),
        ("upload", f"(?:upload|attach) (?:the file )?(?P<text>{Q}) (?:to|into|in|as|with|using) {T}"),
        ("close_tab", "close (?:the|this) (?:new |current )?(?:tab|(?:pop-?up )?window)"),
        ("hide_keyboard", "(?:hide|dismiss|close) the keyboard"),
        ("accept", f"(?:accept|confirm|allow) {ALERT}"),
        ("dismiss", f"(?:dismiss|cancel|deny) {ALERT}"),
        ("rotate", "rotate(?: (?:the )?(?:device|phone|screen))?(?: to (?P<text>landscape|portrait)(?: mode)?)?"),
        (
            "open_link",
            rf"(?:open|follow|{GO}) (?:the |a )?(?:deep ?link|link|url|address|(?:web)?site):? (?P<text>{Q}|\S+)",
        ),
        ("open_link", rf"(?:open|{GO}):? (?P<text>{Q}|\S+)"),
        (
            "settle",
            f"wait (?:for (?:the )?{PAGE} to (?:re)?load|until the {PAGE} (?:loads|is loaded))(?: completely| fully)?",
        ),
        ("pause", f"(?:wait|pause|sleep)(?: for)? {SECONDS}"),
        (
            "wait_gone",
            f"wait (?:for|until) (?P<text>{Q}) (?:to disappear|disappears|to go away|is gone|is not shown)",
        ),
        (
            "wait_for",
            f"wait (?:for|until) (?P<text>{Q})(?: (?:to appear|appears|is (?:shown|visible|displayed)))?",
        ),
        (
            "scroll_end",
            "scroll (?:(?:up|down) )?to (?:the )?(?P<text>top|bottom|end)(?: of the (?:page|list|screen))?",
        ),
        ("scroll", f"scroll(?: the (?:page|list|screen))? {WAY}(?: (?:on )?the (?:page|list|screen))?"),
        ("scroll_to", f"scroll (?:(?:up|down) )?(?:to|until) {T}(?<!shown)(?<!visible)(?<!appears)"),
        ("scroll_to", f"scroll (?:(?:up|down) )?until {T} (?:is shown|is visible|appears)"),
        ("swipe", f"swipe {WAY}(?: on {T})?"),
        ("swipe", f"swipe (?:on )?{T} (?:to the )?{WAY}"),
        ("double_tap", f"double[- ]?(?:tap|click)(?: on)? {T}"),
        ("long_press", f"(?:long[- ]?(?:press|tap|click)|(?:press|tap|touch) and hold)(?: on)? {T}"),
        ("burst", f"(?:rapidly|quickly) {TAP} {T} (?P<count>{NUMBER})(?: times)?"),
        ("burst", f"{TAP} {T} (?P<count>{NUMBER})(?: times)? (?:rapidly|quickly|in quick succession)"),
        ("tap", f"{TAP} {T} (?P<count>{NUMBER} times|twice)"),
        ("type", f"{TYPE} {VALUE} (?:into|in|as|for|on|to|under) {T}"),
        ("type", f"(?:fill(?: in| out)?|set) {T} (?:with|to) {VALUE}"),
        ("type", f"(?!fill){TYPE} {VALUE}"),  # what is filled in is a field
        ("clear", f"(?:clear|empty) (?:the (?:text|value) (?:in|of|from) )?{T}"),
        ("leave", "leave (?:all|both)(?: the)? fields (?:empty|blank)"),
        ("leave", f"(?:leave|keep) {T} (?:empty|blank)"),
        ("sort", f"sort (?:the )?(?:(?:list|items|results|{THING}s?) )?by {T}"),
        ("remember", rf"(?:remember|note) (?:the (?:value|text) (?:of|in) )?{T} as (?P<text>{Q}|\{{?\w+\}}?)"),
        ("observe", LOOK),
        ("add_to_cart", f"add {ENTRY} to (?:the |my )?(?:shopping )?(?:cart|basket)"),
        ("remove_from_cart", f"remove {ENTRY} from (?:the |my )?(?:shopping )?(?:cart|basket)"),
        ("log_out", f"(?:log|sign)[ -]?out(?: (?:from|of) (?:{SITE}|the system))?"),
        ("go", f"(?:{GO}|open|(?:am|is) on) (?:the )?(?P<target>home) ?{PAGE}"),
        ("go", f"(?:{GO}|open|(?:am|is) on) {T} {PAGE}"),
        ("go", f"{GO} {T}"),
        ("select", f"(?:select|choose|pick) (?P<text>{Q}) (?:in|from) {T}"),
        (
            "select",
            rf"(?:select|choose|pick) (?P<text>{NAME}) (?:in|from) (?P<target>(?:the )?(?!the )\S.* drop-?down)",
        ),
        ("select", rf"(?:select|choose) (?P<target>[a-z ]+?) ?: (?P<text>{NAME})"),
        ("uncheck", f"toggle {T} off"),
        ("check", f"toggle {T} on"),
        ("uncheck", f"(?:uncheck|untick|turn off|switch off|disable) {T}"),
        ("check", f"(?:check|tick|turn on|switch on|enable) {T}"),
        ("tap", f"{TAP} {T}"),
        ("tap", f"(?:expand|collapse|unfold|follow(?=.* link$)) {T}"),
        ("tap", f"go back (?:with|using|via|by tapping) {T}"),
    )
]
_NEXT_ACTION = rf"(?=(?:I )?(?:{VERBS})(?:e?s)?\b)"
_JOINT = re.compile(
    rf"[,;.]? (?:and )?then,? |(?<!kill)(?<!close)(?<!locate)(?<!find)(?:,? and|[,;.]) {_NEXT_ACTION}", re.IGNORECASE
)
_ONLY_A_NAME = re.compile(rf"{Q}|(?!(?i:{VERBS})\b)[A-Z]\w*(?: \w+)?")  # as "B" is in `Tap "A", then "B"`
_ONE_LABEL = re.compile(rf"(?i:{TAP} (?:the )?)[A-Z]\w+ and [A-Z]\w+(?: button)?")  # such as Review and Submit
_LIMIT = re.compile(rf",? (?:(?:and wait|waiting|for) up to|with a time limit of) {SECONDS}$", re.IGNORECASE)
_PATH = re.compile(r" ?(?:-?>|→|›|») ?")
_AN_ACTION = re.compile(
    rf"(?:{VERBS}) |(?:Click|Tap|Enter|Select|Choose|Check|Fill|Type|Upload|Modify) "
)  # within a path
_FLOW = re.compile(r"(?:(?:run|use|do|follow) )?(?:the )?(?:flow )?(.+?)(?: flow)?", re.IGNORECASE)
_KEYS = re.compile(
    r"(?:ctrl|cmd|alt|shift) ?\+|(?:f\d\d?|space ?bar|(?:delete|space|arrow|\w+ arrow) key)$", re.IGNORECASE
)
_ADDRESS = re.compile(r"[a-z][\w+.-]*://\S*|[/#]\S*|\{\w+\}\S*[/.]\S*|(?:mailto|tel|sms):\S+", re.IGNORECASE)
_ON = {"offline": "on", "online": "off", "dark": "on", "light": "off", "open": "in", "closed": "out"}
_ON |= {"enable": "on", "disable": "off"}
_AS_WRITTEN = (
    "upload",
    "type",
    "select",
    "open_link",
    "wait_for",
    "wait_gone",
    "remember",
    "copy",
    "language",
    "time_zone",
    "arguments",
)

_SEEN = "(?:shown|visible|displayed|present)"
_HOLDS = f"(?:is (?P<no>not )?{_SEEN}|appears)"
_CONDITIONS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        f"if (?P<what>.+?) {_HOLDS},?(?: then)? (?P<then>.+)",
        "if (?:I|you) see (?P<what>.+?),(?: then)? (?P<then>.+)",
        f"(?P<then>.+?),? if (?:(?:it is |it['’]s )?{_SEEN}|it appears)",
        f"(?P<then>.+?),? if (?P<what>.+?) {_HOLDS}",
    )
]

Flows = Callable[[str], list[str] | None]


def parse(
    text: str, flows: Flows = lambda name: None, variables: Container[str] = (), depth: int = 0
) -> list[Command] | None:
    """The step's commands, or None unless every word of it was understood."""
    sentence = Sentence.of(text)
    if not 0 < len(sentence.skeleton) <= LONGEST or depth > DEEPEST_FLOW or STRESSED.search(text):
        return None
    if steps := flows(sentence.text(sentence.skeleton)):
        return _all(parse(step, flows, variables, depth + 1) for step in steps)
    sentence = with_its_data(sentence)
    plain = _read(Reader(sentence, flows, variables, depth))
    if is_sure(plain) or (quoted := with_values_quoted(sentence)) == sentence:
        return plain
    return _read(Reader(quoted, flows, variables, depth)) or plain


def _read(reader: "Reader") -> list[Command] | None:
    skeleton = reader.sentence.skeleton
    if limit := _LIMIT.search(skeleton):
        return _all([[Command("limit", count=number(limit["count"]))], reader.actions(skeleton[: limit.start()])])
    if not re.search(r"\bif\b", skeleton, re.IGNORECASE):
        return reader.actions(skeleton)
    if re.search(r"\bif\b.*[.;] ", skeleton, re.IGNORECASE):
        return None  # the next sentence may or may not be under the condition
    *plain, last = re.split(r"[.;] ", skeleton)
    return _all([*map(reader.actions, plain), reader.optional(last)])


def _all(parts: Iterable[Sequence[Command] | None]) -> list[Command] | None:
    found = list(parts)
    return [command for some in found for command in some or ()] if all(found) else None


@dataclass(frozen=True)
class Reader:
    """Reads the parts of one sentence's skeleton."""

    sentence: Sentence
    flows: Flows
    variables: Container[str]
    depth: int

    def optional(self, part: str) -> list[Command] | None:
        """`If "Rate us" is shown, tap "Later"`. Only a quoted name can be known to be absent."""
        if not (match := next(filter(None, (pattern.fullmatch(part) for pattern in _CONDITIONS)), None)):
            return None
        slots = match.groupdict()
        what = re.sub(r"(?<=⟧) (?:dialog|pop-?up|banner|prompt|alert)$", "", slots.get("what") or "")
        then = self.actions(re.sub(r"(?<= )it$", what or "it", slots["then"]))
        if not then or (len(then) > 1 and not part.lower().startswith("if ")):
            return None  # "Tap A and tap B if C is shown" does not say whether A depends on C
        target = self.sentence.target(what, allow_bare=False) if what else then[0].target
        if target is None or target.bare or target.within or not target.text:
            return None
        return [Command("if", target, "absent" if slots.get("no") else "shown", then=tuple(then))]

    def actions(self, words: str) -> list[Command] | None:
        found: list[list[Command] | None] = []
        last = ""  # what "it" stands for
        place = PLACE_FIRST.match(words)
        first, *later = [words] if _ONE_LABEL.fullmatch(words) else _JOINT.split(words[place.end() if place else 0 :])
        for part in map(without_subject, (f"{place[0] if place else ''}{first}", *later)):
            if last:
                part = re.sub(r"(?<= )it$", last, re.sub(r"\bits (.+)", rf"the \1 next to {last}", part))
            after_a_tap = found and found[-1] and found[-1][-1].verb == "tap" and _ONLY_A_NAME.fullmatch(part)
            found.append(self._action(part) or (self._action(f"tap {part}") if after_a_tap else None))
            named = re.fullmatch(rf"(?:[a-z-]+ ){{1,3}}?((?:the )?{Q}(?: (?:{ROLE}|{THING}))?)", part, re.IGNORECASE)
            last = named[1] if named and found[-1] and found[-1][-1].target else ""
        return _all(found)

    def _action(self, part: str) -> list[Command] | None:
        text, named = self.sentence.text, _FLOW.fullmatch(part)
        if steps := self.flows(text(part)) or (named and self.flows(text(named[1]))):
            return _all(parse(step, self.flows, self.variables, self.depth + 1) for step in steps)
        literal = list(_phrase(self.sentence, part) or ())
        if is_sure(literal):
            return literal
        for other in self._rewordings(part) if self.depth < DEEPEST_FLOW else ():
            if is_sure(found := replace(self, depth=self.depth + 1).actions(other)):
                return found
        return literal or None

    def _rewordings(self, part: str) -> Iterator[str]:
        # Quotes make no name of the browser's "Back" button, or of a whole path.
        if re.search(rf"\b(?:browser|device)(?:['’]s)? {Q}|^{GO} {Q}$", part, re.IGNORECASE):
            yield self.sentence.text(part).replace('"', "")
        if typed := from_variables(part, self.variables):
            yield typed
        if (path := re.fullmatch(f"(?:{GO}|{TAP}) (.+)", part, re.IGNORECASE)) and _PATH.search(part):
            names = _PATH.split(path[1])
            yield ", then ".join(name if _AN_ACTION.match(name) else f"tap {name}" for name in names)
            return
        for pattern, plain in SHORTHANDS:
            if match := pattern.fullmatch(part):
                yield match.expand(plain)
        if (form := re.fullmatch(f"({TYPE}|set) (.+)", part, re.IGNORECASE)) and LISTED.search(part):
            first, *rest = LISTED.split(form[2])
            same = re.match(f"{ANY_VALUE} (?:into|in) ", first)  # one value for several fields
            rest = [same[0] + piece if same and re.fullmatch(Q, piece) else piece for piece in rest]
            if not any(re.fullmatch(ANY_VALUE, piece) for piece in (first, *rest)):  # each must name its field
                yield ", then ".join(f"{form[1]} {piece}" for piece in (first, *rest))
        if fields := re.fullmatch("(leave|clear) (?:both )?(.+ and .+?)( empty| blank|)", part, re.IGNORECASE):
            names = LISTED.split(re.sub(" fields$", " field", fields[2]))
            yield ", then ".join(f"{fields[1]} {name}{fields[3]}" for name in names)
        if boxes := re.fullmatch("((?:un)?(?:check|tick)|(?:turn|switch) o(?:n|ff)) (?:both )?(.+ and .+)", part, re.I):
            yield ", then ".join(f"{boxes[1]} {name}" for name in LISTED.split(boxes[2]))


def is_sure(commands: Sequence[Command] | None, *, checked: bool = True) -> bool:
    """To look is something that code can do only in a step that is `checked`, by an expected result."""
    unsure = (command.is_doubtful or (command.verb == "observe" and not checked) for command in commands or ())
    return bool(commands) and not any(unsure)


@lru_cache(maxsize=4096)
def _phrase(sentence: Sentence, part: str) -> tuple[Command, ...] | None:
    for verb, pattern in PHRASES:
        if not (match := pattern.fullmatch(part)):
            continue
        slots = match.groupdict()
        target = sentence.target(slots["target"], allow_bare=True) if slots.get("target") else None
        text = sentence.text(slots.get("text") or "")
        if (slots.get("target") and target is None) or not _fits(verb, target, text):
            continue
        onto = sentence.target(slots["onto"], allow_bare=True) if slots.get("onto") else None
        if slots.get("onto") and onto is None:
            continue
        if verb not in _AS_WRITTEN:
            text = _ON.get(text.lower(), text.lower())
        count = number(slots["count"].split()[0]) if slots.get("count") else 1
        if verb == "tap" and target and part.lower().startswith(("press", "hit")) and _KEYS.match(target.text):
            return None
        if verb == "check" and target and target.bare and not target.role and not part.lower().startswith("check"):
            target = replace(target, role="toggle")  # only "check" may also mean to look
        if verb == "tap" and slots.get("count") and part.lower().startswith("press back "):
            verb, target = "back", None
        if verb in ("tap", "back"):
            return (Command(verb, target),) * count if 0 < count <= 100 else None
        return (Command(verb, target, text.strip("{}") if verb == "remember" else text, count, onto),)
    return None


def _fits(verb: str, target: Target | None, text: str) -> bool:
    """What a pattern cannot say of its slots."""
    match verb:
        case "open_link":
            return bool(_ADDRESS.fullmatch(text))
        case "remember":
            return text.strip("{}").isidentifier()
        case "launch_named" | "open_site":
            return not is_prose(text)
        case "select" if target and target.bare and text.lower() in target.text.lower():
            return False  # "Select Country from the Country dropdown" does not say which
        case "select" if target:  # `Select "Edit" from the "Bob" row` is a tap
            return target.role not in ("row", "section", "item") and target.text not in ("list", "sidebar", "table")
        case "go" if target and _PATH.search(target.text):
            return False
        case "sort" | "go" if target:
            return bool(target.text) and not ROLE_WORDS.get(target.role, frozenset()) - {"tappable", "price"}
    return True
