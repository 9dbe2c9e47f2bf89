"""Deciding which of a search's hits are worth their room in a prompt. Pure functions.

A search always has a best hit, and one support message is much like another. So words that they all
share count for nothing here, and an earlier request is not shown just for resembling this one.
"""

from collections.abc import Sequence
from functools import lru_cache

from regulars.memory.records import SavedTurn, Searchable
from regulars.memory.retrieval.search import Hit
from regulars.memory.wordlists.lexicon import MARKERS, has
from regulars.memory.wordlists.statements import parse_statements
from regulars.text.sentences import clauses
from regulars.text.words import terms

# The similarity with the message that a hit must exceed: if it shares a word, if it shares
# none, and if it shares none and the message is about the shop's business, such as an order.
WITH_A_SHARED_WORD = 0.15
BY_MEANING_ALONE = 0.2
BY_MEANING_ALONE_ON_BUSINESS = 0.5

WORDS_OF_A_STORY = 6
"""A text with this many distinctive terms is informative even if it is not personal."""


def worth_showing(message: str, hits: Sequence[Hit]) -> list[Searchable]:
    """Return the records of the hits that are relevant to `message`, best first."""
    on_business = has("business", message)
    if _asks_about_themselves(message):  # the answer may be in any words
        return [hit.record for hit in hits]
    least_similarity = BY_MEANING_ALONE_ON_BUSINESS if on_business else BY_MEANING_ALONE
    words = _distinctive_terms(message)
    related = [hit for hit in hits if hit.related]
    direct = [hit for hit in related if _is_relevant(hit, words, least_similarity)]
    # Follow the best hit one step: from "I ride a Brompton to work" to "the Brompton squeaks".
    leads = direct and not on_business and _is_informative(direct[0].record.text)
    linking_words = _distinctive_terms(direct[0].record.text) - words if leads else frozenset()
    ids = {hit.record.id for hit in direct}
    records = [hit.record for hit in related]
    return [
        r
        for r in records
        if r.id in ids or (linking_words and linking_words & _distinctive_terms(r.text))
    ]


def _asks_about_themselves(message: str) -> bool:
    """Whether the customer asks about themselves, or about what they said before."""
    parts = clauses(message) if has("business", message) else [message]
    asked = [part for part in parts if has("me", part) and has("question", part)]
    # How they usually pay is about them, though paying is the shop's business.
    is_personal = any(has("habit", part) or not has("business", part) for part in asked)
    return is_personal or has("recollect", message)


def _is_relevant(hit: Hit, words: frozenset[str], least_similarity: float) -> bool:
    """Whether the query names the hit, or is similar enough to it given the words they share."""
    if hit.named:
        return True
    if hit.similarity is None:
        return not words.isdisjoint(_distinctive_terms(hit.record.text))
    if hit.similarity > WITH_A_SHARED_WORD and not words.isdisjoint(
        _distinctive_terms(hit.record.text)
    ):
        return True
    return hit.similarity > least_similarity and (
        not isinstance(hit.record, SavedTurn) or _is_informative(hit.record.text)
    )


@lru_cache(maxsize=4096)
def _distinctive_terms(text: str) -> frozenset[str]:
    """Return the text's terms, without those that any support message has."""
    rest = MARKERS["asks_for_help"].sub(" ", MARKERS["business"].sub(" ", text))
    return frozenset(term for term in terms(rest) if len(term) > 1)


@lru_cache(maxsize=4096)
def _is_informative(text: str) -> bool:
    """Whether the text is about the customer, reports a problem, or is a long account."""
    is_long = len(_distinctive_terms(text)) >= WORDS_OF_A_STORY
    for statement in parse_statements(text):
        if statement.question or has("how_to", statement.quote):
            continue
        is_a_request = has("request", statement.quote) or has("business", statement.quote)
        if has("problem", statement.quote) or (
            (statement.personal or is_long) and not is_a_request
        ):
            return True
    return False
