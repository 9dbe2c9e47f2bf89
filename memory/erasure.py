"""Erasing a user from a home that holds only memory."""

from regulars.memory.service import MemoryService
from regulars.storage.deletions import remove_from_activity
from regulars.storage.errors import InputError, storage_errors
from regulars.storage.home import Home
from regulars.storage.work.jobs import Job

ERASE_MEMORY = "erase_memory"


class MemoryErasure:
    """Erases users. Each erasure is first recorded as a job, so it is finished after a crash."""

    def __init__(self, home: Home, memory: MemoryService) -> None:
        self._home = home
        self._memory = memory
        home.worker.handle(ERASE_MEMORY, lambda owner, _: self._erase(owner))
        home.worker.run_now(ERASE_MEMORY)

    def erase(self, owner: str) -> int:
        """Delete the user's records, vectors and key, and return the number of records."""
        if self._home.threads.has_records_of(owner):
            raise InputError(
                "This customer has used the shop's agent, whose conversations and tickets must go"
                " too. Use Desk.erase, or `regulars erase`."
            )
        with storage_errors(), self._home.worker.queued_until_done(Job(ERASE_MEMORY, owner)):
            count = self._erase(owner)
        self._home.upkeep.truncate_logs()  # the job's row held the customer's id
        return count

    def _erase(self, owner: str) -> int:
        self._home.jobs.drop(owner, but=[ERASE_MEMORY])
        with self._memory.forgetter.erasing(owner) as count:
            remove_from_activity(self._home.database, owner)
            self._home.vault.destroy_key(owner)
        self._memory.forgetter.purge_vectors(owner)
        self._home.indexes.record_missed_erasure()
        self._home.jobs.drop(owner, but=[ERASE_MEMORY])
        self._home.upkeep.after_erasure()
        return count
