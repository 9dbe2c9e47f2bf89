"""Signing in to the console, and out."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from regulars.app.web.console import staff
from regulars.app.web.console.forms import Field, redirect_to
from regulars.app.web.dependencies import SignInsDep, StaffAccountsDep
from regulars.app.web.pages import page
from regulars.shop.staff.accounts import SHARED_ACCOUNT, StaffAccounts
from regulars.text.locales import Message

router = APIRouter()


@router.get("/sign-in")
def sign_in_page(request: Request, accounts: StaffAccountsDep) -> Response:
    return _form(request, accounts, 200, "")


@router.post("/sign-in")
def sign_in(
    request: Request,
    sign_ins: SignInsDep,
    accounts: StaffAccountsDep,
    name: Field = "",
    password: Field = "",
) -> Response:
    if request.headers.get("sec-fetch-site") == "cross-site":
        raise HTTPException(403, Message("error.console.stale_form"))
    if (member := sign_ins.authenticate_member(request, password, name)) is None:
        return _form(request, accounts, 401, name)
    response = RedirectResponse(staff.wanted_page(request), 303)
    sign_ins.begin(request, response, member)
    response.delete_cookie(staff.WANTED_PAGE, path="/console")
    return response


@router.post("/sign-out", dependencies=staff.STAFF_ONLY)
def sign_out(request: Request, sign_ins: SignInsDep) -> Response:
    response = redirect_to("sign-in")
    sign_ins.end(request, response)
    return response


def _form(request: Request, accounts: StaffAccounts, status: int, name: str) -> Response:
    """Render the sign-in form, for the shared password, for named accounts, or for both."""
    names = {member.name for member in accounts.all()}
    ways = {"shared": SHARED_ACCOUNT in names, "accounts": bool(names - {SHARED_ACCOUNT})}
    return page(request, "sign_in.html", status, wrong=status != 200, given=name, ways=ways)
