"""Masking, after the fact, the secrets that a model saw and the patterns had missed."""

import re
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from regulars.memory.language.lexicon import has
from regulars.memory.language.masking import MASK, could_be_secret, secrets_pattern
from regulars.memory.records import RECORD, Fact, Forgetting, SavedTurn
from regulars.memory.store.snapshot import Edit

_NO_WORDS = ("id", "kind", "thread_id", "through", "sources", "rests_on", "trace", "role")


def is_secret_in(turns: Sequence[SavedTurn], secret: str) -> bool:
    """Whether the customer typed `secret` in one of these turns, and it can be one.

    Masking cannot be undone, so an ordinary word counts only beside talk of passwords or codes.
    """
    said = [turn.text for turn in turns if turn.role == "user"]
    is_a_word = secret.isalpha() and secret[1:] == secret[1:].lower()
    if is_a_word and not any(has("credentials", text) for text in said):
        return False
    return any(could_be_secret(text, secret) for text in said)


def mask_secrets(edit: Edit, secrets: Sequence[str], now: datetime) -> set[str]:
    """Mask them in every record, and return the threads whose messages still hold one."""
    snapshot = edit.result()
    pattern = secrets_pattern(secrets)
    threads = set()
    for record in snapshot.records.values():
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
    # Its mark makes each thread correct its messages before the next prompt.
    edit.put(Forgetting(at=now, position=snapshot.turns[-1].position if snapshot.turns else 0))
    return threads


def _masked(value: Any, pattern: re.Pattern[str]) -> Any:
    if isinstance(value, dict):
        return {name: v if name in _NO_WORDS else _masked(v, pattern) for name, v in value.items()}
    if isinstance(value, tuple):
        return tuple(_masked(item, pattern) for item in value)
    return pattern.sub(MASK, value) if isinstance(value, str) else value
