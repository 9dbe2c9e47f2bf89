"""Replies that describe or recommend a product."""

from dataclasses import replace
from datetime import datetime

from regulars.agent.responder.cues import find_cue
from regulars.agent.responder.products import is_a_stand_in, lacks, options_in, variants_asked_for
from regulars.agent.responder.replies import Reply, ToolData, offer_staff, say
from regulars.agent.responder.replies.memories import you_said
from regulars.agent.responder.replies.orders import money_in
from regulars.agent.responder.slots import Slots
from regulars.shop.actions.wording.items import ItemNames, short_name
from regulars.shop.catalog.substances import COLOURS
from regulars.shop.catalog.suitability import Needs
from regulars.shop.orders.shop import Item
from regulars.shop.orders.views import is_stale
from regulars.text.locales import Commas, Message, Money

ABOUT_ONE_PRODUCT = ("goods", "made_of")
"""The intents that ask about a product, and want no recommendation."""
VARIANTS_SHOWN = 8


def product_details(product: ToolData, intent: str, slots: Slots) -> Reply:
    """Say what a product is made of, or else the price and stock of the variants asked for."""
    name, asked_for = short_name(product["name"]), variants_asked_for(product, slots.text)
    if intent == "made_of" and "ingredients" in product:
        answer = say("responder.product.made_of", name=name, ingredients=product["ingredients"])
    elif intent == "made_of":
        answer = offer_staff("responder.product.no_ingredients", name=name)
    elif asked_for:
        answer = _variants(product, asked_for, slots)
    elif "more_variants" in product:
        answer = offer_staff("responder.product.too_many_variants", name=name)
    else:
        missing = say("responder.product.not_in", name=name, options=_options_as_typed(slots.text))
        answer = Reply(missing, _variants(product, product["variants"], slots))
    nearest = say("responder.product.nearest", name=name)
    return Reply(nearest if is_a_stand_in(product, slots.text) else None, answer)


def search_result(result: ToolData, intent: str, slots: Slots) -> Reply:
    """Recommend the first product that was found, or say why there is none."""
    named = [row for row in result.get("left_out", ()) if "name" in row]
    unsuitable = [row for row in result.get("left_out", ()) if "name" not in row]
    if unsuitable and intent == "made_of":
        return _unsuitable(unsuitable[0]["why"], slots)
    if result["products"] and intent not in ABOUT_ONE_PRODUCT:
        answer = _recommendation(result["products"][0], slots)
    elif named:
        answer = _left_out(named[0], slots)
    elif intent == "another":
        answer = offer_staff("responder.product.nothing_else")
    else:
        answer = offer_staff("responder.product.nothing")
    return Reply(answer, say("responder.product.some_left_out") if unsuitable else None)


def _recommendation(product: ToolData, slots: Slots) -> Reply:
    name = short_name(product["name"])
    if "price" in product:
        name = Message("responder.product.with_price", name=name, price=_price(product["price"]))
    sentences: list[object] = [say("responder.product.suggestion", name=name)]
    if lacks(product, slots.text):
        sentences = [say("responder.product.nearest_option", name=name)]
    elif slots.preference:
        sentences.insert(0, you_said(slots.preference.text))
    sentences.append(slots.language.as_sentence(product.get("about", "")))
    if size := product.get("their_size"):
        sentences += [say("responder.product.their_size", size=size), _stock_age(product, slots)]
    return Reply(*sentences, _unchecked(product, slots))


def _variants(product: ToolData, variants: list[ToolData], slots: Slots) -> Reply:
    more = say("responder.product.more") if variants[VARIANTS_SHOWN:] else None
    notes = Reply(more, _stock_age(product, slots), _unchecked(product, slots))
    rows = []
    for variant in variants[:VARIANTS_SHOWN]:
        item = Item(name=product["name"], options=variant.get("options", {}))
        name, price = ItemNames([item]).with_options(item), _price_now(variant)
        values = {"name": name, "price": price, "stock": _stock(variant["stock"])}
        if len(variants) == 1 and "price" in variant:
            return Reply(say("responder.product.only_variant", **values), notes)
        rows.append(say("responder.product.variant", **values))
    return Reply(say("responder.product.variants"), listed=rows, below=[notes])


def _price_now(variant: ToolData) -> Money | Message:
    if "price" not in variant:
        return Message("responder.price.unknown")
    price = money_in(variant["price"])
    if "was" not in variant:
        return price
    return Message("responder.price.reduced", price=price, was=money_in(variant["was"]))


def _price(text: str) -> Money | Message:
    """Read a price, or a range of prices, as the tools write it: "12–15 USD"."""
    lowest, _, highest = text.rpartition("–")
    high = money_in(highest)
    if not lowest:
        return high
    low = replace(money_in(lowest), currency=high.currency)
    return Message("responder.price.range", low=low, high=high)


def _stock(stock: int | str) -> Message:
    if isinstance(stock, int):
        return Message("responder.stock.units", units=stock)
    return Message(f"responder.stock.{stock.replace(' ', '_')}")


def _stock_age(product: ToolData, slots: Slots) -> Reply | None:
    """Say when stock was counted, if that is long enough ago to matter, and this is no draft."""
    minute = product.get("stock_as_of")
    if slots.is_a_draft or not (minute and is_stale({"data_as_of": minute}, slots.briefing.now)):
        return None
    return say("responder.stock.as_of", at=datetime.fromisoformat(minute))


def _left_out(product: ToolData, slots: Slots) -> Reply:
    """Say why a product is not offered. The tool gives the reason as a phrase for a model."""
    name, why = short_name(product["name"]), product["why"]
    size = why.partition("size ")[2].partition(",")[0]
    if why == "sold out":
        key = "responder.product.sold_out"
    elif why == f"sold out in size {size}":
        key = "responder.product.size_sold_out"
    elif why.startswith("sold out"):
        key = "responder.product.variant_sold_out"
    elif why.startswith("not made"):
        key = "responder.product.size_not_made"
    elif why.startswith("outside the price"):
        key = "responder.product.over_budget"
    else:
        key = "responder.product.variant_not_made"
    return Reply(say(key, name=name, size=size), _stock_age(product, slots))


def _unsuitable(why: str, slots: Slots) -> Reply:
    allergen = why.removeprefix("contains ")
    if allergen == why:
        return offer_staff("responder.product.unsuitable")
    return offer_staff("responder.product.has_allergen", allergen=_as_told(allergen, slots))


def _unchecked(product: ToolData, slots: Slots) -> Reply | None:
    needs = dict.fromkeys(_as_told(need, slots) for need in product.get("safety_unchecked", ()))
    return say("responder.product.unchecked", needs=[*needs]) if needs else None


def _as_told(need: str, slots: Slots) -> str:
    """Return the customer's own word for an allergen or a diet that a tool has named."""
    for fact in slots.briefing.memory.facts:
        needs = Needs.of([fact])
        if need in (*needs.allergens, *needs.diets):
            return fact.value
    return need.replace("_", "-")


def _options_as_typed(text: str) -> Commas:
    others = [option for option in options_in(text) if option not in COLOURS.patterns]
    return Commas([*filter(None, [find_cue("colour", text)]), *others])
