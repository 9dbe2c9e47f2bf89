"""Preparing turns for storage: masking secrets, numbering them and setting expiry. No storage."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from regulars.memory.records import SavedTurn, Turn, turn_key
from regulars.memory.store.snapshot import Snapshot
from regulars.text.masking import TURNS_LOOKED_BACK, masked
from regulars.text.words import storable

PRIVATE_TURN_LIFETIME = timedelta(days=1)


@dataclass(frozen=True)
class OwnReply:
    """Marks a turn as the caller's own reply, and carries its metadata.

    Only numbers are masked in such a turn, since a reply may harmlessly talk about passwords and
    codes. The fields are saved as in `SavedTurn`.
    """

    offered: tuple[str, ...] = ()
    trace: dict[str, Any] = field(default_factory=dict)
    held_back: tuple[str, ...] = ()


def new_turns(
    snapshot: Snapshot,
    thread_id: str,
    turns: Sequence[Turn],
    last: OwnReply | None,
    now: datetime,
    retention: timedelta,
) -> list[SavedTurn]:
    """Return those of `turns` that are not saved yet, as masked and numbered `SavedTurn`s.

    `last`, if given, marks the last of `turns` as our own reply.
    """
    position = max(snapshot.turns[-1].position, 0) if snapshot.turns else 0
    if snapshot.forgetting:
        position = max(position, snapshot.forgetting.position)

    unsaved: dict[str, SavedTurn] = {}
    earlier = [(old.role, old.text) for old in snapshot.transcript(thread_id)[-TURNS_LOOKED_BACK:]]
    for turn in turns:
        key = turn_key(turn.id)
        if key in snapshot.records or key in unsaved:
            continue
        own_reply = last if turn is turns[-1] else None
        context = earlier if turn.role == "user" else ()
        position += 1
        saved = SavedTurn(
            id=key,
            thread_id=thread_id,
            position=position,
            role=turn.role,
            name=turn.name,
            text=masked(turn.text, only_numbers=own_reply is not None, after=context),
            at=turn.at or now,
            sources=(turn.id,),
            expires_at=now + retention,
            offered=own_reply.offered if own_reply else (),
            held_back=tuple(map(masked, own_reply.held_back)) if own_reply else (),
            trace=own_reply.trace if own_reply else {},
        )
        earlier.append((saved.role, saved.text))
        unsaved[key] = made_private(saved, now) if snapshot.consent.off else saved
    return list(unsaved.values())


def unsaved_turn(text: str, now: datetime, sources: Sequence[str] = ()) -> SavedTurn:
    """Wrap `text` as a customer's turn for the rules to parse. It sorts after every saved turn."""
    turn = SavedTurn(
        id=turn_key(""),
        thread_id="",
        position=sys.maxsize,
        role="user",
        text=masked(storable(text).strip()),
        at=now,
        sources=("",),
    )
    # Validation demands exactly one source. Copying skips it, so there can be none or several.
    return turn.model_copy(update={"sources": tuple(sources)})


def made_private(turn: SavedTurn, now: datetime) -> SavedTurn:
    """Return the turn as it is stored with memory off: for one day, and never reflected on."""
    expiry = now + PRIVATE_TURN_LIFETIME
    return turn.model_copy(update={"private": True, "reflected": True, "expires_at": expiry})
