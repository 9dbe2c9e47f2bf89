from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from typing import get_args

import pytest
from sqlalchemy import event, select

from regulars.memory.language.resources import load_yaml
from regulars.storage.database.tables import parcels
from regulars.storage.errors import SettingsError
from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings
from regulars.tools.integrations.carriers import ParcelStatus, Tracker, Tracking
from regulars.tools.integrations.carriers.kuaidi100 import sign
from regulars.tools.integrations.carriers.tracking import DATA
from regulars.tools.integrations.carriers.waybills import waybill_of
from regulars.tools.orders.shop import Shipment, TrackingEvent
from regulars.tools.settings import ShopSettings
from tests.support.carrier_servers import (
    HOME_ADDRESS,
    KEY,
    TOKEN,
    Kuaidi100Server,
    Track17Server,
    kuaidi100_error,
    track17_error,
)
from tests.support.loopback import Fault

OWN = (TrackingEvent(at=datetime(2027, 2, 27, tzinfo=UTC), text="Packed"),)
YTO = Shipment(number="YT0000000000001", carrier="圆通速递", events=OWN)
UPS = Shipment(number="1Z999AA1", carrier="UPS", events=OWN)
ARRIVED = ("2027-03-02 10:00:00", "到达上海")
SCANNED = ("2027-03-02T10:00:00-06:00", "Arrived at facility")


@pytest.fixture
def kuaidi100(clock):
    with Kuaidi100Server(clock) as server:
        server.add("yuantong", YTO.number, ARRIVED, ("2027-03-01 09:00:00", "已揽收"))
        yield server
    assert not server.locked


@pytest.fixture
def track17(clock):
    with Track17Server(clock) as server:
        server.add(UPS.number, ("2027-03-01T08:00:00Z", "Picked up"), SCANNED)
        yield server
    assert not server.too_fast


@pytest.fixture
def opened(home, clock):
    with closing(Home(HomeSettings(home=home), clock=clock)) as opened:
        yield opened


@pytest.fixture
def open_tracker(opened, clock, kuaidi100, track17):
    with ExitStack() as stack:

        def open_(home=opened, **more):
            settings = ShopSettings.load(**kuaidi100.settings() | track17.settings() | more)
            tracker = Tracker(home, settings, sleep=lambda seconds: clock.skip(seconds=seconds))
            return stack.enter_context(closing(tracker))

        yield open_


@pytest.fixture
def tracker(open_tracker):
    return open_tracker()


def test_the_signature_matches_the_check_value():
    param = '{"com":"yuantong","num":"YT0000000000001"}'
    assert sign(param, "KEY", "CUSTOMER") == "44D23543466635E993984157E23828A3"


@pytest.mark.parametrize("service", ["kuaidi100", "track17"])
def test_both_services_share_one_set_of_statuses(service):
    assert set(load_yaml(DATA / f"{service}.yaml")["statuses"]) == set(get_args(ParcelStatus))


@pytest.mark.parametrize(
    ("name", "number", "code"),
    [
        ("顺丰速运", "123456", "shunfeng"),
        ("S.F. Express", "123456", "shunfeng"),
        ("顺丰快运", "123456", "shunfengkuaiyun"),
        ("J&T Express", "123456", "jtexpress"),
        ("邮政快递包裹", "123456", "youzhengguonei"),
        (None, " sf1234567890123", "shunfeng"),
        ("Japan Post EMS", "EJ123456789JP", None),
        ("YunExpress", "YT1234567890123456", None),
    ],
)
def test_a_carrier_is_known_by_name_or_number(name, number, code):
    assert waybill_of(Shipment(number=number, carrier=name), None).carrier == code


@pytest.mark.parametrize(
    ("phone", "digits"),
    [
        ("+86 138 0013 8001", "8001"),
        ("138****8001", "8001"),
        ("17000000000-4321", "4321"),
        ("17000000000转4321", "4321"),
        ("138******01", None),
    ],
)
def test_a_phone_gives_its_last_four_digits_or_its_extension(phone, digits):
    assert waybill_of(YTO, phone).phone == digits


def test_without_a_service_the_shops_events_need_no_database(opened):
    statements = []
    event.listen(
        opened.database._reading, "before_cursor_execute", lambda *call: statements.append(call)
    )
    with closing(Tracker(opened, ShopSettings.load())) as tracker:
        assert tracker.follow(YTO, None) == Tracking(events=OWN)
    assert statements == []


def test_kuaidi100_needs_both_of_its_settings(open_tracker):
    with pytest.raises(SettingsError, match="KUAIDI100_KEY"):
        open_tracker(kuaidi100_key=None)
    with pytest.raises(SettingsError, match="KUAIDI100_CUSTOMER"):
        open_tracker(kuaidi100_customer=None)


def test_kuaidi100_speaks_in_shanghai_time(tracker, kuaidi100, track17):
    found = tracker.follow(YTO, "13800138001")
    assert (found.status, found.failed) == ("in_transit", False)
    assert found.events[0] == TrackingEvent(at=datetime(2027, 3, 2, 2, tzinfo=UTC), text="到达上海")
    assert "phone" not in kuaidi100.requests[0]
    assert track17.requests == []


def test_kuaidi100_states_are_not_read_by_their_first_digit(tracker, kuaidi100):
    cases = [
        ("1001", None, "in_transit"),
        ("11", None, "customs"),
        ("14", None, "problem"),
        ("5", "501", "ready_for_pickup"),
        ("99", None, None),
    ]
    for state, fine, status in cases:
        kuaidi100.add("yunda", f"400000{state}", ARRIVED, state=state, fine=fine)
        found = tracker.follow(Shipment(number=f"400000{state}", carrier="韵达"), None)
        assert (found.status, len(found.events)) == (status, 1)


def test_a_missing_phone_does_not_use_up_the_try(tracker, kuaidi100):
    kuaidi100.add("zhongtong", "7800001", ARRIVED, phone="13800138001")
    shipment = Shipment(number="7800001", carrier="ZTO")
    assert tracker.follow(shipment, None) == Tracking(failed=True)
    assert tracker.follow(shipment, "138****8001").status == "in_transit"


def test_one_query_serves_parallel_calls_and_other_homes(open_tracker, kuaidi100, home, clock):
    with (
        closing(Home(HomeSettings(home=home), clock=clock)) as other,
        ThreadPoolExecutor(4) as pool,
    ):
        trackers = [open_tracker(), open_tracker(other)] * 2
        answers = set(pool.map(lambda tracker: tracker.follow(YTO, None), trackers))
    clock.skip(minutes=29)
    assert answers == {open_tracker().follow(YTO, None)}
    assert len(kuaidi100.requests) == 1
    clock.skip(minutes=2)
    assert trackers[0].follow(YTO, None).as_of > answers.pop().as_of


def test_a_failure_gives_the_last_events_and_counts_as_a_try(tracker, kuaidi100, clock, caplog):
    good = tracker.follow(YTO, None)
    faults = [Fault(502), Fault("hang up"), Fault(200, "<html>"), Fault(200, [])]
    faults += map(kuaidi100_error, (400, 408, 500, 501, 502, 503, 601))
    kuaidi100.fail("query", *faults)
    for _ in faults:
        clock.skip(minutes=31)
        stale = Tracking(good.status, good.events, good.as_of, failed=True)
        assert tracker.follow(YTO, None) == tracker.follow(YTO, None) == stale
    assert len(caplog.records) == len(faults) == len(kuaidi100.requests) - 1
    assert KEY not in caplog.text
    clock.skip(minutes=31)
    assert not tracker.follow(YTO, None).failed


def test_silence_gives_the_shops_own_events(open_tracker, kuaidi100, caplog):
    kuaidi100.fail("query", Fault("silence"))
    found = open_tracker(service_timeout=0.1).follow(YTO, None)
    assert found == Tracking(events=OWN, failed=True)
    assert "REGULARS_SERVICE_TIMEOUT" in caplog.text


def test_a_wrong_key_is_named_but_not_shown(open_tracker, caplog):
    tracker = open_tracker(kuaidi100_key=f"{KEY}x", track17_key=f"{TOKEN}x")
    assert tracker.follow(YTO, None).failed
    assert tracker.follow(UPS, None).failed
    assert "REGULARS_KUAIDI100_KEY" in caplog.text
    assert "REGULARS_TRACK17_KEY" in caplog.text
    assert "secret" not in caplog.text


def test_no_news_yet_is_no_failure(tracker, track17, clock):
    new = Shipment(number="YT0000000000002", events=OWN)
    track17.add(UPS.number)
    assert tracker.follow(new, None) == tracker.follow(UPS, None) == Tracking(events=OWN)
    track17.add(UPS.number, SCANNED)
    clock.skip(minutes=2)
    assert tracker.follow(UPS, None).status == "in_transit"


def test_17track_registers_a_number_once(tracker, track17, clock):
    found = tracker.follow(UPS, None)
    assert [e.text for e in found.events] == [f"{SCANNED[1]} (Memphis)", "Picked up (Memphis)"]
    assert tracker.follow(UPS, None) == found
    assert track17.requests == ["gettrackinfo", "register", "gettrackinfo"]
    track17.add(UPS.number, SCANNED, status="Exception", sub_status="Exception_Returning")
    clock.skip(minutes=11)
    assert tracker.follow(UPS, None).status == "returning"
    assert track17.requests[3:] == ["gettrackinfo"]


def test_17track_takes_chinese_parcels_when_alone_and_a_phone_if_it_asks(open_tracker, track17):
    track17.add(YTO.number, SCANNED, phone="13800138001")
    tracker = open_tracker(kuaidi100_key=None, kuaidi100_customer=None)
    assert tracker.follow(YTO, "13800138001").status == "in_transit"


def test_17track_gets_three_requests_a_second_from_all_trackers(open_tracker, track17):
    trackers = [open_tracker(), open_tracker()]
    for number in range(6):
        track17.add(f"PARCEL{number}", SCANNED)
        assert trackers[number % 2].follow(Shipment(number=f"PARCEL{number}"), None).events
    assert (len(track17.requests), track17.too_fast) == (18, 0)


def test_17track_rejections_fail_and_one_429_does_not(tracker, track17, clock, caplog):
    assert tracker.follow(Shipment(number="NOBODYS"), None) == Tracking(failed=True)
    track17.fail("register", track17_error(-18019908))
    assert tracker.follow(UPS, None) == Tracking(events=OWN, failed=True)
    assert "quota of REGULARS_TRACK17_KEY" in caplog.text
    clock.skip(minutes=2)
    track17.fail("gettrackinfo", Fault(429))
    assert not tracker.follow(UPS, None).failed
    clock.skip(minutes=11)
    track17.fail("gettrackinfo", Fault(429), Fault(429))
    assert tracker.follow(UPS, None).failed


def test_a_delivered_parcel_is_left_alone_and_its_address_not_kept(tracker, track17, opened, clock):
    track17.add(UPS.number, SCANNED, status="Delivered")
    found = tracker.follow(UPS, None)
    clock.skip(days=9)
    assert (tracker.follow(UPS, None), len(track17.requests)) == (found, 3)
    with opened.database.connect() as connection:
        stored = str(connection.execute(select(parcels)).all())
    assert SCANNED[1] in stored
    assert HOME_ADDRESS not in stored
