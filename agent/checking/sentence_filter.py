"""Passing a draft to the customer's stream, one checked sentence at a time."""

import threading
import time
from collections.abc import Callable, Sequence
from itertools import dropwhile
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.outputs import ChatGenerationChunk

from regulars.agent.checking.review import Review, whole_sentences
from regulars.agent.model.reply_stream import ReplyStream
from regulars.agent.model.words_beside_calls import without_repeat
from regulars.llm.messages import text_of
from regulars.text.sentences import split_sentences

NO_STREAMING = None
"""The delay with which the filter shows nothing, so that the reply appears only when complete."""
SHORT_DRAFT = 1000
"""A longer draft is reviewed again only when it has grown by a twentieth, to keep time linear."""


class SentenceFilter(BaseCallbackHandler):
    """A callback that receives one draft's tokens, and shows each sentence that passes `check`.

    The sentences follow whatever `stream` has already shown. Nothing is shown for the first `delay`
    seconds, or at all if `delay` is `NO_STREAMING`. A call that streams for longer than `deadline`
    seconds is aborted. Text in `already_said`, from the turn's earlier messages, is not shown
    again.
    """

    run_inline = True
    raise_error = True

    def __init__(
        self,
        stream: ReplyStream,
        check: Callable[[str], Review],
        delay: float | None,
        deadline: float,
        already_said: Sequence[str],
    ) -> None:
        self._already_said = already_said
        self._stream = stream
        self._check = check
        self._delay = delay if stream.takes_chunks else NO_STREAMING
        self._deadline = deadline
        self._shown_before = stream.shown
        self._started = time.monotonic()
        self._written = self._reviewed = ""
        self._next_review_length = 0
        self._is_showing = self._delay == 0
        self._timer: threading.Timer | None = None
        self._lock = threading.Lock()

    def on_chat_model_start(self, *_: Any, **__: Any) -> None:
        self._started = time.monotonic()
        self._written = ""
        self._next_review_length = 0

    def on_llm_new_token(self, token: Any, *, chunk: Any = None, **_: Any) -> None:
        if time.monotonic() - self._started > self._deadline:
            raise TimeoutError(f"The reply was not complete after {self._deadline:g} seconds.")
        new_text = text_of(chunk.message) if isinstance(chunk, ChatGenerationChunk) else ""
        with self._lock:
            self._stream.use_chunks()
            self._written += new_text
            if new_text and self._delay and self._timer is None:
                self._timer = threading.Timer(self._delay, self._end_delay)
                self._timer.start()
            length = len(self._written)
            if new_text and (length < SHORT_DRAFT or length >= self._next_review_length):
                self._next_review_length = length + length // 20
                self._show_checked()

    def close(self) -> None:
        """Stop showing text, and cancel the timer."""
        with self._lock:
            self._is_showing = False
            self._delay = NO_STREAMING
            if self._timer:
                self._timer.cancel()

    def message_so_far(self, text: str) -> str:
        """Return the message so far: what an earlier draft showed, then `text`, without repeats."""
        text = without_repeat(text, self._already_said)
        if not self._shown_before or text.startswith(self._shown_before):
            return text
        seen = {sentence.strip() for sentence in split_sentences(self._shown_before)}
        rest = "".join(dropwhile(lambda sentence: sentence.strip() in seen, split_sentences(text)))
        if not rest or self._shown_before.startswith(text):
            return self._shown_before
        return _continued(self._shown_before, rest)

    def _end_delay(self) -> None:
        """Start showing text, unless the filter has been closed. The timer calls this."""
        with self._lock:
            self._is_showing = self._delay is not NO_STREAMING
            self._show_checked()

    def _show_checked(self) -> None:
        complete = whole_sentences(self._written) if self._is_showing else ""
        if complete and complete != self._reviewed:
            self._reviewed = complete
            passed = self.message_so_far(self._check(complete).start)
            if not self._stream.shown.startswith(passed):
                self._stream.show(passed)


def _continued(shown: str, rest: str) -> str:
    """Join a rewrite to what was shown: on a new line in a list, and with no space in Chinese."""
    if rest[0].isspace():
        return shown + rest
    if rest.startswith(("- ", "* ")) or "\n" in shown:
        return f"{shown}\n{rest}"
    return f"{shown} {rest}" if shown[-1].isascii() else shown + rest
