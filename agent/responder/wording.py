"""The responder's replies, rendered from the templates in `data/replies`."""

import re
from dataclasses import asdict
from typing import Any

from regulars.agent.responder import products as goods
from regulars.agent.responder.cues import DATA, find_cue, old_code
from regulars.agent.responder.intents import INTENTS
from regulars.agent.responder.parts import Part
from regulars.agent.responder.slots import Slots, count_name_words
from regulars.memory.records import SELF, Episode, Fact, Thought
from regulars.memory.retrieval.excerpts import Excerpt
from regulars.memory.wordlists.lexicon import ATTRIBUTES, attribute_label, has, person_label
from regulars.shop.knowledge.passages import topics_in
from regulars.text.resources import templates
from regulars.text.words import terms

MEMORIES_IN_AN_ANSWER = 3
_TABLE_ROW = re.compile(r"[^:;]+: .+; [^:;]+: ")
"""A table's row as a passage has it: "Region: EU; Days: 5"."""
_QUOTED_WITH_A_CAVEAT = ("other", "enquiry", "promotion", "goods", "made_of")
"""The intents for which a passage is quoted with a caveat, unless the FAQ has the question."""
_REPLIES = templates(DATA / "replies")


def answer_from_memory(slots: Slots) -> str:
    """Answer a question about what the agent remembers of the customer."""
    asked_terms = set(terms(slots.text))
    excerpts = slots.matching_memories
    records = slots.briefing.memory.found.records
    thoughts = [
        r for r in records if isinstance(r, Thought) and len(asked_terms & set(terms(r.text))) > 1
    ]
    if thoughts and has("when", slots.text):
        return render_reply(slots, "concluded", thought=thoughts[0].text)
    episodes = [record for record in records if isinstance(record, Episode)]
    if episodes and has("trouble", slots.text):
        best_episode = max(
            episodes, key=lambda episode: len(asked_terms & set(terms(episode.text)))
        )
        return render_reply(slots, "past_issue", issue=best_episode)
    answers = dict.fromkeys(
        _describe_excerpt(excerpt, slots) for excerpt in excerpts[:MEMORIES_IN_AN_ANSWER]
    )
    names_a_detail = any(kind.cue.search(slots.text) for kind in ATTRIBUTES.values())
    if not (answers or names_a_detail or find_cue("of_the_record", slots.text)):
        # "I have no record of that" would be no answer to "Are you even listening?"
        return render_reply(slots, "other")
    disputed = any(isinstance(e.record, Fact) and e.record.disputed for e in excerpts)
    return render_reply(slots, "recall", answers=list(answers), disputed=disputed)


def _describe_excerpt(excerpt: Excerpt, slots: Slots) -> str:
    """Word one memory as a label and its value, or else by quoting the customer's own clause."""
    fact, language = excerpt.record, slots.briefing.language
    whose = "" if excerpt.subject == SELF else person_label(excerpt.subject, language)
    attribute = ATTRIBUTES.get(fact.attribute) if isinstance(fact, Fact) else None
    if (
        isinstance(fact, Fact)
        and attribute
        and not fact.negated
        and not _can_be_quoted(fact, slots)
    ):
        label = attribute_label(attribute.name, language)
        return render_reply(slots, "value", whose=whose, label=label, value=fact.value)
    return render_reply(slots, "clause", text=excerpt.text)


def _can_be_quoted(fact: Fact, slots: Slots) -> bool:
    """Whether the fact is of a many-valued attribute, and its quote has no outdated value."""
    outdated = {old.quote for other in slots.facts for old in (*other.history, *other.retracted)}
    changed = fact.history or fact.retracted or fact.quote in outdated
    return ATTRIBUTES[fact.attribute].many and not changed


def quote_passages(passages: list[dict[str, str]], query: str, part: Part, slots: Slots) -> str:
    """Quote the best passage, or return "" if none is on the subject.

    The quote has a caveat unless the passage covers every topic that was asked about.
    """
    topics = {*topics_in(query)}

    def topics_missing(passage: dict[str, str]) -> int:
        return len(topics - {*topics_in(f"{passage['title']} {passage['text']}")})

    def rank(passage: dict[str, str]) -> int:
        """Lower is better. A title with the intent's keywords makes up for two missing topics."""
        keywords = (part.intent.pages or {}).get(old_code(slots.briefing), "")
        return topics_missing(passage) - (2 if count_name_words(keywords, passage["title"]) else 0)

    def is_on_the_subject(title: str) -> bool:
        return bool(topics & {*topics_in(title)}) or count_name_words(query, title) > 1

    if not slots.in_faq:
        passages = sorted(passages, key=rank)
        if not part.intent.is_policy_question:
            passages = [passage for passage in passages if is_on_the_subject(passage["title"])]
    if not passages:
        return ""
    may_be_off_topic = (
        (part.mood == "statement" and old_code(slots.briefing) == "zh")
        or find_cue("own_money", part.text)
        or part.intent.name in _QUOTED_WITH_A_CAVEAT
        or _asks_another_thing(part.text, passages[0])
    )
    is_sure = slots.in_faq or not (topics_missing(passages[0]) or may_be_off_topic)
    quoted = _passages_to_quote(passages, query)
    return render_reply(slots, "search_knowledge", passages=quoted, is_sure=is_sure)


def _asks_another_thing(question: str, passage: dict[str, str]) -> bool:
    """Whether an FAQ entry and the question each have a word that the other lacks."""
    asked, title = {*terms(question)}, {*terms(passage["title"].rpartition(" > ")[2])}
    is_faq_entry = passage["title"].endswith(("?", "？", "吗"))
    return bool(is_faq_entry and title - asked and asked - title - {*terms(passage["text"])})


def _passages_to_quote(passages: list[dict[str, str]], question: str) -> list[dict[str, str]]:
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


def _goes_with(passage: dict[str, str], best: dict[str, str]) -> bool:
    """Whether a passage is the best one, or another FAQ answer or table under the same heading."""
    heading = best["title"].rpartition(" > ")[2]
    is_one_of_many = heading.endswith(("?", "？", "吗")) or _TABLE_ROW.match(passage["text"])
    return passage is best or (passage["title"].endswith(heading) and bool(is_one_of_many))


def has_template(tool: str) -> bool:
    """Whether a template reports the tool's result. The closing reports changes and hand-offs."""
    return tool != "hand_off" and tool in {"get_product", *(i.tool for i in INTENTS.values())}


def render_reply(slots: Slots, reply: str, **values: Any) -> str:
    """Render the macro `reply` of the reply templates, in the conversation's language."""
    briefing = slots.briefing
    open_issues = [r for r in briefing.memory.found.always if isinstance(r, Episode) and r.open]
    shared = {
        "profile": asdict(briefing.profile),
        "open_issue": open_issues[-1] if open_issues and len(slots.rounds) == 1 else None,
        "slots": slots,
        "goods": goods,
        "remembers": briefing.caller.signed_in and not briefing.memory.consent.off,
    }
    module = _REPLIES.get_template(f"{old_code(slots.briefing)}.jinja").make_module(shared)
    return str(getattr(module, reply)(**values)).strip()
