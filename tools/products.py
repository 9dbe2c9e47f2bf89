"""The tools over the shop's products."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import BeforeValidator

from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Identifier, Omitted, Runtime, Tool, Traits, just_said, tool
from regulars.memory.records import SELF, Fact
from regulars.memory.service.reader import MemoryReader
from regulars.memory.wordlists.lexicon import CONJUNCTION, PEOPLE, entity, same_person
from regulars.memory.wordlists.statements import names_in
from regulars.shop.caller import Caller
from regulars.shop.catalog.active import ActiveCatalog
from regulars.shop.catalog.choosing import COUNTED, Choice, Filters, candidates, choose
from regulars.shop.catalog.finding import find_product
from regulars.shop.catalog.kinds import WORDS
from regulars.shop.catalog.sizes import sizes_asked_for
from regulars.shop.catalog.substances import ruled_out_in
from regulars.shop.catalog.suitability import Needs
from regulars.shop.catalog.views import ProductViews
from regulars.shop.settings import ShopSettings
from regulars.storage.clock import Clock
from regulars.text.words import storable

SHOWN = 3
UNCHECKED = "Where safety_unchecked is given the ingredients are unknown. Tell the customer so."
NOTHING = (
    "No product matched. If the words were vague, such as a gift, try a kind of product or an empty"
    " query. If not, say that the shop has nothing of the kind, and offer nothing unrelated."
)


def _listed(value: object) -> object:
    """The value as a list. Models also send one value, or an object of names and values."""
    if isinstance(value, dict):
        return [f"{name}: {one}" for name, one in value.items()]
    return [value] if isinstance(value, str) else value


Values = Annotated[list[Identifier] | Omitted, BeforeValidator(_listed)]


@dataclass(frozen=True)
class ProductsResult(ToolResult):
    kind = "products"

    offered: Sequence[str] = ()
    """The names of the products that it shows."""
    product_cards: Sequence[dict[str, Any]] = ()
    """Those products as the chat page shows them."""


def product_tools(
    catalog: ActiveCatalog, memory: MemoryReader, settings: ShopSettings, clock: Clock
) -> list[Tool]:
    traits = Traits(read_only=True, prepares_proposals=True, offered_if=catalog.has_products)

    def needs_of(whom: str, runtime: Runtime, avoid: list[str]) -> Needs:
        caller = Caller.of_a_tool(runtime)
        facts = memory.facts_to_heed(caller.owner, caller.thread_id, just_said(runtime))
        return Needs.of(_facts_of(whom, facts), avoid)

    @tool(traits)
    def search_products(
        query: str,
        runtime: Runtime,
        options: Values = None,
        min_price: float | Omitted = None,
        max_price: float | Omitted = None,
        in_stock: bool = True,
        for_whom: str = SELF,
        avoid: Values = None,
        skip: int = 0,
    ) -> ProductsResult:
        """Find products by a few words. options are values asked for, as ["navy", "M"]. What \
clashes with the allergies, diet, dislikes or size of for_whom (in English: "self", \
"mother"...) is left out. avoid takes ingredients or materials just ruled out. \
To see more, skip those shown."""
        query, said = storable(query), just_said(runtime)
        # "Vegan" is seldom one of a product's options. It is checked as a diet is.
        wanted = [option for option in options or () if not ruled_out_in(option)]
        ruled_out = ruled_out_in(" ; ".join([*(options or ()), query]))
        needs = needs_of(for_whom, runtime, [*(avoid or ()), *ruled_out]).after(said)
        sizes = [] if WORDS["misfit"].search(query.lower()) else sizes_asked_for(query)
        filters = Filters(clock(), wanted, sizes, min_price, max_price, in_stock, query)
        skip = max(skip, 0)
        choice = choose(
            candidates(catalog.get(), query, needs.likes), filters, needs, skip + COUNTED
        )
        return _search_result(choice, skip, ProductViews(settings, filters.now, needs))

    @tool(traits)
    def get_product(product: Identifier, runtime: Runtime, for_whom: str = SELF) -> ProductsResult:
        """All of a product's variants, with prices and stock. Give its id, name or SKU."""
        found = find_product(catalog.get(), storable(product))
        if found is None or not found.offered:
            detail = "No such product is for sale. Try search_products."
            return ProductsResult.of(error="no_product", detail=detail)
        views = ProductViews(settings, clock(), needs_of(for_whom, runtime, []))
        view = views.in_full(found)
        if "safety_unchecked" in view:
            view["detail"] = f"{UNCHECKED} {view.get('detail', '')}".strip()
        card = views.card(found, found.offered)
        return replace(ProductsResult.of(**view), offered=[found.name], product_cards=[card])

    return [search_products, get_product]


def _search_result(choice: Choice, skip: int, views: ProductViews) -> ProductsResult:
    offers = choice.offers[skip : skip + SHOWN]
    products = [views.in_brief(offer) for offer in offers]
    more = len(choice.offers[skip + SHOWN :])
    detail = UNCHECKED if any("safety_unchecked" in view for view in products) else None
    result = ProductsResult.of(
        products=products,
        more=more if choice.all_counted else f"over {more}",
        left_out=[views.left_out(product, why) for product, why in choice.left_out] or None,
        detail=detail if choice.offers or choice.left_out else NOTHING,
    )
    cards = [views.card(offer.product, offer.variants) for offer in offers]
    return replace(result, offered=[offer.product.name for offer in offers], product_cards=cards)


def _facts_of(whom: str, facts: list[Fact]) -> list[Fact]:
    """The facts about `whom`.

    For people whom memory cannot tell, such as "the family", everyone's allergies count.
    """
    people = [entity(name, names_in(facts)) for name in CONJUNCTION.split(whom)]
    unknown = any(
        p != SELF and p not in PEOPLE and all(f.subject != p for f in facts) for p in people
    )
    return [
        fact
        for fact in facts
        if any(_may_be(fact.subject, p) for p in people) or (unknown and fact.is_allergy)
    ]


def _may_be(subject: str, person: str) -> bool:
    """Whether a fact's subject may be this person. "son ali" is the son, and is Ali."""
    relation, _, name = subject.partition(" ")
    if name and entity(relation, {}) in PEOPLE and person == name:
        return True
    kinds = [entity(one.partition(" ")[0], {}) for one in (subject, person)]
    is_general = " " not in subject or " " not in person
    return same_person(subject, person) or (
        is_general and kinds[0] in PEOPLE and same_person(*kinds)
    )
