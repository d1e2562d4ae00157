/* The variables of constant buffers. What is expected is what FXC gives. */

#include "summary.h"

#define RETURN(value) "float4 main() : SV_Target { return " value "; }"

static const struct example layouts[] = {
        {"ps_5_0", 0, "float a; float3 b; float2 c[2]; float d; double e; " RETURN("a"),
                "a:float@0 b:float3@4 c:float2@16 d:float@40 e:double@48"},
        {"ps_5_0", 0, "float a; min16float b; min16int c; min12int d; float e; " RETURN("a"),
                "a:float@0 b:min16float@16 c:min16int@20 d:min12int@32 e:float@48"},
        {"ps_5_0", 0, "float a; float b : register(c4); float c : register(c2); " RETURN("a"),
                "b:float@64 c:float@32 a:float@68"},
        /* An array of objects starts a register. */
        {"ps_5_0", 0, "float a; Buffer t[2]; float b; Buffer u[2] : register(t4); float c; " RETURN("a"),
                "a:float@0 b:float@16 c:float@20"},
        {"ps_5_0", 0, "struct S { float x; Buffer t[2]; } a; float b; " RETURN("b"), "a:S@0.x b:float@16"},
        {"ps_5_0", 0, "cbuffer q { float a; cbuffer r { float b; } float c; } " RETURN("a"), "a:float@0 c:float@4"},
        /* Padding is free to use. */
        {"ps_5_0", 0, "cbuffer q { float3x3 m : packoffset(c0); float z : packoffset(c0.w); } " RETURN("m._11 + z"),
                "m:float3x3@0 z:float@12"},
        {"ps_5_0", 0, "cbuffer q { float3x3 m : packoffset(c0); float z : packoffset(c1.z); } " RETURN("m._11 + z"),
                "X4019"},
        /* A default matrix is filled column by column. */
        {"ps_5_0", 0, "float2x3 a = {1, 2, 3, 4, 5, 6}; row_major float2x2 b = {1, 2, 3, 4}; " RETURN("a._11"),
                "a:float2x3@0={1,2,0,0,3,4,0,0,5,6} b:float2x2@48={1,3,0,0,2,4}"},
        {"ps_5_0", 0,
                "typedef float2 V; V a; vector<int, 2> b; unorm float4 c; uint d; struct { float x; } e; " RETURN(
                        "a.x"),
                "a:V@0 b:<anonymous>@8 c:<anonymous>@16 d:dword@32 e:<unnamed>@48.x"},
        {"ps_5_0", 0, "struct P { float p; }; struct D : P { float d; }; typedef D E; E a; " RETURN("a.d"),
                "a:E@0.$super.d"},
        {"ps_5_0", 0, "float a : register(c1), b : register(c1); " RETURN("a"), "X4019"},
        {"ps_5_0", 0, "cbuffer q { float a : packoffset(c1); float b; } " RETURN("a"), "X3530"},
        {"ps_5_0", 0, "cbuffer q { float2 a : packoffset(c1.w); } " RETURN("0"), "X3530"},
        {"ps_5_0", 0, "float a : packoffset(c1); " RETURN("a"), "X3091"},
        {"ps_5_0", 0, "cbuffer q { half a; } " RETURN("a"), "X3650"},
        {"ps_5_0", 0, "cbuffer q { float4 a[4097]; } " RETURN("a[0]"), "X4601"},
};

static void add_variable(struct summary *summary, const struct decant_variable *variable)
{
    add_words(summary, " %s:%s@%u", variable->name, variable->type->name, variable->offset);
    for (uint32_t i = 0; i < variable->type->member_count; ++i)
        add_words(summary, ".%s", variable->type->members[i].name);
    if (!variable->default_value)
        return;
    for (size_t i = 0; i < variable->size / 4; ++i)
        add_words(summary, "%s%g", i ? "," : "={", ((const float *)variable->default_value)[i]);
    add_words(summary, "}");
}

static void sum_up_variables(struct summary *summary, struct decant_bytes code, const struct decant_reflection *shader)
{
    (void)code;
    for (uint32_t i = 0; i < shader->buffers->variable_count; ++i)
        add_variable(summary, &shader->buffers->variables[i]);
}

int main(void)
{
    CHECK_EXAMPLES(layouts, sum_up_variables);
    return unit_report();
}
