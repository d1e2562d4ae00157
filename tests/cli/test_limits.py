"""What a profile or an interface allows, with FXC's codes."""

from support import ProgramTest


class Limits(ProgramTest):
    def listing(self, profile, source, *options):
        return self.decant("-p", profile, "-b", "d3d-asm", *options, "-", input=source).stdout.decode()

    def refuses(self, code, profile, source, *options):
        self.fails(f"error X{code}: ", "-p", profile, *options, "-", input=source)

    def test_a_forced_loop_ends_within_1023_iterations(self):
        source = "float4 main() : SV_Target { int i; [unroll] for (i = 0; i < %d; ++i); return i; }"
        self.assertIn("l(1023.000000", self.listing("ps_4_0", source % 1023))
        self.refuses(3511, "ps_4_0", source % 1024)

    def test_odd_reservations(self):
        for declaration, place in (("float a : register(c2[-1]);", 1), ("float a : register(ps[5], c1);", 0),
                                   ("cbuffer b { float a : packoffset(c1) : packoffset(c2); }", 2)):
            self.assertIn(f"cb0[{place}].xxxx",
                          self.listing("ps_4_0", declaration + "float4 main() : SV_Target { return a; }"))

    def test_an_indexed_array_may_overlap(self):
        source = """cbuffer b { float4 first : packoffset(c4), all[8] : packoffset(c4); }
                float4 main(uint n : N) : SV_Position { return first + all[%s]; }"""
        self.assertIn(" + 4].xyzw", self.listing("vs_4_0", source % "n"))
        self.refuses(4019, "vs_4_0", source % "1")

    def test_outputs_may_share_a_semantic_within_a_register(self):
        source = "void main(float4 p : P, out float%d a : T, out float2 b : T) { a = 1; b = p.zw; }"
        self.assertRegex(self.listing("vs_4_0", source % 2), r"// T +0 +xyzw +0 ")
        self.refuses(4503, "vs_4_0", source % 3)

    def test_nointerpolation_overrides_a_field(self):
        source = "struct s { centroid float4 t : T; }; float4 main(nointerpolation s i) : SV_Target { return i.t; }"
        self.assertIn("dcl_input_ps constant v0", self.listing("ps_4_0", source))

    def test_a_barrier_without_memory_is_dropped(self):
        source = "float4 main() : SV_Target { DeviceMemoryBarrier(); return 0; }"
        self.assertNotIn("sync", self.listing("ps_4_0", source))

    def test_model_4_shares_one_element_per_thread(self):
        source = """RWByteAddressBuffer u; groupshared uint m%s; [numthreads(4, 1, 1)] void main(uint i : SV_GroupIndex)
                { if (i < 1) m%s = 1; GroupMemoryBarrierWithGroupSync(); u.Store(4 * i, m%s); }"""
        self.assertIn("store_structured g0", self.listing("cs_4_0", source % ("[4]", "[i]", "[0]")))
        self.refuses(4591, "cs_4_0", source % ("", "", ""))
        self.refuses(4588, "cs_4_0", source % ("[5]", "[i]", "[0]"))
        self.refuses(4532, "cs_4_0", source % ("[4]", "[0]", "[0]"))

    def test_misplaced_parameters(self):
        hull = """struct p { float e[2] : SV_TessFactor; }; p constants(uniform float c) { return (p)c; }
                [domain("isoline")] [outputcontrolpoints(1)] [partitioning("integer")] [outputtopology("point")]
                [patchconstantfunc("%s")] float4 main() : P { return 0; }"""
        self.fails("patch constant function can be", "-p", "hs_5_0", "-", input=hull % "constants")
        self.refuses(4532, "hs_5_0", hull % "main")
        self.refuses(3658, "ps_4_0",
                     "struct d { float v : V; }; float4 main(InputPatch<d, 2> p) : SV_Target { return 0; }")

    def test_the_textures_behind_samplers(self):
        source = "struct { Texture2D t; sampler s[2]; } o; float4 main() : SV_Target { return o.t.Load(0) + %s; }"
        text = self.listing("ps_5_0", source % "tex2D(o.s[0], 0)", "--backwards-compatible")
        self.assertRegex(text, r"o.s\[0\] +texture .* t0 .*\n// o.t +texture .* t1 ")
        self.refuses(4539, "ps_5_0", source % "tex2D(o.s[0], 0) + tex3D(o.s[1], 0)", "--backwards-compatible")

    def test_a_function_needs_a_body_only_if_it_is_reached(self):
        source = "float f(out float x); float4 main() : SV_Target { float x = 2; if (%d) return f(x); return x; }"
        self.assertIn("l(2.000000", self.listing("ps_4_0", source % 0))
        self.refuses(3510, "ps_4_0", source % 1)

    def test_a_sampler_must_be_set_even_if_its_sample_is_unused(self):
        self.refuses(3538, "ps_4_0",
                     "Texture2D t; static sampler s; float4 main() : SV_Target { t.Sample(s, 0); return 0; }")

    def test_a_vector_is_not_truncated_to_a_column(self):
        source = "float4 v; float4 main() : SV_Target { return ((float%s)v)._m00; }"
        self.assertIn("cb0[0].xxxx", self.listing("ps_4_0", source % "1x3"))
        self.fails("truncated to a column", "-p", "ps_4_0", "-", input=source % "3x1")
