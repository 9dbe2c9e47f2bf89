"""`ToolResult`, which tools return, and its conversion to and from a `ToolMessage`.

The message's content is the result's text, for the model. Its artifact is the result itself as
plain JSON values, so that any checkpointer can store it and any server can stream it.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self, TypeVar

from langchain_core.messages import AnyMessage, ToolCall, ToolMessage

from regulars.llm.messages import text_of
from regulars.text.locales import Translations

Artifact = dict[str, Any]

_KIND_KEY = "regulars_result"
"""The key that marks an artifact as a `ToolResult`. Its value is the class's `kind`."""
_KEPT_AFTER_THE_TURN = ("error", "order_id")
"""The keys of `data` that stay in an artifact once its turn is over."""
_KINDS_OF_OLD_KEYS = {
    "handed_off": "ticket",
    "left_for_staff": "ticket",
    "offered": "products",
    "product_cards": "products",
    "forgotten": "forget",
    "forgotten_words": "forget",
    "proposed": "plain",
    "filed": "plain",
    "refused": "plain",
}
"""The kind that each key implies, for artifacts in older checkpoints, which record no kind."""


@dataclass(frozen=True)
class ToolResult:
    """The result of one tool call. The model is shown `data`; the other fields are for code.

    A subclass may add fields, which need defaults and must be plain JSON values.
    """

    kind: ClassVar[str] = "plain"
    """The name of the class in checkpoints. It is stored, so it must never change."""
    only_for_the_turn: ClassVar[tuple[str, ...]] = ()
    """The fields that are dropped from the checkpoint, with `data`, when the turn ends."""

    data: dict[str, Any]
    proposed: Sequence[str] = ()
    """The ids of proposals that now await the customer's yes."""
    filed: Sequence[str] = ()
    """The ids of requests that needed no yes, and have gone to staff."""
    refused: Sequence[Translations] = ()
    """Why the shop's rules refused a change, worded for the customer in each language."""

    def __init_subclass__(cls) -> None:
        _CLASS_BY_KIND[cls.kind] = cls

    @classmethod
    def of(cls, /, **data: object) -> Self:
        """Build a result that shows the model these values, leaving out any that is None."""
        return cls({name: value for name, value in data.items() if value is not None})

    @classmethod
    def like(cls, other: "ToolResult") -> Self:
        """Convert another result to this class, for a tool that passes it on as its own."""
        return cls(other.data, other.proposed, other.filed, other.refused)

    @property
    def text(self) -> str:
        """`data` as compact JSON, which is what the model reads."""
        return _as_json(self.data)

    @property
    def error(self) -> str | None:
        """A short name for why the call failed, such as "not_found"."""
        return str(self.data["error"]) if self.data.get("error") else None

    @property
    def order_id(self) -> str | None:
        """The order that the call was about."""
        order_id = self.data.get("order_id")
        return order_id if isinstance(order_id, str) else None

    def artifact(self) -> Artifact:
        """Return the result as JSON values: its kind, and the fields that are not empty."""
        attributes = {name: value for name, value in vars(self).items() if value}
        plain: Artifact = json.loads(_as_json(attributes))  # no tuple, Decimal or date is left
        return {_KIND_KEY: self.kind, "data": {}} | plain

    def as_failure_of(self, call: ToolCall) -> ToolMessage:
        """Return this result as the error message for a call that was not run."""
        return ToolMessage(
            self.text,
            artifact=self.artifact(),
            tool_call_id=call["id"],
            name=call["name"],
            status="error",
        )


_CLASS_BY_KIND: dict[str, type[ToolResult]] = {}
R = TypeVar("R", bound=ToolResult)


def result_text(**data: object) -> str:
    """Return these values as a tool's text: compact JSON, leaving out any that is None."""
    return ToolResult.of(**data).text


def result_of(message: ToolMessage) -> ToolResult:
    """Rebuild the result that a message carries. A host's tool gives a plain `ToolResult`."""
    artifact = (
        message.artifact if _has_result_artifact(message) else _from_old_keys(message.artifact)
    )
    result_class = _CLASS_BY_KIND.get(artifact.get(_KIND_KEY, ""), ToolResult)
    attributes = {
        field.name: artifact[field.name] for field in fields(result_class) if field.name in artifact
    }
    if "data" not in attributes:
        attributes["data"] = _data_in_text(message)
    return result_class(**attributes)


def results_in(messages: Sequence[AnyMessage], kind: type[R]) -> list[R]:
    """Return the messages' results of one class, in order. Pass `ToolResult` for all of them."""
    results = (result_of(message) for message in messages if isinstance(message, ToolMessage))
    return [tool_result for tool_result in results if isinstance(tool_result, kind)]


def with_shorter_text(message: ToolMessage, text: str) -> ToolMessage:
    """Return the message with a shortened text.

    The artifact's `data` is dropped, so that code sees no more than the model did.
    """
    artifact = message.artifact
    if _has_result_artifact(message) and text != message.content:
        artifact = {name: value for name, value in artifact.items() if name != "data"}
    return message.model_copy(update={"content": text, "artifact": artifact})


def without_data(artifact: Artifact) -> Artifact:
    """Return the artifact without most of `data`, which repeats the message's text.

    Only the turn that made the call needs that copy.
    """
    dropped = _CLASS_BY_KIND.get(artifact[_KIND_KEY], ToolResult).only_for_the_turn
    artifact = {name: value for name, value in artifact.items() if name not in dropped}
    if "data" not in artifact:
        return artifact
    kept = {name: value for name, value in artifact["data"].items() if name in _KEPT_AFTER_THE_TURN}
    return artifact | {"data": kept}


def trimmed_results(messages: Sequence[AnyMessage]) -> list[ToolMessage]:
    """Return the message updates that apply `without_data` to a finished turn's results."""
    results = [m for m in messages if isinstance(m, ToolMessage) and _has_result_artifact(m)]
    return [m.model_copy(update={"artifact": without_data(m.artifact)}) for m in results]


def _has_result_artifact(message: ToolMessage) -> bool:
    return isinstance(message.artifact, dict) and _KIND_KEY in message.artifact


def _from_old_keys(artifact: object) -> Artifact:
    """Convert an artifact from an older checkpoint. Any other artifact gives no fields."""
    if not isinstance(artifact, dict):
        return {}
    keys = [key for key in _KINDS_OF_OLD_KEYS if isinstance(artifact.get(key), list)]
    kind = _KINDS_OF_OLD_KEYS[keys[0]] if keys else ToolResult.kind
    return {_KIND_KEY: kind} | {key: artifact[key] for key in keys}


def _data_in_text(message: ToolMessage) -> dict[str, Any]:
    """Recover `data` from a message's text, if that is a JSON object.

    This is for messages whose artifact has no data: those from a host's tool or an older
    checkpoint, those that were shortened, and those that report an exception.
    """
    text = text_of(message)
    try:
        data = json.loads(text)
    except (ValueError, RecursionError):
        data = {"error": "failed"} if text.startswith('{"error":') else None
    failure = {"error": "failed"} if message.status == "error" else {}
    return failure | data if isinstance(data, dict) else failure


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"), default=str)
