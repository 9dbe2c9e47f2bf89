"""Erasing a customer, beyond any reading. It is a job first, so a kill only delays it."""

from dataclasses import dataclass, replace

from regulars.graphs.conversations import Conversations
from regulars.graphs.relay.contacts import Contact, Contacts
from regulars.memory.service import MemoryService
from regulars.storage.deletions import remove_from_activity
from regulars.storage.errors import storage_errors
from regulars.storage.home import Home
from regulars.storage.ids import checked_id
from regulars.storage.work.jobs import Job
from regulars.tools.services import ShopServices

ERASE = "erase"


@dataclass(frozen=True)
class Erased:
    """How much was removed; and what was kept, the audit records without their words.

    `indexes_not_reached` are those that the home used before, and that may still hold vectors.
    """

    memories: int
    threads: int
    ticket_texts: int
    queued_jobs: int
    vectors: int
    orders_kept: int
    audit_records_kept: int
    indexes_not_reached: tuple[str, ...] = ()


class Erasure:
    def __init__(
        self, home: Home, memory: MemoryService, shop: ShopServices, conversations: Conversations
    ) -> None:
        self._memory = memory
        self._home = home
        self._shop = shop
        self._conversations = conversations
        self._contacts = Contacts(home)
        self._home.worker.handle(ERASE, lambda owner, _: self._erase(owner))

    def erase(self, customer_id: str) -> Erased:
        owner = checked_id(customer_id, "customer_id")
        with storage_errors(), self._home.worker.doing(Job(ERASE, owner)):
            erased = self._erase(owner)
        self._home.upkeep.empty_logs()  # the job held their id
        return erased

    def erase_later(self, owner: str) -> None:
        self._home.worker.queue(Job(ERASE, owner))

    def _erase(self, owner: str) -> Erased:
        home, memory, shop = self._home, self._memory, self._shop
        # Memory goes first, so that no new turn recalls it; and again when the turns have ended.
        jobs = home.jobs.drop(owner, but=[ERASE])
        as_guests = [self._erase_guest(guest) for guest in self._contacts.erase(owner)]
        with memory.forgetter.erasing(owner) as memories:
            threads = home.threads.newest_first(owner)
        for thread in threads:
            self._conversations.remove(thread)
        # Whoever seals a value holds one of these locks, so nothing is left under a lost key.
        with home.locks.hold("tickets", owner), memory.forgetter.erasing(owner) as late:
            tickets, records = shop.tickets.erase(owner), shop.changes.proposals.erase(owner)
            shop.reply_stats.erase(owner)
            shop.photo_store.erase(owner)
            remove_from_activity(home.database, owner)
            home.vault.destroy_key(owner)
        vectors = memory.forgetter.purge_vectors(owner)
        missed = home.indexes.miss_erasure()
        home.jobs.drop(owner, but=[ERASE])
        home.upkeep.after_erasure()
        orders = len(shop.orders.copies_of(owner))
        return Erased(
            memories + late + sum(one.memories for one in as_guests),
            len(threads) + sum(one.threads for one in as_guests),
            tickets + sum(one.ticket_texts for one in as_guests),
            jobs,
            vectors,
            orders,
            records,
            missed,
        )

    def _erase_guest(self, guest: Contact) -> Erased:
        thread = self._conversations.find(guest.thread_id)
        if thread:
            self._conversations.remove(thread)
        return replace(self._erase(guest.owner), threads=int(bool(thread)))
