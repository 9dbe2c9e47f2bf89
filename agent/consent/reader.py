"""The reader of every typed answer: to our question, to a host's tool, and to staff."""

from collections.abc import Callable, Sequence

from regulars.agent.consent import grammar
from regulars.agent.consent.grammar import ParsedAnswer
from regulars.agent.consent.phrases import Asked
from regulars.llm.judge import Judge, Meter
from regulars.llm.narrow_questions import agreed_in, confirmation
from regulars.memory.wordlists.lexicon import has
from regulars.text.yes_no import bare_answer, is_bare_ok, is_the_word_yes


class AnswerReader:
    """Code reads a bare yes or no, and the model all else.

    The grammar stands in while there is no model that is up and has passed its trial. If the
    reader is `strict`, only the word "yes" agrees.
    """

    def __init__(
        self, judge: Judge | None, is_resting: Callable[[], bool], *, strict: bool
    ) -> None:
        self._judge = judge
        self._is_resting = is_resting
        self._strict = strict

    def read(
        self,
        text: str,
        asked: Sequence[Asked],
        meter: Meter | None = None,
        aside: str = "",
        requests: Sequence[str] = (),
    ) -> ParsedAnswer:
        """What `text` says to the question about `asked`.

        `aside` is what the agent said just before the question, to which an "ok" may refer.
        `requests` are the messages that raised the question. One that is sent again may be a
        retry, and confirms nothing.
        """
        everything, bare = tuple(range(len(asked))), bare_answer(text)
        if bare is False:
            return ParsedAnswer("no")
        if self._strict:
            return (
                ParsedAnswer("yes", everything) if is_the_word_yes(text) else ParsedAnswer("other")
            )
        if bare:
            return ParsedAnswer("yes", everything)
        if is_bare_ok(text) and all(one.kind != "forget" for one in asked):
            return ParsedAnswer("asks") if aside else ParsedAnswer("yes", everything)

        by_model = self._by_model(text, asked, meter, aside)
        reading = by_model or _by_grammar(text, asked, aside)
        repeats = (grammar.repeats(text, one, asked, exactly=bool(by_model)) for one in requests)
        return ParsedAnswer("asks") if reading.verdict == "yes" and any(repeats) else reading

    def answers_staff(self, text: str, staff_wrote: str, meter: Meter | None = None) -> bool:
        """Whether `text` is a yes or a no to what staff wrote, with or without more."""
        if grammar.opens_with_an_answer(text):
            return True
        reading = self._by_model(text, [Asked("", "", (), question=staff_wrote)], meter, "")
        return reading is not None and reading.verdict in ("yes", "no")

    def _by_model(
        self, text: str, asked: Sequence[Asked], meter: Meter | None, aside: str
    ) -> ParsedAnswer | None:
        if self._judge is None or self._is_resting() or not self._judge.is_trusted():
            return None
        answer = self._judge.ask(confirmation([one.question for one in asked], text, aside), meter)
        if answer is None:
            return None
        if agreed := agreed_in(answer, len(asked)):
            return ParsedAnswer("yes", agreed, "" if answer == "YES" else text)
        if answer == "NO":
            return ParsedAnswer("no")
        return ParsedAnswer("other") if answer == "OTHER" else ParsedAnswer("asks", rest=text)


def _by_grammar(text: str, asked: Sequence[Asked], aside: str) -> ParsedAnswer:
    reading = grammar.read_answer(text, asked)
    if reading.verdict == "unsure" and not grammar.may_be_an_answer(text):
        return ParsedAnswer("other")
    is_to_the_aside = reading.verdict == "yes" and aside and grammar.is_a_mere_ok(text)
    if reading.verdict in ("asks", "unsure") or is_to_the_aside:
        return ParsedAnswer("asks", rest=text if has("question", text) else "")
    return reading
