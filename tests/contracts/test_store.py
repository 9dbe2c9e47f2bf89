"""The Store on Redis answers as LangGraph's own on SQLite does."""

import asyncio
from contextlib import ExitStack, closing

import pytest
from langgraph.store.base import GetOp, PutOp

from regulars.storage.home import Home
from regulars.storage.settings import HomeSettings
from tests.support.back_ends import settings_for, slow


@pytest.fixture(params=["sql", *slow("sql+redis")])
def store(request, home):
    with ExitStack() as stack:
        settings = HomeSettings(home=home, **settings_for(request.param, request, stack))
        yield stack.enter_context(closing(Home(settings))).store


def keys(items):
    return sorted(item.key for item in items)


def test_an_item_is_put_replaced_and_deleted(store):
    place = ("shop", "小王 a/b:*")
    store.put(place, "键 1", {"text": "a b 茶", "n": [1, None]})
    first = store.get(place, "键 1")
    assert (first.namespace, first.value) == (place, {"text": "a b 茶", "n": [1, None]})
    store.put(place, "键 1", {"n": 2})
    second = asyncio.run(store.aget(place, "键 1"))
    assert second.value == {"n": 2}
    assert second.updated_at >= second.created_at >= first.created_at
    store.delete(place, "键 1")
    assert (store.get(place, "键 1"), store.list_namespaces()) == (None, [])


def test_a_search_keeps_to_its_prefix_filter_and_page(store):
    places = [("a",), ("a", "x"), ("a", "x", "y"), ("b", "x")]
    store.batch([PutOp(place, str(n), {"n": n, "odd": n % 2}) for n, place in enumerate(places)])
    assert keys(store.search(("a",))) == ["0", "1", "2"]
    assert keys(store.search(("a",), filter={"odd": 0})) == ["0", "2"]
    assert keys(store.search((), filter={"n": {"$gt": 1}})) == ["2", "3"]
    pages = [store.search((), limit=3, offset=offset) for offset in (0, 3)]
    assert (len(pages[0]), keys(pages[0] + pages[1])) == (3, ["0", "1", "2", "3"])
    assert store.list_namespaces(prefix=("a", "x")) == places[1:3]
    assert store.list_namespaces(suffix=("x",)) == [("a", "x"), ("b", "x")]
    assert store.list_namespaces(max_depth=1) == [("a",), ("b",)]


def test_a_batch_gives_a_result_for_each_operation(store):
    store.put(("a",), "old", {"n": 1})
    results = store.batch([GetOp(("a",), "old"), PutOp(("a",), "new", {}), GetOp(("a",), "none")])
    assert [result and result.value for result in results] == [{"n": 1}, None, None]
