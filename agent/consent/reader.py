"""Interpreting typed answers: to our request to confirm, to a host's tool, and to staff."""

from collections.abc import Callable, Sequence

from regulars.agent.consent import grammar
from regulars.agent.consent.grammar import ParsedAnswer
from regulars.agent.consent.phrases import AskedChange
from regulars.llm.judge import Judge, Meter
from regulars.llm.narrow_questions import NarrowQuestion, agreed_indexes, confirmation
from regulars.memory.wordlists.lexicon import has
from regulars.text.locales import Language
from regulars.text.locales.codes import base_of
from regulars.text.locales.files import WORD_LIST_CODES
from regulars.text.yes_no import bare_answer, is_bare_ok, is_the_word_yes

LONGEST_MERE_ANSWER = 60


class AnswerReader:
    """Interprets a typed answer: code reads a bare yes or no, and the model reads the rest.

    The grammar is used when there is no model that is available and has passed its trial. If the
    reader is `strict`, only the word "yes" agrees.
    """

    def __init__(self, judge: Judge | None, is_paused: Callable[[], bool], *, strict: bool) -> None:
        self._judge = judge
        self._is_paused = is_paused
        self._strict = strict

    def read(
        self,
        text: str,
        asked: Sequence[AskedChange],
        meter: Meter | None = None,
        aside: str = "",
        requests: Sequence[str] = (),
        language: Language | None = None,
    ) -> ParsedAnswer:
        """Parse `text` as the answer to the question about the changes in `asked`.

        `meter` counts the tokens of a model call. `aside` is what the agent said just before the
        question, to which an "ok" may refer. `requests` are the messages that led to the question.
        Sending one of them again confirms nothing, since it may be a retry. `language` is the
        question's.
        """
        everything = tuple(range(len(asked)))
        bare = bare_answer(text, language)  # None unless it is a bare yes or no
        if bare is False:
            return ParsedAnswer("no")
        if self._strict:
            agrees = is_the_word_yes(text, language)
            return ParsedAnswer("yes", everything) if agrees else ParsedAnswer("other")
        if bare:
            return ParsedAnswer("yes", everything)
        if is_bare_ok(text, language) and all(change.kind != "forget" for change in asked):
            return ParsedAnswer("asks") if aside else ParsedAnswer("yes", everything)

        by_model = self._by_model(text, asked, meter, aside)
        reading = by_model or _by_grammar(text, asked, aside, language)
        repeats = (
            grammar.repeats_request(text, request, asked, exactly=bool(by_model))
            for request in requests
        )
        return ParsedAnswer("asks") if reading.verdict == "yes" and any(repeats) else reading

    def answers_staff(self, text: str, staff_wrote: str, meter: Meter | None = None) -> bool:
        """Whether `text` is a yes or a no to what staff wrote, with or without more."""
        if grammar.opens_with_an_answer(text):
            return True
        reading = self._by_model(text, [AskedChange("", "", (), question=staff_wrote)], meter, "")
        return reading is not None and reading.verdict in ("yes", "no")

    def ask(self, question: NarrowQuestion, meter: Meter | None) -> str | None:
        """Return the model's answer to a narrow question, or None if no trusted model answers."""
        if self._judge is None or self._is_paused() or not self._judge.is_trusted():
            return None
        return self._judge.ask(question, meter)

    def _by_model(
        self, text: str, asked: Sequence[AskedChange], meter: Meter | None, aside: str
    ) -> ParsedAnswer | None:
        """Ask the model whether `text` agrees. Return None if no trusted model answers."""
        answer = self.ask(confirmation([change.question for change in asked], text, aside), meter)
        if answer is None:
            return None
        if agreed := agreed_indexes(answer, len(asked)):
            return ParsedAnswer("yes", agreed, "" if answer == "YES" else text)
        if answer == "NO":
            return ParsedAnswer("no")
        return ParsedAnswer("other") if answer == "OTHER" else ParsedAnswer("asks", rest=text)


def _by_grammar(
    text: str, asked: Sequence[AskedChange], aside: str, language: Language | None
) -> ParsedAnswer:
    """Parse the answer with no model, turning "unsure" into "asks" or "other"."""
    if language and base_of(language.code) not in WORD_LIST_CODES:
        # It may well be a yes, so ask again. A long message may also hold another request.
        return ParsedAnswer("asks", rest=text if len(text) > LONGEST_MERE_ANSWER else "")
    reading = grammar.read_answer(text, asked)
    if reading.verdict == "unsure" and not grammar.may_be_an_answer(text):
        return ParsedAnswer("other")
    is_to_the_aside = reading.verdict == "yes" and aside and grammar.is_a_mere_ok(text)
    if reading.verdict in ("asks", "unsure") or is_to_the_aside:
        return ParsedAnswer("asks", rest=text if has("question", text) else "")
    return reading
