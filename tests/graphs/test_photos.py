import base64
from io import BytesIO

import pytest
from PIL import Image

from regulars.agent.situations import unseen_photo
from regulars.shop.photos.blocks import as_block
from regulars.shop.photos.cleaning import cleaned
from regulars.storage import InputError
from tests.conftest import WHO, files_holding, messages_in, say
from tests.support import wording
from tests.support.photos import photo
from tests.support.provider import Fail
from tests.support.shops import tickets_of


def kept(desk):
    return [base64.b64decode(one["jpeg"]) for one in desk.memory.export("c").get("photos", ())]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_loses_every_tag(kind):
    jpeg = cleaned(photo(kind=kind))
    image = Image.open(BytesIO(jpeg))
    assert (image.size, dict(image.getexif()), b"SecretPhone" in jpeg) == ((200, 300), {}, False)


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"<svg/>", "JPEG, PNG"), (photo()[:2000], "whole"), (bytes(11 * 2**20), "10 MB")],
    ids=["svg", "cut off", "large"],
)
def test_what_is_no_photo_is_refused_with_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        cleaned(data)


def test_by_default_no_model_sees_it_and_staff_do(llm, provider, home):
    reply = llm.chat(["Is this mould?", as_block(photo())], **WHO)
    assert wording.notice("photo", ticket="T1001") in reply.text
    assert len(tickets_of(llm)) == 1
    assert "base64" not in str(provider.requests) + str(messages_in(llm, "t"))
    assert wording.instruction(unseen_photo._INSTRUCTION, ticket="T1001") in provider.prompt()
    assert files_holding(home, base64.b64encode(kept(llm)[0])[800:840]) == []


def test_a_model_that_may_see_it_gets_it_once(open_llm, provider):
    desk = open_llm(show_photos=True)
    provider.script("A cracked blue mug.")
    block = {
        "type": "image",
        "base64": base64.b64encode(photo()).decode(),
        "mime_type": "image/jpeg",
    }
    assert wording.notice("photo", ticket="T1001") not in desk.chat(["Look", block], **WHO).text
    assert tickets_of(desk) == []
    desk.chat("So?", **WHO)
    assert ["base64" in str(body) for body in provider.asked()] == [True, False, False]
    assert "📷 [A cracked blue mug.]" in provider.prompt()

    provider.script(Fail(400, "unknown variant `image_url`", "invalid_request_error"))
    assert wording.notice("photo", ticket="T1001") in desk.chat([block], **WHO).text


def test_a_photo_is_described_in_the_conversations_language(open_llm, provider):
    open_llm(show_photos=True).chat(["杯子碎了，请看照片", as_block(photo())], **WHO)
    assert "in Chinese" in str(provider.asked()[0])


def test_a_photo_alone_is_answered_in_their_language(desk):
    say(desk, "你好", thread="t")
    assert desk.chat([as_block(photo())], **WHO).text.startswith(
        wording.notice("photo", "zh", ticket="T1001")
    )


@pytest.mark.parametrize("how", ["erase", "clear", "forget"])
def test_a_photo_goes_with_its_conversation(open_desk, how):
    desk = open_desk(embeddings="none")
    desk.chat(["hello", as_block(photo())], **WHO)
    assert len(kept(desk)) == 1
    if how == "erase":
        desk.erase("c")
    elif how == "clear":
        desk._container.conversations.clear("t")
    else:
        say(desk, "forget everything", "yes")
        desk.flush()
    assert kept(desk) == []
