"""The `search_knowledge` tool, which searches the shop's policies and help pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from regulars.llm.tool_results import ToolResult, result_text
from regulars.llm.tools import Runtime, Tool, Traits, latest_message_text, tool
from regulars.shop.knowledge.hours_page import HoursPage
from regulars.shop.knowledge.passages import Passage
from regulars.shop.knowledge.search import PassageHits, PassageSearch
from regulars.text.tokens import count_tokens
from regulars.text.words import storable

MAX_PASSAGES = 5
"""How many of the closest passages a search returns."""
MAX_OTHER_TITLES = 5
PAGES_COMPLETED = 2
"""The pages of this many of the first passages are given whole, so far as they fit."""
REST_TOKENS = 500
"""The most tokens that this may add."""
SURE_SCORE = 2.0
"""The `Hit.score` of a passage that code wrote for the very question."""
_NOTHING_FOUND = "Nothing was found. Try other words, or say that you do not know."
_JUDGE_THEM = (
    "These are the closest passages, and may not answer it. If none does, search again or say that"
    " you do not know. Products' own descriptions are searched by search_products."
)


@dataclass(frozen=True)
class PagesResult(ToolResult):
    """The result of `search_knowledge`."""

    kind = "pages"

    likely: int = 0
    """How many of the first passages are likely to answer. A model is left to judge for itself."""
    scores: Sequence[float] = ()
    """Each passage's `Hit.score`."""

    @property
    def passages(self) -> list[dict[str, str]]:
        """The closest passages, best first, each with its source, title and text."""
        return list(self.data.get("passages", ()))


def knowledge_tool(pages: PassageSearch, hours: HoursPage) -> Tool:
    @tool(Traits(read_only=True, activity="pages"))
    def search_knowledge(query: str, runtime: Runtime) -> PagesResult:
        """Search the shop's policies and help pages."""
        query, message = storable(query), latest_message_text(runtime)
        if passage := hours.answer_to(query, message):
            result = PagesResult.of(passages=[_passage_view(passage)])
            return replace(result, likely=1, scores=[SURE_SCORE])
        return search_pages(pages, query, message)

    return search_knowledge


def search_pages(pages: PassageSearch, query: str, message: str) -> PagesResult:
    """Search for a model's `query`. It may reword an FAQ's question that `message` has exactly."""
    found = pages.find(query)
    scores = {hit.passage: hit.score for hit in found.hits}
    asked = [passage for passage in pages.asked_in(message) if passage not in found.answers]
    ranked = [*dict.fromkeys([*asked, *scores])]
    shown = ranked[:MAX_PASSAGES]
    rest = _rest_of_pages(pages, found, shown)
    titles = dict.fromkeys(passage.title for passage in ranked if passage not in (*shown, *rest))
    result = PagesResult.of(
        passages=[*map(_passage_view, shown)],
        on_the_same_pages=[*map(_passage_view, rest)] or None,
        other_titles=[*titles][:MAX_OTHER_TITLES] or None,
        detail=_JUDGE_THEM if shown else _NOTHING_FOUND,
    )
    likely = min(len(asked) + len(found.answers), MAX_PASSAGES)
    return replace(result, likely=likely, scores=[scores.get(passage, 1.0) for passage in shown])


def _rest_of_pages(pages: PassageSearch, found: PassageHits, shown: list[Passage]) -> list[Passage]:
    """Return what else stands on the best hits' pages, or under their headings."""
    rest: list[Passage] = []
    for hit in found.hits[:PAGES_COMPLETED]:
        for part in pages.around(hit, found.keywords):
            new = [passage for passage in part if passage not in (*shown, *rest)]
            if _tokens_in([*rest, *new]) <= REST_TOKENS:
                rest += new
                break
    return rest


def _tokens_in(passages: Sequence[Passage]) -> int:
    return count_tokens(result_text(passages=[*map(_passage_view, passages)]))


def _passage_view(passage: Passage) -> dict[str, str]:
    return {"source": passage.source, "title": passage.title, "text": passage.text}
