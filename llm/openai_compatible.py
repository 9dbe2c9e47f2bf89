"""A `ChatOpenAI` that keeps the reasoning which DeepSeek and Zhipu need back after a tool call."""

from typing import Any

from langchain_core.outputs import ChatGenerationChunk, ChatResult
from langchain_openai import ChatOpenAI

from regulars.llm.messages import REASONING
from regulars.storage.errors import require_internal

for _hook in (
    "_create_chat_result",
    "_convert_chunk_to_generation_chunk",
    "_get_request_payload",
    "_use_responses_api",
):
    require_internal(hasattr(ChatOpenAI, _hook), "langchain-openai", _hook)


class CompatibleChat(ChatOpenAI):
    """A client for OpenAI-compatible APIs that saves `reasoning_content` and sends it back."""

    def _create_chat_result(self, response: Any, generation_info: Any = None) -> ChatResult:
        result = super()._create_chat_result(response, generation_info)
        body = response if isinstance(response, dict) else response.model_dump(include={"choices"})
        for generation, choice in zip(result.generations, body["choices"], strict=True):
            if reasoning := choice["message"].get(REASONING):
                generation.message.additional_kwargs[REASONING] = reasoning
        return result

    def _convert_chunk_to_generation_chunk(
        self, chunk: Any, *args: Any, **options: Any
    ) -> ChatGenerationChunk | None:
        converted = super()._convert_chunk_to_generation_chunk(chunk, *args, **options)
        delta = (chunk.get("choices") or [{}])[0].get("delta") or {}
        if converted and delta.get(REASONING):
            converted.message.additional_kwargs[REASONING] = delta[REASONING]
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
        return payload
