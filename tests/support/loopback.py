"""What the stand-ins for outside services share: an HTTP server on loopback that can misbehave."""

import json
import threading
from collections import deque
from contextlib import suppress
from dataclasses import dataclass
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Fault:
    """In place of one reply. `status` is an HTTP status, "silence" (until the client gives up) or
    "hang up". With `takes_effect`, the request is carried out first."""

    status: int | str
    body: object = "scripted failure"
    takes_effect: bool = False


class Loopback:
    """A subclass has `answer(path, headers, body) -> (status, json)`, called under a lock."""

    def __init__(self):
        self.lock = threading.Lock()
        self.closing = threading.Event()
        self._faults = {}
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.service = self
        self.url = f"http://127.0.0.1:{self._server.server_port}"
        threading.Thread(target=self._server.serve_forever, args=(0.005,), daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self.closing.set()
        self._server.shutdown()
        self._server.server_close()

    def fail(self, operation, *faults):
        """The next requests for this operation meet these faults, one each."""
        self._faults.setdefault(operation, deque()).extend(faults)

    def unless_faulty(self, operation, run):
        if not self._faults.get(operation):
            return run()
        fault = self._faults[operation].popleft()
        if fault.takes_effect:
            run()
        return fault.status, fault.body


class _Handler(BaseHTTPRequestHandler):
    disable_nagle_algorithm = True

    def log_message(self, *args):
        pass

    def do_POST(self):
        service = self.server.service
        request = self.rfile.read(int(self.headers["Content-Length"] or 0)).decode()
        with service.lock:
            status, body = service.answer(self.path, self.headers, request)
            text = body if isinstance(body, str | bytes) else json.dumps(body)
            data = text if isinstance(text, bytes) else text.encode()
        if status == "silence":
            service.closing.wait()
        if isinstance(status, int):
            with suppress(ConnectionError):
                self.send_response(status)
                if status == 302:
                    self.send_header("Location", body)
                self.send_header("Content-Length", str(len(data)))
                self.end_headers()
                self.wfile.write(data)

    do_GET = do_POST  # noqa: N815
