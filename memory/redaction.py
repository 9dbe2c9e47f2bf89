"""Cutting clauses out of text: what was forgotten for good, and what is no longer true."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar, cast

from regulars.memory.ledger import Page
from regulars.memory.lexicon import ATTRIBUTES
from regulars.memory.records import Episode, Fact, Record, SavedTurn, Summary, Thought, Version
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
    nearly = len(wanted) > 1 and len(wanted & set(terms(clause))) >= max(0.75 * len(wanted), 2)
    return nearly or mentions(clause, bare(phrase))


def as_of_now(record: R, page: Page) -> R:
    """`record` without the clauses that give a value which has since been replaced."""
    if isinstance(record, Fact | Thought):
        return record
    phrases = [
        phrase
        for fact in page.facts
        for version in (*fact.history, *fact.retracted)
        if record.at <= version.valid_until or isinstance(record, Summary)
        if set(record.sources) & set(version.sources) or not set(record.sources) & set(fact.sources)
        for phrase in traces(fact, version, record)
    ]
    return Redaction(phrases, OUTDATED, page.facts).record(record) if phrases else record


def traces(fact: Fact, version: Fact | Version, record: Record) -> list[str]:
    """The phrases of `record` that give away one version of a fact.

    "L" and "coffee" turn up in talk of other things. Outside the turn that stated them, such
    values count only in a clause on the fact's own topic.
    """
    if set(record.sources) & set(version.sources) and isinstance(record, SavedTurn):
        return [version.quote, version.value]
    known = ATTRIBUTES.get(fact.attribute)
    taste = bool(known and (known.liked or known.name == "preference"))
    own_words = isinstance(record, Episode) or (
        isinstance(record, SavedTurn) and record.role == "user"
    )
    short = version.value.isascii() and len(version.value) <= 3
    if not (known and own_words and (taste or short)):
        return [version.quote, version.value]
    cue = ATTRIBUTES["preference"].cue if taste else known.cue
    on_topic = (c for c in clauses(record.text) if mentions(c, version.value) and cue.search(c))
    return [version.quote, *on_topic]
