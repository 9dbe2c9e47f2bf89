"""Recognising an email's boilerplate: sign-offs, device footers, banners and quoted headers.

A line counts only if every word of it is on a fixed list. Its form, such as capitals or brevity,
proves nothing.
"""

import re
from collections.abc import Sequence
from email.message import EmailMessage

from regulars.app.channels.relay.left_out import words_in
from regulars.text.quoted_mail import header_kind

CLOSING = (
    r"(?i:(?:(?:best|kind|warm) )?regards|best(?: wishes)?|all the best|(?:many )?thanks|thank you"
    r"|cheers|(?:yours )?sincerely|谢谢|多谢|此致|敬礼|祝好)[ ,.!，。！]{0,9}"
)
"""A pattern for a closing phrase, such as "Best regards," or "谢谢"."""
_ANY_CLOSING = re.compile(
    rf"^(?:{CLOSING}|(?:(?:mit )?(?:freundliche|beste|viele|liebe|herzliche|schöne)n?"
    r" gr(?:ü|ue)(?:ß|ss)en?|gru(?:ß|ss)|vielen dank|danke"
    r"|(?:bien )?cordialement|bien à vous|merci(?: beaucoup)?"
    r"|(?:un )?saludos?(?: cordial(?:es)?)?|atentamente|(?:muchas )?gracias"
    r"|(?:どうぞ)?(?:よろ|宜)しくお願い(?:いた|致)?します|ありがとうございます)[ ,.!、。！]{0,9})"
)
"""A closing phrase at the start of a line in lower case, in any language that we ship."""
DEVICE = (
    r"(?:i?phone|ipad|android|samsung|galaxy|huawei|pixel|mobile|smartphone|outlook|mail"
    r"|华为|荣耀|小米|oppo|vivo|手机|邮箱|平板)"
)
_FOOTER = re.compile(r"(?:sent (?:from|with|via|using)|get(?= outlook)|发自|来自)(.{1,80})")
"""A footer such as "sent from my iphone". Group 1 must consist of `_FOOTER_WORD`s."""
_FOOTER_WORD = re.compile(
    rf"{DEVICE}|\b(?:my|for|on|ios|mac|windows|gmail|yahoo|aol|proton|secure|email|device|tablet"
    r"|pro|max|[a-z]?\d{1,2})\b|我的|网易|大师|qq|客户端|[ .。]"
)
_TRANSLATED_FOOTER = re.compile(
    rf"(?:von meinem {DEVICE} gesendet|envoyé (?:de|depuis) mon {DEVICE}|enviado desde mi {DEVICE}"
    rf"|{DEVICE} ?から送信)\.?"
)
_BANNER = re.compile(
    r"(?:(?:caution|warning|external e?mail): )?this (?:e-?mail|message) (?:originated|came) from"
    r" outside (?:of )?(?:the|your) organi[sz]ation\."
    r"|do not click links or open attachments unless you recogni[sz]e the sender and know the"
    r" content is safe\."
    r"|you don't often get email from \S{1,320} learn why this is important".replace(
        " ", r"\s{1,9}"
    ),
    re.IGNORECASE,
)
"""The warnings that a company's mail server adds to mail from outside."""

_GROUP_FOOTER = re.compile(
    r"You received this message because you are subscribed to the Google Groups"
    r' "[^"]{1,80}" group\.'
    r"|To unsubscribe from this group and stop receiving emails from it, send an email to \S{1,320}"
    r"|To view this discussion(?: on the web)?,? visit"
    r" https://groups\.google\.com/\S{1,500}".replace(" ", r"\s{1,9}")
)


def names_in(message: EmailMessage) -> set[str]:
    """Return the sender's address, and the words of their name and of the part before the @."""
    names = set[str]()
    for header in message.get_all("from", []):
        for address in header.addresses:
            names.add(address.addr_spec.lower())
            names.update(words_in(f"{address.display_name} {address.username}"))
    return names


def is_boilerplate(line: str, names: set[str]) -> bool:
    """Whether a line is empty, a device's footer, or no more than a sign-off and `names`."""
    line = line.strip(" \t|").lower()
    if _TRANSLATED_FOOTER.fullmatch(line):
        return True
    if footer := _FOOTER.fullmatch(" ".join(words_in(line)) if "<" in line else line):
        return not _FOOTER_WORD.sub("", footer[1])
    pieces = _ANY_CLOSING.sub("", line).split()
    others = [piece for piece in pieces if piece.partition("<")[0] not in names]
    return names.issuperset(words_in(" ".join(others)))


def is_a_sign_off(line: str, names: set[str]) -> bool:
    """Whether a line is boilerplate that has words in it, such as "Thanks, Ann"."""
    return bool(words_in(line)) and is_boilerplate(line, names)


def without_banners(text: str) -> str:
    """Remove the warnings that a company's mail server puts above mail from outside."""
    return _BANNER.sub("", text)


def without_group_footer(text: str) -> str:
    """Remove the sentences that Google Groups puts below each mail that it passes on."""
    return _GROUP_FOOTER.sub("", text)


def without_headers(lines: Sequence[str]) -> list[str]:
    """Remove blank lines, and each block of headers (From, Date, ...) above a quoted mail.

    A block needs two different headers, and either an address in it or text below it.
    """
    kept, block = list[str](), dict[str, str]()
    for line in [*filter(str.strip, lines), ""]:
        header = header_kind(line)
        if header and header not in block:
            block[header] = line
            continue
        has_a_mail = bool(line and not header) or "@" in "".join(block.values())
        if len(block) < 2 or not has_a_mail:
            kept += block.values()
        block = {header: line} if header else {}
        if line and not header:
            kept.append(line)
    return kept
