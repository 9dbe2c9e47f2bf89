"""The responder as a chat model: it calls the same tools, and answers from templates."""

from typing import Any

from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import BaseMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import PrivateAttr

from regulars.agent.metadata import ANSWERED_BY
from regulars.agent.responder.classifier import Classifier
from regulars.agent.responder.dialogue import plan
from regulars.agent.responder.intents import UNKNOWN, intents_of
from regulars.agent.responder.reporting import UNSURE, begin, finish
from regulars.agent.responder.slots import Slots
from regulars.agent.responder.understanding import IntentReader
from regulars.agent.responder.wording import say
from regulars.llm.choose import BUILT_IN
from regulars.llm.messages import rounds, text_of
from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.actions.registry import Actions
from regulars.shop.photos.blocks import MARK
from regulars.shop.rules.rulebook import Rulebook


class Responder(BaseChatModel):
    """The built-in responder, as a chat model.

    A language model reads the briefing in its prompt. This one is handed it as `briefing`, with
    the `toolbox`.
    """

    _embedder: Embedder | None = PrivateAttr()
    _rulebook: Rulebook = PrivateAttr()
    _actions: Actions = PrivateAttr()

    def __init__(self, embedder: Embedder | None, rulebook: Rulebook, actions: Actions) -> None:
        super().__init__()
        self._embedder = embedder
        self._rulebook = rulebook
        self._actions = actions

    @property
    def _llm_type(self) -> str:
        return BUILT_IN

    def _get_invocation_params(
        self, stop: list[str] | None = None, **options: Any
    ) -> dict[str, Any]:
        return {"_type": self._llm_type}  # the briefing is no parameter for tracers to copy

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **options: Any,
    ) -> ChatResult:
        briefing, thread = options["briefing"], rounds(messages)  # type: ignore[arg-type]
        said, *since = thread[-1]
        words = (briefing.settlement.rest or text_of(said)).partition(f"\n{MARK}")[0]
        slots = Slots(words, thread, briefing, self._embedder)
        reader = IntentReader(
            Classifier(self._embedder), intents_of(self._rulebook, self._actions), slots
        )
        called = {message.name or "" for message in since if isinstance(message, ToolMessage)}
        if any(message.response_metadata.get(ANSWERED_BY) == BUILT_IN for message in since):
            answer = finish(plan(reader), slots)
        else:
            steps = plan(reader)
            # What a model looked up before it failed may be beside the point. What it did is told.
            is_lost = all(step.part.intent is UNKNOWN for step in steps)
            agrees = called == {name for step in steps for name, _ in step.calls}
            only_read = all(options["toolbox"].traits(name).read_only for name in called)
            tells_theirs = called and (is_lost or agrees or not only_read)
            answer = finish([], slots) if tells_theirs else begin(steps, slots)
        if briefing.caller.is_read_only and UNSURE in answer.response_metadata:
            answer.content = say(slots, "error", result={"error": "only_a_draft"})
        if options.get("standing_in") and not answer.tool_calls:
            answer.content = f"{say(slots, 'standing_in')}\n{answer.content}"
        return ChatResult(generations=[ChatGeneration(message=answer)])
