"""Shopify and a carrier behind the whole graph, beside imported orders."""

from datetime import timedelta

import pytest

from regulars.tools import Shipment
from tests.conftest import say
from tests.support import wording
from tests.support.carrier_servers import Kuaidi100Server
from tests.support.loopback import Fault
from tests.support.shopify_server import ShopifyServer
from tests.support.shops import audit, order, stock, tickets_of

AMY = "amy@example.com"


@pytest.fixture
def shopify(clock):
    with ShopifyServer(clock) as server:
        server.add("#1001", AMY, items={"Mug": 2})
        yield server


def test_its_changes_are_requests_until_they_are_switched_on(open_timed, shopify):
    desk = open_timed(**shopify.settings())
    assert not desk._container.serves_demo()
    requested = wording.outcome("cancel", "requested", "#1001", ticket="T1001")
    assert requested in say(desk, "cancel order 1001", "yes", customer=AMY).text
    assert shopify.made == []
    desk._container.tickets.close(tickets_of(desk)[0])

    desk = open_timed(**shopify.settings("cancel"))
    assert "refund $19.90" in say(desk, "cancel order 1001", customer=AMY, thread="t").text
    assert wording.cancelled("#1001") in say(desk, "yes", customer=AMY, thread="t").text
    assert len(shopify.made) == 1


def test_a_cancellation_that_timed_out_is_found_done(open_timed, shopify):
    desk = open_timed(**shopify.settings("cancel"), service_timeout=1)
    shopify.fail("Cancel", Fault("silence", takes_effect=True))
    assert (
        wording.outcome("cancel", "unknown", "#1001")
        in say(desk, "cancel order 1001", "yes", customer=AMY).text
    )
    desk.flush()
    assert (audit(desk), len(shopify.made), tickets_of(desk)) == (["done"], 1, [])


def test_imported_orders_stand_beside_live_ones_and_stay_copies(open_timed, shopify, clock):
    desk = open_timed(**shopify.settings("cancel"))
    copy = {"customer_id": AMY, "as_of": clock() - timedelta(days=70)}
    stock(desk, order("#1001", "unpaid", **copy), order("#900", **copy))
    listed = say(desk, "show me all my orders", customer=AMY).text
    assert (listed.count("#1001"), "#900" in listed, "awaiting" in listed) == (1, True, False)
    requested = wording.outcome("cancel", "requested", "#900", ticket="T1001")
    assert requested in say(desk, "cancel order #900", "yes", customer=AMY).text
    assert "last 60 days" in say(desk, "show order #800", customer=AMY).text


def test_a_carrier_s_failure_gives_the_last_events_and_their_age(open_timed, clock):
    with Kuaidi100Server(clock) as carrier:
        carrier.add("yuantong", "YT0000000000001", ("2027-03-02 10:00:00", "已到达转运中心"))
        desk = open_timed(**carrier.settings(), time_zone="Asia/Shanghai")
        parcel = Shipment(number="YT0000000000001", carrier="圆通速递")
        stock(desk, order(status="shipped", shipments=[parcel]))
        assert "2027年3月2日 10:00 已到达转运中心" in say(desk, "我的快递到哪了").text
    clock.skip(hours=2)
    reply = say(desk, "我的快递到哪了").text
    assert ("已到达转运中心" in reply, "截至2027年3月3日 18:00" in reply) == (True, True)
