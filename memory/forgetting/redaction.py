"""Cutting clauses out of text: what was forgotten for good, and what is no longer true."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar, cast

from regulars.memory.language.lexicon import ATTRIBUTES
from regulars.memory.language.words import bare, clauses, mentions, plain, terms
from regulars.memory.records import Episode, Fact, Record, SavedTurn, Summary, Thought, Version
from regulars.memory.store.snapshot import Snapshot

FORGOTTEN = "[forgotten]"
OUTDATED = "[outdated]"

_FIELDS = ("text", "event", "cause", "action", "outcome")

R = TypeVar("R", bound=Record)


@dataclass(frozen=True)
class Redaction:
    """Cuts each clause that holds one of `phrases`, unless a fact in `spared` quotes it."""

    phrases: Sequence[str]
    mark: str = FORGOTTEN
    spared: Sequence[Fact] = ()

    def text(self, text: str) -> str:
        parts = clauses(text)
        cut = [
            bare(part) not in (FORGOTTEN, OUTDATED) and self._is_unwanted(part) for part in parts
        ]
        kept = (f"{self.mark} " if gone else part for part, gone in zip(parts, cut, strict=True))
        return "".join(kept).rstrip(" ") if any(cut) else text

    def record(self, record: R) -> R:
        changes: dict[str, object] = {
            name: cut
            for name in _FIELDS
            if hasattr(record, name)
            if (cut := self.text(getattr(record, name))) != getattr(record, name)
        }
        if isinstance(record, Summary):
            changes["references"] = tuple(r for r in record.references if self.text(r) == r)
        if isinstance(record, SavedTurn) and changes and self.mark == FORGOTTEN:
            changes["redacted"] = True
            changes["offered"] = tuple(name for name in record.offered if self.text(name) == name)
        return cast(R, record.model_copy(update=changes)) if changes else record

    def _is_unwanted(self, clause: str) -> bool:
        if not any(_holds(clause, phrase) for phrase in self.phrases):
            return False
        return not any(plain(bare(clause)) == plain(bare(fact.quote)) for fact in self.spared)


def _holds(text: str, phrase: str) -> bool:
    """Whether `text` has one of the phrase's clauses: word for word or, if long, nearly so."""
    words = plain(text)
    return any(
        len(wanted.intersection(terms(text))) >= enough or (part in words and mentions(text, part))
        for part, wanted, enough in _needles(phrase)
    )


@lru_cache(maxsize=4096)
def _needles(phrase: str) -> list[tuple[str, frozenset[str], float]]:
    parts = [(plain(bare(part)), frozenset(terms(part))) for part in clauses(phrase)]
    return [(part, wanted, max(0.75 * len(wanted), 2)) for part, wanted in parts]


def as_of_now(record: R, snapshot: Snapshot) -> R:
    """`record` without the clauses that give a value which has since been replaced."""
    if not snapshot.fact_views.changed or isinstance(record, Fact | Thought):
        return record
    source, shown = snapshot.fact_views.outdated.get(record.id, (None, record))
    if source is not record:
        snapshot.fact_views.outdated[record.id] = (
            record,
            (shown := _without_outdated(record, snapshot)),
        )
    return cast(R, shown)


def _without_outdated(record: R, snapshot: Snapshot) -> R:
    words = " ".join(getattr(record, name, "") for name in _FIELDS)
    phrases: list[str] = []
    for fact in snapshot.fact_views.changed:
        states_the_new_value = not set(record.sources).isdisjoint(fact.sources)
        for old in (*fact.history, *fact.retracted):
            in_its_time = record.at <= old.valid_until or isinstance(record, Summary)
            if not in_its_time or not (_holds(words, old.value) or _holds(words, old.quote)):
                continue
            if set(record.sources) & set(old.sources) or not states_the_new_value:
                phrases += traces(fact, old, record)
    return Redaction(phrases, OUTDATED, snapshot.facts).record(record) if phrases else record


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
