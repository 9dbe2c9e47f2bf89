"""Warnings for the merchant about sources that were imported without errors."""

import re
from collections.abc import Iterable, Mapping

from regulars.shop.catalog.catalog import Product
from regulars.shop.catalog.currencies import with_currency
from regulars.shop.importing.knowledge_files import SourceContents
from regulars.shop.knowledge.passages import Passage, topics_in
from regulars.shop.settings import ShopSettings
from regulars.text.locales import Message
from regulars.text.numbers import COUNT, parse_number
from regulars.text.sentences import clauses, sentences
from regulars.text.words import normalize_text

_DAYS_IN = {"week": 7, "周": 7, "星期": 7, "month": 30, "月": 30}
_PERIOD = re.compile(
    rf"(?<![\d第-])(?:(?<![a-z])|(?![a-z]))({COUNT})"
    r"\)?[ -]?个?(?:calendar |自然)?(day|week|month|天|日|周|星期|月(?=[内之以]))"
)
"""A length of time, such as "30 days" or "七天". The groups are the count and the unit."""
_ABOUT_SOMETHING_ELSE = re.compile(
    r"fault|defect|damag|warrant|质量|破损|保修|到账|退款将"
    r"|(?:receiv|process|inspect)\w{0,4} (?:your|the|a) return"
    r"|refunds? (?:is|are|will|takes?|within)|收到退货|验收"
    r"|(?:通过|申请|同意)后.{0,100}寄[回出]"
)
"""Marks a period that is not the return window, such as a warranty or the time a refund takes."""


def warnings_about(
    sources: Mapping[str, SourceContents], settings: ShopSettings, *, live_catalog: bool
) -> list[Message]:
    """Return warnings about conflicting return periods, unclear currencies and unused products."""
    passages = (passage for source in sources.values() for passage in source.passages)
    warnings = other_return_periods(passages, settings.return_days)
    for name, source in sources.items():
        warnings += _about_currencies(name, source.products, settings.currency)
    if live_catalog and any(source.products for source in sources.values()):
        warnings.append(Message("error.warning.live_catalog"))
    return warnings


def _about_currencies(
    name: str, products: Iterable[Product], currency: str | None
) -> list[Message]:
    """Return warnings about prices whose currency is assumed, mixed or unknown."""
    priced = {p.currency: p for p in products if any(v.price is not None for v in p.variants)}
    warnings = []
    for written, product in priced.items():
        code = with_currency(product, currency).currency
        prices = (
            Message("error.warning.prices_with_sign", sign=written)
            if written
            else Message("error.warning.bare_prices")
        )
        if "/" in (written or ""):
            warnings.append(
                Message(
                    "error.warning.mixed_currencies",
                    file=name,
                    product=product.name,
                    currencies=written,
                )
            )
        elif code is None and currency is None:
            warnings.append(Message("error.warning.no_shop_currency", file=name, prices=prices))
        elif code is None:
            warnings.append(Message("error.warning.unknown_currency", file=name, prices=prices))
        elif code != written:
            warnings.append(
                Message("error.warning.currency_assumed", file=name, prices=prices, currency=code)
            )
    return warnings


def other_return_periods(passages: Iterable[Passage], days: int) -> list[Message]:
    """Return a warning for each source that states a return period but never states `days`."""
    periods: dict[str, dict[int, str]] = {}
    for passage in passages:
        heading = passage.title.rpartition(" > ")[2]
        for sentence in sentences(passage.text):
            if "#return" not in topics_in(f"{heading} {sentence}"):
                continue
            for clause in clauses(normalize_text(sentence)):
                if not _ABOUT_SOMETHING_ELSE.search(clause) and (match := _PERIOD.search(clause)):
                    stated_days = parse_number(match[1]) * _DAYS_IN.get(match[2], 1)
                    periods.setdefault(passage.source, {}).setdefault(stated_days, sentence)
    warnings = []
    for source, sentence_by_days in periods.items():
        if days not in sentence_by_days:
            stated_days, sentence = next(iter(sentence_by_days.items()))
            warnings.append(
                Message(
                    "error.warning.other_return_period",
                    file=source,
                    sentence=sentence[:120],
                    days=days,
                    stated=stated_days,
                )
            )
    return warnings
