"""The chat page in real Chromium. Without one they are skipped, except in CI."""

import math
import threading
import time

import pytest
from playwright.sync_api import expect

from regulars.text.locales.checks import source_texts
from tests.support import wording
from tests.support.chatwoot_server import ChatwootServer
from tests.support.pages import agree, expect_nothing_left, leave_unsent, write
from tests.support.photos import photo
from tests.support.provider import Say, call
from tests.support.shops import status_of, tickets_of
from tests.support.web import PASSWORD, SETTINGS, add_language, serving, token_of

pytestmark = pytest.mark.slow

WORDS = {
    "en-US": {
        "customer": "alice",
        "fact": "I love jasmine tea",
        "ask": "recommend something to drink",
        "cancel": ("cancel order B2005", "B2005", "Confirm", wording.cancelled("B2005")),
        "person": "I want to talk to a person",
        "labels": ("New conversation", "Memory", "Delete", "Give back to the agent"),
    },
    "zh-CN": {
        "customer": "xiaowang",
        "fact": "我喜欢美式咖啡",
        "ask": "给我推荐一款咖啡",
        "cancel": ("取消订单A1005", "A1005", "确认", wording.cancelled("A1005", "zh")),
        "person": "转人工",
        "labels": ("新对话", "记忆", "删除", "交还给智能客服"),
    },
}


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
        agree(page)
        expect(row).to_have_count(0)
        assert desk.memory.facts(words["customer"]) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.fixture
def site(open_desk):
    desk = open_desk(**SETTINGS, embeddings="none")
    with serving(desk) as desk.url:
        yield desk


def test_a_failed_first_message_and_a_draft_outlive_polls_and_a_reload(site, open_page):
    page = open_page(site.url)
    page.clock.install()
    page.reload()
    page.route("**/api/v1/chat", lambda route: route.abort())
    expect(page.locator("#send")).to_be_enabled()
    page.locator("#message").fill("my kettle leaks")
    page.keyboard.press("Enter")
    expect(page.locator(".unsent")).to_contain_text("did not go through")
    page.locator("#message").fill("and also")
    page.unroute("**/api/v1/chat")
    with page.expect_response("**/api/v1/threads/*"):
        page.clock.run_for(30_000)
    page.reload()
    expect(page.locator("#message")).to_have_value("and also")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator(".message.assistant")).to_contain_text("T1001")
    page.reload()
    expect(page.locator(".message.user")).to_have_text(["my kettle leaks"])


def test_a_failed_sign_in_is_tried_again_by_itself(site, open_page):
    page = open_page("about:blank", locale="zh-CN")
    page.route("**/api/v1/me*", lambda route: route.abort(), times=1)
    page.goto(site.url)
    expect(page.locator("#standing")).to_contain_text("暂时无法连接")
    expect(page.locator("#open-memory")).to_be_visible()
    expect(page.locator("#standing")).to_be_empty()


def test_the_memory_panel_does_nothing_by_a_slip_and_shows_what_is_so(site, open_page):
    page = open_page(site.url, locale="zh-CN", has_touch=True)
    write(page, "我喜欢乌龙茶")
    write(page, "我对花生过敏")
    page.locator("#open-memory").click()
    page.route("**/memory-switch", lambda route: route.fulfill(status=503, json={"detail": "No"}))
    page.locator("#memory-on").click()
    expect(page.locator("#memory-error")).to_have_text("没有改动成功，请重试。")
    expect(page.locator("#memory-on")).to_be_checked()

    page.locator("#memories li", has_text="乌龙茶").get_by_role("button", name="删除").dblclick()
    assert len(site.memory.facts("xiaowang")) == 2
    agree(page)
    expect(page.locator("#memories li")).to_have_count(1)
    assert ["花生" in fact.text for fact in site.memory.facts("xiaowang")] == [True]


def test_declining_what_another_tab_confirmed_shows_what_happened(site, open_page):
    first = open_page(site.url)
    write(first, "cancel order B2005")
    second = first.context.new_page()
    second.clock.install()
    second.goto(site.url)
    decline = second.get_by_role("button", name="No, leave it")
    expect(decline).to_be_visible()
    second.clock.pause_at(time.time() + 2)
    first.get_by_role("button", name="Confirm").click()
    expect(first.locator(".bubble").last).to_contain_text(wording.cancelled("B2005"))
    decline.click()
    expect(second.locator("#standing")).to_contain_text("already been answered")
    expect(second.locator(".bubble").last).to_contain_text(wording.cancelled("B2005"))


def test_the_language_picker_keeps_the_demo_s_customer(site, open_page):
    page = open_page(site.url, locale="en-US")
    write(page, "hello")
    page.get_by_label("Language").press("Enter")
    page.get_by_role("link", name="中文").click()
    expect(page.locator("html")).to_have_attribute("lang", "zh")
    expect(page.locator(".message.user")).to_have_text(["hello"])
    expect(page.locator("#demo")).to_have_value("demo.alice")


OVERFLOWING = """[...document.querySelectorAll("body *")].filter((one) => {
  const { left, right, width } = one.getBoundingClientRect();
  return one.checkVisibility() && width && (left < 0 || right > innerWidth);
}).map((one) => one.outerHTML.slice(0, 80))"""


@pytest.mark.parametrize("code", ["nl", "ar"])
def test_long_labels_fit_a_small_phone_in_either_direction(site, open_page, code):
    texts = source_texts(code, ["chat"])
    longer = {key: text + "w" * math.ceil(len(text) * 0.4) for key, text in texts.items()}
    add_language(site, code, longer)
    page = open_page(f"{site.url}/?lang={code}", viewport={"width": 360, "height": 640})
    expect(page.locator("#remembers")).to_be_visible()
    page.locator(".language-picker summary").click()
    assert page.evaluate(OVERFLOWING) == []
    page.locator(".language-picker summary").click()
    for words in ("I love jasmine tea", "where is my parcel?", "cancel order B2005"):
        write(page, words)
    expect(page.locator("#standing button")).to_have_text(["Confirm", "No, leave it"])
    assert page.evaluate(OVERFLOWING) == []
    page.locator("#open-memory").click()
    expect(page.locator("#memories li")).not_to_have_count(0)
    assert page.locator("#memories li > div").first.bounding_box()["width"] > 120
    page.locator("#erase").click()
    expect(page.locator("#sure-yes")).to_be_enabled()
    assert page.evaluate(OVERFLOWING) == []


def test_the_page_sends_its_language_with_a_message(site, open_page):
    page = open_page(f"{site.url}/?lang=zh#token={token_of('alice')}", locale="en-US")
    write(page, "B2004")
    expect(page.locator(".order .badge")).to_have_text("已发货")


def test_the_chat_says_what_the_agent_is_doing_while_its_reply_is_held(
    open_desk, open_page, scripted, provider
):
    go_on = threading.Event()
    provider.script(call("list_orders"), Say("Here they are. Six.", wait_after=(18, go_on)))
    with serving(open_desk(**SETTINGS, **scripted)) as url:
        page = open_page(url)
        page.get_by_role("textbox").fill("My orders")
        page.keyboard.press("Enter")
        reply = page.locator(".message.assistant .bubble").last
        expect(reply).to_have_attribute("data-doing", "Looking up your order…")
        expect(reply).to_be_empty()
        assert "Looking up" in reply.evaluate("e => getComputedStyle(e, '::after').content")
        go_on.set()
        expect(reply).to_have_text("Here they are. Six.")


def test_staff_s_answer_in_another_conversation_is_marked(site, open_page):
    page = open_page(site.url)
    write(page, "the item arrived broken")
    page.locator("#new").click()
    site._container.turns.reply_as_staff(tickets_of(site)[0], "A new one is on its way.")
    page.locator("#open-news").click()
    expect(page.locator(".message.staff")).to_have_text("Our team · T1001A new one is on its way.")
    expect(page.locator("#news")).to_be_hidden()


PASTE = """async (input, data) => {
  const clipboardData = new DataTransfer();
  clipboardData.items.add(new File([new Uint8Array(data)], "image.png", { type: "image/png" }));
  input.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
}"""


def test_photos_are_chosen_or_pasted_and_seen_again(site, open_page):
    page = open_page(site.url)
    expect(page.locator("#send")).to_be_enabled()
    page.locator("#files").set_input_files(
        {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": b"no"}
    )
    page.locator("#message").fill("it broke")
    page.locator("#send").click()
    expect(page.locator("#chosen")).to_contain_text("JPEG, PNG")
    expect(page.locator("#message")).to_have_value("it broke")
    page.locator("#chosen button").click()
    page.locator("#message").evaluate(PASTE, list(photo((60, 40), "PNG")))
    page.locator("#send").click()
    expect(page.locator(".message.assistant")).to_contain_text(
        wording.notice("photo", ticket="T1001")
    )
    page.reload()
    expect(page.locator(".message.user .photo")).to_have_js_property("naturalWidth", 40)
    expect(page.locator(".message.user")).to_have_text("it broke")


def test_a_link_code_is_in_the_memory_panel_once_there_is_a_channel(open_desk, open_page):
    with ChatwootServer() as chatwoot, serving(open_desk(**SETTINGS, **chatwoot.settings)) as url:
        page = open_page(url)
        page.locator("#open-memory").click()
        page.locator("#link").click()
        expect(page.locator("#link-code code")).to_contain_text("LINK-")


def open_as_a_guest(page, url):
    page.goto(f"{url}/#token=")
    return page


def test_an_ended_conversation_leaves_nothing_in_any_tab(site, open_page):
    first = open_as_a_guest(open_page("about:blank"), site.url)
    write(first, "order B2004, alice@example.com")
    second, away = (open_as_a_guest(first.context.new_page(), site.url) for _ in "12")
    for page in (first, second, away):
        expect(page.locator(".message.assistant")).to_contain_text("B2004")
        leave_unsent(page)
    away.goto(f"{site.url}/docs")
    first.locator("#end").click()
    agree(first)
    expect(first.locator("#welcome")).to_be_visible()
    away.go_back()
    for page in (first, second, away):
        expect_nothing_left(page)
        assert "Yew Close" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    write(second, "hello")
    assert (
        site._container.photo_store.of(site._container.conversations.newest_first()[0].owner) == []
    )


def test_a_reply_that_is_on_its_way_when_a_guest_leaves_is_never_shown(site, open_page):
    page, held = open_as_a_guest(open_page("about:blank"), site.url), []
    page.route("**/api/v1/chat", lambda route: held.append(route), times=1)
    expect(page.locator("#send")).to_be_enabled()
    page.locator("#message").fill("order B2004, alice@example.com")
    page.keyboard.press("Enter")
    page.locator("#end").click()
    agree(page)
    expect_nothing_left(page)
    with page.expect_response("**/api/v1/chat") as late:
        held[0].continue_()
    assert late.value.status == 404
    write(page, "hello")
    assert "B2004" not in page.content() + page.evaluate("JSON.stringify(sessionStorage)")


def test_ending_goes_through_when_a_poll_finds_the_conversation_gone_first(site, open_page):
    page, held = open_as_a_guest(open_page("about:blank"), site.url), []
    write(page, "hello")

    def hold_the_deletion(route):
        if route.request.method == "DELETE":
            held.append((route, route.fetch()))
        else:
            route.continue_()

    page.route("**/api/v1/threads/*", hold_the_deletion)
    page.locator("#end").click()
    agree(page)
    expect_nothing_left(page)
    route, response = held[0]
    route.fulfill(response=response)
    page.wait_for_function("() => 'regulars:visit' in localStorage")


def test_a_conversation_that_the_server_has_dropped_leaves_the_page(site, open_page):
    page = open_as_a_guest(open_page("about:blank"), site.url)
    write(page, "order B2004, alice@example.com")
    leave_unsent(page)
    site._container.conversations.clear(site._container.conversations.newest_first()[0].id)
    expect_nothing_left(page)


@pytest.mark.parametrize("next_user", ["", token_of("xiaowang")], ids=["nobody", "another"])
def test_another_token_leaves_nothing_of_the_last_customer(site, open_page, next_user):
    first = open_page(f"{site.url}/#token={token_of('alice')}")
    write(first, "where is my order?")
    second = first.context.new_page()
    second.goto(f"{site.url}/#token={token_of('alice')}")
    for page in (first, second):
        expect(page.locator(".message.assistant")).to_contain_text("B2004")
        leave_unsent(page)
    second.locator("#open-memory").click()
    first.goto(f"{site.url}/#token={next_user}")
    for page in (first, second):
        expect_nothing_left(page)
    expect(second.locator("#memory")).to_be_hidden()
    expect(second.locator("#open-memory")).to_be_hidden()
    assert "alice" not in second.evaluate("JSON.stringify([localStorage, sessionStorage])")


def test_the_demo_s_next_customer_gets_no_photo_of_the_last(site, open_page):
    page = open_page(site.url)
    leave_unsent(page)
    page.locator("#demo").select_option("")
    expect_nothing_left(page)
