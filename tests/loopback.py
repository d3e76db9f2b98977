"""A web server on loopback that stands in for any site."""

import threading
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from mimetypes import guess_type
from pathlib import Path
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

DROP = object()  # closes the connection with no answer


@dataclass
class Reply:
    body: str | bytes = b""
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Visit:
    url: str  # with no scheme: "www.example.org/path?a=1" for a mirrored site, "/path?a=1" for the server itself
    headers: dict[str, str]

    @property
    def query(self):
        return dict(parse_qsl(urlsplit(self.url).query))


class Site:
    """`site["https://host/path?a=1"] = answer` stands in for a real address, and `site["/path"]` is below `site.url`.

    An answer is text, bytes, a Path, a Reply, DROP, or a function from a Visit to one of those. An address with no
    query also answers for every query, and one ending in `*` for every address that starts so. The rest get 404.
    """

    def __init__(self, tls=None):
        self.answers = {}
        self.visits = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.site = self
        self._server.handle_error = lambda *_: None  # a crawler may hang up at any time
        if tls:
            self._server.socket = tls.wrap_socket(self._server.socket, server_side=True)
        self.url = f"http{'s' if tls else ''}://127.0.0.1:{self._server.server_port}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()

    def __setitem__(self, address, answer):
        self.answers[unquote(address.removeprefix("https://").removeprefix("http://"))] = answer

    @property
    def fetched(self):
        """Every address asked for, robots.txt aside."""
        return [visit.url for visit in self.visits if not visit.url.endswith("/robots.txt")]

    def answer(self, visit):
        self.visits.append(visit)
        address = unquote(visit.url)
        starts = [key for key in self.answers if key.endswith("*") and address.startswith(key[:-1])]
        keys = [address, address.partition("?")[0], *sorted(starts, key=len, reverse=True)]
        answer = next((self.answers[key] for key in keys if key in self.answers), None)
        answer = answer(visit) if callable(answer) else answer
        if answer is None:
            return Reply("<html><title>Not found</title></html>", 404)
        if isinstance(answer, Path):
            return Reply(answer.read_bytes(), headers={"Content-Type": guess_type(answer)[0] or "text/plain"})
        return Reply(answer) if isinstance(answer, str | bytes) else answer


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        first, slash, _ = self.path[1:].partition("?")[0].partition("/")
        mirrored = "." in first and slash
        reply = self.server.site.answer(Visit(self.path[1:] if mirrored else self.path, dict(self.headers)))
        if reply is DROP:
            return
        body = reply.body.encode() if isinstance(reply.body, str) else reply.body
        kind = "application/json" if body.startswith((b"{", b"[")) else "text/html; charset=utf-8"
        self.send_response(reply.status, "Answer")
        for name, value in ({"Content-Type": kind, "Content-Length": str(len(body))} | reply.headers).items():
            if value is not None:
                self.send_header(name, value)
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture
def site(monkeypatch):
    """Crawls started while this is in use reach the stand-in whatever address they ask for."""
    with Site() as stand_in:
        monkeypatch.setenv("GRADCRAWL_MIRROR", stand_in.url)
        yield stand_in


@pytest.fixture
def proxy(monkeypatch):
    """A proxy that the environment names, which notes what it is asked and passes nothing on."""
    with Site() as stand_in:
        for name in ("no_proxy", "NO_PROXY", "http_proxy", "https_proxy"):
            monkeypatch.delenv(name, raising=False)
        for name in ("HTTP_PROXY", "HTTPS_PROXY"):
            monkeypatch.setenv(name, stand_in.url)
        yield stand_in
