"""Tickets in SQL: matters that are passed to the shop's staff, one ticket to a matter."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Select, func, insert, select, update

from regulars.memory.learning.episodes import News
from regulars.memory.service.conversations import ConversationWriter
from regulars.shop.caller import Caller
from regulars.shop.tickets.ticket import FIRST_NUMBER, PHOTO_NOTE, Category, Ticket, same_matter
from regulars.storage.database.reads import Row
from regulars.storage.database.tables import tickets
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.ids import owner_of
from regulars.storage.work.jobs import Job
from regulars.text.masking import MASK, secrets_pattern
from regulars.text.words import references

NOTIFY = "notify"
_SEALED = ("notes", "replies", "closed_on", "is_one_request", "remarks", "faq")
_WEIGHTS = ("question", "request", "complaint")


class Tickets:
    def __init__(self, home: Home, memory: ConversationWriter, *, notify: bool = False) -> None:
        self._memory = memory
        self._home = home
        self._notify = notify

    def of(self, owner: str) -> list[Ticket]:
        return self._opened(self._home.database.rows_by(tickets.c.owner, owner)) if owner else []

    def all(self, *, closed_too: bool = False) -> list[Ticket]:
        return self._where(*([] if closed_too else [tickets.c.status == "open"]))

    def matching(self, query: Select[Any]) -> list[Ticket]:
        """The tickets of a query on their table."""
        return self._read(query)

    def get(self, name: str) -> Ticket:
        digits = re.fullmatch(r"[Tt]?([0-9]{4,9})", name.strip())
        found = self._where(tickets.c.number == int(digits[1]) - FIRST_NUMBER) if digits else []
        if not found:
            raise InputError(f"There is no ticket {name!r}.")
        return found[0]

    def is_open(self, number: int) -> bool:
        return bool(self._where(tickets.c.number == number, tickets.c.status == "open"))

    def open(
        self,
        caller: Caller,
        category: Category,
        note: str,
        order_id: str | None,
        *,
        hand_off: bool = False,
    ) -> tuple[Ticket, bool]:
        """Open a ticket.

        The ticket, and whether it is new. More on an open matter is added to its ticket.
        One that so far has only the matter's photo counts as new.
        """
        now = self._home.clock()
        taken = {"hand_off": "waiting", "waiting_since": now, "thread_id": caller.thread_id}
        values: dict[str, Any] = {**taken, "reached_in": None} if hand_off else {}
        with self._home.locks.hold("tickets", caller.owner):
            free = [
                ticket
                for ticket in self.of(caller.owner)
                if ticket.status == "open"
                and not (
                    hand_off and ticket.holds_thread and ticket.current_thread != caller.thread_id
                )
            ]
            named = (ticket for ticket in free if not hand_off and ticket.id in references(note))
            shared = [ticket for ticket in free if not ticket.is_one_request]
            known = next(named, None) or same_matter(
                shared, caller.thread_id, category, note, order_id
            )
            if known:
                values["category"] = max(known.category, category, key=_WEIGHTS.index)
                values["order_id"] = known.order_id or order_id
                event = "hand_off" if hand_off else "ticket_updated"
                is_new = known.notes == [PHOTO_NOTE] and known.thread_id == caller.thread_id
                return self._write(known, note, event, values), is_new
            event = "hand_off" if hand_off else "ticket_opened"
            return self._insert(caller, category, note, order_id, event, values), True

    def request(self, caller: Caller, note: str, order_id: str | None) -> Ticket:
        """The ticket of one request, which it shares with no other. Repeating this opens none."""
        with self._home.locks.hold("tickets", caller.owner):
            theirs = self.of(caller.owner)
            if known := [ticket for ticket in theirs if note in ticket.notes]:
                return known[0]
            for ticket in theirs:  # the photo that came with it is no second matter
                if (ticket.status, ticket.thread_id) == ("open", caller.thread_id) and (
                    ticket.notes == [PHOTO_NOTE] and not ticket.hand_off
                ):
                    values = {"category": "request", "order_id": order_id}
                    return self._write(
                        replace(ticket, is_one_request=True), note, "ticket_updated", values
                    )
            return self._insert(
                caller, "request", note, order_id, "ticket_opened", {}, is_one_request=True
            )

    def add_note(self, ticket: Ticket, note: str) -> Ticket:
        with self._home.locks.hold("tickets", ticket.owner):
            return self._write(self.get(ticket.id), note, "ticket_updated", {})

    def change(self, ticket: Ticket, *only_if: ColumnElement[bool], **values: object) -> Ticket:
        with self._home.database.begin() as connection:
            this = tickets.c.number == ticket.number
            connection.execute(update(tickets).where(this, *only_if).values(values))
        return self.get(ticket.id)

    def add_reply(self, ticket: Ticket, text: str) -> None:
        """Keep what staff wrote to the customer, for their later conversations."""
        with self._home.locks.hold("tickets", ticket.owner):
            ticket = self.get(ticket.id)
            if ticket.owner:
                dated = f"{self._home.clock():%Y-%m-%d} {text}"
                self.change(ticket, sealed=self._sealed(ticket, replies=[*ticket.replies, dated]))
                self._tell_memory(ticket, f"Staff wrote on ticket {ticket.id}: {text}")

    def add_remark(self, ticket: Ticket, by: str, text: str) -> None:
        """Add a note that only staff see. One that repeats the last is not added again."""
        with self._home.locks.hold("tickets", ticket.owner):
            ticket = self.get(ticket.id)
            if [(last["by"], last["text"]) for last in ticket.remarks[-1:]] != [(by, text)]:
                remark = {"at": self._home.clock().isoformat(), "by": by, "text": text}
                self.change(ticket, sealed=self._sealed(ticket, remarks=[*ticket.remarks, remark]))

    def set_faq(self, ticket: Ticket, faq: dict[str, str] | None) -> None:
        with self._home.locks.hold("tickets", ticket.owner):
            ticket = self.get(ticket.id)
            if ticket.owner:
                self.change(ticket, has_faq=bool(faq), sealed=self._sealed(ticket, faq=faq))

    def reopen(self, ticket: Ticket) -> Ticket:
        with self._home.locks.hold("tickets", ticket.owner):
            ticket = self.get(ticket.id)
            if ticket.owner and ticket.status == "closed":
                self._tell_memory(ticket, f"Staff reopened ticket {ticket.id}.")
            return self.change(ticket, status="open", sealed=self._sealed(ticket, closed_on=None))

    def close(self, ticket: Ticket) -> Ticket:
        closed: dict[str, Any] = {"status": "closed", "hand_off": None, "waiting_since": None}
        with self._home.locks.hold("tickets", ticket.owner):
            ticket = self.get(ticket.id)
            if ticket.spoke_last == "staff_asked":  # and no longer waits for the answer
                closed["spoke_last"] = "staff"
            if ticket.owner and ticket.status == "open":
                # Memory first: if a kill comes between, staff see it open and close it again.
                self._tell_memory(ticket, f"Staff closed ticket {ticket.id}.", closes=True)
                closed["sealed"] = self._sealed(ticket, closed_on=str(self._home.clock().date()))
            return self.change(ticket, **closed)

    def mask(self, owner: str, secrets: Sequence[str]) -> None:
        """Mask, in the customer's tickets, secrets that were only found out later."""
        pattern = secrets_pattern(secrets)
        with self._home.locks.hold("tickets", owner):
            for ticket in self.of(owner):
                self._rewrite(ticket, lambda text: pattern.sub(MASK, text))

    def forget(self, owner: str, cut: Callable[[str], str]) -> None:
        """Cut forgotten words from their tickets. Staff need those of an open request to act."""
        with self._home.locks.hold("tickets", owner):
            for ticket in self.of(owner):
                if (ticket.category, ticket.status) != ("request", "open"):
                    self._rewrite(ticket, cut)

    def _rewrite(self, ticket: Ticket, rewrite: Callable[[str], str]) -> None:
        notes, replies = [*map(rewrite, ticket.notes)], [*map(rewrite, ticket.replies)]
        remarks = [one | {"text": rewrite(one["text"])} for one in ticket.remarks]
        if (notes, replies, remarks) != (ticket.notes, ticket.replies, ticket.remarks):
            sealed = self._sealed(ticket, notes=notes, replies=replies, remarks=remarks)
            self.change(ticket, sealed=sealed)

    def leave(self, thread_id: str) -> None:
        """End the hand-offs of a thread that is gone."""
        with self._home.database.begin() as connection:
            current = func.coalesce(tickets.c.reached_in, tickets.c.thread_id)
            there = update(tickets).where(tickets.c.status == "open", current == thread_id)
            connection.execute(there.values(hand_off=None, waiting_since=None))

    def give(self, former: str, owner: str) -> None:
        """Put one owner's tickets under another's name and key."""
        with self._home.locks.hold("tickets", owner):
            for ticket in self.of(former):
                sealed = self._sealed(replace(ticket, owner=owner))
                values = self._announce(owner, ticket.unsent) if ticket.unsent else {}
                self.change(ticket, owner=owner, sealed=sealed, **values)

    def erase(self, owner: str) -> int:
        """Take the customer out of their tickets, and count those.

        The tickets stay, with no text and no customer. The caller holds the owner's lock.
        """
        nothing = {"owner": "", "thread_id": "", "sealed": {}, "has_faq": False}
        ended = dict.fromkeys(("hand_off", "waiting_since", "unsent", "reached_in"))
        with self._home.database.begin() as connection:
            theirs = update(tickets).where(tickets.c.owner == owner)
            connection.execute(theirs.where(tickets.c.order_id.is_(None)).values(status="closed"))
            return connection.execute(theirs.values(nothing | ended)).rowcount

    def _insert(
        self,
        caller: Caller,
        category: Category,
        note: str,
        order_id: str | None,
        event: str,
        values: dict[str, Any],
        **words: object,
    ) -> Ticket:
        row = {
            "owner": caller.owner,
            "thread_id": caller.thread_id,
            "order_id": order_id,
            "category": category,
            "status": "open",
            "opened_at": self._home.clock(),
            "sealed": self._home.vault.seal(caller.owner, {"notes": [note], **words}),
        }
        row |= values | self._announce(caller.owner, event)
        with self._home.database.begin() as connection:
            connection.execute(insert(tickets).values(row))
        return self.of(caller.owner)[-1]

    def _write(self, ticket: Ticket, note: str, event: str, values: dict[str, Any]) -> Ticket:
        news = ticket.notes[-1:] != [note]
        if news or event == "hand_off":
            waiting = ticket.unsent if event == "ticket_updated" else None
            values = values | self._announce(ticket.owner, waiting or event)
        notes = [*(earlier for earlier in ticket.notes if earlier != note), note]
        sealed = self._sealed(ticket, notes=notes)
        return self.change(ticket, sealed=sealed, spoke_last="customer", **values)

    def _sealed(self, ticket: Ticket, **changes: object) -> dict[str, Any]:
        """The ticket's words, with these changes, as they are stored."""
        words = {name: getattr(ticket, name) for name in _SEALED}
        return self._home.vault.seal(ticket.owner, words | changes)

    def _tell_memory(self, ticket: Ticket, text: str, *, closes: bool = False) -> None:
        """Update the episode of the ticket's matter. It is settled with its last open ticket."""
        if self._home.threads.get(ticket.thread_id) is None and ticket.owner == owner_of(
            None, ticket.thread_id
        ):
            return  # a guest who has left has no memory
        others = [t for t in self.of(ticket.owner) if t.status == "open" and t.id != ticket.id]
        last = closes and all(other.thread_id != ticket.thread_id for other in others)
        numbers = list(filter(None, (ticket.id, ticket.order_id)))
        about = f"Ticket {ticket.id} ({ticket.category})"
        news = News(ticket.thread_id, text, about, numbers, settles=last, settles_thread=last)
        self._memory.add_news(ticket.owner, news)

    def _announce(self, owner: str, event: str) -> dict[str, Any]:
        """Queue the webhook, and return the row's new values.

        The job goes before the row, and waits for the owner's lock before it reads.
        """
        if not self._notify:
            return {}
        self._home.worker.queue(Job(NOTIFY, owner))
        return {"unsent": event}

    def _where(self, *conditions: ColumnElement[bool]) -> list[Ticket]:
        return self._read(select(tickets).where(*conditions).order_by(tickets.c.number))

    def _read(self, query: Select[Any]) -> list[Ticket]:
        with self._home.database.connect() as connection:
            return self._opened(connection.execute(query).all())

    def _opened(self, found: Sequence[Row]) -> list[Ticket]:
        rows = [row._asdict() for row in found]
        for row in rows:
            sealed = row.pop("sealed")
            row.update(self._home.vault.unseal(row["owner"], sealed) if sealed else {"notes": []})
        return [Ticket(**row) for row in rows]
