"""The types that all tracking services share."""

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
    """Where a parcel is."""

    status: ParcelStatus | None = None
    events: tuple[TrackingEvent, ...] = ()
    """Newest first."""
    as_of: datetime | None = None
    """When a tracking service gave the events. None if they are the shop's own."""
    failed: bool = False
    """Whether the last query failed, so that these are only the last known events."""

    @property
    def empty(self) -> bool:
        return not (self.status or self.events)


@dataclass(frozen=True)
class Waybill:
    """The details of a parcel that tracking services need."""

    number: str
    kuaidi100: str | None
    """Kuaidi100's code for the carrier."""
    track17: int | None
    """17TRACK's code for the carrier."""
    needs_phone: bool
    """Whether Kuaidi100 requires `phone` for this carrier."""
    phone: str | None
    """The last four digits of the recipient's phone."""
    country: str | None
    """The destination's two-letter code."""
    postcode: str | None
    """The destination's postcode."""
    is_international_post: bool = False
    """Whether the parcel goes between national postal services. 17TRACK is preferred for those."""


class CarrierError(RegularsError):
    """A tracking service gave no answer."""


class CannotServeError(CarrierError):
    """This service cannot track the parcel. Retrying will not help, but another service might."""


class TrackingService(Protocol):
    """A client of one tracking service."""

    name: str

    def rest(self, last: Tracking) -> timedelta:
        """Return how long to wait before querying a parcel again, given its last result."""

    def check(self, waybill: Waybill) -> None:
        """Raise `CarrierError` if a query is sure to fail, so that no attempt is wasted."""

    def ask(self, waybill: Waybill) -> Tracking:
        """Query the service. The result is empty if the carrier knows nothing yet."""


def newest_first(events: Iterable[TrackingEvent]) -> tuple[TrackingEvent, ...]:
    """Sort events, newest first, and drop duplicates."""
    return tuple(sorted(dict.fromkeys(events), key=lambda event: event.at, reverse=True))
