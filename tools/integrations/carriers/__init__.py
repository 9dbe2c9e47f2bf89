"""Following parcels through Kuaidi100 and 17TRACK."""

from regulars.tools.integrations.carriers.tracker import Tracker
from regulars.tools.integrations.carriers.tracking import ParcelStatus, Tracking

__all__ = ["ParcelStatus", "Tracker", "Tracking"]
