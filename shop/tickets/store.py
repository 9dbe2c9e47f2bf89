"""The SQL store of tickets. A ticket passes one issue to the shop's staff."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Select, func, insert, select, update

from regulars.memory.learning.episodes import News
from regulars.memory.service.conversations import ConversationWriter
from regulars.shop.caller import Caller
from regulars.shop.tickets.ticket import (
    FIRST_NUMBER,
    Category,
    Ticket,
    ticket_for_photo,
    ticket_on_same_issue,
)
from regulars.storage.database.compiled_query import Row
from regulars.storage.database.tables import tickets
from regulars.storage.errors import InputError
from regulars.storage.home import Home
from regulars.storage.ids import owner_of
from regulars.storage.work.jobs import Job
from regulars.text.locales import Message
from regulars.text.locales.languages import Languages
from regulars.text.masking import MASK, secrets_pattern
from regulars.text.words import references

NOTIFY = "notify"
_SEALED = (
    *("notes", "replies", "closed_on", "remarks", "faq"),
    *("is_one_request", "stays_open", "other_threads"),
)
"""The fields of `Ticket` that are stored encrypted, in the `sealed` column."""
_CATEGORIES_BY_PRIORITY = ("question", "request", "complaint")


class Tickets:
    """Opens, updates and closes tickets, and keeps the customer's memory of them up to date.

    With `notify`, each change that staff should hear of is queued for the webhook.
    """

    def __init__(
        self, home: Home, memory: ConversationWriter, languages: Languages, *, notify: bool = False
    ) -> None:
        self._memory = memory
        self._home = home
        self._languages = languages
        self._notify = notify

    @property
    def photo_note(self) -> str:
        """The note of a ticket that was opened for staff to look at a photo."""
        return self.worded(Message("ticket.photo"))

    def worded(self, note: str) -> str:
        """Return a note as it is stored. A `Message` is written in the shop's own language."""
        return self._languages.shop.show(note)

    def of(self, owner: str) -> list[Ticket]:
        return self._decrypt(self._home.database.rows_by(tickets.c.owner, owner)) if owner else []

    def all(self, *, closed_too: bool = False) -> list[Ticket]:
        return self._where(*([] if closed_too else [tickets.c.status == "open"]))

    def matching(self, query: Select[Any]) -> list[Ticket]:
        """Return the tickets that a query on the `tickets` table selects."""
        return self._read(query)

    def get(self, name: str) -> Ticket:
        """Return the ticket with an id such as "T1001". Raises `InputError` if there is none."""
        digits = re.fullmatch(r"[Tt]?([0-9]{4,9})", name.strip())
        matches = self._where(tickets.c.number == int(digits[1]) - FIRST_NUMBER) if digits else []
        if not matches:
            raise InputError(Message("error.ticket.no_such_ticket", id=repr(name)))
        return matches[0]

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
        may_join_request: bool = False,
    ) -> tuple[Ticket, bool]:
        """Open a ticket, or add the note to an open ticket on the same issue.

        Return the ticket and whether it is new. One that so far had only a photo counts as new.
        Set `may_join_request` for what the customer says, since it may alter a request.
        """
        now, note = self._home.clock(), self.worded(note)
        hand_off_values = {
            "hand_off": "waiting",
            "waiting_since": now,
            "thread_id": caller.thread_id,
        }
        values: dict[str, Any] = {**hand_off_values, "reached_in": None} if hand_off else {}
        with self._home.locks.hold("tickets", caller.owner):
            # A hand-off cannot reuse a ticket that holds another thread.
            candidates = [
                ticket
                for ticket in self.of(caller.owner)
                if ticket.status == "open"
                and not (
                    hand_off and ticket.holds_thread and ticket.current_thread != caller.thread_id
                )
            ]
            named = (
                ticket for ticket in candidates if not hand_off and ticket.id in references(note)
            )
            joinable = [t for t in candidates if may_join_request or not t.is_one_request]
            existing = next(named, None) or ticket_on_same_issue(
                joinable, caller.thread_id, category, note, order_id
            )
            if existing:
                values["category"] = max(
                    existing.category, category, key=_CATEGORIES_BY_PRIORITY.index
                )
                if not existing.is_one_request:  # its request is found by its order
                    values["order_id"] = existing.order_id or order_id
                event = "hand_off" if hand_off else "ticket_updated"
                has_only_a_photo = existing.notes == [self.photo_note]
                is_new = has_only_a_photo and existing.thread_id == caller.thread_id
                joined = replace(_joined_from(existing, caller.thread_id), stays_open=True)
                return self._append_note(joined, note, event, values), is_new
            event = "hand_off" if hand_off else "ticket_opened"
            return self._insert(caller, category, note, order_id, event, values), True

    def add_photo(self, caller: Caller, *, has_words: bool) -> Ticket:
        """Tell staff of a photo, on the open ticket that it is for, or else on a new one.

        One that `has_words` with it may raise a matter of its own.
        """
        now = self._home.clock()
        with self._home.locks.hold("tickets", caller.owner):
            open_tickets = [ticket for ticket in self.of(caller.owner) if ticket.status == "open"]
            if ticket := ticket_for_photo(open_tickets, caller.thread_id, now, has_words=has_words):
                joined = _joined_from(ticket, caller.thread_id)
                adds_a_matter = has_words and ticket.notes != [self.photo_note]
                joined = replace(joined, stays_open=ticket.stays_open or adds_a_matter)
                return self._append_note(joined, self.photo_note, "ticket_updated", {})
            return self._insert(caller, "question", self.photo_note, None, "ticket_opened", {})

    def request(self, caller: Caller, note: str, order_id: str | None) -> Ticket:
        """Return a ticket for this request alone. Repeating the same note opens no second one."""
        with self._home.locks.hold("tickets", caller.owner):
            own_tickets = self.of(caller.owner)
            if existing := [ticket for ticket in own_tickets if note in ticket.notes]:
                return existing[0]
            for ticket in own_tickets:  # reuse a ticket that has only this request's photo
                if (ticket.status, ticket.thread_id) == ("open", caller.thread_id) and (
                    ticket.notes == [self.photo_note] and not ticket.hand_off
                ):
                    values = {"category": "request", "order_id": order_id}
                    return self._append_note(
                        replace(ticket, is_one_request=True), note, "ticket_updated", values
                    )
            return self._insert(
                caller, "request", note, order_id, "ticket_opened", {}, is_one_request=True
            )

    def add_note(self, ticket: Ticket, note: str) -> Ticket:
        with self._home.locks.hold("tickets", ticket.owner):
            return self._append_note(self.get(ticket.id), self.worded(note), "ticket_updated", {})

    def pass_on(self, ticket: Ticket, thread_id: str, note: str) -> Ticket:
        """Add what the customer has said in a thread, and keep the ticket open for staff."""
        self.reopen(ticket)
        with self._home.locks.hold("tickets", ticket.owner):
            joined = replace(_joined_from(self.get(ticket.id), thread_id), stays_open=True)
            return self._append_note(joined, self.worded(note), "ticket_updated", {})

    def change(self, ticket: Ticket, *only_if: ColumnElement[bool], **values: object) -> Ticket:
        """Set a ticket's columns if the `only_if` conditions hold, and return it as it now is."""
        with self._home.database.begin() as connection:
            is_this_ticket = tickets.c.number == ticket.number
            connection.execute(update(tickets).where(is_this_ticket, *only_if).values(values))
        return self.get(ticket.id)

    def add_reply(self, ticket: Ticket, text: str) -> None:
        """Save what staff wrote to the customer, so that later conversations can refer to it."""
        with self._home.locks.hold("tickets", ticket.owner):
            ticket = self.get(ticket.id)
            if ticket.owner:
                dated = f"{self._home.clock():%Y-%m-%d} {text}"
                self.change(ticket, sealed=self._sealed(ticket, replies=[*ticket.replies, dated]))
                self._add_to_episode(ticket, f"Staff wrote on ticket {ticket.id}: {text}")

    def add_remark(self, ticket: Ticket, by: str, text: str) -> None:
        """Add a note that only staff see. One that repeats the last is not added again."""
        with self._home.locks.hold("tickets", ticket.owner):
            ticket = self.get(ticket.id)
            if [(last["by"], last["text"]) for last in ticket.remarks[-1:]] != [(by, text)]:
                remark = {"at": self._home.clock().isoformat(), "by": by, "text": text}
                self.change(ticket, sealed=self._sealed(ticket, remarks=[*ticket.remarks, remark]))

    def set_faq(self, ticket: Ticket, faq: dict[str, str] | None) -> None:
        """Set or clear the FAQ entry that was drafted from this ticket."""
        with self._home.locks.hold("tickets", ticket.owner):
            ticket = self.get(ticket.id)
            if ticket.owner:
                self.change(ticket, has_faq=bool(faq), sealed=self._sealed(ticket, faq=faq))

    def reopen(self, ticket: Ticket) -> Ticket:
        with self._home.locks.hold("tickets", ticket.owner):
            ticket = self.get(ticket.id)
            if ticket.owner and ticket.status == "closed":
                self._add_to_episode(ticket, f"Staff reopened ticket {ticket.id}.", reopens=True)
            return self.change(ticket, status="open", sealed=self._sealed(ticket, closed_on=None))

    def close(self, ticket: Ticket) -> Ticket:
        closed: dict[str, Any] = {"status": "closed", "hand_off": None, "waiting_since": None}
        with self._home.locks.hold("tickets", ticket.owner):
            ticket = self.get(ticket.id)
            if ticket.owner and ticket.status == "open":
                # Update memory first. After a crash in between, staff just close the ticket again.
                self._add_to_episode(ticket, f"Staff closed ticket {ticket.id}.", closes=True)
                closed["sealed"] = self._sealed(ticket, closed_on=str(self._home.clock().date()))
            return self.change(ticket, **closed)

    def mask(self, owner: str, secrets: Sequence[str]) -> None:
        """Mask secrets in the customer's tickets that were recognised only after saving."""
        pattern = secrets_pattern(secrets)
        with self._home.locks.hold("tickets", owner):
            for ticket in self.of(owner):
                self._rewrite(ticket, lambda text: pattern.sub(MASK, text))

    def forget(self, owner: str, cut: Callable[[str], str]) -> None:
        """Remove forgotten text from the customer's tickets, by passing their text through `cut`.

        Open requests are left alone, because staff need their details to act.
        """
        with self._home.locks.hold("tickets", owner):
            for ticket in self.of(owner):
                if (ticket.category, ticket.status) != ("request", "open"):
                    self._rewrite(ticket, cut)

    def _rewrite(self, ticket: Ticket, rewrite: Callable[[str], str]) -> None:
        notes, replies = [*map(rewrite, ticket.notes)], [*map(rewrite, ticket.replies)]
        remarks = [remark | {"text": rewrite(remark["text"])} for remark in ticket.remarks]
        if (notes, replies, remarks) != (ticket.notes, ticket.replies, ticket.remarks):
            sealed = self._sealed(ticket, notes=notes, replies=replies, remarks=remarks)
            self.change(ticket, sealed=sealed)

    def leave(self, thread_id: str) -> None:
        """End the hand-offs of a thread that has been deleted."""
        with self._home.database.begin() as connection:
            current = func.coalesce(tickets.c.reached_in, tickets.c.thread_id)
            update_open = update(tickets).where(tickets.c.status == "open", current == thread_id)
            connection.execute(update_open.values(hand_off=None, waiting_since=None))

    def give(self, former: str, owner: str) -> None:
        """Transfer the tickets of `former` to `owner`, encrypted under the new owner's key."""
        with self._home.locks.hold("tickets", owner):
            for ticket in self.of(former):
                sealed = self._sealed(replace(ticket, owner=owner))
                values = self._announce(owner, ticket.unsent) if ticket.unsent else {}
                self.change(ticket, owner=owner, sealed=sealed, **values)

    def erase(self, owner: str) -> int:
        """Anonymize the customer's tickets, and return how many there were.

        They remain with no text or customer, and those with no order are closed. The caller must
        hold the owner's lock.
        """
        blanked = {"owner": "", "thread_id": "", "sealed": {}, "has_faq": False}
        ended = dict.fromkeys(("hand_off", "waiting_since", "unsent", "reached_in"))
        with self._home.database.begin() as connection:
            update_owned = update(tickets).where(tickets.c.owner == owner)
            connection.execute(
                update_owned.where(tickets.c.order_id.is_(None)).values(status="closed")
            )
            return connection.execute(update_owned.values(blanked | ended)).rowcount

    def _insert(
        self,
        caller: Caller,
        category: Category,
        note: str,
        order_id: str | None,
        event: str,
        values: dict[str, Any],
        **sealed_fields: object,
    ) -> Ticket:
        row = {
            "owner": caller.owner,
            "thread_id": caller.thread_id,
            "order_id": order_id,
            "category": category,
            "status": "open",
            "opened_at": self._home.clock(),
            "sealed": self._home.vault.seal(caller.owner, {"notes": [note], **sealed_fields}),
        }
        row |= values | self._announce(caller.owner, event)
        with self._home.database.begin() as connection:
            connection.execute(insert(tickets).values(row))
        return self.of(caller.owner)[-1]

    def _append_note(self, ticket: Ticket, note: str, event: str, values: dict[str, Any]) -> Ticket:
        """Make `note` the last note and set `values`. Announce a new note or a hand-off."""
        is_new_note = ticket.notes[-1:] != [note]
        if is_new_note or event == "hand_off":
            pending_event = ticket.unsent if event == "ticket_updated" else None
            values = values | self._announce(ticket.owner, pending_event or event)
        notes = [*(earlier for earlier in ticket.notes if earlier != note), note]
        sealed = self._sealed(ticket, notes=notes)
        return self.change(ticket, sealed=sealed, spoke_last="customer", **values)

    def _sealed(self, ticket: Ticket, **changes: object) -> dict[str, Any]:
        """Encrypt the ticket's text fields, with these changes, for the `sealed` column."""
        fields = {name: getattr(ticket, name) for name in _SEALED}
        return self._home.vault.seal(ticket.owner, fields | changes)

    def _add_to_episode(
        self, ticket: Ticket, text: str, *, closes: bool = False, reopens: bool = False
    ) -> None:
        """Add news to the memory's episode about this ticket.

        Closing the thread's last open ticket marks the episode as settled, and reopening undoes it.
        """
        if self._home.threads.get(ticket.thread_id) is None and ticket.owner == owner_of(
            None, ticket.thread_id
        ):
            return  # a guest who has left has no memory
        others = [t for t in self.of(ticket.owner) if t.status == "open" and t.id != ticket.id]
        is_last_open = closes and all(other.thread_id != ticket.thread_id for other in others)
        numbers = list(filter(None, (ticket.id, ticket.order_id)))
        about = f"Ticket {ticket.id} ({ticket.category})"
        news = News(
            ticket.thread_id,
            text,
            about,
            numbers,
            settles=is_last_open,
            settles_thread=is_last_open,
            reopens=reopens,
        )
        self._memory.add_news(ticket.owner, news)

    def _announce(self, owner: str, event: str) -> dict[str, Any]:
        """Queue the webhook's job, and return the columns that mark the event as unsent.

        The job is queued before the row is written. That is safe, because the job takes the owner's
        lock before it reads.
        """
        if not self._notify:
            return {}
        self._home.worker.queue(Job(NOTIFY, owner))
        return {"unsent": event}

    def _where(self, *conditions: ColumnElement[bool]) -> list[Ticket]:
        return self._read(select(tickets).where(*conditions).order_by(tickets.c.number))

    def _read(self, query: Select[Any]) -> list[Ticket]:
        with self._home.database.connect() as connection:
            return self._decrypt(connection.execute(query).all())

    def _decrypt(self, stored: Sequence[Row]) -> list[Ticket]:
        rows = [row._asdict() for row in stored]
        for row in rows:
            sealed = row.pop("sealed")
            row.update(self._home.vault.unseal(row["owner"], sealed) if sealed else {"notes": []})
        return [Ticket(**row) for row in rows]


def _joined_from(ticket: Ticket, thread_id: str) -> Ticket:
    """Return the ticket with this thread among its own, so that staff see it there."""
    if thread_id in (ticket.thread_id, *ticket.other_threads):
        return ticket
    return replace(ticket, other_threads=[*ticket.other_threads, thread_id])
