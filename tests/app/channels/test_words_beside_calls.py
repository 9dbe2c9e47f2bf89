import pytest

from tests.support import wording
from tests.support.chatwoot_server import ChatwootServer
from tests.support.provider import Say

pytestmark = pytest.mark.slow


def test_a_channel_is_sent_the_words_beside_a_hand_off(open_web, scripted, provider):
    provider.script(Say("Unplug the kettle.", [("hand_off", {"summary": "The kettle sparks"})]))
    with ChatwootServer() as chatwoot:
        web = open_web(**chatwoot.settings | scripted)
        chatwoot.call(web.base_url, chatwoot.event("The kettle sparks"))
        web.desk.flush()
        (told,) = (text for text in chatwoot.texts() if "Unplug" in text)
    assert told.startswith("Unplug the kettle.\n\n" + wording.notice("transferred", ticket="T1001"))
