"""The customer's own words, cut into the pieces that could answer a question about them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from regulars.memory.records import Fact, SavedTurn
from regulars.memory.wordlists.lexicon import CONJUNCTION, asks_to_forget, has
from regulars.memory.wordlists.statements import Statement, read
from regulars.text.cut_marks import MARKS
from regulars.text.masking import MASK
from regulars.text.words import normalize_text, terms


@dataclass(frozen=True)
class Excerpt:
    """A fact, or else a run of clauses that no fact was made from. `around` is its whole turn."""

    text: str
    subject: str
    record: Fact | SavedTurn
    around: str = ""
    personal: bool = True
    question: bool = False
    changes: bool = False
    exceptional: bool = False

    @property
    def fact(self) -> Fact | None:
        return self.record if isinstance(self.record, Fact) else None


def excerpts(facts: Sequence[Fact], turns: Sequence[SavedTurn], *, once: bool) -> list[Excerpt]:
    """The pieces of `facts` and `turns` that still hold. `once` also takes exceptions."""
    said = [(turn, read(turn.text, facts)) for turn in sorted(turns, key=lambda t: t.position)]
    quotes = {normalize_text(fact.quote) for fact in facts}
    whole = {turn.sources[0]: turn.text for turn in turns}
    found = [
        Excerpt(
            fact.text,
            fact.subject,
            fact,
            around=whole.get(fact.sources[-1], "") if fact.sources else "",
            changes=bool(fact.history),
        )
        for fact in facts
        if fact.certainty == "stated" and (once or not fact.scope)
    ]
    for at, (turn, statements) in enumerate(said):
        gone = [s.quote for _, later in said[at + 1 :] for s in later if has("gone", s.quote)]
        usable = [_still_true(s, gone) if _is_usable(s, quotes) else None for s in statements]
        found += _runs(turn, usable, once or has("problem", turn.text))
    return found


def _is_usable(said: Statement, quotes: set[str]) -> bool:
    return not (
        said.hedged
        or normalize_text(said.quote) in quotes
        or any(mark in said.quote for mark in (*MARKS, MASK))
        or any(has(marker, said.quote) for marker in ("small_talk", "authority"))
        or asks_to_forget(said.quote)
        or (said.question and has("recollect", said.quote))
    )


def _still_true(said: Statement, gone: Sequence[str]) -> Statement | None:
    """The statement without what has `gone` since.

    Of "a bike and a scooter", only the scooter is left once the bike is sold.
    """
    lost = {term for words in gone for term in terms(words) if len(term) > 1}
    if lost.isdisjoint(terms(said.quote)):
        return said
    left = [part for part in CONJUNCTION.split(said.quote) if lost.isdisjoint(terms(part))]
    return replace(said, quote=left[-1], changes=True) if left and terms(left[-1]) else None


def _runs(turn: SavedTurn, statements: Sequence[Statement | None], once: bool) -> Iterator[Excerpt]:
    run: list[Statement] = []
    for said in (*statements, None):
        if run and (said is None or _kind(said) != _kind(run[0])):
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
        if said:
            run.append(said)


def _kind(said: Statement) -> tuple[str, int, bool]:
    return said.subject, said.sentence, said.question
