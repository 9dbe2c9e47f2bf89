"""Staff's work on tickets in real Chromium. REGULARS_SCREENSHOTS names a folder for pictures."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.app.test_console import LATER, SEPTEMBER, SHEET, Console, requested
from tests.app.test_console_browser import SCREENSHOTS, staff_said
from tests.conftest import say
from tests.support.mail_servers import ANN, letter, mail_servers
from tests.support.pages import agree, enter
from tests.support.shops import audit, order, stock

pytestmark = pytest.mark.slow

KIM = {"customer": "kim", "thread": "t"}


@pytest.fixture
def colleague(web):
    """A colleague's console, in a shop where Kim has asked to cancel TB9001."""
    console = Console(web)
    console.upload(saved_at=SEPTEMBER)
    say(web.desk, "cancel TB9001", "yes", **KIM)
    return console


@pytest.fixture
def visit(open_page):
    return lambda web, path: enter(open_page(str(web.base_url.join(f"/console/{path}"))))


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def picture(page, name):
    if SCREENSHOTS:
        page.screenshot(path=Path(SCREENSHOTS) / f"{name}.png", full_page=True)


def test_a_question_sent_with_a_decline_is_answered_on_the_ticket(web, colleague, visit):
    page = visit(web, "ticket?id=T1001")
    page.locator("[name=text]").fill("Would store credit do?")
    press(page, "Decline")
    agree(page)
    expect(page.locator("#summary .badge")).to_have_text("Closed")
    say(web.desk, "Yes", **KIM)
    expect(page.locator("#summary .badge")).to_have_text("Open")
    expect(page.locator("#summary")).to_contain_text("Their answer: Yes")


def test_a_decline_that_comes_too_late_sends_nothing_and_keeps_the_text(web, colleague, visit):
    page = visit(web, "ticket?id=T1001")
    page.locator("[name=text]").fill("We cannot cancel it.")
    press(page, "Decline")
    colleague.act(granted=requested(web))
    agree(page)
    expect(page.locator(".refused")).to_contain_text("not sent")
    picture(page, "decided-meanwhile")
    page.reload()
    expect(page.locator("[name=text]")).to_have_value("We cannot cancel it.")
    assert "We cannot cancel it." not in staff_said(web.desk)


def test_a_withdrawal_while_staff_are_confirming_stops_them(web, colleague, visit):
    page = visit(web, "ticket?id=T1001")
    picture(page, "request")
    press(page, "Mark done")
    say(web.desk, "I changed my mind, please withdraw my cancellation of order TB9001", **KIM)
    expect(page.locator(".request")).to_contain_text("changed my mind")
    agree(page)
    expect(page.locator(".refused")).to_be_visible()
    picture(page, "request-withdrawn")
    press(page, "Mark withdrawn")
    agree(page)
    expect(page.locator(".request h2 .badge")).to_have_text("Withdrawn")
    assert audit(web.desk) == ["declined"]


def test_an_overtaken_request_says_so_and_can_still_be_marked_done(web, colleague, visit):
    page = visit(web, "ticket?id=T1001")
    colleague.upload(SHEET.replace("kim,paid", "kim,shipped"), saved_at=LATER)
    expect(page.locator(".request .hint")).to_contain_text("Shipped")
    page.set_viewport_size({"width": 360, "height": 800})
    picture(page, "request-overtaken")
    press(page, "Mark done anyway")
    agree(page)
    expect(page.locator("[data-done]")).to_have_text("Marked done.")


def test_a_stock_line_is_sent_again(web, colleague, visit):
    colleague.act(text="We are on it.")
    page = visit(web, "ticket?id=T1001")
    for count in (2, 3):
        page.locator("[name=text]").fill("We are on it.")
        press(page, "Send")
        expect(page.locator(".turn.staff")).to_have_count(count)


def test_a_customer_is_found_by_name_and_all_their_orders_are_reached(web, colleague, visit):
    stock(web.desk, *(order(f"K{7000 + n}", customer_id="kim") for n in range(53)))
    page = visit(web, "queue")
    page.get_by_role("searchbox").fill("ödegaard")
    press(page, "Search")
    expect(page.locator("#queue")).to_contain_text("Kim Ödegaard")
    picture(page, "inbox-search")
    page.locator("#queue a.row").click()
    page.locator("h1 a").click()
    expect(page.locator("#orders h2")).to_contain_text("55")
    expect(page.locator("#orders li")).to_have_count(50)
    page.locator("#orders [rel=next]").click()
    expect(page.locator("#orders li")).to_have_count(5)
    picture(page, "customer-orders")


def test_a_mail_s_draft_is_refused_before_it_is_masked_and_then_replaced(open_web, visit):
    with mail_servers() as mail:
        web = open_web(**mail.settings, email_approve=True)
        relay = web.desk.web.relay
        stock(web.desk, order(customer_id=ANN))
        relay.pull(relay.channels["email"])
        mail.deliver(letter("hello"))
        relay.pull(relay.channels["email"])
        web.desk.flush()
        page = visit(web, "outbox")
        page.locator("form.unsent .line a").click()
        expect(page.locator(".turn.assistant .badge")).to_have_text("To approve")
        picture(page, "draft-in-transcript")
        page.go_back()
        page.locator("[name=text]").fill("Use 4417 1234 5678 9113")
        press(page, "Send")
        expect(page.locator(".refused")).to_contain_text("masked")
        expect(page.locator("[name=text]")).to_have_value("Use 4417 1234 5678 9113")
        picture(page, "draft-refused")
        thread = page.locator("form.unsent .line a").get_attribute("href")
        page.locator("[name=text]").fill("Use voucher 4417 1234 5678 9113")
        press(page, "Send")
        expect(page.locator("[data-done]")).to_be_visible()
        page.goto(str(web.base_url.join(thread)))
        expect(page.locator(".bubble")).to_have_text(["hello", "Use voucher 4417 1234 5678 9113"])
        web.desk.flush()


def test_a_draft_says_when_a_bare_number_is_an_order_s(web, visit):
    stock(web.desk, order("1005"))
    page = visit(web, "draft")
    page.locator("[name=message]").fill("1005 has not come")
    page.locator("main form button.primary").first.click()
    expect(page.locator(".hint")).to_contain_text("1005")
    picture(page, "draft-bare-number")
