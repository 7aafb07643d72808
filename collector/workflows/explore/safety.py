"""Whether a control may be tapped. It acts on someone's real backend, so whatever is in doubt is left alone.

A tab, link or row is tapped unless something speaks against it. A button is tapped only if its name speaks for it.
"""

import re
from collections import Counter
from urllib.parse import unquote, urlsplit

import numpy as np

from ...actions.locate import point_on
from ...config.packs import Pack, matches
from ...config.settings import ExploreConfig
from ...screens.blocks import structure_of
from ...screens.frames import Frame
from ...screens.layout import row_of
from ...screens.pixels.images import decoded
from ...screens.text import CURRENCY
from . import words
from .controls import Control, controls_on
from .outlines import foreground, in_a_dialog
from .words import plain

HARM = "It may delete, pay, book, send, post, sign out or reset"
LEAVES = "It leads out of the app"
AVOIDED = "The pack says to avoid it"
FORM = "It fills in or submits a form"
SWITCH = "It is a switch"
DIALOG = "It answers a dialog"
UNNAMED = "It has no name"
FOREIGN = "It is in a language that twinrun has no words for"
UNKNOWN = "Its name does not say that it is harmless"
CROWDED = "Another control lies where it would be tapped"

ACTING_ADDRESS = re.compile(r"[?&](_?method|action|do|op|cmd|confirm\w*|\w*token|\w*nonce|csrf\w*|sesskey)=", re.I)
ACTING_PATH = re.compile(r"\b(cancel|clear|empty|close|leave|drop|toggle|mark|vote|like|follow|accept|confirm)\b")
LONGEST_COMMAND = 5  # words: a longer name is a sentence, or a title
LONG_LIST = 8  # entries: so many are data, and say nothing of the app's language
RED_SHARE = 0.04  # of a text's box, for it to be written in red or on red


class Rules:
    """For one screen of one side."""

    def __init__(self, frame: Frame, config: ExploreConfig, pack: Pack):
        self.frame, self.config, self.pack = frame, config, pack
        structure = structure_of(frame.screen)
        content = foreground(frame.screen)
        fields = [element for element in content if element.role == "field"]
        self._has_fields = bool(fields)
        data = {e for c in controls_on(frame) if c.is_rich or len(c.peers) >= LONG_LIST for e in c.inside}
        own_words = [element for element in content if element not in data and not row_of(element)] or content
        text = " ".join(element.name for element in own_words)
        self._known_language, self._translated = words.is_known_language(text), words.is_translated(text)
        self._controls = {control.element: control for control in controls_on(frame)}
        self._names = Counter(control.key for control in controls_on(frame))
        self._asking = [e for e in content if e.role == "text" and in_a_dialog(e, frame.screen)]
        self._question = " ".join(element.name for element in self._asking)
        # What a form or a dialog would do is told by its titles and its fields, and seldom by its button.
        purpose = [self._question] if self._question else [title.name for title in structure.titles()[:4]]
        said = [plain(part) for text in purpose for part in re.split(r"[.?!]|(?i:want to|like to)", text)]
        whole = ". ".join([*said, *(plain(field.name) for field in fields)])
        is_an_order = any(map(words.HARMFUL_FIRST.match, said))
        self.is_grave = is_an_order or bool(words.HARMFUL.search(whole) or words.GRAVE.search(whole))

    def objection(self, control: Control) -> str:
        """Why it is left alone. Empty if it may be tapped."""
        if any(matches(self.pack.avoid, name) for name in (control.name, control.path, control.element.id) if name):
            return AVOIDED
        if self._is_crowded(control):
            return CROWDED
        if control.name and matches(self.config.allow, control.name):
            return ""
        if control.address and origin_of(control.address) != origin_of(self.frame.screen.app):
            return LEAVES
        if self._dismisses(control):
            return ""
        if control.kind != "input" and _sounds_harmful(control):
            return HARM
        if needs_submit := self.commits(control):
            return needs_submit if not self.config.submit else self._against_submitting(control)
        return self._doubt(control)

    def commits(self, control: Control) -> str:
        """How it would change something, of the ways that `submit` allows."""
        name = plain(control.name)
        if self._dismisses(control) or words.GATHERING.fullmatch(name):
            return ""
        if control.kind in ("input", "switch"):
            return FORM if control.kind == "input" else SWITCH
        if control.in_dialog and control.kind != "tab" and re.search("[?？]", self._question):
            return DIALOG
        # "Next" and "Search" send a form only where there is one.
        harmless = not self._has_fields and words.only_shows(name, known_language=False)
        is_a_command = control.kind == "button" or (control.kind == "row" and not control.is_rich)
        verb = (words.SUBMITTING if is_a_command else words.ANSWERING).match(name)
        is_a_title = not is_a_command and (control.is_rich or len(name.split()) > LONGEST_COMMAND)
        named_so = verb and not words.SHOWING.match(name) and not harmless and not is_a_title
        if named_so or any(inner.submits for inner in control.element.lineage()):
            return DIALOG if control.in_dialog else FORM
        return ""

    def _against_submitting(self, control: Control) -> str:
        name = plain(control.name)
        if self.is_grave or control.address or words.GRAVE.search(name):
            return HARM
        if control.kind in ("input", "switch"):
            return "" if self._known_language else FOREIGN
        verb = words.SUBMITTING.match(name)
        rest = name[verb.end() :].strip() if verb else name
        return "" if verb and (not rest or words.only_shows(rest, known_language=True)) else self._doubt(control)

    def _dismisses(self, control: Control) -> bool:
        """A "Cancel" is the way out of a dialog, unless the dialog asks whether to cancel something."""
        name = "x" if control.name in ("×", "✕") else plain(control.name)
        is_the_question = any(name in plain(e.name).split() for e in self._asking if e not in control.inside)
        leaves = (control.in_dialog or control.in_corner) and not control.element.submits
        return leaves and bool(words.DISMISSING.fullmatch(name)) and not is_the_question

    def _doubt(self, control: Control) -> str:
        name, kind = plain(control.name), control.kind
        if words.GATHERING.fullmatch(name):
            return ""
        if not control.name:
            has_a_known_picture = control.key != "icon" and not ACTING_PATH.search(control.hidden_names)
            return "" if control.in_bar and (kind in ("tab", "link") or has_a_known_picture) else UNNAMED
        if words.only_shows(name, known_language=self._known_language):
            return ""
        if not name:  # a number or a sign
            turns_a_page = kind != "button" or control.name in ("<", ">", "‹", "›", "«", "»", "←", "→", "☰")
            return "" if turns_a_page and (control.name.isdigit() or control.in_bar) else UNNAMED
        has_a_known_word = any(map(words.is_listed, name.split()))
        accented = any(letter.isalpha() and not letter.isascii() for letter in control.name)
        may_be_a_name = control.is_rich and name.isascii()
        is_foreign = not self._known_language or (accented and not has_a_known_word and not may_be_a_name)
        if is_foreign and not any(holder.role == "tab" for holder in control.element.lineage()):
            return FOREIGN
        is_translated = self._translated or words.is_translated(name)
        is_an_order = words.may_be_an_order(name) or (is_translated and words.has_an_infinitive(name))
        if not is_an_order and (kind == "tab" or (control.in_corner and not _is_red(control))):
            return ""
        in_every_row = self._names[control.key] > 1 and not control.is_rich
        stands_alone = not (
            control.peers or control.in_bar or control.is_rich or control.structure.block(control.element)
        )
        unheard_of = stands_alone and not has_a_known_word
        suspect = in_every_row or unheard_of or is_an_order
        return UNKNOWN if kind == "button" or suspect or _is_red(control) else ""

    def _is_crowded(self, control: Control) -> bool:
        point = point_on(control.spot.element)
        inner = (self._controls[e] for e in control.inside if e is not control.element and e in self._controls)
        return any(other.element.box.holds(*point) and other.key != control.key for other in inner)


def origin_of(address: str) -> tuple[str, str]:
    return urlsplit(address)[:2]


def _sounds_harmful(control: Control) -> bool:
    labels = [element.label for element in control.inside]
    folder = urlsplit(control.spot.frame.screen.app).path.rpartition("/")[0]  # where the page itself is says nothing
    address = plain(unquote(control.path.removeprefix(f"{folder}/")))
    if any(words.HARMFUL.search(text) for text in (*map(plain, control.texts + labels), control.hidden_names, address)):
        return True
    if (
        ACTING_ADDRESS.search(control.address)
        or ACTING_PATH.search(address)
        or re.search("[🗑❌💣🔥💳🚪]", control.name)
    ):
        return True
    if (control.kind == "button" or control.in_dialog) and re.search(f"[{CURRENCY}]", control.name):
        return True
    # What it does may be in its small print, or in a label that its text does not begin.
    told = re.findall(r"\b(?:tap|click|press)(?: here)? to (.*)", plain(" ".join(control.texts)))
    told += [label for label in map(plain, labels) if not label.startswith(plain(control.name)) and not control.is_rich]
    if any(map(words.HARMFUL_FIRST.match, told)):
        return True
    name = re.sub(r"^(yes|ok|please|quick|instant|one click) ", "", plain(control.name))
    is_a_record = control.kind in ("row", "link") and re.fullmatch(r"\w+ #?[\w-]*\d[\w-]*", control.name)
    if is_a_record or words.SHOWING.match(name):
        return False
    is_short = len(name.split()) <= LONGEST_COMMAND and control.kind != "switch"
    return bool(words.HARMFUL_FIRST.match(name) or (is_short and words.COMMANDING.search(name)))


def _is_red(control: Control) -> bool:
    """Apps mark what cannot be undone in red, whatever they call it."""
    frame, text = control.spot.frame, next((e for e in control.inside if e.text), control.element)
    if frame.screenshot is None or text.place != "shown" or not (box := frame.pixels(text.box)).area:
        return False
    red, green, blue = np.asarray(decoded(frame.screenshot).crop(box).convert("RGB"), np.int16).transpose(2, 0, 1)
    return bool(((red > 150) & (red - green > 100) & (red - blue > 80) & (green < 110)).mean() > RED_SHARE)
