"""Turning a shop's shipment into the `Waybill` that tracking services need."""

import re
from dataclasses import dataclass, replace

from regulars.shop.integrations.carriers.destinations import destination_of
from regulars.shop.integrations.carriers.phones import last_four
from regulars.shop.integrations.carriers.tracking import DATA, Waybill
from regulars.shop.orders.shop import Order, Shipment, normalize_order_id
from regulars.text.resources import load_yaml
from regulars.text.words import normalize_text, storable


@dataclass(frozen=True)
class Carrier:
    """A carrier, from a row of `carriers.yaml`."""

    names: list[str]
    number: str | None = None
    """A regular expression for its tracking numbers."""
    needs_phone: bool = False
    kuaidi100: str | None = None
    """Kuaidi100's code for it. The `_abroad` codes are for parcels that cross a border."""
    kuaidi100_abroad: str | None = None
    track17: int | None = None
    """17TRACK's code for it."""
    track17_abroad: int | None = None


_TABLE = load_yaml(DATA / "carriers.yaml")
_CARRIERS = [Carrier(**row) for row in _TABLE["carriers"]]
_CARRIERS_BY_NAME = {name: one for one in _CARRIERS for name in (*one.names, one.kuaidi100) if name}
_UNKNOWN = Carrier(names=[])
_NAME_SUFFIX = re.compile(f"(?:{'|'.join(_TABLE['endings'])}){{1,4}}$")
# The Universal Postal Union's S10 format, such as EA123456789CN. It ends in the issuing country.
_POSTAL_NUMBER = re.compile(r"[A-Z]{2}[0-9]{9}[A-Z]{2}")


def waybill_of(shipment: Shipment, order: Order) -> Waybill:
    """Build a shipment's waybill, identifying its carrier by name or else by tracking number."""
    number = "".join(normalize_order_id(storable(shipment.number)).upper().split())
    carrier = _by_name(shipment.carrier or "") or _by_number(number) or _UNKNOWN
    country, postcode = destination_of(order)
    waybill = Waybill(
        number=number,
        kuaidi100=carrier.kuaidi100,
        track17=carrier.track17,
        needs_phone=carrier.needs_phone,
        phone=last_four(order.phone or ""),
        country=country,
        postcode=postcode,
    )
    if _POSTAL_NUMBER.fullmatch(number) and not (number.endswith("CN") and country == "CN"):
        return _as_international_post(waybill, carrier)
    leaves_china = bool(country or order.country) and country != "CN"
    if carrier.kuaidi100 and leaves_china:
        return replace(waybill, track17=carrier.track17_abroad)
    return waybill


def _as_international_post(waybill: Waybill, carrier: Carrier) -> Waybill:
    """Adjust a waybill for international post.

    Its number identifies the issuing post office more reliably than a Chinese carrier's name.
    """
    issuer = _by_number(waybill.number) or _UNKNOWN
    return replace(
        waybill,
        kuaidi100=issuer.kuaidi100_abroad or carrier.kuaidi100_abroad,
        track17=issuer.track17 if carrier.kuaidi100 else carrier.track17,
        needs_phone=False,
        is_international_post=True,
    )


def _by_name(name: str) -> Carrier | None:
    # Whole names only: 中通快运 and "Japan Post EMS" are not 中通 and EMS.
    whole = re.sub(r"\W", "", normalize_text(name))
    unbracketed = re.sub(r"\(.{0,60}?\)|\W", "", normalize_text(name))
    return (
        _CARRIERS_BY_NAME.get(whole)
        or _CARRIERS_BY_NAME.get(unbracketed)
        or _CARRIERS_BY_NAME.get(_NAME_SUFFIX.sub("", unbracketed))
    )


def _by_number(number: str) -> Carrier | None:
    return next((one for one in _CARRIERS if one.number and re.fullmatch(one.number, number)), None)
