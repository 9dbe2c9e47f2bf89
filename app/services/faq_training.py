"""What the agent learns from staff: answers to what it failed at, and entries from tickets."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from langchain_core.messages import HumanMessage, SystemMessage
from pydantic import BaseModel
from sqlalchemy import select

from regulars.graphs.container import Container
from regulars.memory.records import SavedTurn
from regulars.shop.knowledge.anonymizing import GAP, bare_question, impersonal, personal_parts
from regulars.shop.knowledge.taught import TaughtAnswers
from regulars.shop.photos.blocks import MARK
from regulars.shop.reply_stats import Failure
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.database.tables import tickets
from regulars.storage.errors import InputError, one_line
from regulars.storage.work.jobs import Job
from regulars.text.cut_marks import unmarked
from regulars.text.resources import quoted
from regulars.text.tokens import shorten
from regulars.text.words import storable, terms

log = logging.getLogger(__name__)

PROPOSE_FAQ = "propose_faq"
SAME_MEANING = 0.8
SAME_WORDS = 0.7
LONGEST_QUESTION = 300
LONGEST_ANSWER = 4000
PROPOSALS_SHOWN = 30

_PROMPT = (Path(__file__).parent / "prompts" / "faq.md").read_text("utf-8")
_IDENTIFYING = ("name", "email", "phone", "address", "invoice_title", "tax_number")


@dataclass(frozen=True)
class UnansweredQuestion:
    """What a customer asked, as they `said` it and with nothing personal, and the failed reply."""

    failure: Failure
    said: SavedTurn
    text: str
    reply: str


class _Entry(BaseModel):
    question: str = ""
    answer: str = ""


class FaqTraining:
    def __init__(self, container: Container) -> None:
        self._home = container.home
        self._memory = container.memory
        self._orders = container.orders
        self._tickets = container.tickets
        self._reply_stats = container.reply_stats
        self._knowledge = container.knowledge
        self._model = container.json_model
        self.taught = TaughtAnswers(container.home, container.knowledge.pages)
        if self._model:
            container.home.worker.handle(PROPOSE_FAQ, self._propose, "learning")

    def questions(self) -> list[list[UnansweredQuestion]]:
        """The questions that failed, the like ones together, and the most asked first."""
        asked = [*filter(None, map(self._question, self._reply_stats.failures()))]
        embedder, texts = self._memory.embedder, [question.text for question in asked]
        vectors = embedder.try_queries(texts) if embedder and texts else None
        groups: dict[int, list[UnansweredQuestion]] = {}
        for at, question in enumerate(asked):
            alike = (
                first
                for first in groups
                if _share_words(texts[first], texts[at])
                or (vectors and vectors[first] @ vectors[at] >= SAME_MEANING)
            )
            groups.setdefault(next(alike, at), []).append(question)
        return sorted(groups.values(), key=len, reverse=True)

    def proposals(self) -> list[Ticket]:
        """The tickets whose `faq` awaits approval."""
        query = select(tickets).where(tickets.c.has_faq).order_by(tickets.c.number.desc())
        return self._tickets.matching(query.limit(PROPOSALS_SHOWN))

    def teach(
        self,
        questions: Sequence[str],
        answer: str,
        *,
        replies: Collection[str] = (),
        ticket: Ticket | None = None,
        replacing: str = "",
    ) -> None:
        """Make it knowledge, and take off the list the failed `replies` or `ticket` that led to it.

        Anything personal is refused, since every visitor may be told it.
        """
        stripped = (storable(question).strip() for question in questions)
        questions = list(dict.fromkeys(filter(None, stripped)))
        answer = storable(answer).strip()
        if not (questions and answer):
            raise InputError("Give both a question and its answer.")
        if len(answer) > LONGEST_ANSWER or max(map(len, questions)) > LONGEST_QUESTION:
            raise InputError(
                f"A question may have {LONGEST_QUESTION} characters, and an answer"
                f" {LONGEST_ANSWER}."
            )
        owners = {one.owner for one in self._reply_stats.failures() if one.id in replies}
        known = [one for owner in owners for one in self._known(owner)]
        if ticket:
            known += self._known(ticket.owner, ticket.order_id)
        personal = personal_parts("\n".join(questions), known)
        personal += personal_parts(answer, known, of_the_shop=True)
        if personal:
            raise InputError(f"Take out {personal[0]!r}: every visitor may be told this.")
        self.taught.add(questions, answer, replacing)
        self.dismiss(replies, ticket)

    def dismiss(self, replies: Collection[str], ticket: Ticket | None) -> None:
        self._reply_stats.mark_resolved(replies)
        if ticket:
            self._tickets.set_faq(ticket, None)

    def learn_from(self, ticket: Ticket) -> None:
        """Have the model propose an entry from a closed ticket, if staff wrote anything on it.

        It is not shown one whose customer has memory off, or has since had anything forgotten.
        """
        if self._model and ticket.owner and ticket.replies:
            self._home.worker.queue(Job(PROPOSE_FAQ, ticket.owner, ticket.id))

    def _propose(self, owner: str, ticket_id: str) -> None:
        ticket = self._tickets.get(ticket_id)
        if not (self._model and ticket.owner):
            return
        if self._memory.reader.privacy(owner).refusal(ticket.opened_at):
            return
        known = [*self._known(owner, ticket.order_id), ticket.id]
        replies = [reply.partition(" ")[2] for reply in ticket.replies]  # each follows its date
        record = {
            "customer": [impersonal(note, known) for note in ticket.notes],
            "staff": [impersonal(reply, known) for reply in replies],
        }
        request = [
            SystemMessage(_PROMPT),
            HumanMessage(shorten(quoted(record), self._model.room // 2)),
        ]
        try:
            entry = self._model.ask(request, _Entry)
        except Exception as error:  # a suggestion is not worth a job that stays failing
            log.warning("No FAQ entry was drawn from %s: %s", ticket.id, one_line(error))
            return
        question = impersonal(storable(entry.question), known).strip()[:LONGEST_QUESTION]
        answer = impersonal(storable(entry.answer), known).strip()
        if question and answer and not self._knowledge.pages.asked_in(question):
            faq = {"question": question, "answer": answer[:LONGEST_ANSWER]}
            self._tickets.set_faq(ticket, faq)

    def _question(self, failure: Failure) -> UnansweredQuestion | None:
        question_turn = None
        for turn in self._memory.reader.transcript(failure.owner, failure.thread_id):
            if turn.role == "user":
                question_turn = turn
            if turn.sources[0] == failure.id and question_turn:
                typed = unmarked(question_turn.text).partition(MARK)[0]
                text = bare_question(typed, self._known(failure.owner))[:LONGEST_QUESTION]
                if not text.strip(GAP):
                    return None
                return UnansweredQuestion(failure, question_turn, text, turn.text)
        return None

    def _known(self, owner: str, order_id: str | None = None) -> list[str]:
        """The names, numbers and addresses by which the customer could be told."""
        if not owner:
            return []
        facts = self._memory.reader.snapshot(owner).facts
        known = [owner, *(fact.value for fact in facts if fact.attribute in _IDENTIFYING)]
        named = self._orders.copy_of(order_id) if order_id else None
        for order in filter(None, [named, *self._orders.copies_of(owner)]):
            details = (order.id, order.buyer_name, order.address, order.email, order.phone)
            known += [*filter(None, details), *(parcel.number for parcel in order.shipments)]
        return known


def _share_words(one: str, other: str) -> bool:
    ours, theirs = set(terms(one)), set(terms(other))
    return one == other or len(ours & theirs) > SAME_WORDS * len(ours | theirs)
