"""watch as a process: bytes, signals, children, exit status and memory."""

from __future__ import annotations

import json
import os
import random
import re
import select
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

from script import PROGRAM, WATCH

MIB = 1024 * 1024


def run(*command: str, stdin: bytes = b"") -> subprocess.CompletedProcess[bytes]:
    return subprocess.run([*WATCH, *command], input=stdin, capture_output=True, check=False)


def lines(*messages: dict[str, object]) -> bytes:
    return b"".join(json.dumps({"jsonrpc": "2.0", **each}).encode() + b"\n" for each in messages)


def send(stream: IO[bytes], data: bytes) -> None:
    stream.write(data)
    stream.flush()


class Case(unittest.TestCase):
    def start(
        self, *command: str, keep: tuple[int, ...] = (), stderr: int = subprocess.DEVNULL
    ) -> subprocess.Popen[bytes]:
        watch = subprocess.Popen(
            [*WATCH, *command],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=stderr,
            pass_fds=keep,
        )
        self.addCleanup(watch.__exit__, None, None, None)
        self.addCleanup(watch.kill)
        return watch

    def hear(self, descriptor: int) -> bytes:
        self.assertTrue(select.select([descriptor], [], [], 60)[0], "nothing came")
        return os.read(descriptor, 4096)

    def hear_from(self, watch: subprocess.Popen[bytes]) -> bytes:
        assert watch.stdout
        return self.hear(watch.stdout.fileno())


class Bytes(Case):
    def test_any_bytes_pass_unchanged(self) -> None:
        noise = b"\xef\xbb\xbf{}\r\n\n\0" + random.Random(1).randbytes(300_000) + b"no line end"
        self.assertEqual(run("--", "cat", stdin=noise).stdout, noise)

    def test_half_a_line_is_not_held_back(self) -> None:
        watch = self.start("--", "cat")
        assert watch.stdin
        os.write(watch.stdin.fileno(), b'{"jsonrpc"')
        self.assertEqual(self.hear_from(watch), b'{"jsonrpc"')

    def test_a_last_line_with_no_end_is_checked(self) -> None:
        self.assertIn(b"server:1:1: error[json-syntax]", run("--", "printf", "bye").stderr)

    def test_a_log_is_told_from_a_broken_message(self) -> None:
        for line, is_log in ("[INFO] up", True), ("got {'a': 1}", True), ('{"id": 1,,}', False), ('[{"id" 1}]', False):
            said = run("--", "echo", line).stderr
            self.assertIn(b"error[json-syntax]", said)
            self.assertEqual(b"write logs to standard error" in said, is_log, line)

    def test_output_flows_while_the_server_does_not_read(self) -> None:
        blank = b"\n" * MIB
        done = run("--", "sh", "-c", f"yes '' | head -c {MIB}; cat", stdin=blank)
        self.assertEqual(done.stdout, blank * 2)

    def test_the_servers_standard_error_is_its_own(self) -> None:
        self.assertEqual(run("--", "sh", "-c", "echo log >&2").stderr, b"log\n")


class Endings(Case):
    def test_the_status_is_the_servers(self) -> None:
        self.assertEqual(run("--", "sh", "-c", "cat; exit 7").returncode, 7)
        self.assertEqual(run("--", "sh", "-c", "kill -KILL $$").returncode, 128 + signal.SIGKILL)

    def test_it_ends_with_the_server_while_input_is_open(self) -> None:
        self.assertEqual(self.start("--", "sh", "-c", "exit 5").wait(60), 5)

    def test_a_slow_client_still_gets_the_last_output(self) -> None:
        # More than one pipe holds, and less than two: the server exits with its output undelivered.
        watch = self.start("--", "sh", "-c", "yes '' | head -c 100000")
        time.sleep(1.5)
        self.assertEqual(len(watch.communicate(timeout=60)[0]), 100_000)

    def test_trouble_is_named(self) -> None:
        cases = [
            (["--", "/no/such/server"], b"cannot run /no/such/server"),
            (["--report", "/no/such/report", "--", "true"], b"cannot write to /no/such/report"),
            (["--report", "-", "--", "true"], b"standard output"),
            (["--record", "/no/such/file", "--", "true"], b"cannot write to /no/such/file"),
            (["--append", "--", "true"], b"--append needs"),
            (["cat"], b"after '--'"),
            (["--"], b"after '--'"),
            (["--fail-on", "eror", "--", "true"], b"error"),
        ]
        for command, cause in cases:
            with self.subTest(command):
                done = run(*command)
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)

    def test_signals_are_passed_on(self) -> None:
        server = (
            "import os, signal, sys; signal.signal(int(sys.argv[1]), lambda n, _: os._exit(n));"
            "os.write(1, b'{}'); [signal.pause() for _ in range(2)]"
        )
        for number in signal.SIGTERM, signal.SIGINT, signal.SIGHUP, signal.SIGUSR1:
            with self.subTest(number):
                watch = self.start("--", sys.executable, "-c", server, str(int(number)))
                self.hear_from(watch)
                watch.send_signal(number)
                self.assertEqual(watch.wait(60), number)

    def test_a_hangup_that_was_ignored_is_not_passed_on(self) -> None:
        server = (
            "import os, signal, sys; signal.signal(signal.SIGHUP, lambda n, _: os._exit(n));"
            "os.write(1, b'{}'); sys.stdin.read()"
        )
        inherited = signal.signal(signal.SIGHUP, signal.SIG_IGN)
        self.addCleanup(signal.signal, signal.SIGHUP, inherited)
        watch = self.start("--", sys.executable, "-c", server)
        self.hear_from(watch)
        watch.send_signal(signal.SIGHUP)
        watch.communicate(timeout=60)
        self.assertEqual(watch.returncode, 0)

    def test_a_signal_ends_it_while_the_client_does_not_read(self) -> None:
        watch = self.start("--", "yes", "{}")
        self.hear_from(watch)
        watch.terminate()
        self.assertEqual(watch.wait(60), 128 + signal.SIGTERM)

    def test_the_server_learns_that_the_client_is_gone(self) -> None:
        watch = self.start("--", "yes", "{}")
        assert watch.stdout
        watch.stdout.close()
        self.assertEqual(watch.wait(60), 128 + signal.SIGPIPE)

    def test_no_child_is_left_behind(self) -> None:
        for ending, is_killed in ("exit 0", False), ("wait", True):
            with self.subTest(ending):
                # Every descendant inherits the pipe, which closes when the last of them is gone.
                alive, held = os.pipe()
                self.addCleanup(os.close, alive)
                stubborn = f"trap '' TERM HUP; sleep 120 & echo '{{}}'; {ending}"
                watch = self.start("--", "sh", "-c", stubborn, keep=(held,))
                os.close(held)
                self.hear_from(watch)
                if is_killed:
                    watch.kill()
                self.assertEqual(watch.wait(60), -signal.SIGKILL if is_killed else 0)
                self.assertEqual(self.hear(alive), b"")


class Output(Case):
    def test_a_standard_error_that_nobody_reads_stalls_nothing(self) -> None:
        # Each finding names another tool, so together they are far more than a pipe holds.
        data = lines(*({"id": 1, "method": "tools/call", "params": {"name": f"t{n}"}} for n in range(2000)))
        for ending, status in ("end of input", 0), ("signal", 128 + signal.SIGTERM):
            with self.subTest(ending):
                watch = self.start("--", "cat", stderr=subprocess.PIPE)
                assert watch.stdin and watch.stdout and watch.stderr
                sender = threading.Thread(target=send, args=(watch.stdin, data))
                sender.start()
                self.assertTrue(watch.stdout.read(len(data)) == data)
                sender.join()
                if ending == "signal":
                    watch.terminate()
                else:
                    watch.stdin.close()
                self.assertEqual(watch.wait(60), status)
                self.assertIn(b"bad-message", watch.stderr.readline())

    def test_a_standard_error_that_is_read_late_loses_nothing(self) -> None:
        data = lines(*({"id": 1, "method": "tools/call", "params": {"name": f"t{n}"}} for n in range(2000)))
        self.assertEqual(len(re.findall(rb"(?m)^client.*bad-message", run("--", "cat", stdin=data).stderr)), 1999)

    def record_into_a_pipe(self, size: int) -> tuple[subprocess.Popen[bytes], IO[bytes]]:
        """The server writes `size` MiB, and ends."""
        reader, writer = os.pipe()
        line = lines({"method": "note", "params": {"text": "a" * 65470}}).decode().strip()
        server = ["sh", "-c", f'yes "$0" | head -n {16 * size}', line]
        watch = self.start("--record", f"/dev/fd/{writer}", "--", *server, keep=(writer,), stderr=subprocess.PIPE)
        os.close(writer)
        pipe = os.fdopen(reader, "rb")
        self.addCleanup(pipe.close)
        return watch, pipe

    def test_a_slow_reader_of_the_transcript_holds_the_traffic_back(self) -> None:
        for size in 1, 24:
            watch, pipe = self.record_into_a_pipe(size)
            assert watch.stdout
            with ThreadPoolExecutor() as pool:
                passed = pool.submit(watch.stdout.read)
                time.sleep(1.5)
                self.assertIsNone(watch.poll())
                self.assertEqual(pipe.read().count(b"\n"), 16 * size + 2)
                self.assertEqual((passed.result().count(b"\n"), watch.wait(60)), (16 * size, 0))

    def test_a_signal_ends_it_although_that_reader_has_stopped(self) -> None:
        watch, _ = self.record_into_a_pipe(24)
        assert watch.stdout
        watch.stdout.read(15 * MIB)
        watch.terminate()
        self.assertIn(b"its reader has stopped", watch.communicate(timeout=60)[1])
        self.assertEqual(watch.returncode, 2)

    @unittest.skipUnless(Path("/dev/full").exists(), "needs /dev/full")
    def test_a_failed_write_ends_a_command_that_could_run_on(self) -> None:
        cases = [
            ('"$0" watch -- sh -c "echo; exec sleep 120" >/dev/full', b"standard output"),
            ('"$0" watch --report /dev/full -- yes oops >/dev/null', b"/dev/full: No space"),
            ('"$0" watch --record /dev/full -- yes {} >/dev/null', b"/dev/full: No space"),
            ('"$0" watch -- yes oops >/dev/null 2>/dev/full', b""),
            ('yes {} | "$0" lint --lines - >/dev/full', b"standard output"),
            ('"$0" generate schema --count 4000000000 >/dev/full', b"standard output"),
        ]
        for command, cause in cases:
            with self.subTest(command):
                done = subprocess.run(
                    ["sh", "-c", command, PROGRAM], input=b"", capture_output=True, check=False, timeout=60
                )
                self.assertEqual(done.returncode, 2)
                self.assertIn(cause, done.stderr)


@unittest.skipUnless(sys.platform == "linux", "reads the peak from /proc")
class Volume(Case):
    def echo(self, data: bytes, most: int = 128 * MIB) -> list[str]:
        """Sends the bytes through `cat`, so both ways, and gives the codes found."""
        with tempfile.NamedTemporaryFile("r") as report:
            watch = self.start("--format", "json", "--report", report.name, "--", "cat")
            assert watch.stdin and watch.stdout
            sender = threading.Thread(target=send, args=(watch.stdin, data))
            sender.start()
            self.assertTrue(watch.stdout.read(len(data)) == data)
            sender.join()
            # Once a later byte is back, all the lines before it have been checked.
            send(watch.stdin, b"\n")
            self.assertEqual(self.hear_from(watch), b"\n")
            status = Path(f"/proc/{watch.pid}/status").read_text()
            watch.communicate(timeout=60)
            self.assertEqual(watch.returncode, 0)
            codes = [found["code"] for line in report for found in json.loads(line)["diagnostics"]]
        peak = int(re.findall(r"VmHWM:\s*(\d+) kB", status)[0]) * 1024
        print(f"{self.id()}: at most {peak / MIB:.1f} MiB")
        if "SANITIZED" not in os.environ:
            self.assertLess(peak, most)
        return codes

    def test_a_large_result_and_many_messages(self) -> None:
        result = {"id": 1, "result": {"content": [{"type": "text", "text": "é\n" * 3_750_000}]}}
        calls = ({"id": n, "method": "tools/call", "params": {"name": "t"}} for n in range(100_000))
        self.assertEqual(self.echo(lines(result, *calls)), [])

    def test_requests_that_nobody_answers(self) -> None:
        params = {"messages": ["x" * 8000], "maxTokens": 1}
        asks = ({"id": n, "method": "sampling/createMessage", "params": params} for n in range(20_000))
        self.assertEqual(self.echo(lines(*asks)), ["not-checked", "unanswered"])

    def test_a_line_past_the_limit(self) -> None:
        # The echo has each direction hold 64 MiB at once.
        codes = self.echo(b"x" * 100 * MIB + b"\n", most=(2 * 64 + 16) * MIB)
        self.assertEqual(codes, ["limit", "limit"])

    def test_forgetting_is_reported_and_fails_the_gate(self) -> None:
        asks = lines(*({"id": n, "method": "roots/list"} for n in range(4100)))
        done = run("--fail-on", "error", "--allow", "not-checked", "--", "cat", stdin=asks)
        self.assertEqual(done.returncode, 1)
        self.assertIn(b"server:1:1: this error[not-checked] came 4 times", done.stderr)


if __name__ == "__main__":
    unittest.main()
