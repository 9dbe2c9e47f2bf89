"""Who may do what on a LangGraph server. With no `REGULARS_SECRET` it is open, for development.

With one, every request needs a customer's token. They may run the support graph on their own
threads, and read and delete those. All else is refused, the Store and writes to state included.
"""

import asyncio
from typing import Any
from uuid import UUID, uuid5

from langgraph_sdk import Auth

from regulars.graphs.identity import ANYBODY, BadTokenError, customer_in
from regulars.graphs.server import served_container
from regulars.storage.errors import NotYourThreadError
from regulars.storage.home import Home

# The id that the server gives the graph's own assistant.
SUPPORT = uuid5(UUID("6ba7b821-9dad-11d1-80b4-00c04fd430c8"), "support")

auth = Auth()


@auth.authenticate
async def authenticate(authorization: str | None) -> Auth.types.MinimalUserDict:
    container = await served_container()
    if (secret := container.settings.secret) is None:
        return {"identity": ANYBODY}
    token = (authorization or "").removeprefix("Bearer ")
    try:
        return {"identity": customer_in(token, secret.get_secret_value(), container.home.clock())}
    except BadTokenError as error:
        raise Auth.exceptions.HTTPException(401, str(error)) from None


@auth.on
async def authorize(ctx: Auth.types.AuthContext, value: dict[str, Any]) -> bool | dict[str, Any]:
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
        # The server's list of threads does not know those of the other doors.
        home = (await served_container()).home
        if not await asyncio.to_thread(_is_theirs, home, str(thread_id), customer, claim=creates):
            return False
    return {"owner": customer}


def _is_allowed(action: str, value: dict[str, Any]) -> bool:
    if action != "create_run":
        return action in ("create", "read", "search", "delete")
    return value.get("assistant_id") == SUPPORT and not value.get("kwargs", {}).get("webhook")


def _is_theirs(home: Home, thread_id: str, customer: str, *, claim: bool) -> bool:
    try:
        if home.threads.check(thread_id, customer) is None and claim:
            with home.locks.hold("thread", thread_id):
                home.threads.enter(thread_id, customer)
    except NotYourThreadError:
        return False
    return True
