import resource
import signal

from support import ProgramTest


def limit_file_size():
    signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
    resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))


class Output(ProgramTest):
    def test_file_equals_standard_output(self):
        self.write("a.hlsl", "text")
        self.assertFalse(self.decant("-E", "-o", "out", "a.hlsl", umask=0o027).stdout)
        self.assertEqual((self.folder / "out").read_bytes(), self.decant("-E", "-o", "-", "a.hlsl").stdout)
        self.assertEqual((self.folder / "out").stat().st_mode & 0o777, 0o640)

    def test_failure_keeps_the_old_file(self):
        out = self.write("out", "old")
        self.fails("<stdin>(2,", "-E", "-o", "out", "-", input="text\n#error stop\n")
        self.fails("cannot write out: File too large", "-E", "-o", "out", "-", input="text " * 100,
                   preexec_fn=limit_file_size)
        self.assertEqual(out.read_text(), "old")
        self.assertEqual(list(self.folder.iterdir()), [out])

    def test_link_and_mode_stay(self):
        real = self.write("real", "old")
        real.chmod(0o600)
        (self.folder / "link").symlink_to("real")
        self.decant("-E", "-o", "link", "-", input="new")
        self.assertIn("new", real.read_text())
        self.assertEqual(real.stat().st_mode & 0o777, 0o600)

    def test_input_is_not_replaced(self):
        source = self.write("a.hlsl", "// text")
        self.fails("would replace the input", "-E", "-o", "./a.hlsl", "a.hlsl", status=2)
        self.assertEqual(source.read_text(), "// text")

    def test_errors_name_the_file(self):
        self.fails("cannot read absent: No such file", "-E", "absent")
        self.fails("cannot read .: Is a directory", "-E", ".")
        self.fails("cannot write absent/out: No such file", "-E", "-o", "absent/out", "-", input="a")
        with open("/dev/full", "wb") as full:
            self.fails("cannot write the standard output: No space", "-E", "-", input="a", stdout=full)

    def test_long_input(self):
        self.assertEqual(self.tokens("-", input="// padding\n" * 30000 + "end"), "end")


class Includes(ProgramTest):
    def test_search_order(self):
        self.write("source/main.hlsl", '#include "deep\\outer.h"\n')
        self.write("source/deep/outer.h", "#include <found.h>\n")
        for folder in [".", "second", "first", "source", "source/deep"]:
            self.write(f"{folder}/found.h", f'"{folder}"')
            self.assertEqual(self.tokens("-Ifirst", "-Isecond", "source/main.hlsl"), f'"{folder}"')

    def test_same_name_in_two_folders(self):
        for folder in "ab":
            self.write(f"{folder}/outer.h", '#include "inner.h"\n')
            self.write(f"{folder}/inner.h", folder)
        self.assertEqual(self.tokens("-", input='#include "a/outer.h"\n#include "b/outer.h"\n' * 2), "a b a b")

    def test_absolute_name(self):
        self.write("source/main.hlsl", f'#include "{self.write("other/a.h", "found")}"\n')
        self.assertEqual(self.tokens("source/main.hlsl"), "found")

    def test_failures(self):
        self.fails("error X1507: ", "-E", "-", input='#include "absent.h"\n')
        self.write("self.h", '#include "self.h"\n')
        self.fails("error X1506: ", "-E", "self.h")
