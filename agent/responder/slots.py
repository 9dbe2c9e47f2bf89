"""Filling in a tool's arguments from the conversation."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import ToolMessage

from regulars.agent.briefing import Briefing, is_preference
from regulars.memory.lexicon import ATTRIBUTES, MARKERS, has, people_in, same_person
from regulars.memory.messages import Round, text_of
from regulars.memory.records import SELF, Fact
from regulars.memory.statements import names_in, read
from regulars.memory.words import Language, language_of, references, terms


@dataclass(frozen=True)
class Slots:
    rounds: Sequence[Round]
    briefing: Briefing

    @property
    def message(self) -> str:
        return text_of(self.rounds[-1][0])

    @property
    def language(self) -> Language:
        said = [text_of(round_[0]) for round_ in reversed(self.rounds)]
        bought = [item.name for order in self.briefing.orders or () for item in order.items]
        return next(filter(None, map(language_of, said + bought)), "en")

    @property
    def order(self) -> str | None:
        """The order that the message numbers, names by its item, or points back to."""
        known = {order.id.lstrip("#").lower(): order.id for order in self.briefing.orders or ()}
        typed = [word for word in terms(self.message) if word in known]
        if typed or references(self.message):
            return known[typed[0]] if typed else references(self.message)[0]
        said = set(terms(self.message))
        for order in self.briefing.orders or ():
            if any(len(word) > 1 for item in order.items for word in said & set(terms(item.name))):
                return order.id
        return next(self._orders_in_focus(), None) if has("that_order", self.message) else None

    @property
    def own_order(self) -> str | None:
        """`order`, if it is surely the customer's. A wrong number must not stop a ticket."""
        meant = self.order
        return next((o.id for o in self.briefing.orders or () if o.id == meant), None)

    @property
    def person(self) -> str:
        return next((who for who, _ in people_in(self.message, names_in(self._facts))), SELF)

    @property
    def liking(self) -> Fact | None:
        """The remembered taste that bears on the message, if one does."""
        topics = {name for name, kind in ATTRIBUTES.items() if kind.cue.search(self.message)}
        said = set(terms(self.message))
        liked = [
            fact
            for fact in self._facts
            if is_preference(fact) and not fact.negated and same_person(fact.subject, self.person)
        ]
        near = [fact for fact in liked if fact.attribute in topics or said & set(terms(fact.value))]
        vague = not terms(MARKERS["vague"].sub(" ", self.message))
        return next(iter(near or (liked if vague else [])), None)

    @property
    def wish(self) -> str:
        return f"{self.liking.value} {self.message}" if self.liking else self.message

    @property
    def subject_matter(self) -> str:
        """The message; or the one before it, if it says no more than "forget that"."""
        empty = not terms(MARKERS["meta"].sub(" ", self.message))
        return text_of(self.rounds[-2][0]) if empty and len(self.rounds) > 1 else self.message

    @property
    def asks(self) -> bool:
        return has("question", self.message) or has("recollect", self.message)

    @property
    def states_a_fact(self) -> bool:
        return any(s.attribute and not s.hedged for s in read(self.message, self._facts[::-1]))

    @property
    def _facts(self) -> list[Fact]:
        return [record for record in self.briefing.found.records if isinstance(record, Fact)]

    def _orders_in_focus(self) -> Iterator[str]:
        for round_ in reversed(self.rounds[:-1]):
            results = [parsed(m) for m in reversed(round_) if isinstance(m, ToolMessage)]
            yield from (found["order_id"] for found in results if found.get("order_id"))
            yield from reversed(references(text_of(round_[0])))
        folded = self.briefing.summary.references[::-1] if self.briefing.summary else ()
        known = {order.id for order in self.briefing.orders or ()}
        yield from sorted(folded, key=lambda number: number not in known)


def parsed(result: ToolMessage) -> dict[str, Any]:
    """A host's tool may return anything, and a long result is cut short."""
    try:
        value = json.loads(text_of(result))
    except ValueError:
        value = None
    return value if isinstance(value, dict) else {"error": "failed"}
