import pytest

from regulars.text.quoted_mail import split_mail, surely_typed


@pytest.mark.parametrize(
    "start",
    [
        "Op 3 mei 2026 om 09:00 schreef Sam:",
        "在 2026年5月3日，小店 写道：",
        "---- On 3 May 2026 Shop <help@shop.example> wrote ---",
        "Von: Shop\nGesendet: Montag\nBetreff: Tee",
        "Gesendet: Montag um 09:30 Uhr\nVon: Shop\nAn: Ann\nBetreff: Tee",
        "Od: Shop\nWysłane: poniedziałek\nDo: Ann",
        "##- Please type your reply above this line -##",
        "-----Oorspronkelijk bericht-----\nVan: Shop <help@shop.example>\nVerzonden: maandag",
        "De : Shop\n\nDate : 4 mai 2026 à 10:00\n\nObjet : Thé",
        "From: Shop\nTo: Ann\nDate: Friday\nSubject: Tea",
        "From: help@shop.example\nTo: Ann\nDate: Friday 10:00",
        "________________________________\nLähettäjä: Shop\nLähetetty: 4.5. 10.00\nAihe: Tee",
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
        "Two things.\n____________\nOrder: 70001\nFault: cracked",
        "On 3 May my nurse wrote:\nno gluten",
        "Which box?\n> 3 kg is too heavy",
    ],
)
def test_what_only_looks_like_a_quote_is_typed(text):
    assert split_mail(text).typed == surely_typed(text) == text


@pytest.mark.parametrize(
    "start",
    [
        "on 3 may 2026, sam wrote:",
        "On Monday at 9:30 your driver wrote:",
        "From: old@mail.example\nTo: new@mail.example\nDate: from Monday",
        "From: 3 Larch Row\nTo: 81 Quince Walk\nDate: 5 May, 14:00",
        "From: your depot\nSent: Monday",
        "发件人：张三\n收件人：李四\n时间：周一",
        "________________________________\nLähettäjä: Shop",
        "W dniu 4.05.2026 o 10:00, Shop <help@shop.example> pisze:",
    ],
)
def test_what_may_be_a_quote_is_read_but_not_learnt_from(start):
    text = f"Thanks\n{start}\nI wear 44"
    assert split_mail(text).typed == text
    assert surely_typed(text).strip() == "Thanks"


def test_the_message_that_wechat_quotes_is_not_learnt_from():
    assert surely_typed("「客服：我穿44码」\n- - - - - - - -\n我穿38码").strip() == "我穿38码"


def test_marked_lines_are_cited_only_under_an_attribution():
    mail = split_mail("> Size?\n> 2 left\nM\nOn 3 May, Shop wrote:\n> Colour?\n>> Hello\nRed")
    assert mail.typed.split() == ["M", "Red"]
    assert (mail.marked, mail.cited) == (["Size?", "2 left"], ["Colour?"])


@pytest.mark.parametrize(
    "start",
    [
        "On Mon, 4 May, Shop <help@shop.example> wrote:",
        "Am 4. Mai schrieb Shop <help@shop.example>:",
        "-----Original Message-----",
        "From: Shop Sent: Monday",
    ],
)
def test_a_quote_that_has_lost_its_line_breaks_is_not_learnt_from(start):
    typed = surely_typed(f"I like oolong. {start} I wear 44")
    assert (typed.startswith("I like oolong."), "44" in typed) == (True, False)


def test_headers_with_nothing_above_them_may_be_a_form_s():
    text = "From: bo@post.example\nDate: 4 May, 10:15\nSubject: Lid\n\nIt is loose."
    assert split_mail(text).typed == text


@pytest.mark.parametrize(
    ("line", "is_kept"),
    [
        ("W dniu 4.05.2026 o 10:00, Shop <help@shop.example> pisze:", False),
        ("On 3 May I got a cracked mug.\nYou wrote:", True),
        ("Write to bo@post.example by 10:30, as you said:", True),
    ],
)
def test_the_line_above_a_quote_goes_only_if_a_program_wrote_it(line, is_kept):
    assert (line in split_mail(f"Hello\n{line}\n> We will").typed) == is_kept
