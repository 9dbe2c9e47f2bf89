"""Situation: the customer writes after staff have closed their ticket, and may not be content."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import dropwhile
from typing import Literal

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Effect
from regulars.agent.consent import AnswerReader
from regulars.agent.consent.answers import asked_proposal_ids, newest_message_text
from regulars.agent.consent.grammar import opens_with_an_answer
from regulars.agent.responder.classifier import Classifier
from regulars.agent.responder.intents import INTENTS
from regulars.agent.situations.situation import Situation
from regulars.llm.messages import STAFF
from regulars.llm.narrow_questions import after_closing
from regulars.llm.usage import Usage
from regulars.memory.records import SavedTurn
from regulars.memory.service.reader import MemoryReader
from regulars.memory.wordlists.lexicon import has
from regulars.shop.caller import Caller
from regulars.shop.orders.shop import normalize_order_id
from regulars.shop.tickets.hand_offs import HandOffs, hand_off_of, raises_an_issue
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.ticket import Ticket, without_order
from regulars.text.locales import Message
from regulars.text.sentences import split_sentences
from regulars.text.words import references, terms
from regulars.text.yes_no import bare_answer, is_bare_answer, is_bare_ok

Audience = Literal["staff", "agent", "both"]
"""Whom a message is for."""

SENTENCES_READ = 8
CHANCES_TO_ANSWER = 3
"""How many of the customer's next messages may be their answer to a question of staff's."""

_INSTRUCTION = (
    "This message has reopened ticket {ticket}, and a note that says so is added after your reply."
    " Answer only what staff need not decide."
)
_AUDIENCES: dict[str | None, Audience] = {
    "STAFF": "staff",
    "BOTH": "both",
    "SETTLED": "agent",
    "OTHER": "agent",
}
_CONTENT = ("thanks", "goodbye", "solved", "greeting")
"""The responder's intents that leave staff nothing to do."""
_FOR_STAFF = ("complaint", "request", "pass_on", "for_staff", "my_tickets", "my_change")
"""Its intents that only staff can serve, or that ask about their work."""
_UNTELLING = ("other", "agreement", "preamble")
"""Its intents that may as well be an answer to staff as anything else."""


@dataclass(frozen=True)
class _Matter:
    """A closed ticket, and the shop's `turns` that a message may be answering."""

    ticket: Ticket
    turns: Sequence[SavedTurn]
    staff_asked: bool = False

    @property
    def on_ticket(self) -> list[SavedTurn]:
        return [turn for turn in self.turns if turn.trace.get("ticket") == self.ticket.id]

    @property
    def is_the_last_word(self) -> bool:
        """Whether the shop has spoken of nothing else since."""
        return list(self.turns[-1:]) == self.on_ticket[-1:]

    @property
    def agent_asked(self) -> bool:
        return any(turn.name is None and has("question", turn.text) for turn in self.turns)


class ClosedTicket(Situation):
    """Reopens a closed ticket if the customer's next message is for staff, or may be.

    A model judges that, or else the responder's classifier. If staff asked a question, only a model
    may find that a message is no answer to it.
    """

    def __init__(
        self,
        tickets: Tickets,
        hand_offs: HandOffs,
        memory: MemoryReader,
        reader: AnswerReader,
        classifier: Classifier,
    ) -> None:
        self._tickets = tickets
        self._hand_offs = hand_offs
        self._memory = memory
        self._reader = reader
        self._classifier = classifier

    def needs_settling(self, caller: Caller, messages: Sequence[AnyMessage]) -> bool:
        return bool(self._matters(caller, newest_message_text(messages)))

    def settle(self, caller: Caller, messages: Sequence[AnyMessage], usage: Usage) -> Effect | None:
        if caller.draft:
            return None
        text = newest_message_text(messages)
        may_confirm = asked_proposal_ids(messages) and opens_with_an_answer(text)
        effect = None
        for matter in self._matters(caller, text):
            if may_confirm and not (matter.staff_asked and matter.is_the_last_word):
                continue  # it answers our request to confirm
            audience = self._audience(text, matter, usage)
            if audience == "agent":
                continue
            ticket = self._hand_offs.take_answer(matter.ticket, caller.thread_id, text)
            effect = Effect(
                _INSTRUCTION.format(ticket=ticket.id),
                note=Message("notice.reopened", ticket=ticket.id),
                note_is_the_reply=audience == "staff" and not matter.agent_asked,
                involves_staff=True,
            )
        return effect

    def _matters(self, caller: Caller, text: str) -> list[_Matter]:
        """Return the closed tickets that the text may be about.

        They are those on which staff await an answer here, and the one that the text names or
        that staff last wrote about.
        """
        tickets = self._tickets.of(caller.owner)
        closed = {ticket.id: ticket for ticket in tickets if ticket.status == "closed"}
        hand_off = hand_off_of(tickets, caller.thread_id)
        if not closed or (hand_off and hand_off.holds_thread):
            return []
        transcript = self._memory.transcript(caller.owner, caller.thread_id)
        unanswered = _unanswered(transcript)
        written_about = [turn.trace.get("ticket", "") for turn in unanswered]
        ids = [*references(text.upper()), *reversed(written_about)]
        latest = [id_ for id_ in ids if id_ in closed][:1]
        matters = {id_: _Matter(closed[id_], unanswered) for id_ in latest}
        for ticket in closed.values():
            has_a_question = (ticket.spoke_last, ticket.reached_in) == (
                "staff_asked",
                caller.thread_id,
            )
            if has_a_question and (turns := _since_staff_wrote(ticket, transcript)):
                matters[ticket.id] = _Matter(ticket, turns, staff_asked=True)
        return list(matters.values())

    def _audience(self, text: str, matter: _Matter, usage: Usage) -> Audience:
        """Judge whom the message is for."""
        ticket, on_ticket = matter.ticket, matter.on_ticket
        only_staff_asked = matter.staff_asked and not matter.agent_asked
        if is_bare_answer(text) and not (matter.is_the_last_word or only_staff_asked):
            return "agent"  # who has spoken since
        if bare_answer(text) is not None or (matter.staff_asked and is_bare_answer(text)):
            return "staff"
        shop_wrote = [turn.text for turn in on_ticket]
        answer = self._reader.ask(after_closing(shop_wrote, text), usage.count_question)
        if answer in _AUDIENCES:
            return _AUDIENCES[answer]

        if matter.staff_asked:
            return "both" if raises_an_issue(text) else "staff"
        if is_bare_ok(text):  # it may take up an offer, if staff typed anything
            return "staff" if any(turn.name == STAFF for turn in on_ticket) else "agent"
        if not on_ticket and raises_an_issue(text) and not has("unsolved", text):
            return "agent"  # it only asks how an older ticket ended
        about = "\n".join([*ticket.notes, *shop_wrote])
        matter_terms = set(terms(without_order(about, ticket.order_id or ticket.id)))
        sentences = split_sentences(text)[:SENTENCES_READ]
        audiences = {self._classify(sentence, ticket, matter_terms) for sentence in sentences}
        audiences.discard(None)
        return "both" if len(audiences) > 1 else next(filter(None, audiences), "agent")

    def _classify(self, sentence: str, ticket: Ticket, matter_terms: set[str]) -> Audience | None:
        """Judge one sentence with no model. Return None for one that asks nothing of anybody."""
        scores = self._classifier.scores(sentence)
        best = INTENTS[max(scores, key=lambda name: scores[name])]
        intent = best.name if scores[best.name] >= best.sure_from else "other"
        is_unsolved = has("unsolved", sentence)
        if has("small_talk", sentence) or (intent in _CONTENT and not is_unsolved):
            return None

        numbers = set(map(normalize_order_id, references(sentence)))
        ours = set(map(normalize_order_id, (ticket.id, ticket.order_id or "")))
        if numbers and ticket.order_id and not numbers & ours and intent not in _UNTELLING:
            return "agent"  # it is about another order
        is_related = bool(numbers & ours or matter_terms.intersection(terms(sentence)))
        if intent not in (*_CONTENT, *_FOR_STAFF, *_UNTELLING):
            return "both" if is_related else "agent"
        # The shop's pages may answer a question that fits no intent.
        may_be_general = raises_an_issue(sentence) and not (is_related or is_unsolved)
        return "both" if may_be_general else "staff"


def _unanswered(transcript: Sequence[SavedTurn]) -> list[SavedTurn]:
    """Return the shop's turns since the customer last said more than small talk."""
    turns: list[SavedTurn] = []
    for turn in transcript:
        if turn.role != "user":
            turns.append(turn)
        elif not has("small_talk", turn.text):
            turns = []
    return turns


def _since_staff_wrote(ticket: Ticket, transcript: Sequence[SavedTurn]) -> list[SavedTurn]:
    """Return the shop's turns from staff's recent words on the ticket, or none if those are old."""
    said = [index for index, turn in enumerate(transcript) if turn.role == "user"]
    start = said[-CHANCES_TO_ANSWER] if len(said) >= CHANCES_TO_ANSWER else 0
    turns = [turn for turn in transcript[start:] if turn.role != "user"]
    return list(dropwhile(lambda turn: turn.trace.get("ticket") != ticket.id, turns))
