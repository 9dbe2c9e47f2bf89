"""What a whole home promises, on each index and Store."""

from contextlib import ExitStack

import pytest

from regulars.storage.ids import digest
from regulars.storage.vectors.index import KNOWLEDGE
from tests.conftest import files_holding, indexed, say
from tests.support.back_ends import settings_for, slow

OTHERS = ("chroma", "pinecone", "sql+redis", "postgres+sql", "postgres+pinecone+redis")


@pytest.fixture(params=["sql", "faiss", *slow(*OTHERS)])
def settings(request):
    with ExitStack() as stack:
        yield settings_for(request.param, request, stack)


def test_erasure_takes_one_customer_s_memories_key_and_vectors(settings, open_desk, home):
    desk = open_desk(**settings, encrypt=False)
    opened = desk._container.home
    say(desk, "I love quixotry", customer="gone")
    say(desk, "I keep bees", customer="kept")
    desk.flush()
    vectors = indexed(desk, "gone")
    erased = desk.erase("gone")
    assert (erased.vectors, erased.indexes_not_reached) == (len(vectors), ())
    assert erased.memories >= len(vectors) >= 3
    assert (indexed(desk, "gone"), desk.memory.search("gone", "quixotry")) == ({}, [])
    assert opened.store.list_namespaces() == [("regulars", digest("kept"))]
    traces = ["quixotry", digest("gone"), *(one.tobytes()[:64] for one in vectors.values())]
    assert files_holding(home, *traces, url=settings.get("database_url")) == []
    assert indexed(desk, "kept")


def test_a_lost_index_is_rebuilt_from_the_store_and_the_pages(settings, open_desk):
    with open_desk(**settings) as desk:
        desk.memory.update("c", "t", "I keep bees", "Lovely.")
        desk.flush()
        before = indexed(desk, "c").keys()
        desk._container.home.index.clear()
        assert indexed(desk, "c") == {}
    desk = open_desk(**settings)
    assert desk.memory.search("c", "养蜜蜂")[0].text == "I keep bees"
    desk.flush()
    assert indexed(desk, "c").keys() == before != set()
    assert "7" in say(desk, "what is your return policy?").text
    index, embedder = desk._container.home.index, desk._container.memory.embedder
    assert len(index.nearest(KNOWLEDGE, embedder.name, embedder.query("returns"), 3)) == 3
