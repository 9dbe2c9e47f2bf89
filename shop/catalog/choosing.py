"""Which of a search's products to offer, and which of their variants. Pure functions."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice

from regulars.memory.wordlists.lexicon import has
from regulars.shop.catalog.catalog import Catalog, Product, Variant
from regulars.shop.catalog.kinds import kinds_of, wish_in
from regulars.shop.catalog.sizes import SIZE_OPTION, can_be_told, fits, size_of
from regulars.shop.catalog.substances import COLOURS
from regulars.shop.catalog.suitability import Needs
from regulars.shop.importing.files.columns import yes_or_no
from regulars.text.words import mentions, normalize_text, terms

COUNTED = 30
"""How many suitable products are looked for beyond those that are skipped."""
LIKES_TRIED = 3
EXPLAINED = 3


@dataclass(frozen=True)
class Filters:
    """What was asked for. Each of `options` is a value, or "name: value".

    `sizes` were spoken of, and so count only for a product that has such sizes. So do any other
    values that `query` names.
    """

    now: datetime
    options: Sequence[str] = ()
    sizes: Sequence[str] = ()
    min_price: float | None = None
    max_price: float | None = None
    in_stock: bool = True
    query: str = ""


@dataclass(frozen=True)
class Recommendation:
    product: Product
    variants: list[Variant]
    their_size: str | None = None


@dataclass
class Choice:
    """`left_out` has the best matches that were not offered, each with its reason.

    One that would do the person harm, or that they dislike, goes unnamed.
    """

    offers: list[Recommendation] = field(default_factory=list)
    left_out: list[tuple[Product | None, str]] = field(default_factory=list)
    all_counted: bool = True


def candidates(catalog: Catalog, query: str, likes: Sequence[str]) -> Iterator[Product]:
    """The products that bear on `query`. If it leaves the choice open, what they like is first."""
    wish = wish_in(query)
    if not wish.details:
        for liked in likes[:LIKES_TRIED]:
            if wish_in(liked).words:
                found = islice(catalog.search_products(liked), COUNTED)
                yield from (product for product in found if _is_liked(product, liked, wish.kinds))
    yield from catalog.search_products(query)


def _is_liked(product: Product, liked: str, kinds: Sequence[str]) -> bool:
    is_wanted = not kinds or bool(kinds_of(product) & {*kinds})
    words = set(terms(f"{product.name} {product.description}"))
    return is_wanted and bool(
        words & {*terms(liked)} or kinds_of(product) & {*wish_in(liked).kinds}
    )


def choose(products: Iterable[Product], filters: Filters, needs: Needs, most: int) -> Choice:
    choice = Choice()
    seen = set()
    for product in products:
        if product.id in seen or not product.offered:
            continue
        if len(choice.offers) == most:
            choice.all_counted = False
            break
        seen.add(product.id)
        verdict = _judged(product, filters, needs)
        if isinstance(verdict, Recommendation):
            choice.offers.append(verdict)
        elif len(seen) <= EXPLAINED:
            choice.left_out.append(verdict)
    return choice


def _judged(
    product: Product, filters: Filters, needs: Needs
) -> Recommendation | tuple[Product | None, str]:
    variants = product.offered
    named = [] if filters.options else _values_named(product, filters.query)
    for values in named:
        variants = [v for v in variants if values & {*v.options.values()}] or variants
    for option in filters.options:
        variants = [variant for variant in variants if has_option(product, variant, option)]
        if not variants:
            return product, f"does not come in {' and '.join(filters.options)}"
    variants = [variant for variant in variants if _is_in_range(variant, filters)]
    if not variants:
        return product, "outside the price range"
    objections = [needs.objection(product, variant) for variant in variants]
    variants = [v for v, objection in zip(variants, objections, strict=True) if not objection]
    if not variants:
        return None, objections[0] or ""

    sizes, theirs = _sizes_to_match(product, filters, needs)
    if sizes:
        made = [v for v in product.offered if any(fits(size, size_of(v) or "") for size in sizes)]
        variants = [variant for variant in variants if variant in made]
        if not variants:
            why = "made in size {}, but not as asked for" if made else "not made in size {}"
            return product, why.format(sizes[0].upper())

    in_stock = [variant for variant in variants if not variant.sold_out]
    if filters.in_stock and not in_stock:
        chosen = filters.options or [min(values) for values in named]
        asked = " and ".join([*chosen, *(f"size {size.upper()}" for size in sizes[:1])])
        return product, f"sold out in {asked}" if asked else "sold out"
    their_size = size_of(in_stock[0]) if theirs and in_stock else None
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
    if mentioned := [size for size in filters.sizes if can_be_told(size, labels)]:
        return mentioned, None
    remembered = needs.size_for(product)
    return ([remembered], remembered) if remembered else ([], None)


def _values_named(product: Product, query: str) -> list[set[str]]:
    """For each option but size, the values that the query asks for."""
    if has("negation", query):
        return []
    named = defaultdict(set)
    options = {option for variant in product.offered for option in variant.options.items()}
    for name, value in options:
        is_telling = terms(value) and not (
            SIZE_OPTION.search(name) or mentions(product.name, value)
        )
        if is_telling and mentions(query, value):
            named[name].add(value)
    return [*named.values()]


def has_option(product: Product, variant: Variant, option: str) -> bool:
    """Whether the variant is as asked. A product that offers no such choice may say it by name."""
    *named, wanted = (part.strip() for part in re.split(r"[:：=]", option, maxsplit=1))
    chosen = {
        name: v
        for name, v in variant.options.items()
        if [normalize_text(name)] == [*map(normalize_text, named)]
    }
    if any(_is(wanted, name, value) for name, value in (chosen or variant.options).items()):
        return True
    is_a_choice = any(
        _is(wanted, name, value)
        for other in product.variants
        for name, value in other.options.items()
    )
    if chosen or is_a_choice or len(wanted) < 2 or can_be_told(wanted, [size_of(variant) or ""]):
        return False
    return _is(wanted, "", " ".join([product.name, *product.tags]))


def _is(wanted: str, name: str, value: str) -> bool:
    if normalize_text(wanted).replace(" ", "") == normalize_text(value).replace(" ", ""):
        return True
    # An option may be named for what it has or lacks: "waterproof: yes".
    answer = None
    if normalize_text(value) == "none":
        answer = False
    elif not value.isdigit():
        answer = yes_or_no(value)
    feature = re.fullmatch(
        rf"(no |non-?|not |without |[无不])?{re.escape(normalize_text(name))}",
        normalize_text(wanted),
    )
    if name and feature:
        lacks_feature = answer is False
        wants_it_absent = bool(feature[1])
        return lacks_feature == wants_it_absent
    if SIZE_OPTION.search(name) and can_be_told(wanted, [value]):
        return fits(wanted, value)
    if re.fullmatch(r"[\d.]+", wanted):
        return wanted in re.findall(r"[\d.]+", value)
    colour = [
        c for c, p in COLOURS.patterns.items() if p.fullmatch(normalize_text(wanted).rstrip("色"))
    ]
    denied = re.search(
        rf"\b(?:not?|non)[ -]{re.escape(normalize_text(wanted))}", normalize_text(value)
    )
    return not denied and (mentions(value, wanted) or bool({*colour} & {*COLOURS.named_in(value)}))


def _is_in_range(variant: Variant, filters: Filters) -> bool:
    if filters.min_price is None and filters.max_price is None:
        return True
    price = variant.price_at(filters.now)
    if price is None:
        return False
    return (filters.min_price or 0) <= float(price) <= (filters.max_price or float("inf"))
