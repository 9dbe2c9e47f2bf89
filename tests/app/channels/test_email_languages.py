"""Mail in each language: its yes, and what its mail programs add."""

import re

import pytest

from regulars.app.channels.email.headers import language_hint
from regulars.text.locales.files import SHIPPED_CODES
from tests.support import wording
from tests.support.mail_servers import ADDRESS, letter
from tests.support.provider import call
from tests.support.shops import audit, tickets_of

pytestmark = pytest.mark.slow

# A request, a greeting, a sign-off with a device's footer, and the line above a quote.
MAILS = {
    "en": (
        "Please cancel my order 70001, as I no longer need it.",
        "Hello,",
        "Kind regards\nAnn\nSent from my iPhone",
        f"On Fri, 4 Dec 2026 at 09:00, Shop <{ADDRESS}> wrote:",
    ),
    "zh": (
        "请帮我取消订单 70001，我不需要了。",
        "你好，",
        "祝好\nAnn\n发自我的iPhone",
        f"在 2026年12月4日 09:00，Shop <{ADDRESS}> 写道：",
    ),
    "de": (
        "Bitte stornieren Sie die Bestellung 70001, ich brauche sie nicht mehr.",
        "Guten Tag,",
        "Mit freundlichen Grüßen\nAnn\nVon meinem iPhone gesendet",
        f"Am Fr., 4. Dez. 2026 um 09:00 Uhr schrieb Shop <{ADDRESS}>:",
    ),
    "fr": (
        "Merci d'annuler ma commande 70001, je n'en ai plus besoin.",
        "Bonjour,",
        "Cordialement,\nAnn\nEnvoyé de mon iPhone",
        f"Le ven. 4 déc. 2026 à 09:00, Shop <{ADDRESS}> a écrit :",
    ),
    "es": (
        "Por favor, cancelen mi pedido 70001, ya no lo necesito.",
        "Hola:",
        "Un saludo,\nAnn\nEnviado desde mi iPhone",
        f"El vie, 4 dic 2026 a las 9:00, Shop (<{ADDRESS}>) escribió:",
    ),
    "ja": (
        "注文 70001 をキャンセルしてください。もう必要ありません。",
        "お世話になっております。",
        "よろしくお願いいたします。\nAnn\niPhoneから送信",
        f"2026年12月4日(金) 9:00 Shop <{ADDRESS}>:",
    ),
}
in_each_language = pytest.mark.parametrize("code", SHIPPED_CODES)


def with_headers(text, **headers):
    """A mail whose headers are added last, since setting its content clears Content-Language."""
    message = letter(text)
    for name, value in headers.items():
        message[name.replace("_", "-")] = value
    return message


@pytest.fixture
def site(open_mailbox, scripted):
    return open_mailbox(**scripted)


@pytest.fixture
def answer(site, mail, provider, code):
    """Ask for a cancellation. The function replies to the newest mail, and quotes it."""
    request, _, _, wrote = MAILS[code]
    provider.script(call("cancel_order", order_id="70001"))
    site.get_mail(letter(request, "70001"))

    def answer_(*lines):
        asked = mail.sent[-1]
        wrapped = re.findall(
            r".{1,31}(?:(?<=[ \u3000-\uffef])|$)", asked.get_content(), re.MULTILINE
        )
        quote = "\n".join(f"> {line.strip()}" for line in wrapped)
        site.get_mail(letter("\n\n".join([*lines, f"{wrote}\n{quote}"]), "Re: 70001", asked))
        return audit(site.desk), len(tickets_of(site.desk))

    return answer_


@in_each_language
def test_a_signed_yes_above_a_quote_confirms_without_the_model(answer, provider, code):
    assert answer(wording.said("answer.confirm", code), MAILS[code][2]) == (["done"], 0)
    assert provider.asked("consent") == []


@in_each_language
def test_the_model_reads_a_yes_below_a_greeting_without_the_quote(answer, provider, code):
    _, greeting, sign_off, _ = MAILS[code]
    provider.script("YES", kind="consent")
    assert answer(greeting, wording.said("answer.confirm", code), sign_off) == (["done"], 0)
    assert ADDRESS not in provider.prompt("consent")


@in_each_language
def test_a_new_line_in_the_signature_keeps_a_yes_from_confirming(answer, code):
    yes = wording.said("answer.confirm", code)
    assert answer(f"{yes}\n-- \nNur mit Gutschein") == (["asked"], 1)


def test_the_mail_programs_language_counts_where_the_words_show_none(site, provider):
    provider.script(call("cancel_order", order_id="70001"))
    (asked,) = site.get_mail(with_headers("70001", Content_Language="zh-CN"))
    assert wording.how_to_confirm("zh") in asked


@pytest.mark.parametrize(
    ("headers", "hint"),
    [
        ({"Content_Language": "de-DE", "Accept_Language": "en-US"}, "de-DE"),
        ({"Content_Language": "x-klingon", "Accept_Language": " fr-FR;q=0.9, en"}, "fr-FR"),
        ({"Content_Language": "ja (Japanese)"}, "ja"),
        ({}, None),
    ],
)
def test_a_mails_language_is_the_first_that_its_headers_name(headers, hint):
    assert language_hint(with_headers("", **headers)) == hint
