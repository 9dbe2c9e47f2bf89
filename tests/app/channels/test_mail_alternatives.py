"""A mail's HTML is read when its plain part only stands in for it."""

from email.message import EmailMessage

import pytest

from regulars.app.channels.email.quotes import sections_of

QUESTION = "The lid of my teapot is missing. Can you send one?"


@pytest.mark.parametrize("plain", ["Please open this message in an HTML viewer.", QUESTION])
def test_the_customer_s_words_are_read_once(plain):
    mail = EmailMessage()
    mail.set_content(plain)
    mail.add_alternative(f"<p>{QUESTION}</p>", subtype="html")
    assert sections_of(mail).words.count(QUESTION) == 1
