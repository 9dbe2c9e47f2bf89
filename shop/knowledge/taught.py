"""Answers that staff have typed into the console. Each is a row of an FAQ."""

from collections.abc import Callable, Sequence

from sqlalchemy import select

from regulars.shop.knowledge.library import FILE
from regulars.shop.knowledge.passages import (
    STAFF_ANSWER_SOURCES,
    Passage,
    exact_match_term,
    save_passages,
)
from regulars.shop.knowledge.search import PassageSearch
from regulars.storage.database.tables import passages
from regulars.storage.home import Home
from regulars.text.locales import shipped
from regulars.text.locales.detection import language_of


class TaughtAnswers:
    """The FAQ that staff write. Unlike adding a file, adding an answer keeps the demo shop."""

    def __init__(self, home: Home, pages: PassageSearch) -> None:
        self._home = home
        self._pages = pages

    def all(self) -> list[Passage]:
        is_taught = passages.c.origin.in_([FILE + source for source in STAFF_ANSWER_SOURCES])
        with self._home.database.connect() as connection:
            rows = connection.execute(select(passages).where(is_taught).order_by(passages.c.title))
            return [Passage.of(row) for row in rows]

    def add(self, questions: Sequence[str], answer: str, replacing: str = "") -> None:
        """Save an answer to `questions`, which are different wordings of one question.

        It replaces any earlier answer to the first of them, and to the question `replacing`.
        """
        language = shipped(language_of(answer) or language_of(questions[0]))
        source = language.text("source.staff_answers")
        new = Passage(source, questions[0], answer, tuple(questions))
        self._save(lambda answers: [*_without(answers, new.title, replacing), new])
        self._pages.index.embed(None)

    def to_any_of(self, *questions: str) -> list[Passage]:
        """Return the answers that saving or removing these questions would replace."""
        answers = self.all()
        others = _without(answers, *questions)
        return [answer for answer in answers if answer not in others]

    def remove(self, question: str) -> None:
        self._save(lambda known: _without(known, question))

    def _save(self, change: Callable[[list[Passage]], list[Passage]]) -> None:
        with self._home.locks.hold("taught-answers"):
            new = change(self.all())
            with self._home.database.begin() as connection:
                for source in STAFF_ANSWER_SOURCES:
                    save_passages(connection, FILE + source, [p for p in new if p.source == source])


def _without(answers: list[Passage], *questions: str) -> list[Passage]:
    removed = {exact_match_term(question, "?") for question in questions}
    return [passage for passage in answers if exact_match_term(passage.title, "?") not in removed]
