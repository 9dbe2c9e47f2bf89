"""A client of 17TRACK, which tracks a number only after it has been registered."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any

import httpx

from regulars.shop.integrations.carriers.rate_limit import RateLimit
from regulars.shop.integrations.carriers.tracking import (
    DATA,
    CarrierError,
    Tracking,
    Waybill,
    newest_first,
)
from regulars.shop.orders.shop import TrackingEvent
from regulars.text.resources import load_yaml
from regulars.text.words import storable

Json = dict[str, Any]

_CODES = load_yaml(DATA / "track17.yaml")
_STATUSES = {name: status for status, names in _CODES["statuses"].items() for name in names}
_COUNTRY_AND_POSTCODE_NEEDED = -18010018
_POSTCODE_NEEDED = -18010019
_PHONE_NEEDED = -18010020
_ALREADY_REGISTERED = -18019901
_NOT_REGISTERED = -18019902
_NO_DATA_YET = -18019909
_NO_SUCH_CARRIER = -18019910


class Track17:
    """17TRACK as a `TrackingService`."""

    name = "17TRACK"

    def __init__(
        self,
        http: httpx.Client,
        url: str,
        key: str,
        pace: RateLimit,
        sleep: Callable[[float], None],
    ) -> None:
        self._http = http
        self._url = url.rstrip("/")
        self._key = key
        self._pace = pace
        self._sleep = sleep

    def rest(self, last: Tracking) -> timedelta:
        return timedelta(minutes=1 if last.failed or last.empty else 10)

    def check(self, waybill: Waybill) -> None:
        if not (self._key.isascii() and self._key.isprintable()):
            raise CarrierError("REGULARS_TRACK17_KEY has stray characters; paste it again")

    def ask(self, waybill: Waybill) -> Tracking:
        code, entry = self._call("gettrackinfo", number=waybill.number)
        if code == _NOT_REGISTERED:
            self._register(waybill)
            code, entry = self._call("gettrackinfo", number=waybill.number)
        if code in (_NOT_REGISTERED, _NO_DATA_YET):
            return Tracking()
        if code:
            raise _error_for(code)
        return _tracking(entry.get("track_info") or {})

    def _register(self, waybill: Waybill) -> None:
        """Register a number, adding the recipient's details only if 17TRACK asks for them.

        Retrying is free: a rejected registration costs no credit.
        """
        entry: Json = {"number": waybill.number}
        if waybill.track17:
            entry["carrier"] = waybill.track17
        while True:
            code, _ = self._call("register", **entry)
            if code in (0, _ALREADY_REGISTERED):
                return
            amended = _fix_rejected_entry(entry, code, waybill)
            if amended == entry and code == _PHONE_NEEDED and waybill.phone:
                raise CarrierError(
                    "this carrier needs the whole phone number, which is never sent; register the"
                    f" number on 17TRACK's site (code {code})"
                )
            if amended == entry:
                raise _error_for(code)
            entry = amended

    def _call(self, action: str, **entry: str | int) -> tuple[int, Json]:
        """Call the API about one number, and return (0, its entry) or (an error code, {}).

        The response's top-level code can be 0 even when the number is rejected.
        """
        reply = self._post(action, entry)
        if reply.status_code == 429:
            self._sleep(1)
            reply = self._post(action, entry)
        if reply.status_code in (401, 403):
            raise CarrierError("it refused the key or this address; check REGULARS_TRACK17_KEY")
        body = reply.raise_for_status().json()
        data = body.get("data") or {}
        if body["code"]:
            return int(body["code"]), {}
        if data.get("accepted"):
            return 0, data["accepted"][0]
        errors = data.get("errors") or [data["rejected"][0]["error"]]
        return int(errors[0]["code"]), {}

    def _post(self, action: str, entry: Json) -> httpx.Response:
        self._pace.wait()
        return self._http.post(
            f"{self._url}/{action}", json=[entry], headers={"17token": self._key}
        )


def _fix_rejected_entry(entry: Json, code: int, waybill: Waybill) -> Json:
    """Return the entry changed as the error asks, or unchanged if the order lacks the details."""
    if code == _NO_SUCH_CARRIER:
        return {name: value for name, value in entry.items() if name != "carrier"}
    postcode = {"destination_postal_code": waybill.postcode}
    wanted = {
        _COUNTRY_AND_POSTCODE_NEEDED: postcode | {"destination_country": waybill.country},
        _POSTCODE_NEEDED: postcode,
        _PHONE_NEEDED: {"phone_number_last_4": waybill.phone},
    }.get(code, {})
    return entry | wanted if all(wanted.values()) else entry


def _error_for(code: int) -> CarrierError:
    return CarrierError(f"{_CODES['errors'].get(code, 'it refused')} (code {code})")


def _tracking(info: Json) -> Tracking:
    latest = info.get("latest_status") or {}
    status = _STATUSES.get(latest.get("sub_status")) or _STATUSES.get(latest.get("status"))
    providers = (info.get("tracking") or {}).get("providers") or []
    rows = [row for provider in providers for row in provider.get("events") or []]
    events = map(_event, rows or [info.get("latest_event") or {}])
    return Tracking(status, newest_first(filter(None, events)))


def _event(row: Json) -> TrackingEvent | None:
    at, text = row.get("time_iso") or row.get("time_utc"), row.get("description")
    if not (at and text):
        return None
    # Give the location only in transit. At the end it can be the recipient's address.
    if row.get("location") and (row.get("sub_status") or "").startswith("InTransit"):
        text = f"{text} ({row['location']})"
    return TrackingEvent(at=at, text=storable(text))
