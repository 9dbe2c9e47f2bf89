"""Situation: a model's reply names a product that clashes with an allergy or a diet."""

import logging
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from langchain_core.messages import AnyMessage

from regulars.agent.briefing import Briefing
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.agent.trace import products_named_in
from regulars.llm.messages import rounds, text_of
from regulars.llm.tool_results import results_in
from regulars.memory.records import SELF, Fact
from regulars.memory.service.reader import MemoryReader
from regulars.memory.wordlists.lexicon import people_in, person_label
from regulars.memory.wordlists.statements import names_in
from regulars.shop.actions.wording.items import short_name
from regulars.shop.catalog.active import ActiveCatalog
from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.finding import find_product
from regulars.shop.catalog.naming import named_in, products_resembling
from regulars.shop.catalog.people import facts_about
from regulars.shop.catalog.suitability import Needs
from regulars.storage.errors import one_line
from regulars.text.locales import Language, Message
from regulars.tools.products import ProductsResult

log = logging.getLogger(__name__)

ROUNDS_READ = 4
"""How many of the newest messages are read for whom a product is meant."""
MOST_LOOKED_UP = 8
MESSAGE_READ = 1000


class _Restriction(NamedTuple):
    needs: Needs
    words: str
    """The allergen or diet, as the customer named it."""
    person: str | None
    """Whose it is, or None if the customer only asked to avoid it."""


class UnsuitableProduct(Situation):
    """Adds code's own warning, whatever the model has said of the product."""

    def __init__(self, catalog: ActiveCatalog, memory: MemoryReader) -> None:
        self._catalog = catalog
        self._memory = memory

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        """A reply may call the product "it", so the message that it answers is read too."""
        written = [*filter(None, [reply.by_the_model, *briefing.held_back])]
        text = "\n".join([*written, text_of(reply.round_[0])[:MESSAGE_READ]]) if written else ""
        warnings = self._warnings(briefing, text, reply.messages)
        return "\n".join(warning for warning in warnings if warning not in reply.text)

    def note_beside_calls(
        self, briefing: Briefing, text: str, messages: Sequence[AnyMessage]
    ) -> str:
        shown = " ".join(map(text_of, rounds(messages)[-1][1:]))
        return "\n".join(w for w in self._warnings(briefing, text, messages) if w not in shown)

    def _warnings(self, briefing: Briefing, text: str, messages: Sequence[AnyMessage]) -> list[str]:
        restrictions = self._restrictions(briefing, text, messages) if text else []
        if not (restrictions and self._catalog.has_products()):
            return []
        try:
            products = self._products_named(text, messages)
        except Exception as error:  # a live catalogue may be down, which must not cost the reply
            log.warning("A reply's products were not checked for allergies: %s", one_line(error))
            return []
        warnings = (w for p in products for w in _about(p, restrictions, briefing.language))
        return [*dict.fromkeys(warnings)]

    def _restrictions(
        self, briefing: Briefing, text: str, messages: Sequence[AnyMessage]
    ) -> list[_Restriction]:
        """Return the allergies and diets of whoever the products are for."""
        caller, round_ = briefing.caller, rounds(messages)[-1]
        facts = self._memory.facts_in_force(caller.owner, caller.thread_id, text_of(round_[0]))
        restricting = [fact for fact in facts if Needs.of([fact]).has_restrictions]
        theirs = _of_those_meant(facts, text, messages) if restricting else []
        known = [
            _Restriction(Needs.of([f]), f.value, f.subject) for f in restricting if f in theirs
        ]
        searches = results_in(round_, ProductsResult) or results_in(messages, ProductsResult)[-1:]
        avoided = (word for search in searches for word in search.avoided)
        return [*known, *(_Restriction(Needs.of([], [word]), word, None) for word in avoided)]

    def _products_named(self, text: str, messages: Sequence[AnyMessage]) -> list[Product]:
        """Return the products that the text names. Less of a name will do if a tool has met it."""
        catalog = self._catalog.get()
        resembling = [product for product in products_resembling(text, catalog) if product.offered]
        at_hand = {product.name for product in resembling}
        met = {name for r in results_in(messages, ProductsResult) for name in r.names}
        just_now = results_in(rounds(messages)[-1], ProductsResult)
        names = {
            *named_in(text, at_hand | met),
            *named_in(text, (name for result in just_now for name in result.names), least_share=0),
            *products_named_in(text, [name for result in just_now for name in result.offered]),
        }
        missing = sorted(names - at_hand)[:MOST_LOOKED_UP]
        looked_up = filter(None, (find_product(catalog, name) for name in missing))
        return [*(product for product in resembling if product.name in names), *looked_up]


def _of_those_meant(facts: list[Fact], text: str, messages: Sequence[AnyMessage]) -> list[Fact]:
    """Return the facts about whom the model searched for, and anyone who was lately mentioned.

    If it did not search in this round the customer counts too, and if it never did, everybody.
    """
    searches = results_in(messages, ProductsResult)
    if not searches:
        return facts
    just_now = results_in(rounds(messages)[-1], ProductsResult)
    people = [search.for_whom for search in just_now] or [SELF, searches[-1].for_whom]
    for words in (text, *(text_of(round_[0]) for round_ in rounds(messages)[-ROUNDS_READ:])):
        people += [person for person, _ in people_in(words, names_in(facts))]
    return [fact for person in dict.fromkeys(people) for fact in facts_about(person, facts)]


def _about(
    product: Product, restrictions: Sequence[_Restriction], language: Language
) -> Iterator[str]:
    """Yield a warning for each restriction that the product, or a version of it, clashes with."""
    has_warned = False
    for needs, words, person in restrictions:
        clashes = [bool(needs.objection(product, variant)) for variant in product.offered]
        if any(clashes) and (person or not has_warned):
            has_warned = True
            kind = "avoided" if person is None else "allergy" if needs.allergens else "diet"
            name, need = short_name(product.name), words
            if not all(clashes):
                name = Message("notice.some_versions", product=name)
            if person not in (None, SELF):
                whose = person_label(person, language)
                need = Message("notice.whose_need", person=whose, need=words)
            yield language.text(f"notice.unsuitable_{kind}", product=name, need=need)
