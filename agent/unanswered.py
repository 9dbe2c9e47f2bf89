"""Whether a question went unanswered, by what happened in its turn. Pure functions."""

from collections.abc import Sequence

from langchain_core.messages import AnyMessage

from regulars.agent.metadata import ANSWERED_BY, FOUND_AN_ANSWER, PENDING, SENTENCES_DROPPED
from regulars.agent.responder.replies.pages import SURE_PASSAGE
from regulars.agent.responder.reporting import UNSURE
from regulars.agent.responder.slots import AWAITS, PASS_ON
from regulars.llm.choose import BUILT_IN
from regulars.llm.messages import text_of
from regulars.llm.tool_results import ToolResult, results_in
from regulars.text.locales import Language
from regulars.text.yes_no import is_bare_answer
from regulars.tools.knowledge import PagesResult
from regulars.tools.orders import OrderResult
from regulars.tools.products import ProductsResult
from regulars.tools.tickets import TicketResult


def is_unanswered(round_: Sequence[AnyMessage], language: Language, *, cites_a_page: bool) -> bool:
    """Whether the round's message asked something to which the agent found no answer.

    The verdict of the reply's check decides, and without one the tools' results do. A refusal is an
    answer. `cites_a_page` says that the reply names a page that was found, or has its figures.
    """
    metadata = round_[-1].response_metadata
    if is_bare_answer(text_of(round_[0]), language):
        return False
    if FOUND_AN_ANSWER in metadata:
        return not metadata[FOUND_AN_ANSWER]
    if _was_refused(round_):
        return False
    if SENTENCES_DROPPED in metadata or UNSURE in metadata:
        return True
    pages = results_in(round_, PagesResult)
    searched = bool(pages or results_in(round_, ProductsResult))
    has_a_sure_page = any(score >= SURE_PASSAGE for found in pages for score in found.scores)
    if metadata.get(ANSWERED_BY) == BUILT_IN:  # it quotes a weak match too, and then offers staff
        offers_staff = PASS_ON in metadata.get(AWAITS, ())
        could_not_read = not language.has_section("responder")
        return offers_staff and (could_not_read or (searched and not has_a_sure_page))
    found_something = has_a_sure_page or cites_a_page or _has_facts(round_)
    return searched and (_asked_staff(round_) or not found_something)


def _was_refused(round_: Sequence[AnyMessage]) -> bool:
    """Whether a rule refused a change, or all that a search found was unsuitable or sold out."""
    products = results_in(round_, ProductsResult)
    all_left_out = any(r.left_out for r in products) and not any(r.offered for r in products)
    return all_left_out or any(result.refused for result in results_in(round_, ToolResult))


def _asked_staff(round_: Sequence[AnyMessage]) -> bool:
    """Whether a question, and not a complaint or a request, was left for staff."""
    tickets = results_in(round_, TicketResult)
    return any(ticket.data.get("category") == "question" for ticket in tickets)


def _has_facts(round_: Sequence[AnyMessage]) -> bool:
    """Whether a tool gave a product or an order to answer from, or a change was put in hand."""
    results = [result for result in results_in(round_, ToolResult) if not result.error]
    has_a_product = any(
        result.offered and result.data.get("products") != []  # with none, the rest are only close
        for result in results_in(round_, ProductsResult)
    )
    has_an_order = any(isinstance(result, OrderResult) for result in results)
    has_a_change = PENDING in round_[-1].response_metadata or any(r.filed for r in results)
    return has_a_product or has_an_order or has_a_change
