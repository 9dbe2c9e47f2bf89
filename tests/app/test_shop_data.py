"""The console's Shop data pages, over HTTP, and the same warnings on the command line."""

import html
import json
import re
from pathlib import Path

import pytest

from regulars.text.locales import shipped
from tests.app.test_console import Console
from tests.app.test_language_commands import writes
from tests.conftest import say
from tests.support.commands import regulars
from tests.support.shops import order_in
from tests.support.web import as_, chat

pytestmark = pytest.mark.slow

RETURNS = "# Returns\nYou can return unworn goods within {} days of delivery, in their own box."
GOODS = "Zed,Wye,Lage\nCap,£5,pausiert\n"
COLUMNS, STATUSES = "name=Zed\nprice=Wye\nstatus=Lage", "pausiert=sold_out"


@pytest.fixture
def owner(web):
    return Console(web)


def add(owner, name, text, **options):
    return html.unescape(owner.post("data/knowledge", {"files": (name, text)}, **options).text)


def sources(web):
    return [source.name for source in web.desk._container.knowledge.sources()]


def box(page, name):
    return re.findall(rf'<textarea name="{name}".*?>(.*?)</textarea', page, re.DOTALL)[-1]


def test_only_checking_a_sheet_changes_nothing_and_keeps_its_options(web, owner):
    page = add(owner, "goods.csv", GOODS, map=COLUMNS, status=STATUSES, dry_run=True)
    assert shipped().text("console.checked") in page
    assert (box(page, "map"), box(page, "status")) == (COLUMNS, STATUSES)
    assert (sources(web), web.desk._container.serves_demo()) == ([], True)
    assert "goods.csv" not in owner.get("activity")


def test_a_sheet_s_next_version_is_read_with_the_same_columns(owner):
    add(owner, "goods.csv", GOODS, map=COLUMNS, status=STATUSES)
    page = add(owner, "goods (1).csv", GOODS.replace("£5", "£6"))
    assert "as they were last time: name=Zed, price=Wye, status=Lage, pausiert=sold_out" in page
    assert "£6" in owner.get("products")
    assert "last time" not in add(owner, "hats.csv", "Name,Price\nHat,£9\n")


def test_remembered_columns_that_no_longer_fit_are_shown_and_can_be_emptied(owner):
    add(owner, "goods.csv", GOODS, map=COLUMNS, status=STATUSES)
    page = add(owner, "goods.csv", "Name,Price\nCap,£7\n")
    assert ("there is no column 'Zed'" in page, box(page, "map")) == (True, COLUMNS)
    assert 'name="as_typed"' in page
    add(owner, "goods.csv", "Name,Price\nCap,£7\n", as_typed=True)
    assert "£7" in owner.get("products")


def test_an_order_file_that_looks_older_can_be_used_all_the_same(web, owner):
    owner.upload("order,status\nK1001,shipped\n", saved_at=1_789_900_000)
    older = {"sheet": "order,status\nK1001,paid\n", "saved_at": 1_789_000_000}
    assert 'asked"><input type="checkbox" name="overwrite"' in owner.upload(**older).text
    assert order_in(web.desk, "K1001").status == "shipped"
    owner.upload(**older, overwrite=True)
    assert order_in(web.desk, "K1001").status == "paid"


@pytest.mark.parametrize("dry_run", [True, False])
def test_the_return_period_is_compared_with_the_shop_s_own_rules(web, owner, dry_run):
    page = add(owner, "a.md", RETURNS.format(45), dry_run=dry_run)
    assert "returns are accepted for 7 days" in page
    web.desk._container.rulebook.replace("r", "rules:\n- days: 45", ["return", "exchange"])
    assert "a.md says" not in add(owner, "a.md", RETURNS.format(45), dry_run=dry_run)
    assert "the rules accept returns for 45" in add(owner, "a.md", RETURNS.format(7))


def test_an_overlap_stays_in_the_list_until_the_old_page_is_removed_or_changed(owner):
    add(owner, "returns.md", RETURNS.format(14))
    assert "new version of returns.md (added on" in add(owner, "returns (1).md", RETURNS.format(30))
    assert "Overlaps returns.md" in owner.get("data")
    add(owner, "returns.md", "# Parking\nPark behind the shop.")
    assert "Overlaps returns.md" not in owner.get("data")
    owner.post("data/remove", name="returns (1).md")
    assert "Overlaps" not in owner.get("data")


def test_the_command_line_names_an_overlap_and_the_command_that_ends_it():
    def run(*args):
        return regulars(*args, REGULARS_EMBEDDINGS="none")

    for name, days in (("our returns.md", 14), ("policy.md", 30)):
        Path(name).write_text(RETURNS.format(days))
        said = run("knowledge", "add", name).stderr
    assert "policy.md looks like a new version of our returns.md (added on" in said
    assert "regulars knowledge remove 'our returns.md'" in said
    assert "Set REGULARS_RETURN_DAYS=30" in said
    old, new = json.loads(run("knowledge", "list", "--json").stdout)
    assert (old["added_at"] < new["added_at"], new["overlaps"]) == (True, ["our returns.md"])
    assert re.search(r"policy.md .* \d{4}-\d\d-\d\d", run("knowledge", "list").stdout)


def test_products_show_tags_and_the_usual_price_and_a_search_finds_drafts(owner):
    sheet = (
        "Name,SKU,Price,Sale price,Tags,Status,Description\n"
        "Wool cap,C-1,£20,£15,final-sale,active,Warm\n"
        "Wool scarf,S-77,£30,,winter,draft,Knitted in Donegal\n"
    )
    add(owner, "goods.csv", sheet)
    assert re.search(r"15.*?<del.*?20.*?</del>.*>final-sale<", owner.get("products"), re.DOTALL)
    found = {"wool": ["Wool cap", "Wool scarf"], "final-sale": ["Wool cap"], "kettle": []}
    found |= {words: ["Wool scarf"] for words in ("scarf", "s-77", "winter", "donegal")}
    for words, names in found.items():
        assert re.findall("<summary><strong>(.*?)<", owner.get("products", q=words)) == names


def test_a_customer_s_data_is_downloaded_from_their_page(web, owner):
    say(web.desk, "I am allergic to kiwi", customer="alice")
    assert "/console/export?id=alice" in owner.get("customer", id="alice")
    assert "kiwi" in web.get("/console/export?id=alice").text
    assert "downloaded a customer's data" in owner.get("activity")
    assert web.get("/console/export?id=nobody").status_code == 404


def test_a_language_is_added_in_the_console_and_written_by_the_model(open_web, scripted, provider):
    web = open_web(**scripted)
    owner = Console(web)
    assert owner.post("languages/add", new_code="Klingon!").status_code == 422
    provider.always(writes(), "language")
    page = owner.post("languages/add", new_code=" it ").text
    assert shipped().text("console.done_writing") in page
    web.desk._container.home.worker.flush()
    assert web.desk._container.languages.status("it").is_in_use


def test_without_a_model_an_added_language_waits_for_its_messages(owner):
    page = owner.post("languages/add", new_code="it").text
    assert "not in use yet" in page
    assert shipped().text("console.write_missing") not in page


def test_a_draft_is_never_listed_as_unanswered(owner):
    owner.draft("", "are you hiring?")
    assert "hiring" not in owner.get("insights")


def test_a_thumbs_down_after_a_bare_yes_lists_the_request_before_it(web, owner):
    thread = chat(web, "alice", "please cancel my order of jasmine tea").json()["thread_id"]
    reply = chat(web, "alice", "yes", thread).json()["reply"]
    rating = {"thread_id": thread, "reply_id": reply["id"], "helpful": False}
    web.post("/api/v1/feedback", json=rating, headers=as_("alice"))
    listed = re.findall("<summary><strong>(.*?)<", owner.get("insights"))
    assert listed == ["please cancel my order of jasmine tea"]


def test_staff_are_told_which_details_are_the_customer_s_own(web, owner):
    chat(web, "alice", "are you hiring?")
    replies = re.findall(r'name="replies" value="(\w+)"', owner.get("insights"))
    entry = {"questions": "Are you hiring?", "answer": "Ask Dr Okafor. Sorry about B2004."}
    page = html.unescape(owner.post("answers", **entry, replies=replies, allowed="Okafor").text)
    assert "The customer's own records have 'B2004'." in page
    assert web.desk.web.faq_training.taught.all() == []


def test_what_was_published_on_purpose_is_not_asked_about_at_the_next_edit(owner):
    entry = {"questions": "Do you sell Dr Martens?", "answer": "Yes."}
    assert owner.post("answers", **entry).status_code == 422
    assert owner.post("answers", **entry, allowed="Martens").status_code == 200
    edit = entry | {"replacing": entry["questions"]}
    assert owner.post("answers", **edit | {"answer": "Yes, in black."}).status_code == 200
    refused = owner.post("answers", **edit | {"answer": "Yes, as we told nora.q@example.com."})
    assert refused.text.count('name="allowed" value="nora.q@example.com"') == 1


@pytest.mark.parametrize("contact", ["kim@example.com", "07700 900123"])
def test_any_customer_s_contact_in_an_answer_is_asked_about(owner, contact):
    owner.upload()
    entry = {"questions": "Who repairs teapots?", "answer": f"Try {contact} or help@shop.example."}
    page = html.unescape(owner.post("answers", **entry).text)
    assert f"This looks personal: '{contact}'." in page
    assert owner.post("answers", **entry, allowed=contact).status_code == 200
    assert owner.post("answers", **entry, replacing=entry["questions"]).status_code == 200


def test_a_phone_number_is_named_once_and_not_in_pieces(owner):
    page = owner.post("answers", questions="Can you ring 07700 900456?", answer="Yes.").text
    assert "This looks personal: '07700 900456'." in html.unescape(page)
