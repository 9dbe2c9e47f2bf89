"""The widget on a shop of another site, in real Chromium."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import agree, expect_nothing_left, leave_unsent, write
from tests.support.shops import tickets_of
from tests.support.web import SETTINGS, add_language, serving, token_of

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 340, "height": 700}}
RUDE = "<style>body * { position: static !important; width: 90% !important } button, iframe { display: none !important }</style>"  # noqa: E501
NO_STORAGE_IN_FRAMES = """
if (window !== top) for (const name of ["localStorage", "sessionStorage"])
  Object.defineProperty(window, name, { get() { throw new DOMException("", "SecurityError") } });
"""


@pytest.fixture
def site(open_desk, shop):
    name = "Northumberland Outfitters and General Store"
    desk = open_desk(**SETTINGS, embeddings="none", allowed_origins=shop.origin, shop_name=name)
    with serving(desk) as desk.url:
        yield desk


def test_one_script_tag_adds_the_widget_to_an_allowed_site(site, shop, open_page):
    page = open_page(shop(site.url, f'data-token="{token_of("alice")}"'))
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    chat = page.frame_locator("iframe")
    write(chat, "where is my order?")
    expect(chat.locator(".timeline li")).to_have_count(3)
    newest = chat.locator(".timeline li").first.inner_text().splitlines()[0]
    assert chat.locator("#messages").inner_text().count(newest) == 1
    page.keyboard.press("Escape")
    expect(page.locator("iframe")).to_be_hidden()


@pytest.mark.parametrize("blocked", [False, True])
def test_the_conversation_the_draft_and_being_open_survive_a_page_move(
    site, shop, open_page, blocked
):
    page = open_page("about:blank")
    if blocked:
        page.context.add_init_script(NO_STORAGE_IN_FRAMES)
    page.goto(shop(site.url))
    page.locator(".launcher").click()
    chat = page.frame_locator("iframe")
    write(chat, "do you ship abroad?")
    chat.locator("#message").fill("and to Alas")
    page.wait_for_function("JSON.stringify(sessionStorage).includes('Alas')")
    page.goto(f"{shop.origin}/cart.html")
    expect(chat.locator(".message.user")).to_have_text(["do you ship abroad?"])
    expect(chat.locator("#message")).to_have_value("and to Alas")
    chat.locator("#leave").click()
    expect(page.locator(".panel")).to_be_hidden()
    page.goto(shop.origin)
    expect(page.locator(".launcher")).to_be_visible()
    expect(page.locator(".panel")).to_be_hidden()


@pytest.mark.parametrize("fault", ["down", "not allowed"])
def test_a_chat_that_cannot_load_says_so_and_closes(site, shop, open_page, fault):
    origin = shop(site.url, 'data-lang="zh"')
    page = open_page(
        origin if fault == "down" else origin.replace("localhost", "127.0.0.1"), **PHONE
    )
    if fault == "down":
        page.route("**/?embed=*", lambda route: route.abort())
    page.locator(".launcher").click()
    expect(page.locator(".cover")).to_contain_text("暂时无法连接在线客服")
    page.get_by_role("button", name="关闭").click()
    expect(page.locator(".panel")).to_be_hidden()


@pytest.mark.parametrize(
    ("attributes", "head", "label"),
    [
        ("", '<html lang="nl-BE">', "Klantenservice"),
        ('data-lang="en"', '<html lang="nl">', "Customer service"),
        ('data-lang="xx"', '<html lang="fi">', "在线客服"),
    ],
)
def test_the_widget_takes_its_own_language_or_the_site_s_or_the_browser_s(
    site, shop, open_page, attributes, head, label
):
    add_language(site, "nl", dict.fromkeys(["widget.label", "chat.title"], "Klantenservice"))
    page = open_page(shop(site.url, attributes, head), locale="zh-CN")
    page.get_by_role("button", name=label).click()
    expect(page.frame_locator("iframe").locator("main")).to_have_attribute("aria-label", label)


def test_the_shop_sets_its_look_and_its_styles_break_nothing(site, shop, open_page):
    look = (
        'data-color="#ffcc00" data-greeting="<b>Ahoy</b>" data-questions="Do you ship abroad?|Hi"'
    )
    page = open_page(shop(site.url, look, RUDE), **PHONE)
    assert page.locator(".launcher").bounding_box() == {
        "x": 262,
        "y": 622,
        "width": 58,
        "height": 58,
    }
    expect(page.locator(".launcher")).to_have_css("background-color", "rgb(255, 204, 0)")
    page.locator(".launcher").click()
    chat = page.frame_locator("iframe")
    expect(chat.locator("#welcome h2")).to_have_text("<b>Ahoy</b>")
    assert chat.locator("h1").bounding_box()["height"] < 30
    expect(chat.locator("#send")).to_be_enabled()
    chat.get_by_role("button", name="Do you ship abroad?").click()
    expect(chat.locator(".user .bubble")).to_have_css("color", "rgb(17, 17, 17)")


def test_a_guest_hears_of_staff_s_answer_and_can_end_the_conversation(site, shop, open_page):
    page = open_page(shop(site.url))
    page.locator(".launcher").click()
    chat = page.frame_locator("iframe")
    write(chat, "order B2004, alice@example.com")
    write(chat, "the item arrived broken")
    chat.locator("#leave").click()
    site._container.turns.reply_as_staff(tickets_of(site)[0], "Sorry. We will replace it.")
    page.goto(f"{shop.origin}/cart.html")
    expect(page.locator(".dot")).to_be_visible()
    page.locator(".launcher").click()
    expect(chat.locator(".message.staff")).to_contain_text("replace it")

    chat.locator("#end").click()
    agree(chat)
    expect(chat.locator("#welcome")).to_be_visible()
    assert site._container.conversations.newest_first() == []


def open_chat(page, url):
    page.goto(url)
    page.locator(".launcher").click()
    return page.frame_locator("iframe")


@pytest.mark.parametrize("blocked", [False, True])
def test_an_ended_conversation_leaves_nothing_in_any_widget(site, shop, open_page, blocked):
    first = open_page("about:blank")
    if blocked:
        first.context.add_init_script(NO_STORAGE_IN_FRAMES)
    pages = [first, first.context.new_page(), first.context.new_page()]
    chats = [open_chat(first, shop(site.url))]
    write(chats[0], "order B2004, alice@example.com")
    chats += [open_chat(page, shop.origin) for page in pages[1:]]
    for chat in chats:
        expect(chat.locator(".message.assistant")).to_contain_text("B2004")
        leave_unsent(chat)
    chats[1].locator("#new").click()
    write(chats[1], "a conversation that the first tab did not begin")
    pages[2].goto(f"{site.url}/docs")
    chats[0].locator("#end").click()
    agree(chats[0])
    expect_nothing_left(chats[0])
    pages[2].go_back()
    for page, chat in zip(pages, chats, strict=True):
        expect_nothing_left(chat)
        assert "Yew Close" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert site._container.conversations.newest_first() == []


@pytest.mark.parametrize("how", ["a new page", "a script"])
def test_signing_out_of_the_shop_reaches_other_tabs_and_the_back_button(
    site, shop, open_page, tmp_path, how
):
    shop(site.url)
    (tmp_path / "index.html").rename(tmp_path / "out.html")
    first = open_page("about:blank")
    chats = [open_chat(first, shop(site.url, f'data-token="{token_of("alice")}"'))]
    write(chats[0], "where is my order?")
    second = first.context.new_page()
    chats.append(open_chat(second, shop.origin))
    for chat in chats:
        expect(chat.locator(".message.assistant")).to_contain_text("B2004")
        leave_unsent(chat)
    if how == "a script":
        first.evaluate("delete document.querySelector('script').dataset.token")
    else:
        first.goto(f"{shop.origin}/out.html")
        expect_nothing_left(chats[0])
        first.go_back()
    for page, chat in zip((first, second), chats, strict=True):
        expect_nothing_left(chat)
        expect(chat.locator("#open-history")).to_be_hidden()
        assert "alice" not in page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    first.goto(f"{shop.origin}/cart.html")
    expect(chats[0].locator("#open-history")).to_be_visible()
