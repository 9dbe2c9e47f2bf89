"""Joining a streamed reply's small events before the client parses them, which is most of its cost.

A customer is shown whole sentences, so an event is held only until it ends a sentence.
"""

import json
import re
import time
from typing import Any

from regulars.llm.messages import REASONING
from regulars.text.sentences import sentence_ends

LONGEST_HOLD = 0.5
"""Seconds after which the next event takes what is held along."""

_BETWEEN_EVENTS = re.compile(rb"\r?\n\r?\n")
_HAS_A_REASON = re.compile(rb'"finish_reason": ?"\w|"type": ?"response\.')
_HAS_A_CALL = re.compile(rb'"tool_calls": ?\[ ?\{')
_STOP = b'data: {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}\n\n'


class Merger:
    """Takes a chat completion's server-sent events as they come, and gives fewer that say the same.

    Whatever is not plainly more text, or more reasoning, passes unchanged and in its place.
    A server that ends with [DONE] and gives no reason is given one, unless it stops mid-sentence.
    """

    def __init__(self) -> None:
        self._rest = b""
        self._held: tuple[str, dict[str, Any]] | None = None
        self._last = ""
        self._passed_at = 0.0
        self._lacks_a_reason = True

    @property
    def is_holding(self) -> bool:
        return self._held is not None

    def take(self, chunk: bytes) -> bytes:
        *events, self._rest = _BETWEEN_EVENTS.split(self._rest + chunk)
        return b"".join(map(self._event, events))

    def finish(self) -> bytes:
        return self._release() + self._missing_reason(self._rest) + self._rest

    def _event(self, event: bytes) -> bytes:
        if (found := _only_text(event)) is None:
            return self._release() + self._missing_reason(event) + event + b"\n\n"
        field, data = found
        earlier = self._release() if self._held and self._held[0] != field else b""
        words, before = _delta(data)[field], self._last
        if self._held:
            _delta(self._held[1])[field] += words
        else:
            self._held = found
        self._last = (before + words)[-8:]
        has_ended = field == "content" and sentence_ends(before + words) != sentence_ends(before)
        is_due = time.monotonic() - self._passed_at > LONGEST_HOLD
        return earlier + self._release() if has_ended or is_due else earlier

    def _missing_reason(self, event: bytes) -> bytes:
        """The event to put before this one, without which the client takes the reply for broken."""
        if _HAS_A_REASON.search(event):
            self._lacks_a_reason = False
        elif _HAS_A_CALL.search(event):
            self._last = ""
        is_done = event.removeprefix(b"data:").strip() == b"[DONE]"
        last = self._last.rstrip()[-1:]
        is_mid_sentence = last.isalnum() or last in (",", "，", "、")
        return _STOP if is_done and self._lacks_a_reason and not is_mid_sentence else b""

    def _release(self) -> bytes:
        if self._held is None:
            return b""
        data, self._held, self._passed_at = self._held[1], None, time.monotonic()
        return b"data: %s\n\n" % json.dumps(data).encode()


def _only_text(event: bytes) -> tuple[str, dict[str, Any]] | None:
    """The field that the event adds to, and its data, if that is all that it does."""
    try:
        data = json.loads(event.removeprefix(b"data:"))
        (choice,) = data["choices"]
        ((field, words),) = ((k, v) for k, v in choice["delta"].items() if v and k != "role")
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
    more = [value for name, value in choice.items() if name != "delta"]
    is_plain = not (any(more) or data.get("usage") or data.get("error"))
    is_text = field in ("content", REASONING) and isinstance(words, str)
    return (field, data) if is_plain and is_text and event.startswith(b"data:") else None


def _delta(data: dict[str, Any]) -> dict[str, Any]:
    delta: dict[str, Any] = data["choices"][0]["delta"]
    return delta
