"""Linking a channel's sender to a signed-in customer, by a code that lasts ten minutes."""

import re
import secrets
from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import delete, select

from regulars.shop.contacts import Contact
from regulars.storage.database.engine import upsert
from regulars.storage.database.tables import link_codes, links
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.text.words import normalize_text

CODE_LASTS = timedelta(minutes=10)
GUESSES_AN_HOUR = 5

_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"
"""The characters of a code. Those that are easily confused (0, O, 1, I, L) are left out."""
_CODE = re.compile(r"(?<![a-z])link-([a-z0-9]{4})-([a-z0-9]{4})(?![a-z0-9])", re.IGNORECASE)
"""A link code, such as LINK-7K2M-9QXD."""
_AROUND_A_CODE = re.compile(
    r"\b(?:hi|hello|here(?:'s)?|this|it'?s?|is|my|the|a|link(?:ing)?|code|account|please|thanks"
    r"|thank you|ok)\b|[你您]好|这个?|是|我的?|帮|请|关联|绑定|验证|[账帐]号|码|一下|谢谢|好的|\W",
    re.IGNORECASE,
)
"""Filler that customers write around a code, as in "hi, here's my code"."""


@dataclass(frozen=True)
class Link:
    """A channel that a customer has linked, and when they did so."""

    channel: str
    at: datetime


def is_only_about_the_code(text: str) -> bool:
    """Whether the rest of a message with a link code is only filler, and needs no answer."""
    return not _AROUND_A_CODE.sub("", normalize_text(text))


def extract_link_code(text: str) -> tuple[str | None, str]:
    """Return the message's link code, or None, and the rest of its text."""
    match = _CODE.search(normalize_text(text))
    if match is None:
        return None, text
    code = f"LINK-{match[1]}-{match[2]}".upper()
    # A code that matches only once normalized cannot be cut out, so none of the text is kept.
    rest = _CODE.sub("", text) if _CODE.search(text) else ""
    return code, rest


class Links:
    """Issues link codes, and stores which customer each linked sender is."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def new_code(self, customer_id: str) -> str:
        """Create a single-use code, which replaces the customer's previous one."""
        halves = ("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(2))
        code, now = "-".join(["LINK", *halves]), self._home.clock()
        row = {"customer_id": customer_id, "code": digest(code), "ends_at": now + CODE_LASTS}
        with self._home.database.begin() as connection:
            connection.execute(delete(link_codes).where(link_codes.c.ends_at < now))
            upsert(connection, link_codes, row)
        return code

    def redeem(self, contact: Contact, code: str, sent_at: datetime) -> bool:
        """Link the contact's sender if the code was valid at `sent_at`. Return whether it was.

        A sender gets `GUESSES_AN_HOUR` attempts.
        """
        if self._home.counters.add(f"link codes of {contact.sender}", 3600) > GUESSES_AN_HOUR:
            return False
        is_valid = (link_codes.c.code == digest(code)) & (link_codes.c.ends_at > sent_at)
        with self._home.database.begin() as connection:
            use_code = delete(link_codes).where(is_valid).returning(link_codes.c.customer_id)
            if customer_id := connection.scalar(use_code):
                row = {"sender": contact.sender, "channel": contact.channel, "at": sent_at}
                upsert(connection, links, row | {"customer_id": customer_id})
        return bool(customer_id)

    def customer_of(self, contact: Contact, since: datetime | None = None) -> str | None:
        """Return the customer to whom the sender is linked. Ignore a link made before `since`."""
        query = select(links.c.customer_id).where(links.c.sender == contact.sender)
        with self._home.database.connect() as connection:
            customer_id = connection.scalar(query.where(links.c.at >= since) if since else query)
        return str(customer_id) if customer_id else None

    def of(self, customer_id: str) -> list[Link]:
        query = select(links.c.channel, links.c.at).where(links.c.customer_id == customer_id)
        with self._home.database.connect() as connection:
            return [Link(*row) for row in connection.execute(query.order_by(links.c.at))]

    def remove(self, customer_id: str) -> None:
        with self._home.database.begin() as connection:
            connection.execute(delete(links).where(links.c.customer_id == customer_id))
