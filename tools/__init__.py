"""The tools that a model can call, and the public types that a host needs for its own shop."""

from regulars.shop.actions.action import Action
from regulars.shop.catalog.catalog import Catalog, Product, Variant
from regulars.shop.orders.shop import (
    Change,
    ChangeRefusedError,
    Customer,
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
