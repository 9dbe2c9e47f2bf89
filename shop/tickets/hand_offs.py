"""Hand-offs: the agent stays silent in a thread until staff give it back or fail to answer."""

import re
from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from typing import Literal

from regulars.memory.wordlists.lexicon import has
from regulars.shop.caller import Caller
from regulars.shop.rules.rulebook import Rulebook
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.clock import Clock
from regulars.storage.database.tables import tickets
from regulars.text.contacts import EMAIL, PHONE
from regulars.text.locales import Message
from regulars.text.sentences import split_sentences
from regulars.text.words import normalize_text

HandOffStatus = Literal[
    "with_staff",  # staff hold the thread, so the agent is silent
    "just_missed",  # the wait for staff has just run out
    "missed",  # the wait ran out earlier, or it began out of hours
    "contact_taken",  # after a miss, the customer left contact details
    "answers_staff",  # the message answers something that staff wrote
    "asks_too",  # it answers staff, and also raises something new
]

IsAnswerTo = Callable[[str], bool]
"""A function that takes what staff wrote, and says if the customer's message is a yes or no to it.
"""

LONGEST_ANSWER = 2000
FOLLOW_UP_WINDOW = timedelta(minutes=3)
"""For how long after the customer answers staff their next messages count as part of that answer.
"""

# Contact details. Bare digits may be an order number, so they need a phone's form or a label.
_CONTACT = re.compile(
    rf"{EMAIL}|(?<![\w#-]){PHONE}(?![\w-])"
    r"|(?:微信|电话|手机|联系|\b(?:wechat|whatsapp|qq|phone|mobile|call|text|reach)\b)\D{0,20}\d{6}"
    r"|(?:微信|wechat)\W{0,4}[a-z][\w-]{5}",
    re.ASCII,
)


_ASKS_FOR_REPLY = re.compile(
    r"\b(?:(?:please|kindly) (?:send|tell|confirm|give|provide|share|reply|let|choose|attach)"
    r"|let (?:us|me) know|(?:tell|send|give) (?:us|me)|if you(?:'re| are| would|'d)? "
    r"(?:happy|like|agree|prefer|want))\b|您看|如果?您?(?:同意|愿意|接受)"
    r"|(?:请|麻烦|烦请)[您你]?[^，。,]{0,6}(?:告[诉知]|提供|确认|回复|发[一个给下张]|选|拍|留)",
    re.IGNORECASE,
)
"""A request for a reply that is not worded as a question, such as "please confirm"."""


_SIGN_OFF = re.compile(
    r"\banything else\b|\bany (?:other|more|further) questions\b"
    r"|还有(?:什么|其[他它]|别的)|如有(?:其[他它]|任何)?[疑问]",
    re.IGNORECASE,
)
"""A closing line that needs no answer, such as "anything else?"."""
_NEW_REQUEST = re.compile(
    r"^\W*(?:please |i(?:'d like| want| need) to )?"
    r"(?:cancel|return|exchange|track|change) (?:my|order)"
    r"|(?:帮我|我要|我想)(?:取消|退货|换货|改地址|查)|转人工",
    re.IGNORECASE,
)


def has_contact(message: str) -> bool:
    """Whether the message gives a way to reach the customer: an email, a phone or a chat id."""
    return bool(_CONTACT.search(normalize_text(message[:1000])))


def raises_an_issue(message: str) -> bool:
    """Whether the message asks a question or makes a new request, which the agent should answer."""
    return bool(has("question", message) or _NEW_REQUEST.search(message))


class HandOffs:
    """Starts, tracks and ends hand-offs. A customer waits for staff for at most `minutes`."""

    def __init__(self, tickets: Tickets, rulebook: Rulebook, clock: Clock, minutes: float) -> None:
        self.minutes = minutes
        self._tickets = tickets
        self._rulebook = rulebook
        self._clock = clock

    def staff_back_at(self) -> datetime | None:
        """Return when staff are next at work. None if they are now, or the shop sets no hours."""
        hours = self._rulebook.current().hours
        return hours.back_at(self._clock()) if hours else None

    def begin(self, caller: Caller, note: str) -> Ticket:
        """Hand the thread to staff. Out of hours the ticket waits, and the agent carries on."""
        ticket, _ = self._tickets.open(caller, "question", note, None, hand_off=True)
        if self.staff_back_at():
            return self._tickets.change(ticket, tickets.c.hand_off == "waiting", hand_off="missed")
        return ticket

    def on_message(
        self, own_tickets: Sequence[Ticket], thread_id: str, message: str, answers: IsAnswerTo
    ) -> tuple[HandOffStatus, Ticket] | None:
        """Update the customer's tickets for a new message, and return the thread's status.

        The result includes the ticket concerned. It is None if staff are not involved.
        """
        ticket = hand_off_of(own_tickets, thread_id)
        if ticket is None:
            return self._route_answer_to_staff(own_tickets, thread_id, message, answers)
        if ticket.hand_off != "missed" and not self.expire(ticket):
            unanswered = tickets.c.waiting_since.is_(None)
            return "with_staff", self._tickets.change(
                ticket, unanswered, waiting_since=self._clock(), spoke_last="customer"
            )
        if has_contact(message):
            note = Message("ticket.contact", message=message[:300])
            return "contact_taken", self._tickets.add_note(ticket, note)
        return "missed" if ticket.hand_off == "missed" else "just_missed", ticket

    def is_overdue(self, ticket: Ticket) -> bool:
        """Whether the customer has waited for staff for the full time allowed."""
        since = ticket.waiting_since if ticket.holds_thread else None
        return since is not None and self._clock() - since >= timedelta(minutes=self.minutes)

    def expire(self, ticket: Ticket) -> bool:
        """Mark an overdue hand-off as missed. On True, the caller must tell the customer."""
        if not self.is_overdue(ticket):
            return False
        unchanged = tickets.c.waiting_since == ticket.waiting_since
        return self._tickets.change(ticket, unchanged, hand_off="missed").hand_off == "missed"

    def answered(self, ticket: Ticket, thread_id: str, reply: str) -> Ticket:
        """Record that staff replied in this thread. A late reply takes the thread back."""
        body = "".join(
            sentence for sentence in split_sentences(reply) if not _SIGN_OFF.search(sentence)
        )
        asks = has("question", body) or _ASKS_FOR_REPLY.search(body)
        spoke_last = "staff_asked" if asks else "staff"
        self._tickets.change(
            ticket, reached_in=thread_id, spoke_last=spoke_last, waiting_since=None
        )
        handed_off = tickets.c.hand_off.is_not(None)
        return self._tickets.change(ticket, handed_off, hand_off="answered")

    def give_back(self, ticket: Ticket) -> Ticket:
        """End the hand-off, so that the agent answers in the thread again."""
        return self._tickets.change(ticket, hand_off=None, waiting_since=None)

    def take_answer(self, ticket: Ticket, thread_id: str, message: str) -> Ticket:
        """Put the customer's answer on the ticket, and reopen that if it is closed."""
        note = Message("ticket.answer", message=message[:LONGEST_ANSWER])
        self._tickets.pass_on(ticket, thread_id, note)
        since = None if raises_an_issue(message) else ticket.waiting_since or self._clock()
        return self._tickets.change(ticket, reached_in=thread_id, waiting_since=since)

    def _route_answer_to_staff(
        self, own_tickets: Sequence[Ticket], thread_id: str, message: str, answers: IsAnswerTo
    ) -> tuple[HandOffStatus, Ticket] | None:
        """Add the message to each open ticket on which it answers staff."""
        is_new_issue = raises_an_issue(message)
        now, answered = self._clock(), []
        is_small_talk = has("small_talk", message)
        for ticket in (t for t in own_tickets if (t.status, t.reached_in) == ("open", thread_id)):
            since = ticket.waiting_since
            is_follow_up = since and now - since < FOLLOW_UP_WINDOW and not is_new_issue
            offers = ticket.replies[-1:] if ticket.spoke_last == "staff" else []
            answers_offer = any(map(answers, offers))
            if (
                ticket.spoke_last == "staff_asked"
                or answers_offer
                or (is_follow_up and not is_small_talk)
            ):
                answered.append(self.take_answer(ticket, thread_id, message))
                continue
            if since:  # the customer is now talking to the agent instead
                self._tickets.change(ticket, waiting_since=None)
            if ticket.spoke_last == "staff" and not is_small_talk:
                self._tickets.change(ticket, spoke_last="customer")
        if not answered:
            return None
        return "asks_too" if is_new_issue else "answers_staff", answered[-1]


def hand_off_of(own_tickets: Sequence[Ticket], thread_id: str) -> Ticket | None:
    """Return the ticket that handed off this thread, preferring an active one, then the newest."""
    candidates = [
        ticket for ticket in own_tickets if ticket.hand_off and ticket.current_thread == thread_id
    ]
    return max(candidates, key=lambda ticket: (ticket.holds_thread, ticket.number), default=None)
