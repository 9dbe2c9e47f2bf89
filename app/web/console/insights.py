"""The console's pages on how the agent is doing, and on teaching it what it did not know."""

import json
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from regulars.app.evaluation.scenarios import scenario_for
from regulars.app.services.faq_training import FaqTraining
from regulars.app.web.console.charts import charts, endings
from regulars.app.web.console.forms import go_to
from regulars.app.web.console.staff import STAFF_ONLY, Me
from regulars.app.web.dependencies import (
    ActivityDep,
    FaqTrainingDep,
    ModelDep,
    ReplyStatsDep,
    TicketsDep,
)
from regulars.app.web.pages import link, page
from regulars.storage.errors import InputError

router = APIRouter(dependencies=STAFF_ONLY)

DAYS_CHARTED = 14
GROUPS_SHOWN = 30


class Lesson(BaseModel):
    """An answer, with a question on each line of `questions`, and what it was typed under.

    That is the failed `replies`, or a `ticket`'s proposal, or the answer that it is `replacing`.
    """

    action: Literal["teach", "dismiss", "remove"] = "teach"
    questions: str = ""
    answer: str = ""
    replies: list[str] = []
    ticket: str = ""
    replacing: str = ""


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
        groups=faq_training.questions()[:GROUPS_SHOWN],
        proposals=faq_training.proposals(),
    )


@router.get("/answers")
def answers(request: Request, faq_training: FaqTrainingDep) -> Response:
    return _answers_page(request, faq_training, Lesson())


@router.post("/answers")
def teach(
    request: Request,
    faq_training: FaqTrainingDep,
    tickets: TicketsDep,
    activity: ActivityDep,
    me: Me,
    given: Annotated[Lesson, Form()],
) -> Response:
    questions = given.questions.splitlines()
    ticket = tickets.get(given.ticket) if given.ticket else None
    if given.action == "dismiss":
        faq_training.dismiss(given.replies, ticket)
    elif given.action == "remove":
        faq_training.taught.remove(given.replacing)
        activity.record(me.name, "untaught")
    else:
        answer, replies = given.answer.replace("\r\n", "\n"), given.replies
        try:
            faq_training.teach(
                questions, answer, replies=replies, ticket=ticket, replacing=given.replacing
            )
        except InputError as error:
            return _answers_page(request, faq_training, given, str(error))
        activity.record(me.name, "taught")
    return go_to("insights" if given.replies or ticket else "answers", done=given.action)


@router.get("/scenarios.jsonl")
def scenarios(faq_training: FaqTrainingDep, model: ModelDep, question: str = "") -> Response:
    """What staff have taught, or one answer of it, as a file for `regulars eval --shop`."""
    taught = [one for one in faq_training.taught.all() if question in ("", one.title)]
    judged = model is not None
    found = [scenario_for(asked, one.text, judged) for one in taught for asked in one.questions]
    text = "".join(f"{json.dumps(scenario, ensure_ascii=False)}\n" for scenario in found)
    saved_as = {"Content-Disposition": 'attachment; filename="scenarios.jsonl"'}
    return Response(text, headers=saved_as, media_type="application/jsonl")


def _answers_page(
    request: Request, faq_training: FaqTraining, typed: Lesson, refusal: str | None = None
) -> Response:
    status = 422 if refusal else 200
    taught = faq_training.taught.all()
    here = link("answers")
    return page(
        request, "answers.html", status, here=here, typed=typed, taught=taught, refusal=refusal
    )
