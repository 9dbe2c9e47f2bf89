"""Signing in to the console, and out."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from regulars.app.web.console import staff
from regulars.app.web.console.forms import Field, redirect_to
from regulars.app.web.dependencies import SignInsDep, StaffAccountsDep
from regulars.app.web.pages import page
from regulars.app.web.sign_ins import LOCKED_SECONDS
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
    try:
        member = sign_ins.authenticate_member(request, password, name)
    except HTTPException as too_many:
        wait = Message("error.console.too_many_passwords", minutes=LOCKED_SECONDS // 60)
        return _form(request, accounts, too_many.status_code, name, wait)
    if member is None:
        return _form(request, accounts, 401, name, Message("console.wrong_password"))
    response = RedirectResponse(staff.wanted_page(request), 303)
    sign_ins.begin(request, response, member)
    response.delete_cookie(staff.WANTED_PAGE, path="/console")
    return response


@router.post("/sign-out", dependencies=staff.STAFF_ONLY)
def sign_out(request: Request, sign_ins: SignInsDep) -> Response:
    response = redirect_to("sign-in")
    sign_ins.end(request, response)
    return response


def _form(
    request: Request, accounts: StaffAccounts, status: int, name: str, form_error: str | None = None
) -> Response:
    """Render the sign-in form, for the shared password, for named accounts, or for both."""
    names = {member.name for member in accounts.all()}
    ways = {"shared": SHARED_ACCOUNT in names, "accounts": bool(names - {SHARED_ACCOUNT})}
    return page(request, "sign_in.html", status, form_error=form_error, given=name, ways=ways)
