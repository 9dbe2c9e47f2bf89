"""The services that a route can ask for, as FastAPI dependencies.

A route names what it uses, as in `def ticket(tickets: TicketsDep)`. `application.py` puts the
container, and the services that only the web has, on `app.state`.
"""

from operator import attrgetter
from typing import Annotated, Any

from fastapi import Depends, Request

from regulars.agent.settings import Settings
from regulars.app.channels.relay.relay import Relay
from regulars.app.services.faq_training import FaqTraining
from regulars.app.services.guests import Guests
from regulars.app.services.language_jobs import LanguageJobs
from regulars.app.services.operations import Operations
from regulars.app.services.staff_ticket_actions import StaffTicketActions
from regulars.app.services.ticket_translations import TicketTranslations
from regulars.app.web.api.events import TurnRunner
from regulars.app.web.metrics import Metrics
from regulars.app.web.rate_limiter import RateLimiter
from regulars.app.web.sign_ins import SignIns
from regulars.graphs.conversations import Conversations
from regulars.graphs.erasure import Erasure
from regulars.graphs.messenger import Messenger
from regulars.graphs.suggestions import ReplySuggestions
from regulars.graphs.turns import TurnService
from regulars.llm.choose import ChatModel
from regulars.memory.service.facts import FactEditor
from regulars.memory.service.forgetter import Forgetter
from regulars.memory.service.reader import MemoryReader
from regulars.memory.service.transfer import Transfer
from regulars.shop.actions.registry import Actions
from regulars.shop.actions.request_news import RequestNewsReader
from regulars.shop.actions.requests_for_staff import RequestsForStaff
from regulars.shop.catalog.active import ActiveCatalog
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
from regulars.storage.work.locks import Locks
from regulars.text.locales.languages import Languages


def _state(path: str) -> Any:
    """Return a dependency that reads the dotted `path` from `app.state`."""

    async def service(request: Request) -> Any:
        return attrgetter(path)(request.app.state)

    return Depends(service)


SettingsDep = Annotated[Settings, _state("container.settings")]
ClockDep = Annotated[Clock, _state("container.clock")]
LocksDep = Annotated[Locks, _state("container.home.locks")]
LanguagesDep = Annotated[Languages, _state("container.languages")]
TurnServiceDep = Annotated[TurnService, _state("container.turns")]
ConversationsDep = Annotated[Conversations, _state("container.conversations")]
MessengerDep = Annotated[Messenger, _state("container.messenger")]
SuggestionsDep = Annotated[ReplySuggestions, _state("container.suggestions")]
ErasureDep = Annotated[Erasure, _state("container.erasure")]
MemoryReaderDep = Annotated[MemoryReader, _state("container.memory.reader")]
FactEditorDep = Annotated[FactEditor, _state("container.memory.facts")]
ForgetterDep = Annotated[Forgetter, _state("container.memory.forgetter")]
TransferDep = Annotated[Transfer, _state("container.memory.transfer")]
OrdersDep = Annotated[Orders, _state("container.orders")]
ActionsDep = Annotated[Actions, _state("container.changes.actions")]
CatalogDep = Annotated[ActiveCatalog, _state("container.catalog")]
KnowledgeDep = Annotated[Knowledge, _state("container.knowledge")]
RulebookDep = Annotated[Rulebook, _state("container.rulebook")]
PhotoStoreDep = Annotated[PhotoStore, _state("container.photo_store")]
ReplyStatsDep = Annotated[ReplyStats, _state("container.reply_stats")]
TicketsDep = Annotated[Tickets, _state("container.tickets")]
HandOffsDep = Annotated[HandOffs, _state("container.hand_offs")]
InboxDep = Annotated[Inbox, _state("container.inbox")]
StaffRequestsDep = Annotated[RequestsForStaff, _state("container.staff_requests")]
RequestNewsDep = Annotated[RequestNewsReader, _state("container.request_news")]
StaffAccountsDep = Annotated[StaffAccounts, _state("container.staff_accounts")]
ActivityDep = Annotated[Activity, _state("container.activity")]
DirectoryDep = Annotated[CustomerDirectory, _state("container.directory")]
FaqTrainingDep = Annotated[FaqTraining, _state("faq_training")]
TicketActionsDep = Annotated[StaffTicketActions, _state("ticket_actions")]
TranslationsDep = Annotated[TicketTranslations | None, _state("ticket_translations")]
LanguageJobsDep = Annotated[LanguageJobs | None, _state("language_jobs")]
GuestsDep = Annotated[Guests, _state("guests")]
OperationsDep = Annotated[Operations, _state("operations")]
RelayDep = Annotated[Relay, _state("relay")]
LimiterDep = Annotated[RateLimiter, _state("limiter")]
MetricsDep = Annotated[Metrics, _state("metrics")]
TurnRunnerDep = Annotated[TurnRunner, _state("turn_runner")]
SignInsDep = Annotated[SignIns, _state("sign_ins")]
ModelDep = Annotated[ChatModel | None, _state("container.model")]
