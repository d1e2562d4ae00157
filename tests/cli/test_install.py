import os
import re
import shlex
import subprocess

from support import BUILD, ROOT, ProgramTest


def output_of(*command, **options):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True, **options).stdout


class Products(ProgramTest):
    def test_library_exports_only_the_api(self):
        headers = "".join(path.read_text() for path in (ROOT / "include").glob("*.h"))
        declared = re.findall(r"^DECANT_API [^(]*?(\w+)\(", headers, re.MULTILINE)
        exported = output_of("nm", "--dynamic", "--defined-only", "--just-symbols", BUILD / "lib/libdecant.so")
        self.assertIn("decant_compile", declared)
        self.assertEqual(sorted(exported.split()), sorted(declared))

    def test_install_and_uninstall(self):
        stage = self.folder / "stage"
        output_of("make", "-C", BUILD, "install", f"DESTDIR={stage}")
        self.assertIn("decant", output_of(next(stage.rglob("bin/decant")), "--version"))

        libraries = next(stage.rglob("libdecant.so")).parent
        environment = os.environ | {"PKG_CONFIG_LIBDIR": f"{libraries}/pkgconfig", "LD_LIBRARY_PATH": str(libraries),
                                    "PKG_CONFIG_SYSROOT_DIR": str(stage)}
        flags = shlex.split(output_of("pkgconf", "--cflags", "--libs", "decant", env=environment))
        example = self.write("example.c", re.search(r"```c\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.S)[1])
        output_of("cc", "-Wall", "-Wextra", "-Werror", example, "-o", self.folder / "example", *flags)
        self.assertIn("ps_5_0", output_of(self.folder / "example", env=environment))

        output_of("make", "-C", BUILD, "uninstall", f"DESTDIR={stage}")
        self.assertEqual([path for path in stage.rglob("*") if not path.is_dir()], [])
