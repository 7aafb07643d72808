"""What to type where a step only describes it: from its test data, its example, or a variable with its words."""

import re
from collections.abc import Container
from dataclasses import replace
from typing import NamedTuple

from .grammar import ROLE, THING, Q, Sentence, is_prose
from .rewording import ARTICLE, LISTED, NAME, QUALITY, TYPE, VALUE

_GIVEN = rf"(?P<value>{VALUE}|{NAME}|(?-i:[A-Z\d][\w/-]*!*)|\w+\d[\w!@#$%]*)"
_DATA = re.compile(rf"(?P<step>.+); Test data: (?:(?P<name>[\w ]+?) ?: )?{_GIVEN}", re.IGNORECASE)
_AFTER_A_COLON = re.compile(
    rf"(?P<step>{TYPE} [a-z ]+?)(?P<name>) ?: (?P<value>{Q}|{NAME}|[\w@.!#$-]+)(?P<rest>)", re.IGNORECASE
)
_EXAMPLE = re.compile(
    rf"(?P<step>{TYPE} [^(;]+?)(?P<name>) ?\((?:e\.?g|ex|(?:for )?example)[.,: ]+{_GIVEN}\)(?P<rest> in(?:to)? [^(]+|)",
    re.IGNORECASE,
)
_PAIR = re.compile(rf"([\w ]+?) ?: ({Q}|[^\s⟦(]+|{NAME})")
_DESCRIBED = re.compile(
    rf"{ARTICLE}(?P<quality>(?:{QUALITY} )*)(?P<kind>[a-z -]+?)"
    rf"(?: (?:in|into) (?P<field>.*(?:{Q}|\b{ROLE}).*|(?:the )?(?-i:[A-Z]).*))?",  # "in uppercase" is no field
    re.IGNORECASE,
)
# How a value is made up, which the value itself then shows. A long one may have been cut short, so that is left out.
_MADE_OF = re.compile(
    r" (?:with|without|containing|using|that (?:contains|starts with|ends with)|starting with)"
    r"(?: (?:an?|only|no|missing|leading|trailing|special|uppercase|lowercase|numeric|and|(?:less|fewer) than \d+))*"
    r" (?:characters?|letters?|digits?|numbers?|spaces?|symbols?|domain)(?= in(?:to)? |$)",
    re.IGNORECASE,
)
_THEN = re.compile(
    r"(?:,? and|,? then|[,.;]) (?:(?:click|tap|press) [^;]+|search|save|submit)(?=; Test data: )", re.IGNORECASE
)
_NO_VALUE = re.compile(
    r"\b(?:yyyy|x{4,})\b|\[\w+\]|<\w+>|\.\.\.|…|^(?:empty|blank|none|any(?:thing)?|n/?a|-|(?:in)?valid)$", re.IGNORECASE
)
_ABOUT_A_VALUE = re.compile(
    rf"^(?:{QUALITY}|empty|blank|any|long|random|updated|new) | (?:name|data|value|text|characters|id)$"
    rf"|^(?:{QUALITY}|spaces?|numbers|letters|random|mandatory|required|optional)$",
    re.IGNORECASE,
)
# These say what a value is like, and not which field it is for.
_NO_FIELD = re.compile(
    r"\b(?:values?|data|details|text|string|inputs?|characters?|letters?|numbers|digits?|fields|information|in|but"
    r"|large|small|long|short|negative|positive|\w+ly|(?:max|min)imum|numeric|partial|duplicate|future|past)\b"
)

_SPELT = r"(?P<value>(?-i:[A-Z])[\w'’-]*(?: [\w'’-]+){0,4}?|[a-z]+(?:-[a-z]+)+)"
_WORD = r"(?P<value>[a-z]+)"  # which could be a description, unless it is someone's login
_LOGIN = "(?P<field>user ?name|password)"
_END = "(?=$|[,;]| (?:and|then|instead)\\b)"
_UNQUOTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b{TYPE} {_SPELT} (?:as|for|in|into|under) (?P<field>[^,;]+?){_END}",
        rf"\b(?:change|set|update|replace|fill(?: in| out)?) (?P<field>[^,;]+?) (?:to|with) {_SPELT}{_END}",
        rf"(?:\b{TYPE}|\band|,) the (?P<field>(?-i:[a-z ]+)) {_SPELT}{_END}",
        rf"\bsearch for (?P<field>){_SPELT}{_END}",
        rf"\b{TYPE} {_WORD} as the {_LOGIN}{_END}",
        rf"(?:\b{TYPE}|\band|\bwith) the {_LOGIN} {_WORD}{_END}",
        r"\b(?:log|sign) ?in as (?P<value>[\w.-]+)(?:,|,? (?:with|and|using)) (?:the )?(?P<field>password) ",
    )
]
_KIND_OF_VALUE = re.compile(
    rf"(?:.* )?(?:{THING}|{ROLE}|user ?name|e-?mail|password|address|date|code|(?:key)?word|term|amount|url|credential"
    r"|\w*thing|else|\w*space|symbol|emoji|gibberish|garbage|junk|nonsense|null|zero|today|tomorrow|yesterday|default"
    r"|uppercase|lowercase|capital|script|sql|html|twice|here|below|too|first|slowly|backward|mine|your)s?"
    r"|(?:.* )?(?:data|detail|text|string|input|character|letter|number|digit|information|numeric|m(?:ax|in)imum)s?"
    r"|(?:non|upper|lower|mixed|well|ill|multi|single|pre|un|in|out|over|too|made)-.*",
    re.IGNORECASE,
)


class Wanted(NamedTuple):
    quality: str  # such as "valid"
    kind: str  # such as "email"
    field: str


class EveryName:
    """Stands for a config that has whichever variable a step asks for."""

    def __contains__(self, name: object) -> bool:
        return True


def _wanted(step: str) -> list[Wanted]:
    """The values that a step describes, if typing them is all that it does."""
    if not (form := re.fullmatch(f"{TYPE} (.+)", step, re.IGNORECASE)):
        return []
    found: list[Wanted] = []
    for piece in LISTED.split(re.sub(r"(?i)(?:login )?credentials$", "username and password", form[1])):
        match = _DESCRIBED.fullmatch(piece)
        if not match or is_prose(match["kind"]) or (not match["field"] and _NO_FIELD.search(match["kind"].lower())):
            return []
        if found and found[-1].field.lower() != found[-1].kind and not match["field"]:
            return []  # "a date in Day and Month"
        # In "a valid name and email" both are valid. "A wrong name and password" does not say.
        shared = found[-1].quality if found and found[-1].quality in ("valid", "correct") else ""
        quality = match["quality"].strip().lower() or shared
        found.append(Wanted(quality, match["kind"].lower(), match["field"] or match["kind"]))
    return found


def from_variables(step: str, variables: Container[str]) -> str:
    """ "Enter a valid email" types `{valid_email}`. Empty unless there is a variable of just the step's words."""
    wanted = _wanted(step)
    names = [re.sub(r"[ -]", "_", f"{one.quality} {one.kind}") for one in wanted]
    if not all(name in variables for name in names) or any(
        not one.quality or _NO_FIELD.search(one.kind) for one in wanted
    ):
        return ""
    return ", then ".join(f"type {{{name}}} into {one.field}" for one, name in zip(wanted, names, strict=True))


def with_values_quoted(sentence: Sentence) -> Sentence:
    """`Enter Dome Tent as the title` says what to type. `Enter Valid Name` and `Enter spaces` only describe it."""
    skeleton, quoted = sentence.skeleton, list(sentence.quoted)

    def set_aside(match: re.Match[str]) -> str:
        value = match["value"]
        is_one_token = re.fullmatch(r"[a-z]+(?:-[a-z]+){2,}", value)  # as "not-an-email" is
        says_what_kind = is_prose(value) or _NO_FIELD.search(value) or _ABOUT_A_VALUE.search(value)
        names_the_field = set(value.lower().split()) & set(sentence.text(match["field"]).lower().split())
        if _KIND_OF_VALUE.fullmatch(value) or _NO_VALUE.search(value) or names_the_field:
            return match[0]
        if says_what_kind and not is_one_token:
            return match[0]
        quoted.append(value)
        before, after = (
            match.string[match.start() : match.start("value")],
            match.string[match.end("value") : match.end()],
        )
        return f"{before}⟦{len(quoted) - 1}⟧{after}"

    for pattern in _UNQUOTED:
        skeleton = pattern.sub(set_aside, skeleton)
    return Sentence(skeleton, tuple(quoted))


def with_its_data(sentence: Sentence) -> Sentence:
    """With its test data or its example put where the step leaves room for it, or else as it is."""
    if then := _THEN.search(sentence.skeleton):  # "Enter a name and click Save"
        typing = replace(sentence, skeleton=_THEN.sub("", sentence.skeleton, count=1))
        typed = with_its_data(typing)
        return sentence if typed is typing else replace(typed, skeleton=typed.skeleton + then[0])
    step, _, data = sentence.skeleton.partition("; Test data: ")
    if len(wanted := _wanted(step)) > 1:
        pairs = [_PAIR.fullmatch(piece) for piece in re.split("[;,] ", data)]
        values = {pair[1].lower(): pair[2] for pair in pairs if pair}
        if len(pairs) != len(wanted) or values.keys() != {one.kind for one in wanted}:
            return sentence
        return _typing(sentence, [(values[one.kind], one.field) for one in wanted])
    if data and len(wanted) == 1 and (pair := _PAIR.fullmatch(data)) and pair[1].lower() == wanted[0].kind:
        return _typing(sentence, [(pair[2], wanted[0].field)])
    forms = (form.fullmatch(sentence.skeleton) for form in (_DATA, _AFTER_A_COLON, _EXAMPLE))
    if not (match := next(filter(None, forms), None)):
        return sentence
    step, value = match["step"] + match.groupdict().get("rest", ""), sentence.text(match["value"])
    if value in (sentence.text(quoted) for quoted in re.findall(Q, step)):
        return Sentence(step, sentence.quoted)  # it only repeats the step
    if picker := re.fullmatch(rf"select ((?:the )?{Q}(?: dropdown)?)", step, re.IGNORECASE):
        if match["name"] is None:
            return Sentence(f"select ⟦{len(sentence.quoted)}⟧ in {picker[1]}", (*sentence.quoted, value))
    named = re.fullmatch(rf"(?:fill(?: in)?|modify|set) ((?:the )?{Q}(?: field)?)", step, re.IGNORECASE)
    if re.search(r"[^\W\d].|.[^\W\d]", value):  # else it may be an example of the characters, and not of the value
        step = _MADE_OF.sub("", step)
    fields = [named[1]] if named else [one.field for one in _wanted(step)]
    describes_the_value = match["name"] and match["name"].lower() not in sentence.text(step).lower()
    return sentence if len(fields) != 1 or describes_the_value else _typing(sentence, [(match["value"], fields[0])])


def _typing(sentence: Sentence, entries: list[tuple[str, str]]) -> Sentence:
    """The sentence that types each value into its field, unless one of them only describes a value."""
    values = [sentence.text(value) for value, _ in entries]
    if any(map(_NO_VALUE.search, values)) or any(_ABOUT_A_VALUE.search(value) for value, _ in entries):
        return sentence
    steps = (f"type ⟦{place}⟧ into {field}" for place, (_, field) in enumerate(entries, len(sentence.quoted)))
    return Sentence(", then ".join(steps), (*sentence.quoted, *values))
