"""The console's pages on how the agent is doing, and on teaching it what it did not know."""

import json
from collections.abc import Sequence
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from regulars.app.evaluation.scenarios import scenario_for
from regulars.app.services.faq_training import FaqTraining, LooksPersonalError
from regulars.app.web.console.charts import charts, endings
from regulars.app.web.console.forms import redirect_to, unless_changed
from regulars.app.web.console.staff import STAFF_ONLY, Me
from regulars.app.web.dependencies import (
    ActivityDep,
    FaqTrainingDep,
    LocksDep,
    ModelDep,
    ReplyStatsDep,
    TicketsDep,
)
from regulars.app.web.pages import link, page
from regulars.shop.knowledge.anonymizing import GAP
from regulars.shop.knowledge.passages import Passage
from regulars.storage.errors import InputError
from regulars.text.locales import message_of

router = APIRouter(dependencies=STAFF_ONLY)

DAYS_CHARTED = 14
GROUPS_SHOWN = 30


class FaqForm(BaseModel):
    """The form with which staff teach, dismiss or remove an FAQ entry."""

    action: Literal["teach", "dismiss", "remove"] = "teach"
    questions: str = ""
    """One question on each line."""
    answer: str = ""
    replies: list[str] = []
    """The ids of the failed replies that the entry answers."""
    ticket: str = ""
    """The id of the ticket from which the entry was drafted."""
    replacing: str = ""
    """The existing entry that is being edited or removed."""
    seen: str = ""
    """The digest of what the form replaces, as it was when the form was loaded."""
    allowed: str = ""
    """The details, one on each line, that looked personal and that staff publish all the same."""


@router.get("/insights")
def insights(
    request: Request, reply_stats: ReplyStatsDep, faq_training: FaqTrainingDep
) -> Response:
    days = reply_stats.days(DAYS_CHARTED)
    return page(
        request,
        "insights.html",
        endings=endings(days),
        charts=charts(days),
        held_back=sum(day.held_back for day in days),
        unchecked=sum(day.unchecked for day in days),
        groups=faq_training.questions()[:GROUPS_SHOWN],
        proposals=faq_training.proposals(),
        gap=GAP,
    )


@router.get("/answers")
def answers(request: Request, faq_training: FaqTrainingDep) -> Response:
    return _answers_page(request, faq_training, FaqForm())


@router.post("/answers")
def teach(
    request: Request,
    faq_training: FaqTrainingDep,
    tickets: TicketsDep,
    activity: ActivityDep,
    locks: LocksDep,
    me: Me,
    form: Annotated[FaqForm, Form()],
) -> Response:
    """Add, dismiss or remove an FAQ entry, as the form's `action` says."""
    questions = form.questions.splitlines()
    ticket = tickets.get(form.ticket) if form.ticket else None
    if form.action == "dismiss":
        faq_training.dismiss(form.replies, ticket)
    else:
        answer, replies = form.answer.replace("\r\n", "\n"), form.replies
        try:
            with unless_changed(locks, form.seen, lambda: _replaced_by(form, faq_training)):
                if form.action == "remove":
                    faq_training.taught.remove(form.replacing)
                else:
                    faq_training.teach(
                        questions,
                        answer,
                        replies=replies,
                        ticket=ticket,
                        replacing=form.replacing,
                        allowed=form.allowed.splitlines(),
                    )
        except LooksPersonalError as error:
            return _answers_page(request, faq_training, form, message_of(error), error.details)
        except InputError as error:
            return _answers_page(request, faq_training, form, message_of(error))
        activity.record(me.name, "untaught" if form.action == "remove" else "taught")
    return redirect_to("insights" if form.replies or ticket else "answers", done=form.action)


@router.get("/scenarios.jsonl")
def scenarios(faq_training: FaqTrainingDep, model: ModelDep, question: str = "") -> Response:
    """Download the taught entries, or only `question`'s, as a file for `regulars eval --shop`."""
    taught = [entry for entry in faq_training.taught.all() if question in ("", entry.title)]
    judged = model is not None
    cases = [
        scenario_for(asked, entry.text, judged) for entry in taught for asked in entry.questions
    ]
    text = "".join(f"{json.dumps(scenario, ensure_ascii=False)}\n" for scenario in cases)
    saved_as = {"Content-Disposition": 'attachment; filename="scenarios.jsonl"'}
    return Response(text, headers=saved_as, media_type="application/jsonl")


def _replaced_by(form: FaqForm, faq_training: FaqTraining) -> str:
    """Return the text of the edited entry, and of any other with the same first question."""
    first_question = form.questions.strip().splitlines()[:1]
    return _entries_text(faq_training.taught.to_any_of(form.replacing, *first_question))


def _entries_text(entries: Sequence[Passage]) -> str:
    return "\n\n".join("\n".join([*entry.questions, entry.text]) for entry in entries)


def _answers_page(
    request: Request,
    faq_training: FaqTraining,
    typed: FaqForm,
    form_error: str | None = None,
    personal: Sequence[str] = (),
) -> Response:
    """Render the taught entries, with the form filled in from `typed` and any error.

    `personal` are the details that the error is about, which staff may publish all the same.
    """
    status = 422 if form_error else 200
    taught = faq_training.taught.all()
    here = link("answers")
    return page(
        request,
        "answers.html",
        status,
        here=here,
        typed=typed,
        taught=taught,
        replaced=_replaced_by(typed, faq_training),
        entries_text=_entries_text,
        form_error=form_error,
        personal=personal,
    )
