"""Which language code writes in."""

from dataclasses import replace

import pytest

from regulars.graphs.turns import Incoming
from tests.conftest import WHO, say
from tests.support import wording
from tests.support.provider import Fail, call
from tests.support.shops import HostShop, Item, audit, order

CANCEL = call("cancel_order", order_id="70001")
GERMAN = "Ich habe eine Frage zu meiner Bestellung"


@pytest.fixture
def desk(open_llm):
    return open_llm(shop=HostShop(order()))


def asked_in(desk, provider, *messages, hint=None, beside="", thread="t"):
    """The language of the question that follows the last of these messages."""
    for text in messages:
        if text is messages[-1]:
            provider.script(replace(CANCEL, text=beside))
        desk._container.turns.take_once(Incoming(text, "c", thread, language_hint=hint))
    reply = desk.transcript(customer_id="c", thread_id=thread)[-1].text
    codes = [language.code for language in desk._container.languages.all()]
    (code,) = (code for code in codes if wording.how_to_confirm(code) in reply)
    return code


@pytest.mark.parametrize(
    ("words", "code"),
    [
        ("Bitte stornieren Sie meine Bestellung 70001", "de"),
        ("Je voudrais annuler ma commande", "fr"),
        ("quiero cancelar mi pedido por favor", "es"),
        ("注文をキャンセルしたいです", "ja"),
        ("取消订单", "zh"),
        ("請幫我取消這個訂單", "zh"),
        ("那个ユニクロ的外套我不想要了，帮我取消", "zh"),
        ("有没有ユニクロ那种ヒートテック？先取消了", "zh"),
        ("配送状況確認、担当者対応希望", "ja"),
        ("PLEASE CANCEL MY ORDER", "en"),
        ("Vorrei annullare il mio ordine, per favore", "en"),
        ("I am allergic to soy, so cancel it", "en"),
        ("70001", "en"),
    ],
)
def test_the_first_message_decides(desk, provider, words, code):
    assert asked_in(desk, provider, words) == code


@pytest.mark.parametrize(
    "words",
    [
        "ok",
        "yes",
        "好的",
        "70001",
        "👍",
        "Hiking Boots XL",
        "soy latte",
        "me@example.com",
        "12 Rue de la Paix, 75002 Paris",
        "https://example.com/this/is/the/page/that/I/mean",
    ],
)
def test_a_short_answer_a_name_or_an_address_does_not_change_it(desk, provider, words):
    assert asked_in(desk, provider, GERMAN, words, hint="fr") == "de"


def test_a_sentence_in_another_language_changes_it(desk, provider):
    assert asked_in(desk, provider, GERMAN, "Sorry, can we do this in English?", "70001") == "en"


def test_a_few_characters_stay_japanese(desk, provider):
    assert asked_in(desk, provider, "こんにちは、注文について質問です", "注文取消") == "ja"


def test_the_names_of_the_goods_are_not_the_customer_s_words(open_llm, provider):
    desk = open_llm(shop=HostShop(order(items=[Item(name="云南小粒咖啡豆礼盒")])))
    assert asked_in(desk, provider, "I don't want the 云南小粒咖啡豆礼盒 any more") == "en"


@pytest.mark.parametrize(
    ("words", "hint", "code"),
    [
        ("70001", "fr-CA", "fr"),
        ("Retoure", "de", "de"),
        ("返品希望", "ja", "ja"),
        ("70001", "tlh", "en"),
        (GERMAN, "fr", "de"),
        ("I love quixotry", "zh", "en"),
    ],
)
def test_the_page_decides_only_where_the_words_cannot(desk, provider, words, hint, code):
    assert asked_in(desk, provider, words, hint=hint) == code


def test_the_model_is_told_the_page_s_language_only_while_that_decides(desk, provider):
    desk._container.turns.take_once(Incoming("70001", "c", "t", language_hint="fr"))
    assert "use French" in provider.prompt()
    desk._container.turns.take_once(Incoming(GERMAN, "c", "t", language_hint="fr"))
    assert "use French" not in provider.prompt()


def test_the_model_s_own_sentence_settles_what_is_too_short_to_tell(desk, provider):
    beside = "Sehr gern, ich sehe mir das gleich an."
    assert asked_in(desk, provider, "Storno 70001", hint="en", beside=beside) == "de"
    assert wording.cancelled(language="de") in desk.chat("ja", **WHO).text


def test_a_short_message_and_a_short_sentence_settle_it_together(open_llm, provider):
    desk = open_llm(shop=HostShop(order()), language="de")
    assert asked_in(desk, provider, "cancel 70001", beside="Of course.") == "en"


def test_in_an_outage_an_answer_that_cannot_be_read_is_asked_for_again(desk, provider):
    asked_in(desk, provider, GERMAN)
    for kind in ("chat", "consent", "trial"):
        provider.always(Fail(500), kind=kind)
    again = desk.chat("ja gerne, machen Sie das bitte", **WHO)
    assert again.text.startswith(wording.asked_again("de"))
    desk.chat("Ja", **WHO)
    assert audit(desk) == ["done"]


def test_the_responder_does_not_take_kanji_for_chinese(open_desk):
    desk = open_desk(language="ja", embeddings="none")
    assert say(desk, "注文取消希望").text.startswith(wording.notice("cannot_help", "ja"))


def test_the_model_does_not_overrule_a_customer_who_was_clear(desk, provider):
    assert asked_in(desk, provider, GERMAN, beside="I am happy to help you with that.") == "de"


def test_a_returning_customer_keeps_their_language(desk, provider):
    say(desk, GERMAN, thread="old")
    assert asked_in(desk, provider, "70001") == "de"


def test_a_language_with_no_file_gets_the_shop_s(open_llm, provider):
    desk = open_llm(shop=HostShop(order()), language="fr")
    assert asked_in(desk, provider, "Vorrei annullare il mio ordine, per favore") == "fr"
    assert "summaries for staff in French" in provider.prompt()


@pytest.mark.parametrize(("answer", "state"), [("Ja", "done"), ("ja, bitte", "declined")])
def test_strict_confirmation_takes_the_word_that_was_asked_for(open_llm, provider, answer, state):
    desk = open_llm(shop=HostShop(order()), strict_confirmation=True)
    asked_in(desk, provider, GERMAN)
    desk.chat(answer, **WHO)
    assert audit(desk) == [state]


def test_a_reworded_yes_is_asked_for_and_understood(desk, provider):
    desk._container.languages.reword("de", {"answer.confirm": "Passt"})
    provider.script(CANCEL)
    assert "„Passt“" in desk.chat(GERMAN, **WHO).text
    desk.chat("passt!", **WHO)
    assert (audit(desk), provider.asked("consent")) == (["done"], [])
