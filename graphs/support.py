"""The support graph. An ordinary turn is recall -> reason <-> act -> reflect."""

from functools import partial

from langchain_core.runnables import RunnableConfig
from langgraph.graph import END, START, StateGraph

from regulars.agent.consent.answers import pending_in
from regulars.agent.model.steps import Steps, Update, as_node
from regulars.agent.nodes.act import Act, unanswered_calls
from regulars.agent.nodes.confirm import confirm
from regulars.agent.nodes.reason import Reason
from regulars.agent.nodes.recall import Recall
from regulars.agent.nodes.reflect import Reflect
from regulars.agent.nodes.settle import Settle
from regulars.agent.state import Conversation, State
from regulars.graphs.guard.forks import drop_abandoned_branch
from regulars.graphs.studio import what_was_learnt, what_was_recalled
from regulars.llm.messages import is_answer
from regulars.memory.service import MemoryService
from regulars.shop.caller import Caller, Context, is_read_only
from regulars.text.locales.languages import Languages

Support = StateGraph[State, Context, Conversation, Conversation]


def support_graph(
    settle: Settle,
    recall: Recall,
    reason: Reason,
    act: Act,
    reflect: Reflect,
    memory: MemoryService,
    languages: Languages,
    context: type[Context],
    *,
    shows_memory: bool = False,
) -> Support:
    """Wire the nodes. With `shows_memory`, recall and reflect also emit a view for Studio.

    When a reply proposes a change, `confirm` pauses for the customer's answer, and `settle` acts on
    it before the next recall.
    """

    def run_recall(state: State) -> Update:
        drop_abandoned_branch(memory, state)
        update = recall.recall(state)
        if shows_memory:
            update["memory"] = what_was_recalled(update["briefing"])
        return update

    def run_reflect(state: State) -> Steps:
        update = yield from reflect.reflect(state)
        if shows_memory:
            update["memory"] = what_was_learnt(memory, Caller.current())
        return update

    def at_the_start(state: Conversation, config: RunnableConfig) -> str:
        thread_id = str(config["configurable"]["thread_id"])
        is_due = not is_read_only(config) and settle.is_due(thread_id, state["messages"])
        return "settle" if is_due else "recall"

    graph = StateGraph(State, context, input_schema=Conversation, output_schema=Conversation)
    graph.add_node("settle", settle.settle)
    graph.add_node("recall", run_recall)
    graph.add_node("reason", as_node(reason.reason))
    graph.add_node("act", act.node())
    graph.add_node("reflect", as_node(run_reflect))
    graph.add_node("confirm", partial(confirm, languages=languages))
    graph.add_conditional_edges(START, at_the_start, ["settle", "recall"])
    graph.add_edge("settle", "recall")
    graph.add_conditional_edges("recall", _after_recall, ["reason", "reflect"])
    graph.add_conditional_edges("reason", _after_reason, ["act", "reflect"])
    graph.add_conditional_edges("act", _after_act, ["act", "reason"])
    graph.add_conditional_edges("reflect", _after_reflect, ["confirm", END])
    graph.add_edge("confirm", "settle")
    return graph


def _after_recall(state: State) -> str:
    return "reflect" if state["briefing"].is_silent else "reason"


def _after_reflect(state: State) -> str:
    return "confirm" if pending_in(state["messages"]) else END


def _after_reason(state: State) -> str:
    return "reflect" if is_answer(state["messages"][-1]) else "act"


def _after_act(state: State) -> str:
    return "act" if unanswered_calls(state["messages"]) else "reason"
