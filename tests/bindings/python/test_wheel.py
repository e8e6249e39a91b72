"""The installed wheel is what its tag, its licences and docs/reference/python.md say."""

import platform
import re
import subprocess
import unittest
from importlib import metadata
from pathlib import Path

import mcp_elicit
from installed import COMMAND, ROOT, command

PACKAGE = Path(mcp_elicit.__file__).parent
EXTENSION = PACKAGE / "_core.abi3.so"
BUNDLE = PACKAGE / "command"
DISTRIBUTION = metadata.distribution("mcp-elicit")


def needed(binary: Path) -> set[str]:
    return set(re.findall(r"NEEDED +(\w[\w-]*)", subprocess.check_output(["objdump", "-p", binary], text=True)))


class Wheel(unittest.TestCase):
    def test_it_is_installed_outside_the_checkout_with_its_hints(self) -> None:
        self.assertFalse(PACKAGE.is_relative_to(ROOT))
        self.assertTrue((PACKAGE / "py.typed").is_file() and (PACKAGE / "_core.pyi").is_file())

    def test_the_tag_claims_the_stable_abi_and_no_portable_platform(self) -> None:
        self.assertIn(f"Tag: cp310-abi3-linux_{platform.machine()}\n", DISTRIBUTION.read_text("WHEEL") or "")

    def test_the_versions_agree(self) -> None:
        self.assertEqual(DISTRIBUTION.version, mcp_elicit.__version__)
        self.assertIn(mcp_elicit.__version__, command("--version").stdout)

    def test_pcre2_is_linked_in_and_hidden(self) -> None:
        self.assertEqual(needed(EXTENSION), {"libc"})
        exported = subprocess.check_output(["nm", "-D", "--defined-only", "-j", EXTENSION], text=True)
        self.assertEqual(exported.split(), ["PyInit__core"])

    def test_the_licences_are_shipped(self) -> None:
        holders = {"LICENSE": "MIT", "copyright.pcre2": "University of Cambridge", "copyright.jsmn": "Zaitsev"}
        for name, holder in holders.items():
            self.assertIn(holder, DISTRIBUTION.read_text(f"licenses/{name}") or "")

    def test_the_command_brings_each_library_but_the_c_library_with_its_licence(self) -> None:
        loaded = dict(re.findall(r"(\S+) => (\S+)", subprocess.check_output(["ldd", BUNDLE / "mcp-elicit"], text=True)))
        outside = {name.partition(".")[0] for name, path in loaded.items() if not Path(path).is_relative_to(BUNDLE)}
        self.assertLessEqual(outside, {"libc", "libm", "libresolv"})
        self.assertIn("libmicrohttpd.so.12", loaded)
        for source in (BUNDLE / "licenses/SOURCES").read_text().splitlines()[1:]:
            self.assertTrue((BUNDLE / "licenses" / source.partition(":")[0]).is_file(), source)

    def test_the_command_speaks_http(self) -> None:
        with subprocess.Popen([COMMAND, "serve", "--listen", "0"], stderr=subprocess.PIPE, text=True) as server:
            try:
                assert server.stderr is not None
                [url] = re.findall(r"http:\S+", server.stderr.readline())
                self.assertIn("ask", command("test", "--list", "--url", url).stdout)
            finally:
                server.terminate()
            self.assertIn("not-checked", server.stderr.read())  # So the signal reached the command itself
