"""The words of the messages that other tests only name."""

import pytest

from regulars.agent.situations import answered_confirmation, faq_question, staff_draft, unseen_photo
from tests.support import wording
from tests.support.wording import built_in, built_in_error, notice, outcome, refusal

TO_THE_CUSTOMER = {
    "Reply “yes”": wording.how_to_confirm(),
    "haven't changed anything yet": wording.asked_again(),
    "还没有做任何改动": wording.asked_again("zh"),
    "nothing waiting": notice("nothing_pending"),
    "within 10 minutes": notice("handed_off", ticket="T1", count=10),
    "within a minute": notice("handed_off", ticket="T1", count=1),
    "a colleague to answer you here (ticket T1)": notice("transferred", ticket="T1"),
    "已为您转接": notice("transferred", "zh", ticket="T1"),
    "could answer in time": notice("just_missed", ticket="T1"),
    "passed your answer to our team (ticket T1)": notice("answers_staff", ticket="T1"),
    "team will take a look at it (ticket T1)": notice("photo", ticket="T1"),
    "人工客服会为您查看": notice("photo", "zh", ticket="T1"),
    "turn memory off": notice("remembers"),
    "关闭记忆": notice("remembers", "zh"),
    "已关联": notice("linked", "zh"),
    "不正确": notice("not_linked", "zh"),
    "can't open": notice("not_read"),
    "打不开": notice("not_read", "zh"),
    "We can cancel order 70001": wording.will_cancel(),
    "没能及时回复": notice("just_missed", "zh", ticket="T1"),
    "Order 70001 is cancelled": wording.cancelled(),
    "订单 70001 已取消": wording.cancelled(language="zh"),
    "haven't gone ahead with the cancellation of order 70001": outcome("cancel", "left_out"),
    "team for the cancellation of order 70001": outcome("cancel", "requested", ticket="T1"),
    "couldn't go ahead with the cancellation": outcome("cancel", "refused"),
    "未能通过审核": outcome("cancel", "denied", language="zh", ticket="T1"),
    "leave everything as it is": outcome("cancel", "declined"),
    "over an hour": outcome("cancel", "expired"),
    "can't tell yet": outcome("cancel", "unknown"),
    "whether any money is due back": wording.said("money.refund_in_doubt"),
    "We have erased it.": outcome("forget_memories", "done"),
    "already shipped": refusal("already_shipped"),
    "已经发货": refusal("already_shipped", "zh"),
    "no longer offer": refusal("withdrawn"),
    "have changed since we asked": refusal("changed"),
    "That memory has changed": refusal("changed", kind="forget_memories"),
    "can't answer just now, so this is an automatic reply": built_in("standing_in"),
    "to our team?": built_in("offer"),
    "no record": built_in("recall", answers=[], disputed=False),
    "没有记录": built_in("recall", "zh", answers=[], disputed=False),
    "don't know": built_in("no_page"),
    "不能确定": built_in("no_page", "zh"),
    "doesn't match": built_in_error("no_match"),
    "no orders": built_in_error("no_orders"),
    "sign in": built_in_error("guest"),
    "关联码": built_in_error("guest", "zh", unlinked=True),
    "memory off, so that holds for this conversation only": built_in_error("memory_off"),
    "leave a phone": wording.ticket_note(needs_contact=True),
}
TO_THE_MODEL = {
    "used up your tool calls": wording.call_note(ending="capped"),
    "was cut off": wording.call_note(cut="length"),
    "Say again whatever they need": wording.call_note(drops_text=True),
    "call withdraw_change": wording.call_note(closing="Shall I?", asks=True),
    "Complaints so far: 1.": wording.context_note(complaints=1),
    "turned memory off": wording.context_note(memory_off=True),
    "just been told: {outcome}": answered_confirmation._AGREED,
    "nothing changed": answered_confirmation._DROPPED,
    "FAQ has this very question": faq_question._INSTRUCTION,
    "drafting the staff's own reply on ticket {ticket}": staff_draft._ON_A_TICKET,
    "a photo that you cannot see": unseen_photo._INSTRUCTION,
}


@pytest.mark.parametrize("words", TO_THE_CUSTOMER)
def test_a_message_to_the_customer_says(words):
    assert words in TO_THE_CUSTOMER[words]


@pytest.mark.parametrize("words", TO_THE_MODEL)
def test_an_instruction_to_the_model_says(words):
    assert words in TO_THE_MODEL[words]
