/* The registers of inputs and outputs. What is expected is what FXC gives. */

#include "summary.h"

#define COMPATIBLE DECANT_ENABLE_BACKWARDS_COMPATIBILITY
#define FACTORS "struct F { float e[2] : SV_TessFactor; }; F f() { return (F)1; } "
#define VERTEX "struct V { float3 p : P; }; "
#define HULL "[domain(\"isoline\")] [partitioning(\"integer\")] [outputtopology(\"line\")] [patchconstantfunc(\"f\")] "

static const struct example packing[] = {
        {"ps_5_0", 0, "void main(float3 a : A, float2 b : B, float c : C, uint d : D, centroid float e : E) {}",
                "A0=0.xyz B0=1.xy C0=1.z D0=2.x E0=3.x ->"},
        {"ps_5_0", 0, "void main(float a : A1_centroid, float b : B, centroid float c : C) {}",
                "A1=0.x B0=0.y C0=1.x ->"},
        /* An array opens registers, while a matrix shares successive ones. */
        {"ps_5_0", 0, "void main(float a : A, float b[2] : B, float2x2 c : C, float1x3 d : D) {}",
                "A0=0.x C0=0.yz D0=0.w B0=1.x C1=1.yz D1=1.w B1=2.x D2=2.w ->"},
        /* The fields of a struct with a semantic are one entry where they meet. */
        {"ps_5_0", 0, "struct S { float3 a; float2 b; float c; }; void main(float z : Z, S s : A) {}",
                "Z0=0.x A1=0.yzw A0=1.xyz ->"},
        {"ps_5_0", 0, "struct S { float a : A; float2 b : B; }; void main(S s[2], float a : A) {}",
                "A0=0.x B0=0.yz ->"},
        {"ps_5_0", 0, "void main(float a[2] : SV_ClipDistance, float b : SV_CullDistance, float c : C) {}",
                "SV_ClipDistance0=0.x SV_CullDistance0=0.y SV_ClipDistance1=1.x C0=2.x ->"},
        {"ps_5_0", 0,
                "void main(uint a[1] : A, uint b : SV_ViewportArrayIndex, uint d : SV_PrimitiveID, bool c : "
                "SV_IsFrontFace) {}",
                "A0=0.x SV_ViewportArrayIndex0=0.y SV_PrimitiveID0=0.z SV_IsFrontFace0=1.x ->"},
        {"vs_5_0", 0, "void main(float a : A, float b : B, out uint i : SV_InstanceID, out uint c : C) { i = c = 0; }",
                "A0=0.x B0=1.x -> SV_InstanceID0=0.x C0=1.x"},
        {"ps_5_0", 0,
                "float main(out uint s : SV_StencilRef, out float d : SV_Depth, out uint c : SV_Coverage) : "
                "SV_Target2 { return s = d = c = 0; }",
                "-> SV_Target2=2.x SV_Coverage0 SV_Depth0 SV_StencilRef0"},
        {"gs_4_0", COMPATIBLE, "[maxvertexcount(1)] void main(point float4 p[1] : POSITION) {}",
                "SV_Position0=0.xyzw ->"},
        {"gs_5_0", 0,
                VERTEX "struct W { float w : W; }; [maxvertexcount(1)] void main(point V v[1], inout PointStream<V> s, "
                       "inout PointStream<W> t) { t.Append((W)1); }",
                "P0=0.xyz -> W0=0.x"},
        {"hs_5_0", 0, FACTORS VERTEX HULL "[outputcontrolpoints(3)] void main(InputPatch<V, 3> p) {}",
                "P0=0.xyz -> P0=0.xyz SV_TessFactor0=0.x SV_TessFactor1=1.x"},
        {"hs_5_0", 0, FACTORS VERTEX HULL "[outputcontrolpoints(0)] void main(InputPatch<V, 3> p) {}",
                "P0=0.xyz -> SV_TessFactor0=0.x SV_TessFactor1=1.x"},
        {"ds_5_0", 0,
                "[domain(\"tri\")] void main(float a : A, float i : SV_InsideTessFactor, float e[3] : "
                "SV_TessFactor, float3 b : B) {}",
                "-> A0=0.x SV_InsideTessFactor0=0.y SV_TessFactor0=1.x B0=1.yzw SV_TessFactor1=2.x "
                "SV_TessFactor2=3.x"},
        {"vs_4_0", 0,
                "float4 c[5]; [clipplanes(c[0], c[1], c[2], c[3], c[4])] float4 main() : SV_Position { return 1; "
                "}",
                "-> SV_Position0=0.xyzw SV_ClipDistance0=1.xyzw SV_ClipDistance1=2.x"},
};

static const struct example refusals[] = {
        {"ps_5_0", 0, "void main(float a : A, float2 b : A) {}", "X3536"},
        {"ps_5_0", 0, "void main(bool f : SV_IsFrontFace, float a : A) {}", "X4576"},
        {"ps_5_0", 0, "void main(float a : SV_CullDistance2) {}", "X4502"},
        {"ps_5_0", 0, "void main(double a : A) {}", "X3687"},
        {"ps_5_0", 0, "void main(float4 a[33] : A) {}", "X4506"},
        {"ps_4_0", 0, "void main(sample float a : A) {}", "X4568"},
        {"ps_4_0", 0, "float main(uint c : SV_Coverage) : SV_Target { return c; }", "X4502"},
        {"ps_5_0", 0, "void main(out float a : SV_Depth, out float b : SV_DepthLessEqual) { a = b = 0; }", "X3677"},
        {"vs_5_0", 0, "void main(float i : SV_VertexID) {}", "X4555"},
        {"vs_5_0", 0, "float3 main() : SV_Position { return 1; }", "X4577"},
        {"vs_5_0", 0, "void main(out float4 p : SV_Position) { p.xy = 0; }", "X4580"},
        {"vs_5_0", 0,
                "void main(out float4 a[2] : SV_ClipDistance, out float b : SV_CullDistance) { a[0] = a[1] = b = "
                "0; }",
                "X4576"},
        {"vs_5_0", 0, "float4 c; [clipplanes(c)] float4 main() : X { return 1; }", "X3503"},
        {"vs_5_0", 0, "float4 c; [clipplanes(c * 2)] float4 main() : SV_Position { return 1; }", "X3084"},
        {"gs_4_0", 0, VERTEX "[maxvertexcount(1)] void main(line V v[3]) {}", "X3513"},
        {"gs_4_0", 0,
                VERTEX "[maxvertexcount(400)] void main(point V v[1], inout PointStream<V> s) { s.Append(v[0]); }",
                "X8000"},
        {"gs_5_0", 0,
                VERTEX "[maxvertexcount(2)] void main(point V v[1], inout LineStream<V> s, inout LineStream<V> t) { "
                       "s.Append(v[0]); t.Append(v[0]); }",
                "X4592"},
        {"hs_5_0", 0, FACTORS HULL "[outputcontrolpoints(3)] void main() {}", "X3680"},
        {"ds_5_0", 0, "[domain(\"quad\")] void main(float e[4] : SV_TessFactor) {}", "X3502"},
        {"cs_5_0", 0, "[NumThreads(1, 1, 1)] void main() {}", "X3084"},
};

static void add_signature(struct summary *summary, const struct decant_signature *signature)
{
    for (const struct decant_element *entry = signature->elements; entry != signature->elements + signature->count;
            ++entry)
    {
        add_words(summary, " %s%u", entry->semantic, entry->semantic_index);
        if (entry->register_index == UINT32_MAX)
            continue;
        add_words(summary, "=%u.", entry->register_index);
        for (uint32_t lanes = entry->mask; lanes; lanes &= lanes - 1)
            add_words(summary, "%c", "xyzw"[lowest_bit(lanes)]);
    }
}

static void sum_up_signatures(struct summary *summary, struct decant_bytes code, const struct decant_reflection *shader)
{
    (void)code;
    add_signature(summary, &shader->inputs);
    add_words(summary, " ->");
    add_signature(summary, &shader->outputs);
    add_signature(summary, &shader->patch_constants);
}

int main(void)
{
    CHECK_EXAMPLES(packing, sum_up_signatures);
    CHECK_EXAMPLES(refusals, sum_up_signatures);
    return unit_report();
}
