"""The console's page on the shop's rules."""

from fastapi import APIRouter, Request, Response

from regulars.app.web.console.forms import Field, redirect_to, unless_changed
from regulars.app.web.console.staff import STAFF_ONLY, Owner
from regulars.app.web.dependencies import ActionsDep, ActivityDep, LocksDep, RulebookDep
from regulars.app.web.pages import page
from regulars.storage.errors import InputError
from regulars.text.locales import message_of

router = APIRouter(dependencies=STAFF_ONLY)


@router.get("/rules")
def rules(request: Request, rulebook: RulebookDep) -> Response:
    text = rulebook.text()
    return page(request, "rules.html", text=text, saved=text)


@router.post("/rules")
def set_rules(
    request: Request,
    rulebook: RulebookDep,
    actions: ActionsDep,
    activity: ActivityDep,
    locks: LocksDep,
    me: Owner,
    text: Field = "",
    seen: Field = "",
) -> Response:
    try:
        with unless_changed(locks, seen, rulebook.text, text):
            rulebook.replace("rules.yaml", text, actions.of_the_shop())
    except InputError as error:
        saved, form_error = rulebook.text(), message_of(error)
        return page(request, "rules.html", 422, text=text, saved=saved, form_error=form_error)
    activity.record(me.name, "set_rules")
    return redirect_to("rules", done="rules")
