"""Situation: a model's reply names a product that clashes with an allergy or a diet."""

import logging
from collections.abc import Iterator, Sequence
from itertools import islice

from regulars.agent.briefing import Briefing
from regulars.agent.prompting.notices import notice
from regulars.agent.situations.situation import FinishedReply, Situation
from regulars.agent.trace import products_named_in
from regulars.llm.messages import text_of
from regulars.llm.tool_results import results_in
from regulars.memory.records import SELF, Fact
from regulars.memory.service.reader import MemoryReader
from regulars.memory.wordlists.lexicon import people_in
from regulars.memory.wordlists.statements import names_in
from regulars.shop.catalog.active import ActiveCatalog
from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.finding import find_product
from regulars.shop.catalog.people import facts_about
from regulars.shop.catalog.suitability import Needs
from regulars.storage.errors import one_line
from regulars.text.words import mentions
from regulars.tools.products import ProductsResult

log = logging.getLogger(__name__)

SEARCH_RESULTS = 30
"""How many products a search for the reply's words is read for."""
QUERY_CHARACTERS = 600
MOST_LOOKED_UP = 8


class UnsuitableProduct(Situation):
    """Adds code's own warning, whatever the model has said of the product."""

    def __init__(self, catalog: ActiveCatalog, memory: MemoryReader) -> None:
        self._catalog = catalog
        self._memory = memory

    def note(self, briefing: Briefing, reply: FinishedReply) -> str:
        restrictions = self._restrictions(briefing, reply) if reply.by_the_model else []
        if not (restrictions and self._catalog.has_products()):
            return ""
        try:
            products = self._products_named(reply)
        except Exception as error:  # a live catalogue may be down, which must not cost the reply
            log.warning("A reply's products were not checked for allergies: %s", one_line(error))
            return ""
        warnings = (
            warning
            for product in products
            for warning in _warnings(product, restrictions, briefing)
        )
        return "\n".join(dict.fromkeys(warnings))

    def _restrictions(self, briefing: Briefing, reply: FinishedReply) -> list[Fact]:
        """Return the allergies and diets of whoever the products are for.

        That is whom the model last searched for, or else the customer, and anyone just mentioned.
        """
        caller, message = briefing.caller, text_of(reply.round_[0])
        facts = self._memory.facts_in_force(caller.owner, caller.thread_id, message)
        restrictions = [fact for fact in facts if Needs.of([fact]).has_restrictions]
        if not restrictions:
            return []
        searches = results_in(reply.messages, ProductsResult)
        searched_for = [search.for_whom or SELF for search in searches]
        people = searched_for[-max(len(results_in(reply.round_, ProductsResult)), 1) :] or [SELF]
        if not results_in(reply.round_, ProductsResult):
            people.append(SELF)  # the talk may have moved on
        for text in (message, reply.by_the_model):
            people += [person for person, _ in people_in(text, names_in(facts))]
        theirs = {fact.id for person in people for fact in facts_about(person, facts)}
        return [fact for fact in restrictions if fact.id in theirs]

    def _products_named(self, reply: FinishedReply) -> list[Product]:
        """Return the products that the reply names in full, or in part if a tool just gave them."""
        text, catalog = reply.by_the_model, self._catalog.get()
        found = islice(catalog.search_products(text[:QUERY_CHARACTERS]), SEARCH_RESULTS)
        products = {p.name: p for p in found if p.offered and mentions(text, p.name)}
        earlier = [name for r in results_in(reply.messages, ProductsResult) for name in r.names]
        just_now = [name for r in results_in(reply.round_, ProductsResult) for name in r.names]
        names = [
            *products_named_in(text, [*dict.fromkeys(just_now)]),
            *(name for name in earlier if mentions(text, name)),
        ]
        missing = [name for name in dict.fromkeys(names) if name not in products]
        looked_up = (find_product(catalog, name) for name in missing[:MOST_LOOKED_UP])
        return [*products.values(), *filter(None, looked_up)]


def _warnings(product: Product, restrictions: Sequence[Fact], briefing: Briefing) -> Iterator[str]:
    """Yield a warning for each restriction that the product, or a version of it, clashes with."""
    for fact in restrictions:
        needs = Needs.of([fact])
        clashes = [bool(needs.objection(product, variant)) for variant in product.offered]
        if any(clashes):
            yield notice(
                briefing.language,
                "unsuitable",
                product=product.name,
                need=fact.value,
                is_allergy=bool(needs.allergens),
                only_some=not all(clashes),
            )
