"""A `ChatOpenAI` that keeps the reasoning which DeepSeek, Zhipu and Gemini need after a call."""

from typing import Any

from langchain_core.outputs import ChatGenerationChunk, ChatResult
from langchain_openai import ChatOpenAI

from regulars.llm.messages import REASONING
from regulars.storage.errors import require_internal

EXTRA = "extra_content"
"""The field of a tool call in which Gemini signs its reasoning. A step's first call must have it.

Our key of that name in `additional_kwargs` holds a list, since a stream's chunks join their texts.
"""

for _hook in (
    "_create_chat_result",
    "_convert_chunk_to_generation_chunk",
    "_get_request_payload",
    "_use_responses_api",
):
    require_internal(hasattr(ChatOpenAI, _hook), "langchain-openai", _hook)


class CompatibleChat(ChatOpenAI):
    """A client for OpenAI-compatible APIs that saves a model's reasoning and sends it back."""

    def _create_chat_result(self, response: Any, generation_info: Any = None) -> ChatResult:
        result = super()._create_chat_result(response, generation_info)
        body = response if isinstance(response, dict) else response.model_dump(include={"choices"})
        for generation, choice in zip(result.generations, body["choices"], strict=True):
            generation.message.additional_kwargs |= _reasoning_in(choice["message"])
        return result

    def _convert_chunk_to_generation_chunk(
        self, chunk: Any, *args: Any, **options: Any
    ) -> ChatGenerationChunk | None:
        delta = (chunk.get("choices") or [{}])[0].get("delta") or {}
        for call in delta.get("tool_calls") or ():
            call.setdefault("index", None)  # Gemini gives none, and LangChain would drop the call
        converted = super()._convert_chunk_to_generation_chunk(chunk, *args, **options)
        if converted:
            converted.message.additional_kwargs |= _reasoning_in(delta)
        return converted

    def _get_request_payload(self, input_: Any, **options: Any) -> dict[str, Any]:
        """Add each message's saved reasoning to the request.

        With thinking on, an assistant message that code or another model wrote gets an empty one.
        """
        payload = super()._get_request_payload(input_, **options)
        if "input" in payload:  # the Responses API, which we ask not to store the reasoning
            payload.setdefault("include", ["reasoning.encrypted_content"])
        thinks = (self.extra_body or {}).get("thinking", {}).get("type") == "enabled"
        messages = self._convert_input(input_).to_messages()
        for message, sent in zip(messages, payload.get("messages", ()), strict=False):
            if REASONING in message.additional_kwargs or (thinks and sent["role"] == "assistant"):
                sent[REASONING] = message.additional_kwargs.get(REASONING, "")
            if EXTRA in message.additional_kwargs and sent.get("tool_calls"):
                sent["tool_calls"][0][EXTRA] = message.additional_kwargs[EXTRA][0]
        return payload


def _reasoning_in(message: dict[str, Any]) -> dict[str, Any]:
    """Return what must be sent back of a provider's message, or of a part of one."""
    extras = [call[EXTRA] for call in message.get("tool_calls") or () if call.get(EXTRA)]
    kept = {REASONING: message.get(REASONING), EXTRA: extras}
    return {name: value for name, value in kept.items() if value}
