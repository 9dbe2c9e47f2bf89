"""The `search_knowledge` tool, which searches the shop's policies and help pages."""

from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Runtime, Tool, Traits, latest_message_text, tool
from regulars.shop.knowledge.passages import Passage
from regulars.shop.knowledge.search import PassageSearch
from regulars.text.words import storable

MAX_PASSAGES = 3
"""The most passages that one search returns."""
MAX_OTHER_TITLES = 6
_NO_ANSWER = "Nothing answers this. Say that you do not know."
_NO_CLEAR_ANSWER = (
    "Nothing clearly answers this. Search for one of other_titles, or say that you do not know."
)


class PagesResult(ToolResult):
    """The result of `search_knowledge`."""

    kind = "pages"

    @property
    def passages(self) -> list[dict[str, str]]:
        """The passages that answer the query, each with its source, title and text."""
        return list(self.data.get("passages", ()))


def knowledge_tool(pages: PassageSearch) -> Tool:
    @tool(Traits(read_only=True, activity="pages"))
    def search_knowledge(query: str, runtime: Runtime) -> PagesResult:
        """Search the shop's policies and help pages: returns, shipping, payment and the like."""
        matches = pages.find(storable(query))
        faq_matches = pages.asked_in(latest_message_text(runtime))
        # The model's query may reword an FAQ question, so the customer's message is matched too.
        only_in_faq = [passage for passage in faq_matches if passage not in matches.answers]
        answers = list(dict.fromkeys([*only_in_faq, *matches.answers]))
        not_shown = [*answers[MAX_PASSAGES:], *matches.nearest]
        other_titles = dict.fromkeys(
            passage.title for passage in not_shown if passage not in faq_matches
        )
        detail = None
        if not answers:
            detail = _NO_CLEAR_ANSWER if other_titles else _NO_ANSWER
        return PagesResult.of(
            passages=[_passage_view(passage) for passage in answers[:MAX_PASSAGES]],
            other_titles=[*other_titles][:MAX_OTHER_TITLES] or None,
            detail=detail,
        )

    return search_knowledge


def _passage_view(passage: Passage) -> dict[str, str]:
    return {"source": passage.source, "title": passage.title, "text": passage.text}
