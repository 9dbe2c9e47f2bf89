"""Matching a message against the example phrases in `data/intents.yaml`."""

import logging
import math
import re
import threading
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from regulars.memory.embeddings.embedder import Embedder
from regulars.memory.embeddings.local import LocalEmbeddings, cache_folder
from regulars.memory.language.lexicon import ATTRIBUTES, asks_to_forget, has
from regulars.memory.language.resources import load_yaml
from regulars.memory.language.statements import read
from regulars.memory.language.words import HAN, plain, references
from regulars.storage.errors import one_line
from regulars.storage.ids import digest

log = logging.getLogger(__name__)

DATA = Path(__file__).parent / "data"
READ_CHARACTERS = 400
SMOOTHING = 0.25
SIGNS = ("problem", "small_talk", "recollect", "trouble", "hedge", "how_to")

Matrix = NDArray[np.float32]


@dataclass(frozen=True)
class Intent:
    """Something that a customer may want.

    It calls `tool`, or else answers with the template of its name.

    In `args`, `$order` and the like are filled in from `Slots`.
    """

    name: str
    examples: list[str]
    tool: str | None = None
    args: dict[str, str] = field(default_factory=dict)
    needs: list[str] = field(default_factory=list)
    statuses: list[str] = field(default_factory=list)
    cue: str | None = None
    surely: str | None = None
    unless: str | None = None
    sure_from: float = 0.25

    def is_surely_in(self, message: str) -> bool:
        return _says(message, self.surely) and not self.is_ruled_out_by(message)

    def is_ruled_out_by(self, message: str) -> bool:
        return _says(message, self.unless) or bool(self.cue and not _says(message, self.cue))


def _says(message: str, pattern: str | None) -> bool:
    pattern = (pattern or "(?!)").replace("\n", "")
    return bool(re.search(pattern, message[:READ_CHARACTERS], re.IGNORECASE | re.ASCII))


def _intent(name: str, row: dict[str, Any]) -> Intent:
    lines = f"{row.pop('zh', '')}|{row.pop('en', '')}".replace("\n", "|")
    return Intent(name, [phrase.strip() for phrase in lines.split("|") if phrase.strip()], **row)


INTENTS = {name: _intent(name, row) for name, row in load_yaml(DATA / "intents.yaml").items()}
_EXAMPLES = [phrase for intent in INTENTS.values() for phrase in intent.examples]
_LABELS = np.repeat(np.eye(len(INTENTS)), [len(i.examples) for i in INTENTS.values()], axis=0)


class Matcher:
    """Kernel ridge regression over three likenesses: wording, grammar and, if it can, meaning."""

    def __init__(self, embedder: Embedder | None) -> None:
        # A remote embedder is not asked: it would be paid for, and may be part of the outage.
        embeddings = embedder.embeddings if embedder else None
        self._model = embeddings.model if isinstance(embeddings, LocalEmbeddings) else None
        self._embedder = embedder if self._model else None
        self._fitting = threading.Lock()

    def scores(self, message: str) -> dict[str, float]:
        """Each intent's score.

        About 1 for an intent that fits, and about 0 for one that does not.
        """
        message = message[:READ_CHARACTERS]
        vector = self._embedder.try_query(message) if self._embedder else None
        with self._fitting:
            fit = _fit(None if vector is None else self._model)
        meaning = None if vector is None else vector[None]
        likeness = fit.likeness(fit.wording([message]), _signs([message]), meaning)
        return dict(zip(INTENTS, (likeness @ fit.weights)[0].tolist(), strict=True))


class _Fit:
    def __init__(self, meanings: Matrix | None) -> None:
        holders = Counter(gram for phrase in _EXAMPLES for gram in _grams(phrase))
        self._columns = {gram: at for at, gram in enumerate(holders)}
        self._rarity = {gram: math.log(len(_EXAMPLES) / count) for gram, count in holders.items()}
        self._examples = self.wording(_EXAMPLES), _signs(_EXAMPLES), meanings
        kernel = self.likeness(*self._examples) + SMOOTHING * np.eye(len(_EXAMPLES))
        self.weights = np.linalg.solve(kernel, _LABELS)

    def wording(self, texts: list[str]) -> Matrix:
        rows = np.zeros((len(texts), len(self._columns)), np.float32)
        for row, text in zip(rows, texts, strict=True):
            grams = _grams(text)
            for gram in grams & self._columns.keys():
                row[self._columns[gram]] = self._rarity[gram]
            unseen = len(grams - self._columns.keys())
            row /= math.sqrt(float(row @ row) + 4 * unseen) or 1
        return rows

    def likeness(self, wording: Matrix, signs: Matrix, meaning: Matrix | None) -> Matrix:
        their_wording, their_signs, their_meaning = self._examples
        total = wording @ their_wording.T + 0.3 * (signs @ their_signs.T) ** 2
        if meaning is not None and their_meaning is not None:
            total += np.maximum(meaning @ their_meaning.T, 0) ** 3
        return total


@cache
def _fit(model: str | None) -> _Fit:
    return _Fit(_example_vectors(model) if model else None)


def _example_vectors(model: str) -> Matrix:
    """The example phrases' vectors. Kept on disk, because embedding them takes seconds."""
    path = cache_folder() / f"examples-{digest(model, *_EXAMPLES)}.npy"
    try:
        return np.asarray(np.load(path))
    except (OSError, ValueError, EOFError):
        vectors = np.asarray(LocalEmbeddings(model).embed_documents(_EXAMPLES), np.float32)
    try:
        np.save(path, vectors)
    except OSError as error:
        log.warning("The responder's examples cannot be cached: %s", one_line(error))
    return vectors


def _grams(text: str) -> set[str]:
    """Chinese characters and their pairs; English words, and their parts, which outlive typos."""
    text = re.sub(r"[a-z#]*\d[a-z\d-]*", " 0 ", plain(text))
    units = re.findall(rf"[{HAN}]|[a-z0]+", text)
    pairs = {f"{one} {other}" for one, other in pairwise(units)}
    parts = {
        f"<{word}>"[at : at + 4] for word in units for at in range(len(word) - 1) if len(word) > 3
    }
    return {*units, *pairs, *parts}


def _signs(texts: list[str]) -> Matrix:
    """How each text is meant, as memory's rules read it."""
    rows = []
    for text in texts:
        said = read(text)
        asks = any(clause.question for clause in said)
        personal = any(clause.personal for clause in said)
        topical = any(attribute.cue.search(text) for attribute in ATTRIBUTES.values())
        stated = any(clause.attribute for clause in said)
        flags = [
            asks,
            not asks,
            personal,
            asks and personal and topical and not has("how_to", text),
            bool(references(text)),
        ]
        rows.append(
            [
                *flags,
                1.5 * stated,
                1.5 * asks_to_forget(text),
                *(1.5 * has(sign, text) for sign in SIGNS),
            ]
        )
    matrix = np.asarray(rows, np.float32)
    return np.asarray(matrix / np.linalg.norm(matrix, axis=1, keepdims=True))
