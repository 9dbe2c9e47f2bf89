"""Choosing the language in which code writes to a customer."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from langchain_core.messages import AnyMessage, HumanMessage

from regulars.agent.metadata import LANGUAGE, PENDING
from regulars.llm.messages import text_of
from regulars.memory.records import SavedTurn
from regulars.memory.service.reader import MemoryReader
from regulars.shop.orders.shop import Order
from regulars.text.locales import SOURCE, Language
from regulars.text.locales.codes import base_of, locale_of, script_of
from regulars.text.locales.detection import CHARACTERS_READ, Guess, detect
from regulars.text.locales.languages import Languages
from regulars.text.yes_no import is_bare_answer

MESSAGES_READ = 10
_IN_BRACKETS = re.compile(r"\[[^\[\]]{0,500}\]")
"""What code put in a message: a mask, a mark of forgetting, or a photo's description."""


@dataclass(frozen=True)
class Choice:
    """A conversation's language, and how well it is known."""

    language: Language
    """The language to write in. It is the shop's own if we have no file for `spoken`."""
    spoken: str | None = None
    """The code of the language that the conversation's words show, if they show one."""
    may_become: str | None = None
    """Another language that the newest message hints at, too weakly to change to it."""
    is_open: bool = False
    """Whether the words so far are too few to be sure of any language."""


class LanguageChooser:
    """Reads the language from the customer's words. Where they do not show it, it comes from the
    page or the channel, the customer's earlier conversations, their orders, or the shop's setting.
    """

    def __init__(self, languages: Languages, memory: MemoryReader) -> None:
        self.languages = languages
        self._memory = memory

    def for_turn(
        self, owner: str, messages: Sequence[AnyMessage], hint: str | None, orders: Sequence[Order]
    ) -> Choice:
        """Choose the language of the reply to the last of `messages`."""
        texts, in_use = [], None
        for message in reversed(messages):
            metadata = message.response_metadata
            if isinstance(message, HumanMessage):
                texts.append(text_of(message))
            elif in_use := metadata.get(LANGUAGE):
                break
            elif PENDING in metadata:
                hint = metadata[PENDING]["language"]
        return self._choose(owner, texts, in_use, hint, orders)

    def for_thread(
        self,
        owner: str,
        thread_id: str,
        *,
        new_text: str = "",
        hint: str | None = None,
        orders: Sequence[Order] = (),
    ) -> Language:
        """Choose the language of a message outside any turn. `new_text` is not yet saved."""
        texts, in_use = [new_text], None
        for turn in reversed(self._memory.transcript(owner, thread_id)):
            if turn.role == "user":
                texts.append(turn.text)
            elif in_use := turn.trace.get(LANGUAGE):
                break
        return self._choose(owner, texts, in_use, hint, orders).language

    def spoken_in(
        self, owner: str, turns: Sequence[SavedTurn], orders: Sequence[Order]
    ) -> Language:
        """Return the language that the customer writes in these turns. It may have no messages."""
        texts = [turn.text for turn in reversed(turns) if turn.role == "user"]
        answered_in = next(filter(None, (t.trace.get(LANGUAGE) for t in reversed(turns))), None)
        choice = self._choose(owner, texts, None, answered_in, orders)
        if choice.spoken and locale_of(choice.spoken):
            return Language(choice.spoken, {})
        return choice.language

    def following_the_model(self, choice: Choice, message: str, written: str) -> Choice:
        """Where the customer's `message` was too little to go by, take the model's language."""
        if not (written and (choice.is_open or choice.may_become)):
            return choice
        current = choice.language.code
        guess = self._guess(written, current, ())
        if guess and guess.confidence == "sure":
            is_taken = choice.is_open or guess.code == choice.may_become
            return self._spoken(guess.code, current) if is_taken else choice
        if choice.spoken:
            return choice
        # Neither "annuler 5603" nor "Bien sûr." shows much, but together they do.
        guess = self._guess(f"{written} {message}", current, ())
        if guess and guess.confidence in ("sure", "likely") and self.languages.find(guess.code):
            return self._spoken(guess.code, current)
        return choice

    def _choose(
        self,
        owner: str,
        newest_first: Sequence[str],
        in_use: str | None,
        hint: str | None,
        orders: Sequence[Order],
    ) -> Choice:
        hinted = self.languages.find(hint) if hint else None
        current = in_use or (hinted.code if hinted else self.languages.shop_code)
        guesses = []
        for text in newest_first[:MESSAGES_READ]:
            guess = self._guess(text, current, orders)
            if guess and guess.confidence == "sure":
                return self._spoken(guess.code, current)
            guesses += [guess] if guess else []

        if in_use:
            other = guesses[0].code if guesses and guesses[0].code != in_use else None
            return replace(self._spoken(in_use, current), may_become=other)
        for guess in guesses:
            if guess.confidence == "likely" and self.languages.find(guess.code):
                return replace(self._spoken(guess.code, current), is_open=True)
        newest = guesses[0] if guesses else None
        is_one_word = newest is not None and newest.confidence == "one_word"
        one_word = self.languages.find(newest.code) if newest and is_one_word else None
        language = hinted or one_word or self._from_the_past(owner, orders)
        if newest and not is_one_word:
            language = self._in_the_script_of(newest.code, language)
        return Choice(language, is_open=True)

    def _guess(self, text: str, current: str, orders: Sequence[Order]) -> Guess | None:
        """Guess from the customer's own words, which the names of the goods are not."""
        text = _IN_BRACKETS.sub(" ", text[:CHARACTERS_READ])
        for name in {item.name for order in orders for item in order.items}:
            text = text.replace(name, " ")
        guess = detect(text, current, [language.code for language in self.languages.all()])
        if guess and is_bare_answer(text, self.languages.get(current)):
            return replace(guess, confidence="one_word")
        return guess

    def _spoken(self, code: str, current: str) -> Choice:
        """A text shows only that it is Portuguese, so the region comes from `current`."""
        code = current if base_of(code) == base_of(current) else code
        return Choice(self.languages.get(code), code)

    def _in_the_script_of(self, code: str, preferred: Language) -> Language:
        """Return `preferred`, unless the customer writes in the script of another candidate."""
        candidates = (preferred, self.languages.shop, self.languages.get(SOURCE))
        return next((c for c in candidates if script_of(c.code) == script_of(code)), preferred)

    def _from_the_past(self, owner: str, orders: Sequence[Order]) -> Language:
        """Return the language of the last reply to them, or that of goods in another script."""
        turns = reversed(self._memory.snapshot(owner).turns)
        if last := next(filter(None, (turn.trace.get(LANGUAGE) for turn in turns)), None):
            return self.languages.get(last)
        shop = self.languages.shop
        guess = detect(" ".join(item.name for order in orders[:3] for item in order.items))
        is_foreign = guess and script_of(guess.code) != script_of(shop.code)
        return self.languages.get(guess.code) if guess and is_foreign else shop
