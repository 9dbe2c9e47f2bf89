"""Doing things on the pages, as people do."""

from playwright.sync_api import expect

from tests.support.web import PASSWORD

expect.set_options(timeout=30_000)


def write(page, words):
    expect(page.locator("#send")).to_be_enabled()
    page.locator("#message").fill(words)
    page.locator("#message").press("Enter")
    expect(page.locator(".message.user").last).to_have_text(words)
    expect(page.locator("#send")).to_be_enabled()


def agree(page):
    page.locator("#sure-yes").click()


def enter(page, name=None, password=PASSWORD):
    if name:
        page.locator("[name=name]").fill(name)
    page.locator("[name=password]").fill(password)
    page.locator("[name=password]").press("Enter")
    expect(page.locator("#me")).to_be_visible()
    return page
