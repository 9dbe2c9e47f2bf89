"""Choosing the embedding model, and wrapping it so that a failure leaves keyword search."""

import logging
import threading
import time
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache, cached_property
from itertools import combinations
from typing import Any, TypeVar

import numpy as np
from cachetools import LRUCache
from langchain_core.embeddings import Embeddings
from numpy.typing import NDArray

from regulars.llm.providers import find_endpoint, provider_of
from regulars.memory.embeddings.local import DEFAULT_MODEL, LocalEmbeddings
from regulars.memory.settings import MemorySettings
from regulars.storage.errors import SettingsError, one_line
from regulars.storage.forks import after_fork_in_child
from regulars.storage.ids import digest
from regulars.storage.vectors.index import Vector

log = logging.getLogger(__name__)

CACHED_VECTORS = 4096
SMALL_BATCH = 64
"""Up to this many documents go through the query cache, if the model is local."""
RETRY_AFTER_SECONDS = 60
"""How long the `try_` query methods skip the model after it has failed."""
MOST_CHARACTERS = 1200
_UNRELATED = ("The train left at noon.", "这把椅子是木头做的。", "Seven is a prime number.")

Cosines = TypeVar("Cosines", float, NDArray[Any])


@cache
def _prefetch_pool() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "regulars-embedder")


after_fork_in_child(_prefetch_pool.cache_clear)


def choose_embeddings(settings: MemorySettings) -> Embeddings | None:
    """Return the embedding model that the settings name: local, a provider's, or None."""
    name = settings.embeddings
    if name == "none":
        return None
    if name in ("local", DEFAULT_MODEL) or name.startswith("local:"):
        return LocalEmbeddings(name.partition(":")[2] or DEFAULT_MODEL)

    from langchain_openai import OpenAIEmbeddings

    base_url, key = settings.embeddings_base_url, settings.embeddings_api_key
    chat_provider = provider_of(settings.model or "")
    if base_url is None and (chat_provider is None or provider_of(name) in (None, chat_provider)):
        base_url, key = settings.base_url, key or settings.api_key
    service = find_endpoint(name, "REGULARS_EMBEDDINGS", base_url, key)
    if service.model == service.preset.default_model:
        raise SettingsError(f"REGULARS_EMBEDDINGS={name} names no embedding model.")
    return OpenAIEmbeddings(
        model=service.model,
        base_url=service.base_url,
        api_key=service.key,
        timeout=settings.timeout,
        max_retries=settings.retries,
        check_embedding_ctx_length=False,  # or it sends OpenAI's token ids instead of text
        chunk_size=10,
        model_kwargs={"encoding_format": "float"},
    )


class Embedder:
    """Turns text into unit vectors, with a cache for queries.

    The `try_` methods return None when the model fails. The others raise.
    """

    def __init__(self, embeddings: Embeddings) -> None:
        self.embeddings = embeddings
        self._recent: LRUCache[str, Vector] = LRUCache(CACHED_VECTORS)
        self._caching = threading.Lock()
        self._ahead: tuple[Sequence[str], Future[list[Vector]]] = (), _prefetch_pool().submit(list)
        self._resting_until = 0.0
        self._unrelated_cosine: float | None = None

    @property
    def local_model(self) -> str | None:
        """The model's name, if it runs on this machine."""
        return self.embeddings.model if isinstance(self.embeddings, LocalEmbeddings) else None

    @cached_property
    def name(self) -> str:
        """The name under which this embedder's vectors are stored.

        It differs between embedders whose vectors cannot be compared.
        """
        model = getattr(self.embeddings, "model", getattr(self.embeddings, "model_name", ""))
        kind = type(self.embeddings).__qualname__
        return f"{digest(kind, model if isinstance(model, str) else '')[:12]}-{len(self.query(''))}"

    def similarity(self, cosines: Cosines) -> Cosines:
        """Rescale cosines so that unrelated texts get about 0 and equal ones 1, with any model.

        Some models, the default among them, give a cosine of 0.7 to any two texts.
        """
        if self._unrelated_cosine is None and (vectors := self.try_queries(_UNRELATED)):
            mean = np.mean([one @ other for one, other in combinations(vectors, 2)])
            self._unrelated_cosine = float(np.clip(mean, 0, 0.9))
        floor = self._unrelated_cosine or 0.0
        similarities: Cosines = (cosines - floor) / (1 - floor)
        return similarities

    def compare(self, one: Vector, other: Vector) -> float:
        """Return the `similarity` of two of this embedder's vectors."""
        return self.similarity(float(one @ other))

    def query(self, text: str) -> Vector:
        return self.queries([text])[0]

    def start(self, texts: Sequence[str]) -> None:
        """Start embedding `texts` in the background, for a later call of `queries`.

        It does nothing unless the model is local, has been used already, and has no such work
        running.
        """
        if self.local_model and self._recent and self._ahead[1].done():
            self._ahead = texts, _prefetch_pool().submit(self._cached_queries, texts)

    def queries(self, texts: Sequence[str]) -> list[Vector]:
        """Return a vector for each query, reusing the work of `start` if it was for these texts."""
        expected, started = self._ahead
        return started.result() if texts and texts == expected else self._cached_queries(texts)

    def documents(self, texts: Sequence[str]) -> list[Vector]:
        if len(texts) <= SMALL_BATCH and self.local_model:
            # Local query and document vectors are the same, and a new message is likely cached.
            return self._cached_queries(texts)
        vectors = (
            self.embeddings.embed_documents([_truncated(text) for text in texts]) if texts else []
        )
        return [_unit(vector) for vector in vectors]

    def works(self) -> bool:
        """Whether the model can embed right now."""
        return self.try_query("") is not None

    def try_query(self, text: str) -> Vector | None:
        return next(iter(self.try_queries([text]) or ()), None)

    def try_queries(self, texts: Sequence[str]) -> list[Vector] | None:
        if time.monotonic() < self._resting_until:
            return None
        try:
            return self.queries(texts)
        except Exception as error:
            self._resting_until = time.monotonic() + RETRY_AFTER_SECONDS
            log.warning("The embedder failed, so search is by keyword: %s", one_line(error))
            return None

    def try_documents(self, texts: Sequence[str]) -> list[Vector] | None:
        try:
            return self.documents(texts)
        except Exception as error:
            log.warning("Some texts could not be embedded yet: %s", one_line(error))
            return None

    def _cached_queries(self, texts: Sequence[str]) -> list[Vector]:
        with self._caching:
            by_text = {text: self._recent.get(text) for text in texts}
        if new := [text for text, vector in by_text.items() if vector is None]:
            if self.local_model:
                vectors = self.embeddings.embed_documents([_truncated(text) for text in new])
            else:
                vectors = [self.embeddings.embed_query(_truncated(text)) for text in new]
            made = dict(zip(new, map(_unit, vectors), strict=True))
            by_text |= made
            with self._caching:
                self._recent.update(made)
        in_order = (by_text[text] for text in texts)
        return [vector for vector in in_order if vector is not None]


def _truncated(text: str) -> str:
    """Cut the text to the length limit. Blank text becomes ".", so that no input is empty."""
    return text[:MOST_CHARACTERS].strip() or "."


def _unit(values: Sequence[float]) -> Vector:
    vector = np.asarray(values, dtype=np.float32)
    return vector / np.float32(np.linalg.norm(vector) or 1)
