"""Sending an order that has not shipped to another address, or changing the account's default."""

import re
from typing import Any

from pydantic import BaseModel

from regulars.llm.tools import Traits
from regulars.shop.actions.action import Case, RejectedError
from regulars.shop.actions.shop_action import OnAnOrder, ShopAction, on_one_line, unless_unshipped
from regulars.shop.actions.wording import Refusal
from regulars.text.words import normalize_text, terms

ADDRESS_LENGTHS = range(6, 301)
_WITHIN_A_BUILDING = re.compile(
    r"\b(?:apt|apartment|flat|unit|suite|room|floor|building|block|house|number|no|[a-z])\b"
    r"|[a-z]?\d+(?:st|nd|rd|th|[a-z])?|单元|[栋幢座楼层室号一二三四五六七八九十]",
    re.IGNORECASE | re.ASCII,
)


class NewAddress(OnAnOrder):
    """Propose a new address, in full, for an order that has not shipped."""

    address: str


class NewDefault(BaseModel):
    """Propose a new default address, in full, for their account. No order changes."""

    address: str


class ChangeAddress(ShopAction[NewAddress]):
    kind = "address"
    tool = "change_address"
    arguments = NewAddress
    supersedes = True

    def admit(self, case: Case[NewAddress]) -> Case[NewAddress]:
        return case.cleaned(address=_whole(case.arguments.address))

    def refusal(self, case: Case[NewAddress]) -> Refusal | None:
        return unless_unshipped(case.order) or _unless_new(case, case.order.address)

    def took_effect(self, case: Case[NewAddress]) -> bool:
        return _has_moved(case, case.order.address)


class ChangeDefaultAddress(ShopAction[NewDefault]):
    kind = "default_address"
    tool = "change_default_address"
    arguments = NewDefault
    supersedes = True

    @property
    def tool_traits(self) -> Traits:
        return Traits(offered_if=self._shop_has_accounts, drop_order=30)

    def _shop_has_accounts(self) -> bool:
        has_accounts, _ = self._shop.orders.accounts()
        return has_accounts

    def admit(self, case: Case[NewDefault]) -> Case[NewDefault]:
        return case.cleaned(address=_whole(case.arguments.address))

    def refusal(self, case: Case[NewDefault]) -> Refusal | None:
        return _unless_new(case, self._default(case))

    def before(self, case: Case[NewDefault]) -> dict[str, Any]:
        return {"address": self._default(case)}

    def took_effect(self, case: Case[NewDefault]) -> bool:
        return _has_moved(case, self._default(case))

    def _default(self, case: Case[NewDefault]) -> str | None:
        account = self._account(case)
        return account.address if account else None


def _whole(address: str) -> str:
    names_a_place = any(map(str.isalpha, _WITHIN_A_BUILDING.sub("", address)))
    if len(on_one_line(address)) not in ADDRESS_LENGTHS or not names_a_place:
        raise RejectedError.of("bad_address", "Ask for the whole address.")
    return on_one_line(address)


def _unless_new(case: Case[Any], address: str | None) -> Refusal | None:
    """The refusal for the address that it has, unless staff have been asked to change that."""
    is_moving = any(p.kind == case.proposal.kind and p.state == "requested" for p in case.earlier)
    is_the_same = normalize_text(case.arguments.address) == normalize_text(address or "")
    return Refusal("same_address") if is_the_same and not is_moving else None


def _has_moved(case: Case[Any], address: str | None) -> bool:
    """Whether `address` is the new one, which a shop lays out in its own way."""
    moved = address != case.proposal.before.get("address")
    return moved and set(terms(case.arguments.address)) <= set(terms(address or ""))
