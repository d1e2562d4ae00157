"""Calls through interfaces, which Wine cannot run. The slots, tables and offsets are those that FXC gives."""

import re

from support import ProgramTest

CLASSES = """
interface light { float4 shade(float4 x); };
class lamp : light
{
    float4 colour; float weights[2]; Texture2D map; SamplerState filter;
    float4 shade(float4 x) { return colour * map.Sample(filter, x.xy); }
};
class dark : light { float4 shade(float4 x) { return 0; } };
class spot : lamp { float4 shade(float4 x) { return weights[x.w]; } };
"""


class Linkage(ProgramTest):
    def listing(self, source, profile="ps_5_0"):
        text = self.decant("-p", profile, "-b", "d3d-asm", "-", input=CLASSES + source).stdout.decode()
        return re.sub(" +", " ", text).replace(" \n", "\n")

    def test_slots_go_in_order_of_use_and_tables_by_class(self):
        text = self.listing("""light unused, many[3], one; int n;
                float4 main(float4 p : P) : SV_Target { return many[n].shade(many[2].shade(one.shade(p))); }""")
        for line in ("// interface light unused; // Offset: N/A Size: N/A [unused]",
                     "// interface light many[3]; // Offset: 1 Size: 3",
                     "// interface light one; // Offset: 0 Size: 1",
                     "// spot 0 3 1 1\n// dark 1 0 0 0\n// lamp 2 3 1 1",
                     "dcl_function_table ft2 = {fb2}\ndcl_function_table ft3 = {fb3, fb6}",
                     "dcl_interface fp0[1][1] = {ft0, ft1, ft2}",
                     "dcl_interface_dynamicindexed fp1[3][2] = {ft3, ft4, ft5}",
                     "fcall fp0[0][0]\nfcall fp1[2][0]"):
            self.assertIn(f"\n{line}\n", text)
        self.assertRegex(text, r"fcall fp1\[(r\d\.\w) \+ 0\]\[1\]\n(.*\n)*label fb6\nmov \S+ this\[\1 \+ 1\]")

    def test_members_are_reached_through_this(self):
        text = self.listing("light one; float4 main(float4 p : P) : SV_Target { return one.shade(p); }")
        lamp = text.partition("label fb2\n")[2]
        register = re.match(r"mov (r\d)\.xyzw, this\[0\]\.xyzw\n", lamp)[1]
        self.assertIn(f"t[{register}.z + 0].xyzw, s[{register}.w + 0]\n", lamp)
        self.assertIn(f"cb[{register}.x + 0][{register}.y + 0].xyzw", lamp)
        self.assertRegex(text,
                         r"label fb0\n(.*\n){2}iadd (r\d\.\w), .*\nmov o0.xyzw, cb\[r\d\.\w \+ 0\]\[\2 \+ 1\].xxxx\n")

    def test_every_instance_counts_as_used(self):
        text = self.listing("""cbuffer lights { float4 first; lamp a; spot b[2]; float4 last; }
                float4 main(float4 p : P, uniform light one) : SV_Target { return one.shade(p); }""")
        for line in ("// interface light one; // Offset: 0 Size: 1",
                     "// b[1].$super.map texture float4 2d t2 1",
                     "// a 2 0 1 0 2\n// b[2] 0 0 4 1 0",
                     "dcl_constantbuffer CB0[10], immediateIndexed"):
            self.assertIn(f"\n{line}\n", text)

    def test_a_known_class_needs_no_linkage(self):
        text = self.listing("""float4 apply(light l, float4 x) { return l.shade(x); }
                class glow : light { float4 a, b; float4 shade(float4 x) { return x * b; } };
                glow g; float4 main(float4 p : P) : SV_Target { return apply(g, 1); }""", "ps_4_0")
        self.assertIn("\nmov o0.xyzw, cb0[1].xyzw\nret\n", text)

    def test_refusals(self):
        main = "float4 main(float4 p : P) : SV_Target { %s }"
        for profile, code, source in (
                ("ps_4_0", 3544, "light one;" + main % "return one.shade(p);"),
                ("ps_5_0", 3119, "light grid[2][2];" + main % "return grid[1][0].shade(p);"),
                ("ps_5_0", 3545, "interface other { float f(); }; other o;" + main % "return o.f();"),
                ("ps_5_0", 3538, "light a, b;" + main % "light l = a; if (p.x) l = b; return l.shade(p);"),
                ("ps_5_0", 3547, "class tally : light { float n; float4 shade(float4 x) { return ++n; } }; light one;"
                 + main % "return one.shade(p);")):
            self.fails(f"error X{code}: ", "-p", profile, "-", input=CLASSES + source)
