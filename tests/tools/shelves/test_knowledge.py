import json
from pathlib import Path

import pytest

from regulars.storage import InputError
from regulars.tools.knowledge.sources import read_sources
from tests.conftest import say
from tests.support.commands import regulars
from tests.support.provider import call
from tests.support.shelves import add, contents_of, workbook


def test_a_file_retires_the_demo_in_a_running_desk_and_names_itself(desk):
    assert "Returns policy" in say(desk, "what is your return policy?").text
    Path("rules.md").write_text("# Returns\nWe take returns for 45 days.")
    added = regulars("knowledge", "add", "rules.md", "--json")
    assert json.loads(added.stdout) == [{"name": "rules.md", "kind": "policy", "passages": 1}]
    reply = say(desk, "what is your return policy?").text
    assert ("45 days" in reply, "rules.md" in reply) == (True, True)
    assert "no orders" in say(desk, "where is my order", customer="alice").text
    assert "don't know" in say(desk, "do you accept PayPal?").text


def test_adding_again_replaces_and_removing_brings_no_demo_back(open_desk):
    desk = open_desk()
    add(desk, "常见问题.csv", "客服话术\n问题,答案\n包邮吗,满50元包邮\n", "gb18030")
    add(desk, "常见问题.csv", "问题;答案\n包邮吗;满80元包邮\n")
    assert "满80元包邮（来源：常见问题.csv）" in say(desk, "多少钱包邮").text
    desk._container.shop.knowledge.remove("常见问题.csv")
    assert "不能确定" in say(open_desk(), "多少钱包邮").text
    with pytest.raises(InputError, match="no source"):
        desk._container.shop.knowledge.remove("常见问题.csv")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Question,Answer\nWhy?,So.\nHow?,\n", "row 3 has no answer"),
        ("Question,Answer\n", "no rows"),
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


ORDERS = [
    "Name,Email,Financial Status,Total,Lineitem name\n#1,ann@example.com,paid,9.00,Mug\n",
    "订单号,商品名称,价格,收货人,手机号\n9001,杯子,9,王芳,13800000000\n",
    "Product,Price,Customer name,Order date,Address\nMug,9,Ann Roe,2026-01-02,1 Elm St\n",
]


@pytest.mark.parametrize("export", ORDERS)
@pytest.mark.parametrize("suffix", [".csv", ".txt", ".md"])
def test_an_order_export_is_refused_for_what_it_is(export, suffix):
    header, row = (f"| {line.replace(',', ' | ')} |" for line in export.splitlines())
    table = f"{header}\n|{'---|' * 5}\n{row}"
    with pytest.raises(InputError, match="looks like an order export"):
        contents_of(f"a{suffix}", table if suffix == ".md" else export)


def test_a_column_of_personal_data_is_left_out_and_named():
    found = contents_of("a.csv", "Question,Answer,Asked by,Email\nWhy?,So.,Ann Roe,a@example.com\n")
    assert [passage.text for passage in found.passages] == ["So."]
    assert "Asked by, Email" in found.report.skipped[0]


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
    assert "FAQ has this very question" in json.dumps(provider.asked()[0]["messages"])
    assert "555-0100" in reply.tools[0].result


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("上周买的今天便宜了，差价给退吗", "不能确定"),
        ("When are you open?", "9:00 to 21:00"),
        ("how much is postage", "free on orders over"),
        ("退货政策是什么", "7天内"),
    ],
)
def test_a_neighbouring_policy_is_not_quoted_for_the_answer(desk, question, answer):
    assert answer in say(desk, question).text
