"""Doing things on the pages, as people do."""

from playwright.sync_api import expect

from tests.support.photos import photo
from tests.support.web import PASSWORD

expect.set_options(timeout=30_000)


def write(page, words):
    expect(page.locator("#send")).to_be_enabled()
    page.locator("#message").fill(words)
    page.locator("#message").press("Enter")
    expect(page.locator(".message.user").last).to_have_text(words)
    expect(page.locator("#send")).to_be_enabled()


def leave_unsent(page):
    """Type something and attach a photo, and send neither."""
    expect(page.locator("#send")).to_be_enabled()
    page.locator("#message").fill("I live at 8 Yew Close")
    file = {"name": "card.jpg", "mimeType": "image/jpeg", "buffer": photo()}
    page.locator("#files").set_input_files(file)
    expect(page.locator("#chosen img")).to_have_count(1)


def expect_nothing_left(page):
    expect(page.locator("#chosen img, .message")).to_have_count(0)
    expect(page.locator("#send")).to_be_enabled()
    expect(page.locator("#welcome")).to_be_visible()
    expect(page.locator("#message")).to_have_value("")


def agree(page):
    page.locator("#sure-yes").click()


def enter(page, name=None, password=PASSWORD):
    if name:
        page.locator("[name=name]").fill(name)
    page.locator("[name=password]").fill(password)
    page.locator("[name=password]").press("Enter")
    expect(page.locator("#me")).to_be_visible()
    return page
