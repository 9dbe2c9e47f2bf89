"""A model that has passed its trial reads every answer that is more than a bare yes or no."""

import json

import pytest
from langgraph.types import Command

from regulars.agent.consent import approval
from regulars.graphs import turns
from tests.conftest import WHO, config, say, snapshot
from tests.support import wording
from tests.support.provider import Fail, Say, call
from tests.support.shops import HostShop, audit, order, tickets_of

LEFT = wording.outcome("cancel", "left_out")


@pytest.fixture
def shop():
    return HostShop(order(), order("70002"), order("70003"))


@pytest.fixture
def desk(open_llm, shop):
    return open_llm(shop=shop)


@pytest.fixture
def asked(desk, use):
    assert use(desk, "cancel_order", "I would like to drop the teapot order").pending
    return desk


def cancelling(*numbers):
    return Say(calls=[("cancel_order", {"order_id": number}) for number in numbers])


def record(provider):
    return json.loads(provider.asked("consent")[-1]["messages"][1]["content"])


@pytest.mark.parametrize(
    ("verdict", "state"),
    [
        ("YES", "done"),
        ("yes.", "done"),
        ("<think>Hmm.</think> **YES**", "done"),
        ("YES_AND", "done"),
        ("UNSURE", "asked"),
        ("NO", "declined"),
        ("OTHER", "declined"),
        ("YES, I think", "asked"),
        ("ONLY 1", "asked"),
        (Say("YES", finish="length"), "asked"),
        (Fail(400), "asked"),
    ],
)
def test_the_answer_is_one_narrow_question(asked, provider, verdict, state):
    provider.script(verdict, kind="consent")
    *pieces, reply = asked.stream("sí, por favor", **WHO)
    (request,) = provider.asked("consent")
    assert ("tools" in request, record(provider)["reply"]) == (False, "sí, por favor")
    assert wording.will_cancel() in record(provider)["changes"]["1"]
    assert (audit(asked), "".join(pieces)) == ([state], reply.text)


@pytest.mark.parametrize(
    ("words", "verdict", "state"),
    [
        ("No objection, the pot was a mistake but never mind", "YES", "done"),
        ("对，不想要了，拍重了", "YES", "done"),
        ("Yes. " + "It is a long story, but I was only sent one before. " * 60, "YES", "done"),
        ("Yes, I would like to drop the teapot order", "YES", "done"),
        ("sure, go ahead", "UNSURE", "asked"),
    ],
    ids=["no", "zh", "long", "said back", "sure"],
)
def test_no_word_list_overrules_it(asked, provider, words, verdict, state):
    provider.script(verdict, kind="consent")
    asked.chat(words, **WHO)
    assert (audit(asked), record(provider)["reply"]) == ([state], words)


def test_a_request_that_is_sent_twice_confirms_nothing(asked, provider):
    provider.always("YES", kind="consent")
    assert asked.chat("I would like to drop the teapot order", **WHO).pending
    assert audit(asked) == ["asked"]


def test_in_an_outage_the_grammar_reads(asked, provider):
    provider.always(Fail(500), kind="consent")
    asked.chat("sure, go ahead", **WHO)
    assert audit(asked) == ["done"]


@pytest.mark.parametrize(
    ("verdict", "done"),
    [("ONLY 1, 3", ["70001", "70003"]), ("only 2", ["70002"]), ("ONLY 2 4", []), ("ONLY 0", [])],
)
def test_a_yes_to_some_makes_those_alone(desk, provider, shop, verdict, done):
    provider.script(cancelling("70001", "70002", "70003"))
    desk.chat("Cancel them", **WHO)
    provider.script(verdict, kind="consent")
    reply = desk.chat("Bitte nur manche davon, die anderen möchte ich behalten", **WHO)
    assert [change.order_id for change in shop.applied] == done
    for number in ("70001", "70002", "70003"):
        is_left_out = bool(done) and number not in done
        assert reply.text.count(wording.outcome("cancel", "left_out", number, "de")) == is_left_out


def test_the_rest_of_a_yes_is_answered_after_its_outcome(asked, provider):
    provider.script("YES_AND", kind="consent")
    provider.script(cancelling("70002"), "")
    reply = asked.chat("Do that, then the other pot", **WHO)
    assert reply.text == f"{wording.cancelled_and_refunded()}\n\n{reply.pending['question']}"
    assert audit(asked) == ["done", "asked"]
    assert (reply.usage.model_calls, reply.usage.narrow_questions) == (2, 1)


def test_a_question_in_any_language_is_answered_and_the_change_stays_open(asked, provider):
    provider.script("UNSURE", "YES", kind="consent")
    provider.script("Nicht lange.")
    reply = asked.chat("Sagen Sie mir erst, wie lange das dauert", **WHO)
    again = f"{wording.asked_again('de')}\nWir können die Bestellung 70001"
    assert reply.text.startswith(f"Nicht lange.\n\n{again}")
    asked.chat("Gut, dann bitte", **WHO)
    assert (record(provider)["agent_said_just_before"], audit(asked)) == ("Nicht lange.", ["done"])


@pytest.mark.parametrize(
    ("verdict", "steps"),
    [
        ("OTHER", []),
        ("UNSURE", [cancelling("70002")]),
        ("UNSURE", [call("hand_off", summary="They want a person")]),
        ("UNSURE", [call("withdraw_change")]),
    ],
    ids=["another matter", "another change", "a hand-off", "withdrawn"],
)
def test_a_change_that_lapses_is_said_to(asked, provider, verdict, steps):
    provider.script(verdict, kind="consent")
    provider.script(*steps)
    reply = asked.chat("Hm, about that", **WHO)
    assert (LEFT in reply.text, wording.will_cancel() in reply.text) == (True, False)
    assert audit(asked)[0] == "declined"


def test_a_question_that_is_too_old_is_not_asked_again(open_timed, clock):
    desk = open_timed(shop=HostShop(order()))
    say(desk, "Cancel order 70001", thread="t")
    clock.skip(hours=2)
    reply = say(desk, "thanks", thread="t")
    assert (reply.pending, LEFT in reply.text) == (None, True)


@pytest.mark.parametrize(("given", "left"), [({}, []), ({"order_id": 70001}, ["70002"])])
def test_the_model_can_withdraw_what_it_has_just_proposed(desk, provider, given, left):
    provider.script(cancelling("70001", "70002"), call("withdraw_change", **given), "My mistake.")
    reply = desk.chat("Cancel one, and also tell me the time", **WHO)
    assert "withdraw_change" in json.dumps(provider.asked()[1]["messages"])
    assert [change["order_id"] for change in (reply.pending or {}).get("changes", ())] == left
    assert (wording.how_to_confirm() in reply.text, LEFT in reply.text) == (bool(left), False)


def test_what_is_confirmed_cannot_be_withdrawn(asked, provider):
    asked.chat("yes", **WHO)
    provider.script(call("withdraw_change"))
    asked.chat("Undo that", **WHO)
    assert (audit(asked), "not_found" in provider.prompt()) == (["done"], True)


@pytest.mark.parametrize("yes", [True, False])
@pytest.mark.parametrize("door", ["confirm", "resume", "button"])
def test_a_button_s_label_is_never_read(asked, provider, monkeypatch, door, yes):
    for module in (approval, turns):
        monkeypatch.setattr(module, "button_label", lambda yes, language: "no" if yes else "yes")
    container = asked._container
    if door == "confirm":
        asked.confirm(yes, **WHO)
    elif door == "resume":
        asked.graph.invoke(Command(resume=yes), config("t"), context={"customer_id": "c"})
    else:
        [proposal] = container.changes.audit()
        thread = container.conversations.get("t")
        container.turns.take_once(container.turns.button_press(yes, thread, proposal.id))
    assert (audit(asked), len(provider.requests)) == (["done" if yes else "declined"], 1)


@pytest.mark.parametrize("verdict", ["YES", "YES_AND"])
def test_forgetting_everything_is_confirmed_in_any_language(desk, provider, verdict):
    desk.memory.add("c", "I love tea")
    provider.script(call("manage_memory", action="forget_everything"))
    provider.script(verdict, kind="consent")
    say(desk, "Vergiss alles über meinen Garten und mich", "Ja", "Hallo", thread="t")
    assert (snapshot(desk).facts, "Garten" in provider.prompt()) == ([], False)


def test_a_yes_in_a_third_language_is_answered_in_that_of_the_question(desk, use, provider):
    use(desk, "cancel_order", "帮我取消")
    provider.script("YES", kind="consent")
    assert desk.chat("sim, pode cancelar", **WHO).text == wording.cancelled_and_refunded(
        language="zh"
    )


@pytest.mark.parametrize(
    ("words", "verdict", "is_noted"),
    [
        ("ok", "OTHER", True),
        ("alright, please do", "OTHER", True),
        ("行，但是要蓝色的", "OTHER", True),
        ("Einverstanden", "YES", True),
        ("Lieber nicht", "NO", True),
        ("I am after a kettle", "OTHER", False),
    ],
)
def test_an_answer_to_staff_reaches_their_ticket(desk, provider, words, verdict, is_noted):
    provider.script(call("create_ticket", category="complaint", summary="The lid is cracked"))
    desk.chat("The lid is cracked", **WHO)
    desk._container.turns.reply_as_staff(tickets_of(desk)[0], "We can post a new lid on Monday.")
    provider.always(verdict, kind="consent")
    desk.chat(words, **WHO)
    assert (words in tickets_of(desk)[0].notes[-1]) == is_noted
