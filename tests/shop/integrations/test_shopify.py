from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, nullcontext
from datetime import UTC, datetime
from decimal import Decimal

import pytest

from regulars.shop.integrations.shopify import ShopifyError, open_shopify, parse_address
from regulars.shop.integrations.shopify.access import shop_url
from regulars.shop.orders.shop import (
    Change,
    ChangeRefusedError,
    Customer,
    Item,
    Line,
    Payment,
    Shipment,
    WritableShop,
)
from regulars.shop.settings import ShopSettings
from regulars.storage.errors import SettingsError
from tests.support.loopback import Fault
from tests.support.shopify_server import (
    ShopifyServer,
    line,
    money,
    parcel,
    return_of,
    throttled,
    transaction,
    user_error,
)

ARRIVAL = datetime(2027, 3, 2, tzinfo=UTC)
NEW_ADDRESS = "12 Main St, Springfield, IL 62704"


@pytest.fixture
def server(clock):
    with ShopifyServer(clock) as server:
        server.add("#1001", "Amy@Example.com", items={"Mug": 2})
        yield server


@pytest.fixture
def pauses():
    return []


@pytest.fixture
def open_shop(server, clock, pauses):
    with ExitStack() as stack:

        def open_(changes="cancel,address,return", renewing=False, **more):
            settings = ShopSettings.load(**server.settings(changes, renewing=renewing) | more)
            shop = open_shopify(settings, clock=clock, sleep=pauses.append)
            return stack.enter_context(closing(shop))

        yield open_


@pytest.fixture
def shop(open_shop):
    return open_shop()


def change(kind, order="#1001", **details):
    return Change(id="c1", kind=kind, order_id=order, **details)


def test_opening_asks_nothing_and_needs_a_shop(shop, server):
    assert isinstance(shop, WritableShop)
    assert shop.accepts(change("cancel"))
    assert server.requests == []
    assert open_shopify(ShopSettings.load()) is None


@pytest.mark.parametrize(
    "typed",
    [
        "mugs",
        "Mugs.myshopify.com",
        "https://mugs.myshopify.com/admin",
        "https://admin.shopify.com/store/mugs/orders",
    ],
)
def test_a_shop_is_named_in_several_ways(typed):
    assert shop_url(typed) == "https://mugs.myshopify.com"


@pytest.mark.parametrize("typed", ["http://mugs.example", "http://localhost.example", "my shop"])
def test_plain_http_is_only_for_loopback(typed):
    with pytest.raises(SettingsError, match="REGULARS_SHOPIFY_SHOP"):
        shop_url(typed)


@pytest.mark.parametrize(
    ("settings", "named"),
    [
        ({"shopify_token": None}, "SHOPIFY_TOKEN"),
        ({"shopify_token": "shpat_…"}, "SHOPIFY_TOKEN has"),
        ({"shopify_client_id": "id"}, "CLIENT_SECRET is not"),
        ({"shopify_client_secret": "secret"}, "CLIENT_ID is not"),
        ({"shopify_token": "wrong"}, "refused REGULARS_SHOPIFY_TOKEN"),
        ({"renewing": True, "shopify_client_secret": "wrong"}, "refused REGULARS_SHOPIFY_CLIENT"),
    ],
)
def test_bad_credentials_name_their_setting(open_shop, settings, named):
    with pytest.raises(SettingsError, match=named):
        open_shop(**settings).get_order("1001")


def test_an_order_is_found_as_typed_and_never_by_a_near_miss(shop, server):
    server.add("#10010", age=0)
    server.add('#A"1\\')
    for typed in ("1001", "#1001", " ＃１００１ "):
        order = shop.get_order(typed)
        assert (order.id, order.customer_id, order.status) == ("#1001", "amy@example.com", "paid")
    assert order.total == Decimal("19.90")
    assert order.items == (Item(name="Mug", quantity=2, price=Decimal("9.95")),)
    assert order.address == "1 Old Rd, Apt 9, Austin, TX 73301, US"
    assert (order.phone, order.as_of) == ("+14155550123", None)
    assert shop.get_order('a"1\\').id == '#A"1\\'
    assert [shop.get_order(typed) for typed in ("100", "#", '1" OR name:"1001')] == [None] * 3


def test_a_customer_gets_exactly_their_own_orders(shop, server):
    server.add("#1002", "tamy@example.com", customer={"id": "gid://shopify/Customer/70012"})
    server.add("#1003", None, customer=None)
    assert [order.id for order in shop.list_orders("AMY@example.com")] == ["#1001"]
    assert [(o.id, o.customer_id) for o in shop.list_orders("7001")] == [("#1001", "7001")]
    assert shop.list_orders("淘宝买家") == []
    assert server.count("Orders") == 2


def test_orders_items_parcels_and_payments_are_paged_under_the_cost_cap(shop, server):
    server.scopes.add("read_products")
    for number in range(24):
        server.add(f"#2{number:03}")
    items = {f"Item {n}": 1 for n in range(130)}
    parcels, paid = [parcel(f"P{n}") for n in range(12)], [transaction("SALE", "1.0")] * 14
    server.add("#3000", items=items, parcels=parcels, transactions=paid)
    orders = {order.id: order for order in shop.list_orders("amy@example.com")}
    assert len(orders) == 26
    assert [item.name for item in orders["#3000"].items] == list(items)
    assert (len(orders["#3000"].shipments), len(orders["#3000"].payments)) == (12, 14)


def test_a_query_over_the_cost_cap_is_turned_away(shop, monkeypatch):
    monkeypatch.setattr("regulars.shop.integrations.shopify.shop._LISTED_IN_SEARCH", 10)
    with pytest.raises(ShopifyError, match="Too costly"):
        shop.get_order("1001")


@pytest.fixture
def boots(server):
    """An order of more lines than a search carries, all for one product."""
    server.add_product("Trail boots", {"42": (90, 3)})
    product = server.products[0] | {"tags": ["final-sale"]}
    bought = line("Trail boots - 42", sku="TB-42", product=product, variant=product["variants"][0])
    return server.add("#8", lineItems=[bought] * 6)


@pytest.mark.parametrize("scope", ["read_products", "write_products"])
def test_a_line_names_its_product_and_variant_as_the_catalog_does(shop, server, boots, scope):
    server.scopes.add(scope)
    [item] = set(shop.get_order("8").items)
    assert (item.product_id, item.variant_id, item.sku) == ("trail-boots", "1000", "TB-42")
    assert (item.options, item.tags) == ({"Size": "42"}, ("final-sale",))
    [variant] = shop.catalog().get_product(item.product_id).variants
    assert (variant.id, variant.options) == (item.variant_id, item.options)


def test_products_are_not_asked_for_without_their_scope(shop, boots):
    [item] = set(shop.get_order("8").items)
    assert item == Item(name="Trail boots - 42", sku="TB-42", price=Decimal("9.95"))


def test_a_withdrawn_scope_fails_only_one_read(shop, server, boots):
    server.scopes.add("read_products")
    assert shop.get_order("8").items[0].product_id
    server.scopes.remove("read_products")
    with pytest.raises(SettingsError, match="read_products"):
        shop.get_order("8")
    assert shop.get_order("8").items[0].product_id is None


def test_a_deleted_product_or_a_sole_variant_has_no_options(shop, server):
    server.scopes.add("read_products")
    options = [{"name": "Title", "value": "Default Title"}]
    sole = {"id": "gid://shopify/ProductVariant/5", "selectedOptions": options}
    server.add("#8", lineItems=[line("Gone"), line("Mug", variant=sole)])
    items = shop.get_order("8").items
    assert [(item.variant_id, item.options) for item in items] == [(None, {}), ("5", {})]


@pytest.mark.parametrize(
    ("bought", "currency", "price"),
    [
        (line("Mug", 2, "20.0"), "USD", "20.00"),
        (line("Mug", 2, "20.0", ["4.0", "1.0"]), "USD", "17.50"),
        (line("Mug", 3, "20.0", ["6.0"], currentQuantity=1), "USD", "18.00"),
        (line("Mug", 1, "20.0", ["20.0"]), "USD", "0.00"),
        (line("Mug", 3, "20.0", ["10.0"]), "USD", None),
        (line("Mug", 2, "20.0", ["0.01"]), "USD", None),
        (line("Mug", 2, "900.0", ["100.0"]), "JPY", "850"),
        (line("Mug", 2, "900.0", ["101.0"]), "JPY", None),
    ],
)
def test_a_price_is_after_all_discounts_or_unknown(shop, server, bought, currency, price):
    server.add("#8", lineItems=[bought], totalPriceSet=money("1.0", currency))
    assert shop.get_order("8").items[0].price == (price and Decimal(price))


def test_every_amount_is_in_the_currency_that_was_paid(shop, server):
    total = money("18.0", paid=("2700.0", "JPY"))
    bought = line(
        "Mug",
        2,
        originalUnitPriceSet=money("10.0", paid=("1500.0", "JPY")),
        discountAllocations=[{"allocatedAmountSet": money("2.0", paid=("300.0", "JPY"))}],
    )
    moved = [
        transaction("SALE", "18.0", paid=("2700.0", "JPY")),
        transaction("REFUND", "1.0", paid=("150.0", "JPY")),
    ]
    server.add(
        "#8",
        lineItems=[bought],
        totalPriceSet=total,
        currentTotalPriceSet=total,
        transactions=moved,
    )
    order = shop.get_order("8")
    amounts = (order.total, order.items[0].price, order.payments[0].amount, order.refunds[0].amount)
    assert (order.currency, amounts) == ("JPY", (2700, 1350, 2700, 150))


HELD = transaction("AUTHORIZATION", "19.90")


@pytest.mark.parametrize(
    ("status", "transactions", "payments"),
    [
        ("AUTHORIZED", [HELD], [("19.90", True)]),
        ("AUTHORIZED", [HELD, transaction("VOID", "0.0"), HELD], [("19.90", True)]),
        ("AUTHORIZED", [HELD, transaction("CAPTURE", "19.90", "PENDING")], [("19.90", True)]),
        ("AUTHORIZED", [], [("19.90", True)]),
        ("PARTIALLY_PAID", [HELD, transaction("CAPTURE", "5.0")], [("5", False), ("14.9", True)]),
        ("PAID", [HELD, transaction("CAPTURE", "19.90")], [("19.90", False)]),
        ("EXPIRED", [HELD], []),
        ("PENDING", [transaction("SALE", "19.90", "PENDING")], [("19.90", True)]),
        (
            "PAID",
            [transaction("SALE", "19.90", "PENDING"), transaction("SALE", "19.90")],
            [("19.90", False)],
        ),
    ],
)
def test_money_that_is_only_authorised_is_pending(shop, server, status, transactions, payments):
    server.add("#8", displayFinancialStatus=status, transactions=transactions)
    found = [(one.amount, one.pending) for one in shop.get_order("8").payments]
    assert found == [(Decimal(amount), pending) for amount, pending in payments]


@pytest.mark.parametrize(
    ("details", "method"),
    [
        ({"company": "Visa", "wallet": "APPLE_PAY"}, "Visa"),
        ({"company": None, "wallet": "GOOGLE_PAY", "paymentMethodName": "card"}, "Google Pay"),
        ({"paymentMethodName": "shop_pay_installments"}, "Shop Pay Installments"),
        (None, None),
    ],
)
def test_a_method_is_never_named_after_shopify_s_gateway(shop, server, details, method):
    server.add("#8", transactions=[transaction("SALE", "19.90", details=details)])
    assert shop.get_order("8").payments[0].method == method


def test_payments_and_refunds_are_the_money_that_moved_or_is_on_its_way(shop, server):
    visa = {"company": "Visa"}
    transactions = [
        transaction("SALE", "30.0", "FAILURE"),
        transaction("AUTHORIZATION", "20.0", details=visa),
        transaction("CAPTURE", "20.0", details=visa),
        transaction("SALE", "10.0", gateway="PayPal", details={}),
        transaction("VOID", "5.0"),
        transaction("REFUND", "9.0", "FAILURE"),
        transaction("REFUND", "7.0", "PENDING"),
        transaction("REFUND", "4.5", gateway="Gift card"),
    ]
    server.add("#8", transactions=transactions)
    order, at = shop.get_order("8"), datetime(2027, 3, 1, tzinfo=UTC)
    assert [(paid.amount, paid.method) for paid in order.payments] == [(20, "Visa"), (10, "PayPal")]
    assert order.refunds == (
        Payment(amount=7, at=at, pending=True),
        Payment(amount=Decimal("4.5"), method="Gift card", at=at),
    )


def test_an_order_has_its_tags_and_the_parts_of_its_address(shop, server):
    server.add("#8", tags=["gift"])["shippingAddress"]["company"] = "Acme"
    server.add("#9", shippingAddress=None)
    orders = map(shop.get_order, "89")
    assert [(o.tags, o.company, o.postcode, o.country) for o in orders] == [
        (("gift",), "Acme", "73301", "US"),
        ((), None, None, None),
    ]


def test_an_account_is_found_by_email_or_by_number(shop, server):
    home = server.orders["#1001"]["shippingAddress"]
    server.add_customer(7001, "amy@example.com", address=home, tags=["vip"])
    server.add_customer(7002)
    account = {"address": "1 Old Rd, Apt 9, Austin, TX 73301, US", "tags": ("vip",)}
    assert shop.customer_account("Amy@Example.com") == Customer(id="amy@example.com", **account)
    assert shop.customer_account("7001") == Customer(id="7001", **account)
    assert shop.customer_account("7002") == Customer(id="7002")
    assert [*map(shop.customer_account, ["700", "my@example.com", "淘宝买家"])] == [None] * 3


def test_accounts_are_not_asked_for_without_their_scope(shop, server):
    server.add_customer(7001, "amy@example.com")
    server.scopes.remove("read_customers")
    assert [*map(shop.customer_account, ["7001", "amy@example.com"])] == [None] * 2
    assert server.requests == ["Shop"]


@pytest.mark.parametrize("stage", ["IN_PROGRESS", "PENDING_FULFILLMENT"])
def test_an_order_at_the_warehouse_is_not_changed(shop, server, stage):
    server.add("#8", displayFulfillmentStatus=stage)
    order = shop.get_order("8")
    assert (order.status, order.at_warehouse) == ("paid", True)
    for kind in ("cancel", "address", "return"):
        with pytest.raises(ChangeRefusedError, match="warehouse"):
            shop.apply(change(kind, "#8", address=NEW_ADDRESS))
    assert server.made == []


@pytest.mark.parametrize(
    ("status", "request_status", "is_there"),
    [
        ("OPEN", "SUBMITTED", True),
        ("IN_PROGRESS", "ACCEPTED", True),
        ("IN_PROGRESS", "UNSUBMITTED", True),
        ("OPEN", "REJECTED", False),
        ("CANCELLED", "ACCEPTED", False),
    ],
)
def test_a_split_order_is_at_the_warehouse_if_a_part_is(
    shop, server, status, request_status, is_there
):
    server.scopes.add("read_third_party_fulfillment_orders")
    server.add("#8")["fulfillmentOrders"] += [{"status": status, "requestStatus": request_status}]
    assert shop.get_order("8").at_warehouse == is_there
    with pytest.raises(ChangeRefusedError, match="warehouse") if is_there else nullcontext():
        shop.apply(change("address", "#8", address=NEW_ADDRESS))
    assert len(server.made) == (not is_there)


def test_the_check_names_the_scope_that_shows_split_orders(shop, server):
    assert "read_third_party_fulfillment_orders" in shop.check()
    server.scopes.add("read_third_party_fulfillment_orders")
    assert "fulfillment_orders" not in shop.check()


@pytest.mark.parametrize(("paid", "status"), [("PAID", "delivered"), ("PENDING", "unpaid")])
def test_an_order_with_nothing_to_ship_is_not_waiting_to_ship(shop, server, paid, status):
    stage = "FULFILLMENT_NOT_REQUIRED"
    server.add("#8", displayFulfillmentStatus=stage, displayFinancialStatus=paid)
    assert shop.get_order("8").status == status


def test_a_retired_api_version_is_reported_once(shop, server, caplog):
    assert "upgrade" not in shop.check()
    server.oldest_version = "2099-01"
    assert "2099-01" in shop.check()
    assert caplog.text.count("2099-01") == 1


def test_an_app_of_another_organisation_is_named_as_the_cause(open_shop, server):
    server.is_in_the_apps_organisation = False
    with pytest.raises(SettingsError, match="organisation"):
        open_shop(renewing=True).check()


def test_a_cancellation_whose_job_fails_is_refused_with_the_reason(shop, server):
    server.job_polls, server.job_error = 2, "The refund was declined"
    with pytest.raises(ChangeRefusedError, match="refund was declined"):
        shop.apply(change("cancel"))


def test_returns_are_listed_by_line_unless_refunded_or_called_off(shop, server):
    mug, lid, jug = line("Mug", 3, currentQuantity=2), line("Lid", 2), line("Jug")
    returns = [
        return_of((mug, 1), status="CLOSED", refunded=1),
        return_of((jug, 1), status="DECLINED"),
        return_of((jug, 1), status="CANCELED"),
        return_of((lid, 1), status="OPEN"),
    ]
    fields = {"lineItems": [mug, lid, jug], "returnStatus": "IN_PROGRESS", "returns": returns}
    server.add("#7", parcels=[parcel(delivered=ARRIVAL)], **fields)
    order = shop.get_order("7")
    assert ([one.label for one in order.returns], order.unlisted_return) == (["Lid ×1"], False)
    assert shop.accepts(change("return", "#7", lines=[Line(item=order.items[1].times(1))]))


@pytest.mark.parametrize("lacks", ["the scope", "the line"])
def test_a_return_whose_units_are_unknown_marks_the_order(shop, server, lacks):
    mug = line("Mug", 2)
    returns = [return_of((mug, 1), (mug if lacks == "the scope" else None, 1))]
    server.add("#7", lineItems=[mug], parcels=[parcel()], returnStatus="RETURNED", returns=returns)
    server.scopes -= {"write_returns"} if lacks == "the scope" else set()
    order = shop.get_order("7")
    assert (order.returns, order.unlisted_return) == ((), True)


def test_a_waiting_shipped_or_cancelled_order_is_not_at_the_warehouse(shop, server):
    server.add("#7", displayFulfillmentStatus="ON_HOLD")
    server.add("#8", displayFulfillmentStatus="IN_PROGRESS", parcels=[parcel()])
    server.add("#9", displayFulfillmentStatus="IN_PROGRESS", cancelledAt=ARRIVAL.isoformat())
    assert not any(order.at_warehouse for order in shop.list_orders("amy@example.com"))


def test_statuses_claim_no_delivery_that_shopify_does_not(shop, server):
    arrived, half = parcel(delivered=ARRIVAL), "PARTIALLY_FULFILLED"
    cases = [
        ("unpaid", {"displayFinancialStatus": "PENDING"}),
        ("paid", {"fulfillments": [parcel(status="CANCELLED")]}),
        ("shipped", {"parcels": [parcel()], "displayFinancialStatus": "PENDING"}),
        ("shipped", {"parcels": [arrived, parcel("2")]}),
        ("shipped", {"parcels": [arrived], "displayFulfillmentStatus": half}),
        ("refunded", {"parcels": [parcel()], "displayFinancialStatus": "REFUNDED"}),
        ("delivered", {"parcels": [arrived]}),
    ]
    for status, fields in cases:
        server.add("#5", **fields)
        order = shop.get_order("5")
        assert (order.status, order.reports_delivery) == (status, status != "shipped")
    assert order.delivered_at == ARRIVAL
    assert order.shipments == (Shipment(number="1Z999", carrier="UPS"),)


def test_old_orders_need_a_scope_and_the_shop_says_so(open_shop, server):
    server.add("#900", age=61)
    shop = open_shop()
    assert (shop.get_order("900"), shop.sees_days) == (None, 60)
    assert "last 60 days" in shop.check()
    server.scopes.add("read_all_orders")
    server.fail("Shop", Fault(500), Fault(500))
    shop = open_shop()
    assert (shop.sees_days, shop.sees_days, shop.get_order("900").id) == (60, None, "#900")


def test_the_check_names_a_missing_scope(shop, server):
    server.scopes.remove("write_returns")
    with pytest.raises(SettingsError, match="write_returns"):
        shop.check()


def test_a_token_is_shared_and_renewed_before_it_expires(open_shop, server, clock):
    shop = open_shop(renewing=True)
    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(shop.get_order, ["1001"] * 4))
    assert server.count("token") == 1
    clock.skip(hours=23)
    shop.get_order("1001")
    assert (server.count("token"), server.count("Orders")) == (2, 5)


def test_a_revoked_token_is_renewed_once(open_shop, server):
    shop = open_shop(renewing=True)
    shop.get_order("1001")
    server.tokens.clear()
    assert shop.get_order("1001")
    server.fail("Orders", Fault(401), Fault(401))
    with pytest.raises(SettingsError, match="CLIENT_ID"):
        shop.get_order("1001")
    assert server.count("token") == 3


def test_throttling_is_waited_out_but_not_for_ever(shop, server, pauses):
    server.fail("Orders", throttled(200, short=200), throttled(429, short=50), Fault(429))
    assert shop.get_order("1001")
    assert pauses == [2, 0.5, 1]
    pauses.clear()
    server.fail("Orders", *[throttled(short=400)] * 9)
    with pytest.raises(ShopifyError, match="throttling"):
        shop.get_order("1001")
    assert pauses == [4, 4]


def test_a_read_is_tried_again_and_a_failure_is_not_a_missing_order(shop, server):
    server.fail("Orders", Fault(502))
    assert shop.get_order("1001")
    server.fail("Orders", Fault("hang up"), Fault(200, "<html>"))
    with pytest.raises(ShopifyError):
        shop.get_order("1001")


def test_only_changes_that_are_switched_on_are_made(open_shop, server):
    shop = open_shop("address")
    assert shop.accepts(change("address", address=NEW_ADDRESS))
    assert not shop.accepts(change("address", address="my office"))
    assert not shop.accepts(change("cancel"))
    with pytest.raises(ChangeRefusedError):
        shop.apply(change("cancel"))
    assert server.requests == []


def test_a_cancellation_waits_for_its_job(shop, server):
    server.job_polls = 3
    shop.apply(change("cancel", reason="long " * 100))
    order = shop.get_order("1001")
    assert (order.status, order.total, len(order.items)) == ("cancelled", Decimal("19.90"), 1)
    with pytest.raises(ChangeRefusedError, match="already cancelled"):
        shop.apply(change("cancel"))
    assert server.count("Cancel") == 1


def test_a_job_that_does_not_finish_times_out(shop, server):
    server.job_polls = 100
    with pytest.raises(TimeoutError):
        shop.apply(change("cancel"))
    assert server.count("Cancel") == 1


def test_a_failed_poll_is_not_a_refusal(shop, server):
    server.fail("Cancellation", throttled(short=9000))
    with pytest.raises(ShopifyError):
        shop.apply(change("cancel"))
    assert shop.get_order("1001").status == "cancelled"


def test_a_new_address_keeps_the_recipient_and_drops_the_old_flat(shop, server):
    server.orders["#1001"]["shippingAddress"]["company"] = "Acme"
    shop.apply(change("address", address=NEW_ADDRESS))
    kept = server.orders["#1001"]["shippingAddress"]
    assert (kept["firstName"], kept["lastName"], kept["phone"]) == ("Amy", "Lee", "+14155550123")
    order = shop.get_order("1001")
    assert (order.address, order.company) == (f"{NEW_ADDRESS}, US", "Acme")
    with pytest.raises(ChangeRefusedError, match="country"):
        shop.apply(change("address", address="1 King St, Toronto, ON M5H 1A1"))


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("1 Elm St, Apt 4, St. Paul, mn 55101, U.S.A.", "1 Elm St|Apt 4|St. Paul|MN|55101|US"),
        ("PO Box 7\nNew York, New York, 10001-1234", "PO Box 7||New York|NY|10001-1234|US"),
        ("1 King St, Toronto, ON M5H 1A1, Canada", "1 King St||Toronto|ON|M5H 1A1|CA"),
        ("3/5 Hay St, Perth, WA 6000", "3/5 Hay St||Perth|WA|6000|AU"),
        ("Bob Ray, 1 Elm St, Austin, TX 73301", None),
        ("1 Elm St, Oak Park, Cook County, IL 60301", None),
        ("1 Elm St, Austin, TX 73301, Canada", None),
        ("1 Elm St, Apt 4, TX 73301", None),
        ("1 Elm St, Austin, TX", None),
        ("上海市浦东新区世纪大道100号", None),
    ],
)
def test_an_address_is_read_only_without_guessing(text, fields):
    found = parse_address(text)
    assert (found and "|".join(found.values())) == fields


def test_a_return_of_one_of_two_lines_with_the_same_name_is_not_made(shop, server):
    lines = [line("Mug", sku="red"), line("Mug", sku="blue")]
    server.add("#7", lineItems=lines, parcels=[parcel(delivered=ARRIVAL)])
    red = Line(item=shop.get_order("7").items[0])
    with pytest.raises(ChangeRefusedError, match="left to staff"):
        shop.apply(change("return", "#7", items=("Mug",), lines=[red]))
    assert server.count("Return") == 0


def test_a_return_with_a_fee_is_left_to_staff(shop, server):
    server.add("#7", items={"Mug": 2}, parcels=[parcel(delivered=ARRIVAL)])
    assert shop.accepts(change("return", "#7"))
    assert not shop.accepts(change("return", "#7", return_fee="6.95"))


def test_a_return_is_of_the_named_items_or_of_all_that_is_left(shop, server):
    order = server.add("#7", items={"Mug": 2, "Mug lid": 1}, parcels=[parcel(delivered=ARRIVAL)])
    with pytest.raises(ChangeRefusedError, match="Spoon"):
        shop.apply(change("return", "#7", items=("Mug", "Spoon")))
    shop.apply(change("return", "#7", items=("Mug",), reason="chipped"))
    assert [line["returned"] for line in order["lineItems"]] == [2, 0]
    assert [line.label for line in shop.get_order("7").returns] == ["Mug ×2"]
    shop.apply(change("return", "#7"))
    assert [line["returned"] for line in order["lineItems"]] == [2, 1]
    with pytest.raises(ChangeRefusedError, match="nothing left"):
        shop.apply(change("return", "#7"))


def test_a_mutation_that_did_not_run_is_sent_again(open_shop, server):
    server.fail("Cancel", throttled(200), throttled(429), Fault(401))
    open_shop(renewing=True).apply(change("cancel"))
    assert (server.count("Cancel"), len(server.made)) == (4, 1)


@pytest.mark.parametrize(
    ("operation", "faults"),
    [
        ("Orders", [Fault(500), Fault(500)]),
        ("Orders", [Fault(200, {"data": {"orders": {"nodes": [{}]}}})]),
        ("Cancel", [user_error("It has an open fulfillment")]),
        ("Cancel", [throttled(short=9000)]),
        ("Cancel", [Fault(401)]),
        ("Cancel", [Fault(200, {"errors": [{"message": "Field does not exist"}]})]),
    ],
)
def test_a_change_that_surely_did_not_happen_is_refused(shop, server, operation, faults):
    server.fail(operation, *faults)
    with pytest.raises(ChangeRefusedError):
        shop.apply(change("cancel"))
    assert server.made == []


def test_a_missing_scope_or_order_refuses_the_change(shop, server):
    server.scopes.remove("write_orders")
    with pytest.raises(ChangeRefusedError, match="write_orders"):
        shop.apply(change("cancel"))
    with pytest.raises(ChangeRefusedError, match="no order"):
        shop.apply(change("cancel", "#404"))


def graphql_error(code, *path):
    error = {"message": "failed", "path": path, "extensions": {"code": code}}
    return {"errors": [error]} | ({"data": {"result": None}} if path else {})


@pytest.mark.parametrize(
    ("status", "body"),
    [
        (502, ""),
        ("hang up", ""),
        (200, "<html>"),
        (200, graphql_error("INTERNAL_SERVER_ERROR")),
        (200, graphql_error("ACCESS_DENIED", "result", "made")),
    ],
)
def test_a_mutation_that_may_have_run_is_neither_repeated_nor_refused(shop, server, status, body):
    server.fail("Cancel", Fault(status, body, takes_effect=True))
    with pytest.raises(ShopifyError):
        shop.apply(change("cancel"))
    assert server.count("Cancel") == 1


def test_a_change_whose_reply_timed_out_shows_in_the_order(open_shop, shop, server):
    server.fail("Cancel", Fault("silence", takes_effect=True))
    with pytest.raises(TimeoutError):
        open_shop(service_timeout=0.7).apply(change("cancel"))
    assert (server.count("Cancel"), shop.get_order("1001").status) == (1, "cancelled")
