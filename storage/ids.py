"""Customer, thread and turn ids, which may be any non-empty text."""

import hashlib
import json
from uuid import UUID

from regulars.storage.errors import InputError


def checked_id(value: object, name: str) -> str:
    if isinstance(value, UUID):
        return str(value)
    if not isinstance(value, str) or not value:
        raise InputError(f"{name} must be non-empty text, not {value!r}.")
    try:
        value.encode()
    except UnicodeEncodeError:
        raise InputError(f"{name} {value!r} is not valid Unicode.") from None
    return value


def digest(*parts: str) -> str:
    """A name for `parts` that is safe in a path, a Store namespace or a Chroma id."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def owner_of(customer_id: str | None, thread_id: str) -> str:
    """Whose memory a thread writes to. A guest is a different owner in every thread."""
    return customer_id or f"guest:{digest(thread_id)}"
