"""What the console's Activity and the home's other readable columns keep of an erased customer."""

import sqlite3
from contextlib import closing

import pytest

from regulars.memory import MemoryManager
from regulars.storage.backups import restore
from regulars.storage.settings import HomeSettings
from tests.conftest import files_holding, say
from tests.homes.make import HERE, KEY
from tests.support.shops import tickets_of
from tests.support.web import sign_in

WHO, QUESTION = "wren-7731", "Can my ferret Biscuit come into the shop?"


@pytest.mark.files_only
def test_no_act_of_staff_keeps_an_erased_customer_s_words_or_id(web, home):
    def post(path, **fields):
        assert web.post(f"/console/{path}", data=form | fields).status_code == 303

    form = sign_in(web)
    say(web.desk, "I live in Penzance", "My ferret cage arrived broken", customer=WHO)
    post("ticket?id=T1001", action="assign", assignee="owner")
    post("ticket?id=T1001", action="remark", remark="The ferret is fine")
    post("ticket?id=T1001", action="close", text="A new ferret cage is on its way.")
    post(f"customer?id={WHO}", action="forget", memory=web.desk.memory.facts(WHO)[0].id)
    post("answers", questions=QUESTION, answer="Pets are welcome.")
    post("answers", action="remove", replacing=QUESTION)
    assert WHO in web.get("/console/activity").text
    assert web.post(f"/console/erase?id={WHO}", data=form | {"again": WHO}).status_code == 303
    assert "taught an answer" in web.get("/console/activity").text
    with closing(sqlite3.connect(home / "regulars.db")) as database:
        rows = "\n".join(database.iterdump())
    assert [words for words in (WHO, "ferret", "Penzance") if words in rows] == []


def test_an_act_that_is_recorded_after_the_erasure_names_nobody(open_desk):
    desk = open_desk(embeddings="none")
    say(desk, "My cage arrived broken", customer=WHO)
    activity, ticket = desk._container.activity, tickets_of(desk)[0]
    desk.erase(WHO)
    activity.record("owner", "replied", ticket)
    activity.record("owner", "forgot", owner=WHO)
    assert [bool(act.owner) for act in activity.all(0, 10)] == [False, False]


def test_the_library_s_erasure_reaches_activity(open_desk, home):
    desk = open_desk(embeddings="none")
    desk.memory.add(WHO, "I live in Penzance")
    activity = desk._container.activity
    activity.record("owner", "corrected", owner=WHO)
    assert len(activity.on_customer(WHO, 10)) == 1
    with MemoryManager.open(home, embeddings="none") as memory:
        memory.erase(WHO)
    assert activity.on_customer(WHO, 10) == []


@pytest.mark.files_only
def test_the_upgrade_takes_taught_questions_out_of_activity(open_desk, home):
    restore(HomeSettings(home=home, master_key=KEY), HERE / "format-2.zip")
    with closing(sqlite3.connect(home / "regulars.db")) as database, database:
        database.execute(
            "INSERT INTO staff_acts (id, at, staff, act, about)"
            " VALUES ('a', '2026-01-01 00:00:00', 'owner', 'taught', ?)",
            [QUESTION],
        )
    with open_desk(embeddings="none", master_key=KEY) as desk:
        assert "taught" in [act.act for act in desk._container.activity.all(0, 100)]
    assert files_holding(home, "Biscuit") == []
