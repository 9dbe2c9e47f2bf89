"""Taking what has been forgotten out of a thread's messages, which the caller stores."""

from collections.abc import Callable, Sequence

from langchain_core.messages import AnyMessage, BaseMessage

from regulars.memory.forgetting.privacy_choices import PrivacyChoices
from regulars.memory.forgetting.scrub_messages import cleared_rounds, corrections
from regulars.memory.jobs import EVERY_THREAD, SCRUB
from regulars.memory.service.reader import MemoryReader
from regulars.storage.home import Home


class Scrubber:
    def __init__(self, home: Home, reader: MemoryReader) -> None:
        self._home = home
        self._reader = reader

    def on_scrub(self, scrub: Callable[[str, str], None]) -> None:
        """Have `scrub(owner, thread_id)` run when a thread's messages hold what is forgotten."""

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
        """The updates that take out of `messages` what has been forgotten."""
        return corrections(messages, thread_id, self._reader.snapshot(owner))

    def cleared_rounds(
        self, owner: str, thread_id: str, messages: Sequence[AnyMessage], privacy: PrivacyChoices
    ) -> list[BaseMessage]:
        """The removals of the rounds that went with everything, and that await their scrubbing."""
        if privacy.cleared_at is None:
            return []
        thread = self._home.threads.get(thread_id)
        if thread is None or thread.started_at > privacy.cleared_at:
            return []
        return cleared_rounds(messages, thread_id, self._reader.snapshot(owner))

    def scrubbed(
        self, owner: str, thread_id: str, messages: Sequence[AnyMessage]
    ) -> list[BaseMessage]:
        """The updates that leave in `messages` only what the thread's transcript still holds."""
        return corrections(messages, thread_id, self._reader.snapshot(owner), drop_unsaved=True)
