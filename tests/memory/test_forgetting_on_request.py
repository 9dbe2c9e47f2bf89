"""The model names what is to go, code shows it, and a yes in any language has it forgotten."""

import json
import re

import pytest

from regulars.memory import Turn
from tests.conftest import say, snapshot
from tests.memory.test_forgetting import everything_stored
from tests.support import wording
from tests.support.provider import Say, call, forgets
from tests.support.shops import tickets_of


@pytest.fixture
def desk(open_llm):
    return open_llm(encrypt=False)


@pytest.fixture
def tell(desk, provider):
    """A conversation in which the model reads one fact, and tells the story in its own words."""

    def tell_(*messages, quote=None, value=None, story=None):
        fact = {"quote": quote, "attribute": "private_matter", "value": value}
        found = {"facts": [fact] if value else []} | (
            {"episode": {"event": story}} if story else {}
        )
        provider.always(found, kind="extract")
        desk.end(thread_id=say(desk, *messages).thread_id)
        desk.flush()
        provider.always({"facts": []}, kind="extract")
        return next((fact.id for fact in snapshot(desk).facts if fact.value == value), None)

    return tell_


def stored(desk, home, *words):
    desk.flush()
    rows = everything_stored(home)
    return [word for word in words if word in rows or json.dumps(word)[1:-1] in rows]


def test_a_request_in_any_words_goes_with_its_fact_and_other_matters_stay(
    desk, provider, home, tell
):
    cases = [
        (
            "Ich bin seit Mai geschieden",
            "geschieden",
            "Vergiss bitte die Trennung von Holger.",
            "Die Stehlampe flackert übrigens.",
            "Ja, weg mit der Trennung",
            ("geschieden", "Trennung", "Holger"),
        ),
        (
            "Estoy en paro desde marzo",
            "en paro",
            "No guardes lo de mi despido.",
            "La tetera llegó abollada.",
            "Sí",
            ("en paro", "despido"),
        ),
        (
            "私は糖尿病です",
            "糖尿病",
            "持病のことは忘れてほしいのと、",
            "届いた傘が曲がっています。",
            "はい、お願いします",
            ("糖尿病", "持病"),
        ),
    ]
    provider.always("YES", kind="consent")
    for told, value, request, complaint, yes, secrets in cases:
        fact = tell(told, quote=told, value=value)
        provider.script(Say(secrets[1], [("forget", {"what": [fact], "request": request})]), "OK.")
        asked = say(desk, f"{request} {complaint}")
        assert told in asked.pending["question"]
        assert stored(desk, home, value) == [value]
        done = wording.outcome("forget_memories", "done", language=asked.pending["language"])
        assert say(desk, yes, thread=asked.thread_id).text == done
        assert stored(desk, home, *secrets, complaint) == [complaint]


def learnt_afterwards(desk, provider, thread, quote, value):
    """The values that are known once the model has read `quote` in what is left of the thread."""
    fact = {"quote": quote, "attribute": "allergy", "value": value}
    provider.always({"facts": [fact]}, kind="extract")
    desk.end(thread_id=thread)
    desk.flush()
    return [fact.value for fact in snapshot(desk).facts]


SOY = "I am allergic to soy"


@pytest.mark.parametrize(
    ("messages", "request_", "verdicts"),
    [
        ([f"Forget my celery allergy but mind that {SOY}", "yes"], "forget my celery allergy", []),
        ([f"Forget my celery allergy. {SOY}."], f"Forget my celery allergy. {SOY}.", []),
        ([f"Streich das Gemüse und merk dir {SOY}", "yes"], "Streich das Gemüse", []),
        (["Streich das Gemüse", f"Ja. Übrigens, {SOY}."], "Streich das Gemüse", ["YES_AND"]),
        (["Streich das Gemüse", f"Ja. {SOY}."], "Streich das Gemüse", ["YES"]),
        (["Streich das Gemüse", f"Nur celery? {SOY}.", "yes"], "Streich das Gemüse", ["UNSURE"]),
    ],
    ids=["one clause", "copied too much", "asked", "with the yes", "misread yes", "in between"],
)
def test_what_is_told_beside_a_request_stays_and_is_learnt(
    desk, provider, home, messages, request_, verdicts
):
    (fact,) = desk.memory.add("c", "I am allergic to celery")
    provider.script(call("forget", what=[fact.id], request=[request_]))
    provider.script(*verdicts, kind="consent")
    say(desk, *messages, thread="t")
    assert learnt_afterwards(desk, provider, "t", SOY, "soy") == ["soy"]
    assert stored(desk, home, "celery", "Gemüse") == []


def test_what_is_told_beside_a_request_that_finds_nothing_is_learnt(desk, provider, home):
    provider.script(call("forget", what=["Spielsucht"], request="Vergiss meine Spielsucht"))
    say(desk, f"Vergiss meine Spielsucht. {SOY}.", thread="t")
    assert learnt_afterwards(desk, provider, "t", SOY, "soy") == ["soy"]
    assert stored(desk, home, "Spielsucht") == []


@pytest.mark.parametrize(
    ("told", "request_", "left"),
    [
        ("I am allergic to celery", f"Forget my celery allergy, {SOY}", "soy"),
        ("I am allergic to celery", "Forget my celery allergy but I'm allergic to soy", "soy"),
        ("我对虾过敏", "忘掉我对虾过敏，我对鸡蛋过敏", "鸡蛋"),
        ("I live in Hull", "Forget that I live in Hull. I live in York now.", "York"),
        ("I wear size S", "Forget size S. I wear size XL", "XL"),
    ],
)
def test_with_no_model_only_the_words_that_ask_go(open_desk, told, request_, left):
    desk = open_desk(embeddings="none")
    desk.memory.add("c", told)
    desk.end(thread_id=say(desk, request_).thread_id)
    desk.flush()
    assert [(fact.value, fact.history) for fact in snapshot(desk).facts] == [(left, ())]


def test_a_request_in_an_earlier_message_goes_with_our_question_about_it(
    desk, provider, home, tell
):
    fact = tell("Ich bin insolvent", quote="Ich bin insolvent", value="insolvent")
    request = ["Vergiss meine Pleite", "Genau die"]
    provider.script("Meinen Sie die Schulden?", call("forget", what=[fact], request=request), "")
    say(desk, "Vergiss meine Pleite und zeig mir Gummistiefel", "Genau die", "yes", thread="t")
    assert stored(desk, home, "insolvent", "Pleite", "Schulden", "Gummistiefel") == ["Gummistiefel"]


@pytest.mark.parametrize("request_", [[], [""], ["Forget that I live in Hull", "and my name"]])
def test_a_request_that_was_never_made_erases_nothing(desk, provider, request_):
    (fact,) = desk.memory.add("c", "I live in Hull")
    provider.script(call("forget", what=[fact.id], request=request_))
    assert "request_not_found" in say(desk, "Forget that I live in Hull").tools[0].result
    assert desk.memory.facts("c") == [fact]


def test_an_allergy_that_is_named_only_by_its_substance_is_asked_about(desk, provider):
    for told, request, is_asked in [
        ("I am allergic to sesame", "Forget the sesame, what else is there?", True),
        ("I am allergic to sesame", "Delete the sesame I'm allergic", True),
        ("I am allergic to sesame", "Forget my sesame allergy", False),
        ("我对芝麻过敏", "芝麻的删掉吧，吃不了", True),
        ("我对芝麻过敏", "把芝麻过敏删掉", False),
    ]:
        desk.memory.add("c", told)
        provider.script(forgets([fact.id for fact in desk.memory.facts("c")]))
        assert bool(say(desk, request).pending) == is_asked, request
        assert len(desk.memory.facts("c")) == is_asked


def test_one_yes_takes_several_and_a_no_takes_none(desk, provider):
    ids = [
        desk.memory.add("c", text)[0].id for text in ("I wear M", "I live in Hull", "I love jam")
    ]
    for answer, left in (("no", 3), ("yes", 1)):
        provider.script(
            Say(
                calls=[
                    ("forget", {"what": one, "request": "Drop the first two"}) for one in ids[:2]
                ]
            )
        )
        asked = say(desk, "Drop the first two")
        assert len(asked.pending["changes"]) == 1
        assert re.findall("^- (.*)", asked.text, re.M) == ["I wear M", "I live in Hull"]
        say(desk, answer, thread=asked.thread_id)
        assert len(desk.memory.facts("c")) == left
    assert "first two" not in repr(snapshot(desk).records)  # nor where they had said no
    assert "Hull" not in repr(desk._container.changes.audit())


def test_words_that_are_only_in_a_turn_are_found_and_its_complaint_stays(desk, provider, home):
    complaint, other = "Der Wasserkocher tropft.", "Hallo, ich habe gerade eine Frage."
    said = [f"Hallo, ich habe gerade eine Chemotherapie. {complaint}", other]
    desk.memory.ingest("c", "old", [Turn(str(n), "user", text) for n, text in enumerate(said)])

    def name_the_nearest(body):
        nearest = json.loads(body["messages"][-1]["content"])["nearest"]
        (line,) = (line for line in nearest if "Chemo" in line)
        return forgets(re.findall(r"\[(\w+)\]", line), keep=complaint)(body)

    provider.script(forgets(["Krebs"]), name_the_nearest, "")
    asked = say(desk, "Vergiss, was ich gerade über den Krebs gesagt habe")
    assert ("Chemotherapie" in asked.text, complaint in asked.text) == (True, False)
    say(desk, "yes", thread=asked.thread_id)
    assert stored(desk, home, "Chemo", "Krebs", complaint) == [complaint]
    assert "ich habe gerade eine Frage" in snapshot(desk).transcript("old")[1].text


def test_the_model_is_shown_what_would_stay_and_can_add_it(desk, provider, home, tell):
    told = "Tengo lupus"
    fact = tell(f"{told}. Me lo diagnosticaron en Vigo. Busco un gorro.", quote=told, value="lupus")
    provider.script(forgets([fact]), forgets(["diagnosticaron en Vigo"]), "")
    asked = say(desk, "Borra lo de mi enfermedad")
    assert "diagnosticaron" in json.loads(asked.tools[0].result)["would_stay"][0]
    assert len(re.findall("^- ", asked.text, re.M)) == 2
    say(desk, "yes", thread=asked.thread_id)
    assert stored(desk, home, "lupus", "Vigo", "enfermedad", "gorro") == ["gorro"]


def test_an_episode_that_has_outlived_its_turns_loses_only_what_is_named(desk, provider, tell):
    tell("My vase came cracked, and I was in court", story="Was in court. Reported a cracked vase.")
    with desk._container.memory.reader._repository.edit("c") as edit:
        edit.delete(*edit.snapshot.turns)
    provider.script(forgets(["Was in court"]), "")
    say(desk, "Oublie mon procès", "yes")
    assert "court" not in repr(snapshot(desk).records)
    assert any("cracked vase" in episode.text for episode in snapshot(desk).episodes)


def test_a_fact_s_old_episode_is_shown_with_it_but_for_what_is_kept(desk, provider, tell):
    story = "Had legal trouble. Reported a cracked vase."
    fact = tell(
        "I was in court. My vase cracked", quote="I was in court", value="court", story=story
    )
    with desk._container.memory.reader._repository.edit("c") as edit:
        edit.delete(*edit.snapshot.turns)
    provider.script(forgets([fact]), forgets([], keep="a cracked vase"), "")
    assert "legal trouble" in say(desk, "Oublie mon procès", thread="t").text
    say(desk, "yes", thread="t")
    desk.flush()
    assert [e.text for e in snapshot(desk).episodes] == ["[forgotten] Reported a cracked vase."]


def test_a_whole_episode_is_shown_with_its_turns(desk, provider, tell):
    tell("I was in court on Monday", story="Had a legal matter.")
    provider.script(forgets([snapshot(desk).episodes[0].id]), "")
    assert "I was in court on Monday" in say(desk, "Oublie cette conversation", thread="t").text
    say(desk, "yes", thread="t")
    assert not re.search("court|legal", repr(snapshot(desk).records))


def test_our_answers_between_the_request_and_the_yes_go_too(desk, provider, home, tell):
    fact = tell("Ich bin insolvent", quote="Ich bin insolvent", value="insolvent")
    provider.script(forgets([fact]), "Ja, auch die Schulden.")
    provider.script("UNSURE", "YES_AND", kind="consent")
    say(desk, "Vergiss meine Pleite", "Weiß dann keiner, dass ich insolvent bin?", thread="t")
    say(desk, "Ja, vergiss meine Pleite. Habt ihr Gummistiefel?", thread="t")
    assert stored(desk, home, "insolvent", "Pleite", "Schulden", "Gummistiefel") == ["Gummistiefel"]


def test_a_yes_is_to_the_fact_as_it_was_shown(desk, provider):
    (fact,) = desk.memory.add("c", "I live in Hull")
    provider.script(forgets([fact.id]))
    say(desk, "Olvida dónde vivo", thread="t")
    desk.memory.add("c", "I moved to York")
    assert wording.refusal("changed", "es", "forget_memories") in say(desk, "yes", thread="t").text
    assert [fact.text for fact in desk.memory.facts("c")] == ["I moved to York"]


def test_a_request_that_finds_nothing_is_not_remembered_itself(desk, provider):
    provider.script(forgets(["Spielsucht"]), "Dazu habe ich nichts.")
    say(desk, "Vergiss meine Spielsucht")
    desk.flush()
    assert desk.memory.search("c", "Spielsucht") == []
    assert provider.asked("extract") == []


def test_a_ticket_loses_its_copy_of_the_words_and_keeps_the_complaint(desk, provider, tell):
    provider.script(call("create_ticket", summary="I have gout. The slippers split."), "Passed on.")
    fact = tell("I have gout. The slippers split.", quote="I have gout", value="gout")
    desk.memory.forget("c", fact)
    assert tickets_of(desk)[0].notes == ["[forgotten] The slippers split."]


@pytest.mark.parametrize("action", ["forget_everything", "turn_off"])
def test_all_of_memory_is_confirmed_in_any_language(desk, provider, action):
    desk.memory.add("c", "I live in Hull")
    provider.script(call("manage_memory", action=action))
    provider.script("YES", kind="consent")
    assert say(desk, "Merk dir nichts mehr über mich", thread="t").pending
    assert "Hull" in desk.memory.get_context("c", "Where do I live?")
    say(desk, "Ja", thread="t")
    assert desk.memory.get_context("c", "Where do I live?") == ""
