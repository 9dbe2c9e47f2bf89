"""A yes that comes with more than its words confirms nothing, at any door."""

import pytest
from langgraph.types import interrupt

from regulars.graphs.turns import Incoming
from regulars.shop.photos.blocks import as_block
from tests.conftest import WHO
from tests.support.photos import photo
from tests.support.provider import call
from tests.support.shops import HostShop, order


@pytest.mark.parametrize("block", [{"type": "file", "base64": "AAAA"}, as_block(photo((40, 40)))])
def test_a_model_cannot_take_a_yes_with_a_file_for_a_yes(open_llm, provider, use, block):
    shop = HostShop(order())
    desk = open_llm(shop=shop)
    use(desk, "cancel_order")
    provider.always("YES", kind="consent")
    assert (bool(desk.chat(["Yes", block], **WHO).pending), shop.applied) == (True, [])
    desk.chat("Yes", **WHO)
    assert len(shop.applied) == 1


def test_a_yes_with_an_unread_part_does_not_resume_a_host_s_tool(open_llm, provider):
    answers = []

    def redeem() -> str:
        """Redeem points."""
        answers.append(interrupt("Redeem them?"))
        return "asked"

    desk = open_llm(tools=[redeem])
    provider.script(call("redeem"))
    assert desk.chat("Use my points", **WHO).pending
    desk._container.turns.take_once(Incoming("yes", **WHO, cannot_confirm=True))
    assert answers == []
