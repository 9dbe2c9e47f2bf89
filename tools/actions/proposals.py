"""Proposed changes in SQL. A row is consumed once, and stays as the audit record."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from sqlalchemy import Select, delete, insert, select, update

from regulars.storage.database.engine import rows_by
from regulars.storage.database.tables import changes
from regulars.storage.home import Home
from regulars.tools.actions.rules import Refusal
from regulars.tools.orders.shop import Change

State = Literal[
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


class ForgetEverything(Change):
    """It is confirmed as a change to an order is, but no shop ever sees it."""

    kind: Literal["forget"] = "forget"  # type: ignore[assignment]
    order_id: str = ""


@dataclass(frozen=True)
class Proposal:
    """A `direct` change is made in the shop; any other goes to staff. `before` is the order as
    the customer was shown it."""

    change: Change
    before: dict[str, Any]
    owner: str
    thread_id: str
    direct: bool
    proposed_at: datetime
    state: State = "proposed"
    refusal: Refusal | None = None
    ticket: int | None = None
    answered_at: datetime | None = None

    @property
    def id(self) -> str:
        return self.change.id


_PLAIN = [name for name in Proposal.__dataclass_fields__ if name in changes.c]


class Proposals:
    def __init__(self, home: Home) -> None:
        self._home = home

    def add(self, proposal: Proposal) -> None:
        change = proposal.change
        words = change.model_dump(mode="json", include={"address", "reason", "items"})
        row = {name: getattr(proposal, name) for name in _PLAIN}
        row |= change.model_dump(include={"id", "kind", "order_id"})
        with self._home.locks.hold("tickets", proposal.owner):
            sealed = self._home.vault.seal(proposal.owner, words | {"before": proposal.before})
            with self._home.database.begin() as connection:
                connection.execute(insert(changes).values(row | {"sealed": sealed}))

    def move(self, proposal: Proposal, state: State, **values: object) -> Proposal:
        self.claim(proposal, state, **values)
        return self.get(proposal.id) or proposal

    def claim(self, proposal: Proposal, state: State, **values: object) -> bool:
        """Whether it was this call that moved it from the state in which it was read."""
        this = (changes.c.id == proposal.id) & (changes.c.state == proposal.state)
        with self._home.database.begin() as connection:
            moved = connection.execute(update(changes).where(this).values(state=state, **values))
            return bool(moved.rowcount)

    def get(self, proposal_id: str) -> Proposal | None:
        return next(iter(self._read(rows_by(changes.c.id), proposal_id)), None)

    def of(self, owner: str) -> list[Proposal]:
        return self._read(rows_by(changes.c.owner), owner)

    def on(self, order_id: str | None = None) -> list[Proposal]:
        return self._read(rows_by(changes.c.order_id) if order_id else select(changes), order_id)

    def erase(self, owner: str) -> int:
        """The record of a confirmed change stays, without its words or who asked for it."""
        theirs = changes.c.owner == owner
        happened = changes.c.state.in_(("done", "requested", *UNSETTLED)) & (
            changes.c.order_id != ""
        )
        with self._home.database.begin() as connection:
            connection.execute(delete(changes).where(theirs, ~happened))
            nameless = update(changes).where(theirs).values(owner="", thread_id="", sealed={})
            return connection.execute(nameless).rowcount

    def _read(self, query: Select[Any], value: str | None) -> list[Proposal]:
        with self._home.database.connect() as connection:
            rows = connection.execute(query, {"value": value}).mappings().all()
        return sorted(map(self._proposal, rows), key=lambda proposal: proposal.proposed_at)

    def _proposal(self, row: Any) -> Proposal:
        words = self._home.vault.unseal(row["owner"], row["sealed"]) if row["sealed"] else {}
        before = words.pop("before", {})
        shape = ForgetEverything if row["kind"] == "forget" else Change
        change = shape(id=row["id"], kind=row["kind"], order_id=row["order_id"], **words)
        return Proposal(change, before, **{name: row[name] for name in _PLAIN})
