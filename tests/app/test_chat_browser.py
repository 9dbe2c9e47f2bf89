"""What the chat keeps and what it leaves alone, on its own page and in the widget, on a phone."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.conftest import snapshot
from tests.support import wording
from tests.support.pages import agree, write
from tests.support.photos import HEIC, photo
from tests.support.provider import call
from tests.support.shops import coats, order, outfit, stock, tickets_of
from tests.support.web import SETTINGS, serving, token_of

pytestmark = pytest.mark.slow

PHONE = {"viewport": {"width": 360, "height": 640}}
POLL_MS = 10_000
SCROLL_TOP = "one => one.scrollTop"


@pytest.fixture
def open_site(open_desk, shop):
    with ExitStack() as stack:

        def open_(**settings):
            desk = open_desk(**SETTINGS, embeddings="none", allowed_origins=shop.origin, **settings)
            desk.url = stack.enter_context(serving(desk))
            return desk

        yield open_


@pytest.fixture
def site(open_site):
    return open_site()


@pytest.fixture(params=["responder", "model"])
def either_site(request, open_site, scripted):
    return open_site(**scripted) if request.param == "model" else open_site()


@pytest.fixture(params=["page", "widget"])
def visit(request, open_page, shop):
    """Opens the chat for a customer or a guest, and gives the tab and where the chat is in it."""

    def visit_(site, customer=None):
        token = token_of(customer) if customer else ""
        page = open_page("about:blank", **PHONE)
        page.clock.install()
        if request.param == "page":
            page.goto(f"{site.url}/#token={token}")
            chat = page
        else:
            head = '<meta name="viewport" content="width=device-width">'
            page.goto(shop(site.url, f'data-token="{token}"', head))
            page.locator(".launcher").click()
            chat = page.frame_locator("iframe")
        expect(chat.locator("#send")).to_be_enabled()
        return page, chat

    return visit_


def poll(page):
    """Let the chat ask for its conversation, and then for news, which follows the drawing."""
    with page.expect_response("**/api/v1/me*"):
        page.clock.run_for(POLL_MS)


def fail_to_send(page, chat, words):
    page.route("**/api/v1/{chat,photos}", lambda route: route.abort(), times=1)
    chat.locator("#message").fill(words)
    chat.locator("#send").click()
    expect(chat.locator(".unsent")).to_contain_text(words)


def attach(chat, content):
    file = {"name": "lid.jpg", "mimeType": "image/jpeg", "buffer": content}
    chat.locator("#files").set_input_files(file)


def test_a_poll_leaves_the_focus_and_the_scroll_alone(either_site, provider, visit):
    provider.script(call("track_shipment"), "It is on its way.")
    provider.script(call("cancel_order", order_id="B2005"))
    page, chat = visit(either_site, "alice")
    write(chat, "where is my parcel?")
    write(chat, "cancel order B2005")
    expect(chat.locator("#message")).to_be_focused()
    confirm = chat.get_by_role("button", name="Confirm")
    expect(confirm).to_be_in_viewport()
    chat.locator("#scroll").evaluate("one => one.querySelectorAll('*').forEach(e => e.old = true)")
    confirm.focus()
    chat.locator("#scroll").evaluate("one => one.scrollTop = 5")
    poll(page)
    expect(confirm).to_be_focused()
    assert chat.locator("#scroll").evaluate(SCROLL_TOP) == 5
    assert chat.locator("#scroll *").evaluate_all("all => all.every(one => one.old)")


def test_staff_s_reply_is_scrolled_to_only_for_a_reader_at_the_end(site, visit):
    page, chat = visit(site, "alice")
    write(chat, "where is my parcel?")
    write(chat, "the item arrived broken")
    staff = chat.locator(".message.staff")
    site._container.turns.reply_as_staff(tickets_of(site)[0], "We are sorry.\n" * 6)
    poll(page)
    expect(staff).to_be_in_viewport(ratio=0.9)

    thumb = chat.get_by_role("button", name="Helpful", exact=True).first
    thumb.focus()
    chat.locator("#scroll").evaluate("one => one.scrollTop = 0")
    site._container.turns.reply_as_staff(tickets_of(site)[0], "A new one is on its way.")
    poll(page)
    expect(staff).to_have_count(2)
    expect(thumb).to_be_focused()
    assert chat.locator("#scroll").evaluate(SCROLL_TOP) == 0


@pytest.mark.parametrize("customer", ["ann+tea@example.com", "王 小明"])
def test_a_token_works_whatever_is_in_the_customer_s_id(site, visit, customer):
    stock(site, order(customer_id=customer))
    page, chat = visit(site, customer)
    page.reload()
    write(chat, "where is my order?")
    expect(chat.locator(".order")).to_contain_text("70001")


def test_the_words_of_a_failed_photo_message_outlive_reloads_and_a_newer_draft(site, visit):
    page, chat = visit(site, "alice")
    attach(chat, photo())
    fail_to_send(page, chat, "the lid is cracked")
    chat.locator("#message").fill("and bent")
    page.reload()
    chat.get_by_role("button", name="Try again").click()
    expect(chat.locator("#chosen")).to_have_text(wording.said("chat.photo_lost"))
    page.reload()
    expect(chat.locator("#message")).to_have_value("the lid is cracked\nand bent")


def test_a_photo_that_the_browser_cannot_draw_is_shown_by_its_name(site, visit):
    _, chat = visit(site, "alice")
    file = {"name": "IMG_7.HEIC", "mimeType": "image/heic", "buffer": HEIC}
    chat.locator("#files").set_input_files(file)
    expect(chat.locator("#chosen .photo")).to_have_text("IMG_7.HEIC")
    chat.locator("#send").click()
    expect(chat.locator(".message.user .photo")).to_have_text("IMG_7.HEIC")


def test_the_words_beside_a_refused_photo_outlive_a_reload(site, visit):
    page, chat = visit(site, "alice")
    attach(chat, b"no photo")
    chat.locator("#message").fill("the lid is cracked")
    chat.locator("#send").click()
    expect(chat.locator("#chosen")).to_contain_text(wording.said("chat.bad_photo"))
    page.reload()
    expect(chat.locator("#message")).to_have_value("the lid is cracked")


@pytest.mark.parametrize("customer", ["alice", None])
def test_a_failed_first_message_outlives_a_new_conversation(site, visit, customer):
    page, chat = visit(site, customer)
    write(chat, "hello")
    chat.locator("#new").click()
    fail_to_send(page, chat, "my kettle leaks")
    poll(page)
    page.reload()
    expect(chat.locator(".unsent")).to_contain_text("my kettle leaks")
    chat.locator("#new").click()
    expect(chat.locator("#message")).to_have_value("my kettle leaks")
    page.reload()
    expect(chat.locator("#message")).to_have_value("my kettle leaks")
    expect(chat.locator(".message")).to_have_count(0)


def test_cards_show_the_variant_and_the_exchange(either_site, provider, visit):
    outfit(either_site, coats())
    swap = {"order_id": "70001", "items": ["Coat"], "new_items": ["coat-s"]}
    provider.script(call("get_product", product="coat"), "The Coat is sold out in XL.")
    provider.script(call("exchange_items", **swap))
    _, chat = visit(either_site, "c")
    write(chat, "Is the coat in stock in XL?")
    expect(chat.locator(".product")).to_have_text("Coat (size: XL, colour: Navy)€100 · Sold out")
    write(chat, "Exchange the coats from order 70001 for size S")
    chat.get_by_role("button", name="Confirm").click()
    expect(chat.locator(".bubble").last).to_contain_text("registered")
    provider.script(call("get_order", order_id="70001"))
    write(chat, "Show me order 70001")
    expect(chat.locator(".order").last).to_contain_text("size M → S")


def test_an_allergy_is_corrected_away_only_after_a_question(either_site, visit):
    def allergens():
        return {fact.value for fact in snapshot(either_site, "alice").facts if fact.is_allergy}

    either_site.memory.add("alice", "I'm allergic to peanuts and celery")
    _, chat = visit(either_site, "alice")
    chat.locator("#open-memory").click()
    row, field = chat.locator("#memories li", has_text="peanuts"), chat.locator("#memories input")
    correct = row.get_by_role("button", name="Correct")
    for leave in (
        chat.locator("#memories").get_by_text("Cancel").click,
        lambda: field.press("Escape"),
    ):
        correct.click()
        field.fill("I'm allergic to figs")
        leave()
        expect(correct).to_be_focused()

    correct.click()
    field.fill("I'm not very allergic to peanuts")
    field.press("Enter")
    expect(chat.locator("#memories .refusal")).to_have_text(wording.said("chat.unclear"))
    field.fill("I'm not allergic to peanuts")
    field.press("Enter")
    expect(chat.locator("#sure")).to_contain_text("peanuts")
    chat.locator("#sure").get_by_text("Cancel").click()
    expect(field).to_have_value("I'm not allergic to peanuts")
    assert allergens() == {"peanuts", "celery"}

    field.press("Enter")
    agree(chat)
    expect(row).to_contain_text("I'm not allergic to peanuts")
    assert allergens() == {"celery"}


@pytest.mark.parametrize("then", ["back online", "on a later visit"])
def test_a_conversation_ended_offline_goes_at_once_and_is_deleted_later(site, visit, then):
    page, chat = visit(site)
    write(chat, "order B2004, alice@example.com")
    page.context.set_offline(True)
    chat.locator("#end").click()
    agree(chat)
    page.clock.run_for(2 * POLL_MS)
    said = page.get_by_text(wording.said("chat.not_deleted"))
    expect(said).to_be_visible()
    expect(chat.locator(".message")).to_have_count(0)
    assert len(site._container.conversations.newest_first()) == 1

    context, address = page.context, page.url
    if then == "on a later visit":
        page.close()
    with context.expect_event("response", lambda got: got.request.method == "DELETE" and got.ok):
        context.set_offline(False)
        if then == "on a later visit":
            page = context.new_page()
            page.goto(address)
    assert site._container.conversations.newest_first() == []
    expect(page.get_by_text(wording.said("chat.not_deleted"))).to_be_hidden()
    expect(page.locator(".message")).to_have_count(0)
