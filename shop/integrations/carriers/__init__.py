"""Parcel tracking through the services Kuaidi100 and 17TRACK."""

from regulars.shop.integrations.carriers.tracker import Tracker
from regulars.shop.integrations.carriers.tracking import ParcelStatus, Tracking

__all__ = ["ParcelStatus", "Tracker", "Tracking"]
