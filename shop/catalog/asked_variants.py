"""Finding which of a product's variants a customer asked about, for the product's card."""

import re
from collections.abc import Iterable, Sequence

from regulars.memory.wordlists.lexicon import has
from regulars.shop.catalog.catalog import Product, Variant
from regulars.shop.catalog.kinds import WORDS
from regulars.shop.catalog.sizes import SIZE_OPTION, fits, sizes_asked_for
from regulars.shop.catalog.substances import COLOURS
from regulars.shop.importing.files.columns import yes_or_no
from regulars.text.words import mentions, normalize_text

LONGEST_READ = 1000

_BARE_SIZE = re.compile(
    r"(?<![\w'’])(?<!\d )[SML](?![\w'’])|(?:(?<=\bin )|(?<=\bin a ))\d\d?(?:\.5)?(?=[?.!,]|$)"
)
"""A size that is not called one: the L of "navy L", or the 42 of "do you have it in a 42?"."""
_GAP_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=[a-z])")


def variants_asked_about(product: Product, texts: Iterable[str]) -> list[Variant]:
    """Return the variants that the texts name by code or by options, or none if they name none.

    Each text narrows what those before it left, so where two disagree the first counts.
    """
    variants = product.offered
    for text in texts:
        variants = _narrowed(variants, product, text[:LONGEST_READ])
    return variants if len(variants) < len(product.offered) else []


def _narrowed(variants: list[Variant], product: Product, text: str) -> list[Variant]:
    """Return those of the variants that the text names, or else all of them."""
    if with_its_code := [variant for variant in variants if _gives_code(text, variant, product)]:
        return with_its_code
    # "Not the grey one" and "M was too small" name what is not wanted.
    if has("negation", text) or WORDS["misfit"].search(text.lower()):
        return variants
    sizes = [*sizes_asked_for(text), *_BARE_SIZE.findall(text.replace(product.name, " "))]
    text = normalize_text(text).replace(normalize_text(product.name), " ")
    for option in dict.fromkeys(name for variant in variants for name in variant.options):
        values = dict.fromkeys(v.options[option] for v in product.offered if option in v.options)
        named = _values_named(option, [*values], text, sizes)
        variants = [v for v in variants if v.options.get(option) in named] or variants
    return variants


def _gives_code(text: str, variant: Variant, product: Product) -> bool:
    """Whether the text has the variant's id or SKU. A short one must be all of the text."""
    codes = {variant.id, variant.sku or variant.id} - {product.id}
    return any(code == text.strip() or (len(code) > 4 and mentions(text, code)) for code in codes)


def _values_named(option: str, values: Sequence[str], text: str, sizes: Sequence[str]) -> list[str]:
    """Return the option's values that the text names: as a size, in full, or by their colour."""
    fitting = [value for value in values if any(fits(size, value) for size in sizes)]
    if fitting and SIZE_OPTION.search(option):
        return fitting
    # A letter, a number or a "yes" in a message may mean anything.
    telling = [v for v in values if not (_is_a_letter_or_number(v) or yes_or_no(v) is not None)]
    named = [value for value in telling if mentions(_closed_up(text), _closed_up(value))]
    if named:  # "light blue" does not name "Blue" too
        return [v for v in named if not any(v != other and mentions(other, v) for other in named)]
    colours = {*COLOURS.named_in(text)}
    return [value for value in values if colours & {*COLOURS.named_in(value)}]


def _is_a_letter_or_number(value: str) -> bool:
    return value.isascii() and (len(value) == 1 or value.isdigit())


def _closed_up(text: str) -> str:
    """Normalize the text, writing "500 g" as "500g"."""
    return _GAP_BEFORE_A_UNIT.sub("", normalize_text(text))
