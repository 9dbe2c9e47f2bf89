"""Proposed changes in SQL. A row is consumed once, and stays as the audit record."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal

from sqlalchemy import Column, delete, func, insert, select, update

from regulars.shop.actions.money.promises import GOING_BACK, Promise, promise_of
from regulars.shop.orders.shop import Change, Line, Payment, PaymentKind, Value
from regulars.storage.database.reads import Row
from regulars.storage.database.tables import changes
from regulars.storage.home import Home
from regulars.text.words import Language

ProposalState = Literal[
    "proposed",  # by a tool
    "asked",  # of the customer
    "declined",
    "expired",
    "confirmed",  # and being carried out
    "done",
    "requested",  # of staff, in a ticket
    "refused",
    "unknown",
]
UNANSWERED = ("proposed", "asked")
UNSETTLED = ("confirmed", "unknown")
CONFIRMED = ("done", "requested", *UNSETTLED)
BY_STAFF = "by_staff"
"""The refusal of a request that staff have declined."""


OUR_NAMES = (
    *("id", "kind", "customer_id", "before", "direct", "lines", "money", "payments", "refunds"),
    *("runtime", "config"),
)
"""What a proposal, its `Change` or its tool has of its own, so no argument can be called so."""


class Transfer(Value):
    """Money that a change moves, or for an unpaid order what is then `due`.

    An `amount` of None is for the shop to work out, and one that is `at_most` a ceiling. `method`
    is the id of one on file. With no `name` either, it is however the order was paid. `within`
    is how soon a refund arrives. One that `needs_staff` has no amount because the records leave
    it in doubt.
    """

    direction: Literal["charge", "refund", "difference", "due"]
    amount: Decimal | None
    currency: str | None = None
    at_most: bool = False
    needs_staff: bool = False
    method: str | None = None
    name: str | None = None
    kind: PaymentKind | None = None
    is_original: bool = True
    within: dict[Language, str] | None = None


@dataclass(frozen=True)
class Proposal:
    """One use of an action, from when a tool proposes it.

    `arguments` are the action's, in JSON, less the order's id, which is empty if there is none.
    `before` is how things stood as the customer was asked, `lines` are the units concerned, and
    `money` is what they were told would move. Storage format 1 has neither of the last two. A
    `direct` change is made by its action; any other goes to staff. `asked_in` is the id of the
    turn that put the question. `promise` is what later changes must allow for, and outlives the
    customer's erasure.
    """

    id: str
    kind: str
    order_id: str
    owner: str
    thread_id: str
    proposed_at: datetime
    arguments: dict[str, Any] = field(default_factory=dict)
    before: dict[str, Any] = field(default_factory=dict)
    lines: tuple[Line, ...] = ()
    money: tuple[Transfer, ...] | None = None
    direct: bool = False
    state: ProposalState = "proposed"
    refusal: str | None = None
    ticket: int | None = None
    answered_at: datetime | None = None
    asked_in: str | None = None
    promise: Promise | None = None
    done_at: datetime | None = None

    @property
    def change(self) -> Change:
        """The proposal as shops and callers see it."""
        ours = {"id": self.id, "kind": self.kind, "order_id": self.order_id, "lines": self.lines}
        money = {"payments": self._moved("charge"), "refunds": self._moved("refund")}
        return Change.model_validate(self.arguments | ours | money | {"customer_id": self.owner})

    @property
    def shown(self) -> dict[str, Any]:
        """The change in JSON, with `lines`, `payments` and `refunds` only if it has any."""
        unused = [
            name for name in ("lines", "payments", "refunds") if not getattr(self.change, name)
        ]
        return self.change.model_dump(mode="json", exclude={"customer_id", *unused})

    @property
    def substance(self) -> dict[str, Any]:
        """What is asked for. Two proposals that differ only in their reason ask for the same."""
        units = {"items": [line.label for line in self.lines]} if self.lines else {}
        fields = {"kind": self.kind, "order_id": self.order_id} | self.arguments | units
        return {name: value for name, value in fields.items() if value and name != "reason"}

    def _moved(self, direction: str) -> list[Payment]:
        """Money for goods that are yet to come back is `pending`."""
        waits = self.kind in GOING_BACK
        return [
            Payment(amount=one.amount, method=one.method or one.name, pending=waits)
            for one in self.money or ()
            if one.direction == direction and one.amount is not None and not one.at_most
        ]


_PLAIN = [name for name in Proposal.__dataclass_fields__ if name in changes.c and name != "promise"]
_ALL = select(changes)
_ASKED_IN = "_asked_in"  # a name that no action's argument can have


class Proposals:
    def __init__(self, home: Home) -> None:
        self._home = home

    def add(self, proposal: Proposal) -> None:
        row = {name: getattr(proposal, name) for name in _PLAIN}
        row["promise"] = _stored(proposal.promise)
        with self._home.locks.hold("tickets", proposal.owner):
            row["sealed"] = self._sealed(proposal)
            with self._home.database.begin() as connection:
                connection.execute(insert(changes).values(row))

    def ask(self, proposal: Proposal, turn: str) -> None:
        with self._home.locks.hold("tickets", proposal.owner):
            self.claim(proposal, "asked", sealed=self._sealed(replace(proposal, asked_in=turn)))

    def refuse(self, proposal: Proposal, reason: str, why: Mapping[Language, str]) -> Proposal:
        """Refuse it at the yes, and keep the words, since the rule that gave them may change."""
        explained = replace(proposal, before=proposal.before | {"why": why})
        with self._home.locks.hold("tickets", proposal.owner):
            values = {"refusal": reason, "answered_at": self._home.clock()}
            return self.move(proposal, "refused", sealed=self._sealed(explained), **values)

    def move(self, proposal: Proposal, state: ProposalState, **values: object) -> Proposal:
        """Move it to `state`, unless someone else has moved it, and return it as it then is."""
        self.claim(proposal, state, **values)
        return self.get(proposal.id) or proposal

    def claim(self, proposal: Proposal, state: ProposalState, **values: object) -> bool:
        """Whether it was this call that moved it from the state in which it was read."""
        this = (changes.c.id == proposal.id) & (changes.c.state == proposal.state)
        if state == "confirmed":
            values["promise"] = _stored(proposal.promise)
        if state == "done":
            values["done_at"] = self._home.clock()
        with self._home.database.begin() as connection:
            moved = connection.execute(update(changes).where(this).values(state=state, **values))
            return bool(moved.rowcount)

    def get(self, proposal_id: str) -> Proposal | None:
        return next(iter(self._by(changes.c.id, proposal_id)), None)

    def of(self, owner: str) -> list[Proposal]:
        return self._by(changes.c.owner, owner)

    def on(self, order_id: str | None = None) -> list[Proposal]:
        if order_id:
            return self._by(changes.c.order_id, order_id)
        return self._in_order(self._home.database.read(_ALL))

    def confirmed(self, kinds: Sequence[str], done_since: datetime) -> list[Proposal]:
        """Everybody's of these kinds that are under way, or were done lately."""
        is_recent = func.coalesce(changes.c.done_at, changes.c.answered_at) > done_since
        query = _ALL.where(changes.c.kind.in_(kinds), changes.c.state.in_(CONFIRMED))
        with self._home.database.connect() as connection:
            rows = connection.execute(query.where((changes.c.state != "done") | is_recent)).all()
        # Those with a promise are read without their words, which belong to other customers.
        unread: dict[str, Any] = {"sealed": {}}
        return [
            self._proposal(row._asdict() | ({} if row.promise is None else unread)) for row in rows
        ]

    def await_answer(self, thread_id: str) -> bool:
        """Whether any of the thread's is unanswered. Every turn asks, so nothing is decrypted."""
        rows = self._home.database.rows_by(changes.c.thread_id, thread_id)
        return any(row.state in UNANSWERED for row in rows)

    def asked_ids(self, thread_id: str) -> list[str]:
        """Those of the thread that have been put to the customer, and not declined."""
        rows = self._home.database.rows_by(changes.c.thread_id, thread_id)
        return [row.id for row in rows if row.state not in ("proposed", "declined")]

    def erase(self, owner: str) -> int:
        """Delete the customer's, and count the confirmed ones, which stay with no words or name."""
        theirs = changes.c.owner == owner
        happened = changes.c.state.in_(CONFIRMED) & (changes.c.order_id != "")
        older = [p for p in self.of(owner) if p.promise is None]
        with self._home.database.begin() as connection:
            for proposal in older:
                promise = _stored(promise_of(proposal))
                connection.execute(
                    update(changes).filter_by(id=proposal.id).values(promise=promise)
                )
            connection.execute(delete(changes).where(theirs, ~happened))
            nameless = update(changes).where(theirs).values(owner="", thread_id="", sealed={})
            return connection.execute(nameless).rowcount

    def _by(self, column: Column[Any], value: str) -> list[Proposal]:
        return self._in_order(self._home.database.rows_by(column, value))

    def _in_order(self, rows: Sequence[Row]) -> list[Proposal]:
        found = (self._proposal(row._asdict()) for row in rows)
        return sorted(found, key=lambda proposal: proposal.proposed_at)

    def _sealed(self, proposal: Proposal) -> dict[str, Any]:
        words = proposal.arguments | {
            "before": proposal.before,
            "lines": [line.model_dump(mode="json") for line in proposal.lines],
            "money": [transfer.model_dump(mode="json") for transfer in proposal.money or ()],
            _ASKED_IN: proposal.asked_in,
        }
        return self._home.vault.seal(proposal.owner, words)

    def _proposal(self, row: Any) -> Proposal:
        words = self._home.vault.unseal(row["owner"], row["sealed"]) if row["sealed"] else {}
        before, lines, money, asked_in = (
            words.pop("before", {}),
            words.pop("lines", ()),
            words.pop("money", None),
            words.pop(_ASKED_IN, None),
        )
        currency = {"currency": before.get("currency")}
        return Proposal(
            arguments={name: value for name, value in words.items() if value is not None},
            before=before,
            lines=tuple(map(Line.model_validate, lines)),
            money=None if money is None else tuple(Transfer(**currency | one) for one in money),
            asked_in=asked_in,
            promise=None if row["promise"] is None else Promise.model_validate(row["promise"]),
            **{name: row[name] for name in _PLAIN},
        )


def _stored(promise: Promise | None) -> dict[str, Any] | None:
    return None if promise is None else promise.model_dump(mode="json", exclude_defaults=True)
