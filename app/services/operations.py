"""Operations on the whole home that the web needs: health checks, counts and bulk imports."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from regulars.memory.learning.dropped import dropped_counts
from regulars.shop.catalog.stock_levels import StockLevel, set_stock
from regulars.shop.demo import serves_demo
from regulars.storage.database.marks import random_mark
from regulars.storage.home import Home

if TYPE_CHECKING:
    from regulars.shop.importing.options import Options
    from regulars.shop.importing.orders.importer import Summary


class Operations:
    """Gives routes these operations, so that they need no access to the `Home` itself."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def serves_demo(self) -> bool:
        return serves_demo(self._home)

    def check_database(self) -> None:
        self._home.check_health()

    def failing_jobs(self) -> int:
        return len(self._home.jobs.failing())

    def dropped_from_learning(self) -> dict[str, int]:
        """Count, by reason, what the model proposed to remember and memory rejected."""
        return dropped_counts(self._home)

    def shared_secret(self, name: str) -> str:
        """Return a random value, stored under `name`, that all servers on the home share."""
        return random_mark(self._home.database, name)

    def import_orders(self, files: Sequence[Path], options: "Options") -> "Summary":
        from regulars.shop.importing.orders.importer import (
            import_orders,  # most runs import nothing
        )

        return import_orders(self._home, files, options)

    def set_stock(self, levels: Sequence[StockLevel]) -> int:
        return set_stock(self._home, levels)
