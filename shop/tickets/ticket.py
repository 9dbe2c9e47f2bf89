"""The `Ticket` type, and the choice of which open ticket a new note belongs to."""

import re
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Literal

from regulars.storage.ids import GUEST
from regulars.text.words import terms

Category = Literal["complaint", "request", "question"]
HandOff = Literal["waiting", "answered", "missed"]
LastWriter = Literal["customer", "staff", "staff_asked"]

FIRST_NUMBER = 1000
"""Added to a ticket's row number to make its id, so that the first is T1001."""
MIN_WORD_OVERLAP = 0.6
"""The fraction of the shorter note's words that two notes must share to be similar."""
PHOTO_FOLLOWS_WITHIN = timedelta(days=2)
"""For how long after a ticket opens a photo in another conversation is taken to be for it."""


@dataclass(frozen=True)
class Ticket:
    """One issue for staff to handle."""

    number: int
    owner: str
    """The id of the customer or guest, not of the `assignee`. Empty once they are erased."""
    thread_id: str
    """The thread in which it began."""
    order_id: str | None
    category: str
    status: str
    opened_at: datetime
    hand_off: HandOff | None
    """The state of its hand-off, or None if it has none."""
    waiting_since: datetime | None
    """When the customer's oldest message that staff have not answered arrived."""
    unsent: str | None
    """The event, such as "ticket_opened", that the webhook has yet to announce."""
    notes: list[str]
    """What the customer and the agent have reported, oldest first."""
    replies: list[str] = field(default_factory=list)
    """What staff wrote to the customer, each after its date: "2025-03-01 It ships today"."""
    closed_on: str | None = None
    is_one_request: bool = False
    """Whether it was opened for a request, and so closes when staff decide that."""
    stays_open: bool = False
    """Whether the customer has added something that deciding the request may not settle."""
    other_threads: list[str] = field(default_factory=list)
    """The threads, besides `thread_id`, from which notes have joined it."""
    reached_in: str | None = None
    """The thread in which staff last replied. The ticket follows its customer there."""
    assignee: str | None = None
    spoke_last: LastWriter | None = None
    """Who wrote last. "staff_asked" means that staff are waiting for an answer."""
    remarks: list[dict[str, str]] = field(default_factory=list)
    """Notes that only staff see, each with the keys "at", "by" and "text"."""
    has_faq: bool = False
    faq: dict[str, str] | None = None
    """A question and answer that a model drafted from the ticket, for staff to approve."""

    @property
    def customer_id(self) -> str | None:
        """The owner, or None for a guest or an erased customer."""
        return None if self.owner.startswith(GUEST) else self.owner or None

    @property
    def current_thread(self) -> str:
        return self.reached_in or self.thread_id

    @property
    def threads(self) -> set[str]:
        """Every thread in which it is known to have been discussed."""
        return {self.thread_id, self.current_thread, *self.other_threads}

    @property
    def id(self) -> str:
        return ticket_id(self.number)

    @property
    def holds_thread(self) -> bool:
        """Whether staff have the thread, so that the agent stays silent."""
        return self.hand_off in ("waiting", "answered")


def ticket_id(number: int) -> str:
    return f"T{FIRST_NUMBER + number}"


def ticket_on_same_issue(
    open_tickets: list[Ticket], thread_id: str, category: Category, note: str, order_id: str | None
) -> Ticket | None:
    """Return the open ticket that a new note belongs to, if any.

    It is one on the same order, or else one from the same thread, or else one with a similar note.
    Two different requests on an order get separate tickets, so that closing one does not lose the
    other. A ticket that awaits a decision takes any note on its order, which may take it back.
    """
    for ticket in reversed(open_tickets):
        if order_id and ticket.order_id == order_id:
            are_requests = category == ticket.category == "request" and not ticket.is_one_request
            if not are_requests or any(
                old == note or _are_similar(without_order(note, order_id), old)
                for old in ticket.notes
            ):
                return ticket
    fitting = [
        ticket
        for ticket in reversed(open_tickets)
        if not (order_id and (ticket.order_id or ticket.is_one_request))
    ]
    in_thread = (ticket for ticket in fitting if thread_id in ticket.threads)
    alike = (ticket for ticket in fitting if any(_are_similar(note, old) for old in ticket.notes))
    return next(in_thread, None) or next(alike, None)


def ticket_for_photo(
    open_tickets: list[Ticket], thread_id: str, now: datetime, *, has_words: bool
) -> Ticket | None:
    """Return the open ticket that a photo is for: this thread's, or with no words a recent one."""
    newest_first = open_tickets[::-1]
    in_thread = (ticket for ticket in newest_first if thread_id in ticket.threads)
    recent = (ticket for ticket in newest_first if now - ticket.opened_at < PHOTO_FOLLOWS_WITHIN)
    return next(in_thread, None) or (None if has_words else next(recent, None))


def without_order(text: str, order_id: str) -> str:
    """Return the text without the order's number and the word "order", which tell nothing apart."""
    return re.sub(rf"{re.escape(order_id)}|\border\b|订单", " ", text)


def _are_similar(one: str, other: str) -> bool:
    words, other_words = set(terms(one)), set(terms(other))
    return one == other or len(words & other_words) >= max(
        MIN_WORD_OVERLAP * min(len(words), len(other_words)), 2
    )
