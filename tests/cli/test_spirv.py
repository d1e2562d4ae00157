import re
import subprocess

from support import ProgramTest

PIXEL = "float4 main(float4 p : SV_Position, float2 at : AT) : SV_Target { %s }"
TEXTURED = "cbuffer Material { float4 tint; }; Texture2D image : register(t2); SamplerState filter;\n"


class Spirv(ProgramTest):
    def text(self, source, *options, profile="ps_5_0"):
        """The text of a module that is valid, and which the assembler turns into the same instructions."""
        self.write("a.hlsl", source)
        self.decant("-p", profile, "-b", "spirv", "-o", "a.spv", *options, "a.hlsl")
        self.decant("-p", profile, "-b", "spirv-text", "-o", "a.txt", *options, "a.hlsl")
        subprocess.run(["spirv-val", "--target-env", "vulkan1.1", "a.spv"], cwd=self.folder, check=True)
        subprocess.run(["spirv-as", "--preserve-numeric-ids", "a.txt", "-o", "b.spv"], cwd=self.folder, check=True)
        self.assertEqual((self.folder / "a.spv").read_bytes()[20:], (self.folder / "b.spv").read_bytes()[20:])
        text = (self.folder / "a.txt").read_text()
        self.assertEqual(self.decant("a.spv").stdout.decode(), text)
        return text

    def place(self, text, name):
        variable = re.search(rf'OpName (%\d+) "{name}"', text)[1]
        return [int(re.search(rf"OpDecorate {variable} {key} (\d+)", text)[1]) for key in ("DescriptorSet", "Binding")]

    def test_names_and_default_bindings(self):
        text = self.text(TEXTURED + PIXEL % "return tint * image.Sample(filter, at) * 0.1;")
        self.assertEqual(self.place(text, "image"), [0, 11])
        self.assertRegex(text, r'OpMemberName %\d+ 0 "tint"')
        self.assertIn('"in.AT0"', text)
        self.assertEqual(re.findall(r"OpCapability (\w+)|OpExtension", text), ["Shader"])

    def test_shifts_and_table(self):
        source = TEXTURED + PIXEL % "return image.Sample(filter, at);"
        text = self.text(source, "--shift=t=32,s=16", "--bind=s0=2:5")
        self.assertEqual([self.place(text, "image"), self.place(text, "filter")], [[0, 34], [2, 5]])
        self.fails("both get binding 2", "-p", "ps_5_0", "-b", "spirv", "--shift=s=2", "a.hlsl")
        self.fails("not a list of shifts", "--shift=x=1", "a.hlsl", status=2)
        self.fails("is not REGISTER", "--bind=t1=4", "a.hlsl", status=2)

    def test_secondary_code_places_uavs(self):
        self.write("other.hlsl", "RWBuffer<uint> b : register(u5);\n" + PIXEL % "b[0] = 1; return 0;")
        self.decant("-p", "ps_5_0", "-o", "other.dxbc", "other.hlsl")
        text = self.text("RWBuffer<uint> b;\n" + PIXEL % "b[0] = 2; return 0;", "--secondary=other.dxbc",
                         "--merge-uav-slots", "--preserve-template-slots")
        self.assertEqual(self.place(text, "b"), [0, 27])

    def test_discard_keeps_the_pixel_only_for_gradients(self):
        self.assertIn("OpKill", self.text(PIXEL % "clip(at.x); return at.y;"))
        self.assertIn("OpDemoteToHelper", self.text(PIXEL % "clip(at.x); return ddx(at.y);"))

    def test_arrays_of_descriptors(self):
        text = self.text("Texture2D all[] : register(t0, space3);\n"
                         + PIXEL % "return all[NonUniformResourceIndex(at.x)].Load(0);",
                         "--unbounded-descriptor-tables", profile="ps_5_1")
        self.assertEqual(self.place(text, "all"), [3, 1])
        self.assertIn("SampledImageArrayNonUniformIndexing", text)

    def test_messages(self):
        text = self.text(PIXEL % 'printf("at %f", at.x); errorf("bad"); return 0;')
        self.assertEqual(re.findall(r'OpString "(.*)"', text), ["at %f", "error: bad"])

    def test_ids_count_from_the_start_of_the_draw(self):
        text = self.text("float4 main(uint v : SV_VertexID, uint i : SV_InstanceID) : SV_Position { return v + i; }",
                         profile="vs_4_0")
        self.assertRegex(text, r"(?s)BaseVertex.*BaseInstance|BaseInstance.*BaseVertex")

    def test_class_linkage_is_refused(self):
        self.write("a.hlsl", "interface I { float f(); }; class C : I { float f() { return 1; } }; I i;\n"
                   "class D : I { float f() { return 2; } };\n"
                   + PIXEL % "return i.f();")
        self.fails("no class linkage", "-p", "ps_5_0", "-b", "spirv", "a.hlsl")

    def test_damaged_module(self):
        self.write("a.spv", b"\x03\x02\x23\x07" + bytes(20))
        self.fails("offset 20", "a.spv")
