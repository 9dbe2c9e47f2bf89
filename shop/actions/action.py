"""The base class for actions: changes that the model proposes and the customer confirms.

An action defines its own arguments, rules and wording. `changes.py` gives every action the same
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
from regulars.shop.actions.wording.hosts import HostWording
from regulars.shop.orders.shop import Line, Order

A = TypeVar("A", bound=BaseModel)


@dataclass(frozen=True)
class Case(Generic[A]):
    """What an action's methods work on: a proposal, its parsed arguments and its order."""

    proposal: Proposal
    arguments: A
    order_if_any: Order | None = None
    """The order as it is now, or None if the action takes no order. See also `order`."""
    earlier_changes: Sequence[Proposal] = field(default=(), repr=False)
    """The other changes to that order which have been made, or are still to be made."""
    closed_requests: Sequence[Proposal] = field(default=(), repr=False)
    """Requests whose tickets staff closed with no decision, so they may have been carried out."""

    @property
    def id(self) -> str:
        return self.proposal.id

    @property
    def customer_id(self) -> str:
        return self.proposal.owner

    @property
    def order(self) -> Order:
        """The order as it is now. Raises `AttributeError` if the action takes no order."""
        if self.order_if_any is None:
            raise AttributeError(f"{self.proposal.kind} has no order: it takes no order_id.")
        return self.order_if_any

    @property
    def lines(self) -> tuple[Line, ...]:
        """The units of the order that the proposal covers."""
        return self.proposal.lines

    def with_arguments(self, lines: Sequence[Line] = (), **values: object) -> Self:
        """Return the case ready to store, with `values` replacing some arguments.

        The arguments are copied into the proposal, along with the `lines` that it covers.
        """
        arguments = self.arguments.model_copy(update=values)
        stored = arguments.model_dump(mode="json", exclude={"order_id"}, exclude_none=True)
        proposal = replace(self.proposal, arguments=stored, lines=tuple(lines))
        return replace(self, proposal=proposal, arguments=arguments)


class RejectedError(Exception):
    """Raised for a tool call that cannot be proposed at all. `result` tells the model why."""

    def __init__(self, result: ToolResult) -> None:
        super().__init__(result.text)
        self.result = result

    @classmethod
    def of(cls, error: str, detail: str, **details: object) -> Self:
        """Build the error from a short code, advice for the model and any further values."""
        return cls(ToolResult.of(error=error, detail=detail, **details))


class Action(Generic[A]):
    """One kind of change, such as cancelling an order.

    A subclass that does not override `apply` is sent to staff as a request.
    """

    kind: str
    """The action's name in the audit record and the shop's rules. Stored, so never change it."""
    arguments: type[A]
    """The tool's schema, whose docstring describes the tool. An `order_id` must be the caller's."""
    question: str | Mapping[str, str]
    """The confirmation question: a string, or one by language. `{name}` inserts an argument."""
    done: str | Mapping[str, str]
    """What the customer is told once the action is done, in the same format as `question`."""

    needs_yes = True
    """Whether the customer must confirm it first."""
    for_guests = False
    """Whether a guest may ask for it."""
    repeatable = False
    """Whether doing it twice is harmless. If so, it is simply retried after a crash."""
    ends_the_order = False
    """Whether the action finishes the order, as cancelling does.

    It then conflicts with other changes to the order, and resolves open issues about it.
    """
    only_before_shipping = False
    """Whether it is for orders that have not shipped, so that no warning later says it is lost."""
    supersedes = False
    """Whether asking for it again corrects the earlier request, rather than adding to it."""

    @property
    def tool(self) -> str:
        """The name of the tool generated for the action, or "" if another tool proposes it."""
        return self.kind

    @property
    def tool_traits(self) -> Traits:
        """The traits of that tool. By default it is always offered, and never dropped."""
        return Traits()

    @property
    def concerns(self) -> str:
        """A name for what the action alters. Two changes to one thing are never pending at once."""
        return self.kind

    @cached_property
    def wording(self) -> Wording:
        """The texts that the customer is shown about this action."""
        return HostWording(self.question, self.done)

    def resolve_arguments(self, case: Case[A]) -> Case[A]:
        """Validate and normalise the arguments, and return the case to store.

        Raises `RejectedError` if the arguments make no sense.
        """
        return case.with_arguments()

    def refusal(self, case: Case[A]) -> Refusal | str | Mapping[str, str] | None:
        """Return why the action is not allowed now, or None. Checked at proposal and at the yes."""
        return None

    def transfers(self, case: Case[A]) -> Sequence[Transfer]:
        """Return the charges and refunds that the action would make."""
        return ()

    def stock_to_reserve(self, case: Case[A]) -> Sequence[Reservation]:
        """Return what the action would take from stock."""
        return ()

    def can_apply_directly(self, case: Case[A]) -> bool:
        """Whether `apply` can carry out this case. If not, it goes to staff as a request."""
        return type(self).apply is not Action.apply

    def snapshot_before(self, case: Case[A]) -> dict[str, Any]:
        """Return a JSON snapshot of what the change will alter, to store in `Proposal.before`.

        The question and the audit record show it, and `took_effect` compares with it.
        """
        order_fields = {"status", "items", "total", "currency", "address", "company"}
        if case.order_if_any is None:
            return {}
        units = sum(line.item.quantity for line in case.lines)
        is_part_of_order = 0 < units < sum(item.quantity for item in case.order.items)
        snapshot = case.order.model_dump(mode="json", include=order_fields)
        return snapshot | {"is_a_part": is_part_of_order}

    def apply(self, case: Case[A]) -> None:
        """Make the change. After any error but `ChangeRefusedError`, the outcome is unknown."""
        raise NotImplementedError

    def took_effect(self, case: Case[A]) -> bool:
        """Whether the records show the change, whoever made it. This settles an unknown outcome."""
        return False
