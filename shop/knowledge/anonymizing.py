"""Removing personal details from a text before it is shown to every visitor."""

import re
from collections.abc import Collection

from regulars.shop.knowledge.personal_data import STREET
from regulars.text.contacts import emails_in, possible_phones_in
from regulars.text.masking import MASK, masked, secrets_pattern
from regulars.text.sentences import clauses
from regulars.text.words import references

GAP = "…"
"""What replaces a detail that was removed."""

_PHONE_DIGITS_COMPARED = 7
_CHINESE_ADDRESS = re.compile(
    r"[一-龥]{2,8}?[省市区县][一-龥]{1,20}[路街巷弄道] ?\d+ ?[号號](?:[\d-]+[栋幢楼室单元号层]*)*"
)
_CHAT_HANDLE = re.compile(
    r"(?:微信|旺旺|\b(?i:wechat|whatsapp|qq|vx|wx|instagram))[号是为 :：]*(?:(?i:id|is)\b[ :]*)*"
    r"(?P<name>(?=[A-Za-z]*[\d_])[A-Za-z\d][\w-]{4,30})",
    re.ASCII,
)
"""An account on a chat service, as in "wechat: anna_88"."""
_NAME_WITH_TITLE = re.compile(
    r"\b(?:Dear|Mrs?|Ms|Miss|Dr)\.? (?P<name>(?!Customer)[A-Z][a-z]+)"
    r"|(?P<titled>(?![位的])[一-龥](?:先生|女士|小姐(?!姐)))(?![款装鞋包])"
)
"""A name with a title or greeting, as in "Dear Anna", "Mr Smith" or "王先生"."""
_SELF_INTRODUCTION = re.compile(
    r"\b(?i:my name is|my name's|this is|i am|i'm) (?P<name>[A-Z][a-z]+(?: [A-Z][a-z]+)?)"
    r"|(?:我叫|我的?名字[是叫])(?P<han>[一-龥]{2,3})"
)
"""A name that the writer gives, as in "my name is Anna" or "我叫王芳"."""


def personal_parts(text: str, known: Collection[str], *, of_the_shop: bool = False) -> list[str]:
    """Return the personal details in `text`.

    `known` holds the customer's own names, numbers and addresses. Set `of_the_shop` for text that
    the shop wrote, which may give the shop's own phone, email or address.
    """
    patterns = [_NAME_WITH_TITLE]
    if not of_the_shop:
        patterns += [_CHINESE_ADDRESS, STREET, _CHAT_HANDLE, _SELF_INTRODUCTION]
    parts = [
        match[match.lastgroup or 0] for pattern in patterns for match in pattern.finditer(text)
    ]
    if not of_the_shop:
        parts += [*emails_in(text), *possible_phones_in(text), *references(text)]
    return list(dict.fromkeys([*known_details_in(text, known), *parts]))


def anonymize(text: str, known: Collection[str]) -> str:
    """Return the text with `GAP` in place of each personal detail and each secret."""
    text = masked(text).replace(MASK, GAP)
    parts = personal_parts(text, known)
    return secrets_pattern(parts).sub(GAP, text) if parts else text


def anonymize_question(text: str, known: Collection[str]) -> str:
    """Anonymize a customer's question, and drop the clauses that only said who they are."""
    anonymous = anonymize(text, known)
    kept = [part for part in clauses(anonymous) if GAP not in part or re.search("[?？吗]", part)]
    return (
        " ".join(("".join(kept) if kept else anonymous).split()).lstrip(".。,，!！ ").rstrip(",， ")
    )


def known_details_in(text: str, known: Collection[str]) -> list[str]:
    """Return the places where `text` repeats one of the customer's `known` details."""
    numbers = {_last_digits(value) for value in known if possible_phones_in(value) == [value]}
    matches = [phone for phone in possible_phones_in(text) if _last_digits(phone) in numbers]
    # Skip short values: an id such as 12 or "me" could be in any answer by chance.
    if distinctive := [value for value in known if len(value) > (2 if value.isascii() else 1)]:
        matches += re.findall(secrets_pattern(distinctive).pattern, text, re.IGNORECASE)
    # A first or last name alone must be capitalised, since it may be a word: Rose, or Green.
    names = (value for value in known if re.fullmatch(r"[^\W\d]+(?: [^\W\d]+)+", value))
    name_parts = [
        word for name in names for word in name.split() if word.istitle() and len(word) > 2
    ]
    return matches + (secrets_pattern(name_parts).findall(text) if name_parts else [])


def _last_digits(number: str) -> str:
    return re.sub(r"\D", "", number)[-_PHONE_DIGITS_COMPARED:]
