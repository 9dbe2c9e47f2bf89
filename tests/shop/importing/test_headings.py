"""Headings that have no markup of their own."""

from io import BytesIO

import pytest
from docx import Document

from regulars.shop.importing.documents.web_page import text_of_html
from tests.shop.importing import test_documents
from tests.shop.importing.test_documents import pdf

read, report = test_documents.read, test_documents.report


@pytest.mark.parametrize(
    "page",
    [
        "<p>Hello.<br><br><strong>Repairs</strong><br>We mend seams.</p>",
        "<p>Hello.<br><b>Repairs<br></b>We mend seams.</p>",
        "<p>Hello.</p><p><span><b>Re</b><b>pairs</b>&nbsp;</span><br>We mend seams.</p>",
        "<p>Hello.<br><br><b>Repairs</b></p><p>We mend seams.</p>",
        "<div>Hello.</div><div><b>Repairs</b></div><div>We mend seams.</div>",
        '<b style="font-weight:normal">Hello.<br><span style="font-weight: 700">Repairs</span>'
        "<br>We mend seams.</b>",
    ],
)
def test_a_bold_line_within_a_paragraph_is_a_heading(read, page):
    assert read("a.html", page) == [("a", "Hello."), ("Repairs", "We mend seams.")]


def test_a_bold_line_is_a_heading_in_markdown_and_in_word(read):
    document = Document()
    paragraph = document.add_paragraph("你好。\n\n")
    paragraph.add_run("满99元的订单\n").bold = True
    paragraph.add_run("全国包邮。")
    document.save(file := BytesIO())
    expected = [("a", "你好。"), ("满99元的订单", "全国包邮。")]
    assert read("a.docx", file.getvalue()) == expected
    assert read("a.md", "你好。\n\n**满99元的订单**\n全国包邮。") == expected


@pytest.mark.parametrize(
    "page",
    [
        "<p>Standard<br><b>£4 a parcel</b><br>Express<br><b>£9 a parcel</b></p>",
        "<div>Standard</div><div><b>3 days</b></div><div>Express</div>",
        "<p>Send it to:<br><br><b>Elm Workshop</b><br>1 Elm Street, Leeds.</p>",
        "<p>Wash it cold.<br><b>Never tumble dry.</b><br>Dry it flat.</p>",
        "<p>Thank you.<br><b>The Elm team</b></p><p>Prices include tax.</p>",
        "<p><b>Note</b> that we close at five.<br>Come early.</p>",
        "<ul><li><b>Hats</b><br>In three sizes.<li><b>Socks</b></ul><p>All are wool.</p>",
    ],
)
def test_other_bold_text_heads_nothing(read, page):
    assert [title for title, _ in read("a.html", page)] == ["a"]


def test_a_description_keeps_its_bold_lines():
    assert text_of_html("Soft.<br><br><b>Care:</b><br>Wash cold.") == "Soft.\nCare:\nWash cold."


@pytest.mark.parametrize(
    "heading",
    ["Warranty (2 years)", "30-day trial", "2 Year Warranty", "Christmas 2031", "7天无理由退货"],
)
def test_a_plain_heading_may_have_a_figure(read, heading):
    text = f"Delivery\nWe post daily.\n\n{heading}\n- Just write to us"
    assert [title for title, _ in read("a.txt", text)] == ["Delivery", heading]


def test_the_space_above_it_shows_a_pdf_s_heading(read):
    lines = ["Delivery", "- We post daily", "", "Orders over $50", "- These are posted free."]
    assert read("a.pdf", pdf(lines)) == [
        ("Delivery", "- We post daily"),
        ("Orders over $50", "- These are posted free."),
    ]


@pytest.mark.parametrize(
    "lines",
    [
        ["We have two services:", "Standard (5 days)", "Express (2 days)", "Both are tracked."],
        ["We post daily.", "Express $6", "It is tracked."],
        ["We post daily.", "", "Call 555 0100", "We answer until five."],
    ],
)
def test_a_line_that_gives_a_figure_heads_nothing(read, lines):
    assert [title for title, _ in read("a.pdf", pdf(lines))] == ["a"]
