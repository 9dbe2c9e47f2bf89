"""Removing forgotten text from a thread's messages."""

from collections.abc import Callable, Sequence

from langchain_core.messages import AnyMessage, BaseMessage

from regulars.memory.forgetting.privacy_choices import PrivacyChoices
from regulars.memory.forgetting.scrub_messages import cleared_rounds, corrections
from regulars.memory.jobs import EVERY_THREAD, SCRUB
from regulars.memory.service.reader import MemoryReader
from regulars.storage.home import Home


class Scrubber:
    """Works out the message updates that bring a thread in line with what was forgotten.

    It stores nothing: the caller, which owns the checkpoints, applies the updates.
    """

    def __init__(self, home: Home, reader: MemoryReader) -> None:
        self._home = home
        self._reader = reader

    def on_scrub(self, scrub: Callable[[str, str], None]) -> None:
        """Register `scrub(owner, thread_id)`, which the worker calls for each thread to scrub."""

        def handle(owner: str, thread_id: str) -> None:
            if thread_id != EVERY_THREAD:
                scrub(owner, thread_id)
                return
            for saved_thread_id in {turn.thread_id for turn in self._reader.snapshot(owner).turns}:
                scrub(owner, saved_thread_id)

        self._home.worker.handle(SCRUB, handle)

    def corrections(
        self, owner: str, thread_id: str, messages: Sequence[AnyMessage]
    ) -> list[BaseMessage]:
        """Return the updates that remove forgotten text from `messages`."""
        return corrections(messages, thread_id, self._reader.snapshot(owner))

    def cleared_rounds(
        self, owner: str, thread_id: str, messages: Sequence[AnyMessage], privacy: PrivacyChoices
    ) -> list[BaseMessage]:
        """Return removals for the rounds that were deleted by an erasure or "forget everything".

        A turn needs them if it runs before the thread's scrub job.
        """
        if privacy.cleared_at is None:
            return []
        thread = self._home.threads.get(thread_id)
        if thread is None or thread.started_at > privacy.cleared_at:
            return []
        return cleared_rounds(messages, thread_id, self._reader.snapshot(owner))

    def scrubbed(
        self, owner: str, thread_id: str, messages: Sequence[AnyMessage]
    ) -> list[BaseMessage]:
        """Return the updates that leave in `messages` only what the saved transcript still has.

        Unlike `corrections`, this also removes every round that is not saved.
        """
        return corrections(messages, thread_id, self._reader.snapshot(owner), drop_unsaved=True)
