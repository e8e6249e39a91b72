"""Both ends of HTTP on loopback, for a test that itself plays the client and the server in turn."""

from __future__ import annotations

import http.client
import os
import re
import select
import signal
import socket
import ssl
import subprocess
import tempfile
import unittest
from collections.abc import Iterable, Sequence
from pathlib import Path

from script import PROGRAM, Outcome, Turn

PATIENCE = 30  # Seconds. Only a test that fails waits so long.
JSON = ("Content-Type", "application/json")
EVENTS = ("Content-Type", "text/event-stream")

Header = tuple[str, str]
Body = bytes | Turn


def session(name: str) -> Header:
    return "Mcp-Session-Id", name


def encoded(body: Body) -> bytes:
    return body if isinstance(body, bytes) else body[1].encode()


def event(body: Body, name: str = "") -> bytes:
    return (f"id: {name}\n" if name else "").encode() + b"data: " + encoded(body) + b"\n\n"


class Request:
    """A request that the server has received."""

    def __init__(self, connection: socket.socket) -> None:
        self.connection = connection
        with connection.makefile("rb") as reader:
            self.method, self.target, _ = reader.readline().decode().split(" ")
            self.headers = http.client.parse_headers(reader)
            self.body = reader.read(int(self.headers.get("Content-Length", 0)))

    def send_headers(self, status: int, headers: Iterable[Header]) -> None:
        lines = [f"HTTP/1.1 {status} Any", *(f"{name}: {value}" for name, value in headers), "", ""]
        self.connection.sendall("\r\n".join(lines).encode())

    def respond(self, status: int, body: Body = b"", *headers: Header) -> None:
        data = encoded(body)
        self.send_headers(status, [*headers, ("Content-Length", str(len(data))), ("Connection", "close")])
        self.connection.sendall(data)
        self.connection.close()

    def start(self, *headers: Header) -> None:
        self.send_headers(200, [*headers, ("Transfer-Encoding", "chunked"), ("Connection", "close")])

    def write(self, data: bytes) -> None:
        self.connection.sendall(b"%x\r\n%s\r\n" % (len(data), data))

    def end(self) -> None:
        self.write(b"")
        self.connection.close()


class Server:
    def __init__(self, tls: ssl.SSLContext | None, port: int) -> None:
        self.socket = socket.create_server(("127.0.0.1", port), backlog=256)
        self.socket.settimeout(PATIENCE)
        self.port: int = self.socket.getsockname()[1]
        self.url = f"{'https' if tls else 'http'}://127.0.0.1:{self.port}/mcp"
        self.tls = tls
        self.connections: list[socket.socket] = []

    def accept(self) -> Request:
        connection = self.socket.accept()[0]
        connection.settimeout(PATIENCE)
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        if self.tls:
            connection = self.tls.wrap_socket(connection, server_side=True)
        self.connections.append(connection)
        return Request(connection)

    def has_connection(self, seconds: float = 0) -> bool:
        return bool(select.select([self.socket], [], [], seconds)[0])

    def close(self) -> None:
        for each in [self.socket, *self.connections]:
            each.close()


class Proxy:
    """`mcp-elicit watch`, and its clients."""

    def __init__(self, url: str, options: Sequence[str], environment: dict[str, str]) -> None:
        self.process = subprocess.Popen(
            [PROGRAM, "watch", "--format", "json", "--listen", "0", "--url", url, *options],
            stderr=subprocess.PIPE,
            encoding="utf-8",
            env={**os.environ, **environment},
        )
        assert self.process.stderr
        line = self.process.stderr.readline()
        found = re.fullmatch(r"mcp-elicit: listening on http://127\.0\.0\.1:(\d+)/mcp\n", line)
        assert found, line
        self.port = int(found[1])
        self.clients: list[http.client.HTTPConnection] = []
        self.err = ""  # What has been read of standard error

    def send(
        self, body: Body, *headers: Header, method: str = "POST", path: str = "/mcp"
    ) -> http.client.HTTPConnection:
        client = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        self.clients.append(client)
        names = dict(headers)
        client.putrequest(method, path, skip_host="Host" in names, skip_accept_encoding=True)
        if method == "POST" and not {"Content-Length", "Transfer-Encoding"} & names.keys():
            client.putheader("Content-Length", str(len(encoded(body))))
        for header in headers:
            client.putheader(*header)
        client.endheaders(encoded(body))
        return client

    def peak_mib(self) -> float:
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) / 1024

    def stop(self, number: int = signal.SIGTERM) -> Outcome:
        self.process.send_signal(number)
        assert self.process.stderr
        self.err += self.process.stderr.read()
        return Outcome(self.process.wait(PATIENCE), self.err)

    def close(self) -> None:
        """A crash or a sanitizer's report fails the test that is ending."""
        if self.process.returncode is None:
            self.stop()
        with self.process:
            for client in self.clients:
                client.close()
        assert self.process.returncode in (0, 1, 2, -signal.SIGTERM), self.process.returncode


class Case(unittest.TestCase):
    server: Server
    proxy: Proxy

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.server = self.listen()

    def listen(self, tls: ssl.SSLContext | None = None, port: int = 0) -> Server:
        server = Server(tls, port)
        self.addCleanup(server.close)
        return server

    def watch(self, *options: str, url: str = "", whole_calls: bool = False, **environment: str) -> None:
        """Most tests stop before the reply to a call."""
        options = options if whole_calls else ("--allow", "no-reply", *options)
        self.proxy = Proxy(url or self.server.url, options, environment)
        self.addCleanup(self.proxy.close)

    def exchange(
        self,
        body: Body,
        *headers: Header,
        status: int = 202,
        reply: Body = b"",
        reply_headers: Sequence[Header] = (JSON,),
        method: str = "POST",
    ) -> None:
        """One request and its whole response, which must both pass unchanged."""
        client = self.proxy.send(body, *headers, method=method)
        request = self.server.accept()
        self.assertEqual((request.method, request.body), (method, encoded(body)))
        request.respond(status, reply, *reply_headers)
        response = client.getresponse()
        self.assertEqual((response.status, response.read()), (status, encoded(reply)))
        client.close()

    def catch_up(self) -> None:
        """Waits until the proxy has followed all that has passed, which it does in order."""
        self.exchange(b"", method="GET", status=418)
        assert self.proxy.process.stderr
        while "HTTP 418" not in (line := self.proxy.process.stderr.readline()):
            assert line
            self.proxy.err += line

    def initialize(self, turns: list[Turn], *headers: Header) -> None:
        self.exchange(turns[0], status=200, reply=turns[1], reply_headers=[JSON, *headers])

    def stream(self, body: Body, *headers: Header, method: str = "POST") -> Stream:
        return Stream(self.proxy.send(body, *headers, method=method), self.server.accept())


class Stream:
    """A response with events. The client has its headers before the first one is sent."""

    def __init__(self, client: http.client.HTTPConnection, request: Request, *headers: Header) -> None:
        self.client, self.request = client, request
        request.start(EVENTS, *headers)
        self.response = client.getresponse()

    def carry(self, data: bytes) -> None:
        """The bytes reach the client before any more are sent."""
        self.request.write(data)
        got = self.response.read(len(data))
        assert got == data, got

    def end(self) -> None:
        self.request.end()
        assert self.response.read() == b""

    def leave(self) -> None:
        """The client closes its connection, and the server sees its own close."""
        self.response.close()
        self.client.close()
        assert self.request.connection.recv(1) == b""


def make_certificate(folder: Path, names: str) -> tuple[ssl.SSLContext, str]:
    """A server's context, and the file of its self-signed certificate."""
    key, certificate = folder / "key.pem", folder / "certificate.pem"
    command = ["openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256"]
    command += ["-nodes", "-days", "2", "-subj", "/CN=test", "-addext", f"subjectAltName={names}"]
    subprocess.run([*command, "-keyout", key, "-out", certificate], check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    return context, str(certificate)
