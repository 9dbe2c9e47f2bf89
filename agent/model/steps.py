"""Nodes that call a model, written once for both sync and async runs.

Such a node is a generator. It yields a `ModelCall` and is sent the answer. If the call fails, the
error is thrown into it, such as a `CutOffError` for an answer that was cut off. In an async run the
node's own code runs in a worker thread, and no OS thread is blocked while waiting for the model.
"""

import asyncio
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass, field
from typing import Any

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.runnables import Runnable, RunnableConfig, RunnableLambda
from langchain_core.runnables.config import merge_configs
from langgraph.config import get_config

from regulars.agent.state import State
from regulars.llm.cut_off import require_complete

Update = dict[str, Any]
"""A node's update to the graph's state."""

NOT_STREAMED: RunnableConfig = {"tags": ["nostream"], "callbacks": []}
"""The config of a call that must not appear in any of the customer's streams."""


@dataclass(frozen=True)
class ModelCall:
    """A call that a node yields for `as_node` to make. `options` are its keyword arguments."""

    model: Runnable[LanguageModelInput, AIMessage]
    messages: Sequence[BaseMessage]
    config: RunnableConfig | None = None
    options: dict[str, Any] = field(default_factory=dict)


Steps = Generator[ModelCall, AIMessage, Update]
"""A running node: it yields calls, is sent their answers, and returns its update."""


def streamed_only_to(*listeners: BaseCallbackHandler) -> RunnableConfig:
    """Return the config of a call that is traced as usual, but streams only to `listeners`."""
    return merge_configs(get_config(), {"tags": ["nostream"], "callbacks": list(listeners)})


def as_node(steps_of: Callable[[State], Steps]) -> Runnable[State, Update]:
    """Wrap a generator function as a graph node that can be run sync or async."""

    def run(state: State) -> Update:
        steps = steps_of(state)
        step = _advance(steps, None)
        while isinstance(step, ModelCall):
            try:
                outcome: AIMessage | Exception = require_complete(
                    step.model.invoke(step.messages, step.config, **step.options)
                )
            except Exception as error:
                outcome = error
            step = _advance(steps, outcome)
        return step

    async def arun(state: State) -> Update:
        steps = steps_of(state)
        step = await asyncio.to_thread(_advance, steps, None)
        while isinstance(step, ModelCall):
            try:
                outcome: AIMessage | Exception = require_complete(
                    await step.model.ainvoke(step.messages, step.config, **step.options)
                )
            except Exception as error:
                outcome = error
            step = await asyncio.to_thread(_advance, steps, outcome)
        return step

    return RunnableLambda(run, afunc=arun, name=steps_of.__name__)


def _advance(steps: Steps, outcome: AIMessage | Exception | None) -> ModelCall | Update:
    """Resume the node with a call's outcome. Return its next call, or its update if it is done."""
    try:
        if outcome is None:
            return next(steps)
        return steps.throw(outcome) if isinstance(outcome, Exception) else steps.send(outcome)
    except StopIteration as finished:
        update: Update = finished.value
        return update
