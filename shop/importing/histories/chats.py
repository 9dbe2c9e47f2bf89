"""Reading a helpdesk's history into conversations. One row that is in doubt refuses the file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from itertools import pairwise
from pathlib import Path

from regulars.llm.messages import LONGEST_MESSAGE
from regulars.memory.store.imported import PastConversation, PastMessage
from regulars.shop.importing import cells
from regulars.shop.importing.dates import DateReader
from regulars.shop.importing.histories.chat_tables import ChatRow, read_rows
from regulars.shop.importing.histories.own_words import own_words
from regulars.shop.importing.histories.roles import Roles
from regulars.shop.importing.histories.times import past_time
from regulars.shop.importing.histories.vocabulary import ASKS_FOR_ERASURE, NOBODY, key
from regulars.shop.importing.options import check_choice
from regulars.storage.errors import InputError
from regulars.text.decoding import GUESSING, Decoder


@dataclass(frozen=True)
class ChatOptions:
    """`columns` maps fields to headers, and `roles` the file's words to customer, agent or skip."""

    columns: Mapping[str, str] = field(default_factory=dict)
    roles: Mapping[str, str] = field(default_factory=dict)
    dates: str | None = None
    decoder: Decoder = GUESSING


@dataclass
class ChatHistory:
    conversations: list[PastConversation] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _Line:
    """A message, and where it stands. With no `conversation`, a customer's day is one."""

    where: str
    customer: str | None
    conversation: str | None
    message: PastMessage


def read_chats(path: Path, options: ChatOptions, zone: tzinfo | None, now: datetime) -> ChatHistory:
    """The file's conversations. `zone` is for times that have none; None is the machine's."""
    check_choice("--dates", options.dates, ("dmy", "mdy", "ymd"))
    history = ChatHistory()
    rows = read_rows(path, options.decoder, options.columns, history.notes)
    lines = list(_lines(rows, options, zone, now, history.left_out))
    if not any(line.message.role == "user" for line in lines):
        raise InputError(
            f"No row has a customer's words. {history.notes[0]} Check --map and --role."
        )
    _check_digits(lines)

    groups: dict[tuple[str | None, str], list[_Line]] = defaultdict(list)
    for line in lines:
        day = str(line.message.at.astimezone(zone).date())
        if line.conversation:
            groups[None, line.conversation].append(line)
        else:
            groups[line.customer, day].append(line)
    customers = {line.customer for line in lines if line.message.role == "user"} - {None}
    owners = {name: _owner(group, customers) for name, group in groups.items()}
    unwilling = {
        owners[name]: line.where
        for name, group in groups.items()
        for line in group
        if line.message.role == "user" and ASKS_FOR_ERASURE.search(line.message.text)
    }
    history.notes += [
        f"{where}: {owner} asks for their data to go, so none of their history is imported."
        for owner, where in unwilling.items()
        if owner
    ]

    newest_first = _runs_backwards(list(groups.values()))
    for name, group in groups.items():
        owner = owners[name]
        if not any(line.message.role == "user" for line in group):
            history.left_out["in conversations where no customer wrote"] += len(group)
        elif owner is None:
            history.left_out["with no customer id"] += len(group)
        elif owner in unwilling:
            history.left_out["of customers who asked for their data to go"] += len(group)
        else:
            oldest_first = group[::-1] if newest_first else group
            once = dict.fromkeys(line.message for line in oldest_first)
            history.left_out["that repeat another row"] += len(group) - len(once)
            messages = sorted(once, key=lambda message: message.at)
            history.conversations.append(PastConversation(owner, name[1], messages))
    if ids := list(dict.fromkeys(one.owner for one in history.conversations)):
        history.notes.append(f"Check that ids such as {', '.join(ids[:3])} are the shop's own.")
    return history


def _lines(
    rows: Sequence[ChatRow],
    options: ChatOptions,
    zone: tzinfo | None,
    now: datetime,
    left_out: Counter[str],
) -> Iterator[_Line]:
    roles = Roles({row.role for row in rows}, options.roles)
    chinese = any(not row.role.isascii() for row in rows)
    moments = DateReader((row.time for row in rows), options.dates, None, chinese)
    for row in rows:
        try:
            if len(row.text) > LONGEST_MESSAGE:
                raise cells.CellError(f"its text has over {LONGEST_MESSAGE:,} characters.")
            text = own_words(row.text)
            role = roles.of(row) if text else None
            if role is None:
                left_out["that are notes or the system's" if text else "with no text"] += 1
                continue
            if row.conversation == "":
                raise cells.CellError("it has no conversation id. Fill it in on every row.")
            customer = None if key(row.customer) in NOBODY else cells.customer(row.customer)
            conversation = row.conversation and cells.identifier(row.conversation, "conversation")
            at = past_time(moments, row.time, zone, now)
        except cells.CellError as error:
            raise InputError(f"{row.where}: {error}") from None
        yield _Line(row.where, customer, conversation, PastMessage(role, text, at))


def _check_digits(lines: Sequence[_Line]) -> None:
    for what in ("customer", "conversation"):
        places = {getattr(line, what) or "": line.where for line in reversed(lines)}
        if number := cells.rounded(places):
            raise InputError(
                f"{places[number]}: the {what} id {number} has lost its last digits, as Excel does"
                f" to a long number. {cells.KEEP_AS_TEXT}"
            )


def _owner(group: Sequence[_Line], customers: set[str | None]) -> str | None:
    """The one customer of a conversation. An agent's row may have the agent's own id, or none."""
    named = [line for line in group if line.customer in customers]
    for line in named:
        if line.customer != named[0].customer:
            raise InputError(
                f"{line.where}: conversation {line.conversation} has two customers,"
                f" {named[0].customer} and {line.customer}. Correct that, or use"
                " --map conversation= to take each customer's day as one conversation."
            )
    # Where only the agent's rows name anyone, the id may be the agent's.
    return next((line.customer for line in named if line.message.role == "user"), None)


def _runs_backwards(groups: Sequence[Sequence[_Line]]) -> bool:
    """Whether the file lists the newest first, which settles the order of equal times."""
    steps = [(a.message.at, b.message.at) for group in groups for a, b in pairwise(group)]
    return sum(a > b for a, b in steps) > sum(a < b for a, b in steps)
