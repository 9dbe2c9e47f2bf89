"""OpenAI's vocabulary is fetched once, in the background, and only for OpenAI itself.

Here OpenAI is the scripted provider at 127.0.0.1, and the vocabulary has one word.
"""

import base64
import hashlib
import logging
import multiprocessing
import subprocess
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import repeat

import pytest
from langchain_openai import ChatOpenAI
from tiktoken_ext import openai_public

from regulars.llm import gpt, vocabulary_download
from regulars.llm.choose import choose_model
from regulars.llm.settings import ModelSettings
from regulars.text import vocabulary
from regulars.text.tokens import count_tokens, estimate_tokens
from tests.conftest import say
from tests.support.provider import KEY, MODEL

WORD = "Unbelievablenesses"
TOKENS = [*(bytes([byte]) for byte in range(256)), WORD.encode()]
FILE = b"".join(b"%s %d\n" % (base64.b64encode(token), n) for n, token in enumerate(TOKENS))
EXACT, ESTIMATED = 2, estimate_tokens(WORD)  # one token and the margin; and four


class Download(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.headers)
        server.asked.set()
        server.may_answer.wait()
        with suppress(ConnectionError):
            self.send_response(server.status)
            self.end_headers()
            for part in server.body():
                self.wfile.write(part)

    def log_message(self, *_):
        pass


@pytest.fixture
def files(tmp_path, monkeypatch):
    """The server of the vocabulary, for a process that has none yet and empty caches."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), Download)
    server.requests, server.status, server.body = [], 200, lambda: [FILE]
    server.asked, server.may_answer = threading.Event(), threading.Event()
    server.may_answer.set()
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("TIKTOKEN_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(vocabulary, "URL", f"http://127.0.0.1:{server.server_port}/o200k")
    monkeypatch.setattr(vocabulary, "SHA256", hashlib.sha256(FILE).hexdigest())
    monkeypatch.setattr(gpt, "OPENAI_HOST", "127.0.0.1")
    as_a_new_process()
    yield server
    server.may_answer.set()
    as_a_new_process()
    server.shutdown()
    server.server_close()


@pytest.fixture
def cached(tmp_path):
    return tmp_path / "cache" / "regulars" / "o200k_base.tiktoken"


@pytest.fixture
def start(files, provider):
    """Chooses a model as a desk does, and gives the count of `WORD` once the fetch is over."""

    def start_(given=None, **settings):
        usual = {"model": f"openai:{MODEL}", "base_url": provider.url, "api_key": KEY}
        choose_model(ModelSettings(**usual | settings), given)
        wait_for_the_fetch()
        return count_tokens(WORD)

    return start_


def wait_for_the_fetch():
    for thread in threading.enumerate():
        if thread.name == "regulars-vocabulary":
            thread.join()


def as_a_new_process():
    wait_for_the_fetch()
    vocabulary._installed = None
    vocabulary._from_tiktoken_cache.cache_clear()
    vocabulary_download._allow_another_try()


def warnings_in(caplog):
    return [record.getMessage() for record in caplog.records if record.levelno >= logging.WARNING]


def test_it_is_fetched_once_with_no_key_and_then_counts(start, files):
    assert count_tokens(WORD) == ESTIMATED != EXACT
    assert [start(), start()] == [EXACT, EXACT]
    as_a_new_process()
    assert start() == EXACT
    (headers,) = files.requests
    assert KEY not in str(headers)


def test_a_program_s_own_openai_client_gets_it_too(start, provider):
    assert start(ChatOpenAI(model=MODEL, base_url=provider.url, api_key=KEY)) == EXACT


@pytest.mark.parametrize("setting", ["REGULARS_BASE_URL", "OPENAI_BASE_URL", "OPENAI_API_BASE"])
def test_nothing_is_fetched_for_another_address(files, provider, monkeypatch, setting):
    monkeypatch.setenv(setting, provider.url.replace("127.0.0.1", "localhost"))
    choose_model(ModelSettings(model=f"openai:{MODEL}", api_key=KEY))
    wait_for_the_fetch()
    assert (files.requests, count_tokens(WORD)) == ([], ESTIMATED)


def test_no_turn_waits_for_it_and_the_conversation_goes_on_once_it_comes(files, open_llm, provider):
    files.may_answer.clear()
    desk = open_llm(context_tokens=100_000)
    assert files.asked.wait(10)
    first = say(desk, "My kettle is blue")
    assert (first.model, count_tokens(WORD)) == (MODEL, ESTIMATED)
    files.may_answer.set()
    wait_for_the_fetch()
    assert (say(desk, "Hello", thread=first.thread_id).model, count_tokens(WORD)) == (MODEL, EXACT)
    assert "My kettle is blue" in str(provider.asked()[-1]["messages"])


def trickle():
    while True:
        yield b"x"
        time.sleep(0.01)


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"status": 503}, "503"),
        ({"body": lambda: [FILE[:100]]}, "checksum"),
        ({"body": lambda: repeat(b"x" * 100_000)}, "checksum"),
        ({"body": trickle}, "took over"),
        ({"may_answer": threading.Event()}, "timed out"),
    ],
    ids=["refused", "cut short", "endless", "trickling", "silent"],
)
def test_a_failed_fetch_costs_one_log_line(start, files, cached, caplog, monkeypatch, fault, cause):
    if cause == "took over":
        monkeypatch.setattr(vocabulary_download, "DEADLINE", 0.1)
    if cause == "timed out":
        monkeypatch.setattr(vocabulary_download, "TIMEOUT", 0.2)
    vars(files).update(fault)
    assert [start(), start()] == [ESTIMATED, ESTIMATED]
    (line,) = warnings_in(caplog)
    assert cause in line
    assert not cached.exists()


def test_a_half_written_file_is_fetched_again(start, cached):
    cached.parent.mkdir(parents=True)
    cached.write_bytes(FILE[:100])
    assert (start(), cached.read_bytes()) == (EXACT, FILE)


def test_it_is_used_though_the_cache_cannot_be_written(start, tmp_path, caplog):
    (tmp_path / "cache").write_text("a file, where the folder should be")
    assert start() == EXACT
    (line,) = warnings_in(caplog)
    assert "XDG_CACHE_HOME" in line


@pytest.mark.parametrize(
    ("data", "count"), [(FILE, EXACT), (FILE[:100], ESTIMATED)], ids=["whole", "half"]
)
def test_tiktoken_s_own_cache_serves_any_provider_if_it_is_whole(files, tmp_path, data, count):
    (tmp_path / hashlib.sha1(vocabulary.URL.encode()).hexdigest()).write_bytes(data)
    assert (count_tokens(WORD), files.requests) == (count, [])


def test_nothing_is_fetched_if_tiktoken_s_own_cache_has_it(start, files, tmp_path):
    (tmp_path / hashlib.sha1(vocabulary.URL.encode()).hexdigest()).write_bytes(FILE)
    assert (start(), files.requests) == (EXACT, [])


@pytest.mark.parametrize(
    "text", ["<|endoftext|>", "\ud800", " " * 2_000_000], ids=["special", "surrogate", "spaces"]
)
def test_any_text_can_be_counted(start, text):
    assert start() == EXACT
    assert count_tokens(text) >= len(text)


def test_a_child_that_is_forked_during_the_fetch_gets_its_own(start, files, provider):
    files.may_answer.clear()
    choose_model(ModelSettings(model=MODEL, base_url=provider.url))
    assert files.asked.wait(10)
    child = multiprocessing.get_context("fork").Process(target=lambda: sys.exit(start()))
    child.start()
    files.may_answer.set()
    child.join()
    assert child.exitcode == EXACT


@pytest.mark.slow
def test_a_hanging_fetch_does_not_hold_up_exit(files, provider):
    files.may_answer.clear()
    code = f"""
from regulars.llm import choose, gpt, settings, vocabulary_download as download
download.vocabulary.URL, gpt.OPENAI_HOST = {vocabulary.URL!r}, "127.0.0.1"
download.TIMEOUT = 600
choose.choose_model(settings.ModelSettings(model="any", base_url={provider.url!r}))
input()
"""
    pipes = {"stdin": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], **pipes) as process:
        try:
            assert files.asked.wait(60)
            assert (process.communicate(b"\n", 30)[1], process.returncode) == (b"", 0)
        finally:
            process.kill()


def test_the_address_the_hash_and_the_pattern_are_tiktoken_s_own(monkeypatch):
    monkeypatch.setattr(
        openai_public, "load_tiktoken_bpe", lambda url, expected_hash: (url, expected_hash)
    )
    theirs = openai_public.o200k_base()
    assert theirs["mergeable_ranks"] == (vocabulary.URL, vocabulary.SHA256)
    assert theirs["pat_str"] == vocabulary.SPLIT_PATTERN
