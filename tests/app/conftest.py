import os
import shutil
import threading
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import httpx
import pytest
from playwright.sync_api import sync_playwright

from tests.support.web import SETTINGS, serving


@pytest.fixture
def open_web(open_desk, open_timed):
    with ExitStack() as stack:

        def open_(timed=False, **settings):
            desk = (open_timed if timed else open_desk)(
                **{"embeddings": "none"} | SETTINGS | settings
            )
            client = httpx.Client(base_url=stack.enter_context(serving(desk)), timeout=60)
            client.desk = desk
            return stack.enter_context(client)

        yield open_


@pytest.fixture
def web(open_web):
    return open_web()


@pytest.fixture
def shop(tmp_path):
    """A shop's own site. Call it with the chat's address to put the widget on its pages."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()

        def with_widget(url, attributes="", head=""):
            tag = f'<script src="{url}/widget.js" {attributes} defer></script>'
            for name in ("index", "cart"):
                html = f'<meta charset="utf-8">{head}<h1>Shop</h1>{tag}'
                (tmp_path / f"{name}.html").write_text(html, "utf-8")
            return with_widget.origin

        with_widget.origin = f"http://localhost:{server.server_port}"
        yield with_widget
        server.shutdown()


@pytest.fixture(scope="module")
def browser():
    path = next(
        filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
    )
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on the PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-quic"])


@pytest.fixture
def open_page(browser):
    contexts, errors = [], []

    def open_(url, **options):
        contexts.append(browser.new_context(**options))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.on("dialog", lambda dialog: errors.append(dialog.message))
        page.goto(url)
        return page

    yield open_
    for context in contexts:
        context.close()
    assert errors == []
