"""Proposed changes in SQL. A row is consumed once, and stays as the audit record."""

from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, Literal

from pydantic import ConfigDict
from sqlalchemy import Select, delete, insert, select, update

from regulars.storage.database.engine import rows_by
from regulars.storage.database.tables import changes
from regulars.storage.home import Home
from regulars.tools.orders.shop import CHANGE_KINDS, Change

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
CONFIRMED = ("done", "requested", *UNSETTLED)


class OtherChange(Change):
    """A change of a kind that hosts' shops do not know, with whatever fields its action has."""

    model_config = ConfigDict(extra="allow")

    kind: str  # type: ignore[assignment]


@dataclass(frozen=True)
class Proposal:
    """One use of an action, from when a tool proposes it.

    `arguments` are the action's, in JSON, less the order's id, which is empty if there is none.
    `before` is how things stood as the customer was asked. A `direct` change is made by its
    action; any other goes to staff.
    """

    id: str
    kind: str
    order_id: str
    owner: str
    thread_id: str
    proposed_at: datetime
    arguments: dict[str, Any] = field(default_factory=dict)
    before: dict[str, Any] = field(default_factory=dict)
    direct: bool = False
    state: State = "proposed"
    refusal: str | None = None
    ticket: int | None = None
    answered_at: datetime | None = None

    @property
    def change(self) -> Change:
        """The proposal as shops and callers see it."""
        fields = {"id": self.id, "kind": self.kind, "order_id": self.order_id} | self.arguments
        return (Change if self.kind in CHANGE_KINDS else OtherChange).model_validate(fields)

    @property
    def substance(self) -> dict[str, Any]:
        """What is asked for. Two proposals that differ only in their reason ask for the same."""
        fields = self.change.model_dump(exclude={"id", "reason"})
        return {name: value for name, value in fields.items() if value}


_PLAIN = [name for name in Proposal.__dataclass_fields__ if name in changes.c]


class Proposals:
    def __init__(self, home: Home) -> None:
        self._home = home

    def add(self, proposal: Proposal) -> None:
        row = {name: getattr(proposal, name) for name in _PLAIN}
        words = proposal.arguments | {"before": proposal.before}
        with self._home.locks.hold("tickets", proposal.owner):
            sealed = self._home.vault.seal(proposal.owner, words)
            with self._home.database.begin() as connection:
                connection.execute(insert(changes).values(row | {"sealed": sealed}))

    def move(self, proposal: Proposal, state: State, **values: object) -> Proposal:
        """Move it to `state`, unless someone else has moved it, and return it as it then is."""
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

    def await_answer(self, thread_id: str) -> bool:
        """Whether any of the thread's is unanswered. Every turn asks, so nothing is decrypted."""
        with self._home.database.connect() as connection:
            rows = connection.execute(rows_by(changes.c.thread_id), {"value": thread_id}).all()
        return any(row.state in UNANSWERED for row in rows)

    def erase(self, owner: str) -> int:
        """Delete the customer's, and count the confirmed ones, which stay with no words or name."""
        theirs = changes.c.owner == owner
        happened = changes.c.state.in_(CONFIRMED) & (changes.c.order_id != "")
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
        arguments = {name: value for name, value in words.items() if value is not None}
        return Proposal(arguments=arguments, before=before, **{name: row[name] for name in _PLAIN})
