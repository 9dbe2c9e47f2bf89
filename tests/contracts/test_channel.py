"""What the relay takes for granted of every channel."""

from contextlib import ExitStack

import pytest

from regulars.agent.settings import Settings
from regulars.app.channels import NAMES, open_channel
from regulars.app.channels.channel import BadSignatureError, ChannelError, Outgoing, WebhookCall
from regulars.storage import SettingsError
from tests.support.chatwoot_server import ChatwootServer
from tests.support.mail_servers import mail_servers, small_mail_servers
from tests.support.wechat_server import WeChatServer

SERVERS = {
    "chatwoot": ChatwootServer,
    "wechat": WeChatServer,
    "email": small_mail_servers,
}
ON_DOVECOT = pytest.param(("email", mail_servers), id="email on Dovecot", marks=pytest.mark.slow)


@pytest.fixture(
    params=[*(pytest.param((name, SERVERS[name]), id=name) for name in NAMES), ON_DOVECOT]
)
def service(request):
    """The channel's name and settings, and the stack whose closing stops its servers."""
    name, servers = request.param
    with ExitStack() as running:
        yield name, running.enter_context(servers()).settings, running


@pytest.fixture
def channel(service):
    return open_channel(service[0], Settings.load(**service[1]))


def test_it_is_off_with_no_settings_and_names_one_that_is_missing(service):
    name, settings, _ = service
    assert open_channel(name, Settings.load()) is None
    secret = next(key for key in settings if key.endswith(("_secret", "_password")))
    with pytest.raises(SettingsError, match=secret.upper()):
        open_channel(name, Settings.load(**settings | {secret: None}))


def test_a_call_that_is_not_signed_is_refused(channel):
    with pytest.raises(BadSignatureError):
        channel.receive(WebhookCall("POST", {}, {}, b"<xml><Encrypt>AAAA</Encrypt></xml>"))


@pytest.mark.parametrize("sentence", ["It left today. ", "今天已经发出。"])
def test_its_parts_hold_the_whole_message_and_the_buttons_come_last(channel, sentence):
    buttons = {"yes:1": "Yes", "no:1": "No"}
    *first, last = parts = channel.parts(Outgoing(sentence * 900, buttons))
    assert sum(part.text.count(sentence.strip()) for part in parts) == 900
    assert (last.buttons, [part for part in first if part.buttons]) == (buttons, [])


def test_its_check_passes_and_then_tells_of_an_outage_with_no_secret(service, channel):
    _, settings, running = service
    assert channel.check()
    running.close()
    with pytest.raises(ChannelError) as failure:
        channel.check()
    secrets = [v for k, v in settings.items() if k.endswith(("_secret", "_password", "_token"))]
    assert [secret for secret in secrets if secret in str(failure.value)] == []
