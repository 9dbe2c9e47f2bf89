"""What a tool returns, and how that travels in a `ToolMessage`.

The message's content is the result's text, for the model. Its artifact is the result itself as
plain JSON values, so that any checkpointer can store it and any server can stream it.
"""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, fields
from typing import Any, ClassVar, Self, TypeVar

from langchain_core.messages import AnyMessage, ToolCall, ToolMessage

from regulars.llm.messages import text_of
from regulars.text.words import Language

Artifact = dict[str, Any]

_KIND = "regulars_result"
"""The key that marks an artifact as ours, and names its class."""
_KEPT_AFTER_THE_TURN = ("error", "order_id")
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
"""Older checkpoints have artifacts with these keys and no kind."""


@dataclass(frozen=True)
class ToolResult:
    """What one call gave. The model is shown `data`, and the other attributes are for code.

    A subclass adds attributes, which need defaults and must be plain JSON values.
    """

    kind: ClassVar[str] = "plain"
    """Names the class in checkpoints, so it never changes."""

    data: dict[str, Any]
    proposed: Sequence[str] = ()
    """The ids of proposals that now await the customer's yes."""
    filed: Sequence[str] = ()
    """The ids of requests that needed no yes, and have gone to staff."""
    refused: Sequence[Mapping[Language, str]] = ()
    """Why the shop's rules refused a change, in the customer's words for each language."""

    def __init_subclass__(cls) -> None:
        _CLASSES[cls.kind] = cls

    @classmethod
    def of(cls, /, **data: object) -> Self:
        """A result that shows the model these values, less any that is None."""
        return cls({name: value for name, value in data.items() if value is not None})

    @classmethod
    def like(cls, other: "ToolResult") -> Self:
        """A result of this class with what `other` says, for a tool that passes one on."""
        return cls(other.data, other.proposed, other.filed, other.refused)

    @property
    def text(self) -> str:
        return _as_json(self.data)

    @property
    def error(self) -> str | None:
        """A short name for why the call failed, such as "not_found"."""
        return str(self.data["error"]) if self.data.get("error") else None

    @property
    def order_id(self) -> str | None:
        """The order that the call was about."""
        found = self.data.get("order_id")
        return found if isinstance(found, str) else None

    def strings(self) -> Iterator[str]:
        """Every string in `data`, at any depth."""
        values: list[object] = [self.data]
        while values:
            value = values.pop()
            if isinstance(value, str):
                yield value
            elif isinstance(value, dict):
                values += value.values()
            elif isinstance(value, list | tuple):
                values += value

    def artifact(self) -> Artifact:
        attributes = {name: value for name, value in vars(self).items() if value}
        plain: Artifact = json.loads(_as_json(attributes))  # no tuple, Decimal or date is left
        return {_KIND: self.kind, "data": {}} | plain

    def as_failure_of(self, call: ToolCall) -> ToolMessage:
        """The message for a call that was not run."""
        return ToolMessage(
            self.text,
            artifact=self.artifact(),
            tool_call_id=call["id"],
            name=call["name"],
            status="error",
        )


_CLASSES: dict[str, type[ToolResult]] = {}
R = TypeVar("R", bound=ToolResult)


def result(**data: object) -> str:
    """These values as a tool's text: compact JSON, less any that is None."""
    return ToolResult.of(**data).text


def result_of(message: ToolMessage) -> ToolResult:
    """The result that a message carries. A host's tool gives a plain one, made from its text."""
    artifact = message.artifact if _is_ours(message) else _from_old_keys(message.artifact)
    kind = _CLASSES.get(artifact.get(_KIND, ""), ToolResult)
    attributes = {one.name: artifact[one.name] for one in fields(kind) if one.name in artifact}
    if "data" not in attributes:
        attributes["data"] = _data_in_text(message)
    return kind(**attributes)


def results_in(messages: Sequence[AnyMessage], kind: type[R]) -> list[R]:
    """The results of this class, in order. `ToolResult` gives them all."""
    results = (result_of(message) for message in messages if isinstance(message, ToolMessage))
    return [found for found in results if isinstance(found, kind)]


def with_shorter_text(message: ToolMessage, text: str) -> ToolMessage:
    """The message with its text cut. Its data goes, so that code sees no more than the model."""
    artifact = message.artifact
    if _is_ours(message) and text != message.content:
        artifact = {name: value for name, value in artifact.items() if name != "data"}
    return message.model_copy(update={"content": text, "artifact": artifact})


def without_data(artifact: Artifact) -> Artifact:
    """An artifact of ours without its copy of the text, which only its own turn needs."""
    if "data" not in artifact:
        return artifact
    kept = {name: value for name, value in artifact["data"].items() if name in _KEPT_AFTER_THE_TURN}
    return artifact | {"data": kept}


def trimmed_results(messages: Sequence[AnyMessage]) -> list[ToolMessage]:
    """The updates that take the data out of a finished turn's results."""
    ours = [m for m in messages if isinstance(m, ToolMessage) and _is_ours(m)]
    return [m.model_copy(update={"artifact": without_data(m.artifact)}) for m in ours]


def _is_ours(message: ToolMessage) -> bool:
    return isinstance(message.artifact, dict) and _KIND in message.artifact


def _from_old_keys(artifact: object) -> Artifact:
    if not isinstance(artifact, dict):
        return {}
    keys = [key for key in _KINDS_OF_OLD_KEYS if isinstance(artifact.get(key), list)]
    kind = _KINDS_OF_OLD_KEYS[keys[0]] if keys else ToolResult.kind
    return {_KIND: kind} | {key: artifact[key] for key in keys}


def _data_in_text(message: ToolMessage) -> dict[str, Any]:
    """The data of a message that carries none: the JSON object in its text, if there is one.

    It is a host's, or was shortened, or reports an exception, or is from an older checkpoint.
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
