"""The phrases that code understands in full. A step with one word that it does not know is not parsed at all."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from ..screens.names import Target
from .grammar import NUMBER, Q, Sentence, number

LONGEST = 2000  # characters outside quotes; longer text is prose
DEEPEST_FLOW = 5


@dataclass(frozen=True)
class Command:
    verb: str
    target: Target | None = None
    text: str = ""  # what to type, a key, a direction, an address or a condition's value
    count: int = 1  # taps, or seconds
    onto: Target | None = None  # where a drag ends


TAP = "(?:tap|click|press|touch|hit|select|choose|pick|open|toggle)(?: on)?"
TYPE = "(?:type|enter|input|write|fill in|put)"
VALUE = rf"(?P<text>{Q}|\{{\w+\}}|[\d.,]+|\S+@\S+)"
KEY = "(?P<text>enter|return|tab|escape|esc|backspace)"
WAY = "(?P<text>up|down|left|right)"
APP = "(?:the )?(?:app|application)"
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
            "(?:(?:go|navigate|press) )?back|(?:press|tap) the (?:(?:system|device) )?back (?:button|key)",
        ),
        ("press", f"(?:press|hit|tap(?=.* key)) (?:the )?{KEY}(?: key)?"),
        ("press", f"(?:press|hit) the (?P<text>{Q}) key"),
        (
            "restart",
            f"(?:restart|relaunch|reopen|(?:kill|close) and (?:relaunch|reopen|restart)) {APP}|restart",
        ),
        ("restart", "(?:reload|refresh) the page"),
        ("launch", f"(?:open|launch|start|return to) {APP}|bring {APP} (?:back )?to the foreground"),
        (
            "background",
            f"(?:(?:send|put|move) {APP} (?:to|in|into) the background|background {APP})(?: for {SECONDS})?",
        ),
        ("offline", "go (?P<text>offline|online)"),
        ("offline", "(?:turn|switch) (?P<text>on|off) (?:airplane|flight) mode"),
        ("offline", "(?:turn|switch) (?:airplane|flight) mode (?P<text>on|off)"),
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
        ("hide_keyboard", "(?:hide|dismiss|close) the keyboard"),
        ("accept", f"(?:accept|confirm|allow) {ALERT}"),
        ("dismiss", f"(?:dismiss|cancel|deny) {ALERT}"),
        ("rotate", "rotate(?: the (?:device|phone|screen))?(?: to (?P<text>landscape|portrait)(?: mode)?)?"),
        (
            "open_link",
            rf"(?:open|visit|follow) (?:the |a )?(?:deep ?link|link|url|address) (?P<text>{Q}|\S+)",
        ),
        ("open_link", rf"(?:open|visit|go to|navigate to) (?P<text>{Q}|\S+)"),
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
        ("scroll", f"scroll(?: the (?:page|list|screen))? {WAY}"),
        ("scroll_to", f"scroll (?:(?:up|down) )?(?:to|until) {T}(?<!shown)(?<!visible)(?<!appears)"),
        ("scroll_to", f"scroll (?:(?:up|down) )?until {T} (?:is shown|is visible|appears)"),
        ("swipe", f"swipe {WAY}(?: on {T})?"),
        ("swipe", f"swipe (?:on )?{T} (?:to the )?{WAY}"),
        ("double_tap", f"double[- ]?(?:tap|click)(?: on)? {T}"),
        ("long_press", f"(?:long[- ]?(?:press|tap|click)|(?:press|tap|touch) and hold)(?: on)? {T}"),
        ("burst", f"(?:rapidly|quickly) {TAP} {T} (?P<count>{NUMBER})(?: times)?"),
        ("burst", f"{TAP} {T} (?P<count>{NUMBER})(?: times)? (?:rapidly|quickly|in quick succession)"),
        ("tap", f"{TAP} {T} (?P<count>{NUMBER} times|twice)"),
        ("type", f"{TYPE} {VALUE} (?:into|in|as|for) {T}"),
        ("type", f"(?:fill(?: in)?|set) {T} (?:with|to) {VALUE}"),
        ("type", f"{TYPE} {VALUE}"),
        ("clear", f"(?:clear|empty) {T}"),
        ("select", f"(?:select|choose|pick) (?P<text>{Q}) (?:in|from) {T}"),
        ("uncheck", f"(?:uncheck|untick|turn off|switch off|disable) {T}"),
        ("check", f"(?:check|tick|turn on|switch on|enable) {T}"),
        ("tap", f"{TAP} {T}"),
    )
]
_VERBS = (
    "tap|click|press|touch|hit|select|choose|pick|open|toggle|type|enter|input|write|fill|put|set|clear|empty|"
    "scroll|swipe|go|navigate|back|wait|pause|sleep|rotate|restart|relaunch|reopen|reload|refresh|launch|start|visit|"
    "follow|accept|confirm|allow|dismiss|cancel|deny|hide|close|double|long|check|uncheck|tick|untick|turn|switch|"
    "enable|disable|send|bring|return|grant|revoke|run|use|rapidly|quickly|"
    "change|enrol|enroll|pass|fail|copy|paste|pinch|zoom|slide|move|drag"
)
_LIMIT = re.compile(rf",? (?:(?:and wait|waiting|for) up to|with a time limit of) {SECONDS}$", re.IGNORECASE)
_JOINT = re.compile(rf"[,;.]? (?:and )?then,? |(?<!kill)(?<!close)(?:,? and|[,;.]) (?=(?:{_VERBS})\b)", re.IGNORECASE)
_FLOW = re.compile(r"(?:(?:run|use|do|follow) )?(?:the )?(?:flow )?(.+?)(?: flow)?", re.IGNORECASE)
_ADDRESS = re.compile(r"[a-z][\w+.-]*://\S*|[/#]\S*|\{\w+\}/\S*|(?:mailto|tel|sms):\S+", re.IGNORECASE)
_ON = {"offline": "on", "online": "off", "dark": "on", "light": "off", "open": "in", "closed": "out"}
_AS_WRITTEN = ("type", "select", "open_link", "wait_for", "wait_gone", "copy", "language", "time_zone", "arguments")

Flows = Callable[[str], list[str] | None]


def parse(text: str, flows: Flows = lambda name: None, depth: int = 0) -> list[Command] | None:
    """The step's commands, or None unless every word of it was understood."""
    sentence = Sentence.of(text)
    if not 0 < len(sentence.skeleton) <= LONGEST or depth > DEEPEST_FLOW:
        return None
    commands: list[Command] = []
    if limit := _LIMIT.search(sentence.skeleton):
        sentence = replace(sentence, skeleton=sentence.skeleton[: limit.start()])
        commands.append(Command("limit", count=number(limit["count"])))
    whole = flows(sentence.text(sentence.skeleton)) is not None
    for part in [sentence.skeleton] if whole else _JOINT.split(sentence.skeleton):
        part = re.sub(r"^(?:then|and|now|please|I),? ", "", part, flags=re.IGNORECASE)
        named = _FLOW.fullmatch(part)
        steps = flows(sentence.text(part)) or (named and flows(sentence.text(named[1])))
        found: list[Sequence[Command] | None]
        found = [parse(step, flows, depth + 1) for step in steps] if steps else [_phrase(sentence, part)]
        for some in found:
            if some is None:
                return None
            commands += some
    return commands


@lru_cache(maxsize=4096)
def _phrase(sentence: Sentence, part: str) -> tuple[Command, ...] | None:
    for verb, pattern in PHRASES:
        if not (match := pattern.fullmatch(part)):
            continue
        slots = match.groupdict()
        target = sentence.target(slots["target"], allow_bare=True) if slots.get("target") else None
        text = sentence.text(slots.get("text") or "")
        if (slots.get("target") and target is None) or (verb == "open_link" and not _ADDRESS.fullmatch(text)):
            continue
        onto = sentence.target(slots["onto"], allow_bare=True) if slots.get("onto") else None
        if slots.get("onto") and onto is None:
            continue
        if verb not in _AS_WRITTEN:
            text = _ON.get(text.lower(), text.lower())
        count = number(slots["count"].split()[0]) if slots.get("count") else 1
        if verb == "tap":
            return (Command(verb, target),) * count if 0 < count <= 100 else None
        return (Command(verb, target, text, count, onto),)
    return None
