"""Identifying the API's caller: a customer with a token from the shop, or a guest."""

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
from regulars.graphs.identity import BadTokenError, verify_token
from regulars.shop.demo import CUSTOMERS
from regulars.storage.ids import channel_of
from regulars.storage.threads import Thread

REQUESTS_PER_MESSAGE = 15
"""The limit on all of a visitor's requests, as a multiple of the limit on their messages."""
DEMO_TOKENS = {f"demo.{name}": name for name in CUSTOMERS.values()}

_RANDOM_ID = re.compile(r"[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}")
"""A version 4 UUID."""
_BEARER = HTTPBearer(auto_error=False, description="The shop's token. Without one, a guest.")


@dataclass(frozen=True)
class Visitor:
    """The caller of a request, with the checks of which threads they may use."""

    customer_id: str | None
    address: str
    """The client's IP address."""
    conversations: Conversations
    guests: Guests

    @property
    def name(self) -> str:
        """The key under which the visitor's requests are rate-limited."""
        return f"customer {self.customer_id}" if self.customer_id else f"guest {self.address}"

    def thread(self, thread_id: str) -> Thread:
        """Return the visitor's own thread, or raise a 404."""
        if (thread := self.own_thread(thread_id)) is None:
            raise HTTPException(404, NO_THREAD)
        return thread

    def own_thread(self, thread_id: str) -> Thread | None:
        """Return the thread if it is the visitor's, and otherwise None.

        Only its id protects a guest's thread, so that id must be a random UUID.
        """
        thread = self.conversations.find(thread_id)
        # A channel's thread is hidden from the API, since its replies are sent on the channel.
        if channel_of(thread_id) or self._has_ended(thread_id):
            return None
        is_guarded = self.customer_id or _RANDOM_ID.fullmatch(thread_id)
        is_theirs = thread and thread.customer_id == self.customer_id and is_guarded
        return self.guests.current(thread) if is_theirs else None

    def check_can_write(self, thread_id: str) -> None:
        """Raise unless the thread is the visitor's own, or is new and has a random UUID.

        Any other new id could take one that another entry point needs.
        """
        if not _RANDOM_ID.fullmatch(thread_id) or self._has_ended(thread_id):
            self.thread(thread_id)
        self.guests.current(self.conversations.find_own(thread_id, self.customer_id))

    def delete(self, thread_id: str) -> None:
        """Delete the visitor's own thread, or raise a 404. A guest's id cannot be used again."""
        thread = self.conversations.find(thread_id)
        belongs_to_a_guest = self.customer_id is None and not (thread and thread.customer_id)
        if belongs_to_a_guest and _RANDOM_ID.fullmatch(thread_id):
            self.guests.end(thread_id)
        else:
            thread = self.own_thread(thread_id)
        if thread is None:
            raise HTTPException(404, NO_THREAD)
        self.conversations.clear(thread.id)

    def _has_ended(self, thread_id: str) -> bool:
        return self.customer_id is None and self.guests.has_ended(thread_id)


async def _visitor(
    request: Request,
    bearer: Annotated[HTTPAuthorizationCredentials | None, Depends(_BEARER)],
    settings: SettingsDep,
    clock: ClockDep,
    operations: OperationsDep,
    limiter: LimiterDep,
    conversations: ConversationsDep,
    guests: GuestsDep,
) -> Visitor:
    """Check the token, and count the request against the visitor's limit."""
    if bearer is None and request.headers.get("authorization"):
        raise BadTokenError("The Authorization header must be Bearer and a token.")

    def customer_with(token: str) -> str:
        if token in DEMO_TOKENS and operations.serves_demo():
            return DEMO_TOKENS[token]
        if settings.secret is None:
            raise BadTokenError("This server takes no tokens, since REGULARS_SECRET is not set.")
        return verify_token(token, settings.secret.get_secret_value(), clock())

    def admit() -> Visitor:
        customer_id = customer_with(bearer.credentials) if bearer else None
        visitor = Visitor(customer_id, address_of(request), conversations, guests)
        limit = REQUESTS_PER_MESSAGE * settings.messages_per_minute
        limiter.count(f"requests of {visitor.name}", limit, waits=False)
        return visitor

    return await asyncio.to_thread(admit)


Anyone = Annotated[Visitor, Depends(_visitor)]
"""A dependency for a route that guests may use too."""


async def _signed_in(visitor: Anyone) -> str:
    if visitor.customer_id is None:
        raise HTTPException(401, "Only a signed-in customer has memories.")
    return visitor.customer_id


SignedIn = Annotated[str, Depends(_signed_in)]
"""A dependency that gives the customer's id, and refuses a guest with a 401."""
