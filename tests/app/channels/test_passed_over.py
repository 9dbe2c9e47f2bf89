from typing import get_args

from regulars.app.channels.channel import PassedOver, PassReason
from tests.support import wording
from tests.support.web import sign_in


def test_a_message_counts_once_and_for_thirty_days(open_web, clock):
    counts = open_web(timed=True).desk.web.relay.passed_over
    counts.add("email", PassedOver("old", "before_start", messages=40))
    clock.skip(days=20)
    for message_id in ("a", "b", "a"):
        counts.add("email", PassedOver(message_id, "auto_reply"))
    assert [(t.reason, t.messages) for t in counts.totals()] == [
        ("auto_reply", 2),
        ("before_start", 40),
    ]
    clock.skip(days=11)
    assert [total.reason for total in counts.totals()] == ["auto_reply"]


def test_staff_see_a_line_for_every_reason(open_web):
    site = open_web()
    for reason in get_args(PassReason):
        site.desk.web.relay.passed_over.add("chatwoot", PassedOver(reason, reason, messages=7))
    sign_in(site)
    page = site.get("/console/outbox").text
    assert page.count(">7</span>") == len(get_args(PassReason))
    assert wording.said("console.passed_bounce") in page
