"""Which of a search's hits are worth their room in a prompt. Pure functions.

A search always has a best hit, and one support message is much like another. So the words that they
all share count for nothing here, and an earlier request is not shown for being like this one.
"""

from collections.abc import Sequence
from functools import lru_cache

from regulars.memory.records import SavedTurn, Searchable
from regulars.memory.retrieval.search import Hit
from regulars.memory.wordlists.lexicon import MARKERS, has
from regulars.memory.wordlists.statements import read
from regulars.text.sentences import clauses
from regulars.text.words import terms

# The cosine similarity with the message that a hit must exceed: if it shares a word, if it shares
# none, and if it shares none and the message is about the shop's business, such as an order.
WITH_A_SHARED_WORD = 0.15
BY_MEANING_ALONE = 0.25
BY_MEANING_ALONE_ON_BUSINESS = 0.45

WORDS_OF_A_STORY = 6


def worth_showing(message: str, hits: Sequence[Hit]) -> list[Searchable]:
    """The records of the hits that bear on `message`, best first."""
    on_business = has("business", message)
    if _asks_about_themselves(message):  # the answer may be in any words
        return [hit.record for hit in hits]
    least = BY_MEANING_ALONE_ON_BUSINESS if on_business else BY_MEANING_ALONE
    words = _own_words(message)
    related = [hit for hit in hits if hit.related]
    direct = [hit for hit in related if _bears_on(hit, words, least)]
    # Follow the best hit one step: from "I ride a Brompton to work" to "the Brompton squeaks".
    leads = direct and not on_business and _tells(direct[0].record.text)
    further = _own_words(direct[0].record.text) - words if leads else frozenset()
    ids = {hit.record.id for hit in direct}
    records = [hit.record for hit in related]
    return [r for r in records if r.id in ids or (further and further & _own_words(r.text))]


def _asks_about_themselves(message: str) -> bool:
    parts = clauses(message) if has("business", message) else [message]
    asked = [part for part in parts if has("me", part) and has("question", part)]
    # How they usually pay is about them, though paying is the shop's business.
    is_personal = any(has("habit", part) or not has("business", part) for part in asked)
    return is_personal or has("recollect", message)


def _bears_on(hit: Hit, words: frozenset[str], least: float) -> bool:
    if hit.named:
        return True
    if hit.cosine is None:
        return not words.isdisjoint(_own_words(hit.record.text))
    if hit.cosine > WITH_A_SHARED_WORD and not words.isdisjoint(_own_words(hit.record.text)):
        return True
    return hit.cosine > least and (not isinstance(hit.record, SavedTurn) or _tells(hit.record.text))


@lru_cache(maxsize=4096)
def _own_words(text: str) -> frozenset[str]:
    """Its terms, without those that any support message has."""
    rest = MARKERS["asks_for_help"].sub(" ", MARKERS["business"].sub(" ", text))
    return frozenset(term for term in terms(rest) if len(term) > 1)


@lru_cache(maxsize=4096)
def _tells(text: str) -> bool:
    """Whether it tells of the customer, of a problem, or of anything at length."""
    is_long = len(_own_words(text)) >= WORDS_OF_A_STORY
    for said in read(text):
        if said.question or has("how_to", said.quote):
            continue
        is_an_errand = has("request", said.quote) or has("business", said.quote)
        if has("problem", said.quote) or ((said.personal or is_long) and not is_an_errand):
            return True
    return False
