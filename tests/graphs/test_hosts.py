"""A host's own actions, tools that interrupt, and the extension."""

import asyncio
import sys
from typing import Annotated

import pytest
from langgraph.types import Command, interrupt
from langgraph_sdk import get_sync_client
from pydantic import AfterValidator, BaseModel, Field, create_model

from regulars.graphs.container import Container
from regulars.shop.photos.blocks import as_block
from regulars.storage.errors import InputError, SettingsError
from regulars.tools import Action
from tests.conftest import WHO, config, result_of
from tests.support import wording
from tests.support.dev_server import dev_server
from tests.support.photos import photo
from tests.support.provider import Fail, Say, call
from tests.support.shops import HostShop, audit, order, set_rules, tickets_of
from tests.support.wording import said


class Months(BaseModel):
    """Pause their subscription."""

    months: int


class Pause(Action[Months]):
    kind, arguments = "pause", Months
    question = "I will pause your subscription for {months} months."
    done = "It is paused."


class DirectPause(Pause):
    def __init__(self, error=None):
        self.paused, self.error = [], error

    def refusal(self, case):
        return "A pause lasts six months at most." if case.arguments.months > 6 else None

    def apply(self, case):
        self.paused.append((case.customer_id, case.arguments.months))
        if self.error:
            raise self.error


def ask_to_pause(desk, provider, months=2, **who):
    provider.script(call("pause", months=months))
    return desk.chat("Pause it", **WHO | who)


def test_a_host_s_action_is_confirmed_done_once_and_audited(open_llm, provider):
    desk = open_llm(actions=[pause := DirectPause()])
    assert ask_to_pause(desk, provider).text.startswith(
        "I will pause your subscription for 2 months."
    )
    provider.script("YES", kind="consent")
    assert desk.chat("sure", **WHO).text == "It is paused."
    desk.chat("yes", **WHO)
    assert (pause.paused, audit(desk)) == ([("c", 2)], ["done"])


def test_its_refusal_the_shop_s_rules_and_sign_in_all_hold(open_llm, provider):
    desk = open_llm(actions=[DirectPause()])
    assert "six months at most" in result_of(ask_to_pause(desk, provider, 7))["detail"]
    assert (
        result_of(ask_to_pause(desk, provider, customer_id=None, thread_id="g"))["error"]
        == "sign_in"
    )
    set_rules(desk, "rules: [{for: pause, then: staff}]")
    assert wording.said("action.host.needs_approval") in ask_to_pause(desk, provider).text


def test_with_no_apply_it_is_a_request_with_its_fields(open_llm, provider):
    desk = open_llm(actions=[Pause()])
    ask_to_pause(desk, provider)
    assert "T1001" in desk.confirm(True, **WHO).text
    assert "months: 2" in tickets_of(desk)[0].notes[0]


def test_an_error_in_apply_is_an_unknown_outcome_and_is_not_retried(open_llm, provider):
    desk = open_llm(actions=[pause := DirectPause(TimeoutError())])
    ask_to_pause(desk, provider)
    assert wording.outcome("host", "unknown", None) in desk.confirm(True, **WHO).text
    assert result_of(ask_to_pause(desk, provider))["reason"] == "outcome_unknown"
    assert len(pause.paused) == 1


def test_a_question_outlives_the_action_that_asked_it(open_llm, provider):
    ask_to_pause(open_llm(actions=[DirectPause()]), provider)
    assert wording.refusal("withdrawn") in open_llm().chat("yes", **WHO).text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"done": None}, "needs `done`"),
        ({"kind": "暂停"}, "another `kind`"),
        ({"question": "For {weeks}?"}, "no argument 'weeks'"),
        ({"question": "For {months?"}, "no format"),
        ({"arguments": create_model("A", months=(int, ...))}, "docstring"),
        (
            {"arguments": create_model("A", __doc__="x", months=(int, ...), kind=(str, ...))},
            "'kind'",
        ),
    ],
)
def test_a_faulty_action_is_refused_when_the_desk_opens(open_desk, fields, cause):
    with pytest.raises(InputError, match=cause):
        open_desk(actions=[type("Faulty", (Pause,), fields)()])


class Cents(BaseModel):
    """Donate."""

    amount: Annotated[float, AfterValidator(lambda cents: cents / 100), Field(alias="inCents")]
    causes: list[str]


class Nothing(BaseModel):
    """Close the account."""


@pytest.mark.parametrize(
    ("arguments", "given", "question", "asked"),
    [
        (Cents, {"inCents": 500, "causes": ["a", "b"]}, "{amount} to {causes}?", "5.0 to a, b?"),
        (Nothing, {}, "Sure?", "Sure?"),
    ],
)
def test_an_action_is_applied_with_just_what_was_shown(
    open_llm, provider, arguments, given, question, asked
):
    applied = []
    fields = {
        "arguments": arguments,
        "question": question,
        "apply": lambda _, case: applied.append(case.arguments),
    }
    desk = open_llm(actions=[type("Own", (Pause,), fields)()])
    provider.script(call("pause", **given))
    assert desk.chat("Please", **WHO).text.startswith(asked)
    desk.confirm(True, **WHO)
    assert applied == [arguments(**given)]


@pytest.fixture
def ran():
    return []


@pytest.fixture
def desk(open_llm, ran):
    def redeem(points: int) -> str:
        """Redeem points."""
        ran.append(interrupt({"question": f"Redeem {points} points?"}))
        return "asked"

    def count() -> str:
        """Count a visit."""
        ran.append("counted")
        return "counted"

    return open_llm(tools=[redeem, count], shop=HostShop(order()))


def test_a_turn_with_a_photo_resumes_with_one_ticket_and_its_note(desk, provider, ran):
    provider.script(call("redeem", points=40), "Done.")
    asked = desk.chat(["Use my points", as_block(photo())], **WHO)
    assert asked.pending == {"question": "Redeem 40 points?"}
    reply = desk.chat("yes", **WHO)
    (ticket,) = tickets_of(desk)
    assert (ran, ticket.notes) == ([True], [said("ticket.photo")])
    assert reply.text == "Done.\n\n" + wording.notice("photo", ticket=ticket.id)


@pytest.mark.parametrize(("words", "answer"), [("yes please", True), ("好的", True), ("no", False)])
def test_a_tool_s_question_is_the_reply_and_a_typed_answer_resumes_it(
    desk, provider, ran, words, answer
):
    provider.script(call("redeem", points=40), "Done.")
    *pieces, reply = desk.stream("Use my points", **WHO)
    assert "".join(pieces) == reply.text == "Redeem 40 points?"
    assert reply.pending == {"question": "Redeem 40 points?"}
    assert asyncio.run(desk.achat(words, **WHO)).text == "Done."
    assert ran == [answer]
    said = desk.transcript(**WHO)
    assert [turn.text for turn in said] == ["Use my points", reply.text, words, "Done."]
    assert said[1].id == reply.id


@pytest.mark.parametrize("words", ["what are points worth?", "yes if they do not expire"])
def test_other_words_never_reach_the_tool(desk, provider, ran, words):
    provider.script(call("redeem", points=40))
    desk.chat("Use my points", **WHO)
    assert desk.chat(words, **WHO).text == "All right."
    assert '"asked":"Redeem 40 points?"' in provider.prompt()
    desk.chat("yes", **WHO)
    assert ran == []


@pytest.mark.parametrize("place", [0, 1])
def test_another_tool_in_its_batch_runs_once(desk, provider, ran, place):
    calls = [("redeem", {"points": 40}), ("list_orders", {})]
    calls.insert(place, ("count", {}))
    provider.script(Say(calls=calls))
    desk.chat("Use my points", **WHO)
    desk.confirm(True, **WHO)
    assert sorted(map(str, ran)) == ["True", "counted"]
    assert [m["role"] for m in provider.asked()[-1]["messages"]].count("tool") == 3


@pytest.mark.parametrize("together", [False, True])
@pytest.mark.parametrize("resume", ["typed", "confirm", "command"])
def test_a_change_that_is_proposed_around_a_resume_is_asked(desk, provider, together, resume):
    calls = [("redeem", {"points": 40}), ("cancel_order", {"order_id": "70001"})]
    provider.script(*([Say(calls=calls[::-1])] if together else [Say(calls=[c]) for c in calls]))
    desk.chat("Use my points", **WHO)
    {
        "typed": lambda: desk.chat("yes", **WHO),
        "confirm": lambda: desk.confirm(True, **WHO),
        "command": lambda: desk.graph.invoke(
            Command(resume="ok"), config("t"), context={"customer_id": "c"}
        ),
    }[resume]()
    assert audit(desk) == ["asked"]
    assert desk.chat("yes", **WHO).text == wording.cancelled_and_refunded()


EXTENSION = """
from tests.support.shops import HostShop, order

def keywords():
    return {"shop": HostShop(order("80001")), "embeddings": "none", "return_days": 30}

def broken():
    raise KeyError("SHOP_TOKEN")

def listed():
    return []
"""


@pytest.fixture
def extend(tmp_path, monkeypatch):
    (tmp_path / "my_shop.py").write_text(EXTENSION)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield lambda name: monkeypatch.setenv("REGULARS_EXTENSION", name)
    sys.modules.pop("my_shop", None)


def test_the_extension_gives_the_doors_a_shop_and_settings(extend):
    extend("my_shop:keywords")
    with Container.from_environment() as container:
        assert "80001" in container.turns.take("show me my orders", "c", None).text
        assert container.settings.return_days == 30


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("my_shop", "REGULARS_EXTENSION cannot be"),
        ("nowhere:keywords", "No module named 'nowhere'"),
        ("my_shop:broken", "KeyError: 'SHOP_TOKEN'"),
        ("my_shop:listed", "must return a dict"),
    ],
)
def test_a_faulty_extension_is_named(extend, name, cause):
    extend(name)
    with pytest.raises(SettingsError, match=cause), Container.from_environment():
        pass


SERVED = '''
from langgraph.types import interrupt

def redeem() -> str:
    """Redeem points."""
    return f"answered {interrupt('Redeem them?')}"

def keywords():
    return {"tools": [redeem], "embeddings": "none"}
'''


@pytest.mark.slow
def test_langgraph_dev_takes_the_extension_and_a_typed_yes(tmp_path, provider, scripted):
    (tmp_path / "served.py").write_text(SERVED)
    variables = {f"REGULARS_{name.upper()}": value for name, value in scripted.items()}
    provider.script(call("redeem"), "Done.")
    with dev_server(tmp_path, REGULARS_EXTENSION="served:keywords", **variables) as url:
        client = get_sync_client(url=url, api_key=None)
        thread = client.threads.create()["thread_id"]
        asked, done = (
            client.runs.wait(thread, "support", input={"messages": [("user", words)]})
            for words in ("Use my points", "yes")
        )
    assert asked["__interrupt__"][0]["value"] == "Redeem them?"
    result, reply = (message["content"] for message in done["messages"][-2:])
    assert result == "answered True"
    assert reply.removesuffix("\n\n" + wording.notice("remembers")) == "Done."


@pytest.mark.parametrize("after_an_outage", [False, True])
@pytest.mark.parametrize(
    "shape",
    [{"order_id": "70001", "status": "in_transit"}, {"status": "lost", "items": 3}, "On its way."],
)
def test_the_responder_offers_a_person_for_a_host_s_result_that_it_cannot_report(
    open_llm, open_desk, provider, shape, after_an_outage
):
    def get_order(order_id: str):
        """Look an order up in our own system."""
        return shape

    options = {"shop": HostShop(order()), "tools": [get_order], "embeddings": "none"}
    if after_an_outage:
        provider.script(call("get_order", order_id="70001"), Fail(500))
    desk = open_llm(retries=0, **options) if after_an_outage else open_desk(**options)
    reply = desk.chat("Show me order 70001", **WHO)
    assert (reply.model, [use.name for use in reply.tools]) == ("built-in", ["get_order"])
    provider.always(Fail(500))
    desk.chat("yes", **WHO)
    assert len(tickets_of(desk)) == 1
