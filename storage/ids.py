"""Customer, thread and turn ids, which may be any non-empty text."""

import hashlib
import json
import re
from uuid import UUID, uuid4

from regulars.storage.errors import InputError

GUEST = "guest:"
"""The prefix of a guest's owner id."""
DRAFT_THREAD = "draft-"
"""The id prefix of a thread whose messages staff relay to and from a marketplace."""
CHANNEL_THREAD = "channel-"
"""The id prefix of a thread on a channel, such as email."""


def validate_id(value: object, name: str) -> str:
    """Validate an id and return it as text. `name` is what an error calls it."""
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
    """Hash `parts` to 32 hex digits, which are safe in a path, Store namespace or Chroma id."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]


def owner_of(customer_id: str | None, thread_id: str) -> str:
    """Return the owner whose memory a thread writes to. Each guest thread has its own owner."""
    return customer_id or GUEST + digest(thread_id)


def channel_thread(channel: str, contact_id: str) -> str:
    """Make the id of a new thread with a channel's contact."""
    return f"{CHANNEL_THREAD}{channel}-{contact_id}-{uuid4().hex[:8]}"


def channel_of(thread_id: str) -> tuple[str, str] | None:
    """Parse a `channel_thread` id into (channel, contact id). Any other id gives None."""
    match = re.fullmatch(rf"{CHANNEL_THREAD}(\w+)-([0-9a-f]{{32}})-\w+", thread_id)
    return (match[1], match[2]) if match else None


def is_relayed(thread_id: str) -> bool:
    """Whether the customer writes to this thread from elsewhere, so the web chat must hide it."""
    return thread_id.startswith(DRAFT_THREAD) or channel_of(thread_id) is not None
