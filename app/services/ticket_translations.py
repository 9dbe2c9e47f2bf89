"""Translating for staff: what a customer wrote, and a reply to them. Nothing is stored."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from regulars.app.services.changed_figures import figures_not_in
from regulars.app.services.translator import GROWTH, Translator, UnusableTranslationError
from regulars.graphs.container import Container
from regulars.llm.choose import ChatModel
from regulars.memory.records import SavedTurn
from regulars.shop.tickets.ticket import Ticket
from regulars.storage.errors import InputError
from regulars.text.locales import Language, Message, Number
from regulars.text.sentences import split_sentences
from regulars.text.tokens import count_tokens

LONGEST_TEXT = 10_000

_PROMPT = (Path(__file__).parent / "prompts" / "translation.md").read_text("utf-8")


@dataclass(frozen=True)
class Translation:
    """A model's translation of `original` into `language`, and how their figures differ."""

    original: str
    text: str
    language: Language

    @property
    def lost(self) -> list[str]:
        """The numbers, dates, links and codes that only the original has."""
        return figures_not_in(self.text, self.original)

    @property
    def added(self) -> list[str]:
        """Those that only the translation has."""
        return figures_not_in(self.original, self.text)


class TicketTranslations:
    """Translates a ticket's texts into the shop's language, and replies into the customer's."""

    def __init__(self, container: Container, model: ChatModel) -> None:
        self._translator = Translator(model, container.budget)
        self._languages = container.languages
        self._chooser = container.language_chooser
        self._messenger = container.messenger
        self._orders = container.orders

    def customers_language(self, ticket: Ticket, transcript: Sequence[SavedTurn]) -> Language:
        """Return the language that the customer writes, whether or not we have messages in it."""
        if not ticket.owner:
            return self._languages.shop
        orders = self._orders.copies_of(ticket.owner)
        return self._chooser.spoken_in(ticket.owner, transcript, orders)

    def of_message(self, ticket: Ticket, turn_id: str) -> Translation:
        """Translate one of the customer's messages on the ticket."""
        for turn in self._messenger.ticket_transcript(ticket):
            if turn.id == turn_id and turn.role == "user":
                return self._for_staff(turn.text)
        raise InputError(Message("error.translation.message_gone"))

    def of_notes(self, ticket: Ticket) -> Translation:
        return self._for_staff("\n\n".join(ticket.notes))

    def of_reply(self, ticket: Ticket, text: str) -> Translation:
        """Translate staff's reply. The model is shown no word of the customer's to sway it."""
        transcript = self._messenger.ticket_transcript(ticket)
        return self._translate(text, self.customers_language(ticket, transcript))

    def _for_staff(self, text: str) -> Translation:
        return self._translate(text, Language(self._languages.shop_code, {}))

    def _translate(self, text: str, language: Language) -> Translation:
        text = text.strip()
        if not text:
            raise InputError(Message("error.translation.empty"))
        if len(text) > LONGEST_TEXT:
            raise InputError(Message("error.translation.too_long", most=Number(LONGEST_TEXT)))
        translated = ""
        for piece in _pieces(text, self._translator.answer_tokens // GROWTH):
            data = {"into": f"{language.english_name} ({language.code})", "text": piece.strip()}
            answer = self._translator.ask(_PROMPT, data).get("translation")
            if not answer:
                raise UnusableTranslationError(Message("error.translation.unusable"))
            translated += f"{answer}\n"
        return Translation(text, translated.strip(), language)


def _pieces(text: str, most_tokens: int) -> list[str]:
    """Split a text between its sentences, so that each piece's translation fits in an answer."""
    pieces, tokens = [""], 0
    for sentence in split_sentences(text):
        size = count_tokens(sentence)
        if tokens + size > most_tokens and pieces[-1].strip() and sentence.strip():
            pieces.append("")
            tokens = 0
        pieces[-1] += sentence
        tokens += size
    return pieces
