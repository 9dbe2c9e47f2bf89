"""Shortening a product's description to the parts that bear on a question."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

import numpy as np

from regulars.memory.embeddings.embedder import SMALL_BATCH, Embedder
from regulars.shop.importing.documents.sections import split_text
from regulars.shop.knowledge.passages import words_in
from regulars.storage.vectors.index import batches
from regulars.text.bm25 import Bm25, Scores
from regulars.text.sentences import sentences
from regulars.text.tokens import CUT, count_tokens, shorten

LONGEST_QUESTION = 400
LONGEST_PART = 400
MOST_EMBEDDED = 192
"""How many parts are compared by meaning. Those that share words with the question come first."""
KEYWORD_WEIGHT = 0.3
FOLLOWING_SHARE = 0.85
"""The share of a part's score that the next part is sure of, since steps follow their heading."""


@dataclass(frozen=True)
class Excerpter:
    """Chooses sentences by their words and, with an embedder, by their meaning."""

    question: str
    embedder: Embedder | None = None

    def excerpt(self, text: str, most_tokens: int) -> str:
        """Return the text whole if it fits, or else its start and the best parts, in order."""
        if count_tokens(text) <= most_tokens:
            return text
        limit = min(2 * most_tokens, LONGEST_PART)
        parts = [part for sentence in sentences(text) for part in split_text(sentence, limit)]
        if not parts:
            return shorten(text, most_tokens)
        scores = accumulate(self.scores(parts), lambda last, own: max(own, FOLLOWING_SHARE * last))
        best, *others = np.argsort([-score for score in scores], kind="stable").tolist()
        chosen, tokens_left = set(), most_tokens
        for index in dict.fromkeys([best, 0, *others]):
            tokens = count_tokens(parts[index] + ("\n" if index - 1 in chosen else CUT)) + 1
            if tokens <= tokens_left:
                chosen.add(index)
                tokens_left -= tokens
        return _joined(parts, chosen) if chosen else shorten(parts[best], most_tokens)

    def scores(self, parts: Sequence[str]) -> Scores:
        """Return how much each part bears on the question, from 0 to about 1."""
        question = self.question[:LONGEST_QUESTION]
        scores = KEYWORD_WEIGHT * Bm25(map(words_in, parts)).scores(words_in(question))
        if not (self.embedder and question) or (asked := self.embedder.try_query(question)) is None:
            return scores
        compared = np.argsort(-scores, kind="stable")[:MOST_EMBEDDED]
        for batch in batches(compared, SMALL_BATCH):  # whose vectors are cached
            vectors = self.embedder.try_documents([parts[index] for index in batch]) or ()
            for index, vector in zip(batch, vectors, strict=False):
                scores[index] += max(self.embedder.compare(asked, vector), 0)
        return scores


def _joined(parts: Sequence[str], chosen: set[int]) -> str:
    """Join the chosen parts, with one mark for each run of those that are left out."""
    lines = []
    for index, part in enumerate(parts):
        if index in chosen:
            lines.append(part)
        elif not index or index - 1 in chosen:
            lines.append(CUT.strip())
    return "\n".join(lines)
