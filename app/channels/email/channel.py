"""Email. The inbox is polled, and each reply goes to the writer, in the same thread."""

import base64
import imaplib
import logging
import re
import smtplib
import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formataddr, formatdate
from typing import Any

from regulars.agent.settings import Settings
from regulars.app.channels.channel import (
    NOT_OURS,
    STAFF_ONLY,
    Arrival,
    BusyChannelError,
    ChannelError,
    ChannelLimits,
    NotGenuineError,
    Outgoing,
    Received,
    UnsureChannelError,
    WebhookCall,
)
from regulars.app.channels.email.headers import (
    author,
    ids_in,
    is_a_reply,
    is_a_robot,
    is_an_order_notice,
    is_automatic,
    is_proven,
    reply_address,
    without_prefixes,
)
from regulars.app.channels.email.parts import files_in, has_unread_text
from regulars.app.channels.email.quotes import sections_of
from regulars.app.channels.email.servers import Servers
from regulars.shop.contacts import Route, Sender
from regulars.storage.errors import SettingsError, one_line
from regulars.storage.ids import digest

log = logging.getLogger(__name__)

PULL_SECONDS = 30
REPLIES_AN_HOUR = 10
REFERENCES_KEPT = 20
MOST_BYTES = 40 * 2**20
LONGEST_SUBJECT = 200
SHOPIFY = "mailer@shopify.com"

_ID_PART = 12  # some programs mangle an id that is longer than a line
_OUR_ID = re.compile(rf"<([0-9a-f]{{{_ID_PART}}})\.([0-9a-f]{{{_ID_PART}}})\.regulars(-ref)?@")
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
        self.limits = ChannelLimits(
            pull_seconds=PULL_SECONDS,
            replies_an_hour=REPLIES_AN_HOUR,
            needs_approval=settings.email_approve,
            keeps_originals=True,
            has_signatures=True,
        )
        self._settings = settings
        self._address = settings.email_address or ""
        self._forms = {address.lower() for address in settings.email_forms}
        self._servers = Servers(settings)

    def receive(self, call: WebhookCall) -> Received:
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
        if not route["to"]:
            raise ChannelError("the form gave no Reply-To, so answer from the mailbox")
        mail = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
        mail["From"] = formataddr((self._settings.shop_name, self._address))
        mail["To"], mail["Subject"] = route["to"], f"Re: {route['subject']}"
        mail["Date"] = formatdate(usegmt=True)
        # It names its thread, for a program that answers with no References.
        name, domain = f"{key[:_ID_PART]}.{route['thread']}.regulars", _domain(self._address)
        mail.set_raw("Message-ID", f"<{name}@{domain}>")
        if route["references"]:
            mail.set_raw("In-Reply-To", route["references"][-1])
        # Some servers replace the id. In a reply's References, theirs then follows this one.
        mail.set_raw("References", "\r\n ".join([*route["references"], f"<{name}-ref@{domain}>"]))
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
        """Only a known contact form is answered at Reply-To. What may be one goes to staff."""
        address, ours = author(message), self._address.lower()
        if address is None:
            return None
        named = reply_address(message, address, ours)
        subject = without_prefixes(str(message.get("subject", "")))
        is_a_notice = named is not None and is_an_order_notice(subject)
        is_a_named_form = address in self._forms
        if is_a_notice or (address == ours and named is None):
            return None
        if is_automatic(message) and not (is_a_named_form and named):
            return None
        # A firm's own notices name a colleague in Reply-To, and a form names an outsider.
        is_for_a_person = named and not is_a_robot(named)
        is_a_stranger_s_robot = is_a_robot(address) and not is_a_named_form and address != ours
        if is_a_stranger_s_robot and (not is_for_a_person or _are_colleagues(address, named or "")):
            return None
        arrival = _unproven(message, raw, address)
        # Shopify begins its other notices with the shop's name in brackets.
        is_a_form = is_a_named_form or (address == SHOPIFY and not subject.startswith("["))
        if is_a_form and named and is_for_a_person:
            return _from_a_guest(arrival, named)
        if is_a_form or is_a_stranger_s_robot or address in (ours, SHOPIFY):
            return _for_staff(arrival, named or "")
        if is_proven(message, address, self._settings.email_auth_server):
            arrival = replace(arrival, sender=Sender(address, proven=address))
        elif arrival.replies_to not in (None, NOT_OURS):
            return arrival
        if named is None:
            return replace(arrival, other_address="")
        return replace(arrival, other_address=named or "?")  # "?" stands for an unreadable Reply-To


def _unproven(message: EmailMessage, raw: bytes, address: str) -> Arrival:
    own, parents = ids_in(message, "message-id")[:1], ids_in(message, "in-reply-to")
    earlier = [*dict.fromkeys([*ids_in(message, "references"), *parents])]
    name = own[0] if own else digest(raw.decode("latin-1"))
    ours = _OUR_ID.search(" ".join(earlier))
    thread = ours[2] if ours else digest([*earlier, name][0])[:_ID_PART]
    given = str(message.get("subject", ""))
    subject = without_prefixes(given)
    references = [*earlier[:1], *earlier[1:][-REFERENCES_KEPT:], *own]
    route = {"subject": subject[:LONGEST_SUBJECT], "thread": thread, "references": references}
    sections, files = sections_of(message), files_in(message)
    words, photos = sections.words, files.photos
    is_old = ours or ((earlier or is_a_reply(given)) and (words or photos))
    text = "\n".join(filter(None, ["" if is_old else subject[:LONGEST_SUBJECT], words]))
    is_cut = len(raw) >= MOST_BYTES or has_unread_text(message) or "\ufffd" in words
    if ours and has_unread_text(message, "html"):  # an answer must be known in both its forms
        is_cut = True
    arrival = Arrival(
        f"{address} {name}",
        thread,
        Sender(address),
        route,
        text=text,
        photos=photos,
        has_more=is_cut or not (text or photos) or bool(_FORWARDS.match(given)),
        subject=subject,
        left_out="\n".join(sections.signature),
        history="\n".join(sections.history),
        quoted="\n".join(sections.quoted),
        files=files.names,
        has_unread_files=files.has_unread,
        replies_to=_key_of((parents or earlier)[-1], earlier) if earlier else None,
    )
    return _from_a_guest(arrival, address)


def _from_a_guest(arrival: Arrival, address: str) -> Arrival:
    sender = Sender.guest(address, arrival.conversation)
    return replace(arrival, sender=sender, route=arrival.route | {"to": address})


def _for_staff(arrival: Arrival, named: str) -> Arrival:
    """The mail as one that gets no answer but what staff type, which goes to `named`."""
    sender = Sender.guest(named, arrival.conversation) if named else arrival.sender
    route = arrival.route | {"to": named, STAFF_ONLY: True}
    return replace(arrival, sender=sender, route=route, other_address=named)


def _are_colleagues(one: str, other: str) -> bool:
    """Whether their domains are the same, or one is within the other."""
    shorter, longer = sorted((f".{_domain(one)}", f".{_domain(other)}"), key=len)
    return longer.endswith(shorter)


def _key_of(parent: str, references: list[str]) -> str:
    """How the key of the mail that is answered begins, also if our server gave it another id."""
    if ours := _OUR_ID.match(parent):
        return ours[1]
    at = references.index(parent)
    before = _OUR_ID.match(references[at - 1]) if at else None
    return before[1] if before and before[3] else NOT_OURS


def _domain(address: str) -> str:
    return address.rpartition("@")[2]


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
