"""Reading and writing each customer's records in the Store, through a cache."""

import logging
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from cachetools import LRUCache
from langgraph.store.base import PutOp

from regulars.memory.forgetting.privacy_choices import PrivacyChoices, asked_to_forget_at
from regulars.memory.records import Consent
from regulars.memory.store.items import (
    NO_LIMIT,
    has_opted_out,
    namespace_of,
    read_items,
    read_some,
)
from regulars.memory.store.snapshot import Edit, Snapshot
from regulars.storage import deletions
from regulars.storage.errors import storage_errors
from regulars.storage.home import Home
from regulars.storage.ids import GUEST, digest
from regulars.storage.keys.sealed_rows import reseal_rows
from regulars.storage.revisions import Revision
from regulars.storage.work.jobs import Job

log = logging.getLogger(__name__)

RECORDS_CACHED = 60_000
"""The size of the cache, in records."""
CUSTOMER_OVERHEAD = 30
"""The cache space that a customer takes besides their records, counted in records."""

INDEX_DELAY_SECONDS = 15
"""How long after a customer's last write their new vectors are saved to the index."""


class Repository:
    """Reads and writes customers' records.

    The Store is the source of truth. Every write advances the customer's revision in the database
    and every read checks it, so the cache is never stale, even across processes.
    """

    def __init__(self, home: Home) -> None:
        self._home = home
        self._snapshots: LRUCache[str, Snapshot] = LRUCache(RECORDS_CACHED, getsizeof=_cache_size)
        self._caching = threading.Lock()
        self._deletions = deletions.Deletions(home.database, home.vault)

    def read(self, owner: str) -> Snapshot:
        """Return the customer's current records."""
        snapshot = self._cached(owner)
        if snapshot and snapshot.revision == self._home.revisions.current(owner):
            return snapshot
        with storage_errors(), self._home.locks.hold("customer", owner):
            return self._current(owner, self._home.revisions.get(owner))

    def read_with_privacy(self, owner: str) -> tuple[Snapshot, PrivacyChoices]:
        """Return the customer's records and their privacy choices.

        Deletion times are read first, so the records never include anything that those say is
        deleted.
        """
        with storage_errors():
            deleted_at = self._deletions.times(owner, [deletions.EVERYTHING])
        snapshot = self.read(owner)
        return snapshot, _privacy_choices(snapshot, deleted_at)

    def privacy(
        self, owner: str, snapshot: Snapshot, thread_ids: Iterable[str] = ()
    ) -> PrivacyChoices:
        """Return the customer's privacy choices. Only `thread_ids` are checked for deletion."""
        return _privacy_choices(
            snapshot, self._deletions.times(owner, [deletions.EVERYTHING, *thread_ids])
        )

    def record_deletion(
        self, owner: str, at: datetime, thread_id: str = deletions.EVERYTHING
    ) -> None:
        """Record when a thread, or everything, was deleted. Call it inside `edit`.

        The revision advances first, so a reader who sees this time waits for the edit to finish.
        """
        with self._home.database.begin() as connection:
            self._home.revisions.advance(connection, owner)
        self._deletions.record(owner, thread_id, at)

    @contextmanager
    def edit(self, owner: str) -> Iterator[Edit]:
        """Lock a customer's records and yield an `Edit`, which is written when the block ends.

        Any thought whose supporting facts have changed is deleted in the same write.
        """
        with storage_errors(), self._home.locks.hold("customer", owner):
            revision = self._home.revisions.get(owner)
            edit = Edit(self._current(owner, revision))
            yield edit
            if edit.changes:
                if not edit.routine:
                    after = edit.result()
                    edit.delete(
                        *(thought for thought in after.thoughts if not after.supports(thought))
                    )
                self._write(owner, edit, revision.after(edit.changes))
            elif edit.jobs:
                self._home.worker.queue(*edit.jobs)

    @contextmanager
    def erasing(self, owner: str) -> Iterator[int]:
        """Delete all of a customer's items and yield their count, locking out writes meanwhile.

        The items are not decrypted, so damaged ones are deleted too.
        """
        store, namespace = self._home.store, namespace_of(owner)
        with self._home.locks.hold("customer", owner):
            with self._home.database.begin() as connection:
                self._home.revisions.advance(connection, owner)
            if not owner.startswith(GUEST):
                # An import writes a mail address in lower case.
                for name in {owner, owner.lower() if "@" in owner else owner}:
                    self._deletions.record(name, deletions.EVERYTHING, self._home.clock())
            if has_opted_out(self._home, owner):
                self._home.opt_outs.keep(owner)
            items = store.search(namespace, limit=NO_LIMIT)
            store.batch(PutOp(item.namespace, item.key, None) for item in items)
            self._home.revisions.remove(owner)
            self._cache(owner, None)
            yield len(items)

    def renew_key(self, owner: str) -> None:
        """Re-encrypt the customer's data under a new key, so that deleted data is unreadable."""
        home = self._home

        def reseal() -> None:
            seal, namespace = home.vault.sealer(owner), namespace_of(owner)
            records = read_items(home, owner)[0].items()
            sealed = [(key, seal(record.model_dump(mode="json"))) for key, record in records]
            home.store.batch(PutOp(namespace, *item, False) for item in sealed)
            reseal_rows(home.database, home.vault, owner)

        # Every writer of a sealed value holds one of these two locks.
        with home.locks.hold("tickets", owner), home.locks.hold("customer", owner):
            home.vault.keyring.renew(digest(owner), reseal)

    def _write(self, owner: str, edit: Edit, revision: Revision) -> None:
        """Store an edit's changes, queue its jobs, and cache the resulting snapshot."""
        # The revision and the jobs are written first. A crash then costs only a reload or a job
        # with nothing to do. The other order could leave a stale cache, or a record with no job.
        with self._home.database.begin(synced=not edit.routine) as connection:
            self._home.revisions.advance(connection, owner, revision)
            indexing = [] if edit.routine else [Job("index", owner, delay=INDEX_DELAY_SECONDS)]
            self._home.worker.queue(*indexing, *edit.jobs, within=connection)
        seal = self._home.vault.sealer(owner)
        sealed = {
            key: seal(record.model_dump(mode="json")) if record else None
            for key, record in edit.changes.items()
        }
        self._home.store.batch(PutOp(namespace_of(owner), *item, False) for item in sealed.items())
        edit.snapshot.table.note(edit.changes)
        self._cache(owner, edit.result(revision.stamp))

    def _current(self, owner: str, revision: Revision) -> Snapshot:
        """Return the snapshot at `revision`, from the cache if possible.

        The caller holds the lock.
        """
        snapshot = self._cached(owner)
        if snapshot is None or snapshot.revision != revision.stamp:
            caught_up = self._caught_up(owner, snapshot, revision)
            snapshot = caught_up or self._load_all(owner, snapshot or Snapshot("", {}), revision)
        self._cache(owner, snapshot)
        return snapshot

    def _caught_up(self, owner: str, old: Snapshot | None, revision: Revision) -> Snapshot | None:
        """Update `old` by reading only the changed records. Returns None if those are not known."""
        changed = revision.changed_since(old.revision) if old else None
        if old is None or changed is None:
            return None
        changes = read_some(self._home, owner, changed)
        old.table.note(changes)
        return old.after(changes, revision.stamp)

    def _load_all(self, owner: str, old: Snapshot, revision: Revision) -> Snapshot:
        """Read all of the customer's records from the Store, reusing the search table of `old`."""
        records, unreadable = read_items(self._home, owner)
        if unreadable:
            log.warning("%d stored items are skipped. Run `regulars doctor`.", len(unreadable))
        if "consent" not in records and self._home.opt_outs.has(owner):
            records["consent"] = Consent(told=True, off=True, at=self._home.clock())
        old.table.note({**dict.fromkeys(old.records), **records})
        return Snapshot(revision.stamp, records, old.table)

    def _cached(self, owner: str) -> Snapshot | None:
        with self._caching:
            return self._snapshots.get(owner)

    def _cache(self, owner: str, snapshot: Snapshot | None) -> None:
        """Cache the owner's snapshot, or evict it if `snapshot` is None."""
        with self._caching:
            self._snapshots.pop(owner, None)
            if snapshot:
                self._snapshots[owner] = snapshot


def _privacy_choices(snapshot: Snapshot, deleted_at: dict[str, datetime]) -> PrivacyChoices:
    cleared_at = deleted_at.pop(deletions.EVERYTHING, None)
    return PrivacyChoices(
        snapshot.consent.off, cleared_at, asked_to_forget_at(snapshot), deleted_at
    )


def _cache_size(snapshot: Snapshot) -> int:
    """Return a snapshot's size in the cache. It is capped, so that even the largest fits alone."""
    return min(len(snapshot.records) + CUSTOMER_OVERHEAD, RECORDS_CACHED)
