"""Cutting clauses out of text: what was forgotten for good, and what is no longer true."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar, cast

from regulars.memory.ledger import Page
from regulars.memory.records import Episode, Fact, Record, SavedTurn, Summary, Thought
from regulars.memory.words import bare, clauses, mentions, plain, terms, without_clauses

FORGOTTEN = "[forgotten]"
OUTDATED = "[outdated]"

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Redaction:
    """Cuts each clause that holds one of `phrases`, unless a fact in `spared` quotes it."""

    phrases: Sequence[str]
    mark: str = FORGOTTEN
    spared: Sequence[Fact] = ()

    def text(self, text: str) -> str:
        cut = without_clauses(text, self._is_unwanted, self.mark)
        return cut if cut.count(self.mark) > text.count(self.mark) else text

    def record(self, record: R) -> R:
        fields = (
            ("text", "event", "cause", "action", "outcome")
            if isinstance(record, Episode)
            else ("text",)
        )
        changes: dict[str, object] = {
            name: cut
            for name in fields
            if (cut := self.text(getattr(record, name))) != getattr(record, name)
        }
        if isinstance(record, Summary):
            changes["references"] = tuple(r for r in record.references if self.text(r) == r)
        if isinstance(record, SavedTurn) and changes and self.mark == FORGOTTEN:
            changes["redacted"] = True
            changes["offered"] = tuple(name for name in record.offered if self.text(name) == name)
        return cast(R, record.model_copy(update=changes)) if changes else record

    def _is_unwanted(self, clause: str) -> bool:
        if not any(_holds(clause, part) for phrase in self.phrases for part in clauses(phrase)):
            return False
        return not any(plain(bare(clause)) == plain(bare(fact.quote)) for fact in self.spared)


def _holds(clause: str, phrase: str) -> bool:
    """Word for word or, for a longer phrase, nearly so."""
    wanted = set(terms(phrase))
    nearly = len(wanted) > 1 and len(wanted & set(terms(clause))) >= 0.66 * len(wanted)
    return nearly or mentions(clause, bare(phrase))


def as_of_now(record: R, page: Page) -> R:
    """`record` without the clauses that give a value which has since been replaced."""
    if isinstance(record, Fact | Thought):
        return record
    phrases = [
        phrase
        for fact in page.facts
        for version in (*fact.history, *fact.retracted)
        for phrase in _outdated(record, fact, version.value, version.quote, version.sources)
        if record.at <= version.valid_until or isinstance(record, Summary)
    ]
    return Redaction(phrases, OUTDATED, page.facts).record(record) if phrases else record


def _outdated(
    record: Record, fact: Fact, value: str, quote: str, sources: Sequence[str]
) -> list[str]:
    if set(record.sources) & set(fact.sources) and not set(record.sources) & set(sources):
        return []
    return [quote, value] if set(record.sources) & set(sources) else [value]
