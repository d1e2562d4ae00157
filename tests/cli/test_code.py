"""The instructions that common source patterns become. The shader tests check what they compute."""

import re

from support import ProgramTest

PRELUDE = "float4 a, b, c; int4 n; float4x4 m; Texture2D t; SamplerState s;\n"


class Code(ProgramTest):
    def listing(self, body):
        source = PRELUDE + "float4 main(float4 p : P) : SV_Target { " + body + " }"
        text = self.decant("-p", "ps_5_0", "-b", "d3d-asm", "-", input=source).stdout.decode()
        return [line.strip() for line in text.partition("\nps_5_0\n")[2].splitlines() if not line.startswith("//")]

    def expect(self, body, mnemonics):
        found = [re.match(r"\w+", line)[0] for line in self.listing(body) if line and not line.startswith("dcl_")]
        self.assertEqual(" ".join(found), mnemonics + " ret", body)

    def test_modifiers_and_products_fold_into_their_user(self):
        self.expect("return saturate(-abs(p) * a + b);", "mad_sat")
        self.expect("return n.x * (int)p.x + n.y;", "ftoi imad itof")

    def test_like_scalars_become_one_vector(self):
        self.expect("return float4(p.x * a.w, p.y * a.z, p.z * a.y, p.w * a.x);", "mul")
        self.expect("return float4(sin(p.x), sin(p.y), sin(p.z), sin(p.w));", "sincos")

    def test_unread_lanes_cost_nothing(self):
        self.expect("return mul(p, m).y;", "dp4")

    def test_a_matrix_product_follows_the_storage(self):
        self.expect("return mul(p, m);", "dp4 dp4 dp4 dp4")
        self.expect("return mul(m, p);", "mul mad mad mad")

    def test_parts_are_written_in_place(self):
        self.expect("float4 r; r.xy = p.xy + a.xy; r.zw = p.zw * b.zw; return r;", "add mul")

    def test_a_cheap_if_is_a_select(self):
        self.expect("if (n.x) p += a; return p;", "add movc")
        self.expect("[branch] if (n.x) return p + a; return p * b;", "if_nz add else mul endif")

    def test_a_loop_carries_its_values_without_copies(self):
        self.expect("for (int i = 0; i < n.x; ++i) p = p * a + b; return p;",
                    "mov mov loop ige breakc_nz mad iadd endloop mov")

    def test_a_counted_loop_of_arithmetic_is_unrolled(self):
        self.expect("for (int i = 0; i < 3; ++i) p = p * a + b; return p;", "mad mad mad")

    def test_a_constant_array_is_a_table(self):
        lines = self.listing("const float4 table[3] = {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12}; return table[n.x];")
        self.assertIn("mov o0.xyzw, icb[r0.x + 0].xyzw", lines)

    def test_scalars_share_a_register(self):
        self.assertIn("dcl_temps 1", self.listing("return sqrt(p.x) * exp2(p.y) + log2(p.z) * frac(p.w);"))

    def test_an_element_of_an_input_array_is_interpolated_again(self):
        source = "float2 main(float2 a[2] : A, uint i : I) : SV_Target { return EvaluateAttributeAtSample(a[i], 3); }"
        text = self.decant("-p", "ps_5_0", "-b", "d3d-asm", "-", input=source).stdout.decode()
        self.assertEqual(re.findall(r"eval_sample_index \S+ (v\d)\S+ l\(3\)", text), ["v0", "v1"])

    def test_an_index_may_pass_the_end_of_a_range(self):
        source = "Texture2D t[2] : register(t1); float4 main() : SV_Target { return t[5].Load(0); }"
        self.assertIn(b"T0[6].xyzw", self.decant("-p", "ps_5_1", "-b", "d3d-asm", "-", input=source).stdout)
        self.fails("error X3504: ", "-p", "ps_5_0", "-", input=source)

    def test_the_halves_of_a_double_stay_in_place(self):
        self.expect("uint2 h; asuint((double)p.x * p.y, h.x, h.y); return h.x * h.y;", "ftod ftod dmul imul utof")

    def test_an_array_of_one_value_needs_no_index(self):
        self.expect("float4 list[3] = {p, p, p}; return list[n.x] * a;", "mul")
