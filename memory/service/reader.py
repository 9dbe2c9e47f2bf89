"""Reading a customer's memory."""

from collections.abc import Collection, Sequence

from regulars.memory.forgetting.expiry import live_records
from regulars.memory.forgetting.privacy_choices import PrivacyChoices
from regulars.memory.forgetting.targets import (
    named_by,
)
from regulars.memory.learning.timeline import advance, is_due
from regulars.memory.records import (
    Fact,
    SavedTurn,
    Searchable,
    Summary,
)
from regulars.memory.retrieval.context import format_memory
from regulars.memory.retrieval.recollection import (
    provisional_facts,
)
from regulars.memory.retrieval.search import Hit, Mode, Search
from regulars.memory.settings import MemorySettings
from regulars.memory.short_term.summarising import summary_of
from regulars.memory.store.repository import Repository
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.store.transcripts import (
    unsaved_turn,
)
from regulars.storage.home import Home
from regulars.text.words import storable


class MemoryReader:
    """Reads and searches a customer's memory."""

    def __init__(
        self, home: Home, settings: MemorySettings, repository: Repository, search: Search
    ) -> None:
        self._home = home
        self._settings = settings
        self._repository = repository
        self._search = search

    def snapshot(self, owner: str) -> Snapshot:
        """Return all of the customer's records.

        This writes if a fact's start or end date has come, so that the snapshot is up to date.
        """
        snapshot, now = self._repository.read(owner), self._home.clock()
        if not any(is_due(fact, now) for fact in snapshot.fact_views.dated):
            return snapshot
        with self._repository.edit(owner) as edit:
            advance(edit, now)
        return self._repository.read(owner)

    def privacy(self, owner: str) -> PrivacyChoices:
        return self._repository.read_with_privacy(owner)[1]

    def transcript(self, owner: str, thread_id: str) -> list[SavedTurn]:
        return self.snapshot(owner).transcript(thread_id)

    def summary(self, owner: str, thread_id: str) -> Summary | None:
        """Return the thread's summary with outdated values cut, or None if it has none."""
        return summary_of(self.snapshot(owner), thread_id)

    def live(self, owner: str) -> list[Searchable]:
        """Return the customer's memories that have neither expired nor ended."""
        return live_records(self.snapshot(owner), self._home.clock(), self._settings)

    def facts_in_force(self, owner: str, thread_id: str, just_said: str) -> list[Fact]:
        """Return the facts that hold now, even those that reflection has yet to store.

        The rules parse `just_said` and the turns that await reflection. With memory off, only facts
        stated in this thread are returned.
        """
        snapshot = self.snapshot(owner)
        now = snapshot.not_before_the_last(self._home.clock())
        live = [] if snapshot.consent.off else live_records(snapshot, now, self._settings)
        provisional = provisional_facts(snapshot, thread_id, unsaved_turn(just_said, now))
        return [
            *(record for record in live if isinstance(record, Fact) and record.is_in_force),
            *provisional,
        ]

    def search(
        self, owner: str, query: str, k: int, mode: Mode = "hybrid", thread_id: str | None = None
    ) -> list[Hit]:
        """Return the `k` best hits for `query`.

        With a `thread_id`, a follow-up is read in context.
        """
        snapshot, now = self.snapshot(owner), self._home.clock()
        return self._search.find(
            owner, snapshot, storable(query), k, now, mode=mode, thread_id=thread_id
        )

    def named_by(self, owner: str, words: str) -> list[Searchable]:
        """Return the memories that `words` refer to, by id or by description."""
        return named_by(storable(words), self.snapshot(owner))

    def lines(self, records: Sequence[Searchable], brief: Collection[str] = ()) -> list[str]:
        """Format memories as lines of a prompt.

        Facts with an id in `brief` may omit id and label.
        """
        who = "the user" if self._settings.purpose else "the customer"
        return [format_memory(record, who, brief) for record in records]

    def owners(self) -> list[str]:
        """Return the id of everyone who has a memory."""
        return self._home.revisions.owners()
