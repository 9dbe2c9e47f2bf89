"""The console's page on the shop's rules: a form for the common ones, and the YAML beside it."""

from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Form, Request, Response
from pydantic import Json

from regulars.app.web.console.forms import Field, redirect_to, unless_changed
from regulars.app.web.console.staff import STAFF_ONLY, Owner
from regulars.app.web.dependencies import (
    ActionsDep,
    ActivityDep,
    ClockDep,
    LocksDep,
    RulebookDep,
    SettingsDep,
)
from regulars.app.web.pages import link, page
from regulars.shop.rules.common import CommonRules, rules_form, with_common_rules
from regulars.shop.rules.hours import DAYS
from regulars.storage.errors import InputError
from regulars.text.locales import message_of

router = APIRouter(dependencies=STAFF_ONLY)

FILE_NAME = "rules.yaml"
"""What an error calls the document."""


class CommonRulesForm(CommonRules):
    """The form as it is posted."""

    seen: str = ""
    """The digest of the document, as it was when the form was loaded."""
    loaded: Json[CommonRules] | None = None
    """The fields as they were then. Only those that differ now are the owner's changes."""

    def on_top_of(self, saved: CommonRules) -> CommonRules:
        """Return the saved fields with the owner's changes, so that a colleague's others stay."""
        typed = CommonRules(**self.model_dump(exclude={"seen", "loaded"}))
        return saved.model_copy(update=typed.changes_from(self.loaded or saved))


@dataclass(frozen=True)
class RulesPage:
    """Renders the form and the YAML."""

    request: Request
    rulebook: RulebookDep
    settings: SettingsDep
    clock: ClockDep

    def render(
        self,
        form_error: str | None = None,
        *,
        refused_text: str | None = None,
        refused_form: CommonRulesForm | None = None,
    ) -> Response:
        saved_text = self.rulebook.text()
        form = rules_form(saved_text)
        return page(
            self.request,
            "rules.html",
            422 if form_error else 200,
            here=link("rules"),
            form_error=form_error,
            saved_text=saved_text,
            refused_text=refused_text,
            form=form,
            refused_fields=refused_form.on_top_of(form.fields) if refused_form else None,
            are_the_demos=self.rulebook.is_the_demos(),
            settings=self.settings,
            time_zone=self.clock().tzinfo,
            weekdays=DAYS,
        )


RulesPageDep = Annotated[RulesPage, Depends()]


@router.get("/rules")
def rules(rules_page: RulesPageDep) -> Response:
    return rules_page.render()


@router.post("/rules")
def set_rules(
    rulebook: RulebookDep,
    actions: ActionsDep,
    activity: ActivityDep,
    locks: LocksDep,
    rules_page: RulesPageDep,
    me: Owner,
    text: Field = "",
    seen: Field = "",
) -> Response:
    try:
        with unless_changed(locks, seen, rulebook.text, text):
            rulebook.replace(FILE_NAME, text, actions.of_the_shop())
    except InputError as error:
        return rules_page.render(message_of(error), refused_text=text)
    activity.record(me.name, "set_rules")
    return redirect_to("rules", done="rules")


@router.post("/rules/common")
def set_common_rules(
    rulebook: RulebookDep,
    actions: ActionsDep,
    activity: ActivityDep,
    locks: LocksDep,
    rules_page: RulesPageDep,
    me: Owner,
    form: Annotated[CommonRulesForm, Form()],
) -> Response:
    try:
        with unless_changed(locks, form.seen, rulebook.text):
            text = rulebook.text()
            text = with_common_rules(text, form.on_top_of(rules_form(text).fields))
            rulebook.replace(FILE_NAME, text, actions.of_the_shop())
    except InputError as error:
        return rules_page.render(message_of(error), refused_form=form)
    activity.record(me.name, "set_rules")
    return redirect_to("rules", done="rules")
