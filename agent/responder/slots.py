"""Slots: the values that a text refers to, such as an order, a person or a product."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from langchain_core.messages import AIMessage, ToolMessage

from regulars.agent.briefing import Briefing, is_preference
from regulars.agent.metadata import PENDING
from regulars.agent.responder.classifier import Classifier
from regulars.agent.responder.cues import CUES, find_cue, without_cues
from regulars.agent.responder.intents import INTENTS
from regulars.agent.responder.parts import mood_of
from regulars.agent.situations.faq_question import FaqQuestion
from regulars.agent.situations.unlinked_sender import UnlinkedSender
from regulars.llm.messages import Round, text_of
from regulars.llm.tool_results import ToolResult, result_of, results_in
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.learning.by_rules import states_a_fact
from regulars.memory.records import SELF, Fact
from regulars.memory.retrieval.answer_lookup import look_up
from regulars.memory.retrieval.excerpts import Excerpt
from regulars.memory.wordlists.lexicon import ATTRIBUTES, MARKERS, has, people_in, same_person
from regulars.memory.wordlists.statements import names_in
from regulars.shop.catalog.kinds import parse_query, with_parent_kinds
from regulars.shop.orders.shop import Order, normalize_order_id
from regulars.text.locales import Language
from regulars.text.sentences import clauses
from regulars.text.words import HAN, mentions, references, terms

PlannedCall = tuple[str, dict[str, Any]]
"""A tool's name and its arguments."""
AWAITS = "awaits"
"""The key in a reply's metadata for the questions that it asked.

Each is a dict. "intent" is the intent's name, and "missing" is a field's name, "yes", "proof",
"contact" or "product". It may also have the "args" collected so far, and the order ids "offered".
"""
PASS_ON = {"intent": "pass_on", "missing": "yes"}
"""The question whether to pass the matter to staff."""
CONTACT = {"intent": "request", "missing": "contact"}
"""The request for a phone number or an email, to add to a ticket."""
LONGEST_TICKET_SUMMARY = 2400
"""Roughly the most characters in a ticket's summary."""
_SELF_MARKERS = ("me", "myself", "recollect")
_GENERIC_WORDS = set(terms("set box pack pair over under off out"))
"""Words that are too common to identify a product."""


class NotLookedUp(Exception):  # noqa: N818
    """A result is needed that the round does not have yet. Its `args` are the call to make."""


@dataclass(frozen=True)
class Slots:
    """The values that `text` refers to, worked out from it, the conversation and the briefing.

    `data/intents.yaml` uses these properties by name, as in `$order`.
    """

    text: str
    """The customer's newest message, or one part of it."""
    rounds: Sequence[Round]
    briefing: Briefing
    embedder: Embedder | None

    def for_text(self, text: str) -> Self:
        """Return the slots of another text in the same conversation."""
        return replace(self, text=text)

    @property
    def results(self) -> list[tuple[PlannedCall, ToolResult]]:
        """The calls that were made in this round, each with its result."""
        calls = calls_in(self.rounds[-1])
        answers = [message for message in self.rounds[-1] if isinstance(message, ToolMessage)]
        return [(calls[message.tool_call_id], result_of(message)) for message in answers]

    def look_up(self, tool: str, **args: object) -> ToolResult:
        """Return the result of a call in this round. It raises `NotLookedUp` if there is none."""
        wanted = tool, {name: value for name, value in args.items() if value is not None}
        for call, result in self.results:
            if call == wanted and result.error in (None, "no_product"):
                return result
        raise NotLookedUp(*wanted)

    @property
    def language(self) -> Language:
        return self.briefing.language

    @property
    def is_readable(self) -> bool:
        """Whether the conversation is in a language that the responder reads."""
        return self.language.has_section("responder")

    @property
    def is_a_draft(self) -> bool:
        return self.briefing.caller.draft is not None

    @property
    def awaited(self) -> list[dict[str, Any]]:
        """The questions that the customer has yet to answer, in the format of `AWAITS`.

        They are the last reply's, or else those of the reply before it, if that one also asked the
        customer to confirm a change.
        """
        replies = [round_[-1].response_metadata for round_ in self.rounds[-3:-1]]
        asking = [reply for reply in replies[:-1] if PENDING in reply] + replies[-1:]
        return next((reply[AWAITS] for reply in reversed(asking) if AWAITS in reply), [])

    @property
    def is_confirming(self) -> bool:
        """Whether this reply will end by asking the customer to confirm a change."""
        has_proposed = any(result.proposed for result in results_in(self.rounds[-1], ToolResult))
        return has_proposed or bool(self.briefing.settlement.still_open)

    @property
    def in_faq(self) -> bool:
        return FaqQuestion in self.briefing.effects

    @property
    def is_unlinked(self) -> bool:
        return UnlinkedSender in self.briefing.effects

    @property
    def whole_message(self) -> str:
        """The whole of the customer's newest message."""
        return text_of(self.rounds[-1][0])

    @property
    def previous(self) -> str:
        """The customer's message before the newest, or ""."""
        return text_of(self.rounds[-2][0]) if len(self.rounds) > 1 else ""

    @property
    def orders(self) -> dict[str, Order]:
        return {order.id: order for order in self.briefing.orders or ()}

    @property
    def order_numbers(self) -> list[str]:
        """The customer's order ids in the text, or else the first thing that looks like one."""
        text = without_cues(self.text, "email", "tax_number", "but_keep")
        known = {normalize_order_id(order_id): order_id for order_id in self.orders}
        own_ids = [known[word] for word in terms(text) if word in known]
        if own_ids:
            return list(dict.fromkeys(own_ids))
        text = CUES["not_an_order"].sub(" ", without_cues(text, "phone"))
        candidates = references(text) or filter(None, [find_cue("order_number", text)])
        return [known.get(normalize_order_id(number), number) for number in candidates][:1]

    @property
    def named_orders(self) -> list[str]:
        """The order numbers in the text, or else the ids of the orders whose items it names."""
        if numbers := self.order_numbers:
            return numbers
        text = without_cues(self.text, "but_keep")
        words_matched = {
            order.id: sum(count_name_words(text, item.name) for item in order.items)
            for order in self.orders.values()
        }
        best = max(words_matched.values(), default=0)
        return [order_id for order_id, count in words_matched.items() if count == best > 0]

    @property
    def order(self) -> str | None:
        """The id of the order that the customer or staff name, or that "that order" refers to."""
        draft = self.briefing.caller.draft
        if draft and draft.order_id and not self.order_numbers:
            return draft.order_id
        pointed_to = self._orders_in_focus() if has("that_order", self.text) else ()
        return next(iter(self.named_orders or pointed_to), None)

    @property
    def own_order(self) -> str | None:
        """`order`, if it is known to be the customer's. A wrong number must not block a ticket."""
        return self.order if self.order in self.orders else None

    @property
    def changed_order(self) -> str | None:
        """`order` if the customer has had it changed, or with no `order`, the last one changed."""
        changed = [change["order_id"] for change in self.briefing.changes if change.get("order_id")]
        return next((one for one in reversed(changed) if self.order in (None, one)), None)

    @property
    def unshipped_order(self) -> str | None:
        """The id of an unshipped order, if the text may have been meant to change it."""
        unshipped = [o.id for o in self.orders.values() if o.status in ("unpaid", "paid")]
        may_change = any(has(marker, self.text) for marker in ("change", "occasion", "request"))
        return unshipped[0] if unshipped and may_change else None

    @property
    def unverified_order(self) -> str | None:
        """The latest order id in the last three messages, if it is not the customer's."""
        recent = [self.for_text(text_of(round_[0])) for round_ in reversed(self.rounds[-3:])]
        numbers = [n for slots in recent for n in slots.order_numbers if n != self.proof]
        return next((number for number in numbers[:1] if number not in self.orders), None)

    @property
    def proof(self) -> str | None:
        """What the text offers as proof of owning an order: an email, a phone number or digits.

        Bare digits count only after an order id, or when proof was asked for.
        """
        if contact := find_cue("email", self.text) or find_cue("phone", self.text):
            return contact
        digits = find_cue("bare_digits", self.text)
        if not digits:
            return None
        was_asked_for = any(question["missing"] == "proof" for question in self.awaited)
        text_before = self.text.rpartition(digits)[0]
        return digits if was_asked_for or self.for_text(text_before).order_numbers else None

    @property
    def product(self) -> str:
        """The text as a product query, without any question about the product's contents."""
        return without_cues(self.text, "suits", "contents").strip() or self.text

    @property
    def ticket(self) -> str | None:
        return find_cue("ticket", self.text)

    @property
    def budget(self) -> str | None:
        return find_cue("budget", self.text)

    @property
    def ticket_summary(self) -> str:
        """A ticket's summary for staff, made of the customer's own messages from the start."""
        summary = self.briefing.memory.history.summary
        texts = [text_of(round_[0]) for round_ in self.rounds]
        texts = [*dict.fromkeys(text for text in texts if not has("small_talk", text))]
        characters_each = max(LONGEST_TICKET_SUMMARY // (len(texts) + 1), 40)
        earlier = [summary.text[: LONGEST_TICKET_SUMMARY // 2]] if summary else []
        return "\n".join([*earlier, *(text[:characters_each] for text in texts)]) or self.text

    @property
    def person(self) -> str:
        """Whom the text is about: somebody it names, a gift's "recipient", or else the customer."""
        unnamed = "recipient" if find_cue("gift", self.text) else SELF
        return next((who for who, _ in people_in(self.text, names_in(self.facts))), unnamed)

    @property
    def preference(self) -> Fact | None:
        """The remembered preference that is relevant to the text, if there is one."""
        topics = {name for name, kind in ATTRIBUTES.items() if kind.cue.search(self.text)}
        asked = parse_query(self.text)
        person_facts = [fact for fact in self.facts if same_person(fact.subject, self.person)]
        liked = [fact for fact in person_facts if is_preference(fact) and not fact.negated]
        relevant = [f for f in liked if {*asked.words} & {*terms(f.value)}]
        for fact in (fact for fact in liked if fact.attribute in topics):
            kinds = {k for kind in parse_query(fact.value).kinds for k in with_parent_kinds(kind)}
            relevant += [fact] if kinds & {*asked.kinds} or not (kinds and asked.kinds) else []
        vague = not terms(MARKERS["vague"].sub(" ", self.text))
        return next(iter(relevant or (liked if vague else [])), None)

    @property
    def facts(self) -> list[Fact]:
        """The facts that were recalled for this turn."""
        return [record for record in self.briefing.memory.found.records if isinstance(record, Fact)]

    @cached_property
    def matching_memories(self) -> list[Excerpt]:
        """The excerpts of recalled memories that may answer the text. None is a mere request."""
        records = self.briefing.memory.found.records
        found = look_up(self.text, records, self.embedder)
        return [one for one in found if one.fact or not (one.question or self._asks(one.text))]

    @property
    def asks_about_self(self) -> bool:
        """Whether the text is about the customer: "How do I usually pay?", not "How do I pay?"."""
        is_of_shop = has("how_to", self.text) and not has("habit", self.text)
        is_personal = self.person != SELF or any(has(sign, self.text) for sign in _SELF_MARKERS)
        return is_personal and not (is_of_shop or self.order_numbers)

    @property
    def states_a_fact(self) -> bool:
        return states_a_fact(self.text, self.facts[::-1])

    @property
    def names_a_fact(self) -> bool:
        """Whether the text mentions the value or the topic of a recalled fact."""
        topics = (ATTRIBUTES[f.attribute].cue for f in self.facts if f.attribute in ATTRIBUTES)
        values = (mentions(self.text, fact.value) for fact in self.facts)
        return any(values) or any(cue.search(self.text) for cue in topics)

    def _asks(self, text: str) -> bool:
        """Whether the text only asks us for something, and tells us nothing of the customer."""
        scores = Classifier(self.embedder).scores(text)
        intent = INTENTS[max(scores, key=lambda name: scores[name])]
        asks = intent.cue or intent.tool not in (None, "remember", "create_ticket")
        is_clear = scores[intent.name] >= intent.sure_from and not has("habit", text)
        demands = (find_cue("polite", one) or has("request", one) for one in clauses(text))
        return bool(asks and is_clear) or (mood_of(text) == "request" and all(demands))

    def _orders_in_focus(self) -> Iterator[str]:
        """Yield the ids of the orders that the conversation has mentioned, the latest first."""
        yield from self.for_text(self.whole_message).named_orders
        for round_ in reversed(self.rounds[:-1]):
            results = reversed(results_in(round_, ToolResult))
            yield from (result.order_id for result in results if result.order_id)
            yield from self.for_text(text_of(round_[0])).order_numbers
        summary = self.briefing.memory.history.summary
        summarised = summary.references[::-1] if summary else ()
        yield from sorted(summarised, key=lambda number: number not in self.orders)


def calls_in(round_: Round) -> dict[str | None, PlannedCall]:
    """Return a round's tool calls, by their ids."""
    calls = [call for m in round_ if isinstance(m, AIMessage) for call in m.tool_calls]
    return {call["id"]: (call["name"], call["args"]) for call in calls}


def count_name_words(text: str, name: str) -> int:
    """Count the distinctive words of a product's or page's `name` that appear in the text."""
    words = sum(len(word) > 1 for word in {*terms(text)} & {*terms(name)} - _GENERIC_WORDS)
    # Chinese may be cut into words differently in the two, so two characters in a row count too.
    return words or any(pair in text for pair in re.findall(rf"(?=([{HAN}]{{2}}))", name))
