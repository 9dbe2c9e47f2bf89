"""Replies that describe or recommend a product."""

import re
from dataclasses import replace
from datetime import datetime

from regulars.agent.responder.cues import find_cue
from regulars.agent.responder.parts import Part
from regulars.agent.responder.products import is_a_stand_in, options_in, variants_asked_for
from regulars.agent.responder.replies import Reply, ToolData, offer_staff, say
from regulars.agent.responder.replies.memories import you_said
from regulars.agent.responder.replies.orders import money_in
from regulars.agent.responder.replies.pages import CLEAR_LEAD
from regulars.agent.responder.slots import Slots
from regulars.memory.wordlists.lexicon import MARKERS, has
from regulars.shop.actions.wording.items import ItemNames, short_name
from regulars.shop.catalog.excerpts import Excerpter
from regulars.shop.catalog.kinds import parse_query
from regulars.shop.catalog.substances import COLOURS, substances_in
from regulars.shop.catalog.suitability import Needs
from regulars.shop.catalog.variant_rows import with_plain_rows
from regulars.shop.orders.shop import Item
from regulars.shop.orders.views import is_stale
from regulars.text.locales import Commas, Message, Money
from regulars.text.sentences import sentences
from regulars.text.words import terms

VARIANTS_SHOWN = 8
LEAST_SCORE, SURE_SCORE = 0.3, 0.55
"""From these a sentence of a description is quoted with a doubt, and without one."""


def product_details(product: ToolData, part: Part, slots: Slots) -> Reply | None:
    """Answer a question about a product from its ingredients, its variants or its description."""
    name, intent = short_name(product["name"]), part.intent.name
    question, parts = part.earlier or part.text, sentences(product.get("about", ""))
    for term in sorted(terms(product["name"]), key=len, reverse=True):  # any sentence fits the name
        question = re.sub(rf"(?<![a-z]){re.escape(term)}[a-z]*", " ", question, flags=re.IGNORECASE)
    only_names_it = not parse_query(MARKERS["asks_for_help"].sub(" ", question)).details
    if intent == "goods" or (only_names_it and intent in ("enquiry", "other")):
        opening = None if intent == "goods" else _listing(name, parts[:1], slots)
        return Reply(opening, prices(product, slots))
    asks = intent == "enquiry" or (part.mood == "question" and intent in ("other", "promotion"))
    if "ingredients" in product and (intent == "made_of" or (asks and substances_in(question))):
        made_of = say("responder.product.made_of", name=name, ingredients=product["ingredients"])
        return Reply(offer_staff("responder.page.doubt") if intent == "other" else None, made_of)
    scores = Excerpter(question, slots.embedder).scores(parts)
    ranked = sorted(zip(scores, parts, strict=True), reverse=True)
    least = max(ranked[0][0] - CLEAR_LEAD, LEAST_SCORE)
    quote = _listing(name, [text for score, text in ranked[:2] if score >= least], slots)
    if intent == "made_of":
        return Reply(offer_staff("responder.product.no_ingredients", name=name), quote)
    if ranked[0][0] >= SURE_SCORE:
        return quote
    key = "responder.page.doubt" if quote else "responder.product.not_said"
    return Reply(offer_staff(key, name=name), quote) if asks else None


def _listing(name: object, parts: list[str], slots: Slots) -> Reply | None:
    text = slots.language.sentences(parts)
    return say("responder.product.listing", name=name, text=text) if text else None


def prices(product: ToolData, slots: Slots) -> Reply:
    """Give the price and stock of the variants asked for, or say that there is none such."""
    product = with_plain_rows(product)
    name, asked_for = short_name(product["name"]), variants_asked_for(product, slots.text)
    nearest = say("responder.product.nearest", name=name)
    if asked_for:
        variants = _variants(product, asked_for, slots)
        return Reply(nearest, variants) if is_a_stand_in(product, slots.text) else variants
    if "more_variants" in product:
        return offer_staff("responder.product.too_many_variants", name=name)
    missing = say("responder.product.not_in", name=name, options=_options_as_typed(slots.text))
    return Reply(missing, _variants(product, product["variants"], slots))


def search_result(result: ToolData, slots: Slots) -> Reply:
    """Recommend the best product that was found, or say why there is none."""
    named = [row for row in result.get("left_out", ()) if "name" in row]
    query, rows = parse_query(slots.text), result["products"]
    if not (query.details or slots.preference):  # for a hot pot, a hot pot comes before its base
        rows = sorted(rows, key=lambda row: parse_query(row["name"]).head != query.head)
    if rows:
        answer = _recommendation(rows[0], slots)
    else:
        answer = _left_out(named[0], slots) if named else offer_staff("responder.product.nothing")
    some_withheld = len(named) < len(result.get("left_out", ()))
    return Reply(answer, say("responder.product.some_left_out") if some_withheld else None)


def withheld(result: ToolData, slots: Slots) -> Reply | None:
    """Say why a search withheld its closest match as unsuitable, if it did."""
    why = next((row["why"] for row in result.get("left_out", ()) if "name" not in row), None)
    if why and why.startswith("contains "):
        allergen = _as_told(why.removeprefix("contains "), slots)
        return offer_staff("responder.product.has_allergen", allergen=allergen)
    return offer_staff("responder.product.unsuitable") if why else None


def _recommendation(product: ToolData, slots: Slots) -> Reply:
    name = short_name(product["name"])
    if "price" in product:
        name = Message("responder.product.with_price", name=name, price=_price(product["price"]))
    said: list[object] = [say("responder.product.suggestion", name=name)]
    lacks_the_option = not (variants_asked_for(product, slots.text) or "more_variants" in product)
    if (lacks_the_option or is_a_stand_in(product, slots.text)) and not has("negation", slots.text):
        said = [say("responder.product.nearest", name=name)]
    elif slots.preference:
        said.insert(0, you_said(slots.preference.text))
    said.append(slots.language.as_sentence(product.get("about", "")))
    if size := product.get("their_size"):
        said += [say("responder.product.their_size", size=size), _stock_age(product, slots)]
    return Reply(*said, _unchecked(product, slots))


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
