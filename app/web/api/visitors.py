"""Who is calling the API: a customer whom the shop has signed for, or a guest."""

import asyncio
import re
from dataclasses import dataclass
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.security import HTTPAuthorizationCredentials, HTTPBearer

from regulars.app.services.guests import Guests
from regulars.app.web.dependencies import (
    ClockDep,
    ConversationsDep,
    GuestsDep,
    LimiterDep,
    OperationsDep,
    SettingsDep,
)
from regulars.app.web.failures import NO_THREAD
from regulars.app.web.rate_limiter import address_of
from regulars.graphs.conversations import Conversations
from regulars.graphs.identity import BadTokenError, customer_in
from regulars.shop.demo import CUSTOMERS
from regulars.storage.ids import channel_of
from regulars.storage.threads import Thread

REQUESTS_PER_MESSAGE = 15
DEMO_TOKENS = {f"demo.{name}": name for name in CUSTOMERS.values()}

_RANDOM_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}")
_BEARER = HTTPBearer(auto_error=False, description="The shop's token. Without one, a guest.")


@dataclass(frozen=True)
class Visitor:
    customer_id: str | None
    address: str
    conversations: Conversations
    guests: Guests

    @property
    def name(self) -> str:
        """What rate limits count by."""
        return f"customer {self.customer_id}" if self.customer_id else f"guest {self.address}"

    def thread(self, thread_id: str) -> Thread:
        """The visitor's own thread, or a 404."""
        if (known := self.own_thread(thread_id)) is None:
            raise HTTPException(404, NO_THREAD)
        return known

    def own_thread(self, thread_id: str) -> Thread | None:
        """Only its id guards a guest's thread, so that must be random."""
        known = self.conversations.find(thread_id)
        if channel_of(thread_id) or self._has_ended(thread_id):  # a channel's replies go out by it
            return None
        is_guarded = self.customer_id or _RANDOM_ID.fullmatch(thread_id)
        is_theirs = known and known.customer_id == self.customer_id and is_guarded
        return self.guests.current(known) if is_theirs else None

    def may_write_in(self, thread_id: str) -> None:
        """Refuse a thread that is not theirs to write in.

        A new thread's id must be random too, or it could take one that another door needs.
        """
        if not _RANDOM_ID.fullmatch(thread_id) or self._has_ended(thread_id):
            self.thread(thread_id)
        self.guests.current(self.conversations.find_own(thread_id, self.customer_id))

    def delete(self, thread_id: str) -> None:
        """Delete their own thread, or give a 404. A guest's id cannot be used again."""
        known = self.conversations.find(thread_id)
        is_a_guest_s = self.customer_id is None and not (known and known.customer_id)
        if is_a_guest_s and _RANDOM_ID.fullmatch(thread_id):
            self.guests.end(thread_id)
        else:
            known = self.own_thread(thread_id)
        if known is None:
            raise HTTPException(404, NO_THREAD)
        self.conversations.clear(known.id)

    def _has_ended(self, thread_id: str) -> bool:
        return self.customer_id is None and self.guests.has_ended(thread_id)


async def _visitor(
    request: Request,
    given: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
    settings: SettingsDep,
    clock: ClockDep,
    operations: OperationsDep,
    limiter: LimiterDep,
    conversations: ConversationsDep,
    guests: GuestsDep,
) -> Visitor:
    """Check the token, and count the request against the visitor's limit."""
    if given is None and request.headers.get("authorization"):
        raise BadTokenError("The Authorization header must be Bearer and a token.")

    def customer_with(token: str) -> str:
        if token in DEMO_TOKENS and operations.serves_demo():
            return DEMO_TOKENS[token]
        if settings.secret is None:
            raise BadTokenError("This server takes no tokens, since REGULARS_SECRET is not set.")
        return customer_in(token, settings.secret.get_secret_value(), clock())

    def admit() -> Visitor:
        customer_id = customer_with(given.credentials) if given else None
        visitor = Visitor(customer_id, address_of(request), conversations, guests)
        most = REQUESTS_PER_MESSAGE * settings.messages_per_minute
        limiter.count(f"requests of {visitor.name}", most, waits=False)
        return visitor

    return await asyncio.to_thread(admit)


Anyone = Annotated[Visitor, Depends(_visitor)]


async def _signed_in(visitor: Anyone) -> str:
    if visitor.customer_id is None:
        raise HTTPException(401, "Only a signed-in customer has memories.")
    return visitor.customer_id


SignedIn = Annotated[str, Depends(_signed_in)]
