import pytest

from regulars.storage.work import worker
from tests.support.chatwoot_server import ChatwootServer
from tests.support.mail_servers import ANN, mail_servers
from tests.support.shops import order, stock


@pytest.fixture(autouse=True)
def _work_only_when_flushed(monkeypatch):
    monkeypatch.setattr(worker, "POLL_SECONDS", 3600)


@pytest.fixture
def mail():
    with mail_servers() as servers:
        yield servers


@pytest.fixture
def open_mailbox(open_web, mail):
    def open_(**settings):
        web = open_web(**mail.settings | settings)
        relay = web.desk.web.relay
        stock(web.desk, order(customer_id=ANN))

        def get(*letters):
            for one in letters:
                mail.deliver(one)
            relay.pull(relay.channels["email"])
            web.desk.flush()
            return [sent.get_content() for sent in mail.sent]

        web.get_mail = get
        web.passed_over = lambda: {one.reason: one.messages for one in relay.passed_over.totals()}
        get()
        return web

    return open_


@pytest.fixture
def chatwoot():
    with ChatwootServer() as server:
        yield server


@pytest.fixture
def open_inbox(open_web, chatwoot):
    def open_(**settings):
        web = open_web(**chatwoot.settings | {"chatwoot_trust_identity": True} | settings)

        def post(event):
            assert chatwoot.call(web.base_url, event).status_code == 200
            web.desk.flush()
            return chatwoot.texts()

        web.event, web.tell = post, lambda *said, **who: post(chatwoot.event(*said, **who))
        return web

    return open_
