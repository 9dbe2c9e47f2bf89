"""Choosing between the shop's live catalogue and the products imported from files."""

from collections.abc import Callable

from regulars.shop.catalog.catalog import Catalog
from regulars.shop.catalog.sql_catalog import SqlCatalog
from regulars.storage.errors import RegularsError


class ActiveCatalog:
    """The catalogue that customers are shown.

    It is the `live` one of a host or of Shopify if there is one, or else the `stored` products.
    """

    def __init__(self, stored: SqlCatalog, live: Callable[[], Catalog | None]) -> None:
        self.stored = stored
        self._live = live

    def get(self) -> Catalog:
        live = self._live()
        return self.stored if live is None else live

    def is_live(self) -> bool:
        return self._live() is not None

    def has_products(self) -> bool:
        """Return whether there is anything to search.

        An unreachable live catalogue counts as yes.
        """
        try:
            return self.is_live() or self.stored.has_any()
        except RegularsError:
            return True
