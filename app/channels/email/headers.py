"""Reading an email's headers: its author, whether that is verified, and whether it is automatic."""

import re
from collections.abc import Collection
from email import errors
from email.header import decode_header
from email.message import EmailMessage
from email.utils import getaddresses

from regulars.app.channels.channel import PassReason
from regulars.app.channels.email.charsets import decode
from regulars.app.channels.language_hints import first_language
from regulars.text.contacts import is_email

MICROSOFT = "mx.microsoft.com"
"""The name that stands for Microsoft 365 as the server that judges senders."""

_LIST_ADDRESS = re.compile(r"(?:<mailto:|\Alist )([^\s<>;?]{1,320})")
"""A list's address, in List-Post or Mailing-list."""
_MACHINES = re.compile(r"mailer-daemon|postmaster|(?:do-?not|no)[-_.]?reply|bounces?[@+-]")
_AUTOMATIC = ("x-autoreply", "x-autorespond", "x-qq-auto-reply")
_AWAY = re.compile(
    r"\s*(?:auto(?:matic)?[- ]?reply|out of (?:the )?office|自动回复|自動(?:回覆|応答|返信)"
    r"|automatische antwort|réponse automatique|respuesta automática)",
    re.IGNORECASE,
)
_LONGEST_RAW_SUBJECT = 4000
_MESSAGE_ID = re.compile(r"<[!-;=?-~]{1,250}>")
_REPLY = (
    r"(?:res?|r|rif|aw|sv|antw|odp|ynt|vá|απ|отв|回复|答复|回覆|答覆|返信|회신|답장)"
    r"(?:\[\d{1,3}\])? ?[:：] ?"
)
"""A pattern for "Re:" in many languages, also with a count, as in "Re[2]:"."""
_EXTERNAL = (
    r"(?:ext(?:ern(?:al|e|o)?)?(?: (?:e-?mail|mail|message|sender))?|外部(?:邮件|郵件|メール)?)"
)
_PREFIX = re.compile(rf"{_REPLY}|[\[【(*]{_EXTERNAL}[\]】)*]:? ?|{_EXTERNAL}[:：] ?", re.IGNORECASE)
"""One prefix of a subject: "Re:", or a tag such as "[External]"."""
# WooCommerce's "[Shop]: New order #12", in any language, and Shopify's.
_ORDER_NOTICE = re.compile(r"\[[^\]]{1,200}\](?:[:：][^#]{1,80}#| Order \S{1,40} placed by )")
_LOST_HEADERS = (errors.MisplacedEnvelopeHeaderDefect, errors.MissingHeaderBodySeparatorDefect)
_LOST_FROM = re.compile(r"From[ \t]{1,998}:")


def author(message: EmailMessage) -> str | None:
    """Return the address in From, in lower case, or None unless there is exactly one."""
    addresses = [one for header in message.get_all("from", []) for one in header.addresses]
    is_whole = len(addresses) == 1 and addresses[0].username and addresses[0].domain
    return addresses[0].addr_spec.lower() if is_whole else None


def author_behind_a_list(message: EmailMessage) -> str | None:
    """Return who wrote a mail whose From a list has replaced, as Google Groups does for DMARC."""
    values = [*_raw(message, "x-original-from"), *_raw(message, "x-original-sender")]
    addresses = [address.lower() for value in values for _, address in getaddresses([value[:1000]])]
    return next(filter(is_email, addresses), None)


def came_through(message: EmailMessage, lists: Collection[str]) -> bool:
    """Whether the mail names one of these addresses as its list, and no other list."""
    ids = [value.rpartition("<")[2].strip("> \t\r\n").lower() for value in _raw(message, "list-id")]
    values = [*_raw(message, "list-post"), *_raw(message, "mailing-list")]
    addresses = {found for value in values for found in _LIST_ADDRESS.findall(value.lower())}
    if addresses:
        return addresses <= set(lists) and len(ids) <= 1
    return bool(ids) and set(ids) <= {address.replace("@", ".") for address in lists}


def subject_of(message: EmailMessage) -> str:
    """Return the subject, decoded by the same rules as the text."""
    raw = "".join(_raw(message, "subject")[:1])[:_LONGEST_RAW_SUBJECT]
    data = b"".join(raw.encode(errors="surrogateescape").splitlines())
    if not data.isascii():  # plain bytes, which have no label
        return decode(data, None)
    try:
        pieces = decode_header(data.decode())
    except errors.HeaderParseError:
        return str(message["subject"])
    return "".join(
        decode(piece.encode() if isinstance(piece, str) else piece, label)
        for piece, label in pieces
    )


def reply_address(message: EmailMessage, known: Collection[str]) -> str | None:
    """Return the first address in Reply-To that is not `known`, as the author's and ours are.

    Returns None if it names no other, and "" if the others are not valid addresses.
    """
    values = [value for value in _raw(message, "reply-to") if value.strip()]
    addresses = [
        candidate.lower() for _, candidate in getaddresses([value[:1000] for value in values])
    ]
    others = [candidate for candidate in addresses if candidate not in known]
    return next(filter(is_email, others), "") if others else None


def is_an_order_notice(subject: str) -> bool:
    """Whether it is the subject of a shop platform's order mail, whose Reply-To is the buyer."""
    return _ORDER_NOTICE.match(subject) is not None


def is_a_robot(address: str) -> bool:
    """Whether the address is a machine's, such as no-reply@ or postmaster@."""
    return _MACHINES.match(address) is not None


def is_a_reply(subject: str) -> bool:
    return re.match(_REPLY, subject.lstrip(), re.IGNORECASE) is not None


def without_prefixes(subject: str) -> str:
    """Return the subject on one line, without prefixes such as "Re:" and "[External]"."""
    subject, start = " ".join(subject.split()), 0
    while prefix := _PREFIX.match(subject, start):
        start = prefix.end()
    return subject[start:]


def automatic_kind(message: EmailMessage, our_lists: Collection[str] = ()) -> PassReason | None:
    """Return what kind of automatic mail this is, or None if a person may have written it.

    The headers that one of `our_lists` adds to all that it passes on do not count.
    """
    names = {name.lower() for name in message}
    submitted = str(message.get("auto-submitted", "no")).partition(";")[0].strip().lower()
    precedence = {value.strip().lower() for value in _raw(message, "precedence")}
    is_from_a_list = "list" in precedence or any(name.startswith("list-") for name in names)
    if message.get_content_type() == "multipart/report":
        return "bounce"
    if submitted == "auto-replied" or names & set(_AUTOMATIC) or _AWAY.match(subject_of(message)):
        return "auto_reply"
    if str(message.get("return-path", "-")).strip("<> ") == "":
        return "bounce"
    if precedence & {"bulk", "junk"} or (is_from_a_list and not came_through(message, our_lists)):
        return "list"
    return None if submitted == "no" else "notice"


def is_proven(message: EmailMessage, address: str, server: str | None) -> bool:
    """Whether our mail `server` reports that DMARC or DKIM passed for the address's domain.

    A sender can forge an Authentication-Results header, so only the topmost counts. The server
    copies the envelope sender into it, which the sender chooses, so the header is read raw and
    proves nothing if it is ambiguous.
    """
    topmost = next(iter(_raw(message, "authentication-results")), "")
    reporter, *results = (part.split() for part in _without_comments(topmost.lower()).split(";"))
    envelope = "".join(_raw(message, "return-path")[:1])
    if not server or set(envelope) & set(';()"\\'):
        return False
    if server.lower() == MICROSOFT:
        results = _microsoft_results(message, [reporter, *results])
    elif reporter[:1] != [server.lower()]:
        return False
    dmarc = [words[0] for words in results if words and words[0].startswith("dmarc=")]
    if len(dmarc) > 1 or "dmarc=fail" in dmarc:
        return False
    domain = address.rpartition("@")[2]
    return _is_plainly_from(message, address) and domain in map(_domain_passed, results)


def language_hint(message: EmailMessage) -> str | None:
    """Return the language that the writer's mail program names first, if it names any."""
    values = [*_raw(message, "content-language"), *_raw(message, "accept-language")]
    return first_language(*(re.split("[,;(]", value, maxsplit=1)[0] for value in values))


def ids_in(message: EmailMessage, name: str) -> list[str]:
    """Return the message ids in a header. It is read raw, as many programs write invalid ids."""
    return _MESSAGE_ID.findall(" ".join(_raw(message, name)))


def _raw(message: EmailMessage, name: str) -> list[str]:
    """Return the values of the headers of that name, without decoding their encoded words."""
    return [str(value) for key, value in message.raw_items() if key.lower() == name]


def _microsoft_results(message: EmailMessage, results: list[list[str]]) -> list[list[str]]:
    """Return the DMARC results in the header, if Microsoft 365 wrote it and passed the mail.

    Its header names no server, so it looks like one that a sender wrote. It surely judges only mail
    from outside the organisation. It marks that as anonymous, in a header that it removes from what
    outsiders send.
    """
    marks = [value.strip().lower() for value in _raw(message, "x-ms-exchange-organization-authas")]
    verdicts = [words[0] for words in results if words and words[0].startswith("compauth=")]
    is_alone = len(_raw(message, "authentication-results")) == 1
    if not (is_alone and marks == ["anonymous"] and verdicts == ["compauth=pass"]):
        return []
    return [words for words in results if words and words[0].startswith("dmarc=")]


def _domain_passed(result: list[str]) -> str | None:
    """Return the domain that one result, such as `dkim=pass header.d=a.example`, verifies."""
    properties = dict(word.split("=", 1) for word in result if "=" in word)
    if not result or len(properties) != len(result):  # a stray word, or a name given twice
        return None
    names = {"dmarc=pass": ["header.from"], "dkim=pass": ["header.d", "header.i"]}
    value = next((properties[name] for name in names.get(result[0], ()) if name in properties), "")
    is_quoted = value.startswith('"') and value.endswith('"')
    return (value[1:-1] if is_quoted else value).rpartition("@")[2]


def _is_plainly_from(message: EmailMessage, address: str) -> bool:
    """Whether From spells out `address` and no other, so that the server judged the same one."""
    from_headers = _raw(message, "from")
    # Python takes an old-style "From :" for no header, and the server may take it for one.
    start = str(message.preamble if message.is_multipart() else message.get_payload())
    is_lost = any(isinstance(defect, _LOST_HEADERS) for defect in message.defects)
    if len(from_headers) != 1 or is_lost or _LOST_FROM.match(start):
        return False
    unquoted = " ".join(_without_comments(from_headers[0]).split('"')[::2]).strip().lower()
    name = unquoted.removesuffix(f"<{address}>")
    is_named = name != unquoted and set(name.replace(address, "")).isdisjoint("<>@")
    return is_named or unquoted == address


def _without_comments(header: str) -> str:
    """Replace each (comment) with a space, and each space or semicolon in quotes with "_".

    Returns "" if brackets or quotes do not pair up, or could be paired in two ways.
    """
    kept, depth, is_quoted = list[str](), 0, False
    characters = iter(header)
    for character in characters:
        text = character
        if character == "\\":
            text = "_"
            next(characters, None)
        elif character == '"':
            is_quoted = not is_quoted
        elif is_quoted and depth and character in "()":
            return ""
        elif is_quoted and (character.isspace() or character == ";"):
            text = "_"
        elif not is_quoted and character in "()":
            depth, text = depth + (1 if character == "(" else -1), " "
        if depth < 0:
            return ""
        if not depth:
            kept.append(text)
    return "" if depth or is_quoted else "".join(kept)
