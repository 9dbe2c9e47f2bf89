"""What the stand-ins for outside services share: an HTTP server on loopback that can misbehave."""

import json
import socket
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


class Server(ThreadingHTTPServer):
    """Serves on a free port of loopback, in the background. It stops at once, with no polling."""

    def __init__(self, handler):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self._is_closing = False
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def close(self):
        if not self._is_closing:
            self._is_closing = True
            with suppress(ConnectionError):
                socket.create_connection(self.server_address).close()  # wakes the thread
            self._thread.join()

    def verify_request(self, request, client_address):
        return not self._is_closing  # the connection that wakes the thread is no request

    def _serve(self):
        with self:
            while not self._is_closing:
                self.handle_request()


class Loopback:
    """A subclass has `answer(path, headers, body) -> (status, json)`, called under a lock."""

    def __init__(self):
        self.lock = threading.Lock()
        self.closing = threading.Event()
        self.reply_headers = {}
        self._faults = {}
        self._server = Server(_Handler)
        self._server.service = self
        self.url = self._server.url

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.close()

    def close(self):
        self.closing.set()
        self._server.close()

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
                for name, value in service.reply_headers.items():
                    self.send_header(name, value)
                self.send_header("Content-Length", str(len(data)))
                self.end_headers()
                self.wfile.write(data)

    do_GET = do_POST  # noqa: N815
