"""Answering a question from the shop's products and pages, by as many look-ups as it takes."""

from regulars.agent.responder.cues import find_cue
from regulars.agent.responder.parts import Part
from regulars.agent.responder.products import earlier_search, product_in_focus, product_meant
from regulars.agent.responder.replies import Reply, offer_staff, products, say
from regulars.agent.responder.replies.errors import NOT_UNDERSTOOD
from regulars.agent.responder.replies.memories import answer_from_memory
from regulars.agent.responder.replies.pages import SURE_OF_SUBJECT, is_faq_entry, quote_passages
from regulars.agent.responder.slots import Slots
from regulars.llm.messages import text_of
from regulars.shop.actions.wording.items import short_name
from regulars.shop.catalog.choosing import PAGE_SIZE
from regulars.shop.catalog.kinds import parse_query

WHICH_PRODUCT = say("responder.product.which")
_ABOUT_A_PRODUCT = ("goods", "made_of", "enquiry")


def answer(part: Part, slots: Slots) -> Reply:
    """Return the first sure answer, or else one with a doubt, or else say that there is none.

    It raises `NotLookedUp` for each result that it needs and does not have yet.
    """
    intent = part.intent.name
    mentions_goods = parse_query(slots.text).kinds or product_in_focus(slots)
    sources = [_from_pages, _from_listing]
    if intent in ("recommend", "another"):
        sources = [_recommendation, _from_pages]
    elif intent in _ABOUT_A_PRODUCT or (intent in ("other", "promotion") and mentions_goods):
        sources.reverse()
    doubtful = None
    for source in sources:
        reply = source(part, slots)
        # No page may stand in for what a listing says of an allergen.
        if reply and (not reply.offers_staff or intent == "made_of"):
            return reply
        doubtful = doubtful or reply
    is_personal = part.mood == "question" and slots.asks_about_self
    if is_personal and not doubtful and any(memory.fact for memory in slots.matching_memories):
        return answer_from_memory(slots)
    return doubtful or _no_answer(part, slots)


def _from_pages(part: Part, slots: Slots) -> Reply | None:
    """Search by the customer's own words, and unless the FAQ has them, with their subject too."""
    found = slots.look_up("search_knowledge", query=part.text)
    quote = quote_passages(found, part, slots)
    subject = part.earlier or part.intent.keywords(slots.language)
    is_a_guess = part.score < SURE_OF_SUBJECT
    is_of_the_faq = quote and is_faq_entry(found.data["passages"][0])
    if not subject or is_of_the_faq or (quote and (is_a_guess or part.earlier)):
        return quote
    found = slots.look_up("search_knowledge", query=f"{part.text} {subject}")
    return quote_passages(found, part, slots, is_a_guess=is_a_guess) or quote


def _from_listing(part: Part, slots: Slots) -> Reply | None:
    """Answer from the product that the text names, or else from the one that was just shown."""
    query = slots.product if part.intent.name == "made_of" else part.text
    found = slots.look_up("search_products", query=query, in_stock=False).data
    name = product_meant(found, query, part.intent.name) or product_in_focus(slots)
    if not name:
        return products.withheld(found, slots) if part.intent.name == "made_of" else None
    listing = slots.look_up("get_product", product=name, question=part.earlier or part.text)
    return products.product_details(listing.data, part, slots) if not listing.error else None


def _recommendation(part: Part, slots: Slots) -> Reply:
    """Recommend a product. Asked for another, it repeats the last search and skips those shown."""
    search = {"query": part.text, "for_whom": slots.person, "max_price": slots.budget}
    if part.intent.name == "recommend":
        return products.search_result(slots.look_up("search_products", **search).data, slots)
    earlier = earlier_search(slots) or search
    said = "\n".join(text_of(round_[-1]) for round_ in slots.rounds[:-1])
    for skip in range(0, 3 * PAGE_SIZE, PAGE_SIZE):
        found = slots.look_up("search_products", **earlier | {"skip": skip}).data
        if new := [row for row in found["products"] if short_name(row["name"]) not in said]:
            return products.search_result({"products": new}, slots.for_text(str(earlier["query"])))
        if not found.get("more"):
            break
    return offer_staff("responder.product.nothing_else")


def _no_answer(part: Part, slots: Slots) -> Reply:
    intent, query = part.intent.name, parse_query(part.text)
    if intent == "other" and part.mood != "question":
        return NOT_UNDERSTOOD
    if intent in _ABOUT_A_PRODUCT and slots.look_up("search_products", query="").data["products"]:
        names_goods = query.kinds or (intent == "goods" and len(query.words) == 1)
        is_named = part.earlier or (names_goods and not find_cue("this_one", part.text))
        return offer_staff("responder.product.not_found") if is_named else WHICH_PRODUCT
    return offer_staff("responder.page.none")
