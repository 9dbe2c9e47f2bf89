"""Extracting memories with word lists, without a model. Facts are the customer's own clauses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime, time

from babel.dates import format_skeleton

from regulars.memory.learning.findings import Candidate, Conclusion, FactUpdate, Findings
from regulars.memory.learning.reconcile import reconcile
from regulars.memory.records import SELF, THIS_ONCE, Episode, Fact, SavedTurn, episode_key, new_id
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import ATTRIBUTES, claims_a_right, has
from regulars.memory.wordlists.statements import Statement, only_of, parse_statements
from regulars.text.dates import absolute_date, annotate_dates, parse_duration, past_month
from regulars.text.locales import shipped
from regulars.text.locales.detection import language_of
from regulars.text.masking import MASK
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.tokens import shorten
from regulars.text.words import normalize_text, references, terms

EXCERPT_TOKENS = 120


def find_by_rules(
    snapshot: Snapshot, thread_id: str, fresh: Sequence[SavedTurn], is_final: bool
) -> Findings:
    """Return what the rules find in the `fresh` turns. With `is_final`, include the episode."""
    findings = Findings()
    facts_by_id = {fact.id: fact for fact in snapshot.facts}
    for turn in (turn for turn in fresh if turn.role == "user"):
        for candidate in candidates_in(turn, list(facts_by_id.values()), snapshot):
            findings.candidates.append(candidate)
            outcome = reconcile(candidate, list(facts_by_id.values()))
            for fact in (*outcome.delete, *outcome.put):
                facts_by_id.pop(fact.id, None)
            facts_by_id |= {fact.id: fact for fact in outcome.put}
        if says_solved(turn.text):
            findings.closes |= dict.fromkeys(_issue_referred_to(turn, snapshot), turn)
    if findings.candidates:
        findings.conclusions = list(_warranty_ends(list(facts_by_id.values())))
    if is_final:
        _add_episode(findings, snapshot.transcript(thread_id))
    return findings


def candidates_in(
    turn: SavedTurn, known_facts: Sequence[Fact], snapshot: Snapshot, *, on_request: bool = False
) -> Iterator[Candidate]:
    """Yield a candidate for each fact that the rules are sure of in one turn.

    With `on_request` somebody asked for the text to be remembered, so it needs no word such as
    "always" to show that it is meant to last.
    """
    statements = parse_statements(
        turn.own_words, known_facts, after=_previous_message(turn, snapshot), note=on_request
    )
    for statement in statements:
        if (
            statement.attribute is None
            or MASK in statement.value
            or claims_a_right(statement.quote)
        ):
            continue
        attribute = ATTRIBUTES[statement.attribute]
        statement = (
            replace(statement, subject=speaker(turn, snapshot))
            if statement.subject == SELF
            else statement
        )
        listed = [other.value for other in statements if other.quote == statement.quote]
        # "Modern and minimalist styles" cannot be cut in two.
        is_a_phrase = attribute.liked and any(" " in item for item in listed)
        text = annotate_dates(
            statement.quote if is_a_phrase else only_of(statement.value, statement.quote, listed),
            turn.at,
        )
        value = absolute_date(statement.value, turn.at)
        if has("pointer", value):
            if not (value := last_offered(snapshot, turn)):
                continue
            text = f"{text} ({value})"
        same_slot = [
            f
            for f in known_facts
            if (f.subject, f.attribute) == (statement.subject, attribute.name)
        ]
        if statement.negated and not (
            attribute.keeps_negation
            or _denies_held_fact(statement, same_slot, statements, known_facts)
        ):
            continue
        fact = Fact(
            id=new_id("f"),
            kind=attribute.kind,
            subject=statement.subject,
            attribute=attribute.name,
            value=value,
            negated=statement.negated,
            text=text,
            quote=statement.quote,
            scope=next(iter(references(turn.text)), THIS_ONCE) if statement.occasional else None,
            importance=attribute.importance,
            pinned=is_pinned(attribute.name, statement.negated) and not statement.occasional,
            at=turn.at,
            sources=turn.sources,
        )
        # A second name for "daughter" may be a second daughter.
        is_one_more = (
            attribute.name == "name"
            and statement.subject != SELF
            and _update_kind(statement) == "new"
        )
        yield Candidate(
            fact,
            _update_kind(statement),
            _displaced(statement, same_slot),
            attribute.many or is_one_more,
        )


def states_a_fact(text: str, known: Sequence[Fact]) -> bool:
    """Whether `text` itself states a fact, and does not only point at one, as "that one" does."""
    return any(
        statement.attribute and not has("pointer", statement.value)
        for statement in parse_statements(text, known)
    )


def speaker(turn: SavedTurn, snapshot: Snapshot) -> str:
    """Return the subject that "I" means in a turn.

    Where turns have speakers' names, the first speaker is the customer, and any other is a subject
    under their own name.
    """
    if not turn.name:
        return SELF
    first_name = next((t.name for t in snapshot.turns if t.name and t.role == "user"), None)
    return SELF if first_name in (None, turn.name) else normalize_text(turn.name)


def is_pinned(attribute: str, negated: bool) -> bool:
    """Whether facts of this attribute are pinned. A negated one is only if it is a procedure."""
    definition = ATTRIBUTES.get(attribute)
    return bool(
        definition and definition.pinned and (definition.kind == "procedure" or not negated)
    )


def last_offered(snapshot: Snapshot, before: SavedTurn) -> str:
    """Return the product that was last recommended before this turn, or "" if there is none."""
    offers = (turn for turn in reversed(snapshot.turns) if turn.position < before.position)
    return next((turn.offered[0] for turn in offers if turn.offered), "")


def _previous_message(turn: SavedTurn, snapshot: Snapshot) -> str:
    """Return the customer's previous message in the thread, if this one says "he" or "she"."""
    if not has("them", turn.text):
        return ""
    earlier = reversed(snapshot.transcript(turn.thread_id))
    return next((t.text for t in earlier if t.role == "user" and t.position < turn.position), "")


def _denies_held_fact(
    denial: Statement,
    held: Sequence[Fact],
    statements: Sequence[Statement],
    known_facts: Sequence[Fact],
) -> bool:
    """Whether `denial` denies one of the `held` facts, and its subject is unambiguous.

    A subject with two known names, such as "daughter", may be two people.
    """
    named: list[Fact | Statement] = [*known_facts, *statements]
    names = {
        normalize_text(item.value)
        for item in named
        if (item.subject, item.attribute) == (denial.subject, "name")
    }
    is_held = any(terms(fact.value) == terms(denial.value) for fact in held)
    return is_held and (denial.subject == SELF or len(names) < 2)


def _update_kind(statement: Statement) -> FactUpdate:
    if statement.corrects:
        return "correction"
    return "change" if statement.changes else "new"


def _displaced(statement: Statement, same_slot: Sequence[Fact]) -> str | None:
    """Return the id of the fact that a statement replaces, if any.

    A new favourite drink replaces the last one. An allergy ends only when it is denied. `same_slot`
    are the facts with the same subject and attribute.
    """
    switched = (
        (statement.changes or statement.corrects)
        and not has("also", statement.quote)
        and not statement.negated
    )
    liked = [fact.id for fact in same_slot if not fact.negated]
    return liked[-1] if liked and switched and ATTRIBUTES[statement.attribute or ""].liked else None


def _warranty_ends(facts: Sequence[Fact]) -> Iterator[Conclusion]:
    """Yield each warranty's end date, where both the purchase date and its length are known."""
    bought = {fact.subject: fact for fact in facts if fact.attribute == "bought"}
    for warranty in (f for f in facts if f.attribute == "warranty" and f.subject in bought):
        purchase = bought[warranty.subject]
        start, length = past_month(purchase.value, purchase.at), parse_duration(warranty.value)
        if start and length:
            language = shipped(language_of(purchase.quote))
            end = datetime.combine(start + length, time())
            month = format_skeleton("yMMMM", end, locale=language.locale)
            text = language.text("memory.warranty_ends", thing=warranty.subject, month=month)
            yield Conclusion(text, (purchase.id, warranty.id))


def reports_problem(text: str) -> bool:
    """Whether a clause of `text` reports a problem, and is neither a question nor a supposition."""
    statements = parse_statements(text)
    return any(has("problem", s.quote) and not (s.hedged or s.question) for s in statements)


def says_solved(text: str) -> bool:
    """Whether a clause of `text` says that a problem is solved."""
    return any(
        has("solved", clause) and not has("question", clause) and not has("unsolved", clause)
        for clause in clauses(text)
    )


def _issue_referred_to(turn: SavedTurn, snapshot: Snapshot) -> list[str]:
    """Return, as a list of one id or none, the open issue that a turn refers to.

    It is the newest that shares a word with the turn, or else the only open one.
    """
    open_issues = [episode for episode in snapshot.episodes if episode.open]
    matching = [issue for issue in open_issues if set(terms(issue.event)) & set(terms(turn.text))]
    if matching:
        return [matching[-1].id]
    return [open_issues[0].id] if len(open_issues) == 1 else []


def _add_episode(findings: Findings, transcript: Sequence[SavedTurn]) -> None:
    """Add the conversation's episode to `findings`, if the customer reported a problem.

    If they then said that it was solved, the reply just before that is stored as the solution.
    """
    reports = [turn for turn in transcript if turn.role == "user" and reports_problem(turn.text)]
    if not reports:
        return
    later_turns = [turn for turn in transcript if turn.position >= reports[0].position]
    solved = next((t for t in later_turns if t.role == "user" and says_solved(t.text)), None)
    limit = solved.position if solved else reports[-1].position + 2
    answer = next(
        (t for t in reversed(later_turns) if t.role != "user" and t.position < limit), None
    )
    event = shorten(
        " ".join(annotate_dates(turn.text, turn.at) for turn in reports), EXCERPT_TOKENS
    )
    action = shorten(answer.text, EXCERPT_TOKENS) if answer else ""
    findings.episode = Episode(
        id=episode_key(transcript[0].thread_id),
        thread_id=transcript[0].thread_id,
        text=event,
        event=event,
        action=action,
        outcome=solved.text if solved else "",
        open=solved is None,
        at=reports[0].at,
        sources=tuple(s for turn in (*reports, answer, solved) if turn for s in turn.sources),
    )
    if solved and answer:
        solution = Fact(
            id=new_id("f"),
            kind="procedure",
            attribute="solution",
            value=action,
            text=f"{strip_punctuation(event)} → {action}",
            quote=solved.text,
            at=solved.at,
            sources=findings.episode.sources,
        )
        findings.candidates.append(Candidate(solution, many=True))
