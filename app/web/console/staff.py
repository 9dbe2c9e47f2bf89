"""The staff's sign-in: one password, a signed cookie, and a token in every form."""

import hmac
import secrets
from datetime import timedelta

from fastapi import HTTPException, Request, Response

from regulars.app.web.site import OurSite, Site, address_of
from regulars.graphs.identity import BadTokenError, customer_in, sign

COOKIE = "regulars_staff"
SHIFT = timedelta(hours=12)
WRONG_PASSWORDS = 10
LOCKED_SECONDS = 15 * 60


def is_the_password(request: Request, site: Site, given: str) -> bool:
    wanted, counters = site.settings.staff_password, site.counters
    if wanted is None:
        return False
    tries = f"passwords from {address_of(request)}"
    site.limit(tries, WRONG_PASSWORDS, LOCKED_SECONDS)
    right = hmac.compare_digest(given.encode(errors="replace"), wanted.get_secret_value().encode())
    counters.add(tries, LOCKED_SECONDS, -right)  # counted first, so that parallel guesses count too
    return right


def sign_in(request: Request, site: Site, response: Response) -> None:
    session = sign(_key(site), secrets.token_hex(16), site.clock() + SHIFT)
    secure = request.url.scheme == "https"
    response.set_cookie(
        COOKIE, session, path="/console", secure=secure, httponly=True, samesite="lax"
    )


def sign_out(request: Request, site: Site, response: Response) -> None:
    site.counters.add(f"signed out {request.state.csrf}", SHIFT.total_seconds())
    response.delete_cookie(COOKIE, path="/console")


def session_of(request: Request, site: Site) -> str | None:
    """The id of the request's sign-in, if it has a valid one.

    Its id is random and no other site can read it, so it is the forms' token too.
    """
    if site.settings.staff_password is None or COOKIE not in request.cookies:
        return None
    try:
        session = customer_in(request.cookies[COOKIE], _key(site), site.clock())
    except BadTokenError:
        return None
    return None if site.counters.get(f"signed out {session}") else session


def staff_only(request: Request, site: OurSite) -> None:
    if (session := session_of(request, site)) is None:
        raise HTTPException(303, "Sign in first.", {"Location": "/console/sign-in"})
    request.state.csrf = session


async def own_forms_only(request: Request) -> None:
    if request.method != "GET":
        given = str((await request.form()).get("csrf", "")).encode(errors="replace")
        if not hmac.compare_digest(given, request.state.csrf.encode()):
            raise HTTPException(403, "That form is not this console's. Reload the page.")


def _key(site: Site) -> str:
    """The key that signs the cookie.

    Every server on the home has the same. A new password signs everybody out.
    """
    password = site.settings.staff_password
    salt = site.operations.shared_secret("cookie key")
    return f"{salt}{password.get_secret_value() if password else ''}"
