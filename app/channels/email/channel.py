"""Email. The inbox is polled, and each reply goes to the address in From, in the same thread."""

import base64
import imaplib
import logging
import re
import smtplib
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formataddr, formatdate
from typing import Any

from regulars.agent.settings import Settings
from regulars.app.channels.email.headers import author, ids_in, is_from_a_machine, is_proven
from regulars.app.channels.email.quotes import own_words
from regulars.app.channels.email.servers import Servers
from regulars.graphs.relay.channel import (
    Arrival,
    BusyChannelError,
    Call,
    ChannelError,
    NotGenuineError,
    Outgoing,
    Received,
    Route,
    Sender,
    Terms,
    UnsureChannelError,
)
from regulars.storage.errors import InputError, SettingsError, one_line
from regulars.storage.ids import digest
from regulars.tools.photos.cleaning import MOST_IN_A_MESSAGE, cleaned, size_of

log = logging.getLogger(__name__)

PULL_SECONDS = 30
REPLIES_AN_HOUR = 10
REFERENCES_KEPT = 20
MOST_BYTES = 40 * 2**20
SMALLEST_INLINE_PHOTO = 240
"""In pixels of its shorter side. A smaller image within the text is a signature's logo."""

_ID_PART = 12  # some programs mangle an id that is longer than a line
_OUR_ID = re.compile(rf"<[0-9a-f]{{{_ID_PART}}}\.([0-9a-f]{{{_ID_PART}}})\.regulars@")
_PREFIXES = re.compile(r"^(?:\s*(?:re|aw|回复|答复|回覆)\s*[:：])+\s*", re.IGNORECASE)
_FORWARDS = re.compile(r"\s*(?:fwd?|转发|轉寄)\s*[:：]", re.IGNORECASE)
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"


class Email:
    name = "email"

    def __init__(self, settings: Settings) -> None:
        if (settings.email_auth_server or "").lower() == "mx.qq.com":
            raise SettingsError(
                "REGULARS_EMAIL_AUTH_SERVER cannot be mx.qq.com: it adds no header to mail from QQ,"
                " so a sender could write their own."
            )
        self.terms = Terms(
            pull_seconds=PULL_SECONDS,
            replies_an_hour=REPLIES_AN_HOUR,
            needs_approval=settings.email_approve,
            keeps_originals=True,
        )
        self._settings = settings
        self._address = settings.email_address or ""
        self._servers = Servers(settings)

    def receive(self, call: Call) -> Received:
        raise NotGenuineError("Email takes no calls.")

    def pull(self, state: dict[str, Any], hint: str | None) -> Iterator[Sequence[Arrival]]:
        """Mail that was there at the first start is left alone."""
        with self._servers.inbox() as imap:
            validity = str(imap.response("UIDVALIDITY")[1][0])
            if "last" not in state:
                state["last"] = max(_search(imap, "ALL"), default=0)
            elif state["validity"] != validity:
                state["last"] = _last_before(imap, state["read_at"])
            state["validity"], started = validity, time.time()
            state.setdefault("read_at", started)
            yield ()
            # The range always holds the newest mail, whatever its number.
            new = [
                uid for uid in _search(imap, f"UID {state['last'] + 1}:*") if uid > state["last"]
            ]
            for uid in new:
                data = imap.uid("FETCH", str(uid), f"(BODY.PEEK[]<0.{MOST_BYTES}>)")[1]
                arrivals = [self._arrival(part[1]) for part in data if isinstance(part, tuple)]
                state["last"] = uid
                if uid == new[-1]:
                    state["read_at"] = started
                yield [*filter(None, arrivals)]

    def is_with_staff(self, route: Route) -> bool:
        return False

    def photo(self, reference: str) -> bytes:
        return base64.b64decode(reference)

    def parts(self, message: Outgoing) -> list[Outgoing]:
        return [message]

    def send(self, route: Route, message: Outgoing, key: str) -> None:
        mail = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
        mail["From"] = formataddr((self._settings.shop_name, self._address))
        mail["To"], mail["Subject"] = route["to"], f"Re: {route['subject']}"
        mail["Date"] = formatdate(usegmt=True)
        # It names its thread, for a program that answers with no References.
        domain = self._address.rpartition("@")[2]
        mail.set_raw("Message-ID", f"<{key[:_ID_PART]}.{route['thread']}.regulars@{domain}>")
        if route["references"]:
            mail.set_raw("In-Reply-To", route["references"][-1])
            mail.set_raw("References", "\r\n ".join(route["references"]))
        mail["Auto-Submitted"], mail["X-Auto-Response-Suppress"] = "auto-replied", "All"
        mail.set_content(message.text)
        with self._servers.outgoing() as smtp:
            try:
                unfolded = policy.SMTP.clone(refold_source="none")  # or long ids are encoded
                smtp.sendmail(self._address, [route["to"]], mail.as_bytes(policy=unfolded))
            except smtplib.SMTPRecipientsRefused as error:
                raise _refusal(error.recipients[route["to"]][0]) from None
            except smtplib.SMTPResponseException as error:
                raise _refusal(error.smtp_code) from None
            except UnicodeError:
                raise ChannelError("the address is not in ASCII") from None
            except OSError as error:
                raise UnsureChannelError(
                    f"the SMTP server fell silent: {one_line(error)}"
                ) from None

    def check(self) -> str:
        with self._servers.inbox(), self._servers.outgoing():
            pass
        proof = "" if self._settings.email_auth_server else "; with no AUTH_SERVER, all are guests"
        return f"{self._address} can read and send{proof}"

    def _arrival(self, raw: bytes) -> Arrival | None:
        try:
            return self._read(message_from_bytes(raw, EmailMessage, policy=policy.default), raw)
        except Exception as error:  # one malformed mail must not stop those behind it
            log.warning("An email cannot be read, and stays in the inbox: %s", type(error).__name__)
            return None

    def _read(self, message: EmailMessage, raw: bytes) -> Arrival | None:
        address = author(message)
        if address in (None, self._address.lower()) or is_from_a_machine(message, address or ""):
            return None
        assert address
        own = ids_in(message, "message-id")[:1]
        earlier = [
            *dict.fromkeys([*ids_in(message, "references"), *ids_in(message, "in-reply-to")])
        ]
        name = own[0] if own else digest(raw.decode("latin-1"))
        ours = _OUR_ID.search(" ".join(earlier))
        thread = ours[1] if ours else digest([*earlier, name][0])[:_ID_PART]
        subject = " ".join(str(message.get("subject", "")).split())[:200]
        route = {"to": address, "subject": _PREFIXES.sub("", subject), "thread": thread}
        references = [*earlier[:1], *earlier[1:][-REFERENCES_KEPT:], *own]
        if is_proven(message, address, self._settings.email_auth_server):
            sender = Sender(address, proven=address)
        else:
            sender = Sender(f"{address} {thread}", claims=address)
        words, (photos, files) = own_words(message), _photos(message)
        is_old = ours or ((earlier or _PREFIXES.match(subject)) and (words or photos))
        text = "\n".join(filter(None, ["" if is_old else _PREFIXES.sub("", subject), words]))
        return Arrival(
            f"{address} {name}",
            thread,
            sender,
            route | {"references": references},
            text=text,
            photos=photos,
            has_more=files > len(photos)
            or not (text or photos)
            or _FORWARDS.match(subject) is not None,
        )


def _photos(message: EmailMessage) -> tuple[list[str], int]:
    """The mail's photos, cleaned and in base64, and how many files it has."""
    photos, files = list[str](), 0
    for part in message.walk():
        data, is_attached = part.get_payload(decode=True), part.is_attachment()
        if not isinstance(data, bytes) or "signature" in part.get_content_subtype():
            continue
        if is_attached or (part.get_content_maintype() == "image" and not _is_a_logo(data)):
            files += 1
            with suppress(InputError):
                if len(photos) < MOST_IN_A_MESSAGE:
                    photos.append(base64.b64encode(cleaned(data)).decode())
    return photos, files


def _is_a_logo(data: bytes) -> bool:
    size = size_of(data)
    return size is not None and min(size) < SMALLEST_INLINE_PHOTO


def _search(imap: imaplib.IMAP4, criteria: str) -> list[int]:
    status, found = imap.uid("SEARCH", criteria)
    if status != "OK":
        raise BusyChannelError("the IMAP server refused a search")
    return sorted(map(int, (found[0] or b"").split()))


def _last_before(imap: imaplib.IMAP4, read_at: float) -> int:
    """In a mailbox that has been numbered anew, the last mail that came before `read_at`."""
    day = datetime.fromtimestamp(read_at, UTC) - timedelta(days=1)
    since = f"{day.day}-{_MONTHS.split()[day.month - 1]}-{day.year}"
    for uid in _search(imap, f"SINCE {since}"):
        came = imaplib.Internaldate2tuple(imap.uid("FETCH", str(uid), "(INTERNALDATE)")[1][0])
        if came and time.mktime(came) >= int(read_at):
            return uid - 1
    return max(_search(imap, "ALL"), default=0)


def _refusal(code: int) -> ChannelError:
    kind = BusyChannelError if 400 <= code < 500 else ChannelError
    return kind(f"the SMTP server answered {code}")
