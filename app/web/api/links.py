"""The API's routes for linking a signed-in customer to their identity on a channel."""

from fastapi import APIRouter

from regulars.app.channels.relay.links import CODE_LASTS, Link
from regulars.app.web.api.schemas import LinkCode
from regulars.app.web.api.visitors import SignedIn
from regulars.app.web.dependencies import ClockDep, RelayDep

router = APIRouter(tags=["Channels"])


@router.get("/links")
def links(customer: SignedIn, relay: RelayDep) -> list[Link]:
    """The channels that the customer has linked."""
    return relay.links.of(customer)


@router.post("/links")
def new_code(customer: SignedIn, relay: RelayDep, clock: ClockDep) -> LinkCode:
    """A code for one use. Whoever sends it on a channel is this customer there."""
    return LinkCode(code=relay.links.new_code(customer), ends_at=clock() + CODE_LASTS)


@router.delete("/links", status_code=204)
def unlink(customer: SignedIn, relay: RelayDep) -> None:
    """Undo all the customer's links."""
    relay.unlink(customer)
