import pytest

from tests.conftest import customers_have_had_the_memory_notice
from tests.support import other_providers


@pytest.fixture
def other():
    server = other_providers.OtherProvider()
    yield server
    server.close()
    assert server.rejected == []


@pytest.fixture
def open_other(open_desk, other, monkeypatch):
    """A desk on Claude, Gemini or the Responses API, each through its own client."""
    monkeypatch.setenv("ANTHROPIC_BASE_URL", other.url)
    monkeypatch.setenv("OPENAI_API_BASE", other.url)
    customers_have_had_the_memory_notice(monkeypatch)

    def open_(model, **more):
        body = {"extra_body": {"base_url": other.url}} if "gemini" in str(model) else {}
        settings = {"api_key": other_providers.KEY, "embeddings": "none"}
        return open_desk(model=model, **settings | body | {"reflection_model": "built-in"} | more)

    return open_
