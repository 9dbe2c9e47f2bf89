"""What an action is: something that the model proposes, the customer confirms, and code does once.

An action knows its own arguments, rules and words. `changes.py` gives every action the same
guarantees: it is checked when it is proposed and again at the yes, done at most once, and audited.
"""

from dataclasses import dataclass, field
from typing import Any, Generic, Protocol, TypeVar

from pydantic import BaseModel, ConfigDict

from regulars.tools.actions.proposals import Proposal
from regulars.tools.actions.wording import Wording
from regulars.tools.caller import Caller
from regulars.tools.orders.shop import Order


class Arguments(BaseModel):
    """What the model passes to an action's tool, and what is stored once it has been admitted.

    A subclass's docstring is the tool's description. `address`, `items` and `reason` must have the
    types that they have in `Change`, and two requests that differ only in `reason` are the same.
    """

    model_config = ConfigDict(frozen=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **options: Any) -> None:
        if taken := sorted(cls.model_fields.keys() & {"id", "kind", "before", "direct", "runtime"}):
            raise TypeError(f"{cls.__name__} cannot have an argument {taken[0]!r}: it is taken.")


A = TypeVar("A", bound=Arguments)
Subject = TypeVar("Subject", bound=Order | None)


@dataclass(frozen=True)
class Case(Generic[A, Subject]):
    """A proposal with its arguments read, and with its order as it is now, if it concerns one."""

    proposal: Proposal
    arguments: A
    order: Subject


@dataclass(frozen=True)
class Refusal:
    """Why the rules forbid a change: a refusal of the action's wording, and facts for the model."""

    reason: str
    facts: dict[str, object] = field(default_factory=dict)


class RejectedError(Exception):
    """A call that cannot even be proposed. Its argument is the tool's result, for the model."""


class Action(Protocol[A, Subject]):
    kind: str
    """Its name in the audit record. It is stored, so it never changes."""
    tool: str
    """The name of the tool that is made for it. It is empty if another tool proposes it."""
    arguments: type[A]
    wording: Wording
    repeatable: bool
    """Whether doing it twice is harmless. If so, it is simply done again after a kill."""
    ends_the_order: bool
    """Whether an open matter about its order is settled once it is done."""

    def admit(self, caller: Caller, arguments: A) -> tuple[A, Subject]:
        """The cleaned arguments and their order, or `RejectedError` if the caller may not ask."""

    def refusal(self, case: Case[A, Subject]) -> Refusal | None:
        """Why it may not be done now, if so. This is asked at the proposal and at the yes."""

    def is_direct(self, case: Case[A, Subject]) -> bool:
        """Whether `apply` can do it. If not, it goes to staff as a request."""

    def before(self, case: Case[A, Subject]) -> dict[str, Any]:
        """How things stand as it is proposed, in JSON: for the question and the audit record."""

    def apply(self, case: Case[A, Subject]) -> None:
        """Do it. After any error but `ChangeRefusedError`, the outcome is unknown."""

    def took_effect(self, case: Case[A, Subject]) -> bool:
        """Whether it shows as done, whoever did it. This settles an unknown outcome."""
