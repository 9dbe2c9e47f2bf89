"""The reason node: asking the model what to say or do, and standing in when it cannot."""

import logging
from collections.abc import Generator, Sequence
from dataclasses import asdict
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage, AnyMessage, ToolMessage
from langchain_core.tools import BaseTool

from regulars.agent.briefing import Briefing
from regulars.agent.llm.budget import Budget
from regulars.agent.llm.choose import BUILT_IN, ChatModel, is_overflow
from regulars.agent.llm.circuit_breaker import CircuitBreaker
from regulars.agent.nodes.confirm import PENDING
from regulars.agent.nodes.recall import Recall
from regulars.agent.nodes.steps import Call, Steps
from regulars.agent.prompting.builder import LEAST_ROOM, Ending, PromptBuilder
from regulars.agent.prompting.notices import Closing, Notices
from regulars.agent.responder import Responder
from regulars.agent.state import State
from regulars.memory.learning.json_model import without_thinking
from regulars.memory.messages import rounds, text_of
from regulars.memory.short_term.window import Window
from regulars.storage.errors import SettingsError, one_line

log = logging.getLogger(__name__)

ANSWERED_BY = "answered_by"
USAGE = "turn_usage"
PROPOSING = ("cancel_order", "change_address", "request_return")
MALFORMED = "malformed_calls"


class Reason:
    def __init__(
        self,
        model: ChatModel | None,
        responder: Responder,
        tools: Sequence[BaseTool],
        prompts: PromptBuilder,
        recall: Recall,
        notices: Notices,
        budget: Budget,
        window: Window,
        tool_rounds: int,
    ) -> None:
        self._model = model
        self._responder = responder
        self._prompts = prompts
        self._recall = recall
        self._notices = notices
        self._budget = budget
        self._window = window
        self._tool_rounds = tool_rounds
        self._breaker = CircuitBreaker()
        if model:
            self._room = model.room
            self._with_tools = _bound(model, tools)

    def reason(self, state: State) -> Steps:
        messages, briefing = state["messages"], self._recall.briefing(state)
        round_ = rounds(messages)[-1]
        if isinstance(round_[-1], ToolMessage):
            briefing.watch.finished("act")
        closing = self._notices.closing(briefing, round_)
        if closing and closing.whole:
            answer, model = AIMessage(""), self._last_to_speak(messages)
        else:
            answer, model = yield from self._answer(briefing, messages, closing)
        if not answer.tool_calls:
            words = [text_of(answer), *([closing.text] if closing else [])]
            built_in = model == BUILT_IN and not closing
            notes = self._notices.footnotes(briefing, round_, " ".join(words), built_in=built_in)
            answer = _ended(answer, notes, closing)
        briefing.watch.finished("reason")
        answer.response_metadata[USAGE] = asdict(briefing.watch.usage)
        return {"messages": [_signed(answer, model, messages)]}

    def _answer(
        self, briefing: Briefing, messages: Sequence[AnyMessage], closing: Closing | None
    ) -> Generator[Call, AIMessage, tuple[AIMessage, str]]:
        steps = [message for message in rounds(messages)[-1] if isinstance(message, AIMessage)]
        capped = len(steps) >= self._tool_rounds
        ending: Ending | None = "closing" if closing else "capped" if capped else None
        # Once the responder has stepped in, the customer does not wait for the provider again.
        stood_in = any(step.response_metadata.get(ANSWERED_BY) == BUILT_IN for step in steps)
        if self._model and not (stood_in or self._breaker.is_on() or self._budget.is_spent()):
            answer = yield from self._ask(self._model, briefing, messages, ending)
            if answer:
                return answer, self._model.name
        options = {"briefing": briefing, "standing_in": bool(self._model)}
        return (yield Call(self._responder, messages, options=options)), BUILT_IN

    def _last_to_speak(self, messages: Sequence[AnyMessage]) -> str:
        """Code's own words go under the name of whoever made the call that they are about."""
        names = (m.response_metadata.get(ANSWERED_BY) for m in reversed(messages))
        return next(filter(None, names), self._model.name if self._model else BUILT_IN)

    def _ask(
        self,
        model: ChatModel,
        briefing: Briefing,
        messages: Sequence[AnyMessage],
        ending: Ending | None,
    ) -> Generator[Call, AIMessage, AIMessage | None]:
        """None if the model gave nothing usable. The client has already retried an outage."""
        room, empty_answers = self._room, 0
        while empty_answers < 2:
            prompt = self._prompts.build(briefing, messages, self._window, room, ending=ending)
            usage, schemas = briefing.watch.usage, 0 if ending else self._prompts.schema_tokens
            try:
                answer = _mended((yield Call(model.client if ending else self._with_tools, prompt)))
                usage.count(prompt, answer, schemas)
            except Exception as error:
                usage.count(prompt, error, schemas)
                if mistake := model.misconfiguration(error):
                    raise mistake from None
                least = self._prompts.fixed_tokens + LEAST_ROOM
                if is_overflow(error) and room > least:
                    room = max(room // 2, least)
                    continue
                self._breaker.failed()
                log.warning(
                    "%s failed, so the built-in responder answers: %s", model.name, one_line(error)
                )
                return None
            self._breaker.passed()
            if ending and answer.tool_calls:
                return None
            if answer.tool_calls or text_of(answer).strip():
                self._learn(model, room)
                return answer
            empty_answers += 1
        log.warning("%s gave an empty reply twice, so the built-in responder answers.", model.name)
        return None

    def _learn(self, model: ChatModel, room: int) -> None:
        if room < self._room:
            log.warning(
                "%s holds fewer tokens than assumed. Set REGULARS_CONTEXT_TOKENS.", model.name
            )
            self._room = room


def _bound(model: ChatModel, tools: Sequence[BaseTool]) -> Any:
    try:
        return model.client.bind_tools(tools)
    except NotImplementedError:
        raise SettingsError(
            f"The model {model.name} cannot call tools: it has no bind_tools."
        ) from None


def _mended(answer: AIMessage) -> AIMessage:
    """Give every call its own id and valid arguments, or the next request would be refused."""
    calls: list[dict[str, Any]] = []
    malformed = []
    for call in (*answer.tool_calls, *answer.invalid_tool_calls):
        taken = not call["id"] or any(call["id"] == other["id"] for other in calls)
        call_id = f"call_{uuid4().hex[:16]}" if taken else call["id"]
        broken = not isinstance(call["args"], dict)
        malformed += [call_id] if broken else []
        name, args = call["name"] or "unnamed", {} if broken else call["args"]
        calls.append({"name": name, "args": args, "id": call_id, "type": "tool_call"})
    if calls and answer.response_metadata.get("finish_reason") == "length":
        malformed.append(calls[-1]["id"])  # the client closes cut-off JSON without a word
    said = without_thinking(text_of(answer)) if isinstance(answer.content, str) else answer.content
    # Words that go with a proposal can only be a claim of what has not happened.
    proposes = isinstance(said, str) and any(call["name"] in PROPOSING for call in calls)
    return AIMessage(
        "" if proposes else said,
        id=answer.id,
        tool_calls=calls,
        usage_metadata=answer.usage_metadata,
        additional_kwargs={k: v for k, v in answer.additional_kwargs.items() if k != "tool_calls"},
        response_metadata=answer.response_metadata | ({MALFORMED: malformed} if malformed else {}),
    )


def _ended(answer: AIMessage, notes: Sequence[str], closing: Closing | None) -> AIMessage:
    """With the footnotes and the closing words after it. A question comes last."""
    if not (notes or closing):
        return answer
    asks = bool(closing and closing.pending)
    last = [closing.text] if closing else []
    words = [text_of(answer), *([*notes, *last] if asks else [*last, *notes])]
    pending = {PENDING: closing.pending} if closing and asks else {}
    return answer.model_copy(
        update={
            "content": "\n\n".join(filter(None, words)),
            "response_metadata": answer.response_metadata | pending,
        }
    )


def _signed(answer: AIMessage, model: str, history: Sequence[AnyMessage]) -> AIMessage:
    """A repeated id would overwrite an earlier message instead of following it."""
    unique = answer.id and all(message.id != answer.id for message in history)
    return answer.model_copy(
        update={
            "id": answer.id if unique else uuid4().hex,
            "response_metadata": answer.response_metadata | {ANSWERED_BY: model},
        }
    )
