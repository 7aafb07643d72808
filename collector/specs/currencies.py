"""Which currency a text is in. A sign may stand for several, so each is a set of ISO 4217 codes."""

import re
from typing import Any

from ..screens.text import CURRENCY

SIGNS = {
    **{"US$": "USD", "CA$": "CAD", "AU$": "AUD", "A$": "AUD", "NZ$": "NZD", "HK$": "HKD", "MX$": "MXN", "R$": "BRL"},
    "$": "USD CAD AUD NZD SGD HKD TWD MXN ARS CLP COP UYU DOP BRL JMD TTD BBD BSD BZD FJD NAD XCD",
    "£": "GBP EGP GIP FKP",
    "¥": "JPY CNY",
    "kr": "SEK NOK DKK ISK",
    **{"€": "EUR", "₹": "INR", "₩": "KRW", "₽": "RUB", "₺": "TRY", "₪": "ILS", "₫": "VND", "฿": "THB", "₴": "UAH"},
    **{"₦": "NGN", "₱": "PHP", "zł": "PLN", "Kč": "CZK", "Ft": "HUF", "円": "JPY", "元": "CNY TWD", "Fr.": "CHF"},
}
CODES = {code for codes in SIGNS.values() for code in codes.split()} | {"AED", "SAR", "ZAR", "RON", "IDR", "MYR"}
_WORDS = "|".join(re.escape(word) for word in sorted([*SIGNS, *CODES], key=len, reverse=True) if len(word) > 1)
_NAMED = re.compile(rf"(?<![^\W\d])(?:{_WORDS})(?![^\W\d])|[{CURRENCY}฿円元]")
_FIELD = re.compile("currency(_?code|_?symbol)?", re.IGNORECASE)


def currency_in(text: str) -> str:
    """The sign or code that it holds, if any. In "$5 CAD" the code says more."""
    return str(max(_NAMED.findall(text.replace("￥", "¥")), key=len, default=""))


def codes_of(currency: str) -> set[str]:
    return set(SIGNS.get(currency, currency.upper()).split())


def may_be_one(first: str, second: str) -> bool:
    return not first or not second or bool(codes_of(first) & codes_of(second))


def stated_in(record: Any) -> set[str]:
    """What a record's own `currency` fields say, at any depth but in lists."""
    members = record.items() if isinstance(record, dict) else ()
    own = {value for name, value in members if _FIELD.fullmatch(name) and isinstance(value, str)}
    return {value for value in own if codes_of(value) & CODES}.union(*(stated_in(value) for _, value in members))


def is_foreign(currency: str, locale: str) -> bool:
    """A code starts with its country's, but for the euro."""
    region = locale.upper().rpartition("-")[2] if "-" in locale else ""
    return bool(currency and region) and not any(code[:2] in (region, "EU") for code in codes_of(currency))
