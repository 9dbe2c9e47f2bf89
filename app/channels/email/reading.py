"""Turning a mail into an arrival: who wrote it, whether it is answered, and what it says."""

import logging
from dataclasses import replace
from email import message_from_bytes, policy
from email.message import EmailMessage

from regulars.agent.settings import Settings
from regulars.app.channels.channel import (
    NOT_OUR_MESSAGE,
    STAFF_ONLY,
    Arrival,
    PassedOver,
    PassReason,
)
from regulars.app.channels.email import threads
from regulars.app.channels.email.content import LONGEST_SUBJECT, with_content
from regulars.app.channels.email.folders import MOST_BYTES
from regulars.app.channels.email.headers import (
    author,
    author_behind_a_list,
    automatic_kind,
    came_through,
    ids_in,
    is_a_robot,
    is_an_order_notice,
    is_proven,
    language_hint,
    reply_address,
    subject_of,
    without_prefixes,
)
from regulars.app.channels.email.quotes import sections_of
from regulars.shop.contacts import Sender
from regulars.storage.ids import digest

log = logging.getLogger(__name__)

REFERENCES_KEPT = 20
STAFF_MAILS_KEPT = 2000
SHOPIFY = "mailer@shopify.com"

_UNREADABLE_ADDRESS = "?"


class MailReader:
    """Reads the mail in the inbox."""

    def __init__(self, settings: Settings) -> None:
        self._auth_server = settings.email_auth_server
        self._forms = {address.lower() for address in settings.email_forms}
        ours = (settings.email_address or "", *settings.email_lists)
        self._ours = {address.lower() for address in ours}

    def arrivals(self, raw: bytes, by_staff: list[str]) -> list[Arrival | PassedOver]:
        """Return what a mail amounts to.

        `by_staff` has the short digests of the ids of the mails that staff wrote or have answered.
        Such a mail, or a reply to one, is saved and left to them. A colleague's reply adds to it.
        """
        mail_id = digest(raw.decode("latin-1"))
        try:
            message = _parse(raw)
            found = self._read(message, raw)
            is_a_colleagues = isinstance(found, Arrival) and self._is_a_colleagues_reply(message)
        except Exception as error:  # one malformed mail must not stop those behind it
            log.warning("An email cannot be read, and stays in the inbox: %s", type(error).__name__)
            return [PassedOver(mail_id, "unreadable")]
        if not isinstance(found, Arrival):
            return [PassedOver(mail_id, found)]
        if is_a_colleagues:  # anybody can forge their From, so the words are not kept as staff's
            events = [replace(event, text="") for event in self.staff_events(raw, by_staff)]
            return [*events, PassedOver(mail_id, "own")]
        ids = [*ids_in(message, "message-id")[:1], threads.parent_id(message) or ""]
        if any(threads.short_digest(one) in by_staff for one in ids):
            return [replace(found, kind="aside"), PassedOver(mail_id, "with_staff")]
        return [found]

    def staff_events(self, raw: bytes, by_staff: list[str]) -> list[Arrival]:
        """Return the events for a sent mail, if it is a reply that staff wrote in the mailbox.

        Its addressee may be a customer or a guest, so there is an event for each, under the mail's
        id. The relay takes the first that it has a conversation with. The mail is noted in
        `by_staff`, and so is the customer's mail that it answers.
        """
        try:
            message = _parse(raw)
            earlier_ids, own_ids = threads.earlier_ids(message), ids_in(message, "message-id")
            is_automatic = automatic_kind(message, self._ours) or threads.is_ours(message)
            if is_automatic or not (earlier_ids and own_ids):
                return []
            addresses = _addressees(message)
            thread = threads.our_thread(earlier_ids) or threads.short_digest(earlier_ids[0])
            text = sections_of(message).words
        except Exception as error:  # one malformed mail must not stop those behind it
            log.warning("A sent email cannot be read: %s", type(error).__name__)
            return []
        noted = [own_ids[0], threads.parent_id(message) or ""]
        by_staff += [threads.short_digest(one) for one in noted if not threads.our_thread([one])]
        del by_staff[:-STAFF_MAILS_KEPT]
        senders = [Sender(address, proven=address) for address in addresses]
        senders += [Sender.guest(address, thread) for address in addresses]
        return [
            Arrival(own_ids[0], thread, sender, {}, kind="from_staff", text=text)
            for sender in senders
        ]

    def _is_a_colleagues_reply(self, message: EmailMessage) -> bool:
        """Whether somebody at our domain answered an outsider, with a copy to our group."""
        if not (threads.parent_id(message) and came_through(message, self._ours)):
            return False
        domains = {_domain(address) for address in self._ours if came_through(message, {address})}
        writer = author_behind_a_list(message) or author(message) or ""
        is_to_an_outsider = any(_domain(address) not in domains for address in _addressees(message))
        return _domain(writer) in domains and is_to_an_outsider

    def _read(self, message: EmailMessage, raw: bytes) -> Arrival | PassReason:
        """Work out who wrote a mail and who may be answered, or why nobody is.

        Only a known contact form is answered at its Reply-To. A mail that may be from an unknown
        form goes to staff.
        """
        address = author(message)
        if address in self._ours and came_through(message, self._ours):
            address = author_behind_a_list(message) or address
        if address is None:
            return "no_author"
        reply_to = reply_address(message, {address, *self._ours})
        if reason := self._reason_to_pass_over(message, address, reply_to):
            return reason
        arrival = _parse_as_guest(message, raw, address)
        # Shopify begins its other notices with the shop's name in brackets.
        is_shopifys_form = address == SHOPIFY and not arrival.subject.startswith("[")
        is_a_form = address in self._forms or is_shopifys_form
        if is_a_form and reply_to and not is_a_robot(reply_to):
            return _from_a_guest(arrival, reply_to)
        if is_a_form or is_a_robot(address) or address in (*self._ours, SHOPIFY):
            return _for_staff(arrival, reply_to or "")
        if is_proven(message, address, self._auth_server):
            arrival = replace(arrival, sender=Sender(address, proven=address))
        elif arrival.replies_to not in (None, NOT_OUR_MESSAGE):
            return arrival
        if reply_to is None:
            return replace(arrival, other_address="")
        return replace(arrival, other_address=reply_to or _UNREADABLE_ADDRESS)

    def _reason_to_pass_over(
        self, message: EmailMessage, address: str, reply_to: str | None
    ) -> PassReason | None:
        """Return why a mail needs no answer: it is a notice, automatic, or our own."""
        if reply_to is not None and is_an_order_notice(without_prefixes(subject_of(message))):
            return "notice"
        if address in self._ours and reply_to is None:
            return "own"
        if address in self._forms and reply_to:
            return None
        if automatic := automatic_kind(message, self._ours):
            return automatic
        if not is_a_robot(address) or address in (*self._forms, *self._ours):
            return None
        # A firm's own notices name a colleague in Reply-To, and a form names an outsider.
        may_be_a_form = reply_to and not (
            is_a_robot(reply_to) or _share_a_domain(address, reply_to)
        )
        return None if may_be_a_form else "notice"


def _addressees(message: EmailMessage) -> list[str]:
    return [one.addr_spec.lower() for to in message.get_all("to", []) for one in to.addresses]


def _parse(raw: bytes) -> EmailMessage:
    return message_from_bytes(raw, EmailMessage, policy=policy.default)


def _parse_as_guest(message: EmailMessage, raw: bytes, address: str) -> Arrival:
    """Parse a mail into an arrival from a guest at `address`."""
    own_ids, earlier_ids = ids_in(message, "message-id")[:1], threads.earlier_ids(message)
    message_id = own_ids[0] if own_ids else digest(raw.decode("latin-1"))
    our_thread, parent = threads.our_thread(earlier_ids), threads.parent_id(message)
    thread = our_thread or threads.short_digest([*earlier_ids, message_id][0])
    references = [*earlier_ids[:1], *earlier_ids[1:][-REFERENCES_KEPT:], *own_ids]
    subject = without_prefixes(subject_of(message))[:LONGEST_SUBJECT]
    blank = Arrival(
        f"{address} {message_id}",
        thread,
        Sender(address),
        {"subject": subject, "thread": thread, "references": references},
        has_more=len(raw) >= MOST_BYTES,
        replies_to=threads.key_of(parent, earlier_ids) if parent else None,
        language_hint=language_hint(message),
    )
    arrival = with_content(blank, message, in_our_thread=bool(our_thread))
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


def _domain(address: str) -> str:
    return address.rpartition("@")[2]
