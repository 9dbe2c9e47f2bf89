"""A shop's shipment as the tracking services want it: number, carrier code and phone digits."""

import re
import unicodedata

from regulars.memory.language.resources import load_yaml
from regulars.memory.language.words import plain, storable
from regulars.tools.integrations.carriers.tracking import DATA, Waybill
from regulars.tools.orders.shop import Shipment, loose

_TABLE = load_yaml(DATA / "carriers.yaml")
_CARRIERS = _TABLE["carriers"]
_ENDING = re.compile(f"(?:{'|'.join(_TABLE['endings'])})+$")


def waybill_of(shipment: Shipment, phone: str | None) -> Waybill:
    number = "".join(loose(storable(shipment.number)).upper().split())
    carrier = _by_name(shipment.carrier or "") or _by_number(number)
    return Waybill(number, carrier, _last_four(phone or ""))


def needs_phone(waybill: Waybill) -> bool:
    return bool(_CARRIERS.get(waybill.carrier, {}).get("needs_phone"))


def _by_name(name: str) -> str | None:
    # Whole names only: 中通快运 and "Japan Post EMS" are not 中通 and EMS.
    short = _ENDING.sub("", re.sub(r"\(.*?\)|\W", "", plain(name)))
    return next((code for code, c in _CARRIERS.items() if short in (code, *c["names"])), None)


def _by_number(number: str) -> str | None:
    shapes = ((code, carrier.get("number")) for code, carrier in _CARRIERS.items())
    return next((code for code, shape in shapes if shape and re.fullmatch(shape, number)), None)


def _last_four(phone: str) -> str | None:
    """A phone's last four digits.

    Of a relay number (17000000000-1234) these are its extension, which is what carriers want. None
    if a mask hides any of them.
    """
    digits = re.sub(r"[\s().\[\]-]", "", unicodedata.normalize("NFKC", phone))
    found = re.search(r"[0-9]{4}$", digits)
    return found[0] if found else None
