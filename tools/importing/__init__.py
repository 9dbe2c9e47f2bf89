"""Importing a merchant's order exports."""

from regulars.tools.importing.importer import Progress, Source, Summary, import_orders, read_exports
from regulars.tools.importing.options import Options

__all__ = ["Options", "Progress", "Source", "Summary", "import_orders", "read_exports"]
