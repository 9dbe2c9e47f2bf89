"""Moving memory in and out: exports, imports, and merging two ids of one customer."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import UTC
from typing import Any

from regulars.memory.forgetting.privacy_choices import asked_to_forget_at
from regulars.memory.records import (
    Forgetting,
    Turn,
)
from regulars.memory.retrieval.vector_sync import VectorSync
from regulars.memory.service.conversations import ConversationWriter
from regulars.memory.service.forgetter import Forgetter
from regulars.memory.service.reader import MemoryReader
from regulars.memory.store.export import (
    Export,
    add_records,
    export_memory,
    import_memory,
)
from regulars.memory.store.imported import (
    Tally,
    privacy_for_import,
    reason_to_exclude_turn,
)
from regulars.memory.store.repository import Repository
from regulars.memory.store.transcripts import (
    made_private,
)
from regulars.storage.home import Home


class Transfer:
    """Exports, imports and merges customers' memories, respecting their privacy choices."""

    def __init__(
        self,
        home: Home,
        repository: Repository,
        vectors: VectorSync,
        reader: MemoryReader,
        conversations: ConversationWriter,
        forgetter: Forgetter,
    ) -> None:
        self._home = home
        self._repository = repository
        self._vectors = vectors
        self._reader = reader
        self._conversations = conversations
        self._forgetter = forgetter
        self._more_to_export: Callable[[str], dict[str, Any]] = lambda owner: {}

    def export(self, owner: str) -> dict[str, Any]:
        """Return the customer's memory as a JSON document, with whatever `on_export` adds."""
        return export_memory(self._repository, owner) | self._more_to_export(owner)

    def on_export(self, more: Callable[[str], dict[str, Any]]) -> None:
        """Register `more(owner)`, whose keys are added to each export."""
        self._more_to_export = more

    def import_(
        self, export: Export, owner: str | None = None, restore: Collection[str] = ()
    ) -> Tally:
        """Import an export's records for `owner`, or else for the export's own customer.

        Records older than a deletion are left out, unless the customer's id is in `restore`.
        """
        return import_memory(self._repository, export, owner, restore)

    def ingest(
        self, owner: str, thread_id: str, turns: Sequence[Turn], *, restore: bool = False
    ) -> Tally:
        """Save and embed an earlier conversation, except for turns that privacy choices rule out.

        `restore` overrides earlier deletions, but not memory being off.
        """
        privacy = self._repository.privacy(owner, self._reader.snapshot(owner), [thread_id])
        privacy = privacy_for_import(privacy, restore=restore)
        tally = Tally()
        dated = [
            replace(turn, at=turn.at.replace(tzinfo=turn.at.tzinfo or UTC)) if turn.at else turn
            for turn in turns
        ]
        times = [turn.at for turn in dated if turn.at]
        began = min(times) if times and len(times) == len(dated) else None
        kept = tally.allowed(
            owner,
            dated,
            lambda candidate: reason_to_exclude_turn(candidate, thread_id, began, privacy),
        )
        if kept:
            self._conversations.save_turns(owner, thread_id, kept)
            self._vectors.prepare(owner)
        return tally

    def merge(self, former: str, owner: str) -> None:
        """Copy the memory and privacy choices of `former`, another id of this customer, to `owner`.

        If either has memory off, only turns are copied, and as private ones.
        """
        former_snapshot = self._reader.snapshot(former)
        consent = self._reader.snapshot(owner).consent
        now = self._home.clock()
        records = former_snapshot.searchable
        if consent.off or former_snapshot.consent.off:
            records = [made_private(turn, now) for turn in former_snapshot.turns]
        with self._repository.edit(owner) as edit:
            add_records(edit, records)
            if asked_to_forget_at(former_snapshot):
                turns = edit.result().turns
                edit.put(
                    Forgetting(
                        at=edit.snapshot.not_before_the_last(self._home.clock()),
                        position=turns[-1].position if turns else 0,
                    )
                )
        if former_snapshot.consent.off:
            self._forgetter.switch(owner, on=False)
