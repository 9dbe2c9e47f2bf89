"""Questions about products: which product is meant, and whether it has what was asked for."""

from langchain_core.messages import AIMessage

from regulars.agent.responder.cues import find_cue
from regulars.agent.responder.replies import ToolData
from regulars.agent.responder.slots import Slots, count_name_words
from regulars.llm.messages import text_of
from regulars.llm.tool_results import results_in
from regulars.memory.wordlists.lexicon import has
from regulars.shop.catalog.kinds import parse_query
from regulars.shop.catalog.sizes import fits, sizes_asked_for
from regulars.shop.catalog.substances import COLOURS, is_worn, substances_in
from regulars.text.words import mentions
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


def lacks(product: ToolData, text: str) -> bool:
    """Whether the text asks for a colour, size or material that the listing does not show."""
    has_no_variant = not (variants_asked_for(product, text) or "more_variants" in product)
    return not has("negation", text) and (has_no_variant or _lacks_material(product, text))


def is_a_stand_in(product: ToolData, text: str) -> bool:
    """Whether the product is only a substitute: the kind that was named, but not the very thing."""
    is_named = (
        count_name_words(text, product["name"])
        or find_cue("this_one", text)
        or not parse_query(text).kinds
    )
    return not is_named or _lacks_material(product, text)


def product_meant(result: ToolData, text: str, *, accept_same_kind: bool) -> str | None:
    """Return the name of the product in a search result that the text names best, or None.

    With `accept_same_kind`, a product of the named kind will do, unless the search left out
    unnamed ones.
    """
    left_out = result.get("left_out", ())
    rows = [row for row in (*result["products"], *left_out) if "name" in row]
    best = max(rows, key=lambda row: count_name_words(text, row["name"]), default=None)
    may_stand_in = (
        accept_same_kind
        and parse_query(text).kinds
        and len(rows) == len([*result["products"], *left_out])
    )
    return best["name"] if best and (count_name_words(text, best["name"]) or may_stand_in) else None


def product_in_focus(slots: Slots) -> str | None:
    """Return the one product that a recent reply mentioned, unless the text names other goods."""
    if parse_query(slots.text).kinds and not find_cue("this_one", slots.text):
        return None
    kinds = {*parse_query(slots.text).kinds}
    bought = [item.name for order in slots.orders.values() for item in order.items]
    for round_ in reversed(slots.rounds[-4:-1]):
        offered = [name for result in results_in(round_, ProductsResult) for name in result.offered]
        candidates = dict.fromkeys(offered or bought)
        mentioned = [name for name in candidates if mentions(text_of(round_[-1]), name)]
        if mentioned:
            return (
                mentioned[0]
                if len(mentioned) == 1 and kinds <= {*parse_query(mentioned[0]).kinds}
                else None
            )
    return None


def next_search(slots: Slots) -> ToolData | None:
    """Return the last search's arguments, moved on by one product, unless other goods are named."""
    ai_messages = [m for round_ in slots.rounds[-4:-1] for m in round_ if isinstance(m, AIMessage)]
    searches = [
        c["args"] for m in ai_messages for c in m.tool_calls if c["name"] == "search_products"
    ]
    if searches and parse_query(slots.text).kinds in ((), parse_query(searches[-1]["query"]).kinds):
        return searches[-1] | {"skip": int(searches[-1].get("skip", 0)) + 1}
    return None


def _label_has(label: str, option: str) -> bool:
    """Whether a label, such as "Navy / L", has the colour, size or weight `option`."""
    return option in COLOURS.named_in(label) or mentions(label, option) or fits(option, label)


def _lacks_material(product: ToolData, text: str) -> bool:
    """Whether the text names a clothing material that the product's listing does not."""
    listed = substances_in(" ".join(product.get(k, "") for k in ("name", "about", "ingredients")))
    return any(is_worn(name) and name not in listed for name in substances_in(text))
