"""The web application on a real port."""

import json
import re
import socket
import threading
import time
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import uvicorn

from regulars.app.web.application import application
from regulars.graphs.identity import sign
from regulars.text.locales.checks import customer_sections, source_texts

SECRET = "a secret for the tests"
PASSWORD = "open sesame"
SETTINGS = {"secret": SECRET, "staff_password": PASSWORD, "messages_per_minute": 1000}


@contextmanager
def serving(desk, port=0):
    app = application(desk._container)
    desk.web = app.state
    with socket.create_server(("127.0.0.1", port)) as listener:
        server = uvicorn.Server(uvicorn.Config(app, log_level="warning"))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        while not server.started and thread.is_alive():
            time.sleep(0.01)
        try:
            yield f"http://127.0.0.1:{listener.getsockname()[1]}"
        finally:
            server.should_exit = True
            thread.join()


def token_of(customer, hours=1, secret=SECRET):
    return sign(secret, customer, datetime.now(UTC) + timedelta(hours=hours))


def as_(customer, **how):
    return {"Authorization": f"Bearer {token_of(customer, **how)}"} if customer else {}


def add_language(desk, code, texts):
    """Give the home a language with these texts, and the source's for all other messages."""
    desk._container.languages.add(code, source_texts(code, customer_sections()) | texts)


def events(response):
    found = re.findall(r"event: (\w+)\ndata: (.*)\n\n", response.text)
    return [(name, json.loads(data)) for name, data in found]


def chat(web, who, message, thread=None, key=None, stream=False):
    said = {"message": message, "thread_id": thread, "stream": stream}
    headers = as_(who) | ({"Idempotency-Key": key} if key else {})
    return web.post("/api/v1/chat", json=said, headers=headers)


def sign_in(web, name="", password=PASSWORD):
    given = {"name": name, "password": password}
    html = web.post("/console/sign-in", data=given, follow_redirects=True).text
    return {"csrf": re.search(r'name="csrf" value="(\w+)"', html)[1]}
