"""Other ways to say what `phrases` reads. Each is turned into a plain phrase, and no word that matters is lost."""

import re

from .grammar import THING, Q, Sentence, is_prose

VERBS = (
    "tap|click|press|touch|hit|select|choose|pick|open|toggle|type|enter|input|write|fill|put|set|clear|empty|"
    "scroll|swipe|go|navigate|back|wait|pause|sleep|rotate|restart|relaunch|reopen|reload|refresh|launch|start|visit|"
    "follow|accept|confirm|allow|dismiss|cancel|deny|hide|close|double|long|check|uncheck|tick|untick|turn|switch|"
    "enable|disable|send|bring|return|grant|revoke|run|use|rapidly|quickly|"
    "enrol|enroll|pass|fail|copy|paste|pinch|zoom|slide|move|drag|hover|upload|attach|"
    "proceed|insert|change|replace|leave|sort|search|add|remove|mark|log|login|sign|find|locate|remember|note|observe|deselect"
)
# A value needs quotes unless it could not be a description: "Enter text" does not say what to type.
VALUE = rf"(?:{Q}|\{{\w+\}}|-?[\d.,]*\d|\S+@\S+\w|[a-z]+[\d_]\w*)"
TYPE = "(?:type(?: in)?|enter|input|insert|write|fill(?: in| out)?|(?-i:[Pp]ut))"  # PUT is a request
SIGN_IN = "(?:log|sign)[ -]?in(?: to the (?:app|site))?"
_USER = "(?:(?:the )?(?:user ?name|user|e-?mail) )"

# The comma after a place does not end an action.
PLACE_FIRST = re.compile(r"(?:in|into|on|from) [^,;.]+, ?[a-z]", re.IGNORECASE)
# Bold may quote what to type, or only stress a description of it.
STRESSED = re.compile(
    rf"\b{TYPE} (?:an? )?\*\*[\w ]*?\b(?:(?:in)?valid|only|wrong|long|empty|digits|letters|characters)\b", re.IGNORECASE
)
_SUBJECT = re.compile(
    rf"^(?:(?:then|and|now|please|next|finally),? )*"
    rf"(?:I |they |(?:the )?user )?(?:(?P<verb>(?:double.)?(?:{VERBS}))e?s\b)?",
    re.IGNORECASE,
)
_DATA = re.compile(
    rf"(?P<step>.+); Test data: (?:(?P<name>[\w ]+): )?(?P<value>{VALUE}|(?-i:[A-Z\d][\w/-]*!*)|\w+\d[\w!@#$%]*)",
    re.IGNORECASE,
)
_AFTER_A_COLON = re.compile(rf"(?P<step>{TYPE} [a-z ]+)(?P<name>): (?P<value>{Q}|[\w@.!#$-]+)", re.IGNORECASE)
_NO_VALUE = re.compile(r"\[\w+\]|<\w+>|^(?:empty|blank|none|any|n/a|(?:in)?valid)$", re.IGNORECASE)
_QUALITY = "(?:(?:in)?valid|(?:in)?correct|wrong|corresponding|existing|registered|unique|strong)"
_KIND_OF_DATA = f"(?:(?:an?|any|the|your) )?(?:{_QUALITY},? )*"
_A_VALUE = (
    f"{_KIND_OF_DATA}(?:text|string|(?:key)?word|username|e-?mail(?: address)?|password|title|number|code|term|{THING})"
)
# Why a control is tapped says nothing more to do, as long as nothing follows it.
_PURPOSE = (
    "to (?:edit|open|close|view|see|show|expand|collapse|save|submit|confirm|continue|proceed|cancel|dismiss|"
    r"go|return|add|remove|delete|complete|mark|sort|apply|log|sign|start)"
    r"(?: (?!(?:and|then|if|or|after|until|while|without|not)\b)[a-z]+){0,4}"
)
_SEE = "then observe the page"  # which is blocked unless the step says what should be seen

# Each is tried only on words that no phrase reads as they stand.
SHORTHANDS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (rf"((?:tap|click|press|hit|double.click|double.tap) .*(?:⟧|button|link|icon|enter|escape)) {_PURPOSE}", r"\1"),
        (r"((?:tap|click|press|open|go to|navigate to) .+) (?:again|once more|once)", r"\1"),
        (r"(?:locate|find) and ((?:click|tap) .+)", r"\1"),
        (rf"(?:locate|find|observe|look at) (.*{Q}.*|the .+ (?:button|field|link|icon|row))", r"scroll to \1"),
        (r"(?:check|verify|review|inspect|look at) (the .+ (?:field|dropdown|section))", rf"scroll to \1, {_SEE}"),
        (r"look at ((?-i:[A-Z]).*)", rf"scroll to \1, {_SEE}"),
        (r"scroll back (.+)", r"scroll \1"),
        (r"((?:leave|keep) .+) (?:completely|entirely) (empty|blank)", r"\1 \2"),
        (rf"search(?: for)? ({VALUE})", r"type \1 into the search field, then press Enter"),
        (rf"search for ({VALUE}) (?:in|using) (the search \w+)", r"type \1 into \2, then press Enter"),
        (rf"{TYPE} the (?:text|value|word) ({VALUE})", r"type \1"),
        (rf"{TYPE} {_A_VALUE}:? ({VALUE}) (?:in|into) (.+)", r"type \1 into \2"),
        (rf"(?:in|into) (.+?),? {TYPE} ({VALUE})", r"type \2 into \1"),
        (rf"(?:in|from) (.+?),? (?:select|choose|pick) ({Q})", r"select \2 in \1"),
        (rf"(?:in|on) ((?:the )?{Q}[^,]*), ((?:tap|click|press) .+)", r"\2 in \1"),
        (r"(?:in|on|from) (?:the )?([a-z ]+?) ?, ?((?:tap|click|press) .+)", r"\2 in the \1"),
        (rf"{TYPE} ((?:(?!\b(?:in|into)\b)[\w ⟦⟧/-])+?)(?: as|:| =)? ({VALUE})", r"type \2 into \1"),
        (r"hover (?:the )?(?:mouse|cursor|mouse cursor) (?:over|on) (.+)", r"hover over \1"),
        (
            r"(?:open|visit|go to|navigate to) (?:the (?:url|link|site))?[ :-]*(?:\[\S+\]\()?(https?://[^\s)]+)\)?",
            r"open \1",
        ),
        (r"pull(?: down)? to refresh", "swipe down"),
        (r"(submit|save)(?: the)? (?:form|changes|settings)", r"tap the \1 button"),
        (r"close the (dialog|modal|pop-?up)", r"tap the close button in the dialog"),
        (rf"(?:change|update|modify) (.+) to ({VALUE})", r"set \1 to \2"),
        (rf"replace (?:the|its) (?:text|value|contents?) with ({VALUE})", r"type \1"),
        (rf"replace the (?:text|value|contents?) (?:in|of) (.+) with ({VALUE})", r"type \2 into \1"),
        (rf"(?:select|choose|pick) (?:the )?(?:option )?({Q})(?: option)? (?:as|for|in|from) (.+)", r"select \1 in \2"),
        (rf"mark ((?:the )?(?:{THING} )?{Q}(?: {THING})?) as (?:done|completed?)", r"check the checkbox next to \1"),
        (r"(?:deselect|unselect) (.+)", r"uncheck \1"),
        (r"leave (.+) (?:unchecked|unticked)", r"uncheck \1"),
        (
            rf"{SIGN_IN} (?:as|with|using) {_USER}?({VALUE}),? (?:with|and|using) (?:the )?password ({VALUE})",
            r"type \1 into the username field, then type \2 into the password field, then tap the login button",
        ),
        (
            rf"{SIGN_IN} (?:as|with|using) ({VALUE}) (?:/|and) ({VALUE})",
            r"log in as \1 with password \2",
        ),
    )
]


def without_subject(part: str) -> str:
    """ "Then the user clicks Save" is "click Save"."""
    return _SUBJECT.sub(lambda match: match["verb"] or "", part, count=1)


def with_its_data(sentence: Sentence) -> Sentence:
    """With a "Test data:" line put where the step leaves room for it, or else as it is."""
    if not (match := _DATA.fullmatch(sentence.skeleton) or _AFTER_A_COLON.fullmatch(sentence.skeleton)):
        return sentence
    step, value = match["step"], sentence.text(match["value"])
    if value in (sentence.text(quoted) for quoted in re.findall(Q, step)):
        return Sentence(step, sentence.quoted)  # it only repeats the step
    if picker := re.fullmatch(rf"select ((?:the )?{Q}(?: dropdown)?)", step, re.IGNORECASE):
        if match["name"] is None:
            return Sentence(f"select ⟦{len(sentence.quoted)}⟧ in {picker[1]}", (*sentence.quoted, value))
    described = re.fullmatch(rf"{TYPE} {_KIND_OF_DATA}([a-z -]+?)(?: (?:in|into) (.+))?", step, re.IGNORECASE)
    named = re.fullmatch(rf"(?:fill(?: in)?|modify|set) ((?:the )?{Q}(?: field)?)", step, re.IGNORECASE)
    field = (described[2] or described[1]) if described and not is_prose(described[1]) else named and named[1]
    describes_the_value = match["name"] and match["name"].lower() not in sentence.text(step).lower()
    if not field or describes_the_value or _NO_VALUE.search(value):
        return sentence
    return Sentence(f"type ⟦{len(sentence.quoted)}⟧ into {field}", (*sentence.quoted, value))
