"""The actions that every shop has. Their tools are offered to the model in this order."""

from typing import Any

from regulars.memory.service import MemoryService
from regulars.storage.clock import Clock
from regulars.tools.actions.action import Action
from regulars.tools.actions.cancel import Cancel
from regulars.tools.actions.change_address import ChangeAddress
from regulars.tools.actions.forget_everything import ForgetEverything
from regulars.tools.actions.request_return import RequestReturn
from regulars.tools.orders.access import Orders
from regulars.tools.settings import ShopSettings


def built_in_actions(
    orders: Orders, memory: MemoryService, settings: ShopSettings, clock: Clock
) -> list[Action[Any, Any]]:
    return [
        Cancel(orders, settings, clock),
        ChangeAddress(orders, settings, clock),
        RequestReturn(orders, settings, clock),
        ForgetEverything(memory),
    ]
