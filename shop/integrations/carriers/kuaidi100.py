"""A client of Kuaidi100's real-time tracking API."""

import hashlib
import json
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

import httpx

from regulars.shop.integrations.carriers.tracking import (
    DATA,
    CannotServeError,
    CarrierError,
    Tracking,
    Waybill,
    newest_first,
)
from regulars.shop.orders.shop import TrackingEvent
from regulars.text.resources import load_yaml
from regulars.text.words import storable

_CODES = load_yaml(DATA / "kuaidi100.yaml")
_STATUSES = {str(code): status for status, codes in _CODES["statuses"].items() for code in codes}
_NO_RESULT_YET = "500"


def sign(param: str, key: str, customer: str) -> str:
    """Return the signature of a request, computed as Kuaidi100 specifies."""
    return hashlib.md5((param + key + customer).encode(), usedforsecurity=False).hexdigest().upper()


class Kuaidi100:
    """Kuaidi100 as a `TrackingService`."""

    name = "Kuaidi100"

    def __init__(self, http: httpx.Client, url: str, customer: str, key: str) -> None:
        self._http = http
        self._url = url
        self._customer = customer
        self._key = key

    def rest(self, last: Tracking) -> timedelta:
        # A second query within 30 minutes locks the waybill. The 30 seconds allow for a slow one.
        return timedelta(minutes=30, seconds=30)

    def check(self, waybill: Waybill) -> None:
        if not 6 <= len(waybill.number) <= 32:
            raise CannotServeError("a waybill number has 6 to 32 characters; correct the order")
        if waybill.needs_phone and not waybill.phone:
            raise CannotServeError("this carrier needs the phone's last four digits; add the phone")

    def ask(self, waybill: Waybill) -> Tracking:
        fields = {"com": waybill.kuaidi100, "num": waybill.number, "resultv2": "4"}
        if waybill.needs_phone:
            fields["phone"] = waybill.phone
        param = json.dumps(fields, separators=(",", ":"))
        signature = sign(param, self._key, self._customer)
        form = {"customer": self._customer, "param": param, "sign": signature}
        body = self._http.post(self._url, data=form).raise_for_status().json()
        code = str(body.get("returnCode") or body["status"])
        if code == _NO_RESULT_YET:
            return Tracking()
        if code != "200":
            kind = CannotServeError if code in _CODES["cannot_serve"] else CarrierError
            raise kind(f"{_CODES['errors'].get(code, 'it refused')} (code {code})")
        rows = body.get("data") or []
        # Prefer the newest event's detailed code: it distinguishes a pickup locker from a van.
        codes = (rows[0].get("statusCode") if rows else None, body.get("state"))
        status = next((_STATUSES[str(c)] for c in codes if str(c) in _STATUSES), None)
        return Tracking(status, newest_first(filter(None, map(_event, rows))))


def _event(row: dict[str, Any]) -> TrackingEvent | None:
    time, text = row.get("ftime") or row.get("time"), row.get("context")
    if not (time and text):
        return None
    at = datetime.fromisoformat(time)
    zone = at.tzinfo or ZoneInfo("Asia/Shanghai")
    return TrackingEvent(at=at.replace(tzinfo=zone), text=storable(text))
