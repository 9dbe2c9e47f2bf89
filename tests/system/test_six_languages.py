"""An exchange, a return, a forgetting and a hand-off in each language, with no word of another."""

import re
from dataclasses import replace

import pytest

from regulars.app.services.faq_training import FaqTraining
from regulars.app.services.staff_ticket_actions import StaffTicketActions
from regulars.text.locales import shipped
from regulars.text.locales.detection import detect
from tests.conftest import WHO
from tests.support.provider import call
from tests.support.shops import audit, coats, outfit, tickets_of

pytestmark = pytest.mark.new_customers

SCRIPTS = {
    "en": "I need this coat in a bigger size|I want to send the hat back|Please forget all about me"
    "|Let me speak to a person|I am happy to help with that.|Yes",
    "zh": "这件外套想换大一码|帽子我想退掉|请忘掉关于我的一切|我要找人工客服"
    "|好的，这就为您看看。|确认",
    "de": "Ich brauche den Mantel eine Nummer größer|Den Hut möchte ich zurückgeben"
    "|Bitte vergessen Sie alles über mich|Ich möchte mit einem Menschen sprechen"
    "|Dabei helfe ich Ihnen gern.|Ja",
    "fr": "Il me faudrait ce manteau dans la taille au-dessus|Je voudrais renvoyer le chapeau"
    "|Merci d'oublier tout ce qui me concerne|Je veux parler à quelqu'un"
    "|Je vous aide volontiers.|Oui",
    "es": "Necesito este abrigo en una talla más grande|Quiero devolver el sombrero"
    "|Por favor, olviden todo sobre mí|Quiero hablar con una persona"
    "|Con mucho gusto le ayudo.|Sí",
    "ja": "コートをひとつ大きいサイズに交換したいです|帽子を返品したいです"
    "|私のことはすべて忘れてください"
    "|担当の方と話したいです|かしこまりました。|はい",
}
SHOP_DATA = re.compile(r"Visa|Coat|Hat|Navy|T1001|(?<![A-Za-z])[ML](?![A-Za-z])")
ENGLISH = re.compile(r"(?i)\b(?:the|your|we|order|size|ticket|refund|yes|staff|card)\b")
HAN, KANA, LATIN = (re.compile(f"[{letters}]") for letters in ("一-鿿", "ぁ-ン", "A-Za-z"))


def converse(desk, provider, code):
    exchange, take_back, forget, person, sentence, yes = SCRIPTS[code].split("|")
    swap = {"items": ["coat-m"], "quantities": [1], "new_items": ["L"]}
    steps = [
        (exchange, call("exchange_items", order_id="70001", **swap)),
        (take_back, call("request_return", order_id="70001", items=["Hat"], faulty=True)),
        (forget, call("manage_memory", action="forget_everything")),
    ]
    for words, tool_call in steps:
        provider.script(replace(tool_call, text=sentence))
        yield desk.chat(words, **WHO).text
        yield desk.chat(yes, **WHO).text
    provider.script(call("hand_off", summary="They ask for a person."))
    yield desk.chat(person, **WHO).text
    container = desk._container
    StaffTicketActions(container, FaqTraining(container)).close(tickets_of(desk)[0], "ann")
    yield desk.transcript(**WHO)[-1].text


@pytest.mark.parametrize("code", SCRIPTS)
def test_it_all_runs_with_no_word_of_another_language(llm, provider, code):
    outfit(llm, coats())
    replies = [*converse(llm, provider, code)]

    assert (audit(llm)[:2], provider.asked("consent")) == (["done", "done"], [])
    assert replies[5] == shipped(code).text("action.forget.done")
    assert sum(shipped(code).text("answer.memory_off") in reply for reply in replies) == 1
    for reply in replies:
        words = SHOP_DATA.sub("", reply)
        assert detect(words).code == code, reply
        assert bool(HAN.search(words)) == (code in ("zh", "ja")), reply
        assert bool(KANA.search(words)) == (code == "ja"), reply
        assert not (LATIN if code in ("zh", "ja") else ENGLISH).search(words) or code == "en", reply
