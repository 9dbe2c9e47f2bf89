"""The container: it opens a home and builds every service over it, once.

Only wiring lives here. Each service is given the few others that it uses.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

from langchain_core.embeddings import Embeddings
from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool, tool
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore

from regulars.agent.checking.question import ReplyQuestion
from regulars.agent.checking.records import RecordKeeper
from regulars.agent.checking.reply_checker import ReplyChecker
from regulars.agent.closing import ClosingWriter
from regulars.agent.consent import AnswerReader
from regulars.agent.language import LanguageChooser
from regulars.agent.model.caller import ModelCaller
from regulars.agent.model.fallback import Fallback
from regulars.agent.nodes.act import Act
from regulars.agent.nodes.reason import Reason
from regulars.agent.nodes.recall import Recall
from regulars.agent.nodes.reflect import Reflect
from regulars.agent.nodes.settle import Settle
from regulars.agent.prompting.builder import MIN_CONVERSATION_TOKENS, PromptBuilder
from regulars.agent.responder import Responder
from regulars.agent.responder.classifier import Classifier
from regulars.agent.settings import Settings
from regulars.agent.situations.answered_confirmation import AnsweredConfirmation
from regulars.agent.situations.closed_ticket import ClosedTicket
from regulars.agent.situations.ended_facts import EndedFacts
from regulars.agent.situations.faq_question import FaqQuestion
from regulars.agent.situations.hand_off import HandOff
from regulars.agent.situations.imported_order import ImportedOrder
from regulars.agent.situations.memories_erased import MemoriesErased
from regulars.agent.situations.new_customer import NewCustomer
from regulars.agent.situations.situation import Situation
from regulars.agent.situations.staff_draft import StaffDraft
from regulars.agent.situations.staff_hours import StaffHours
from regulars.agent.situations.unclear_language import UnclearLanguage
from regulars.agent.situations.unconfirmed_reply import UnconfirmedReply
from regulars.agent.situations.unlinked_sender import UnlinkedSender
from regulars.agent.situations.unseen_photo import UnseenPhoto
from regulars.agent.situations.unsuitable_product import UnsuitableProduct
from regulars.graphs.conversations import Conversations
from regulars.graphs.erasure import ERASE, Erasure
from regulars.graphs.extension import extension_keywords
from regulars.graphs.guard.graph import GuardedGraph
from regulars.graphs.guard.photos import PhotoKeeper
from regulars.graphs.guard.typed_answers import TypedAnswers
from regulars.graphs.messenger import Messenger
from regulars.graphs.studio import shows_memory
from regulars.graphs.suggestions import ReplySuggestions
from regulars.graphs.support import Support, support_graph
from regulars.graphs.turns import ANSWER_WAITING, TurnService
from regulars.llm.budget import Budget
from regulars.llm.choose import BUILT_IN, ChatModel, choose_model, choose_reflection_model
from regulars.llm.json_model import JsonModel
from regulars.llm.judge import Judge
from regulars.llm.model_fault import ModelFault
from regulars.llm.providers import Preset
from regulars.memory.embeddings.embedder import choose_embeddings
from regulars.memory.erasure import MemoryErasure
from regulars.memory.manager import MemoryManager
from regulars.memory.service import MemoryService
from regulars.memory.tools.remembering import memory_tools
from regulars.shop.actions.action import Action
from regulars.shop.actions.changes import Changes
from regulars.shop.actions.history import ChangeHistory
from regulars.shop.actions.promised_stock import PromisedStock
from regulars.shop.actions.proposals import Proposals
from regulars.shop.actions.registry import Actions
from regulars.shop.actions.request_news import RequestNewsReader
from regulars.shop.actions.requests_for_staff import RequestsForStaff
from regulars.shop.actions.shop_action import Resources
from regulars.shop.caller import Caller, Context
from regulars.shop.catalog.active import ActiveCatalog
from regulars.shop.catalog.catalog import Catalog
from regulars.shop.catalog.currencies import CatalogWithCurrency
from regulars.shop.catalog.sample_labels import product_labels
from regulars.shop.demo import refresh_demo, retire_demo, serves_demo
from regulars.shop.integrations.carriers import Tracker
from regulars.shop.integrations.shopify import ShopifyShop, open_shopify
from regulars.shop.knowledge.hours_page import HoursPage
from regulars.shop.knowledge.library import Knowledge
from regulars.shop.knowledge.upgrade import upgrade_knowledge
from regulars.shop.orders.access import Orders
from regulars.shop.orders.shop import Shop
from regulars.shop.orders.views import OrderViews
from regulars.shop.photos.store import PhotoStore
from regulars.shop.reply_stats import ReplyStats
from regulars.shop.rules.rulebook import Rulebook
from regulars.shop.staff.accounts import StaffAccounts
from regulars.shop.staff.activity import Activity
from regulars.shop.staff.directory import CustomerDirectory
from regulars.shop.tickets.hand_offs import HandOffs
from regulars.shop.tickets.inbox import Inbox
from regulars.shop.tickets.store import Tickets
from regulars.shop.tickets.webhook import Webhook
from regulars.storage.clock import Clock, now
from regulars.storage.errors import SettingsError
from regulars.storage.home import Home
from regulars.storage.vectors.index import VectorIndex
from regulars.text.locales.languages import Languages
from regulars.tools.actions import ActionTools
from regulars.tools.knowledge import knowledge_tool
from regulars.tools.orders import order_tools
from regulars.tools.privacy import privacy_tools
from regulars.tools.products import product_tools
from regulars.tools.tickets import ticket_tools
from regulars.tools.toolbox import Toolbox
from regulars.tools.withdraw import withdraw_tool

HostTool = BaseTool | Callable[..., Any]

STORAGE_PARTS = ("checkpointer", "store", "index")
"""The keywords of `Desk.open` that replace a storage back end."""
_PARTS = (*STORAGE_PARTS, "model", "embeddings", "shop", "catalog", "tools", "actions")


def pop_parts(keywords: dict[str, Any]) -> dict[str, Any]:
    """Remove the objects (a model, a shop and so on) from `Desk.open`'s keywords, and return them.

    What stays in `keywords` are settings. A string, such as a model's name, is a setting.
    """
    part_names = [name for name in _PARTS if not isinstance(keywords.get(name, ""), str)]
    return {name: keywords.pop(name) for name in part_names}


class Container:
    """Every service of one open home. `Desk`, the servers and the commands each have one."""

    def __init__(
        self,
        settings: Settings,
        *,
        model: BaseChatModel | None = None,
        embeddings: Embeddings | None = None,
        checkpointer: BaseCheckpointSaver[Any] | None = None,
        store: BaseStore | None = None,
        index: VectorIndex | None = None,
        shop: Shop | None = None,
        catalog: Catalog | None = None,
        tools: Sequence[HostTool] = (),
        actions: Sequence[Action[Any]] = (),
        clock: Clock | None = None,
    ) -> None:
        self.settings = settings
        self.model = choose_model(settings, model)
        self.reflection_model = choose_reflection_model(
            settings.reflection_model, settings, self.model
        )
        self.embeddings = embeddings or choose_embeddings(settings)
        self.clock = clock or partial(now, settings.time_zone)
        self.home = Home(
            settings, checkpointer=checkpointer, store=store, index=index, clock=self.clock
        )
        try:
            self._build_memory()
            self._build_languages()
            self._build_shop(shop, catalog)
            self._build_staff()
            self._build_actions(actions)
            self._build_tools(tools)
            self._build_conversations()
            self.home.worker.run_now(ERASE)
            MemoryErasure(self.home, self.memory)  # finishes an erasure that a crash interrupted
        except BaseException:
            self.home.close()
            raise
        self.home.worker.start()

    @classmethod
    def from_environment(cls) -> Self:
        """Open the container that the environment and `REGULARS_EXTENSION` describe."""
        return cls.open(**extension_keywords())

    @classmethod
    def open(cls, **keywords: Any) -> Self:
        """Open a container from `Desk.open`'s keywords."""
        parts = pop_parts(keywords)
        return cls(Settings.load(**keywords), **parts)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.home.close(leave_batches=True)

    def serves_demo(self) -> bool:
        """Whether the demo shop is served. Another process may end that at any time."""
        return serves_demo(self.home)

    def get_ready(self) -> None:
        """Start the background work of a process that will serve for a while."""
        self.knowledge.get_ready()
        self.memory.upkeep.get_ready()

    def startup_notices(self) -> list[str]:
        """Return what the operator should know at startup: what will answer, and any old index."""
        notices = []
        if self.serves_demo():
            notices.append("This home has no shop data of its own, so it serves the demo shop.")
        if self.model is None:
            notices.append("No model is set: the built-in responder answers, not a language model.")
        elif self.model.chosen_by.endswith("_KEY"):
            notices.append(f"{self.model.chosen_by} is set, so the model is {self.model.name}.")
        if self.languages.find(code := self.settings.language) is None:
            notices.append(f"There are no messages in {code}. Run `regulars languages add {code}`.")
        for status in self.languages.statuses():
            if status.missing and status.is_in_use and not status.is_shipped:
                command = f"regulars languages add {status.language.code}"
                notices.append(f"{status.language.name} lacks some messages. Run `{command}`.")
        indexes = self.home.indexes
        return [*notices, *map(indexes.describe_old, indexes.old())]

    # Services

    def _build_memory(self) -> None:
        self.budget = Budget(self.home, self.settings.daily_tokens)
        self.model_fault = ModelFault(self.home.marks, self.model.name if self.model else BUILT_IN)
        self.judge = self._judge_for(self.model) if self.model else None
        self.json_model = self._json_model()
        self.memory = MemoryService(self.home, self.settings, self.embeddings, self.json_model)

    def _build_languages(self) -> None:
        self.languages = Languages(self.home, self.settings.language)
        self.language_chooser = LanguageChooser(self.languages, self.memory.reader)

    def _build_shop(self, shop: Shop | None, catalog: Catalog | None) -> None:
        home, settings = self.home, self.settings
        if shop is None and (shopify := open_shopify(settings)):
            shop = shopify
            home.on_close(shopify.close)
        self.tracker = Tracker(home, settings)
        home.on_close(self.tracker.close)
        upgrade_knowledge(home)
        if shop is not None or catalog is not None:
            with home.database.begin() as connection:
                retire_demo(connection)
        refresh_demo(home)

        self.orders = Orders(home, shop)
        self.rulebook = Rulebook(home.database)
        self.knowledge = Knowledge(home, self.memory.embedder, settings.currency)
        host_catalog = None if catalog is None else CatalogWithCurrency(catalog, settings.currency)
        # The host's catalog comes first, then Shopify's, and then the imported products.
        live_catalog = (
            shop.catalog
            if host_catalog is None and isinstance(shop, ShopifyShop)
            else lambda: host_catalog
        )
        self.catalog = ActiveCatalog(self.knowledge.products, live_catalog)
        self.photo_store = PhotoStore(home, settings.turn_days)
        self.memory.upkeep.on_product_labels(product_labels(self.catalog.get))
        self.memory.transfer.on_export(self.photo_store.export)

    def _build_staff(self) -> None:
        home, settings = self.home, self.settings
        self.tickets = Tickets(
            home, self.memory.conversations, self.languages, notify=bool(settings.webhook_url)
        )
        self.memory.upkeep.on_secrets(self._mask_secrets)
        self.memory.forgetter.on_forgetting(self._forget_quotes)
        self.hand_offs = HandOffs(
            self.tickets, self.rulebook, self.clock, settings.hand_off_minutes
        )
        self.staff_accounts = StaffAccounts(home.database)
        self.activity = Activity(home)
        self.directory = CustomerDirectory(home, self.memory.reader, self.orders)
        self.inbox = Inbox(home.database, self.tickets, self.directory.with_contact)
        self.reply_stats = ReplyStats(home)
        if settings.webhook_url:
            Webhook(home, self.tickets, self.languages, settings.webhook_url, settings)

    def _mask_secrets(self, owner: str, secrets: Sequence[str]) -> None:
        self.tickets.mask(owner, secrets)
        self.changes.proposals.mask(owner, secrets)

    def _forget_quotes(self, owner: str, cut: Callable[[str], str]) -> None:
        self.tickets.forget(owner, cut)
        self.changes.proposals.forget(owner, cut)

    def _build_actions(self, host_actions: Sequence[Action[Any]]) -> None:
        promised_stock = PromisedStock(Proposals(self.home), self.tickets, self.clock)
        resources = Resources(
            self.orders,
            self.catalog.get,
            self.rulebook,
            self.memory,
            self.settings,
            self.clock,
            promised_stock,
        )
        actions = Actions(resources, host_actions)
        self.changes = Changes(self.home, resources, actions, self.tickets, self.languages)
        self.staff_requests = RequestsForStaff(self.home, self.changes, self.orders)
        self.request_news = RequestNewsReader(
            self.changes, self.orders, self.tickets, self.memory.reader
        )
        self.change_history = ChangeHistory(self.changes, self.tickets)

    def _build_tools(self, host_tools: Sequence[HostTool]) -> None:
        zone = self.settings.time_zone
        self.action_tools = ActionTools(
            self.changes, self.orders, self.tickets, self.rulebook, zone
        )
        views = OrderViews(self.orders, self.change_history.of, self.tracker, zone)
        built_in = [
            *order_tools(self.home, self.orders, views),
            *self.action_tools.fixed(),
            withdraw_tool(self.changes, self.tickets),
            *ticket_tools(self.orders, self.tickets, self.hand_offs, zone),
            knowledge_tool(
                self.knowledge.pages,
                HoursPage(self.rulebook, self.knowledge.pages, self.languages, self.clock),
            ),
            *product_tools(
                self.catalog, self.memory.reader, self.memory.embedder, self.settings, self.clock
            ),
            *memory_tools(self.memory, Caller.from_runtime),
            *privacy_tools(self.memory, self.action_tools, self.tickets, self.languages),
        ]
        from_host = [item if isinstance(item, BaseTool) else tool(item) for item in host_tools]
        self.toolbox = Toolbox(built_in, from_host, self.action_tools.from_rules)

    def _build_conversations(self) -> None:
        home, memory = self.home, self.memory
        self.graph = self.guarded()
        self.conversations = Conversations(
            home,
            memory,
            self.graph,
            self.changes,
            self.tickets,
            self.hand_offs,
            self.photo_store,
            self.language_chooser,
        )
        self.messenger = Messenger(
            home, memory, self.conversations, self.orders, self.tickets, self.hand_offs
        )
        self.turns = TurnService(
            self.graph,
            self.conversations,
            memory.reader,
            self.messenger,
            self.activity,
            self.toolbox,
        )
        home.worker.handle(ANSWER_WAITING, self.turns.answer_waiting, "answers")
        self.suggestions = ReplySuggestions(
            self.graph, self.messenger, self.language_chooser, self.budget
        )
        self.erasure = Erasure(
            home,
            memory.forgetter,
            self.conversations,
            self.orders,
            self.tickets,
            self.changes.proposals,
            self.reply_stats,
            self.photo_store,
        )
        self.memory_manager = MemoryManager(
            memory, home, lambda owner: self.erasure.erase(owner).memories
        )

    # The graph

    def guarded(self, context: type[Context] = Context, *, served: bool = False) -> GuardedGraph:
        """Compile the support graph inside its guard.

        If it is `served`, the LangGraph server supplies the checkpointer and the store.
        """
        typed_answers = TypedAnswers(self.home, self.memory, self._answer_reader(None))
        memory_is_shown = served and shows_memory(self.settings)
        photo_model = self.model if self.settings.show_photos else None
        graph = GuardedGraph.compiled(
            self.support(context, shows_memory=memory_is_shown),
            self.home,
            self.memory,
            PhotoKeeper(self.photo_store, self.language_chooser, photo_model, self.budget),
            typed_answers if self.toolbox.may_interrupt else None,
            served=served,
        )
        if memory_is_shown:
            graph.stream_channels = graph.output_channels = ["messages", "memory"]
        return graph

    def support(self, context: type[Context] = Context, *, shows_memory: bool = False) -> Support:
        """Build the support graph, without compiling it."""
        settings, memory, toolbox = self.settings, self.memory, self.toolbox
        model_caller = checker = None
        if self.model:
            prompts = PromptBuilder(settings)
            model_caller = ModelCaller(self.model, toolbox, prompts, self.budget, self.model_fault)
            records, question = RecordKeeper(settings, toolbox), self._reply_question()
            checker = ReplyChecker(model_caller, toolbox, records, question, settings.deadline)
        window = memory.recaller.window(self._conversation_tokens(model_caller))
        reader = self._answer_reader(model_caller)
        hand_off = HandOff(self.tickets, self.hand_offs, reader)
        situations = self._situations(hand_off, reader)
        responder = Responder(
            embedder=memory.embedder,
            rulebook=self.rulebook,
            actions=self.changes.actions,
            languages=self.languages,
            pages=self.knowledge.pages,
        )

        settle = Settle(
            self.changes,
            memory.reader,
            reader,
            self.home.threads,
            self.language_chooser,
            situations,
        )
        recall = Recall(
            memory=memory,
            window=window,
            orders=self.orders,
            tickets=self.tickets,
            proposals=self.changes.proposals,
            change_history=self.change_history,
            rulebook=self.rulebook,
            language_chooser=self.language_chooser,
            return_days=settings.return_days,
            situations=situations,
            clock=self.clock,
        )
        reason = Reason(
            checker,
            Fallback(responder, toolbox, standing_in=self.model is not None),
            recall,
            ClosingWriter(self.changes, hand_off, toolbox),
            situations,
            memory.reader,
            toolbox,
            self.language_chooser,
            settings.tool_rounds,
        )
        act = Act(toolbox, memory, settings.tool_result_tokens)
        reflect = Reflect(
            memory, self.reflection_model, window, self.changes, self.reply_stats, self.budget
        )
        return support_graph(
            settle,
            recall,
            reason,
            act,
            reflect,
            memory,
            self.languages,
            context,
            shows_memory=shows_memory,
        )

    def _situations(self, hand_off: HandOff, reader: AnswerReader) -> list[Situation]:
        """Build every situation, in the order of their prompt lines and of their notes."""
        classifier = Classifier(self.memory.embedder)
        return [
            UnsuitableProduct(self.catalog, self.memory.reader),
            EndedFacts(self.memory.facts, self.orders, self.changes.proposals),
            StaffHours(),
            AnsweredConfirmation(self.changes),
            FaqQuestion(self.knowledge.pages),
            MemoriesErased(),
            ImportedOrder(self.settings.time_zone),
            UnclearLanguage(),
            UnlinkedSender(),
            StaffDraft(),
            hand_off,
            ClosedTicket(self.tickets, self.hand_offs, self.memory.reader, reader, classifier),
            UnseenPhoto(self.photo_store, self.tickets),
            UnconfirmedReply(),
            NewCustomer(self.memory.reader),
        ]

    # Models

    def _answer_reader(self, model_caller: ModelCaller | None) -> AnswerReader:
        is_paused = model_caller.is_paused if model_caller else self.budget.is_spent
        return AnswerReader(self.judge, is_paused, strict=self.settings.strict_confirmation)

    def _reply_question(self) -> ReplyQuestion | None:
        """Put the question about each reply to the reflection model, or else to the chat model."""
        judge = self.json_model.judge if self.json_model else self.judge
        return ReplyQuestion(judge) if judge and self.settings.reply_check == "full" else None

    def _json_model(self) -> JsonModel | None:
        """Wrap the reflection model, if there is one, for memory's structured requests."""
        model = self.reflection_model
        if model is None:
            return None
        budget = self.budget
        judge = self.judge if self.judge and model is self.model else self._judge_for(model)
        return JsonModel(
            model.client, model.room, budget.is_spent, budget.spend, model.higher_cap, judge
        )

    def _judge_for(self, model: ChatModel) -> Judge:
        budget = self.budget
        return Judge(model, self.home, self.settings.timeout, budget.is_spent, budget.spend)

    def _conversation_tokens(self, model_caller: ModelCaller | None) -> int:
        """Return how many tokens the instructions and the tools leave for a conversation."""
        if not (self.model and model_caller):
            return Preset().window
        free = self.model.room - model_caller.fixed_tokens
        if free < MIN_CONVERSATION_TOKENS:
            raise SettingsError(
                f"The instructions and tools take {model_caller.fixed_tokens} tokens, which leaves"
                " the model no room for a conversation. Raise REGULARS_CONTEXT_TOKENS."
            )
        return free
