"""Other ways to say what `phrases` reads. Each is turned into a plain phrase, and no word that matters is lost."""

import re

from .grammar import THING, Q

VERBS = (
    "tap|click|press|touch|hit|select|choose|pick|open|toggle|type|enter|input|write|fill|put|set|clear|empty|"
    "scroll|swipe|go|navigate|back|wait|pause|sleep|rotate|restart|relaunch|reopen|reload|refresh|launch|start|visit|"
    "follow|accept|confirm|allow|dismiss|cancel|deny|hide|close|double|long|check|uncheck|tick|untick|turn|switch|"
    "enable|disable|send|bring|return|grant|revoke|run|use|rapidly|quickly|"
    "enrol|enroll|pass|fail|copy|paste|pinch|zoom|slide|move|drag|hover|upload|attach|"
    "expand|collapse|proceed|provide|submit|save|insert|change|replace|leave|sort|search|add|remove|mark|"
    "log|login|sign|find|locate|remember|note|observe|deselect"
)
# A value needs quotes unless it could not be a description: "Enter text" does not say what to type.
VALUE = rf"(?:{Q}|\{{\w+\}}|-?[\d.,]*\d|\d+[/-]\d+[/-]\d+|\S+@\S+\w|[@#$%^&]{2}[@#$%^&*]*|[a-z]+[\d_]\w*)"
NAME = r"(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+){0,2})"  # which is a value only where nothing else could stand
LISTED = re.compile(r",? and |[,;] | & (?=[a-z])")
TYPE = "(?:type(?: in)?|enter|input|insert|write|provide|key in|fill(?: in| out)?|(?-i:[Pp]ut))"  # PUT is a request
SITE = "(?:(?:the|a|any) )?(?:(?:web |mobile )?(?:app|application)|(?:web ?)?site|(?:web )?browser|platform|portal)"
GO = "(?:(?:go|navigate|return|switch|proceed|browse|come)(?: back| again| directly)? to|visit|access)"
SIGN_IN = f"(?:log|sign)[ -]?in(?: ?to (?:{SITE}|the system))?"
_TAP = "(?:tap|click|press|hit)"
_URL = r"(?:\[\S+\]\(|[(<])?(https?://[^\s)>]+)[)>]?"
_USER = "(?:(?:the )?(?:user ?name|user|e-?mail) )"

# The comma after a place does not end an action.
PLACE_FIRST = re.compile(r"(?:in|into|on|from|under) [^,;.]+, ?[a-z]", re.IGNORECASE)
# Bold may quote what to type, or only stress a description of it.
STRESSED = re.compile(
    rf"\b{TYPE} (?:an? )?\*\*[\w ]*?\b(?:(?:in)?valid|only|wrong|long|empty|digits|letters|characters)\b"
    r"|\b(?:tap|click|select|open|choose)(?: on)? an? \*\*(?-i:[a-z])",
    re.IGNORECASE,
)
_SUBJECT = re.compile(
    rf"^(?:(?:then|and|now|please|next|finally),? )*"
    rf"(?:I |they |(?:the )?user )?(?:(?P<verb>(?:double.)?(?:{VERBS}))e?s\b)?",
    re.IGNORECASE,
)
_SWAPPED = {
    verb[:at] + verb[at + 1] + verb[at] + verb[at + 2 :]: verb
    for verb in ("click", "enter", "select", "navigate")
    for at in range(1, len(verb) - 1)
}
QUALITY = (
    "(?:(?:in)?valid|(?:in)?correct|wrong|corresponding|(?:non-)?existing|(?:un)?registered|unique|strong|weak|expired)"
)
ARTICLE = "(?:(?:an?|any|the|your) )?"
_KIND_OF_DATA = f"{ARTICLE}(?:{QUALITY},? )*"
_A_VALUE = (
    f"{_KIND_OF_DATA}(?:search |product |new |[a-z]+-digit )?(?:phone number|amount|date|text|string|(?:key)?word"
    f"|username|e-?mail(?: address)?|password|title|number|code|term|{THING})"
)
# Why a control is tapped says nothing more to do, as long as nothing follows it.
_PURPOSE = (
    "to (?:edit|open|close|view|see|show|expand|collapse|save|submit|confirm|continue|proceed|cancel|dismiss|"
    "go|return|add|remove|delete|complete|mark|sort|apply|log|login|sign|start|move|navigate|launch|display|hide)"
    r"(?: (?!(?:and|then|if|or|after|until|while|without|not)\b)[a-z]+){0,4}"
)
_SEE = "then observe the page"  # which is blocked unless the step says what should be seen

# Each is tried only on words that no phrase reads as they stand.
SHORTHANDS = [
    (re.compile(pattern, re.IGNORECASE), plain)
    for pattern, plain in (
        (
            rf"((?:tap|click|press|hit|double.click|double.tap) .*(?:⟧|button|link|icon|key|enter|escape)) {_PURPOSE}",
            r"\1",
        ),
        (r"((?:tap|click|press|open|go to|navigate to) .+) (?:again|once more|once|a second time)", r"\1"),
        (
            r"((?:tap|click|choose|select|pick|search|type|enter|tick|check|untick|open) .+) (?:instead|as well|too)",
            r"\1",
        ),
        (r"((?:(?:un)?(?:check|tick)|turn|switch|select|choose|expand|collapse) .+) again", r"\1"),
        (r"(?:turn|switch) (.+) back (on|off)", r"turn \2 \1"),
        (rf"(?:close|dismiss|cancel|confirm) the [a-z]+ (?:with|using|via) ({Q}|{NAME})", r"tap \1"),
        (r"(?:turn|switch) (.+) (on|off)", r"turn \2 \1"),
        (rf"({_TAP} .+) or (?:press|hit) (?:the )?enter(?: key)?", r"\1"),
        (rf"(?:press|hit) (?:the )?enter(?: key)? or ({_TAP} .+)", r"\1"),
        (
            rf"({_TAP} .+) without (?:entering|typing|filling(?: in)?) "
            "(?:anything|(?:any )?(?:data|details|credentials|fields?|values?))",
            r"leave all fields empty, then \1",
        ),
        (rf"({_TAP} .+) \(((?:top|bottom)[ -](?:left|right))(?: corner)?\)", r"\1 at the \2"),
        (rf"({_TAP} .+ (?:icon|button)) (?:in|inside|on) (the .+ field)", r"\1 next to \2"),
        (rf"{GO} (?!.*(?:next|previous) field)(.+ field)", r"tap \1"),
        (rf"(?:open|{GO}) (.+) (?:module|form|panel|section)", r"go to \1"),
        (r"(?:locate|find) and ((?:click|tap) .+)", r"\1"),
        (rf"(?:locate|find|observe|look at|look for) (.*{Q}.*|the .+ (?:button|field|link|icon|row))", r"scroll to \1"),
        (r"(?:check|verify|review|inspect|look at) (the .+ (?:field|dropdown|section))", rf"scroll to \1, {_SEE}"),
        (r"look at ((?-i:[A-Z]).*)", rf"scroll to \1, {_SEE}"),
        (rf"(scroll (?:down |up )?to (?:the )?{Q}) (?:block|area|panel)", r"\1"),
        (r"scroll back (.+)", r"scroll \1"),
        (r"scroll (?:down )?to (?:the )?(?:page )?footer(?: area| section)?", "scroll to the bottom"),
        (r"((?:leave|keep) .+) (?:completely|entirely) (empty|blank)", r"\1 \2"),
        (rf"search(?: for)? ({VALUE})", r"type \1 into the search field, then press Enter"),
        (rf"search for ({VALUE}) (?:in|using) (the search \w+)", r"type \1 into \2, then press Enter"),
        (rf"{TYPE} {_KIND_OF_DATA}([a-z ]+),? such as ({Q})", r"type \2 into \1"),
        (rf"{TYPE} the (?:text|value|word) ({VALUE})", r"type \1"),
        (rf"{TYPE} {_A_VALUE}:? ({VALUE}) (?:in|into) (.+)", r"type \1 into \2"),
        (rf"(?:in|into) (.+?),? {TYPE} ({VALUE})", r"type \2 into \1"),
        (rf"(?:in|from) (.+?),? (?:select|choose|pick) ({Q})", r"select \2 in \1"),
        (rf"(?:in|on) ((?:the )?{Q}[^,]*), ((?:tap|click|press) .+)", r"\2 in \1"),
        (r"(under [^,]+), ((?:tap|click|press|select|choose) .+)", r"\2 \1"),
        (r"(?:in|on|from) (?:the )?([a-z ]+?) ?, ?((?:tap|click|press) .+)", r"\2 in the \1"),
        (
            rf"{TYPE} {_KIND_OF_DATA}((?:(?!\b(?:in|into)\b)[\w ⟦⟧/-])+?)(?: as| ?:| =| -(?= ⟦))? ({VALUE})",
            r"type \2 into \1",
        ),
        (rf"(?:select|choose) (?:the )?([a-z ]+?)(?: as| ?:)? ({Q})", r"select \2 in \1"),
        (r"hover (?:the )?(?:mouse|cursor|mouse cursor) (?:over|on) (.+)", r"hover over \1"),
        (
            rf"(?:open|launch|{GO}):? ?(?:(?:[\w-]+ ){{0,3}}?(?:{SITE}|url|link|(?:home)?page))?"
            rf"(?: at|; Test data:(?: url)?)?[ :-]*{_URL}",
            r"open \1",
        ),
        (rf"(?:enter|type) (?:the )?url[ :-]*{_URL} in(?:to)? the (?:browser|address bar)", r"open \1"),
        (rf"(?:open|{GO}) (www\.[\w./-]+)", r"open https://\1"),
        (r"pull(?: down)? to refresh", "swipe down"),
        (r"(submit|save)(?: the)? (?:form|changes|settings)", r"tap the \1 button"),
        (r"(submit|save|search|continue|cancel|confirm|apply)", r"tap the \1 button"),
        (r"(place|confirm) (?:the )?order", r"tap the \1 order button"),
        (r"(update) (?:the )?cart", r"tap the \1 cart button"),
        (r"close the (dialog|modal|pop-?up)", r"tap the close button in the dialog"),
        (rf"(?:change|update|modify|edit) (.+) (?:to|with) ({VALUE})", r"set \1 to \2"),
        (rf"set ([a-z ]+?) ?[:=] ({VALUE})", r"set \1 to \2"),
        (rf"replace (?:the|its) (?:text|value|contents?) with ({VALUE})", r"type \1"),
        (rf"replace (?:the (?:text|value|contents?) (?:in|of) )?(.+) with ({VALUE})", r"type \2 into \1"),
        (rf"(?:select|choose|pick) (?:the )?(?:option )?({Q})(?: option)? (?:as|for|in|from) (.+)", r"select \1 in \2"),
        (rf"mark ((?:the )?(?:{THING} )?{Q}(?: {THING})?) as (?:done|completed?)", r"check the checkbox next to \1"),
        (r"((?:tap|click|open)(?: on)?) the ((?-i:[A-Z]).+) (?:result|entry|record)", r"\1 \2"),
        (r"(?:deselect|unselect) (.+)", r"uncheck \1"),
        (r"(?:do not|don['’]t) (?:check|tick) (.+ (?:check ?)?box)", r"uncheck \1"),
        (r"leave (.+) (?:unchecked|unticked)", r"uncheck \1"),
        (
            rf"{SIGN_IN} (?:as|with|using) {_USER}?({VALUE})(?:,|,? (?:with|and|using)) (?:the )?password ({VALUE})",
            r"type \1 into the username field, then type \2 into the password field, then tap the login button",
        ),
        (
            rf"{SIGN_IN} (?:as|with|using) ({VALUE}) (?:/|and) ({VALUE})",
            r"log in as \1 with password \2",
        ),
        (
            rf"{SIGN_IN} (?:with|using) "
            rf"({_KIND_OF_DATA}(?:credentials|(?:username|e-?mail) and (?:{QUALITY} )?password))",
            r"enter \1, then tap the login button",
        ),
    )
]


def without_subject(part: str) -> str:
    """ "Then the user clicks Save" is "click Save". So is "Clcik Save"."""
    part = re.sub(r"^\w+", lambda word: _SWAPPED.get(word[0].lower(), word[0]), part)
    return _SUBJECT.sub(lambda match: match["verb"] or "", part, count=1)
