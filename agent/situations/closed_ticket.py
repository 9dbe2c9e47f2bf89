"""Situation: the customer writes after staff have closed their ticket, and may not be content."""

from collections.abc import Sequence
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


class ClosedTicket(Situation):
    """Reopens a closed ticket if the customer's next message is for staff, or may be.

    A model judges that, or else the responder's classifier. The answer to a plain question of
    staff's needs no judging, and `HandOff` has already passed it on.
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
        return self._ticket_in_question(caller, newest_message_text(messages)) is not None

    def settle(self, caller: Caller, messages: Sequence[AnyMessage], usage: Usage) -> Effect | None:
        text = newest_message_text(messages)
        ticket = self._ticket_in_question(caller, text)
        if ticket is None or caller.draft:
            return None
        if asked_proposal_ids(messages) and opens_with_an_answer(text):
            return None  # it answers our request to confirm

        unanswered = self._unanswered(caller)
        audience = self._audience(text, ticket, unanswered, usage)
        if audience == "agent":
            return None
        self._hand_offs.take_answer(ticket, caller.thread_id, text)
        agent_asked = any(turn.name is None and has("question", turn.text) for turn in unanswered)
        return Effect(
            _INSTRUCTION.format(ticket=ticket.id),
            note=Message("notice.reopened", ticket=ticket.id),
            note_is_the_reply=audience == "staff" and not agent_asked,
            involves_staff=True,
        )

    def _ticket_in_question(self, caller: Caller, text: str) -> Ticket | None:
        """Return the closed ticket that the text names, or that staff last wrote about here."""
        tickets = self._tickets.of(caller.owner)
        closed = {ticket.id: ticket for ticket in tickets if ticket.status == "closed"}
        hand_off = hand_off_of(tickets, caller.thread_id)
        if not closed or (hand_off and hand_off.holds_thread):
            return None
        written_about = [turn.trace.get("ticket", "") for turn in self._unanswered(caller)]
        ids = [*references(text.upper()), *reversed(written_about)]
        return next((closed[id_] for id_ in ids if id_ in closed), None)

    def _unanswered(self, caller: Caller) -> list[SavedTurn]:
        """Return the shop's turns since the customer last said more than small talk."""
        turns: list[SavedTurn] = []
        for turn in self._memory.transcript(caller.owner, caller.thread_id):
            if turn.role != "user":
                turns.append(turn)
            elif not has("small_talk", turn.text):
                turns = []
        return turns

    def _audience(
        self, text: str, ticket: Ticket, unanswered: Sequence[SavedTurn], usage: Usage
    ) -> Audience:
        """Judge whom the message is for. `unanswered` are the turns that it may be answering."""
        on_ticket = [turn for turn in unanswered if turn.trace.get("ticket") == ticket.id]
        if is_bare_answer(text) and unanswered[-1:] != on_ticket[-1:]:
            return "agent"  # who has spoken since
        if bare_answer(text) is not None:
            return "staff"
        shop_wrote = [turn.text for turn in on_ticket]
        answer = self._reader.ask(after_closing(shop_wrote, text), usage.count_question)
        if answer in _AUDIENCES:
            return _AUDIENCES[answer]

        if is_bare_ok(text):  # it may take up an offer, if staff typed anything
            return "staff" if any(turn.name == STAFF for turn in on_ticket) else "agent"
        if not on_ticket and raises_an_issue(text) and not has("unsolved", text):
            return "agent"  # it only asks how an older ticket ended
        matter = "\n".join([*ticket.notes, *shop_wrote])
        matter_terms = set(terms(without_order(matter, ticket.order_id or ticket.id)))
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
