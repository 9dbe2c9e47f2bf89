"""What an action is: something that the model proposes, the customer confirms, and code does once.

An action knows its own arguments, rules and words. `changes.py` gives every action the same
guarantees: it is checked when it is proposed and again at the yes, done at most once, and audited.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel

from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Traits
from regulars.shop.actions.money.promises import Reservation
from regulars.shop.actions.proposals import Proposal, Transfer
from regulars.shop.actions.wording import Refusal, Wording
from regulars.shop.orders.shop import Line, Order

A = TypeVar("A", bound=BaseModel)


@dataclass(frozen=True)
class Case(Generic[A]):
    """A proposal with its arguments read, and its order as it is now, if it concerns one.

    `earlier` are the other changes to that order which are made, or are still to be. `closed` are
    requests whose tickets staff closed with no decision, so they may have been made.
    """

    proposal: Proposal
    arguments: A
    subject: Order | None = None
    earlier: Sequence[Proposal] = field(default=(), repr=False)
    closed: Sequence[Proposal] = field(default=(), repr=False)

    @property
    def id(self) -> str:
        return self.proposal.id

    @property
    def customer_id(self) -> str:
        return self.proposal.owner

    @property
    def order(self) -> Order:
        if self.subject is None:
            raise AttributeError(f"{self.proposal.kind} has no order: it takes no order_id.")
        return self.subject

    @property
    def lines(self) -> tuple[Line, ...]:
        return self.proposal.lines

    def cleaned(self, lines: Sequence[Line] = (), **values: object) -> Self:
        """This case with other values for some arguments, and with the units that it concerns."""
        arguments = self.arguments.model_copy(update=values)
        stored = arguments.model_dump(mode="json", exclude={"order_id"}, exclude_none=True)
        proposal = replace(self.proposal, arguments=stored, lines=tuple(lines))
        return replace(self, proposal=proposal, arguments=arguments)


class RejectedError(Exception):
    """A call that cannot even be proposed. `result` tells the model why."""

    def __init__(self, result: ToolResult) -> None:
        super().__init__(result.text)
        self.result = result

    @classmethod
    def of(cls, error: str, detail: str, **facts: object) -> Self:
        return cls(ToolResult.of(error=error, detail=detail, **facts))


class Action(Generic[A]):
    """One kind of change. With no `apply` of its own, it goes to staff as a request."""

    kind: str
    """Its name in the audit record and in the shop's rules. It is stored, so it never changes."""
    arguments: type[A]
    """The tool's schema, whose docstring describes the tool. An `order_id` must be the caller's."""
    question: str | Mapping[str, str]
    """What a yes will do, for all or by language, with `{name}` for an argument."""
    done: str | Mapping[str, str]

    needs_yes = True
    for_guests = False
    repeatable = False
    """Whether doing it twice is harmless. If so, it is simply done again after a kill."""
    ends_the_order = False
    """Whether an open matter about its order is settled once it is done."""
    supersedes = False
    """Whether asking for it again corrects the earlier request, rather than adding to it."""

    @property
    def tool(self) -> str:
        """The name of the tool that is made for it. It is empty if another tool proposes it."""
        return self.kind

    @property
    def tool_traits(self) -> Traits:
        """When its tool is offered, and when that gives way. By default always, and never."""
        return Traits()

    @property
    def concerns(self) -> str:
        """What it alters. Two changes to the same thing are never under way side by side."""
        return self.kind

    @cached_property
    def wording(self) -> Wording:
        return Wording.of_a_host(self.question, self.done)

    def admit(self, case: Case[A]) -> Case[A]:
        """The case as it is to be stored, or `RejectedError` if its arguments make no sense."""
        return case.cleaned()

    def refusal(self, case: Case[A]) -> Refusal | str | Mapping[str, str] | None:
        """Why it may not be done now, if so. This is asked at the proposal and at the yes."""
        return None

    def money(self, case: Case[A]) -> Sequence[Transfer]:
        """What it would charge and refund."""
        return ()

    def reserves(self, case: Case[A]) -> Sequence[Reservation]:
        """What it would take from stock."""
        return ()

    def is_direct(self, case: Case[A]) -> bool:
        """Whether `apply` can do it. If not, it goes to staff as a request."""
        return type(self).apply is not Action.apply

    def before(self, case: Case[A]) -> dict[str, Any]:
        """How things stand as it is proposed, in JSON: for the question and the audit record."""
        shown = {"status", "items", "total", "currency", "address", "company"}
        if case.subject is None:
            return {}
        units = sum(line.item.quantity for line in case.lines)
        is_a_part = 0 < units < sum(item.quantity for item in case.order.items)
        labels = [Line(item=item).label for item in case.order.items]
        return case.order.model_dump(mode="json", include=shown) | {
            "labels": labels,
            "is_a_part": is_a_part,
        }

    def apply(self, case: Case[A]) -> None:
        """Do it. After any error but `ChangeRefusedError`, the outcome is unknown."""
        raise NotImplementedError

    def took_effect(self, case: Case[A]) -> bool:
        """Whether it shows as done, whoever did it. This settles an unknown outcome."""
        return False
