from io import BytesIO

import pytest
from docx import Document
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfWriter
from pypdf.generic import DecodedStreamObject, DictionaryObject, NameObject

from regulars.storage.errors import InputError
from regulars.tools.knowledge.documents import read_document
from regulars.tools.knowledge.documents.sections import sections, size


@pytest.fixture
def read(tmp_path):
    def read_(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(section.title, section.text) for section in read_document(path)]

    return read_


def pdf(*pages, password=None):
    """Each page is a list of lines, in a font whose codes are Unicode's."""

    def names(**entries):
        pairs = ((k, NameObject(v) if isinstance(v, str) else v) for k, v in entries.items())
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in pairs})

    writer = PdfWriter()
    font = names(Type="/Font", Subtype="/Type1", BaseFont="/Song", Encoding="/UniGB-UTF16-H")
    for lines in pages:
        page = writer.add_blank_page(600, 800)
        page[NameObject("/Resources")] = names(Font=names(F=font))
        shown = "".join(f"<{line.encode('utf-16-be').hex()}> Tj 0 -14 Td " for line in lines)
        stream = DecodedStreamObject()
        stream.set_data(f"BT /F 12 Tf 50 750 Td {shown} ET".encode())
        page.replace_contents(stream)
    if password is not None:
        writer.encrypt(password, "owner", algorithm="AES-128")
    writer.write(file := BytesIO())
    return file.getvalue()


def test_markdown_is_titled_by_its_headings(read):
    text = (
        "Hello.\r\n# Returns\r\n## Shoes ##\r\n30 days.\r\n\r\n```\r\n# no heading\r\n```\r\n"
        "## No sale items\r\n\r\nShipping\r\n===\r\n#1 in speed.\r\n##运费\r\n包邮"
    )
    assert read("policy.MD", text) == [
        ("policy", "Hello."),
        ("Returns > Shoes", "30 days.\n\n```\n# no heading\n```"),
        ("Returns > No sale items", "No sale items"),
        ("Shipping", "#1 in speed."),
        ("Shipping > 运费", "包邮"),
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_question_stays_with_its_answer(read, encoding):
    text = "问：包邮吗？\n\n答：满99包邮。\nQ: Returns?\nA: 30 days.\n\nKeep the box."
    assert read("faq.txt", text.encode(encoding)) == [
        ("faq", "问：包邮吗？\n\n答：满99包邮。"),
        ("faq", "Q: Returns?\nA: 30 days.\n\nKeep the box."),
    ]


def test_a_long_answer_carries_its_question(read):
    first, second = read("faq.txt", "Q: Returns?\n\nA: " + "Keep the box. " * 90)
    assert first[1].startswith("Q: Returns?\n\nA: Keep")
    assert second[0] == "faq > Q: Returns?"


@pytest.mark.parametrize(
    ("sentence", "most"), [("七天内可以无理由退货。", 500), ("Returns are free. ", 900)]
)
def test_long_text_is_cut_between_sentences(read, sentence, most):
    texts = [text for _, text in read("long.txt", sentence * 200)]
    assert most * 0.9 < max(map(len, texts)) <= most
    assert all(text.endswith(sentence.strip()) for text in texts)


@settings(max_examples=40, deadline=None, database=None)
@given(st.lists(st.tuples(st.text("a退。. \n,", max_size=9), st.integers(1, 300)), max_size=4))
def test_no_text_is_lost_or_left_too_long(runs):
    paragraphs = [text * times for text, times in runs]
    texts = [section.text for section in sections(paragraphs, "file")]
    assert "".join("".join(texts).split()) == "".join("".join(paragraphs).split())
    assert all(0 < size(text) < 901 for text in texts)


def test_a_long_table_repeats_its_header(read):
    rows = [f"| City {n} | {n} days |" for n in range(100)]
    found = [text.split("\n") for _, text in read("t.md", "\n".join(["| To | Time |", *rows]))]
    assert len(found) > 1
    assert {lines[0] for lines in found} == {"| To | Time |"}
    assert [row for lines in found for row in lines[1:]] == rows


def test_a_page_loses_its_scripts_and_menus(read):
    page = """<!doctype html><title>Shop</title><style>p {}</style><nav>Home</nav><!-- note -->
        <h1>Re<b>turns</b></h1><script>x()</script><p>Within <b>30</b>
        days &amp; free.<p>七天
        退货<ul><li>Box<li>Tag</ul><h2>Fees</h2>
        <table><tr><th>To<th>Fee<tr><td><p>US</p><td>$5</table>"""
    assert read("page.html", page) == [
        ("Returns", "Within 30 days & free.\n\n七天退货\n\nBox\nTag"),
        ("Returns > Fees", "To | Fee\nUS | $5"),
    ]
    assert sum(text.count("x") for _, text in read("deep.htm", "<p>x" * 1500)) == 1500


@pytest.mark.parametrize(
    ("declared", "encoding", "text"),
    [
        ("big5", "big5", "退貨說明"),
        ("gb2312", "gbk", "朱镕退货"),
        ("iso-8859-1", "cp1252", "café €5"),
        ("gb2312", "utf-8", "退货说明"),
    ],
)
def test_a_page_is_read_in_its_charset(read, declared, encoding, text):
    page = f'<meta charset="{declared}"><p>{text}</p>'.encode(encoding)
    assert read("page.html", page) == [("page", text)]


def test_a_pdf_names_its_pages_and_joins_wrapped_lines(read, caplog):
    english = ["Returns", "You may return any item within", "30 days of delivery.", "- Keep it"]
    chinese = ["自签收之日起七天内可以无理", "由退货，运费由买家承担费\u2f64。", "问：包邮吗？"]
    assert read("terms.pdf", pdf(english, [], chinese, password="")) == [
        ("terms, p. 1", f"Returns\n\n{english[1]} {english[2]}\n\n- Keep it"),
        ("terms, p. 3", "自签收之日起七天内可以无理由退货，运费由买家承担费用。"),
        ("terms, p. 3", "问：包邮吗？"),
    ]
    assert "no text on p. 2" in caplog.text


def test_a_word_file_keeps_its_tables_in_place(read):
    document = Document()
    document.add_heading("运费", 1)
    document.add_paragraph("Before.")
    table = document.add_table(3, 2)
    for at, text in enumerate(["To", "Fee", "US", "$5"]):
        table.cell(*divmod(at, 2)).text = text
    table.cell(2, 0).merge(table.cell(2, 1)).text = "Others: ask"
    document.add_paragraph("After.")
    document.add_heading("Islands", 2)
    document.add_paragraph("No delivery.")
    document.save(file := BytesIO())
    assert read("terms.docx", file.getvalue()) == [
        ("运费", "Before.\n\nTo | Fee\nUS | $5\nOthers: ask\n\nAfter."),
        ("运费 > Islands", "No delivery."),
    ]


UNREADABLE = {
    "scan.pdf": (pdf([]), "OCR"),
    "locked.pdf": (pdf(["Secret"], password="word"), "password"),
    "cut.pdf": (pdf(["Text"])[:200], "damaged"),
    "cut.docx": (b"PK\x03\x04 cut off", "damaged"),
    "locked.docx": (b"\xd0\xcf\x11\xe0 and so on", "encrypted"),
    "old.doc": (b"\xd0\xcf\x11\xe0", "Save it as .docx"),
    "slides.pptx": (b"PK", "one of .docx"),
    "empty.pdf": (b"", "empty"),
    "blank.md": (b" \n\n", "no text"),
    "app.html": (b"<script>render()</script>", "no text"),
    "photo.txt": (b"\xff\xd8\xff\xe0", "UTF-8"),
    "zeros.txt": (b"\0\0\0\1", "UTF-8"),
}


@pytest.mark.parametrize("name", UNREADABLE)
def test_an_unreadable_file_gets_one_line_with_a_remedy(read, name, caplog):
    content, remedy = UNREADABLE[name]
    with pytest.raises(InputError, match=rf"\A{name}: .*{remedy}.*\Z"):
        read(name, content)
    assert caplog.records == []


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.md: .*Check the path"):
        read_document(tmp_path / "gone.md")
