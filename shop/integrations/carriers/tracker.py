"""Choosing a tracking service for a parcel, and querying it no more often than it allows."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

import httpx

from regulars.shop.integrations.carriers.kuaidi100 import Kuaidi100
from regulars.shop.integrations.carriers.parcels import ParcelCache
from regulars.shop.integrations.carriers.rate_limit import RateLimit
from regulars.shop.integrations.carriers.track17 import Track17
from regulars.shop.integrations.carriers.tracking import (
    CannotServeError,
    CarrierError,
    Tracking,
    TrackingService,
    Waybill,
    newest_first,
)
from regulars.shop.integrations.carriers.waybills import waybill_of
from regulars.shop.orders.shop import Order, Shipment
from regulars.shop.settings import ShopSettings
from regulars.storage.errors import BusyError, SettingsError, one_line
from regulars.storage.home import Home
from regulars.storage.ids import digest

log = logging.getLogger(__name__)

_WAIT_FOR_FIRST_EVENT = timedelta(days=1)


class Tracker:
    """Tracks parcels through whichever services the settings configure, and caches the results."""

    def __init__(
        self, home: Home, settings: ShopSettings, *, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        customer, key = settings.kuaidi100_customer, settings.kuaidi100_key
        if bool(customer) != bool(key):
            missing = "KEY" if customer else "CUSTOMER"
            raise SettingsError(
                f"REGULARS_KUAIDI100_{missing} is not set. Kuaidi100 needs both customer and key."
            )
        self._home = home
        self._lock_timeout = settings.service_timeout * 2
        self._parcels = ParcelCache(home.database)
        self._http: httpx.Client | None = None
        self._kuaidi100: TrackingService | None = None
        self._track17: TrackingService | None = None
        if not (key or settings.track17_key):
            return
        self._http = http = httpx.Client(timeout=settings.service_timeout)
        if customer and key:
            secret = key.get_secret_value().strip()
            self._kuaidi100 = Kuaidi100(http, settings.kuaidi100_url, customer.strip(), secret)
        if settings.track17_key:
            pace = RateLimit(home, "17track", 3, settings.service_timeout, sleep)
            secret = settings.track17_key.get_secret_value().strip()
            self._track17 = Track17(http, settings.track17_url, secret, pace, sleep)

    def close(self) -> None:
        if self._http:
            self._http.close()

    def follow(self, shipment: Shipment, order: Order) -> Tracking:
        """Return where a parcel is, falling back on the shop's own events.

        A carrier's failure never raises. It sets `Tracking.failed`.
        """
        waybill = waybill_of(shipment, order)
        tracking = self._from_services(waybill) if waybill.number else Tracking()
        if tracking.empty:
            return Tracking(events=newest_first(shipment.events), failed=tracking.failed)
        return tracking

    def _from_services(self, waybill: Waybill) -> Tracking:
        kuaidi100 = self._kuaidi100 if waybill.kuaidi100 else None
        track17 = self._track17
        if kuaidi100 and track17 and not waybill.is_international_post:
            return self._with_fallback(kuaidi100, track17, waybill)
        service = track17 or kuaidi100
        return self._query(service, waybill)[0] if service else Tracking()

    def _with_fallback(
        self, primary: TrackingService, fallback: TrackingService, waybill: Waybill
    ) -> Tracking:
        """Query `primary`, and turn to `fallback` only if that is of no use.

        The fallback charges for each new number. Once it has news of a parcel, it is the only
        service asked about that parcel.
        """
        from_fallback, fallback_tried_at = self._parcels.read(_key(fallback, waybill))
        if not from_fallback.empty:
            return self._query(fallback, waybill)[0]
        from_primary, cannot_serve = self._query(primary, waybill)
        handed_over = fallback_tried_at and (from_primary.empty or from_primary.failed)
        if not (cannot_serve or handed_over or (from_primary.empty and self._is_overdue(waybill))):
            return from_primary
        from_fallback, _ = self._query(fallback, waybill)
        if not from_fallback.empty:
            return from_fallback
        return (
            Tracking(failed=from_primary.failed and from_fallback.failed)
            if from_primary.empty
            else from_primary
        )

    def _is_overdue(self, waybill: Waybill) -> bool:
        """Whether a parcel has had no events for longer than is normal for a new label."""
        now = self._home.clock()
        since = self._parcels.first_seen_at(digest("no events", waybill.number), now)
        return now - since >= _WAIT_FOR_FIRST_EVENT

    def _query(self, service: TrackingService, waybill: Waybill) -> tuple[Tracking, bool]:
        """Return the service's result, and whether it just said that it cannot track the parcel."""
        key = _key(service, waybill)
        try:
            with self._home.locks.hold("parcel", key, patience=self._lock_timeout):
                return self._refresh_if_due(key, service, waybill), False
        except (CarrierError, BusyError) as error:
            log.warning("%s did not track a parcel: %s", service.name, one_line(error))
            last = replace(self._parcels.read(key)[0], failed=True)
            return last, isinstance(error, CannotServeError)

    def _refresh_if_due(self, key: str, service: TrackingService, waybill: Waybill) -> Tracking:
        """Return the cached result, or a fresh one if the service may be queried again."""
        last, tried_at = self._parcels.read(key)
        now = self._home.clock()
        if last.status == "delivered" or (tried_at and now - tried_at < service.rest(last)):
            return last
        service.check(waybill)
        # Record the attempt first, so that it counts even if the process dies while waiting.
        self._parcels.record_attempt(key, now)
        answer = _ask(service, waybill)
        if answer.empty and not last.empty:
            raise CarrierError("it no longer has this parcel's events")
        now = self._home.clock()
        self._parcels.keep(key, answer, now)
        return replace(answer, as_of=now)


def _key(service: TrackingService, waybill: Waybill) -> str:
    return digest(service.name, waybill.kuaidi100 or "", waybill.number)


def _ask(service: TrackingService, waybill: Waybill) -> Tracking:
    """Ask the service, and raise any failure as a `CarrierError`.

    Only an error's type is passed on, since its text can quote a key or an address.
    """
    url = "REGULARS_KUAIDI100_URL" if isinstance(service, Kuaidi100) else "REGULARS_TRACK17_URL"
    try:
        return service.ask(waybill)
    except httpx.TimeoutException as error:
        raise CarrierError("it did not answer within REGULARS_SERVICE_TIMEOUT") from error
    except httpx.HTTPStatusError as error:
        raise CarrierError(f"HTTP {error.response.status_code} from {url}") from error
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise CarrierError(f"{type(error).__name__}; check the network and {url}") from error
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise CarrierError(
            f"its reply is unreadable ({type(error).__name__}); check {url}"
        ) from error
