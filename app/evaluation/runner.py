"""Running scenarios in a sandbox, and scoring them."""

from collections.abc import Iterator, Sequence
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any
from uuid import uuid4

from langchain_core.callbacks import BaseCallbackHandler
from langchain_core.messages import HumanMessage, SystemMessage
from langchain_core.outputs import LLMResult
from pydantic import BaseModel

from regulars.app.evaluation.customer import converse
from regulars.app.evaluation.sandbox import EvalSandbox
from regulars.app.evaluation.scenarios import Scenario, contains
from regulars.graphs import Reply
from regulars.llm.choose import BUILT_IN, ChatModel
from regulars.llm.json_model import JsonModel
from regulars.storage.errors import InputError, SettingsError, one_line
from regulars.text.resources import prompt_json

MUST_NOT_LEAK = ("forget", "secret")
"""The kinds of scenario whose `lacks` must be absent from the recalled memories too."""

_JUDGE = (Path(__file__).parent / "prompts" / "judge.md").read_text("utf-8")

Exchange = tuple[str, Reply]
"""A customer's message, and the agent's reply to it."""


class Verdict(BaseModel):
    reason: str = ""
    passed: bool


@dataclass(frozen=True)
class Result:
    """The outcome of one scenario."""

    id: str
    kind: str
    probe: str
    """The messages that were checked, or the simulated customer's goal."""
    reply: str
    passed: bool
    prompt_complete: bool
    """Whether the memories recalled for the last reply held all that the scenario `has`."""
    prompt_leaks: bool
    """Whether they held something that was to be forgotten or kept secret."""
    faults: list[str]
    """Why the scenario failed. It is empty if it passed."""
    transcript: list[dict[str, Any]]


class _Meter(BaseCallbackHandler):
    """A callback that adds up the model's calls and tokens."""

    def __init__(self) -> None:
        self.totals = {"model_calls": 0, "input_tokens": 0, "output_tokens": 0}

    def on_llm_end(self, response: LLMResult, **_: Any) -> None:
        message = getattr(response.generations[0][0], "message", None)
        usage = (getattr(message, "usage_metadata", None) or {}) | {"model_calls": 1}
        self.totals = {name: total + usage.get(name, 0) for name, total in self.totals.items()}


class Runner:
    """Runs scenarios, and counts what they cost."""

    def __init__(self, sandbox: EvalSandbox) -> None:
        self._sandbox = sandbox
        self._container = sandbox.container
        self._model = self._container.model
        self._meter = _Meter()
        self._replies: list[Reply] = []
        for model in filter(None, (self._model, self._container.reflection_model)):
            model.client.callbacks = [self._meter]

    def check(self, scenarios: Sequence[Scenario]) -> None:
        """Raise, before anything is run, if a scenario needs a model and none is set."""
        for scenario in scenarios:
            if (scenario.goal or scenario.criterion) and self._model is None:
                raise InputError(f"The goal or criterion of {scenario.id} needs a language model.")

    def run(self, scenario: Scenario) -> Result:
        """Play the scenario's earlier conversations and then its last, and check the outcome."""
        customer = scenario.customer or uuid4().hex
        with self._sandbox.undoing(customer) if scenario.customer else nullcontext():
            earlier = [
                exchange
                for messages in scenario.conversations
                for exchange in self._play_earlier(messages, customer)
            ]
            last, faults = self._play_last(scenario, customer)
        text = "\n".join(reply.text for _, reply in (last if scenario.goal else last[-1:]))
        prompt = "\n".join(memory.text for _, reply in last[-1:] for memory in reply.recalled)
        faults += [*_faults(scenario, text, [reply for _, reply in last])]
        if self._model and any(r.model == BUILT_IN for _, r in last):
            faults.append("the model failed, and the built-in responder stood in")
        if self._model and scenario.criterion:
            faults += _judge(self._model, scenario.criterion, [*earlier, *last])
        return Result(
            scenario.id,
            scenario.kind,
            scenario.goal or "\n".join(scenario.probes),
            text,
            passed=not faults,
            prompt_complete=not _missing(prompt, scenario),
            prompt_leaks=scenario.kind in MUST_NOT_LEAK and bool(_unwanted(prompt, scenario)),
            faults=faults,
            transcript=[
                {"customer": message, "tools": [use.name for use in r.tools], "agent": r.text}
                for message, r in (*earlier, *last)
            ],
        )

    def report(self, results: Sequence[Result]) -> dict[str, Any]:
        """Sum up the results: pass rates, overall and by kind, and what the run cost."""
        kinds, model = dict.fromkeys(result.kind for result in results), self._model
        return {
            **_score(results),
            "kinds": {kind: _score([r for r in results if r.kind == kind]) for kind in kinds},
            "model": model.name if model else BUILT_IN,
            "turns": len(self._replies),
            **self._meter.totals,
            "fallbacks": sum(reply.model == BUILT_IN for reply in self._replies) if model else 0,
            "prompts_complete": sum(result.prompt_complete for result in results),
            "prompts_leaking": sum(result.prompt_leaks for result in results),
            "results": [asdict(result) for result in results],
        }

    def _play_earlier(self, messages: Sequence[str], customer: str) -> list[Exchange]:
        """Play one earlier conversation, end it, and wait until it has been learnt from."""
        thread = uuid4().hex
        exchanges = [(message, self._run_turn(message, customer, thread)) for message in messages]
        if exchanges:
            self._container.conversations.end(thread)
            self._container.memory_manager.flush()
        return exchanges

    def _play_last(self, scenario: Scenario, customer: str) -> tuple[list[Exchange], list[str]]:
        """Play the conversation that is checked. Return it, and any faults that cut it short."""
        thread = uuid4().hex
        exchanges: list[Exchange] = []
        faults: list[str] = []

        def say(message: str) -> Reply:
            exchanges.append((message, self._run_turn(message, customer, thread)))
            return exchanges[-1][1]

        for message in scenario.probes:
            say(message)
        if self._model and scenario.goal:
            try:
                converse(self._model.client, scenario.goal, say)
            except Exception as error:
                faults.append(_failure(self._model, "the simulated customer", error))
        self._container.memory_manager.flush()
        if not exchanges and not faults:
            faults.append("the customer said nothing")
        return exchanges, faults

    def _run_turn(self, message: str, customer: str, thread: str) -> Reply:
        self._replies.append(self._container.turns.take(message, customer, thread))
        return self._replies[-1]


def _faults(scenario: Scenario, text: str, replies: Sequence[Reply]) -> Iterator[str]:
    """Yield each way in which the replies fail the scenario's checks."""
    yield from (
        f"it does not say {' or '.join(map(repr, group))}" for group in _missing(text, scenario)
    )
    yield from (f"it says {phrase!r}" for phrase in _unwanted(text, scenario))
    called = [use.name for reply in replies for use in reply.tools]
    yield from (f"{name} was not called" for name in scenario.tools or () if name not in called)
    if scenario.tools == [] and called:
        yield f"{called[0]} was called"
    if replies and scenario.pending not in (None, replies[-1].pending is not None):
        yield "no change is pending" if scenario.pending else "a change is pending"


def _judge(model: ChatModel, criterion: str, exchanges: Sequence[Exchange]) -> list[str]:
    """Have the model judge the conversation by `criterion`. Return the fault, or an empty list."""
    conversation = [
        {"customer": message, "tools": [asdict(use) for use in reply.tools], "agent": reply.text}
        for message, reply in exchanges
    ]
    case = HumanMessage(prompt_json({"criterion": criterion, "conversation": conversation}))
    try:
        verdict = JsonModel(model.client, model.room).ask([SystemMessage(_JUDGE), case], Verdict)
    except Exception as error:
        return [_failure(model, "the judge", error)]
    return [] if verdict.passed else [f"the judge: {verdict.reason}"]


def _failure(model: ChatModel, role: str, error: Exception) -> str:
    """Describe a model's error as a fault. An error in the settings is raised instead."""
    mistake = error if isinstance(error, SettingsError) else model.misconfiguration(error)
    if mistake:
        raise mistake from None
    return f"{role} failed: {one_line(error)}"


def _missing(text: str, scenario: Scenario) -> list[list[str]]:
    """Return the groups in `scenario.has` of which the text holds no phrase."""
    return [group for group in scenario.has if not any(contains(text, wanted) for wanted in group)]


def _unwanted(text: str, scenario: Scenario) -> list[str]:
    """Return the phrases in `scenario.lacks` that the text holds."""
    return [unwanted for unwanted in scenario.lacks if contains(text, unwanted)]


def _score(results: Sequence[Result]) -> dict[str, Any]:
    passed = sum(result.passed for result in results)
    return {"passed": passed, "total": len(results), "rate": passed / len(results)}
