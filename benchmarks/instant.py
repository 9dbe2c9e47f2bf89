"""A chat model that takes no time, so that a benchmark measures everything else."""

import json
from typing import Any, Self
from uuid import uuid4

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatGeneration, ChatResult


class InstantModel(BaseChatModel):
    """A customer's message that is a tool call in JSON is made. All else gets a fixed answer."""

    @property
    def _llm_type(self) -> str:
        return "instant"

    def bind_tools(self, tools: Any, **options: Any) -> Self:
        return self

    def _generate(self, messages: list[BaseMessage], *_: Any, **__: Any) -> ChatResult:
        last = messages[-1]
        if messages[0].text.startswith("You keep a shop's"):
            answer = AIMessage('{"facts": []}')
        elif messages[0].text.startswith("You check a reply"):
            answer = AIMessage("OK")
        elif last.type == "human" and last.text.startswith('{"name"'):
            answer = AIMessage(
                "", tool_calls=[json.loads(last.text.partition("\n")[0]) | {"id": uuid4().hex}]
            )
        else:
            answer = AIMessage("Thank you. Is there anything else I can help with?")
        return ChatResult(generations=[ChatGeneration(message=answer)])
