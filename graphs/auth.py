"""Authentication and authorization for a LangGraph server.

With no `REGULARS_SECRET` the server is open, for development. With one, every request needs a
customer's token. A customer may run the support graph on their own threads, and read and delete
those. All else is refused, including the Store and writes to state.
"""

import asyncio
from typing import Any
from uuid import UUID, uuid5

from langgraph_sdk import Auth

from regulars.graphs.identity import ANYBODY, BadTokenError, verify_token
from regulars.graphs.server import served_container
from regulars.storage.errors import NotYourThreadError
from regulars.storage.home import Home

# The id that the server gives the graph's own assistant.
SUPPORT_ASSISTANT_ID = uuid5(UUID("6ba7b821-9dad-11d1-80b4-00c04fd430c8"), "support")

auth = Auth()


@auth.authenticate
async def authenticate(authorization: str | None) -> Auth.types.MinimalUserDict:
    """Identify the caller from the `Authorization` header, or raise a 401."""
    container = await served_container()
    if (secret := container.settings.secret) is None:
        return {"identity": ANYBODY}
    token = (authorization or "").removeprefix("Bearer ")
    try:
        return {"identity": verify_token(token, secret.get_secret_value(), container.home.clock())}
    except BadTokenError as error:
        raise Auth.exceptions.HTTPException(401, str(error)) from None


@auth.on
async def authorize(ctx: Auth.types.AuthContext, value: dict[str, Any]) -> bool | dict[str, Any]:
    """Allow or refuse a request. A returned dict limits it to threads with that metadata."""
    customer = ctx.user.identity
    if customer == ANYBODY:
        return True
    if ctx.resource == "assistants":
        return ctx.action in ("read", "search")
    if ctx.resource != "threads" or not _is_allowed(ctx.action, value):
        return False
    creates = ctx.action in ("create", "create_run")
    if creates:
        value.setdefault("metadata", {})["owner"] = customer
    if thread_id := value.get("thread_id"):
        # The server's list of threads lacks those made through other entry points.
        home = (await served_container()).home
        if not await asyncio.to_thread(
            _may_use_thread, home, str(thread_id), customer, claim=creates
        ):
            return False
    return {"owner": customer}


def _is_allowed(action: str, value: dict[str, Any]) -> bool:
    """Whether a customer may do this to a thread. Runs must be of `support`, with no webhook."""
    if action != "create_run":
        return action in ("create", "read", "search", "delete")
    return value.get("assistant_id") == SUPPORT_ASSISTANT_ID and not value.get("kwargs", {}).get(
        "webhook"
    )


def _may_use_thread(home: Home, thread_id: str, customer: str, *, claim: bool) -> bool:
    """Whether the thread is the customer's or is new. With `claim`, a new one becomes theirs."""
    try:
        if home.threads.check(thread_id, customer) is None and claim:
            with home.locks.hold("thread", thread_id):
                home.threads.enter(thread_id, customer)
    except NotYourThreadError:
        return False
    return True
