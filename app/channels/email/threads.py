"""Message ids: the ones that we make, and how they tie a mail to its thread and its parent."""

import re
from email.message import EmailMessage

from regulars.app.channels.channel import NOT_OUR_MESSAGE
from regulars.app.channels.email.headers import ids_in
from regulars.storage.ids import digest

_ID_PART = 12  # some programs mangle an id that is longer than a line
_OUR_ID = re.compile(rf"<([0-9a-f]{{{_ID_PART}}})\.([0-9a-f]{{{_ID_PART}}})\.regulars(-ref)?@")
"""A Message-ID that we made: `<key.thread.regulars@domain>`.

Groups: 1 the start of the message's key, 2 the thread, 3 "-ref" on the copy that we put in
References.
"""


def new_ids(key: str, thread: str, domain: str) -> tuple[str, str]:
    """Return the Message-ID for a mail of ours, and the copy of it that ends its References.

    The id holds the thread, for mail programs that reply with no References. The copy is for
    servers that replace the id: in a reply's References, theirs then follows it.
    """
    name = f"{key[:_ID_PART]}.{thread}.regulars"
    return f"<{name}@{domain}>", f"<{name}-ref@{domain}>"


def is_ours(message: EmailMessage) -> bool:
    """Whether we sent the mail, even if the server has replaced its id."""
    our_id = _OUR_ID.match("".join(ids_in(message, "references")[-1:]))
    return bool(our_id and our_id[3])


def earlier_ids(message: EmailMessage) -> list[str]:
    """Return the ids of the mails before this one in its thread, oldest first."""
    return [*dict.fromkeys([*ids_in(message, "references"), *ids_in(message, "in-reply-to")])]


def parent_id(message: EmailMessage) -> str | None:
    """Return the id of the mail that this one answers, if it answers any."""
    return next(reversed(ids_in(message, "in-reply-to") or earlier_ids(message)), None)


def our_thread(ids: list[str]) -> str | None:
    """Return the thread that the first id of ours among these names, if there is one."""
    our_id = _OUR_ID.search(" ".join(ids))
    return our_id[2] if our_id else None


def short_digest(message_id: str) -> str:
    """Return a short stand-in for an id. That of a thread's first mail is the thread's id."""
    return digest(message_id)[:_ID_PART]


def key_of(parent: str, references: list[str]) -> str:
    """Return the start of the key of our mail whose Message-ID is `parent`, or `NOT_OUR_MESSAGE`.

    If our server replaced the id, ours is found just before it in `references`.
    """
    if our_id := _OUR_ID.match(parent):
        return our_id[1]
    index = references.index(parent)
    before = _OUR_ID.match(references[index - 1]) if index else None
    return before[1] if before and before[3] else NOT_OUR_MESSAGE
