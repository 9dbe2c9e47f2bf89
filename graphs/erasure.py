"""Erasing a customer's data for good. It is recorded as a job first, so a crash only delays it."""

from dataclasses import dataclass, replace

from regulars.graphs.conversations import Conversations
from regulars.memory.service.forgetter import Forgetter
from regulars.shop.actions.proposals import Proposals
from regulars.shop.contacts import Contact, Contacts
from regulars.shop.orders.access import Orders
from regulars.shop.photos.store import PhotoStore
from regulars.shop.reply_stats import ReplyStats
from regulars.shop.tickets.store import Tickets
from regulars.storage.deletions import remove_from_activity
from regulars.storage.errors import storage_errors
from regulars.storage.home import Home
from regulars.storage.ids import validate_id
from regulars.storage.work.jobs import Job

ERASE = "erase"


@dataclass(frozen=True)
class Erased:
    """Counts of what an erasure removed, and of what it kept."""

    memories: int
    threads: int
    ticket_texts: int
    queued_jobs: int
    vectors: int
    orders_kept: int
    audit_records_kept: int
    """The records of changes to their orders, which are kept without the customer's text."""
    indexes_not_reached: tuple[str, ...] = ()
    """Vector indexes that the home used before, and that may still hold their vectors."""


class Erasure:
    """Erases a customer's memory, threads, ticket texts and photos, and destroys their key."""

    def __init__(
        self,
        home: Home,
        forgetter: Forgetter,
        conversations: Conversations,
        orders: Orders,
        tickets: Tickets,
        proposals: Proposals,
        reply_stats: ReplyStats,
        photo_store: PhotoStore,
    ) -> None:
        self._home = home
        self._forgetter = forgetter
        self._conversations = conversations
        self._orders = orders
        self._tickets = tickets
        self._proposals = proposals
        self._reply_stats = reply_stats
        self._photo_store = photo_store
        self._contacts = Contacts(home)
        self._home.worker.handle(ERASE, lambda owner, _: self._erase(owner))

    def erase(self, customer_id: str) -> Erased:
        """Erase the customer now, and return the counts."""
        owner = validate_id(customer_id, "customer_id")
        with storage_errors(), self._home.worker.queued_until_done(Job(ERASE, owner)):
            erased = self._erase(owner)
        self._home.upkeep.truncate_logs()  # the job held their id
        return erased

    def erase_later(self, owner: str) -> None:
        """Queue the erasure for the background worker."""
        self._home.worker.queue(Job(ERASE, owner))

    def _erase(self, owner: str) -> Erased:
        home, forgetter = self._home, self._forgetter
        # Memory goes first, so that no new turn recalls it; and again when the turns have ended.
        jobs = home.jobs.drop(owner, but=[ERASE])
        erased_guests = [self._erase_guest(guest) for guest in self._contacts.erase(owner)]
        with forgetter.erasing(owner) as memories:
            threads = home.threads.newest_first(owner)
        for thread in threads:
            self._conversations.remove(thread)
        # Whoever seals a value holds one of these locks, so nothing is left under a lost key.
        with home.locks.hold("tickets", owner), forgetter.erasing(owner) as late_memories:
            tickets, audit_records = self._tickets.erase(owner), self._proposals.erase(owner)
            self._reply_stats.erase(owner)
            self._photo_store.erase(owner)
            remove_from_activity(home.database, owner)
            home.vault.destroy_key(owner)
        vectors = forgetter.purge_vectors(owner)
        missed_indexes = home.indexes.record_missed_erasure()
        home.jobs.drop(owner, but=[ERASE])
        home.upkeep.after_erasure()
        orders = len(self._orders.copies_of(owner))
        return Erased(
            memories=memories + late_memories + sum(guest.memories for guest in erased_guests),
            threads=len(threads) + sum(guest.threads for guest in erased_guests),
            ticket_texts=tickets + sum(guest.ticket_texts for guest in erased_guests),
            queued_jobs=jobs,
            vectors=vectors,
            orders_kept=orders,
            audit_records_kept=audit_records,
            indexes_not_reached=missed_indexes,
        )

    def _erase_guest(self, guest: Contact) -> Erased:
        """Erase a guest identity that the customer had on a channel, with its thread."""
        thread = self._conversations.find(guest.thread_id)
        if thread:
            self._conversations.remove(thread)
        return replace(self._erase(guest.owner), threads=1 if thread else 0)
