"""Finding known secrets in a text, however they are spelled, and putting their names in their place."""

import base64
import json
import re
import threading
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from html.entities import codepoint2name
from urllib.parse import unquote

SHORT = 4  # a secret this short is removed only where it stands alone
TINY = 2  # characters: whatever they are, an app shows them for reasons of its own
BLOCK = 8  # characters by which a long secret is looked for, before any pattern is tried
LONG_NUMBER = 7  # digits: so many in a row are no accident, however they are grouped
PIECE = 12  # this much of a token is removed too, since other programs cut what they print
# Names that say that their value is a credential: `password`, `accessToken`, `X-Api-Key`.
CREDENTIAL_NAME = re.compile(
    r"(?:pass(?:word|wd|code|phrase)|secret|token|credential|cookie|bearer|jwt|authorization)s?(?:[_.-]?\d+)?$"
    r"|(?:api|access|private|secret|session|auth|signing|licen[cs]e)[_.-]?key$|session[_.-]?id$|sessid$"
    r"|(?:^|[_.-])(?:pass|pwd|pw|pin|otp|auth|session|sid)$|^(?:password|secret|token)_(?:for|of|value)",
    re.IGNORECASE,
)
_ASSIGNED = re.compile(r"""(?:([\w.-]+)(?:=|\\*["']\s*:\s*)|--([\w-]+)\s+)\\*["']?$""")
PASSWORD_IN_ADDRESS = re.compile(r"://[^\s/:@]*:([^\s/]+)@")
_LOGIN = re.compile(rf"{PASSWORD_IN_ADDRESS.pattern}|^[\w.@+-]+:(?!//|\d+$)([^\s:]+)$")  # or `user:password`
_MEMBER = re.compile(r"""(?<![\w.-])([\w.-]++)["']?[ \t]*[=:][ \t]*(?=("(?:[^"\\]|\\.)*"|'[^']*'|[^\s;&,{}"']+))""")
_KEYS = ("key", "accountkey")  # credentials only where they stand inside a secret
_TOKEN = re.compile(rf"[A-Za-z0-9_-]{{{PIECE},}}")
_NUMBER = re.compile(r"[A-Z\d\s().+/-]{7,42}")  # of a phone, a card or an account
_KEY = re.compile(r"[A-Za-z\d]{8,64}")  # a seed, a licence or a recovery code, without its gaps
_NOT_WORDS = re.compile(r"\d[A-Za-z]|^[A-Z\d\s=-]{12,}$|^[a-z2-7\s=]{16,}$")  # as `TestUser1` is, in "Test User 1"
_KEY_GAP = r"(?:\s++|[+:.·‐‑–-]|%20|&nbsp;|&#\w{2,3};|\\+(?:[nt]|u00a0)){0,3}+"
_DIALLED = re.compile(r"\+\d{1,3}|00\d{1,3}|0|1(?=\d{10}$)")  # the most that a phone number may lose at its start
# The marks that escapes are made of, which a further encoding escapes in turn.
_PERCENT = "%(?:25)*"
_SLASH = rf"(?:\\|{_PERCENT}5c)"
_END = f"(?:;|{_PERCENT}3b)"
_AMPERSAND = f"(?:&|{_PERCENT}26|{_SLASH}+u0026)(?:amp{_END})*"
_HASH = f"(?:#|{_PERCENT}23)"
_AFTER_ESCAPE = r"(?<=%[\da-f]{2})|(?<=%25[\da-f]{2})|(?<=%2525[\da-f]{2})|(?<=\\[nrt])|(?<=\\u[\da-f]{4})"
_PLUS, _STROKE, _PADDING = (
    rf"{_SLASH}{{0,15}}(?:\x{code:x}|{_PERCENT}{code:x}|(?<=\\)u00{code:x}|&#(?:{code}|x{code:x});)" for code in b"+/="
)
_BASE64 = re.compile(
    rf"(?:[\w+/-]{{60,}}+\r?\n(?=[\w+/=-]))*+(?:[\w-]++|{_PLUS}|{_STROKE})++(?:{_PADDING}){{0,2}}",
    re.ASCII | re.IGNORECASE,
)
_HEX = re.compile(r"(?:[0-9a-f]{2}){5,}", re.IGNORECASE)
_URL_SAFE = str.maketrans("-_", "+/")


@dataclass(frozen=True)
class Known:
    name: str
    value: str
    insisted: bool = False
    inner: bool = False  # it is known only as a part of another
    printed: bool = True  # an app may print it in groups, which is slow to look for

    @cached_property
    def everyday(self) -> bool:
        """It is a word that the app may well use for itself."""
        value = self.value
        if len(value) <= TINY:
            return True
        if not value.isalpha() or value not in (value.lower(), value.upper(), value.capitalize()):
            return False
        from zxcvbn.frequency_lists import FREQUENCY_LISTS  # slow to import, and few secrets are all letters

        return len(value) < SHORT or any(value.lower() in words for words in FREQUENCY_LISTS.values())

    @property
    def common(self) -> bool:
        """It is left where the app uses it."""
        return self.everyday and not self.insisted

    @cached_property
    def forms(self) -> list[str]:
        value = self.value
        forms = [value, *(line.strip() for line in value.splitlines() if len(line.strip()) > 2 * PIECE)]
        if value.isdigit():  # codes and card numbers are drawn in groups
            forms += [gap.join(re.findall(f".{{1,{size}}}", value)) for gap in " -" for size in (1, 3, 4)]
        if len(value) > SHORT:
            forms.append(value.encode(errors="replace").hex())
        return list(dict.fromkeys(forms))

    @cached_property
    def numbers(self) -> list[str]:
        """A long number without its punctuation, and a phone number without its country's code or leading zero too."""
        bare = re.sub(r"[^\w+]", "", self.value) if _NUMBER.fullmatch(self.value) else ""
        dialled = _DIALLED.match(bare)
        ends = (bare[start:].replace("+", "") for start in range(dialled.end() + 1 if dialled else 1))
        return list(dict.fromkeys(end for end in ends if sum(map(str.isdigit, end)) >= LONG_NUMBER))

    @cached_property
    def key(self) -> str:
        """Its letters and digits, if it is the sort of code that is printed in groups for people to copy."""
        bare = re.sub(r"[\s-]", "", self.value).rstrip("=")
        is_code = _KEY.fullmatch(bare) and _NOT_WORDS.search(self.value) and not bare.isdigit()
        return bare if self.printed and is_code and not self.everyday else ""

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        gap = f"(?:{'|'.join(map(_spelled, ' ()-./·‐‑–'))}){{0,3}}+"
        opening = rf"(?:\+|{_PERCENT}2b)?(?:\(|{_PERCENT}28)?"
        grouped = [rf"{opening}{gap.join(number)}(?!\d)" for number in self.numbers]
        grouped += [_KEY_GAP.join(self.key)] if self.key else []
        spellings = "|".join(["".join(map(_spelled, re.findall(r"\s+|.", form))) for form in self.forms] + grouped)
        if len(self.value) <= SHORT or self.everyday:  # alone, and not as the name in a placeholder
            spellings = rf"(?:(?<![^\W_])|{_AFTER_ESCAPE})(?!(?<=\{{)\w+\??\}})(?:{spellings})(?![^\W_])"
        starts = re.escape("".join({form[0] for form in self.forms + self.numbers}))  # which makes it far quicker
        return re.compile(rf"(?=[{starts}\\%&+('])(?:{spellings})", re.IGNORECASE)

    @cached_property
    def tokens(self) -> dict[str, int]:
        """Its long stretches, each with the length of a piece that gives it away. A few words of a phrase do not."""
        runs = [run for run in _TOKEN.findall(self.value) if len(run) > 2 * BLOCK]
        whole = {run: PIECE if run.isalnum() else max(PIECE, 2 * len(run) // 3) for run in runs if run == self.value}
        return whole | {run: PIECE for run in runs if len(re.findall(r"\d+|[A-Z]+", run)) > SHORT}

    @cached_property
    def encoded(self) -> list[str]:
        """What it leaves in base64 or hexadecimal, once or twice over, even if it was escaped first."""
        if len(data := self.value.encode(errors="replace")) < SHORT:
            return []
        plain = _plainest(self.value).encode()[:BLOCK]
        ends = {data[:BLOCK], data[-BLOCK:], plain, *(number[-SHORT:].encode() for number in self.numbers)}
        once = {stretch for end in ends for stretch in _wrapped(end)}
        twice = {stretch for inner in _wrapped(plain) for stretch in _wrapped(inner.encode())}
        return list({stretch.lower() for stretch in once | twice})

    @cached_property
    def signs(self) -> set[str]:
        """A text that has none of these, in lower case, does not hold it in any spelling."""
        blocks = [run[at : at + BLOCK] for run in self.tokens for at in range(0, len(run) - BLOCK + 1, BLOCK // 2)]
        plain = [*map(_plainest, self.forms), *blocks, *(number[-1] for number in self.numbers)]
        plain += [self.key[:2]] if self.key else []  # no group is shorter
        return {*map(str.lower, plain), *self.encoded}


class Redactor:
    """Secrets by value. Any thread may add one while others redact."""

    def __init__(self, known: Iterable[Known] = ()) -> None:
        self.known = list(known)  # the longest first, since one may hold another
        self._insisted: set[str] = set()
        self._lock = threading.Lock()

    def __bool__(self) -> bool:
        return bool(self.known)

    def clear(self) -> None:
        self.known, self._insisted = [], set()

    def add(self, name: str, value: str, *, printed: bool = True) -> None:
        """With the credentials inside it, which a program may print alone."""
        if (value := value.strip()) and ((old := self.find(value)) is None or old.inner):
            with self._lock:
                inner = [Known(f"{name}.password", part, inner=True) for part in _credentials_in(value)]
                new = Known(name, value, name in self._insisted, printed=printed)
                by_value = {one.value: one for one in (*inner, *self.known, new)}
                self.known = sorted(by_value.values(), key=lambda known: -len(known.value))

    def find(self, value: str) -> Known | None:
        return next((known for known in self.known if known.value == value.strip()), None)

    def insist(self, name: str) -> None:
        """Remove this secret wherever it stands, even if it is a common word. A command may yet print it."""
        self._insisted.add(name)
        self.known = [replace(known, insisted=True) if known.name == name else known for known in self.known]

    def suspects(self, text: str) -> list[Known]:
        """Those that the text may hold. This is far quicker than finding them."""
        lower = text.lower() if self.known else ""
        return [known for known in self.known if any(sign in lower for sign in known.signs)]

    def redact(self, text: str, *, words: bool = False) -> str:
        """A common word goes only where it is given as a credential, as in `password=admin`, unless `words`.

        Taking it out of the app's own sentences would change verdicts, and the gaps would give it away.
        """
        for known in self.suspects(text):
            text = _without_encoded(_without(text, known, words=words), known)
        return text


SECRETS = Redactor()  # all that this process knows


def _credentials_in(value: str) -> list[str]:
    """Those of an address, a connection string or a JSON document, as they are written and as they are meant."""
    written = [login[1] or login[2] for login in _LOGIN.finditer(value)]
    members = _MEMBER.findall(value)
    written += [held for name, held in members if CREDENTIAL_NAME.search(name) or name.lower() in _KEYS]
    parts = [form.strip("\"'") for part in written for form in (part, unquote(part))]
    for part in written:
        with suppress(ValueError):
            parts += [json.loads(part)] if part.startswith('"') else []
    return [part.strip() for part in parts if len(part.strip()) >= SHORT]


def _without(text: str, known: Known, *, words: bool) -> str:
    def whole(match: re.Match[str]) -> str:
        spared = known.common and not words and not _given_as_credential(match, known)
        return match[0] if spared else f"{{{known.name}}}"

    def piece(match: re.Match[str]) -> str:
        run = match[0]
        for token, size in known.tokens.items():
            starts = [at for at in range(len(run) - size + 1) if run[at : at + size] in token]
            run = f"{run[: starts[0]]}{{{known.name}?}}{run[starts[-1] + size :]}" if starts else run
        return run

    text = known.pattern.sub(whole, text)
    return _TOKEN.sub(piece, text) if known.tokens and any(sign in text.lower() for sign in known.signs) else text


def _given_as_credential(match: re.Match[str], known: Known) -> bool:
    before, after = match.string[max(0, match.start() - 80) : match.start()], match.string[match.end() :][:1]
    if match[0] != known.value:
        return False
    if given := _ASSIGNED.search(unquote(unquote(before))):
        return names_a_credential(given[1] or given[2], known)
    return after == "@" and bool(re.search(r"://[^/\s]*:$", before))


def names_a_credential(name: str, known: Known) -> bool:
    return name.lower() in (known.name.lower(), "key") or bool(CREDENTIAL_NAME.search(name))


def _without_encoded(text: str, known: Known) -> str:
    """Base64 and hexadecimal stay what they are, so that an encoded body can still be read and compared."""

    def suspect(written: str) -> bool:
        lower = written.lower()
        return len(written) >= min(len(known.value), PIECE) and any(sign in lower for sign in known.encoded)

    def cleaned(data: bytes) -> bytes:
        shown = data.decode(errors="surrogateescape")
        # Only Basic authentication says that a common word is meant as the password.
        clean = _without(shown, known, words=shown.rpartition(":")[2] == known.value)
        return _without_encoded(clean, known).encode(errors="surrogateescape")

    def in_hex(match: re.Match[str]) -> str:
        data = bytes.fromhex(match[0])
        return clean.hex() if suspect(match[0]) and (clean := cleaned(data)) != data else match[0]

    def in_base64(match: re.Match[str]) -> str:
        if not suspect(written := match[0]):
            return written
        for mark, spelled in (("", rf"\s|{_PADDING}"), ("+", _PLUS), ("/", _STROKE)):
            written = re.sub(spelled, mark, written, flags=re.IGNORECASE)
        for skipped in range(4):  # it may follow a path or a prefix with nothing between
            digits = written[skipped:].translate(_URL_SAFE)
            with suppress(ValueError):
                data = base64.b64decode(digits + ("A==" if len(digits) % 4 == 1 else "=="))
                if (clean := cleaned(data)) != data:
                    again = written[:skipped] + base64.b64encode(clean).decode()
                    return again.replace("+", "%2B") if "%" in match[0] else again
        return match[0]

    return _BASE64.sub(in_base64, _HEX.sub(in_hex, text)) if suspect(text) else text


def _wrapped(data: bytes) -> list[str]:
    """In hexadecimal, and in base64 at each of the three places in a group where it can start."""
    stretches = (
        base64.b64encode(bytes(lead) + data).decode()[(0, 2, 3)[lead] : (lead + len(data)) * 4 // 3]
        for lead in range(3)
    )
    return [data.hex(), *map(_plainest, stretches)]


def _spelled(character: str) -> str:
    """Matches it bare, and as an address, JSON, markup, CSV, SQL, Python or the shell would escape it, at any depth."""
    if character.isspace():
        entity = f"{_AMPERSAND}(?:{_HASH}(?:9|1[03]|43|160|x2b)|nbsp){_END}"
        coded = f"{_PERCENT}(?:2[0b]|0[9ad]|c2{_PERCENT}a0)|{_SLASH}+(?:[nrt]|u00a0|u002b|u202f)"
        return rf"(?:[\s+]|{coded}|{entity})+"
    if character.isascii() and character.isalnum():
        return character
    code, units = ord(character), character.encode("utf-16-be", errors="replace").hex()
    name = codepoint2name.get(code, "apos" if character == "'" else "#")
    ways = [
        r"'\"'\"'|'\\''" if character == "'" else "",
        f"{_AMPERSAND}(?:{_HASH}(?:0*{code}|x0*{code:x})|{name}){_END}",
        rf"{character * 2}|(?:\\+{character}){{2}}" if character in "\"'" else "",
        "".join(f"{_PERCENT}{byte:02x}" for byte in character.encode(errors="replace")),
        "".join(f"(?:{_SLASH}+|{_PERCENT})u{unit}" for unit in re.findall("....", units)),
        "".join(f"{_SLASH}+x{byte:02x}" for byte in character.encode(errors="replace")),
        f"(?:{_SLASH}+x|{_PERCENT}){code:02x}",
        re.escape(character),
    ]
    return f"(?:{_SLASH}{{0,15}}(?:{'|'.join(filter(None, ways))}))"


def _plainest(text: str) -> str:
    """Its longest stretch that no escaping changes."""
    return str(max(re.findall("[A-Za-z0-9]*", text), key=len))
