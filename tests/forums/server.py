"""An HTTP server on loopback, whose answers are a method's."""

import threading
from dataclasses import dataclass, field
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    target: str
    headers: dict
    fields: dict = field(default_factory=dict)
    files: list = field(default_factory=list)

    def __post_init__(self):
        parts = urlsplit(self.target)
        self.path = parts.path.removeprefix("/forum/")
        self.pairs = parse_qsl(parts.query.replace(";", "&"))
        self.query = dict(self.pairs)


@dataclass
class Answer:
    body: object = ""
    """Text, or an iterator of bytes."""
    status: int = 200
    headers: dict = field(default_factory=dict)


class Server:
    def __init__(self):
        self.requests = []
        self.interfere = lambda request: None
        """May answer in the board's place."""
        self.hangs_up = lambda request: False
        """Asked once the request has had its effect."""
        handler = type("Handler", (_Handler,), {"site": self})
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/forum/"
        threading.Thread(target=self._server.serve_forever, args=[0.005], daemon=True).start()

    def answer(self, request):
        return Answer("nothing here", 404)

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        request = Request(self.command, self.path, {k.lower(): v for k, v in self.headers.items()})
        self._read_form(request)
        self.site.requests.append(request)
        answer = self.site.interfere(request) or self.site.answer(request)
        if self.site.hangs_up(request):
            return
        try:
            self.send_response(answer.status)
            for name, value in (
                {"Content-Type": "text/html; charset=UTF-8"} | answer.headers
            ).items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in [answer.body.encode()] if isinstance(answer.body, str) else answer.body:
                self.wfile.write(chunk)
        except ConnectionError:
            pass  # The client has given up, as some tests want it to.

    do_POST = do_PUT = do_DELETE = do_GET

    def _read_form(self, request):
        body = self.rfile.read(int(request.headers.get("content-length", 0)))
        kind = request.headers.get("content-type", "")
        if not kind.startswith("multipart"):
            request.fields = dict(parse_qsl(body.decode(), keep_blank_values=True))
            return
        whole = message_from_bytes(f"Content-Type: {kind}\n\n".encode() + body, policy=policy.HTTP)
        for part in whole.iter_parts():
            name, data = (
                part.get_param("name", header="content-disposition"),
                part.get_payload(decode=True),
            )
            if part.get_filename():
                request.files.append((name, part.get_filename(), data))
            else:
                request.fields[name] = data.decode()

    def log_message(self, *_):
        pass
