"""What an email's writer typed, without the history that their program quoted."""

import re
from email.message import EmailMessage, MIMEPart

from bs4 import BeautifulSoup

from regulars.agent.consent import Asked, read_answer

_QUOTED_IN_HTML = (
    "blockquote, .gmail_quote, .gmail_signature, .yahoo_quoted, .protonmail_quote,"
    " .moz-cite-prefix, includetail, head, style, script"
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
_DEVICE = (
    r"(?:i?phone|ipad|android|samsung|galaxy|huawei|pixel|mobile|smartphone|outlook|mail"
    r"|华为|荣耀|小米|oppo|vivo|手机|邮箱|平板)"
)
_STARTS_HISTORY = re.compile(
    r"^[ \t]*(?:-{2,}[ \t]*(?:original(?: message)?|forwarded message|replied message"
    r"|原始邮件|原始郵件|回复的原邮件|转发的?(?:原)?邮件(?:信息)?)[ \t]*-{2,}"
    r"|begin forwarded message:|_{10,}[ \t]*$"
    r"|[*|]? ?(?:from|发件人|寄件者)[ *|]*[:：|][^\n]*\n\s*"
    r"(?:[*|]? ?(?:to|cc|收件人|抄送)[ *|]*[:：|][^\n]*\n\s*){0,2}[*|]? ?"
    r"(?:sent|date|subject|主题|发送时间|发送日期|日期|时间|寄件日期)[ *|]*[:：|]"
    rf"|-- $|(?:sent from |get outlook for |发自|来自)(?:my |我的|\w+ )?{_DEVICE}[\w ]{{0,20}}\.?$"
    r"|get outlook for ios$)",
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
READ_CHARACTERS = 200_000


def own_words(message: EmailMessage) -> str:
    body = message.get_body(("plain", "html"))
    if body is None:
        return ""
    text = _decoded(body)[:READ_CHARACTERS]
    text = _from_html(text) if body.get_content_subtype() == "html" else text
    text = text.replace("\r\n", "\n").replace("\xa0", " ").replace("&nbsp;", " ")
    for found in _ATTRIBUTION.finditer(text):
        # With no ">" to mark its end, all that follows is history.
        if _BY_A_PROGRAM.search(found[0]) and not _is_marked(found):
            text = text[: found.start()]
            break
    lines = _ATTRIBUTION.sub(lambda found: "" if _is_marked(found) else found[0], text).split("\n")
    text = "\n".join(line for line in lines if not line.lstrip().startswith(">"))
    text = re.sub(r"\n\s*\n", "\n", _STARTS_HISTORY.split(text, maxsplit=1)[0]).strip()
    return _without_signature(_SIGN_OFF.sub("", text), str(message.get("from", "")))


def _is_marked(attribution: re.Match[str]) -> bool:
    return attribution.string[attribution.end() :].lstrip().startswith(">")


def _without_signature(text: str, sender: str) -> str:
    """A yes without the signature under it. Under other words, a name may begin an address."""
    first, *others = (line.strip(" \t|") for line in text.split("\n"))
    if not (rest := [*filter(None, others)]):
        return text
    own = set(re.findall(r"[\w.@-]+", sender.lower()))
    name = re.findall(r"[\w@-]+(?:\.\w+)*", re.sub(f"^{_CLOSING}", "", rest[0]).lower())
    is_signed = not name or name[0] in own
    is_brief = len(rest) <= SIGNATURE_LINES and all(len(line) <= SIGNATURE_WIDTH for line in rest)
    says_more = any(_SAYS_MORE.search(re.sub(r"\S*(?:@|://)\S*", "", line)) for line in rest)
    is_a_yes = is_signed and read_answer(first, [_ANY_CHANGE]).verdict == "yes"
    return first if is_a_yes and is_brief and not says_more else text


def _decoded(part: MIMEPart) -> str:
    """Mail that says gb2312 often has characters from its superset."""
    data, charset = part.get_payload(decode=True), part.get_content_charset() or "utf-8"
    assert isinstance(data, bytes)
    try:
        return data.decode("gb18030" if charset in ("gb2312", "gbk") else charset, "replace")
    except LookupError:
        return data.decode("utf-8", "replace")


def _from_html(html: str) -> str:
    page = BeautifulSoup(html, "lxml")
    for start in page.select(_STARTS_HISTORY_IN_HTML):
        start.insert_before("\n-----Original Message-----\n")
    for quote in page.select(_QUOTED_IN_HTML):
        quote.replace_with("\n>\n")
    for block in page.find_all(_BLOCKS):
        block.insert_before("\n")
    return page.get_text()
