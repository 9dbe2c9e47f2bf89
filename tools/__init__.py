"""The shop, and the tools over it and over memory."""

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
    "Change",
    "ChangeRefusedError",
    "Item",
    "Order",
    "Shipment",
    "Shop",
    "TrackingEvent",
    "WritableShop",
]
