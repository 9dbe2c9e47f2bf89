"""All that the command line and the web may use of an open home."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from regulars.agent.settings import Settings
from regulars.graphs.casework import StaffTicketActions
from regulars.graphs.container import Container
from regulars.graphs.conversations import Conversations
from regulars.graphs.erasure import Erasure
from regulars.graphs.extension import extension_keywords
from regulars.graphs.guests import Guests
from regulars.graphs.lessons import FaqTraining
from regulars.graphs.messenger import Messenger
from regulars.graphs.operations import Operations
from regulars.graphs.relay.relay import Relay
from regulars.graphs.suggestions import ReplySuggestions
from regulars.graphs.turns import Turns
from regulars.memory.manager import MemoryManager
from regulars.memory.service import MemoryService
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.staff_requests import StaffRequests
from regulars.shop.catalog.catalog import Catalog
from regulars.shop.knowledge.library import Knowledge
from regulars.shop.orders.access import Orders
from regulars.shop.photos.store import PhotoStore
from regulars.shop.reply_stats import ReplyStats
from regulars.shop.rules.rulebook import Rulebook
from regulars.shop.staff.accounts import StaffAccounts
from regulars.shop.staff.activity import Activity
from regulars.shop.staff.directory import CustomerDirectory
from regulars.shop.tickets.hand_offs import HandOffs
from regulars.shop.tickets.inbox import Inbox
from regulars.shop.tickets.store import Tickets
from regulars.storage.clock import Clock
from regulars.storage.counters import Counters


@dataclass(frozen=True)
class Services:
    """A door calls these, and reaches through none of them to the graph or the storage."""

    settings: Settings
    clock: Clock
    turns: Turns
    conversations: Conversations
    memory: MemoryService
    memory_manager: MemoryManager
    erasure: Erasure
    orders: Orders
    changes: Changes
    tickets: Tickets
    hand_offs: HandOffs
    knowledge: Knowledge
    rulebook: Rulebook
    catalog: Callable[[], Catalog]
    reply_stats: ReplyStats
    counters: Counters
    operations: Operations
    relay: Relay
    photo_store: PhotoStore
    messenger: Messenger
    faq_training: FaqTraining
    ticket_actions: StaffTicketActions
    suggestions: ReplySuggestions
    guests: Guests
    accounts: StaffAccounts
    activity: Activity
    directory: CustomerDirectory
    inbox: Inbox
    requests: StaffRequests


@contextmanager
def open_services(settings: Settings | None = None) -> Iterator[Services]:
    """With no `settings`, the home is opened as the environment and its extension say."""
    container = Container(settings) if settings else Container.open(**extension_keywords())
    try:
        yield services_of(container)
    finally:
        container.home.close(leave_batches=True)


def services_of(container: Container) -> Services:
    return Services(
        settings=container.settings,
        clock=container.home.clock,
        turns=container.turns,
        conversations=container.conversations,
        memory=container.memory,
        memory_manager=container.memory_manager,
        erasure=container.erasure,
        orders=container.shop.orders,
        changes=container.shop.changes,
        tickets=container.shop.tickets,
        hand_offs=container.shop.hand_offs,
        knowledge=container.shop.knowledge,
        rulebook=container.shop.rulebook,
        catalog=container.shop.catalog,
        reply_stats=container.shop.reply_stats,
        counters=container.home.counters,
        operations=container.operations,
        relay=container.relay,
        photo_store=container.shop.photo_store,
        messenger=container.messenger,
        faq_training=container.faq_training,
        ticket_actions=container.ticket_actions,
        suggestions=container.suggestions,
        guests=container.guests,
        accounts=container.shop.accounts,
        activity=container.shop.activity,
        directory=container.shop.directory,
        inbox=container.shop.inbox,
        requests=container.shop.requests,
    )
