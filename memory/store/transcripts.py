"""Turns as they are stored: masked, numbered, and with their expiry. No storage."""

import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any

from regulars.memory.records import SavedTurn, Turn, turn_key
from regulars.memory.store.snapshot import Snapshot
from regulars.text.masking import TURNS_LOOKED_BACK, masked
from regulars.text.words import storable

PRIVATE_TURNS_LAST = timedelta(days=1)


@dataclass(frozen=True)
class OwnReply:
    """Marks a turn as written by the caller's own side, which may speak of passwords and codes.

    `offered` names what it recommended, and `trace` is kept with it for staff.
    """

    offered: tuple[str, ...] = ()
    trace: dict[str, Any] = field(default_factory=dict)


def new_turns(
    snapshot: Snapshot,
    thread_id: str,
    turns: Sequence[Turn],
    last: OwnReply | None,
    now: datetime,
    lifetime: timedelta,
) -> list[SavedTurn]:
    """Those of `turns` that the customer does not have yet, numbered on from their newest."""
    position = max(snapshot.turns[-1].position, 0) if snapshot.turns else 0
    if snapshot.forgetting:
        position = max(position, snapshot.forgetting.position)

    new: dict[str, SavedTurn] = {}
    earlier = [(t.role, t.text) for t in snapshot.transcript(thread_id)[-TURNS_LOOKED_BACK:]]
    for turn in turns:
        key = turn_key(turn.id)
        if key in snapshot.records or key in new:
            continue
        own = last if turn is turns[-1] else None
        after = earlier if turn.role == "user" else ()
        position += 1
        saved = SavedTurn(
            id=key,
            thread_id=thread_id,
            position=position,
            role=turn.role,
            name=turn.name,
            text=masked(turn.text, only_numbers=own is not None, after=after),
            at=turn.at or now,
            sources=(turn.id,),
            expires_at=now + lifetime,
            offered=own.offered if own else (),
            trace=own.trace if own else {},
        )
        earlier.append((saved.role, saved.text))
        new[key] = made_private(saved, now) if snapshot.consent.off else saved
    return list(new.values())


def unsaved_turn(text: str, now: datetime, sources: Sequence[str] = ()) -> SavedTurn:
    """The customer's words as a turn for the rules to read, newer than every saved one."""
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
    """The turn as it is kept with memory off: for a day, and with nothing learnt from it."""
    expiry = now + PRIVATE_TURNS_LAST
    return turn.model_copy(update={"private": True, "reflected": True, "expires_at": expiry})
