"""Detecting allergens and other substances in a product's label, in English or Chinese.

A label is all the text about a product. A mention in it is "denied" if it says that the substance
is absent, as "peanut-free" does. The words are in `data/substances.yaml`.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache

from regulars.shop.catalog.kinds import DATA
from regulars.shop.importing.files.columns import yes_or_no
from regulars.text.glossary import PLURAL, Glossary, pattern_of, simplified
from regulars.text.resources import load_yaml
from regulars.text.words import HAN

_TABLES = load_yaml(DATA / "substances.yaml")
_SUBSTANCES = _TABLES["substances"]
_NAMES = Glossary(_SUBSTANCES)
DIETS = Glossary(_TABLES["diets"])
COLOURS = Glossary(_TABLES["colours"])

_ITEM = (
    r"(?!(?:but|just|only|with|contains?|may|made|is|has|full|rich|and|n?or)\b)"
    r"[a-z]++(?: (?!(?:and|n?or) )[a-z]++)??"
)
"""One or two words that can be an item of a list such as "milk, tree nuts or soy"."""
_DENIED_BEFORE = re.compile(
    rf"(?:(?:\bfree (?:from|of):?|\bcontains no|(?:\bnot|n't) contain(?: any)?)"
    rf" (?:{_ITEM}(?:,? (?:and|n?or) |, )){{0,30}}(?:tree |added )?"
    rf"|\b(?:no|without|zero|non)[ -](?:any )?(?:(?:{_ITEM}, ){{0,30}}{_ITEM},? n?or )?(?:tree )?"
    r"|\bnot (?:suitable for |certified )?|\bunsuitable for "
    r"|(?:不含有?|[未不]添加|没有)任?何?:? ?"
    rf"(?:(?![含有但的])[{HAN}](?:(?![含有但的和及或与])[{HAN}]){{0,4}}[、和及或与]){{0,30}}"
    r"|[无零不非0]|不适合|不要)$",
    re.ASCII,
)
"""A denial just before a mention: "free from milk and ", "no ", "不含"."""
_IN_A_LIST = re.compile(r"[,、和及或与]|\b(?:and|n?or)\b")
"""A list's separator.

A denial covers a later item only while the text is still a list: it does not cover the peanuts in
"free of dairy, peanuts included".
"""
_ENDS_AN_ITEM = re.compile(r"$| ?[^\w ]| (?:and|n?or)\b|[和及或与等的]|成[分份]|制品")
_DENIED_AFTER = re.compile(
    r"[- ]free\b(?! range)|-(?:(?:,? (?:and|&|or) |, )[a-z]+-?)+[- ]?free\b"
    r"|(?:, [a-z]+)*,? (?:and|&|or) [a-z]+[- ]free(?= ?(?:$|[^\w ]))"
)
"""A denial just after a mention: "-free", or "- and dairy-free"."""
_COLUMN_VALUE = re.compile(r"[^:;,.]{0,10}: ?([^ ;,.]{1,5})(?= ;|$|[,.](?!\d))")
"""A short value after a mention, as a sheet's column gives: the "no" of "Contains nuts: no"."""
_UNKNOWN_VALUE = re.compile(r"\W*|n/?a|tb[cd]|未知|待定")
_DENIAL_NEGATED = re.compile(
    r"(?:\bnot|n't|\bcannot|不能?保证|无法保证|并非|不是)[^.;。,]{0,30}$|\bnon[- ]$|\bcontains $"
)
"""Text before a denial that cancels it: "we cannot guarantee that it is nut-free"."""
_HEDGED = re.compile(
    r"(?:[- ]free)? (?:option|version|alternative|range|customer|guest|on request|available"
    r"|certification pending)|版|款?可[选定]|顾客|认证中"
)
"""Text after a mention showing that it is not true of this product yet: "vegan option"."""


@dataclass(frozen=True)
class SubstanceMention:
    """A word found in a label. `denied` is true if the label says that it does not apply."""

    word: str
    denied: bool


def substances_in(phrase: str) -> list[str]:
    """Return the known substances that a phrase names, such as the peanut for 花生酱.

    A name that lies inside a longer matching name is ignored.
    """
    text = simplified(phrase)
    spans = [
        (match.span(), name)
        for name, pattern in _NAMES.patterns.items()
        for match in pattern.finditer(text)
    ]
    return [
        name
        for (start, end), name in spans
        if not any(
            other_start <= start and end <= other_end and other_end - other_start > end - start
            for (other_start, other_end), _ in spans
        )
    ]


def substance_named(phrase: str) -> str | None:
    """Return the known substance whose name is the whole phrase, or None."""
    text = simplified(phrase)
    return next(
        (name for name, pattern in _NAMES.patterns.items() if pattern.fullmatch(text)), None
    )


def is_worn(substance: str) -> bool:
    """Return whether the substance is a material of things that are worn, such as wool."""
    return bool(_SUBSTANCES[substance].get("worn"))


def is_in_compositions(substance: str) -> bool:
    """Return whether a textile's composition would name it. It would not name a button's nickel."""
    return is_worn(substance) and not _SUBSTANCES[substance].get("unlisted")


def evidence_of(substance: str, label: str) -> str | None:
    """Return the word in `label` that shows the substance to be present, or None."""
    if substance in ("lactose", "gluten", "caffeine") and is_free_of(substance, label):
        return None  # these can be taken out of what they are found in
    row = _SUBSTANCES[substance]
    signs, exceptions = _patterns(substance)
    present = [
        mention.word
        for mention in mentions_of(signs, exceptions.sub("□", label))
        if not mention.denied
    ]
    narrower = (evidence_of(other, label) for other in row.get("includes", ()))
    return next(iter(present), None) or next(filter(None, narrower), None)


def is_free_of(substance: str, label: str) -> bool:
    """Return whether the label mentions the substance, and denies it every time."""
    mentions = list(mentions_of(_NAMES.patterns[substance], label))
    return bool(mentions) and all(mention.denied for mention in mentions)


def diet_violation(diet: str, label: str, ingredients: str) -> str | None:
    """Return the text that shows the product not to suit the diet, or None.

    If the product is labelled for the diet, only its `ingredients` can contradict that.
    """
    if any(mention.denied for mention in mentions_of(DIETS.patterns[diet], label)):
        return f"marked as not {diet}"
    avoided = _TABLES["diets"][diet]["avoids"]
    if is_labelled(diet, label):
        avoided, label = _TABLES["diets"][diet].get("never", avoided), ingredients
    return next(filter(None, (evidence_of(substance, label) for substance in avoided)), None)


def ruled_out_in(query: str) -> list[str]:
    """Return the diets that a query asks for ("vegan") and substances it excludes (不含花生)."""
    text = simplified(query[:400])
    diets = [
        mention.word
        for pattern in DIETS.patterns.values()
        for mention in mentions_of(pattern, text)
        if not mention.denied
    ]
    excluded = [
        mention.word
        for pattern in _NAMES.patterns.values()
        for mention in mentions_of(pattern, text)
        if mention.denied
    ]
    return [*diets, *excluded]


def is_labelled(diet: str, label: str) -> bool:
    """Return whether the label claims to suit the diet, or a stricter one."""
    stricter = _TABLES["diets"][diet].get("also", ())
    mentions = [
        mention
        for name in (diet, *stricter)
        for mention in mentions_of(DIETS.patterns[name], label)
    ]
    return any(not mention.denied for mention in mentions)


def mentions_of(pattern: re.Pattern[str], label: str) -> Iterator[SubstanceMention]:
    """Yield each match of the pattern in `label`, noting whether it is denied.

    It is denied in "peanut-free" and 不含花生. Mentions that say nothing about this product, such
    as "vegan option" or "nuts: n/a", are skipped.
    """
    for match in pattern.finditer(label):
        before, after = label[max(match.start() - 120, 0) : match.start()], label[match.end() :]
        leading, trailing = _DENIED_BEFORE.search(before), _DENIED_AFTER.match(after[:60])
        if leading and _IN_A_LIST.search(leading[0]) and not _ENDS_AN_ITEM.match(after):
            leading = None
        denied = bool(leading or trailing)
        answer = _COLUMN_VALUE.match(after)
        if _HEDGED.match(after):
            continue
        before_denial = before[: leading.start()] if leading and not trailing else before
        if denied and _DENIAL_NEGATED.search(before_denial):
            denied = False
        elif answer and (yes_or_no(answer[1]) is False or answer[1] in ("无", "不含", "none")):
            denied = not denied
        elif answer and _UNKNOWN_VALUE.fullmatch(answer[1]):
            continue
        yield SubstanceMention(match[0], denied)


@lru_cache(maxsize=256)
def literal_pattern(phrase: str) -> re.Pattern[str]:
    """Compile a pattern for a phrase that is not in the table, in its singular or plural."""
    text = simplified(phrase)
    if text.isascii():
        singular = re.sub(r"(?<=\w{3})e?s$", "", text)
        return re.compile(rf"\b{re.escape(singular)}e?{PLURAL}", re.ASCII)
    return re.compile(re.escape(text), re.ASCII)


@cache
def _patterns(substance: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    """Return two patterns: the words that indicate the substance, and their exceptions."""
    row = _SUBSTANCES[substance]
    signs = f"{pattern_of(row).pattern}|{pattern_of(row.get('found_in', {})).pattern}"
    return re.compile(signs, re.ASCII), pattern_of(row.get("but", {}))
