"""Bold labels on the same line as their text."""

from io import BytesIO

import pytest
from docx import Document

from regulars.shop.importing.documents.reading import read_document
from regulars.shop.importing.documents.web_page import text_of_html
from tests.shop.importing import test_documents

read, report = test_documents.read, test_documents.report

REPAIRS = "**Repairs.** We mend seams for free."
HIRE = "**Hire.** Suits are lent for a week."


def titles(read, *paragraphs):
    return [title for title, _ in read("a.md", "\n\n".join(["# Help", *paragraphs]))]


@pytest.mark.parametrize("label", ["<b>{}.</b>", "<b>{}</b>:", "<b>{}</b> –", "<b>{}:&nbsp;</b>"])
@pytest.mark.parametrize("gap", ["</p><p>", "<br>"])
def test_labels_head_their_paragraphs(read, label, gap):
    first, second = label.format("Repairs"), label.format("Hire")
    page = f"<h2>Suits</h2><p>{first} We mend seams for free.{gap}{second} £30 a week.</p>"
    assert [title for title, _ in read("a.html", page)] == ["Suits > Repairs", "Suits > Hire"]


def test_labels_head_their_paragraphs_in_markdown_and_in_word(read):
    parts = {"维修": "开线可以免费修补。", "租借": "西装可以租借一周。"}
    document = Document()
    for label, text in parts.items():
        paragraph = document.add_paragraph()
        paragraph.add_run(f"{label}：").bold = True
        paragraph.add_run(text)
    document.save(file := BytesIO())
    expected = [(label, f"{label}：{text}") for label, text in parts.items()]
    assert read("a.docx", file.getvalue()) == expected
    assert read("a.md", "**维修：**开线可以免费修补。\n**租借：**西装可以租借一周。") == expected


@pytest.mark.parametrize(
    "text",
    [
        "**Note:** Bring your receipt with you.\n\n**Important:** Wash the garment first.",
        "**Do not** iron the patch.\n\n**Never bleach it.** The thread would rot.",
        "**Monday:** 9 to 5.\n**Sunday:** Closed.",
        "**Phone:** Call the workshop on 555 010 0100.\n\n**Email:** Write to us at a@example.com.",
        "**Address:** 1 Elm Street, Leeds, West Yorkshire\n\n**Fee:** £3",
        "There are two kinds:\n\n**Darning:** This hides small holes.\n\n"
        "**Patching:** This covers large holes.",
        "- **Darning:** This hides small holes.\n- **Patching:** This covers large holes.",
        "**Step 1:** Pack the garment well.\n\n**Step 2:** Post the parcel back.",
        "**Q:** Is it quick?\n**A:** It takes about three days.",
    ],
)
def test_remarks_and_lists_stay_in_their_section(read, text):
    assert set(titles(read, REPAIRS, text, HIRE)) == {"Help > Repairs", "Help > Hire"}


def test_a_single_label_heads_nothing(read):
    assert titles(read, "Hello.", REPAIRS, "We close at five.") == ["Help"]


@pytest.mark.parametrize(
    "above", ["## Members", "**Members**", "**Members**\nJoin today.", "Members", "[Members]"]
)
def test_labels_keep_the_heading_above_them(read, above):
    expected = ["Help > Members > Repairs", "Help > Members > Hire"]
    assert titles(read, above, REPAIRS, HIRE)[-2:] == expected


def test_a_bold_line_among_labels_is_one_of_them(read):
    found = titles(read, REPAIRS, "**Dyeing**\nIt costs £9.", HIRE)
    assert found == ["Help > Repairs", "Help > Dyeing", "Help > Hire"]


@pytest.mark.parametrize("members", ["**Members**\n\nJoin today.", "**Members**\nThey get these:"])
def test_a_bold_line_that_introduces_labels_heads_them(read, members):
    assert "Help > Hire" not in titles(read, REPAIRS, members, HIRE)


def test_a_repeated_label_stays_with_what_it_is_about(read):
    suits, hats = "**Suits.** All are made of wool.", "**Hats.** All are made of felt."
    assert titles(read, suits, REPAIRS, hats, REPAIRS) == ["Help > Suits", "Help > Hats"]


def test_a_question_keeps_the_label_before_it_unless_it_is_marked(read):
    assert titles(read, REPAIRS, "**In silk?** That is £9.")[-1] == "Help > Repairs > In silk?"
    assert titles(read, REPAIRS, "**Q: Do you dye?** Yes.")[-1] == "Help > Do you dye?"


def test_an_answer_stays_whole(read):
    assert titles(read, "## What else do you do?", REPAIRS, HIRE) == ["Help > What else do you do?"]


@pytest.mark.parametrize("asked", ["**Do you dye?**", "**Q: Do you dye?**", "Q: Do you dye?"])
def test_a_question_is_stored_without_the_answer_on_its_line(tmp_path, report, asked):
    (path := tmp_path / "a.md").write_text(f"{asked} Yes, in black.")
    [section] = read_document(path, report)
    assert section.questions == ("Do you dye?",)
    assert section.text.endswith("Yes, in black.")


def test_a_description_keeps_its_labels_once():
    html = "<p><b>Care:</b> Wash the shirt cold.</p><p><b>Fit:</b> The cut runs small.</p>"
    assert text_of_html(html) == "Care: Wash the shirt cold.\nFit: The cut runs small."
