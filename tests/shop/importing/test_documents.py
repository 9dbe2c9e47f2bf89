from io import BytesIO

import pytest
from docx import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from hypothesis import given, settings
from hypothesis import strategies as st
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Table

from regulars.shop.importing.documents.reading import read_document
from regulars.shop.importing.documents.sections import split_into_sections, text_size
from regulars.shop.importing.files.report import Report
from regulars.storage.errors import InputError


@pytest.fixture
def report():
    return Report()


@pytest.fixture
def read(tmp_path, report):
    def read_(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return [(section.title, section.text) for section in read_document(path, report)]

    return read_


def pdf(*pages, password=None):
    """Each page is a list of lines. A line may be (text, size), and a table is a list of rows."""
    pdfmetrics.registerFont(UnicodeCIDFont("STSong-Light"))
    locked = None if password is None else StandardEncryption(password, "owner")
    canvas = Canvas(file := BytesIO(), (600, 800), encrypt=locked)
    for lines in pages:
        top = 750
        for line in lines:
            if isinstance(line, Table):
                top -= line.wrapOn(canvas, 500, 500)[1]
                line.drawOn(canvas, 50, top)
                top -= 20
                continue
            text, points = (line, 12) if isinstance(line, str) else line
            canvas.setFont("Helvetica" if text.isascii() else "STSong-Light", points)
            canvas.drawString(50, top, text)
            top -= points + 2
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def test_markdown_is_titled_by_its_headings(read):
    text = (
        "Hello.\r\n# Returns\r\n## Shoes ##\r\n30 days.\r\n\r\n```\r\n# no heading\r\n```\r\n"
        "## No sale items\r\n\r\nShipping\r\n===\r\n#1 in speed.\r\n##运费\r\n包邮"
    )
    assert read("policy.MD", text) == [
        ("policy", "Hello."),
        ("Returns > Shoes", "30 days.\n\n# no heading"),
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
    texts = [section.text for section in split_into_sections(paragraphs, "file")]
    assert "".join("".join(texts).split()) == "".join("".join(paragraphs).split())
    assert all(0 < text_size(text) < 901 for text in texts)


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
        ("Returns > Fees", "To: US; Fee: $5"),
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


def test_a_pdf_keeps_each_heading_with_its_text_and_joins_wrapped_lines(read, report):
    english = ["You may return any item within", "30 days of delivery.", ("退货", 18)]
    chinese = ["自签收之日起七天内可以无理", "由退货，运费由买家承担。"]
    assert read("terms.pdf", pdf([("Returns", 18), *english], [], chinese)) == [
        ("Returns", "You may return any item within 30 days of delivery."),
        ("退货", "自签收之日起七天内可以无理由退货，运费由买家承担。"),
    ]
    assert "p. 2, with no text" in report.skipped[0]


def test_a_pdf_that_is_locked_only_against_changes_is_read(read):
    assert read("a.pdf", pdf(["Returns are free."], password="")) == [("a", "Returns are free.")]


FEES = [["Zone", "Fee", "Days"], ["Arran", "9.00", "4"], ["Skye", "", "6"]]
MERGED = "Zone: Arran; Fee: 9.00; Days: 4\nZone: Skye; Fee: 9.00; Days: 6"


def word(build):
    build(document := Document())
    document.save(file := BytesIO())
    return file.getvalue()


def merged_in_word(document):
    table = document.add_table(3, 3)
    table.cell(1, 1).merge(table.cell(2, 1))
    for at, text in enumerate(cell for row in FEES for cell in row):
        if text:
            table.cell(*divmod(at, 3)).text = text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("fees.docx", word(merged_in_word)),
        (
            "fees.pdf",
            pdf(
                [
                    Table(
                        FEES,
                        style=[("GRID", (0, 0), (-1, -1), 1, "black"), ("SPAN", (1, 1), (1, 2))],
                    )
                ]
            ),
        ),
        (
            "fees.html",
            "<table><tr><th>Zone<th>Fee<th>Days<tr><td>Arran<td rowspan=2>9.00<td>4"
            "<tr><td>Skye<td>6</table>",
        ),
    ],
    ids=["word", "pdf", "html"],
)
def test_a_merged_cell_holds_for_every_row_that_it_covers(read, name, content):
    assert read(name, content) == [("fees", MERGED)]


def test_a_pdf_s_table_without_rules_keeps_its_rows_apart(read):
    rows = [*FEES[:2], ["Skye", "9.00", "6"]]
    assert read("fees.pdf", pdf([Table(rows, colWidths=100)])) == [("fees", MERGED)]


def unseen_in_word(document):
    paragraph = document.add_paragraph("Return it within ")
    paragraph.add_run("90 ").font.strike = True
    paragraph.add_run("21 days.")
    paragraph.add_run(" Staff get 50% off.").font.hidden = True


def unseen_in_pdf():
    canvas = Canvas(file := BytesIO())
    canvas.drawString(50, 700, "Return it within 21 days.")
    canvas.drawString(50, 680, "Within 90 days.")
    canvas.line(48, 684, 140, 684)
    canvas.setFillColor("white")
    canvas.drawString(50, 660, "Staff get 50% off.")
    canvas.save()
    return file.getvalue()


UNSEEN = {
    "a.md": "Return it within ~~90~~ 21 days.<!-- Staff get 50% off. -->",
    "a.txt": "Return it within ~~90~~21 days.",
    "a.html": "<style>.x {display:none}</style><p>Return it within <del>90</del> 21 days."
    "<span class=x>Staff get 50% off.</span><p hidden>Or 60.",
    "a.docx": word(unseen_in_word),
    "a.pdf": unseen_in_pdf(),
}


@pytest.mark.parametrize("name", UNSEEN)
def test_hidden_and_struck_out_text_is_no_policy(read, report, name):
    assert read(name, UNSEEN[name]) == [("a", "Return it within 21 days.")]
    assert "struck-out text" in report.skipped


def test_a_page_s_folded_answers_are_read_and_its_furniture_is_not(read):
    page = """<header><div class="announcement-bar">Ships worldwide!</div></header>
        <details><summary>Do you deliver?</summary><p>In Wales only.</p></details>
        <button aria-controls=a>Gifts</button><div id=a hidden>We wrap them.</div>
        <footer>Canada (CAD $)</footer>"""
    text = str(read("help.html", page))
    assert [word in text for word in ("Wales", "wrap", "worldwide", "Canada")] == [1, 1, 0, 0]


def linked_in_word(document):
    paragraph = document.add_paragraph("Use ")
    link = OxmlElement("w:hyperlink")
    relation = document.part.relate_to("https://x.example/form", HYPERLINK, is_external=True)
    link.set(qn("r:id"), relation)
    link.append(paragraph.add_run("the form")._r)
    paragraph._p.append(link)


def linked_in_pdf():
    canvas = Canvas(file := BytesIO())
    canvas.drawString(50, 700, "Use the form")
    canvas.linkURL("https://x.example/form", (74, 697, 125, 712))
    canvas.save()
    return file.getvalue()


HYPERLINK = RELATIONSHIP_TYPE.HYPERLINK
LINKED = {
    "a.md": "Use [the form](https://x.example/form)",
    "a.html": '<base href="https://x.example/"><p>Use <a href="/form">the form</a>',
    "a.docx": word(linked_in_word),
    "a.pdf": linked_in_pdf(),
}


@pytest.mark.parametrize("name", LINKED)
def test_a_link_keeps_its_address(read, name):
    assert read(name, LINKED[name]) == [("a", "Use the form (https://x.example/form)")]


def test_typed_headings_part_a_text_file(read):
    text = "一、保修\n整机保修两年。\n二、发票\n随货寄出。\n\nHOURS\nNine to five."
    assert read("notes.txt", text) == [
        ("一、保修", "整机保修两年。"),
        ("二、发票", "随货寄出。"),
        ("二、发票 > HOURS", "Nine to five."),
    ]


def test_a_page_that_nests_too_deep_is_refused_for_that(read):
    with pytest.raises(InputError, match="nest more than 500 deep"):
        read("open.html", "<aside>Note" * 501)
    assert read("old.html", "<font>a" * 2000 + "<ol start=7><li>x<li>y</ol>")[-1][1].endswith(
        "8. y"
    )


def test_a_word_cell_that_claims_a_billion_columns_is_read_once(read):
    document = Document()
    cell = document.add_table(1, 1).cell(0, 0)
    cell.text, cell._tc.grid_span = "Free over 50", 10**9
    document.save(file := BytesIO())
    assert read("wide.docx", file.getvalue()) == [("wide", "Free over 50")]


def test_a_comment_that_is_never_closed_hides_nothing(read):
    assert read("a.txt", "Fees <!-- old --> are 5. <!-- Ask us.") == [
        ("a", "Fees  are 5. <!-- Ask us.")
    ]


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
    "fonts.pdf": (pdf(["退货须知"], password=""), "which letters"),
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
    with pytest.raises(InputError, match=rf"\A{name}(, line 1)?: .*{remedy}.*\Z"):
        read(name, content)
    assert caplog.records == []


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(InputError, match=r"gone\.md: .*Check the path"):
        read_document(tmp_path / "gone.md", Report())


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Final sale\n1. Hats\n2. Socks\nThe rest can come back."),
        ("a.md", "# Final sale\nThese:\n\n**Hats**\n\n**Socks**\n\nThe rest can come back."),
    ],
)
def test_the_last_item_of_a_list_heads_nothing(read, name, content):
    assert [title for title, _ in read(name, content)] == ["Final sale"]


def raised_in_word(before, above):
    document = Document()
    paragraph = document.add_paragraph(before)
    paragraph.add_run(above).font.superscript = True
    document.save(file := BytesIO())
    return file.getvalue()


def raised_in_pdf(before, above):
    canvas = Canvas(file := BytesIO())
    canvas.setFont("Helvetica", 12)
    canvas.drawString(50, 700, before)
    canvas.setFont("Helvetica", 8)
    canvas.drawString(50 + canvas.stringWidth(before, "Helvetica", 12), 704, above)
    canvas.save()
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "write"),
    [("a.html", "<p>{}<sup>{}</sup>".format), ("a.docx", raised_in_word), ("a.pdf", raised_in_pdf)],
)
def test_superscript_adds_no_digits_to_a_number(read, name, write):
    found = [read(name, write(*words))[0][1] for words in (("Only $3", "50"), ("Days: 21", "2"))]
    assert found == ["Only $3.50", "Days: 21[2]"]


def test_a_page_s_ticks_tabs_and_notes_are_read(read):
    page = (
        "<h1>Returns</h1><b role=tab aria-controls=eu>Europe</b><div id=eu role=tabpanel hidden>"
        "<table><tr><th>Goods<th>Refund<tr><td>Hats<td><img alt=No></table></div>"
        "<aside>Gifts too.</aside>"
    )
    assert read("a.html", page) == [("Returns > Europe", "Goods: Hats; Refund: No\n\nGifts too.")]


def test_a_wrapped_cell_of_an_unruled_table_stays_in_its_row(read):
    rows = [
        ["Zone", "Fee", "Terms"],
        ["A", "3", "Free for\nmembers of\nthe club"],
        ["B", "9", "None"],
    ]
    table = Table(rows, 100, style=[("VALIGN", (0, 0), (-1, -1), "MIDDLE")])
    assert read("a.pdf", pdf([table]))[0][1].splitlines() == [
        "Zone: A; Fee: 3; Terms: Free for members of the club",
        "Zone: B; Fee: 9; Terms: None",
    ]


def test_the_cells_of_a_tight_table_are_parted_and_the_guess_is_told(read, report):
    rows = [["Zone", "Fee", "Days to wait"], ["Far north", "9", "5 or 6"]]
    table = Table(
        rows, style=[(f"{side}PADDING", (0, 0), (-1, -1), 2) for side in ("LEFT", "RIGHT")]
    )
    assert read("a.pdf", pdf([table]))[0][1] == "Zone: Far north; Fee: 9; Days to wait: 5 or 6"
    assert "columns are guessed" in report.notes[0]
