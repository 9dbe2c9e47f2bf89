"""What is known of a parcel, in the same words whichever service told it."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime, timedelta
from pathlib import Path
from typing import Literal, Protocol

from regulars.shop.orders.shop import TrackingEvent
from regulars.storage.errors import RegularsError

DATA = Path(__file__).parent / "data"

ParcelStatus = Literal[
    "awaiting_carrier",
    "in_transit",
    "customs",
    "out_for_delivery",
    "ready_for_pickup",
    "delivered",
    "problem",
    "returning",
    "returned",
]


@dataclass(frozen=True)
class Tracking:
    """Where a parcel is.

    `events` are newest first. `as_of` is when a carrier gave them, and None if they are the shop's
    own. With `failed`, the carrier could not be heard, and they are the last known.
    """

    status: ParcelStatus | None = None
    events: tuple[TrackingEvent, ...] = ()
    as_of: datetime | None = None
    failed: bool = False

    @property
    def empty(self) -> bool:
        return not (self.status or self.events)


@dataclass(frozen=True)
class Waybill:
    """A parcel as a tracking service knows it.

    `kuaidi100` and `track17` are what each calls its carrier. `phone` is four digits, and
    `needs_phone` says that Kuaidi100 wants them. `country` and `postcode` are the destination's.
    """

    number: str
    kuaidi100: str | None
    track17: int | None
    needs_phone: bool
    phone: str | None
    country: str | None
    postcode: str | None
    international_post: bool = False


class CarrierError(RegularsError):
    """A tracking service gave no answer."""


class CannotServeError(CarrierError):
    """Waiting will not help, but another service might."""


class TrackingService(Protocol):
    name: str

    def rest(self, last: Tracking) -> timedelta:
        """How long after a try the service is left alone about that parcel."""

    def check(self, waybill: Waybill) -> None:
        """Raises `CarrierError` if asking would only waste a try."""

    def ask(self, waybill: Waybill) -> Tracking:
        """Ask about a parcel. Empty if the carrier knows nothing yet."""


def newest_first(events: Iterable[TrackingEvent]) -> tuple[TrackingEvent, ...]:
    return tuple(sorted(dict.fromkeys(events), key=lambda event: event.at, reverse=True))
