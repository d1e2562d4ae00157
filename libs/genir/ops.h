/* The operations of genir. docs/genir.md describes those whose name does not say enough. */

#ifndef GENIR_OPS_H
#define GENIR_OPS_H

#include "base/util.h"

enum gen_type
{
    GEN_VOID,
    GEN_BOOL, /* A constant is 0 or all ones. */
    GEN_INT, /* Operations, not values, are signed or unsigned. */
    GEN_FLOAT,
    GEN_DOUBLE,
    GEN_POINTER,
    /* In the table of operations only. */
    GEN_REAL, /* Float or double. */
    GEN_BITS, /* Bool or int. */
    GEN_ANY, /* As a result: that of the last operand for a per-lane operation, else chosen by the builder's caller. */
};

enum gen_property
{
    GEN_PURE = 1 << 0, /* Equal instructions give equal results. */
    GEN_PER_LANE = 1 << 1,
    GEN_COMMUTATIVE = 1 << 2, /* In the first two operands. */
    GEN_EFFECT = 1 << 3,
    GEN_CONTROL = 1 << 4,
    GEN_GRADIENT = 1 << 5, /* Needs the neighbouring pixels to run too. */
    GEN_FREE = 1 << 6, /* Usually becomes an operand, not an instruction. */
    GEN_SIMPLE = 1 << 7, /* FXC unrolls a loop that holds only such operations. */
    GEN_TEXTURE = 1 << 8, /* Has the operands of enum gen_texture_operand. */
    GEN_PATH = 1 << 9,
    GEN_UNSPECIALISED = 1 << 10, /* Gone after gen_specialise(). */
};

#define GEN_VARIADIC 255
#define GEN_ALU (GEN_PURE | GEN_PER_LANE)
#define GEN_SAMPLING (GEN_PURE | GEN_TEXTURE)

/* OP(name, mnemonic, operand count, operand type, result type, properties) */
/* clang-format off */
#define GEN_OPS(OP) \
    OP(NOP,            "nop",            0, ANY,    VOID,    GEN_FREE) \
    OP(CONST,          "const",          0, ANY,    ANY,     GEN_PURE | GEN_FREE) \
    OP(UNDEF,          "undef",          0, ANY,    ANY,     GEN_PURE | GEN_FREE) \
    OP(VEC,            "vec",            GEN_VARIADIC, ANY, ANY, GEN_PURE | GEN_FREE) \
    OP(PHI,            "phi",            GEN_VARIADIC, ANY, ANY, GEN_FREE) \
    OP(PARAMETER,      "parameter",      0, ANY,    ANY,     GEN_FREE | GEN_UNSPECIALISED) \
    OP(NOTE,           "note",           1, ANY,    VOID,    GEN_FREE | GEN_UNSPECIALISED) \
    OP(FADD,           "fadd",                     2, REAL,   ANY,     GEN_ALU | GEN_COMMUTATIVE | GEN_SIMPLE) \
    OP(FMUL,           "fmul",           2, REAL,   ANY,     GEN_ALU | GEN_COMMUTATIVE | GEN_SIMPLE) \
    OP(FMAD,           "fmad",           3, REAL,   ANY,     GEN_ALU | GEN_COMMUTATIVE | GEN_SIMPLE) \
    OP(FDIV,           "fdiv",           2, REAL,   ANY,     GEN_ALU) \
    OP(FNEG,           "fneg",           1, REAL,   ANY,     GEN_ALU | GEN_FREE) \
    OP(FABS,           "fabs",           1, REAL,   ANY,     GEN_ALU | GEN_FREE) \
    OP(FSAT,           "fsat",           1, REAL,   ANY,     GEN_ALU | GEN_FREE) \
    OP(FMIN,           "fmin",           2, REAL,   ANY,     GEN_ALU | GEN_COMMUTATIVE | GEN_SIMPLE) \
    OP(FMAX,           "fmax",           2, REAL,   ANY,     GEN_ALU | GEN_COMMUTATIVE | GEN_SIMPLE) \
    OP(FRCP,           "frcp",           1, REAL,   ANY,     GEN_ALU) \
    OP(FRSQ,           "frsq",           1, REAL,   ANY,     GEN_ALU | GEN_SIMPLE) \
    OP(FSQRT,          "fsqrt",          1, REAL,   ANY,     GEN_ALU) \
    OP(FEXP2,          "fexp2",          1, REAL,   ANY,     GEN_ALU) \
    OP(FLOG2,          "flog2",          1, REAL,   ANY,     GEN_ALU) \
    OP(FPOW,           "fpow",           2, REAL,   ANY,     GEN_ALU | GEN_UNSPECIALISED) \
    OP(FSIN,           "fsin",           1, REAL,   ANY,     GEN_ALU) \
    OP(FCOS,           "fcos",           1, REAL,   ANY,     GEN_ALU) \
    OP(FASIN,          "fasin",          1, REAL,   ANY,     GEN_ALU | GEN_UNSPECIALISED) \
    OP(FACOS,          "facos",          1, REAL,   ANY,     GEN_ALU | GEN_UNSPECIALISED) \
    OP(FATAN2,         "fatan2",         2, REAL,   ANY,     GEN_ALU | GEN_UNSPECIALISED) \
    OP(FMOD,           "fmod",           2, REAL,   ANY,     GEN_ALU | GEN_UNSPECIALISED) \
    OP(FFRAC,          "ffrac",          1, REAL,   ANY,     GEN_ALU | GEN_SIMPLE) \
    OP(FFLOOR,         "ffloor",         1, REAL,   ANY,     GEN_ALU | GEN_SIMPLE) \
    OP(FCEIL,          "fceil",          1, REAL,   ANY,     GEN_ALU | GEN_SIMPLE) \
    OP(FTRUNC,         "ftrunc",         1, REAL,   ANY,     GEN_ALU | GEN_SIMPLE) \
    OP(FROUND,         "fround",         1, REAL,   ANY,     GEN_ALU | GEN_SIMPLE) \
    OP(FEQ,            "feq",            2, REAL,   BOOL,    GEN_ALU | GEN_COMMUTATIVE) \
    OP(FNE,            "fne",            2, REAL,   BOOL,    GEN_ALU | GEN_COMMUTATIVE) \
    OP(FLT,            "flt",            2, REAL,   BOOL,    GEN_ALU) \
    OP(FGE,            "fge",            2, REAL,   BOOL,    GEN_ALU) \
    OP(IEQ,            "ieq",            2, BITS,   BOOL,    GEN_ALU | GEN_COMMUTATIVE) \
    OP(INE,            "ine",            2, BITS,   BOOL,    GEN_ALU | GEN_COMMUTATIVE) \
    OP(ILT,            "ilt",            2, INT,    BOOL,    GEN_ALU) \
    OP(IGE,            "ige",            2, INT,    BOOL,    GEN_ALU) \
    OP(ULT,            "ult",            2, INT,    BOOL,    GEN_ALU) \
    OP(UGE,            "uge",            2, INT,    BOOL,    GEN_ALU) \
    OP(IADD,           "iadd",           2, INT,    INT,     GEN_ALU | GEN_COMMUTATIVE | GEN_SIMPLE) \
    OP(IMUL,           "imul",           2, INT,    INT,     GEN_ALU | GEN_COMMUTATIVE | GEN_SIMPLE) \
    OP(INEG,           "ineg",           1, INT,    INT,     GEN_ALU | GEN_FREE) \
    OP(IMIN,           "imin",           2, INT,    INT,     GEN_ALU | GEN_COMMUTATIVE) \
    OP(IMAX,           "imax",           2, INT,    INT,     GEN_ALU | GEN_COMMUTATIVE) \
    OP(UMIN,           "umin",           2, INT,    INT,     GEN_ALU | GEN_COMMUTATIVE) \
    OP(UMAX,           "umax",           2, INT,    INT,     GEN_ALU | GEN_COMMUTATIVE) \
    OP(UDIV,           "udiv",           2, INT,    INT,     GEN_ALU) \
    OP(UMOD,           "umod",           2, INT,    INT,     GEN_ALU) \
    OP(IDIV,           "idiv",           2, INT,    INT,     GEN_ALU | GEN_UNSPECIALISED) \
    OP(IMOD,           "imod",           2, INT,    INT,     GEN_ALU | GEN_UNSPECIALISED) \
    OP(AND,            "and",            2, BITS,   ANY,     GEN_ALU | GEN_COMMUTATIVE | GEN_SIMPLE) \
    OP(OR,             "or",             2, BITS,   ANY,     GEN_ALU | GEN_COMMUTATIVE | GEN_SIMPLE) \
    OP(XOR,            "xor",            2, BITS,   ANY,     GEN_ALU | GEN_COMMUTATIVE | GEN_SIMPLE) \
    OP(NOT,            "not",            1, BITS,   ANY,     GEN_ALU) \
    OP(SHL,            "shl",            2, INT,    INT,     GEN_ALU | GEN_SIMPLE) \
    OP(ISHR,           "ishr",           2, INT,    INT,     GEN_ALU | GEN_SIMPLE) \
    OP(USHR,           "ushr",           2, INT,    INT,     GEN_ALU | GEN_SIMPLE) \
    OP(COUNT_BITS,     "count_bits",     1, INT,    INT,     GEN_ALU) \
    OP(REVERSE_BITS,   "reverse_bits",   1, INT,    INT,     GEN_ALU) \
    OP(LOWEST_BIT,     "lowest_bit",     1, INT,    INT,     GEN_ALU) \
    OP(LEADING_ZEROS,  "leading_zeros",  1, INT,    INT,     GEN_ALU) \
    OP(LEADING_SIGNS,  "leading_signs",  1, INT,    INT,     GEN_ALU) \
    OP(MSAD,           "msad",           3, INT,    INT,     GEN_ALU) \
    OP(SELECT,         "select",         3, ANY,    ANY,     GEN_ALU) \
    OP(I2F,            "i2f",            1, INT,    FLOAT,   GEN_ALU | GEN_SIMPLE) \
    OP(U2F,            "u2f",            1, INT,    FLOAT,   GEN_ALU | GEN_SIMPLE) \
    OP(I2D,            "i2d",            1, INT,    DOUBLE,  GEN_ALU) \
    OP(U2D,            "u2d",            1, INT,    DOUBLE,  GEN_ALU) \
    OP(F2I,            "f2i",            1, REAL,   INT,     GEN_ALU | GEN_SIMPLE) \
    OP(F2U,            "f2u",            1, REAL,   INT,     GEN_ALU | GEN_SIMPLE) \
    OP(F2D,            "f2d",            1, FLOAT,  DOUBLE,  GEN_ALU) \
    OP(D2F,            "d2f",            1, DOUBLE, FLOAT,   GEN_ALU) \
    OP(F2H,            "f2h",            1, FLOAT,  INT,     GEN_ALU) \
    OP(H2F,            "h2f",            1, INT,    FLOAT,   GEN_ALU) \
    OP(AS_INT,         "as_int",         1, FLOAT,  INT,     GEN_ALU | GEN_FREE) \
    OP(AS_FLOAT,       "as_float",       1, INT,    FLOAT,   GEN_ALU | GEN_FREE) \
    OP(AS_DOUBLE,      "as_double",      2, INT,    DOUBLE,  GEN_ALU | GEN_FREE) \
    OP(LOW_WORD,       "low_word",       1, DOUBLE, INT,     GEN_ALU | GEN_FREE) \
    OP(HIGH_WORD,      "high_word",      1, DOUBLE, INT,     GEN_ALU | GEN_FREE) \
    OP(DDX,            "ddx",            1, FLOAT,  FLOAT,   GEN_ALU | GEN_GRADIENT) \
    OP(DDY,            "ddy",            1, FLOAT,  FLOAT,   GEN_ALU | GEN_GRADIENT) \
    OP(DDX_FINE,       "ddx_fine",       1, FLOAT,  FLOAT,   GEN_ALU | GEN_GRADIENT) \
    OP(DDY_FINE,       "ddy_fine",       1, FLOAT,  FLOAT,   GEN_ALU | GEN_GRADIENT) \
    OP(FDOT,           "fdot",           2, FLOAT,  FLOAT,   GEN_PURE | GEN_COMMUTATIVE | GEN_SIMPLE) \
    OP(PRODUCT,        "product",        GEN_VARIADIC, ANY, ANY, GEN_UNSPECIALISED) \
    OP(ELEMENTWISE,    "elementwise",    GEN_VARIADIC, ANY, ANY, GEN_UNSPECIALISED) \
    OP(VARIABLE,       "variable",       0, ANY,    POINTER, GEN_PURE | GEN_FREE | GEN_PATH) \
    OP(FIELD,          "field",          1, ANY,    POINTER, GEN_PURE | GEN_FREE | GEN_PATH) \
    OP(ELEMENT,        "element",        2, ANY,    POINTER, GEN_PURE | GEN_FREE | GEN_PATH) \
    OP(ITEM,           "item",           2, ANY,    POINTER, GEN_PURE | GEN_FREE | GEN_PATH) \
    OP(LOAD,           "load",           1, ANY,    ANY,     GEN_PURE | GEN_FREE) \
    OP(STORE,          "store",          2, ANY,    VOID,    GEN_EFFECT) \
    OP(ATOMIC,         "atomic",         3, ANY,    INT,     GEN_EFFECT) \
    OP(COUNTER,        "counter",        1, ANY,    INT,     GEN_EFFECT) \
    OP(SAMPLE,         "sample",         7, ANY,    ANY,     GEN_SAMPLING | GEN_GRADIENT) \
    OP(SAMPLE_BIAS,    "sample_bias",    7, ANY,    ANY,     GEN_SAMPLING | GEN_GRADIENT) \
    OP(SAMPLE_LEVEL,   "sample_level",   7, ANY,    ANY,     GEN_SAMPLING) \
    OP(SAMPLE_GRAD,    "sample_grad",    7, ANY,    ANY,     GEN_SAMPLING) \
    OP(COMPARE,        "compare",        7, ANY,    ANY,     GEN_SAMPLING | GEN_GRADIENT) \
    OP(COMPARE_LEVEL0, "compare_level0", 7, ANY,    ANY,     GEN_SAMPLING) \
    OP(GATHER,         "gather",         7, ANY,    ANY,     GEN_SAMPLING) \
    OP(GATHER_COMPARE, "gather_compare", 7, ANY,    ANY,     GEN_SAMPLING) \
    OP(LEVEL,          "level",          7, ANY,    FLOAT,   GEN_SAMPLING | GEN_GRADIENT) \
    OP(FETCH,          "fetch",          7, ANY,    ANY,     GEN_SAMPLING) \
    OP(SIZE,           "size",           7, ANY,    ANY,     GEN_SAMPLING) \
    OP(SAMPLE_COUNT,   "sample_count",   7, ANY,    ANY,     GEN_SAMPLING) \
    OP(SAMPLE_POSITION, "sample_position", 7, ANY,  FLOAT,   GEN_SAMPLING) \
    OP(STATUS,         "status",         1, ANY,    INT,     GEN_PURE | GEN_FREE) \
    OP(IS_MAPPED,      "is_mapped",      1, INT,    BOOL,    GEN_PURE) \
    OP(AT_CENTROID,    "at_centroid",    1, ANY,    FLOAT,   GEN_PURE) \
    OP(AT_SAMPLE,      "at_sample",      2, ANY,    FLOAT,   GEN_PURE) \
    OP(AT_OFFSET,      "at_offset",      2, ANY,    FLOAT,   GEN_PURE) \
    OP(REFERENCE,      "reference",      2, ANY,    POINTER, GEN_PURE | GEN_FREE) \
    OP(CLASS_OF,       "class_of",       1, ANY,    INT,     GEN_PURE | GEN_FREE) \
    OP(INSTANCE,       "instance",       1, ANY,    INT,     GEN_PURE) \
    OP(DISCARD,        "discard",        1, BOOL,   VOID,    GEN_EFFECT) \
    OP(BARRIER,        "barrier",        0, ANY,    VOID,    GEN_EFFECT) \
    OP(EMIT,           "emit",           1, ANY,    VOID,    GEN_EFFECT) \
    OP(CUT,            "cut",            1, ANY,    VOID,    GEN_EFFECT) \
    OP(MESSAGE,        "message",        GEN_VARIADIC, ANY, VOID, GEN_EFFECT) \
    OP(ABORT,          "abort",          0, ANY,    VOID,    GEN_EFFECT) \
    OP(CALL,           "call",           GEN_VARIADIC, ANY, VOID, GEN_EFFECT | GEN_UNSPECIALISED) \
    OP(IF,             "if",             1, BOOL,   VOID,    GEN_CONTROL) \
    OP(ELSE,           "else",           0, ANY,    VOID,    GEN_CONTROL) \
    OP(END_IF,         "end_if",         0, ANY,    VOID,    GEN_CONTROL) \
    OP(LOOP,           "loop",           1, ANY,    VOID,    GEN_CONTROL) \
    OP(END_LOOP,       "end_loop",       0, ANY,    VOID,    GEN_CONTROL) \
    OP(SWITCH,         "switch",         1, INT,    VOID,    GEN_CONTROL) \
    OP(CASE,           "case",           1, ANY,    VOID,    GEN_CONTROL) \
    OP(END_SWITCH,     "end_switch",     0, ANY,    VOID,    GEN_CONTROL) \
    OP(BREAK,          "break",          0, ANY,    VOID,    GEN_CONTROL) \
    OP(BLOCK,          "block",          0, ANY,    VOID,    GEN_CONTROL | GEN_UNSPECIALISED) \
    OP(END_BLOCK,      "end_block",      0, ANY,    VOID,    GEN_CONTROL | GEN_UNSPECIALISED) \
    OP(LEAVE,          "leave",          0, ANY,    VOID,    GEN_CONTROL | GEN_UNSPECIALISED) \
    OP(RETURN,         "return",         0, ANY,    VOID,    GEN_CONTROL | GEN_UNSPECIALISED)
/* clang-format on */

enum gen_op
{
#define OP(name, ...) GEN_OP_##name,
    GEN_OPS(OP)
#undef OP
    GEN_OP_COUNT,
};

struct gen_op_info
{
    uint16_t properties;
    uint8_t src_count, src_type, result_type;
};

extern const struct gen_op_info gen_ops[GEN_OP_COUNT];

static inline bool gen_op_is(enum gen_op op, unsigned int any_of)
{
    return gen_ops[op].properties & any_of;
}

const char *gen_op_name(enum gen_op op);

/* Any of these may be GEN_NONE. */
enum gen_texture_operand
{
    GEN_TEX_RESOURCE, /* None for the render target. A sampler here stands for its texture. */
    GEN_TEX_SAMPLER,
    GEN_TEX_COORDINATE, /* For a fetch from a texture with levels, the level is its last lane. */
    GEN_TEX_OFFSET,
    GEN_TEX_ARGUMENT, /* Bias, level, reference, sample index or horizontal gradient. */
    GEN_TEX_GRADIENT_Y,
    GEN_TEX_CLAMP,
    GEN_TEX_OPERAND_COUNT,
};

/* The "imm" of a texture operation. */
#define GEN_TEX_CHANNEL(imm) ((imm)&3)
#define GEN_TEX_DIMENSION_SHIFT 2

enum gen_atomic
{
    GEN_ATOMIC_AND,
    GEN_ATOMIC_OR,
    GEN_ATOMIC_XOR,
    GEN_ATOMIC_ADD,
    GEN_ATOMIC_IMIN,
    GEN_ATOMIC_IMAX,
    GEN_ATOMIC_UMIN,
    GEN_ATOMIC_UMAX,
    GEN_ATOMIC_EXCHANGE,
    GEN_ATOMIC_COMPARE_EXCHANGE,
};

enum gen_barrier
{
    GEN_BARRIER_THREADS = 1,
    GEN_BARRIER_SHARED = 2,
    GEN_BARRIER_DEVICE = 4,
};

/* One lane of a constant. A double fills it; any other type fills the low half. */
typedef uint64_t gen_bits;

/* Applies a per-lane operation. "type" is that of its last operand. Gives the same bits on every machine. */
gen_bits gen_evaluate(enum gen_op op, enum gen_type type, gen_bits a, gen_bits b, gen_bits c);

static inline double gen_to_real(enum gen_type type, gen_bits bits)
{
    uint32_t low = (uint32_t)bits;
    double wide;
    float narrow;

    memcpy(&wide, &bits, sizeof(wide));
    memcpy(&narrow, &low, sizeof(narrow));
    return type == GEN_DOUBLE ? wide : narrow;
}

static inline gen_bits gen_from_real(enum gen_type type, double value)
{
    float narrow = (float)value;
    uint32_t low;
    gen_bits bits;

    memcpy(&bits, &value, sizeof(bits));
    memcpy(&low, &narrow, sizeof(low));
    return type == GEN_DOUBLE ? bits : low;
}

#endif /* GENIR_OPS_H */
