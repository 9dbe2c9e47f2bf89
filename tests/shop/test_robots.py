import json
from dataclasses import replace
from urllib.parse import parse_qsl, urlsplit

import pytest

from regulars.shop.caller import Caller
from regulars.shop.tickets.webhook_formats import WEBHOOK_FORMATS, format_of
from regulars.text.locales import shipped
from tests.support import wording
from tests.support.loopback import Loopback
from tests.support.shops import tickets_of

SHAPES = {
    "feishu": ("code", lambda body: body["msg_type"] == "text" and body["content"]["text"]),
    "dingtalk": ("errcode", lambda body: body["msgtype"] == "text" and body["text"]["content"]),
    "wecom": ("errcode", lambda body: body["msgtype"] == "text" and body["text"]["content"]),
    "slack": (None, lambda body: body["text"]),
}


class RobotServer(Loopback):
    def __init__(self, kind, clock):
        super().__init__()
        self.kind, self.clock, self.codes, self.heard = kind, clock, [], []
        self.message = "too many request"

    def answer(self, path, headers, body):
        field, text_in = SHAPES[self.kind]
        text, code = text_in(json.loads(body)), self.codes.pop(0) if self.codes else 0
        assert len(text.encode()) <= 2048 or self.kind == "slack"
        assert dict(parse_qsl(urlsplit(path).query))["key"] == "k"
        self.heard += [] if code else [(self.clock.now.timestamp(), text)]
        if code == 9499:  # Feishu's code both for going too fast and for a bad request
            return 400, {field: code, "msg": self.message}
        return 200, {field: code} if field else "ok"


@pytest.fixture
def robot(request, open_timed, clock):
    with RobotServer(request.param, clock) as server:
        hook = {"webhook_url": f"{server.url}/?key=k", "webhook_format": request.param}
        server.desk = open_timed(**hook, webhook_secret="demo")
        tickets = server.desk._container.tickets
        server.open = lambda who, note: tickets.open(Caller(who, who), "question", note, None)
        yield server


@pytest.mark.parametrize("robot", SHAPES, indirect=True)
def test_each_robot_gets_its_own_shape_with_no_tag_of_a_customer_s(robot):
    robot.open("c", '<at user_id="all"> <!channel>' + "坏" * 900)
    robot.desk.flush()
    assert ["<" in text for _, text in robot.heard] == [False]


@pytest.mark.parametrize(
    ("robot", "code"), [("feishu", 19021), ("wecom", 93000)], indirect=["robot"]
)
def test_a_refusal_with_http_200_does_not_count_as_sent(robot, code):
    robot.codes += [code]
    robot.open("c", "help")
    robot.desk.flush()
    assert str(code) in robot.desk._container.home.jobs.failing()[0].error
    assert tickets_of(robot.desk)[0].unsent


@pytest.mark.parametrize(
    ("robot", "code"), [("feishu", 9499), ("dingtalk", 130101)], indirect=["robot"]
)
def test_going_too_fast_is_waited_out_and_is_no_failure(robot, clock, code):
    robot.codes += [code]
    robot.open("c", "help")
    robot.desk.flush()
    assert (robot.heard, robot.desk._container.home.jobs.failing()) == ([], [])
    clock.skip(seconds=620)
    robot.desk.flush()
    assert len(robot.heard) == 1


@pytest.mark.parametrize("robot", ["feishu"], indirect=True)
def test_a_bad_request_with_the_same_code_is_a_failure(robot):
    robot.codes, robot.message = [9499], "Bad Request"
    robot.open("c", "help")
    robot.desk.flush()
    assert "9499" in robot.desk._container.home.jobs.failing()[0].error


@pytest.mark.parametrize("robot", ["dingtalk"], indirect=True)
def test_the_rate_is_kept_and_a_block_is_waited_out(robot, clock):
    robot.codes += [410100]
    start = clock.now.timestamp()
    for n in range(25):
        robot.open(f"c{n}", "help")
    for _ in range(45):
        robot.desk.flush()
        clock.skip(seconds=22)
    times = [at for at, _ in robot.heard]
    assert (len(times), times[0] - start > 600) == (25, True)
    assert all(late - early > 60 for early, late in zip(times, times[20:], strict=False))


@pytest.mark.parametrize("event", ["ticket_opened", "ticket_updated", "hand_off"])
def test_a_group_reads_the_shops_language_and_a_program_the_events_name(desk, event):
    ticket, _ = desk._container.tickets.open(Caller("c", "t"), "question", "help", None)
    ticket = replace(ticket, unsent=event)
    for_a_group, for_a_program = (
        json.loads(WEBHOOK_FORMATS[kind].post(ticket, shipped("zh"), "", 0).body)["text"]
        for kind in ("slack", "json")
    )
    assert for_a_group == wording.said(f"ticket.webhook.{event}", "zh", ticket="T1001", note="help")
    assert for_a_program == f"T1001 ({event}): help"


def test_the_signatures_are_those_of_the_makers_formulas(desk):
    ticket, _ = desk._container.tickets.open(Caller("c", "t"), "question", "help", None)
    ticket = replace(ticket, unsent="ticket_opened")
    feishu, dingtalk = (
        WEBHOOK_FORMATS[k].post(ticket, shipped(), "demo", 1700000000)
        for k in ("feishu", "dingtalk")
    )
    assert json.loads(feishu.body)["sign"] == "8oT2n3SMKFfEnDoiwer8BUM/SjKLwe9SqoEIHlhDTKo="
    assert dingtalk.query["sign"] == "xfnlAuOK5y01v9a1lNRpnLkBRS0dfla0aOWLQMANQuE="
    hosts = ("oapi.dingtalk.com", "oapi.dingtalk.com.example")
    assert [format_of(f"https://{host}/robot") for host in hosts] == ["dingtalk", "json"]
