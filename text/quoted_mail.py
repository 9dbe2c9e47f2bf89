"""Telling what a mail's writer typed from the earlier mails that it quotes."""

import re
from dataclasses import dataclass

CITED = ">\ue000"
"""A line that stands for an attribution above a marked quote."""
DIVIDER = "\n-----Original Message-----\n"
"""A line below which all is history."""

_WROTE = r"(?:wrote|(?:schrieb|schreef)[^\n]{0,100}|a écrit ?|escribió|ha scritto|escreveu)"
# Who wrote when. Programs wrap this line, so it may take up two.
_ATTRIBUTION = re.compile(
    r"^[ \t]*(?:(?:On|At|Am|Le|El|Il|Op|Em) (?=[^\n]{0,200}\d)[^\n]{1,400}"
    rf"(?:\n[^\n]{{0,200}})?{_WROTE}"
    r"|(?=[^\n]{0,200}\d{4}[年/-] ?\d\d?[月/-] ?\d)[^\n]{1,400}(?:\n[^\n]{0,100})?[写寫]道"
    r"|(?=在|[^\n]{0,100}@)(?=[^\n]{0,200}\d)[^\n]{5,200}[写寫]道)"
    r"[:：][ \t]*$",
    re.MULTILINE,
)
# People also write "on Monday you wrote:". A program adds an address or a time, or says 在.
_BY_A_PROGRAM = re.compile(r"@|\d:\d\d|^\s*在 ?\d{4}")
_PERHAPS_BY_A_PROGRAM = re.compile(r"\d{4}|\d/\d|^\s*在")
_ATTRIBUTION_IN_ANY_CASE = re.compile(_ATTRIBUTION.pattern, re.IGNORECASE | re.MULTILINE)
_QUOTE_MARK = re.compile(r"\s{0,200}>")
_MORE_THAN = re.compile(r">=? ?\d")


def _header(names: str) -> str:
    return rf"[*| ]{{0,3}}(?:{names})[ *|]{{0,8}}[:：|]"


_FROM = _header("from|von|de|da|van|fra|från|od|от|差出人|发件人|寄件者")
_TO = _header("to|cc|收件人|抄送")
_DATE_OR_SUBJECT = _header(
    "sent|date|gesendet|envoyé|enviad[oa](?: el| em)?|inviato|verzonden|送信日時"
    "|(?:发送)?(?:时间|日期)|寄件日期|subject|主题"
)
_REST_OF_LINE = r"[^\n]*+\n\s*+"
_HAS_AN_ADDRESS = r"(?=[^\n]{0,200}@)"
_STARTS_HISTORY = re.compile(
    r"^[ \t]*+(?:-{2,}+[ \t]*+(?:original(?: message)?|(?:forwarded|replied) message"
    r"|ursprüngliche nachricht|message d'origine|mensaje original"
    r"|原始[邮郵]件|回复的原邮件|转发的?原?邮件(?:信息)?"
    rf"|{_HAS_AN_ADDRESS}[^\n]{{5,200}}(?:wrote|schrieb|écrit|escribió|写道)[^\n]{{0,100}}?"
    r")[ \t]{0,80}-{2,}"
    r"|begin forwarded message:"
    r"|_{10,}+[ \t]*+\n\s{0,200}+[^\n:：]{2,20}[:：]"  # Outlook's, in any language
    rf"|{_FROM}{_REST_OF_LINE}(?:{_TO}{_REST_OF_LINE}){{0,2}}{_DATE_OR_SUBJECT})",
    re.IGNORECASE | re.MULTILINE,
)
_MAY_START_HISTORY = re.compile(
    rf"^{_FROM}(?:{_HAS_AN_ADDRESS}[^\n]*+\n[^\n:：]{{2,20}}[:：|]|[^\n]*+\n{_header('收件人')})",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class SplitMail:
    """A mail's text in its parts. Lines that may or may not be a quote count as `typed`.

    `history` is all from a divider or a block of headers on. Of the lines that began with ">",
    `cited` are those under an attribution, less still older mails, and `marked` are the others.
    """

    typed: str
    history: str
    cited: list[str]
    marked: list[str]


def split_mail(text: str) -> SplitMail:
    unmarked, cited, marked = _apart_from_marked_lines(text)
    found = _STARTS_HISTORY.search(unmarked)
    end = found.start() if found else len(unmarked)
    return SplitMail(unmarked[:end], unmarked[end:], cited, marked)


def surely_typed(text: str) -> str:
    """What the writer typed, up to anything that may begin a quote. It is safe to learn from."""
    typed = split_mail(text).typed
    attributions = _ATTRIBUTION_IN_ANY_CASE.finditer(typed)
    doubts = [one for one in attributions if _PERHAPS_BY_A_PROGRAM.search(one[0])]
    doubts += _MAY_START_HISTORY.finditer(typed)
    return typed[: min((doubt.start() for doubt in doubts), default=len(typed))]


def without_dividers(lines: list[str]) -> list[str]:
    """Quoted lines, less the dividers and attributions that programs put between mails."""
    text = _ATTRIBUTION.sub(_in_place_of_an_attribution, "\n".join(lines)).replace(CITED, "")
    return [line for line in text.split("\n") if not _STARTS_HISTORY.fullmatch(line.rstrip())]


def is_an_attribution(line: str) -> bool:
    """Whether a line says who wrote when, in any language: it has an address or a time."""
    return line.rstrip().endswith((":", "：")) and _BY_A_PROGRAM.search(line) is not None


def _apart_from_marked_lines(text: str) -> tuple[str, list[str], list[str]]:
    """The text with no ">" lines; those that follow an attribution; and the other marked ones."""
    unmarked, cited, marked = list[str](), list[str](), list[str]()
    lines = _ATTRIBUTION.sub(_in_place_of_an_attribution, text).split("\n")
    is_cited = False
    for at, line in enumerate(lines):
        if not _has_a_mark(line) or (not is_cited and _is_a_comparison(lines, at)):
            unmarked.append(line)
            is_cited = is_an_attribution(line) or (is_cited and not line.strip())
            continue
        inner = line.lstrip()[1:].strip()
        is_cited = is_cited or line == CITED or is_an_attribution(inner)
        if not is_cited:
            marked.append(inner.lstrip("> "))
        elif line != CITED and not inner.startswith(">"):  # deeper ones are older mails
            cited.append(inner)
    return "\n".join(unmarked), cited, marked


def _has_a_mark(line: str) -> bool:
    return line.lstrip().startswith(">")


def _is_a_comparison(lines: list[str], at: int) -> bool:
    """Whether the line's ">" means "more than", as in "> 3 kg" with no quoted line beside it."""
    near = lines[max(at - 1, 0) : at + 2]
    return all(_MORE_THAN.match(line) for line in near if _has_a_mark(line))


def _in_place_of_an_attribution(found: re.Match[str]) -> str:
    """With no ">" to mark the quote's end, all that follows is history."""
    first, _, second = found[0].partition("\n")
    typed = first if _ATTRIBUTION.match(second) else ""
    if _QUOTE_MARK.match(found.string, found.end()):
        return f"{typed}\n{CITED}"
    return typed + DIVIDER if _BY_A_PROGRAM.search(found[0]) else found[0]
