"""The console's forms in real Chromium: text that is not saved, stale forms, and reloads."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.conftest import say, snapshot
from tests.support.pages import agree, enter
from tests.support.shops import set_rules
from tests.support.web import SETTINGS, serving

pytestmark = pytest.mark.slow

SCREENSHOTS = os.environ.get("REGULARS_SCREENSHOTS")
PASSWORD = "a long password"
TICKET = "ticket?id=T1001"
WEEKDAYS, DAILY = "hours:\n  mon-fri: 09:00-18:00\n", "hours:\n  daily: 10:00-16:00\n"


@pytest.fixture
def site(open_desk):
    desk = open_desk(**SETTINGS, embeddings="none")
    for name in ("Mei", "Jo"):
        desk._container.staff_accounts.add(name, PASSWORD, "owner")
    with serving(desk) as desk.url:
        yield desk


@pytest.fixture
def visit(site, open_page):
    def visit_(path, name="Mei", **options):
        return enter(open_page(f"{site.url}/console/{path}", **options), name, PASSWORD)

    return visit_


def unsaved(page):
    return page.locator(".unsaved:visible")


def save(field, text):
    """Type the text, and press the first button of its form."""
    field.fill(text)
    send(field)


def send(field):
    with field.page.expect_navigation():
        field.locator("xpath=ancestor::form").locator("button").first.click()


def expect_stale(page, theirs):
    expect(page.locator(".refused")).to_contain_text("somebody has saved another version")
    expect(unsaved(page).locator(".note")).to_contain_text(theirs)


def test_a_refused_fact_comes_back_marked_beside_the_saved_one(site, visit):
    site.memory.add("alice", "I'm allergic to kiwi")
    page = visit("customer?id=alice")
    fact = page.get_by_label("Fact", exact=True)
    expect(unsaved(page)).to_have_count(0)
    save(fact, "kiwi is fine")
    expect(page.locator(".refused")).to_be_visible()
    for _ in ("as refused", "after a reload"):
        expect(fact).to_have_value("kiwi is fine")
        expect(unsaved(page)).to_contain_text("Not saved")
        expect(unsaved(page)).to_contain_text("allergic to kiwi")
        page.reload()
    page.get_by_role("link", name="Discard my changes").click()
    agree(page)
    expect(fact).to_have_value("I'm allergic to kiwi")
    expect(unsaved(page)).to_have_count(0)


def test_staff_are_asked_before_a_correction_drops_an_allergy(site, visit):
    site.memory.add("alice", "I'm allergic to kiwi")
    page = visit("customer?id=alice")
    fact = page.get_by_label("Fact", exact=True)
    drop = page.get_by_role("button", name="Save, and remove the allergy")
    save(fact, "I'm not allergic to kiwi")
    expect(page.locator(".refused")).to_contain_text("no longer check products for kiwi")
    fact.fill("I love kiwi")  # other words than were asked about
    with page.expect_navigation():
        drop.click()
    assert [one.is_allergy for one in snapshot(site, "alice").facts] == [True]
    drop.click()
    expect(page.locator("[data-done]")).to_be_visible()
    assert not any(one.is_allergy for one in snapshot(site, "alice").facts)


def test_a_fact_is_refused_in_the_console_s_language(site, visit):
    site.memory.add("alice", "我对芒果过敏")
    page = visit("customer?id=alice")
    save(page.get_by_label("Fact", exact=True), "很严重")
    expect(page.locator(".refused")).to_contain_text("not clear whether “我对芒果过敏”")


def test_refused_rules_outlast_a_reload_and_a_visit_to_products(site, visit):
    page = visit("rules")
    box = page.locator("[name=text]")
    save(box, "hours:\n  funday: 09:00-18:00")
    page.reload()
    expect(page.locator(".refused")).to_have_count(0)
    page.get_by_role("link", name="Products").click()
    page.go_back()
    expect(box).to_have_value("hours:\n  funday: 09:00-18:00")
    expect(unsaved(page)).to_contain_text("Not saved")
    save(box, WEEKDAYS)
    expect(page.locator("[data-done]")).to_be_visible()
    expect(unsaved(page)).to_have_count(0)


def test_a_draft_stays_stale_over_a_reload_until_both_versions_were_shown(site, visit):
    mei, jo = visit("rules"), visit("rules", "Jo")
    mei.locator("[name=text]").fill(WEEKDAYS)
    save(jo.locator("[name=text]"), DAILY)
    mei.reload()
    send(mei.locator("[name=text]"))
    expect_stale(mei, "daily: 10:00-16:00")
    expect(mei.locator("[name=text]")).to_have_value(WEEKDAYS)
    assert site._container.rulebook.text() == DAILY
    send(mei.locator("[name=text]"))
    assert site._container.rulebook.text() == WEEKDAYS


@pytest.mark.parametrize("with_scripts", [True, False])
def test_a_stale_form_does_not_replace_a_colleagues_fact(site, visit, with_scripts):
    site.memory.add("alice", "I wear size M")
    mei = visit("customer?id=alice", java_script_enabled=with_scripts)
    save(visit("customer?id=alice", "Jo").get_by_label("Fact", exact=True), "I wear size L")
    save(mei.get_by_label("Fact", exact=True), "I wear size S")
    expect_stale(mei, "I wear size L")
    expect(mei.get_by_label("Fact", exact=True)).to_have_value("I wear size S")
    assert [fact.value for fact in snapshot(site, "alice").facts] == ["L"]
    site._container.memory.forgetter.forget("alice", snapshot(site, "alice").facts)
    say(site, "hello", customer="alice")
    send(mei.get_by_label("Fact", exact=True))
    expect(mei.locator(".refused")).to_contain_text("forgotten meanwhile")
    expect(unsaved(mei).locator(".note")).to_have_text("I wear size S", use_inner_text=True)


def test_a_stale_form_does_not_replace_an_assignment(site, visit):
    say(site, "the item arrived broken", customer="alice")
    mei, jo = visit(TICKET), visit(TICKET, "Jo")
    for page, name in ((jo, "Jo"), (mei, "Mei")):
        page.locator("[name=assignee]").select_option(name)
        send(page.locator("[name=assignee]"))
    expect_stale(mei, "Jo")
    assert site._container.tickets.get("T1001").assignee == "Jo"
    send(mei.locator("[name=assignee]"))
    assert site._container.tickets.get("T1001").assignee == "Mei"


def test_a_stale_form_does_not_replace_a_messages_wording(site, visit):
    path, box = "languages?code=en&key=money.original_method", "details[open] textarea"
    mei, jo = visit(path), visit(path, "Jo")
    save(jo.locator(box), "the way you paid")
    save(mei.locator(box), "your own card")
    expect_stale(mei, "the way you paid")
    expect(mei.locator(box)).to_have_value("your own card")
    assert site._container.languages.shop.text("money.original_method") == "the way you paid"


def taught(site):
    return {entry.title: entry.text for entry in site.web.faq_training.taught.all()}


def test_neither_an_edit_nor_a_new_answer_replaces_a_colleagues(site, visit):
    site.web.faq_training.teach(["Do you wrap gifts?"], "No.")
    page = visit("answers")
    site.web.faq_training.teach(["Do you wrap gifts?"], "Yes, for free.")
    site.web.faq_training.teach(["Is there a shop?"], "In Leeds.")
    page.locator("#taught summary").click()
    save(page.locator("#taught [name=answer]"), "Not yet.")
    expect_stale(page, "Yes, for free.")
    page.locator("[name=questions]").first.fill("is there a shop")
    save(page.locator("[name=answer]").first, "In York.")
    expect(unsaved(page).first).to_contain_text("In Leeds.")
    expect(page.locator("#taught [name=answer]").first).to_have_value("Not yet.")
    assert taught(site) == {"Do you wrap gifts?": "Yes, for free.", "Is there a shop?": "In Leeds."}


def test_a_new_answer_after_a_refused_edit_deletes_nothing(site, visit):
    site.web.faq_training.teach(["Do you wrap gifts?"], "No.")
    page = visit("answers")
    page.locator("#taught summary").click()
    save(page.locator("#taught [name=answer]"), "x" * 5000)
    expect(page.locator("[name=answer]").first).to_have_value("")
    page.locator("[name=questions]").first.fill("Is there a shop?")
    save(page.locator("[name=answer]").first, "In Leeds.")
    assert taught(site) == {"Do you wrap gifts?": "No.", "Is there a shop?": "In Leeds."}
    site.web.faq_training.taught.remove("Do you wrap gifts?")
    page.reload()
    expect(unsaved(page)).to_contain_text("no longer on this page")
    expect(unsaved(page)).to_contain_text("xxxx")


def test_a_draft_is_its_members_own_and_goes_at_sign_out_in_every_tab(site, visit):
    say(site, "the item arrived broken", customer="alice")
    page = visit(TICKET)
    reply = page.locator("[name=text]")

    def come_back_as(name):
        page.context.clear_cookies()
        page.goto(f"{site.url}/console/{TICKET}")
        enter(page, name, PASSWORD).wait_for_load_state()

    reply.fill("Half a thought")
    come_back_as("Jo")
    expect(reply).to_have_value("")
    come_back_as("Mei")
    expect(reply).to_have_value("Half a thought")
    other_tab = page.context.new_page()
    other_tab.goto(f"{site.url}/console")
    other_tab.get_by_role("button", name="Sign out").click()
    expect(page.locator("[name=password]")).to_be_visible()
    assert "Half a thought" not in page.evaluate("JSON.stringify(sessionStorage)")
    come_back_as("Mei")
    expect(reply).to_have_value("")


@pytest.mark.parametrize("with_scripts", [True, False])
def test_reloading_an_erasures_result_erases_nothing(site, visit, with_scripts):
    site.memory.add("alice", "I wear size M")
    page = visit("customer?id=alice", java_script_enabled=with_scripts)
    save(page.locator("[name=again]"), "alice")
    expect(page.locator("[data-done]")).to_contain_text("Erased")
    site.memory.add("alice", "I wear size L")
    page.reload()
    assert len(site.memory.facts("alice")) == 1


def test_one_members_wrong_passwords_do_not_lock_out_a_colleague(site, open_page):
    page = open_page(f"{site.url}/console")
    for attempt in range(11):
        page.locator("[name=name]").fill("Mei" if attempt % 2 else " MEI ")
        save(page.locator("[name=password]"), PASSWORD if attempt == 10 else "a guess")
    expect(page.get_by_role("alert")).to_contain_text("Too many wrong passwords")
    enter(page, "Jo", PASSWORD)


def test_an_owner_sets_the_common_rules_with_no_yaml(site, visit):
    set_rules(site, "# Agreed with Jo\nrules:\n  - if: {customer.tags: vip}\n    days: 90\n")
    page = visit("rules")
    expect(page.locator("#common-rules")).to_contain_text("1 more rule on this (line 3)")
    expect(page.locator("#line-numbers")).to_have_text("1 2 3 4 5")
    page.get_by_label("Days after delivery").fill("30")
    page.get_by_label("Tags of final-sale").fill("clearance")
    page.get_by_label("What customers are told").fill("Clearance items cannot go back.")
    page.get_by_label("Charge the fee for faulty").check()
    page.get_by_label("Amount taken off").fill("4,50")
    save(page.get_by_label("Monday"), "nine to five")
    expect(page.locator(".refused")).to_contain_text("Monday")
    page.reload()
    expect(page.get_by_label("Charge the fee for faulty")).to_be_checked()
    save(page.get_by_label("Monday"), "9:00-17:00")
    expect(page.locator("[data-done]")).to_be_visible()
    expect(unsaved(page)).to_have_count(0)
    assert page.locator("[name=text]").input_value().startswith("# Agreed with Jo\n")
    final_sale, vip, window, fee = site._container.rulebook.current().rules
    assert (final_sale.then, vip.days, window.days, str(fee.fee)) == ("refuse", 90, 30, "4.50")
    assert "Monday: 09:00-17:00" in say(site, "What are your opening hours?").text


def test_a_stale_rules_form_replaces_only_what_its_owner_changed(site, visit):
    mei = visit("rules")
    set_rules(site, f"{DAILY}rules:\n  - days: 14\n")
    save(mei.get_by_label("Days after delivery"), "30")
    expect_stale(mei, "return or exchange: 14")
    send(mei.get_by_label("Days after delivery"))
    assert site._container.rulebook.text() == f"{DAILY}rules:\n  - days: 30\n"


@pytest.mark.parametrize(("locale", "width"), [("en-US", 1280), ("zh-CN", 360)])
def test_forms_that_are_not_saved_fit_the_screen(site, visit, locale, width):
    say(site, "I'm allergic to kiwi. The item arrived broken", customer="alice")
    page = visit("queue", locale=locale, viewport={"width": width, "height": 800})
    boxes = {"rules": "[name=fee]", "customer?id=alice": "input[name=text]", TICKET: "[name=text]"}
    for at, (path, box) in enumerate(boxes.items()):
        page.goto(f"{site.url}/console/{path}")
        page.locator(box).first.fill("kiwi is fine")
        expect(unsaved(page)).to_have_count(1)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, path
        if SCREENSHOTS:
            page.screenshot(path=Path(SCREENSHOTS, f"unsaved-{locale}-{at}.png"), full_page=True)
