"""Separate what an email's author typed from the earlier emails that it quotes.

An "attribution" is the line that introduces a quote, such as "On 3 May, Ann <a@b.com> wrote:". A
"marked" line is one that starts with ">".

Only what a mail program surely added is cut. What a person may also have typed stays in the text,
and `surely_typed` keeps memory from learning from it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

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
# People also type "on Monday at 9:30 you wrote:". A mail program adds an address or the year.
_BRACKETED = re.compile(r"<\s?[^\s<>@]{1,64}+@")
_ADDRESS_OR_YEAR = re.compile(r"@|\d{4}|\d/\d\d?/\d")
_CHINESE_START = re.compile(r"\s*+在 ?\d{4}")
_LONGEST_BARE_ATTRIBUTION = 60
_PERHAPS_MACHINE_WRITTEN = re.compile(r"@|\d{4}|\d[/:]\d|^\s*在")
_ADDRESS_OR_TIME = re.compile(r"@|\d:\d\d|^\s*在 ?\d{4}")
_TIME = re.compile(r"\d[:.]\d\d(?![\d.])")
_ATTRIBUTION_IN_ANY_CASE = re.compile(_ATTRIBUTION.pattern, re.IGNORECASE | re.MULTILINE)
_QUOTE_MARK = re.compile(r"\s{0,200}>")
_MORE_THAN = re.compile(r">=? ?\d")

_HEADER_NAMES = {
    "from": "from|von|de|da|van|fra|från|od|от|差出人|发件人|寄件[人者]|보낸 사람",
    "to": "to|an|à|a|para|aan|til|till|do|кому|宛先|收件[人者]|받는 사람",
    "cc": "cc|抄送至?|副本",
    "reply_to": "reply-to",
    "date": "date|datum|fecha|data|时间|日期",
    "sent": "sent|gesendet|envoyé|enviad[oa](?: el| em)?|inviato|verzonden|sendt|skickat|wysłan[oe]"
    "|отправлено|보낸 날짜",
    "mailed": "送信日時|发送(?:时间|日期)|寄件(?:时间|日期)",
    "subject": r"subject|betreff|objet|asunto|assunto|oggetto|onderwerp|emne|ämne|temat|тема|件名"
    r"|主\s?[题旨]|제목",
}
"""The headers above a quoted mail, by kind. People type "Date", seldom "Sent", never "mailed"."""
_HEADER = re.compile(
    r"[ \t*|]{0,8}(?:"
    + "|".join(f"(?P<{kind}>{names})" for kind, names in _HEADER_NAMES.items())
    + r")[ *|]{0,8}[:：|]",
    re.IGNORECASE,
)
_ANY_HEADER = re.compile(r"[^:：]{1,20}[:：|]")
_MOST_HEADERS = 8
_OUTLOOK_RULE = "_" * 32
_RULE = re.compile(r"_{10,}+|-{3,}+(?:[^-]{1,60}+-{3,}+)?")
"""A line such as "________" or "--- Some title ---"."""

_DIVIDER_TITLE = (
    r"original(?: message)?|(?:forwarded|replied) message"
    r"|ursprüngliche nachricht|message d'origine|mensaje original"
    r"|原始[邮郵]件|回复的原邮件|转发的?原?邮件(?:信息)?"
)
_DIVIDER = re.compile(
    rf"[ \t]*+(?:-{{2,}}+[ \t]*+(?:{_DIVIDER_TITLE}"
    r"|(?=[^\n]{0,200}@)[^\n]{5,200}(?:wrote|schrieb|écrit|escribió|写道)[^\n]{0,100}?"
    r")[ \t]{0,80}-{2,}|begin forwarded message:"
    r"|##-[^#\n]{1,200}-##)",  # Zendesk's "Please type your reply above this line"
    re.IGNORECASE,
)
_QUOTE_WITHIN_A_LINE = re.compile(
    rf"@[\w.-]{{1,255}}+[>) ,]{{0,4}}{_WROTE} ?[:：-]"
    r"|(?:schrieb|schreef) [^\n@]{0,100}+@\S{1,255}:"
    rf"|-- ?(?:{_DIVIDER_TITLE}) ?--"
    rf"|\b(?:{_HEADER_NAMES['from']}) ?[:：][^\n]{{1,200}}?"
    rf"(?:{_HEADER_NAMES['sent']}|{_HEADER_NAMES['mailed']}) ?[:：]",
    re.IGNORECASE,
)
"""The start of a quote in text that has lost its line breaks, as in some helpdesks' exports."""
_WECHAT_QUOTE = re.compile(r"\A「[\s\S]*」\n[- ]{5,}$", re.MULTILINE)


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


def split_mail(text: str, *, is_a_reply: bool = True) -> SplitMail:
    """Split an email's text.

    One that is known to be no reply keeps its headers and uncited marked lines, since they may be a
    form's fields or a list's bullets.
    """
    lines, cited, marked = _separate_marked_lines(text, is_a_reply)
    starts = [index for index, line in enumerate(lines) if _DIVIDER.match(line)]
    if is_a_reply:
        starts += [index for index, is_sure in _header_blocks(lines) if is_sure]
    end = min(starts, default=len(lines))
    return SplitMail("\n".join(lines[:end]), "\n".join(lines[end:]), cited, marked)


def surely_typed(text: str) -> str:
    """Return what the author typed before anything that may start a quote. Safe to learn from."""
    lines = without_wechat_quote(split_mail(text).typed).split("\n")
    starts = [index for index, _ in _header_blocks(lines)]
    starts += [index for index, line in enumerate(lines) if _names_a_mail(line)]
    typed = "\n".join(lines[: min(starts, default=len(lines))])
    attributions = _ATTRIBUTION_IN_ANY_CASE.finditer(typed)
    possible_quotes = [match for match in attributions if _PERHAPS_MACHINE_WRITTEN.search(match[0])]
    possible_quotes += _QUOTE_WITHIN_A_LINE.finditer(typed)
    return typed[: min((quote.start() for quote in possible_quotes), default=len(typed))]


def without_wechat_quote(text: str) -> str:
    """Remove the message that WeChat puts above a reply to it, in 「」 and over a rule."""
    return _WECHAT_QUOTE.sub("", text)


def without_dividers(lines: list[str]) -> list[str]:
    """Return quoted lines without the dividers and attributions that mail programs insert."""
    text = _ATTRIBUTION.sub(_replace_attribution, "\n".join(lines)).replace(CITED, "")
    return [line for line in text.split("\n") if not _DIVIDER.fullmatch(line.rstrip())]


def is_an_attribution(line: str) -> bool:
    """Whether a line in any language is an attribution: it has an address or time, then a colon."""
    return line.rstrip().endswith((":", "：")) and _ADDRESS_OR_TIME.search(line) is not None


def header_kind(line: str) -> str | None:
    """Return the kind of header that a line looks like, such as "from" for "Von: Ann", or None."""
    header = _HEADER.match(line)
    return header.lastgroup if header else None


def _names_a_mail(line: str) -> bool:
    """Whether a line is an attribution with a time and an <address>, as programs write one."""
    return is_an_attribution(line) and bool(_BRACKETED.search(line) and _TIME.search(line))


def _header_blocks(lines: list[str]) -> Iterator[tuple[int, bool]]:
    """Yield `(index, is_sure)` for each line at which a quoted mail's headers may begin.

    A rule above the headers belongs to them. Headers with no text above them may be a form's.
    """
    filled = [index for index, line in enumerate(lines) if line.strip()]
    for position, index in enumerate(filled):
        above = lines[filled[position - 1]].strip() if position else ""
        kinds = [header_kind(lines[each]) for each in filled[position : position + 2]]
        if kinds[0] != "from" and kinds != ["sent", "from"] and above != _OUTLOOK_RULE:
            continue
        below = (lines[each] for each in filled[position : position + _MOST_HEADERS])
        headers = list(takewhile(_ANY_HEADER.match, below))
        if not headers:
            continue
        is_sure = bool(above) and _are_a_programs(headers, above)
        if is_sure or above == _OUTLOOK_RULE or _may_be_a_programs(headers):
            yield (filled[position - 1] if _RULE.fullmatch(above) else index), is_sure


def _are_a_programs(headers: list[str], above: str) -> bool:
    """Whether a mail program wrote these headers, unlike a removal's "From: / To: / Date:"."""
    kinds, text = set(map(header_kind, headers)), "\n".join(headers)
    has_a_time, has_an_address = _TIME.search(text) is not None, "@" in headers[0]
    if above == _OUTLOOK_RULE and ("sent" in kinds or (len(headers) > 2 and has_a_time)):
        return True
    if "sent" in kinds:
        return has_an_address or not kinds.isdisjoint(("to", "subject"))
    if "date" in kinds:
        is_dated_exactly = has_a_time and (has_an_address or "subject" in kinds)
        return is_dated_exactly or {"to", "subject"} <= kinds or bool(_BRACKETED.search(headers[0]))
    return "mailed" in kinds


def _may_be_a_programs(headers: list[str]) -> bool:
    """Whether these lines are more like a mail's headers than a plain "From: here / To: there"."""
    kinds = set(map(header_kind, headers))
    names_a_mailbox = any(sign in headers[0] for sign in ("@", "发件人", "差出人"))
    return names_a_mailbox or not kinds <= {"from", "to", None}


def _separate_marked_lines(text: str, is_a_reply: bool) -> tuple[list[str], list[str], list[str]]:
    """Return the lines that are not marked, then `SplitMail.cited` and `SplitMail.marked`."""
    unmarked, cited, marked = list[str](), list[str](), list[str]()
    lines = _ATTRIBUTION.sub(_replace_attribution, text).split("\n")
    is_cited = False
    for index, line in enumerate(lines):
        is_a_quote = (
            is_cited or line == CITED or (is_a_reply and not _is_a_comparison(lines, index))
        )
        if not (_has_a_mark(line) and is_a_quote):
            is_above_a_quote = _has_a_mark("".join(lines[index + 1 : index + 3]))
            if not (is_above_a_quote and _names_a_mail(line)):
                unmarked.append(line)
            is_cited = is_an_attribution(line) or (is_cited and not line.strip())
            continue
        inner = line.lstrip()[1:].strip()
        is_cited = is_cited or line == CITED or is_an_attribution(inner)
        if not is_cited:
            marked.append(inner.lstrip("> "))
        elif line != CITED and not inner.startswith(">"):  # deeper ones are older mails
            cited.append(inner)
    return unmarked, cited, marked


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
    attribution = second if typed else match[0]
    is_a_programs = _is_machine_written(attribution)
    if not _QUOTE_MARK.match(match.string, match.end()):
        return typed + DIVIDER if is_a_programs else match[0]
    says_no_more = "\n" not in attribution and len(attribution) <= _LONGEST_BARE_ATTRIBUTION
    return f"{typed if is_a_programs or says_no_more else match[0]}\n{CITED}"


def _is_machine_written(attribution: str) -> bool:
    if _BRACKETED.search(attribution) or _CHINESE_START.match(attribution):
        return True
    return bool(_TIME.search(attribution) and _ADDRESS_OR_YEAR.search(attribution))
