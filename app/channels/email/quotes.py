"""What an email's writer typed, apart from their signature and the history that was quoted."""

import re
from collections import Counter
from dataclasses import dataclass
from email.message import EmailMessage

from regulars.app.channels.email.boilerplate import (
    CLOSING,
    DEVICE,
    is_a_sign_off,
    is_boilerplate,
    names_in,
    without_banners,
    without_headers,
)
from regulars.app.channels.email.html_text import CITED, DIVIDER, text_of
from regulars.app.channels.email.parts import texts_in
from regulars.app.channels.relay.left_out import is_a_yes, words_in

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
    r"^(?=[ \t]{0,80}(?:-- |get outlook for ios|(?:sent from |get outlook for |发自|来自)"
    rf"(?:my |我的|\w{{1,40}} )?{DEVICE}[\w ]{{0,20}}\.?)$)",
    re.IGNORECASE | re.MULTILINE,
)
# A closing and what may be a name. Like all that is cut, it is checked if it comes with an answer.
_SIGN_OFF = re.compile(
    rf"\n{CLOSING}(?:\n(?!No\b|Not\b|Wait\b)(?:[A-Z][\w.'-]*(?: [A-Z][\w.'-]*){{0,2}}"
    r"|(?![^\n]*[不别等退换改])[一-龥]{2,4}))?\Z"
)
_SAYS_MORE = re.compile(
    r"[?？]|\b(?:i|my|me|but|not?|only|wait|instead|also|if|please|p\.?s|don'?t|order)\b"
    r"|[我不别等退换改但只请先]|另外|如果|订单",
    re.IGNORECASE,
)
SIGNATURE_LINES, SIGNATURE_WIDTH = 10, 80


@dataclass(frozen=True)
class Sections:
    """A mail's text. `quoted` is marked as a quote of a named mail, and `history` is not.

    What was cut is without boilerplate. A `signature` that is not surely one is in `words` too.
    """

    words: str
    signature: list[str]
    history: list[str]
    quoted: list[str]


def sections_of(message: EmailMessage) -> Sections:
    """If the HTML has words that the plain text lacks, their lines count as cut from it."""
    names = names_in(message)
    plain, html = texts_in(message), texts_in(message, "html")
    texts = _as_plain(plain)
    read = _sections(texts, names)
    if html == plain:
        return read
    others = _as_plain(html)
    other = _sections(others, names)
    surplus = Counter(words_in("\n".join(others))) - Counter(words_in("\n".join(texts)))

    def added(lines: list[str]) -> list[str]:
        has_more = any(word in surplus for word in words_in("\n".join(lines)))
        return lines if has_more else []

    typed = [line for line in other.words.split("\n") if not is_boilerplate(line, names)]
    more = [line for line in [*typed, *other.signature] if added([line])]
    history, quoted = read.history + added(other.history), read.quoted + added(other.quoted)
    return Sections(read.words, read.signature + more, history, quoted)


def _as_plain(parts: list[tuple[str, str]]) -> list[str]:
    texts = [text_of(text) if subtype == "html" else text for subtype, text in parts]
    return [t.replace("\r\n", "\n").replace("\xa0", " ").replace("&nbsp;", " ") for t in texts]


def _sections(texts: list[str], names: set[str]) -> Sections:
    typed, signature, history = [], list[str](), ""
    quoted, indented = list[str](), list[str]()
    for whole in texts:
        text, cited, marked = _apart_from_quotes(whole)
        quoted += cited
        indented += marked
        found = _STARTS_HISTORY.search(text)
        end = 0 if history else found.start() if found else len(text)
        history += text[end:] and f"\n{text[end:]}"
        above, *below = _STARTS_SIGNATURE.split(text[:end])
        typed.append(above)
        signature += "\n".join(below).split("\n")
    lines = re.sub(r"\n\s*\n", "\n", "\n".join(typed)).strip().split("\n")
    kept = _SIGN_OFF.sub("", "\n".join(lines)).split("\n")
    signed = (at for at, line in enumerate(kept) if at and _begins_a_signature(line, names))
    words = _without_signature(kept, names)
    end = words.count("\n") + 1
    cut = [line for line in [*lines[end:], *signature] if not is_boilerplate(line, names)]
    return Sections(
        words,
        lines[next(signed, end) : end] + cut,
        _may_be_typed([*indented, *history.split("\n")], names),
        _may_be_typed(quoted, names),
    )


def _apart_from_quotes(text: str) -> tuple[str, list[str], list[str]]:
    """The text with no ">" lines; those that follow an attribution; and the other marked ones."""
    unmarked, cited, marked = list[str](), list[str](), list[str]()
    is_cited = False
    for line in _ATTRIBUTION.sub(_in_place_of_an_attribution, text).split("\n"):
        if not line.lstrip().startswith(">"):
            unmarked.append(line)
            is_cited = _is_an_attribution(line) or (is_cited and not line.strip())
            continue
        inner = line.lstrip()[1:].strip()
        is_cited = is_cited or line == CITED or _is_an_attribution(inner)
        if not is_cited:
            marked.append(inner.lstrip("> "))
        elif line != CITED and not inner.startswith(">"):  # deeper ones are older mails
            cited.append(inner)
    return "\n".join(unmarked), cited, marked


def _in_place_of_an_attribution(found: re.Match[str]) -> str:
    """With no ">" to mark the quote's end, all that follows is history."""
    first, _, second = found[0].partition("\n")
    typed = first if _ATTRIBUTION.match(second) else ""
    if _QUOTE_MARK.match(found.string, found.end()):
        return f"{typed}\n{CITED}"
    return typed + DIVIDER if _BY_A_PROGRAM.search(found[0]) else found[0]


def _is_an_attribution(line: str) -> bool:
    return line.rstrip().endswith((":", "：")) and _BY_A_PROGRAM.search(line) is not None


def _may_be_typed(lines: list[str], names: set[str]) -> list[str]:
    """Quoted lines, less what programs add: dividers, attributions, headers and banners."""
    lines = without_banners(_ATTRIBUTION.sub(_if_typed, "\n".join(lines))).split("\n")
    lines = [line for line in lines if not _STARTS_HISTORY.fullmatch(line.rstrip())]
    lines = without_headers([line for line in lines if words_in(line)])
    return [line for line in lines if not (_is_an_attribution(line) or is_boilerplate(line, names))]


def _if_typed(attribution: re.Match[str]) -> str:
    return _in_place_of_an_attribution(attribution).replace(CITED, "")


def _without_signature(lines: list[str], names: set[str]) -> str:
    """A yes without the signature under it. Under other words, a name may begin an address."""
    first, *others = lines
    if not (others and is_a_yes(first.strip(" \t|"))):
        return "\n".join(lines)
    rest = [line for line in others if words_in(line)]
    unknown = [line for line in rest if not is_boilerplate(line, names)]
    is_brief = len(rest) <= SIGNATURE_LINES and all(len(line) <= SIGNATURE_WIDTH for line in rest)
    words = (word for line in unknown for word in line.split())
    says_more = any(_SAYS_MORE.search(w) for w in words if "@" not in w and "://" not in w)
    is_signed = rest and _begins_a_signature(rest[0], names)
    is_cut = (is_signed and is_brief and not says_more) or (rest and not unknown)
    return first.strip(" \t|") if is_cut else "\n".join(lines)


def _begins_a_signature(line: str, names: set[str]) -> bool:
    """Whether it is a sign-off, or opens with the sender's name."""
    opening = words_in(re.sub(f"^{CLOSING}", "", line.strip(" \t|")))[:1]
    return is_a_sign_off(line, names) or not names.isdisjoint(opening)
