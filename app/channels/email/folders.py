"""Reading the mail that is new in an IMAP folder, so that none is missed or read twice."""

import imaplib
import logging
import re
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any

from regulars.app.channels.channel import BusyChannelError, ChannelError, PassedOver, PassReason

log = logging.getLogger(__name__)

MOST_BYTES = 40 * 2**20
TRIES_IN_ORDER = 4
"""For how many pulls a mail that the server refuses holds up those behind it."""
OLDEST_SECONDS = 6 * 86400
"""An older mail may have been answered, and its id forgotten. Ids are kept for seven days."""
CLOCK_SLACK_SECONDS = 600
READ_AT_SAVED_SECONDS = 3600

_MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec"
_LISTED = re.compile(rb'\(([^)]*+)\) (?:"[^"]*+"|NIL) (.+)')
"""A line of the answer to LIST. Groups: 1 the folder's flags, 2 its name."""
_SENT_NAMES = (b"sent", b"sent messages", b"sent items", b"inbox.sent")


class Folder:
    """A folder, opened read-only so that staff's mail program still shows what is unread.

    `state` lasts from one pull to the next:

    - "validity": the folder's UIDVALIDITY, which changes if its mail is numbered anew.
    - "last": the UID of the last mail that was read or set aside.
    - "tries": how often the mail after that has been refused.
    - "refused": the UIDs that were set aside.
    - "began_at", "read_at": when the folder was first opened, and last read to its end.
    """

    def __init__(self, imap: imaplib.IMAP4, name: str, state: dict[str, Any]) -> None:
        self._imap = imap
        self._name = name
        self._state = state

    def select(self) -> int:
        """Open the folder, and return how many mails it has."""
        status, details = self._imap.select(self._name, readonly=True)
        if status != "OK":
            raise ChannelError(f"the IMAP server does not open {self._name}: {details[0]!r:.100}")
        return int(details[-1] or 0)

    def new_mails(self, *, retries_refused: bool = True) -> Iterator[bytes | PassedOver | None]:
        """Yield each new mail or the reason for leaving it, and None if only the state has changed.

        The first time, all that is there is left.
        """
        state, started = self._state, time.time()
        yield self._find_the_place(started)
        set_aside = list(state["refused"]) if retries_refused else []
        # IMAP's range "n:*" includes the newest mail even if its UID is below n.
        new_uids = [
            uid for uid in self._search(f"UID {state['last'] + 1}:*") if uid > state["last"]
        ]
        for uid in new_uids:
            mail = self._fetch(uid)
            if mail is None:
                state["tries"] += 1
                if state["tries"] < TRIES_IN_ORDER:
                    yield None
                    return
                state["refused"].append(uid)
            state["last"], state["tries"] = uid, 0
            yield self._passed_over(uid, "not_fetched") if mail is None else mail
        if new_uids or started - state["read_at"] > READ_AT_SAVED_SECONDS:
            state["read_at"] = started
            yield None
        for uid in set_aside:
            mail = self._fetch(uid)
            if mail is not None or uid not in self._search(f"UID {uid}"):
                state["refused"].remove(uid)
                yield mail

    def _find_the_place(self, now: float) -> PassedOver | None:
        """Open the folder, and make the state fit it. The first time, return what is left there."""
        state, count, left = self._state, self.select(), None
        validity = str(self._imap.response("UIDVALIDITY")[1][0])
        if "last" not in state:
            state.update(last=self._newest_uid(count), began_at=now)
            left = PassedOver(f"before {validity}", "before_start", count) if count else None
        elif state["validity"] != validity:
            state.update(last=self._last_before(state["read_at"], count), tries=0, refused=[])
        state["validity"] = validity
        state.update({"began_at": 0, "read_at": now, "tries": 0, "refused": []} | state)
        return left

    def _fetch(self, uid: int) -> bytes | PassedOver | None:
        """Return a mail, or that it is too old, or None if the server does not hand it over.

        A mail that is moved into the folder gets a new UID, but keeps the time that it arrived.
        """
        oldest = max(
            self._state["began_at"] - CLOCK_SLACK_SECONDS, self._state["read_at"] - OLDEST_SECONDS
        )
        try:
            received_at = self._received_at(uid)
            if received_at is not None and received_at < oldest:
                return self._passed_over(uid, "too_old")
            for part in self._fetch_items(uid, f"BODY.PEEK[]<0.{MOST_BYTES}>"):
                if isinstance(part, tuple):
                    return bytes(part[1])
            cause = "it sent no text"
        except (BusyChannelError, imaplib.IMAP4.error, OSError) as error:
            cause = str(error)
        log.warning("The IMAP server did not hand over mail %d of %s: %s", uid, self._name, cause)
        return None

    def _received_at(self, uid: int) -> float | None:
        for part in self._fetch_items(uid, "INTERNALDATE"):
            if isinstance(part, bytes) and (local_time := imaplib.Internaldate2tuple(part)):
                return time.mktime(local_time)
        return None

    def _fetch_items(self, uid: int, items: str) -> list[Any]:
        status, parts = self._imap.uid("FETCH", str(uid), f"({items})")
        if status != "OK":
            raise BusyChannelError(f"a fetch was refused with {parts[-1]!r:.100}")
        return parts

    def _search(self, criteria: str) -> list[int]:
        status, found = self._imap.uid("SEARCH", criteria)
        if status != "OK":
            raise BusyChannelError("the IMAP server refused a search")
        return sorted(map(int, (found[0] or b"").split()))

    def _newest_uid(self, count: int) -> int:
        """Return the UID of the last of `count` mails. A list of all may be too long to read."""
        next_uid = self._imap.response("UIDNEXT")[1][-1]
        if next_uid:
            return int(next_uid) - 1
        return max(self._search(f"{count}:*"), default=0) if count else 0

    def _last_before(self, read_at: float, count: int) -> int:
        """Return the UID of the last mail before `read_at`, after the folder was renumbered."""
        day = datetime.fromtimestamp(read_at, UTC) - timedelta(days=1)
        for uid in self._search(f"SINCE {day.day}-{_MONTHS.split()[day.month - 1]}-{day.year}"):
            if (self._received_at(uid) or 0) >= int(read_at):
                return uid - 1
        return self._newest_uid(count)

    def _passed_over(self, uid: int, reason: PassReason) -> PassedOver:
        return PassedOver(f"{self._state['validity']} {uid} {reason}", reason)


def sent_folder(imap: imaplib.IMAP4) -> str | None:
    """Return the name of the folder of sent mail, quoted as the server has it, or None."""
    lines = [line for line in imap.list()[1] if isinstance(line, bytes)]
    folders = [*filter(None, map(_LISTED.match, lines))]
    flagged = [folder[2] for folder in folders if rb"\sent" in folder[1].lower().split()]
    named = [folder[2] for folder in folders if folder[2].strip(b'"').lower() in _SENT_NAMES]
    return next((name.decode() for name in (*flagged, *named) if name.isascii()), None)
