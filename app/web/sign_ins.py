"""Staff's sessions: checking a password, and the signed cookie that is then issued."""

import secrets
from datetime import timedelta

from fastapi import Request, Response

from regulars.app.services.operations import Operations
from regulars.app.web.rate_limiter import RateLimiter, address_of
from regulars.graphs.identity import BadTokenError, sign, verify_token
from regulars.shop.staff.accounts import SHARED_ACCOUNT, Member, StaffAccounts, account_key
from regulars.storage.clock import Clock
from regulars.storage.counters import Counters
from regulars.storage.ids import digest

COOKIE = "regulars_staff"
SESSION_LASTS = timedelta(hours=12)
"""How long a session lasts."""
WRONG_PASSWORDS = 10
"""How many wrong passwords one IP address may try for one name within `LOCKED_SECONDS`."""
WRONG_PASSWORDS_IN_ALL = 50
"""How many it may try for all names together, which stops a guesser who keeps changing names."""
LOCKED_SECONDS = 15 * 60


class SignIns:
    """Begins, verifies and ends staff's sessions."""

    def __init__(
        self, accounts: StaffAccounts, counters: Counters, operations: Operations, clock: Clock
    ) -> None:
        self._accounts = accounts
        self._counters = counters
        self._limiter = RateLimiter(counters)
        self._operations = operations
        self._clock = clock

    def authenticate_member(self, request: Request, password: str, name: str = "") -> Member | None:
        """Return the staff member with this name and password, or None. Guesses are rate-limited.

        With no name, it must be the shared password.
        """
        name = name.strip() or SHARED_ACCOUNT
        if name == SHARED_ACCOUNT and self._accounts.get(SHARED_ACCOUNT) is None:
            return None  # nothing can be guessed, so a scraper of /metrics locks nobody out
        address = address_of(request)
        limits = {
            f"passwords from {address} for {account_key(name)}": WRONG_PASSWORDS,
            f"passwords from {address}": WRONG_PASSWORDS_IN_ALL,
        }
        # Counted before the check, so that parallel guesses count. A try that the first limit
        # refuses never reaches the second, so one member cannot use up their colleagues' tries.
        for key, most in limits.items():
            self._limiter.count(key, most, LOCKED_SECONDS)
        member = self._accounts.authenticate(name, password)
        if member:  # only wrong ones count
            for key in limits:
                self._counters.add(key, LOCKED_SECONDS, -1)
        return member

    def begin(self, request: Request, response: Response, member: Member) -> None:
        """Start a session for the member, by setting its cookie on the response."""
        claim = f"{secrets.token_hex(16)} {self._password_mark(member)} {member.name}"
        session = sign(self._key(), claim, self._clock() + SESSION_LASTS)
        secure = request.url.scheme == "https"
        response.set_cookie(
            COOKIE, session, path="/console", secure=secure, httponly=True, samesite="lax"
        )

    def end(self, request: Request, response: Response) -> None:
        """Revoke the request's session on every server, and delete its cookie."""
        self._counters.add(f"signed out {request.state.csrf}", SESSION_LASTS.total_seconds())
        response.delete_cookie(COOKIE, path="/console")

    def of(self, request: Request) -> tuple[str, Member] | None:
        """Return `(session id, member)` if the request has a valid session.

        The id is random and no other site can read it, so it is also the CSRF token.
        """
        try:
            claim = verify_token(request.cookies.get(COOKIE, ""), self._key(), self._clock())
            session, mark, name = claim.split(" ", 2)
        except (BadTokenError, ValueError):
            return None
        member = self._accounts.get(name)
        if member is None or mark != self._password_mark(member):
            return None
        return None if self._counters.get(f"signed out {session}") else (session, member)

    def _key(self) -> str:
        """Return the key that signs the cookie, which all servers on the home share."""
        return self._operations.shared_secret("cookie key")

    def _password_mark(self, member: Member) -> str:
        """Return a digest that changes with the member's password, which ends their sessions."""
        return digest(self._key(), member.stamp)
