"""The shop, and the tools over it and over memory."""

from regulars.tools.shop import Item, Order, Shipment, Shop, TrackingEvent

__all__ = ["Item", "Order", "Shipment", "Shop", "TrackingEvent"]
