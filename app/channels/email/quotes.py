"""Separating what an email's writer typed from their signature and the quoted history."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from email.message import EmailMessage

from regulars.app.channels.email.boilerplate import (
    CLOSING,
    DEVICE,
    is_a_sign_off,
    is_boilerplate,
    names_in,
    without_banners,
    without_group_footer,
    without_headers,
)
from regulars.app.channels.email.parts import texts_in
from regulars.app.channels.relay.left_out import is_a_yes, words_in
from regulars.text.locales.files import SHIPPED_CODES, shipped
from regulars.text.mail_html import text_of
from regulars.text.quoted_mail import is_an_attribution, split_mail, without_dividers
from regulars.text.yes_no import bare_answer

_DEVICE_FOOTER = re.compile(
    r"(?:get outlook for ios|(?:sent from |get outlook for |发自|来自)"
    rf"(?:my |我的|\w{{1,40}} )?{DEVICE}[\w ]{{0,20}}\.?)",
    re.IGNORECASE,
)
_POSTSCRIPT = re.compile(r"p\.?s\b", re.IGNORECASE)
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
"""Words which suggest that a line is a request or a condition, and not part of a signature."""
SIGNATURE_LINES, SIGNATURE_WIDTH = 10, 80


@dataclass(frozen=True)
class Sections:
    """A mail's text, split into sections. All but `words` have their boilerplate removed."""

    words: str
    """What the writer typed."""
    signature: list[str]
    """The signature's lines. Those that may not be a signature are in `words` too."""
    history: list[str]
    """The lines of earlier mail that are not marked as a quote of a particular mail."""
    quoted: list[str]
    """The lines that are marked as such a quote."""


def sections_of(message: EmailMessage, *, is_a_reply: bool = True) -> Sections:
    """Split a mail into sections, using its plain text if it has any.

    If the HTML version has words that the plain text lacks, their lines are added to the sections
    that were cut, so that they are not lost.
    """
    names = names_in(message)
    plain, html = texts_in(message), texts_in(message, "html")
    texts = _as_plain(plain)
    from_plain = _sections(texts, names, is_a_reply)
    if html == plain:
        return from_plain
    html_texts = _as_plain(html)
    from_html = _sections(html_texts, names, is_a_reply)
    html_only_words = Counter(words_in("\n".join(html_texts))) - Counter(words_in("\n".join(texts)))
    if _has_lost_line_breaks("\n".join(texts), "\n".join(html_texts)):
        return from_html
    if _is_a_stub(from_plain.words, from_html.words):
        from_plain = replace(from_plain, words=f"{from_html.words}\n{from_plain.words}")

    def added(lines: list[str]) -> list[str]:
        """Return the lines if any has a word that only the HTML has, and otherwise none."""
        has_html_only_word = any(word in html_only_words for word in words_in("\n".join(lines)))
        return lines if has_html_only_word else []

    typed = [line for line in from_html.words.split("\n") if not is_boilerplate(line, names)]
    html_only_lines = [line for line in [*typed, *from_html.signature] if added([line])]
    history, quoted = (
        from_plain.history + added(from_html.history),
        from_plain.quoted + added(from_html.quoted),
    )
    return Sections(from_plain.words, from_plain.signature + html_only_lines, history, quoted)


def _as_plain(parts: list[tuple[str, str]]) -> list[str]:
    texts = [text_of(text) if subtype == "html" else text for subtype, text in parts]
    texts = [t.replace("\r\n", "\n").replace("\xa0", " ").replace("&nbsp;", " ") for t in texts]
    return [without_group_footer(text) for text in texts]


def _has_lost_line_breaks(plain: str, html_text: str) -> bool:
    """Whether the plain text is the HTML's with its lines run together, as Samsung sends it."""
    plain_words, html_words = plain.split(), html_text.split()
    return "".join(plain_words) == "".join(html_words) and len(plain_words) < len(html_words)


def _is_a_stub(plain: str, html_text: str) -> bool:
    """Whether the plain text only stands in for the HTML, as "Please view this as HTML" does."""
    plain_words = set(words_in(plain))
    is_mostly_absent = len(plain_words - set(words_in(html_text))) > len(plain_words) / 2
    return bool(html_text) and is_mostly_absent and bare_answer(plain) is None


def _sections(texts: list[str], names: set[str], is_a_reply: bool) -> Sections:
    """Split the texts of a mail's parts into sections. `names` are the sender's."""
    typed, signature, history = [], list[str](), ""
    quoted, indented = list[str](), list[str]()
    for text in texts:
        mail = split_mail(text, is_a_reply=is_a_reply)
        quoted += mail.cited
        indented += mail.marked
        if history:  # it began in an earlier part
            history += f"\n{mail.typed}{mail.history}"
            continue
        history = mail.history
        unsigned, marked_signature = _split_signature(mail.typed)
        typed += unsigned
        signature += marked_signature
    lines = re.sub(r"\n\s*\n", "\n", "\n".join(typed)).strip().split("\n")
    kept = _SIGN_OFF.sub("", "\n".join(lines)).split("\n")
    signature_starts = (
        index for index, line in enumerate(kept) if index and _begins_a_signature(line, names)
    )
    words = _without_signature(kept, names)
    end = words.count("\n") + 1
    cut = [line for line in [*lines[end:], *signature] if not is_boilerplate(line, names)]
    return Sections(
        words,
        lines[next(signature_starts, end) : end] + cut,
        _may_be_typed([*indented, *history.split("\n")], names),
        _may_be_typed(quoted, names),
    )


def _split_signature(text: str) -> tuple[list[str], list[str]]:
    """Return the lines that are not marked as a signature, and those that are.

    One runs from "-- " to a postscript or the end. "Sent from my iPhone" is only a line, since
    people go on typing below it.
    """
    typed, signature = list[str](), list[str]()
    is_signed = False
    for line in text.split("\n"):
        start = line.lstrip()
        is_signed = start == "-- " or (is_signed and not _POSTSCRIPT.match(start))
        (signature if is_signed or _DEVICE_FOOTER.fullmatch(start) else typed).append(line)
    return typed, signature


def _may_be_typed(lines: list[str], names: set[str]) -> list[str]:
    """Remove what programs add to quoted lines: dividers, attributions, headers and banners."""
    lines = without_banners("\n".join(without_dividers(lines))).split("\n")
    lines = without_headers([line for line in lines if words_in(line)])
    return [line for line in lines if not (is_an_attribution(line) or is_boilerplate(line, names))]


def _without_signature(lines: list[str], names: set[str]) -> str:
    """Join the lines, dropping the signature if it is directly below a bare yes.

    Below any other text it is kept, since a name there may begin a delivery address. In a language
    with no word lists a request cannot be told from a signature, so only boilerplate is dropped.
    """
    first = lines[0].strip(" \t|")
    rest = [line for line in lines[1:] if words_in(line)]
    unknown = [line for line in rest if not is_boilerplate(line, names)]
    if not (rest and is_a_yes(first)):
        is_a_foreign_yes = any(bare_answer(first, shipped(code)) for code in SHIPPED_CODES)
        return first if rest and is_a_foreign_yes and not unknown else "\n".join(lines)
    is_brief = len(rest) <= SIGNATURE_LINES and all(len(line) <= SIGNATURE_WIDTH for line in rest)
    words = (word for line in unknown for word in line.split())
    says_more = any(_SAYS_MORE.search(w) for w in words if "@" not in w and "://" not in w)
    is_signed = _begins_a_signature(rest[0], names)
    is_cut = (is_signed and is_brief and not says_more) or not unknown
    return first if is_cut else "\n".join(lines)


def _begins_a_signature(line: str, names: set[str]) -> bool:
    """Whether the line is a sign-off, or opens with the sender's name."""
    opening = words_in(re.sub(f"^{CLOSING}", "", line.strip(" \t|")))[:1]
    return is_a_sign_off(line, names) or not names.isdisjoint(opening)
