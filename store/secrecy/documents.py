"""Removing secrets from JSON, page sources and other files, in a way that leaves them readable as what they are."""

import base64
import gzip
import html
import json
import re
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress

from ..blobs import Blob
from .texts import CREDENTIAL_NAME, SECRETS, SHORT, Redactor, names_a_credential

SHORTEST_TOKEN = 8  # hiding a cookie such as `lang=en` from the bodies would damage them
MOST_TOKENS = 50  # of one HAR file that are looked for in its bodies; its headers lose them all
# These say where a node is, and a secret of a few digits could match them by chance.
GEOMETRY = {"bounds", "box", "x", "y", "width", "height", "index", "rotation", "scale", "uid", "drawing-order"}

MOST_UNPACKED = 200_000_000  # bytes of one compressed body

_PACKED = re.compile(r'(?<=")(?:H4sI|e[AJFN])[A-Za-z0-9+/\\]{16,}+={0,2}(?=")')  # gzip or deflate, in base64
_LOGIN_IN_URL = re.compile(r'(:\\?/\\?/[^\s/:@"]*:)[^\s/?#"]+@')
_KEY_HEADER = re.compile(r"^(?!.*(?:idempotency|cache|surrogate|partition|websocket)).*-(?:key|signature)$")
# In a message or a body, as a line or as a member of JSON. An `"authorization": "declined"` is no credential.
_INNER_HEADER = re.compile(
    r"""((?:authorization|cookie)(?:\\*"\s*:\s*\\*"|: ?)(?=(?:bearer|basic|token) |[\w.-]+=)|\\npasscode:)"""
    r"""((?:[^"\\\n]|\\/)+)""",
    re.IGNORECASE,
)
_UNSET = ("undefined", "[object Object]")  # what a script sends for a token that it does not have
# A token that nobody generated, such as `anonymous`, `NOT_SET` or all zeros. It may still be a password.
_MADE_UP = re.compile(r"(?:[A-Z]?[a-z]{1,15}|[A-Z]{1,15})(?:[ _-](?:[A-Z]?[a-z]{1,15}|[A-Z]{1,15})){0,3}|[0-]+")
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'  # a file may be cut off in the middle of one
_LOOKS_LIKE_JSON = re.compile(r'[\s\[]*+\{\s*+"|\s*+\[[\s\[]*+"|\s*+\[[\[\]\d\s,.-]*+$')
_JSON_TOKEN = re.compile(rf"{_STRING}|-?\d[\d.eE+-]*")
_ATTRIBUTE = re.compile(r"""(?<=\s)([\w:.-]+)=("[^"]*"|'[^']*')""")
_PAIR_OR_COOKIES = re.compile(
    rf'(?P<cookies>"cookies"\s*:\s*\[(?:[^\]"]|{_STRING})*+)|\{{(?:[^{{}}\[\]"]|{_STRING})*+(?:\}}|\Z)|{_STRING}'
)
_NAME, _VALUE = (re.compile(rf'("{member}"\s*:\s*)({_STRING})') for member in ("name", "value"))


def clean_blob(blob: Blob, secrets: Redactor = SECRETS) -> Blob:
    """The same blob when it holds no secret. Pictures are not searched."""
    if blob.media_type.startswith(("image/", "video/")) or not (secrets or "json" in blob.media_type):
        return blob
    data = blob.data
    encoding = json.detect_encoding(data)
    errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
    text = data.decode(encoding, errors)
    if "xml" in blob.media_type:
        clean = clean_markup(text, secrets.redact, secrets) if secrets.suspects(text) else text
    else:
        clean = _clean_json(text, secrets) if "json" in blob.media_type else clean_text(text, secrets)
    return blob if clean == text else Blob.of(clean.encode(encoding, errors), blob.media_type)


def clean_text(text: str, secrets: Redactor = SECRETS) -> str:
    return _clean_json(text, secrets) if _LOOKS_LIKE_JSON.match(text) else secrets.redact(text)


def _clean_json(text: str, secrets: Redactor) -> str:
    """It stays JSON: a number that holds a secret becomes text."""
    if '"request"' in text and ('"entries"' in text or '"startedDateTime"' in text):
        text = _without_logins(text)
    text = _out_of_packed(text, secrets)
    if not (suspects := secrets.suspects(text)):
        return text
    key, signs = "", re.compile("|".join(sign for known in suspects for sign in known.signs))

    def hide(token: re.Match[str]) -> str:
        nonlocal key
        written, member, key = token[0], key, token[0].strip('"')
        if not signs.search(written.lower()):
            return written
        named = [known for known in suspects if known.value == key and names_a_credential(member, known)]
        if named and text[max(0, token.start() - 20) : token.start()].rstrip().endswith(":"):
            return f'"{{{named[0].name}}}"'
        if not written.startswith('"'):  # a count or a fraction is no secret, whatever digits it has
            whole = secrets.find(written) or (written.isdigit() and secrets.redact(written) != written)
            return json.dumps(secrets.redact(written)) if whole and len(written) > SHORT else written
        value = _unquoted(written)
        clean = secrets.redact(value)
        return written if clean == value else json.dumps(clean)

    return _long_ones_out(_JSON_TOKEN.sub(hide, text), secrets)


def clean_markup(source: str, hide: Callable[[str], str], secrets: Redactor = SECRETS) -> str:
    """`hide` is given the value of every attribute but the geometry."""

    def attribute(match: re.Match[str]) -> str:
        value = html.unescape(match[2][1:-1])
        if match[1] in GEOMETRY or (clean := hide(value)) == value:
            return match[0]
        return f'{match[1]}="{html.escape(clean).replace(chr(10), "&#10;")}"'

    return _long_ones_out(_ATTRIBUTE.sub(attribute, source), secrets)


def _long_ones_out(text: str, secrets: Redactor) -> str:
    """For what lies between the strings or attributes, such as a log line. A word or a number may be the syntax."""
    long = (known for known in secrets.known if len(known.value) > SHORT)
    return Redactor(known for known in long if not known.everyday and not known.value.isdigit()).redact(text)


def _out_of_packed(text: str, secrets: Redactor) -> str:
    """A compressed string of JSON is packed again without them."""

    def repacked(match: re.Match[str]) -> str:
        try:
            data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(base64.b64decode(match[0]), MOST_UNPACKED)
        except (zlib.error, ValueError):
            return match[0]
        clean = secrets.redact(data.decode(errors="surrogateescape")).encode(errors="surrogateescape")
        return match[0] if clean == data else base64.b64encode(gzip.compress(clean, mtime=0)).decode()

    return _PACKED.sub(repacked, text) if secrets else text


def _unquoted(written: str) -> str:
    try:
        return str(json.loads(written, strict=False))
    except ValueError:
        return written.strip('"')


def _without_logins(har: str) -> str:
    """A HAR file's cookies and credential headers, and the same tokens wherever else in it they stand."""
    tokens = Counter[tuple[str, str]]()

    def pair(written: str, *, cookie: bool) -> str:
        name, value = _NAME.search(written), _VALUE.search(written)
        named = _unquoted(name[2]).lower() if name else ""
        secret = bool(CREDENTIAL_NAME.search(named) or _KEY_HEADER.search(named))
        if not value or not (secret or cookie):
            return written
        label, held = "cookie" if cookie or "cookie" in named else "token", _unquoted(value[2])
        parts = re.findall(r"([^=;\s]+)=([^;]*)", held) if named.endswith("cookie") else [(named, held.split(" ")[-1])]
        parts += [(named, part) for part in _in_basic(held)]
        tokens.update((label, part) for key, part in parts if CREDENTIAL_NAME.search(key) or _KEY_HEADER.search(key))
        return f'{written[: value.start(2)]}"{{{label}}}"{written[value.end(2) :]}'

    def hide(match: re.Match[str]) -> str:
        if match["cookies"]:
            return re.sub(rf'\{{(?:[^{{}}"]|{_STRING})*+', lambda own: pair(own[0], cookie=True), match[0])
        return pair(match[0], cookie=False) if match[0].startswith("{") else match[0]

    def inner(match: re.Match[str]) -> str:
        label = "cookie" if "cookie" in match[1].lower() else "token"
        tokens.update((label, part) for part in (match[2].split(" ")[-1], *_in_basic(match[2])))
        return f"{match[1]}{{{label}}}"

    har = _INNER_HEADER.sub(inner, har)
    har, found = _PAIR_OR_COOKIES.sub(hide, _LOGIN_IN_URL.sub(r"\1{password}@", har)), Redactor()
    for (label, token), _ in tokens.most_common(MOST_TOKENS):
        if len(token) >= SHORTEST_TOKEN and not token.startswith("{") and token not in _UNSET:
            # Its own placeholder keeps a word from comparing as the same as a real token.
            found.add(f"{label}.word" if _MADE_UP.fullmatch(token) else label, token, printed=False)
    return _out_of_packed(found.redact(har), found)


def _in_basic(authorization: str) -> list[str]:
    """Its password, or its user where there is none: that is how many APIs take their key."""
    scheme, _, login = authorization.partition(" ")
    with suppress(ValueError):
        user, _, password = base64.b64decode(login).decode().partition(":")
        return [password if len(password) > 1 else user] if scheme.lower() == "basic" else []
    return []
