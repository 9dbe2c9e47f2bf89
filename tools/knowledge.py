"""The `search_knowledge` tool, which searches the shop's policies and help pages."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from regulars.llm.tool_results import ToolResult
from regulars.llm.tools import Runtime, Tool, Traits, latest_message_text, tool
from regulars.shop.knowledge.passages import Passage
from regulars.shop.knowledge.search import PassageHits, PassageSearch
from regulars.text.tokens import count_tokens
from regulars.text.words import storable

MAX_PASSAGES = 5
"""How many of the closest passages a search returns."""
MAX_OTHER_TITLES = 5
PAGES_COMPLETED = 3
"""The pages of this many of the first passages are given whole, so far as they fit."""
PAGE_TOKENS = 700
"""The most tokens for that."""
_NOTHING_FOUND = "Nothing was found. Try other words, or say that you do not know."
_JUDGE_THEM = (
    "These are the closest passages, and may not answer it. If none does, search again or say that"
    " you do not know. What a product's own description says is in get_product."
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


def knowledge_tool(pages: PassageSearch) -> Tool:
    def rest_of_pages(found: PassageHits, shown: Sequence[Passage]) -> list[Passage]:
        rest: list[Passage] = []
        tokens_left = PAGE_TOKENS
        for hit in found.hits[:PAGES_COMPLETED]:
            page = pages.page_of(hit, found.keywords, tokens_left)
            new = [passage for passage in page if passage not in (*shown, *rest)]
            tokens_left -= sum(count_tokens(passage.title + passage.text) for passage in new)
            rest += new
        return rest

    @tool(Traits(read_only=True, activity="pages"))
    def search_knowledge(query: str, runtime: Runtime) -> PagesResult:
        """Search the shop's policies and help pages."""
        found = pages.find(storable(query))
        scores = {hit.passage: hit.score for hit in found.hits}
        # The model's query may reword an FAQ question, so the customer's message is matched too.
        asked = [p for p in pages.asked_in(latest_message_text(runtime)) if p not in found.answers]
        ranked = [*dict.fromkeys([*asked, *scores])]
        shown = ranked[:MAX_PASSAGES]
        rest = rest_of_pages(found, shown)
        titles = dict.fromkeys(p.title for p in ranked if p not in (*shown, *rest))
        result = PagesResult.of(
            passages=[*map(_passage_view, shown)],
            rest_of_their_pages=[{"title": p.title, "text": p.text} for p in rest] or None,
            other_titles=[*titles][:MAX_OTHER_TITLES] or None,
            detail=_JUDGE_THEM if shown else _NOTHING_FOUND,
        )
        likely = min(len(asked) + len(found.answers), MAX_PASSAGES)
        return replace(result, likely=likely, scores=[scores.get(p, 1.0) for p in shown])

    return search_knowledge


def _passage_view(passage: Passage) -> dict[str, str]:
    return {"source": passage.source, "title": passage.title, "text": passage.text}
