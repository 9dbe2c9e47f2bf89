"""The tools over the shop's products."""

import logging
import threading
from collections.abc import Callable
from itertools import islice
from typing import Annotated, Any

from cachetools import TTLCache
from langchain_core.tools import BaseTool, tool
from pydantic import BeforeValidator

from regulars.memory.records import SELF, Fact
from regulars.memory.service.reader import MemoryReader
from regulars.memory.wordlists.lexicon import CONJUNCTION, PEOPLE, entity, same_person
from regulars.memory.wordlists.statements import names_in
from regulars.shop.caller import Caller, Identifier, Omitted, Runtime, just_said, result
from regulars.shop.catalog.catalog import Catalog, Product
from regulars.shop.catalog.choosing import COUNTED, Choice, Filters, candidates, choose
from regulars.shop.catalog.kinds import WORDS
from regulars.shop.catalog.sizes import sizes_asked_for
from regulars.shop.catalog.substances import ruled_out_in
from regulars.shop.catalog.suitability import Needs
from regulars.shop.catalog.views import ProductViews
from regulars.shop.settings import ShopSettings
from regulars.storage.clock import Clock
from regulars.storage.errors import one_line
from regulars.text.words import normalize_text, storable

log = logging.getLogger(__name__)

SHOWN = 3
LABELS_LAST_SECONDS = 600
CARDS = "product_cards"
UNCHECKED = "Where safety_unchecked is given the ingredients are unknown. Tell the customer so."
NOTHING = (
    "No product matched. If the words were vague, such as a gift, try a kind of product or an empty"
    " query. If not, say that the shop has nothing of the kind, and offer nothing unrelated."
)


def _listed(value: object) -> object:
    """Models also send one value, or an object of names and values."""
    if isinstance(value, dict):
        return [f"{name}: {one}" for name, one in value.items()]
    return [value] if isinstance(value, str) else value


Values = Annotated[list[Identifier] | Omitted, BeforeValidator(_listed)]
Answer = tuple[str, dict[str, Any]]


def product_tools(
    catalog: Callable[[], Catalog], memory: MemoryReader, settings: ShopSettings, clock: Clock
) -> list[BaseTool]:
    def needs_of(whom: str, runtime: Runtime, avoid: list[str]) -> Needs:
        caller = Caller.of(runtime.context, runtime.config)
        facts = memory.facts_to_heed(caller.owner, caller.thread_id, just_said(runtime))
        return Needs.of(_facts_of(whom, facts), avoid)

    @tool(response_format="content_and_artifact")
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
    ) -> Answer:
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
        choice = choose(candidates(catalog(), query, needs.likes), filters, needs, skip + COUNTED)
        return _told(choice, skip, ProductViews(settings, filters.now, needs))

    @tool(response_format="content_and_artifact")
    def get_product(product: Identifier, runtime: Runtime, for_whom: str = SELF) -> Answer:
        """All of a product's variants, with prices and stock. Give its id, name or SKU."""
        found = find_product(catalog(), storable(product))
        if found is None or not found.offered:
            detail = "No such product is for sale. Try search_products."
            return result(error="no_product", detail=detail), {}
        views = ProductViews(settings, clock(), needs_of(for_whom, runtime, []))
        view = views.in_full(found)
        if "safety_unchecked" in view:
            view["detail"] = f"{UNCHECKED} {view.get('detail', '')}".strip()
        return result(**view), {
            "offered": [found.name],
            CARDS: [views.card(found, found.offered)],
        }

    return [search_products, get_product]


def product_labels(catalog: Callable[[], Catalog]) -> Callable[[], list[str]]:
    """Gives the words of a few products, which show the catalogue's language. They are cached."""
    kept: TTLCache[str, list[str]] = TTLCache(1, LABELS_LAST_SECONDS)
    lock = threading.Lock()

    def labels() -> list[str]:
        with lock:
            if known := kept.get("labels"):
                return known
        try:
            products = list(islice(catalog().search_products(""), SHOWN))
        except Exception as error:  # a host's catalogue may raise anything
            log.warning("The catalogue gave no products: %s", one_line(error))
            return []
        found = [f"{one.name}: {one.ingredients or one.description}" for one in products]
        with lock:
            kept["labels"] = found
        return found

    return labels


def find_product(catalog: Catalog, name: str) -> Product | None:
    """The product with this id or name, or with a variant that has this id or SKU."""
    if found := catalog.get_product(name.strip()):
        return found
    for product in islice(catalog.search_products(name), COUNTED):
        codes = [code for variant in product.variants for code in (variant.id, variant.sku) if code]
        if normalize_text(name) in map(normalize_text, (product.id, product.name, *codes)):
            return product
    return None


def _told(choice: Choice, skip: int, views: ProductViews) -> Answer:
    offers = choice.offers[skip : skip + SHOWN]
    products = [views.in_brief(offer) for offer in offers]
    more = len(choice.offers[skip + SHOWN :])
    detail = UNCHECKED if any("safety_unchecked" in view for view in products) else None
    told = result(
        products=products,
        more=more if choice.all_counted else f"over {more}",
        left_out=[views.left_out(product, why) for product, why in choice.left_out] or None,
        detail=detail if choice.offers or choice.left_out else NOTHING,
    )
    cards = [views.card(offer.product, offer.variants) for offer in offers]
    return told, {"offered": [offer.product.name for offer in offers], CARDS: cards}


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
