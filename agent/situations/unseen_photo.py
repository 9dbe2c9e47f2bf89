"""Situation: the message has a photo that no model has seen."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.consent.answers import newest_message_text
from regulars.agent.situations.situation import Situation
from regulars.llm.messages import rounds, text_of
from regulars.llm.usage import Usage
from regulars.memory.records import turn_id
from regulars.shop.caller import Caller
from regulars.shop.photos.blocks import PHOTO_MARK
from regulars.shop.photos.store import PhotoStore
from regulars.shop.tickets.store import Tickets
from regulars.text.locales import Message

_INSTRUCTION = (
    f"{PHOTO_MARK} is a photo that you cannot see. A note that staff will look at it, on ticket"
    " {ticket}, is added after your reply. Do what their words ask, and never say what the photo"
    " shows."
)


class UnseenPhoto(Situation):
    """Puts the photo on a ticket for staff to look at, and tells the model and the customer so."""

    def __init__(self, photos: PhotoStore, tickets: Tickets) -> None:
        self._photos = photos
        self._tickets = tickets

    def needs_settling(self, caller: Caller, messages: Sequence[AnyMessage]) -> bool:
        message = rounds(messages)[-1][0]
        if PHOTO_MARK not in text_of(message):
            return False
        turn = turn_id(caller.thread_id, message.id)
        return any(p.turn == turn and not p.described for p in self._photos.of(caller.owner))

    def settle(self, caller: Caller, messages: Sequence[AnyMessage], usage: Usage) -> Effect | None:
        self._tickets.add_photo(caller, has_words=_has_words(messages))
        return None

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        caller = briefing.caller
        if not self.needs_settling(caller, messages):
            return None
        tickets = self._tickets.of(caller.owner)
        open_here = [t for t in tickets if t.status == "open" and caller.thread_id in t.threads]
        ticket = next((t for t in reversed(open_here) if self._tickets.photo_note in t.notes), None)
        if ticket is None:
            return None
        return Effect(
            _INSTRUCTION.format(ticket=ticket.id),
            note=Message("notice.photo", ticket=ticket.id),
            note_is_the_reply=not (_has_words(messages) or briefing.settlement.still_open),
            involves_staff=True,
        )


def _has_words(messages: Sequence[AnyMessage]) -> bool:
    return bool(newest_message_text(messages).replace(PHOTO_MARK, "").strip())
