import json
from datetime import UTC, datetime
from pathlib import Path
from zoneinfo import ZoneInfo

import pytest
from openpyxl import Workbook

from regulars.shop.importing.histories.chats import ChatOptions, read_chats
from regulars.shop.importing.histories.mem0 import read_mem0
from regulars.shop.importing.histories.message_cleaning import clean_message
from regulars.storage import InputError
from regulars.text.decoding import DEFAULT_DECODER

NOW = datetime(2026, 10, 1, 12, tzinfo=UTC)
HEADER = "customer,conversation,time,role,text"
HELLO = "ann,1,2025-03-14 09:00,customer,Hello"


def chats(*lines, **options):
    Path("chats.csv").write_text("\n".join(lines) + "\n")
    return read_chats(Path("chats.csv"), ChatOptions(**options), UTC, NOW)


def said(history):
    return [(c.owner, m.role, m.text) for c in history.conversations for m in c.messages]


def test_notes_and_system_rows_are_left_out_and_the_rest_is_put_in_order():
    history = chats(
        "Exported chats",
        "Ticket ID,Requester email,Created at (UTC),Author type,Public,Type,Body",
        "7,,2025-03-14 09:02,Agent,yes,comment,Noted",
        "7,Ann@example.com,2025-03-14 09:00,End-user,yes,comment,I wear 38",
        "7,Ann@example.com,2025-03-14 09:00,End-user,yes,comment,I wear 38",
        "7,,2025-03-14 09:03,Agent,no,comment,She lies",
        "7,,2025-03-14 09:04,Agent,yes,Internal comment,Really",
        "7,,2025-03-14 09:05,System,yes,comment,Closed",
        "8,guest,2025-03-14 09:05,End-user,yes,comment,I wear 44",
    )
    ann = "ann@example.com"
    assert said(history) == [(ann, "user", "I wear 38"), (ann, "assistant", "Noted")]
    assert history.left_out == {
        "that are notes or the system's": 3,
        "that repeat another row": 1,
        "with no customer id": 1,
    }


def test_a_chinese_workbook_with_no_conversation_column_is_read_by_the_day():
    book = Workbook()
    book.active.append(["买家ID", "日期", "时间", "发送方", "消息内容"])
    book.active.append([10234, "2025年3月14日", "下午3:05", "買家", "我穿38码"])
    book.active.append([10234, "2025年3月14日", "下午3:06", "客服", "好的"])
    book.active.append([10234, "2025年3月15日", "07:00", "买家", "[图片]到了吗"])
    book.save("chats.xlsx")
    history = read_chats(Path("chats.xlsx"), ChatOptions(), ZoneInfo("Asia/Shanghai"), NOW)
    assert [one.name for one in history.conversations] == ["2025-03-14", "2025-03-15"]
    assert history.conversations[0].messages[0].at == datetime(2025, 3, 14, 7, 5, tzinfo=UTC)
    assert said(history)[1:] == [("10234", "assistant", "好的"), ("10234", "user", "到了吗")]


def test_json_lines_keep_long_ids_and_take_a_map():
    row = {"who": 12345678901234567891, "conversation": {"id": 5}, "created_at": 1741942800}
    lines = [row | {"author": {"type": "lead"}, "body": "<p>Hi</p>\0", "private": False}]
    lines += [row | {"author": {"type": "admin"}, "body": "Psst", "private": True}]
    history = chats(*map(json.dumps, lines), columns={"customer": "who"})
    assert said(history) == [("12345678901234567891", "user", "Hi")]


def test_a_file_that_lists_the_newest_first_keeps_equal_times_in_order():
    times = {"three": "09:01", "two": "09:00", "one": "09:00"}
    history = chats(HEADER, *(f"ann,1,2025-03-14 {t},customer,{x}" for x, t in times.items()))
    assert [text for _, _, text in said(history)] == ["one", "two", "three"]


def test_user_beside_contact_must_be_explained():
    lines = (HEADER, "ann,1,2025-03-14,Contact,Hi", "ann,1,2025-03-14,User,I wear 44")
    with pytest.raises(InputError, match=r"row 3: the role 'User'.*--role"):
        chats(*lines)
    assert said(chats(*lines, roles={"user": "agent"}))[1] == ("ann", "assistant", "I wear 44")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("ann,1,2025-03-14,Maria,Hi", "role 'Maria'"),
        ("ann,1,2025-03-14,,Hi", "role 'blank'"),
        ("ann,1,01/02/2025,customer,Hi", "ambiguous"),
        ("ann,1,,customer,Hi", "no time"),
        ("ann,1,2031-01-01,customer,Hi", "in the future"),
        ("ann,,2025-03-14,customer,Hi", "no conversation id"),
        ("bob,1,2025-03-14,customer,Hi", "two customers, ann and bob"),
        ("1.23457E+17,2,2025-03-14,customer,Hi", "scientific notation"),
        ("123456789012345000000,2,2025-03-14,customer,Hi", "lost its last digits"),
        ("ann,1,2025-03-14,customer,Hi, I wear 38", "more cells than the header"),
    ],
)
def test_a_row_in_doubt_refuses_the_file(row, cause):
    with pytest.raises(InputError, match=f"chats.csv, row 3: .*{cause}"):
        chats(HEADER, HELLO, row)


def test_a_file_with_no_customers_words_is_refused():
    with pytest.raises(InputError, match="No row has a customer's words"):
        chats(HEADER, "ann,1,2025-03-14,customer,")


def test_a_column_that_is_not_read_is_named_and_can_be_mapped():
    lines = (f"{HEADER},Staff only", f"{HELLO},no", "ann,1,2025-03-15,agent,Psst,yes")
    assert "Not read: Staff only" in chats(*lines).notes[1]
    assert said(chats(*lines, columns={"private": "Staff only"})) == [("ann", "user", "Hello")]


def test_a_missing_column_is_named_with_its_remedy():
    with pytest.raises(InputError, match=r"--map customer=COLUMN.*Customer name"):
        chats("Customer name,conversation,time,role,text", HELLO)


@pytest.mark.parametrize("words", ["Please delete my data", "请删除我的个人信息"])
def test_a_customer_who_asked_the_helpdesk_for_erasure_is_left_out(words):
    bob = "bob,3,2025-03-14,customer,I always forget my password"
    history = chats(HEADER, HELLO, f"ann,2,2025-04-01,customer,{words}", bob)
    assert [one.owner for one in history.conversations] == ["bob"]
    assert any("row 3: ann asks" in note for note in history.notes)


@pytest.mark.parametrize(
    "reply",
    [
        "Thanks\n\nOn Fri, 14 Mar 2025, Sam <sam@example.com> wrote:\nI wear 44",
        "On Fri, 14 Mar 2025, Sam wrote:\n\n> I wear 44\n\nThanks",
        "Thanks\n---- On Fri, 14 Mar 2025 09:00 Sam <sam@example.com> wrote ---\nI wear 44",
        "Thanks\n---- 回复的原邮件 ----\n| 发件人 | 小店 |\n我穿44码",
        "Thanks\nVon: Sam\nGesendet: Freitag\nAn: Ann\nI wear 44",
        "Thanks\nDe : Sam <sam@example.com>\nDate : 14 mars\nI wear 44",
        "Thanks\nLe 14 mars 2025 à 09:00, Sam a écrit :\nI wear 44",
        "Thanks\n-----Original Message-----\nI wear 44",
        "Thanks\n发件人：客服\n发送时间：昨天\n我穿44码",
        "<div>Thanks</div><blockquote>I wear 44</blockquote>",
        "「客服：我穿44码」\n- - - - - - - -\nThanks",
    ],
)
def test_what_a_reply_quotes_is_not_its_writers(reply):
    assert clean_message(reply) == "Thanks"


def test_html_is_cut_as_a_mail_s_is_and_a_writer_s_own_headers_stay():
    outlook = '<p>Thanks</p><div id="divRplyFwdMsg">Lähettäjä: Sam</div><p>I wear 44</p>'
    moved = "I have moved.\nFrom: 1 Old Road\nTo: 4 Mill Lane\nDate: Monday\nPlease note it."
    assert (clean_message(outlook), clean_message(moved)) == ("Thanks", moved)


@pytest.mark.parametrize(
    "words",
    [
        "My trip\nFrom: Leeds\nTo: Lyon\nNo sesame",
        "On Friday my nurse wrote:\nno gluten",
        "> 3 kg is too heavy",
    ],
)
def test_what_only_looks_like_a_quotation_is_kept(words):
    assert clean_message(words) == words


def test_a_stray_quote_gives_nobody_another_s_rows():
    with pytest.raises(InputError, match=r"row \d: its text seems to hold the rows below"):
        chats(HEADER, HELLO.replace("Hello", '"Hello'), 'bo,2,2025-03-14 09:00,customer,It is 27"')


def test_zones_blocks_and_absent_ids():
    row = {"customer": "ann", "time": "2025-03-14 09:00 PST", "role": "customer"}
    wipe = "How do I erase my data from the old phone?"
    rows = [
        row | {"text": [{"type": "text", "text": wipe}]},
        row | {"customer": "\\N", "text": "Hi"},
    ]
    Path("chats.jsonl").write_text("\n".join(map(json.dumps, rows)))
    history = read_chats(Path("chats.jsonl"), ChatOptions(), UTC, NOW)
    assert said(history) == [("ann", "user", wipe)]
    assert history.conversations[0].messages[0].at.hour == 17


def memory(text="Wears size 38", **more):
    return {"memory": text, "user_id": "ann", "created_at": "2026-05-01T08:00:00-07:00"} | more


def mem0(*documents, customer=None):
    Path("mem0.json").write_text("\n".join(map(json.dumps, documents)))
    return read_mem0(Path("mem0.json"), DEFAULT_DECODER, NOW, customer)


ANN, BOB = memory(), memory(user_id="bob")


@pytest.mark.parametrize(
    "documents",
    [
        [{"results": [ANN, BOB], "relations": [{"source": "ann"}]}],
        [{"count": 2, "next": None, "previous": None, "results": [ANN, BOB]}],
        [[ANN, BOB]],
        [ANN, BOB],
        [{"results": [ANN]}, {"results": [BOB]}],
        [{"ann": {"results": [ANN]}, "bob": [BOB]}],
    ],
)
def test_each_shape_of_mem0s_export_is_read(documents):
    export, at = mem0(*documents), datetime(2026, 5, 1, 15, tzinfo=UTC)
    assert [(m.owner, m.at, m.text) for m in export.memories] == [
        ("ann", at, "Wears size 38"),
        ("bob", at, "Wears size 38"),
    ]
    assert export.notes == []


def test_mem0s_expired_memories_and_the_assistants_are_left_out():
    export = mem0(
        memory("Yesterday", expiration_date="2026-09-30"),
        memory("Today", expiration_date="2026-10-01"),
        memory("I recommend 44", role="assistant"),
        memory("Was offered 44", attributed_to="assistant"),
        memory("Of an agent", user_id=None),
    )
    assert [m.text for m in export.memories] == ["Today"]
    assert export.left_out.total() == 4


def test_an_export_that_looks_cut_is_warned_of():
    assert "top_k" in mem0([memory(f"Note {n}") for n in range(20)]).notes[0]
    assert "has 150 memories" in mem0({"count": 150, "results": [ANN]}).notes[0]


@pytest.mark.parametrize(
    ("document", "customer", "cause"),
    [
        ([ANN, memory(created_at=None)], None, "memory 2: it has no time"),
        ([memory(created_at="01/02/2026")], None, "must begin with the year"),
        ([ANN, memory(["a"])], None, "memory 2: its memory is not text"),
        ([ANN, {"text": "Hi"}], None, "expected what get_all returns"),
        ([ANN, BOB], "cy", "2 users"),
        ({"results": []}, None, "no memories"),
    ],
)
def test_a_bad_mem0_export_is_refused(document, customer, cause):
    with pytest.raises(InputError, match=cause):
        mem0(document, customer=customer)
