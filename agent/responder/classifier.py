"""Scoring a text against the intents' example phrases, by kernel ridge regression."""

import logging
import math
import re
import threading
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from pathlib import Path

import numpy as np

from regulars.agent.responder.intents import INTENTS
from regulars.agent.responder.parts import mood_of
from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.embeddings.local import LocalEmbeddings
from regulars.memory.wordlists.lexicon import has
from regulars.storage.cache import cache_folder
from regulars.storage.errors import one_line
from regulars.storage.forks import no_fork
from regulars.storage.ids import digest
from regulars.storage.vectors.index import Vector
from regulars.text.glossary import simplified
from regulars.text.words import HAN

log = logging.getLogger(__name__)

READ_CHARACTERS = 400
SMOOTHING = 0.25
SIGNS = ("me", "problem", "small_talk", "recollect", "trouble", "how_to", "habit", "forget")

_EXAMPLES = [phrase for intent in INTENTS.values() for phrase in intent.examples]
_LABELS = np.repeat(np.eye(len(INTENTS)), [len(i.examples) for i in INTENTS.values()], axis=0)
_fitting = threading.Lock()


class Classifier:
    def __init__(self, embedder: Embedder | None) -> None:
        # A remote embedder is not asked: it would be paid for, and may be part of the outage.
        embeddings = embedder.embeddings if embedder else None
        self._model = embeddings.model if isinstance(embeddings, LocalEmbeddings) else None
        self._embedder = embedder if self._model else None

    def scores(self, text: str) -> dict[str, float]:
        """Each intent's score: about 1 if it fits, and about 0 if it does not."""
        text = text[:READ_CHARACTERS]
        meaning = self.meaning(text)
        with no_fork(), _fitting:
            fit = _fit(None if meaning is None else self._model)
        return dict(zip(INTENTS, (fit.likeness(text, meaning) @ fit.weights).tolist(), strict=True))

    def meaning(self, text: str) -> Vector | None:
        return self._embedder.try_query(text) if self._embedder else None


class _Fit:
    def __init__(self, model: str | None) -> None:
        holders, grams = defaultdict(list), [*map(_grams, _EXAMPLES)]
        for at, some in enumerate(grams):
            for gram in some:
                holders[gram].append(at)
        self._holders = {gram: np.array(places) for gram, places in holders.items()}
        self._lengths = np.array([*map(self._length, grams)])
        self._signs = np.array([_signs(phrase) for phrase in _EXAMPLES])
        self._meanings = _example_vectors(model) if model else np.zeros((len(_EXAMPLES), 1))
        # All that the weights depend on, with this file for the formula.
        inputs = (self._signs.tobytes(), _LABELS.argmax(1).tobytes(), Path(__file__).read_bytes())
        key = digest(model or "", *_EXAMPLES, *sorted(holders), *(one.hex() for one in inputs))
        self.weights = _kept(f"weights-{key}", self._solve)

    def _solve(self) -> Vector:
        kernel = np.zeros((len(_EXAMPLES),) * 2)  # `likeness` between all the examples, at once
        for gram, places in self._holders.items():
            if len(places) > 1:
                kernel[places[:, None], places] += self._weight(gram)
        np.fill_diagonal(kernel, self._lengths**2)
        kernel /= np.outer(self._lengths, self._lengths)
        kernel += 0.3 * (self._signs @ self._signs.T) ** 2
        kernel += np.maximum(self._meanings @ self._meanings.T, 0) ** 3
        return np.linalg.solve(kernel + SMOOTHING * np.eye(len(_EXAMPLES)), _LABELS)

    def likeness(self, text: str, meaning: Vector | None) -> Vector:
        """How like each example the text is: in wording, in grammar and, if it can, in meaning."""
        grams, shared = _grams(text), np.zeros(len(_EXAMPLES))
        for gram in grams & self._holders.keys():
            shared[self._holders[gram]] += self._weight(gram)
        total: Vector = shared / (self._lengths * self._length(grams))
        total += 0.3 * (self._signs @ _signs(text)) ** 2
        return total if meaning is None else total + np.maximum(self._meanings @ meaning, 0) ** 3

    def _weight(self, gram: str) -> float:
        holders = len(self._holders.get(gram, ()))
        return math.log(len(_EXAMPLES) / holders) ** 2 if holders else 16

    def _length(self, grams: set[str]) -> float:
        return math.sqrt(sum(map(self._weight, grams))) or 1


_fit = cache(_Fit)


def _example_vectors(model: str) -> Vector:
    return _kept(
        f"examples-{digest(model, *_EXAMPLES)}",
        lambda: np.asarray(LocalEmbeddings(model).embed_documents(_EXAMPLES), np.float32),
    )


def _kept(name: str, make: Callable[[], Vector]) -> Vector:
    """An array that is kept on disk, because making it would slow every start."""
    path = cache_folder() / f"{name}.npy"
    try:
        return np.asarray(np.load(path))
    except (OSError, ValueError, EOFError):
        made = make()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        np.save(path, made)
    except OSError as error:
        log.warning("The responder's examples cannot be cached: %s", one_line(error))
    return made


def _grams(text: str) -> set[str]:
    """Chinese characters and their pairs; English words, and their parts, which outlive typos."""
    text = re.sub(r"[a-z#]{0,20}\d[a-z\d-]*", " 0 ", simplified(text))
    units = re.findall(rf"[{HAN}]|[a-z0]+", text)
    pairs = {f"{one} {other}" for one, other in pairwise(units)}
    long = [word for word in units if len(word) > 3]
    return {*units, *pairs, *(f"<{w}>"[at : at + 4] for w in long for at in range(len(w) - 1))}


def _signs(text: str) -> Vector:
    """How a text is meant, whatever it is about."""
    moods = [mood_of(text) == mood for mood in ("request", "question", "statement", "supposition")]
    signs = np.array([*moods, *(has(sign, text) for sign in SIGNS)], np.float32)
    return signs / np.float32(np.linalg.norm(signs))
