"""The responder as a chat model: it calls the same tools, and answers with set messages."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AnyMessage, BaseMessage, ToolMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import PrivateAttr

from regulars.agent.briefing import Briefing
from regulars.agent.language import Choice
from regulars.agent.metadata import ANSWERED_BY
from regulars.agent.responder.classifier import Classifier
from regulars.agent.responder.dialogue import plan
from regulars.agent.responder.intents import UNKNOWN, intents_of
from regulars.agent.responder.other_languages import language_by_wording
from regulars.agent.responder.replies.errors import looking_into_it
from regulars.agent.responder.reporting import UNSURE, first_message, message_after_tools
from regulars.agent.responder.slots import Slots
from regulars.agent.responder.understanding import IntentReader
from regulars.llm.choose import BUILT_IN
from regulars.llm.messages import rounds, text_of
from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.actions.registry import Actions
from regulars.shop.photos.blocks import PHOTO_MARK
from regulars.shop.rules.rulebook import Rulebook
from regulars.text.locales.languages import Languages


class Responder(BaseChatModel):
    """The built-in responder, as a chat model.

    A language model reads the briefing in its prompt. This one takes it as the keyword argument
    `briefing` of `invoke`, along with `toolbox` and `standing_in`, which is true when the
    language model is down.
    """

    _embedder: Embedder | None = PrivateAttr()
    _rulebook: Rulebook = PrivateAttr()
    _actions: Actions = PrivateAttr()
    _languages: Languages = PrivateAttr()

    def __init__(
        self, embedder: Embedder | None, rulebook: Rulebook, actions: Actions, languages: Languages
    ) -> None:
        super().__init__()
        self._embedder = embedder
        self._rulebook = rulebook
        self._actions = actions
        self._languages = languages

    def in_its_language(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Briefing:
        """Correct a language that is in doubt, if the responder can read the message after all.

        A short message can mislead detection: "track parcel" may look French.
        """
        slots = self._slots(briefing, messages)
        has_begun = len(slots.rounds[-1]) > 1 or briefing.settlement.proposals
        if slots.is_readable or has_begun or not briefing.language_choice.is_open:
            return briefing
        if language := language_by_wording(slots, self._languages):
            return replace(briefing, language_choice=Choice(language, language.code))
        return briefing

    def _slots(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Slots:
        thread = rounds(messages)
        # If the message began by answering a request to confirm, only its rest is left to read.
        unread_text = briefing.settlement.rest or text_of(thread[-1][0])
        return Slots(unread_text.partition(f"\n{PHOTO_MARK}")[0], thread, briefing, self._embedder)

    @property
    def _llm_type(self) -> str:
        return BUILT_IN

    def _get_invocation_params(
        self, stop: list[str] | None = None, **options: Any
    ) -> dict[str, Any]:
        return {"_type": self._llm_type}  # keeps the briefing out of tracers' logs

    def _generate(
        self,
        messages: list[BaseMessage],
        stop: list[str] | None = None,
        run_manager: CallbackManagerForLLMRun | None = None,
        **options: Any,
    ) -> ChatResult:
        briefing = options["briefing"]
        slots = self._slots(briefing, messages)  # type: ignore[arg-type]
        later_messages = slots.rounds[-1][1:]
        reader = IntentReader(
            Classifier(self._embedder), intents_of(self._rulebook, self._actions), slots
        )
        called = {
            message.name or "" for message in later_messages if isinstance(message, ToolMessage)
        }
        made_own_calls = any(
            message.response_metadata.get(ANSWERED_BY) == BUILT_IN for message in later_messages
        )
        toolbox = options["toolbox"]
        steps = plan(reader, self._languages.all())
        if made_own_calls:
            answer = message_after_tools(steps, slots, toolbox)
        else:
            # A model may have called tools before it failed. Its look-ups may be irrelevant, but
            # anything that it changed must be reported.
            not_understood = all(step.part.intent is UNKNOWN for step in steps)
            plans_same_tools = called == {name for step in steps for name, _ in step.calls}
            only_read = all(toolbox.traits(name).read_only for name in called)
            reports_model_calls = called and (not_understood or plans_same_tools or not only_read)
            answer = (
                message_after_tools([], slots, toolbox)
                if reports_model_calls
                else first_message(steps, slots)
            )
        if briefing.caller.is_read_only and UNSURE in answer.response_metadata:
            answer.content = slots.language.show(looking_into_it(slots))
        explains_itself = options.get("standing_in") and slots.is_readable and not slots.is_a_draft
        if explains_itself and answer.content:
            answer.content = f"{slots.language.text('responder.standing_in')}\n{answer.content}"
        return ChatResult(generations=[ChatGeneration(message=answer)])
