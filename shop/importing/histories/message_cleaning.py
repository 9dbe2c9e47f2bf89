"""Cleaning an imported message down to the text that its sender typed."""

import re

from regulars.shop.importing.histories.vocabulary import ATTACHMENT
from regulars.text.mail_html import text_of
from regulars.text.quoted_mail import split_mail, without_wechat_quote

_HTML = re.compile(r"</(?:p|div|span|blockquote|a|b|body)>|<(?:br|img)\b[^<>]*>", re.IGNORECASE)
_BLANK_LINES = re.compile(r"\n{2,}+")
_ANSI_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def clean_message(text: str) -> str:
    """Return the message without markup, attachment placeholders or quotes of earlier messages."""
    if _HTML.search(text):
        text = _BLANK_LINES.sub("\n", text_of(text).replace("\xa0", " "))
    text = _ANSI_COLOUR.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    text = without_wechat_quote(split_mail(text).typed)
    return ATTACHMENT.sub("", text).strip()
