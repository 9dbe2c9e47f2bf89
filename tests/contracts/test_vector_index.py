from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

import numpy as np
import pytest

from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings
from regulars.storage.vectors.chroma import PARTITIONS
from regulars.storage.vectors.index import KNOWLEDGE, PRODUCTS
from tests.conftest import files_holding
from tests.support.back_ends import settings_for, slow

ADA, BO = f"{1:032x}", f"{1 + PARTITIONS:032x}"
MINI, MAXI = "mini-8", "maxi-16"
either_owner = pytest.mark.parametrize("owner", [ADA, KNOWLEDGE], ids=["customer", "knowledge"])


@pytest.fixture(scope="module")
def databases():
    """The settings of one home in PostgreSQL for each index, since a new one is slow to make."""
    return {}


@pytest.fixture(
    params=["chroma", "sql", "faiss", *slow("pinecone", "postgres+chroma", "postgres+sql")]
)
def open_index(request, home, databases):
    """Each call opens the same index again, as another process would.

    Pinecone goes on showing all that is deleted.
    """
    with ExitStack() as stack:
        given = databases.get(request.param) or settings_for(request.param, request, stack)
        settings = HomeSettings(home=home, encrypt=False, **given)
        if settings.database_url:
            databases[request.param] = given
            with closing(Home(settings)) as used:
                used.index.clear()
        yield lambda: stack.enter_context(closing(Home(settings))).index


@pytest.fixture
def index(open_index):
    return open_index()


def units(keys, size=8):
    made = np.random.default_rng(len(keys)).normal(size=(len(keys), size)).astype(np.float32)
    return dict(zip(keys, made / np.linalg.norm(made, axis=1, keepdims=True), strict=True))


def same(found, wanted):
    return found.keys() == wanted.keys() and all(np.allclose(found[k], wanted[k]) for k in wanted)


@either_owner
def test_an_empty_index_answers_everything(index, owner):
    assert index.load(owner, MINI) == {}
    assert index.nearest(owner, MINI, units("a")["a"], 3) == {}
    assert index.put(owner, MINI, {}) == set()
    index.delete(owner, but=())
    assert index.purge(owner) == 0
    assert index.describe()


@either_owner
def test_what_is_put_is_loaded_by_another_process(index, open_index, owner):
    other, vectors = open_index(), units("abc")
    assert other.load(owner, MINI) == {}
    assert index.put(owner, MINI, {key: vectors[key] for key in "ab"}) == {"a", "b"}
    assert index.put(owner, MINI, {key: vectors[key] for key in "bc"}) == {"a", "b", "c"}
    assert same(other.load(owner, MINI), vectors)


def test_owners_share_nothing_though_their_keys_are_the_same(index):
    held = {ADA: units("a"), BO: units("ab"), KNOWLEDGE: units("abc")}
    for owner, vectors in held.items():
        assert index.put(owner, MINI, vectors) == vectors.keys()
    for owner, vectors in held.items():
        assert same(index.load(owner, MINI), vectors)
        assert index.nearest(owner, MINI, held[BO]["b"], 9).keys() == vectors.keys()


@either_owner
def test_the_nearest_come_first_with_their_cosines(index, owner):
    vectors = units([f"k{n}" for n in range(40)])
    index.put(owner, MINI, vectors)
    cosines = {key: float(vector @ vectors["k7"]) for key, vector in vectors.items()}
    best = sorted(cosines, key=cosines.get, reverse=True)[:5]
    found = index.nearest(owner, MINI, vectors["k7"], 5)
    assert list(found) == best
    assert found == pytest.approx({key: cosines[key] for key in best}, abs=1e-5)


@either_owner
def test_delete_spares_the_named_keys_and_other_owners(index, owner):
    for one in (owner, BO):
        index.put(one, MINI, units("abc"))
    index.delete(owner, but={"b", "never put"})
    assert index.load(owner, MINI).keys() == {"b"}
    assert index.nearest(owner, MINI, units("abc")["a"], 3).keys() == {"b"}
    assert same(index.load(BO, MINI), units("abc"))


@either_owner
def test_a_purge_leaves_no_bytes_of_the_owner_and_all_of_the_others(index, tmp_path, owner):
    theirs, others = units("abc"), units("ab")
    index.put(owner, MINI, theirs)
    index.put(BO, MINI, others)
    assert index.purge(owner) == 3
    assert index.load(owner, MINI) == {}
    assert files_holding(tmp_path, *(vector.tobytes() for vector in theirs.values())) == []
    assert same(index.load(BO, MINI), others)
    assert index.purge(BO) == 2


@either_owner
def test_another_embedder_s_vectors_are_never_given_and_then_go(index, owner):
    index.put(owner, MINI, units("ab"))
    assert index.load(owner, MAXI) == {}
    assert index.put(owner, MAXI, units("b", 16)) == {"b"}
    assert same(index.load(owner, MAXI), units("b", 16))
    assert index.load(owner, MINI) == {}


@pytest.mark.parametrize("owner", [KNOWLEDGE, PRODUCTS])
def test_a_reader_sees_what_another_process_has_since_written(index, open_index, owner):
    first, later = units("a"), units("bc")
    index.put(owner, MINI, first)
    assert [*index.nearest(owner, MINI, later["b"], 1)] == ["a"]
    open_index().put(owner, MINI, later)
    assert [*index.nearest(owner, MINI, later["b"], 1)] == ["b"]


def test_clear_empties_it_and_it_can_be_filled_again(index):
    for owner in (ADA, KNOWLEDGE):
        index.put(owner, MINI, units("ab"))
    index.clear()
    assert [index.load(owner, MINI) for owner in (ADA, KNOWLEDGE)] == [{}, {}]
    assert index.put(ADA, MINI, units("c")) == {"c"}


def test_writers_at_once_lose_nothing(index, open_index):
    with ThreadPoolExecutor(4) as pool:
        list(
            pool.map(
                lambda one, key: one.put(ADA, MINI, units(key)), [index, open_index()] * 2, "abcd"
            )
        )
    assert index.load(ADA, MINI).keys() == set("abcd")


@either_owner
def test_more_vectors_than_fit_one_call_are_all_kept(index, monkeypatch, owner):
    monkeypatch.setattr("regulars.storage.vectors.chroma_shop.BATCH", 7)
    monkeypatch.setattr("regulars.storage.vectors.chroma.BATCH", 7)
    monkeypatch.setattr("regulars.storage.vectors.chroma.READ_PAGE_SIZE", 10)
    monkeypatch.setattr("regulars.storage.vectors.sql.BATCH", 7)
    vectors = units([f"k{n}" for n in range(30)])
    index.put(owner, MINI, vectors)
    assert same(index.load(owner, MINI), vectors)
    index.delete(owner, but=[*vectors][:10])
    assert index.purge(owner) == 10
