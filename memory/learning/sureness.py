"""Whether what the rules read in a message is a fact about the customer. Pure functions.

Most of a support chat is about the order in hand: a size to exchange for, a carrier that was slow.
The turn itself can be found anyway, so the rules keep only what they are sure of.
"""

from collections.abc import Sequence

from regulars.memory.language.lexicon import ATTRIBUTES, claims_a_right, family_of, has
from regulars.memory.language.masking import MASK
from regulars.memory.language.statements import Statement, read
from regulars.memory.language.words import terms
from regulars.memory.records import SELF, Fact

LONGEST_TASTE = 12  # terms
_HOLD_WHATEVER_IS_ASKED = ("allergy", "diet", "skin", "name", "reply_style", "bought", "warranty")


def is_sure(said: Statement, message: Sequence[Statement], known: Sequence[Fact]) -> bool:
    """Whether `said`, a clause of `message`, tells something that will still hold later."""
    if not said.attribute or said.hedged or MASK in said.value or claims_a_right(said.quote):
        return False
    if said.subject == SELF and has("starts_with_them", said.quote):
        return False  # of someone who has not been named
    if is_misread(said):
        return False
    if said.attribute in _HOLD_WHATEVER_IS_ASKED or (said.attribute == "contact" and said.negated):
        return True

    sentence = [clause for clause in message if clause.sentence == said.sentence]
    so_far = sentence[: sentence.index(said) + 1]
    is_a_habit = any(has("habit", clause.quote) for clause in so_far)
    is_business = any(_is_business(clause) for clause in sentence)
    if family_of(said.attribute) == "preference":
        return _is_a_taste(said) and (is_a_habit or said.personal or not is_business)
    if is_a_habit:
        return True
    if said.occasional:  # an exception, to what is known or to what was just said
        return not has("problem", said.quote)

    own = ATTRIBUTES[said.attribute].own
    is_anothers = said.subject != SELF and said.attribute in ("phone", "email")
    if own is None or own.search(said.quote) or is_anothers:
        is_about_the_order = said.attribute in ("arrived", "contact") and is_business
        return not (has("request", said.quote) or is_about_the_order)
    earlier: list[Fact | Statement] = [*known, *message[: message.index(said)]]
    updates = any((old.subject, old.attribute) == (said.subject, said.attribute) for old in earlier)
    differs = said.changes or said.corrects or said.negated
    return updates and differs and not is_business


def is_misread(said: Statement) -> bool:
    """Whether the clause only has the form of a fact, as "my name is misspelled" has."""
    if said.attribute == "allergy" and said.negated:
        return has("hearsay", said.quote)
    if said.attribute == "city" and has("no_town", said.value):
        return True
    if said.attribute in ("name", "city", "address", "allergy"):
        return has("no_name", said.value[:12] if said.attribute == "address" else said.value)
    return family_of(said.attribute or "") == "preference" and has("hearsay", said.quote)


def tells_a_fact(text: str, known: Sequence[Fact]) -> bool:
    """Whether the rules are sure of any fact in `text` itself, and not in what it points to."""
    message = read(text, known)
    return any(is_sure(said, message, known) and not has("pointer", said.value) for said in message)


def _is_business(clause: Statement) -> bool:
    return has("request", clause.quote) or has("problem", clause.quote)


def _is_a_taste(said: Statement) -> bool:
    """Whether the value names something that can be liked, and is no stray word."""
    if has("pointer", said.value):
        return True
    if said.value.startswith("to ") and not has("habit", said.quote):  # as in "I'd love to know"
        return False
    return len(terms(said.value)) <= LONGEST_TASTE and not has("no_value", said.value)
