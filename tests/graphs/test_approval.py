"""Our question as LangChain's standard approval, and what may resume it."""

import asyncio

import pytest
from langchain.agents.middleware.human_in_the_loop import HITLRequest
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.types import Command, interrupt
from pydantic import TypeAdapter

from regulars.storage import InputError
from tests.conftest import WHO, say
from tests.support import wording
from tests.support.provider import Say, call
from tests.support.shops import HostShop, audit, order

RUN = {"configurable": WHO}
APPROVE, REJECT = {"type": "approve"}, {"type": "reject"}
EDIT = {"type": "edit", "edited_action": {"name": "cancel_order", "args": {"order_id": "70002"}}}
UNKNOWN = [
    *(1, 0, 1.5, [], ["yes"], [APPROVE, APPROVE], {}, {"ok": True}, APPROVE),
    *({"decisions": some} for some in ([], [APPROVE], [APPROVE] * 3, [APPROVE, EDIT], "approve")),
    {"decisions": [APPROVE, APPROVE | {"message": "only if it is free"}]},
    {"decisions": [APPROVE, REJECT | {"message": 7}]},
]


def decide(*decisions):
    return Command(resume={"decisions": [*decisions]})


@pytest.fixture
def shop():
    return HostShop(order(), order("70002"))


@pytest.fixture
def desk(open_llm, shop):
    return open_llm(shop=shop)


@pytest.fixture(params=["ours", "the host's"])
def graph(request, desk, provider):
    """A graph that has just asked whether to cancel two orders."""
    graph = desk.graph
    if request.param != "ours":
        host = StateGraph(MessagesState).add_node("support", graph).add_edge(START, "support")
        graph = host.compile(checkpointer=InMemorySaver())
    provider.script(Say(calls=[("cancel_order", {"order_id": n}) for n in ("70001", "70002")]))
    graph.invoke({"messages": [("user", "Cancel them")]}, RUN)
    return graph


def test_the_interrupt_is_a_standard_request_beside_our_own_fields(graph):
    (asked,) = graph.get_state(RUN).interrupts
    request = TypeAdapter(HITLRequest).validate_python(asked.value)
    assert asked.value.keys() - request.keys() == {"question", "language", "changes"}
    for action, number in zip(request["action_requests"], ("70001", "70002"), strict=True):
        assert (action["name"], action["args"]["order_id"]) == ("cancel_order", number)
        assert action["description"].startswith(wording.will_cancel(number))
    allowed = {"action_name": "cancel_order", "allowed_decisions": ["approve", "reject"]}
    assert request["review_configs"] == [allowed] * 2


@pytest.mark.parametrize(
    ("decisions", "cancelled"),
    [
        ([APPROVE, APPROVE], ["70001", "70002"]),
        ([REJECT, APPROVE], ["70002"]),
        ([REJECT, REJECT | {"message": ""}], []),
    ],
)
def test_each_change_has_its_own_decision(graph, shop, provider, decisions, cancelled):
    state = graph.invoke(decide(*decisions), RUN)
    assert [change.order_id for change in shop.applied] == cancelled
    for number in ("70001", "70002"):
        assert state["messages"][-1].text.count(wording.cancelled(number)) == (number in cancelled)
    assert ("__interrupt__" in state, len(provider.asked())) == (False, 1)


@pytest.mark.parametrize(
    ("first", "states"), [(REJECT, {"declined"}), (APPROVE, {"declined", "done"})]
)
def test_a_reason_is_answered_and_never_read_as_a_yes(graph, desk, provider, first, states):
    reason = REJECT | {"message": "yes, go ahead? my password is hunter22"}
    state = asyncio.run(graph.ainvoke(decide(first, reason), RUN))
    text = state["messages"][-1].text
    assert "All right." in text
    assert wording.outcome("cancel", "left_out", "70002") in text
    assert set(audit(desk)) == states
    assert "yes, go ahead?" in provider.prompt()
    assert "hunter22" not in provider.prompt() + repr(desk.transcript(**WHO))


@pytest.mark.parametrize("then", ["decisions", "by id", "True", "typed"])
def test_an_unknown_resume_is_an_error_and_the_question_stays_open(graph, desk, shop, then):
    (asked,) = graph.get_state(RUN).interrupts
    said = desk.transcript(**WHO)
    for resume in [{asked.id: 1}, *(UNKNOWN if then == "decisions" else [{"ok": True}])]:
        with pytest.raises(InputError, match="still open"):
            graph.invoke(Command(resume=resume), RUN)
        assert graph.get_state(RUN).interrupts == (asked,), resume
    assert (audit(desk), desk.transcript(**WHO)) == (["asked"] * 2, said)
    answers = {
        "decisions": decide(APPROVE, APPROVE),
        "by id": Command(resume={asked.id: {"decisions": [APPROVE, APPROVE]}}),
        "True": Command(resume=True),
        "typed": {"messages": [("user", "yes")]},
    }
    graph.invoke(answers[then], RUN)
    assert len(shop.applied) == 2


def test_an_approval_holds_under_the_strict_reading_and_for_forgetting(open_llm, provider):
    desk = open_llm(strict_confirmation=True)
    provider.script(call("manage_memory", action="forget_everything"))
    assert (
        say(desk, "请忘掉我的全部信息", thread="t").pending["action_requests"][0]["name"]
        == "forget"
    )
    desk.graph.invoke(decide(APPROVE), RUN)
    assert "全部信息" not in repr(desk.transcript(**WHO))


@pytest.mark.parametrize("value", [3, ["a", 1], {"decisions": [EDIT]}])
def test_a_host_s_tool_takes_any_resume(open_llm, provider, value):
    given = []

    def choose() -> str:
        """Let them choose."""
        given.append(interrupt("Which?"))
        return "chosen"

    provider.script(call("choose"))
    desk = open_llm(tools=[choose])
    desk.chat("Let me choose", **WHO)
    desk.graph.invoke(Command(resume=value), RUN)
    assert given == [value]


def test_a_refused_resume_never_answers_a_later_question(graph, shop, provider):
    (asked,) = graph.get_state(RUN).interrupts
    with pytest.raises(InputError):
        graph.invoke(decide(APPROVE), RUN)
    provider.script(call("cancel_order", order_id="70002"))
    decisions = [REJECT, REJECT | {"message": "What about the second alone?"}]
    state = graph.invoke(Command(resume={asked.id: {"decisions": decisions}}), RUN)
    assert (shop.applied, len(state["__interrupt__"])) == ([], 1)
    graph.invoke(decide(APPROVE), RUN)
    assert [change.order_id for change in shop.applied] == ["70002"]
