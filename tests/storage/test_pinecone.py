"""Pinecone's lag, limits and failures, through its real SDK."""

from contextlib import ExitStack, closing

import numpy as np
import pytest

from regulars.storage import SettingsError, StorageError
from regulars.storage.backups import back_up, restore
from regulars.storage.home import Home
from regulars.storage.ids import digest
from regulars.storage.settings import HomeSettings
from regulars.storage.vectors.index import KNOWLEDGE
from tests.conftest import say
from tests.contracts.test_vector_index import ADA, BO, MINI, same, units
from tests.support.back_ends import strict_pinecone
from tests.support.loopback import Fault


@pytest.fixture
def pinecone():
    with strict_pinecone() as server:
        yield server


@pytest.fixture
def open_home(pinecone, home, clock):
    with ExitStack() as stack:

        def open_(**changes):
            settings = HomeSettings(**{"home": home, **pinecone.settings, **changes})
            return stack.enter_context(closing(Home(settings, clock=clock)))

        yield open_


@pytest.fixture
def index(open_home):
    return open_home().index


def test_a_purge_by_another_process_takes_what_is_not_yet_listed(index, open_home, pinecone):
    for owner in (ADA, BO):
        index.put(owner, MINI, units("abc"))
    assert index.load(ADA, MINI) == {}
    assert open_home().index.purge(ADA) == 3
    assert pinecone.owners() == {BO: 3}


def test_a_purge_takes_what_was_stored_though_its_request_failed(index, pinecone):
    pinecone.fail("upsert", Fault(400, takes_effect=True))
    with pytest.raises(StorageError, match="REGULARS_PINECONE_HOST"):
        index.put(ADA, MINI, units("ab"))
    assert (pinecone.owners(), index.put(ADA, MINI, {})) == ({ADA: 2}, set())
    index.purge(ADA)
    assert pinecone.owners() == {}


def test_a_purge_pages_through_what_the_database_has_no_record_of(index, pinecone):
    index.put(ADA, MINI, units("a"))
    (records,) = pinecone.held.values()
    (record,) = records.values()
    records.update({f"{ADA}#{n}": record for n in range(250)})
    pinecone.catch_up()
    index.purge(ADA)
    assert (pinecone.owners(), pinecone.calls["list"]) == ({}, 3)


def test_what_lags_is_not_sent_twice_and_what_is_lost_is(index, pinecone, clock):
    vectors = units("ab")
    for owner in (ADA, KNOWLEDGE):
        index.put(owner, MINI, vectors)

    def held_after_reading():
        assert index.load(ADA, MINI) == index.nearest(KNOWLEDGE, MINI, vectors["a"], 1) == {}
        return [index.put(owner, MINI, {}) for owner in (ADA, KNOWLEDGE)]

    assert held_after_reading() == [{"a", "b"}] * 2
    pinecone.held.clear()
    clock.skip(minutes=6)
    assert held_after_reading() == [set()] * 2
    index.put(ADA, MINI, vectors)
    pinecone.catch_up()
    assert same(index.load(ADA, MINI), vectors)


def test_any_key_is_taken_and_none_is_sent(index, pinecone):
    vectors = units(["小王 的", "x" * 600])
    assert index.put(ADA, MINI, vectors | {"zero": np.zeros(8, np.float32)}) == {*vectors, "zero"}
    pinecone.catch_up()
    assert same(index.load(ADA, MINI), vectors)
    assert "小王" not in repr(pinecone.held)


@pytest.mark.slow
@pytest.mark.parametrize(("size", "count"), [(8, 2100), (3072, 80)])
def test_many_or_long_vectors_keep_within_the_limits(index, pinecone, size, count):
    pinecone.dimension = size
    vectors = units([f"k{n}" for n in range(count)], size)
    index.put(ADA, MINI, vectors)
    pinecone.catch_up()
    assert same(index.load(ADA, MINI), vectors)
    assert len(index.nearest(ADA, MINI, vectors["k0"], 20_000)) == count
    assert (index.purge(ADA), pinecone.owners()) == (count, {})


def test_a_missing_namespace_is_empty_but_a_missing_index_is_an_error(index, pinecone):
    index.clear()
    index.put(ADA, MINI, units("a"))
    for operation in ("delete", "describe_index_stats"):
        pinecone.fail(operation, Fault(404))
    with pytest.raises(StorageError, match="404"):
        index.purge(ADA)
    assert (index.purge(ADA), pinecone.owners()) == (1, {})


@pytest.mark.slow
def test_the_plan_s_monthly_cap_is_not_blamed_on_the_key(index, pinecone):
    index.put(ADA, MINI, units("a"))
    pinecone.has_used_its_month = True
    with pytest.raises(StorageError, match="plan") as failure:
        index.load(ADA, MINI)
    assert "key" not in str(failure.value)


def test_an_index_that_cannot_serve_is_refused_with_the_remedy(index, open_home, pinecone):
    with pytest.raises(SettingsError, match="has 512 dimensions, and the embedder makes 600"):
        index.put(ADA, MINI, units("a", 600))
    with pytest.raises(StorageError, match="401") as failure:
        open_home(pinecone_api_key="hunter2").index.describe()
    assert "hunter2" not in str(failure.value)
    pinecone.metric = "euclidean"
    with pytest.raises(SettingsError, match="cosine"):
        index.describe()


def test_a_restored_home_has_its_own_namespace_and_names_the_first(open_home, pinecone, tmp_path):
    first = open_home(encrypt=False)
    first.index.put(ADA, MINI, units("a"))
    back_up(first, tmp_path / "backup.zip")
    second = open_home(home=restore(HomeSettings(home=tmp_path / "new"), tmp_path / "backup.zip"))
    second.index.put(BO, MINI, units("a"))
    assert (len(pinecone.held), second.indexes.old()) == (2, [first.indexes.current])
    second.indexes.clear_old()
    assert (pinecone.owners(), second.indexes.old()) == ({BO: 1}, [])


@pytest.mark.slow
def test_the_agent_answers_through_the_lag_and_a_failed_erasure_waits(pinecone, open_desk):
    with open_desk(**pinecone.settings) as desk:
        assert "bees" in say(desk, "I love bees", "what do I love?").text
        assert "7" in say(desk, "what is your return policy?").text
        desk.flush()
        pinecone.fail("delete", *[Fault(503)] * 4)
        with pytest.raises(StorageError, match="Pinecone failed"):
            desk.erase("c")
        assert pinecone.owners()[digest("c")] > 3
        desk.flush()
    assert digest("c") not in pinecone.owners()
