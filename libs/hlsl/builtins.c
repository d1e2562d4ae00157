#include "hlsl/builtins.h"

#define INTRINSIC(name, signature, kind, op, imm, model) \
    { \
        name, signature, BUILTIN_##kind, GEN_OP_##op, imm, model, 0, 0 \
    }
#define SCALED(name, kind, op, factor) \
    { \
        name, "f* f*", BUILTIN_##kind, GEN_OP_##op, 0, 40, 0, factor \
    }
#define METHOD(name, signature, kind, op, imm, model, objects) \
    { \
        name, signature, BUILTIN_##kind, GEN_OP_##op, imm, model, objects, 0 \
    }

#define THREADS GEN_BARRIER_THREADS
#define SHARED GEN_BARRIER_SHARED
#define DEVICE GEN_BARRIER_DEVICE

#define OBJECT(name) (1u << ABI_##name)
#define DIMENSION(name) (1u << (BUILTIN_DIMENSION_SHIFT + ABI_##name))
#define FLAT (OBJECT(TEXTURE) | DIMENSION(2D) | DIMENSION(2D_ARRAY))
#define GATHERED (FLAT | DIMENSION(CUBE) | DIMENSION(CUBE_ARRAY))
#define COMPARED (GATHERED | DIMENSION(1D) | DIMENSION(1D_ARRAY))
#define SAMPLED (COMPARED | DIMENSION(3D))
#define FETCHED (FLAT | DIMENSION(BUFFER) | DIMENSION(1D) | DIMENSION(1D_ARRAY) | DIMENSION(3D))
#define MULTISAMPLED (OBJECT(TEXTURE) | DIMENSION(2DMS) | DIMENSION(2DMS_ARRAY))
#define ITEMS (OBJECT(RW_TEXTURE) | OBJECT(STRUCTURED) | OBJECT(RW_STRUCTURED) | (FETCHED & ~OBJECT(TEXTURE)))
#define RW_RAW OBJECT(RW_RAW)
#define RAW (OBJECT(RAW) | RW_RAW)
#define SIZED (SAMPLED | MULTISAMPLED | ITEMS | RAW | OBJECT(APPEND) | OBJECT(CONSUME))
#define STREAMS (OBJECT(POINT_STREAM) | OBJECT(LINE_STREAM) | OBJECT(TRIANGLE_STREAM))

/* Both tables are in the order of strcmp(). */
/* clang-format off */
static const struct builtin intrinsics[] = {
    INTRINSIC("AllMemoryBarrier", "--", DIRECT, BARRIER, SHARED | DEVICE, 40),
    INTRINSIC("AllMemoryBarrierWithGroupSync", "--", DIRECT, BARRIER, SHARED | DEVICE | THREADS, 40),
    INTRINSIC("CheckAccessFullyMapped", "b1 U1", DIRECT, IS_MAPPED, 0, 50),
    INTRINSIC("D3DCOLORtoUBYTE4", "I4 F4", COLOR_TO_BYTES, NOP, 0, 40),
    INTRINSIC("DeviceMemoryBarrier", "--", DIRECT, BARRIER, DEVICE, 40),
    INTRINSIC("DeviceMemoryBarrierWithGroupSync", "--", DIRECT, BARRIER, DEVICE | THREADS, 40),
    INTRINSIC("EvaluateAttributeAtSample", "fv fv U1", DIRECT, AT_SAMPLE, 0, 50),
    INTRINSIC("EvaluateAttributeCentroid", "fv fv", DIRECT, AT_CENTROID, 0, 50),
    INTRINSIC("EvaluateAttributeSnapped", "fv fv I2", DIRECT, AT_OFFSET, 0, 50),
    INTRINSIC("GetRenderTargetSampleCount", "U1", SAMPLE_QUERY, SAMPLE_COUNT, 0, 41),
    INTRINSIC("GetRenderTargetSamplePosition", "F2 I1", SAMPLE_QUERY, SAMPLE_POSITION, 0, 41),
    INTRINSIC("GroupMemoryBarrier", "--", DIRECT, BARRIER, SHARED, 40),
    INTRINSIC("GroupMemoryBarrierWithGroupSync", "--", DIRECT, BARRIER, SHARED | THREADS, 40),
    INTRINSIC("InterlockedAdd", "-- &- i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_ADD, 50),
    INTRINSIC("InterlockedAnd", "-- &- i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_AND, 50),
    INTRINSIC("InterlockedCompareExchange", "-- &- i1 i1 >i1", ATOMIC, NOP, GEN_ATOMIC_COMPARE_EXCHANGE, 50),
    INTRINSIC("InterlockedCompareStore", "-- &- i1 i1", ATOMIC, NOP, GEN_ATOMIC_COMPARE_EXCHANGE, 50),
    INTRINSIC("InterlockedExchange", "-- &- i1 >i1", ATOMIC, NOP, GEN_ATOMIC_EXCHANGE, 50),
    INTRINSIC("InterlockedMax", "-- &- i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_IMAX, 50),
    INTRINSIC("InterlockedMin", "-- &- i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_IMIN, 50),
    INTRINSIC("InterlockedOr", "-- &- i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_OR, 50),
    INTRINSIC("InterlockedXor", "-- &- i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_XOR, 50),
    INTRINSIC("NonUniformResourceIndex", "a* a*", NON_UNIFORM, NOP, 0, 40),
    INTRINSIC("Process2DQuadTessFactorsAvg", "-- F4 F2 >F4 >F2 >F2", TESS_FACTORS, FADD, 0, 50),
    INTRINSIC("Process2DQuadTessFactorsMax", "-- F4 F2 >F4 >F2 >F2", TESS_FACTORS, FMAX, 0, 50),
    INTRINSIC("Process2DQuadTessFactorsMin", "-- F4 F2 >F4 >F2 >F2", TESS_FACTORS, FMIN, 0, 50),
    INTRINSIC("ProcessIsolineTessFactors", "-- F1 F1 >F1 >F1", TESS_FACTORS, NOP, 0, 50),
    INTRINSIC("ProcessQuadTessFactorsAvg", "-- F4 F1 >F4 >F2 >F2", TESS_FACTORS, FADD, 0, 50),
    INTRINSIC("ProcessQuadTessFactorsMax", "-- F4 F1 >F4 >F2 >F2", TESS_FACTORS, FMAX, 0, 50),
    INTRINSIC("ProcessQuadTessFactorsMin", "-- F4 F1 >F4 >F2 >F2", TESS_FACTORS, FMIN, 0, 50),
    /* FXC has the average and the minimum of a triangle the wrong way round. */
    INTRINSIC("ProcessTriTessFactorsAvg", "-- F3 F1 >F3 >F1 >F1", TESS_FACTORS, FMIN, 0, 50),
    INTRINSIC("ProcessTriTessFactorsMax", "-- F3 F1 >F3 >F1 >F1", TESS_FACTORS, FMAX, 0, 50),
    INTRINSIC("ProcessTriTessFactorsMin", "-- F3 F1 >F3 >F1 >F1", TESS_FACTORS, FADD, 0, 50),
    INTRINSIC("abort", "--", DIRECT, ABORT, 0, 40),
    INTRINSIC("abs", "n* n*", ABS, NOP, 0, 40),
    INTRINSIC("acos", "f* f*", OP, FACOS, 0, 40),
    INTRINSIC("all", "b1 b*", REDUCE, AND, 0, 40),
    INTRINSIC("any", "b1 b*", REDUCE, OR, 0, 40),
    INTRINSIC("asdouble", "D* U* U*", OP, AS_DOUBLE, 0, 50),
    INTRINSIC("asfloat", "F* a*", REINTERPRET, NOP, 0, 40),
    INTRINSIC("asin", "f* f*", OP, FASIN, 0, 40),
    INTRINSIC("asint", "I* a*", REINTERPRET, NOP, 0, 40),
    INTRINSIC("asuint", "U* a*", REINTERPRET, NOP, 0, 40),
    INTRINSIC("asuint", "-- D* >U* >U*", SPLIT_DOUBLE, NOP, 0, 50),
    INTRINSIC("atan", "f* f*", ATAN, NOP, 0, 40),
    INTRINSIC("atan2", "f* f* f*", OP, FATAN2, 0, 40),
    INTRINSIC("ceil", "f* f*", OP, FCEIL, 0, 40),
    INTRINSIC("clamp", "n* n* n* n*", CLAMP, NOP, 0, 40),
    INTRINSIC("clip", "-- f*", CLIP, NOP, 0, 40),
    INTRINSIC("cos", "f* f*", OP, FCOS, 0, 40),
    INTRINSIC("cosh", "f* f*", HYPERBOLIC, FCOS, 0, 40),
    INTRINSIC("countbits", "U* U*", OP, COUNT_BITS, 0, 40),
    INTRINSIC("cross", "f3 f3 f3", CROSS, NOP, 0, 40),
    INTRINSIC("ddx", "f* f*", OP, DDX, 0, 40),
    INTRINSIC("ddx_coarse", "f* f*", OP, DDX, 0, 50),
    INTRINSIC("ddx_fine", "f* f*", OP, DDX_FINE, 0, 50),
    INTRINSIC("ddy", "f* f*", OP, DDY, 0, 40),
    INTRINSIC("ddy_coarse", "f* f*", OP, DDY, 0, 50),
    INTRINSIC("ddy_fine", "f* f*", OP, DDY_FINE, 0, 50),
    SCALED("degrees", SCALED_RESULT, NOP, 57.2957795f),
    INTRINSIC("determinant", "f1 f*", DETERMINANT, NOP, 0, 40),
    INTRINSIC("distance", "f1 fv fv", DISTANCE, NOP, 0, 40),
    INTRINSIC("dot", "n1 nv nv", DOT, NOP, 0, 40),
    INTRINSIC("dst", "n4 n4 n4", DST, NOP, 0, 40),
    INTRINSIC("errorf", "-- s-", MESSAGE, NOP, 1, 40),
    SCALED("exp", SCALED_ARGUMENT, FEXP2, 1.44269504f),
    INTRINSIC("exp2", "f* f*", OP, FEXP2, 0, 40),
    INTRINSIC("f16tof32", "F* U*", OP, H2F, 0, 40),
    INTRINSIC("f32tof16", "U* F*", OP, F2H, 0, 40),
    INTRINSIC("faceforward", "fv fv fv fv", FACE_FORWARD, NOP, 0, 40),
    INTRINSIC("firstbithigh", "U* i*", FIRST_BIT_HIGH, NOP, 0, 40),
    INTRINSIC("firstbitlow", "U* U*", OP, LOWEST_BIT, 0, 40),
    INTRINSIC("floor", "f* f*", OP, FFLOOR, 0, 40),
    INTRINSIC("fma", "r* r* r* r*", OP, FMAD, 0, 50),
    INTRINSIC("fmod", "f* f* f*", OP, FMOD, 0, 40),
    INTRINSIC("frac", "f* f*", OP, FFRAC, 0, 40),
    INTRINSIC("frexp", "f* f* >f*", FREXP, NOP, 0, 40),
    INTRINSIC("fwidth", "f* f*", FWIDTH, NOP, 0, 40),
    INTRINSIC("isfinite", "b* F*", CLASSIFY, ULT, 0, 40),
    INTRINSIC("isinf", "b* F*", CLASSIFY, IEQ, 0, 40),
    INTRINSIC("isnan", "b* F*", CLASSIFY, FNE, 0, 40),
    INTRINSIC("ldexp", "f* f* f*", LDEXP, NOP, 0, 40),
    INTRINSIC("length", "f1 fv", LENGTH, NOP, 0, 40),
    INTRINSIC("lerp", "f* f* f* f*", LERP, NOP, 0, 40),
    INTRINSIC("lit", "f4 f0 f0 f0", LIT, NOP, 0, 40),
    SCALED("log", SCALED_RESULT, FLOG2, 0.693147181f),
    SCALED("log10", SCALED_RESULT, FLOG2, 0.301029996f),
    INTRINSIC("log2", "f* f*", OP, FLOG2, 0, 40),
    INTRINSIC("mad", "n* n* n* n*", MAD, NOP, 0, 40),
    INTRINSIC("max", "n* n* n*", EXTREME, FMAX, 0, 40),
    INTRINSIC("min", "n* n* n*", EXTREME, FMIN, 0, 40),
    INTRINSIC("modf", "f* f* >f*", MODF, NOP, 0, 40),
    INTRINSIC("msad4", "U4 U1 U2 U4", MSAD, NOP, 0, 50),
    INTRINSIC("mul", "n- n- n-", MUL, NOP, 0, 40),
    INTRINSIC("noise", "f1 fv", NOISE, NOP, 0, 40),
    INTRINSIC("normalize", "fv fv", NORMALIZE, NOP, 0, 40),
    INTRINSIC("pow", "f* f* f*", OP, FPOW, 0, 40),
    INTRINSIC("printf", "-- s-", MESSAGE, NOP, 0, 40),
    SCALED("radians", SCALED_RESULT, NOP, 0.0174532925f),
    INTRINSIC("rcp", "r* r*", OP, FRCP, 0, 40),
    INTRINSIC("reflect", "fv fv fv", REFLECT, NOP, 0, 40),
    INTRINSIC("refract", "fv fv fv f1", REFRACT, NOP, 0, 40),
    INTRINSIC("reversebits", "U* U*", OP, REVERSE_BITS, 0, 40),
    INTRINSIC("round", "f* f*", OP, FROUND, 0, 40),
    INTRINSIC("rsqrt", "f* f*", OP, FRSQ, 0, 40),
    INTRINSIC("saturate", "r* r*", OP, FSAT, 0, 40),
    INTRINSIC("sign", "I* n*", SIGN, NOP, 0, 40),
    INTRINSIC("sin", "f* f*", OP, FSIN, 0, 40),
    INTRINSIC("sincos", "-- f* >f* >f*", SINCOS, NOP, 0, 40),
    INTRINSIC("sinh", "f* f*", HYPERBOLIC, FSIN, 0, 40),
    INTRINSIC("smoothstep", "f* f* f* f*", SMOOTHSTEP, NOP, 0, 40),
    INTRINSIC("source_mark", "--", SOURCE_MARK, NOP, 0, 40),
    INTRINSIC("sqrt", "f* f*", OP, FSQRT, 0, 40),
    INTRINSIC("step", "f* f* f*", STEP, NOP, 0, 40),
    INTRINSIC("tan", "f* f*", TAN, NOP, 0, 40),
    INTRINSIC("tanh", "f* f*", HYPERBOLIC, FDIV, 0, 40),
    INTRINSIC("tex1D", "F4 S- F1", OLD_SAMPLE, SAMPLE, ABI_2D, 40),
    INTRINSIC("tex1D", "F4 S- F1 F1 F1", OLD_SAMPLE, SAMPLE_GRAD, ABI_2D, 40),
    INTRINSIC("tex1Dbias", "F4 S- F4", OLD_SAMPLE, SAMPLE_BIAS, ABI_2D, 40),
    INTRINSIC("tex1Dgrad", "F4 S- F1 F1 F1", OLD_SAMPLE, SAMPLE_GRAD, ABI_2D, 40),
    INTRINSIC("tex1Dlod", "F4 S- F4", OLD_SAMPLE, SAMPLE_LEVEL, ABI_2D, 40),
    INTRINSIC("tex1Dproj", "F4 S- F4", OLD_PROJECT, SAMPLE, ABI_2D, 40),
    INTRINSIC("tex2D", "F4 S- F2", OLD_SAMPLE, SAMPLE, ABI_2D, 40),
    INTRINSIC("tex2D", "F4 S- F2 F2 F2", OLD_SAMPLE, SAMPLE_GRAD, ABI_2D, 40),
    INTRINSIC("tex2Dbias", "F4 S- F4", OLD_SAMPLE, SAMPLE_BIAS, ABI_2D, 40),
    INTRINSIC("tex2Dgrad", "F4 S- F2 F2 F2", OLD_SAMPLE, SAMPLE_GRAD, ABI_2D, 40),
    INTRINSIC("tex2Dlod", "F4 S- F4", OLD_SAMPLE, SAMPLE_LEVEL, ABI_2D, 40),
    INTRINSIC("tex2Dproj", "F4 S- F4", OLD_PROJECT, SAMPLE, ABI_2D, 40),
    INTRINSIC("tex3D", "F4 S- F3", OLD_SAMPLE, SAMPLE, ABI_3D, 40),
    INTRINSIC("tex3D", "F4 S- F3 F3 F3", OLD_SAMPLE, SAMPLE_GRAD, ABI_3D, 40),
    INTRINSIC("tex3Dbias", "F4 S- F4", OLD_SAMPLE, SAMPLE_BIAS, ABI_3D, 40),
    INTRINSIC("tex3Dgrad", "F4 S- F3 F3 F3", OLD_SAMPLE, SAMPLE_GRAD, ABI_3D, 40),
    INTRINSIC("tex3Dlod", "F4 S- F4", OLD_SAMPLE, SAMPLE_LEVEL, ABI_3D, 40),
    INTRINSIC("tex3Dproj", "F4 S- F4", OLD_PROJECT, SAMPLE, ABI_3D, 40),
    INTRINSIC("texCUBE", "F4 S- F3", OLD_SAMPLE, SAMPLE, ABI_CUBE, 40),
    INTRINSIC("texCUBE", "F4 S- F3 F3 F3", OLD_SAMPLE, SAMPLE_GRAD, ABI_CUBE, 40),
    INTRINSIC("texCUBEbias", "F4 S- F4", OLD_SAMPLE, SAMPLE_BIAS, ABI_CUBE, 40),
    INTRINSIC("texCUBEgrad", "F4 S- F3 F3 F3", OLD_SAMPLE, SAMPLE_GRAD, ABI_CUBE, 40),
    INTRINSIC("texCUBElod", "F4 S- F4", OLD_SAMPLE, SAMPLE_LEVEL, ABI_CUBE, 40),
    INTRINSIC("texCUBEproj", "F4 S- F4", OLD_PROJECT, SAMPLE, ABI_CUBE, 40),
    INTRINSIC("transpose", "a- a-", TRANSPOSE, NOP, 0, 40),
    INTRINSIC("trunc", "f* f*", OP, FTRUNC, 0, 40),
};

static const struct builtin methods[] = {
    METHOD("Append", "-- e-", APPEND, NOP, 0, 40, OBJECT(APPEND) | STREAMS),
    METHOD("CalculateLevelOfDetail", "F1 S- Fg", SAMPLE, LEVEL, 0, 41, SAMPLED),
    METHOD("CalculateLevelOfDetailUnclamped", "F1 S- Fg", SAMPLE, LEVEL, 1, 41, SAMPLED),
    METHOD("Consume", "e-", CONSUME, NOP, 0, 50, OBJECT(CONSUME)),
    METHOD("DecrementCounter", "U1", DIRECT, COUNTER, 1, 50, OBJECT(RW_STRUCTURED)),
    METHOD("Gather", "e4 S- Fc ?Io >U1", SAMPLE, GATHER, 0, 41, GATHERED),
    METHOD("GatherAlpha", "e4 S- Fc ?Io >U1", SAMPLE, GATHER, 3, 50, GATHERED),
    METHOD("GatherAlpha", "e4 S- Fc Io Io Io Io ?>U1", GATHER_FOUR, GATHER, 3, 50, FLAT),
    METHOD("GatherBlue", "e4 S- Fc ?Io >U1", SAMPLE, GATHER, 2, 50, GATHERED),
    METHOD("GatherBlue", "e4 S- Fc Io Io Io Io ?>U1", GATHER_FOUR, GATHER, 2, 50, FLAT),
    METHOD("GatherCmp", "e4 C- Fc F1 ?Io >U1", SAMPLE, GATHER_COMPARE, 0, 50, GATHERED),
    METHOD("GatherCmpAlpha", "e4 C- Fc F1 ?Io >U1", SAMPLE, GATHER_COMPARE, 3, 50, GATHERED),
    METHOD("GatherCmpAlpha", "e4 C- Fc F1 Io Io Io Io ?>U1", GATHER_FOUR, GATHER_COMPARE, 3, 50, FLAT),
    METHOD("GatherCmpBlue", "e4 C- Fc F1 ?Io >U1", SAMPLE, GATHER_COMPARE, 2, 50, GATHERED),
    METHOD("GatherCmpBlue", "e4 C- Fc F1 Io Io Io Io ?>U1", GATHER_FOUR, GATHER_COMPARE, 2, 50, FLAT),
    METHOD("GatherCmpGreen", "e4 C- Fc F1 ?Io >U1", SAMPLE, GATHER_COMPARE, 1, 50, GATHERED),
    METHOD("GatherCmpGreen", "e4 C- Fc F1 Io Io Io Io ?>U1", GATHER_FOUR, GATHER_COMPARE, 1, 50, FLAT),
    METHOD("GatherCmpRed", "e4 C- Fc F1 ?Io >U1", SAMPLE, GATHER_COMPARE, 0, 50, GATHERED),
    METHOD("GatherCmpRed", "e4 C- Fc F1 Io Io Io Io ?>U1", GATHER_FOUR, GATHER_COMPARE, 0, 50, FLAT),
    METHOD("GatherGreen", "e4 S- Fc ?Io >U1", SAMPLE, GATHER, 1, 50, GATHERED),
    METHOD("GatherGreen", "e4 S- Fc Io Io Io Io ?>U1", GATHER_FOUR, GATHER, 1, 50, FLAT),
    METHOD("GatherRed", "e4 S- Fc ?Io >U1", SAMPLE, GATHER, 0, 41, GATHERED),
    METHOD("GatherRed", "e4 S- Fc Io Io Io Io ?>U1", GATHER_FOUR, GATHER, 0, 50, FLAT),
    METHOD("GetDimensions", "--", DIMENSIONS, NOP, 0, 40, SIZED),
    METHOD("GetSamplePosition", "F2 I1", SAMPLE_QUERY, SAMPLE_POSITION, 0, 41, MULTISAMPLED),
    METHOD("IncrementCounter", "U1", DIRECT, COUNTER, 0, 50, OBJECT(RW_STRUCTURED)),
    METHOD("InterlockedAdd", "-- U1 i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_ADD, 50, RW_RAW),
    METHOD("InterlockedAnd", "-- U1 i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_AND, 50, RW_RAW),
    METHOD("InterlockedCompareExchange", "-- U1 i1 i1 >i1", ATOMIC, NOP, GEN_ATOMIC_COMPARE_EXCHANGE, 50, RW_RAW),
    METHOD("InterlockedCompareStore", "-- U1 i1 i1", ATOMIC, NOP, GEN_ATOMIC_COMPARE_EXCHANGE, 50, RW_RAW),
    METHOD("InterlockedExchange", "-- U1 i1 >i1", ATOMIC, NOP, GEN_ATOMIC_EXCHANGE, 50, RW_RAW),
    METHOD("InterlockedMax", "-- U1 i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_IMAX, 50, RW_RAW),
    METHOD("InterlockedMin", "-- U1 i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_IMIN, 50, RW_RAW),
    METHOD("InterlockedOr", "-- U1 i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_OR, 50, RW_RAW),
    METHOD("InterlockedXor", "-- U1 i1 ?>i1", ATOMIC, NOP, GEN_ATOMIC_XOR, 50, RW_RAW),
    METHOD("Load", "e- Il ?Io >U1", SAMPLE, FETCH, 0, 40, FETCHED),
    METHOD("Load", "e- Ic I1 ?Io >U1", SAMPLE, FETCH, 0, 40, MULTISAMPLED),
    METHOD("Load", "e- Ic ?>U1", LOAD, NOP, 0, 40, ITEMS),
    METHOD("Load", "U1 U1 ?>U1", LOAD, NOP, 0, 40, RAW),
    METHOD("Load2", "U2 U1 ?>U1", LOAD, NOP, 0, 40, RAW),
    METHOD("Load3", "U3 U1 ?>U1", LOAD, NOP, 0, 40, RAW),
    METHOD("Load4", "U4 U1 ?>U1", LOAD, NOP, 0, 40, RAW),
    METHOD("RestartStrip", "--", DIRECT, CUT, 0, 40, STREAMS),
    METHOD("Sample", "e- S- Fc ?Io F1 >U1", SAMPLE, SAMPLE, 0, 40, SAMPLED),
    METHOD("SampleBias", "e- S- Fc F1 ?Io F1 >U1", SAMPLE, SAMPLE_BIAS, 0, 40, SAMPLED),
    METHOD("SampleCmp", "F1 C- Fc F1 ?Io F1 >U1", SAMPLE, COMPARE, 0, 40, COMPARED),
    METHOD("SampleCmpLevelZero", "F1 C- Fc F1 ?Io >U1", SAMPLE, COMPARE_LEVEL0, 0, 40, COMPARED),
    METHOD("SampleGrad", "e- S- Fc Fg Fg ?Io F1 >U1", SAMPLE, SAMPLE_GRAD, 0, 40, SAMPLED),
    METHOD("SampleLevel", "e- S- Fc F1 ?Io >U1", SAMPLE, SAMPLE_LEVEL, 0, 40, SAMPLED),
    METHOD("Store", "-- U1 U1", STORE, NOP, 0, 40, RW_RAW),
    METHOD("Store2", "-- U1 U2", STORE, NOP, 0, 40, RW_RAW),
    METHOD("Store3", "-- U1 U3", STORE, NOP, 0, 40, RW_RAW),
    METHOD("Store4", "-- U1 U4", STORE, NOP, 0, 40, RW_RAW),
};
/* clang-format on */

static const struct builtin *find(const struct builtin *table, uint32_t size, const char *name, uint32_t *count)
{
    uint32_t low = 0, high = size;

    while (low < high)
    {
        uint32_t middle = (low + high) / 2;

        if (compare_names(table[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (*count = 0; low + *count < size && !compare_names(table[low + *count].name, name);)
        ++*count;
    return &table[low];
}

const struct builtin *find_intrinsic(const char *name, uint32_t *count)
{
    return find(intrinsics, COUNT_OF(intrinsics), name, count);
}

const struct builtin *find_method(const char *name, uint32_t *count)
{
    return find(methods, COUNT_OF(methods), name, count);
}
