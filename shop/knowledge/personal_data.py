"""Keeping people's data out of what every visitor can be told.

Headers differ without end, so a list of people is told by its cells: it has a way to reach each.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from regulars.shop.importing.files.columns import meaning_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.orders import layouts
from regulars.storage.errors import InputError
from regulars.text.contacts import emails_in, mobiles_in, phones_in

ORDERS, PEOPLE = "an order export", "a list of people or their orders"
SAMPLED = 200
LONGEST_CONTACT = 100
MANY_PEOPLE = 5

STREET = re.compile(
    r"\b\d+[a-z]? (?:[A-Z]\w+ ){1,3}(?:Rd|Road|St|Street|Ave|Avenue|Lane|Ln|Drive|Dr|Way|Close)\b"
    r"|[路街巷弄道] ?\d+ ?[号號]"
)
_OF_THE_SHOP = re.compile(
    r"\b(?:stores?|shops?|branch\w*|locations?|showrooms?|warehouses?|offices?|departments?|teams?"
    r"|stockists?|services?|support|city|town|region|country|topic|channel|method|hours|contact us"
    r"|find us|whatsapp|hotline|carriers?|couriers?|[ei]nquiry|return address)\b"
    r"|sdk|第三方|快递公司"
    r"|[退寄][货回件]地址|店|仓|网点|自提|部|客服|售后|热线|城市|地区|渠道|方式|营业|联系我们",
    re.IGNORECASE,
)
_OF_CUSTOMERS = re.compile(
    r"order|customers|member|list|订单|客户|顾客|会员|名单|接龙", re.IGNORECASE
)
_A_REGION = re.compile(r"city|town|region|country|城市|地区", re.IGNORECASE)
_HOURS = re.compile(r"\b(?:hours|opening)\b|营业时间", re.IGNORECASE)
_A_DESK = re.compile(
    r"info|hello|help|support|service|care|sales|returns?|orders?|press|shop|store|office|contact"
    r"|team|privacy|wholesale|trade|kefu",
    re.IGNORECASE,
)
_OF_AN_ORDER = re.compile(
    r"\border ?(?:#|no\b|id\b|number)|\b(?:ship to|buyer|customer name)|订单|收[件货]人|接龙",
    re.IGNORECASE,
)
_OF_GOODS = {"sku", "stock", "handle", "description", "ingredients"}
_ADVICE = {
    ORDERS: "Give orders to `regulars orders import`.",
    PEOPLE: "If these are the shop's own contacts, head them Branch or Department (门店, 部门).",
}


def looks_like(header: Sequence[str], rows: Sequence[Sequence[str]], title: str = "") -> str | None:
    """What a table is, if it is about people and not about the shop. Its header may be blank."""
    meanings = [meaning_of(cell) for cell in header]
    rows = rows[:SAMPLED]
    if {"question", "answer"} <= {*meanings}:
        return PEOPLE if _answers_by_name(header, rows) else None
    columns = layouts.Columns(header, {})
    if columns.layout is not layouts.HOME_MADE:
        return f"{ORDERS} from {columns.layout.platform}"
    is_own = _is_the_shops(header, rows, title)
    reaches = not is_own and bool(_contact_columns(header, rows))
    is_about_people = reaches or (not is_own and "personal" in meanings)
    if "id" in columns.fields and not columns.is_one_of("id", "weak_ids"):
        # "Order" alone may be a position, or what an order is worth.
        is_numbered = layouts.key(columns.name("id") or "") not in ("order", "订单", "invoice")
        if is_numbered or is_about_people or "placed_at" in columns.fields:
            return ORDERS
    if is_about_people and columns.fields.keys() & {"placed_at", "tracking", "payment", "total"}:
        return ORDERS
    return PEOPLE if reaches and not _OF_GOODS & {*meanings} else None


def text_looks_like(sections: Iterable[tuple[str, str]]) -> str | None:
    """What titled texts are, if their lines give the emails or mobiles of several people."""
    people: set[str] = set()
    buyers: set[str] = set()
    for title, text in sections:
        found = people_in(title, text)
        people |= found
        buyers |= found if found and _OF_AN_ORDER.search(f"{title} {text}") else set()
    return ORDERS if len(buyers) > 1 else PEOPLE if len(people) >= MANY_PEOPLE else None


def people_in(title: str, text: str) -> set[str]:
    """An email or mobile from each line that has one, unless it is said to be the shop's."""
    found = ((line, _person_in(line)) for line in text.splitlines())
    return {one for line, one in found if one and not _OF_THE_SHOP.search(f"{title} {line}")}


def refuse(name: str, what: str | None) -> None:
    if what:
        advice = _ADVICE[PEOPLE if what == PEOPLE else ORDERS]
        raise InputError(
            f"{name} looks like {what}, and any visitor could be told what is in it. {advice}"
        )


def without_personal(
    header: Sequence[str], rows: Sequence[Row], report: Report, title: str = ""
) -> tuple[list[str], list[Row]]:
    """The table without its columns of people's data, and of the shop's costs."""
    meanings = [meaning_of(cell) for cell in header]
    sample = [row.cells for row in rows[:SAMPLED]]
    private = {at for at, meaning in enumerate(meanings) if meaning in ("cost", "outdated")}
    if "answer" in meanings or not _is_the_shops(header, sample, title):
        contacts = _contact_columns(header, sample)
        private |= {*contacts, *(at for at, m in enumerate(meanings) if m == "personal")}
        if contacts:
            private |= {at for at, m in enumerate(meanings) if m == "someone"}
        if contacts and "answer" in meanings:
            private |= {at for at, cell in enumerate(header) if cell.lower() == "name"}
    if not private:
        return [*header], [*rows]
    names = ", ".join(header[at] for at in sorted(private))
    report.skip(f"the columns {names}, which customers should not see")
    kept = [at for at in range(len(header)) if at not in private]
    return [header[at] for at in kept], [Row(r.number, [r.cells[at] for at in kept]) for r in rows]


def _contact_columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[int]:
    """The columns that give a way to reach someone. With no rows, those whose header says so."""

    def reaches(at: int) -> bool:
        meaning, cells = meaning_of(header[at]), [row[at] for row in rows]
        if meaning == "contact" and (not rows or _mostly(re.compile(r"[\d@]").search, cells)):
            return True
        # Among prose or codes, what looks like a number to ring is none.
        if meaning not in (None, "contact", "personal", "someone", "name"):
            return False
        short = [cell if len(cell) <= LONGEST_CONTACT else "-" for cell in cells]
        return any(_mostly(kind, short) for kind in (_person_in, phones_in, STREET.search))

    return [at for at in range(len(header)) if reaches(at)]


def _is_the_shops(header: Sequence[str], rows: Sequence[Sequence[str]], title: str) -> bool:
    """Whether each row is one of the shop's places or desks, and names no customer."""
    meanings = [meaning_of(cell) for cell in header]
    first = next((at for at, meaning in enumerate(meanings) if meaning != "clerical"), 0)
    is_titled = _OF_THE_SHOP.search(title) and not _OF_CUSTOMERS.search(title)
    is_sure = bool(is_titled) or any(map(_HOURS.search, header))
    naming = ("personal", "someone") if is_sure else ("personal", "someone", "name")
    named = [at for at, m in enumerate(meanings) if m in naming and header[at] != "联系人"]
    if any(not _mostly(_OF_THE_SHOP.search, [row[at] for row in rows]) for at in named):
        return False
    labels = [row[first] for row in rows]
    is_labelled = _mostly(lambda c: _OF_THE_SHOP.search(c) or meaning_of(c) == "contact", labels)
    if is_sure or is_labelled:
        return True
    if _A_REGION.fullmatch(header[first]):  # customers have those too
        texts = [" ".join(row) for row in rows]
        return not _mostly(_person_in, texts) or _mostly(_OF_THE_SHOP.search, texts)
    return bool(_OF_THE_SHOP.search(header[first]))


def _answers_by_name(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Whether the answers are letters to those who asked, as in a helpdesk's export."""
    meanings = [meaning_of(cell) for cell in header]
    who = [
        at
        for at, meaning in enumerate(meanings)
        if meaning in ("personal", "someone") or header[at].lower() == "name"
    ]
    answer = meanings.index("answer")
    pairs = ((row[at].partition(" ")[0], row[answer]) for row in rows for at in who)
    has_contact = "contact" in meanings or "personal" in meanings
    return has_contact and any(len(name) > 1 and name in text[:20] for name, text in pairs)


def _person_in(text: str) -> str | None:
    """A mobile, or an email that is no desk's."""
    emails = (one for one in emails_in(text) if not _A_DESK.search(one.partition("@")[0]))
    return next(emails, None) or next(iter(mobiles_in(text)), None)


def _mostly(holds: Callable[[str], object], cells: Sequence[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return sum(bool(holds(cell)) for cell in filled) > len(filled) / 2
