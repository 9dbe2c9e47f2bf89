"""The reason node: asking the model what to say or do, and standing in when it cannot."""

import logging
from collections.abc import Generator, Sequence
from typing import Any
from uuid import uuid4

from langchain_core.messages import AIMessage, AnyMessage
from langchain_core.tools import BaseTool

from regulars.agent.briefing import Briefing
from regulars.agent.models import BUILT_IN, ChatModel, is_overflow
from regulars.agent.prompt import LEAST_ROOM, PromptBuilder
from regulars.agent.recall import Recall
from regulars.agent.responder import Responder
from regulars.agent.state import State
from regulars.agent.steps import Call, Steps
from regulars.memory.asking import without_thinking
from regulars.memory.messages import rounds, text_of
from regulars.memory.window import Window
from regulars.storage.errors import SettingsError, one_line

log = logging.getLogger(__name__)

ANSWERED_BY = "answered_by"
MALFORMED = "malformed_calls"


class Reason:
    def __init__(
        self,
        model: ChatModel | None,
        responder: Responder,
        tools: Sequence[BaseTool],
        prompts: PromptBuilder,
        recall: Recall,
        window: Window,
        tool_rounds: int,
    ) -> None:
        self._model = model
        self._responder = responder
        self._prompts = prompts
        self._recall = recall
        self._window = window
        self._tool_rounds = tool_rounds
        if model:
            self._room = model.room
            self._with_tools = _bound(model, tools)

    def reason(self, state: State) -> Steps:
        messages, briefing = state["messages"], self._recall.briefing(state)
        steps = [message for message in rounds(messages)[-1] if isinstance(message, AIMessage)]
        last_call = len(steps) >= self._tool_rounds
        # Once the responder has stepped in, the customer does not wait for the provider again.
        stood_in = any(step.response_metadata.get(ANSWERED_BY) == BUILT_IN for step in steps)
        if self._model and not stood_in:
            answer = yield from self._ask(self._model, briefing, messages, last_call)
            if answer:
                return {"messages": [_signed(answer, self._model.name, messages)]}
        options = {"briefing": briefing, "standing_in": bool(self._model), "last_call": last_call}
        answer = yield Call(self._responder, messages, options=options)
        return {"messages": [_signed(answer, BUILT_IN, messages)]}

    def _ask(
        self, model: ChatModel, briefing: Briefing, messages: Sequence[AnyMessage], last_call: bool
    ) -> Generator[Call, AIMessage, AIMessage | None]:
        """None if the model gave nothing usable. The client has already retried an outage."""
        room, empty_answers = self._room, 0
        while empty_answers < 2:
            prompt = self._prompts.build(
                briefing, messages, self._window, room, last_call=last_call
            )
            try:
                answer = _mended(
                    (yield Call(model.client if last_call else self._with_tools, prompt))
                )
            except Exception as error:
                if mistake := model.misconfiguration(error):
                    raise mistake from None
                least = self._prompts.fixed_tokens + LEAST_ROOM
                if is_overflow(error) and room > least:
                    room = max(room // 2, least)
                    continue
                log.warning(
                    "%s failed, so the built-in responder answers: %s", model.name, one_line(error)
                )
                return None
            if last_call and answer.tool_calls:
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
    return AIMessage(
        without_thinking(text_of(answer)) if isinstance(answer.content, str) else answer.content,
        id=answer.id,
        tool_calls=calls,
        usage_metadata=answer.usage_metadata,
        additional_kwargs={k: v for k, v in answer.additional_kwargs.items() if k != "tool_calls"},
        response_metadata=answer.response_metadata | ({MALFORMED: malformed} if malformed else {}),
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
