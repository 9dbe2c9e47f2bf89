"""Shopify's Admin API on loopback: tokens, scopes, loose search, paging, costs and three mutations.

Requests are told apart by their operation's name, and a reply holds only the fields asked for.
"""

import json
import re
from datetime import UTC, datetime, timedelta
from itertools import count
from urllib.parse import parse_qsl

from tests.support.loopback import Fault, Loopback
from tests.support.shopify_queries import cost_of, every, fields_of, selected

TOKEN = "shpat_fixed"
CLIENT = {"client_id": "client-id", "client_secret": "client-secret"}
_MUTATION_SCOPES = {"Cancel": "write_orders", "Address": "write_orders", "Return": "write_returns"}
_FIELD_SCOPES = {
    "orders": "read_orders",
    "order": "read_orders",
    "customer": "read_customers",
    "products": "read_products",
    "product": "read_products",
    "variant": "read_products",
    "returns": "read_returns",
    "fulfillmentOrders": "read_third_party_fulfillment_orders",
}
_LINE_NUMBERS = count(1)
_TERM = r'(name|email):"((?:[^"\\]|\\.)*)"|(customer_id):(\d+)'


def throttled(status=200, short=200):
    """A bucket that is `short` points short, and refills at 100 a second."""
    bucket = {"maximumAvailable": 2000, "currentlyAvailable": 0, "restoreRate": 100}
    cost = {"requestedQueryCost": short, "throttleStatus": bucket}
    errors = [{"message": "Throttled", "extensions": {"code": "THROTTLED"}}]
    return Fault(status, {"errors": errors, "extensions": {"cost": cost}})


def user_error(message):
    return Fault(200, {"data": {"result": {"made": None, "errors": [{"message": message}]}}})


def parcel(number="1Z999", company="UPS", delivered=None, status="SUCCESS"):
    return {
        "status": status,
        "deliveredAt": delivered and delivered.isoformat(),
        "trackingInfo": [{"company": company, "number": number}],
    }


def money(amount, currency="USD", *, paid=None):
    """`paid` is the amount and currency that the customer saw, if not the shop's."""
    shops = {"amount": amount, "currencyCode": currency}
    theirs = dict(zip(shops, paid, strict=True)) if paid else shops
    return {"shopMoney": shops, "presentmentMoney": theirs}


def line(name, quantity=1, price="9.95", discounts=(), **fields):
    """`discounts` are the line's shares of each, for all its units."""
    return {
        "id": f"gid://shopify/LineItem/{next(_LINE_NUMBERS)}",
        "name": name,
        "sku": "",
        "quantity": quantity,
        "currentQuantity": quantity,
        "returned": 0,
        "originalUnitPriceSet": money(price),
        "discountAllocations": [{"allocatedAmountSet": money(share)} for share in discounts],
        "product": None,
        "variant": None,
    } | fields


def return_of(*lines, status="REQUESTED", refunded=0):
    """`lines` are pairs of a `line` and a quantity. A unit that staff did not identify has None."""
    nodes = [
        {"quantity": quantity, "refundedQuantity": refunded}
        | ({"fulfillmentLineItem": {"lineItem": one}} if one else {})
        for one, quantity in lines
    ]
    return {"status": status, "returnLineItems": nodes}


def transaction(
    kind, amount, status="SUCCESS", gateway="Shopify Payments", details=None, paid=None
):
    return {
        "kind": kind,
        "status": status,
        "processedAt": "2027-03-01T00:00:00Z",
        "formattedGateway": gateway,
        "amountSet": money(amount, paid=paid),
        "paymentDetails": details,
    }


class ShopifyServer(Loopback):
    """The operations are token, Shop, Orders, LineItems, Fulfillments, Transactions, Customer,
    Products, MoreVariants, FulfillmentOrders, Returns, Returnable, ReturnableItems, Cancellation
    (the poll), and the mutations Cancel, Address and Return. `received` holds each document that
    was run, with its variables."""

    def __init__(self, clock=lambda: datetime.now(UTC)):
        super().__init__()
        self.clock = clock
        self.orders = {}
        self.products = []
        self.customers = []
        self.received = []
        self.scopes = {"read_orders", "read_customers", "write_orders", "write_returns"}
        self.tokens = {TOKEN: None}
        self.requests = []
        self.made = []
        self.job_polls = 0
        self.job_error = None
        """Why a cancellation's job fails, if it does."""
        self.oldest_version = "2026-04"
        self.is_in_the_apps_organisation = True
        self._jobs = {}

    def settings(self, changes="", *, renewing=False):
        client = {f"shopify_{name}": value for name, value in CLIENT.items()}
        access = client if renewing else {"shopify_token": TOKEN}
        return {"shopify_shop": self.url, "shopify_changes": changes} | access

    def add(self, name, email="amy@example.com", *, items=None, parcels=(), age=1, **fields):
        """`items` maps names to quantities, `age` is in days, and `fields` are Shopify's own."""
        self.orders[name] = {
            "id": f"gid://shopify/Order/{len(self.orders) + 1}",
            "name": name,
            "email": email,
            "phone": None,
            "customer": {"id": "gid://shopify/Customer/7001"},
            "createdAt": (self.clock() - timedelta(days=age)).isoformat(),
            "cancelledAt": None,
            "displayFinancialStatus": "PAID",
            "displayFulfillmentStatus": "FULFILLED" if parcels else "UNFULFILLED",
            "returnStatus": "NO_RETURN",
            "tags": [],
            "presentmentCurrencyCode": "USD",
            "totalPriceSet": money("19.90"),
            "currentTotalPriceSet": money("19.90"),
            "transactions": [transaction("SALE", "19.90")],
            "shippingAddress": {
                "firstName": "Amy",
                "lastName": "Lee",
                "company": None,
                "phone": "+14155550123",
                "address1": "1 Old Rd",
                "address2": "Apt 9",
                "city": "Austin",
                "provinceCode": "TX",
                "zip": "73301",
                "countryCodeV2": "US",
            },
            "lineItems": [line(item, units) for item, units in (items or {"Mug": 1}).items()],
            "fulfillments": list(parcels),
            "fulfillmentOrders": [{"status": "OPEN", "requestStatus": "UNSUBMITTED"}],
            "returns": [],
        } | fields
        return self.orders[name]

    def add_product(self, title, sizes, status="ACTIVE"):
        """`sizes` maps each to its price and stock."""
        number, handle = len(self.products) + 1, title.lower().replace(" ", "-")
        variants = [
            {
                "id": f"gid://shopify/ProductVariant/{number}{place:03}",
                "sku": "",
                "price": f"{price}.00",
                "compareAtPrice": None,
                "availableForSale": stock > 0,
                "inventoryQuantity": stock,
                "selectedOptions": [{"name": "Size", "value": size}],
            }
            for place, (size, (price, stock)) in enumerate(sizes.items())
        ]
        self.products.append(
            {
                "id": f"gid://shopify/Product/{number}",
                "handle": handle,
                "title": title,
                "descriptionHtml": "<p>Well made.</p>",
                "productType": "",
                "vendor": "",
                "tags": [],
                "status": status,
                "publishedAt": "2026-01-01T00:00:00Z",
                "onlineStoreUrl": f"https://mugs.example/products/{handle}",
                "tracksInventory": True,
                "featuredMedia": None,
                "variants": variants,
            }
        )

    def add_customer(self, number, email=None, *, address=None, tags=()):
        account = {"id": f"gid://shopify/Customer/{number}", "emailAddress": email}
        self.customers.append(account | {"defaultAddress": address, "tags": list(tags)})

    def count(self, operation):
        return self.requests.count(operation)

    def answer(self, path, headers, body):
        if path == "/admin/oauth/access_token":
            self.requests.append("token")
            return self.unless_faulty("token", lambda: self._grant(dict(parse_qsl(body))))
        if not re.fullmatch(r"/admin/api/\d{4}-\d\d/graphql\.json", path):
            return 404, {"errors": "Not Found"}
        self.reply_headers["X-Shopify-API-Version"] = max(path.split("/")[3], self.oldest_version)
        request = json.loads(body)
        operation = re.search(r"^(?:query|mutation) (\w+)", request["query"], re.MULTILINE)[1]
        self.requests.append(operation)
        token = headers["X-Shopify-Access-Token"]
        if token not in self.tokens or (self.tokens[token] and self.tokens[token] <= self.clock()):
            return 401, {"errors": "[API] Invalid API key or access token"}
        return self.unless_faulty(operation, lambda: self._run(operation, **request))

    def _grant(self, form):
        if form != CLIENT | {"grant_type": "client_credentials"}:
            return 400, {"error": "invalid_client"}
        if not self.is_in_the_apps_organisation:
            return 400, "<title>400 - Oauth error shop_not_permitted</title>"
        token = f"granted-{self.count('token')}"
        self.tokens[token] = self.clock() + timedelta(seconds=86399)
        return 200, {"access_token": token, "scope": ",".join(self.scopes), "expires_in": 86399}

    def _run(self, operation, query, variables):
        self.received.append((query, variables))
        fields = fields_of(query, variables)
        if cost_of(fields) > 1000:
            error = {"message": "Too costly", "extensions": {"code": "MAX_COST_EXCEEDED"}}
            return 200, {"errors": [error]}
        needed = {_FIELD_SCOPES.get(field.key) for field in every(fields)}
        needed.add(_MUTATION_SCOPES.get(operation))
        implied = {scope.replace("write_", "read_") for scope in self.scopes}
        if missing := needed - {None} - self.scopes - implied:
            error = {"message": f"Required access: {min(missing)}", "path": ["result"]}
            errors = [error | {"extensions": {"code": "ACCESS_DENIED"}}]
            return 200, {"data": {"result": None}, "errors": errors}
        sizes = [field.first for field in every(fields) if field.first]
        data = getattr(self, f"_{operation.lower()}")(*sizes, **variables)
        return 200, {"data": selected(data, fields)}

    def _by_id(self, id):
        return next(order for order in self.orders.values() if order["id"] == id)

    def _shop(self):
        scopes = [{"handle": scope} for scope in self.scopes]
        return {"shop": {"name": "Mugs"}, "currentAppInstallation": {"accessScopes": scopes}}

    def _orders(self, size, lines, parcels, transactions, *, search, after=None, **switches):
        days = 36500 if "read_all_orders" in self.scopes else 60
        oldest = (self.clock() - timedelta(days=days)).isoformat()
        found = [
            order
            | {"lineItems": _page(order["lineItems"], lines)}
            | {"fulfillments": order["fulfillments"][:parcels]}
            | {"transactions": order["transactions"][:transactions]}
            for order in self.orders.values()
            if order["createdAt"] > oldest and _matches(order, search)
        ]
        found.sort(key=lambda order: order["createdAt"], reverse=True)
        return {"orders": _page(found, size, after)}

    def _products(self, size, variants, *, search, after):
        """It finds whatever has any of the words, in any status."""
        words = re.findall(r'(\w+)\*|"([^"]*)"', search)
        found = [
            product | {"variants": _page(product["variants"], variants)}
            for product in self.products
            if not words or any("".join(word) in product["handle"] for word in words)
        ]
        return {"shop": {"currencyCode": "USD"}, "products": _page(found, size, after)}

    def _morevariants(self, size, *, id, after):
        product = next(product for product in self.products if product["id"] == id)
        return {"product": {"variants": _page(product["variants"], size, after)}}

    def _lineitems(self, size, *, id, after, products):
        return {"order": {"lineItems": _page(self._by_id(id)["lineItems"], size, after)}}

    def _fulfillments(self, size, *, id):
        return {"order": {"fulfillments": self._by_id(id)["fulfillments"][:size]}}

    def _transactions(self, size, *, id):
        return {"order": {"transactions": self._by_id(id)["transactions"][:size]}}

    def _fulfillmentorders(self, size, *, id, after=None):
        page = _page(self._by_id(id)["fulfillmentOrders"], size, after)
        return {"order": {"fulfillmentOrders": page}}

    def _returns(self, size, lines, *, id, after=None):
        returns = [
            one | {"returnLineItems": _page(one["returnLineItems"], lines)}
            for one in self._by_id(id)["returns"]
        ]
        return {"order": {"returns": _page(returns, size, after)}}

    def _customer(self, *, identifier):
        [(key, value)] = identifier.items()
        return {"customer": next((one for one in self.customers if one[key] == value), None)}

    def _returnable(self, size, *, id, after=None):
        nodes = [{"id": id}] if self._by_id(id)["fulfillments"] else []
        return {"returnableFulfillments": _page(nodes, size, after)}

    def _returnableitems(self, size, *, id, after=None):
        nodes = [
            {
                "quantity": line["quantity"] - line["returned"],
                "fulfillmentLineItem": {"id": f"line/{n}", "lineItem": {"name": line["name"]}},
            }
            for n, line in enumerate(self._by_id(id)["lineItems"])
        ]
        page = _page(nodes, size, after)
        return {"returnableFulfillment": {"returnableFulfillmentLineItems": page}}

    def _cancel(self, *, id, note):
        order = self._by_id(id)
        if order["cancelledAt"] or len(note) > 255:
            return user_error("The order cannot be cancelled").body["data"]
        self._jobs[id] = self.job_polls
        self._work(order)
        return self._done("Cancel", order, note)

    def _cancellation(self, *, job, order):
        self._jobs[job] -= 1
        self._work(self._by_id(job))
        result = {"status": "SUCCEEDED", "errors": []}
        if self._jobs[job] > 0:
            result["status"] = "STARTED"
        elif self.job_error:
            result = {"status": "FAILED", "errors": [{"message": self.job_error}]}
        return {"job": result, "order": self._by_id(order)}

    def _work(self, order):
        if self._jobs[order["id"]] <= 0 and not self.job_error:
            order["cancelledAt"] = self.clock().isoformat()
            for side in order["currentTotalPriceSet"]:
                nothing = order["currentTotalPriceSet"][side] | {"amount": "0.0"}
                order["currentTotalPriceSet"] = order["currentTotalPriceSet"] | {side: nothing}
            if order["displayFinancialStatus"] == "AUTHORIZED":  # the hold is only released
                order["displayFinancialStatus"] = "VOIDED"
                order["transactions"] = [*order["transactions"], transaction("VOID", "0.0")]
            for line in order["lineItems"]:
                line["currentQuantity"] = 0

    def _address(self, *, input):
        order, new = self._by_id(input["id"]), dict(input["shippingAddress"])
        new["countryCodeV2"] = new.pop("countryCode")
        order["shippingAddress"] = dict.fromkeys(order["shippingAddress"]) | new
        return self._done("Address", order, input["shippingAddress"])

    def _return(self, *, input):
        order, lines = self._by_id(input["orderId"]), []
        for line in input["returnLineItems"]:
            number = int(line["fulfillmentLineItemId"].removeprefix("line/"))
            order["lineItems"][number]["returned"] += line["quantity"]
            lines.append((order["lineItems"][number], line["quantity"]))
        order["returns"] = [*order["returns"], return_of(*lines)]
        order["returnStatus"] = "RETURN_REQUESTED"
        return self._done("Return", order, input["returnLineItems"])

    def _done(self, operation, order, details):
        self.made.append((operation, order["name"], details))
        return {"result": {"made": {"id": order["id"]}, "errors": []}}


def _matches(order, search):
    """Like the real search, it finds too much, and ignores a filter that it cannot parse."""
    if not re.fullmatch(rf"(?:{_TERM})(?: OR (?:{_TERM}))*", search):
        return True
    fields = order | {"customer_id": (order["customer"] or {}).get("id")}
    return any(
        re.sub(r"\\(.)", r"\1", text or digits).lower() in (fields[key or other] or "").lower()
        for key, text, other, digits in re.findall(_TERM, search)
    )


def _page(nodes, size, after=None):
    start = int(after or 0)
    info = {"hasNextPage": start + size < len(nodes), "endCursor": str(start + size)}
    return {"pageInfo": info, "nodes": nodes[start : start + size]}
