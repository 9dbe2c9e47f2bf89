"""Writing orders and products for a reader, from the cards that are saved with a reply."""

from collections.abc import Mapping, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import Any

from regulars.agent.trace import CARD_GOODS, CARD_RETURNS
from regulars.app.web.api.schemas import OrderCard, ParcelCard, ParcelEvent, ProductCard
from regulars.shop.actions.wording.items import ItemNames
from regulars.shop.orders.shop import Item, Line
from regulars.text.locales import Language, Money

ITEMS_SHOWN = 10

SavedCard = Mapping[str, Any]


def order_card(card: SavedCard, language: Language) -> OrderCard:
    """Write an order's card. One that was saved without its goods shows its items as they were."""
    goods = [Item(**item) for item in card.get(CARD_GOODS, ())]
    details = []
    if placed := card.get("placed"):
        details.append(language.text("chat.placed", date=date.fromisoformat(placed)))
    if total := card.get("total"):
        details.append(written_price(total, language))
    if as_of := card.get("data_as_of"):
        details.append(language.text("chat.as_of", at=datetime.fromisoformat(as_of)))
    return OrderCard(
        language=language.code,
        order_id=card["order_id"],
        status=card["status"],
        status_label=language.text(f"chat.status_{card['status']}"),
        items=written_items(goods, language) or card.get("items", []),
        returns=[_written_return(one, goods, language) for one in card.get(CARD_RETURNS, ())],
        details=details,
        parcels=[_parcel_card(parcel, language) for parcel in card.get("parcels", ())],
    )


def product_card(card: SavedCard, language: Language) -> ProductCard:
    details = []
    if price := card.get("price"):
        details.append(written_price(price, language))
    if card.get("sold_out"):
        details.append(language.text("chat.sold_out"))
    item = Item(name=card["name"], options=card.get("options", {}))
    return ProductCard(
        language=language.code,
        name=language.show(ItemNames([item]).with_options(item)),
        url=card.get("url"),
        image=card.get("image"),
        details=details,
    )


def written_items(items: Sequence[Item], language: Language) -> list[str]:
    """Name an order's items as "2 × Hoodie (colour: navy)", and count those past the first ten."""
    names = ItemNames(items)
    written = [language.show(names.units(item)) for item in items[:ITEMS_SHOWN]]
    if more := len(items[ITEMS_SHOWN:]):
        written.append(language.text("item.more", count=more))
    return written


def written_price(price: str, language: Language) -> str:
    """Write "89.00 GBP" as "£89", and "12–15 USD" as "$12–$15"."""
    amounts, _, currency = price.partition(" ")
    lowest, *highest = (Money(Decimal(amount), currency) for amount in amounts.split("–"))
    if highest:
        return language.text("chat.price_range", lowest=lowest, highest=highest[0])
    return language.show(lowest)


def _written_return(entry: SavedCard, goods: Sequence[Item], language: Language) -> str:
    """Write "Exchange – Boots: size 12 → 11" or, without its line, "Exchange requested"."""
    if "line" not in entry:
        return language.text(f"chat.{entry['kind']}_{entry['state']}")
    line, names = Line(**entry["line"]), ItemNames(goods)
    if line.new:
        return language.text("chat.exchange", swap=names.swap(line))
    return language.text("chat.return", item=names.units(line.item))


def _parcel_card(parcel: SavedCard, language: Language) -> ParcelCard:
    events = []
    for event in parcel.get("events", ()):
        at = datetime.fromisoformat(event["at"])
        when = language.text("word.date_and_time", date=language.day(at.date()), time=at.time())
        events.append(ParcelEvent(when=when, text=event["text"]))
    name = " ".join(filter(None, (parcel.get("carrier"), parcel.get("number"))))
    return ParcelCard(name=name, events=events)
