"""What the proxy passes on, what it refuses, and what it says when the server fails."""

from __future__ import annotations

import http.client
import json
import select
import signal
import socket
import ssl
import subprocess
import time
import unittest

from script import PROGRAM, client
from turns import answer, ask, form, hello
from wire import JSON, PATIENCE, Case, Request, event, make_certificate, session

PING = client({"id": 1, "method": "ping"})
PONG = b'{"jsonrpc":"2.0","id":1,"result":{}}'


class Passing(Case):
    def test_headers_pass_both_ways_except_those_of_one_connection(self) -> None:
        self.watch(url=self.server.url + "?key=k")
        kept = [("Authorization", "Bearer t"), ("Mcp-Param-A", "=?base64?IA==?="), ("X-Twice", "1")]
        kept += [("X-Twice", "2"), ("X-Empty", ""), ("Origin", "http://localhost:6274")]
        hops = [("Connection", "X-No"), ("Connection", "X-Hop"), ("X-Hop", "1"), ("Keep-Alive", "timeout=5")]
        sender = self.proxy.send(PING, *kept, *hops, path="/mcp?other=1")
        request = self.server.accept()
        self.assertEqual(request.target, "/mcp?key=k")
        own = [("Host", f"127.0.0.1:{self.server.port}"), ("Content-Length", str(len(PING[1])))]
        self.assertCountEqual(request.headers.items(), kept + own)
        back = [JSON, ("Set-Cookie", "a"), ("Set-Cookie", "b"), ("X-Empty", ""), ("Date", "then")]
        request.respond(418, PONG, *hops, *back, ("X-Tab", "a\tb"))
        response = sender.getresponse()
        self.assertEqual((response.status, response.read()), (418, PONG))
        self.assertCountEqual(response.getheaders(), [*back, ("X-Tab", "a b"), ("Content-Length", "36")])

    def test_a_carriage_return_starts_no_header(self) -> None:
        self.watch()
        with socket.create_connection(("127.0.0.1", self.proxy.port)) as sender:
            sender.sendall(b"GET /mcp HTTP/1.1\r\nHost: localhost\r\nA: b\rC: d\r\n\r\n")
            self.assertEqual(self.server.accept().headers["A"], "b C: d")

    def test_each_method_and_a_response_with_no_body(self) -> None:
        self.watch()
        for method, status in [("GET", 405), ("DELETE", 204), ("OPTIONS", 204), ("HEAD", 200), ("POST", 202)]:
            self.exchange(b"", method=method, status=status)
        self.assertEqual(self.proxy.stop().err, "")

    def test_an_informational_response_and_a_chunked_request(self) -> None:
        self.watch()
        sender = self.proxy.send(b"1\r\n{\r\n1\r\n}\r\n0\r\n\r\n", ("Transfer-Encoding", "chunked"))
        request = self.server.accept()
        self.assertEqual(request.body, b"{}")
        request.send_headers(103, [("Link", "</a>")])
        request.respond(202)
        self.assertEqual(sender.getresponse().status, 202)

    def test_a_client_that_leaves_closes_the_servers_connection(self) -> None:
        self.watch()
        self.stream(PING).leave()
        sender = self.proxy.send(PING)
        request = self.server.accept()
        sender.close()
        self.assertEqual(request.connection.recv(1), b"")

    def test_and_so_does_one_that_has_sent_more_than_its_request(self) -> None:
        self.watch()
        for more in b"\r\n", b"GET /mcp HTTP/1.1\r\n":
            stream = self.stream(PING)
            stream.client.sock.sendall(more)
            stream.carry(b":\n")
            stream.leave()

    def test_a_request_passes_whole_if_its_client_closes_right_after_it(self) -> None:
        self.watch()
        for body in PONG, b" " * 20_000_000 + PONG:
            self.proxy.send(body).close()
            if len(body) > len(PONG):
                time.sleep(1.5)  # The server reads only after the proxy has seen the client leave.
            request = self.server.accept()
            self.assertTrue(request.body == body)
            self.assertEqual(request.connection.recv(1), b"")

    def test_a_client_that_closes_only_its_sending_side_gets_the_response(self) -> None:
        self.watch()
        self.proxy.process.send_signal(signal.SIGSTOP)  # So it finds the request and its end together.
        sender = self.proxy.send(PING)
        sender.sock.shutdown(socket.SHUT_WR)
        self.proxy.process.send_signal(signal.SIGCONT)
        self.server.accept().respond(200, PONG, JSON)
        self.assertEqual(sender.getresponse().read(), PONG)

    def test_a_preflight_is_the_servers_to_answer(self) -> None:
        self.watch()
        origin = "http://localhost:6274"
        sender = self.proxy.send(b"", ("Origin", origin), ("Access-Control-Request-Method", "POST"), method="OPTIONS")
        request = self.server.accept()
        self.assertEqual((request.method, request.headers["Access-Control-Request-Method"]), ("OPTIONS", "POST"))
        request.respond(204, b"", ("Access-Control-Allow-Origin", "*"))
        self.assertEqual(sender.getresponse().headers.get_all("Access-Control-Allow-Origin"), ["*"])

    def test_proxy_variables_do_not_divert_it(self) -> None:
        other = self.listen()
        self.watch(http_proxy=other.url, ALL_PROXY=other.url, no_proxy="", NO_PROXY="")
        self.exchange(PING, status=200, reply=PONG)
        self.assertFalse(other.has_connection())

    def test_a_redirect_is_passed_on_and_is_not_checked(self) -> None:
        other = self.listen()
        self.watch()
        self.exchange(PING, status=307, reply_headers=[("Location", other.url)])
        outcome = self.proxy.stop()
        self.assertFalse(other.has_connection())
        self.assertEqual(outcome.findings, ["server:1:not-checked"])
        self.assertIn("HTTP 307 Temporary Redirect: no redirect is followed", outcome.err)
        self.assertNotIn(str(other.port), outcome.err)


class Refusing(Case):
    def test_a_foreign_host_or_origin(self) -> None:
        self.watch()
        hosts = ["a.example", "localhost.a.example", "127.0.0.1.a.example", "localhost:80@a.example", ""]
        origins = ["null", "file://", "localhost", *(f"http://{host}" for host in hosts)]
        for header in [*(("Host", host) for host in hosts), *(("Origin", origin) for origin in origins)]:
            with self.subTest(header):
                response = self.proxy.send(PING, ("Origin", "http://localhost"), header).getresponse()
                self.assertEqual(response.status, 403)
                self.assertIn(header[0], json.load(response)["error"]["message"])
        self.assertFalse(self.server.has_connection())
        self.assertNotIn("example", self.proxy.stop().err)

    def test_but_not_a_local_one(self) -> None:
        self.watch()
        for host in ["localhost", "LOCALHOST:1", "[::1]:80", "127.0.0.1"]:
            self.exchange(PING, ("Host", host), ("Origin", f"https://{host}"))

    def test_another_path(self) -> None:
        self.watch(url=self.server.url + "/v1")
        for path in ["/token", "/.well-known/oauth-protected-resource", "/mcp/../a"]:
            self.assertEqual(self.proxy.send(PING, path=path).getresponse().status, 404)
        self.assertFalse(self.server.has_connection())
        for path in ["/", "/mcp", "/mcp/v1"]:
            self.proxy.send(PING, path=path)
            self.assertEqual(self.server.accept().target, "/mcp/v1")

    def test_it_listens_on_no_other_address(self) -> None:
        self.watch()
        with open(f"/proc/{self.proxy.process.pid}/net/tcp", encoding="ascii") as table:
            rows = [line.split() for line in table]
        local = [row[1] for row in rows if row[3] == "0A" and row[1].endswith(f":{self.proxy.port:04X}")]
        self.assertEqual(local, [f"{socket.htonl(0x7F000001):08X}:{self.proxy.port:04X}"])

    def test_wrong_usage_and_a_port_that_is_taken(self) -> None:
        report = self.folder / "report"
        report.write_text("kept")
        url = ["--url", self.server.url]
        causes: list[tuple[list[str], str]] = [
            (["--listen", "0"], "both --listen PORT and --url URL"),
            (url, "both --listen PORT and --url URL"),
            (["--listen", "0", *url, "--", "cat"], "not both"),
            (["--listen", "65536", *url], "65535"),
            (["--listen", "0", "--url", f"127.0.0.1:{self.server.port}"], "starts with http://"),
            (["--listen", "0", "--url", report.as_uri()], "starts with http://"),
            (["--listen", "0", *url, "--ca-file", str(self.folder / "no")], "No such file"),
            (["--listen", str(self.server.port), *url], "Address already in use"),
        ]
        for words, cause in causes:
            with self.subTest(words):
                command = [PROGRAM, "watch", "--report", str(report), *words]
                done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
                self.assertEqual((done.returncode, report.read_text()), (2, "kept"))
                self.assertIn(cause, done.stderr)


class Failing(Case):
    def assert_bad_gateway(self, sender: http.client.HTTPConnection, cause: str) -> None:
        response = sender.getresponse()
        self.assertEqual(response.status, 502)
        self.assertIn(cause, json.load(response)["error"]["message"])
        self.assertIn(cause, self.proxy.stop().err)

    def test_a_refused_connection(self) -> None:
        with socket.socket() as closed:
            closed.bind(("127.0.0.1", 0))
            name = f"127.0.0.1:{closed.getsockname()[1]}"
            self.watch(url=f"http://{name}/secret")
            self.assert_bad_gateway(self.proxy.send(PING), f"{name} cannot be reached: Connection refused")

    def test_a_401(self) -> None:
        self.watch()
        self.exchange(PING, status=401, reply=b'{"error":"invalid_token"}')
        outcome = self.proxy.stop()
        self.assertEqual(outcome.findings, [])
        self.assertIn("HTTP 401 Unauthorized: it wants a token", outcome.err)

    def test_a_dropped_stream_is_dropped_for_the_client_too(self) -> None:
        self.watch()
        stream = self.stream(PING)
        stream.carry(b"data: {")
        stream.request.connection.close()
        self.assertRaises(http.client.IncompleteRead, stream.response.read)
        outcome = self.proxy.stop()
        self.assertEqual(outcome.findings, ["server:1:not-checked"])
        self.assertIn("the server dropped the stream", outcome.err)

    def test_a_request_is_not_repeated_when_a_reused_connection_closes(self) -> None:
        self.watch()
        sender = self.proxy.send(PING)
        first = self.server.accept()
        first.send_headers(202, [("Content-Length", "0")])
        self.assertEqual(sender.getresponse().status, 202)
        sender = self.proxy.send(PING)
        ready = select.select([first.connection, self.server.socket], [], [], PATIENCE)[0]
        (Request(first.connection) if first.connection in ready else self.server.accept()).connection.close()
        self.assert_bad_gateway(sender, "dropped the connection before it responded")

    def test_a_certificate_is_verified(self) -> None:
        tls, certificate = make_certificate(self.folder, "IP:127.0.0.1")
        self.server = self.listen(tls)
        self.watch("--ca-file", certificate)
        self.exchange(PING, status=200, reply=PONG)
        self.watch()
        sender = self.proxy.send(PING)
        self.assertRaises((ssl.SSLError, ConnectionError), self.server.accept)
        self.assert_bad_gateway(sender, "has a certificate that is refused")

    def test_and_so_is_its_name(self) -> None:
        tls, certificate = make_certificate(self.folder, "DNS:a.example")
        self.server = self.listen(tls)
        self.watch("--ca-file", certificate)
        sender = self.proxy.send(PING)
        self.assertRaises((ssl.SSLError, ConnectionError, ValueError), self.server.accept)
        self.assert_bad_gateway(sender, "has a certificate that is refused")


class Ending(Case):
    def test_a_signal_brings_the_last_findings_and_the_status(self) -> None:
        for number, option, status in [
            (signal.SIGINT, "--fail-on=warning", 1),
            (signal.SIGTERM, "--fail-on=error", 0),
            (signal.SIGTERM, "--closed", 0),
        ]:
            self.watch(option)
            self.initialize(hello(), session("a"))
            self.stream(PING, session("a")).carry(event(ask(1, form())) + event(ask(2, form())))
            self.exchange(answer(2, 8), session("a"))
            outcome = self.proxy.stop(number)
            self.assertEqual((outcome.exit, outcome.findings), (status, ["server:2:unanswered"]))

    def test_a_report_that_cannot_be_written_ends_it(self) -> None:
        self.watch("--report", "/dev/full")
        self.proxy.send(b"no JSON")
        self.assertEqual(self.proxy.process.wait(PATIENCE), 2)


if __name__ == "__main__":
    unittest.main()
