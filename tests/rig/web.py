"""A stand-in for the whole web, on loopback. The browsers send every https address here."""

import ssl
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any

import trustme


@dataclass
class Reply:
    body: str
    status: int = 200
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Visit:
    url: str
    body: str
    is_navigation: bool
    time: float


class Web:
    def __init__(self) -> None:
        self.pages: dict[str, str | Reply | Callable[[Visit], Reply]] = {}
        # Of the pages above only: the browsers also call their makers, and those calls end here too.
        self.visits: list[Visit] = []
        web = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self) -> None:
                body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode(errors="replace")
                is_navigation = self.headers.get("Sec-Fetch-Mode") == "navigate"
                reply = web.reply_to(
                    Visit(f"https://{self.headers['Host']}{self.path}", body, is_navigation, time.time())
                )
                self.send_response(reply.status)
                for name, value in ({"Content-Type": "text/html; charset=utf-8"} | reply.headers).items():
                    self.send_header(name, value)
                self.send_header("Content-Length", str(len(reply.body.encode())))
                self.end_headers()
                self.wfile.write(reply.body.encode())

            do_POST = do_GET

            def log_message(self, *_: Any) -> None:
                pass

        class Server(ThreadingHTTPServer):
            def handle_error(self, *_: Any) -> None:
                """Browsers drop connections that they turn out not to need."""

        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        trustme.CA().issue_cert("web.test").configure_cert(context)
        self._server = Server(("127.0.0.1", 0), Handler)
        self._server.socket = context.wrap_socket(self._server.socket, server_side=True, do_handshake_on_connect=False)
        self.port = self._server.server_address[1]
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def reply_to(self, visit: Visit) -> Reply:
        page = self.pages.get(visit.url)
        if page is None:
            return Reply("", 404)
        self.visits.append(visit)
        return Reply(page) if isinstance(page, str) else page if isinstance(page, Reply) else page(visit)

    def close(self) -> None:
        self._server.shutdown()
        self._server.server_close()
