"""Detecting personal data in knowledge files, whose contents any visitor could be shown.

Column headers vary too much to rely on, so a list of people is recognised by its cells: most rows
have an email, a phone or an address.
"""

import re
from collections.abc import Callable, Iterable, Sequence

from regulars.shop.importing.files.columns import meaning_of
from regulars.shop.importing.files.report import Report
from regulars.shop.importing.files.sheets import Row
from regulars.shop.importing.orders import layouts
from regulars.storage.errors import InputError
from regulars.text.contacts import emails_in, mobiles_in, sure_phones_in
from regulars.text.locales import Message

ORDERS, PEOPLE = Message("error.personal_data.orders"), Message("error.personal_data.people")
"""The two kinds of personal data, as an error message names them."""
SAMPLED = 200
"""How many rows of a table are examined."""
LONGEST_CONTACT = 100
MANY_PEOPLE = 5
"""How many people's contact details make a text a list of people."""

STREET = re.compile(
    r"\b\d+[a-z]? (?:[A-Z]\w+ ){1,3}(?:Rd|Road|St|Street|Ave|Avenue|Lane|Ln|Drive|Dr|Way|Close)\b"
    r"|[路街巷弄道] ?\d+ ?[号號]"
)
_SHOP_WORDS = re.compile(
    r"\b(?:stores?|shops?|branch\w*|locations?|showrooms?|warehouses?|offices?|departments?|teams?"
    r"|stockists?|services?|support|city|town|region|country|topic|channel|method|hours|contact us"
    r"|find us|whatsapp|hotline|carriers?|couriers?|[ei]nquiry|return address)\b"
    r"|sdk|第三方|快递公司"
    r"|[退寄][货回件]地址|店|仓|网点|自提|部|客服|售后|热线|城市|地区|渠道|方式|营业|联系我们",
    re.IGNORECASE,
)
"""Words that suggest that contact details are the shop's own: a branch, a department, a carrier."""
_CUSTOMER_WORDS = re.compile(
    r"order|customers|member|list|订单|客户|顾客|会员|名单|接龙", re.IGNORECASE
)
_REGION_HEADER = re.compile(r"city|town|region|country|城市|地区", re.IGNORECASE)
_HOURS = re.compile(r"\b(?:hours|opening)\b|营业时间", re.IGNORECASE)
_ROLE_MAILBOX = re.compile(
    r"info|hello|help|support|service|care|sales|returns?|orders?|press|shop|store|office|contact"
    r"|team|privacy|wholesale|trade|kefu",
    re.IGNORECASE,
)
"""Mailbox names that belong to a business rather than a person, such as support@."""
_ORDER_WORDS = re.compile(
    r"\border ?(?:#|no\b|id\b|number)|\b(?:ship to|buyer|customer name)|订单|收[件货]人|接龙",
    re.IGNORECASE,
)
_PRODUCT_COLUMNS = {"sku", "stock", "handle", "description", "ingredients"}


def personal_table_kind(
    header: Sequence[str], rows: Sequence[Sequence[str]], title: str = ""
) -> str | None:
    """Describe the personal data in a table (`ORDERS` or `PEOPLE`), or return None if it has none.

    An export from a known platform also gets that platform's name. The header may be blank.
    """
    meanings = [meaning_of(cell) for cell in header]
    rows = rows[:SAMPLED]
    if {"question", "answer"} <= {*meanings}:
        return PEOPLE if _answers_address_people(header, rows) else None
    columns = layouts.OrderColumns(header, {})
    if columns.layout is not layouts.HOME_MADE:
        return Message("error.personal_data.platform_orders", platform=columns.layout.platform)
    is_shop_contacts = _lists_shop_contacts(header, rows, title)
    has_contacts = not is_shop_contacts and bool(_contact_columns(header, rows))
    is_about_people = has_contacts or (not is_shop_contacts and "personal" in meanings)
    if "id" in columns.fields and not columns.has_header_in("id", "weak_ids"):
        # A column called just "Order" may be a sort position or an order's value.
        is_numbered = layouts.normalize_key(columns.name("id") or "") not in (
            "order",
            "订单",
            "invoice",
        )
        if is_numbered or is_about_people or "placed_at" in columns.fields:
            return ORDERS
    if is_about_people and columns.fields.keys() & {"placed_at", "tracking", "payment", "total"}:
        return ORDERS
    return PEOPLE if has_contacts and not _PRODUCT_COLUMNS & {*meanings} else None


def personal_text_kind(sections: Iterable[tuple[str, str]]) -> str | None:
    """Return `ORDERS` or `PEOPLE` if (title, text) sections list several people's contacts."""
    people: set[str] = set()
    buyers: set[str] = set()
    for title, text in sections:
        contacts = people_in(title, text)
        people |= contacts
        if contacts and _ORDER_WORDS.search(f"{title} {text}"):
            buyers |= contacts
    if len(buyers) > 1:
        return ORDERS
    return PEOPLE if len(people) >= MANY_PEOPLE else None


def people_in(title: str, text: str) -> set[str]:
    """Return one email or mobile from each line that has any, unless it is the shop's own."""
    contacts = set()
    for line in text.splitlines():
        contact = _personal_contact_in(line)
        if contact and not _SHOP_WORDS.search(f"{title} {line}"):
            contacts.add(contact)
    return contacts


def refuse_personal_data(name: str, what: str | None) -> None:
    """Raise `InputError` if `what` names a kind of personal data found in the file `name`."""
    if what == PEOPLE:
        raise InputError(Message("error.personal_data.has_people", name=name, kind=what))
    if what:
        raise InputError(Message("error.personal_data.has_orders", name=name, kind=what))


def without_private_columns(
    header: Sequence[str], rows: Sequence[Row], report: Report, title: str = ""
) -> tuple[list[str], list[Row]]:
    """Return the table without columns of personal data, the shop's costs or outdated values."""
    meanings = [meaning_of(cell) for cell in header]
    sample = [row.cells for row in rows[:SAMPLED]]
    private = {index for index, meaning in enumerate(meanings) if meaning in ("cost", "outdated")}
    if "answer" in meanings or not _lists_shop_contacts(header, sample, title):
        contacts = _contact_columns(header, sample)
        private |= {*contacts, *(index for index, m in enumerate(meanings) if m == "personal")}
        if contacts:
            private |= {index for index, m in enumerate(meanings) if m == "someone"}
        if contacts and "answer" in meanings:
            private |= {index for index, cell in enumerate(header) if cell.lower() == "name"}
    if not private:
        return [*header], [*rows]
    names = ", ".join(header[index] for index in sorted(private))
    report.skip(Message("error.skipped.private_columns", columns=names))
    kept = [index for index in range(len(header)) if index not in private]
    return [header[index] for index in kept], [
        Row(r.number, [r.cells[index] for index in kept]) for r in rows
    ]


def _contact_columns(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[int]:
    """Return the indexes of columns that hold contact details. With no rows, go by the header."""

    def holds_contacts(index: int) -> bool:
        meaning, cells = meaning_of(header[index]), [row[index] for row in rows]
        if meaning == "contact" and (not rows or _mostly(re.compile(r"[\d@]").search, cells)):
            return True
        # In a column of prose or codes, a number that looks like a phone is not one.
        if meaning not in (None, "text", "contact", "personal", "someone", "name"):
            return False
        short = [cell if len(cell) <= LONGEST_CONTACT else "-" for cell in cells]
        return any(
            _mostly(kind, short) for kind in (_personal_contact_in, sure_phones_in, STREET.search)
        )

    return [index for index in range(len(header)) if holds_contacts(index)]


def _lists_shop_contacts(header: Sequence[str], rows: Sequence[Sequence[str]], title: str) -> bool:
    """Whether the rows are the shop's own branches or departments, and name no customer."""
    meanings = [meaning_of(cell) for cell in header]
    first = next((index for index, meaning in enumerate(meanings) if meaning != "clerical"), 0)
    is_titled = _SHOP_WORDS.search(title) and not _CUSTOMER_WORDS.search(title)
    is_sure = bool(is_titled) or any(map(_HOURS.search, header))
    name_meanings = ("personal", "someone") if is_sure else ("personal", "someone", "name")
    name_columns = [
        index
        for index, m in enumerate(meanings)
        if m in name_meanings and header[index] != "联系人"
    ]
    if any(not _mostly(_SHOP_WORDS.search, [row[index] for row in rows]) for index in name_columns):
        return False
    labels = [row[first] for row in rows]
    is_labelled = _mostly(lambda c: _SHOP_WORDS.search(c) or meaning_of(c) == "contact", labels)
    if is_sure or is_labelled:
        return True
    if _REGION_HEADER.fullmatch(header[first]):  # a list of customers can start with a region too
        texts = [" ".join(row) for row in rows]
        return not _mostly(_personal_contact_in, texts) or _mostly(_SHOP_WORDS.search, texts)
    return bool(_SHOP_WORDS.search(header[first]))


def _answers_address_people(header: Sequence[str], rows: Sequence[Sequence[str]]) -> bool:
    """Whether answers greet their askers by name, as in an export from a helpdesk."""
    meanings = [meaning_of(cell) for cell in header]
    name_columns = [
        index
        for index, meaning in enumerate(meanings)
        if meaning in ("personal", "someone") or header[index].lower() == "name"
    ]
    answer = meanings.index("answer")
    pairs = ((row[index].partition(" ")[0], row[answer]) for row in rows for index in name_columns)
    has_contact = "contact" in meanings or "personal" in meanings
    return has_contact and any(len(name) > 1 and name in text[:20] for name, text in pairs)


def _personal_contact_in(text: str) -> str | None:
    """Return an email that is not a role mailbox such as support@, or else a mobile number."""
    emails = (one for one in emails_in(text) if not _ROLE_MAILBOX.search(one.partition("@")[0]))
    return next(emails, None) or next(iter(mobiles_in(text)), None)


def _mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Whether more than half of the cells that are not empty pass `test`."""
    filled = [cell for cell in cells if cell]
    return sum(bool(test(cell)) for cell in filled) > len(filled) / 2
