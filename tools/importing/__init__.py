"""Reading a merchant's order exports without saving them."""

from regulars.tools.importing.importer import read_exports
from regulars.tools.importing.options import Options

__all__ = ["Options", "read_exports"]
