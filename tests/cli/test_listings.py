from support import ProgramTest

LISTING = """\
// Output signature:
// ----
// SV_Target 0 x 0 TARGET float x
ps_4_0
dcl_output o0.x
mov o0.x, l(0.123456789)
ret
"""


class Listings(ProgramTest):
    def setUp(self):
        super().setUp()
        self.code = self.decant("-", input=LISTING).stdout
        self.write("a.dxbc", self.code)

    def test_types_are_recognised(self):
        self.assertEqual(self.code[:4], b"DXBC")
        self.assertEqual(self.decant("-x", "d3d-asm", "-b", "dxbc", "-", input=LISTING).stdout, self.code)
        self.assertIn(b"\nmov o0.x, l(0.123457)\n", self.decant("a.dxbc").stdout)
        self.fails("no profile", "-", input="DXBC ps_4_0\n", status=2)

    def test_hexadecimal_listing_assembles_to_the_same_bytes(self):
        self.decant("--hex-literals", "--numbers", "--offsets", "-o", "a.asm", "a.dxbc")
        self.assertIn("   0  0x00000014: mov o0.x, l(0x3dfcd6ea)", (self.folder / "a.asm").read_text())
        self.assertEqual(self.decant("a.asm").stdout, self.code)

    def test_html(self):
        self.assertTrue(self.decant("--html", "a.dxbc").stdout.startswith(b"<pre>"))

    def test_error_leaves_the_output(self):
        self.write("bad.asm", LISTING.replace("mov", "mow"))
        self.fails("bad.asm(6,1-3): error X2000: unknown instruction 'mow'", "-o", "a.dxbc", "bad.asm")
        self.assertEqual((self.folder / "a.dxbc").read_bytes(), self.code)

    def test_utf_16(self):
        self.write("wide.asm", LISTING.encode("utf-16"))
        self.fails("UTF-16", "-x", "d3d-asm", "wide.asm")

    def test_damaged_bytecode(self):
        self.write("short.dxbc", self.code[:-1])
        self.fails("cut short", "short.dxbc")
        self.write("changed.dxbc", self.code[:-1] + b"x")
        self.fails("checksum", "changed.dxbc")
