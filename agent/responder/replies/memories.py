"""Replies that draw on what is remembered of the customer, or report a change to it."""

from regulars.agent.responder.cues import find_cue
from regulars.agent.responder.replies import Reply, ToolData, offer_staff, say
from regulars.agent.responder.replies.errors import NOT_UNDERSTOOD
from regulars.agent.responder.slots import Slots
from regulars.memory.records import SELF, Episode, Fact, Thought
from regulars.memory.retrieval.excerpts import Excerpt
from regulars.memory.wordlists.lexicon import ATTRIBUTES, attribute_label, has, person_label
from regulars.text.locales import Message
from regulars.text.sentences import strip_punctuation
from regulars.text.words import terms

MEMORIES_IN_AN_ANSWER = 3
UPDATES_SHOWN = 3


def greeting(slots: Slots) -> Reply:
    """Greet the customer and, at the start of a conversation, bring up an issue that is open."""
    name, always = slots.briefing.profile.name, slots.briefing.memory.found.always
    hello = say("responder.hello_by_name", name=name) if name else say("responder.hello")
    issues = [record for record in always if isinstance(record, Episode) and record.open]
    if not issues or len(slots.rounds) > 1:
        return Reply(hello, say("responder.can_help"))
    news = _news(issues[-1], slots) or [say("responder.issue.any_news")]
    return Reply(
        hello, say("responder.issue.last_time", text=strip_punctuation(issues[-1].text)), *news
    )


def answer_from_memory(slots: Slots) -> Reply:
    """Answer a question about what the agent remembers of the customer."""
    asked_terms = set(terms(slots.text))
    excerpts = slots.matching_memories
    records = slots.briefing.memory.found.records
    thoughts = [
        r for r in records if isinstance(r, Thought) and len(asked_terms & set(terms(r.text))) > 1
    ]
    if thoughts and has("when", slots.text):
        return say("responder.memory.concluded", thought=strip_punctuation(thoughts[0].text))
    episodes = [record for record in records if isinstance(record, Episode)]
    if episodes and has("trouble", slots.text):
        best_episode = max(
            episodes, key=lambda episode: len(asked_terms & set(terms(episode.text)))
        )
        return _past_issue(best_episode, slots)
    if excerpts:
        answers = [_describe(excerpt, slots) for excerpt in excerpts[:MEMORIES_IN_AN_ANSWER]]
        is_disputed = any(isinstance(e.record, Fact) and e.record.disputed for e in excerpts)
        question = say("responder.memory.disputed") if is_disputed else None
        return Reply(*dict.fromkeys(answers), question)
    names_a_detail = any(kind.cue.search(slots.text) for kind in ATTRIBUTES.values())
    if not (names_a_detail or find_cue("of_the_record", slots.text)):
        # "We have no record of that" would be no answer to "Are you even listening?"
        return NOT_UNDERSTOOD
    if slots.briefing.memory.consent.off:
        return say("responder.memory.not_used", memory_on=Message("answer.memory_on"))
    invitation = say("responder.memory.tell_us") if slots.briefing.caller.signed_in else None
    return Reply(say("responder.memory.no_record"), invitation)


def remembered(result: ToolData, slots: Slots) -> Reply:
    key = "responder.memory.noted_for_now" if "detail" in result else "responder.memory.noted"
    facts = [Message("responder.quoted", text=fact) for fact in result["remembered"]]
    order = slots.unshipped_order
    warning = say("responder.memory.changes_no_order", order=order) if order else None
    return Reply(say(key, facts=facts), warning)


def all_memories(result: ToolData, slots: Slots) -> Reply:
    if "facts" not in result:
        return NOT_UNDERSTOOD
    facts = [*dict.fromkeys(fact["text"] for fact in result["facts"])]
    key = "responder.memory.all" if facts else "responder.memory.nothing_yet"
    return Reply(say("responder.memory.stored" if "memory_off" in result else key), listed=facts)


def forgotten(result: ToolData, slots: Slots) -> Reply | None:
    return say("action.forget_memories.done") if "forgotten" in result else None


def memory_managed(result: ToolData, slots: Slots) -> Reply | None:
    """Report `manage_memory`, unless it made a proposal, which the closing reports."""
    match result.get("action"):
        case "turn_on":
            return say("notice.memory_on")
        case "turn_off":
            phrase = Message("answer.forget_everything")
            return say("action.memory_off.done", forget_everything=phrase)
        case "export":
            return say("notice.copy_requested", ticket=result["ticket_id"])
    return None


def you_said(text: str) -> Message:
    return Message("responder.memory.you_said", text=strip_punctuation(text))


def _past_issue(issue: Episode, slots: Slots) -> Reply:
    told = you_said(issue.text) if issue.sources else None
    state = None
    if issue.open:
        state = offer_staff("responder.issue.open")
    elif issue.unanswered:
        state = offer_staff("responder.issue.unanswered")
    elif issue.settled_at or issue.outcome:
        state = say("responder.issue.settled")
    return Reply(told, *_news(issue, slots), state)


def _news(issue: Episode, slots: Slots) -> list[object]:
    """Word an issue's updates. Staff's are kept for a model, as "Staff closed ticket T1001."."""
    news: list[object] = []
    for update in issue.updates[-UPDATES_SHOWN:]:
        ticket = strip_punctuation(update.rpartition(" ")[2])
        if update.startswith("Staff wrote on ticket "):
            news.append(say("responder.ticket.staff_wrote", text=update.partition(": ")[2]))
        elif update.startswith("Staff closed ticket "):
            news.append(say("responder.ticket.closed", ticket=ticket))
        elif update.startswith("Staff reopened ticket "):
            news.append(say("responder.ticket.reopened", ticket=ticket))
        else:
            news.append(slots.language.as_sentence(update))
    return news


def _describe(excerpt: Excerpt, slots: Slots) -> Message:
    """Word one memory as a label and its value, or else by quoting the customer's own clause."""
    fact = excerpt.record
    has_a_label = isinstance(fact, Fact) and fact.attribute in ATTRIBUTES and not fact.negated
    if not (isinstance(fact, Fact) and has_a_label) or _can_be_quoted(fact, slots):
        return you_said(excerpt.text)
    label = attribute_label(fact.attribute, slots.language)
    if excerpt.subject == SELF:
        return Message("responder.memory.yours", label=label, value=fact.value)
    person = person_label(excerpt.subject, slots.language)
    return Message("responder.memory.theirs", person=person, label=label, value=fact.value)


def _can_be_quoted(fact: Fact, slots: Slots) -> bool:
    """Whether the fact is of a many-valued attribute, and its quote has no outdated value."""
    outdated = {old.quote for other in slots.facts for old in (*other.history, *other.retracted)}
    changed = fact.history or fact.retracted or fact.quote in outdated
    return ATTRIBUTES[fact.attribute].many and not changed
