"""Reading the products in a `db.json` of tau2-bench's retail domain."""

import json
from collections.abc import Callable
from decimal import Decimal
from typing import Any

from pydantic import ValidationError

from regulars.shop.catalog.catalog import Product, Variant
from regulars.storage.errors import InputError, one_line
from regulars.text.locales import Message


def tau2_products(name: str, text: str, skip: Callable[[Message], object]) -> list[Product]:
    """Parse the products from JSON `text`.

    `skip` is called with the other keys, which are ignored.
    """
    try:
        data = json.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError) as error:
        raise InputError(
            Message("error.products.invalid_json", file=name, cause=one_line(error))
        ) from None
    try:
        products = [_product(row) for row in data["products"].values()]
    except (KeyError, TypeError, AttributeError, ArithmeticError, ValidationError):
        raise InputError(Message("error.products.other_json", file=name)) from None
    if others := [key for key in data if key != "products"]:
        skip(Message("error.skipped.json_keys", keys=others))
    return products


def _product(row: dict[str, Any]) -> Product:
    variants = [
        Variant(
            id=variant["item_id"],
            options=variant["options"],
            price=Decimal(variant["price"]).quantize(Decimal("0.01")),
            available=variant["available"],
        )
        for variant in row["variants"].values()
    ]
    return Product(id=row["product_id"], name=row["name"], variants=(*variants,), currency="USD")
