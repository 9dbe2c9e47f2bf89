"""Choosing a tracking service for a parcel, and asking it no more often than it allows."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace
from datetime import timedelta

import httpx

from regulars.shop.integrations.carriers.kuaidi100 import Kuaidi100
from regulars.shop.integrations.carriers.parcels import Parcels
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
        self._patience = settings.service_timeout * 2
        self._parcels = Parcels(home.database)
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
        """Where a parcel of this order is. Never raises for a carrier's failure."""
        waybill = waybill_of(shipment, order)
        known = self._from_services(waybill) if waybill.number else Tracking()
        if known.empty:
            return Tracking(events=newest_first(shipment.events), failed=known.failed)
        return known

    def _from_services(self, waybill: Waybill) -> Tracking:
        kuaidi100, track17 = self._kuaidi100 if waybill.kuaidi100 else None, self._track17
        if kuaidi100 and track17 and not waybill.international_post:
            return self._with_fallback(kuaidi100, track17, waybill)
        service = track17 or kuaidi100
        return self._consult(service, waybill)[0] if service else Tracking()

    def _with_fallback(
        self, first: TrackingService, spare: TrackingService, waybill: Waybill
    ) -> Tracking:
        """Ask the spare, which charges for a new number, only once the first is of no use.

        A parcel stays with the spare from the time that it has news of it.
        """
        from_spare, spare_tried_at = self._parcels.read(_key(spare, waybill))
        if not from_spare.empty:
            return self._consult(spare, waybill)[0]
        known, cannot_serve = self._consult(first, waybill)
        handed_over = spare_tried_at and (known.empty or known.failed)
        if not (cannot_serve or handed_over or (known.empty and self._overdue(waybill))):
            return known
        from_spare, _ = self._consult(spare, waybill)
        if not from_spare.empty:
            return from_spare
        return Tracking(failed=known.failed and from_spare.failed) if known.empty else known

    def _overdue(self, waybill: Waybill) -> bool:
        """Whether a parcel has been without events for longer than a new label would be."""
        now = self._home.clock()
        since = self._parcels.first_noted(digest("no events", waybill.number), now)
        return now - since >= _WAIT_FOR_FIRST_EVENT

    def _consult(self, service: TrackingService, waybill: Waybill) -> tuple[Tracking, bool]:
        """What a service knows, and whether it has just proved unable to serve the parcel."""
        key = _key(service, waybill)
        try:
            with self._home.locks.hold("parcel", key, patience=self._patience):
                return self._refreshed(key, service, waybill), False
        except (CarrierError, BusyError) as error:
            log.warning("%s did not track a parcel: %s", service.name, one_line(error))
            last = replace(self._parcels.read(key)[0], failed=True)
            return last, isinstance(error, CannotServeError)

    def _refreshed(self, key: str, service: TrackingService, waybill: Waybill) -> Tracking:
        last, tried_at = self._parcels.read(key)
        now = self._home.clock()
        if last.status == "delivered" or (tried_at and now - tried_at < service.rest(last)):
            return last
        service.check(waybill)
        # Noted first, so that a process that dies while it waits has still used up its try.
        self._parcels.note_try(key, now)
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
