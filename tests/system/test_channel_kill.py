"""One customer across the web and WeChat, with real servers that are killed on the way."""

import os
import re
import socket
import subprocess
import sys
import time
from contextlib import suppress

import httpx
import pytest

from tests.support.photos import photo
from tests.support.provider import call
from tests.support.shops import audit, coats, outfit, tickets_of
from tests.support.web import SETTINGS, as_, chat, sign_in
from tests.support.wechat_server import WeChatServer
from tests.support.wording import notice

pytestmark = pytest.mark.slow


def until(holds):
    for _ in range(900):
        with suppress(httpx.TransportError):
            if holds():
                return
        time.sleep(0.1)
    pytest.fail("It never happened.")


@pytest.fixture
def serve(home):
    started = []

    def serve_(settings):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        variables = {f"REGULARS_{name.upper()}": str(value) for name, value in settings.items()}
        command = [sys.executable, "-c", "from regulars.app.cli import main; main()", "serve"]
        started.append(
            subprocess.Popen([*command, "--port", str(port)], env=os.environ | variables)
        )
        web = httpx.Client(base_url=f"http://127.0.0.1:{port}", timeout=60)
        web.process = started[-1]
        until(lambda: web.get("/health").is_success)
        return web

    yield serve_
    for process in started:
        process.kill()
        process.wait()


def test_an_exchange_by_wechat_outlives_two_kills(serve, open_desk, scripted, provider):
    desk = open_desk(embeddings="none")
    outfit(desk, coats(as_of=time.time() - 3600))
    with WeChatServer() as wechat:
        settings = SETTINGS | scripted | wechat.settings
        settings |= {"embeddings": "none", "reflection_model": "built-in"}
        web = serve(settings)
        chat(web, "c", "I wear L")
        wechat.write(web.post("/api/v1/links", headers=as_("c")).json()["code"])
        wechat.call(web.base_url)
        until(lambda: wechat.sent)

        # The first dies while the model thinks.
        swap = {"items": ["Coat"], "quantities": [1], "new_items": ["L"]}
        exchange = call("exchange_items", order_id="70001", **swap)
        provider.script(lambda _: web.process.kill() or exchange, exchange)
        wechat.show(photo())
        wechat.write("This coat is too small. Please exchange it for my size")
        wechat.call(web.base_url)
        web.process.wait(60)
        web, other = serve(settings), serve(settings)
        until(lambda: any("msgmenu" in body for body in wechat.sent))
        assert "I wear L" in provider.prompt()

        # The next two die as WeChat takes the outcome, before it has answered.
        def kill_both(body):
            web.process.kill()
            other.process.kill()

        wechat.after_sending = kill_both
        wechat.press(0)
        for server in (web, other):
            wechat.call(server.base_url)
        web.process.wait(60)
        wechat.after_sending = lambda body: None
        web = serve(settings)

        form, page = sign_in(web), web.get("/console/ticket?id=T1001").text
        assert web.get(re.search(r'class="photo" src="(.*?)"', page)[1]).content[:2] == b"\xff\xd8"
        request = re.search(r'name="granted" value="(\w+)"', page)[1]
        answer = {"text": "The large one leaves today.", "granted": request}
        web.post("/console/ticket?id=T1001", data=form | answer)
        until(lambda: len(wechat.sent) >= 5)
        time.sleep(3)

    wanted = [
        notice("linked", "zh"),
        "for this exchange",
        "We have asked",
        "leaves today",
        "has approved",
    ]
    assert [words in text for words, text in zip(wanted, wechat.texts(), strict=True)] == [True] * 5
    assert (audit(desk), tickets_of(desk)) == (["done"], [])
    assert len(desk.memory.export("c")["photos"]) == 1
