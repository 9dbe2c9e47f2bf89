"""The tool over the shop's policies and help pages."""

from langchain_core.tools import BaseTool, tool

from regulars.shop.caller import Runtime, just_said, result
from regulars.shop.knowledge.passages import Passage
from regulars.shop.knowledge.search import PassageSearch
from regulars.text.words import storable

SHOWN = 3
TITLES_SHOWN = 6
NOTHING = "Nothing answers this. Say that you do not know."
MAYBE = "Nothing clearly answers this. Search for one of other_titles, or say that you do not know."


def knowledge_tool(pages: PassageSearch) -> BaseTool:
    @tool
    def search_knowledge(query: str, runtime: Runtime) -> str:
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
        return result(
            passages=[view_of(passage) for passage in answers[:SHOWN]],
            other_titles=[*others][:TITLES_SHOWN] or None,
            detail=None if answers else MAYBE if others else NOTHING,
        )

    return search_knowledge


def view_of(passage: Passage) -> dict[str, str]:
    return {"source": passage.source, "title": passage.title, "text": passage.text}
