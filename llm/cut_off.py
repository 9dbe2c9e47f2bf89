"""Telling whether a model finished its answer, or its provider cut it off."""

from typing import Literal

from langchain_core.messages import AIMessage, BaseMessage

from regulars.storage.errors import RegularsError

Cut = Literal["length", "overflow", "refused", "filtered", "broken"]
"""Why an answer stopped short.

It reached its cap, or the end of the window; the model declined the request; a filter stopped
the answer; or the provider failed part of the way through.
"""

_REASON_KEYS = ("finish_reason", "stop_reason", "stopReason", "done_reason")
_CUTS: dict[Cut, tuple[str, ...]] = {
    "length": ("length", "max_tokens", "max_output_tokens"),
    "overflow": ("model_context_window_exceeded", "context_exceeded", "model_length"),
    "refused": ("refusal",),
    "filtered": (
        *("content_filter", "sensitive", "guardrail_intervened"),
        *("safety", "recitation", "blocklist", "prohibited_content", "spii"),
    ),
    "broken": (
        *("insufficient_system_resource", "abort", "network_error", "error", "malformed"),
        *("incomplete", "failed", "cancelled", "pause_turn", "schema_enforcement_failed"),
    ),
}
_GEMINI = ("google_genai", "google_vertexai")
_GEMINI_FINISHED = ("stop", "finish_reason_unspecified")


class CutOffError(RegularsError):
    """The provider stopped `answer` before its end."""

    def __init__(self, answer: AIMessage) -> None:
        super().__init__(f"The provider cut the answer off ({cut_of(answer)}).")
        self.answer = answer


def cut_of(answer: BaseMessage) -> Cut | None:
    """Why the answer stopped short, or None if it is whole.

    Servers have many words for a normal end, and some have none, so an unknown reason counts as
    one. Gemini is the exception: all its reasons but STOP are failures.
    """
    metadata = answer.response_metadata
    given = [str(metadata[key]).lower() for key in _REASON_KEYS if metadata.get(key)]
    reasons = [*given, str(metadata.get("normalized_finish_reason"))]
    for cut, names in _CUTS.items():
        # A reason that comes in two chunks of a stream is joined, as in "lengthlength".
        if any(reason.startswith(names) for reason in reasons):
            return cut
    if metadata.get("model_provider") in _GEMINI and given:
        return None if given[0].startswith(_GEMINI_FINISHED) else "broken"
    return None


def whole(answer: AIMessage) -> AIMessage:
    """The answer, if the model finished it. Otherwise this raises `CutOffError`."""
    if cut_of(answer):
        raise CutOffError(answer)
    return answer
