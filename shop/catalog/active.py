"""Which catalogue customers are shown."""

from collections.abc import Callable

from regulars.shop.catalog.catalog import Catalog
from regulars.shop.catalog.sql_catalog import SqlCatalog
from regulars.storage.errors import RegularsError


class ActiveCatalog:
    """The `live` catalogue of a host or of Shopify if there is one, or else the `stored` files."""

    def __init__(self, stored: SqlCatalog, live: Callable[[], Catalog | None]) -> None:
        self.stored = stored
        self._live = live

    def get(self) -> Catalog:
        live = self._live()
        return self.stored if live is None else live

    def is_live(self) -> bool:
        return self._live() is not None

    def has_products(self) -> bool:
        """Whether there is anything to search. A catalogue that cannot be reached now counts."""
        try:
            return self.is_live() or self.stored.has_any()
        except RegularsError:
            return True
