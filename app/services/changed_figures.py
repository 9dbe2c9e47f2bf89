"""Code's check of a translation: it must have the same numbers, dates, links and codes."""

from collections import defaultdict
from collections.abc import Mapping
from unicodedata import category

from regulars.agent.checking.figures import figures_in
from regulars.text.identifiers import Identifier
from regulars.text.quantities import Quantity, plain_figures, quantities_in_words

_NO_UNIT = ("unknown", "count", "measure")


def figures_not_in(other: str, text: str) -> list[str]:
    """Return the figures of `text`, as it spells them, that `other` does not have.

    A figure may be written differently there: "1,074.50" is "1.074,50", and "two" is "2".
    """
    plain, other = plain_figures(text), plain_figures(other)
    identifiers, quantities = figures_in(plain)
    units_by_value = defaultdict[object, set[str | None]](set)
    for quantity in (*figures_in(other)[1], *quantities_in_words(other)):
        for value, unit in _readings(quantity):
            units_by_value[value].add(unit)
    lower = other.lower()
    absent: list[Identifier | Quantity] = [one for one in identifiers if not one.stands_in(lower)]
    absent += [quantity for quantity in quantities if not _is_among(quantity, units_by_value)]
    spellings = [text[one.start : one.end] for one in sorted(absent, key=lambda one: one.start)]
    if other_signs := _currency_signs(other):  # without any, the currency may be there in words
        spellings += sorted(_currency_signs(plain) - other_signs)
    return [*dict.fromkeys(spellings)]


def _readings(quantity: Quantity) -> list[tuple[object, str | None]]:
    """Return each value or date that it may be, with its unit if that is known."""
    unit = None if quantity.unit in _NO_UNIT else quantity.unit
    readings = [(value, unit) for value in (*quantity.values, *quantity.days)]
    return [*readings, *(_readings(quantity.otherwise) if quantity.otherwise else ())]


def _is_among(quantity: Quantity, units_by_value: Mapping[object, set[str | None]]) -> bool:
    """Whether its value is there with the same unit. An unknown unit agrees with any."""
    return any(
        value in units_by_value and (unit is None or units_by_value[value] & {unit, None})
        for value, unit in _readings(quantity)
    )


def _currency_signs(text: str) -> set[str]:
    return {character for character in text if category(character) == "Sc"}
