"""Teaching the agent FAQ entries: staff's answers to failed questions, and entries from tickets."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from langchain_core.messages import HumanMessage, SystemMessage
from pydantic import BaseModel
from sqlalchemy import select

from regulars.agent.metadata import LANGUAGE
from regulars.graphs.container import Container
from regulars.memory.records import SavedTurn
from regulars.shop.knowledge.anonymizing import (
    GAP,
    anonymize,
    anonymize_question,
    known_details_in,
    personal_parts,
)
from regulars.shop.knowledge.personal_data import people_in
from regulars.shop.knowledge.taught import TaughtAnswers
from regulars.shop.photos.blocks import PHOTO_MARK
from regulars.shop.reply_stats import FailedReply
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.database.tables import tickets
from regulars.storage.errors import InputError, one_line
from regulars.storage.work.jobs import Job
from regulars.text.contacts import emails_in, possible_phones_in
from regulars.text.cut_marks import strip_cut_marks
from regulars.text.locales import Message
from regulars.text.resources import prompt_json
from regulars.text.tokens import shorten
from regulars.text.words import storable, terms
from regulars.text.yes_no import is_bare_answer

log = logging.getLogger(__name__)

PROPOSE_FAQ = "propose_faq"
"""The kind of job that drafts an FAQ entry from a closed ticket."""
MIN_SIMILARITY = 0.8
"""The similarity of their embeddings at which two questions are grouped."""
MIN_WORD_OVERLAP = 0.7
"""The share of their words that two questions must have in common to be grouped."""
LONGEST_QUESTION = 300
LONGEST_ANSWER = 4000
PROPOSALS_SHOWN = 30

_PROMPT = (Path(__file__).parent / "prompts" / "faq.md").read_text("utf-8")
_IDENTIFYING = ("name", "email", "phone", "address", "invoice_title", "tax_number")
"""The attributes of facts whose values identify a customer."""


@dataclass(frozen=True)
class UnansweredQuestion:
    """A customer's question that the agent failed to answer."""

    failure: FailedReply
    said: SavedTurn
    """The customer's turn, as it was saved."""
    text: str
    """The question, with personal details removed."""
    reply: str
    """The text of the reply that failed."""
    held_back: Sequence[str]
    """The sentences that its check kept from the customer."""


class LooksPersonalError(InputError):
    """An entry has `details` that look personal, of which `theirs` are the customer's own."""

    def __init__(self, details: Sequence[str], theirs: Sequence[str]) -> None:
        message = Message("error.faq.personal", details=[*map(repr, details)])
        if theirs:
            message = Message("error.faq.theirs", theirs=[*map(repr, theirs)], warning=message)
        super().__init__(message)
        self.details = details


class _Entry(BaseModel):
    question: str = ""
    answer: str = ""


class FaqTraining:
    """Lists what the agent could not answer, and adds staff's answers to its knowledge."""

    def __init__(self, container: Container) -> None:
        self._home = container.home
        self._memory = container.memory
        self._languages = container.languages
        self._orders = container.orders
        self._directory = container.directory
        self._tickets = container.tickets
        self._reply_stats = container.reply_stats
        self._knowledge = container.knowledge
        self._model = container.json_model
        self.taught = TaughtAnswers(container.home, container.knowledge.pages)
        if self._model:
            container.home.worker.handle(PROPOSE_FAQ, self._propose, "learning")

    def questions(self) -> list[list[UnansweredQuestion]]:
        """Return the failed questions in groups of similar ones, the largest group first."""
        unanswered = [*filter(None, map(self._question_behind, self._reply_stats.failures()))]
        embedder, texts = self._memory.embedder, [question.text for question in unanswered]
        vectors = embedder.try_queries(texts) if embedder and texts else None

        def is_alike(one: int, other: int) -> bool:
            if (
                embedder
                and vectors
                and embedder.compare(vectors[one], vectors[other]) >= MIN_SIMILARITY
            ):
                return True
            return _share_words(texts[one], texts[other])

        groups: dict[int, list[UnansweredQuestion]] = {}
        for index, question in enumerate(unanswered):
            similar_groups = (first for first in groups if is_alike(first, index))
            groups.setdefault(next(similar_groups, index), []).append(question)
        return sorted(groups.values(), key=len, reverse=True)

    def proposals(self) -> list[Ticket]:
        """Return the tickets with a drafted FAQ entry that awaits approval, newest first."""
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
        allowed: Collection[str] = (),
    ) -> None:
        """Add an FAQ entry, and dismiss the failed `replies` (ids) or `ticket` that led to it.

        `replacing` names an earlier entry that it replaces. Any visitor may be shown the entry, so
        it is refused if something in it looks personal, unless staff have `allowed` just that.
        """
        stripped = (storable(question).strip() for question in questions)
        questions = list(dict.fromkeys(filter(None, stripped)))
        answer = storable(answer).strip()
        if not (questions and answer):
            raise InputError(Message("error.faq.incomplete"))
        if len(answer) > LONGEST_ANSWER or max(map(len, questions)) > LONGEST_QUESTION:
            raise InputError(
                Message("error.faq.too_long", question=LONGEST_QUESTION, answer=LONGEST_ANSWER)
            )
        owners = {item.owner for item in self._reply_stats.failures() if item.id in replies}
        identifiers = [item for owner in owners for item in self._identifiers_of(owner)]
        if ticket:
            identifiers += self._identifiers_of(ticket.owner, ticket.order_id)
        contacts = self._customers_contacts_in(answer)
        identifiers += contacts
        edited = [entry for entry in self.taught.all() if entry.title == replacing]
        public = [
            part for old in edited for part in _personal_in(old.questions, old.text, contacts)
        ]
        personal = [
            one for one in _personal_in(questions, answer, identifiers) if one not in public
        ]
        if not {*personal} <= {*allowed}:
            theirs = known_details_in("\n".join([*questions, answer]), identifiers)
            raise LooksPersonalError(personal, [*dict.fromkeys(theirs)])
        self.taught.add(questions, answer, replacing)
        self.dismiss(replies, ticket)

    def dismiss(self, replies: Collection[str], ticket: Ticket | None) -> None:
        """Take the failed `replies` (ids), and the ticket's drafted entry, off staff's list."""
        self._reply_stats.mark_resolved(replies)
        if ticket:
            self._tickets.set_faq(ticket, None)

    def learn_from(self, ticket: Ticket) -> None:
        """Queue a job that drafts an FAQ entry from a closed ticket, if staff replied on it.

        The model is not shown a ticket whose customer has memory off, or has since had anything
        forgotten.
        """
        if self._model and ticket.owner and ticket.replies:
            self._home.worker.queue(Job(PROPOSE_FAQ, ticket.owner, ticket.id))

    def _propose(self, owner: str, ticket_id: str) -> None:
        """Have the model draft an entry from the redacted ticket, and save it for approval."""
        ticket = self._tickets.get(ticket_id)
        if not (self._model and ticket.owner):
            return
        if self._memory.reader.privacy(owner).reason_to_exclude(ticket.opened_at):
            return
        identifiers = [*self._identifiers_of(owner, ticket.order_id), ticket.id]
        replies = [reply.partition(" ")[2] for reply in ticket.replies]  # each follows its date
        record = {
            "customer": [anonymize(note, identifiers) for note in ticket.notes],
            "staff": [anonymize(reply, identifiers) for reply in replies],
        }
        request = [
            SystemMessage(_PROMPT),
            HumanMessage(shorten(prompt_json(record), self._model.room // 2)),
        ]
        try:
            entry = self._model.ask(request, _Entry)
        except Exception as error:  # a draft is optional, so the job is not retried
            log.warning("No FAQ entry was drawn from %s: %s", ticket.id, one_line(error))
            return
        question = anonymize(storable(entry.question), identifiers).strip()[:LONGEST_QUESTION]
        answer = anonymize(storable(entry.answer), identifiers).strip()
        if question and answer and not self._knowledge.pages.asked_in(question):
            faq = {"question": question, "answer": answer[:LONGEST_ANSWER]}
            self._tickets.set_faq(ticket, faq)

    def _question_behind(self, failure: FailedReply) -> UnansweredQuestion | None:
        """Find the question that a failed reply answered. None if it is gone or has no text.

        A bare yes or no asks nothing, so the question is the message before it.
        """
        turns = self._memory.reader.transcript(failure.owner, failure.thread_id)
        traces = (turn.trace for turn in turns if turn.turn_id == failure.id)
        language = self._languages.get(next(traces, {}).get(LANGUAGE))
        question_turn = None
        for turn in turns:
            if turn.role == "user" and not is_bare_answer(turn.text, language):
                question_turn = turn
            if turn.turn_id == failure.id and question_turn:
                message_text = strip_cut_marks(question_turn.text).partition(PHOTO_MARK)[0]
                text = anonymize_question(message_text, self._identifiers_of(failure.owner))[
                    :LONGEST_QUESTION
                ]
                if not text.strip(GAP):
                    return None
                return UnansweredQuestion(failure, question_turn, text, turn.text, turn.held_back)
        return None

    def _customers_contacts_in(self, text: str) -> list[str]:
        """Return the emails and phone numbers in `text` that belong to any customer."""
        return [
            contact
            for contact in dict.fromkeys([*emails_in(text), *possible_phones_in(text)])
            if self._directory.with_contact(contact) or self._directory.similar_ids(contact)
        ]

    def _identifiers_of(self, owner: str, order_id: str | None = None) -> list[str]:
        """Return the names, numbers and addresses that could identify the customer."""
        if not owner:
            return []
        facts = self._memory.reader.snapshot(owner).facts
        identifiers = [owner, *(fact.value for fact in facts if fact.attribute in _IDENTIFYING)]
        named_order = self._orders.copy_of(order_id) if order_id else None
        for order in filter(None, [named_order, *self._orders.copies_of(owner)]):
            details = (order.id, order.buyer_name, order.address, order.email, order.phone)
            identifiers += [*filter(None, details), *(parcel.number for parcel in order.shipments)]
        return identifiers


def _personal_in(questions: Sequence[str], answer: str, known: Collection[str]) -> list[str]:
    """Return what looks personal in an entry. Its answer may have the shop's own contacts."""
    parts = personal_parts("\n".join(questions), known)
    parts += personal_parts(answer, known, of_the_shop=True)
    parts += sorted(people_in("", answer))
    details = dict.fromkeys(" ".join(part.split()) for part in parts)
    pieces = {word for detail in details if " " in detail for word in detail.split()}
    return [detail for detail in details if detail not in pieces]


def _share_words(first: str, second: str) -> bool:
    """Whether two questions are made of mostly the same words."""
    first_terms, second_terms = set(terms(first)), set(terms(second))
    return first == second or len(first_terms & second_terms) > MIN_WORD_OVERLAP * len(
        first_terms | second_terms
    )
