"""Choosing a tracking service for a parcel, and asking it no more often than it allows."""

import logging
import time
from collections.abc import Callable
from dataclasses import replace

import httpx

from regulars.storage.errors import BusyError, SettingsError, one_line
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.tools.integrations.carriers.kuaidi100 import Kuaidi100
from regulars.tools.integrations.carriers.pace import Pace
from regulars.tools.integrations.carriers.parcels import Parcels
from regulars.tools.integrations.carriers.track17 import Track17
from regulars.tools.integrations.carriers.tracking import (
    CarrierError,
    Service,
    Tracking,
    Waybill,
    newest_first,
)
from regulars.tools.integrations.carriers.waybills import waybill_of
from regulars.tools.orders.shop import Shipment
from regulars.tools.settings import ShopSettings

log = logging.getLogger(__name__)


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
        self._kuaidi100: Service | None = None
        self._track17: Service | None = None
        if not (key or settings.track17_key):
            return
        self._http = http = httpx.Client(timeout=settings.service_timeout)
        if customer and key:
            secret = key.get_secret_value().strip()
            self._kuaidi100 = Kuaidi100(http, settings.kuaidi100_url, customer.strip(), secret)
        if settings.track17_key:
            pace = Pace(home, "17track", 3, settings.service_timeout, sleep)
            secret = settings.track17_key.get_secret_value().strip()
            self._track17 = Track17(http, settings.track17_url, secret, pace, sleep)

    def close(self) -> None:
        if self._http:
            self._http.close()

    def follow(self, shipment: Shipment, phone: str | None) -> Tracking:
        """Where a parcel is.

        Never raises for a carrier's failure. `phone` is the recipient's, which some need.
        """
        own = newest_first(shipment.events)
        waybill = waybill_of(shipment, phone)
        service = (self._kuaidi100 if waybill.carrier else None) or self._track17
        if not (service and waybill.number):
            return Tracking(events=own)
        key = digest(service.name, waybill.carrier or "", waybill.number)
        try:
            with self._home.locks.hold("parcel", key, patience=self._patience):
                known = self._refreshed(key, service, waybill)
        except (CarrierError, BusyError) as error:
            log.warning("%s did not track a parcel: %s", service.name, one_line(error))
            known = replace(self._parcels.read(key)[0], failed=True)
        return Tracking(events=own, failed=known.failed) if known.empty else known

    def _refreshed(self, key: str, service: Service, waybill: Waybill) -> Tracking:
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


def _ask(service: Service, waybill: Waybill) -> Tracking:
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
