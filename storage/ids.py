"""Customer, thread and turn ids, which may be any non-empty text."""

import hashlib
import json
import re
from uuid import UUID, uuid4

from regulars.storage.errors import InputError

GUEST = "guest:"
DRAFT_THREAD = "draft-"
"""What begins the id of a thread that staff relay to and from a marketplace."""
CHANNEL_THREAD = "channel-"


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
    return customer_id or GUEST + digest(thread_id)


def channel_thread(channel: str, contact_id: str) -> str:
    """The id for a new thread with a channel's contact."""
    return f"{CHANNEL_THREAD}{channel}-{contact_id}-{uuid4().hex[:8]}"


def channel_of(thread_id: str) -> tuple[str, str] | None:
    """The channel and the contact of such a thread, and None for any other."""
    found = re.fullmatch(rf"{CHANNEL_THREAD}(\w+)-([0-9a-f]{{32}})-\w+", thread_id)
    return (found[1], found[2]) if found else None


def is_relayed(thread_id: str) -> bool:
    """Whether its customer writes somewhere else, and so must not find it in the web chat."""
    return thread_id.startswith(DRAFT_THREAD) or channel_of(thread_id) is not None
