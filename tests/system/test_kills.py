import json
import random
import signal

import pytest

from tests.conftest import files_holding, messages_in, say, snapshot
from tests.support import wording
from tests.support.commands import FORK
from tests.support.processes import (
    CUSTOMERS,
    ask_to_cancel,
    crowd,
    open_on,
    settings_of,
    work_until_killed,
)
from tests.support.shops import audit, tickets_of

pytestmark = pytest.mark.slow

KILLS = 5


def run(target, *args):
    process = FORK.Process(target=target, args=args)
    process.start()
    return process


def exit_code(process):
    process.join()
    return process.exitcode


@pytest.fixture
def killed(tmp_path, new_storage):
    """Gives homes in which `said` was said, each after a kill: at the work's end, or at random."""

    def prepared(name, at, said):
        folder = tmp_path / f"{name}-{at}"
        folder.mkdir()
        (folder / "settings").write_text(json.dumps(new_storage() | {"encrypt": name != "erase"}))
        rows = "".join(f"{n},paid,u{n}\n" for n in range(5000, 5040))
        (folder / "orders.csv").write_text(f"Order number,Status,Customer ID\n{rows}")
        with open_on(folder) as desk:
            say(desk, *said, thread="t")
        return folder

    def homes(name, *said):
        whole = prepared(name, None, said)
        assert exit_code(run(work_until_killed, name, whole, None)) == 0
        last = int((whole / "statements").read_text())
        assert last > KILLS
        for at in [last, *random.Random(name).sample(range(1, last), KILLS - 1)]:
            folder = prepared(name, at, said)
            assert exit_code(run(work_until_killed, name, folder, at)) == -signal.SIGKILL
            with open_on(folder) as desk:
                yield desk, folder

    return homes


def test_no_acknowledged_turn_is_lost(killed):
    counts = set()
    for desk, folder in killed("turn", "hello"):
        file = folder / "acknowledged"
        acknowledged = [f"I love {w}" for w in file.read_text().split()] if file.exists() else []
        assert say(desk, "thanks", thread="t").text
        desk.flush()
        for kept in (snapshot(desk).turns, messages_in(desk, "t"), desk.memory.facts("c")):
            assert [one.text for one in kept if one.text in acknowledged] == acknowledged
        counts.add(len(acknowledged))
    assert 2 in counts, "no kill came after a reply"
    assert len(counts) > 1, "every kill came in the same turn"


def test_a_reflection_is_finished_later_and_once(killed):
    for desk, _ in killed("reflection", "I love tea", "my kettle arrived broken"):
        desk.end(thread_id="t")
        desk.flush()
        assert (len(snapshot(desk).facts), len(snapshot(desk).episodes)) == (1, 1)


def test_a_request_that_is_retried_still_waits_for_its_yes(killed):
    for desk, folder in killed("request", "hello"):
        ask_to_cancel(desk, folder)
        assert (audit(desk)[-1], (folder / "changes").exists()) == ("asked", False)
        assert say(desk, "yes", thread="t").text == wording.cancelled_and_refunded()


def test_a_change_never_happens_twice(killed):
    for desk, folder in killed("change", "cancel order 70001"):
        desk.confirm(True, customer_id="c", thread_id="t")
        say(desk, "yes", thread="t")
        desk.flush()
        made = len((folder / "changes").read_text().split()) if (folder / "changes").exists() else 0
        assert (made, audit(desk)) in [(1, ["done"]), (0, ["unknown"])]
        assert tickets_of(desk) == []


def test_an_import_is_whole_or_absent(killed):
    for desk, _ in killed("import", "hello"):
        assert len(desk._container.orders._stored.where()) in (0, 40)


def test_an_erasure_that_has_begun_is_finished(killed):
    erased = 0
    for desk, folder in killed("erase", "I love quixotry", "the quixotry mug arrived broken"):
        untouched = snapshot(desk).facts and messages_in(desk, "t") and tickets_of(desk)[0].notes
        url = settings_of(folder).get("database_url")
        assert untouched or files_holding(folder / "home", "quixotry", url=url) == []
        erased += not untouched
    assert erased, "every kill came before the erasure began"


def test_two_processes_of_twenty_threads_lose_and_mix_nothing(home, open_desk, new_storage):
    storage = new_storage()
    processes = [run(crowd, home, storage, n) for n in range(2)]
    assert list(map(exit_code, processes)) == [0, 0]
    desk = open_desk(embeddings="none", **storage)
    for number, who in enumerate(CUSTOMERS):
        workers = range(number, 20, len(CUSTOMERS))
        sent = sorted(
            f"note c{number} p{p}w{w}t{t}" for p in (0, 1) for w in workers for t in (0, 1)
        )
        assert sorted(t.text for t in snapshot(desk, who).turns if t.role == "user") == sent
        kept = messages_in(desk, f"thread of {who}")
        assert sorted(m.text for m in kept if m.type == "human") == sent
