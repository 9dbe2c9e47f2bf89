"""What the conversation gives for some of the customer's words: an order, a person and so on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from regulars.agent.briefing import Briefing, is_preference
from regulars.agent.metadata import PENDING
from regulars.agent.responder.cues import CUES, found, without
from regulars.agent.situations.faq_question import FaqQuestion
from regulars.agent.situations.unlinked_sender import UnlinkedSender
from regulars.llm.messages import Round, text_of
from regulars.llm.tool_results import ToolResult, results_in
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.learning.by_rules import tells_a_fact
from regulars.memory.records import SELF, Fact
from regulars.memory.retrieval.answer_lookup import look_up
from regulars.memory.retrieval.excerpts import Excerpt
from regulars.memory.wordlists.lexicon import ATTRIBUTES, MARKERS, has, people_in, same_person
from regulars.memory.wordlists.statements import names_in
from regulars.shop.orders.shop import Order, normalize_order_id
from regulars.text.words import mentions, references, terms

AWAITS = "awaits"
"""The key in a reply's metadata for the questions that it asked."""
LONGEST_STORY = 2400
_OF_THEM = ("me", "myself", "recollect")
_NO_NAME = set(terms("set box pack pair over under off out"))


@dataclass(frozen=True)
class Slots:
    """`text` is the newest message, or one part of it."""

    text: str
    rounds: Sequence[Round]
    briefing: Briefing
    embedder: Embedder | None

    def of(self, text: str) -> Self:
        return replace(self, text=text)

    @property
    def awaited(self) -> list[dict[str, Any]]:
        """What the last reply asked; or the one before, if a confirmation came between."""
        replies = [round_[-1].response_metadata for round_ in self.rounds[-3:-1]]
        asking = [reply for reply in replies[:-1] if PENDING in reply] + replies[-1:]
        return next((reply[AWAITS] for reply in reversed(asking) if AWAITS in reply), [])

    @property
    def is_confirming(self) -> bool:
        """Whether this reply will end by asking them to confirm a change."""
        has_proposed = any(result.proposed for result in results_in(self.rounds[-1], ToolResult))
        return has_proposed or bool(self.briefing.settlement.still_open)

    @property
    def in_faq(self) -> bool:
        return FaqQuestion in self.briefing.effects

    @property
    def is_unlinked(self) -> bool:
        return UnlinkedSender in self.briefing.effects

    @property
    def message(self) -> str:
        return text_of(self.rounds[-1][0])

    @property
    def previous(self) -> str:
        return text_of(self.rounds[-2][0]) if len(self.rounds) > 1 else ""

    @property
    def orders(self) -> dict[str, Order]:
        return {order.id: order for order in self.briefing.orders or ()}

    @property
    def numbers(self) -> list[str]:
        """The order numbers that are said, whether or not they are the customer's."""
        text = without(self.text, "email", "tax_number", "but_keep")
        known = {normalize_order_id(number): number for number in self.orders}
        theirs = [known[word] for word in terms(text) if word in known]
        text = CUES["not_an_order"].sub(" ", without(text, "phone"))
        said = references(text) or filter(None, [found("order_number", text)])
        return list(
            dict.fromkeys(theirs or [known.get(normalize_order_id(n), n) for n in said][:1])
        )

    @property
    def named(self) -> list[str]:
        """The orders that are numbered, or else those whose items are named best."""
        text = without(self.text, "but_keep")
        fit = {o.id: sum(names(text, item.name) for item in o.items) for o in self.orders.values()}
        return self.numbers or [n for n in fit if fit[n] == max(fit.values()) > 0]

    @property
    def order(self) -> str | None:
        """The order that is named, by them or by staff, or that is pointed back to."""
        draft = self.briefing.caller.draft
        if draft and draft.order_id and not self.numbers:
            return draft.order_id
        pointed_to = self._orders_in_focus() if has("that_order", self.text) else ()
        return next(iter(self.named or pointed_to), None)

    @property
    def own_order(self) -> str | None:
        """`order`, if it is surely the customer's. A wrong number must not stop a ticket."""
        return self.order if self.order in self.orders else None

    @property
    def asks_after_a_change(self) -> bool:
        """Whether it asks what came of something on an order, and something has been asked for."""
        changed = {change.get("order_id") for change in self.briefing.changes} - {None}
        return self.order in changed and bool(found("came_of_it", self.text))

    @property
    def order_left_behind(self) -> str | None:
        """An order that has yet to ship, if the text may have been meant to change it."""
        unshipped = [o.id for o in self.orders.values() if o.status in ("unpaid", "paid")]
        may_change = any(has(marker, self.text) for marker in ("change", "occasion", "request"))
        return unshipped[0] if unshipped and may_change else None

    @property
    def unverified_order(self) -> str | None:
        """A number that is not on their account, in this message or the few before it."""
        said = [self.of(text_of(round_[0])) for round_ in reversed(self.rounds[-3:])]
        numbers = [n for words in said for n in words.numbers if n != self.proof]
        return next((number for number in numbers[:1] if number not in self.orders), None)

    @property
    def proof(self) -> str | None:
        """An email or a phone; or digits alone, after an order's number or a request for them."""
        digits = found("bare_digits", self.text)
        asked = any(question["missing"] == "proof" for question in self.awaited)
        is_proof = digits and (asked or self.of(self.text.rpartition(digits)[0]).numbers)
        return (
            found("email", self.text) or found("phone", self.text) or (is_proof and digits) or None
        )

    @property
    def product(self) -> str:
        """The words for a product, without what is asked of its contents."""
        return without(self.text, "suits", "contents").strip() or self.text

    @property
    def ticket(self) -> str | None:
        return found("ticket", self.text)

    @property
    def budget(self) -> str | None:
        return found("budget", self.text)

    @property
    def story(self) -> str:
        """For staff, who have no model's summary: the customer's own words, from the start."""
        summary = self.briefing.memory.history.summary
        said = [text_of(round_[0]) for round_ in self.rounds]
        said = [*dict.fromkeys(words for words in said if not has("small_talk", words))]
        each = max(LONGEST_STORY // (len(said) + 1), 40)
        earlier = [summary.text[: LONGEST_STORY // 2]] if summary else []
        return "\n".join([*earlier, *(words[:each] for words in said)]) or self.text

    @property
    def person(self) -> str:
        unnamed = "recipient" if found("gift", self.text) else SELF
        return next((who for who, _ in people_in(self.text, names_in(self.facts))), unnamed)

    @property
    def liking(self) -> Fact | None:
        """The remembered taste that bears on the text, if one does."""
        topics = {name for name, kind in ATTRIBUTES.items() if kind.cue.search(self.text)}
        theirs = [fact for fact in self.facts if same_person(fact.subject, self.person)]
        liked = [fact for fact in theirs if is_preference(fact) and not fact.negated]
        near = [
            f for f in liked if f.attribute in topics or {*terms(self.text)} & {*terms(f.value)}
        ]
        vague = not terms(MARKERS["vague"].sub(" ", self.text))
        return next(iter(near or (liked if vague else [])), None)

    @property
    def facts(self) -> list[Fact]:
        return [record for record in self.briefing.memory.found.records if isinstance(record, Fact)]

    @cached_property
    def remembered(self) -> list[Excerpt]:
        return look_up(self.text, self.briefing.memory.found.records, self.embedder)

    @property
    def asks_of_self(self) -> bool:
        """Whether it is about them, as "How do I usually pay?" is and "How do I pay?" is not."""
        is_of_shop = has("how_to", self.text) and not has("habit", self.text)
        is_of_shop = is_of_shop or bool(found("dispatch", self.text))
        is_personal = self.person != SELF or any(has(sign, self.text) for sign in _OF_THEM)
        return is_personal and not (is_of_shop or self.numbers)

    @property
    def states_a_fact(self) -> bool:
        return tells_a_fact(self.text, self.facts[::-1])

    @property
    def names_a_fact(self) -> bool:
        topics = (ATTRIBUTES[f.attribute].cue for f in self.facts if f.attribute in ATTRIBUTES)
        values = (mentions(self.text, fact.value) for fact in self.facts)
        return any(values) or any(cue.search(self.text) for cue in topics)

    def _orders_in_focus(self) -> Iterator[str]:
        yield from self.of(self.message).named
        for round_ in reversed(self.rounds[:-1]):
            results = reversed(results_in(round_, ToolResult))
            yield from (result.order_id for result in results if result.order_id)
            yield from self.of(text_of(round_[0])).numbers
        summary = self.briefing.memory.history.summary
        folded = summary.references[::-1] if summary else ()
        yield from sorted(folded, key=lambda number: number not in self.orders)


def names(text: str, name: str) -> int:
    """How many words of a thing's name the text has."""
    return sum(len(word) > 1 for word in {*terms(text)} & {*terms(name)} - _NO_NAME)
