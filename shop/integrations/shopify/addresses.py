"""Converting between an address as text and Shopify's address fields, without guessing."""

import re
from pathlib import Path

from regulars.text.resources import load_yaml
from regulars.text.words import normalize_unicode

_COUNTRIES = load_yaml(Path(__file__).parent / "data" / "countries.yaml")
_STREET = re.compile(r"\d[\w/-]* (?>.*[^\W\d]).*|p\.? ?o\.? box \d+", re.IGNORECASE)
_UNIT = re.compile(
    r"(?:(?:apt|apartment|suite|ste|unit|floor|fl|level|room|rm|building|bldg)\b\.? ?#?|# ?)[\w-]+"
    r"|\d+(?:st|nd|rd|th) floor",
    re.IGNORECASE,
)
_CITY = re.compile(r"[^\W\d_](?:[^\W\d_]|[ .'’-])+")


def parse_address(text: str) -> dict[str, str] | None:
    """Parse "street[, unit], city, region postcode[, country]" into Shopify's fields.

    Return None if the text has any other form.
    """
    pieces = re.split(r"[,\n]", normalize_unicode(text).strip().rstrip(".。"))
    parts = [" ".join(piece.split()) for piece in pieces if piece.strip()]
    if len(parts) < 3 or any(len(part) > 255 for part in parts):
        return None
    street, *rest = parts
    unit = rest.pop(0) if _UNIT.fullmatch(rest[0]) else ""
    city, *tail = rest
    region = _region(" ".join(tail).upper().replace(".", ""))
    if region and _STREET.fullmatch(street) and _CITY.fullmatch(city):
        return {"address1": street, "address2": unit, "city": city} | region
    return None


def format_address(address: dict[str, str | None]) -> str | None:
    """Format Shopify's address fields as one line. None if they are all empty."""
    region = " ".join(filter(None, map(address.get, ("provinceCode", "zip"))))
    lines = map(address.get, ("address1", "address2", "city"))
    return ", ".join(filter(None, [*lines, region, address.get("countryCodeV2")])) or None


def _region(text: str) -> dict[str, str] | None:
    """Parse the region, postcode and country at the end of an address, such as "OR 97201 US".

    The supported countries' postcodes differ in form, so at most one country fits.
    """
    for country, rules in _COUNTRIES.items():
        names = "|".join([country, *rules["names"]])
        if match := re.fullmatch(rf"(.+?) ({rules['postcode']})(?: (?:{names}))?", text):
            for code, name in rules["regions"].items():
                if match[1] in (code, name.upper()):
                    return {"provinceCode": code, "zip": match[2], "countryCode": country}
    return None
