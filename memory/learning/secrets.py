"""Masking secrets that the patterns missed and a model noticed, after they have been saved."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from regulars.memory.records import RECORD, Fact, Forgetting, SavedTurn
from regulars.memory.store.snapshot import Edit
from regulars.text.masking import MASK, could_be_secret, secrets_pattern

SHORTEST_WORD = 6

_UNMASKED_FIELDS = ("id", "kind", "thread_id", "through", "sources", "rests_on", "trace", "role")
"""The fields that hold ids or metadata, and not the customer's text."""


def is_secret_in(turns: Sequence[SavedTurn], secret: str) -> bool:
    """Whether the customer typed `secret` in one of these turns, and it is a plausible secret.

    Masking cannot be undone, so a short ordinary word is never taken for one.
    """
    if _is_a_word(secret) and len(secret) < SHORTEST_WORD:
        return False
    return any(could_be_secret(turn.text, secret) for turn in turns if turn.role == "user")


def mask_secrets(edit: Edit, secrets: Sequence[str], now: datetime) -> set[str]:
    """Mask `secrets` in every record, and return the ids of the threads that need scrubbing.

    A fact whose value has a secret is deleted. But an ordinary word may be an allergen as well as a
    password, so a pinned fact with such a value is left alone.
    """
    snapshot = edit.result()
    pattern = secrets_pattern(secrets)
    words = {secret for secret in secrets if _is_a_word(secret)}
    threads = set()
    for record in snapshot.records.values():
        if isinstance(record, Fact) and record.pinned and words & set(record.value.split()):
            continue
        fields = record.model_dump()
        clean = _masked(fields, pattern)
        if clean == fields:
            continue
        if isinstance(record, SavedTurn):
            threads.add(record.thread_id)
            clean["redacted"] = True
        if isinstance(record, Fact) and MASK in clean["value"]:
            edit.delete(record)
        else:
            edit.put(RECORD.validate_python(clean))
    # The marker makes each thread scrub its messages before its next prompt.
    edit.put(Forgetting(at=now, position=snapshot.turns[-1].position if snapshot.turns else 0))
    return threads


def _is_a_word(secret: str) -> bool:
    """Whether the secret looks like an ordinary word, such as "peanut" or "Peanut"."""
    return secret.isascii() and secret.isalpha() and secret[1:].islower()


def _masked(value: Any, pattern: re.Pattern[str]) -> Any:
    """Mask the pattern's matches in every string of a dumped record, at any depth."""
    if isinstance(value, dict):
        return {
            name: v if name in _UNMASKED_FIELDS else _masked(v, pattern)
            for name, v in value.items()
        }
    if isinstance(value, tuple):
        return tuple(_masked(item, pattern) for item in value)
    return pattern.sub(MASK, value) if isinstance(value, str) else value
