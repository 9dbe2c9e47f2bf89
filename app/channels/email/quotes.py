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
from regulars.app.channels.email.html_text import text_of
from regulars.app.channels.email.parts import texts_in
from regulars.app.channels.relay.left_out import is_a_yes, words_in
from regulars.text.quoted_mail import is_an_attribution, split_mail, without_dividers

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
    for mail in map(split_mail, texts):
        quoted += mail.cited
        indented += mail.marked
        if history:  # it began in an earlier part
            history += f"\n{mail.typed}{mail.history}"
            continue
        history = mail.history
        above, *below = _STARTS_SIGNATURE.split(mail.typed)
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


def _may_be_typed(lines: list[str], names: set[str]) -> list[str]:
    """Quoted lines, less what programs add: dividers, attributions, headers and banners."""
    lines = without_banners("\n".join(without_dividers(lines))).split("\n")
    lines = without_headers([line for line in lines if words_in(line)])
    return [line for line in lines if not (is_an_attribution(line) or is_boilerplate(line, names))]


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
