"""The message has a photo that no model has seen, so staff are asked to look at it."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing, Effect
from regulars.agent.consent.answers import newest_words
from regulars.agent.prompting.notices import Notice
from regulars.agent.situations.situation import Situation
from regulars.llm.messages import rounds, text_of
from regulars.llm.usage import Usage
from regulars.memory.records import turn_id
from regulars.shop.caller import Caller
from regulars.shop.photos.blocks import MARK
from regulars.shop.photos.store import PhotoStore
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import PHOTO_NOTE

_INSTRUCTION = (
    f"{MARK} is a photo that you cannot see. A note that staff will look at it, on ticket"
    " {ticket}, is added after your reply. Do what their words ask, and never say what the photo"
    " shows."
)


class UnseenPhoto(Situation):
    def __init__(self, photos: PhotoStore, tickets: Tickets) -> None:
        self._photos = photos
        self._tickets = tickets

    def needs_settling(self, caller: Caller, messages: Sequence[AnyMessage]) -> bool:
        said = rounds(messages)[-1][0]
        if MARK not in text_of(said):
            return False
        turn = turn_id(caller.thread_id, said.id)
        return any(p.turn == turn and not p.described for p in self._photos.of(caller.owner))

    def settle(self, caller: Caller, messages: Sequence[AnyMessage], usage: Usage) -> Effect | None:
        self._tickets.open(caller, "question", PHOTO_NOTE, None)
        return None

    def detect(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Effect | None:
        caller = briefing.caller
        if not self.needs_settling(caller, messages):
            return None
        theirs = self._tickets.of(caller.owner)
        here = [one for one in theirs if one.status == "open" and one.thread_id == caller.thread_id]
        ticket = next((one for one in reversed(here) if PHOTO_NOTE in one.notes), None)
        if ticket is None:
            return None
        has_words = bool(newest_words(messages).replace(MARK, "").strip())
        return Effect(
            _INSTRUCTION.format(ticket=ticket.id),
            note=Notice("photo", {"ticket": ticket.id}),
            note_is_the_reply=not (has_words or briefing.settlement.still_open),
            involves_staff=True,
        )
