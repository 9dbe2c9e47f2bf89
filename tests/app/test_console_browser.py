"""The console in real Chromium. REGULARS_SCREENSHOTS names a folder for pictures of its pages."""

import os
from datetime import UTC, datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.conftest import say
from tests.support.pages import agree, enter
from tests.support.shops import order_in, tickets_of
from tests.support.web import SETTINGS, serving

pytestmark = pytest.mark.slow
SCREENSHOTS = os.environ.get("REGULARS_SCREENSHOTS")


@pytest.fixture
def site(open_desk):
    desk = open_desk(**SETTINGS, embeddings="none")
    with serving(desk) as desk.url:
        yield desk


def staff_said(desk):
    return [reply[11:] for reply in desk._container.tickets.get("T1001").replies]


def test_a_typed_reply_outlives_a_sign_in_and_is_sent_once(site, open_page):
    say(site, "the item arrived broken", customer="alice")
    page = enter(open_page(f"{site.url}/console/ticket?id=T1001"))
    page.locator("[name=text]").fill("We will send another.")
    page.context.clear_cookies()
    page.locator("[value=reply]").click()
    enter(page)
    expect(page.locator("[name=text]")).to_have_value("We will send another.")
    page.locator("[value=reply]").dblclick()
    expect(page.locator("[data-done]")).to_have_text("Sent.")
    expect(page.locator("[name=text]")).to_have_value("")

    page.locator("[name=text]").fill("It left today.")
    page.locator("[name=remark]").fill("Second breakage this week")
    page.locator("[value=remark]").click()
    expect(page.locator("#remarks")).to_contain_text("Second breakage")
    page.get_by_role("button", name="Close ticket").click()
    agree(page)
    expect(page.locator("[data-done]")).to_have_text("The ticket is closed.")
    assert staff_said(site) == ["We will send another.", "It left today."]


def test_the_inbox_keeps_up_and_says_when_it_cannot(site, open_page):
    page = enter(open_page(f"{site.url}/console"))
    say(site, "I want to talk to a person", customer="alice")
    expect(page.locator("#queue")).to_contain_text("Customer spoke last")
    expect(page).to_have_title("(1) Console")
    with page.expect_response(lambda response: response.status == 304):
        pass
    page.context.set_offline(True)
    expect(page.locator("#lost")).to_be_visible()
    page.context.set_offline(False)
    expect(page.locator("#lost")).to_be_hidden()


def test_an_upload_is_asked_for_its_option_and_dated_by_its_file(site, open_page, tmp_path):
    sheet, saved = tmp_path / "orders.csv", datetime(2026, 9, 20, 12, tzinfo=UTC)
    sheet.write_text("order,customer,status,date\nK1001,kim,paid,03/04/2026\n")
    os.utime(sheet, (saved.timestamp(),) * 2)
    page = enter(open_page(f"{site.url}/console/data", locale="zh-CN"))
    page.locator("[name=files]").first.set_input_files(sheet)
    page.get_by_role("button", name="导入", exact=True).click()
    expect(page.locator(".refused")).to_contain_text("有歧义")
    page.locator(".asked select").select_option("dmy")
    page.get_by_role("button", name="导入", exact=True).click()
    expect(page.locator("#outcome")).to_contain_text("已完成")
    assert (order_in(site, "K1001").as_of, order_in(site, "K1001").placed_at.month) == (saved, 4)
    page.locator(".language-picker summary").click()
    page.get_by_role("link", name="English").click()
    expect(page.locator("h1")).to_have_text("Shop data")


def test_forgetting_needs_a_yes(site, open_page):
    site.memory.add("alice", "I'm allergic to kiwi")
    page = enter(open_page(f"{site.url}/console/customer?id=alice"))
    page.get_by_role("button", name="Forget").click()
    page.get_by_role("button", name="Cancel").click()
    assert len(site.memory.facts("alice")) == 1
    page.get_by_role("button", name="Forget").click()
    agree(page)
    expect(page.locator("[data-done]")).to_have_text("Forgotten.")
    assert site.memory.facts("alice") == []


@pytest.mark.parametrize(
    ("locale", "width"), [("en-US", 1280), ("zh-CN", 1280), ("en-US", 360), ("zh-CN", 360)]
)
def test_every_page_fits_its_screen(site, open_page, locale, width):
    say(
        site,
        "I'm Alice Moss",
        "do you sell spare lids?",
        "my kettle leaks",
        "a person please",
        customer="alice",
    )
    say(site, "订单A1003开发票，抬头是王小明，发到 w@example.com", "确认", customer="xiaowang")
    say(site, "有没有门店？", customer="xiaowang")
    site._container.staff_accounts.add("Mei", "a long password", "owner")
    site._container.turns.reply_as_staff(tickets_of(site)[0], "Sorry! Where does it leak?", "Mei")
    page = open_page(f"{site.url}/console", locale=locale, viewport={"width": width, "height": 800})
    enter(page, "mei", "a long password")
    pages = ["queue", "ticket?id=T1001", "ticket?id=T1002", "customers", "customer?id=alice"]
    pages += ["draft", "data", "rules", "products", "answers", "languages", "insights", "activity"]
    for at, name in enumerate(pages):
        assert page.goto(f"{site.url}/console/{name}").ok, name
        page.evaluate("document.querySelector('.rows details, .options')?.setAttribute('open', '')")
        assert page.evaluate("document.documentElement.scrollWidth") <= width, name
        if SCREENSHOTS:
            page.screenshot(path=Path(SCREENSHOTS, f"{locale}-{width}-{at}.png"), full_page=True)
