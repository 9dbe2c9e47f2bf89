"""The shop, and the tools over it and over memory."""

from regulars.tools.catalog.catalog import Catalog, Product, Variant
from regulars.tools.orders.shop import (
    Change,
    ChangeRefusedError,
    Item,
    Order,
    Shipment,
    Shop,
    TrackingEvent,
    WritableShop,
)

__all__ = [
    "Catalog",
    "Change",
    "ChangeRefusedError",
    "Item",
    "Order",
    "Product",
    "Shipment",
    "Shop",
    "TrackingEvent",
    "Variant",
    "WritableShop",
]
