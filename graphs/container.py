"""Opening a home, and putting together the parts that the doors share."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from langchain_core.embeddings import Embeddings
from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool, tool
from langgraph.checkpoint.base import BaseCheckpointSaver
from langgraph.store.base import BaseStore

from regulars.agent.llm.budget import Budget
from regulars.agent.llm.choose import choose_model, choose_reflection_model
from regulars.agent.nodes.act import act
from regulars.agent.nodes.reason import Reason
from regulars.agent.nodes.recall import Recall
from regulars.agent.nodes.reflect import Reflect
from regulars.agent.prompting.builder import LEAST_ROOM, PromptBuilder
from regulars.agent.prompting.notices import Notices
from regulars.agent.responder import Responder
from regulars.agent.settings import Settings
from regulars.graphs.conversations import Conversations
from regulars.graphs.erasure import ERASE, Erasure
from regulars.graphs.guard.graph import GuardedGraph
from regulars.graphs.support import Support, support_graph
from regulars.memory.embeddings.embedder import choose_embeddings
from regulars.memory.embeddings.providers import Preset
from regulars.memory.learning.json_model import JsonModel
from regulars.memory.service import MemoryService
from regulars.memory.short_term.window import Window
from regulars.storage.clock import Clock, now
from regulars.storage.errors import SettingsError
from regulars.storage.home import Home
from regulars.storage.moving import check_not_moving
from regulars.tools.caller import Context
from regulars.tools.demo import serves_demo
from regulars.tools.orders.shop import Shop
from regulars.tools.services import ShopServices

HostTool = BaseTool | Callable[..., Any]


class Container:
    def __init__(
        self,
        settings: Settings,
        *,
        model: BaseChatModel | None = None,
        embeddings: Embeddings | None = None,
        checkpointer: BaseCheckpointSaver[Any] | None = None,
        store: BaseStore | None = None,
        shop: Shop | None = None,
        tools: Sequence[HostTool] = (),
        clock: Clock | None = None,
    ) -> None:
        self.settings = settings
        self.model = choose_model(settings, model)
        self.reflection_model = choose_reflection_model(settings, self.model)
        self.embeddings = embeddings or choose_embeddings(settings)
        clock = clock or partial(now, settings.time_zone)
        self.home = Home(settings, checkpointer=checkpointer, store=store, clock=clock)
        try:
            check_not_moving(self.home)
            self.budget = budget = Budget(self.home, settings.daily_tokens)
            cheap = self.reflection_model
            json_model = (
                JsonModel(cheap.client, cheap.room, budget.is_spent, budget.spend)
                if cheap
                else None
            )
            self.memory = MemoryService(self.home, settings, self.embeddings, json_model)
            self.shop = ShopServices(self.memory, settings, shop)
            theirs = (given if isinstance(given, BaseTool) else tool(given) for given in tools)
            # A host's tool replaces ours of the same name.
            self.tools = list({one.name: one for one in (*self.shop.tools(), *theirs)}.values())
            self.graph = GuardedGraph.compiled(self.support(), self.memory)
            self.conversations = Conversations(self.memory, self.shop, self.graph)
            self.erasure = Erasure(self.memory, self.shop, self.conversations)
            self.home.worker.run_now(ERASE)
        except BaseException:
            self.home.close()
            raise
        self.home.worker.start()

    @property
    def demo(self) -> bool:
        """Asked each time, since another process may have imported orders."""
        return serves_demo(self.home)

    def support(self, context: type[Context] = Context) -> Support:
        settings = self.settings
        prompts = PromptBuilder(settings, self.tools)
        window = self._window(prompts)
        recall = Recall(self.memory, self.shop, window)
        responder = Responder(self.memory.embedder)
        return support_graph(
            recall,
            Reason(
                self.model,
                responder,
                self.tools,
                prompts,
                recall,
                Notices(self.shop),
                self.budget,
                window,
                settings.tool_rounds,
            ),
            act(self.tools, settings.tool_result_tokens),
            Reflect(self.memory, self.reflection_model, window, self.shop, self.budget),
            context,
        )

    def notices(self) -> list[str]:
        """What whoever starts the agent should know about what will answer."""
        notices = []
        if self.demo:
            notices.append("This home has no shop data of its own, so it serves the demo shop.")
        if self.model is None:
            notices.append("No model is set: the built-in responder answers, not a language model.")
        elif self.model.chosen_by.endswith("_KEY"):
            notices.append(f"{self.model.chosen_by} is set, so the model is {self.model.name}.")
        return notices

    def _window(self, prompts: PromptBuilder) -> Window:
        settings = self.settings
        free = (self.model.room if self.model else Preset().window) - prompts.fixed_tokens
        if free < LEAST_ROOM:
            raise SettingsError(
                f"The instructions and tools take {prompts.fixed_tokens} tokens, which leaves the"
                " model no room for a conversation. Raise REGULARS_CONTEXT_TOKENS."
            )
        rounds = None if settings.window_rounds == "all" else settings.window_rounds
        tokens = min(settings.window_tokens or free, max(free - 2000, free // 2))
        return Window(rounds, tokens, settings.summarize)
