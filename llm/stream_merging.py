"""Merge a streamed reply's small events before the client parses them, which is its main cost.

Customers are shown whole sentences, so text is held back only until it ends a sentence.
"""

import json
import re
import time
from typing import Any

from regulars.llm.messages import REASONING
from regulars.text.sentences import sentence_ends

MAX_HOLD_SECONDS = 0.5
"""Held text is released with the first event that arrives this long after the last release."""

_BETWEEN_EVENTS = re.compile(rb"\r?\n\r?\n")
_HAS_A_REASON = re.compile(rb'"finish_reason": ?"\w|"type": ?"response\.')
_HAS_A_CALL = re.compile(rb'"tool_calls": ?\[ ?\{')
_STOP = b'data: {"choices": [{"index": 0, "delta": {}, "finish_reason": "stop"}]}\n\n'


class EventMerger:
    """Merges a chat completion's server-sent events into fewer events with the same content.

    Any event that does more than add text or reasoning passes unchanged and in order. If a server
    ends with [DONE] but no finish reason, "stop" is added, unless the text ends mid-sentence.
    """

    def __init__(self) -> None:
        self._partial_event = b""
        self._held: tuple[str, dict[str, Any]] | None = None
        """The field ("content" or reasoning) and the data of the merged event not yet released."""
        self._text_tail = ""
        self._released_at = 0.0
        self._lacks_a_reason = True

    @property
    def is_holding(self) -> bool:
        return self._held is not None

    def take(self, chunk: bytes) -> bytes:
        """Consume a chunk of the response, and return the events that are ready to pass on."""
        *events, self._partial_event = _BETWEEN_EVENTS.split(self._partial_event + chunk)
        return b"".join(map(self._merge_event, events))

    def finish(self) -> bytes:
        """Return whatever is still held when the response ends."""
        return self._release() + self._missing_stop_event(self._partial_event) + self._partial_event

    def _merge_event(self, event: bytes) -> bytes:
        if (parsed := _parse_text_event(event)) is None:
            return self._release() + self._missing_stop_event(event) + event + b"\n\n"
        field, data = parsed
        earlier = self._release() if self._held and self._held[0] != field else b""
        new_text, before = _delta(data)[field], self._text_tail
        if self._held:
            _delta(self._held[1])[field] += new_text
        else:
            self._held = parsed
        self._text_tail = (before + new_text)[-8:]
        has_ended = field == "content" and sentence_ends(before + new_text) != sentence_ends(before)
        is_due = time.monotonic() - self._released_at > MAX_HOLD_SECONDS
        return earlier + self._release() if has_ended or is_due else earlier

    def _missing_stop_event(self, event: bytes) -> bytes:
        """Return a "stop" event to insert before `event` if it ends a reply that lacked one.

        Without a finish reason, the client treats the reply as broken.
        """
        if _HAS_A_REASON.search(event):
            self._lacks_a_reason = False
        elif _HAS_A_CALL.search(event):
            self._text_tail = ""
        is_done = event.removeprefix(b"data:").strip() == b"[DONE]"
        last = self._text_tail.rstrip()[-1:]
        is_mid_sentence = last.isalnum() or last in (",", "，", "、")
        return _STOP if is_done and self._lacks_a_reason and not is_mid_sentence else b""

    def _release(self) -> bytes:
        if self._held is None:
            return b""
        data, self._held, self._released_at = self._held[1], None, time.monotonic()
        return b"data: %s\n\n" % json.dumps(data).encode()


def _parse_text_event(event: bytes) -> tuple[str, dict[str, Any]] | None:
    """Return (field, data) if the event only adds text or reasoning, and otherwise None."""
    try:
        data = json.loads(event.removeprefix(b"data:"))
        (choice,) = data["choices"]
        changes = {name: value for name, value in choice["delta"].items() if value}
        changes.pop("role", None)
        ((field, text),) = changes.items()
    except (ValueError, TypeError, KeyError, AttributeError):
        return None
    other_values = [value for name, value in choice.items() if name != "delta"]
    is_plain = not (any(other_values) or data.get("usage") or data.get("error"))
    is_text = field in ("content", REASONING) and isinstance(text, str)
    return (field, data) if is_plain and is_text and event.startswith(b"data:") else None


def _delta(data: dict[str, Any]) -> dict[str, Any]:
    delta: dict[str, Any] = data["choices"][0]["delta"]
    return delta
