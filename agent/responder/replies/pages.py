"""Answering from the shop's pages, by quoting them."""

import re

from regulars.agent.responder.cues import find_cue
from regulars.agent.responder.parts import Part
from regulars.agent.responder.replies import Reply, offer_staff, say
from regulars.agent.responder.slots import Slots
from regulars.llm.tool_results import ToolResult
from regulars.memory.wordlists.lexicon import has
from regulars.text.words import mentions, names_a_place, terms

Passage = dict[str, str]
SURE_ENTRY, SURE_PASSAGE = 1.35, 1.6
"""From these an FAQ's entry, and any other passage, needs no caveat. From 1 it gets one."""
CLEAR_LEAD = 0.15
"""A passage that scores within this of the best may as well be the answer."""
SURE_OF_SUBJECT = 0.6
"""The score from which an intent is trusted to say what a question is about."""
_TABLE_ROW = re.compile(r"[^:;]+: .+; [^:;]+: ")
"""A table's row as a passage has it: "Region: EU; Days: 5"."""


def quote_passages(
    found: ToolResult, part: Part, slots: Slots, *, is_a_guess: bool = False
) -> Reply | None:
    """Quote the best passage and those that go with it, unless it is no likely answer."""
    passages = found.data["passages"]
    scores = getattr(found, "scores", None) or [1] * len(passages)  # a host's tool has none
    asks = has("question", part.text) or part.mood == "question"
    if not passages or scores[0] < (1 if asks or part.score else SURE_ENTRY):
        return None
    best = passages[0]
    close = [one for at, one in enumerate(passages) if scores[at] > scores[0] - CLEAR_LEAD]
    quoted = [one for one in passages if _goes_with(one, best, one in close)]
    knows_the_subject = part.score >= SURE_OF_SUBJECT and part.intent.tool != "search_products"
    # A page does not know of the customer's own case, but an FAQ's entry may have foreseen it.
    is_general = asks and not slots.asks_about_self and scores[0] >= SURE_PASSAGE
    is_foreseen = is_faq_entry(best) and scores[0] >= SURE_ENTRY
    fits = knows_the_subject or is_general or is_foreseen or find_cue("code", part.text)
    is_sure = fits and not is_a_guess and all(one in quoted for one in close)
    is_sure = slots.in_faq or (is_sure and not _is_about_another(best, part.text))
    first, *others = [_quote(passage, slots) for passage in _named_rows(quoted[:3], part.text)]
    return Reply(None if is_sure else offer_staff("responder.page.doubt"), first, below=others)


def is_faq_entry(passage: Passage) -> bool:
    return passage["title"].endswith(("?", "？", "吗"))


def _is_about_another(passage: Passage, question: str) -> bool:
    """Whether it lacks the code that is asked about, or is an FAQ's entry for another name."""
    if code := find_cue("code", question):
        return not mentions(f"{passage['title']} {passage['text']}", code)
    heading = passage["title"].rpartition(" > ")[2]
    capitalised = [word for word in heading.split()[1:] if word[:1].isupper()]
    names = {*terms(" ".join(capitalised)), *filter(names_a_place, terms(heading))}
    return bool(names and is_faq_entry(passage) and names.isdisjoint(terms(question)))


def _goes_with(passage: Passage, best: Passage, is_close: bool) -> bool:
    """Whether it is a close rival from the best one's page, or has the same heading."""
    headings, best_headings = passage["title"].split(" > "), best["title"].split(" > ")
    is_one_of_many = is_faq_entry(passage) or _TABLE_ROW.match(passage["text"])
    has_same_heading = headings[-1] == best_headings[-1] and bool(is_one_of_many)
    return has_same_heading or (is_close and headings[0] == best_headings[0])


def _quote(passage: Passage, slots: Slots) -> Reply:
    """Word a passage with its title and, unless staff will send it as their own, its source."""
    key = "responder.page.answer" if is_faq_entry(passage) else "responder.page.passage"
    source = say("responder.page.source", source=passage["source"])
    quote = say(key, title=passage["title"], text=passage["text"])
    return Reply(quote, None if slots.is_a_draft else source)


def _named_rows(passages: list[Passage], question: str) -> list[Passage]:
    """Keep only the passages, and a table's rows, that the question names, if it names any."""
    asked_terms = set(terms(question))
    trimmed, named = [], []
    for passage in passages:
        lines = passage["text"].splitlines()
        rows = [line for line in lines if _TABLE_ROW.match(line)]
        in_every_row = {term for term in asked_terms if all(term in terms(row) for row in rows)}
        unnamed_rows = [row for row in rows if not (asked_terms - in_every_row) & {*terms(row)}]
        names_a_row = unnamed_rows != rows
        if names_a_row:
            lines = [line for line in lines if line not in unnamed_rows]
        trimmed.append(passage | {"text": "\n".join(lines)})
        parent_headings = passage["title"].rpartition(" > ")[0]
        if names_a_row or asked_terms & {*terms(parent_headings)}:
            named.append(trimmed[-1])
    are_alternatives = len({passage["title"].rpartition(" > ")[2] for passage in passages}) == 1
    return named if named and are_alternatives else trimmed
