"""The Liquid snippet in the docs, as a Shopify theme would run it."""

import hmac
import re
from datetime import timedelta

import pytest
from liquid import Environment

from regulars.graphs.identity import BadTokenError, verify_token
from regulars.storage.clock import now
from tests.conftest import ROOT

SECRET = "YOUR REGULARS_SECRET"


def hmac_sha256(text, secret):
    return hmac.new(secret.encode(), text.encode(), "sha256").hexdigest()


def token_for(customer):
    [snippet] = re.findall(r"```liquid\n(.*?)```", (ROOT / "docs/web.md").read_text(), re.DOTALL)
    theme = Environment()
    theme.add_filter("hmac_sha256", hmac_sha256)
    page = theme.from_string(snippet).render(customer=customer)
    return re.search(r'data-token="(.*?)"', page)[1]


@pytest.mark.parametrize(
    ("email", "customer_id"),
    [("Amy+Mugs@Example.com", "amy+mugs@example.com"), (None, "7001"), ("", "7001")],
)
def test_a_customer_is_known_by_email_or_else_by_number_for_12_hours(email, customer_id):
    token = token_for({"id": 7001, "email": email})
    assert verify_token(token, SECRET, now() + timedelta(hours=11)) == customer_id
    with pytest.raises(BadTokenError, match="expired"):
        verify_token(token, SECRET, now() + timedelta(hours=13))


def test_a_visitor_gets_no_token():
    assert token_for(None) == ""
