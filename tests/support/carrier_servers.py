"""Kuaidi100 and 17TRACK on loopback, with their signatures, error codes and rate rules."""

import hashlib
import json
from datetime import UTC, datetime, timedelta
from urllib.parse import parse_qsl

from tests.support.loopback import Fault, Loopback

CUSTOMER = "CUSTOMER"
KEY = "kuaidi-secret"
TOKEN = "track17-secret"
HOME_ADDRESS = "9 Private Lane"
_MISSING_FIELD = {
    "phone_number_last_4": -18010020,
    "phone_number": -18010020,
    "destination_country": -18010018,
    "destination_postal_code": -18010019,
    "ship_date": -18010022,
}


def kuaidi100_error(code):
    return Fault(200, {"result": False, "returnCode": str(code), "message": "失败"})


def track17_error(code):
    rejected = [{"number": "", "error": {"code": code, "message": "rejected"}}]
    return Fault(200, {"code": 0, "data": {"accepted": [], "rejected": rejected}})


class Kuaidi100Server(Loopback):
    """Its one operation is "query". `locked` holds the waybills that were asked for too often."""

    def __init__(self, clock=lambda: datetime.now(UTC)):
        super().__init__()
        self.clock = clock
        self.requests = []
        self.locked = set()
        self._parcels = {}
        self._asked = {}

    def settings(self):
        url = f"{self.url}/poll/query.do"
        return {"kuaidi100_url": url, "kuaidi100_customer": CUSTOMER, "kuaidi100_key": KEY}

    def add(self, com, number, *events, state="0", fine=None, phone=None):
        """An event is ("2027-03-01 10:00:00", text). Give the newest first."""
        data = [{"time": at, "ftime": at, "context": t, "statusCode": fine} for at, t in events]
        reply = {"message": "ok", "status": "200", "nu": number, "com": com, "state": state}
        self._parcels[com, number] = phone, reply | {"data": data}

    def answer(self, path, headers, body):
        form = dict(parse_qsl(body))
        param = json.loads(form["param"])
        self.requests.append(param)
        waybill, now = (param["com"], param["num"]), self.clock()
        if waybill in self._asked and now - self._asked[waybill] < timedelta(minutes=30):
            self.locked.add(waybill)
        self._asked[waybill] = now
        return self.unless_faulty("query", lambda: (200, self._query(form, param, waybill)))

    def _query(self, form, param, waybill):
        signature = hashlib.md5(f"{form['param']}{KEY}{CUSTOMER}".encode()).hexdigest().upper()
        if (form["sign"], form["customer"]) != (signature, CUSTOMER):
            return kuaidi100_error(503).body
        if waybill not in self._parcels or waybill in self.locked:
            return kuaidi100_error(500).body
        phone, reply = self._parcels[waybill]
        if param["com"] in ("shunfeng", "shunfengkuaiyun", "zhongtong"):
            given = param.get("phone") or ""
            if len(given) < 4 or not (phone or given).endswith(given):
                return kuaidi100_error(408).body
        return reply


class Track17Server(Loopback):
    """Its operations are "gettrackinfo" and "register". `too_fast` counts its own 429s.

    `registered` maps each number to the entry that was accepted, at the price of one credit.
    """

    def __init__(self, clock=lambda: datetime.now(UTC)):
        super().__init__()
        self.clock = clock
        self.requests = []
        self.registered = {}
        self.retired_carriers = set()
        self.too_fast = 0
        self._parcels = {}
        self._times = []

    def settings(self):
        return {"track17_url": f"{self.url}/track/v2.4", "track17_key": TOKEN}

    def add(self, number, *events, status="InTransit", sub_status=None, carrier=None, **needs):
        """An event is (ISO time, text). With none, the carrier has no data yet.

        A number with a `carrier` cannot be detected, and has no data under any other key. `needs`
        are the fields that the carrier requires, with their right values.
        """
        fine = sub_status or f"{status}_Other"
        place = HOME_ADDRESS if status == "Delivered" else "Memphis"
        rows = [
            {"time_iso": at, "description": text, "location": place, "sub_status": fine}
            for at, text in events
        ]
        info = {
            "latest_status": {"status": status, "sub_status": fine},
            "latest_event": rows[0] if rows else None,
            "tracking": {"providers": [{"provider": {"name": "UPS"}, "events": rows}]},
            "shipping_info": {"recipient_address": {"street": HOME_ADDRESS}},
        }
        self._parcels[number] = carrier, needs, info

    def answer(self, path, headers, body):
        operation, now = path.removeprefix("/track/v2.4/"), self.clock()
        [entry] = json.loads(body)
        self.requests.append(operation)
        self._times = [at for at in self._times if now - at < timedelta(seconds=1)] + [now]
        if len(self._times) > 3:
            self.too_fast += 1
            return 429, "Too Many Requests"
        if headers["17token"] != TOKEN:
            return 401, {"code": 401, "data": {"errors": [{"code": -18010002}]}}
        run = {"register": self._register, "gettrackinfo": self._read}[operation]
        return self.unless_faulty(operation, lambda: (200, run(**entry)))

    def _register(self, number, **entry):
        if number in self.registered:
            return track17_error(-18019901).body
        carrier, needs, _ = self._parcels.get(number, ("unknown", {}, None))
        if "carrier" in entry:
            if not isinstance(entry["carrier"], int) or entry["carrier"] in self.retired_carriers:
                return track17_error(-18019910).body
        elif carrier:
            return track17_error(-18019903).body
        for field in needs:
            if not entry.get(field):
                return track17_error(_MISSING_FIELD[field]).body
        self.registered[number] = entry
        return _accepted(number=number)

    def _read(self, number):
        if number not in self.registered:
            return track17_error(-18019902).body
        carrier, needs, info = self._parcels.get(number, (None, {}, {"latest_event": None}))
        right = needs | ({"carrier": carrier} if carrier else {})
        if not (info["latest_event"] and right.items() <= self.registered[number].items()):
            return track17_error(-18019909).body
        return _accepted(number=number, track_info=info)


def _accepted(**entry):
    return {"code": 0, "data": {"accepted": [entry], "rejected": []}}
