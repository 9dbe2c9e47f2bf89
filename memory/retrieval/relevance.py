"""Which of a search's hits are worth their room in a prompt. Pure functions.

A search always has a best hit, and one support message is much like another. So the words that they
all share count for nothing here, and an earlier request is not shown for being like this one.
"""

from collections.abc import Sequence
from functools import lru_cache

from regulars.memory.language.lexicon import MARKERS, has
from regulars.memory.language.statements import read
from regulars.memory.language.words import terms
from regulars.memory.records import SavedTurn, Searchable
from regulars.memory.retrieval.search import Hit

# The least cosine with the message.
WITH_A_SHARED_WORD = 0.15
BY_MEANING_ALONE = 0.25
BY_MEANING_ALONE_ON_BUSINESS = 0.4


def worth_showing(message: str, hits: Sequence[Hit]) -> list[Searchable]:
    """The records of the hits that bear on `message`, best first."""
    on_business = has("business", message)
    about_themselves = has("me", message) and has("question", message) and not on_business
    if about_themselves or has("recollect", message):  # the answer may be in any words
        return [hit.record for hit in hits]
    least = BY_MEANING_ALONE_ON_BUSINESS if on_business else BY_MEANING_ALONE
    words = _own_words(message)
    return [hit.record for hit in hits if hit.related and _bears_on(hit, words, least)]


def _bears_on(hit: Hit, words: frozenset[str], least: float) -> bool:
    if hit.named:
        return True
    if hit.cosine is None:
        return not words.isdisjoint(_own_words(hit.record.text))
    if hit.cosine > WITH_A_SHARED_WORD and not words.isdisjoint(_own_words(hit.record.text)):
        return True
    lasts = not isinstance(hit.record, SavedTurn) or _is_about_them(hit.record.text)
    return lasts and hit.cosine > least


@lru_cache(maxsize=4096)
def _own_words(text: str) -> frozenset[str]:
    """Its terms, without those that any support message has."""
    rest = MARKERS["asks_for_help"].sub(" ", MARKERS["business"].sub(" ", text))
    return frozenset(term for term in terms(rest) if len(term) > 1)


@lru_cache(maxsize=4096)
def _is_about_them(text: str) -> bool:
    """Whether it tells of the customer or of a problem of theirs, and does not just ask."""
    return any(
        not (said.question or has("how_to", said.quote))
        and (
            has("problem", said.quote)
            or (
                said.personal and not has("request", said.quote) and not has("business", said.quote)
            )
        )
        for said in read(text)
    )
