"""Who may use a console route: signed-in staff or an owner, and only by our own forms."""

import hmac
from typing import Annotated
from urllib.parse import quote, unquote

from fastapi import Depends, HTTPException, Request

from regulars.app.web.dependencies import SignInsDep
from regulars.app.web.pages import came_from, link
from regulars.shop.staff.accounts import Member

WANTED_PAGE = "regulars_next"


def wanted_page(request: Request) -> str:
    """The page that sent them to sign in."""
    wanted = unquote(request.cookies.get(WANTED_PAGE, ""))
    return wanted if wanted.startswith("/console/") else link("queue")


def signed_in(request: Request, sign_ins: SignInsDep) -> Member:
    if (found := sign_ins.of(request)) is None:
        this = f"{request.url.path}?{request.url.query}".rstrip("?")
        wanted = quote(this if request.method == "GET" else came_from(request), safe="")
        cookie = f"{WANTED_PAGE}={wanted}; Max-Age=3600; Path=/console; HttpOnly; SameSite=Lax"
        raise HTTPException(
            303, "Sign in first.", {"Location": link("sign-in"), "Set-Cookie": cookie}
        )
    session_id, member = found
    request.state.csrf = session_id
    request.state.member = member
    return member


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
