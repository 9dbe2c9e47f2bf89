"""Choosing which recalled memories fit a token budget, and formatting them for a prompt."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from regulars.memory.records import ALLERGY, SELF, Episode, Fact, SavedTurn, Searchable, Thought
from regulars.memory.retrieval.search import Hit
from regulars.memory.wordlists.lexicon import has
from regulars.memory.wordlists.statements import may_be_worth_remembering
from regulars.text.cut_marks import strip_cut_marks
from regulars.text.resources import prompt_json
from regulars.text.sentences import clauses
from regulars.text.tokens import count_tokens, shorten
from regulars.text.words import mentions, normalize_text, terms

TURNS_SHOWN = 7
OPEN_ISSUES_SHOWN = 3
TOKENS_PER_MEMORY = 150
TOKENS_PER_STAGE = 60
"""The limit for each of an episode's cause, action and outcome."""
TOKENS_PER_UPDATE = 100
UPDATES_SHOWN = 3
SHORTEST_LINE_TOKENS = 12


@dataclass(frozen=True)
class Recollection:
    """What recall found, in groups by priority."""

    always: Sequence[Searchable] = ()
    """The memories that belong in the prompt whatever the search found."""
    hits: Sequence[Hit] = ()
    """The search's hits, best first."""
    relevant: Sequence[Searchable] = ()
    """The records of those hits that are worth showing."""
    background: Sequence[Searchable] = ()
    """The memories of lowest priority, which are shown only if tokens are left over."""
    brief: frozenset[str] = frozenset()
    """The ids of the less important facts, which may be shown with no id or label."""

    @property
    def records(self) -> list[Searchable]:
        found = [*(hit.record for hit in self.hits), *self.always]
        return list({record.id: record for record in found}.values())


def select(
    recollection: Recollection, tokens: int, visible_turn_ids: Collection[str] = ()
) -> list[Searchable]:
    """Return the recalled memories that fit in `tokens`, with turns last.

    `visible_turn_ids` are skipped, since the model can read those turns in the conversation itself.
    """
    candidates = [*recollection.always, *recollection.relevant, *recollection.background]
    chosen = _fitting(candidates, tokens, visible_turn_ids, recollection.brief)
    learnt = [record for record in chosen if not isinstance(record, SavedTurn)]
    turns = [record for record in chosen if isinstance(record, SavedTurn)]
    useful_turns = [turn for turn in turns if _adds_something(turn, learnt, visible_turn_ids)]
    if len(useful_turns) < len(turns):
        # Some turns only repeat a fact. Spend their tokens on more facts, episodes and thoughts.
        rest = [record for record in candidates if not isinstance(record, SavedTurn)]
        refilled = _fitting(
            [*useful_turns, *learnt, *rest], tokens, visible_turn_ids, recollection.brief
        )
        learnt = [record for record in refilled if not isinstance(record, SavedTurn)]
    return [*learnt, *sorted(useful_turns, key=lambda turn: turn.position)]


def _fitting(
    records: Sequence[Searchable],
    tokens: int,
    visible_turn_ids: Collection[str],
    brief: Collection[str],
) -> list[Searchable]:
    """Take `records` in order while they fit in `tokens`, skipping duplicates and useless turns."""
    chosen: dict[str, Searchable] = {}
    for record in records:
        if tokens < SHORTEST_LINE_TOKENS:
            break
        if record.id in chosen:
            continue
        if isinstance(record, SavedTurn) and not _adds_something(
            record, [*chosen.values()], visible_turn_ids
        ):
            continue
        cost = count_tokens(format_memory(record, brief=brief)) + 1
        if cost <= tokens:
            chosen[record.id] = record
            tokens -= cost
    return [*chosen.values()]


def _adds_something(
    turn: SavedTurn, chosen: Sequence[Searchable], visible_turn_ids: Collection[str]
) -> bool:
    """Whether the turn says something that the prompt lacks, and there is room for another turn."""
    if turn.role == "user":
        worth_showing = may_be_worth_remembering(turn.text)
    else:
        recommended_products = turn.offered
        worth_showing = bool(recommended_products)
    if turn.turn_id in visible_turn_ids or not worth_showing:
        return False
    if sum(isinstance(record, SavedTurn) for record in chosen) >= TURNS_SHOWN:
        return False
    rest = normalize_text(
        "".join(c for c in clauses(strip_cut_marks(turn.text)) if not has("small_talk", c))
    )
    for record in chosen:
        covered = (record.quote or " ") if isinstance(record, Fact) else record.text
        rest = rest.replace(normalize_text(covered), " ")
    return bool(terms(rest))


def format_memory(
    record: Searchable, who: str = "the customer", brief: Collection[str] = ()
) -> str:
    """Format a memory as one line of a prompt. `who` is what to call the customer."""
    text = prompt_json(shorten(record.text, TOKENS_PER_MEMORY))
    if record.id in brief and isinstance(record, Fact) and _stands_alone(record):
        return f"- {record.at:%Y-%m} {text}"
    return f"- [{record.id}] {record.at:%Y-%m-%d} {_label(record, who)}: {text}{_details(record)}"


def _stands_alone(fact: Fact) -> bool:
    """Whether the fact's text can be understood with no label.

    It must be definite and unqualified, and a sentence that a model wrote. The rules store only the
    customer's quote as the text, and that may not say whom or what it is about.
    """
    is_qualified = fact.is_planned or fact.valid_until or fact.scope or fact.disputed
    is_a_quote = fact.text.startswith(fact.quote) or fact.text in fact.quote
    is_definite = fact.certainty == "stated"
    return is_definite and not (is_qualified or is_a_quote)


def _label(record: Searchable, who: str) -> str:
    """Return the words before a memory's text, which say what it is and how far to rely on it."""
    if isinstance(record, SavedTurn):
        if record.claims_a_right:
            return f"{who} claimed, with no proof"
        return f"{who} said" if record.role == "user" else "you said"
    if isinstance(record, Thought):
        return "you concluded"
    if isinstance(record, Episode):
        if record.open:
            return "OPEN matter"
        if record.unanswered:
            return "enquiry that went unanswered"
        if record.settled_at and record.updates:
            return "matter that the shop closed"
        return "settled matter" if record.settled_at or record.outcome else "earlier matter"
    if record.attribute == "solution":
        return "what solved a problem before"
    about = "" if record.subject == SELF else f" of {prompt_json(record.subject)}"
    not_yet = "NOT YET, only " if record.is_planned else ""
    notes = [
        f"{who}'s standing wish" if record.kind == "procedure" else f"{who} says",
        f"{record.attribute}{about}",
        record.valid_from and f"{not_yet}from {record.valid_from}",
        record.valid_until and f"until {record.valid_until}",
        record.negated and f"{_negation(record)} {prompt_json(record.value)}",
        record.changed_by and f"corrected by {record.changed_by}",
        record.scope and f"exception only for {prompt_json(record.scope)}",
        record.certainty == "tentative" and "only a possibility",
        record.disputed and "CONFLICTS with another; ask which holds before you rely on it",
    ]
    return ", ".join(note for note in notes if note)


def _negation(fact: Fact) -> str:
    """Return the words that go before a negated fact's value."""
    return "NOT allergic to" if fact.attribute == ALLERGY else "does NOT like, want or have"


def _details(record: Searchable) -> str:
    """Return the words after a memory's text.

    For an episode they are its cause, action, outcome and latest updates. For a fact they are its
    current value, if it has had others and its text leaves unclear which is current.
    """
    if isinstance(record, Episode):
        parts = record.model_dump(include={"cause", "action", "outcome"})
        if record.updates:
            parts["left at the time as"] = parts.pop("outcome")
        stages = [
            f"; {name}: {prompt_json(shorten(text, TOKENS_PER_STAGE))}"
            for name, text in parts.items()
            if text
        ]
        updates = [
            f"; then: {prompt_json(shorten(update, TOKENS_PER_UPDATE))}"
            for update in record.updates[-UPDATES_SHOWN:]
        ]
        return "".join([*stages, *updates])
    if isinstance(record, Fact) and record.is_in_force and not record.negated:
        old_values = {old.value for old in (*record.history, *record.retracted)} - {record.value}
        mentions_old_value = any(mentions(record.text, value) for value in old_values)
        if mentions_old_value or (old_values and not mentions(record.text, record.value)):
            return f" (current value: {prompt_json(record.value)})"
    return ""
