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

/* OP(name, opcode, mnemonic, operands, class, properties)
 *
 * An operand is one letter, a capital for a destination: f float, d double, i int, u uint, b bits, x any type,
 * r a register that holds no value (a resource, sampler, stream or label, or whatever a declaration names). */
/* clang-format off */
#define SM4_OPS(OP) \
    OP(ADD, 0, "add", "Fff", FLOAT, 0) \
    OP(AND, 1, "and", "Bbb", UINT, 0) \
    OP(BREAK, 2, "break", "", STATIC_FLOW, 0) \
    OP(BREAKC, 3, "breakc", "x", DYNAMIC_FLOW, SM4_TESTS) \
    OP(CALL, 4, "call", "r", STATIC_FLOW, 0) \
    OP(CALLC, 5, "callc", "xr", DYNAMIC_FLOW, SM4_TESTS) \
    OP(CASE, 6, "case", "x", NONE, 0) \
    OP(CONTINUE, 7, "continue", "", STATIC_FLOW, 0) \
    OP(CONTINUEC, 8, "continuec", "x", DYNAMIC_FLOW, SM4_TESTS) \
    OP(CUT, 9, "cut", "", CUT, 0) \
    OP(DEFAULT, 10, "default", "", NONE, 0) \
    OP(DERIV_RTX, 11, "deriv_rtx", "Ff", FLOAT, 0) \
    OP(DERIV_RTY, 12, "deriv_rty", "Ff", FLOAT, 0) \
    OP(DISCARD, 13, "discard", "x", NONE, SM4_TESTS) \
    OP(DIV, 14, "div", "Fff", FLOAT, 0) \
    OP(DP2, 15, "dp2", "Fff", FLOAT, 0) \
    OP(DP3, 16, "dp3", "Fff", FLOAT, 0) \
    OP(DP4, 17, "dp4", "Fff", FLOAT, 0) \
    OP(ELSE, 18, "else", "", STATIC_FLOW, SM4_CLOSES | SM4_OPENS) \
    OP(EMIT, 19, "emit", "", EMIT, 0) \
    OP(EMIT_THEN_CUT, 20, "emit_then_cut", "", EMIT, 0) \
    OP(ENDIF, 21, "endif", "", NONE, SM4_CLOSES) \
    OP(ENDLOOP, 22, "endloop", "", NONE, SM4_CLOSES) \
    OP(ENDSWITCH, 23, "endswitch", "", NONE, SM4_CLOSES) \
    OP(EQ, 24, "eq", "Bff", FLOAT, 0) \
    OP(EXP, 25, "exp", "Ff", FLOAT, 0) \
    OP(FRC, 26, "frc", "Ff", ROUNDING, 0) \
    OP(FTOI, 27, "ftoi", "If", CONVERSION, 0) \
    OP(FTOU, 28, "ftou", "Uf", CONVERSION, 0) \
    OP(GE, 29, "ge", "Bff", FLOAT, 0) \
    OP(IADD, 30, "iadd", "Iii", INT, 0) \
    OP(IF, 31, "if", "x", DYNAMIC_FLOW, SM4_TESTS | SM4_OPENS) \
    OP(IEQ, 32, "ieq", "Bii", INT, 0) \
    OP(IGE, 33, "ige", "Bii", INT, 0) \
    OP(ILT, 34, "ilt", "Bii", INT, 0) \
    OP(IMAD, 35, "imad", "Iiii", INT, 0) \
    OP(IMAX, 36, "imax", "Iii", INT, 0) \
    OP(IMIN, 37, "imin", "Iii", INT, 0) \
    OP(IMUL, 38, "imul", "IIii", INT, 0) \
    OP(INE, 39, "ine", "Bii", INT, 0) \
    OP(INEG, 40, "ineg", "Ii", INT, 0) \
    OP(ISHL, 41, "ishl", "Iii", INT, 0) \
    OP(ISHR, 42, "ishr", "Iii", INT, 0) \
    OP(ITOF, 43, "itof", "Fi", CONVERSION, 0) \
    OP(LABEL, 44, "label", "r", NONE, 0) \
    OP(LD, 45, "ld", "Xir", LOAD, 0) \
    OP(LD_MS, 46, "ldms", "Xiri", LOAD, 0) \
    OP(LOG, 47, "log", "Ff", FLOAT, 0) \
    OP(LOOP, 48, "loop", "", NONE, SM4_OPENS) \
    OP(LT, 49, "lt", "Bff", FLOAT, 0) \
    OP(MAD, 50, "mad", "Ffff", FLOAT, 0) \
    OP(MIN, 51, "min", "Fff", FLOAT, 0) \
    OP(MAX, 52, "max", "Fff", FLOAT, 0) \
    OP(CUSTOM_DATA, 53, "customdata", "", NONE, SM4_DECLARES) \
    OP(MOV, 54, "mov", "Xx", MOV, 0) \
    OP(MOVC, 55, "movc", "Xxxx", MOVC, 0) \
    OP(MUL, 56, "mul", "Fff", FLOAT, 0) \
    OP(NE, 57, "ne", "Bff", FLOAT, 0) \
    OP(NOP, 58, "nop", "", NONE, 0) \
    OP(NOT, 59, "not", "Bb", UINT, 0) \
    OP(OR, 60, "or", "Bbb", UINT, 0) \
    OP(RESINFO, 61, "resinfo", "Xur", NONE, 0) \
    OP(RET, 62, "ret", "", STATIC_FLOW, 0) \
    OP(RETC, 63, "retc", "x", DYNAMIC_FLOW, SM4_TESTS) \
    OP(ROUND_NE, 64, "round_ne", "Ff", ROUNDING, 0) \
    OP(ROUND_NI, 65, "round_ni", "Ff", ROUNDING, 0) \
    OP(ROUND_PI, 66, "round_pi", "Ff", ROUNDING, 0) \
    OP(ROUND_Z, 67, "round_z", "Ff", ROUNDING, 0) \
    OP(RSQ, 68, "rsq", "Ff", FLOAT, 0) \
    OP(SAMPLE, 69, "sample", "Ffrr", SAMPLE, 0) \
    OP(SAMPLE_C, 70, "sample_c", "Ffrrf", SAMPLE_COMPARE, 0) \
    OP(SAMPLE_C_LZ, 71, "sample_c_lz", "Ffrrf", SAMPLE_COMPARE, 0) \
    OP(SAMPLE_L, 72, "sample_l", "Ffrrf", LOAD, 0) \
    OP(SAMPLE_D, 73, "sample_d", "Ffrrff", SAMPLE_GRADIENT, 0) \
    OP(SAMPLE_B, 74, "sample_b", "Ffrrf", SAMPLE_BIAS, 0) \
    OP(SQRT, 75, "sqrt", "Ff", FLOAT, 0) \
    OP(SWITCH, 76, "switch", "x", DYNAMIC_FLOW, SM4_OPENS) \
    OP(SINCOS, 77, "sincos", "FFf", FLOAT, 0) \
    OP(UDIV, 78, "udiv", "UUuu", UINT, 0) \
    OP(ULT, 79, "ult", "Buu", UINT, 0) \
    OP(UGE, 80, "uge", "Buu", UINT, 0) \
    OP(UMUL, 81, "umul", "UUuu", UINT, 0) \
    OP(UMAD, 82, "umad", "Uuuu", UINT, 0) \
    OP(UMAX, 83, "umax", "Uuu", UINT, 0) \
    OP(UMIN, 84, "umin", "Uuu", UINT, 0) \
    OP(USHR, 85, "ushr", "Uuu", UINT, 0) \
    OP(UTOF, 86, "utof", "Fu", CONVERSION, 0) \
    OP(XOR, 87, "xor", "Bbb", UINT, 0) \
    OP(DCL_RESOURCE, 88, "dcl_resource", "R", NONE, SM4_DECLARES) \
    OP(DCL_CONSTANT_BUFFER, 89, "dcl_constantbuffer", "R", NONE, SM4_DECLARES) \
    OP(DCL_SAMPLER, 90, "dcl_sampler", "R", NONE, SM4_DECLARES) \
    OP(DCL_INDEX_RANGE, 91, "dcl_indexrange", "R", NONE, SM4_DECLARES) \
    OP(DCL_OUTPUT_TOPOLOGY, 92, "dcl_outputtopology", "", NONE, SM4_DECLARES) \
    OP(DCL_INPUT_PRIMITIVE, 93, "dcl_inputprimitive", "", NONE, SM4_DECLARES) \
    OP(DCL_MAX_OUTPUT_VERTICES, 94, "dcl_maxout", "", NONE, SM4_DECLARES) \
    OP(DCL_INPUT, 95, "dcl_input", "R", PORT, SM4_DECLARES) \
    OP(DCL_INPUT_SGV, 96, "dcl_input_sgv", "R", PORT, SM4_DECLARES) \
    OP(DCL_INPUT_SIV, 97, "dcl_input_siv", "R", PORT, SM4_DECLARES) \
    OP(DCL_INPUT_PS, 98, "dcl_input_ps", "R", PORT, SM4_DECLARES) \
    OP(DCL_INPUT_PS_SGV, 99, "dcl_input_ps_sgv", "R", PORT, SM4_DECLARES) \
    OP(DCL_INPUT_PS_SIV, 100, "dcl_input_ps_siv", "R", PORT, SM4_DECLARES) \
    OP(DCL_OUTPUT, 101, "dcl_output", "R", PORT, SM4_DECLARES) \
    OP(DCL_OUTPUT_SGV, 102, "dcl_output_sgv", "R", PORT, SM4_DECLARES) \
    OP(DCL_OUTPUT_SIV, 103, "dcl_output_siv", "R", PORT, SM4_DECLARES) \
    OP(DCL_TEMPS, 104, "dcl_temps", "", NONE, SM4_DECLARES) \
    OP(DCL_INDEXABLE_TEMP, 105, "dcl_indexableTemp", "", NONE, SM4_DECLARES) \
    OP(DCL_GLOBAL_FLAGS, 106, "dcl_globalFlags", "", NONE, SM4_DECLARES) \
    OP(LOD, 108, "lod", "Ffrr", LOD, 0) \
    OP(GATHER4, 109, "gather4", "Xfrr", GATHER, 0) \
    OP(SAMPLE_POS, 110, "samplepos", "Fru", NONE, 0) \
    OP(SAMPLE_INFO, 111, "sampleinfo", "Xr", NONE, 0) \
    OP(HS_DECLS, 113, "hs_decls", "", NONE, SM4_DECLARES | SM4_PHASE) \
    OP(HS_CONTROL_POINT_PHASE, 114, "hs_control_point_phase", "", NONE, SM4_DECLARES | SM4_PHASE) \
    OP(HS_FORK_PHASE, 115, "hs_fork_phase", "", NONE, SM4_DECLARES | SM4_PHASE) \
    OP(HS_JOIN_PHASE, 116, "hs_join_phase", "", NONE, SM4_DECLARES | SM4_PHASE) \
    OP(EMIT_STREAM, 117, "emit_stream", "r", EMIT, 0) \
    OP(CUT_STREAM, 118, "cut_stream", "r", CUT, 0) \
    OP(EMIT_THEN_CUT_STREAM, 119, "emit_then_cut_stream", "r", EMIT, 0) \
    OP(FCALL, 120, "fcall", "r", NONE, 0) \
    OP(BUFINFO, 121, "bufinfo", "Ur", NONE, 0) \
    OP(DERIV_RTX_COARSE, 122, "deriv_rtx_coarse", "Ff", FLOAT, 0) \
    OP(DERIV_RTX_FINE, 123, "deriv_rtx_fine", "Ff", FLOAT, 0) \
    OP(DERIV_RTY_COARSE, 124, "deriv_rty_coarse", "Ff", FLOAT, 0) \
    OP(DERIV_RTY_FINE, 125, "deriv_rty_fine", "Ff", FLOAT, 0) \
    OP(GATHER4_C, 126, "gather4_c", "Ffrrf", NONE, 0) \
    OP(GATHER4_PO, 127, "gather4_po", "Xfirr", GATHER, 0) \
    OP(GATHER4_PO_C, 128, "gather4_po_c", "Ffirrf", NONE, 0) \
    OP(RCP, 129, "rcp", "Ff", NONE, 0) \
    OP(F32TOF16, 130, "f32tof16", "Uf", NONE, 0) \
    OP(F16TOF32, 131, "f16tof32", "Fu", NONE, 0) \
    OP(UADDC, 132, "uaddc", "UUuu", NONE, 0) \
    OP(USUBB, 133, "usubb", "UUuu", NONE, 0) \
    OP(COUNTBITS, 134, "countbits", "Ub", NONE, 0) \
    OP(FIRSTBIT_HI, 135, "firstbit_hi", "Ub", NONE, 0) \
    OP(FIRSTBIT_LO, 136, "firstbit_lo", "Ub", NONE, 0) \
    OP(FIRSTBIT_SHI, 137, "firstbit_shi", "Ub", NONE, 0) \
    OP(UBFE, 138, "ubfe", "Ubbb", NONE, 0) \
    OP(IBFE, 139, "ibfe", "Ibbb", NONE, 0) \
    OP(BFI, 140, "bfi", "Bbbbb", NONE, 0) \
    OP(BFREV, 141, "bfrev", "Bb", NONE, 0) \
    OP(SWAPC, 142, "swapc", "XXxxx", NONE, 0) \
    OP(DCL_STREAM, 143, "dcl_stream", "R", NONE, SM4_DECLARES) \
    OP(DCL_FUNCTION_BODY, 144, "dcl_function_body", "", NONE, SM4_DECLARES) \
    OP(DCL_FUNCTION_TABLE, 145, "dcl_function_table", "", NONE, SM4_DECLARES) \
    OP(DCL_INTERFACE, 146, "dcl_interface", "", NONE, SM4_DECLARES) \
    OP(DCL_INPUT_CONTROL_POINTS, 147, "dcl_input_control_point_count", "", NONE, SM4_DECLARES) \
    OP(DCL_OUTPUT_CONTROL_POINTS, 148, "dcl_output_control_point_count", "", NONE, SM4_DECLARES) \
    OP(DCL_TESS_DOMAIN, 149, "dcl_tessellator_domain", "", NONE, SM4_DECLARES) \
    OP(DCL_TESS_PARTITIONING, 150, "dcl_tessellator_partitioning", "", NONE, SM4_DECLARES) \
    OP(DCL_TESS_OUTPUT, 151, "dcl_tessellator_output_primitive", "", NONE, SM4_DECLARES) \
    OP(DCL_MAX_TESS_FACTOR, 152, "dcl_hs_max_tessfactor", "", NONE, SM4_DECLARES) \
    OP(DCL_FORK_INSTANCES, 153, "dcl_hs_fork_phase_instance_count", "", NONE, SM4_DECLARES) \
    OP(DCL_JOIN_INSTANCES, 154, "dcl_hs_join_phase_instance_count", "", NONE, SM4_DECLARES) \
    OP(DCL_THREAD_GROUP, 155, "dcl_thread_group", "", NONE, SM4_DECLARES) \
    OP(DCL_UAV_TYPED, 156, "dcl_uav_typed", "R", NONE, SM4_DECLARES) \
    OP(DCL_UAV_RAW, 157, "dcl_uav_raw", "R", NONE, SM4_DECLARES) \
    OP(DCL_UAV_STRUCTURED, 158, "dcl_uav_structured", "R", NONE, SM4_DECLARES) \
    OP(DCL_TGSM_RAW, 159, "dcl_tgsm_raw", "R", NONE, SM4_DECLARES) \
    OP(DCL_TGSM_STRUCTURED, 160, "dcl_tgsm_structured", "R", NONE, SM4_DECLARES) \
    OP(DCL_RESOURCE_RAW, 161, "dcl_resource_raw", "R", NONE, SM4_DECLARES) \
    OP(DCL_RESOURCE_STRUCTURED, 162, "dcl_resource_structured", "R", NONE, SM4_DECLARES) \
    OP(LD_UAV_TYPED, 163, "ld_uav_typed", "Xur", LOAD, 0) \
    OP(STORE_UAV_TYPED, 164, "store_uav_typed", "Rux", STORE, 0) \
    OP(LD_RAW, 165, "ld_raw", "Xur", LOAD, 0) \
    OP(STORE_RAW, 166, "store_raw", "Rux", STORE, 0) \
    OP(LD_STRUCTURED, 167, "ld_structured", "Xuur", LOAD, 0) \
    OP(STORE_STRUCTURED, 168, "store_structured", "Ruux", STORE, 0) \
    OP(ATOMIC_AND, 169, "atomic_and", "Rub", ATOMIC, 0) \
    OP(ATOMIC_OR, 170, "atomic_or", "Rub", ATOMIC, 0) \
    OP(ATOMIC_XOR, 171, "atomic_xor", "Rub", ATOMIC, 0) \
    OP(ATOMIC_CMP_STORE, 172, "atomic_cmp_store", "Rubb", ATOMIC, 0) \
    OP(ATOMIC_IADD, 173, "atomic_iadd", "Rui", ATOMIC, 0) \
    OP(ATOMIC_IMAX, 174, "atomic_imax", "Rui", ATOMIC, 0) \
    OP(ATOMIC_IMIN, 175, "atomic_imin", "Rui", ATOMIC, 0) \
    OP(ATOMIC_UMAX, 176, "atomic_umax", "Ruu", ATOMIC, 0) \
    OP(ATOMIC_UMIN, 177, "atomic_umin", "Ruu", ATOMIC, 0) \
    OP(IMM_ATOMIC_ALLOC, 178, "imm_atomic_alloc", "UR", ATOMIC, 0) \
    OP(IMM_ATOMIC_CONSUME, 179, "imm_atomic_consume", "UR", ATOMIC, 0) \
    OP(IMM_ATOMIC_IADD, 180, "imm_atomic_iadd", "IRui", ATOMIC, 0) \
    OP(IMM_ATOMIC_AND, 181, "imm_atomic_and", "BRub", ATOMIC, 0) \
    OP(IMM_ATOMIC_OR, 182, "imm_atomic_or", "BRub", ATOMIC, 0) \
    OP(IMM_ATOMIC_XOR, 183, "imm_atomic_xor", "BRub", ATOMIC, 0) \
    OP(IMM_ATOMIC_EXCH, 184, "imm_atomic_exch", "XRux", ATOMIC, 0) \
    OP(IMM_ATOMIC_CMP_EXCH, 185, "imm_atomic_cmp_exch", "BRubb", ATOMIC, 0) \
    OP(IMM_ATOMIC_IMAX, 186, "imm_atomic_imax", "IRui", ATOMIC, 0) \
    OP(IMM_ATOMIC_IMIN, 187, "imm_atomic_imin", "IRui", ATOMIC, 0) \
    OP(IMM_ATOMIC_UMAX, 188, "imm_atomic_umax", "URuu", ATOMIC, 0) \
    OP(IMM_ATOMIC_UMIN, 189, "imm_atomic_umin", "URuu", ATOMIC, 0) \
    OP(SYNC, 190, "sync", "", BARRIER, 0) \
    OP(DADD, 191, "dadd", "Ddd", NONE, 0) \
    OP(DMAX, 192, "dmax", "Ddd", NONE, 0) \
    OP(DMIN, 193, "dmin", "Ddd", NONE, 0) \
    OP(DMUL, 194, "dmul", "Ddd", NONE, 0) \
    OP(DEQ, 195, "deq", "Bdd", NONE, 0) \
    OP(DGE, 196, "dge", "Bdd", NONE, 0) \
    OP(DLT, 197, "dlt", "Bdd", NONE, 0) \
    OP(DNE, 198, "dne", "Bdd", NONE, 0) \
    OP(DMOV, 199, "dmov", "Dd", MOV, 0) \
    OP(DMOVC, 200, "dmovc", "Dxdd", NONE, 0) \
    OP(DTOF, 201, "dtof", "Fd", CONVERSION, 0) \
    OP(FTOD, 202, "ftod", "Df", CONVERSION, 0) \
    OP(EVAL_SNAPPED, 203, "eval_snapped", "Ffi", NONE, 0) \
    OP(EVAL_SAMPLE_INDEX, 204, "eval_sample_index", "Ffi", NONE, 0) \
    OP(EVAL_CENTROID, 205, "eval_centroid", "Ff", NONE, 0) \
    OP(DCL_GS_INSTANCES, 206, "dcl_gsinstances", "", NONE, SM4_DECLARES) \
    OP(ABORT, 207, "abort", "", NONE, 0) \
    OP(DEBUG_BREAK, 208, "debug_break", "", NONE, 0) \
    OP(DDIV, 210, "ddiv", "Ddd", NONE, 0) \
    OP(DFMA, 211, "dfma", "Dddd", FLOAT, 0) \
    OP(DRCP, 212, "drcp", "Dd", NONE, 0) \
    OP(MSAD, 213, "msad", "Uuuu", UINT, 0) \
    OP(DTOI, 214, "dtoi", "Id", CONVERSION, 0) \
    OP(DTOU, 215, "dtou", "Ud", CONVERSION, 0) \
    OP(ITOD, 216, "itod", "Di", CONVERSION, 0) \
    OP(UTOD, 217, "utod", "Du", CONVERSION, 0) \
    OP(GATHER4_S, 219, "gather4_s", "XUfrr", GATHER, SM4_TILED) \
    OP(GATHER4_C_S, 220, "gather4_c_s", "FUfrrf", GATHER, SM4_TILED) \
    OP(GATHER4_PO_S, 221, "gather4_po_s", "XUfirr", GATHER, SM4_TILED) \
    OP(GATHER4_PO_C_S, 222, "gather4_po_c_s", "FUfirrf", GATHER, SM4_TILED) \
    OP(LD_S, 223, "ld_s", "XUir", LOAD, SM4_TILED) \
    OP(LD_MS_S, 224, "ldms_s", "XUiri", LOAD, SM4_TILED) \
    OP(LD_UAV_TYPED_S, 225, "ld_uav_typed_s", "XUur", LOAD, SM4_TILED) \
    OP(LD_RAW_S, 226, "ld_raw_s", "XUur", LOAD, SM4_TILED) \
    OP(LD_STRUCTURED_S, 227, "ld_structured_s", "XUuur", LOAD, SM4_TILED) \
    OP(SAMPLE_L_S, 228, "sample_l_s", "FUfrrf", LOAD, SM4_TILED) \
    OP(SAMPLE_C_LZ_S, 229, "sample_c_lz_s", "FUfrrf", SAMPLE_COMPARE, SM4_TILED) \
    OP(SAMPLE_CL_S, 230, "sample_cl_s", "FUfrrf", SAMPLE, SM4_TILED) \
    OP(SAMPLE_B_CL_S, 231, "sample_b_cl_s", "FUfrrff", SAMPLE_BIAS, SM4_TILED) \
    OP(SAMPLE_D_CL_S, 232, "sample_d_cl_s", "FUfrrfff", SAMPLE_GRADIENT, SM4_TILED) \
    OP(SAMPLE_C_CL_S, 233, "sample_c_cl_s", "FUfrrff", SAMPLE_COMPARE, SM4_TILED) \
    OP(CHECK_ACCESS, 234, "check_access_fully_mapped", "Bu", NONE, SM4_TILED)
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
    uint8_t operand_count, op_class, properties;
};

extern const struct sm4_op_info sm4_ops[SM4_OP_COUNT];

static inline bool sm4_op_has_any(unsigned int op, unsigned int properties)
{
    return sm4_ops[op].properties & properties;
}

static inline bool sm4_operand_is_destination(unsigned int op, unsigned int position)
{
    return sm4_ops[op].operands[position] < 'a';
}

#endif /* SM4IR_OPS_H */
