"""Naming an order's goods as a shop assistant would: briefly, but so that none is mistaken."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from unicodedata import east_asian_width

import rjieba

from regulars.shop.catalog.kinds import WORDS, end_of_kind
from regulars.shop.orders.shop import Item, Line
from regulars.text.locales import Commas, Message, Money
from regulars.text.resources import load_yaml
from regulars.text.scripts import main_script
from regulars.text.words import mentions, normalize_text

WANTED_OPTION = "wanted"
"""The option that holds the customer's description of a new item that is not in the catalogue."""
WIDEST_NAME = 44
"""The columns that a name may fill. A Chinese or Japanese character takes two."""
SHORTEST_NAME = 10
LONGEST_READ = 200
ITEMS_LISTED = 5

_OPTIONS = load_yaml(Path(__file__).parent.parent / "data" / "options.yaml")
_USUAL_OPTIONS: dict[str, list[str]] = _OPTIONS["usual"]
_UNNAMED_OPTIONS: list[str] = _OPTIONS["unnamed"]
_NO_OPTIONS: list[str] = _OPTIONS["no_value"]
_SLOGAN = re.compile(r"【[^【】]{0,40}】")
_END_OF_NAME = re.compile(r" [|/–—-] |[|｜，;；(（]|, | (?=(?:with|for) )")


def short_name(name: str) -> str:
    """Shorten a title that is stuffed with search terms. What is left ends in "…"."""
    if _width(name) <= WIDEST_NAME:
        return name
    name = " ".join(_SLOGAN.sub(" ", name[:LONGEST_READ]).split()) or name
    # The start of "iPhone 15 - Screen Protector" would name another product.
    is_an_accessory = bool(WORDS["accessory"].search(normalize_text(name)))
    for end in _END_OF_NAME.finditer(name[: WIDEST_NAME + 3]):
        if not is_an_accessory and SHORTEST_NAME <= _width(name[: end.start()]) <= WIDEST_NAME:
            return f"{name[: end.start()].rstrip()}…"
    if main_script(name) == "han" and (noun_end := end_of_kind(name)):
        return f"{_up_to_the_noun(name, noun_end)}…"
    start = _within(name, WIDEST_NAME)
    whole_words = start if start == name else start.rpartition(" ")[0]
    return f"{whole_words if _width(whole_words) >= WIDEST_NAME / 2 else start}…"


def _up_to_the_noun(title: str, end: int) -> str:
    """Return the word of a Chinese title that ends about here, with the few that describe it."""
    words = [word for word, start, _ in rjieba.tokenize(title) if start < end]
    while len(words) > 1 and _width("".join(words)) > WIDEST_NAME / 2:
        del words[0]
    return "".join(words).strip()


class ItemNames:
    """Names items so that each can be told from the others in `ordered`."""

    def __init__(self, ordered: Sequence[Item], currency: str | None = None) -> None:
        self._ordered = ordered
        self._currency = currency

    def with_options(self, item: Item) -> str:
        """Return "Hoodie (colour: navy, size: L)"."""
        return self._named(item, item.options)

    def units(self, item: Item) -> str:
        """Return the item with its options and, where that is in question, how many of it."""
        return self._counted(item, self.with_options(item))

    def overview(self, items: Sequence[Item]) -> list[str]:
        """Name a whole order's items without their options, and count those past the first few."""
        shown = items if len(items) <= ITEMS_LISTED else items[: ITEMS_LISTED - 1]
        names = [self._counted(item, self._named(item, self._telling(item))) for item in shown]
        more = len(items) - len(shown)
        return [*names, Message("item.more", count=more)] if more else names

    def swap(self, line: Line) -> Message:
        """Say what changes about a swapped item, with the new price if that differs."""
        old, new = line.item, line.new or line.item
        if line.is_like_for_like:
            return Message("item.replacement", item=self.units(old))
        if description := new.options.get(WANTED_OPTION):
            return Message("item.described", item=self.units(old), description=description)
        swap = self._changed_options(old, new) or Message(
            "item.other_item",
            item=self._counted(old, self._named(old, old.options, in_full=True)),
            new=self._named(new, new.options, in_full=True),
        )
        if new.price is None or new.price == old.price:
            return swap
        key = "item.new_price" if old.quantity == 1 else "item.new_price_each"
        return Message(key, swap=swap, price=Money(new.price, self._currency))

    def _changed_options(self, old: Item, new: Item) -> Message | None:
        """Return "Boots: size 12 → 11", or None if the two items' options cannot be compared."""
        before, after = _by_usual_name(old.options), _by_usual_name(new.options)
        if before.keys() != after.keys():
            return None
        changed = [
            name for name in after if normalize_text(before[name]) != normalize_text(after[name])
        ]
        if not changed or any(name in _UNNAMED_OPTIONS for name in changed):
            return None
        labels = {_usual_name(name): label for name, label in _labels(new.options).items()}
        changes = [
            Message("item.changed_option", name=labels[name], old=before[name], new=after[name])
            for name in changed
        ]
        telling = {n: v for n, v in self._telling(old).items() if _usual_name(n) not in changed}
        item = self._counted(old, self._named(old, telling))
        return Message("item.swap", item=item, changes=Commas(changes))

    def _named(self, item: Item, options: Mapping[str, str], *, in_full: bool = False) -> str:
        """Follow the name with these options. Those that the name says may be left out."""
        name = short_name(item.name)
        others = [other for other in self._ordered if other.name != item.name]
        if name != item.name and any(name.rstrip("…") in other.name for other in others):
            name = item.name
        needed = options if in_full else self._telling(item)
        labels = _labels(options)
        shown = [
            Message("item.option", name=labels[key], value=value) if labels[key] else value
            for key, value in options.items()
            if key in needed or not (_is_in(value, name) or normalize_text(value) in _NO_OPTIONS)
        ]
        twins = [o for o in self._ordered if (o.name, o.options) == (item.name, item.options)]
        if item.sku and any(twin.sku != item.sku for twin in twins):
            shown.append(item.sku)
        return Message("item.with_options", name=name, options=Commas(shown)) if shown else name

    def _counted(self, item: Item, text: str) -> str:
        """Add the quantity, unless it is the only one of its kind in the order."""
        alike = (o for o in self._ordered if (o.name, o.options) == (item.name, item.options))
        if max(item.quantity, sum(other.quantity for other in alike)) == 1:
            return text
        return Message("item.quantity", count=item.quantity, item=text)

    def _telling(self, item: Item) -> dict[str, str]:
        """Return the options that tell the item from others of the same name in the order."""
        others = [other for other in self._ordered if other.name == item.name]
        return {
            name: value
            for name, value in item.options.items()
            if any(other.options.get(name) != value for other in others)
        }


def _labels(options: Mapping[str, str]) -> dict[str, str]:
    """Return what to call each option: "" if its name says nothing, and no two the same."""
    usual_names = [*map(_usual_name, options)]
    labels = {}
    for name, usual in zip(options, usual_names, strict=True):
        if usual in (*_UNNAMED_OPTIONS, WANTED_OPTION):
            labels[name] = ""
        elif usual in _USUAL_OPTIONS and usual_names.count(usual) == 1:
            labels[name] = Message(f"option.{usual}")
        else:
            labels[name] = name
    return labels


def _usual_name(name: str) -> str:
    """Return "colour" for "Color" or "颜色", and any other name in lower case."""
    wanted = normalize_text(name)
    return next((key for key, names in _USUAL_OPTIONS.items() if wanted in names), wanted)


def _by_usual_name(options: Mapping[str, str]) -> dict[str, str]:
    by_usual = {_usual_name(name): value for name, value in options.items()}
    return by_usual if len(by_usual) == len(options) else {}


def _is_in(value: str, name: str) -> bool:
    """Whether a name already says this option. A digit or a letter in it may mean anything."""
    return len(value) > 2 and mentions(name, value)


def _width(text: str) -> int:
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in text)


def _within(text: str, width: int) -> str:
    """Return the longest start of `text` that fits in `width` columns."""
    start = text[:width]
    while _width(start) > width:
        start = start[:-1]
    return start
