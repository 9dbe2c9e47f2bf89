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
    NOT_OUR_MESSAGE,
    STAFF_ONLY,
    Arrival,
    BadSignatureError,
    BusyChannelError,
    ChannelError,
    ChannelLimits,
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
    language_hint,
    reply_address,
    without_prefixes,
)
from regulars.app.channels.email.parts import files_in, has_unread_text
from regulars.app.channels.email.quotes import sections_of
from regulars.app.channels.email.servers import Servers
from regulars.shop.contacts import Route, Sender
from regulars.storage.errors import SettingsError, one_line
from regulars.storage.ids import digest
from regulars.text.locales import Message

log = logging.getLogger(__name__)

PULL_SECONDS = 30
REPLIES_AN_HOUR = 10
REFERENCES_KEPT = 20
MOST_BYTES = 40 * 2**20
LONGEST_SUBJECT = 200
SHOPIFY = "mailer@shopify.com"

_ID_PART = 12  # some programs mangle an id that is longer than a line
_OUR_ID = re.compile(rf"<([0-9a-f]{{{_ID_PART}}})\.([0-9a-f]{{{_ID_PART}}})\.regulars(-ref)?@")
"""A Message-ID that we made: `<key.thread.regulars@domain>`.

Groups: 1 the start of the message's key, 2 the thread, 3 "-ref" on the copy that we put in
References.
"""
_FORWARDS = re.compile(r"\s*(?:fwd?|wg|tr|rv|转发|轉寄|転送)\s*[:：]", re.IGNORECASE)
_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"


class Email:
    """The email channel. It reads by IMAP, and sends by SMTP."""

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
        raise BadSignatureError("Email takes no calls.")

    def pull(self, state: dict[str, Any], hint: str | None) -> Iterator[Sequence[Arrival]]:
        """Yield the mails that are new since the last pull. The first pull skips all that exist.

        `state` holds the last UID read, the mailbox's UIDVALIDITY, and when it was last read to its
        end.
        """
        with self._servers.inbox() as imap:
            validity = str(imap.response("UIDVALIDITY")[1][0])
            if "last" not in state:
                state["last"] = max(_search(imap, "ALL"), default=0)
            elif state["validity"] != validity:
                state["last"] = _last_before(imap, state["read_at"])
            state["validity"], started = validity, time.time()
            state.setdefault("read_at", started)
            yield ()
            # IMAP's range "n:*" includes the newest mail even if its UID is below n.
            new_uids = [
                uid for uid in _search(imap, f"UID {state['last'] + 1}:*") if uid > state["last"]
            ]
            for uid in new_uids:
                data = imap.uid("FETCH", str(uid), f"(BODY.PEEK[]<0.{MOST_BYTES}>)")[1]
                arrivals = [self._arrival(part[1]) for part in data if isinstance(part, tuple)]
                state["last"] = uid
                if uid == new_uids[-1]:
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
            raise ChannelError(Message("error.outbox.mail.no_reply_to"))
        mail = EmailMessage(policy.SMTP.clone(cte_type="7bit"))
        mail["From"] = formataddr((self._settings.shop_name, self._address))
        mail["To"], mail["Subject"] = route["to"], f"Re: {route['subject']}"
        mail["Date"] = formatdate(usegmt=True)
        # The Message-ID holds the thread, for mail programs that reply with no References.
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
                raise _smtp_error(error.recipients[route["to"]][0]) from None
            except smtplib.SMTPResponseException as error:
                raise _smtp_error(error.smtp_code) from None
            except UnicodeError:
                raise ChannelError(Message("error.outbox.mail.not_ascii")) from None
            except OSError as error:
                raise UnsureChannelError(
                    Message("error.outbox.mail.silent", cause=one_line(error))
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
        """Work out who wrote a mail and who may be answered. Return None for one to ignore.

        Order notices, automatic mail and our own are ignored. Only a known contact form is answered
        at its Reply-To. A mail that may be from an unknown form goes to staff.
        """
        address, our_address = author(message), self._address.lower()
        if address is None:
            return None
        reply_to = reply_address(message, address, our_address)
        subject = without_prefixes(str(message.get("subject", "")))
        is_a_notice = reply_to is not None and is_an_order_notice(subject)
        is_a_known_form = address in self._forms
        if is_a_notice or (address == our_address and reply_to is None):
            return None
        if is_automatic(message) and not (is_a_known_form and reply_to):
            return None
        # A firm's own notices name a colleague in Reply-To, and a form names an outsider.
        is_for_a_person = reply_to and not is_a_robot(reply_to)
        is_an_unknown_robot = is_a_robot(address) and not is_a_known_form and address != our_address
        if is_an_unknown_robot and (
            not is_for_a_person or _share_a_domain(address, reply_to or "")
        ):
            return None
        arrival = _parse_as_guest(message, raw, address)
        # Shopify begins its other notices with the shop's name in brackets.
        is_a_form = is_a_known_form or (address == SHOPIFY and not subject.startswith("["))
        if is_a_form and reply_to and is_for_a_person:
            return _from_a_guest(arrival, reply_to)
        if is_a_form or is_an_unknown_robot or address in (our_address, SHOPIFY):
            return _for_staff(arrival, reply_to or "")
        if is_proven(message, address, self._settings.email_auth_server):
            arrival = replace(arrival, sender=Sender(address, proven=address))
        elif arrival.replies_to not in (None, NOT_OUR_MESSAGE):
            return arrival
        if reply_to is None:
            return replace(arrival, other_address="")
        return replace(
            arrival, other_address=reply_to or "?"
        )  # "?" stands for an unreadable Reply-To


def _parse_as_guest(message: EmailMessage, raw: bytes, address: str) -> Arrival:
    """Parse a mail into an arrival from a guest at `address`."""
    own_ids, parents = ids_in(message, "message-id")[:1], ids_in(message, "in-reply-to")
    earlier_ids = [*dict.fromkeys([*ids_in(message, "references"), *parents])]
    message_id = own_ids[0] if own_ids else digest(raw.decode("latin-1"))
    our_id = _OUR_ID.search(" ".join(earlier_ids))
    thread = our_id[2] if our_id else digest([*earlier_ids, message_id][0])[:_ID_PART]
    raw_subject = str(message.get("subject", ""))
    subject = without_prefixes(raw_subject)
    references = [*earlier_ids[:1], *earlier_ids[1:][-REFERENCES_KEPT:], *own_ids]
    route = {"subject": subject[:LONGEST_SUBJECT], "thread": thread, "references": references}
    sections, files = sections_of(message), files_in(message)
    body, photos = sections.words, files.photos
    continues_a_thread = our_id or ((earlier_ids or is_a_reply(raw_subject)) and (body or photos))
    text = "\n".join(filter(None, ["" if continues_a_thread else subject[:LONGEST_SUBJECT], body]))
    is_incomplete = len(raw) >= MOST_BYTES or has_unread_text(message) or "\ufffd" in body
    if our_id and has_unread_text(message, "html"):  # an answer must be known in both its forms
        is_incomplete = True
    arrival = Arrival(
        f"{address} {message_id}",
        thread,
        Sender(address),
        route,
        text=text,
        photos=photos,
        has_more=is_incomplete or not (text or photos) or bool(_FORWARDS.match(raw_subject)),
        subject=subject,
        left_out="\n".join(sections.signature),
        history="\n".join(sections.history),
        quoted="\n".join(sections.quoted),
        files=files.names,
        has_unread_files=files.has_unread,
        replies_to=_key_of((parents or earlier_ids)[-1], earlier_ids) if earlier_ids else None,
        language_hint=language_hint(message),
    )
    return _from_a_guest(arrival, address)


def _from_a_guest(arrival: Arrival, address: str) -> Arrival:
    """Return the arrival as from a guest at `address`, to which replies then go."""
    sender = Sender.guest(address, arrival.conversation)
    return replace(arrival, sender=sender, route=arrival.route | {"to": address})


def _for_staff(arrival: Arrival, reply_to: str) -> Arrival:
    """Mark the arrival so that only staff answer it. Their replies go to `reply_to`."""
    sender = Sender.guest(reply_to, arrival.conversation) if reply_to else arrival.sender
    route = arrival.route | {"to": reply_to, STAFF_ONLY: True}
    return replace(arrival, sender=sender, route=route, other_address=reply_to)


def _share_a_domain(address: str, other_address: str) -> bool:
    """Whether two addresses have the same domain, or one's is a subdomain of the other's."""
    shorter, longer = sorted((f".{_domain(address)}", f".{_domain(other_address)}"), key=len)
    return longer.endswith(shorter)


def _key_of(parent: str, references: list[str]) -> str:
    """Return the start of the key of our mail whose Message-ID is `parent`, or `NOT_OUR_MESSAGE`.

    If our server replaced the id, ours is found just before it in `references`.
    """
    if our_id := _OUR_ID.match(parent):
        return our_id[1]
    index = references.index(parent)
    before = _OUR_ID.match(references[index - 1]) if index else None
    return before[1] if before and before[3] else NOT_OUR_MESSAGE


def _domain(address: str) -> str:
    return address.rpartition("@")[2]


def _search(imap: imaplib.IMAP4, criteria: str) -> list[int]:
    status, found = imap.uid("SEARCH", criteria)
    if status != "OK":
        raise BusyChannelError("the IMAP server refused a search")
    return sorted(map(int, (found[0] or b"").split()))


def _last_before(imap: imaplib.IMAP4, read_at: float) -> int:
    """Return the UID of the last mail before `read_at`, after the mailbox was renumbered."""
    day = datetime.fromtimestamp(read_at, UTC) - timedelta(days=1)
    since = f"{day.day}-{_MONTHS.split()[day.month - 1]}-{day.year}"
    for uid in _search(imap, f"SINCE {since}"):
        received_at = imaplib.Internaldate2tuple(
            imap.uid("FETCH", str(uid), "(INTERNALDATE)")[1][0]
        )
        if received_at and time.mktime(received_at) >= int(read_at):
            return uid - 1
    return max(_search(imap, "ALL"), default=0)


def _smtp_error(code: int) -> ChannelError:
    """Return the error for an SMTP status. A 4xx is temporary."""
    kind = BusyChannelError if 400 <= code < 500 else ChannelError
    return kind(Message("error.outbox.mail.status", status=code))
