"""Errors and import notes, which the console shows in its reader's language."""

import ast
import html
import re
from io import BytesIO
from pathlib import Path

import pytest
from openpyxl import Workbook

from regulars.app.web.console.uploads import advice_lines, option_values
from regulars.text.locales import Message, message_of, shipped
from regulars.text.locales.files import SHIPPED_CODES, command_line
from regulars.text.locales.language import PLACEHOLDER
from tests.support.web import sign_in

ROOT = Path(__file__).parents[2]
READERS = [
    file
    for folder in ("importing", "knowledge", "photos", "rules")
    for file in (ROOT / "shop" / folder).rglob("*.py")
    if file.parent.name != "histories"  # which only the command line imports
] + [ROOT / "text" / "decoding.py"]
FOR_OPERATORS = re.compile(
    r"(?<![\w-])--[a-z]|\bregulars [a-z]|REGULARS_|\bINSTRUCTIONS\b|\bdocs/|command line|命令行"
)
"""An option, a command, a setting, or a file of the manual."""


def calls_in(tree):
    return [node for node in ast.walk(tree) if isinstance(node, ast.Call)]


def is_shown(call):
    """Whether the console may show a call's arguments. A `StorageError` only goes to the log."""
    name = ast.unparse(call.func)
    endings = ("Error", "error_at", "note", "skip", "tell", "notes.append", "warnings.append")
    return name.endswith(endings) and name != "StorageError"


def is_plain_text(node, assigned):
    """Whether an expression is words in a plain string, or turns an error into one."""
    match node:
        case ast.Constant(str() as text):
            return " " in text
        case ast.JoinedStr():
            return True
        case ast.BinOp(one, _, other) | ast.IfExp(_, one, other):
            return is_plain_text(one, assigned) or is_plain_text(other, assigned)
        case ast.Call():
            return ast.unparse(node).startswith(("str(error", "one_line("))
        case ast.Name(name):
            return any(is_plain_text(value, {}) for value in assigned.get(name, ()))
    return False


def plain_texts_in(source):
    """Return each argument of an error or a note that is not a `Message`."""
    module, found = ast.parse(source), []
    for scope in module.body:
        assigned = {}
        for node in [*module.body, *ast.walk(scope)]:
            if isinstance(node, ast.Assign):
                assigned.setdefault(ast.unparse(node.targets[0]), []).append(node.value)
        arguments = [one for call in calls_in(scope) if is_shown(call) for one in call.args]
        found += [ast.unparse(one) for one in arguments if is_plain_text(one, assigned)]
    return found


def test_every_error_and_note_of_a_reader_is_a_message():
    assert len(READERS) > 50
    assert [text for file in READERS for text in plain_texts_in(file.read_bytes())] == []


@pytest.mark.parametrize(
    "statements",
    [
        'raise InputError("It is empty.")',
        'report.skip(f"row {number}")',
        "raise error_at(place, str(error))",
        'cause = "it is empty"; raise CellError(cause)',
    ],
)
def test_a_plain_error_would_be_found(statements):
    assert len(plain_texts_in(f"def read(): {statements}")) == 1


def test_every_error_of_a_reader_is_given_the_values_that_it_shows():
    calls = [call for file in READERS for call in calls_in(ast.parse(file.read_bytes()))]
    given = [
        (call.args[0].value, {keyword.arg for keyword in call.keywords})
        for call in calls
        if ast.unparse(call.func) == "Message" and isinstance(call.args[0], ast.Constant)
    ]
    assert len(given) > 150
    for key, names in given:
        if key.startswith("error.") and None not in names:  # None stands for **values
            both_wordings = shipped().texts[key] + command_line().texts[key]
            assert names == set(PLACEHOLDER.findall(both_wordings)), key


@pytest.mark.parametrize("code", SHIPPED_CODES)
def test_no_message_sends_the_console_s_reader_to_the_command_line(code):
    """Only `regulars chat` shows the section "terminal". Any other may reach a console page."""
    texts = {k: text for k, text in shipped(code).texts.items() if not k.startswith("terminal.")}
    assert {key: text for key, text in texts.items() if FOR_OPERATORS.search(text)} == {}


def test_no_template_of_the_console_names_an_option_or_a_command():
    templates = (ROOT / "app" / "web" / "data" / "templates").glob("*.html")
    shown = [file for file in templates if "console" in file.read_text("utf-8")[:200]]
    assert len(shown) > 10
    assert [file.name for file in shown if FOR_OPERATORS.search(file.read_text("utf-8"))] == []


def test_the_command_line_rewords_only_messages_that_exist():
    assert command_line().texts.keys() == shipped().texts.keys()
    error = Message("error.encoding.wrong", encoding="big5")
    nested = Message("error.at", place="a.csv", cause=error)
    assert ("--encoding" in nested, "--encoding" in shipped().show(nested)) == (True, False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("form", "text", "options", "marked"),
    [
        ("orders", "order,status,date\nK1001,paid,03/04/2026\n", {}, ["dates"]),
        ("orders", "order,status\nK1001,boxed up\n", {}, ["status"]),
        ("orders", "order,item\nK1001,Cap\n", {}, ["map", "default_status"]),
        ("orders", "order,status\nK1001,paid\n", {"map": "id"}, ["map"]),
        ("orders", "order,status\nK1001,paid\n", {"status": "a=b"}, ["status"]),
        ("orders", "order,status\nK1001,paid\n", {"currency": "$$"}, ["currency"]),
        ("knowledge", "Name,Price\nCap,$5\n", {"map": "cost=Price"}, ["map"]),
        ("knowledge", "Name,Price\nCap,$5\n", {"encoding": "morse"}, ["encoding"]),
        ("knowledge", "Name,Price,Discount\nCap,$50,10%\n", {}, ["map"]),
    ],
)
def test_advice_marks_the_box_that_it_is_about(post, form, text, options, marked):
    page = post(f"data/{form}", ("a.csv", text), **options)
    assert re.findall(r'class="asked">.*?name="(\w+)"', page, re.DOTALL) == marked
    assert not FOR_OPERATORS.search(page)


def test_an_error_gives_its_message_or_else_its_text():
    message = Message("error.file.empty", file="a.csv")
    assert message_of(ValueError(message)) is message
    assert message_of(OSError(2, "gone")) == "[Errno 2] gone"


@pytest.fixture
def post(web):
    """Post a form of the console in Chinese, and return the page."""
    form = sign_in(web)
    web.get("/console/data?lang=zh")

    def post(path, file=None, **fields):
        files = {"files": file} if file else None
        return html.unescape(web.post(f"/console/{path}", data=form | fields, files=files).text)

    return post


def error_on(page):
    return re.sub("</?span>", "", re.search(r'role="alert">(.*?)</p>', page, re.DOTALL)[1])


def workbook(**sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out := BytesIO())
    return out.getvalue()


@pytest.mark.slow
def test_nested_errors_of_an_upload_are_all_in_chinese(post):
    faq, prices = [["Question", "Answer"], ["Wrap?", "Yes"]], [["Name", "Price"], ["Cap", "1.2.3"]]
    people = "| Name | Email |\n|-|-|\n| Ann | ann@example.com |\n| Bo | bo@example.com |\n"
    cases = {
        ("orders", "a.csv", "order,status\nK1001,paid\nK1001,shipped\n"): (
            "a.csv 第 3 行：订单 K1001 在第 2 行的状态与此不同，请只保留一个。"
        ),
        ("orders", "a.json", '[{"id": "1.2E+17", "status": "paid"}]'): (
            "a.json 第 1 个订单：订单号 1.2E+17 是科学计数法：它被存成了数字，位数已经丢失。"
            "请重新导出；除非该列是文本格式，否则不要用 Excel 保存。"
        ),
        ("knowledge", "a.xlsx", workbook(A=faq, B=prices)): (
            "a.xlsx 的工作表 B 第 2 行：'1.2.3' 不是有效的价格。请写成 12.50 这样的数字，或留空。"
        ),
        ("knowledge", "a.md", people): (
            "a.md：有一个表格看起来是人员或订单名单，任何访客都可能问到其中的内容。"
            "如果这是店铺自己的联系方式，请把表头写成“门店”或“部门”。"
        ),
    }
    for (form, *file), error in cases.items():
        assert error_on(post(f"data/{form}", tuple(file))) == error
    page = post("data/knowledge", ("a.md", b"Hello\n\xff."), encoding="utf-8")
    assert error_on(page) == "a.md 第 2 行：文本不是 utf-8 编码，请修改或清空“编码”。"


@pytest.mark.slow
def test_the_form_takes_the_columns_that_a_refusal_asks_for(post):
    sheet = ("a.csv", "品名,价格,双十一价,网店状态\n帽子,30,20,暂缓\n")
    assert "逐行说明这些列：'双十一价', '网店状态'" in error_on(post("data/knowledge", sheet))
    columns = "ignore=双十一价\nstatus=网店状态"
    assert "无法识别的状态：'暂缓'" in error_on(post("data/knowledge", sheet, map=columns))
    assert "1 件未上架" in post("data/knowledge", sheet, map=columns, status="暂缓=not_for_sale")


@pytest.mark.parametrize(
    "typed",
    [
        "name=Nom d'article\r\n\r\nprice＝Prix net",
        '--map "name=Nom d\'article"\n"price=Prix net"',
        "--map name=Nom d'article --map='price=Prix net'",
        "—map “name=Nom d'article”, --map price='Prix net'",
    ],
)
def test_an_option_may_be_typed_as_the_advice_shows_it(typed):
    assert option_values(typed) == ["name=Nom d'article", "price=Prix net"]


def test_advice_has_a_line_for_each_sentence():
    lines = ["a.csv isn't clear. ", "Name 'Art. No.', 'Sold?' with --map. ", "请说明。"]
    assert advice_lines("".join(lines)) == lines


@pytest.mark.slow
def test_both_forms_take_the_command_line_s_way_of_writing(post):
    orders = ("a.csv", "Zed,Wye,item\nK1001,boxed up,Cap\n")
    columns, status = "--map id=Zed --map status=Wye", "--status 'boxed up=paid'"
    assert 'role="status"' in post("data/orders", orders, map=columns, status=status)
    goods = ("a.csv", "Zed,Wye\nCap,$5\n")
    assert "1 件商品" in post("data/knowledge", goods, map='--map name=Zed\n"price=Wye"')


@pytest.mark.slow
def test_the_notes_on_an_upload_are_all_in_chinese(post):
    orders = "order,status,item,price\nK1001,paid,Cap,ask Bo\n"
    assert (
        "a.csv：price 中无法读取的内容已跳过（共 1 处），例如第 2 行：'ask Bo' 不是有效的订单金额。"
    ) in post("data/orders", ("a.csv", orders))

    products = "名称,价格,库存,成本\n帽子,$5,问老王,2\n".encode("gb18030")
    page = post("data/knowledge", ("a.csv", products))
    assert "不应让顾客看到的列：成本" in page
    assert "库存 '问老王' 按“未知”处理。<" in page
    assert "a.csv：读取时使用的编码是 GB18030（读出 '名称'）" in page
    assert "a.csv：无法确定以 $ 标注的价格是哪种货币" in page


@pytest.mark.slow
def test_mistakes_in_the_rules_and_a_missing_page_are_in_chinese(web, post):
    cases = {
        "hours:\n  funday: 09:00-18:00": (
            "rules.yaml 第 1 行（hours）：'funday' 不是星期。请写 mon、sat-sun 或 daily。"
        ),
        "rules:\n- then: deny": (
            "rules.yaml 第 2 行（rules > 1 > then）：这里应填写 'allow'、'refuse'或'staff'。"
        ),
    }
    for text, error in cases.items():
        assert error_on(post("rules", text=text)) == error
    assert error_on(web.get("/console/nowhere").text) == "没有这个页面。"
