"""Shop data and Insights in real Chromium. REGULARS_SCREENSHOTS names a folder for pictures."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from regulars.text.locales import shipped
from tests.conftest import say
from tests.support.pages import agree, enter
from tests.support.web import SETTINGS, serving

pytestmark = pytest.mark.slow
SCREENSHOTS = os.environ.get("REGULARS_SCREENSHOTS")
RETURNS = "# Returns\nYou can return unworn goods within {} days of delivery."


@pytest.fixture
def site(open_desk):
    desk = open_desk(**SETTINGS, embeddings="none")
    with serving(desk) as desk.url:
        yield desk


@pytest.fixture(params=["en", "zh"])
def language(request):
    return shipped(request.param)


@pytest.fixture
def visit(site, open_page, language):
    return lambda path: enter(open_page(f"{site.url}/console/{path}", locale=language.code))


def picture(page, name, language):
    if SCREENSHOTS:
        page.screenshot(path=Path(SCREENSHOTS, f"{name}-{language.code}.png"), full_page=True)


def knowledge_form(page):
    return page.locator("form[action$='data/knowledge']")


def send(page, name=None, text=""):
    form = knowledge_form(page)
    if name:
        file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
        form.locator("[name=files]").set_input_files(file)
    with page.expect_response("**/data/knowledge"):
        form.locator("button").click()
    expect(form).to_have_attribute("aria-busy", "false")


def test_a_sheet_is_mapped_checked_and_added_and_its_next_version_needs_no_mapping(
    site, visit, language
):
    page, sheet = visit("data"), "Name,Price,Member price,Web state\nCap,£30,£20,paused\n"
    form = knowledge_form(page)
    form.locator("[name=dry_run]").check()
    send(page, "goods.csv", sheet.replace("Name", "Zed"))
    expect(page.locator(".refused")).not_to_contain_text("--")
    picture(page, "refused", language)
    form.locator(".asked [name=map]").fill("name=Zed\nignore=Member price\nignore=Web state")
    send(page)
    expect(page.locator("#outcome")).to_contain_text(language.text("console.checked"))
    assert site._container.knowledge.sources() == []

    form.locator("[name=dry_run]").uncheck()
    send(page)
    expect(page.locator("#sources")).to_contain_text("goods.csv")
    expect(form.locator("[name=map]")).to_have_value("")
    send(page, "goods.csv", sheet.replace("Name", "Zed").replace("£30", "£33"))
    expect(page.locator("#outcome .done")).to_contain_text("name=Zed")
    assert site._container.knowledge.products.get_product("Cap").variants[0].price == 33


def test_an_outdated_page_is_removed_from_the_warning_about_it(site, visit, language):
    page = visit("data")
    send(page, "returns.md", RETURNS.format(7))
    send(page, "returns (1).md", RETURNS.format(30))
    picture(page, "overlap", language)
    page.locator(".overlap button").click()
    agree(page)
    expect(page.locator("#sources li")).to_have_count(1)
    assert "30 days" in say(site, "what is your return policy?").text


def test_every_variant_of_a_product_can_be_reached(visit, language):
    page = visit("data")
    rows = [f'Bead,B-{size},{size},£4,£3,"glass, final-sale"' for size in range(130)]
    send(page, "beads.csv", "\n".join(["Name,SKU,Size,Price,Sale price,Tags", *rows]))
    page.get_by_role("link", name=language.text("console.products"), exact=True).click()
    page.locator(".product summary").click()
    expect(page.locator(".product a.badge")).to_have_text(["glass", "final-sale"])
    if SCREENSHOTS:
        page.screenshot(path=Path(SCREENSHOTS, f"products-{language.code}.png"))
    page.get_by_role("link", name=language.text("console.all_variants")).click()
    expect(page.get_by_text("B-129")).to_be_visible()


def test_a_brand_and_a_coupon_code_are_published_once_staff_say_so(site, visit, language):
    say(site, "Are you a stockist of Dr Martens?", customer="alice")
    page = visit("insights")
    page.locator(".lesson summary").click()
    expect(page.locator(".lesson")).to_contain_text(language.text("console.gap_help"))
    picture(page, "insights", language)
    page.locator("[name=questions]").fill("Are you a stockist of Dr Martens?\nIs WELCOME2027 on?")
    page.locator("[name=answer]").fill("We stock Dr Martens, and WELCOME2027 takes 10% off.")
    page.get_by_role("button", name=language.text("console.teach")).click()
    expect(page.locator(".refused")).to_contain_text("WELCOME2027")
    picture(page, "personal", language)

    publish = page.get_by_role("button", name=language.text("console.publish_anyway"))
    page.locator("[name=answer]").fill("Yes, Alice, we stock Dr Martens. Use WELCOME2027.")
    publish.click()
    expect(page.locator(".refused")).to_contain_text("Alice")
    page.locator("[name=answer]").fill("We stock Dr Martens. Use WELCOME2027.")
    publish.click()
    expect(page.locator("#questions .empty")).to_be_visible()
    assert "Use WELCOME2027" in say(site, "Are you a stockist of Dr Martens?", customer="bo").text


def test_a_language_is_added_on_its_page(visit, language):
    page = visit("languages")
    page.locator("#add-language summary").click()
    page.locator("#add-language input[name=new_code]").fill("it")
    if SCREENSHOTS:
        page.screenshot(path=Path(SCREENSHOTS, f"languages-{language.code}.png"))
    page.locator("#add-language button").click()
    expect(page.locator(".tabs [aria-current] [lang=it]")).to_have_text("Italiano")
