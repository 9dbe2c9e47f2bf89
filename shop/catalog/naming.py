"""Finding the products that a text names, in full or by most of their name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from regulars.shop.catalog.catalog import Catalog, Product
from regulars.shop.catalog.sql_catalog import SqlCatalog
from regulars.text.glossary import simplified
from regulars.text.sentences import split_sentences
from regulars.text.words import HAN

MOST_QUERIES = 60
MOST_LIVE_QUERIES = 4
RESULTS_READ = 30
LEAST_SHARE = 2 / 3
"""The share of a name's words by which it is still recognised, as in "the merino sweater"."""

_UNSPACED = f"{HAN}ぁ-ヿ"
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_PARTICLES = re.compile("[ぁ-ん]+")
_DETAILS = re.compile(
    r"(?<=\w) ?(?:[(\[【（,，|]|\s[-–—]\s|(?<![a-z\d.])\d[\d.]{0,6} ?(?:[km]?g|m?l|oz|克|毫升))"
)
"""Where a title's name ends and its details begin: "(500 g)", " - High Fibre", "250ml"."""
_LIKE_A_NAME = re.compile(
    r"\b[A-Z][\w'-]{1,30}+(?: [A-Z][\w'-]{1,30}+){0,5}+|(?<=[“「《])[^”」》]{2,40}+"
)
"""Capitalised words, or words in quotation marks."""


class _Mention(NamedTuple):
    """The words of a text, by position, that match a title, and the share of it that they are."""

    start: int
    end: int
    share: float
    title: str

    def outdoes(self, other: "_Mention") -> bool:
        """Whether it explains the same words and more, or the same words as a whole name."""
        covers = self.start <= other.start and other.end <= self.end
        is_longer = self.end - self.start > other.end - other.start
        return covers and (is_longer or self.share == 1 > other.share)


def products_resembling(text: str, catalog: Catalog) -> list[Product]:
    """Return products whose names have words of `text`, for `named_in` to choose from.

    Each search of a live catalogue is a request, so it is searched only for what looks like a name.
    """
    if isinstance(catalog, SqlCatalog):
        parts = split_sentences(_PARTICLES.sub(" ", text))
        queries = ["".join(parts[n::MOST_QUERIES]) for n in range(min(len(parts), MOST_QUERIES))]
        return catalog.with_words_of(queries, RESULTS_READ)
    phrases = sorted(dict.fromkeys(_LIKE_A_NAME.findall(text)), key=len, reverse=True)
    searches = map(catalog.search_products, phrases[:MOST_LIVE_QUERIES])
    return [product for search in searches for product in islice(search, RESULTS_READ)]


def named_in(text: str, titles: Iterable[str], least_share: float = LEAST_SHARE) -> set[str]:
    """Return the titles that the text names: whole, or by `least_share` of the words in order.

    A part must have two words, and end as the name does. Words that name one product better do not
    also name another.
    """
    words = _words(text)
    places = defaultdict(list)
    for place, word in enumerate(words):
        places[word].append(place)
    by_last_word = defaultdict(list)
    for title in titles:
        name = _words(_DETAILS.split(simplified(title), maxsplit=1)[0])
        for place in places[name[-1]] if name else ():
            mention = _mention_at(words, place, name, title)
            least = 2 if name[-1].isascii() else 4  # a Chinese word has about two characters
            if mention.share == 1 or (
                mention.share >= least_share and mention.end - mention.start >= least
            ):
                by_last_word[place].append(mention)
    return {
        mention.title
        for place, mentions in by_last_word.items()
        for mention in mentions
        if not any(
            other.outdoes(mention)
            for later in range(place - 3, place + 8)
            for other in by_last_word.get(later, ())
        )
    }


def _mention_at(words: Sequence[str], last: int, name: Sequence[str], title: str) -> _Mention:
    """Match the name backwards from its last word, and then the title's details forwards."""
    start = last
    for word in reversed(name[:-1]):
        if start and words[start - 1] == word:
            start -= 1
    end = last + 1
    for word in _words(title)[len(name) :]:
        if words[end : end + 1] != [word]:
            break
        end += 1
    return _Mention(start, end, (last + 1 - start) / len(name), title)


def _words(text: str) -> list[str]:
    """Split text into words without a plural's s, and Chinese and Japanese into characters."""
    return [word.removesuffix("s") for word in _WORD.findall(simplified(text)) if word != "and"]
