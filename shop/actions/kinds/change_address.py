"""Sending an order that has not shipped to another address, or changing the account's default."""

import re
from collections.abc import Sequence
from typing import Any

from pydantic import BaseModel

from regulars.llm.tools import Traits
from regulars.shop.actions.action import Case, RejectedError
from regulars.shop.actions.proposals import Proposal
from regulars.shop.actions.shop_action import (
    OrderArguments,
    ShopAction,
    on_one_line,
    refusal_unless_unshipped,
)
from regulars.shop.actions.wording import Refusal, Wording
from regulars.text.locales import Message
from regulars.text.words import normalize_text, terms

ADDRESS_LENGTHS = range(6, 301)
_WITHIN_A_BUILDING = re.compile(
    r"\b(?:apt|apartment|flat|unit|suite|room|floor|building|block|house|number|no|[a-z])\b"
    r"|[a-z]?\d+(?:st|nd|rd|th|[a-z])?|单元|[栋幢座楼层室号一二三四五六七八九十]",
    re.IGNORECASE | re.ASCII,
)
"""The parts of an address that name no street or town, such as "Apt 4B" or "3单元"."""


class NewAddress(OrderArguments):
    """Propose a new address, in full, for an order that has not shipped."""

    address: str


class NewDefault(BaseModel):
    """Propose a new default address, in full, for their account. No order changes."""

    address: str


class AddressWording(Wording):
    def values(self, proposal: Proposal) -> dict[str, object]:
        return super().values(proposal) | {"address": proposal.arguments.get("address", "")}

    def details(self, proposal: Proposal) -> Sequence[Message | None]:
        company = proposal.before.get("company")
        return [Message("action.address.company", company=company)] if company else []


class ChangeAddress(ShopAction[NewAddress]):
    """Changes the delivery address of one order."""

    kind = "address"
    tool = "change_address"
    arguments = NewAddress
    only_before_shipping = True
    wording_class = AddressWording
    supersedes = True

    def resolve_arguments(self, case: Case[NewAddress]) -> Case[NewAddress]:
        return case.with_arguments(address=_validate_address(case.arguments.address))

    def refusal(self, case: Case[NewAddress]) -> Refusal | None:
        return refusal_unless_unshipped(case.order) or _refusal_if_unchanged(
            case, case.order.address
        )

    def took_effect(self, case: Case[NewAddress]) -> bool:
        return _is_new_address(case, case.order.address)


class ChangeDefaultAddress(ShopAction[NewDefault]):
    """Changes the default address on the customer's account. No order is affected."""

    kind = "default_address"
    tool = "change_default_address"
    arguments = NewDefault
    wording_class = AddressWording
    supersedes = True

    @property
    def tool_traits(self) -> Traits:
        return Traits(offered_if=self._shop_has_accounts, drop_order=30)

    def _shop_has_accounts(self) -> bool:
        has_accounts, _ = self._shop.orders.accounts()
        return has_accounts

    def resolve_arguments(self, case: Case[NewDefault]) -> Case[NewDefault]:
        return case.with_arguments(address=_validate_address(case.arguments.address))

    def refusal(self, case: Case[NewDefault]) -> Refusal | None:
        return _refusal_if_unchanged(case, self._default_address(case))

    def snapshot_before(self, case: Case[NewDefault]) -> dict[str, Any]:
        return {"address": self._default_address(case)}

    def took_effect(self, case: Case[NewDefault]) -> bool:
        return _is_new_address(case, self._default_address(case))

    def _default_address(self, case: Case[NewDefault]) -> str | None:
        account = self._account(case)
        return account.address if account else None


def _validate_address(address: str) -> str:
    """Return the address on one line, or reject it if it cannot be a whole address."""
    names_a_place = any(map(str.isalpha, _WITHIN_A_BUILDING.sub("", address)))
    if len(on_one_line(address)) not in ADDRESS_LENGTHS or not names_a_place:
        raise RejectedError.of("bad_address", "Ask for the whole address.")
    return on_one_line(address)


def _refusal_if_unchanged(case: Case[Any], current_address: str | None) -> Refusal | None:
    """Refuse a new address that is the same as the current one.

    It is allowed if staff have an earlier request to change the address, which this one undoes.
    """
    has_pending_change = any(
        change.kind == case.proposal.kind and change.state == "requested"
        for change in case.earlier_changes
    )
    is_the_same = normalize_text(case.arguments.address) == normalize_text(current_address or "")
    return Refusal("same_address") if is_the_same and not has_pending_change else None


def _is_new_address(case: Case[Any], current_address: str | None) -> bool:
    """Whether the address has changed, and now has every term of the one that was asked for.

    Terms are compared because a shop formats addresses in its own way.
    """
    has_changed = current_address != case.proposal.before.get("address")
    return has_changed and set(terms(case.arguments.address)) <= set(terms(current_address or ""))
