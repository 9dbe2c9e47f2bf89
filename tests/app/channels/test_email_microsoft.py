"""Signing in to Microsoft 365, and what its verdict on a sender proves."""

import pytest

from regulars.agent.settings import Settings
from regulars.app.channels import open_channel
from regulars.app.channels.channel import BusyChannelError, ChannelError, Outgoing
from regulars.app.channels.email.headers import MICROSOFT, is_proven
from regulars.storage import SettingsError
from tests.support.loopback import Fault
from tests.support.mail_servers import ANN, MicrosoftSignIn, letter, small_mail_servers

PASSED = (
    "spf=pass (sender IP is 192.0.2.7)\n smtp.mailfrom=mail.example; dkim=pass (signature was"
    " verified)\n header.d=mail.example;dmarc=pass action=none\n header.from=mail.example;"
    "compauth=pass reason=100"
)


@pytest.fixture
def mail():
    with small_mail_servers() as servers, MicrosoftSignIn() as servers.microsoft:
        servers.settings |= servers.microsoft.settings
        yield servers


def channel_of(mail, **settings):
    return open_channel("email", Settings.load(**mail.settings | settings))


def judged(results=PASSED, mark="Anonymous", text="Hello"):
    return letter(text, proof=results, X_MS_Exchange_Organization_AuthAs=mark)


@pytest.mark.slow
def test_one_token_reads_and_sends(open_mailbox, mail):
    site = open_mailbox(email_auth_server=MICROSOFT)
    assert "Teapot" in site.get_mail(judged(text="Show order 70001"))[0]
    assert len(mail.microsoft.tokens) == 1


def test_a_token_is_renewed_before_it_expires(mail):
    mail.microsoft.lifetime = 200
    channel_of(mail).check()
    assert len(mail.microsoft.tokens) == 2


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        ({"email_client_secret": "its id"}, "Invalid client secret.*CLIENT_SECRET"),
        ({"email_client_id": "other"}, "No such application.*CLIENT_ID"),
        (
            dict.fromkeys(("email_token_url", "email_client_id", "email_client_secret")),
            "takes none.*TOKEN_URL",
        ),
    ],
)
def test_its_check_names_the_setting_that_is_wrong(mail, wrong, cause):
    with pytest.raises(ChannelError, match=cause):
        channel_of(mail, email_password="app-password", **wrong).check()


def test_a_wrong_tenant_or_page_is_blamed_on_the_url(mail):
    with pytest.raises(ChannelError, match=r"Tenant not found.*TOKEN_URL"):
        channel_of(mail, email_token_url=f"{mail.microsoft.url}/other/token").check()
    mail.microsoft.fail("token", Fault(200, "<html>Sign in</html>"))
    with pytest.raises(ChannelError, match="TOKEN_URL"):
        channel_of(mail).check()


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("permissions", {"SMTP.SendAsApp"}, "IMAP.AccessAsApp"),
        ("permissions", {"IMAP.AccessAsApp"}, "SMTP.SendAsApp"),
        ("has_the_mailbox", False, "access to the mailbox"),
        ("has_smtp", False, "Authenticated SMTP"),
    ],
)
def test_its_check_names_what_the_app_lacks_and_passes_once_it_is_granted(mail, name, value, cause):
    channel, granted = channel_of(mail), getattr(mail.microsoft, name)
    setattr(mail.microsoft, name, value)
    with pytest.raises(ChannelError, match=cause):
        channel.check()
    setattr(mail.microsoft, name, granted)
    assert "can read and send" in channel.check()


def test_a_reply_is_tried_again_if_the_sign_in_is_down(mail):
    mail.microsoft.fail("token", Fault(500))
    route = {"to": ANN, "subject": "Tea", "thread": "0" * 12, "references": []}
    with pytest.raises(BusyChannelError):
        channel_of(mail).send(route, Outgoing("Hello"), "1" * 12)


def test_a_missing_setting_is_named(mail):
    with pytest.raises(SettingsError, match="EMAIL_CLIENT_SECRET"):
        channel_of(mail, email_client_secret=None)


@pytest.mark.parametrize(
    ("message", "is_proof"),
    [
        (judged(), True),
        (judged(f"{MICROSOFT} 1; {PASSED}"), True),
        (judged(mark="Internal"), False),
        (judged(f"{MICROSOFT}; {PASSED}", mark=None), False),
        (judged(PASSED.replace("dmarc=pass", "dmarc=bestguesspass")), False),
        (judged(PASSED.replace("compauth=pass", "compauth=fail")), False),
        (judged(PASSED.replace("from=mail.example", "from=evil.example")), False),
        (judged(f"{PASSED};dmarc=none header.from=mail.example"), False),
    ],
)
def test_its_nameless_verdict_counts_only_on_mail_from_outside(message, is_proof):
    assert is_proven(message, ANN, MICROSOFT) == is_proof
    assert not is_proven(message, ANN, "mx.shop.example")


def test_a_second_verdict_makes_the_writer_a_guest():
    message = judged()
    message.set_raw("Authentication-Results", "dmarc=fail header.from=mail.example")
    assert not is_proven(message, ANN, MICROSOFT)
