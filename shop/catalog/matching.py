"""Which products bear on a query, and how closely. Pure functions."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.kinds import WORDS, ProductQuery, kinds_of, with_wider
from regulars.shop.search.segments import Keywords, SearchEntry, Segment
from regulars.text.bm25 import Scores
from regulars.text.words import normalize_text, terms

NAME_WEIGHT = 3
DESCRIPTION_READ = 2000
DESCRIPTION_EMBEDDED = 200
SAME_IN_MEANING = 0.72
CLOSE_IN_MEANING = 0.55
CLOSE_WITH_A_WORD = 0.4
MOST_OF_THE_WORDS = 0.66
EXACT_MATCH_BONUS = 9
OF_A_KIND = "%kind"
FOR_PETS = "%pets"


def entry_for(key: str, product: Product) -> SearchEntry:
    """What a product is found by. Its name's words stand twice over, once marked with `=`."""
    called = terms(" ".join([product.name, *product.tags]))
    variants = product.offered
    values = dict.fromkeys(value for variant in variants for value in variant.options.values())
    about = [product.description, *values, *dict.fromkeys(v.description for v in variants)]
    codes = [code for variant in variants for code in (variant.sku, variant.id) if code]
    kinds = kinds_of(product)
    opening = " ".join([product.name, *product.tags, product.description])[:DESCRIPTION_EMBEDDED]
    flags = []
    if kinds:
        flags.append(OF_A_KIND)
    if WORDS["pet"].search(normalize_text(opening)):
        flags.append(FOR_PETS)
    index_terms = [
        *terms(product.name) * (NAME_WEIGHT - 1),
        *called,
        *(f"={term}" for term in called),
        *terms("\n".join(about)[:DESCRIPTION_READ]),
        *(f"#{kind}" for kind in kinds),
        *flags,
        *{f"@{normalize_text(code)}" for code in (product.id, product.name, *codes)},
    ]
    embedded_text = f"{product.name}\n{product.description[:DESCRIPTION_EMBEDDED]}"
    return SearchEntry(key, index_terms, [embedded_text])


def ranked(
    query: str, wish: ProductQuery, keywords: Keywords, cosines: Scores | None
) -> NDArray[np.intp]:
    """The rows of the products that bear on the query, best first."""
    if not wish.words and not wish.kinds:
        return np.arange(len(keywords))
    codes = [
        normalize_text(query),
        *(word for word in wish.words if len(word) > 3 and not word.isalpha()),
    ]
    exact = keywords.held(f"@{code}" for code in codes) > 0
    share = keywords.held(wish.words) / (len(set(wish.words)) or 1)
    of_the_kind = keywords.held(f"#{kind}" for kind in wish.kinds) > 0
    is_the_thing = keywords.held([f"={wish.head}"]) > 0
    near = np.zeros(len(keywords)) if cosines is None else cosines
    if wish.kinds:
        # One shared word is not enough: a coffee table is no coffee.
        worded = (share >= MOST_OF_THE_WORDS) & (keywords.held([wish.head or ""]) > 0)
        is_akin = keywords.held(f"#{wider}" for k in wish.kinds for wider in with_wider(k)) > 0
        is_of_another = (keywords.held([OF_A_KIND]) > 0) & ~is_akin
        related = of_the_kind | (~is_of_another & (worded | (near > SAME_IN_MEANING)))
        if WORDS["pet"].search(wish.text):
            related &= keywords.held([FOR_PETS]) > 0
    else:
        worded = (share >= MOST_OF_THE_WORDS) | ((share > 0) & (near > CLOSE_WITH_A_WORD))
        related = is_the_thing | worded | (near > CLOSE_IN_MEANING)
    rows = np.flatnonzero(related | exact)
    scores = (
        keywords.scores(wish.words)[rows]
        + near[rows]
        + of_the_kind[rows]
        + EXACT_MATCH_BONUS * exact[rows]
    )
    return rows[np.argsort(-scores, kind="stable")]


def best_of(query: str, wish: ProductQuery, products: Sequence[Product]) -> list[Product]:
    """Those of a few products that bear on the query, by their words alone."""
    keywords = Keywords([Segment.of([entry_for("", product) for product in products])])
    return [products[row] for row in ranked(query, wish, keywords, None)]
