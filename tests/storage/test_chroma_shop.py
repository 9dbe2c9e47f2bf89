"""The shop's pages and products in Chroma, as LangChain's wrapper stores and finds them."""

from contextlib import ExitStack, closing

import numpy as np
import pytest
from langchain_chroma import Chroma

from regulars.memory.embeddings.local import LocalEmbeddings
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.settings import HomeSettings
from regulars.storage.vectors.chroma_server import ChromaServer
from regulars.storage.vectors.index import KNOWLEDGE, PRODUCTS
from tests.conftest import say
from tests.contracts.test_vector_index import MINI, units
from tests.support.back_ends import settings_for, slow


@pytest.fixture(params=["chroma", *slow("postgres+chroma")])
def chroma(request, home):
    with ExitStack() as stack:
        settings = HomeSettings(home=home, **settings_for(request.param, request, stack))
        yield chroma_of(stack.enter_context(closing(Home(settings))))


def chroma_of(home):
    return home.index if isinstance(home.index, ChromaServer) else home.index.inner.folders


def store_without_text(chroma, owner, embedder, vectors):
    """Replace the owner's vectors with these, stored as version 0.1.0 stored them."""

    def write(client):
        collection = client.create_collection(embedder, embedding_function=None)
        collection.add([*vectors], np.stack([*vectors.values()]))

    chroma.clear()
    chroma._use(owner, write)


def test_the_wrapper_finds_what_is_put_and_is_given_no_text(chroma):
    vectors = units("abc")
    chroma.put(PRODUCTS, MINI, vectors)

    def search(client):
        return Chroma(MINI, client=client).similarity_search_by_vector(vectors["b"].tolist(), 1)

    assert [(found.id, found.page_content) for found in chroma._use(PRODUCTS, search)] == [
        ("b", "")
    ]


def test_vectors_that_were_stored_without_text_are_found_beside_new_ones(chroma):
    old, new = units([f"k{n}" for n in range(20)]), units("ab")
    store_without_text(chroma, PRODUCTS, MINI, old)
    vectors = old | new
    assert chroma.put(PRODUCTS, MINI, new) == vectors.keys()
    cosines = {key: float(vector @ old["k7"]) for key, vector in vectors.items()}
    assert chroma.nearest(PRODUCTS, MINI, old["k7"], 30) == pytest.approx(cosines, abs=1e-5)


@pytest.mark.files_only
def test_an_earlier_version_s_pages_are_searched_without_being_embedded_again(
    open_desk, monkeypatch
):
    question = "What is your return policy?"
    first = open_desk()
    answer = say(first, question, customer=None).text
    chroma, embedder = chroma_of(first._container.home), first._container.memory.embedder
    vectors = chroma.load(KNOWLEDGE, embedder.name)
    nearest = chroma.nearest(KNOWLEDGE, embedder.name, embedder.query(question), 5)
    store_without_text(chroma, KNOWLEDGE, embedder.name, vectors)

    embedded, embed = [], LocalEmbeddings.embed_documents
    monkeypatch.setattr(
        LocalEmbeddings,
        "embed_documents",
        lambda self, texts: embedded.extend(texts) or embed(self, texts),
    )
    assert say(open_desk(), question, customer=None).text == answer
    assert not {digest(text) for text in embedded} & vectors.keys()
    found = chroma.nearest(KNOWLEDGE, embedder.name, embedder.query(question), 5)
    assert (len(found), found) == (5, pytest.approx(nearest))
