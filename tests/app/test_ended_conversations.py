"""A guest's conversation, once ended, is not theirs or anybody's to go on with."""

from uuid import uuid4

import pytest

from tests.support.shops import tickets_of
from tests.support.web import as_


def say(web, thread_id, message, **options):
    said = {"message": message, "thread_id": thread_id, "stream": False}
    return web.post("/api/v1/chat", json=said, **options)


@pytest.mark.parametrize("said", ["order B2004, alice@example.com", None])
def test_a_guest_s_ended_thread_cannot_be_begun_again(web, said):
    thread_id = str(uuid4())
    if said:
        say(web, thread_id, said)
    assert web.delete(f"/api/v1/threads/{thread_id}").status_code == (204 if said else 404)
    assert say(web, thread_id, "where is my order?").status_code == 404


def test_a_deleted_thread_s_id_never_opens_its_ticket(web):
    thread_id = str(uuid4())
    say(web, thread_id, "I want to talk to a person")
    web.desk._container.conversations.clear(thread_id)
    assert (len(tickets_of(web.desk)), say(web, thread_id, "any news?").status_code) == (1, 404)


def test_a_guest_cannot_end_a_customer_s_thread(web):
    thread_id = str(uuid4())
    say(web, thread_id, "hello", headers=as_("alice"))
    assert web.delete(f"/api/v1/threads/{thread_id}").status_code == 404
    assert (
        len(web.get(f"/api/v1/threads/{thread_id}", headers=as_("alice")).json()["messages"]) == 2
    )
