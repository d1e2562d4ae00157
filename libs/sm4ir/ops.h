/* Every opcode of shader models 4.0 to 5.1. */

#ifndef SM4IR_OPS_H
#define SM4IR_OPS_H

#include "base/util.h"

enum sm4_op_property
{
    SM4_DECLARES = 1 << 0, /* Not executed. */
    SM4_PHASE = 1 << 1, /* Starts a part of a hull shader. */
    SM4_TESTS = 1 << 2, /* Has a _z and an _nz form. */
    SM4_OPENS = 1 << 3,
    SM4_CLOSES = 1 << 4,
    SM4_TILED = 1 << 5, /* Needs tiled resources. */
    SM4_BINDS = 1 << 6, /* Declares a constant buffer, sampler, resource or UAV. */

    /* Which sources a listing shows as converted to the destination's minimum precision. */
    SM4_CONVERTS_FIRST = 1 << 7,
    SM4_CONVERTS_OTHERS = 1 << 8,
    SM4_CONVERTS = SM4_CONVERTS_FIRST | SM4_CONVERTS_OTHERS,

    SM4_LISTS_INTEGERS = 1 << 9, /* FXC lists its literals as integers although it takes floats. */
};

/* Which of the statistics an instruction adds to. */
enum sm4_op_class
{
    SM4_CLASS_NONE,
    SM4_CLASS_PORT,
    SM4_CLASS_FLOAT,
    SM4_CLASS_INT,
    SM4_CLASS_UINT,
    SM4_CLASS_STATIC_FLOW,
    SM4_CLASS_DYNAMIC_FLOW,
    SM4_CLASS_ARRAY,
    SM4_CLASS_CUT,
    SM4_CLASS_EMIT,
    SM4_CLASS_SAMPLE,
    SM4_CLASS_LOAD,
    SM4_CLASS_SAMPLE_COMPARE,
    SM4_CLASS_SAMPLE_BIAS,
    SM4_CLASS_SAMPLE_GRADIENT,
    SM4_CLASS_MOV,
    SM4_CLASS_MOVC,
    SM4_CLASS_CONVERSION,
    SM4_CLASS_ROUNDING, /* Both a float instruction and a conversion. */
    SM4_CLASS_GATHER,
    SM4_CLASS_LOD,
    SM4_CLASS_BARRIER,
    SM4_CLASS_ATOMIC,
    SM4_CLASS_STORE,
    SM4_CLASS_COUNT,
};

/* OP(name, opcode, mnemonic, operands, fewest words, class, properties)
 *
 * An operand is one letter, a capital for a destination: f float, d double, i int, u uint, b bits, x any type,
 * r a register that holds no value (a resource, sampler, stream or label, or whatever a declaration names). */
/* clang-format off */
#define SM4_OPS(OP) \
    OP(ADD, 0, "add", "Fff", 0, FLOAT, SM4_CONVERTS) \
    OP(AND, 1, "and", "Bbb", 0, UINT, SM4_CONVERTS) \
    OP(BREAK, 2, "break", "", 0, STATIC_FLOW, 0) \
    OP(BREAKC, 3, "breakc", "b", 0, DYNAMIC_FLOW, SM4_TESTS) \
    OP(CALL, 4, "call", "r", 0, STATIC_FLOW, 0) \
    OP(CALLC, 5, "callc", "br", 0, DYNAMIC_FLOW, SM4_TESTS) \
    OP(CASE, 6, "case", "b", 0, NONE, 0) \
    OP(CONTINUE, 7, "continue", "", 0, STATIC_FLOW, 0) \
    OP(CONTINUEC, 8, "continuec", "b", 0, DYNAMIC_FLOW, SM4_TESTS) \
    OP(CUT, 9, "cut", "", 0, CUT, 0) \
    OP(DEFAULT, 10, "default", "", 0, NONE, 0) \
    OP(DERIV_RTX, 11, "deriv_rtx", "Ff", 0, FLOAT, SM4_CONVERTS) \
    OP(DERIV_RTY, 12, "deriv_rty", "Ff", 0, FLOAT, SM4_CONVERTS) \
    OP(DISCARD, 13, "discard", "b", 0, NONE, SM4_TESTS) \
    OP(DIV, 14, "div", "Fff", 0, FLOAT, SM4_CONVERTS) \
    OP(DP2, 15, "dp2", "Fff", 0, FLOAT, SM4_CONVERTS) \
    OP(DP3, 16, "dp3", "Fff", 0, FLOAT, SM4_CONVERTS) \
    OP(DP4, 17, "dp4", "Fff", 0, FLOAT, SM4_CONVERTS) \
    OP(ELSE, 18, "else", "", 0, STATIC_FLOW, SM4_CLOSES | SM4_OPENS) \
    OP(EMIT, 19, "emit", "", 0, EMIT, 0) \
    OP(EMIT_THEN_CUT, 20, "emit_then_cut", "", 0, EMIT, 0) \
    OP(ENDIF, 21, "endif", "", 0, NONE, SM4_CLOSES) \
    OP(ENDLOOP, 22, "endloop", "", 0, NONE, SM4_CLOSES) \
    OP(ENDSWITCH, 23, "endswitch", "", 0, NONE, SM4_CLOSES) \
    OP(EQ, 24, "eq", "Bff", 0, FLOAT, 0) \
    OP(EXP, 25, "exp", "Ff", 0, FLOAT, SM4_CONVERTS) \
    OP(FRC, 26, "frc", "Ff", 0, ROUNDING, SM4_CONVERTS) \
    OP(FTOI, 27, "ftoi", "If", 0, CONVERSION, 0) \
    OP(FTOU, 28, "ftou", "Uf", 0, CONVERSION, 0) \
    OP(GE, 29, "ge", "Bff", 0, FLOAT, 0) \
    OP(IADD, 30, "iadd", "Iii", 0, INT, SM4_CONVERTS) \
    OP(IF, 31, "if", "b", 0, DYNAMIC_FLOW, SM4_TESTS | SM4_OPENS) \
    OP(IEQ, 32, "ieq", "Bii", 0, INT, 0) \
    OP(IGE, 33, "ige", "Bii", 0, INT, 0) \
    OP(ILT, 34, "ilt", "Bii", 0, INT, 0) \
    OP(IMAD, 35, "imad", "Iiii", 0, INT, SM4_CONVERTS) \
    OP(IMAX, 36, "imax", "Iii", 0, INT, SM4_CONVERTS) \
    OP(IMIN, 37, "imin", "Iii", 0, INT, SM4_CONVERTS) \
    OP(IMUL, 38, "imul", "IIii", 0, INT, SM4_CONVERTS) \
    OP(INE, 39, "ine", "Bii", 0, INT, 0) \
    OP(INEG, 40, "ineg", "Ii", 0, INT, SM4_CONVERTS) \
    OP(ISHL, 41, "ishl", "Iii", 0, INT, SM4_CONVERTS_FIRST) \
    OP(ISHR, 42, "ishr", "Iii", 0, INT, SM4_CONVERTS_FIRST) \
    OP(ITOF, 43, "itof", "Fi", 0, CONVERSION, 0) \
    OP(LABEL, 44, "label", "r", 0, NONE, 0) \
    OP(LD, 45, "ld", "Xir", 0, LOAD, 0) \
    OP(LD_MS, 46, "ldms", "Xiri", 0, LOAD, 0) \
    OP(LOG, 47, "log", "Ff", 0, FLOAT, SM4_CONVERTS) \
    OP(LOOP, 48, "loop", "", 0, NONE, SM4_OPENS) \
    OP(LT, 49, "lt", "Bff", 0, FLOAT, 0) \
    OP(MAD, 50, "mad", "Ffff", 0, FLOAT, SM4_CONVERTS) \
    OP(MIN, 51, "min", "Fff", 0, FLOAT, SM4_CONVERTS) \
    OP(MAX, 52, "max", "Fff", 0, FLOAT, SM4_CONVERTS) \
    OP(CUSTOM_DATA, 53, "customdata", "", 0, NONE, SM4_DECLARES) \
    OP(MOV, 54, "mov", "Xx", 0, MOV, SM4_CONVERTS) \
    OP(MOVC, 55, "movc", "Xbxx", 0, MOVC, SM4_CONVERTS_OTHERS) \
    OP(MUL, 56, "mul", "Fff", 0, FLOAT, SM4_CONVERTS) \
    OP(NE, 57, "ne", "Bff", 0, FLOAT, 0) \
    OP(NOP, 58, "nop", "", 0, NONE, 0) \
    OP(NOT, 59, "not", "Bb", 0, UINT, SM4_CONVERTS) \
    OP(OR, 60, "or", "Bbb", 0, UINT, SM4_CONVERTS) \
    OP(RESINFO, 61, "resinfo", "Xur", 0, NONE, 0) \
    OP(RET, 62, "ret", "", 0, STATIC_FLOW, 0) \
    OP(RETC, 63, "retc", "b", 0, DYNAMIC_FLOW, SM4_TESTS) \
    OP(ROUND_NE, 64, "round_ne", "Ff", 0, ROUNDING, SM4_CONVERTS) \
    OP(ROUND_NI, 65, "round_ni", "Ff", 0, ROUNDING, SM4_CONVERTS) \
    OP(ROUND_PI, 66, "round_pi", "Ff", 0, ROUNDING, SM4_CONVERTS) \
    OP(ROUND_Z, 67, "round_z", "Ff", 0, ROUNDING, SM4_CONVERTS) \
    OP(RSQ, 68, "rsq", "Ff", 0, FLOAT, SM4_CONVERTS) \
    OP(SAMPLE, 69, "sample", "Ffrr", 0, SAMPLE, 0) \
    OP(SAMPLE_C, 70, "sample_c", "Ffrrf", 0, SAMPLE_COMPARE, 0) \
    OP(SAMPLE_C_LZ, 71, "sample_c_lz", "Ffrrf", 0, SAMPLE_COMPARE, 0) \
    OP(SAMPLE_L, 72, "sample_l", "Ffrrf", 0, LOAD, 0) \
    OP(SAMPLE_D, 73, "sample_d", "Ffrrff", 0, SAMPLE_GRADIENT, 0) \
    OP(SAMPLE_B, 74, "sample_b", "Ffrrf", 0, SAMPLE_BIAS, 0) \
    OP(SQRT, 75, "sqrt", "Ff", 0, FLOAT, SM4_CONVERTS) \
    OP(SWITCH, 76, "switch", "b", 0, DYNAMIC_FLOW, SM4_OPENS) \
    OP(SINCOS, 77, "sincos", "FFf", 0, FLOAT, SM4_CONVERTS) \
    OP(UDIV, 78, "udiv", "UUuu", 0, UINT, SM4_CONVERTS) \
    OP(ULT, 79, "ult", "Buu", 0, UINT, 0) \
    OP(UGE, 80, "uge", "Buu", 0, UINT, 0) \
    OP(UMUL, 81, "umul", "UUuu", 0, UINT, SM4_CONVERTS) \
    OP(UMAD, 82, "umad", "Uuuu", 0, UINT, SM4_CONVERTS) \
    OP(UMAX, 83, "umax", "Uuu", 0, UINT, SM4_CONVERTS) \
    OP(UMIN, 84, "umin", "Uuu", 0, UINT, SM4_CONVERTS) \
    OP(USHR, 85, "ushr", "Uuu", 0, UINT, SM4_CONVERTS_FIRST) \
    OP(UTOF, 86, "utof", "Fu", 0, CONVERSION, 0) \
    OP(XOR, 87, "xor", "Bbb", 0, UINT, SM4_CONVERTS) \
    OP(DCL_RESOURCE, 88, "dcl_resource", "R", 1, NONE, SM4_DECLARES | SM4_BINDS) \
    OP(DCL_CONSTANT_BUFFER, 89, "dcl_constantbuffer", "R", 0, NONE, SM4_DECLARES | SM4_BINDS) \
    OP(DCL_SAMPLER, 90, "dcl_sampler", "R", 0, NONE, SM4_DECLARES | SM4_BINDS) \
    OP(DCL_INDEX_RANGE, 91, "dcl_indexrange", "R", 1, NONE, SM4_DECLARES) \
    OP(DCL_OUTPUT_TOPOLOGY, 92, "dcl_outputtopology", "", 0, NONE, SM4_DECLARES) \
    OP(DCL_INPUT_PRIMITIVE, 93, "dcl_inputprimitive", "", 0, NONE, SM4_DECLARES) \
    OP(DCL_MAX_OUTPUT_VERTICES, 94, "dcl_maxout", "", 1, NONE, SM4_DECLARES) \
    OP(DCL_INPUT, 95, "dcl_input", "R", 0, PORT, SM4_DECLARES) \
    OP(DCL_INPUT_SGV, 96, "dcl_input_sgv", "R", 1, PORT, SM4_DECLARES) \
    OP(DCL_INPUT_SIV, 97, "dcl_input_siv", "R", 1, PORT, SM4_DECLARES) \
    OP(DCL_INPUT_PS, 98, "dcl_input_ps", "R", 0, PORT, SM4_DECLARES) \
    OP(DCL_INPUT_PS_SGV, 99, "dcl_input_ps_sgv", "R", 1, PORT, SM4_DECLARES) \
    OP(DCL_INPUT_PS_SIV, 100, "dcl_input_ps_siv", "R", 1, PORT, SM4_DECLARES) \
    OP(DCL_OUTPUT, 101, "dcl_output", "R", 0, PORT, SM4_DECLARES) \
    OP(DCL_OUTPUT_SGV, 102, "dcl_output_sgv", "R", 1, PORT, SM4_DECLARES) \
    OP(DCL_OUTPUT_SIV, 103, "dcl_output_siv", "R", 1, PORT, SM4_DECLARES) \
    OP(DCL_TEMPS, 104, "dcl_temps", "", 1, NONE, SM4_DECLARES) \
    OP(DCL_INDEXABLE_TEMP, 105, "dcl_indexableTemp", "", 3, NONE, SM4_DECLARES) \
    OP(DCL_GLOBAL_FLAGS, 106, "dcl_globalFlags", "", 0, NONE, SM4_DECLARES) \
    OP(LOD, 108, "lod", "Ffrr", 0, LOD, SM4_LISTS_INTEGERS) \
    OP(GATHER4, 109, "gather4", "Xfrr", 0, GATHER, 0) \
    OP(SAMPLE_POS, 110, "samplepos", "Fru", 0, NONE, 0) \
    OP(SAMPLE_INFO, 111, "sampleinfo", "Xr", 0, NONE, 0) \
    OP(HS_DECLS, 113, "hs_decls", "", 0, NONE, SM4_DECLARES | SM4_PHASE) \
    OP(HS_CONTROL_POINT_PHASE, 114, "hs_control_point_phase", "", 0, NONE, SM4_DECLARES | SM4_PHASE) \
    OP(HS_FORK_PHASE, 115, "hs_fork_phase", "", 0, NONE, SM4_DECLARES | SM4_PHASE) \
    OP(HS_JOIN_PHASE, 116, "hs_join_phase", "", 0, NONE, SM4_DECLARES | SM4_PHASE) \
    OP(EMIT_STREAM, 117, "emit_stream", "r", 0, EMIT, 0) \
    OP(CUT_STREAM, 118, "cut_stream", "r", 0, CUT, 0) \
    OP(EMIT_THEN_CUT_STREAM, 119, "emit_then_cut_stream", "r", 0, EMIT, 0) \
    OP(FCALL, 120, "fcall", "r", 1, NONE, 0) \
    OP(BUFINFO, 121, "bufinfo", "Ur", 0, NONE, 0) \
    OP(DERIV_RTX_COARSE, 122, "deriv_rtx_coarse", "Ff", 0, FLOAT, SM4_CONVERTS | SM4_LISTS_INTEGERS) \
    OP(DERIV_RTX_FINE, 123, "deriv_rtx_fine", "Ff", 0, FLOAT, SM4_CONVERTS | SM4_LISTS_INTEGERS) \
    OP(DERIV_RTY_COARSE, 124, "deriv_rty_coarse", "Ff", 0, FLOAT, SM4_CONVERTS | SM4_LISTS_INTEGERS) \
    OP(DERIV_RTY_FINE, 125, "deriv_rty_fine", "Ff", 0, FLOAT, SM4_CONVERTS | SM4_LISTS_INTEGERS) \
    OP(GATHER4_C, 126, "gather4_c", "Ffrrf", 0, NONE, 0) \
    OP(GATHER4_PO, 127, "gather4_po", "Xfirr", 0, GATHER, SM4_LISTS_INTEGERS) \
    OP(GATHER4_PO_C, 128, "gather4_po_c", "Ffirrf", 0, NONE, SM4_LISTS_INTEGERS) \
    OP(RCP, 129, "rcp", "Ff", 0, NONE, SM4_CONVERTS | SM4_LISTS_INTEGERS) \
    OP(F32TOF16, 130, "f32tof16", "Uf", 0, NONE, 0) \
    OP(F16TOF32, 131, "f16tof32", "Fu", 0, NONE, 0) \
    OP(UADDC, 132, "uaddc", "UUuu", 0, NONE, SM4_CONVERTS) \
    OP(USUBB, 133, "usubb", "UUuu", 0, NONE, SM4_CONVERTS) \
    OP(COUNTBITS, 134, "countbits", "Ub", 0, NONE, SM4_CONVERTS) \
    OP(FIRSTBIT_HI, 135, "firstbit_hi", "Ub", 0, NONE, SM4_CONVERTS) \
    OP(FIRSTBIT_LO, 136, "firstbit_lo", "Ub", 0, NONE, SM4_CONVERTS) \
    OP(FIRSTBIT_SHI, 137, "firstbit_shi", "Ub", 0, NONE, SM4_CONVERTS) \
    OP(UBFE, 138, "ubfe", "Ubbb", 0, NONE, SM4_CONVERTS_FIRST) \
    OP(IBFE, 139, "ibfe", "Ibbb", 0, NONE, SM4_CONVERTS_FIRST) \
    OP(BFI, 140, "bfi", "Bbbbb", 0, NONE, SM4_CONVERTS_FIRST) \
    OP(BFREV, 141, "bfrev", "Bb", 0, NONE, SM4_CONVERTS) \
    OP(SWAPC, 142, "swapc", "XXbxx", 0, NONE, 0) \
    OP(DCL_STREAM, 143, "dcl_stream", "R", 0, NONE, SM4_DECLARES) \
    OP(DCL_FUNCTION_BODY, 144, "dcl_function_body", "", 1, NONE, SM4_DECLARES) \
    OP(DCL_FUNCTION_TABLE, 145, "dcl_function_table", "", 2, NONE, SM4_DECLARES) \
    OP(DCL_INTERFACE, 146, "dcl_interface", "", 3, NONE, SM4_DECLARES) \
    OP(DCL_INPUT_CONTROL_POINTS, 147, "dcl_input_control_point_count", "", 0, NONE, SM4_DECLARES) \
    OP(DCL_OUTPUT_CONTROL_POINTS, 148, "dcl_output_control_point_count", "", 0, NONE, SM4_DECLARES) \
    OP(DCL_TESS_DOMAIN, 149, "dcl_tessellator_domain", "", 0, NONE, SM4_DECLARES) \
    OP(DCL_TESS_PARTITIONING, 150, "dcl_tessellator_partitioning", "", 0, NONE, SM4_DECLARES) \
    OP(DCL_TESS_OUTPUT, 151, "dcl_tessellator_output_primitive", "", 0, NONE, SM4_DECLARES) \
    OP(DCL_MAX_TESS_FACTOR, 152, "dcl_hs_max_tessfactor", "", 1, NONE, SM4_DECLARES) \
    OP(DCL_FORK_INSTANCES, 153, "dcl_hs_fork_phase_instance_count", "", 1, NONE, SM4_DECLARES) \
    OP(DCL_JOIN_INSTANCES, 154, "dcl_hs_join_phase_instance_count", "", 1, NONE, SM4_DECLARES) \
    OP(DCL_THREAD_GROUP, 155, "dcl_thread_group", "", 3, NONE, SM4_DECLARES) \
    OP(DCL_UAV_TYPED, 156, "dcl_uav_typed", "R", 1, NONE, SM4_DECLARES | SM4_BINDS) \
    OP(DCL_UAV_RAW, 157, "dcl_uav_raw", "R", 0, NONE, SM4_DECLARES | SM4_BINDS) \
    OP(DCL_UAV_STRUCTURED, 158, "dcl_uav_structured", "R", 1, NONE, SM4_DECLARES | SM4_BINDS) \
    OP(DCL_TGSM_RAW, 159, "dcl_tgsm_raw", "R", 1, NONE, SM4_DECLARES) \
    OP(DCL_TGSM_STRUCTURED, 160, "dcl_tgsm_structured", "R", 2, NONE, SM4_DECLARES) \
    OP(DCL_RESOURCE_RAW, 161, "dcl_resource_raw", "R", 0, NONE, SM4_DECLARES | SM4_BINDS) \
    OP(DCL_RESOURCE_STRUCTURED, 162, "dcl_resource_structured", "R", 1, NONE, SM4_DECLARES | SM4_BINDS) \
    OP(LD_UAV_TYPED, 163, "ld_uav_typed", "Xur", 0, LOAD, 0) \
    OP(STORE_UAV_TYPED, 164, "store_uav_typed", "Rux", 0, STORE, 0) \
    OP(LD_RAW, 165, "ld_raw", "Xur", 0, LOAD, 0) \
    OP(STORE_RAW, 166, "store_raw", "Rux", 0, STORE, 0) \
    OP(LD_STRUCTURED, 167, "ld_structured", "Xuur", 0, LOAD, 0) \
    OP(STORE_STRUCTURED, 168, "store_structured", "Ruux", 0, STORE, 0) \
    OP(ATOMIC_AND, 169, "atomic_and", "Rub", 0, ATOMIC, 0) \
    OP(ATOMIC_OR, 170, "atomic_or", "Rub", 0, ATOMIC, 0) \
    OP(ATOMIC_XOR, 171, "atomic_xor", "Rub", 0, ATOMIC, 0) \
    OP(ATOMIC_CMP_STORE, 172, "atomic_cmp_store", "Rubb", 0, ATOMIC, 0) \
    OP(ATOMIC_IADD, 173, "atomic_iadd", "Rui", 0, ATOMIC, 0) \
    OP(ATOMIC_IMAX, 174, "atomic_imax", "Rui", 0, ATOMIC, 0) \
    OP(ATOMIC_IMIN, 175, "atomic_imin", "Rui", 0, ATOMIC, 0) \
    OP(ATOMIC_UMAX, 176, "atomic_umax", "Ruu", 0, ATOMIC, 0) \
    OP(ATOMIC_UMIN, 177, "atomic_umin", "Ruu", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_ALLOC, 178, "imm_atomic_alloc", "UR", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_CONSUME, 179, "imm_atomic_consume", "UR", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_IADD, 180, "imm_atomic_iadd", "IRui", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_AND, 181, "imm_atomic_and", "BRub", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_OR, 182, "imm_atomic_or", "BRub", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_XOR, 183, "imm_atomic_xor", "BRub", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_EXCH, 184, "imm_atomic_exch", "BRub", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_CMP_EXCH, 185, "imm_atomic_cmp_exch", "BRubb", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_IMAX, 186, "imm_atomic_imax", "IRui", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_IMIN, 187, "imm_atomic_imin", "IRui", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_UMAX, 188, "imm_atomic_umax", "URuu", 0, ATOMIC, 0) \
    OP(IMM_ATOMIC_UMIN, 189, "imm_atomic_umin", "URuu", 0, ATOMIC, 0) \
    OP(SYNC, 190, "sync", "", 0, BARRIER, 0) \
    OP(DADD, 191, "dadd", "Ddd", 0, NONE, SM4_CONVERTS) \
    OP(DMAX, 192, "dmax", "Ddd", 0, NONE, SM4_CONVERTS) \
    OP(DMIN, 193, "dmin", "Ddd", 0, NONE, SM4_CONVERTS) \
    OP(DMUL, 194, "dmul", "Ddd", 0, NONE, SM4_CONVERTS) \
    OP(DEQ, 195, "deq", "Bdd", 0, NONE, 0) \
    OP(DGE, 196, "dge", "Bdd", 0, NONE, 0) \
    OP(DLT, 197, "dlt", "Bdd", 0, NONE, 0) \
    OP(DNE, 198, "dne", "Bdd", 0, NONE, 0) \
    OP(DMOV, 199, "dmov", "Dd", 0, MOV, SM4_CONVERTS) \
    OP(DMOVC, 200, "dmovc", "Dbdd", 0, NONE, SM4_CONVERTS_OTHERS) \
    OP(DTOF, 201, "dtof", "Fd", 0, CONVERSION, SM4_CONVERTS) \
    OP(FTOD, 202, "ftod", "Df", 0, CONVERSION, 0) \
    OP(EVAL_SNAPPED, 203, "eval_snapped", "Ffi", 0, NONE, SM4_CONVERTS_FIRST | SM4_LISTS_INTEGERS) \
    OP(EVAL_SAMPLE_INDEX, 204, "eval_sample_index", "Ffi", 0, NONE, SM4_CONVERTS_FIRST | SM4_LISTS_INTEGERS) \
    OP(EVAL_CENTROID, 205, "eval_centroid", "Ff", 0, NONE, SM4_CONVERTS | SM4_LISTS_INTEGERS) \
    OP(DCL_GS_INSTANCES, 206, "dcl_gsinstances", "", 1, NONE, SM4_DECLARES) \
    OP(ABORT, 207, "abort", "", 0, NONE, 0) \
    OP(DEBUG_BREAK, 208, "debug_break", "", 0, NONE, 0) \
    OP(DDIV, 210, "ddiv", "Ddd", 0, NONE, SM4_CONVERTS) \
    OP(DFMA, 211, "dfma", "Dddd", 0, FLOAT, SM4_CONVERTS | SM4_LISTS_INTEGERS) \
    OP(DRCP, 212, "drcp", "Dd", 0, NONE, SM4_CONVERTS | SM4_LISTS_INTEGERS) \
    OP(MSAD, 213, "msad", "Uuuu", 0, UINT, SM4_CONVERTS) \
    OP(DTOI, 214, "dtoi", "Id", 0, CONVERSION, SM4_LISTS_INTEGERS) \
    OP(DTOU, 215, "dtou", "Ud", 0, CONVERSION, SM4_LISTS_INTEGERS) \
    OP(ITOD, 216, "itod", "Di", 0, CONVERSION, 0) \
    OP(UTOD, 217, "utod", "Du", 0, CONVERSION, 0) \
    OP(GATHER4_S, 219, "gather4_s", "XUfrr", 0, GATHER, SM4_TILED) \
    OP(GATHER4_C_S, 220, "gather4_c_s", "FUfrrf", 0, GATHER, SM4_TILED) \
    OP(GATHER4_PO_S, 221, "gather4_po_s", "XUfirr", 0, GATHER, SM4_TILED | SM4_LISTS_INTEGERS) \
    OP(GATHER4_PO_C_S, 222, "gather4_po_c_s", "FUfirrf", 0, GATHER, SM4_TILED | SM4_LISTS_INTEGERS) \
    OP(LD_S, 223, "ld_s", "XUir", 0, LOAD, SM4_TILED) \
    OP(LD_MS_S, 224, "ldms_s", "XUiri", 0, LOAD, SM4_TILED) \
    OP(LD_UAV_TYPED_S, 225, "ld_uav_typed_s", "XUur", 0, LOAD, SM4_TILED) \
    OP(LD_RAW_S, 226, "ld_raw_s", "XUur", 0, LOAD, SM4_TILED) \
    OP(LD_STRUCTURED_S, 227, "ld_structured_s", "XUuur", 0, LOAD, SM4_TILED) \
    OP(SAMPLE_L_S, 228, "sample_l_s", "FUfrrf", 0, LOAD, SM4_TILED) \
    OP(SAMPLE_C_LZ_S, 229, "sample_c_lz_s", "FUfrrf", 0, SAMPLE_COMPARE, SM4_TILED) \
    OP(SAMPLE_CL_S, 230, "sample_cl_s", "FUfrrf", 0, SAMPLE, SM4_TILED) \
    OP(SAMPLE_B_CL_S, 231, "sample_b_cl_s", "FUfrrff", 0, SAMPLE_BIAS, SM4_TILED) \
    OP(SAMPLE_D_CL_S, 232, "sample_d_cl_s", "FUfrrfff", 0, SAMPLE_GRADIENT, SM4_TILED) \
    OP(SAMPLE_C_CL_S, 233, "sample_c_cl_s", "FUfrrff", 0, SAMPLE_COMPARE, SM4_TILED) \
    OP(CHECK_ACCESS, 234, "check_access_fully_mapped", "Bu", 0, NONE, SM4_TILED)
/* clang-format on */

enum sm4_op
{
#define OP(name, opcode, ...) SM4_OP_##name = (opcode),
    SM4_OPS(OP)
#undef OP
    SM4_OP_COUNT
};

struct sm4_op_info
{
    const char *mnemonic; /* NULL for a reserved opcode. */
    char operands[9];
    uint8_t operand_count, word_count, op_class;
    uint16_t properties;
};

extern const struct sm4_op_info sm4_ops[SM4_OP_COUNT];

static inline bool sm4_op_has_any(unsigned int op, unsigned int properties)
{
    return sm4_ops[op].properties & properties;
}

static inline bool sm4_declares_uav(unsigned int op)
{
    return op == SM4_OP_DCL_UAV_TYPED || op == SM4_OP_DCL_UAV_RAW || op == SM4_OP_DCL_UAV_STRUCTURED;
}

static inline bool sm4_operand_is_destination(unsigned int op, unsigned int position)
{
    return sm4_ops[op].operands[position] < 'a';
}

#endif /* SM4IR_OPS_H */
