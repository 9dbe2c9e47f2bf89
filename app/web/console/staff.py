"""Access control for the console's routes: sign-in, the role of owner, and CSRF."""

import hmac
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, HTTPException, Request

from regulars.app.web.dependencies import SignInsDep
from regulars.app.web.pages import came_from, link
from regulars.shop.staff.accounts import Member
from regulars.text.locales import Message

WANTED_PAGE = "regulars_next"
"""The cookie that holds the page to return to after signing in."""


def wanted_page(request: Request) -> str:
    """Return the console page that redirected to the sign-in, or else the inbox."""
    wanted = unquote(request.cookies.get(WANTED_PAGE, ""))
    return wanted if wanted.startswith("/console/") else link("queue")


def signed_in(request: Request, sign_ins: SignInsDep) -> Member:
    """Return the signed-in staff member, or redirect to the sign-in page."""
    if (session := sign_ins.of(request)) is None:
        current_url = f"{request.url.path}?{request.url.query}".rstrip("?")
        wanted = quote(current_url if request.method == "GET" else came_from(request), safe="")
        cookie = f"{WANTED_PAGE}={wanted}; Max-Age=3600; Path=/console; HttpOnly; SameSite=Lax"
        raise HTTPException(
            303, "Sign in first.", {"Location": link("sign-in"), "Set-Cookie": cookie}
        )
    session_id, member = session
    request.state.csrf = session_id
    request.state.member = member
    return member


Me = Annotated[Member, Depends(signed_in)]
"""A dependency that gives the signed-in staff member."""


def require_owner(member: Me) -> Member:
    if member.role != "owner":
        raise HTTPException(403, Message("error.console.owners_only"))
    return member


Owner = Annotated[Member, Depends(require_owner)]
"""Like `Me`, but only for the shop's owner. Other staff get a 403."""


async def check_csrf_token(request: Request) -> None:
    """Refuse any request but a GET that lacks the session's CSRF token."""
    if request.method != "GET":
        token = str((await request.form()).get("csrf", "")).encode(errors="replace")
        if not hmac.compare_digest(token, request.state.csrf.encode()):
            raise HTTPException(403, Message("error.console.stale_form"))


STAFF_ONLY = [Depends(signed_in), Depends(check_csrf_token)]
