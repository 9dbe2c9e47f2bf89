"""What a caller may put into a thread: the customer's own words, with secrets masked."""

import logging
from collections.abc import Mapping, Sequence
from itertools import groupby
from typing import Any
from uuid import uuid4

from langchain_core.messages import BaseMessage, HumanMessage, convert_to_messages
from langgraph.types import Command

from regulars.agent.metadata import CANNOT_CONFIRM
from regulars.graphs.guard.photos import PHOTOS
from regulars.llm.messages import LONGEST_MESSAGE, text_of
from regulars.memory.records import SavedTurn
from regulars.shop.photos.blocks import bytes_in
from regulars.shop.photos.cleaning import MOST_IN_A_MESSAGE, cleaned
from regulars.storage.errors import InputError, one_line
from regulars.text.masking import TURNS_LOOKED_BACK, RoleAndText, masked

log = logging.getLogger(__name__)


def admitted(given: object, *, nested: bool) -> Any:
    """The input as the graph may see it. A host graph's history is its own, and passes whole."""
    if isinstance(given, Command) and (given.update or given.goto):
        raise InputError("A Command may only resume. Send the customer's words as `messages`.")
    if isinstance(given, Command):
        return Command(resume=_resume(given.resume))
    if given is None:
        return None
    messages = _messages(given)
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
    """Mask the admitted messages again, now that it is known what was said before them."""
    has_its_history = not all(map(_is_human, messages))
    saved = [] if has_its_history else transcript[-TURNS_LOOKED_BACK:]
    earlier: list[RoleAndText] = [(turn.role, turn.text) for turn in saved]
    for message in messages:
        if _is_human(message):
            message.content = masked(text_of(message), after=earlier)
        earlier.append(("user" if _is_human(message) else message.type, text_of(message)))


def _resume(answer: Any) -> Any:
    """A resume's value with its secrets masked.

    Text is the customer's words, also under an interrupt's id or among decisions.
    """
    if isinstance(answer, dict):
        return {key: _resume(value) for key, value in answer.items()}
    if isinstance(answer, list):
        return [_resume(value) for value in answer]
    return text_of(_cleaned(HumanMessage(answer), None)) if isinstance(answer, str) else answer


def _messages(given: object) -> list[BaseMessage]:
    found = (
        given.get("messages") if isinstance(given, Mapping) else getattr(given, "messages", None)
    )
    if found is None:
        raise InputError('The input must look like {"messages": [("user", "hello")]}.')
    try:
        return convert_to_messages(found if isinstance(found, list) else [found])
    except (ValueError, TypeError, KeyError, NotImplementedError) as error:
        raise InputError(f"`messages` cannot be read: {one_line(error, 160)}") from None


def _is_human(message: BaseMessage) -> bool:
    return isinstance(message, HumanMessage)


def _cleaned(message: BaseMessage, message_id: str | None) -> HumanMessage:
    blocks, jpegs = _without_photos(message.content)
    text = text_of(HumanMessage(blocks))
    if len(text) > LONGEST_MESSAGE:
        raise InputError(
            f"A message may have {LONGEST_MESSAGE:,} characters; this has {len(text):,}."
        )
    photos = {PHOTOS: jpegs} if jpegs else {}
    said = HumanMessage(masked(text), id=message_id or uuid4().hex, additional_kwargs=photos)
    has_a_file = any(isinstance(block, dict) and block.get("type") != "text" for block in blocks)
    if jpegs or has_a_file or message.response_metadata.get(CANNOT_CONFIRM):
        said.response_metadata[CANNOT_CONFIRM] = True
    return said


def _without_photos(content: Any) -> tuple[list[Any], list[bytes]]:
    """The content's other blocks, and its photos. One that cannot be read stays, to be noted."""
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
