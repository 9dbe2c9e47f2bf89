"""Testing the URL, the token and the account, with requests that change nothing."""

import httpx

from regulars.app.channels.channel import ChannelError
from regulars.app.channels.chatwoot.api import Api, json_in, path_of

FIRST_ACCOUNT = 1
"""The account that every installation begins with."""
_SAMPLE = [2**power for power in range(17)]
"""Some numbers of conversations. They count from 1 in each account, and a few may be deleted."""


def check(api: Api, account: int) -> str:
    """Say what works, or raise a `ChannelError` that names the setting at fault."""
    _check_token(api, refusal_of_a_stranger=_check_url(api))
    nowhere = path_of({"account": account, "conversation": 0})
    response = api.post(f"{nowhere}/toggle_status", {"status": "pending"})
    if response.status_code != 404 or not _error_in(response):
        raise ChannelError(
            f"For account {account} Chatwoot answered {response.status_code}:"
            f" {_error_in(response) or 'no reason'}. Check REGULARS_CHATWOOT_ACCOUNT, and that"
            " REGULARS_CHATWOOT_TOKEN is the access token of a bot in that account."
        )
    found = f"{api.url} is Chatwoot, and takes the bot's token"
    if account == FIRST_ACCOUNT or _confirm_account(api, account):
        return f"{found} in account {account}"
    return f"{found}; it is too old to confirm that account {account} exists"


def _check_url(api: Api) -> str:
    """Raise unless the server refuses an unknown token as Chatwoot does. Return its words."""
    response = api.get("profile", token="not-a-token")
    if response.status_code == 401 and _error_in(response):
        return _error_in(response)
    redirect = f", a redirect to {response.headers['location']}" if response.next_request else ""
    raise ChannelError(
        f"{api.url} answered {response.status_code}{redirect}, and not as Chatwoot's API does."
        " Check REGULARS_CHATWOOT_URL, which is the part of Chatwoot's address before /app."
    )


def _check_token(api: Api, refusal_of_a_stranger: str) -> None:
    """Raise unless the token is a bot's, which Chatwoot knows but gives no profile."""
    remedy = "Use the bot's access token, from Settings > Bots."
    if not (api.token.isascii() and api.token.isprintable()):
        raise ChannelError(f"REGULARS_CHATWOOT_TOKEN has a character that no token has. {remedy}")
    response = api.get("profile")
    if response.is_success:
        raise ChannelError(f"REGULARS_CHATWOOT_TOKEN is a member of staff's. {remedy}")
    if _error_in(response) == refusal_of_a_stranger:
        raise ChannelError(f"Chatwoot does not know REGULARS_CHATWOOT_TOKEN. {remedy}")


def _confirm_account(api: Api, account: int) -> bool:
    """Look for a conversation, since a missing account gives the same 404 as a missing one of them.

    Raise if there is none. Return False if this version does not let bots look.
    """
    for number in _SAMPLE:
        response = api.get(path_of({"account": account, "conversation": number}))
        if response.status_code != 404:
            return response.is_success
    raise ChannelError(
        f"Account {account} does not exist, or has no conversation yet. Check"
        " REGULARS_CHATWOOT_ACCOUNT, the number after /app/accounts/ in Chatwoot's address. If it"
        " is right, write to one of its inboxes, and try again."
    )


def _error_in(response: httpx.Response) -> str:
    return str(json_in(response).get("error") or "")[:200]
