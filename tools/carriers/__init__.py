"""Following parcels through Kuaidi100 and 17TRACK."""

from regulars.tools.carriers.tracker import Tracker
from regulars.tools.carriers.tracking import ParcelStatus, Tracking

__all__ = ["ParcelStatus", "Tracker", "Tracking"]
