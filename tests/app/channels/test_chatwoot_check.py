import pytest

from regulars.agent.settings import Settings
from regulars.app.channels import open_channel
from regulars.app.channels.channel import ChannelError


def check(chatwoot, **settings):
    return open_channel("chatwoot", Settings.load(**chatwoot.settings | settings)).check()


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"chatwoot_token": "wrong"}, "does not know REGULARS_CHATWOOT_TOKEN"),
        ({"chatwoot_token": "staff"}, "a member of staff's"),
        ({"chatwoot_token": "密钥"}, "REGULARS_CHATWOOT_TOKEN has a character"),
        ({"chatwoot_account": 2}, "not authorized to access this account.*CHATWOOT_ACCOUNT"),
        ({"chatwoot_account": 7}, "Account 7 does not exist.*CHATWOOT_ACCOUNT"),
    ],
)
def test_it_names_the_setting_that_is_wrong(chatwoot, settings, cause):
    with pytest.raises(ChannelError, match=cause):
        check(chatwoot, **settings)


def test_a_url_that_is_not_chatwoot_s_fails(chatwoot):
    with pytest.raises(ChannelError, match=r"answered 404.*REGULARS_CHATWOOT_URL"):
        check(chatwoot, chatwoot_url=f"{chatwoot.url}/app/accounts/1")


def test_a_good_set_up_passes_and_changes_nothing(chatwoot):
    chatwoot.account = 7
    chatwoot.conversation(number=4)
    assert check(chatwoot, chatwoot_account=7).endswith("in account 7")
    chatwoot.bots_can_read = False
    assert "too old to confirm" in check(chatwoot, chatwoot_account=7)
    assert (chatwoot.statuses, chatwoot.messages) == ({4: "pending"}, [])
