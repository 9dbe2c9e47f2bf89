"""Indexing products for search, and ranking them against a query.

Besides plain words, a product is indexed under prefixed terms: `=word` for a word of its name or
tags, `#kind` for its kind of goods, `@code` for an exact id, SKU or name, and the `%` flags below.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.kinds import WORDS, ProductQuery, kinds_of, with_parent_kinds
from regulars.shop.search.segments import KeywordIndex, SearchEntry, Segment
from regulars.text.bm25 import Scores
from regulars.text.glossary import simplified
from regulars.text.words import normalize_text, terms

NAME_WEIGHT = 3
"""How many times each word of a product's name is indexed."""
MAX_INDEXED_CHARS = 50_000
MAX_EMBEDDED_CHARS = 200
KEYWORD_WEIGHT = 0.4
KIND_BONUS = 0.15
SAME_IN_MEANING = 0.6
"""The similarity that is enough alone, when the query names a kind of goods."""
CLOSE_IN_MEANING = 0.5
"""The similarity that is enough alone, when the query names no kind."""
CLOSE_WITH_A_WORD = 0.4
"""The similarity that is enough together with one shared word."""
MIN_WORD_SHARE = 0.66
"""The share of the query's words that a product needs to match by keywords."""
EXACT_MATCH_BONUS = 9
HAS_KIND = "%kind"
FOR_PETS = "%pets"


def search_entry_for(key: str, product: Product) -> SearchEntry:
    """Build a product's search entry: the terms to index, and the text to embed."""
    name_terms = terms(" ".join([product.name, *product.tags]))
    variants = product.offered
    values = dict.fromkeys(value for variant in variants for value in variant.options.values())
    descriptions = [*values, product.description, *dict.fromkeys(v.description for v in variants)]
    codes = [code for variant in variants for code in (variant.sku, variant.id) if code]
    kinds = kinds_of(product)
    opening = " ".join([product.name, *product.tags, product.description])[:MAX_EMBEDDED_CHARS]
    flags = []
    if kinds:
        flags.append(HAS_KIND)
    if WORDS["pet"].search(normalize_text(opening)):
        flags.append(FOR_PETS)
    index_terms = [
        *terms(product.name) * (NAME_WEIGHT - 1),
        *name_terms,
        *(f"={term}" for term in name_terms),
        *terms("\n".join(descriptions)[:MAX_INDEXED_CHARS]),
        *(f"#{kind}" for kind in kinds),
        *flags,
        *{f"@{normalize_text(code)}" for code in (product.id, product.name, *codes)},
    ]
    embedded_text = f"{product.name}\n{product.description[:MAX_EMBEDDED_CHARS]}"
    return SearchEntry(key, index_terms, [embedded_text])


def rank_products(
    query: str, parsed_query: ProductQuery, keywords: KeywordIndex, similarities: Scores | None
) -> NDArray[np.intp]:
    """Return the index rows of the products that are relevant to the query, best first."""
    if not parsed_query.words and not parsed_query.kinds:
        return np.arange(len(keywords))
    codes = [
        normalize_text(query),
        *(word for word in parsed_query.words if len(word) > 3 and not word.isalpha()),
    ]
    exact = keywords.held(f"@{code}" for code in codes) > 0
    word_share = keywords.held(parsed_query.words) / (len(set(parsed_query.words)) or 1)
    of_the_kind = keywords.held(f"#{kind}" for kind in parsed_query.kinds) > 0
    has_main_noun = keywords.held([f"={parsed_query.head}"]) > 0
    similarity = np.zeros(len(keywords)) if similarities is None else similarities
    if parsed_query.kinds:
        # One shared word is not enough: a coffee table is no coffee.
        matches_words = (word_share >= MIN_WORD_SHARE) & (
            keywords.held([parsed_query.head or ""]) > 0
        )
        is_related_kind = (
            keywords.held(f"#{wider}" for k in parsed_query.kinds for wider in with_parent_kinds(k))
            > 0
        )
        is_other_kind = (keywords.held([HAS_KIND]) > 0) & ~is_related_kind
        related = of_the_kind | (~is_other_kind & (matches_words | (similarity > SAME_IN_MEANING)))
        if WORDS["pet"].search(parsed_query.text):
            related &= keywords.held([FOR_PETS]) > 0
    else:
        matches_words = (word_share >= MIN_WORD_SHARE) | (
            (word_share > 0) & (similarity > CLOSE_WITH_A_WORD)
        )
        related = has_main_noun | matches_words | (similarity > CLOSE_IN_MEANING)
    rows = np.flatnonzero(related | exact)
    scores = closeness(parsed_query, keywords, similarity) + EXACT_MATCH_BONUS * exact
    return rows[np.argsort(-scores[rows], kind="stable")]


def closeness(parsed_query: ProductQuery, keywords: KeywordIndex, similarities: Scores) -> Scores:
    """Score every product by its meaning, its words and its kind."""
    of_the_kind = keywords.held(f"#{kind}" for kind in parsed_query.kinds) > 0
    by_words = keywords.scores(parsed_query.words)
    return similarities + KEYWORD_WEIGHT * by_words + KIND_BONUS * of_the_kind


def best_by_name(text: str, keywords: KeywordIndex, most: int) -> NDArray[np.intp]:
    """Return the index rows of the products whose names and tags have most of the text's words."""
    scores = keywords.scores(f"={term}" for term in (*terms(text), *terms(simplified(text))))
    rows = np.flatnonzero(scores)
    return rows[np.argsort(-scores[rows], kind="stable")[:most]]


def rank_by_keywords(
    query: str, parsed_query: ProductQuery, products: Sequence[Product]
) -> list[Product]:
    """Return the relevant ones of a few products, best first, without using embeddings."""
    keywords = KeywordIndex([Segment.of([search_entry_for("", product) for product in products])])
    return [products[row] for row in rank_products(query, parsed_query, keywords, None)]
