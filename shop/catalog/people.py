"""Choosing the remembered facts about the person for whom a product is meant."""

from regulars.memory.records import SELF, Fact
from regulars.memory.wordlists.lexicon import CONJUNCTION, PEOPLE, same_person, subject_for_name
from regulars.memory.wordlists.statements import names_in


def facts_about(whom: str, facts: list[Fact]) -> list[Fact]:
    """Return the facts about `whom`, which may name several people, as in "self and mother".

    If it names anyone whom memory cannot identify, such as "the family", everyone's allergies are
    included.
    """
    people = [subject_for_name(name, names_in(facts)) for name in CONJUNCTION.split(whom)]
    subjects = {fact.subject for fact in facts}
    has_unknown_person = any(
        person != SELF and person not in PEOPLE and person not in subjects for person in people
    )
    return [
        fact
        for fact in facts
        if any(_may_be_person(fact.subject, person) for person in people)
        or (has_unknown_person and fact.is_allergy)
    ]


def _may_be_person(subject: str, person: str) -> bool:
    """Whether a fact's subject may be this person: "son ali" matches both "son" and "ali"."""
    relation, _, name = subject.partition(" ")
    if name and subject_for_name(relation, {}) in PEOPLE and person == name:
        return True
    relations = [subject_for_name(label.partition(" ")[0], {}) for label in (subject, person)]
    either_is_unnamed = " " not in subject or " " not in person
    return same_person(subject, person) or (
        either_is_unnamed and relations[0] in PEOPLE and same_person(*relations)
    )
