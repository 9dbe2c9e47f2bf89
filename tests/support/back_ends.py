"""The settings of each back end, with its server started."""

from contextlib import contextmanager

import pytest

from benchmarks.servers import running_redis
from tests.support.pinecone_server import PineconeServer


def slow(*names):
    return [pytest.param(name, marks=pytest.mark.slow) for name in names]


@contextmanager
def strict_pinecone(**options):
    with PineconeServer(**options) as server:
        yield server
    assert server.rejected == []


def settings_for(name, request, stack):
    """`name` is an index, "redis" or "postgres", or several joined by "+"."""
    settings = {}
    for part in name.split("+"):
        if part == "postgres":
            settings |= request.getfixturevalue("servers").new_home()
        elif part == "redis":
            settings["store_url"] = stack.enter_context(running_redis()).url
        elif part == "pinecone":
            settings |= stack.enter_context(strict_pinecone(upserts_lag=False)).settings
        else:
            settings["index"] = part
    if settings.get("index", "chroma") != "chroma":
        settings.pop("chroma_url", None)
    return settings
