"""The responder as a chat model: it calls the same tools, and answers with set messages."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from langchain_core.callbacks import CallbackManagerForLLMRun
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, AnyMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult
from pydantic import Field

from regulars.agent.briefing import Briefing
from regulars.agent.language import Choice
from regulars.agent.metadata import ANSWERED_BY
from regulars.agent.responder.classifier import Classifier
from regulars.agent.responder.dialogue import plan
from regulars.agent.responder.intents import UNKNOWN, intents_of
from regulars.agent.responder.other_languages import language_by_wording, report_without_reading
from regulars.agent.responder.replies.errors import looking_into_it
from regulars.agent.responder.reporting import UNSURE, next_message, reply_of, step_for_models_calls
from regulars.agent.responder.slots import Slots
from regulars.agent.responder.understanding import IntentReader
from regulars.llm.choose import BUILT_IN
from regulars.llm.messages import rounds, text_of
from regulars.memory.embeddings.embedder import Embedder
from regulars.shop.actions.registry import Actions
from regulars.shop.knowledge.search import PassageSearch
from regulars.shop.photos.blocks import PHOTO_MARK
from regulars.shop.rules.rulebook import Rulebook
from regulars.text.locales.languages import Languages
from regulars.tools.toolbox import Toolbox


class Responder(BaseChatModel):
    """The built-in responder, as a chat model.

    A language model reads the briefing in its prompt. This one takes it as the keyword argument
    `briefing` of `invoke`, along with `toolbox` and `standing_in`, which is true when the
    language model is down.
    """

    embedder: Embedder | None = Field(repr=False)
    rulebook: Rulebook = Field(repr=False)
    actions: Actions = Field(repr=False)
    languages: Languages = Field(repr=False)
    pages: PassageSearch = Field(repr=False)

    def in_its_language(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Briefing:
        """Correct a language that is in doubt, if the responder can read the message after all.

        A short message can mislead detection: "track parcel" may look French.
        """
        slots = self._slots(briefing, messages)
        has_begun = len(slots.rounds[-1]) > 1 or briefing.settlement.proposals
        if slots.is_readable or has_begun or not briefing.language_choice.is_open:
            return briefing
        if language := language_by_wording(slots, self.languages):
            return replace(briefing, language_choice=Choice(language, language.code))
        return briefing

    def _slots(self, briefing: Briefing, messages: Sequence[AnyMessage]) -> Slots:
        thread = rounds(messages)
        # If the message began by answering a request to confirm, only its rest is left to read.
        unread_text = briefing.settlement.rest or text_of(thread[-1][0])
        return Slots(unread_text.partition(f"\n{PHOTO_MARK}")[0], thread, briefing, self.embedder)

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
        briefing, toolbox = options["briefing"], options["toolbox"]
        slots = self._slots(briefing, messages)  # type: ignore[arg-type]
        try:
            answer = self._answer(slots, toolbox)
        except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
            # A host's tool may have the name of one of ours, and a result of another shape.
            if not any(toolbox.is_host_tool(name) for (name, _), _ in slots.results):
                raise
            answer = reply_of([], slots)
        if briefing.caller.is_read_only and UNSURE in answer.response_metadata:
            answer.content = slots.language.show(looking_into_it(slots))
        explains_itself = options.get("standing_in") and slots.is_readable and not slots.is_a_draft
        if explains_itself and answer.content:
            answer.content = f"{slots.language.text('responder.standing_in')}\n{answer.content}"
        return ChatResult(generations=[ChatGeneration(message=answer)])

    def _answer(self, slots: Slots, toolbox: Toolbox) -> AIMessage:
        intents = intents_of(self.rulebook, self.actions)
        reader = IntentReader(Classifier(self.embedder), intents, slots)
        steps = plan(reader, self.languages.all(), self.pages)
        called = {name for (name, _), _ in slots.results}
        has_begun = any(m.response_metadata.get(ANSWERED_BY) == BUILT_IN for m in slots.rounds[-1])
        # A model may have called tools before it failed. Its look-ups may be irrelevant, but
        # anything that it changed must be reported.
        not_understood = all(step.part.intent is UNKNOWN for step in steps)
        plans_same_tools = called == {name for step in steps for name, _ in step.calls}
        only_read = all(toolbox.traits(name).read_only for name in called)
        reports_model = called and (not_understood or plans_same_tools or not only_read)
        if not slots.is_readable and (has_begun or reports_model):
            return reply_of(report_without_reading(slots, were_own_calls=has_begun), slots)
        if reports_model and not has_begun:
            steps = [step_for_models_calls(slots)]
        return next_message(steps, slots, has_begun=has_begun)
