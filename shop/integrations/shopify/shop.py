"""Finding and changing orders in a Shopify shop."""

import logging
import re
import time
from collections.abc import Callable
from itertools import islice

from regulars.shop.integrations.shopify.access import AccessTokens, shop_url
from regulars.shop.integrations.shopify.addresses import format_address, parse_address
from regulars.shop.integrations.shopify.admin import VERSION, AdminClient, Json, quoted
from regulars.shop.integrations.shopify.catalog import ShopifyCatalog
from regulars.shop.integrations.shopify.changes import (
    can_request_return,
    send_change,
    variables_for,
)
from regulars.shop.integrations.shopify.orders import email_of, is_unshipped, order_of
from regulars.shop.integrations.shopify.returns import has_returns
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

_MAX_ORDERS = 250
_MAX_NAME_MATCHES = 50
_LISTED_IN_SEARCH = 5  # how many of an order's fulfillments, and transactions, a search gets
_CUSTOMER_NUMBER = re.compile(r"[0-9]{1,19}")
_SCOPES = {"cancel": "write_orders", "address": "write_orders", "return": "write_returns"}
_WAREHOUSE_ORDERS = "third_party_fulfillment_orders"
_OWN_ORDERS = "merchant_managed_fulfillment_orders"


class ShopifyShop:
    """A `WritableShop` backed by Shopify. A customer's id is their email or Shopify number."""

    keeps_payment_methods = False
    lines_have_tags = False
    """False, because a line lacks tags if its product was deleted or may not be read."""

    def __init__(self, admin: AdminClient, change_kinds: frozenset[str]) -> None:
        self._admin = admin
        self.change_kinds = change_kinds
        self._scopes: frozenset[str] | None = None

    def close(self) -> None:
        self._admin.close()

    def list_orders(self, customer_id: str) -> list[Order]:
        if _CUSTOMER_NUMBER.fullmatch(customer_id):
            nodes = self._search(f"customer_id:{customer_id}", _MAX_ORDERS, customer=True)
            this_customer = {"id": f"gid://shopify/Customer/{customer_id}"}
            return [
                self._full_order(node, customer_id)
                for node in nodes
                if node["customer"] == this_customer
            ]
        if "@" not in customer_id:
            return []
        email = customer_id.strip().lower()
        nodes = self._search(f"email:{quoted(email)}", _MAX_ORDERS)
        return [self._full_order(node) for node in nodes if email_of(node) == email]

    def get_order(self, order_id: str) -> Order | None:
        node = self._find(order_id)
        return self._full_order(node) if node else None

    def customer_account(self, customer_id: str) -> Customer | None:
        """Return the account with this email or number, if the app may read customers."""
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
        address = format_address(node["defaultAddress"] or {})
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
            variables = variables_for(self._admin, change, order | self._parts_of(order))
        except ChangeRefusedError:
            raise
        except Exception as error:
            raise ChangeRefusedError(f"Nothing was changed: {one_line(error)}") from error
        send_change(self._admin, change, variables)

    @property
    def sees_days(self) -> int | None:
        """How many days back orders are visible, or None for no limit. May call Shopify once."""
        if self._scopes is None:
            try:
                self._fetch_name_and_scopes()
            except RegularsError as error:
                log.warning("Shopify's scopes are unknown: %s", one_line(error))
        return None if "read_all_orders" in (self._scopes or ()) else 60

    def catalog(self) -> ShopifyCatalog | None:
        """Return the live catalogue, if the app may read products. May call Shopify once."""
        return ShopifyCatalog(self._admin) if self._may_read("products") else None

    def check(self) -> str:
        """Test the connection and return a one-line summary, or raise a `RegularsError`."""
        name, scopes = self._fetch_name_and_scopes()
        if not scopes & {"read_orders", "write_orders"}:
            raise SettingsError("The Shopify app lacks the scope read_orders. Grant it.")
        for kind in sorted(self.change_kinds):
            if _SCOPES[kind] not in scopes:
                raise SettingsError(
                    f"REGULARS_SHOPIFY_CHANGES has {kind}, but the Shopify app lacks the scope"
                    f" {_SCOPES[kind]}. Grant it."
                )
        # Try a real search: customers' details need an approval that the scopes do not show.
        self._search("", 1)
        visible = f"orders of the last {self.sees_days} days" if self.sees_days else "all orders"
        changes = ", ".join(sorted(self.change_kinds)) or "none"
        visible += ", and products" if self.catalog() else ""
        summary = f"{name} at {self._admin.url}; sees {visible}; direct changes: {changes}"
        if self.change_kinds & {"cancel", "address"} and not self._may_read(_WAREHOUSE_ORDERS):
            summary += (
                f"; without the scope read_{_WAREHOUSE_ORDERS}, it may change an order of which a"
                " warehouse already has a part"
            )
        if (served := self._admin.served_version) != VERSION:
            summary += f"; it answers as API version {served}, not {VERSION}, so upgrade Regulars"
        return summary

    def _fetch_name_and_scopes(self) -> tuple[str, frozenset[str]]:
        data = self._admin.query("shop")
        self._scopes = frozenset(
            scope["handle"] for scope in data["currentAppInstallation"]["accessScopes"]
        )
        return data["shop"]["name"], self._scopes

    def _may_read(self, what: str) -> bool:
        scopes = self._fetch_name_and_scopes()[1] if self._scopes is None else self._scopes
        return bool(scopes & {f"read_{what}", f"write_{what}"})

    def _find(self, order_id: str) -> Json | None:
        """Return the node of the order with this number, preferring an exact match of its name."""
        number = normalize_unicode(order_id).strip().lstrip("#")
        if not number:
            return None
        search = f"name:{quoted('#' + number)} OR name:{quoted(number)}"
        nodes = self._search(search, _MAX_NAME_MATCHES)
        alike = [
            node for node in nodes if normalize_order_id(node["name"]) == normalize_order_id(number)
        ]
        exact = [node for node in alike if node["name"] == order_id.strip()]
        return next(iter(exact or alike), None)

    def _search(self, search: str, limit: int, *, customer: bool = False) -> list[Json]:
        nodes = self._admin.nodes(
            "orders",
            "orders",
            search=search,
            customer=customer,
            products=self._may_read("products"),
            listed=_LISTED_IN_SEARCH,
        )
        try:
            return list(islice(nodes, limit))
        except SettingsError:
            # A scope may have been withdrawn. Reload them, so the next search omits its fields.
            self._fetch_name_and_scopes()
            raise

    def _full_order(self, node: Json, customer_id: str | None = None) -> Order:
        """Convert a search result to an `Order`, fetching the rest of what that needs.

        A search returns only the start of a long order, to stay under Shopify's query cost limit.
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
        if has_returns(node) and self._may_read("returns"):
            node["returns"] = list(self._admin.nodes("returns", "order.returns", id=node["id"]))
        return order_of(node | self._parts_of(node), customer_id)

    def _parts_of(self, node: Json) -> Json:
        """Fetch an unshipped order's fulfillment orders, as far as the app may read them."""
        if not (is_unshipped(node) and any(map(self._may_read, (_WAREHOUSE_ORDERS, _OWN_ORDERS)))):
            return {}
        parts = self._admin.nodes("fulfillment_orders", "order.fulfillmentOrders", id=node["id"])
        return {"fulfillmentOrders": list(parts)}


def open_shopify(
    settings: ShopSettings, *, clock: Clock = now, sleep: Callable[[float], None] = time.sleep
) -> ShopifyShop | None:
    """Return the shop that the settings name, or None if they name none.

    No request is sent until the shop is used.
    """
    if not settings.shopify_shop:
        return None
    url, access = shop_url(settings.shopify_shop), AccessTokens(settings, clock)
    admin = AdminClient(url, access, settings.service_timeout, sleep)
    return ShopifyShop(admin, settings.shopify_changes)
