"""Proposed changes and their SQL table. A row is acted on once, and stays as the audit record."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from typing import Any, Literal

from sqlalchemy import Column, delete, func, insert, select, update

from regulars.shop.actions.money.promises import RETURN_KINDS, Promise, promise_of
from regulars.shop.orders.shop import Change, FrozenModel, Line, Payment, PaymentKind
from regulars.storage.database.compiled_query import Row
from regulars.storage.database.tables import changes
from regulars.storage.home import Home
from regulars.text.locales import Translations
from regulars.text.masking import MASK, secrets_pattern

ProposalState = Literal[
    "proposed",  # by a tool, and not yet put to the customer
    "asked",  # the customer has been asked to confirm
    "declined",
    "expired",
    "confirmed",  # the customer said yes, and it is being carried out
    "done",
    "requested",  # passed to staff in a ticket
    "refused",
    "unknown",  # the shop may or may not have made it
]
UNANSWERED = ("proposed", "asked")
UNSETTLED = ("confirmed", "unknown")
"""The states of a confirmed change whose outcome is not known yet."""
CONFIRMED = ("done", "requested", *UNSETTLED)
"""The states of a change that the customer confirmed and that nobody refused."""
BY_STAFF = "by_staff"
"""The `refusal` of a request that staff declined."""


RESERVED_ARGUMENT_NAMES = (
    *("id", "kind", "customer_id", "before", "direct", "lines", "money", "payments", "refunds"),
    *("runtime", "config"),
)
"""Names that a proposal, its `Change` or its tool already uses, so no argument may have one."""


class Transfer(FrozenModel):
    """Money that a change moves."""

    direction: Literal["charge", "refund", "difference", "due"]
    """"difference" may be a charge or a refund. "due" is the new total of an unpaid order."""
    amount: Decimal | None
    """None if the shop is to work it out."""
    currency: str | None = None
    fee: Decimal | None = None
    """A return fee. It is off `amount` already, or is still to be taken off if there is none."""
    at_most: bool = False
    """Whether `amount` is only an upper limit."""
    needs_staff: bool = False
    """Whether the records leave the amount in doubt, so that staff must decide it."""
    method: str | None = None
    """The id of a saved payment method."""
    name: str | None = None
    """The method's display name. With no `method` or `name`, it is however the order was paid."""
    kind: PaymentKind | None = None
    is_original: bool = True
    """Whether this method paid for the order."""
    within: dict[str, str] | None = None
    """The shop's text on how soon a refund arrives, by language."""


@dataclass(frozen=True)
class Proposal:
    """One use of an action, from the tool call that proposes it to its outcome."""

    id: str
    kind: str
    order_id: str
    """Empty if the action concerns no order."""
    owner: str
    thread_id: str
    proposed_at: datetime
    arguments: dict[str, Any] = field(default_factory=dict)
    """The action's arguments as JSON, without the order's id."""
    before: dict[str, Any] = field(default_factory=dict)
    """A snapshot of the order or account when the customer was asked."""
    lines: tuple[Line, ...] = ()
    """The units concerned. Empty in storage format 1."""
    money: tuple[Transfer, ...] | None = None
    """The transfers that the customer was shown. None in storage format 1."""
    direct: bool = False
    """Whether the action makes the change itself. If not, it goes to staff."""
    state: ProposalState = "proposed"
    refusal: str | None = None
    """The code of the reason why it was refused."""
    ticket: int | None = None
    """The number of the ticket that passed it to staff."""
    answered_at: datetime | None = None
    asked_in: str | None = None
    """The id of the turn that asked the customer to confirm it."""
    promise: Promise | None = None
    """What later changes must allow for. It is kept when the customer is erased."""
    done_at: datetime | None = None

    @property
    def change(self) -> Change:
        """The proposal as a `Change`, which is what shops and hosts see."""
        identity = {
            "id": self.id,
            "kind": self.kind,
            "order_id": self.order_id,
            "lines": self.lines,
        }
        money = {"payments": self._payments("charge"), "refunds": self._payments("refund")}
        fees = [transfer.fee for transfer in self.money or () if transfer.fee]
        fee = {"return_fee": sum(fees)} if fees else {}
        return Change.model_validate(
            self.arguments | identity | money | fee | {"customer_id": self.owner}
        )

    @property
    def reference(self) -> str:
        """The short id by which a ticket's note names the proposal."""
        return self.id[:8]

    @property
    def shown(self) -> dict[str, Any]:
        """The change as JSON, leaving out `lines`, `payments` and `refunds` when they are empty."""
        unused = [
            name for name in ("lines", "payments", "refunds") if not getattr(self.change, name)
        ]
        return self.change.model_dump(mode="json", exclude={"customer_id", *unused})

    @property
    def request_summary(self) -> dict[str, Any]:
        """What is requested, without the reason. Equal for two proposals that ask for the same."""
        units = {"items": [line.label for line in self.lines]} if self.lines else {}
        fields = {"kind": self.kind, "order_id": self.order_id} | self.arguments | units
        return {name: value for name, value in fields.items() if value and name != "reason"}

    def _payments(self, direction: str) -> list[Payment]:
        """Return the exact charges or refunds. They are `pending` if goods must come back first."""
        is_pending = self.kind in RETURN_KINDS
        return [
            Payment(
                amount=transfer.amount, method=transfer.method or transfer.name, pending=is_pending
            )
            for transfer in self.money or ()
            if transfer.direction == direction
            and transfer.amount is not None
            and not transfer.at_most
        ]


_UNENCRYPTED_FIELDS = [
    name for name in Proposal.__dataclass_fields__ if name in changes.c and name != "promise"
]
_ALL = select(changes)
_ASKED_IN = "_asked_in"  # a name that no action's argument can have


class Proposals:
    """The table of proposals. Their details are encrypted under the customer's key."""

    def __init__(self, home: Home) -> None:
        self._home = home

    def add(self, proposal: Proposal) -> None:
        row = {name: getattr(proposal, name) for name in _UNENCRYPTED_FIELDS}
        row["promise"] = _promise_json(proposal.promise)
        with self._home.locks.hold("tickets", proposal.owner):
            row["sealed"] = self._sealed(proposal)
            with self._home.database.begin() as connection:
                connection.execute(insert(changes).values(row))

    def ask(self, proposal: Proposal, turn: str) -> None:
        """Mark the proposal as put to the customer in the reply `turn`."""
        with self._home.locks.hold("tickets", proposal.owner):
            self.claim(proposal, "asked", sealed=self._sealed(replace(proposal, asked_in=turn)))

    def refuse(self, proposal: Proposal, reason: str, why: Translations) -> Proposal:
        """Refuse a proposal as it is confirmed.

        The explanation is stored with it, because the rule that gave it may change.
        """
        explained = replace(proposal, before=proposal.before | {"why": why})
        with self._home.locks.hold("tickets", proposal.owner):
            values = {"refusal": reason, "answered_at": self._home.clock()}
            return self.move(proposal, "refused", sealed=self._sealed(explained), **values)

    def move(self, proposal: Proposal, state: ProposalState, **values: object) -> Proposal:
        """Try to move the proposal to `state`, as `claim` does, and return it as it now stands."""
        self.claim(proposal, state, **values)
        return self.get(proposal.id) or proposal

    def claim(self, proposal: Proposal, state: ProposalState, **values: object) -> bool:
        """Move the proposal to `state` by compare-and-swap, and return whether this call did.

        It fails if the stored state is no longer `proposal.state`. `values` are other columns to
        set.
        """
        unchanged = (changes.c.id == proposal.id) & (changes.c.state == proposal.state)
        if state == "confirmed":
            values["promise"] = _promise_json(proposal.promise)
        if state == "done":
            values["done_at"] = self._home.clock()
        with self._home.database.begin() as connection:
            moved = connection.execute(
                update(changes).where(unchanged).values(state=state, **values)
            )
            return bool(moved.rowcount)

    def get(self, proposal_id: str) -> Proposal | None:
        return next(iter(self._read_by(changes.c.id, proposal_id)), None)

    def of(self, owner: str) -> list[Proposal]:
        """Return the owner's proposals, oldest first."""
        return self._read_by(changes.c.owner, owner)

    def on(self, order_id: str | None = None) -> list[Proposal]:
        """Return the proposals on one order, or all of them, oldest first."""
        if order_id:
            return self._read_by(changes.c.order_id, order_id)
        return self._oldest_first(self._home.database.read(_ALL))

    def confirmed(self, kinds: Sequence[str], done_since: datetime) -> list[Proposal]:
        """Return all customers' changes of these kinds that are under way or done since then."""
        is_recent = func.coalesce(changes.c.done_at, changes.c.answered_at) > done_since
        query = _ALL.where(changes.c.kind.in_(kinds), changes.c.state.in_(CONFIRMED))
        with self._home.database.connect() as connection:
            rows = connection.execute(query.where((changes.c.state != "done") | is_recent)).all()
        # Rows with a promise are not decrypted: it is all that is needed of other customers.
        proposals = []
        for row in rows:
            fields = row._asdict()
            if row.promise is not None:
                fields["sealed"] = {}
            proposals.append(self._from_row(fields))
        return proposals

    def has_unanswered(self, thread_id: str) -> bool:
        """Whether the thread has an unanswered proposal. Runs every turn, so no decrypting."""
        rows = self._home.database.rows_by(changes.c.thread_id, thread_id)
        return any(row.state in UNANSWERED for row in rows)

    def asked_ids(self, thread_id: str) -> list[str]:
        """Return the ids of the thread's proposals that were asked and not declined."""
        rows = self._home.database.rows_by(changes.c.thread_id, thread_id)
        return [row.id for row in rows if row.state not in ("proposed", "declined")]

    def mask(self, owner: str, secrets: Sequence[str]) -> None:
        """Mask, in the reasons given for the owner's changes, secrets that were found later.

        The other arguments say what is to be done, so they stay as the customer was shown them.
        """
        pattern = secrets_pattern(secrets)
        self._rewrite_reasons(owner, lambda reason: pattern.sub(MASK, reason))

    def forget(self, owner: str, cut: Callable[[str], str]) -> None:
        """Remove forgotten text from the reasons given for the owner's changes."""
        self._rewrite_reasons(owner, cut)

    def _rewrite_reasons(self, owner: str, rewrite: Callable[[str], str]) -> None:
        with self._home.locks.hold("tickets", owner):
            for proposal in self.of(owner):
                reason = proposal.arguments.get("reason")
                if isinstance(reason, str) and (new_reason := rewrite(reason)) != reason:
                    arguments = proposal.arguments | {"reason": new_reason}
                    sealed = self._sealed(replace(proposal, arguments=arguments))
                    with self._home.database.begin() as connection:
                        row = update(changes).where(changes.c.id == proposal.id)
                        connection.execute(row.values(sealed=sealed))

    def erase(self, owner: str) -> int:
        """Erase the customer's proposals, and return how many remain in anonymous form.

        Confirmed changes to orders remain, with their promise but no owner, thread or text. The
        rest are deleted.
        """
        is_owned = changes.c.owner == owner
        happened = changes.c.state.in_(CONFIRMED) & (changes.c.order_id != "")
        without_promise = [p for p in self.of(owner) if p.promise is None]
        with self._home.database.begin() as connection:
            for proposal in without_promise:
                promise = _promise_json(promise_of(proposal))
                connection.execute(
                    update(changes).filter_by(id=proposal.id).values(promise=promise)
                )
            connection.execute(delete(changes).where(is_owned, ~happened))
            anonymize = update(changes).where(is_owned).values(owner="", thread_id="", sealed={})
            return connection.execute(anonymize).rowcount

    def _read_by(self, column: Column[Any], value: str) -> list[Proposal]:
        return self._oldest_first(self._home.database.rows_by(column, value))

    def _oldest_first(self, rows: Sequence[Row]) -> list[Proposal]:
        found = (self._from_row(row._asdict()) for row in rows)
        return sorted(found, key=lambda proposal: proposal.proposed_at)

    def _sealed(self, proposal: Proposal) -> dict[str, Any]:
        """Encrypt the proposal's details for the `sealed` column."""
        details = proposal.arguments | {
            "before": proposal.before,
            "lines": [line.model_dump(mode="json") for line in proposal.lines],
            "money": [transfer.model_dump(mode="json") for transfer in proposal.money or ()],
            _ASKED_IN: proposal.asked_in,
        }
        return self._home.vault.seal(proposal.owner, details)

    def _from_row(self, row: Any) -> Proposal:
        details = self._home.vault.unseal(row["owner"], row["sealed"]) if row["sealed"] else {}
        before = details.pop("before", {})
        lines = details.pop("lines", ())
        money = details.pop("money", None)
        asked_in = details.pop(_ASKED_IN, None)
        currency = {"currency": before.get("currency")}
        return Proposal(
            arguments={name: value for name, value in details.items() if value is not None},
            before=before,
            lines=tuple(map(Line.model_validate, lines)),
            money=None if money is None else tuple(Transfer(**currency | one) for one in money),
            asked_in=asked_in,
            promise=None if row["promise"] is None else Promise.model_validate(row["promise"]),
            **{name: row[name] for name in _UNENCRYPTED_FIELDS},
        )


def _promise_json(promise: Promise | None) -> dict[str, Any] | None:
    return None if promise is None else promise.model_dump(mode="json", exclude_defaults=True)
