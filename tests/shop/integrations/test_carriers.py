from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import UTC, datetime
from typing import get_args

import pytest
from sqlalchemy import event, select

from regulars.shop.integrations.carriers import ParcelStatus, Tracker, Tracking
from regulars.shop.integrations.carriers.kuaidi100 import sign
from regulars.shop.integrations.carriers.tracking import DATA
from regulars.shop.integrations.carriers.waybills import waybill_of
from regulars.shop.orders.shop import Order, Shipment, TrackingEvent
from regulars.shop.settings import ShopSettings
from regulars.storage.database.tables import parcels
from regulars.storage.errors import SettingsError
from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings
from regulars.text.resources import load_yaml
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
ORDER = Order(id="1", customer_id="c", status="shipped")
POSTCODE = {"destination_postal_code": "62704"}
COUNTRY = {"destination_country": "US"}
PHONE = {"phone_number_last_4": "0123"}


def order(**fields):
    return ORDER.model_copy(update=fields)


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


@pytest.fixture
def only_kuaidi100(open_tracker):
    return open_tracker(track17_key=None)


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
    assert waybill_of(Shipment(number=number, carrier=name), ORDER).kuaidi100 == code


@pytest.mark.parametrize(
    ("name", "country", "key"),
    [
        ("UPS", "US", 100002),
        ("U.S.P.S.", None, 21051),
        ("FedEx Express", None, 100003),
        ("DHL Express", None, 100001),
        ("DHL Paket", "DE", 7041),
        ("DPD (UK)", None, 100010),
        ("Royal Mail", "GB", 11031),
        ("Japan Post (EN)", None, 10021),
        ("YunExpress", "US", 190008),
        ("云途物流", None, 190008),
        ("中通快递", None, 190455),
        ("顺丰速运", "中国", 190766),
        ("SF Express", "SG", 100012),
        ("J&T Express", "CN", 190442),
        ("J&T Express", "PH", None),
        ("J&T Express", "Philippines", None),
        ("DHL", "DE", None),
        ("DPD", None, None),
        ("韵达快递", None, None),
    ],
)
def test_17tracks_key_is_given_only_where_the_carrier_is_certain(name, country, key):
    shipment = Shipment(number="123456", carrier=name)
    assert waybill_of(shipment, order(country=country)).track17 == key


def test_no_name_or_key_belongs_to_two_carriers():
    rows = load_yaml(DATA / "carriers.yaml")["carriers"]
    names = [name for row in rows for name in row["names"]]
    keys = [row["track17"] for row in rows if "track17" in row]
    assert (len(names), len(keys)) == (len(set(names)), len(set(keys)))


@pytest.mark.parametrize(
    ("fields", "country", "postcode"),
    [
        ({"country": "de", "postcode": " 10115"}, "DE", "10115"),
        ({"country": "UK", "postcode": "SW1A 1AA"}, "GB", "SW1A 1AA"),
        ({"country": "United States"}, "US", None),
        ({"country": "Atlantis", "postcode": "1"}, None, "1"),
        ({"address": "12 Main St, Springfield, IL, 62704, US"}, "US", "62704"),
        ({"address": "1 King St, Toronto, ON M5H 1A1", "postcode": "M5H1A1"}, "CA", "M5H1A1"),
        ({"address": "5 Via Roma, Milano, MI 20121", "country": "IT"}, "IT", None),
        ({"address": "Unter den Linden 5, Berlin, DE 10117"}, None, None),
        ({"address": "上海市浦东新区世纪大道100号 200120"}, None, None),
    ],
)
def test_a_destination_is_never_guessed(fields, country, postcode):
    waybill = waybill_of(UPS, order(**fields))
    assert (waybill.country, waybill.postcode) == (country, postcode)


@pytest.mark.parametrize(
    ("phone", "digits"),
    [
        ("+86 138 0013 8001", "8001"),
        ("138****8001", "8001"),
        ("17000000000-4321", "4321"),
        ("17000000000转4321", "4321"),
        ("+86 170 0000 0000 (4321)", "4321"),
        ("170****0000,4321", "4321"),
        ("1**********-4321", "4321"),
        ("138-0013-8001", "8001"),
        ("1380013-8001", "8001"),
        ("138xxxx8001", "8001"),
        ("13800138001-801", "8001"),
        ("021-1234-5678", "5678"),
        ("86-0755-8123-4567", "4567"),
        ("400-123-4567", "4567"),
        ("+44 20 7946 0958", "0958"),
        ("+1 (415) 555-0123 x4321", "0123"),
        ("138******01", None),
        ("021-1234****-8012", None),
        ("", None),
    ],
)
def test_a_phone_gives_its_last_four_digits_or_its_extension(phone, digits):
    assert waybill_of(YTO, order(phone=phone)).phone == digits


@pytest.mark.parametrize("extension", ["801", "8012"])
@pytest.mark.parametrize(
    "landline",
    [
        "021-12345678",
        "02112345678",
        "(010) 1234 5678",
        "０７５５－８２３４５６７８",
        "0571-2345678",
        "+86 21 1234 5678",
        "0086-755-82345678",
        "+86 (0)21 12345678",
        "021-****5678",
        "82345678",
    ],
)
def test_a_landline_gives_its_own_digits_and_not_its_extension(landline, extension):
    forms = ["", "-{}", " {}", "转{}", " 轉 {}", " ext. {}", " Ext{}", "x{}", " X {}", "#{}"]
    forms += ["分机{}", "转分机号：{}", "-{}分机", "({})", "（分机{}）", " [{}]", ",{}"]
    phones = [landline + form.format(extension) for form in forms]
    digits = {phone: waybill_of(YTO, order(phone=phone)).phone for phone in phones}
    assert digits == dict.fromkeys(phones, "5678")


def test_kuaidi100_accepts_a_landline_with_an_extension(tracker, kuaidi100):
    kuaidi100.add("shunfeng", "SF1234567890123", ARRIVED, phone="02112345678")
    found = tracker.follow(Shipment(number="SF1234567890123"), order(phone="021-12345678-801"))
    assert found.status == "in_transit"


def test_without_a_service_the_shops_events_need_no_database(opened):
    statements = []
    event.listen(
        opened.database._reading, "before_cursor_execute", lambda *call: statements.append(call)
    )
    with closing(Tracker(opened, ShopSettings.load())) as tracker:
        assert tracker.follow(YTO, ORDER) == Tracking(events=OWN)
    assert statements == []


def test_kuaidi100_needs_both_of_its_settings(open_tracker):
    with pytest.raises(SettingsError, match="KUAIDI100_KEY"):
        open_tracker(kuaidi100_key=None)
    with pytest.raises(SettingsError, match="KUAIDI100_CUSTOMER"):
        open_tracker(kuaidi100_customer=None)


def test_kuaidi100_speaks_in_shanghai_time(tracker, kuaidi100, track17):
    found = tracker.follow(YTO, order(phone="13800138001"))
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
        found = tracker.follow(Shipment(number=f"400000{state}", carrier="韵达"), ORDER)
        assert (found.status, len(found.events)) == (status, 1)


def test_a_missing_phone_does_not_use_up_the_try(only_kuaidi100, kuaidi100):
    tracker = only_kuaidi100
    kuaidi100.add("zhongtong", "7800001", ARRIVED, phone="13800138001")
    shipment = Shipment(number="7800001", carrier="ZTO")
    assert tracker.follow(shipment, ORDER) == Tracking(failed=True)
    assert tracker.follow(shipment, order(phone="138****8001")).status == "in_transit"


def test_one_query_serves_parallel_calls_and_other_homes(open_tracker, kuaidi100, home, clock):
    with (
        closing(Home(HomeSettings(home=home), clock=clock)) as other,
        ThreadPoolExecutor(4) as pool,
    ):
        trackers = [open_tracker(), open_tracker(other)] * 2
        answers = set(pool.map(lambda tracker: tracker.follow(YTO, ORDER), trackers))
    clock.skip(minutes=29)
    assert answers == {open_tracker().follow(YTO, ORDER)}
    assert len(kuaidi100.requests) == 1
    clock.skip(minutes=2)
    assert trackers[0].follow(YTO, ORDER).as_of > answers.pop().as_of


def test_a_failure_gives_the_last_events_and_counts_as_a_try(
    only_kuaidi100, kuaidi100, clock, caplog
):
    tracker = only_kuaidi100
    good = tracker.follow(YTO, ORDER)
    faults = [Fault(502), Fault("hang up"), Fault(200, "<html>"), Fault(200, [])]
    faults += map(kuaidi100_error, (400, 408, 500, 501, 502, 503, 601))
    kuaidi100.fail("query", *faults)
    for _ in faults:
        clock.skip(minutes=31)
        stale = Tracking(good.status, good.events, good.as_of, failed=True)
        assert tracker.follow(YTO, ORDER) == tracker.follow(YTO, ORDER) == stale
    assert len(caplog.records) == len(faults) == len(kuaidi100.requests) - 1
    assert KEY not in caplog.text
    clock.skip(minutes=31)
    assert not tracker.follow(YTO, ORDER).failed


def test_silence_gives_the_shops_own_events(open_tracker, kuaidi100, caplog):
    kuaidi100.fail("query", Fault("silence"))
    found = open_tracker(service_timeout=0.1).follow(YTO, ORDER)
    assert found == Tracking(events=OWN, failed=True)
    assert "REGULARS_SERVICE_TIMEOUT" in caplog.text


def test_a_wrong_key_is_named_but_not_shown(open_tracker, caplog):
    tracker = open_tracker(kuaidi100_key=f"{KEY}x", track17_key=f"{TOKEN}x")
    assert tracker.follow(YTO, ORDER).failed
    assert tracker.follow(UPS, ORDER).failed
    assert "REGULARS_KUAIDI100_KEY" in caplog.text
    assert "REGULARS_TRACK17_KEY" in caplog.text
    assert "secret" not in caplog.text


def test_no_news_yet_is_no_failure(tracker, track17, clock):
    new = Shipment(number="YT0000000000002", events=OWN)
    track17.add(UPS.number)
    assert tracker.follow(new, ORDER) == tracker.follow(UPS, ORDER) == Tracking(events=OWN)
    track17.add(UPS.number, SCANNED)
    clock.skip(minutes=2)
    assert tracker.follow(UPS, ORDER).status == "in_transit"


def test_17track_registers_a_number_once(tracker, track17, clock):
    found = tracker.follow(UPS, ORDER)
    assert [e.text for e in found.events] == [f"{SCANNED[1]} (Memphis)", "Picked up (Memphis)"]
    assert tracker.follow(UPS, ORDER) == found
    assert track17.requests == ["gettrackinfo", "register", "gettrackinfo"]
    track17.add(UPS.number, SCANNED, status="Exception", sub_status="Exception_Returning")
    clock.skip(minutes=11)
    assert tracker.follow(UPS, ORDER).status == "returning"
    assert track17.requests[3:] == ["gettrackinfo"]


def test_17track_takes_chinese_parcels_when_alone_and_a_phone_if_it_asks(open_tracker, track17):
    track17.add(YTO.number, SCANNED, carrier=190157, phone_number_last_4="8001")
    tracker = open_tracker(kuaidi100_key=None, kuaidi100_customer=None)
    assert tracker.follow(YTO, order(phone="13800138001")).status == "in_transit"


def test_a_carrier_that_wants_the_whole_phone_is_not_sent_it(tracker, track17, caplog):
    track17.add(UPS.number, SCANNED, phone_number="4155550123")
    assert tracker.follow(UPS, order(phone="415 555 0123")).failed
    assert ("whole phone number" in caplog.text, track17.registered) == (True, {})


def test_17track_gets_three_requests_a_second_from_all_trackers(open_tracker, track17):
    trackers = [open_tracker(), open_tracker()]
    for number in range(6):
        track17.add(f"PARCEL{number}", SCANNED)
        assert trackers[number % 2].follow(Shipment(number=f"PARCEL{number}"), ORDER).events
    assert (len(track17.requests), track17.too_fast) == (18, 0)


def test_17track_rejections_fail_and_one_429_does_not(tracker, track17, clock, caplog):
    assert tracker.follow(Shipment(number="NOBODYS"), ORDER) == Tracking(failed=True)
    track17.fail("register", track17_error(-18019908))
    assert tracker.follow(UPS, ORDER) == Tracking(events=OWN, failed=True)
    assert "quota of REGULARS_TRACK17_KEY" in caplog.text
    clock.skip(minutes=2)
    track17.fail("gettrackinfo", Fault(429))
    assert not tracker.follow(UPS, ORDER).failed
    clock.skip(minutes=11)
    track17.fail("gettrackinfo", Fault(429), Fault(429))
    assert tracker.follow(UPS, ORDER).failed


def test_a_delivered_parcel_is_left_alone_and_its_address_not_kept(tracker, track17, opened, clock):
    track17.add(UPS.number, SCANNED, status="Delivered")
    found = tracker.follow(UPS, ORDER)
    clock.skip(days=9)
    assert (tracker.follow(UPS, ORDER), len(track17.requests)) == (found, 3)
    with opened.database.connect() as connection:
        stored = str(connection.execute(select(parcels)).all())
    assert SCANNED[1] in stored
    assert HOME_ADDRESS not in stored


@pytest.mark.parametrize(
    "needs",
    [{}, POSTCODE, COUNTRY | POSTCODE, PHONE | POSTCODE, POSTCODE | PHONE | COUNTRY],
    ids="+".join,
)
def test_17track_is_told_the_carrier_and_only_what_it_asks_for(tracker, track17, needs):
    track17.add(UPS.number, SCANNED, carrier=100002, **needs)
    found = tracker.follow(UPS, order(phone="+14155550123", postcode="62704", country="US"))
    assert found.status == "in_transit"
    assert track17.registered == {UPS.number: {"carrier": 100002} | needs}


@pytest.mark.parametrize(
    ("needs", "fields", "explained"),
    [
        (POSTCODE, {"country": "US"}, "destination's postcode"),
        (COUNTRY | POSTCODE, {"postcode": "62704"}, "country and postcode"),
        ({"ship_date": "2027/03/01"}, {"postcode": "62704"}, "shipping date"),
    ],
)
def test_what_an_order_lacks_is_named(tracker, track17, caplog, needs, fields, explained):
    track17.add(UPS.number, SCANNED, **needs)
    assert tracker.follow(UPS, order(**fields)) == Tracking(events=OWN, failed=True)
    assert (track17.requests.count("register"), track17.registered) == (1, {})
    assert explained in caplog.text


def test_a_detail_that_17track_keeps_asking_for_is_sent_once(tracker, track17):
    track17.fail("register", *[track17_error(-18010019)] * 9)
    assert tracker.follow(UPS, order(postcode="62704")).failed
    assert track17.requests.count("register") == 2


def test_a_retired_key_leaves_the_carrier_to_be_detected(tracker, track17):
    track17.retired_carriers.add(100002)
    assert tracker.follow(UPS, ORDER).status == "in_transit"


@pytest.mark.parametrize(
    ("name", "number", "key", "code"),
    [
        ("中国邮政", "LZ123456789CN", 3011, "youzhengguoji"),
        ("EMS", "LZ123456789CN", 3011, "youzhengguoji"),
        (None, "RR123456789CN", 3011, "youzhengguoji"),
        ("China Post", "EV123456789CN", 3013, "emsguoji"),
        ("USPS", "LZ123456789CN", 21051, "youzhengguoji"),
        ("EMS", "EJ123456789JP", None, "emsguoji"),
    ],
)
def test_international_post_goes_to_17track_or_else_to_kuaidi100_as_such(
    tracker, only_kuaidi100, kuaidi100, track17, name, number, key, code
):
    shipment = Shipment(number=number, carrier=name)
    track17.add(number, SCANNED)
    kuaidi100.add(code, number, ARRIVED)
    assert tracker.follow(shipment, ORDER).status == "in_transit"
    assert (track17.registered[number].get("carrier"), kuaidi100.requests) == (key, [])
    assert only_kuaidi100.follow(shipment, ORDER).status == "in_transit"


def test_a_chinese_postal_number_within_china_is_domestic(tracker, kuaidi100, track17):
    kuaidi100.add("ems", "EA123456789CN", ARRIVED)
    found = tracker.follow(Shipment(number="EA123456789CN"), order(country="CN"))
    assert (found.status, track17.requests) == ("in_transit", [])


@pytest.mark.parametrize("code", [400, 503, 601])
def test_a_parcel_that_kuaidi100_cannot_serve_moves_to_17track(
    tracker, kuaidi100, track17, clock, code
):
    kuaidi100.fail("query", kuaidi100_error(code))
    track17.add(YTO.number, SCANNED, carrier=190157)
    for _ in range(3):
        found = tracker.follow(YTO, ORDER)
        assert (found.events[0].text, found.failed) == (f"{SCANNED[1]} (Memphis)", False)
        clock.skip(minutes=20)
    assert (len(kuaidi100.requests), track17.requests.count("register")) == (1, 1)


def test_a_parcel_with_no_phone_moves_to_17track(tracker, kuaidi100, track17):
    track17.add("7800001", SCANNED, carrier=190455)
    found = tracker.follow(Shipment(number="7800001", carrier="ZTO"), ORDER)
    assert (found.status, kuaidi100.requests) == ("in_transit", [])


def test_17track_is_read_again_while_kuaidi100_rests(tracker, kuaidi100, track17, clock):
    good = tracker.follow(YTO, ORDER)
    clock.skip(minutes=31)
    kuaidi100.fail("query", kuaidi100_error(601))
    assert tracker.follow(YTO, ORDER) == replace(good, failed=True)
    track17.add(YTO.number, SCANNED, status="Delivered")
    clock.skip(minutes=2)
    assert (tracker.follow(YTO, ORDER).status, len(kuaidi100.requests)) == ("delivered", 2)


def test_kuaidi100_keeps_a_parcel_that_17track_has_no_news_of(tracker, kuaidi100, track17, clock):
    kuaidi100.fail("query", kuaidi100_error(601))
    assert tracker.follow(YTO, ORDER) == tracker.follow(YTO, ORDER) == Tracking(events=OWN)
    asked = len(track17.requests)
    clock.skip(minutes=31)
    assert tracker.follow(YTO, ORDER).events[0].text == ARRIVED[1]
    assert len(track17.requests) == asked


def test_passing_trouble_or_a_wrong_phone_spends_no_credit(tracker, kuaidi100, track17, clock):
    faults = [Fault(502), Fault("hang up"), *map(kuaidi100_error, (408, 500, 501, 502))]
    for _ in ("before its first events", "days after them"):
        kuaidi100.fail("query", *faults)
        for _ in faults:
            tracker.follow(YTO, ORDER)
            clock.skip(minutes=31)
        assert tracker.follow(YTO, ORDER).status == "in_transit"
        clock.skip(days=2)
    assert track17.requests == []


def test_a_day_without_events_moves_a_parcel_to_17track(open_tracker, track17, clock):
    unknown = Shipment(number="YT0000000000002")
    track17.add(unknown.number, SCANNED)
    for _ in range(4):
        assert open_tracker().follow(unknown, ORDER) == Tracking()
        clock.skip(hours=6)
    assert track17.requests == []
    assert open_tracker().follow(unknown, ORDER).status == "in_transit"
