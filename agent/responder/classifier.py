"""Scoring a text against the intents' example phrases, by kernel ridge regression."""

import math
import re
import threading
from collections import defaultdict
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from regulars.agent.responder.intents import INTENTS
from regulars.agent.responder.parts import mood_of
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.embeddings.local import LocalEmbeddings
from regulars.memory.wordlists.lexicon import has
from regulars.storage.cache import cached_array
from regulars.storage.forks import no_fork
from regulars.storage.ids import digest
from regulars.storage.vectors.index import Vector
from regulars.text.glossary import simplified
from regulars.text.words import HAN, references

CHARACTERS_CLASSIFIED = 400
RIDGE_PENALTY = 0.3
GRAMMAR_WEIGHT = 0.3
"""How much similar grammar counts. Similar wording counts 1."""
MEANING_WEIGHT = 2
"""How much a similar embedding counts. It counts up to half as much again in similar grammar."""
UNSEEN_GRAM_WEIGHT = 16
"""The weight of an n-gram that is in no example."""
MARKER_FEATURES = ("me", "problem", "small_talk", "habit", "forget")
"""The word-list markers that serve as grammatical features."""

_EXAMPLES = [phrase for intent in INTENTS.values() for phrase in intent.examples]
_LABELS = np.repeat(np.eye(len(INTENTS)), [len(i.examples) for i in INTENTS.values()], axis=0)
"""One row for each example, which is its intent as a one-hot vector."""
_ID = re.compile(r"[#A-Za-z0-9-]+")
_fitting = threading.Lock()


class Classifier:
    """Scores texts against the intents, by wording, grammar and, with a local embedder, meaning."""

    def __init__(self, embedder: Embedder | None) -> None:
        # A remote embedder is not used: it costs money, and may be down along with the model.
        embeddings = embedder.embeddings if embedder else None
        self._model = embeddings.model if isinstance(embeddings, LocalEmbeddings) else None
        self._embedder = embedder if self._model else None

    def scores(self, text: str) -> dict[str, float]:
        """Return each intent's score: about 1 if it fits the text, and about 0 if it does not."""
        text = text[:CHARACTERS_CLASSIFIED]
        embedding = self._embedder.try_query(_with_one_id(text)) if self._embedder else None
        with no_fork(), _fitting:
            fit = _fit(None if embedding is None else self._model)
        scores = fit.likeness(text, embedding) @ fit.weights
        return dict(zip(INTENTS, scores.tolist(), strict=True))

    def similarity(self, one: str, other: str) -> float:
        """Return how alike two texts are in meaning, or 0 if no local embedder is available."""
        vectors = self._embedder.try_queries([one, other]) if self._embedder else None
        return self._embedder.compare(*vectors) if self._embedder and vectors else 0

    @property
    def knows_meaning(self) -> bool:
        return bool(self._embedder and self._embedder.works())


class _Fit:
    """The regression, fitted to the examples. `model` names the local embedding model, if any."""

    def __init__(self, model: str | None) -> None:
        examples_by_gram = defaultdict(list)
        grams = [*map(_grams, _EXAMPLES)]
        for index, example_grams in enumerate(grams):
            for gram in example_grams:
                examples_by_gram[gram].append(index)
        self._examples_by_gram = {
            gram: np.array(indexes) for gram, indexes in examples_by_gram.items()
        }
        self._lengths = np.array([*map(self._length, grams)])
        self._grammar_features = np.array([_grammar_features(phrase) for phrase in _EXAMPLES])
        vectors = _example_vectors(model) if model else np.zeros((len(_EXAMPLES), 1), np.float32)
        self._centre = vectors.mean(axis=0)
        self._embeddings = self._centred(vectors)
        # The cache key covers all that the weights depend on. This file stands for the formula.
        arrays = (array.tobytes().hex() for array in (self._grammar_features, _LABELS.argmax(1)))
        formula = Path(__file__).read_text(encoding="utf-8")
        key = digest(model or "", formula, *_EXAMPLES, *sorted(examples_by_gram), *arrays)
        self.weights = cached_array("weights", key, lambda: self._solve(vectors))

    def _solve(self, vectors: Vector) -> Vector:
        """Compute the regression's weights: a row per example, and a column per intent."""
        kernel = np.array([*map(self.likeness, _EXAMPLES, vectors)])
        return np.linalg.solve(kernel + RIDGE_PENALTY * np.eye(len(_EXAMPLES)), _LABELS)

    def likeness(self, text: str, embedding: Vector | None) -> Vector:
        """Return the text's similarity to each example, in wording, grammar and any embedding."""
        grams, shared = _grams(text), np.zeros(len(_EXAMPLES))
        for gram in grams & self._examples_by_gram.keys():
            shared[self._examples_by_gram[gram]] += self._weight(gram)
        wording = shared / (self._lengths * self._length(grams))
        grammar = (self._grammar_features @ _grammar_features(text)) ** 2
        cosines = 0 if embedding is None else self._embeddings @ self._centred(embedding)
        meaning = np.maximum(cosines, 0) ** 2 * (1 + grammar / 2)
        return np.asarray(wording + GRAMMAR_WEIGHT * grammar + MEANING_WEIGHT * meaning)

    def _centred(self, vectors: Vector) -> Vector:
        """Return unit vectors without what all the examples have in common."""
        centred = vectors - self._centre
        lengths = np.linalg.norm(centred, axis=-1, keepdims=True)
        return np.asarray(centred / np.maximum(lengths, 1e-6))

    def _weight(self, gram: str) -> float:
        """Return the n-gram's squared inverse document frequency. An unseen one counts as rare."""
        count = len(self._examples_by_gram.get(gram, ()))
        return math.log(len(_EXAMPLES) / count) ** 2 if count else UNSEEN_GRAM_WEIGHT

    def _length(self, grams: set[str]) -> float:
        """Return the Euclidean length of a text's weighted n-gram vector."""
        return math.sqrt(sum(map(self._weight, grams))) or 1


_fit = cache(_Fit)


def _example_vectors(model: str) -> Vector:
    texts, embed = [*map(_with_one_id, _EXAMPLES)], LocalEmbeddings(model).embed_documents
    return cached_array("examples", digest(model, *texts), lambda: np.asarray(embed(texts), "f4"))


def _with_one_id(text: str) -> str:
    """Make every order's number the same, as an embedding is much swayed by its characters."""
    return _ID.sub(lambda match: "A1234" if references(match[0]) else match[0], text)


def words_of(text: str) -> list[str]:
    """Return the text's words or Chinese characters. Every number or id becomes "0"."""
    text = re.sub(r"[a-z#]{0,20}\d[a-z\d-]*", " 0 ", simplified(text))
    return re.findall(rf"[{HAN}]|[a-z0]+", text)


def _grams(text: str) -> set[str]:
    """Return the text's words, their pairs, and four-letter parts, which survive a typo."""
    units = words_of(text)
    grams = {*units, *(f"{first} {second}" for first, second in pairwise(units))}
    for word in units:
        if len(word) > 3:
            marked = f"<{word}>"
            grams.update(marked[index : index + 4] for index in range(len(word) - 1))
    return grams


def _grammar_features(text: str) -> Vector:
    """Return a unit vector of the text's mood and markers, which are independent of its topic."""
    moods = [mood_of(text) == mood for mood in ("request", "question", "statement", "supposition")]
    features = np.array([*moods, *(has(marker, text) for marker in MARKER_FEATURES)], np.float32)
    return features / np.float32(np.linalg.norm(features))
