"""Chatwoot on loopback: what an agent bot may call, and the events that it is sent."""

import hmac
import json
import re
import time

import httpx
import liquid

from tests.support.loopback import Loopback

SECRET = "the bot's own secret"
OUTGOING = {
    "our bot": {"sender": {"id": 1, "type": "agent_bot"}},
    "another bot": {"sender": {"id": 2, "type": "agent_bot"}},
    "staff": {"sender": {"id": 3, "type": "user"}},
    "staff in Messenger": {"sender": None},
    "staff in WhatsApp": {"sender": None, "content_attributes": {"external_echo": True}},
    "an automation": {"sender": None, "content_attributes": {"automation_rule_id": 4}},
    "a template": {"sender": None, "message_type": "template"},
}
"""How Chatwoot marks a message to the customer, by who sent it."""


class ChatwootServer(Loopback):
    def __init__(self):
        super().__init__()
        self.settings = {
            "chatwoot_url": self.url,
            "chatwoot_token": "bot",
            "chatwoot_secret": SECRET,
        }
        self.messages, self.statuses, self.files, self._ids = [], {}, {}, iter(range(1, 9999))

    def conversation(
        self, number=15, seat=9, identifier=None, verified=False, channel="WebWidget", **known
    ):
        contact = {"id": 7, "identifier": identifier, "email": "alice@example.com"}
        return {
            "id": number,
            "status": self.statuses.setdefault(number, "pending"),
            "channel": f"Channel::{channel}",
            "contact_inbox": {"id": seat},
            "additional_attributes": known,
            "meta": {"hmac_verified": verified, "sender": contact},
        }

    def event(self, content, fields=None, **conversation):
        return {
            "event": "message_created",
            "id": next(self._ids),
            "content": content,
            "message_type": "incoming",
            "private": False,
            "account": {"id": 1},
            "sender": {"id": 7},
            "conversation": self.conversation(**conversation),
        } | (fields or {})

    def outgoing(self, content, by, **conversation):
        """The event for a message to the customer. A bot is sent its own too."""
        return self.event(content, {"message_type": "outgoing"} | OUTGOING[by], **conversation)

    def call(self, url, event, age=0, secret=SECRET):
        body, at = json.dumps(event).encode(), str(int(time.time()) - age)
        signature = hmac.new(secret.encode(), f"{at}.".encode() + body, "sha256").hexdigest()
        headers = {"X-Chatwoot-Timestamp": at, "X-Chatwoot-Signature": f"sha256={signature}"}
        return httpx.post(f"{url}/channels/chatwoot", content=body, headers=headers)

    def texts(self, private=False):
        return [one["content"] for one in self.messages if one["private"] == private]

    def answer(self, path, headers, body):
        if path.startswith("/blobs/"):
            return 302, path.replace("blobs", "disk")
        if path.startswith("/disk/"):
            return (200, self.files[path[6:]]) if path[6:] in self.files else (404, {})
        called = re.fullmatch(
            r"/api/v1/accounts/1/conversations/(\d+)/(messages|toggle_status)", path
        )
        if not called or headers["api-access-token"] != "bot":
            return 401, {"error": "Access to this endpoint is not authorized for bots"}
        if int(called[1]) not in self.statuses:
            return 404, {}
        run = getattr(self, f"_{called[2]}")
        return self.unless_faulty(called[2], lambda: run(int(called[1]), json.loads(body)))

    def _toggle_status(self, number, given):
        self.statuses[number] = given["status"]
        return 200, {"payload": {"success": None, "current_status": given["status"]}}

    def _messages(self, number, given):
        items = given.get("content_attributes", {}).get("items", [])
        if given["message_type"] != "outgoing" or any(set(i) != {"title", "value"} for i in items):
            return 422, {}
        content = liquid.render(given["content"], contact={"email": "private@example.com"})
        self.messages.append(given | {"id": next(self._ids), "content": content})
        return 200, self.messages[-1]
