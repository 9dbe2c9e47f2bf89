import pytest

from regulars.text.quoted_mail import split_mail, surely_typed


@pytest.mark.parametrize(
    "start",
    [
        "Op 3 mei 2026 om 09:00 schreef Sam:",
        "在 2026年5月3日，小店 写道：",
        "---- On 3 May 2026 Shop <help@shop.example> wrote ---",
        "Von: Shop\nGesendet: Montag",
        "From: Shop\nTo: Ann\nDate: Friday\nSubject: Tea",
        "From: help@shop.example\nTo: Ann\nDate: Friday",
        "________________________________\nLähettäjä: Shop",
    ],
)
def test_history_begins_at_what_a_program_wrote(start):
    mail = split_mail(f"Yes\n{start}\nI wear 44")
    assert mail.typed.strip() == "Yes"
    assert mail.history.endswith("I wear 44")


@pytest.mark.parametrize(
    "text",
    [
        "I have moved.\nFrom: 3 Larch Row\nTo: 81 Quince Walk",
        "Two things.\n____________\nThe mug is cracked.",
        "On 3 May my nurse wrote:\nno gluten",
        "Which box?\n> 3 kg is too heavy",
    ],
)
def test_what_only_looks_like_a_quote_is_typed(text):
    assert split_mail(text).typed == surely_typed(text) == text


@pytest.mark.parametrize(
    "start", ["on 3 may 2026, sam wrote:", "From: old@mail.example\nTo: new@mail.example"]
)
def test_what_may_be_a_quote_is_read_but_not_learnt_from(start):
    text = f"Thanks\n{start}\nI wear 44"
    assert split_mail(text).typed == text
    assert surely_typed(text) == "Thanks\n"


def test_marked_lines_are_cited_only_under_an_attribution():
    mail = split_mail("> Size?\n> 2 left\nM\nOn 3 May, Shop wrote:\n> Colour?\n>> Hello\nRed")
    assert mail.typed.split() == ["M", "Red"]
    assert (mail.marked, mail.cited) == (["Size?", "2 left"], ["Colour?"])
