import os
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
SANITIZER_STATUS = 99
ENVIRONMENT = os.environ | {"LC_ALL": "C", "ASAN_OPTIONS": f"exitcode={SANITIZER_STATUS}",
                            "UBSAN_OPTIONS": f"exitcode={SANITIZER_STATUS}"}


class ProgramTest(unittest.TestCase):
    """Each test has an empty folder, in which the sanitized program runs."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, contents):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def decant(self, *arguments, status=0, input="", stdout=subprocess.PIPE, **options):
        done = subprocess.run([BUILD / "checked/decant", *arguments], cwd=self.folder, env=ENVIRONMENT, timeout=60,
                              input=input.encode(), stdout=stdout, stderr=subprocess.PIPE, **options)
        done.stderr = done.stderr.decode()
        self.assertEqual(done.returncode, status, done.stderr)
        return done

    def fails(self, message, *arguments, status=1, **options):
        done = self.decant(*arguments, status=status, **options)
        self.assertIn(message, done.stderr)
        self.assertFalse(done.stdout)

    def tokens(self, *arguments, **options):
        """The preprocessed text, without #line directives and with single spaces."""
        return " ".join(re.sub(r"#line.*", "", self.decant("-E", *arguments, **options).stdout.decode()).split())
