"""Reflection without a language model. It keeps the customer's own clauses and invents nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from regulars.memory.learning import PROMPTS
from regulars.memory.learning.findings import Claim, Conclusion, FactUpdate, Findings
from regulars.memory.learning.reconcile import reconcile
from regulars.memory.records import SELF, THIS_ONCE, Episode, Fact, SavedTurn, episode_key, new_id
from regulars.memory.store.snapshot import Snapshot
from regulars.memory.wordlists.lexicon import ATTRIBUTES, claims_a_right, has
from regulars.memory.wordlists.statements import Statement, only_of, read
from regulars.text.dates import absolute, dated, duration, past_month
from regulars.text.masking import MASK
from regulars.text.sentences import clauses, strip_punctuation
from regulars.text.tokens import shorten
from regulars.text.words import language_of, normalize_text, references, terms

EXCERPT_TOKENS = 120


def find_by_rules(
    snapshot: Snapshot, thread_id: str, fresh: Sequence[SavedTurn], ending: bool
) -> Findings:
    findings = Findings()
    known = {fact.id: fact for fact in snapshot.facts}
    for turn in (turn for turn in fresh if turn.role == "user"):
        for claim in claims_in(turn, list(known.values()), snapshot):
            findings.claims.append(claim)
            outcome = reconcile(claim, list(known.values()))
            for fact in (*outcome.delete, *outcome.put):
                known.pop(fact.id, None)
            known |= {fact.id: fact for fact in outcome.put}
        if says_solved(turn.text):
            findings.closes |= dict.fromkeys(_matter_meant(turn, snapshot), turn)
    if findings.claims:
        findings.conclusions = list(_warranty_ends(list(known.values())))
    if ending:
        _add_episode(findings, snapshot.transcript(thread_id))
    return findings


def claims_in(
    turn: SavedTurn, known: Sequence[Fact], snapshot: Snapshot, *, on_request: bool = False
) -> Iterator[Claim]:
    """The facts that the rules are sure of in one turn.

    Words that are to be kept `on_request` need no sign that they are meant to last.
    """
    message = read(turn.text, known, after=_said_before(turn, snapshot), note=on_request)
    for said in message:
        if said.attribute is None or MASK in said.value or claims_a_right(said.quote):
            continue
        attribute = ATTRIBUTES[said.attribute]
        said = replace(said, subject=speaker(turn, snapshot)) if said.subject == SELF else said
        listed = [other.value for other in message if other.quote == said.quote]
        # "Modern and minimalist styles" cannot be cut in two.
        is_a_phrase = attribute.liked and any(" " in item for item in listed)
        text = dated(
            said.quote if is_a_phrase else only_of(said.value, said.quote, listed), turn.at
        )
        value = absolute(said.value, turn.at)
        if has("pointer", value):
            if not (value := last_offered(snapshot, turn)):
                continue
            text = f"{text} ({value})"
        same_slot = [f for f in known if (f.subject, f.attribute) == (said.subject, attribute.name)]
        if said.negated and not (attribute.refusal or _ends_one(said, same_slot, message, known)):
            continue
        fact = Fact(
            id=new_id("f"),
            kind=attribute.kind,
            subject=said.subject,
            attribute=attribute.name,
            value=value,
            negated=said.negated,
            text=text,
            quote=said.quote,
            scope=next(iter(references(turn.text)), THIS_ONCE) if said.occasional else None,
            importance=attribute.importance,
            pinned=is_pinned(attribute.name, said.negated) and not said.occasional,
            at=turn.at,
            sources=turn.sources,
        )
        # A second name for "daughter" may be a second daughter.
        is_one_more = attribute.name == "name" and said.subject != SELF and _update(said) == "new"
        yield Claim(fact, _update(said), _displaced(said, same_slot), attribute.many or is_one_more)


def tells_a_fact(text: str, known: Sequence[Fact]) -> bool:
    """Whether the rules are sure of any fact in `text` itself, and not in what it points to."""
    return any(said.attribute and not has("pointer", said.value) for said in read(text, known))


def speaker(turn: SavedTurn, snapshot: Snapshot) -> str:
    """The subject that "I" means in a turn.

    Where turns carry names, the first to speak is the customer, and others are themselves.
    """
    if not turn.name:
        return SELF
    first_name = next((t.name for t in snapshot.turns if t.name and t.role == "user"), None)
    return SELF if first_name in (None, turn.name) else normalize_text(turn.name)


def is_pinned(attribute: str, negated: bool) -> bool:
    known = ATTRIBUTES.get(attribute)
    return bool(known and known.pinned and (known.kind == "procedure" or not negated))


def last_offered(snapshot: Snapshot, before: SavedTurn) -> str:
    offers = (turn for turn in reversed(snapshot.turns) if turn.position < before.position)
    return next((turn.offered[0] for turn in offers if turn.offered), "")


def _said_before(turn: SavedTurn, snapshot: Snapshot) -> str:
    """The customer's previous message in the thread, if this one says "he" or "she"."""
    if not has("them", turn.text):
        return ""
    earlier = reversed(snapshot.transcript(turn.thread_id))
    return next((t.text for t in earlier if t.role == "user" and t.position < turn.position), "")


def _ends_one(
    denial: Statement, held: Sequence[Fact], message: Sequence[Statement], known: Sequence[Fact]
) -> bool:
    """Whether it denies a fact that is `held`, and cannot be about a namesake of its subject."""
    named: list[Fact | Statement] = [*known, *message]
    names = {
        normalize_text(n.value)
        for n in named
        if (n.subject, n.attribute) == (denial.subject, "name")
    }
    is_held = any(terms(fact.value) == terms(denial.value) for fact in held)
    return is_held and (denial.subject == SELF or len(names) < 2)


def _update(said: Statement) -> FactUpdate:
    if said.corrects:
        return "correction"
    return "change" if said.changes else "new"


def _displaced(said: Statement, same_slot: Sequence[Fact]) -> str | None:
    """The id of the fact that a statement replaces, if any.

    A new favourite drink ends the last one. An allergy ends only when it is denied.
    """
    switched = (said.changes or said.corrects) and not has("also", said.quote) and not said.negated
    liked = [fact.id for fact in same_slot if not fact.negated]
    return liked[-1] if liked and switched and ATTRIBUTES[said.attribute or ""].liked else None


def _warranty_ends(facts: Sequence[Fact]) -> Iterator[Conclusion]:
    bought = {fact.subject: fact for fact in facts if fact.attribute == "bought"}
    for cover in (f for f in facts if f.attribute == "warranty" and f.subject in bought):
        purchase = bought[cover.subject]
        start, length = past_month(purchase.value, purchase.at), duration(cover.value)
        if start and length:
            text = PROMPTS.get_template("warranty_ends.txt").render(
                thing=cover.subject, end=start + length, language=language_of(purchase.quote)
            )
            yield Conclusion(text.strip(), (purchase.id, cover.id))


def reports_problem(text: str) -> bool:
    said = read(text)
    return any(has("problem", s.quote) and not (s.hedged or s.question) for s in said)


def says_solved(text: str) -> bool:
    return any(
        has("solved", clause) and not has("question", clause) and not has("unsolved", clause)
        for clause in clauses(text)
    )


def _matter_meant(turn: SavedTurn, snapshot: Snapshot) -> list[str]:
    matters = [episode for episode in snapshot.episodes if episode.open]
    named = [e for e in matters if set(terms(e.event)) & set(terms(turn.text))]
    if named:
        return [named[-1].id]
    return [matters[0].id] if len(matters) == 1 else []


def _add_episode(findings: Findings, transcript: Sequence[SavedTurn]) -> None:
    """Add the conversation's episode, and what solved it.

    Only a problem makes an episode here. What was said just before it was solved, solved it.
    """
    reports = [turn for turn in transcript if turn.role == "user" and reports_problem(turn.text)]
    if not reports:
        return
    since = [turn for turn in transcript if turn.position >= reports[0].position]
    solved = next((t for t in since if t.role == "user" and says_solved(t.text)), None)
    limit = solved.position if solved else reports[-1].position + 2
    answer = next((t for t in reversed(since) if t.role != "user" and t.position < limit), None)
    event = shorten(" ".join(dated(turn.text, turn.at) for turn in reports), EXCERPT_TOKENS)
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
        steps = Fact(
            id=new_id("f"),
            kind="procedure",
            attribute="solution",
            value=action,
            text=f"{strip_punctuation(event)} → {action}",
            quote=solved.text,
            at=solved.at,
            sources=findings.episode.sources,
        )
        findings.claims.append(Claim(steps, many=True))
