import subprocess

from support import BUILD, ROOT, ProgramTest

SHADER = "float4 main() : SV_Target { return 1; }\n"
TRUNCATING = "float4 v;\nfloat4 main() : SV_Target { float2 t = v; return t.xyxy; }\n"


class Compile(ProgramTest):
    def compile(self, *arguments, source=SHADER):
        return self.decant("-p", "ps_4_0", *arguments, "-", input=source)

    def test_target_types(self):
        code = self.compile().stdout
        self.assertEqual((code[:4], int.from_bytes(code[24:28], "little")), (b"DXBC", len(code)))
        self.assertIn(b"\nps_4_0\n", self.compile("-b", "d3d-asm").stdout)
        self.assertTrue(self.compile("-b", "genir").stdout.decode().endswith("\n"))

    def test_entry_point(self):
        renamed = SHADER.replace("main", "other")
        self.assertEqual(self.compile("-e", "other", source=renamed).stdout, self.compile().stdout)
        self.fails("error X3501: ", "-p", "ps_4_0", "-", input=renamed)

    def test_error_has_a_position_and_leaves_no_file(self):
        self.write("a.hlsl", "float4 main() : SV_Target\n{\n    return absent;\n}\n")
        self.fails("a.hlsl(3,12-17): error X3004: ", "-p", "ps_4_0", "-o", "out", "a.hlsl")
        self.assertFalse((self.folder / "out").exists())

    def test_warnings(self):
        self.assertIn("warning X3206: ", self.compile(source=TRUNCATING).stderr)
        self.fails("error X3206: ", "-p", "ps_4_0", "--warnings-are-errors", "-", input=TRUNCATING)

    def test_switches_have_the_values_of_d3dcompile(self):
        plain = self.compile().stdout
        for switch, value in [("--row-major", 8), ("--ieee-strict", 0x2000), ("-O0", 0x4000), ("-O2", 0xc000),
                              ("-O3", 0x8000), ("--avoid-flow-control", 0x200), ("--backwards-compatible", 0x1000)]:
            with self.subTest(switch):
                code = self.compile(switch).stdout
                self.assertNotEqual(code, plain)
                self.assertEqual(code, self.compile(f"--flags={value:x}").stdout)

    def test_file_as_windows_editors_save_it(self):
        self.write("a.hlsl", b"\xef\xbb\xbf// caf\xe9\r\n" + SHADER.replace("\n", "\r\n").encode())
        self.assertEqual(self.decant("-p", "ps_4_0", "a.hlsl").stdout, self.compile().stdout)

    def test_optimized_program_agrees_on_the_example(self):
        arguments = ["-p", "ps_5_0", ROOT / "examples/decanter.hlsl"]
        checked = self.decant(*arguments)
        self.assertEqual(checked.stderr, "")
        self.assertEqual(checked.stdout, subprocess.check_output([BUILD / "bin/decant", *arguments]))

    def test_bench_counts_the_jobs(self):
        self.write("folder/value.h", "#define VALUE N\n")
        self.write("a.hlsl", '#include "value.h"\n' + SHADER.replace("1", "VALUE"))
        jobs = "good\ta.hlsl\tmain\tps_4_0\t0\tN=2\tfolder\nbad\ta.hlsl\tmain\tps_4_0\t0\t\tfolder\n"
        report = subprocess.check_output([BUILD / "tools/bench", BUILD / "bin/decant", "1", "0"], input=jobs,
                                         cwd=self.folder, text=True)
        self.assertIn("1 of 2 jobs compile", report)
