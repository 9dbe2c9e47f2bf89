"""Finding the products that a text names, in full or by most of their name."""

import re
from collections.abc import Iterable
from itertools import islice

from regulars.shop.catalog.catalog import Catalog, Product
from regulars.shop.catalog.sql_catalog import SqlCatalog
from regulars.text.glossary import simplified
from regulars.text.sentences import split_sentences
from regulars.text.words import mentions, terms

MOST_SENTENCES = 60
MOST_LIVE_SEARCHES = 3
RESULTS_READ = 20
LEAST_SHARE = 2 / 3
"""The share of a name's words by which it is still recognised, as in "the merino sweater"."""

_BRACKETS = re.compile(r"[(\[【（][^)\]】）]{0,80}[)\]】）]")
_LIKE_A_NAME = re.compile(
    r"(?<=[a-z,:] )[A-Z][\w'-]{1,30}+(?: [A-Z][\w'-]{1,30}+){0,5}+|(?<=[“「《])[^”」》]{2,40}+"
)
"""Capitalised words within a sentence, or words in quotation marks."""


def products_resembling(text: str, catalog: Catalog) -> list[Product]:
    """Return products whose names have words of `text`, for `named_in` to choose from.

    Each search of a live catalogue is a request, so it is searched only for what looks like a name.
    """
    if isinstance(catalog, SqlCatalog):
        return catalog.with_words_of(split_sentences(text)[:MOST_SENTENCES], RESULTS_READ)
    queries = [*dict.fromkeys(_LIKE_A_NAME.findall(text.replace("*", "")))][:MOST_LIVE_SEARCHES]
    return [p for query in queries for p in islice(catalog.search_products(query), RESULTS_READ)]


def named_in(text: str, names: Iterable[str], least_share: float = LEAST_SHARE) -> set[str]:
    """Return the names that a sentence has whole, or has two words and `least_share` of.

    A part of a name does not count if those words are the whole of another name.
    """
    words_by_name = {name: _words_of(name) for name in names}
    named = set()
    for sentence in split_sentences(simplified(text.replace("*", "")))[:MOST_SENTENCES]:
        words = set(terms(sentence))
        whole = {
            name
            for name, own in words_by_name.items()
            if (own and own <= words) or mentions(sentence, simplified(name))
        }
        taken = [words_by_name[name] for name in whole]
        for name, own in words_by_name.items():
            shared = own & words
            is_most = len(shared) >= max(2, least_share * len(own))
            if name in whole or (is_most and not any(shared <= other for other in taken)):
                named.add(name)
    return named


def _words_of(name: str) -> set[str]:
    """Return a name's search terms, without what is in brackets or has a digit, such as a size."""
    words = terms(simplified(_BRACKETS.sub(" ", name)))
    return {word for word in words if word.isalpha()}
