"""Opening a home, and putting together the parts that the doors share."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, Self

from langchain_core.embeddings import Embeddings
from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool, tool
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore

from regulars.agent.checking.reply_checker import ReplyChecker
from regulars.agent.closing import ClosingWriter
from regulars.agent.consent import AnswerReader
from regulars.agent.model.caller import ModelCaller
from regulars.agent.model.fallback import Fallback
from regulars.agent.nodes.act import Act
from regulars.agent.nodes.reason import Reason
from regulars.agent.nodes.recall import Recall
from regulars.agent.nodes.reflect import Reflect
from regulars.agent.nodes.settle import Settle
from regulars.agent.prompting.builder import LEAST_ROOM, PromptBuilder
from regulars.agent.responder import Responder
from regulars.agent.settings import Settings
from regulars.agent.situations.answered_confirmation import AnsweredConfirmation
from regulars.agent.situations.ended_facts import EndedFacts
from regulars.agent.situations.faq_question import FaqQuestion
from regulars.agent.situations.hand_off import HandOff
from regulars.agent.situations.imported_order import ImportedOrder
from regulars.agent.situations.memories_erased import MemoriesErased
from regulars.agent.situations.new_customer import NewCustomer
from regulars.agent.situations.staff_away import StaffAway
from regulars.agent.situations.staff_draft import StaffDraft
from regulars.agent.situations.unlinked_sender import UnlinkedSender
from regulars.agent.situations.unseen_photo import UnseenPhoto
from regulars.graphs.casework import StaffTicketActions
from regulars.graphs.conversations import Conversations
from regulars.graphs.erasure import ERASE, Erasure
from regulars.graphs.guard.graph import GuardedGraph
from regulars.graphs.guard.photos import PhotoKeeper
from regulars.graphs.guard.typed_answers import TypedAnswers
from regulars.graphs.guests import Guests
from regulars.graphs.lessons import FaqTraining
from regulars.graphs.messenger import Messenger
from regulars.graphs.operations import Operations
from regulars.graphs.relay.relay import Relay
from regulars.graphs.studio import shows_memory
from regulars.graphs.suggestions import ReplySuggestions
from regulars.graphs.support import Support, support_graph
from regulars.graphs.turns import ANSWER_WAITING, Turns
from regulars.llm.budget import Budget
from regulars.llm.choose import ChatModel, choose_model, choose_reflection_model
from regulars.llm.json_model import JsonModel
from regulars.llm.judge import Judge
from regulars.llm.providers import Preset
from regulars.memory.embeddings.embedder import choose_embeddings
from regulars.memory.erasure import MemoryErasure
from regulars.memory.manager import MemoryManager
from regulars.memory.service import MemoryService
from regulars.shop.actions.action import Action
from regulars.shop.caller import Context
from regulars.shop.catalog.catalog import Catalog
from regulars.shop.orders.shop import Shop
from regulars.storage.clock import Clock, now
from regulars.storage.errors import SettingsError
from regulars.storage.home import Home
from regulars.storage.vectors.index import VectorIndex
from regulars.tools.services import ShopServices
from regulars.tools.toolbox import Toolbox

HostTool = BaseTool | Callable[..., Any]

STORAGE_PARTS = ("checkpointer", "store", "index")
_PARTS = (*STORAGE_PARTS, "model", "embeddings", "shop", "catalog", "tools", "actions")


def parts_among(keywords: dict[str, Any]) -> dict[str, Any]:
    """Take the objects out of `Desk.open`'s keywords. What is left are settings."""
    named = [name for name in _PARTS if not isinstance(keywords.get(name, ""), str)]
    return {name: keywords.pop(name) for name in named}


class Container:
    """Builds every part, once. Doors in `app` get `Services` instead, and never see this."""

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
        clock = clock or partial(now, settings.time_zone)
        self.home = Home(settings, checkpointer=checkpointer, store=store, index=index, clock=clock)
        try:
            self.budget = Budget(self.home, settings.daily_tokens)
            self.judge = self._judge(self.model) if self.model else None
            self.memory = MemoryService(self.home, settings, self.embeddings, self._json_model())
            self.shop = ShopServices(self.home, self.memory, settings, shop, catalog, actions)
            theirs = [given if isinstance(given, BaseTool) else tool(given) for given in tools]
            self.toolbox = Toolbox(self.shop, theirs)
            self.graph = self.guarded()
            self.conversations = Conversations(self.home, self.memory, self.shop, self.graph)
            home, memory, ours = self.home, self.memory, self.shop
            self.messenger = Messenger(home, memory, ours, self.conversations)
            self.turns = Turns(
                self.graph, self.conversations, memory, self.messenger, ours.activity
            )
            home.worker.handle(ANSWER_WAITING, self.turns.answer_waiting, "answers")
            self.faq_training = FaqTraining(home, memory, ours, self._json_model())
            self.ticket_actions = StaffTicketActions(home, ours, self.messenger, self.faq_training)
            self.suggestions = ReplySuggestions(self.graph, self.messenger, self.budget)
            self.guests = Guests(home, memory, ours, self.conversations)
            self.erasure = Erasure(self.home, self.memory, self.shop, self.conversations)
            self.relay = Relay(home, memory, ours, self.conversations, self.turns, self.erasure)
            self.memory_manager = MemoryManager(
                self.memory, self.home, lambda owner: self.erasure.erase(owner).memories
            )
            self.operations = Operations(self.home, self.model, self.reflection_model, self.judge)
            self.home.worker.run_now(ERASE)
            MemoryErasure(self.home, self.memory)  # which finishes one that a kill cut short
        except BaseException:
            self.home.close()
            raise
        self.home.worker.start()

    @classmethod
    def open(cls, **keywords: Any) -> Self:
        """The container for `Desk.open`'s keywords."""
        parts = parts_among(keywords)
        return cls(Settings.load(**keywords), **parts)

    def guarded(self, context: type[Context] = Context, *, served: bool = False) -> GuardedGraph:
        """The support graph, compiled. If it is `served`, the server adds the storage."""
        typed = TypedAnswers(self.home, self.memory, self._answer_reader(None))
        is_shown = served and shows_memory(self.settings)
        sees_photos = self.model if self.settings.show_photos else None
        graph = GuardedGraph.compiled(
            self.support(context, shows_memory=is_shown),
            self.home,
            self.memory,
            PhotoKeeper(self.shop.photo_store, self.memory, sees_photos, self.budget),
            typed if self.toolbox.may_interrupt else None,
            served=served,
        )
        if is_shown:
            graph.stream_channels = graph.output_channels = ["messages", "memory"]
        return graph

    def support(self, context: type[Context] = Context, *, shows_memory: bool = False) -> Support:
        """The support graph, not yet compiled."""
        settings, shop = self.settings, self.shop
        prompts = PromptBuilder(settings)
        model_caller = (
            ModelCaller(self.model, self.toolbox, prompts, self.budget) if self.model else None
        )
        checker = (
            ReplyChecker(model_caller, self.toolbox, settings.deadline) if model_caller else None
        )
        window = self.memory.recaller.window(self._room_beside(model_caller))
        reader = self._answer_reader(model_caller)
        hand_off = HandOff(shop.tickets, shop.hand_offs, reader)
        situations = [
            EndedFacts(self.memory.facts, shop.orders, shop.changes.proposals),
            StaffAway(),
            AnsweredConfirmation(shop.changes),
            FaqQuestion(shop.knowledge.pages),
            MemoriesErased(),
            ImportedOrder(settings.time_zone),
            UnlinkedSender(),
            StaffDraft(),
            hand_off,
            UnseenPhoto(shop.photo_store, shop.tickets),
            NewCustomer(),
        ]
        recall = Recall(
            memory=self.memory,
            window=window,
            orders=shop.orders,
            tickets=shop.tickets,
            proposals=shop.changes.proposals,
            change_history=shop.history,
            rulebook=shop.rulebook,
            return_days=settings.return_days,
            situations=situations,
            clock=self.home.clock,
        )
        fallback = Fallback(
            Responder(self.memory.embedder, shop), standing_in=model_caller is not None
        )
        return support_graph(
            Settle(shop.changes, self.memory, reader, self.home.threads, situations),
            recall,
            Reason(
                checker,
                fallback,
                recall,
                ClosingWriter(shop.changes, hand_off),
                situations,
                self.memory,
                self.toolbox,
                settings.tool_rounds,
            ),
            Act(self.toolbox, self.memory, settings.tool_result_tokens),
            Reflect(
                self.memory,
                self.reflection_model,
                window,
                shop.changes,
                shop.reply_stats,
                self.budget,
            ),
            self.memory,
            context,
            shows_memory=shows_memory,
        )

    def _answer_reader(self, model_caller: ModelCaller | None) -> AnswerReader:
        is_resting = model_caller.is_resting if model_caller else self.budget.is_spent
        return AnswerReader(self.judge, is_resting, strict=self.settings.strict_confirmation)

    def _json_model(self) -> JsonModel | None:
        model = self.reflection_model
        if model is None:
            return None
        budget = self.budget
        judge = self.judge if self.judge and model is self.model else self._judge(model)
        return JsonModel(
            model.client, model.room, budget.is_spent, budget.spend, model.higher_cap, judge
        )

    def _judge(self, model: ChatModel) -> Judge:
        budget = self.budget
        return Judge(model, self.home, self.settings.timeout, budget.is_spent, budget.spend)

    def _room_beside(self, model_caller: ModelCaller | None) -> int:
        """The tokens that the instructions and the tools leave for a conversation."""
        if not (self.model and model_caller):
            return Preset().window
        free = self.model.room - model_caller.fixed_tokens
        if free < LEAST_ROOM:
            raise SettingsError(
                f"The instructions and tools take {model_caller.fixed_tokens} tokens, which leaves"
                " the model no room for a conversation. Raise REGULARS_CONTEXT_TOKENS."
            )
        return free
