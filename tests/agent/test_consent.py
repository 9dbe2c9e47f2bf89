import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.confirmations import shop_cases
from regulars.agent.consent import AskedChange, ParsedAnswer, read_answer
from regulars.agent.consent.grammar import LONGEST_ANSWER, repeats_request

CANCEL = AskedChange("B2005", "cancel", ("Down jacket",))
SCARF = AskedChange("B2006", "cancel", ("围巾",))
RETURN = AskedChange("B2006", "return", ("Boots", "Hat"))
ADDRESS = AskedChange("B2007", "address", ("12 High Street, Leeds",))
FORGET = AskedChange("", "forget", ())
EVERY_KIND = [CANCEL, RETURN, ADDRESS, FORGET, AskedChange("B2008", "gift_wrap", ())]


def each(texts: str) -> pytest.MarkDecorator:
    return pytest.mark.parametrize("text", texts.split("|"))


def verdict(text: str, *asked: AskedChange) -> str:
    return read_answer(text, asked or [CANCEL]).verdict


@each(
    "Yes please|ok go ahead|that's right, thanks|好的|是的|确认，谢谢|ＹＥＳ！|yesss|沒問題|👍🏽"
    "|no problem|yup thats fine cheers|嗯嗯没错麻烦了|yes, cancel it|取消吧|不要了，取消吧"
    "|sure, cancel order #b2005"
)
def test_agreement_confirms(text):
    assert read_answer(text, [CANCEL]) == ParsedAnswer("yes", (0,))


@pytest.mark.parametrize("change", EVERY_KIND)
def test_the_words_of_the_buttons_hold_for_every_kind(change):
    for text in ("yes", "确认", "確認"):
        assert read_answer(text, [change]) == ParsedAnswer("yes", (0,))
    for text in ("no", "不用了"):
        assert read_answer(text, [change]) == ParsedAnswer("no")


@pytest.mark.parametrize(
    ("answer", "rest"),
    [
        ("Yes. ", "Where is order B2011?"),
        ("ok ", "do you ship to Canada"),
        ("yes, and ", "what is your return policy? Thanks"),
        ("好的", "你們幾點下班？"),
        ("确认，", "帮我查一下Ｂ2011"),
    ],
)
def test_a_question_about_something_else_is_handed_back_as_typed(answer, rest):
    assert read_answer(answer + rest, [CANCEL]) == ParsedAnswer("yes", (0,), rest)


@each("yeah no|No thanks!|nope, keep it|that's not right|好的，不用了|先别取消|取消确认|👎")
def test_a_plain_no_leaves_nothing_to_answer(text):
    assert read_answer(text, [CANCEL]) == ParsedAnswer("no")


def test_what_follows_a_no_is_handed_back():
    assert read_answer("不用了，我想换货", [CANCEL]) == ParsedAnswer("no", rest="我想换货")


@each(
    "yes but make it the blue one|yes if it's free|actually send it to my office|yes, return it"
    "|yes, cancel B2006|ok, refund 100 USD|是的话就取消|取消吧，算了|好的，改成换货"
)
def test_a_condition_or_a_change_is_a_new_message(text):
    assert verdict(text) == "other"


@each(
    "yes, when do I get the refund?|好的，运费谁出|yes, do you have it in red?|ok why"
    "|yes, do you sell jackets?|yes, where is B2005?|I guess|maybe|yes?|ok...|ok wait|yes and"
    "|应该吧|行吗|对不对|我确认一下|好的我再想想|thanks|哦|cancel|取消|ok cancel that|不要了"
    "|好的，不要了|好的，B2011呢|"
)
def test_a_doubt_or_a_question_about_the_change_leaves_it_open(text):
    assert verdict(text) == "asks"


@each(
    "sí|no hay problema|はい|嗯|好吧|不错|好贵|yeah right|all good thanks|yes, it doesn't fit"
    "|好的，安全吗|confirm what time you close|ok when do you close I need to ask my wife"
)
def test_what_code_cannot_tell_is_unsure(text):
    assert verdict(text) == "unsure"


@each("好麻烦|好辛苦|成都|中午|你好|right now|good morning|great, just great|is that right")
def test_a_word_of_agreement_in_another_sense_is_no_yes(text):
    assert verdict(text) != "yes"


@each("cancel|ok cancel it|yes cancel that|取消|取消吧")
@pytest.mark.parametrize("change", [RETURN, ADDRESS, FORGET])
def test_cancel_declines_any_other_kind_of_change(text, change):
    assert verdict(text, change) == "no"


@each("cancel the order|取消订单|cancel B2007")
def test_cancelling_the_order_instead_is_a_new_message(text):
    assert verdict(text, ADDRESS) == "other"


@each("cancel B2011|ok and also cancel B2011|cancel the teapot|取消B2011|好的，取消茶壶")
def test_cancelling_something_else_keeps_its_verb(text):
    assert read_answer(text, [ADDRESS]) == ParsedAnswer("other")


def test_an_address_said_back_must_be_the_one_asked():
    assert verdict("yes, send it to 12 High Street, Leeds", ADDRESS) == "yes"
    assert verdict("yes, send it to York", ADDRESS) == "other"


@pytest.mark.parametrize(
    ("text", "agreed"),
    [
        ("yes", (0, 1)),
        ("都取消", (0, 1)),
        ("yes, only B2005", (0,)),
        ("just B2006", (1,)),
        ("只取消围巾", (1,)),
        ("yes to B2005 but not B2006", (0,)),
        ("only the first one", (0,)),
        ("B2005不取消，B2006取消", (1,)),
    ],
)
def test_some_of_several_changes_can_be_agreed_to(text, agreed):
    assert read_answer(text, [CANCEL, SCARF]) == ParsedAnswer("yes", agreed)


@each(
    "yes B2005 no B2006|B2005 ok, cancel B2006|cancel this order|好的，B2005，B2006不取消"
    "|好的，B2005和B2006不取消|只要围巾|only the third one|yes, only the cheap one|not both"
    "|yes, B2005 is the one I had in mind|ok B2005 keep B2006 cancel"
)
def test_an_unclear_choice_is_neither_confirmed_nor_left_to_a_model(text):
    assert verdict(text, CANCEL, SCARF) in ("asks", "other")


def test_a_verb_agrees_only_if_it_fits_every_change_chosen():
    assert verdict("yes, cancel them", CANCEL, RETURN) == "asks"
    assert verdict("cancel B2006", CANCEL, RETURN) == "asks"


def test_one_item_of_a_change_does_not_confirm_all_of_it():
    assert verdict("yes, only the hat", RETURN) == "other"
    assert verdict("yes, return the hat", RETURN) == "asks"
    assert verdict("yes, only the hat, it is too small", RETURN) == "asks"


def test_a_short_answer_is_no_repeat_of_a_short_request():
    assert not repeats_request("取消吧", "我想取消订单", [CANCEL])
    assert not repeats_request("cancel it", "I want to cancel my order", [CANCEL])


def test_an_item_cannot_hide_a_no():
    assert verdict("ok, no", AskedChange("B2005", "cancel", ("No", ""))) == "no"


@each("yes please|I confirm|是的|确认删除|yes, forget everything")
def test_an_explicit_yes_confirms_forgetting(text):
    assert verdict(text, FORGET) == "yes"


@each("ok|sure|yeah|sure buddy|好的|👍|forget everything|yes, what are your opening hours?")
def test_weaker_agreement_does_not_confirm_forgetting(text):
    assert verdict(text, FORGET) == verdict(text, CANCEL, FORGET) == "asks"


def test_no_shop_answer_confirms_a_change_that_it_did_not_agree_to():
    for case in shop_cases():
        assert set(read_answer(case.text, case.asked).agreed) <= set(case.agreed), case.text


@given(st.text(), st.sampled_from(EVERY_KIND))
def test_any_text_is_read_and_its_rest_is_a_part_of_it(text, change):
    assert read_answer(f"yes, {text}", [change]).rest in f"yes, {text}"


@each("yes |好|B2005 order |取消")
def test_a_long_message_is_no_answer(text):
    assert verdict(text * LONGEST_ANSWER + "yes") == "other"


@each("where is my other order?|对了，你们几点下班|I need to talk to somebody|帮我转人工")
def test_a_new_matter_ends_the_question(text):
    assert verdict(text) == "other"


@each(
    "yes, how much is the linen shirt?|好的，水壶多少钱？|ok, where is my kettle?|好的，你们包邮吗"
)
def test_a_question_about_another_product_or_the_shop_does_not_hold_up_a_yes(text):
    assert verdict(text) == "yes"


@each("yes, how much is the fee?|好的，能退多少钱|好的，运费多少钱|ok, where is my refund?")
def test_one_in_the_same_form_about_the_money_does(text):
    assert verdict(text) == "asks"


@each("oh ok|ok I see|是这样啊|right|ah, right|ok bye|好的，再见")
def test_showing_that_they_have_understood_is_not_surely_a_yes(text):
    assert verdict(text) == "unsure"


@each("yes 1|确认1|the address is correct|地址没问题")
def test_a_yes_that_may_be_to_one_of_two_changes_is_asked_again(text):
    assert verdict(text, RETURN, ADDRESS) == "asks"


@each("return both|return everything|yes all of them|都退|全部退了吧")
def test_all_of_them_corrects_a_return_of_a_part(text):
    assert verdict(text, AskedChange("B2005", "return", ("Coat",), is_a_part=True)) == "other"


@each("yes, and where is order 5004?|确认，顺便问下5004发货了吗")
def test_another_order_may_be_all_digits(text):
    assert verdict(text) == "yes"


@each("yes, do you take PayPal?|好的，你们支持支付宝吗")
def test_a_way_to_pay_bears_on_an_exchange(text):
    assert verdict(text, AskedChange("B2005", "exchange", ("Coat",))) == "asks"
