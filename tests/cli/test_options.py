import os
import pty
import re

from support import ROOT, ProgramTest


class Options(ProgramTest):
    def test_version(self):
        self.assertRegex(self.decant("--version").stdout.decode(), r"^decant \d+\.\d+.*\n$")

    def test_manual_has_every_option(self):
        options = set(re.findall(r"--[a-z-]+", self.decant("--help").stdout.decode()))
        self.assertIn("--profile", options)
        self.assertEqual(options - set(re.findall(r"--[a-z-]+", (ROOT / "docs/program.md").read_text())), set())

    def test_mistakes(self):
        for message, *arguments in [
            ("no input file", "-E"),
            ("more than one input file", "-E", "a", "b"),
            ("--nonsense", "--nonsense", "-"),
            ("unknown type 'exe'", "-b", "exe", "-"),
            ("no profile", "-"),
            ("0, 1, 2 or 3", "-O4", "-"),
            ("hexadecimal", "--flags=1x", "-"),
            ("hexadecimal", "--flags=100000000", "-"),
            ("name of a macro", "-D=1", "-"),
            ("--merge-uav-slots", "--secondary=a", "-"),
        ]:
            with self.subTest(arguments):
                self.fails(message, *arguments, status=2)

    def test_flags_reach_the_library(self):
        self.fails("error X3116: ", "-p", "ps_4_0", "--strict", "--backwards-compatible", "-", input="a")
        self.fails("error X3116: ", "-p", "ps_4_0", "--strict", "--flags=0x1000", "-", input="a")

    def test_missing_translation(self):
        self.fails("no translation", "-p", "ps_4_0", "-b", "hlsl", "-", input="a")

    def test_defines(self):
        self.assertEqual(self.tokens("-DA", "-D", "B=x=y", "-DC=", "-", input="A B C end"), "1 x = y end")

    def test_bad_directive_fails_preprocessing(self):
        self.fails("error X1502: ", "-E", "-", input="text\n#if 1\n")

    def test_no_bytecode_on_a_terminal(self):
        controller, terminal = pty.openpty()
        self.addCleanup(os.close, controller)
        self.addCleanup(os.close, terminal)
        self.fails("terminal", "-p", "ps_4_0", "-", status=2, input="a", stdout=terminal)
        self.decant("-E", "-", input="shown", stdout=terminal)
        self.assertIn(b"shown", os.read(controller, 1000))
