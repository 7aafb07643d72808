"""What actions and expectations have in common: quoted text, placeholders, and the words that name a target."""

import re
from dataclasses import dataclass, replace

from ...store.records import PLACEHOLDER
from ...store.records import fill as fill
from ..screens.names import ROLE_WORDS, Target

QUOTED = re.compile(
    r"""\*\*(.+?)\*\*|`([^`]*)`|"([^"]*)"|[“„]([^“”]*)[”“"]|«\s*(.*?)\s*»|「(.*?)」|(?<!\w)['‘](.*?)['’](?!\w)""",
    re.DOTALL,
)
Q = r"⟦\d+⟧"  # a quoted text, in a skeleton
_NUMBERED = r"(?:[.)] |[.)-] ?(?=[A-Z][a-z]))"  # what follows a step's number

ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5, "sixth": 6, "last": -1}
NUMBERS = {"no": 0, "zero": 0, "one": 1, "once": 1, "twice": 2}
NUMBERS |= {
    word: n for n, word in enumerate(("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"), 2)
}
NUMBER = f"(?:\\d{{1,6}}|{'|'.join(NUMBERS)})"
ROLE = f"(?:{'|'.join(ROLE_WORDS)})"
ORDINAL = rf"(?:{'|'.join(ORDINALS)}|[1-9]\d{{0,3}}(?:st|nd|rd|th))"
# What a quoted name may be the name of. Such a word says nothing that the name does not.
THING = (
    "(?:product|to-?do|task|user|entry|card|tile|record|result|category|table|database|contact|file|folder|group|"
    "article|post|note|order|customer|line|cell|element|tag|name|value)"
)
_CALLED = "(?: (?:named|labell?ed|called|titled|that says|with the (?:text|name|label|title|placeholder)))?"
_THING_NAMED = re.compile(rf"\b{THING}(?: item)?{_CALLED} (?={Q})|(?<=⟧)(?: {THING})+(?= |$)", re.IGNORECASE)
_TARGET = re.compile(
    rf"(?:(?P<article>the|an?) )?(?:(?P<ordinal>{ORDINAL}) )?"
    rf"(?:(?P<before>{ROLE}){_CALLED}(?: (?P<named>{Q}))?|(?P<text>.+?)(?: (?P<after>{ROLE}))?)",
    re.IGNORECASE,
)
_NEAR = re.compile(
    r" (?:next to|beside|(?:in|on) the (?:same )?row (?:of|for|with|as|containing)|(?P<under>under|below)"
    rf"|(?:for|of|on|in|from)(?= (?:the )?(?:\w+ )?{Q})|(?P<bare>for|of)) ",
    re.IGNORECASE,
)
_WITHIN = re.compile(
    r"(.+?)(?: located)? (?:in|on|at|from|inside|within) "
    r"(?:the |(?<!(?:log|ign) (?:in|on) )"  # "Log in page" is in no place
    r"(?=(?-i:[\w -]*(?:bar|header|footer|menu|navigation|pop-?up|dialog|page|screen|left|right|corner))$))"
    r"([a-z][a-z -]{1,30}?(?: of the (?:page|screen))?)",
    re.IGNORECASE,
)
# These may end the name of a button, as in "Add filter", so they are a role only after "the" or a quoted name.
_ALSO_NAMES = {"filter", "menu", "image", "picture", "photo", "price", "column", "header", "section", "badge", "chip"}
_ALSO_NAMES |= {"card", "tile"}
# A name with one of these describes something, or goes on to say more. It is not what a screen calls it.
_PROSE = re.compile(
    r"[^\w &'’/+#@.×?-]|\?.|\.[ a-z]|(?:\S+ ){4}|^(?:all|to|and)\b|^(?:first|second|third|last)$|\bfields$"
    r"|[a-z]/[a-z]|(?-i:['’]s [a-z]|\b(?:page|screen) \w)"
    r"|. (?:on|in|to(?! (?:cart|bag|basket|checkout|wish)))\b."
    r"|\b(?:an?|the|any|some|each|every|both|one|two|three|multiple|several|(?:an)?other|same|different|various|random"
    r"|(?:in)?valid|(?:in)?correct|wrong|existing|required|desired|applied|specific|appropriate"
    r"|(?-i:available)|newly|created|added|said|above|completely|entirely"
    r"|it|its|them|their|this|that|these|those|or|and|if|when|while|unless|until|not|no|only|without|again|twice|instead"
    r"|(?-i:once|too|a second time)"
    r"|(?-i:during|after|before|through|between|near|below|under|exceeding|upon|such|already|format)"
    r"|particular|mandatory|optional|relevant|respective|(?-i:given|displayed)|dev(?:eloper)? ?tools|cta"
    r"|than|over|least|most|like|containing|except|using|via|where|which|of|from|for|at|with|by|as|into|is|are|has|should|outside|anywhere|elsewhere|away|browser)\b",
    re.IGNORECASE,
)
# These are names, though they have such a word in them.
_SET_NAME = re.compile(
    r"\b[A-Z]\w+ [Oo]f (?=[A-Z])"
    r"|(?i:^(?:zip/postal |date of birth|terms and conditions|(?:sort|filter) by$|(?:from|to) date$))"
    r"|^(?:Continue|(?:Sign|Log) ?[IiUu][np]) with (?=Google|Apple|Facebook)"
)
_ANY_ONE = re.compile(
    r"(?:product|item|article|post)(?: details?)?|form|section"
)  # "the product page" does not say which
_USUAL_NAME = re.compile(
    "(?:shopping )?cart|basket|menu|home|settings|profile|account|search|check ?out|(?:log|sign) ?(?:in|out|up)"
    "|register|save|submit|send|next|continue|back|cancel|close|ok|yes|done|finish"
    "|add to cart|dashboard|wishlist|notifications|help|logo|enter"
    "|(?:edit|delete|remove|add|apply|update|save|create|continue"
    r"|place|reset|clear|forgot|send|confirm|change|submit|buy|verify|cancel|view)(?: [a-z]+){0,2}"
)
_KIND = re.compile(  # in lower case, since a name would have a capital
    r"(?:.* )?(?:tooltip|modal|dialog|pop-?up|page|screen|window|panel|drawer|section|list|row"
    r"|[Mm]ethod|homepage|column|date|size|Icon|URL|platform|block|value)"
)
_PLACE = re.compile(
    r"\w+|(?:[\w-]+ ){0,2}(?:header|footer|form|menu|navigation|(?:nav|side)?bar|drawer|panel|dialog|modal|popup|list"
    r"|results|table|page|screen|corner|left|right|row)|(?:top|bottom)[\w -]* of the (?:page|screen)"
)
# "Observe the page" asks for nothing. "Observe that it is empty" and "Observe the total update" do.
_SIGHT = (
    r"(?:the )?(?:(?:contents?|state) of the )?"
    r"(?:(?!(?:that|if|whether|how|no|not|is|are|an?|error|new|and|then|in|on|after|for|with)\b)[a-z-]+(?<!s) ){0,2}"
    r"(?:(?:results )?page|screen|list|table|results?|contents?|response|form|header|footer|area|section|behaviou?r|ui"
    r"|layout|total|badge|count|status|state|options|items|products|details|navigation|menu|heading|title|elements"
    r"|fields|labels|buttons|order|prices?|dashboard|output)(?: displayed| shown)?"
)
LOOK = rf"(?:observe|look at|examine|inspect|review(?= the)) {_SIGHT}(?:(?:,| and) {_SIGHT}){{0,3}}"


def is_prose(words: str) -> bool:
    return _PROSE.search(_SET_NAME.sub("Name ", words)) is not None


def is_a_description(target: Target) -> bool:
    """Whether its unquoted words say what kind of thing it is, as "the role" and "the Price tooltip" do."""
    known_place = not target.within or _PLACE.fullmatch(target.within)
    if not known_place or (target.bare and _ANY_ONE.fullmatch(target.text)):
        return True
    if target.near and is_a_description(replace(target.near, role=target.near.role and "button")):
        return True
    if not target.bare or ROLE_WORDS.get(target.role) or target.role.startswith("column"):
        return target.bare and is_prose(target.text)
    unusual = target.text.islower() and not _USUAL_NAME.fullmatch(target.text)
    return unusual or is_prose(target.text) or _KIND.fullmatch(target.text) is not None


def ordinal(word: str) -> int:
    return (ORDINALS | {"top": 1, "bottom": -1}).get(word.lower()) or int(word[:-2] or 0)


def number(word: str) -> int:
    return int(word) if word.isdigit() else NUMBERS[word.lower()]


@dataclass(frozen=True)
class Sentence:
    """Text with its quoted parts set aside, so that an "and" inside quotes joins nothing."""

    skeleton: str
    quoted: tuple[str, ...]

    @classmethod
    def of(cls, text: str) -> "Sentence":
        quoted: list[str] = []

        def set_aside(match: re.Match[str]) -> str:
            inner = match[match.lastindex or 0]
            if match.lastindex == 1 and (twice := QUOTED.fullmatch(inner)):  # **"Cart"**
                inner = twice[twice.lastindex or 0]
            quoted.append(inner)
            return f"⟦{len(quoted) - 1}⟧"

        skeleton = QUOTED.sub(set_aside, text)
        if "⟦" in QUOTED.sub("", text):
            return cls("", ())
        skeleton = re.sub(rf"^\s*(?:[-*•] |1{_NUMBERED})", "", skeleton).strip()
        skeleton = re.sub(rf"[.;]?\s*\n\s*(?:[-*•] |\d+{_NUMBERED})?", "; ", skeleton)
        skeleton = re.sub(r"(?<=[a-z]{2})(?=⟦)|(?<=⟧)(?=[a-z]{2})", " ", skeleton)  # Click"Save"button
        skeleton = " ".join(skeleton.split()).rstrip(".;。 ")
        ends_a_password = re.search(r"(?:: [^\s⟧]+|[^\W\d]\d[^\s⟧]*)!$", skeleton[-80:])
        return cls(skeleton if ends_a_password else skeleton.rstrip(".;!。 "), tuple(quoted))

    def text(self, part: str) -> str:
        """A part of the skeleton as it was written, or the inside of the quotes if that is all it is."""
        if re.fullmatch(Q, part):
            return self.quoted[int(part[1:-1])]
        return re.sub(Q, lambda match: f'"{self.text(match[0])}"', part)

    def target(self, part: str, *, allow_bare: bool) -> Target | None:
        """What these words name. Unquoted words may also be one whole name, such as "Pay on the day"."""
        found = self._placed(re.sub(r" on (?:the )?(?:page|screen)$", "", part), allow_bare)
        if allow_bare and "⟦" not in part and not (found and not found.near and not found.within):
            whole = Target(re.sub(r"^the ", "", part, flags=re.IGNORECASE), bare=True)
            return replace(found, rather=replace(whole, rather=found.rather)) if found else whole
        return found

    def _placed(self, part: str, allow_bare: bool) -> Target | None:
        within = ""
        if (place := _WITHIN.fullmatch(part)) and not is_prose(re.sub(r" of the \w+$", "", place[2])):
            part, within = place[1], place[2].lower()
        near = None
        # "The button for Dome Tent" has a neighbour, but "Terms of Service" is one name.
        joints = (j for j in _NEAR.finditer(part) if not j["bare"] or re.search(rf"(?:⟧|\b{ROLE})$", part[: j.start()]))
        if joint := next(joints, None):
            part, anchor = part[: joint.start()], part[joint.end() :]
            near = self._placed(re.sub(r"(?<=⟧) (?:panel|area|box|facet)$", " section", anchor), allow_bare)
            if not (near and near.text):
                return None
            near = replace(near, role="section") if joint["under"] else near
        return self._named(_THING_NAMED.sub("", part), near, within, allow_bare)

    def _named(self, own: str, near: Target | None, within: str, allow_bare: bool) -> Target | None:
        if not (match := _TARGET.fullmatch(own)):
            return None
        name = match["named"] or match["text"] or ""
        bare = bool(name) and not re.fullmatch(Q, name)
        role = (match["before"] or match["after"] or "").lower()
        if (bare and (not allow_bare or "⟦" in name)) or (name and not self.text(name).strip()):
            return None
        if (
            (match["article"] or "the").lower() != "the"
            and allow_bare
            and (not name or (bare and (name.islower() or not role)))
        ):
            return Target(own, near=near, bare=True, within=within)  # "a size" and "an image" leave a choice
        if match["ordinal"] and name.lower() == "name":
            return Target(f"{match['ordinal']} {name}", role, near=near, bare=True, within=within)
        target = Target(self.text(name), role, ordinal(match["ordinal"] or ""), near, bare, within=within)
        if not allow_bare or "⟦" in own:
            return target if name or ROLE_WORDS[role] else None
        # "Add item" and "Last orders" may be whole names, though they read as a role or an ordinal.
        whole = re.sub(r"^the ", "", own, flags=re.IGNORECASE)
        rather = Target(whole, near=near, bare=True, within=within)
        if role and match["ordinal"]:
            rather = replace(rather, text=whole[: -len(role)].strip(), role=role, rather=rather)
        unnamed = "tappable" in ROLE_WORDS.get(role, ()) and (not near or role in _ALSO_NAMES)
        vague = not name and (not ROLE_WORDS[role] or unnamed)
        return rather if vague or (role in _ALSO_NAMES and not match["article"]) else replace(target, rather=rather)


def quoted_in(text: str) -> tuple[str, ...]:
    return Sentence.of(text).quoted


def placeholders_in(text: str) -> list[str]:
    return [match[2] for match in PLACEHOLDER.finditer(text) if match[2]]
