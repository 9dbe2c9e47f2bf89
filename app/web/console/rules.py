"""The console's page on the shop's rules."""

from fastapi import APIRouter, Request, Response

from regulars.app.web.console.forms import Field, redirect_to
from regulars.app.web.console.staff import STAFF_ONLY, Owner
from regulars.app.web.dependencies import ActionsDep, ActivityDep, RulebookDep
from regulars.app.web.pages import page
from regulars.storage.errors import InputError
from regulars.storage.ids import digest
from regulars.text.locales import Message, message_of

router = APIRouter(dependencies=STAFF_ONLY)


@router.get("/rules")
def rules(request: Request, rulebook: RulebookDep) -> Response:
    text = rulebook.text()
    return page(request, "rules.html", text=text, version=digest(text))


@router.post("/rules")
def set_rules(
    request: Request,
    rulebook: RulebookDep,
    actions: ActionsDep,
    activity: ActivityDep,
    me: Owner,
    text: Field = "",
    version: Field = "",
) -> Response:
    """Replace the rules, unless somebody else has changed them since the form was loaded.

    `version` is the digest of the rules that the form was loaded with.
    """
    current = rulebook.text()
    try:
        if version not in ("", digest(current)) and text != current:
            raise InputError(Message("error.console.rules_changed"))
        rulebook.replace("rules.yaml", text, actions.of_the_shop())
    except InputError as error:
        form_error, version = message_of(error), digest(current)
        return page(request, "rules.html", 422, text=text, version=version, form_error=form_error)
    activity.record(me.name, "set_rules")
    return redirect_to("rules", done="rules")
