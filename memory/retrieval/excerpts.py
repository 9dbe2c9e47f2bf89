"""Splitting a customer's facts and turns into pieces that could answer a question about them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from regulars.memory.records import Fact, SavedTurn
from regulars.memory.wordlists.lexicon import CONJUNCTION, asks_to_forget, has
from regulars.memory.wordlists.statements import Statement, parse_statements
from regulars.text.cut_marks import MARKS
from regulars.text.masking import MASK
from regulars.text.words import normalize_text, terms


@dataclass(frozen=True)
class Excerpt:
    """A candidate answer: a fact, or consecutive clauses of a turn that gave no fact.

    Its flags mean what they do in a `Statement`.
    """

    text: str
    subject: str
    record: Fact | SavedTurn
    around: str = ""
    """The text of the whole turn that it came from."""
    personal: bool = True
    question: bool = False
    changes: bool = False
    exceptional: bool = False
    """Whether it holds for one occasion only, though the question is about the usual case."""

    @property
    def fact(self) -> Fact | None:
        return self.record if isinstance(self.record, Fact) else None


def excerpts(facts: Sequence[Fact], turns: Sequence[SavedTurn], *, once: bool) -> list[Excerpt]:
    """Return the pieces of `facts` and `turns` that still hold. `once` includes exceptions."""
    parsed_turns = [
        (turn, parse_statements(turn.own_words, facts))
        for turn in sorted(turns, key=lambda t: t.position)
    ]
    quotes = {normalize_text(fact.quote) for fact in facts}
    turn_texts = {turn.turn_id: turn.text for turn in turns}
    pieces = [
        Excerpt(
            fact.text,
            fact.subject,
            fact,
            around=turn_texts.get(fact.sources[-1], "") if fact.sources else "",
            changes=bool(fact.history),
        )
        for fact in facts
        if fact.certainty == "stated" and (once or not fact.scope)
    ]
    for index, (turn, statements) in enumerate(parsed_turns):
        gone = [
            s.quote for _, later in parsed_turns[index + 1 :] for s in later if has("gone", s.quote)
        ]
        usable = [_still_true(s, gone) if _is_usable(s, quotes) else None for s in statements]
        pieces += _runs(turn, usable, once or has("problem", turn.text))
    return pieces


def _is_usable(statement: Statement, quotes: set[str]) -> bool:
    """Whether a clause could be an answer, and is not among the facts' `quotes` already."""
    return not (
        statement.hedged
        or normalize_text(statement.quote) in quotes
        or any(mark in statement.quote for mark in (*MARKS, MASK))
        or any(has(marker, statement.quote) for marker in ("small_talk", "authority"))
        or asks_to_forget(statement.quote)
        or (statement.question and has("recollect", statement.quote))
    )


def _still_true(statement: Statement, gone: Sequence[str]) -> Statement | None:
    """Return the statement without the things that later clauses say are `gone`, or None.

    Of "a bike and a scooter", only the scooter is left once the bike is sold.
    """
    lost = {term for words in gone for term in terms(words) if len(term) > 1}
    if lost.isdisjoint(terms(statement.quote)):
        return statement
    left = [part for part in CONJUNCTION.split(statement.quote) if lost.isdisjoint(terms(part))]
    return replace(statement, quote=left[-1], changes=True) if left and terms(left[-1]) else None


def _runs(turn: SavedTurn, statements: Sequence[Statement | None], once: bool) -> Iterator[Excerpt]:
    """Yield an excerpt for each run of clauses that belong together. A None ends a run."""
    run: list[Statement] = []
    for statement in (*statements, None):
        if run and (statement is None or _run_key(statement) != _run_key(run[0])):
            start = turn.text.find(run[0].quote)
            end = turn.text.find(run[-1].quote, start) + len(run[-1].quote)
            yield Excerpt(
                turn.text[start:end],
                run[0].subject,
                turn,
                around=turn.text,
                exceptional=not once and any(s.occasional for s in run),
                personal=any(s.personal for s in run),
                question=run[0].question,
                changes=any(s.changes or s.corrects for s in run),
            )
            run = []
        if statement:
            run.append(statement)


def _run_key(statement: Statement) -> tuple[str, int, bool]:
    return statement.subject, statement.sentence, statement.question
