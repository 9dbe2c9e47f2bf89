"""Situation: staff hold the conversation, failed to pick it up, or asked the customer something."""

from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from functools import partial

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.consent import AnswerReader
from regulars.agent.consent.answers import newest_message_text
from regulars.agent.situations.situation import Situation
from regulars.llm.usage import Usage
from regulars.shop.caller import Caller
from regulars.shop.tickets.hand_offs import HandOffs, HandOffStatus, hand_off_of, has_contact
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import Ticket
from regulars.text.locales import Language, Message

_CARRY_ON = (
    "Staff have not answered the hand-off, so carry on helping, and hand off again only if they"
    " insist."
)
_INSTRUCTIONS = {
    "missed": f"{_CARRY_ON} They have been told so.",
    "just_missed": (
        f"{_CARRY_ON} An apology and a request for contact details are added after your reply."
    ),
    "contact_taken": (
        f"{_CARRY_ON} Their contact details are now on the ticket; a note that says so is added"
        " after your reply."
    ),
    "asks_too": (
        "Staff had asked them something, so this message is now on ticket {ticket}, and a note"
        " that says so is added after your reply. Answer only what staff need not decide."
    ),
}
"""The line of prompt for each `HandOffStatus` that has one."""


class HandOff(Situation):
    """Keeps the agent silent while staff hold the thread, and passes the customer's answers on."""

    def __init__(self, tickets: Tickets, hand_offs: HandOffs, reader: AnswerReader) -> None:
        self._tickets = tickets
        self._hand_offs = hand_offs
        self._reader = reader

    def needs_settling(self, caller: Caller, messages: Sequence[AnyMessage]) -> bool:
        tickets = self._tickets.of(caller.owner)
        staff_wrote_here = any(ticket.reached_in == caller.thread_id for ticket in tickets)
        return staff_wrote_here or hand_off_of(tickets, caller.thread_id) is not None

    def settle(self, caller: Caller, messages: Sequence[AnyMessage], usage: Usage) -> Effect | None:
        """Add the message to the tickets that it is for, and end a wait that has timed out."""
        if caller.draft:
            return None
        message_text = newest_message_text(messages)
        answers_staff = partial(
            self._reader.answers_staff, message_text, meter=usage.count_question
        )
        tickets = self._tickets.of(caller.owner)
        status_and_ticket = self._hand_offs.on_message(
            tickets, caller.thread_id, message_text, answers_staff
        )
        return _effect(*status_and_ticket) if status_and_ticket else None

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        """Read the status from the ticket, for a run that was resumed after `settle`."""
        ticket = hand_off_of(briefing.tickets, briefing.caller.thread_id)
        if ticket is None or briefing.caller.draft:
            return None
        if ticket.holds_thread:
            return _effect("with_staff", ticket)
        return _effect(
            "contact_taken" if has_contact(newest_message_text(messages)) else "missed", ticket
        )

    def announcement(self, briefing: Briefing, ticket_id: str, *, staff_are_in: bool) -> str:
        """Return the text that tells the customer that the conversation was handed to staff."""
        language = briefing.language
        if briefing.caller.draft:  # staff will answer in the marketplace's chat, and not "here"
            return language.text("notice.passed_on", ticket=ticket_id)
        if not staff_are_in:
            back = _when(self._hand_offs.staff_back_at() or briefing.now, briefing.now, language)
            return language.text("notice.staff_are_away", ticket=ticket_id, back=back)
        if briefing.caller.channel:  # the agent cannot take it back from a channel's own staff
            return language.text("notice.transferred", ticket=ticket_id)
        minutes = Decimal(f"{self._hand_offs.minutes:g}")
        return language.text("notice.handed_off", ticket=ticket_id, count=minutes)


def _when(back_at: datetime, now: datetime, language: Language) -> Message:
    near_days = {0: "notice.back_today", 1: "notice.back_tomorrow"}
    key = near_days.get((back_at.date() - now.date()).days, "notice.back_on")
    return Message(key, day=language.day(back_at.date()), time=back_at.time())


def took_contact_details(briefing: Briefing) -> bool:
    """Whether this message gave a phone number or an email, which is now on the ticket."""
    effect = briefing.effects.get(HandOff)
    return bool(effect and effect.note and effect.note.key == "notice.contact_taken")


def _effect(status: HandOffStatus, ticket: Ticket) -> Effect:
    if status == "with_staff":
        return Effect(is_silent=True, involves_staff=True)
    return Effect(
        _INSTRUCTIONS.get(status, "").format(ticket=ticket.id),
        note=None if status == "missed" else Message(f"notice.{status}", ticket=ticket.id),
        note_is_the_reply=status == "answers_staff",
        involves_staff=True,
    )
