"""WeChat customer service on loopback, as strict as its documents."""

import base64
import hashlib
import json
import os
import re
import time
from urllib.parse import parse_qsl, urlsplit

import httpx
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes

from tests.support.loopback import Loopback

CORP, TOKEN, ACCOUNT = "ww-corp", "callback-token", "wk1"
KEY = base64.b64encode(bytes(range(32))).decode().rstrip("=")


class WeChatServer(Loopback):
    """`sent` has what customers got. It gives one message a page, after an empty page."""

    def __init__(self):
        super().__init__()
        self.settings = {
            "wechat_corp_id": CORP,
            "wechat_secret": "app-secret",
            "wechat_token": TOKEN,
            "wechat_aes_key": KEY,
            "wechat_url": f"{self.url}/cgi-bin",
        }
        self.token, self.tokens_given = "t0", 0
        self.stale_token_code = 42001
        self.log, self.sent, self.media = [None], [], {}
        self.states, self.allowance, self.heard_at = {}, {}, {}
        self.after_sending = lambda body: None
        self.accounts = {ACCOUNT: True}
        """Whether the app manages each account. Only `ACCOUNT` has customers."""
        self.staff = [{"userid": "lin", "status": 0}]

    def add(self, user="wm1", origin=3, age=0, **fields):
        item = {"msgid": f"m{len(self.log)}", "send_time": int(time.time()) - age, "origin": origin}
        names = {"open_kfid": ACCOUNT, "external_userid": user}
        if origin == 4:
            fields = {"msgtype": "event", "event": fields | names}
        elif origin == 3:
            self.allowance[user], self.heard_at[user] = 5, item["send_time"]
            self.states[user] = 0 if self.states.get(user, 4) == 4 else self.states[user]
        self.log.append(item | (fields if origin == 4 else names | fields))

    def write(self, text, user="wm1", age=0, **more):
        self.add(user, age=age, msgtype="text", text={"content": text, **more})

    def show(self, data, user="wm1"):
        self.media[f"media{len(self.log)}"] = data
        self.add(user, msgtype="image", image={"media_id": f"media{len(self.log)}"})

    def speak(self, user="wm1"):
        self.add(user, msgtype="voice", voice={"media_id": f"voice{len(self.log)}"})

    def press(self, at):
        menu = next(body for body in reversed(self.sent) if "msgmenu" in body)
        click = menu["msgmenu"]["list"][at]["click"]
        self.write(click["content"], menu["touser"], menu_id=click["id"])

    def call(self, url, token=TOKEN):
        """Tell the product that there is news."""
        xml = "<xml><Event><![CDATA[kf_msg_or_event]]></Event><Token><![CDATA[sync]]></Token>"
        message = f"{xml}<OpenKfId><![CDATA[{ACCOUNT}]]></OpenKfId></xml>".encode()
        plain = os.urandom(16) + len(message).to_bytes(4) + message + CORP.encode()
        padding, key = 32 - len(plain) % 32, bytes(range(32))
        encryptor = Cipher(algorithms.AES(key), modes.CBC(key[:16])).encryptor()
        hidden = base64.b64encode(encryptor.update(plain + bytes([padding]) * padding)).decode()
        signature = hashlib.sha1("".join(sorted([token, "1", "n", hidden])).encode()).hexdigest()
        return httpx.post(
            f"{url}/channels/wechat",
            params={"msg_signature": signature, "timestamp": "1", "nonce": "n"},
            content=f"<xml><Encrypt><![CDATA[{hidden}]]></Encrypt></xml>",
        )

    def texts(self, user="wm1"):
        theirs = (body for body in self.sent if body["touser"] == user)
        return [
            b["text"]["content"] if "text" in b else b["msgmenu"]["head_content"] for b in theirs
        ]

    def answer(self, path, headers, body):
        url = urlsplit(path)
        name, query = url.path.removeprefix("/cgi-bin/"), dict(parse_qsl(url.query))
        if name == "gettoken":
            if query != {"corpid": CORP, "corpsecret": "app-secret"}:
                return 200, {"errcode": 40001}
            self.tokens_given += 1
            return 200, {"errcode": 0, "access_token": self.token, "expires_in": 7200}
        if query.get("access_token") != self.token:
            return 200, {"errcode": self.stale_token_code}
        if name == "media/get":
            return 200, self.media.get(query["media_id"], {"errcode": 40007})
        given, operation = json.loads(body) if body else query, name.rpartition("/")[2]
        if name == "kf/account/list":
            return self.unless_faulty("accounts", lambda: (200, self._accounts(given)))
        if not self.accounts.get(given.get("open_kfid")):
            return 200, {"errcode": 48007 if given.get("open_kfid") in self.accounts else 95004}
        run = getattr(self, f"_{operation}")
        return self.unless_faulty(operation, lambda: (200, {"errcode": 0} | run(given)))

    def _accounts(self, given):
        assert 1 <= given["limit"] <= 100
        accounts = [
            {"open_kfid": account, "name": f"客服 {account}", "manage_privilege": is_managed}
            for account, is_managed in self.accounts.items()
        ]
        return {"errcode": 0, "account_list": accounts[given["offset"] :][: given["limit"]]}

    def _list(self, given):
        return {"servicer_list": self.staff}

    def _sync_msg(self, given):
        if given["open_kfid"] != ACCOUNT:
            return {"has_more": 0, "msg_list": []}
        if given.get("token", "sync") != "sync":
            return {"errcode": 95007}
        at = int(given.get("cursor", 0))
        page = self.log[at : at + 1]
        has_more = int(at + 1 < len(self.log))
        return {
            "next_cursor": str(at + len(page)),
            "has_more": has_more,
            "msg_list": [*filter(None, page)],
        }

    def _get(self, given):
        return {"service_state": self.states[given["external_userid"]]}

    def _trans(self, given):
        user = given["external_userid"]
        if (self.states[user], given["service_state"]) not in ((0, 1), (0, 2), (1, 2)):
            return {"errcode": 95016}
        self.states[user] = given["service_state"]
        return {}

    def _send_msg(self, given):
        user, menu = given["touser"], given.get("msgmenu")
        assert re.fullmatch(r"[\w-]{1,32}", given["msgid"], re.ASCII)
        assert len((menu["head_content"] if menu else given["text"]["content"]).encode()) <= (
            1024 if menu else 2048
        )
        assert not menu or all(len(item["click"]["id"]) <= 64 for item in menu["list"])
        faults = {
            95033: any(body["msgid"] == given["msgid"] for body in self.sent),
            95018: self.states[user] > 1,
            95002: time.time() - self.heard_at[user] > 48 * 3600,
            95001: self.allowance[user] == 0,
        }
        if code := next((code for code, holds in faults.items() if holds), 0):
            return {"errcode": code}
        self.allowance[user] -= 1
        self.sent.append(given)
        self.after_sending(given)
        return {"msgid": given["msgid"]}
