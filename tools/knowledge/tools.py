"""The tools over the shop's policies and products."""

from typing import Any

from langchain_core.tools import BaseTool, tool

from regulars.memory.language.lexicon import PEOPLE, entity, same_person
from regulars.memory.language.statements import CONJUNCTION, names_in
from regulars.memory.language.tokens import shorten
from regulars.memory.language.words import storable
from regulars.memory.messages import rounds, text_of
from regulars.memory.records import SELF, Fact
from regulars.memory.service import MemoryService
from regulars.tools.caller import Caller, Runtime, result
from regulars.tools.knowledge.passages import Passage
from regulars.tools.knowledge.search import Knowledge
from regulars.tools.knowledge.suitability import fitting_size, objection

SHOWN = 3
ABOUT_TOKENS = 300


def knowledge_tools(knowledge: Knowledge, memory: MemoryService) -> list[BaseTool]:
    @tool
    def search_knowledge(query: str) -> str:
        """Search the shop's policies and help pages: returns, shipping, payment and the like."""
        found = knowledge.search("policy", storable(query))[:SHOWN]
        return result(
            passages=[{"source": p.source, "title": p.title, "text": p.text} for p in found],
            detail=None if found else "Nothing found. Say that you do not know.",
        )

    @tool(response_format="content_and_artifact")
    def search_products(
        query: str, runtime: Runtime, for_whom: str = SELF, avoid: list[str] | None = None
    ) -> tuple[str, dict[str, Any]]:
        """Find products. Those that clash with the remembered allergies, dislikes or sizes of \
for_whom ("self", "mother", "son"...) are left out. Put in avoid any ingredient or material that \
was ruled out in this conversation."""
        caller = Caller.of(runtime.context, runtime.config)
        just_said = text_of(rounds(runtime.state["messages"])[-1][0])
        theirs = _facts_of(
            for_whom, memory.facts_to_heed(caller.owner, caller.thread_id, just_said)
        )
        judged = [
            (product, objection(product, theirs, avoid or ()))
            for product in knowledge.search("product", storable(query))
        ]
        suitable = [product for product, reason in judged if reason is None][:SHOWN]
        left_out = [reason for _, reason in judged[:SHOWN] if reason]
        found = result(products=[_offer(p, theirs) for p in suitable], left_out=left_out or None)
        return found, {"offered": [product.title for product in suitable]}

    return [search_knowledge, search_products]


def _facts_of(whom: str, facts: list[Fact]) -> list[Fact]:
    """The facts about `whom`.

    For people whom memory cannot tell, such as "the family", everyone's allergies count.
    """
    people = [entity(name, names_in(facts)) for name in CONJUNCTION.split(whom)]
    unknown = any(
        p != SELF and p not in PEOPLE and all(f.subject != p for f in facts) for p in people
    )
    return [
        fact
        for fact in facts
        if any(same_person(fact.subject, p) for p in people)
        or (unknown and fact.attribute == "allergy")
    ]


def _offer(product: Passage, facts: list[Fact]) -> dict[str, Any]:
    fields = {
        "name": product.title,
        "about": shorten(product.text, ABOUT_TOKENS),
        "price": product.details.get("price"),
        "sizes": product.details.get("sizes"),
        "their_size": fitting_size(product, facts),
    }
    return {name: value for name, value in fields.items() if value}
