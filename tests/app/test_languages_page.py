"""The console's Languages page."""

import html
import re

import pytest
from playwright.sync_api import expect

from regulars.text.locales import shipped
from regulars.text.locales.checks import customer_sections, source_texts
from tests.app.test_console import Console
from tests.conftest import say
from tests.support.commands import regulars
from tests.support.pages import agree, enter
from tests.support.shops import order, stock

pytestmark = pytest.mark.slow

DONE = "action.cancel.done"


@pytest.fixture
def owner(web):
    return Console(web)


@pytest.fixture
def languages(web):
    return web.desk._container.languages


def add_italian(languages, without=None):
    english = source_texts("it", customer_sections())
    languages.add("it", {key: f"IT {text}" for key, text in english.items() if key != without})


def keys(owner, **query):
    return re.findall(r'class="message" id="(.*?)"', owner.get("languages", **query))


def box(page, key):
    return re.search(rf'aria-label="{key}".*?>\n(.*?)</textarea', html.unescape(page), re.DOTALL)[1]


def test_a_rewording_reaches_customers_and_other_processes_and_can_be_taken_back(
    web, owner, languages
):
    stock(web.desk, order())
    saved = owner.post("languages?code=en", key=DONE, text="<b>Gone</b>: {order}.\r\nBye.")
    assert "&lt;b&gt;Gone" in saved.text
    assert "<b>Gone</b>: 70001.\nBye." in say(web.desk, "cancel order 70001", "yes").text
    assert '"reworded": 1' in regulars("languages", "list", "--json").stdout
    assert keys(owner, view="reworded") == [DONE]

    owner.post("languages?code=en&view=reworded", key=DONE, action="restore")
    assert languages.get("en").texts[DONE] == shipped().texts[DONE]
    assert keys(owner, view="reworded") == []
    activity = owner.get("activity")
    assert f"Owner reworded the message {DONE} (en)" in activity
    assert f"Owner went back to the original of the message {DONE} (en)" in activity


def test_saving_our_own_text_is_no_rewording(owner):
    owner.post("languages", key=DONE, text=shipped().texts[DONE])
    assert keys(owner, view="reworded") == []
    assert DONE not in owner.get("activity")


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        (DONE, "It is cancelled.", "must have {order}"),
        (DONE, "{order} of {name} is cancelled.", "Nothing fills in {name}"),
        (DONE, " ", "empty"),
        (DONE, "{order}" + "!" * 2000, "2000 characters"),
        ("answer.also_confirm", "sure | no thanks", "both a yes and a no"),
        ("answer.confirm", "!", "a word"),
    ],
    ids=["lacking", "unknown", "empty", "long", "yes and no", "no word"],
)
def test_a_faulty_text_is_refused_with_its_cause_and_stays_in_its_box(owner, key, text, cause):
    refused = owner.post("languages?q=nothing+like+this", key=key, text=text)
    assert (refused.status_code, box(refused.text, key)) == (422, text)
    assert cause in re.search(r'class="card refused".*?</p>', refused.text)[0]
    assert keys(owner, view="reworded") == []


def test_messages_are_found_by_section_and_by_words_in_either_language(owner):
    assert {key.partition(".")[0] for key in keys(owner, section="money")} == {"money"}
    assert keys(owner, code="zh", q="CANCELLED, and won't") == [DONE]
    assert DONE in keys(owner, code="zh", q=shipped("zh").texts[DONE])
    assert "<code>{order}</code>" in owner.get("languages", code="zh", q=DONE)
    assert {*keys(owner)}.isdisjoint(keys(owner, page=2))


def test_an_added_language_is_finished_by_hand_and_removed(owner, languages):
    add_italian(languages, without=DONE)
    assert "not in use yet, since one message is missing" in owner.get("languages", code="it")
    assert keys(owner, code="it", view="to_fix") == [DONE]
    owner.post("languages?code=it", key=DONE, text="Annullato: {order}.")
    assert languages.get("it").text(DONE, order="7") == "Annullato: 7."
    owner.post("languages/remove?code=it")
    assert languages.find("it") is None
    assert "Owner removed the language Italiano" in owner.get("activity")


def test_a_text_that_an_upgrade_made_invalid_is_shown_as_not_in_use(owner, languages, monkeypatch):
    add_italian(languages)
    languages.reword("en", {DONE: "Gone: {order}.", "action.declined": "Fine."})
    monkeypatch.setitem(shipped().texts, DONE, "Order {number} is cancelled.")
    monkeypatch.delitem(shipped().texts, "action.declined")
    for code, saved in (("it", "IT Order {order}"), ("en", "Gone: {order}.")):
        page = owner.get("languages", code=code, view="to_fix")
        assert "Saved text not in use" in page
        assert "must have {number}" in page
        assert box(page, DONE).startswith(saved)
    owner.post("languages", key="action.declined", action="restore")
    assert keys(owner, view="to_fix") == [DONE]


def test_only_an_owner_changes_only_what_exists(web, owner):
    assert owner.post("languages?code=it", key=DONE, text="{order}").status_code == 404
    assert owner.post("languages?code=nonsense", key=DONE, text="{order}").status_code == 422
    assert owner.post("languages", key="no.such", text="x").status_code == 422
    assert owner.post("languages/remove?code=zh").status_code == 422
    web.desk._container.staff_accounts.add("Mei", "a long password", "staff")
    mei = Console(web, "Mei", "a long password")
    assert "/console/languages" not in mei.get("rules")
    assert web.get("/console/languages").status_code == 403
    assert mei.post("languages", key=DONE, text="{order}").status_code == 403
    assert mei.post("languages/remove?code=it").status_code == 403


@pytest.mark.parametrize("with_scripts", [True, False])
def test_the_page_works_on_a_phone(web, languages, open_page, with_scripts):
    add_italian(languages)
    url, phone = web.base_url.join("/console/languages?code=it"), {"width": 360, "height": 700}
    page = enter(open_page(str(url), viewport=phone, java_script_enabled=with_scripts))
    row = page.locator('[id="money.refund"]')
    row.locator("summary").click()
    row.locator("textarea").fill("Rimborseremo {amount}.")
    row.locator("[value=save]").click()
    expect(row.locator(".refused")).to_be_in_viewport()
    row.locator("textarea").fill("Rimborseremo {amount}: {method}.")
    row.locator("[value=save]").click()
    expect(row.locator("[data-done]")).to_be_in_viewport()
    expect(row.locator("summary")).to_contain_text("Rimborseremo {amount}: {method}.")
    page.get_by_text("Remove this language").click()
    page.locator("button.danger").click()
    if with_scripts:
        agree(page)
    expect(page.locator("[data-done]")).to_have_text("Removed.")
    assert languages.find("it") is None
