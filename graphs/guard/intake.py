"""Validating the graph's input: only the customer's messages get in, with secrets masked."""

import logging
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any
from uuid import uuid4

from langchain_core.messages import BaseMessage, HumanMessage, convert_to_messages
from langgraph.types import Command

from regulars.agent.metadata import CANNOT_CONFIRM
from regulars.graphs.guard.photos import PHOTOS
from regulars.llm.messages import MAX_MESSAGE_LENGTH, text_of
from regulars.memory.records import SavedTurn
from regulars.shop.photos.blocks import bytes_in
from regulars.shop.photos.cleaning import MOST_IN_A_MESSAGE, cleaned
from regulars.storage.errors import InputError, one_line
from regulars.text.masking import TURNS_LOOKED_BACK, RoleAndText, masked

log = logging.getLogger(__name__)


def validate_input(graph_input: object, *, nested: bool) -> Any:
    """Validate and clean the caller's input, and return what the graph may see.

    Only the last run of customer messages is kept. If the graph is `nested` in a host graph, the
    history is the host's, and all of it is kept.
    """
    if isinstance(graph_input, Command) and (graph_input.update or graph_input.goto):
        raise InputError("A Command may only resume. Send the customer's words as `messages`.")
    if isinstance(graph_input, Command):
        return Command(resume=_masked_resume(graph_input.resume))
    if graph_input is None:
        return None
    messages = _messages(graph_input)
    runs = [list(run) for human, run in groupby(messages, _is_human) if human]
    if not runs:
        raise InputError("`messages` holds no message from the customer.")
    if nested:
        return {"messages": [_cleaned(m, m.id) if _is_human(m) else m for m in messages]}
    if any(message.id is None and message not in runs[-1] for message in messages):
        log.warning(
            "Only the customer's newest messages are taken; the thread has its own history."
        )
    # An id of the caller's choosing could overwrite an earlier message.
    return {"messages": [_cleaned(message, None) for message in runs[-1]]}


def mask_in_context(messages: Sequence[BaseMessage], transcript: Sequence[SavedTurn]) -> None:
    """Mask the messages again in place, using earlier turns to spot a secret that was asked for."""
    has_its_history = not all(map(_is_human, messages))
    saved = [] if has_its_history else transcript[-TURNS_LOOKED_BACK:]
    earlier: list[RoleAndText] = [(turn.role, turn.text) for turn in saved]
    for message in messages:
        if _is_human(message):
            message.content = masked(text_of(message), after=earlier)
        earlier.append(("user" if _is_human(message) else message.type, text_of(message)))


def _masked_resume(answer: Any) -> Any:
    """Return a resume value with its secrets masked.

    Every string in it counts as the customer's text, however deep in dicts and lists.
    """
    if isinstance(answer, dict):
        return {key: _masked_resume(value) for key, value in answer.items()}
    if isinstance(answer, list):
        return [_masked_resume(value) for value in answer]
    return text_of(_cleaned(HumanMessage(answer), None)) if isinstance(answer, str) else answer


def _messages(graph_input: object) -> list[BaseMessage]:
    messages = (
        graph_input.get("messages")
        if isinstance(graph_input, Mapping)
        else getattr(graph_input, "messages", None)
    )
    if messages is None:
        raise InputError('The input must look like {"messages": [("user", "hello")]}.')
    try:
        return convert_to_messages(messages if isinstance(messages, list) else [messages])
    except (ValueError, TypeError, KeyError, NotImplementedError) as error:
        raise InputError(f"`messages` cannot be read: {one_line(error, 160)}") from None


def _is_human(message: BaseMessage) -> bool:
    return isinstance(message, HumanMessage)


def _cleaned(message: BaseMessage, message_id: str | None) -> HumanMessage:
    """Return the message as masked text, with its photos in `additional_kwargs`.

    A message with a photo or file is marked so that it cannot confirm a proposal.
    """
    blocks, jpegs = _without_photos(message.content)
    text = text_of(HumanMessage(blocks))
    if len(text) > MAX_MESSAGE_LENGTH:
        raise InputError(
            f"A message may have {MAX_MESSAGE_LENGTH:,} characters; this has {len(text):,}."
        )
    photos = {PHOTOS: jpegs} if jpegs else {}
    result = HumanMessage(masked(text), id=message_id or uuid4().hex, additional_kwargs=photos)
    has_a_file = any(isinstance(block, dict) and block.get("type") != "text" for block in blocks)
    if jpegs or has_a_file or message.response_metadata.get(CANNOT_CONFIRM):
        result.response_metadata[CANNOT_CONFIRM] = True
    return result


def _without_photos(content: Any) -> tuple[list[Any], list[bytes]]:
    """Split content into its other blocks and its photos, as JPEGs.

    A photo that is unreadable or over the limit stays among the other blocks, so that it is noted
    as an attachment.
    """
    others: list[Any] = []
    jpegs: list[bytes] = []
    blocks = [content] if isinstance(content, str) else content
    for block in blocks:
        data = bytes_in(block) if len(jpegs) < MOST_IN_A_MESSAGE else None
        if not data:
            others.append(block)
            continue
        try:
            jpegs.append(cleaned(data))
        except InputError as error:
            log.warning("A photo was left out: %s", error)
            others.append(block)
    return others, jpegs
