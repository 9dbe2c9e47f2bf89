"""The pages in real Chromium. Without one they are skipped, except in CI."""

import os
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.shops import status_of
from tests.support.web import PASSWORD, SETTINGS, serving, token_of

pytestmark = pytest.mark.slow
expect.set_options(timeout=30_000)

WORDS = {
    "en-US": {
        "customer": "alice",
        "fact": "I love jasmine tea",
        "ask": "recommend something to drink",
        "cancel": ("cancel order B2005", "B2005", "Confirm", "is cancelled"),
        "person": "I want to talk to a person",
        "labels": ("New conversation", "Memory", "Delete", "Give back to the agent"),
    },
    "zh-CN": {
        "customer": "xiaowang",
        "fact": "我喜欢美式咖啡",
        "ask": "给我推荐一款咖啡",
        "cancel": ("取消订单A1005", "A1005", "确认", "已取消"),
        "person": "转人工",
        "labels": ("新对话", "记忆", "删除", "交还给智能客服"),
    },
}


@pytest.fixture(scope="module")
def browser():
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def open_page(browser):
    contexts, errors = [], []

    def open_(url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: errors.append(dialog.message))
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert errors == []


def write(page, words):
    expect(page.locator("#send")).to_be_enabled()
    page.locator("#message").fill(words)
    page.locator("#message").press("Enter")
    expect(page.locator(".message.user").last).to_have_text(words)
    expect(page.locator("#send")).to_be_enabled()


@pytest.mark.parametrize(("locale", "width"), [("en-US", 1280), ("zh-CN", 390)])
def test_a_customer_s_whole_visit(open_desk, open_page, locale, width):
    desk, words = open_desk(**SETTINGS), WORDS[locale]
    new, memory, delete, give_back = words["labels"]
    with serving(desk) as url:
        page = open_page(url, locale=locale, viewport={"width": width, "height": 800})
        reply = page.locator(".message.assistant .bubble").last
        write(page, words["fact"])
        page.reload()
        expect(page.locator(".message.user")).to_have_text([words["fact"]])

        page.get_by_role("button", name=new).click()
        write(page, words["ask"])
        expect(reply).to_contain_text(words["fact"])
        card = page.locator("a.product")
        expect(reply).to_contain_text(card.locator("strong").inner_text())
        assert card.get_attribute("href").startswith("https://shop.example.com/")

        request, number, confirm, done = words["cancel"]
        write(page, request)
        page.reload()
        page.get_by_role("button", name=confirm, exact=True).click()
        expect(reply).to_contain_text(done)
        assert status_of(desk, number) == "cancelled"

        write(page, words["person"])
        staff = open_page(f"{url}/console", locale=locale)
        staff.locator("[name=password]").fill(PASSWORD)
        staff.keyboard.press("Enter")
        staff.get_by_text("T1001").click()
        write(page, "<img src=x onerror=alert(1)>")
        expect(staff.locator(".turn.user .bubble").last).to_have_text(
            "<img src=x onerror=alert(1)>"
        )
        staff.locator("[name=text]").fill("<b>Here</b> to help")
        staff.locator("[value=reply]").click()
        expect(page.locator(".message.staff .bubble")).to_have_text("<b>Here</b> to help")
        staff.get_by_role("button", name=give_back).click()
        expect(page.locator("#standing")).to_be_empty()

        page.get_by_role("button", name=memory).click()
        row = page.locator("#memories li", has_text=words["fact"])
        row.get_by_role("button", name=delete).click()
        expect(row).to_have_count(0)
        assert desk.memory.facts(words["customer"]) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


def test_one_script_tag_adds_the_widget_to_an_allowed_site(open_desk, open_page, tmp_path):
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as shop:
        threading.Thread(target=shop.serve_forever, args=(0.02,), daemon=True).start()
        origin = f"http://localhost:{shop.server_port}"
        with serving(open_desk(**SETTINGS, allowed_origins=origin)) as url:
            tag = f'<script src="{url}/widget.js" data-token="{token_of("alice")}" defer></script>'
            (tmp_path / "index.html").write_text(f"<h1>Shop</h1>{tag}")
            page = open_page(origin)
            page.keyboard.press("Tab")
            page.keyboard.press("Enter")
            chat = page.frame_locator("iframe")
            write(chat, "where is my order?")
            expect(chat.locator(".timeline li")).to_have_count(3)
            page.keyboard.press("Escape")
            expect(page.locator("iframe")).to_be_hidden()
        shop.shutdown()
