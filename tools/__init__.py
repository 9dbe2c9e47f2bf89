"""The shop, and the tools over it and over memory."""

from regulars.tools.actions.action import Action
from regulars.tools.catalog.catalog import Catalog, Product, Variant
from regulars.tools.orders.shop import (
    Change,
    ChangeRefusedError,
    Customer,
    FullChange,
    Item,
    Line,
    Order,
    Payment,
    PaymentMethod,
    Shipment,
    Shop,
    TrackingEvent,
    WritableShop,
)

__all__ = [
    "Action",
    "Catalog",
    "Change",
    "ChangeRefusedError",
    "Customer",
    "FullChange",
    "Item",
    "Line",
    "Order",
    "Payment",
    "PaymentMethod",
    "Product",
    "Shipment",
    "Shop",
    "TrackingEvent",
    "Variant",
    "WritableShop",
]
