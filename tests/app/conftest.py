import os
import shutil
from contextlib import ExitStack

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
