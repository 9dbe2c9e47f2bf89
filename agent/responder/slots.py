"""Filling in a tool's arguments from the conversation."""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from langchain_core.messages import ToolMessage

from regulars.agent.answers import is_yes
from regulars.agent.briefing import Briefing, is_preference
from regulars.agent.responder.intents import DATA
from regulars.memory.language.lexicon import ATTRIBUTES, MARKERS, has, people_in, same_person
from regulars.memory.language.resources import load_yaml
from regulars.memory.language.statements import names_in
from regulars.memory.language.words import Language, clauses, mentions, references, terms
from regulars.memory.messages import Round, text_of
from regulars.memory.records import SELF, Fact
from regulars.memory.service import tells_a_fact
from regulars.tools.orders.shop import Order, loose
from regulars.tools.tickets.hand_offs import has_contact

AWAITS = "awaits"
CUES = {
    name: re.compile(source.replace("\n", ""), re.IGNORECASE | re.ASCII)
    for name, source in load_yaml(DATA / "cues.yaml").items()
}
_IN_ENGLISH = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {
    word: n
    for words in (_IN_ENGLISH, "一二三四五六七八九十", "一两")
    for n, word in enumerate(words, 1)
}
_ORDER_WORD = re.compile(r"订单|\border\b", re.IGNORECASE)


@dataclass(frozen=True)
class Slots:
    """The values that the conversation gives for a tool's arguments."""

    rounds: Sequence[Round]
    briefing: Briefing

    @property
    def message(self) -> str:
        """What is to be answered: the newest message, less a yes or no that it begins with."""
        return self.briefing.answer.rest or text_of(self.rounds[-1][0])

    @property
    def language(self) -> Language:
        return self.briefing.language

    @property
    def awaited(self) -> dict[str, Any]:
        """The intent whose argument the last reply asked for, and the arguments so far."""
        past = self.rounds[:-1]
        return dict(past[-1][-1].response_metadata.get(AWAITS, {})) if past else {}

    @property
    def order(self) -> str | None:
        """The order that the message numbers, names by its item, picks, or points back to."""
        known = {loose(order.id): order.id for order in self.briefing.orders or ()}
        message = self.message.replace(self.address or "\0", " ")
        if typed := self.numbered_orders:
            return typed[0]
        if self.awaited.get("intent") == "address" and self.address:
            return (
                next(iter(offered), None) if len(offered := self.awaited["offered"]) == 1 else None
            )
        if numbers := _numbers(message):
            return known.get(loose(numbers[0]), numbers[0])
        if picked := self._picked():
            return picked
        said = {word for word in terms(message) if len(word) > 1}
        shared = {
            order.id: len(said & {word for item in order.items for word in terms(item.name)})
            for order in self.briefing.orders or ()
        }
        if any(shared.values()):
            return max(shared, key=lambda number: shared[number])
        return next(self._orders_in_focus(), None) if has("that_order", message) else None

    @property
    def numbered_orders(self) -> list[str]:
        known = {loose(order.id): order.id for order in self.briefing.orders or ()}
        words = terms(self.message.replace(self.address or "\0", " "))
        return list(dict.fromkeys(known[word] for word in words if word in known))

    @property
    def unshipped(self) -> list[Order]:
        return [o for o in self.briefing.orders or () if o.status in ("unpaid", "paid")]

    @property
    def moved(self) -> bool:
        """Whether they give a new street address while an order is still to go to the old one."""
        return bool(self.unshipped and self.address and has("change", self.message))

    @property
    def items(self) -> list[str] | None:
        """Those of the order's items that the message names, or else does not keep."""
        kept = found("but_keep", self.message) or ""
        order = next((o for o in self.briefing.orders or () if o.id == self.order), None)
        names = [item.name for item in order.items] if order else []

        def named_in(words: str) -> list[str]:
            said = {word for word in terms(words) if len(word) > 1}
            return [name for name in names if said & set(terms(name))]

        wanted = named_in(self.message.replace(kept or "\0", ""))
        return wanted or ([name for name in names if name not in named_in(kept)] if kept else None)

    @property
    def quantities(self) -> list[int] | None:
        """How many units, if the message counts them and they can be of only one item."""
        order = next((o for o in self.briefing.orders or () if o.id == self.order), None)
        count = (found("count", self.message) or "").lower()
        if not count or (order and len(self.items or order.items) != 1):
            return None
        return [int(count) if count.isdigit() else _COUNTS[count]]

    @property
    def faulty(self) -> bool | None:
        message = self.message[:1000]
        return (
            bool(CUES["faulty"].search(message) and not CUES["not_faulty"].search(message)) or None
        )

    @property
    def order_to_hurry(self) -> str | None:
        """`order`, or else the only one that is awaited."""
        awaited = [o.id for o in self.briefing.orders or () if o.status in ("paid", "shipped")]
        return self.order or (awaited[0] if len(awaited) == 1 else None)

    @property
    def invoice_title(self) -> str | None:
        return found("invoice_title", self.message)

    @property
    def tax_number(self) -> str | None:
        return found("tax_number", self.message)

    @property
    def email(self) -> str | None:
        return found("email", self.message)

    @property
    def ticket(self) -> str | None:
        named = re.search(r"(?<![A-Za-z0-9])T\d{4,9}(?!\d)", self.message, re.IGNORECASE)
        return named[0] if named else None

    @property
    def asks_for_news(self) -> bool:
        """Whether they ask how a ticket's matter stands, and name no order that it is not about."""
        on_tickets = {None, *(ticket.order_id for ticket in self.briefing.tickets)}
        complains = has("problem", MARKERS["looks_back"].sub(" ", self.message))
        follows_up = has("asks_for_news", self.message) and not complains
        return bool(self.briefing.tickets) and follows_up and self.order in on_tickets

    @property
    def contact(self) -> str | None:
        return self.message if has_contact(self.message) else None

    @property
    def unverified_order(self) -> str | None:
        """A number that is not on their account, in this message or the few before it."""
        known = {loose(order.id) for order in self.briefing.orders or ()}
        said = [text_of(round_[0]) for round_ in self.rounds[-3:]]
        numbers = [n for words in reversed(said) for n in _numbers(words) if n != self._bare_proof]
        return next((number for number in numbers[:1] if loose(number) not in known), None)

    @property
    def proof(self) -> str | None:
        return found("email", self.message) or found("phone", self.message) or self._bare_proof

    @property
    def address(self) -> str | None:
        rest = self.message
        while after := found("address", rest):
            rest = after
        if rest == self.message and self.awaited.get("intent") != "address":
            return None
        return None if _ORDER_WORD.search(rest) else found("whole_address", rest)

    @property
    def reason(self) -> str | None:
        """The message, if it says more than which order."""
        return self.message if len(clauses(self.message)) > 1 else None

    @property
    def story(self) -> str:
        """For staff, who have no model's summary: the customer's own last messages."""
        said = [text_of(round_[0])[:300] for round_ in self.rounds[-6:]]
        return "\n".join(w for w in said if not has("small_talk", w)) or self.message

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
    def budget(self) -> str | None:
        return found("budget", self.message)

    @property
    def asks_of_goods(self) -> bool:
        """Whether they ask what a product costs, or whether the shop has it."""
        message = self.message[:400]
        is_of_more = CUES["not_of_goods"].search(message) or self.numbered_orders
        return bool(CUES["price_or_stock"].search(message)) and not is_of_more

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
        return tells_a_fact(self.message, self._facts[::-1])

    @property
    def names_a_fact(self) -> bool:
        topics = (ATTRIBUTES[f.attribute].cue for f in self._facts if f.attribute in ATTRIBUTES)
        values = (mentions(self.message, fact.value) for fact in self._facts)
        return any(values) or any(cue.search(self.message) for cue in topics)

    @property
    def _facts(self) -> list[Fact]:
        return [record for record in self.briefing.memory.found.records if isinstance(record, Fact)]

    @property
    def _bare_proof(self) -> str | None:
        """Digits alone, after a number in the same message or a request for them."""
        digits = found("bare_digits", self.message)
        before = self.message[: self.message.rfind(digits or "")]
        asked = self.awaited.get("missing") == "proof"
        return digits if asked or _numbers(before) else None

    def _picked(self) -> str | None:
        offered: list[str] = self.awaited.get("offered", [])
        if len(offered) == 1 and (has("assent", self.message) or is_yes(self.message)):
            return offered[0]
        places = zip(offered, ("first", "second"), strict=False)
        return next((order for order, place in places if CUES[place].search(self.message)), None)

    def _orders_in_focus(self) -> Iterator[str]:
        for round_ in reversed(self.rounds[:-1]):
            results = [parsed(m) for m in reversed(round_) if isinstance(m, ToolMessage)]
            yield from (one["order_id"] for one in results if one.get("order_id"))
            yield from reversed(references(text_of(round_[0])))
        summary = self.briefing.memory.history.summary
        folded = summary.references[::-1] if summary else ()
        known = {order.id for order in self.briefing.orders or ()}
        yield from sorted(folded, key=lambda number: number not in known)


def found(cue: str, text: str) -> str | None:
    match = CUES[cue].search(text[:1000])
    return match["value"] if match else None


def _numbers(text: str) -> list[str]:
    """Order numbers, with any phone, email or tax number left out."""
    for cue in ("email", "phone", "tax_number"):
        text = text.replace(found(cue, text) or "\0", " ")
    return references(text) or list(filter(None, [found("order_number", text)]))


def parsed(result: ToolMessage) -> dict[str, Any]:
    """A tool's result as a JSON object, or else as a failure.

    A host's tool may return anything, and a long result is cut short.
    """
    try:
        value = json.loads(text_of(result))
    except ValueError:
        value = None
    return value if isinstance(value, dict) else {"error": "failed"}
