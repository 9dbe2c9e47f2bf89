"""The words of the messages that other tests only name."""

import pytest

from regulars.agent.situations import answered_confirmation, faq_question, staff_draft, unseen_photo
from tests.support import wording
from tests.support.wording import built_in, built_in_error, notice, outcome, refusal

TO_THE_CUSTOMER = {
    "Reply “yes”": wording.how_to_confirm(),
    "Nothing has been changed yet": wording.asked_again(),
    "还没有做任何改动": wording.asked_again("zh"),
    "Nothing is waiting": notice("nothing_pending"),
    "I have passed this conversation": notice("handed_off", ticket="T1", minutes=10),
    "(ticket T1), who will answer here": notice("transferred", ticket="T1"),
    "已为您转接": notice("transferred", "zh", ticket="T1"),
    "could answer in time": notice("just_missed", ticket="T1"),
    "passed your answer to our staff, on ticket T1": notice("answers_staff", ticket="T1"),
    "staff will look at yours (ticket T1)": notice("photo", ticket="T1"),
    "我看不了图片": notice("photo", "zh", ticket="T1"),
    "turn memory off": notice("remembers"),
    "关闭记忆": notice("remembers", "zh"),
    "已关联": notice("linked", "zh"),
    "不正确": notice("not_linked", "zh"),
    "cannot open": notice("not_read"),
    "打不开": notice("not_read", "zh"),
    "I will cancel order 70001": wording.will_cancel(),
    "没能及时回复": notice("just_missed", "zh", ticket="T1"),
    "Order 70001 is cancelled.": wording.cancelled(),
    "订单 70001 已取消。": wording.cancelled(language="zh"),
    "not gone ahead with the cancellation of order 70001": outcome("cancel", "left_out"),
    "requested the cancellation of order 70001": outcome("cancel", "requested", ticket="T1"),
    "Order 70001 was not changed: because": outcome("cancel", "refused", why="because"),
    "未获人工客服同意": outcome("cancel", "denied", language="zh", ticket="T1"),
    "nothing has been changed": outcome("cancel", "declined"),
    "changed nothing": outcome("cancel", "expired"),
    "is unknown": outcome("cancel", "unknown"),
    "whether any money is due back": outcome("return", "refund_in_doubt"),
    "I have forgotten it.": outcome("forget_memories", "done"),
    "already shipped": refusal("already_shipped"),
    "已经发货": refusal("already_shipped", "zh"),
    "no longer offers": refusal("withdrawn"),
    "have changed since I asked": refusal("changed"),
    "that memory has changed": refusal("changed", kind="forget_memories"),
    "Gift card has 10 on it, and 30 is needed": refusal(
        "low_balance", method="Gift card", balance=10, needed=30
    ),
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
