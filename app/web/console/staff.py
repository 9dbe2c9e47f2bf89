"""The staff's sign-in: a password, a signed cookie, and a token in every form."""

import hmac
import secrets
from datetime import timedelta
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, HTTPException, Request, Response

from regulars.app.web.pages import came_from, link
from regulars.app.web.site import OurSite, Site, address_of
from regulars.graphs.identity import BadTokenError, customer_in, sign
from regulars.shop.staff.accounts import OWNER, SHARED, Member
from regulars.storage.ids import digest

COOKIE = "regulars_staff"
WANTED_PAGE = "regulars_next"
SHIFT = timedelta(hours=12)
WRONG_PASSWORDS = 10
LOCKED_SECONDS = 15 * 60


def member_with(request: Request, site: Site, password: str, name: str = "") -> Member | None:
    """Whose password it is. With no name, it must be the shared one."""
    shared, is_named = site.settings.staff_password, name.strip().lower() not in ("", SHARED)
    if shared is None and not is_named:
        return None
    tries = f"passwords from {address_of(request)}"
    site.limit(tries, WRONG_PASSWORDS, LOCKED_SECONDS)  # counted first, so parallel guesses count
    if is_named or shared is None:
        member = site.accounts.with_password(name, password)
    else:
        given, wanted = password.encode(errors="replace"), shared.get_secret_value().encode()
        member = OWNER if hmac.compare_digest(given, wanted) else None
    site.counters.add(tries, LOCKED_SECONDS, -bool(member))
    return member


def sign_in(request: Request, site: Site, response: Response, member: Member) -> None:
    claim = f"{secrets.token_hex(16)} {_mark(site, member)} {member.name}"
    session = sign(_key(site), claim, site.clock() + SHIFT)
    secure = request.url.scheme == "https"
    response.set_cookie(
        COOKIE, session, path="/console", secure=secure, httponly=True, samesite="lax"
    )
    response.delete_cookie(WANTED_PAGE, path="/console")


def sign_out(request: Request, site: Site, response: Response) -> None:
    site.counters.add(f"signed out {request.state.csrf}", SHIFT.total_seconds())
    response.delete_cookie(COOKIE, path="/console")


def wanted_page(request: Request) -> str:
    """The page that sent them to sign in."""
    wanted = unquote(request.cookies.get(WANTED_PAGE, ""))
    return wanted if wanted.startswith("/console/") else link("queue")


def session_of(request: Request, site: Site) -> tuple[str, Member] | None:
    """The id of the request's sign-in, and whose it is, if it has a valid one.

    Its id is random and no other site can read it, so it is the forms' token too.
    """
    try:
        claim = customer_in(request.cookies.get(COOKIE, ""), _key(site), site.clock())
        session, mark, name = claim.split(" ", 2)
    except (BadTokenError, ValueError):
        return None
    member = OWNER if name == SHARED else site.accounts.get(name)
    if member is None or mark != _mark(site, member) or site.counters.get(f"signed out {session}"):
        return None
    return session, member


def signed_in(request: Request, site: OurSite) -> Member:
    if (found := session_of(request, site)) is None:
        this = f"{request.url.path}?{request.url.query}".rstrip("?")
        wanted = quote(this if request.method == "GET" else came_from(request), safe="")
        cookie = f"{WANTED_PAGE}={wanted}; Max-Age=3600; Path=/console; HttpOnly; SameSite=Lax"
        raise HTTPException(
            303, "Sign in first.", {"Location": link("sign-in"), "Set-Cookie": cookie}
        )
    request.state.csrf, request.state.member = found
    return found[1]


Me = Annotated[Member, Depends(signed_in)]


def an_owner(member: Me) -> Member:
    if member.role != "owner":
        raise HTTPException(403, "Only an owner can do that.")
    return member


Owner = Annotated[Member, Depends(an_owner)]


async def own_forms_only(request: Request) -> None:
    if request.method != "GET":
        given = str((await request.form()).get("csrf", "")).encode(errors="replace")
        if not hmac.compare_digest(given, request.state.csrf.encode()):
            raise HTTPException(403, "That form is not this console's. Reload the page.")


STAFF_ONLY = [Depends(signed_in), Depends(own_forms_only)]


def _key(site: Site) -> str:
    """The key that signs the cookie. Every server on the home has the same."""
    return site.operations.shared_secret("cookie key")


def _mark(site: Site, member: Member) -> str:
    """What changes with the member's password, and so ends their sign-ins."""
    shared = site.settings.staff_password
    password = shared.get_secret_value() if shared and member is OWNER else member.stamp
    return digest(_key(site), password)
