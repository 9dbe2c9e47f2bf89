"""The tool over the shop's policies and help pages."""

from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Runtime, Tool, Traits, just_said, tool
from regulars.shop.knowledge.passages import Passage
from regulars.shop.knowledge.search import PassageSearch
from regulars.text.words import storable

SHOWN = 3
TITLES_SHOWN = 6
NOTHING = "Nothing answers this. Say that you do not know."
MAYBE = "Nothing clearly answers this. Search for one of other_titles, or say that you do not know."


class PagesResult(ToolResult):
    kind = "pages"

    @property
    def passages(self) -> list[dict[str, str]]:
        """Each passage that answers, with its source, title and text."""
        return list(self.data.get("passages", ()))


def knowledge_tool(pages: PassageSearch) -> Tool:
    @tool(Traits(read_only=True))
    def search_knowledge(query: str, runtime: Runtime) -> PagesResult:
        """Search the shop's policies and help pages: returns, shipping, payment and the like."""
        found = pages.find(storable(query))
        asked = pages.asked_in(just_said(runtime))
        # The model may have reworded a question that the FAQ has.
        answers = list(
            dict.fromkeys([*(p for p in asked if p not in found.answers), *found.answers])
        )
        others = dict.fromkeys(
            p.title for p in (*answers[SHOWN:], *found.nearest) if p not in asked
        )
        return PagesResult.of(
            passages=[_view_of(passage) for passage in answers[:SHOWN]],
            other_titles=[*others][:TITLES_SHOWN] or None,
            detail=None if answers else MAYBE if others else NOTHING,
        )

    return search_knowledge


def _view_of(passage: Passage) -> dict[str, str]:
    return {"source": passage.source, "title": passage.title, "text": passage.text}
