"""Erasing a customer, down to the bytes. It is on disk as a job first, so a kill only delays it."""

from dataclasses import dataclass

from regulars.graphs.conversations import Conversations
from regulars.memory.service import Archive
from regulars.storage.errors import storage_errors
from regulars.storage.ids import checked_id
from regulars.storage.work.jobs import Job
from regulars.tools.services import Office

ERASE = "erase"


@dataclass(frozen=True)
class Erased:
    """How much was removed; and what was kept, the audit records without their words."""

    memories: int
    threads: int
    ticket_texts: int
    queued_jobs: int
    vectors: int
    orders_kept: int
    audit_records_kept: int


class Erasure:
    def __init__(self, archive: Archive, office: Office, conversations: Conversations) -> None:
        self._archive = archive
        self._home = archive.home
        self._office = office
        self._conversations = conversations
        self._home.worker.handle(ERASE, lambda owner, _: self._erase(owner))

    def erase(self, customer_id: str) -> Erased:
        owner = checked_id(customer_id, "customer_id")
        with storage_errors(), self._home.worker.doing(Job(ERASE, owner)):
            erased = self._erase(owner)
        self._home.scrub()  # the job held their id
        return erased

    def _erase(self, owner: str) -> Erased:
        home, archive, office = self._home, self._archive, self._office
        # Memory goes first, so that no new turn recalls it; and again when the turns have ended.
        jobs = home.jobs.drop(owner, but=ERASE)
        with archive.ledger.erasing(owner) as memories:
            threads = home.threads.newest_first(owner)
        for thread in threads:
            self._conversations.remove(thread)
        # Whoever seals a value holds one of these locks, so nothing is left under a lost key.
        with home.locks.hold("tickets", owner), archive.ledger.erasing(owner) as late:
            tickets, records = office.tickets.erase(owner), office.changes.proposals.erase(owner)
            office.figures.erase(owner)
            home.vault.destroy_key(owner)
        vectors = archive.index.purge(owner)
        home.jobs.drop(owner, but=ERASE)
        home.scrub()
        orders = office.orders.stored_count(owner)
        return Erased(memories + late, len(threads), tickets, jobs, vectors, orders, records)
