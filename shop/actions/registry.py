"""The registry of actions: built-in ones, the host's, and requests defined in the shop's rules."""

import re
from collections.abc import Sequence
from functools import lru_cache
from string import Formatter
from typing import Any

from pydantic import BaseModel

from regulars.shop.actions.action import Action, Case
from regulars.shop.actions.kinds.cancel import Cancel
from regulars.shop.actions.kinds.change_address import ChangeAddress, ChangeDefaultAddress
from regulars.shop.actions.kinds.change_items import ChangeItems
from regulars.shop.actions.kinds.change_payment import ChangePayment
from regulars.shop.actions.kinds.exchange_items import ExchangeItems
from regulars.shop.actions.kinds.forgetting import MEMORY_ACTIONS, MEMORY_KINDS
from regulars.shop.actions.kinds.merchants_request import MerchantsRequest, RequestWording
from regulars.shop.actions.kinds.request_invoice import RequestInvoice
from regulars.shop.actions.kinds.request_return import RequestReturn
from regulars.shop.actions.kinds.urge_shipment import UrgeShipment
from regulars.shop.actions.proposals import RESERVED_ARGUMENT_NAMES
from regulars.shop.actions.shop_action import Resources
from regulars.shop.actions.wording import Refusal
from regulars.shop.actions.wording.hosts import HostWording
from regulars.shop.rules.parsing import stored_rules
from regulars.storage.errors import InputError

AnyAction = Action[Any]

_SHOP_ACTIONS = (
    Cancel,
    ChangeAddress,
    RequestReturn,
    ExchangeItems,
    ChangeItems,
    ChangePayment,
    ChangeDefaultAddress,
    RequestInvoice,
    UrgeShipment,
)


class Actions:
    """All actions, by kind. A host's action replaces a built-in one of the same kind."""

    def __init__(self, resources: Resources, hosts: Sequence[AnyAction] = ()) -> None:
        self._rulebook = resources.rulebook
        built_in = [
            *(kind(resources) for kind in _SHOP_ACTIONS),
            *(kind(resources.memory) for kind in MEMORY_ACTIONS),
        ]
        # These do not depend on the rules document, which can change at any time.
        self.fixed = {
            action.kind: action for action in (*built_in, *map(_validate_host_action, hosts))
        }

    def of_the_shop(self) -> list[str]:
        """Return the kinds that rules can apply to. No rule may stop a customer erasing memory."""
        return [kind for kind in self.fixed if kind not in MEMORY_KINDS]

    def current(self) -> dict[str, AnyAction]:
        """Return every action, including the requests that the current rules define."""
        return self.fixed | self.requests(self._rulebook.text())

    def requests(self, rules: str) -> dict[str, AnyAction]:
        """Return the requests that this rules document defines, by kind."""
        return {kind: one for kind, one in _requests_in(rules).items() if kind not in self.fixed}

    def __getitem__(self, kind: str) -> AnyAction:
        """Return the action of this kind, or a placeholder if the kind has been removed."""
        return self.fixed.get(kind) or self.current().get(kind) or _Withdrawn(kind)


class _Withdrawn(AnyAction):
    """A placeholder for a removed action, so its old proposals can be shown. It always refuses."""

    class arguments(BaseModel):  # noqa: N801
        pass

    def __init__(self, kind: str) -> None:
        self.kind = kind
        self.wording = RequestWording()

    def refusal(self, case: Case[Any]) -> Refusal:
        return Refusal("withdrawn")


@lru_cache(maxsize=8)
def _requests_in(rules: str) -> dict[str, AnyAction]:
    return {kind: MerchantsRequest(kind, one) for kind, one in stored_rules(rules).requests.items()}


def _validate_host_action(action: AnyAction) -> AnyAction:
    """Return a host's action, or raise now if it would later fail in front of a customer."""
    if not isinstance(action, Action):
        raise InputError(f"`actions` takes instances of Action's subclasses, not {action!r:.60}.")
    name = type(action).__name__
    for needed in ("kind", "arguments", "question", "done"):
        if not getattr(action, needed, None):
            raise InputError(f"{name} needs `{needed}`.")
    if not re.fullmatch(r"[A-Za-z0-9_-]{1,64}", action.tool) or action.kind in MEMORY_KINDS:
        raise InputError(f"{name} needs another `kind`, of English letters, digits and _.")
    if not (isinstance(action.arguments, type) and issubclass(action.arguments, BaseModel)):
        raise InputError(f"{name}.arguments must be a pydantic model.")
    if not action.arguments.__doc__:
        raise InputError(
            f"{name}.arguments needs a docstring: it tells the model what the tool is for."
        )
    fields = action.arguments.model_fields
    if taken := sorted(fields.keys() & set(RESERVED_ARGUMENT_NAMES)):
        raise InputError(f"{name} cannot have an argument {taken[0]!r}: that name is taken.")
    _check_sentences(action)
    return action


def _check_sentences(action: AnyAction) -> None:
    """Raise unless the action's sentences are valid format strings over its arguments."""
    name, fields = type(action).__name__, action.arguments.model_fields
    for sentence in HostWording(action.question, action.done).templates:
        try:
            unknown = {field for _, field, _, _ in Formatter().parse(sentence)} - {None, *fields}
        except ValueError as error:
            raise InputError(
                f"{name} has a sentence that is no format ({error}): {sentence}"
            ) from None
        if unknown:
            raise InputError(f"{name} has no argument {unknown.pop()!r}, which is in: {sentence}")
