"""Turning the reason node's messages into the pieces of text that a customer sees."""

from langchain_core.messages import AIMessageChunk, BaseMessage

from regulars.memory.messages import text_of, without_thinking


class TextStream:
    """Gives each word once, though a message may come first in chunks and then again whole.

    A model's reasoning is held back, and a blank line parts one message from the next.
    """

    def __init__(self) -> None:
        self._message_id: str | None = None
        self._written = ""  # of that message so far, reasoning included
        self._shown = 0  # how many of its characters the customer has
        self._has_spoken = False
        self._lead = ""

    def lead(self, words: str) -> str:
        """Show now what code will put before the turn's last message."""
        self._lead = words
        self._has_spoken |= bool(words)
        return words

    def add(self, message: BaseMessage) -> str:
        """The text that a chunk, or a whole message, adds to what has been shown."""
        if self._completes(message):
            self._written = self._text_of(message)
        elif message.id == self._message_id:
            self._written += self._text_of(message)
        else:
            self._message_id, self._written, self._shown = message.id, self._text_of(message), 0
        return self._unshown()

    def finish(self, answer: BaseMessage) -> str:
        """End the message in hand, and give whatever code has added to it in `answer`."""
        rest = self.add(answer) if self._completes(answer) else ""
        self._message_id = None
        return rest

    def _completes(self, message: BaseMessage) -> bool:
        """Whether it is the message that has just streamed, now whole."""
        if isinstance(message, AIMessageChunk) or not self._message_id:
            return False
        streamed = without_thinking(self._written)
        return bool(streamed) and self._text_of(message).startswith(streamed)

    def _text_of(self, message: BaseMessage) -> str:
        if isinstance(message, AIMessageChunk) or not self._lead:
            return text_of(message)
        return text_of(message).removeprefix(self._lead).lstrip("\n")

    def _unshown(self) -> str:
        if "<think>".startswith(self._written.lstrip()):
            return ""  # it may yet turn out to be reasoning
        new = without_thinking(self._written)[self._shown :]
        if not new:
            return ""
        gap = "\n\n" if self._has_spoken and not self._shown else ""
        self._shown += len(new)
        self._has_spoken = True
        return gap + new
