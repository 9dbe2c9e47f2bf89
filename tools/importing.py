"""Reading a merchant's order exports without saving them."""

from regulars.shop.importing.options import Options
from regulars.shop.importing.orders.importer import read_exports

__all__ = ["Options", "read_exports"]
