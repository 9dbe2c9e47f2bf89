"""The tools that search and describe the shop's products."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import BeforeValidator

from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Identifier, Omitted, Runtime, Tool, Traits, latest_message_text, tool
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.records import SELF
from regulars.memory.service.reader import MemoryReader
from regulars.shop.caller import Caller
from regulars.shop.catalog.active import ActiveCatalog
from regulars.shop.catalog.asked_variants import variants_asked_about
from regulars.shop.catalog.choosing import (
    MAX_CANDIDATES,
    PAGE_SIZE,
    Choice,
    Filters,
    Recommendation,
    candidates,
    choose,
    closest_others,
)
from regulars.shop.catalog.excerpts import Excerpter
from regulars.shop.catalog.finding import find_product, named_in_part
from regulars.shop.catalog.kinds import WORDS
from regulars.shop.catalog.people import facts_about
from regulars.shop.catalog.sizes import sizes_asked_for
from regulars.shop.catalog.substances import ruled_out_in
from regulars.shop.catalog.suitability import Needs
from regulars.shop.catalog.views import ProductViews
from regulars.shop.settings import ShopSettings
from regulars.storage.clock import Clock
from regulars.text.words import storable

MAX_NAMES = 8
_UNCHECKED_WARNING = (
    "Where safety_unchecked is given the ingredients are unknown. Tell the customer so."
)
_ONLY_CLOSE = (
    "Those under closest are only near in meaning, and may be unrelated. Offer one only if it is"
    " what they need; get_product has more of it."
)
_NO_MATCH = (
    "No product matched. Try other words or, if they were vague, such as a gift, a kind of product"
    " or an empty query. Failing that, say that you found none, and offer nothing unrelated."
)


def _as_list(value: object) -> object:
    """Coerce an argument to a list: "M" gives ["M"], and {"size": "M"} gives ["size: M"]."""
    if isinstance(value, dict):
        return [f"{name}: {item}" for name, item in value.items()]
    return [value] if isinstance(value, str) else value


StringList = Annotated[list[Identifier] | Omitted, BeforeValidator(_as_list)]
"""An optional list argument, which models also send as one string or as an object."""


@dataclass(frozen=True)
class ProductsResult(ToolResult):
    """The result of `search_products` or `get_product`."""

    kind = "products"

    offered: Sequence[str] = ()
    """The names of the products in the result."""
    product_cards: Sequence[dict[str, Any]] = ()
    """Those products as the chat page shows them."""
    left_out: Sequence[str] = ()
    """The names of the products that a search found and did not offer."""
    for_whom: str = SELF
    """Whom they were checked for, as the model named them."""
    avoided: Sequence[str] = ()
    """The ingredients or materials that the search was told to avoid."""

    @property
    def names(self) -> list[str]:
        return [*self.offered, *self.left_out]


def product_tools(
    catalog: ActiveCatalog,
    memory: MemoryReader,
    embedder: Embedder | None,
    settings: ShopSettings,
    clock: Clock,
) -> list[Tool]:
    """Build `search_products` and `get_product`, which are offered if the shop has products."""
    traits = Traits(
        read_only=True,
        prepares_proposals=True,
        activity="products",
        offered_if=catalog.has_products,
    )

    def needs_of(whom: str, runtime: Runtime, avoid: list[str]) -> Needs:
        """Return what a product must suit for this person: allergies, diet, size and tastes."""
        caller = Caller.from_runtime(runtime)
        facts = memory.facts_in_force(caller.owner, caller.thread_id, latest_message_text(runtime))
        return Needs.of(facts_about(whom, facts), avoid)

    @tool(traits)
    def search_products(
        query: str,
        runtime: Runtime,
        options: StringList = None,
        min_price: float | Omitted = None,
        max_price: float | Omitted = None,
        in_stock: bool = True,
        for_whom: str = SELF,
        avoid: StringList = None,
        skip: int = 0,
    ) -> ProductsResult:
        """Find products by a few words. options are values asked for, as ["navy", "M"]. What \
clashes with the allergies, diet, dislikes or size of for_whom (in English: "self", \
"mother"...) is left out. avoid takes ingredients or materials just ruled out. \
To see more, skip those shown."""
        query = storable(query)
        message_text = latest_message_text(runtime)
        # "Vegan" is seldom one of a product's options. So it is checked as a diet instead.
        wanted_options = [option for option in options or () if not ruled_out_in(option)]
        ruled_out = ruled_out_in(" ; ".join([*(options or ()), query]))
        needs = needs_of(for_whom, runtime, [*(avoid or ()), *ruled_out]).after(message_text)
        # In a query such as "M was too small", the size is not the one that is wanted.
        sizes = [] if WORDS["misfit"].search(query.lower()) else sizes_asked_for(query)
        filters = Filters(clock(), wanted_options, sizes, min_price, max_price, in_stock, query)
        skip = max(skip, 0)
        choice = choose(
            candidates(catalog.get(), query, needs.likes), filters, needs, skip + MAX_CANDIDATES
        )
        nearest = () if skip or catalog.is_live() else catalog.stored.closest_to(query)
        closest = closest_others(choice, nearest, filters, needs)
        views = ProductViews(settings, filters.now, needs)
        asked_in = [*wanted_options, query, message_text]
        result = _search_result(choice, closest, skip, views, query, asked_in)
        return replace(result, for_whom=for_whom, avoided=avoid or ())

    @tool(traits)
    def get_product(
        product: Identifier, runtime: Runtime, for_whom: str = SELF, question: str = ""
    ) -> ProductsResult:
        """A product's text, variants and stock, by id, name or SKU."""
        match = find_product(catalog.get(), storable(product))
        alike = [] if match else named_in_part(catalog.get(), storable(product))
        if alike[1:]:
            names = [other.name for other in alike[:MAX_NAMES]]
            return ProductsResult.of(error="no_product", detail="Which of these?", names=names)
        match = match or next(iter(alike), None)
        if match is None or not match.offered:
            detail = "Nothing for sale has just that name. Try search_products."
            return ProductsResult.of(error="no_product", detail=detail)
        views = ProductViews(settings, clock(), needs_of(for_whom, runtime, []))
        excerpter = Excerpter(storable(question) or latest_message_text(runtime), embedder)
        view = views.in_full(match, excerpter, is_asked=bool(question))
        if "safety_unchecked" in view:
            view["detail"] = f"{_UNCHECKED_WARNING} {view.get('detail', '')}".strip()
        asked_in = [storable(product), latest_message_text(runtime), storable(question)]
        card = views.card(match, match.offered, variants_asked_about(match, asked_in))
        result = ProductsResult.of(**view)
        return replace(result, offered=[match.name], product_cards=[card], for_whom=for_whom)

    return [search_products, get_product]


def _search_result(
    choice: Choice,
    closest: Sequence[Recommendation],
    skip: int,
    views: ProductViews,
    query: str,
    asked_in: Sequence[str],
) -> ProductsResult:
    """Return one page of the chosen products, after the first `skip`.

    `asked_in` are the texts that may name the variant which a product's card should show.
    """
    offers = choice.offers[skip : skip + PAGE_SIZE]
    products = [views.in_brief(offer, query) for offer in offers]
    others = [views.at_a_glance(offer, query) for offer in closest]
    more = len(choice.offers[skip + PAGE_SIZE :])
    details = []
    if closest:
        details.append(_ONLY_CLOSE)
    if not (choice.offers or choice.left_out):
        details.append(_NO_MATCH)
    if any("safety_unchecked" in view for view in (*products, *others)):
        details.append(_UNCHECKED_WARNING)
    result = ProductsResult.of(
        products=products,
        more=more if choice.all_counted else f"over {more}",
        left_out=[views.left_out(product, why) for product, why in choice.left_out] or None,
        closest=others or None,
        detail=" ".join(details) or None,
    )
    cards = [
        views.card(offer.product, offer.variants, variants_asked_about(offer.product, asked_in))
        for offer in (*offers, *closest)
    ]
    offered = [offer.product.name for offer in (*offers, *closest)]
    return replace(result, offered=offered, product_cards=cards, left_out=choice.rejected)
