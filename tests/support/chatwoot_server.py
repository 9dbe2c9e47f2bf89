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
    "a campaign": {
        "sender": {"id": 3, "type": "user"},
        "additional_attributes": {"campaign_id": 5},
    },
    "a template": {"sender": None, "message_type": "template"},
}
"""How Chatwoot marks a message to the customer, by who sent it."""
LONGEST = {"Telegram": 4096, "Line": 5000, "Whatsapp": 4096, "FacebookPage": 2000}
"""The most UTF-16 units that the service behind each kind of inbox delivers."""
BLOBS = "/rails/active_storage/blobs/redirect"
NOT_FOUND = 404, {"error": "Resource could not be found"}
NOT_FOR_BOTS = 401, {"error": "Access to this endpoint is not authorized for bots"}


class ChatwootServer(Loopback):
    """The bot's token is "bot", and a member of staff's is "staff". Account 2 is somebody else's.

    `messages` has what it accepted. A conversation's `channel` is its kind of inbox.
    """

    def __init__(self):
        super().__init__()
        self.settings = {
            "chatwoot_url": self.url,
            "chatwoot_token": "bot",
            "chatwoot_secret": SECRET,
        }
        self.messages, self.statuses, self.files, self._ids = [], {}, {}, iter(range(1, 9999))
        self.account, self.bots_can_read = 1, True
        self.closed_windows = set()
        """The conversations whose customer wrote too long ago to be answered."""
        self._known, self._last_types = {}, {}

    def conversation(
        self, number=15, seat=9, identifier=None, verified=False, channel="WebWidget", **known
    ):
        contact = {"id": 7, "identifier": identifier, "email": "alice@example.com"}
        self._known[number] = {
            "id": number,
            "can_reply": number not in self.closed_windows,
            "status": self.statuses.setdefault(number, "pending"),
            "channel": f"Channel::{channel}",
            "contact_inbox": {"id": seat},
            "additional_attributes": known,
            "meta": {"hmac_verified": verified, "sender": contact},
        }
        return self._known[number]

    def event(self, content, fields=None, **conversation):
        event = {
            "event": "message_created",
            "id": next(self._ids),
            "content": content,
            "message_type": "incoming",
            "private": False,
            "account": {"id": self.account},
            "sender": {"id": 7},
            "conversation": self.conversation(**conversation),
        } | (fields or {})
        self._last_types[event["conversation"]["id"]] = int(event["message_type"] != "incoming")
        return event

    def outgoing(self, content, by, **conversation):
        """The event for a message to the customer. A bot is sent its own too."""
        return self.event(content, {"message_type": "outgoing"} | OUTGOING[by], **conversation)

    def echo(self, message, name="message_created", **details):
        """The event for a message that the bot sent, with these `content_attributes` added."""
        number = message["conversation_id"]
        now = {"status": self.statuses[number], "can_reply": number not in self.closed_windows}
        event = message | OUTGOING["our bot"] | {"event": name, "account": {"id": self.account}}
        details = message.get("content_attributes", {}) | details
        return event | {"conversation": self._known[number] | now, "content_attributes": details}

    def failure(self, message):
        """The event for a message that was accepted, and that the inbox's service then refused."""
        return self.echo(message, "message_updated", external_error="131026: Message undeliverable")

    def press(self, message, at, **conversation):
        """The event for a press on a message's button, which differs by the kind of inbox."""
        item = message["content_attributes"]["items"][at]
        inbox = self._known[message["conversation_id"]]["channel"].removeprefix("Channel::")
        if inbox == "WebWidget":
            return self.echo(message, "message_updated", submitted_values=[item])
        if inbox in ("Telegram", "Line"):
            return self.event(item["value"], **conversation)
        if inbox == "FacebookPage":
            return self.event(item["title"], **conversation)
        assert inbox == "Whatsapp", "no other inbox shows buttons"
        details = {"in_reply_to": message["id"], "in_reply_to_external_id": "wamid.1"}
        return self.event(item["title"], {"content_attributes": details}, **conversation)

    def blob(self, name, data):
        """Store a file, and return its URL, which is new each time."""
        key = f"{next(self._ids)}/{name}"
        self.files[key] = data
        return f"{self.url}{BLOBS}/{key}"

    def mail(self, text, subject, *, html="", files=(), inline=(), answers=None, **headers):
        """The event for a mail, whose `content` includes its quoted history.

        `files` and `inline` are pairs of a name and bytes. Every attachment's type is "file", and
        an inline image is only in the body. `answers` is the bot's message that it replies to.
        """
        conversation = {"channel": "Email", "number": headers.pop("number", 15)}
        images = "".join(f'<img src="{self.blob(*image)}" alt="{image[0]}">' for image in inline)
        parent = answers and f"conversation/5f0c-77aa/messages/{answers['id']}@shop.example"
        email = {
            "subject": subject,
            "from": ["alice@example.com"],
            "in_reply_to": parent,
            "content_type": "multipart/mixed",
            "number_of_attachments": len(files) + len(inline),
            "text_content": {"full": text if html else text + images} if text else {},
            "html_content": {"full": html + images} if html else {},
        }
        fields = {
            "content_type": "incoming_email",
            "content_attributes": {"email": email | headers},
        }
        if files:
            fields["attachments"] = [
                {"file_type": "file", "data_url": self.blob(*file)} for file in files
            ]
        return self.event(text or re.sub("<[^<>]*>", "", html), fields, **conversation)

    def call(self, url, event, age=0, secret=SECRET):
        body, at = json.dumps(event).encode(), str(int(time.time()) - age)
        signature = hmac.new(secret.encode(), f"{at}.".encode() + body, "sha256").hexdigest()
        headers = {"X-Chatwoot-Timestamp": at, "X-Chatwoot-Signature": f"sha256={signature}"}
        return httpx.post(f"{url}/channels/chatwoot", content=body, headers=headers)

    def texts(self, private=False):
        return [one["content"] for one in self.messages if one["private"] == private]

    def answer(self, path, headers, body):
        if path.startswith(BLOBS):
            return 302, path.replace(BLOBS, "/disk")
        if path.startswith("/disk/"):
            found = (200, self.files[path[6:]]) if path[6:] in self.files else (404, "<Error/>")
            return self.unless_faulty("disk", lambda: found)
        if not path.startswith("/api/v1/"):
            return 404, "<html>The page you were looking for doesn't exist.</html>"
        token = headers["api-access-token"]
        if token not in ("bot", "staff"):
            return 401, {"error": "Invalid Access Token"}
        called = re.fullmatch(
            r"/api/v1/accounts/(\d+)/conversations/(\d+)(?:/(messages|toggle_status))?", path
        )
        if not called or not (called[3] or self.bots_can_read):
            return (200, {"id": 3}) if token == "staff" else NOT_FOR_BOTS
        account, number, action = int(called[1]), int(called[2]), called[3] or "show"
        if account == 2:
            return 401, {"error": "Bot is not authorized to access this account"}
        if account != self.account or number not in self.statuses:
            return NOT_FOUND
        run = getattr(self, f"_{action}")
        return self.unless_faulty(action, lambda: run(number, json.loads(body or "{}")))

    def _show(self, number, given):
        last = {"message_type": self._last_types.get(number)}
        return 200, {"status": self.statuses[number], "last_non_activity_message": last}

    def _toggle_status(self, number, given):
        self.statuses[number] = given["status"]
        return 200, {"payload": {"success": None, "current_status": given["status"]}}

    def _messages(self, number, given):
        items = given.get("content_attributes", {}).get("items", [])
        if given["message_type"] != "outgoing" or any(set(i) != {"title", "value"} for i in items):
            return 422, {}
        content = liquid.render(given["content"], contact={"email": "private@example.com"})
        inbox = self._known[number]["channel"].removeprefix("Channel::")
        longest = 1024 if items and inbox == "Whatsapp" else LONGEST.get(inbox, 150_000)
        assert given["private"] or len(content.encode("utf-16-le")) <= 2 * longest
        made = {"id": next(self._ids), "content": content, "conversation_id": number}
        self.messages.append(given | made)
        self._last_types[number] = 1
        return 200, self.messages[-1]
