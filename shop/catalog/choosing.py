"""Choosing which of a search's products, and which of their variants, to recommend."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

from regulars.memory.wordlists.lexicon import has
from regulars.shop.catalog.catalog import Catalog, Product, Variant
from regulars.shop.catalog.kinds import kinds_of, parse_query
from regulars.shop.catalog.sizes import SIZE_OPTION, fits, is_comparable, size_of
from regulars.shop.catalog.substances import COLOURS
from regulars.shop.catalog.suitability import Needs
from regulars.shop.importing.files.columns import yes_or_no
from regulars.text.words import mentions, normalize_text, terms

PAGE_SIZE = 3
MAX_CLOSEST = 6
MAX_CANDIDATES = 30
"""How many products a search looks for, in addition to any that it was asked to skip."""
MAX_LIKES_SEARCHED = 3
"""How many of the customer's likes are searched for when a query is vague."""
MAX_REJECTIONS_EXPLAINED = 3
"""A rejection is explained only for a product among this many top results."""


@dataclass(frozen=True)
class Filters:
    """What the customer asked for in a product search."""

    now: datetime
    options: Sequence[str] = ()
    """The options that a variant must have, each a value ("red") or "name: value"."""
    sizes: Sequence[str] = ()
    """The sizes that the customer mentioned. They apply only to products with comparable sizes."""
    min_price: float | None = None
    max_price: float | None = None
    in_stock: bool = True
    query: str = ""
    """The search text. An option value that it names applies only to products that have it."""


@dataclass(frozen=True)
class Recommendation:
    """A product to recommend, with those of its variants that passed the filters."""

    product: Product
    variants: list[Variant]
    their_size: str | None = None
    """The size label that was chosen from the customer's remembered size, if one was."""


@dataclass
class Choice:
    """The result of `choose`: the products to recommend, and why the best others were not."""

    offers: list[Recommendation] = field(default_factory=list)
    left_out: list[tuple[Product | None, str]] = field(default_factory=list)
    """The top results that were rejected, each with the reason.

    The product is None if it would harm the person or they dislike it, so that it is never named.
    """
    rejected: list[str] = field(default_factory=list)
    """The names of those top results, for code alone."""
    all_counted: bool = True
    """False if the limit was reached before the search's results ran out."""


def candidates(catalog: Catalog, query: str, likes: Sequence[str]) -> Iterator[Product]:
    """Yield the products relevant to `query`. For a vague query, liked products come first."""
    parsed_query = parse_query(query)
    if not parsed_query.details:
        for liked in likes[:MAX_LIKES_SEARCHED]:
            if parse_query(liked).words:
                results = islice(catalog.search_products(liked), MAX_CANDIDATES)
                yield from (
                    product for product in results if _is_liked(product, liked, parsed_query.kinds)
                )
    yield from catalog.search_products(query)


def _is_liked(product: Product, liked: str, kinds: Sequence[str]) -> bool:
    """Return whether the product matches the like, and is of one of `kinds` if any are given."""
    is_wanted = not kinds or bool(kinds_of(product) & {*kinds})
    words = set(terms(f"{product.name} {product.description}"))
    return is_wanted and bool(
        words & {*terms(liked)} or kinds_of(product) & {*parse_query(liked).kinds}
    )


def choose(products: Iterable[Product], filters: Filters, needs: Needs, most: int) -> Choice:
    """Pick up to `most` products that pass the filters and suit the person, keeping their order."""
    choice = Choice()
    seen = set()
    for product in products:
        if product.id in seen or not product.offered:
            continue
        if len(choice.offers) == most:
            choice.all_counted = False
            break
        seen.add(product.id)
        verdict = _recommend_or_reject(product, filters, needs)
        if isinstance(verdict, Recommendation):
            choice.offers.append(verdict)
        elif len(seen) <= MAX_REJECTIONS_EXPLAINED:
            choice.left_out.append(verdict)
            choice.rejected.append(product.name)
    return choice


def closest_others(
    choice: Choice, nearest: Iterable[Product], filters: Filters, needs: Needs
) -> list[Recommendation]:
    """Return the `nearest` products that suit and are not among the first matches.

    There are none if the best match's name has all of the query's words.
    """
    first = [offer.product for offer in choice.offers[:PAGE_SIZE]]
    if first and {*parse_query(filters.query).words} <= {*terms(first[0].name)}:
        return []
    others = (product for product in nearest if product not in first)
    return choose(others, filters, needs, MAX_CLOSEST).offers


def _recommend_or_reject(
    product: Product, filters: Filters, needs: Needs
) -> Recommendation | tuple[Product | None, str]:
    """Return a recommendation of the product, or a rejection as listed in `Choice.left_out`."""
    variants = product.offered
    query_values = [] if filters.options else _option_values_in_query(product, filters.query)
    for values in query_values:
        variants = [v for v in variants if values & {*v.options.values()}] or variants
    for option in filters.options:
        variants = [variant for variant in variants if has_option(product, variant, option)]
        if not variants:
            return product, f"does not come in {' and '.join(filters.options)}"
    variants = [variant for variant in variants if _is_in_price_range(variant, filters)]
    if not variants:
        return product, "outside the price range"
    objections = [needs.objection(product, variant) for variant in variants]
    variants = [v for v, objection in zip(variants, objections, strict=True) if not objection]
    if not variants:
        return None, objections[0] or ""

    sizes, remembered_size = _sizes_to_match(product, filters, needs)
    if sizes:
        in_size = [
            v for v in product.offered if any(fits(size, size_of(v) or "") for size in sizes)
        ]
        variants = [variant for variant in variants if variant in in_size]
        if not variants:
            reason = "made in size {}, but not as asked for" if in_size else "not made in size {}"
            return product, reason.format(sizes[0].upper())

    in_stock = [variant for variant in variants if not variant.sold_out]
    if filters.in_stock and not in_stock:
        chosen = filters.options or [min(values) for values in query_values]
        asked = " and ".join([*chosen, *(f"size {size.upper()}" for size in sizes[:1])])
        return product, f"sold out in {asked}" if asked else "sold out"
    their_size = size_of(in_stock[0]) if remembered_size and in_stock else None
    return Recommendation(product, in_stock if filters.in_stock else variants, their_size)


def _sizes_to_match(
    product: Product, filters: Filters, needs: Needs
) -> tuple[list[str], str | None]:
    """Return the sizes to look for, and the person's remembered size if that is the one used.

    There are none if the options already filter by size. A mentioned size beats a remembered one.
    """
    labels = [size for size in map(size_of, product.offered) if size]
    if any(fits(option, label) for option in filters.options for label in labels):
        return [], None
    if mentioned := [size for size in filters.sizes if is_comparable(size, labels)]:
        return mentioned, None
    remembered = needs.size_for(product)
    return ([remembered], remembered) if remembered else ([], None)


def _option_values_in_query(product: Product, query: str) -> list[set[str]]:
    """Return the product's option values that the query names: one set for each option but size."""
    if has("negation", query):
        return []
    values_by_option = defaultdict(set)
    options = {option for variant in product.offered for option in variant.options.items()}
    for name, value in options:
        is_distinctive = terms(value) and not (
            SIZE_OPTION.search(name) or mentions(product.name, value)
        )
        if is_distinctive and mentions(query, value):
            values_by_option[name].add(value)
    return [*values_by_option.values()]


def has_option(product: Product, variant: Variant, option: str) -> bool:
    """Return whether the variant has `option`, which is a value ("red") or "name: value".

    If the product offers no such choice, the value may be in its name or tags instead.
    """
    *name_parts, wanted = (part.strip() for part in re.split(r"[:：=]", option, maxsplit=1))
    named_options = {
        name: v
        for name, v in variant.options.items()
        if [normalize_text(name)] == [*map(normalize_text, name_parts)]
    }
    if any(
        _option_matches(wanted, name, value)
        for name, value in (named_options or variant.options).items()
    ):
        return True
    is_a_choice = any(
        _option_matches(wanted, name, value)
        for other in product.variants
        for name, value in other.options.items()
    )
    if (
        named_options
        or is_a_choice
        or len(wanted) < 2
        or is_comparable(wanted, [size_of(variant) or ""])
    ):
        return False
    return _option_matches(wanted, "", " ".join([product.name, *product.tags]))


def _option_matches(wanted: str, name: str, value: str) -> bool:
    """Return whether the option `name: value` is what the customer asked for with `wanted`."""
    if normalize_text(wanted).replace(" ", "") == normalize_text(value).replace(" ", ""):
        return True
    # For an option such as "waterproof: yes", the customer asks by its name: "not waterproof".
    answer = None
    if normalize_text(value) == "none":
        answer = False
    elif not value.isdigit():
        answer = yes_or_no(value)
    feature_match = re.fullmatch(
        rf"(no |non-?|not |without |[无不])?{re.escape(normalize_text(name))}",
        normalize_text(wanted),
    )
    if name and feature_match:
        lacks_feature = answer is False
        wants_it_absent = bool(feature_match[1])
        return lacks_feature == wants_it_absent
    if SIZE_OPTION.search(name) and is_comparable(wanted, [value]):
        return fits(wanted, value)
    if re.fullmatch(r"[\d.]+", wanted):
        return wanted in re.findall(r"[\d.]+", value)
    colours = [
        c for c, p in COLOURS.patterns.items() if p.fullmatch(normalize_text(wanted).rstrip("色"))
    ]
    denied = re.search(
        rf"\b(?:not?|non)[ -]{re.escape(normalize_text(wanted))}", normalize_text(value)
    )
    return not denied and (mentions(value, wanted) or bool({*colours} & {*COLOURS.named_in(value)}))


def _is_in_price_range(variant: Variant, filters: Filters) -> bool:
    if filters.min_price is None and filters.max_price is None:
        return True
    price = variant.price_at(filters.now)
    if price is None:
        return False
    return (filters.min_price or 0) <= float(price) <= (filters.max_price or float("inf"))
