"""What differs between Chatwoot's kinds of inbox, each of which has another service behind it."""

from dataclasses import dataclass
from datetime import timedelta

from regulars.app.channels.splitting import Measure, in_bytes, in_characters

EMAIL = "Channel::Email"
LONGEST_MESSAGE = 150_000
"""Chatwoot's own limit, in characters."""


@dataclass(frozen=True)
class Inbox:
    """The limits of one kind of inbox."""

    longest: int
    longest_with_buttons: int
    measure: Measure = in_characters
    reply_window: timedelta | None = None


ANY_INBOX = Inbox(1000, 1000, in_bytes)
"""Limits that suit every inbox. They are Instagram's."""
INBOXES = {
    "Channel::WebWidget": Inbox(LONGEST_MESSAGE, LONGEST_MESSAGE),
    EMAIL: Inbox(LONGEST_MESSAGE, LONGEST_MESSAGE),
    "Channel::Telegram": Inbox(4096, 4096),
    "Channel::Line": Inbox(5000, 400),
    "Channel::Whatsapp": Inbox(4096, 1024, reply_window=timedelta(hours=24)),
    "Channel::FacebookPage": Inbox(2000, 2000),
}
"""The inboxes whose limits are known, by a conversation's `channel`."""
