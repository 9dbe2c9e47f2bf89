"""Questions about products: which product is meant, and whether it has what was asked for."""

from regulars.agent.responder.cues import find_cue
from regulars.agent.responder.replies import ToolData
from regulars.agent.responder.slots import Slots, calls_in, count_name_words
from regulars.llm.messages import text_of
from regulars.llm.tool_results import results_in
from regulars.shop.actions.wording.items import short_name
from regulars.shop.catalog.kinds import parse_query
from regulars.shop.catalog.sizes import fits, sizes_asked_for
from regulars.shop.catalog.substances import COLOURS, is_worn, substances_in
from regulars.text.words import mentions, terms
from regulars.tools.products import ProductsResult


def options_in(text: str) -> list[str]:
    """Return the colours, size and weight that the text asks for."""
    sizes = sizes_asked_for(text) or sizes_asked_for(f"size {find_cue('bare_size', text)}")
    weights = filter(None, [find_cue("weight", text)])
    return [*COLOURS.named_in(find_cue("colour", text) or ""), *map(str.upper, sizes[:1]), *weights]


def variants_asked_for(product: ToolData, text: str) -> list[ToolData]:
    """Return the variants that have every option asked for. One in the product's name counts."""
    wanted = [option for option in options_in(text) if not _label_has(product["name"], option)]
    return [
        variant
        for variant in product.get("variants", [product])
        if all(
            any(_label_has(v, option) for v in variant.get("options", {}).values())
            for option in wanted
        )
    ]


def is_a_stand_in(product: ToolData, text: str) -> bool:
    """Whether it lacks the material asked for, or only shares a kind, as tea and "matcha whisk"."""
    listing = " ".join(product.get(key, "") for key in ("name", "about", "ingredients"))
    if any(is_worn(name) and name not in substances_in(listing) for name in substances_in(text)):
        return True
    query = parse_query(text)
    is_another_thing = query.head in query.details and query.head not in terms(listing)
    is_named = count_name_words(text, product["name"]) or options_in(text)
    return bool(query.kinds and is_another_thing and not is_named)


def product_meant(result: ToolData, text: str, intent: str) -> str | None:
    """Return the name of the product in a search result that the text is about, or None.

    It is the one that the text names best, or whose code it gives. For a price, or if there is only
    one, a product of the named kind will do, unless the search withheld others.
    """
    matches = [*result.get("products", ()), *result.get("left_out", ())]
    rows = [row for row in matches if "name" in row]
    code = find_cue("code", text) or "\0"

    def fit(row: ToolData) -> int:
        return count_name_words(text, row["name"]) + 2 * mentions(row.get("about", ""), code)

    rows += [row for row in result.get("closest", ()) if fit(row) > (intent != "enquiry")]
    best = max(rows, key=fit, default=None)
    if best and fit(best):
        return str(best["name"])
    # "This one" is on a page that we cannot see, so no other of its kind may stand in for it.
    kinds = () if find_cue("this_one", text) else parse_query(text).kinds
    alike = [row["name"] for row in rows if kinds and parse_query(row["name"]).kinds == kinds]
    is_the_only_one = len(alike) == 1 and intent in ("made_of", "enquiry")
    may_stand_in = len(rows) >= len(matches) and (intent == "goods" or is_the_only_one)
    return alike[0] if alike and may_stand_in else None


def product_in_focus(slots: Slots) -> str | None:
    """Return the one product that a recent reply mentioned, unless the text names other goods."""
    kinds = {*parse_query(slots.text).kinds}
    bought = [item.name for order in slots.orders.values() for item in order.items]
    for round_ in reversed(slots.rounds[-4:-1]):
        offered = [name for result in results_in(round_, ProductsResult) for name in result.offered]
        reply = text_of(round_[-1])
        if shown := {name for name in offered or bought if mentions(reply, short_name(name))}:
            name = shown.pop()
            points_to_it = find_cue("this_one", slots.text) and kinds <= {*parse_query(name).kinds}
            return name if not shown and (points_to_it or not kinds) else None
    return None


def earlier_search(slots: Slots) -> ToolData | None:
    """Return the arguments of the last search for products, unless the text names other goods."""
    calls = [call for round_ in slots.rounds[-4:-1] for call in calls_in(round_).values()]
    searches = [args for tool, args in calls if tool == "search_products" and args["query"]]
    if searches and parse_query(slots.text).kinds in ((), parse_query(searches[-1]["query"]).kinds):
        return searches[-1] | {"in_stock": True}
    return None


def _label_has(label: str, option: str) -> bool:
    """Whether a label, such as "Navy / L", has the colour, size or weight `option`."""
    return option in COLOURS.named_in(label) or mentions(label, option) or fits(option, label)
