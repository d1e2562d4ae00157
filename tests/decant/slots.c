/* The registers of resources. What is expected is what FXC gives. */

#include "summary.h"

#define COMPATIBLE DECANT_ENABLE_BACKWARDS_COMPATIBILITY
#define UNBOUNDED DECANT_ENABLE_UNBOUNDED_DESCRIPTOR_TABLES
#define RETURN(value) "float4 main() : SV_Target { return " value "; }"

static const struct example slots[] = {
        /* An unused request stays reserved, but not in model 5.1. */
        {"ps_5_0", 0, "Buffer a : register(t0), b, c[2], d : register(t3), e; " RETURN("b[0] + c[1][0] + d[0] + e[0]"),
                "b=t1 e=t2 d=t3+fixed c[1]=t5"},
        {"ps_5_1", 0,
                "Buffer a : register(t0), b, c[2], d : register(t3, space2), e; " RETURN(
                        "b[0] + c[0][0] + d[0] + e[0]"),
                "b=t0 c=t1*2 e=t3 d=t3@2"},
        /* Samplers go largest first and take only what they use. */
        {"ps_5_0", 0,
                "Texture2D t; SamplerState a[2], b, c[3]; " RETURN(
                        "t.Sample(a[1], 0) + t.Sample(b, 0) + t.Sample(c[0], 0)"),
                "c[0]=s0 a[1]=s2 b=s3 t=t0"},
        {"ps_4_0", 0,
                "Texture2D t; SamplerState a[2], b, c[3]; " RETURN(
                        "t.Sample(a[1], 0) + t.Sample(b, 0) + t.Sample(c[0], 0)"),
                "c=s0 a=s1*2 b=s3 t=t0"},
        {"ps_5_0", 0,
                "struct S { Texture2D t; SamplerState s; } a, b[3]; " RETURN(
                        "a.t.Sample(a.s, 0) + b[1].t.Sample(b[1].s, 0)"),
                "b[1].s=s1 a.s=s2 a.t=t0 b[1].t=t2"},
        /* The textures of Direct3D 9's samplers go first, in order of use. */
        {"ps_4_0", COMPATIBLE, "Buffer z; sampler2D a, b : register(s3); " RETURN("z[0] + tex2D(b, 0) + tex2D(a, 0)"),
                "a=s0 b=s3+fixed b=t0 a=t1 z=t2"},
        {"ps_5_0", 0, "Buffer a; tbuffer q { float x; } " RETURN("a[0] + x"), "q=t0 a=t1"},
        {"ps_5_1", 0, "tbuffer q { float x; } Buffer a[2], b[3], c; " RETURN("a[1][0] + b[1][0] + c[0] + x"),
                "c=t0 b=t1*3 q=t4 a=t5*2"},
        {"ps_5_1", UNBOUNDED,
                "struct C { float a; }; Buffer a, b[]; ConstantBuffer<C> c[] : register(b1, space1); " RETURN(
                        "a[0] + b[0][0] + c[1].a"),
                "a=t0 b=t1*0 c=b1*4294967295@1"},
        /* Only used elements can clash. */
        {"ps_5_0", 0, "Buffer a[4] : register(t0), b : register(t2); " RETURN("a[1][0] + b[0]"),
                "a[1]=t1+fixed b=t2+fixed"},
        {"ps_5_0", 0, "Buffer a[4] : register(t0), b : register(t1); " RETURN("a[1][0] + b[0]"), "X4500"},
        {"ps_5_1", 0, "Buffer a[4] : register(t0), b : register(t2); " RETURN("a[1][0] + b[0]"), "X4610"},
        {"ps_5_1", UNBOUNDED, "Buffer a[], b; " RETURN("a[0][0] + b[0]"), "X4609"},
        {"ps_5_0", 0, "RWBuffer<float> a : register(u0); " RETURN("a[0]"), "X4509"},
        {"ps_5_0", 0, "Buffer a[129]; " RETURN("a[128][0]"), "X4565"},
        /* The forms of register(). */
        {"ps_5_0", 0, "Buffer a : register(vs, t1) : register(ps, t2); " RETURN("a[0]"), "a=t2+fixed"},
        {"ps_5_1", 0, "Buffer a : register(vs, t1) : register(ps, t2); " RETURN("a[0]"), "a=t1"},
        {"ps_5_0", 0, "Buffer a : register(t1) : register(ps, t2); " RETURN("a[0]"), "X4017"},
        {"ps_5_0", 0, "Buffer a : register(t1) : register(t2); " RETURN("0"), "X3115"},
        {"ps_5_0", 0, "Buffer a : register(qs, t1); " RETURN("0"), "X3089"},
        {"ps_5_0", 0, "Texture2D a : register(c1); " RETURN("0"), "X3530"},
        {"ps_5_0", 0, "Texture2D a : register(s1); " RETURN("a.Load(0)"), "a=t0"},
        {"ps_5_1", 0, "Texture2D a : register(s1); " RETURN("0"), "X3591"},
        {"ps_5_0", 0, "cbuffer q : register(t1) { float x; } " RETURN("0"), "X3530"},
        {"ps_4_0", 0, "struct S { Texture2D t; } a; " RETURN("0"), "X3090"},
        {"ps_4_0", 0, "Texture2DMS<float> a; " RETURN("a.Load(0, 0)"), "X4539"},
        {"ps_5_0", 0, "struct S { float4 v[200]; }; StructuredBuffer<S> a; " RETURN("a[0].v[1]"), "X4599"},
        {"cs_4_0", 0, "RWBuffer<float> a; [numthreads(1, 1, 1)] void main() { a[0] = 1; }", "X3666"},
        {"ps_5_0", 0,
                "struct S { Buffer t; float4 p : P; }; float4 main(S s, uniform Buffer u) : SV_Target { return "
                "s.t[0] + s.p + u[0]; }",
                "s.t=t0 $u=t1"},
};

int main(void)
{
    CHECK_EXAMPLES(slots, sum_up_bindings);
    return unit_report();
}
