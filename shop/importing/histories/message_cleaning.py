"""Cleaning an imported message down to the text that its sender typed."""

import re

from bs4 import BeautifulSoup

from regulars.shop.importing.histories.vocabulary import ATTACHMENT
from regulars.text.quoted_mail import surely_typed

_HTML = re.compile(r"</(?:p|div|span|blockquote|a|b|body)>|<(?:br|img)\b[^<>]*>", re.IGNORECASE)
_WECHAT_QUOTE = re.compile(r"\A「[\s\S]*」\n[- ]{5,}$", re.MULTILINE)
_ANSI_COLOUR = re.compile(r"\x1b\[[\d;]*m")


def clean_message(text: str) -> str:
    """Return the message without markup, attachment placeholders or quotes of earlier messages."""
    if _HTML.search(text):
        page = BeautifulSoup(text, "lxml")
        for quote in page.select("blockquote, .gmail_quote, style, script, head"):
            quote.extract()
        for block in page.select("p, div, br, li, tr"):
            block.insert_before("\n")
        text = page.get_text().replace("\xa0", " ")
    text = _ANSI_COLOUR.sub("", text).replace("\r\n", "\n").replace("\r", "\n")
    text = _WECHAT_QUOTE.sub("", surely_typed(text))
    return ATTACHMENT.sub("", text).strip()
