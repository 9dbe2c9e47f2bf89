"""What an email's writer typed, apart from their signature and the history that was quoted."""

import re
from dataclasses import dataclass
from email.message import EmailMessage
from itertools import pairwise

from bs4 import BeautifulSoup, Tag

from regulars.agent.consent import Asked, read_answer
from regulars.app.channels.email.parts import texts_in

_QUOTED_IN_HTML = "blockquote, head, style, script"
_AROUND_A_QUOTE_IN_HTML = (
    ".gmail_quote, .yahoo_quoted, .protonmail_quote, .moz-cite-prefix, includetail"
)
_STARTS_HISTORY_IN_HTML = "#divRplyFwdMsg, #appendonsend, #isReplyContent, #isForwardContent"
_BLOCKS = ("br", "p", "div", "li", "tr", "h1", "h2", "h3")
# Programs wrap this line, so it may take up two.
_ATTRIBUTION = re.compile(
    r"^[ \t]*(?:(?:On|At|Am|Le|El) [^\n]{0,200}\d[^\n]{0,200}(?:\n[^\n]{0,200})?"
    r"(?:wrote|schrieb[^\n]{0,100}|a écrit ?|escribió)"
    r"|[^\n]{0,200}(?:\d{4}[年/-] ?\d\d?[月/-] ?\d)[^\n]{0,200}(?:\n[^\n]{0,100})?[写寫]道)"
    r"[:：][ \t]*$",
    re.MULTILINE,
)
# People also write "on Monday you wrote:". A program adds an address or a time, or says 在.
_BY_A_PROGRAM = re.compile(r"@|\d:\d\d|^\s*在 ?\d{4}")
_QUOTE_MARK = re.compile(r"\s{0,200}>")
_DIVIDER = "\n-----Original Message-----\n"
_DEVICE = (
    r"(?:i?phone|ipad|android|samsung|galaxy|huawei|pixel|mobile|smartphone|outlook|mail"
    r"|华为|荣耀|小米|oppo|vivo|手机|邮箱|平板)"
)
_STARTS_HISTORY = re.compile(
    r"^[ \t]*(?:-{2,}[ \t]*(?:original(?: message)?|forwarded message|replied message"
    r"|原始邮件|原始郵件|回复的原邮件|转发的?(?:原)?邮件(?:信息)?)[ \t]*-{2,}"
    r"|begin forwarded message:|_{10,}[ \t]*$"
    r"|[*|]? ?(?:from|发件人|寄件者)[ *|]{0,8}[:：|][^\n]*+\n\s*+"
    r"(?:[*|]? ?(?:to|cc|收件人|抄送)[ *|]{0,8}[:：|][^\n]*+\n\s*+){0,2}[*|]? ?"
    r"(?:sent|date|subject|主题|发送时间|发送日期|日期|时间|寄件日期)[ *|]*[:：|])",
    re.IGNORECASE | re.MULTILINE,
)
_STARTS_SIGNATURE = re.compile(
    r"^[ \t]{0,80}(?:-- |get outlook for ios|(?:sent from |get outlook for |发自|来自)"
    rf"(?:my |我的|\w{{1,40}} )?{_DEVICE}[\w ]{{0,20}}\.?)$",
    re.IGNORECASE | re.MULTILINE,
)
_CLOSING = (
    r"(?i:(?:(?:best|kind|warm) )?regards|best(?: wishes)?|(?:many )?thanks|thank you|cheers"
    r"|sincerely|谢谢|此致|祝好)[ ,.!，。！]*"
)
# A closing and a name, which would make a yes into more than a yes.
_SIGN_OFF = re.compile(
    rf"\n{_CLOSING}(?:\n(?!No\b|Not\b|Wait\b)(?:[A-Z][\w.'-]*(?: [A-Z][\w.'-]*){{0,2}}"
    r"|(?![^\n]*[不别等退换改])[一-龥]{2,4}))?\Z"
)
_SAYS_MORE = re.compile(
    r"[?？]|\b(?:i|my|me|but|not?|only|wait|instead|also|if|please|p\.?s|don'?t|order)\b"
    r"|[我不别等退换改但只请先]|另外|如果|订单",
    re.IGNORECASE,
)
_ANY_CHANGE = Asked("", "cancel", ())
SIGNATURE_LINES, SIGNATURE_WIDTH = 10, 80
LONGEST_NAME = 4
"""In letters of a script that has no capitals, such as Chinese."""


@dataclass(frozen=True)
class _Sections:
    words: str
    signature: list[str]
    history: str


def own_words(message: EmailMessage) -> str:
    return _sections(message).words


def left_out(message: EmailMessage) -> tuple[list[str], str]:
    """What `own_words` cuts although the writer may have typed it: loose lines, and the history.

    Lines that are marked as quoted are in neither, and nor is a name, a title or an address.
    """
    sections, sender = _sections(message), str(message.get("from", "")).lower()
    history = sections.history
    last = max((found.start() for found in _STARTS_HISTORY.finditer(history)), default=0)
    lines = [line for line in sections.signature if not _is_a_signature_line(line, sender)]
    lines += _STARTS_HISTORY.sub("", history[:last]).split("\n")
    quoted = history[last:].split("\n")
    return [*filter(_may_be_typed, lines)], "\n".join(filter(_may_be_typed, quoted))


def _sections(message: EmailMessage) -> _Sections:
    typed, signature, history = [], list[str](), ""
    for subtype, content in texts_in(message):
        text = _without_quotes(_from_html(content) if subtype == "html" else content)
        found = _STARTS_HISTORY.search(text)
        end = 0 if history else found.start() if found else len(text)
        history += text[end:] and f"\n{text[end:]}"
        above, *below = _STARTS_SIGNATURE.split(text[:end])
        typed.append(above)
        signature += "\n".join(below).split("\n")
    text = re.sub(r"\n\s*\n", "\n", "\n".join(typed)).strip()
    words = _without_signature(_SIGN_OFF.sub("", text), str(message.get("from", "")))
    return _Sections(words, text.split("\n")[words.count("\n") + 1 :] + signature, history)


def _without_quotes(text: str) -> str:
    text = text.replace("\r\n", "\n").replace("\xa0", " ").replace("&nbsp;", " ")
    lines = _ATTRIBUTION.sub(_in_place_of_an_attribution, text).split("\n")
    return "\n".join(line for line in lines if not line.lstrip().startswith(">"))


def _in_place_of_an_attribution(found: re.Match[str]) -> str:
    """With no ">" to mark the quote's end, all that follows is history."""
    first, _, second = found[0].partition("\n")
    typed = first if _ATTRIBUTION.match(second) else ""
    if _QUOTE_MARK.match(found.string, found.end()):
        return typed
    return typed + _DIVIDER if _BY_A_PROGRAM.search(found[0]) else found[0]


def _may_be_typed(line: str) -> bool:
    """Whether it is more than a divider, or a program's line about who wrote when."""
    is_an_attribution = line.rstrip().endswith((":", "：")) and _BY_A_PROGRAM.search(line)
    return not (is_an_attribution or _STARTS_HISTORY.fullmatch(line.rstrip()))


def _is_a_signature_line(line: str, sender: str) -> bool:
    """Whether it has the form of a name or a title, as "Head of Tea" has, and not of a sentence."""
    pieces = re.sub(f"^{_CLOSING}", "", line.strip(" \t|")).split()
    words = [word for word in pieces if not _is_contact_detail(word) and word.lower() not in sender]
    small = [True, *(word.islower() for word in words), True]
    is_prose = bool(words) and any(one and other for one, other in pairwise(small))
    caseless = sum(letter.isalpha() and letter == letter.swapcase() for letter in "".join(words))
    return not (is_prose or caseless > LONGEST_NAME or _SAYS_MORE.search(" ".join(words)))


def _is_contact_detail(word: str) -> bool:
    return word.isascii() and ("@" in word or "." in word.strip("."))


def _without_signature(text: str, sender: str) -> str:
    """A yes without the signature under it. Under other words, a name may begin an address."""
    first, *others = (line.strip(" \t|") for line in text.split("\n"))
    if not (rest := [*filter(None, others)]):
        return text
    own = set(re.findall(r"[\w.@-]+", sender.lower()))
    name = re.findall(r"[\w@-]+(?:\.\w+)*", re.sub(f"^{_CLOSING}", "", rest[0]).lower())
    is_signed = not name or name[0] in own
    is_brief = len(rest) <= SIGNATURE_LINES and all(len(line) <= SIGNATURE_WIDTH for line in rest)
    words = (word for line in rest for word in line.split())
    says_more = any(_SAYS_MORE.search(w) for w in words if "@" not in w and "://" not in w)
    is_a_yes = is_signed and read_answer(first, [_ANY_CHANGE]).verdict == "yes"
    return first if is_a_yes and is_brief and not says_more else text


def _from_html(html: str) -> str:
    """Its text, with what stood in a signature's box or around a quote moved to the end."""
    page = BeautifulSoup(html, "lxml")
    for start in page.select(_STARTS_HISTORY_IN_HTML):
        start.insert(0, _DIVIDER)
    for quote in reversed(page.select(_QUOTED_IN_HTML)):
        _taken_from(quote)
    for block in page.find_all(_BLOCKS):
        block.insert(0, "\n")
    moved = ""
    for boxes, start_line in ((".gmail_signature", "\n-- \n"), (_AROUND_A_QUOTE_IN_HTML, _DIVIDER)):
        texts = [_taken_from(box) for box in reversed(page.select(boxes))]
        moved += start_line + "\n".join(reversed(texts)) if texts else ""
    return page.get_text() + moved


def _taken_from(tag: Tag) -> str:
    """The tag's text. A quote's mark is left in its place."""
    text = tag.get_text()
    tag.clear()
    tag.append("\n>\n")
    return text
