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
_CODE = re.compile(r"(?<![a-z])link-([a-z0-9]{4})-([a-z0-9]{4})(?![a-z0-9])", re.IGNORECASE)
_AROUND_A_CODE = re.compile(
    r"\b(?:hi|hello|here(?:'s)?|this|it'?s?|is|my|the|a|link(?:ing)?|code|account|please|thanks"
    r"|thank you|ok)\b|[你您]好|这个?|是|我的?|帮|请|关联|绑定|验证|[账帐]号|码|一下|谢谢|好的|\W",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Link:
    channel: str
    at: datetime


def is_only_about_the_code(words: str) -> bool:
    return not _AROUND_A_CODE.sub("", normalize_text(words))


def code_in(text: str) -> tuple[str | None, str]:
    """The link code in a message, if it has one, and the message's other words."""
    found = _CODE.search(normalize_text(text))
    if found is None:
        return None, text
    code = f"LINK-{found[1]}-{found[2]}".upper()
    # A code that matches only once normalized cannot be cut out, so none of the text is kept.
    rest = _CODE.sub("", text) if _CODE.search(text) else ""
    return code, rest


class Links:
    def __init__(self, home: Home) -> None:
        self._home = home

    def new_code(self, customer_id: str) -> str:
        """A code for one use. It replaces the customer's last."""
        halves = ("".join(secrets.choice(_LETTERS) for _ in range(4)) for _ in range(2))
        code, now = "-".join(["LINK", *halves]), self._home.clock()
        row = {"customer_id": customer_id, "code": digest(code), "ends_at": now + CODE_LASTS}
        with self._home.database.begin() as connection:
            connection.execute(delete(link_codes).where(link_codes.c.ends_at < now))
            upsert(connection, link_codes, row)
        return code

    def redeem(self, contact: Contact, code: str, sent_at: datetime) -> bool:
        """Link the contact's sender, if the code was good when it came."""
        if self._home.counters.add(f"link codes of {contact.sender}", 3600) > GUESSES_AN_HOUR:
            return False
        is_good = (link_codes.c.code == digest(code)) & (link_codes.c.ends_at > sent_at)
        with self._home.database.begin() as connection:
            using = delete(link_codes).where(is_good).returning(link_codes.c.customer_id)
            if customer_id := connection.scalar(using):
                row = {"sender": contact.sender, "channel": contact.channel, "at": sent_at}
                upsert(connection, links, row | {"customer_id": customer_id})
        return bool(customer_id)

    def customer_of(self, contact: Contact, since: datetime | None = None) -> str | None:
        query = select(links.c.customer_id).where(links.c.sender == contact.sender)
        with self._home.database.connect() as connection:
            found = connection.scalar(query.where(links.c.at >= since) if since else query)
        return str(found) if found else None

    def of(self, customer_id: str) -> list[Link]:
        query = select(links.c.channel, links.c.at).where(links.c.customer_id == customer_id)
        with self._home.database.connect() as connection:
            return [Link(*row) for row in connection.execute(query.order_by(links.c.at))]

    def remove(self, customer_id: str) -> None:
        with self._home.database.begin() as connection:
            connection.execute(delete(links).where(links.c.customer_id == customer_id))
