"""Answering from the shop's pages, by quoting them."""

import re

from regulars.agent.responder.cues import find_cue
from regulars.agent.responder.parts import Part
from regulars.agent.responder.replies import Reply, offer_staff, say
from regulars.agent.responder.slots import Slots, count_name_words
from regulars.shop.knowledge.passages import topics_in
from regulars.text.words import terms

Passage = dict[str, str]
_ENDS_OF_A_QUESTION = ("?", "？", "吗")
_TABLE_ROW = re.compile(r"[^:;]+: .+; [^:;]+: ")
"""A table's row as a passage has it: "Region: EU; Days: 5"."""
_QUOTED_WITH_A_CAVEAT = ("other", "enquiry", "promotion", "goods", "made_of")
"""The intents for which a passage is quoted with a caveat, unless the FAQ has the question."""


def quote_passages(passages: list[Passage], query: str, part: Part, slots: Slots) -> Reply | None:
    """Quote the best passage, or return None if none is on the subject.

    The quote has a caveat unless the passage covers every topic that was asked about.
    """
    topics = {*topics_in(query)}

    def topics_missing(passage: Passage) -> int:
        return len(topics - {*topics_in(f"{passage['title']} {passage['text']}")})

    def rank(passage: Passage) -> int:
        """Lower is better. A title with the intent's keywords makes up for two missing topics."""
        keywords = part.intent.keywords(slots.language)
        return topics_missing(passage) - (2 if count_name_words(keywords, passage["title"]) else 0)

    def is_on_the_subject(title: str) -> bool:
        return bool(topics & {*topics_in(title)}) or count_name_words(query, title) > 1

    if not slots.in_faq:
        passages = sorted(passages, key=rank)
        if not part.intent.is_policy_question:
            passages = [passage for passage in passages if is_on_the_subject(passage["title"])]
    if not passages:
        return None
    may_be_off_topic = (
        (part.mood == "statement" and not slots.language.has_spaces)
        or find_cue("own_money", part.text)
        or part.intent.name in _QUOTED_WITH_A_CAVEAT
        or _asks_another_thing(part.text, passages[0])
    )
    is_sure = slots.in_faq or not (topics_missing(passages[0]) or may_be_off_topic)
    first, *others = [_quote(passage, slots) for passage in _passages_to_quote(passages, query)]
    doubt = None if is_sure else offer_staff("responder.page.doubt")
    return Reply(doubt, first, below=others)


def _quote(passage: Passage, slots: Slots) -> Reply:
    """Word a passage with its title and, unless staff will send it as their own, its source."""
    is_a_question = passage["title"].endswith(("?", "？"))
    key = "responder.page.answer" if is_a_question else "responder.page.passage"
    source = say("responder.page.source", source=passage["source"])
    quote = say(key, title=passage["title"], text=passage["text"])
    return Reply(quote, None if slots.is_a_draft else source)


def _asks_another_thing(question: str, passage: Passage) -> bool:
    """Whether an FAQ entry and the question each have a word that the other lacks."""
    asked, title = {*terms(question)}, {*terms(passage["title"].rpartition(" > ")[2])}
    is_faq_entry = passage["title"].endswith(_ENDS_OF_A_QUESTION)
    return bool(is_faq_entry and title - asked and asked - title - {*terms(passage["text"])})


def _passages_to_quote(passages: list[Passage], question: str) -> list[Passage]:
    """Return the best passage, and any that answers the same question differently.

    Of a table's rows, only those that the question names are kept, if it names any.
    """
    related = [passage for passage in passages if _goes_with(passage, passages[0])]
    asked_terms = set(terms(question))
    trimmed, named = [], []
    for passage in related:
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
    return named or trimmed


def _goes_with(passage: Passage, best: Passage) -> bool:
    """Whether a passage is the best one, or another FAQ answer or table under the same heading."""
    heading = best["title"].rpartition(" > ")[2]
    is_one_of_many = heading.endswith(_ENDS_OF_A_QUESTION) or _TABLE_ROW.match(passage["text"])
    return passage is best or (passage["title"].endswith(heading) and bool(is_one_of_many))
