"""What only PostgreSQL and a Chroma server can show. `--servers` runs other tests on them too."""

import asyncio

import pytest

from benchmarks import load
from regulars.storage import InputError, SettingsError, StorageError, moving
from regulars.storage.settings import HomeSettings
from tests.conftest import indexed, messages_in, say, snapshot
from tests.support.shops import status_of

pytestmark = pytest.mark.slow


def test_a_home_moves_whole_and_goes_on(open_desk, home, servers):
    with open_desk() as desk:
        say(desk, "我喜欢美式咖啡", "水壶漏水了", "退货政策是什么", customer="xiaowang")
        say(desk, "cancel B2005", customer="alice", thread="t")
        before = desk.memory.export("xiaowang"), messages_in(desk, "t")
    storage = servers.new_home()
    moved = moving.move(HomeSettings(home=home, **storage))
    assert (moved["orders"], moved["tickets"], moved["threads"]) == (12, 1, 2)
    assert min(moved["memories"], moved["checkpoints"], moved["vectors"]) > 3

    desk = open_desk(**storage)
    assert (desk.memory.export("xiaowang"), messages_in(desk, "t")) == before
    assert indexed(desk, "xiaowang")
    desk.confirm(True, customer_id="alice", thread_id="t")
    assert status_of(desk, "B2005") == "cancelled"
    assert "T1002" in say(desk, "I want a human", customer="alice").text
    with pytest.raises(InputError, match="holds a shop's data already"):
        moving.move(HomeSettings(home=home, **storage))


def test_a_move_that_went_wrong_is_not_served_and_can_be_run_again(llm, open_desk, home, servers):
    say(llm, "I love tea")
    llm.close()
    storage = servers.new_home()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(moving, "_copy_memories", lambda old, new: None)
        with pytest.raises(StorageError, match="differs in memories"):
            moving.move(HomeSettings(home=home, **storage))
    with pytest.raises(StorageError, match="has not finished"):
        open_desk(**storage)
    moving.move(HomeSettings(home=home, **storage))
    assert snapshot(open_desk(**storage)).turns[0].text == "I love tea"


def test_a_desk_outlives_a_restart_of_the_database(open_llm, servers):
    desk = open_llm(**servers.new_home())
    say(desk, "first", thread="t")
    servers.control("stop")
    with pytest.raises(StorageError, match="REGULARS_DATABASE_URL"):
        say(desk, "lost", thread="t")
    servers.control("start")
    say(desk, "second", thread="t")
    assert [m.text for m in messages_in(desk, "t")][::2] == ["first", "second"]


def test_without_its_chroma_server_recall_goes_on(open_desk, servers):
    desk = open_desk(**servers.new_home() | {"chroma_url": f"http://127.0.0.1:{load.free_port()}"})
    assert "bees" in say(desk, "I love bees", "what do I love?").text


def test_a_wrong_address_is_one_line_without_its_password(open_desk, servers):
    url = f"postgresql://u:hunter2@127.0.0.1:{load.free_port()}/x"
    with pytest.raises(StorageError, match="REGULARS_DATABASE_URL") as failure:
        open_desk(database_url=url, chroma_url=servers.chroma_url)
    assert "hunter2" not in str(failure.value)
    with pytest.raises(SettingsError, match="together"):
        open_desk(database_url=url)


def test_two_servers_lose_nothing_to_a_kill_and_a_restart(servers):
    result = asyncio.run(load.run(servers, customers=20, turns=4, pause=0, faulty=True))
    assert (result["lost"], result["doubled"], result["changes doubled"]) == (0, 0, 0)
    assert result["changes done"] + result["changes unknown"] == 20
