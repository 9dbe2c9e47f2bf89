"""Separate what an email's author typed from the earlier emails that it quotes.

An "attribution" is the line that introduces a quote, such as "On 3 May, Ann <a@b.com> wrote:". A
"marked" line is one that starts with ">".
"""

import re
from dataclasses import dataclass

CITED = ">\ue000"
"""A placeholder line that replaces an attribution above marked lines."""
DIVIDER = "\n-----Original Message-----\n"
"""A divider line. Everything below one is quoted history."""

_WROTE = r"(?:wrote|(?:schrieb|schreef)[^\n]{0,100}|a écrit ?|escribió|ha scritto|escreveu)"
# Mail programs wrap the attribution, so it may take up two lines.
_ATTRIBUTION = re.compile(
    r"^[ \t]*(?:(?:On|At|Am|Le|El|Il|Op|Em) (?=[^\n]{0,200}\d)[^\n]{1,400}"
    rf"(?:\n[^\n]{{0,200}})?{_WROTE}"
    r"|(?=[^\n]{0,200}\d{4}[年/-] ?\d\d?[月/-] ?\d)[^\n]{1,400}(?:\n[^\n]{0,100})?[写寫]道"
    r"|(?=在|[^\n]{0,100}@)(?=[^\n]{0,200}\d)[^\n]{5,200}[写寫]道"
    # In Japanese it is a date, a time and an address, with no verb.
    r"|\d{4}[年/]\d\d?[月/]\d[^\n<]{1,200}+\n?<\s?[^\s<>@]{1,64}+@[^\s<>]{1,255}+>(?:のメール)?)"
    r"[:：][ \t]*$",
    re.MULTILINE,
)
# People also type "on Monday you wrote:". A mail program adds an address or a time, or says 在.
_MACHINE_WRITTEN = re.compile(r"@|\d:\d\d|^\s*在 ?\d{4}")
_PERHAPS_MACHINE_WRITTEN = re.compile(r"\d{4}|\d/\d|^\s*在")
_ATTRIBUTION_IN_ANY_CASE = re.compile(_ATTRIBUTION.pattern, re.IGNORECASE | re.MULTILINE)
_QUOTE_MARK = re.compile(r"\s{0,200}>")
_MORE_THAN = re.compile(r">=? ?\d")


def _header(names: str) -> str:
    """Return a pattern for a header's name and colon, such as "From:" or "*From:*"."""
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
    """An email's text, split into what was typed and what was quoted."""

    typed: str
    """What the author typed, including lines that may or may not be a quote."""
    history: str
    """Everything from the first divider or block of quoted headers onwards."""
    cited: list[str]
    """The marked lines under an attribution, without deeper quotes of still older emails."""
    marked: list[str]
    """The other marked lines."""


def split_mail(text: str) -> SplitMail:
    unmarked, cited, marked = _separate_marked_lines(text)
    history_start = _STARTS_HISTORY.search(unmarked)
    end = history_start.start() if history_start else len(unmarked)
    return SplitMail(unmarked[:end], unmarked[end:], cited, marked)


def surely_typed(text: str) -> str:
    """Return what the author typed before anything that may start a quote. Safe to learn from."""
    typed = split_mail(text).typed
    attributions = _ATTRIBUTION_IN_ANY_CASE.finditer(typed)
    possible_quotes = [match for match in attributions if _PERHAPS_MACHINE_WRITTEN.search(match[0])]
    possible_quotes += _MAY_START_HISTORY.finditer(typed)
    return typed[: min((quote.start() for quote in possible_quotes), default=len(typed))]


def without_dividers(lines: list[str]) -> list[str]:
    """Return quoted lines without the dividers and attributions that mail programs insert."""
    text = _ATTRIBUTION.sub(_replace_attribution, "\n".join(lines)).replace(CITED, "")
    return [line for line in text.split("\n") if not _STARTS_HISTORY.fullmatch(line.rstrip())]


def is_an_attribution(line: str) -> bool:
    """Whether a line in any language is an attribution: it has an address or time, then a colon."""
    return line.rstrip().endswith((":", "：")) and _MACHINE_WRITTEN.search(line) is not None


def _separate_marked_lines(text: str) -> tuple[str, list[str], list[str]]:
    """Return the text without its marked lines, then `SplitMail.cited` and `SplitMail.marked`."""
    unmarked, cited, marked = list[str](), list[str](), list[str]()
    lines = _ATTRIBUTION.sub(_replace_attribution, text).split("\n")
    is_cited = False
    for index, line in enumerate(lines):
        if not _has_a_mark(line) or (not is_cited and _is_a_comparison(lines, index)):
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


def _is_a_comparison(lines: list[str], index: int) -> bool:
    """Whether the line's ">" means "more than", as in "> 3 kg" with no quoted line beside it."""
    near = lines[max(index - 1, 0) : index + 2]
    return all(_MORE_THAN.match(line) for line in near if _has_a_mark(line))


def _replace_attribution(match: re.Match[str]) -> str:
    """Return the replacement for an attribution: `CITED` above marked lines, or else `DIVIDER`.

    Without ">" to show where a quote ends, all that follows is history. An attribution that a
    person may have typed is left as it is.
    """
    first, _, second = match[0].partition("\n")
    typed = first if _ATTRIBUTION.match(second) else ""
    if _QUOTE_MARK.match(match.string, match.end()):
        return f"{typed}\n{CITED}"
    return typed + DIVIDER if _MACHINE_WRITTEN.search(match[0]) else match[0]
