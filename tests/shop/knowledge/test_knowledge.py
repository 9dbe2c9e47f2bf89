import json
from pathlib import Path

import pytest

from regulars.agent.situations import faq_question
from regulars.shop.importing.knowledge_files import read_sources
from regulars.storage import InputError
from tests.conftest import say
from tests.support import wording
from tests.support.commands import regulars
from tests.support.knowledge import add, contents_of, workbook
from tests.support.provider import call

pytestmark = pytest.mark.slow


def test_a_file_retires_the_demo_in_a_running_desk_and_names_itself(desk):
    assert "Returns policy" in say(desk, "what is your return policy?").text
    Path("rules.md").write_text("# Returns\nWe take returns for 45 days.")
    added = regulars("knowledge", "add", "rules.md", "--json")
    [source] = json.loads(added.stdout)
    assert (source["name"], source["kind"], source["passages"]) == ("rules.md", "policy", 1)
    reply = say(desk, "what is your return policy?").text
    assert ("45 days" in reply, "rules.md" in reply) == (True, True)
    assert (
        wording.built_in_error("no_orders") in say(desk, "where is my order", customer="alice").text
    )
    assert wording.built_in("no_page") in say(desk, "do you accept PayPal?").text


def test_adding_again_replaces_and_removing_brings_no_demo_back(open_desk):
    desk = open_desk()
    add(desk, "常见问题.csv", "客服话术\n问题,答案\n包邮吗,满50元包邮\n", "gb18030")
    add(desk, "常见问题.csv", "问题;答案\n包邮吗;满80元包邮\n")
    assert "满80元包邮（来源：常见问题.csv）" in say(desk, "多少钱包邮").text
    desk._container.knowledge.remove("常见问题.csv")
    assert wording.built_in("no_page", "zh") in say(open_desk(), "多少钱包邮").text
    with pytest.raises(InputError, match="no source"):
        desk._container.knowledge.remove("常见问题.csv")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Question,Answer\nWhy?,So.\nHow?,\n", "row 3 has no answer"),
        ("Question,Answer\n", "no rows"),
        ("Question,Answer,Group\nSale items?,Yes, unless worn\n", "row 2.*next column"),
        ("Question,Answer\nSale items?,No, never\n", "row 2 has more cells"),
    ],
)
def test_a_broken_sheet_names_its_fault(text, cause):
    Path("faq.csv").write_text(text)
    with pytest.raises(InputError, match=cause):
        read_sources([Path("faq.csv")])


def test_a_folder_keeps_namesakes_apart():
    for language in ("en", "zh"):
        Path("docs", language).mkdir(parents=True)
        Path("docs", language, "faq.txt").write_text(f"Written in {language}.")
    assert list(read_sources([Path("docs")])) == ["en/faq.txt", "zh/faq.txt"]
    with pytest.raises(InputError, match="Two files"):
        read_sources([Path("docs/en/faq.txt"), Path("docs/zh/faq.txt")])


def passages_in(name, content):
    return [(passage.title, passage.text) for passage in contents_of(name, content).passages]


@pytest.mark.parametrize("header", ["Customer question,Our reply", "Q,A", "常见问题,标准回答"])
def test_an_faq_is_known_by_many_headers(header):
    assert passages_in("a.csv", f"{header}\nDo you engrave?,Yes.\n") == [
        ("Do you engrave?", "Yes.")
    ]


def test_an_faq_s_other_columns_stay_with_their_row(desk):
    rows = "Oak stool,Is it guaranteed?,For ten years.\nPaper lamp,Is it guaranteed?,For a month.\n"
    add(desk, "faq.csv", f"Product,Question,Answer\n{rows}")
    lamp, both = (say(desk, q).text for q in ("Is the paper lamp guaranteed?", "Is it guaranteed?"))
    assert ["month" in lamp, "years" in lamp, "month" in both, "years" in both] == [1, 0, 1, 1]


def test_every_sheet_of_a_workbook_is_read_with_its_merged_cells():
    faq = [["问题", "答案"], ["门店"], ["能自取吗？", "周六可以。"], ["有门店吗？"]]
    fees = [["地区", "运费"], ["海南", "15元"]]
    book = workbook(
        {"问答": faq, "运费": fees, "空": [["问题", "答案"]]}, merged=["A2:B2", "B3:B4"]
    )
    assert passages_in("a.xlsx", book) == [
        ("门店 > 能自取吗？", "周六可以。"),
        ("门店 > 有门店吗？", "周六可以。"),
        ("运费", "地区: 海南; 运费: 15元"),
    ]
    assert "the sheet 空" in contents_of("a.xlsx", book).report.skipped[0]


def test_an_add_says_what_was_understood_and_skipped_and_what_disagrees():
    Path("shop").mkdir()
    Path("shop/rules.md").write_text("# Returns\nReturn it within ~~ten~~ thirty days.")
    Path("shop/goods.csv").write_text("Name,Price,Status\nMug,4,active\nJug,0,draft\n")
    Path("shop/logo.png").write_bytes(b"PNG")
    added = regulars("knowledge", "add", "shop", REGULARS_EMBEDDINGS="none")
    assert added.stdout.splitlines() == [
        "goods.csv: 2 products, 2 variants. Not for sale, and never offered: 1.",
        "rules.md: 1 section.",
    ]
    for warning in ("Skipped struck-out text", "logo.png", "REGULARS_RETURN_DAYS=30"):
        assert warning in added.stderr


@pytest.mark.parametrize(
    "question",
    ["Cancel my order", "我要投诉", "How much is the sample pack?", "Where is my parcel?"],
)
def test_a_question_of_the_faq_finds_its_row_whatever_it_looks_like(desk, question):
    add(desk, "faq.csv", f"Question,Answer\n{question},Ring 555-0100.\nDo you wrap?,Yes.\n")
    assert "Ring 555-0100." in say(desk, question.lower().rstrip("?")).text


def test_the_model_is_told_of_the_faq_and_gets_its_row_whatever_it_searches_for(llm, provider):
    add(llm, "faq.csv", "Question,Answer\nWhere is my parcel?,Ring 555-0100.\n")
    provider.script(call("search_knowledge", query="tracking"), "Ring us.")
    reply = say(llm, "where is my parcel")
    assert wording.instruction(faq_question._INSTRUCTION) in json.dumps(
        provider.asked()[0]["messages"]
    )
    assert "555-0100" in reply.tools[0].result


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("上周买的今天便宜了，差价给退吗", wording.built_in("no_page", "zh")),
        ("When are you open?", "9:00 to 21:00"),
        ("how much is postage", "free on orders over"),
        ("退货政策是什么", "7天内"),
    ],
)
def test_a_neighbouring_policy_is_not_quoted_for_the_answer(desk, question, answer):
    assert answer in say(desk, question).text


@pytest.mark.parametrize(
    ("sheet", "passage"),
    [
        (
            "Question no,Question group,Question,Answer\n1,Gifts,Wrap?,Yes\n",
            ("Gifts > Wrap?", "Yes"),
        ),
        ("Question,Previous answer,Answer\nWrap?,No,Yes\n", ("Wrap?", "Yes")),
        (
            "Question,UK answer,EU answer\nWrap?,Yes,No\n",
            ("Wrap?", "UK answer: Yes\nEU answer: No"),
        ),
        ("Weekdays,8 till 6\nWeekends,Shut\n", ("a", "Weekdays | 8 till 6\nWeekends | Shut")),
        ("Item,Exchangeable\nHats,No\n", ("a", "Item | Exchangeable\nHats | No")),
        ("名称,价格\n同城配送,8\n", ("a", "名称: 同城配送; 价格: 8")),
        ("地区,运费\n海南,15\n三沙,同上\n", ("a", "地区: 海南; 运费: 15\n地区: 三沙; 运费: 15")),
        ("Zone,Fee\nA,3\n\nHat,Girth\nS,55\n", ("a", "Zone: A; Fee: 3\n\nHat: S; Girth: 55")),
        (
            "To,By,Fee\nUK,Van,3\n,Air,9\n",
            ("a", "To: UK; By: Van; Fee: 3\nTo: UK; By: Air; Fee: 9"),
        ),
    ],
)
def test_each_cell_of_a_sheet_stays_with_what_it_is_said_of(sheet, passage):
    assert passages_in("a.csv", sheet) == [passage]


def test_a_sheet_s_name_says_whom_its_answers_are_for():
    book = workbook(
        {to: [["问题", "答案"], ["包邮吗", is_free]] for to, is_free in ("港否", "沪是")}
    )
    assert passages_in("a.xlsx", book) == [("港 > 包邮吗", "否"), ("沪 > 包邮吗", "是")]


def test_the_merchant_is_told_that_notes_will_be_shown():
    notes = contents_of(
        "a.csv", "Question,Answer,Remarks\nWrap?,Yes,if they ask twice\n"
    ).report.notes
    assert "shown the column Remarks" in notes[0]


def test_a_row_of_the_faq_does_not_take_the_place_of_a_hand_off(desk):
    add(desk, "faq.csv", "问题,答案\n转人工,人工客服九点上班。\n")
    reply = say(desk, "转人工")
    assert [tool.name for tool in reply.tools] == ["search_knowledge", "hand_off"]
    assert "九点上班" in reply.text
