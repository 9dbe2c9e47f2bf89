"""The files in `examples/`, and the manual's examples that need a model."""

import re
import runpy
import sys

import pytest

from tests.conftest import ROOT
from tests.support import wording
from tests.support.provider import KEY, call

NAME = "gpt-5.4-mini"
WITH_A_MODEL = [
    pytest.param(code, id=f"{page.name}-{number}")
    for page in (*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md")))
    for number, code in enumerate(re.findall(r"```py\n(.*?)```", page.read_text(), re.DOTALL))
]


@pytest.fixture
def openai(provider, monkeypatch):
    provider.models.add(NAME)
    for name in ("OPENAI_BASE_URL", "OPENAI_API_BASE"):
        monkeypatch.setenv(name, provider.url)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    return provider


@pytest.fixture
def run(monkeypatch, capsys):
    def run_(name, *arguments):
        monkeypatch.setattr(sys, "argv", [name, *arguments])
        runpy.run_path(str(ROOT / "examples" / name), run_name="__main__")
        return capsys.readouterr().out

    return run_


def test_the_middleware_carries_one_thread_into_the_next(run, openai):
    openai.script(
        {"facts": [{"quote": "I prefer Python", "attribute": "language", "value": "Python"}]},
        kind="extract",
    )
    assert "Remembered: ['I prefer Python']" in run("middleware.py", f"openai:{NAME}")
    assert "I prefer Python" in openai.prompt()


def test_the_own_shop_cancels_and_engraves(run, openai):
    openai.script(
        call("cancel_order", order_id="90017"), call("engrave", order_id="90018", words="For Mei")
    )
    openai.script("YES", kind="consent")
    printed = run("own_shop.py")
    assert wording.cancelled("90017") in printed
    assert "[workshop] 90018: For Mei" in printed


def test_of_the_classic_memories_only_the_window_forgets(run):
    rows = run("classic_memories.py").splitlines()[1:]
    assert [row.split()[-1] for row in rows] == ["yes", "no", "yes", "yes"]


@pytest.mark.parametrize("code", WITH_A_MODEL)
def test_an_example_of_the_manual_asks_the_model_and_leaves_a_home(code, openai, tmp_path):
    exec(code, {"__name__": __name__})
    assert openai.asked()
    assert list(tmp_path.glob("*/FORMAT"))
