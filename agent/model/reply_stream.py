"""The only path by which the agent's text reaches LangGraph's `messages` stream."""

import json
from contextvars import copy_context
from uuid import uuid4

from langchain_core.messages import AIMessage, AIMessageChunk
from langchain_core.messages.tool import tool_call_chunk
from langgraph.config import get_config
from langgraph.graph.message import push_message
from langgraph.pregel._messages import StreamMessagesHandlerV2

from regulars.llm.messages import text_of
from regulars.text.sentences import split_sentences


class ReplyStream:
    """Streams one message of the node that creates it. It may be called from any OS thread.

    Models are called with the tag `nostream`, so no entry point ever sends unchecked text. `shown`
    is the text that has been sent so far.
    """

    def __init__(self) -> None:
        self._context = copy_context()
        self._id = uuid4().hex
        self.shown = ""
        self._is_streaming = False
        handlers = getattr(get_config().get("callbacks"), "handlers", ())
        # Consumers of `stream_events(version="v3")` ignore chunks, so they need whole messages.
        self.takes_chunks = not any(isinstance(h, StreamMessagesHandlerV2) for h in handlers)

    def use_chunks(self) -> None:
        """Send the message in chunks, as its model does. By default it is sent whole."""
        self._is_streaming = self.takes_chunks

    def show(self, text: str) -> None:
        """Send the part of `text` that extends `shown`. If it differs, start a new message."""
        if not text.startswith(self.shown):
            self._id, self.shown = uuid4().hex, ""
        for sentence in split_sentences(text[len(self.shown) :]):
            self._push(AIMessageChunk(content=sentence, id=self._id))
        self.shown = text

    def finish(self, message: AIMessage) -> AIMessage:
        """Send the rest of the message, and return it with the id that it was streamed under."""
        if not self._is_streaming:
            self._push(message.model_copy(update={"id": self._id}))
            return message.model_copy(update={"id": self._id})
        self.show(text_of(message))
        calls = [
            tool_call_chunk(
                name=call["name"], args=json.dumps(call["args"]), id=call["id"], index=index
            )
            for index, call in enumerate(message.tool_calls)
        ]
        last = AIMessageChunk(
            content="", id=self._id, tool_call_chunks=calls, chunk_position="last"
        )
        self._push(last.model_copy(update={"usage_metadata": message.usage_metadata}))
        return message.model_copy(update={"id": self._id})

    def _push(self, chunk: AIMessage) -> None:
        self._context.copy().run(push_message, chunk, state_key=None)
