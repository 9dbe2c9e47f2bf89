"""Taking out of a text whatever would tell who wrote it, before every visitor may be told it."""

import re
from collections.abc import Collection

from regulars.shop.knowledge.personal_data import STREET
from regulars.text.contacts import emails_in, possible_phones_in
from regulars.text.masking import MASK, masked, secrets_pattern
from regulars.text.sentences import clauses
from regulars.text.words import references

GAP = "…"

_DIGITS_THAT_TELL = 7
_CHINESE_ADDRESS = re.compile(
    r"[一-龥]{2,8}?[省市区县][一-龥]{1,20}[路街巷弄道] ?\d+ ?[号號](?:[\d-]+[栋幢楼室单元号层]*)*"
)
_HANDLE = re.compile(
    r"(?:微信|旺旺|\b(?i:wechat|whatsapp|qq|vx|wx|instagram))[号是为 :：]*(?:(?i:id|is)\b[ :]*)*"
    r"(?P<name>(?=[A-Za-z]*[\d_])[A-Za-z\d][\w-]{4,30})",
    re.ASCII,
)
_ADDRESSED = re.compile(
    r"\b(?:Dear|Mrs?|Ms|Miss|Dr)\.? (?P<name>(?!Customer)[A-Z][a-z]+)"
    r"|(?P<titled>(?![位的])[一-龥](?:先生|女士|小姐(?!姐)))(?![款装鞋包])"
)
_INTRODUCED = re.compile(
    r"\b(?i:my name is|my name's|this is|i am|i'm) (?P<name>[A-Z][a-z]+(?: [A-Z][a-z]+)?)"
    r"|(?:我叫|我的?名字[是叫])(?P<han>[一-龥]{2,3})"
)


def personal_parts(text: str, known: Collection[str], *, of_the_shop: bool = False) -> list[str]:
    """What in the text is personal. `known` are the customer's own names, numbers and addresses.

    A text `of_the_shop` may rightly give its own phone, email or address.
    """
    patterns = [_ADDRESSED]
    if not of_the_shop:
        patterns += [_CHINESE_ADDRESS, STREET, _HANDLE, _INTRODUCED]
    found = [one[one.lastgroup or 0] for pattern in patterns for one in pattern.finditer(text)]
    if not of_the_shop:
        found += [*emails_in(text), *possible_phones_in(text), *references(text)]
    return list(dict.fromkeys([*_known_in(text, known), *found]))


def impersonal(text: str, known: Collection[str]) -> str:
    """The text, with a gap for each personal part and each secret."""
    text = masked(text).replace(MASK, GAP)
    parts = personal_parts(text, known)
    return secrets_pattern(parts).sub(GAP, text) if parts else text


def bare_question(text: str, known: Collection[str]) -> str:
    """A customer's question, less the clauses that only said who they are."""
    whole = impersonal(text, known)
    kept = [part for part in clauses(whole) if GAP not in part or re.search("[?？吗]", part)]
    return " ".join(("".join(kept) if kept else whole).split()).lstrip(".。,，!！ ").rstrip(",， ")


def _known_in(text: str, known: Collection[str]) -> list[str]:
    numbers = {_last_digits(value) for value in known if possible_phones_in(value) == [value]}
    found = [one for one in possible_phones_in(text) if _last_digits(one) in numbers]
    # A customer's id may be 12 or "me", which any answer may hold by chance.
    if telling := [value for value in known if len(value) > (2 if value.isascii() else 1)]:
        found += re.findall(secrets_pattern(telling).pattern, text, re.IGNORECASE)
    # Half a name counts only with its capital, since it may be a word: Rose, or Green.
    names = (value for value in known if re.fullmatch(r"[^\W\d]+(?: [^\W\d]+)+", value))
    halves = [word for name in names for word in name.split() if word.istitle() and len(word) > 2]
    return found + (secrets_pattern(halves).findall(text) if halves else [])


def _last_digits(number: str) -> str:
    return re.sub(r"\D", "", number)[-_DIGITS_THAT_TELL:]
