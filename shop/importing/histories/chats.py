"""Grouping a helpdesk's export into conversations. One ambiguous row fails the whole file."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from itertools import pairwise
from pathlib import Path

from regulars.llm.messages import MAX_MESSAGE_LENGTH
from regulars.memory.store.imported import PastConversation, PastMessage
from regulars.shop.importing import cells
from regulars.shop.importing.dates import DateReader
from regulars.shop.importing.histories.chat_tables import ChatRow, read_rows
from regulars.shop.importing.histories.message_cleaning import clean_message
from regulars.shop.importing.histories.roles import RoleReader
from regulars.shop.importing.histories.times import parse_past_time
from regulars.shop.importing.histories.vocabulary import (
    ANONYMOUS_IDS,
    ASKS_FOR_ERASURE,
    normalize_key,
)
from regulars.shop.importing.options import check_choice
from regulars.storage.errors import InputError
from regulars.text.decoding import DEFAULT_DECODER, Decoder


@dataclass(frozen=True)
class ChatOptions:
    """The merchant's options for reading a chat export."""

    columns: Mapping[str, str] = field(default_factory=dict)
    """The header to use for each field (--map)."""
    roles: Mapping[str, str] = field(default_factory=dict)
    """What each of the file's role words means: customer, agent or skip (--role)."""
    dates: str | None = None
    """The order of a date's parts: "dmy", "mdy" or "ymd" (--dates)."""
    decoder: Decoder = DEFAULT_DECODER


@dataclass
class ChatHistory:
    """A file's conversations, counts of the rows left out by reason, and notes for the merchant."""

    conversations: list[PastConversation] = field(default_factory=list)
    left_out: Counter[str] = field(default_factory=Counter)
    notes: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class _ParsedRow:
    """A parsed message, with its location in the file.

    With no `conversation` id, each day of a customer counts as one conversation.
    """

    where: str
    customer: str | None
    conversation: str | None
    message: PastMessage


def read_chats(path: Path, options: ChatOptions, zone: tzinfo | None, now: datetime) -> ChatHistory:
    """Read the file's conversations, leaving out customers who asked for their data to be erased.

    `zone` applies to times that have none. None means the machine's zone.
    """
    check_choice("--dates", options.dates, ("dmy", "mdy", "ymd"))
    history = ChatHistory()
    rows = read_rows(path, options.decoder, options.columns, history.notes)
    parsed_rows = list(_parse_rows(rows, options, zone, now, history.left_out))
    if not any(parsed_row.message.role == "user" for parsed_row in parsed_rows):
        raise InputError(
            f"No row has a customer's words. {history.notes[0]} Check --map and --role."
        )
    _check_ids_not_rounded(parsed_rows)

    groups: dict[tuple[str | None, str], list[_ParsedRow]] = defaultdict(list)
    for parsed_row in parsed_rows:
        day = str(parsed_row.message.at.astimezone(zone).date())
        if parsed_row.conversation:
            groups[None, parsed_row.conversation].append(parsed_row)
        else:
            groups[parsed_row.customer, day].append(parsed_row)
    customers = {
        parsed_row.customer for parsed_row in parsed_rows if parsed_row.message.role == "user"
    } - {None}
    owners = {group_key: _owner(group, customers) for group_key, group in groups.items()}
    erasure_requests = {
        owners[group_key]: parsed_row.where
        for group_key, group in groups.items()
        for parsed_row in group
        if parsed_row.message.role == "user" and ASKS_FOR_ERASURE.search(parsed_row.message.text)
    }
    history.notes += [
        f"{where}: {owner} asks for their data to go, so none of their history is imported."
        for owner, where in erasure_requests.items()
        if owner
    ]

    newest_first = _is_newest_first(list(groups.values()))
    for group_key, group in groups.items():
        owner = owners[group_key]
        if not any(parsed_row.message.role == "user" for parsed_row in group):
            history.left_out["in conversations where no customer wrote"] += len(group)
        elif owner is None:
            history.left_out["with no customer id"] += len(group)
        elif owner in erasure_requests:
            history.left_out["of customers who asked for their data to go"] += len(group)
        else:
            oldest_first = group[::-1] if newest_first else group
            unique = dict.fromkeys(parsed_row.message for parsed_row in oldest_first)
            history.left_out["that repeat another row"] += len(group) - len(unique)
            messages = sorted(unique, key=lambda message: message.at)
            history.conversations.append(PastConversation(owner, group_key[1], messages))
    if ids := list(dict.fromkeys(conversation.owner for conversation in history.conversations)):
        history.notes.append(f"Check that ids such as {', '.join(ids[:3])} are the shop's own.")
    return history


def _parse_rows(
    rows: Sequence[ChatRow],
    options: ChatOptions,
    zone: tzinfo | None,
    now: datetime,
    left_out: Counter[str],
) -> Iterator[_ParsedRow]:
    """Yield the rows that are messages, and count the others in `left_out`."""
    roles = RoleReader({row.role for row in rows}, options.roles)
    chinese = any(not row.role.isascii() for row in rows)
    date_reader = DateReader((row.time for row in rows), options.dates, None, chinese)
    for row in rows:
        try:
            if len(row.text) > MAX_MESSAGE_LENGTH:
                raise cells.CellError(f"its text has over {MAX_MESSAGE_LENGTH:,} characters.")
            text = clean_message(row.text)
            role = roles.role_of(row) if text else None
            if role is None:
                left_out["that are notes or the system's" if text else "with no text"] += 1
                continue
            if row.conversation == "":
                raise cells.CellError("it has no conversation id. Fill it in on every row.")
            customer = (
                None
                if normalize_key(row.customer) in ANONYMOUS_IDS
                else cells.parse_customer_id(row.customer)
            )
            conversation = row.conversation and cells.parse_identifier(
                row.conversation, "conversation"
            )
            at = parse_past_time(date_reader, row.time, zone, now)
        except cells.CellError as error:
            raise InputError(f"{row.where}: {error}") from None
        yield _ParsedRow(row.where, customer, conversation, PastMessage(role, text, at))


def _check_ids_not_rounded(parsed_rows: Sequence[_ParsedRow]) -> None:
    for what in ("customer", "conversation"):
        row_of = {
            getattr(parsed_row, what) or "": parsed_row.where
            for parsed_row in reversed(parsed_rows)
        }
        if number := cells.find_rounded_by_excel(row_of):
            raise InputError(
                f"{row_of[number]}: the {what} id {number} has lost its last digits, as Excel does"
                f" to a long number. {cells.KEEP_AS_TEXT}"
            )


def _owner(group: Sequence[_ParsedRow], customers: set[str | None]) -> str | None:
    """Return the id of the conversation's customer, or None. Two customers are an error.

    An agent's row may have the agent's own id or none, so only ids in `customers` count.
    """
    customer_rows = [parsed_row for parsed_row in group if parsed_row.customer in customers]
    for parsed_row in customer_rows:
        if parsed_row.customer != customer_rows[0].customer:
            raise InputError(
                f"{parsed_row.where}: conversation {parsed_row.conversation} has two customers,"
                f" {customer_rows[0].customer} and {parsed_row.customer}. Correct that, or use"
                " --map conversation= to take each customer's day as one conversation."
            )
    # Where only the agent's rows name anyone, the id may be the agent's.
    return next(
        (parsed_row.customer for parsed_row in customer_rows if parsed_row.message.role == "user"),
        None,
    )


def _is_newest_first(groups: Sequence[Sequence[_ParsedRow]]) -> bool:
    """Return whether the file lists the newest messages first.

    This orders messages of equal time.
    """
    steps = [(a.message.at, b.message.at) for group in groups for a, b in pairwise(group)]
    return sum(a > b for a, b in steps) > sum(a < b for a, b in steps)
