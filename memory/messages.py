"""A thread's messages as rounds, and as a history that every provider accepts."""

from collections.abc import Sequence

from langchain_core.messages import AIMessage, AnyMessage, BaseMessage, HumanMessage, ToolMessage

from regulars.memory.language.words import storable

Round = list[AnyMessage]

STAFF = "staff"
"""The name on a message that a person wrote in the agent's place."""

NO_RESULT = "This call was interrupted, and whether it took effect is unknown."


def text_of(message: BaseMessage) -> str:
    """The message's words. A block that is not text leaves a note of what it was."""
    blocks = [message.content] if isinstance(message.content, str) else message.content
    parts = []
    for block in blocks:
        if isinstance(block, str):
            parts.append(block)
        elif block.get("type") == "text":
            parts.append(str(block.get("text", "")))
        elif isinstance(message, HumanMessage):
            parts.append(f"[an attachment ({block.get('type')}) that cannot be opened here]")
    return storable(("\n" if isinstance(message, HumanMessage) else "").join(parts))


def is_answer(message: BaseMessage) -> bool:
    return isinstance(message, AIMessage) and not message.tool_calls


def rounds(messages: Sequence[AnyMessage]) -> list[Round]:
    """A round is a customer's message and all that follows it, so a call stays with its result."""
    found: list[Round] = []
    for message in messages:
        if isinstance(message, HumanMessage):
            found.append([message])
        elif found:
            found[-1].append(message)
    return found


def repaired(round_: Round) -> Round:
    """Plain text, each call followed by one result, no stray result and no system message."""
    results = {m.tool_call_id: m for m in round_ if isinstance(m, ToolMessage)}
    sound: Round = []
    for message in round_:
        if isinstance(message, HumanMessage):
            words = text_of(message)
            sound.append(HumanMessage(words if words.strip() else "(empty)", id=message.id))
        elif is_answer(message) and (message.name == STAFF or is_answer(sound[-1])):
            before = f"{text_of(sound.pop())}\n" if is_answer(sound[-1]) else ""
            label = "[Written by staff] " * (message.name == STAFF)
            sound.append(AIMessage(f"{before}{label}{text_of(message)}", id=message.id))
        elif isinstance(message, AIMessage) and (message.tool_calls or text_of(message).strip()):
            sound.append(message.model_copy(update=_valid_calls_only(message)))
            for call in message.tool_calls:
                result = results.get(call["id"] or "")
                sound.append(
                    result.model_copy(update={"content": text_of(result) or "(empty)"})
                    if result
                    else ToolMessage(
                        NO_RESULT, tool_call_id=call["id"], name=call["name"], status="error"
                    )
                )
    return sound


def _valid_calls_only(message: AIMessage) -> dict[str, object]:
    extras = {k: v for k, v in message.additional_kwargs.items() if k != "tool_calls"}
    return {"invalid_tool_calls": [], "additional_kwargs": extras}


def reported(messages: Sequence[AnyMessage], key: str) -> list[str]:
    """What tools have told the graph, beside what they told the model."""
    artifacts = (m.artifact for m in messages if isinstance(m, ToolMessage))
    return [value for found in artifacts if isinstance(found, dict) for value in found.get(key, ())]
