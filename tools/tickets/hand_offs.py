"""A thread in the staff's hands: the agent is silent until they give it back, or fail to come."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from regulars.memory.language.words import plain
from regulars.storage.clock import Clock
from regulars.storage.database.tables import tickets
from regulars.tools.caller import Caller
from regulars.tools.rules.rulebook import Rulebook
from regulars.tools.tickets.queue import Ticket, Tickets

Standing = Literal["with_staff", "just_missed", "missed", "contact_taken"]

# A bare run of digits may be an order's number, unless it has the shape of a Chinese mobile's.
_CONTACT = re.compile(
    r"[\w.+-]{1,64}@[\w-]{1,64}\.\w|(?<![\w#-])(?:1[3-9]\d{9}|\+\d[\d ()-]{7,18}"
    r"|\(?\d{2,5}\)?[ .-]\d{3,4}[ .-]?\d{3,4})(?![\w-])"
    r"|(?:微信|电话|手机|联系|\b(?:wechat|whatsapp|qq|phone|mobile|call|text|reach)\b)\D{0,20}\d{6}"
    r"|(?:微信|wechat)\W{0,4}[a-z][\w-]{5}",
    re.ASCII,
)


def has_contact(message: str) -> bool:
    return bool(_CONTACT.search(plain(message[:1000])))


class HandOffs:
    def __init__(self, tickets: Tickets, rulebook: Rulebook, clock: Clock, minutes: float) -> None:
        self.minutes = minutes
        self._tickets = tickets
        self._rulebook = rulebook
        self._clock = clock

    def staff_are_back(self) -> datetime | None:
        """When staff are next at work, or None if they are now, or keep no hours."""
        hours = self._rulebook.current().hours
        return hours.back_at(self._clock()) if hours else None

    def begin(self, caller: Caller, note: str) -> Ticket:
        """Give staff the thread. Out of hours it waits for them, and the agent carries on."""
        ticket, _ = self._tickets.open(caller, "question", note, None, hand_off=True)
        if self.staff_are_back():
            return self._tickets.change(ticket, tickets.c.hand_off == "waiting", hand_off="missed")
        return ticket

    def on_message(
        self, theirs: Sequence[Ticket], thread_id: str, message: str
    ) -> tuple[Standing, Ticket] | None:
        """Where a hand-off of this thread stands, now that the customer has written."""
        ticket = hand_off_of(theirs, thread_id)
        if ticket is None:
            return None
        if ticket.hand_off != "missed" and not self.expire(ticket):
            unanswered = tickets.c.waiting_since.is_(None)
            return "with_staff", self._tickets.change(
                ticket, unanswered, waiting_since=self._clock()
            )
        if has_contact(message):
            note = f"Contact · 联系方式: {message[:300]}"
            return "contact_taken", self._tickets.add_note(ticket, note)
        return "missed" if ticket.hand_off == "missed" else "just_missed", ticket

    def is_overdue(self, ticket: Ticket) -> bool:
        since = ticket.waiting_since if ticket.holds_thread else None
        return since is not None and self._clock() - since >= timedelta(minutes=self.minutes)

    def expire(self, ticket: Ticket) -> bool:
        """Whether the wait has run out just now. The caller must tell the customer."""
        if not self.is_overdue(ticket):
            return False
        still = tickets.c.waiting_since == ticket.waiting_since
        return self._tickets.change(ticket, still, hand_off="missed").hand_off == "missed"

    def answered(self, ticket: Ticket) -> Ticket:
        """Note that staff have replied. Staff who come late take the thread again."""
        handed_off = tickets.c.hand_off.is_not(None)
        return self._tickets.change(ticket, handed_off, hand_off="answered", waiting_since=None)

    def give_back(self, ticket: Ticket) -> Ticket:
        return self._tickets.change(ticket, hand_off=None, waiting_since=None)


def hand_off_of(theirs: Sequence[Ticket], thread_id: str) -> Ticket | None:
    found = [ticket for ticket in theirs if ticket.hand_off and ticket.thread_id == thread_id]
    return max(found, key=lambda ticket: (ticket.holds_thread, ticket.number), default=None)
