"""The console's Languages page, on which an owner reads and rewords the messages."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Form, HTTPException, Request, Response
from fastapi.responses import RedirectResponse

from regulars.app.web.console.forms import (
    Field,
    PageNumber,
    SearchQuery,
    paged,
    redirect_to,
    unless_changed,
)
from regulars.app.web.console.message_rows import RowView, message_rows
from regulars.app.web.console.staff import STAFF_ONLY, Owner, require_owner
from regulars.app.web.dependencies import ActivityDep, LanguageJobsDep, LanguagesDep, LocksDep
from regulars.app.web.pages import link, page
from regulars.storage.errors import InputError
from regulars.text.locales import Message, message_of
from regulars.text.locales.checks import section_of
from regulars.text.locales.languages import LanguageStatus

router = APIRouter(dependencies=[*STAFF_ONLY, Depends(require_owner)])


@dataclass(frozen=True)
class LanguagePage:
    """Renders the messages of one language that the address asks for."""

    request: Request
    languages: LanguagesDep
    language_jobs: LanguageJobsDep
    code: str = ""
    """Empty for the shop's own language."""
    section: str = ""
    view: RowView = "all"
    words: SearchQuery = ""
    page_number: PageNumber = 1

    def status(self) -> LanguageStatus:
        status = self.languages.status(self.code or self.languages.shop.code)
        if not (status.is_shipped or status.is_stored):
            raise HTTPException(404, Message("error.language.not_added", code=status.language.code))
        return status

    def address(self, **more: str) -> str:
        """Return this page's address, with its filters."""
        filters = {"code": self.code, "section": self.section, "view": self.view, "q": self.words}
        return link("languages", **filters, page=self.page_number, **more)

    def render(self, key: str, typed: str | None = None, form_error: str | None = None) -> Response:
        """Render the page with the message `key` open. `typed` is its text that was refused."""
        status = self.status()
        rows = message_rows(status)
        sections = [*dict.fromkeys(map(section_of, rows))]
        shown = [row for row in rows.values() if row.is_in(self.view) and row.matches(self.words)]
        shown = [row for row in shown if self.section in ("", section_of(row.key))]
        shown.sort(key=lambda row: sections.index(section_of(row.key)))
        listing = paged(self.page_number, lambda skip, most: shown[skip : skip + most])
        listed = [*listing.rows]
        if key in rows and rows[key] not in listed:  # a change may take it out of the filters
            listed.insert(0, rows[key])
        return page(
            self.request,
            "languages.html",
            422 if form_error else 200,
            here=self.address(),
            filters=self,
            statuses=self.languages.statuses(),
            chosen=status,
            message_sections=sections,
            listing=listing,
            rows=listed,
            section_of=section_of,
            open_key=key if key in rows else None,
            typed=typed,
            form_error=form_error,
        )


LanguagePageDep = Annotated[LanguagePage, Depends()]


@router.get("/languages")
def messages(language_page: LanguagePageDep, key: str = "") -> Response:
    return language_page.render(key)


@router.post("/languages")
def reword(
    languages: LanguagesDep,
    activity: ActivityDep,
    language_page: LanguagePageDep,
    locks: LocksDep,
    owner: Owner,
    key: Field,
    text: Field = "",
    seen: Field = "",
    action: Annotated[Literal["save", "restore"], Form()] = "save",
) -> Response:
    """Save the owner's text for a message, or go back to the original."""
    status = language_page.status()
    code, row = status.language.code, message_rows(status).get(key)
    if row is None:
        raise InputError(Message("error.language.no_such_message", key=key[:100]))
    restores = action == "restore" or bool(row.original and text.strip() == row.original)

    def saved_text() -> str:
        return message_rows(language_page.status()).get(key, row).saved_text

    try:
        with unless_changed(locks, seen, saved_text, None if restores else text):
            languages.reword(code, {key: None if restores else text})
    except InputError as error:
        return language_page.render(key, text, message_of(error))
    if row.is_reworded or not restores:
        activity.record(owner.name, "restored" if restores else "reworded", about=f"{key} ({code})")
    return RedirectResponse(language_page.address(key=key, done=action), 303)


@router.post("/languages/add")
def add(
    languages: LanguagesDep,
    language_jobs: LanguageJobsDep,
    activity: ActivityDep,
    language_page: LanguagePageDep,
    owner: Owner,
    new_code: Field = "",
) -> Response:
    """Add a language, or fill its gaps. Without a model, the owner writes its messages."""
    try:
        status = languages.status(new_code.strip())
    except InputError as error:
        return language_page.render("", form_error=message_of(error))
    code = status.language.code
    if not status.missing:
        return redirect_to("languages", code=code)
    languages.add(code, {})
    if language_jobs:
        language_jobs.queue(code)
    activity.record(owner.name, "added_language", about=status.language.name)
    return redirect_to("languages", code=code, done="writing" if language_jobs else "save")


@router.post("/languages/remove")
def remove(
    languages: LanguagesDep, activity: ActivityDep, language_page: LanguagePageDep, owner: Owner
) -> Response:
    status = language_page.status()
    if status.is_shipped:
        raise InputError(Message("error.language.built_in", language=status.language.name))
    languages.remove(status.language.code)
    activity.record(owner.name, "removed_language", about=status.language.name)
    return redirect_to("languages", done="remove")
