"""Signing in to the console, and out."""

from fastapi import APIRouter, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from regulars.app.web.console import staff
from regulars.app.web.console.forms import Field, go_to
from regulars.app.web.pages import page
from regulars.app.web.site import OurSite, Site

router = APIRouter()


@router.get("/sign-in")
def sign_in_page(request: Request, site: OurSite) -> Response:
    return _form(request, site, 200, "")


@router.post("/sign-in")
def sign_in(request: Request, site: OurSite, name: Field = "", password: Field = "") -> Response:
    if request.headers.get("sec-fetch-site") == "cross-site":
        raise HTTPException(403, "That form is not this console's. Reload the page.")
    if (member := staff.member_with(request, site, password, name)) is None:
        return _form(request, site, 401, name)
    response = RedirectResponse(staff.wanted_page(request), 303)
    staff.sign_in(request, site, response, member)
    return response


@router.post("/sign-out", dependencies=staff.STAFF_ONLY)
def sign_out(request: Request, site: OurSite) -> Response:
    staff.sign_out(request, site, response := go_to("sign-in"))
    return response


def _form(request: Request, site: Site, status: int, name: str) -> Response:
    ways = {"shared": bool(site.settings.staff_password), "accounts": bool(site.accounts.all())}
    return page(request, "sign_in.html", status, wrong=status != 200, given=name, ways=ways)
