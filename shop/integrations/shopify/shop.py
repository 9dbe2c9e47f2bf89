"""Finding and changing orders in a Shopify shop."""

import logging
import re
import time
from collections.abc import Callable
from itertools import islice

from regulars.shop.integrations.shopify.access import Access, shop_url
from regulars.shop.integrations.shopify.addresses import parse_address, written
from regulars.shop.integrations.shopify.admin import Admin, Json, quoted
from regulars.shop.integrations.shopify.catalog import ShopifyCatalog
from regulars.shop.integrations.shopify.changes import can_request_return, make, variables_for
from regulars.shop.integrations.shopify.orders import email_of, order_of
from regulars.shop.orders.shop import (
    Change,
    ChangeRefusedError,
    Customer,
    Order,
    normalize_order_id,
)
from regulars.shop.settings import ShopSettings
from regulars.storage.clock import Clock, now
from regulars.storage.errors import RegularsError, SettingsError, one_line
from regulars.text.words import normalize_unicode, storable

log = logging.getLogger(__name__)

_MOST_ORDERS = 250
_MOST_NAMESAKES = 50
_LISTED_IN_SEARCH = 5  # of an order's fulfillments, and of its transactions
_CUSTOMER_NUMBER = re.compile(r"[0-9]{1,19}")
_SCOPES = {"cancel": "write_orders", "address": "write_orders", "return": "write_returns"}


class ShopifyShop:
    keeps_payment_methods = False
    lines_have_tags = False
    """A line has none if its product was deleted, or the app may not read products."""

    def __init__(self, admin: Admin, change_kinds: frozenset[str]) -> None:
        self._admin = admin
        self.change_kinds = change_kinds
        self._scopes: frozenset[str] | None = None

    def close(self) -> None:
        self._admin.close()

    def list_orders(self, customer_id: str) -> list[Order]:
        if _CUSTOMER_NUMBER.fullmatch(customer_id):
            found = self._search(f"customer_id:{customer_id}", _MOST_ORDERS, customer=True)
            own = {"id": f"gid://shopify/Customer/{customer_id}"}
            return [self._whole(node, customer_id) for node in found if node["customer"] == own]
        if "@" not in customer_id:
            return []
        email = customer_id.strip().lower()
        found = self._search(f"email:{quoted(email)}", _MOST_ORDERS)
        return [self._whole(node) for node in found if email_of(node) == email]

    def get_order(self, order_id: str) -> Order | None:
        node = self._find(order_id)
        return self._whole(node) if node else None

    def customer_account(self, customer_id: str) -> Customer | None:
        """The account with this email or number, if the app may read customers."""
        if _CUSTOMER_NUMBER.fullmatch(customer_id):
            identifier = {"id": f"gid://shopify/Customer/{customer_id}"}
        elif "@" in customer_id:
            customer_id = storable(customer_id).strip().lower()
            identifier = {"emailAddress": customer_id}
        else:
            return None
        if not self._may_read("customers"):
            return None
        node = self._admin.query("customer", identifier=identifier)["customer"]
        if node is None:
            return None
        address = written(node["defaultAddress"] or {})
        return Customer(id=customer_id, address=address, tags=node["tags"])

    def accepts(self, change: Change) -> bool:
        if change.kind not in self.change_kinds:
            return False
        if change.kind == "address":
            return parse_address(change.address or "") is not None
        if change.kind == "return":
            order = self.get_order(change.order_id)
            return order is not None and can_request_return(change, order)
        return True

    def apply(self, change: Change) -> None:
        try:
            if not self.accepts(change):
                raise ChangeRefusedError("This change is left to staff (REGULARS_SHOPIFY_CHANGES).")
            if not (order := self._find(change.order_id)):
                raise ChangeRefusedError(f"Shopify shows no order {change.order_id}.")
            variables = variables_for(self._admin, change, order)
        except ChangeRefusedError:
            raise
        except Exception as error:
            raise ChangeRefusedError(f"Nothing was changed: {one_line(error)}") from error
        make(self._admin, change, variables)

    @property
    def sees_days(self) -> int | None:
        """How far back orders are visible, or None for no limit. The first use asks Shopify."""
        if self._scopes is None:
            try:
                self._introduce()
            except RegularsError as error:
                log.warning("Shopify's scopes are unknown: %s", one_line(error))
        return None if "read_all_orders" in (self._scopes or ()) else 60

    def catalog(self) -> ShopifyCatalog | None:
        """The shop's products, if the app may read them. The first use asks Shopify."""
        return ShopifyCatalog(self._admin) if self._may_read("products") else None

    def check(self) -> str:
        """One line on what works. Raises a `RegularsError` that says what does not."""
        name, scopes = self._introduce()
        if not scopes & {"read_orders", "write_orders"}:
            raise SettingsError("The Shopify app lacks the scope read_orders. Grant it.")
        for kind in sorted(self.change_kinds):
            if _SCOPES[kind] not in scopes:
                raise SettingsError(
                    f"REGULARS_SHOPIFY_CHANGES has {kind}, but the Shopify app lacks the scope"
                    f" {_SCOPES[kind]}. Grant it."
                )
        # Customers' details need an approval that the scopes do not show.
        self._search("", 1)
        seen = f"orders of the last {self.sees_days} days" if self.sees_days else "all orders"
        changes = ", ".join(sorted(self.change_kinds)) or "none"
        seen += ", and products" if self.catalog() else ""
        return f"{name} at {self._admin.url}; sees {seen}; direct changes: {changes}"

    def _introduce(self) -> tuple[str, frozenset[str]]:
        data = self._admin.query("shop")
        self._scopes = frozenset(
            scope["handle"] for scope in data["currentAppInstallation"]["accessScopes"]
        )
        return data["shop"]["name"], self._scopes

    def _may_read(self, what: str) -> bool:
        scopes = self._introduce()[1] if self._scopes is None else self._scopes
        return bool(scopes & {f"read_{what}", f"write_{what}"})

    def _find(self, order_id: str) -> Json | None:
        number = normalize_unicode(order_id).strip().lstrip("#")
        if not number:
            return None
        search = f"name:{quoted('#' + number)} OR name:{quoted(number)}"
        found = self._search(search, _MOST_NAMESAKES)
        alike = [
            node for node in found if normalize_order_id(node["name"]) == normalize_order_id(number)
        ]
        exact = [node for node in alike if node["name"] == order_id.strip()]
        return next(iter(exact or alike), None)

    def _search(self, search: str, most: int, *, customer: bool = False) -> list[Json]:
        found = self._admin.nodes(
            "orders",
            "orders",
            search=search,
            customer=customer,
            products=self._may_read("products"),
            listed=_LISTED_IN_SEARCH,
        )
        try:
            return list(islice(found, most))
        except SettingsError:
            # A scope may have been withdrawn, and the next search must not ask for its fields.
            self._introduce()
            raise

    def _whole(self, node: Json, customer_id: str | None = None) -> Order:
        """The order, with all its lines, parcels and transactions.

        A search carries only the start of a long order, to stay under the cost cap.
        """
        lines = node["lineItems"]
        if lines["pageInfo"]["hasNextPage"]:
            after, products = lines["pageInfo"]["endCursor"], self._may_read("products")
            lines["nodes"] += self._admin.nodes(
                "line_items", "order.lineItems", id=node["id"], after=after, products=products
            )
        for name in ("fulfillments", "transactions"):
            if len(node[name]) >= _LISTED_IN_SEARCH:
                node |= self._admin.query(name, id=node["id"])["order"] or {}
        return order_of(node, customer_id)


def open_shopify(
    settings: ShopSettings, *, clock: Clock = now, sleep: Callable[[float], None] = time.sleep
) -> ShopifyShop | None:
    """The shop that the settings name.

    None if no shop is set. Shopify is first asked when the shop is used.
    """
    if not settings.shopify_shop:
        return None
    url, access = shop_url(settings.shopify_shop), Access(settings, clock)
    admin = Admin(url, access, settings.service_timeout, sleep)
    return ShopifyShop(admin, settings.shopify_changes)
