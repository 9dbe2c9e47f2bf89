"""Detect whether a model finished its answer, or its provider cut it off."""

from typing import Literal

from langchain_core.messages import AIMessage, BaseMessage

from regulars.storage.errors import RegularsError

CutOffReason = Literal["length", "overflow", "refused", "filtered", "broken"]
"""Why an answer was cut off.

"length": it reached its token cap. "overflow": it reached the end of the context window. "refused":
the model declined. "filtered": a content filter stopped it. "broken": the provider failed part of
the way through.
"""

_REASON_KEYS = ("finish_reason", "stop_reason", "stopReason", "done_reason")
_FINISH_REASONS: dict[CutOffReason, tuple[str, ...]] = {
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
        super().__init__(f"The provider cut the answer off ({cut_off_reason(answer)}).")
        self.answer = answer


def cut_off_reason(answer: BaseMessage) -> CutOffReason | None:
    """Return why the answer was cut off, or None if it is complete.

    Servers report a normal end in many ways, or not at all, so an unknown reason counts as
    complete. Gemini is the exception: all its reasons but STOP are failures.
    """
    metadata = answer.response_metadata
    reported = [str(metadata[key]).lower() for key in _REASON_KEYS if metadata.get(key)]
    reasons = [*reported, str(metadata.get("normalized_finish_reason"))]
    for cut, names in _FINISH_REASONS.items():
        # A reason that comes in two chunks of a stream is joined, as in "lengthlength".
        if any(reason.startswith(names) for reason in reasons):
            return cut
    if metadata.get("model_provider") in _GEMINI and reported:
        return None if reported[0].startswith(_GEMINI_FINISHED) else "broken"
    return None


def require_complete(answer: AIMessage) -> AIMessage:
    """Return the answer if the model finished it, and otherwise raise `CutOffError`."""
    if cut_off_reason(answer):
        raise CutOffError(answer)
    return answer
