"""Download OpenAI's vocabulary in the background, so that its models' tokens can be counted."""

import logging
import threading
import time
from pathlib import Path

from langchain_core.language_models import BaseChatModel

from regulars.llm.gpt import talks_to_openai
from regulars.storage.cache import cache_folder
from regulars.storage.errors import one_line
from regulars.storage.forks import after_fork_in_child, no_fork
from regulars.text import vocabulary

log = logging.getLogger(__name__)

FILE_NAME = "o200k_base.tiktoken"
TIMEOUT, DEADLINE = 30, 300
"""The seconds that the server may be silent, and that the whole download may take."""
MOST_BYTES = 8_000_000  # the file has 3.6 million

_started = threading.Lock()
"""Taken by the first caller and never released, so that a process tries only once."""


def fetch_vocabulary_for(client: BaseChatModel) -> None:
    """If `client` talks to OpenAI itself, begin to load the vocabulary, and return at once.

    It is downloaded unless a cache has it. Until it is loaded, tokens are estimated.
    """
    if talks_to_openai(client) and _started.acquire(blocking=False):
        threading.Thread(target=_load, name="regulars-vocabulary", daemon=True).start()


def _allow_another_try() -> None:
    """In a forked child, allow a new download, since the parent's thread is not inherited."""
    global _started
    _started = threading.Lock()


after_fork_in_child(_allow_another_try)


def _load() -> None:
    try:
        if vocabulary.encoder():
            return
        file = cache_folder() / FILE_NAME
        data = vocabulary.read(file)
        if data is None:
            data = _download()
            _save(data, file)
        vocabulary.install(data)
    except Exception as error:
        log.warning("Tokens are estimated: %s was not fetched. %s", vocabulary.URL, one_line(error))


def _download() -> bytes:
    with no_fork():  # making a client imports more modules
        import httpx2

        client = httpx2.Client(timeout=TIMEOUT)
    data, ends_at = bytearray(), time.monotonic() + DEADLINE
    with client, client.stream("GET", vocabulary.URL) as response:
        for chunk in response.raise_for_status().iter_bytes():
            data += chunk
            if time.monotonic() > ends_at:
                raise TimeoutError(f"The download took over {DEADLINE} seconds.")
            if len(data) > MOST_BYTES:
                break
    if not vocabulary.is_intact(bytes(data)):
        raise ValueError("What came has the wrong checksum.")
    return bytes(data)


def _save(data: bytes, file: Path) -> None:
    """Write the cache. It needs no lock: all write the same bytes, and readers check the hash."""
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(data)
    except OSError as error:
        log.warning(
            "OpenAI's vocabulary cannot be saved, so each start downloads it. Set XDG_CACHE_HOME"
            " to a folder that can be written. %s",
            one_line(error),
        )
