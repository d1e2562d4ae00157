/* Arithmetic, with the fusions that the bytecode offers: mad, _sat, and bit fields. */

#include "genir-to-sm4/selector.h"

struct pattern
{
    uint8_t op, modifiers;
    uint8_t result_count, result_position;
    uint8_t model;
    bool saturates;
};

/* clang-format off */
#define FLOAT_OP(op) {SM4_OP_##op, FLOAT_MODIFIERS, 1, 0, 40, true}
#define FROM_FLOAT(op) {SM4_OP_##op, FLOAT_MODIFIERS, 1, 0, 40, false}
#define INT_OP(op) {SM4_OP_##op, INT_MODIFIERS, 1, 0, 40, false}
#define BIT_OP(op, model) {SM4_OP_##op, NO_MODIFIERS, 1, 0, model, false}

static const struct pattern patterns[GEN_OP_FDOT + 1] = {
    [GEN_OP_FADD] = FLOAT_OP(ADD),          [GEN_OP_FMUL] = FLOAT_OP(MUL),          [GEN_OP_FMAD] = FLOAT_OP(MAD),
    [GEN_OP_FDIV] = FLOAT_OP(DIV),          [GEN_OP_FMIN] = FLOAT_OP(MIN),          [GEN_OP_FMAX] = FLOAT_OP(MAX),
    [GEN_OP_FRCP] = FLOAT_OP(RCP),          [GEN_OP_FRSQ] = FLOAT_OP(RSQ),          [GEN_OP_FSQRT] = FLOAT_OP(SQRT),
    [GEN_OP_FEXP2] = FLOAT_OP(EXP),         [GEN_OP_FLOG2] = FLOAT_OP(LOG),         [GEN_OP_FFRAC] = FLOAT_OP(FRC),
    [GEN_OP_FFLOOR] = FLOAT_OP(ROUND_NI),   [GEN_OP_FCEIL] = FLOAT_OP(ROUND_PI),    [GEN_OP_FTRUNC] = FLOAT_OP(ROUND_Z),
    [GEN_OP_FROUND] = FLOAT_OP(ROUND_NE),   [GEN_OP_FDOT] = FLOAT_OP(DP2),          [GEN_OP_SELECT] = FLOAT_OP(MOVC),
    [GEN_OP_DDX] = FLOAT_OP(DERIV_RTX),     [GEN_OP_DDX_FINE] = FLOAT_OP(DERIV_RTX_FINE),
    [GEN_OP_DDY] = FLOAT_OP(DERIV_RTY),     [GEN_OP_DDY_FINE] = FLOAT_OP(DERIV_RTY_FINE),
    [GEN_OP_FEQ] = FROM_FLOAT(EQ),          [GEN_OP_FNE] = FROM_FLOAT(NE),          [GEN_OP_FLT] = FROM_FLOAT(LT),
    [GEN_OP_FGE] = FROM_FLOAT(GE),          [GEN_OP_F2I] = FROM_FLOAT(FTOI),        [GEN_OP_F2U] = FROM_FLOAT(FTOU),
    [GEN_OP_F2H] = FROM_FLOAT(F32TOF16),
    [GEN_OP_IEQ] = INT_OP(IEQ),             [GEN_OP_INE] = INT_OP(INE),             [GEN_OP_ILT] = INT_OP(ILT),
    [GEN_OP_IGE] = INT_OP(IGE),             [GEN_OP_IADD] = INT_OP(IADD),           [GEN_OP_IMIN] = INT_OP(IMIN),
    [GEN_OP_IMAX] = INT_OP(IMAX),           [GEN_OP_I2F] = INT_OP(ITOF),
    [GEN_OP_INEG] = BIT_OP(INEG, 40),       [GEN_OP_ULT] = BIT_OP(ULT, 40),         [GEN_OP_UGE] = BIT_OP(UGE, 40),
    [GEN_OP_UMIN] = BIT_OP(UMIN, 40),       [GEN_OP_UMAX] = BIT_OP(UMAX, 40),       [GEN_OP_AND] = BIT_OP(AND, 40),
    [GEN_OP_OR] = BIT_OP(OR, 40),           [GEN_OP_XOR] = BIT_OP(XOR, 40),         [GEN_OP_NOT] = BIT_OP(NOT, 40),
    [GEN_OP_SHL] = BIT_OP(ISHL, 40),        [GEN_OP_ISHR] = BIT_OP(ISHR, 40),       [GEN_OP_USHR] = BIT_OP(USHR, 40),
    [GEN_OP_U2F] = BIT_OP(UTOF, 40),        [GEN_OP_H2F] = BIT_OP(F16TOF32, 50),    [GEN_OP_MSAD] = BIT_OP(MSAD, 50),
    [GEN_OP_COUNT_BITS] = BIT_OP(COUNTBITS, 50),        [GEN_OP_REVERSE_BITS] = BIT_OP(BFREV, 50),
    [GEN_OP_LOWEST_BIT] = BIT_OP(FIRSTBIT_LO, 50),      [GEN_OP_LEADING_ZEROS] = BIT_OP(FIRSTBIT_HI, 50),
    [GEN_OP_LEADING_SIGNS] = BIT_OP(FIRSTBIT_SHI, 50),
    [GEN_OP_FSIN] = {SM4_OP_SINCOS, FLOAT_MODIFIERS, 2, 0, 40, true},
    [GEN_OP_FCOS] = {SM4_OP_SINCOS, FLOAT_MODIFIERS, 2, 1, 40, true},
    [GEN_OP_IMUL] = {SM4_OP_IMUL, INT_MODIFIERS, 2, 1, 40, false},
    [GEN_OP_UDIV] = {SM4_OP_UDIV, NO_MODIFIERS, 2, 0, 40, false},
    [GEN_OP_UMOD] = {SM4_OP_UDIV, NO_MODIFIERS, 2, 1, 40, false},
};
/* clang-format on */

/* A value with a lane for each target, or if that is GEN_NONE, a constant. */
struct input
{
    gen_value value;
    uint8_t modifiers;
    bool negate;
    uint32_t bits[4];
};

struct instruction
{
    struct pattern pattern;
    unsigned int count;
    struct input inputs[4];
};

static void add_input(struct instruction *instruction, gen_value value, enum modifiers modifiers)
{
    instruction->inputs[instruction->count++] = (struct input){.value = value, .modifiers = modifiers};
}

static uint32_t *add_constant(struct instruction *instruction)
{
    add_input(instruction, GEN_NONE, NO_MODIFIERS);
    return instruction->inputs[instruction->count - 1].bits;
}

static uint32_t constant_lane(const struct selector *s, gen_value constant, unsigned int i)
{
    return def_of(s, constant)->bits[gen_lane(constant, i)];
}

static bool has_constant(const struct selector *s, gen_value value, enum gen_op op)
{
    return def_of(s, value)->op == op && def_of(s, def_of(s, value)->src[1])->op == GEN_OP_CONST;
}

static bool is_used_once(const struct selector *s, gen_value value)
{
    return s->selections[gen_def(value)].use_count == 1;
}

/* Fusing a product that has other uses costs nothing either, and if all of them fuse it, it goes. */
static bool match_multiply_add(const struct selector *s, gen_value sum, struct instruction *instruction)
{
    bool is_float = def_of(s, sum)->type == GEN_FLOAT, negate = false;
    enum modifiers modifiers = is_float ? FLOAT_MODIFIERS : INT_MODIFIERS;
    gen_value product = GEN_NONE, addend = GEN_NONE;

    for (unsigned int i = 0; i < 2 && !(is_float && gen_keeps_floats(s->module)); ++i)
    {
        gen_value term = source_of(s, sum, i);
        bool is_negated = def_of(s, term)->op == GEN_OP_FNEG || def_of(s, term)->op == GEN_OP_INEG;

        term = is_negated ? source_of(s, term, 0) : term;
        if (def_of(s, term)->op != GEN_OP_FMUL && def_of(s, term)->op != GEN_OP_IMUL
                && !(has_constant(s, term, GEN_OP_SHL) && is_used_once(s, term)))
            continue;
        if (product
                && (s->selections[gen_def(term)].cells
                        || s->selections[gen_def(term)].use_count > s->selections[gen_def(product)].use_count)
                && !s->selections[gen_def(product)].cells)
            continue;
        product = term, addend = source_of(s, sum, !i), negate = is_negated;
    }
    if (!product)
        return false;

    instruction->pattern.op = is_float ? SM4_OP_MAD : SM4_OP_IMAD;
    add_input(instruction, source_of(s, product, 0), modifiers);
    instruction->inputs[0].negate = negate;
    if (def_of(s, product)->op == GEN_OP_SHL)
    {
        uint32_t *factors = add_constant(instruction);

        for (unsigned int i = 0; i < gen_lanes(sum); ++i)
            factors[i] = 1u << (constant_lane(s, source_of(s, product, 1), i) & 31);
    }
    else
    {
        add_input(instruction, source_of(s, product, 1), modifiers);
    }
    add_input(instruction, addend, modifiers);
    return true;
}

/* The width of a mask that is one run of ones from "offset" up, or 0. */
static uint32_t run_width(uint32_t mask, uint32_t offset)
{
    uint32_t run = mask >> offset;

    return run && run << offset == mask && !(run & (run + 1)) && run != UINT32_MAX ? highest_bit(run) + 1 : 0;
}

/* (x >> offset) & mask */
static bool match_extract(const struct selector *s, gen_value value, struct instruction *instruction)
{
    gen_value shifted = source_of(s, value, 0);
    uint32_t *widths, *offsets;

    if (!has_constant(s, value, GEN_OP_AND)
            || !(has_constant(s, shifted, GEN_OP_USHR) || has_constant(s, shifted, GEN_OP_ISHR)))
        return false;
    widths = add_constant(instruction);
    offsets = add_constant(instruction);
    for (unsigned int i = 0; i < gen_lanes(value); ++i)
    {
        widths[i] = run_width(constant_lane(s, source_of(s, value, 1), i), 0);
        offsets[i] = constant_lane(s, source_of(s, shifted, 1), i) & 31;
        if (!widths[i] || widths[i] + offsets[i] > 32)
            return instruction->count = 0, false;
    }
    instruction->pattern.op = SM4_OP_UBFE;
    add_input(instruction, source_of(s, shifted, 0), NO_MODIFIERS);
    return true;
}

/* x, masked or shifted up or both, as a field of bits. Returns x, or GEN_NONE. */
static gen_value find_field(
        const struct selector *s, gen_value value, uint32_t *widths, uint32_t *offsets, unsigned int *steps)
{
    gen_value outer_mask = GEN_NONE, shift = GEN_NONE, inner_mask = GEN_NONE;

    if (has_constant(s, value, GEN_OP_AND))
        outer_mask = source_of(s, value, 1), value = source_of(s, value, 0);
    if (has_constant(s, value, GEN_OP_SHL))
        shift = source_of(s, value, 1), value = source_of(s, value, 0);
    if (!outer_mask && has_constant(s, value, GEN_OP_AND))
        inner_mask = source_of(s, value, 1), value = source_of(s, value, 0);
    *steps = (outer_mask != 0) + (shift != 0) + (inner_mask != 0);
    for (unsigned int i = 0; i < gen_lanes(value); ++i)
    {
        uint32_t mask = inner_mask ? constant_lane(s, inner_mask, i) : UINT32_MAX;

        offsets[i] = shift ? constant_lane(s, shift, i) & 31 : 0;
        mask = mask << offsets[i] & (outer_mask ? constant_lane(s, outer_mask, i) : UINT32_MAX);
        if (!(widths[i] = run_width(mask, offsets[i])))
            return GEN_NONE;
    }
    return value;
}

/* A field alone, or joined to a value that has none of its bits. */
static bool match_insert(const struct selector *s, gen_value value, struct instruction *instruction)
{
    bool is_join = def_of(s, value)->op != GEN_OP_AND && def_of(s, value)->op != GEN_OP_SHL;
    uint32_t *widths = add_constant(instruction), *offsets = add_constant(instruction);

    for (unsigned int side = 0; side <= is_join; ++side)
    {
        gen_value part = is_join ? source_of(s, value, side) : value,
                  rest = is_join ? source_of(s, value, !side) : GEN_NONE;
        bool fits = true, only_clears_field = is_join && has_constant(s, rest, GEN_OP_AND);
        unsigned int steps;
        gen_value field = find_field(s, part, widths, offsets, &steps);

        if (!field || steps + is_join < 2)
            continue;
        for (unsigned int i = 0; is_join && i < gen_lanes(value); ++i)
        {
            uint32_t mask = ((1u << widths[i]) - 1) << offsets[i];

            fits &= !(gen_int_range(s->function, gen_reswizzle(rest, i, 1)).possible_bits & mask);
            only_clears_field = only_clears_field && constant_lane(s, source_of(s, rest, 1), i) == ~mask;
        }
        if (!fits)
            continue;
        instruction->pattern = (struct pattern)BIT_OP(BFI, 50);
        add_input(instruction, field, NO_MODIFIERS);
        add_input(instruction, only_clears_field ? source_of(s, rest, 0) : rest, NO_MODIFIERS);
        return true;
    }
    return instruction->count = 0, false;
}

static void match_select(const struct selector *s, gen_value value, struct instruction *instruction)
{
    bool is_inverted = false;

    add_input(instruction, strip_condition(s, source_of(s, value, 0), &is_inverted), NO_MODIFIERS);
    add_input(instruction, source_of(s, value, 1 + is_inverted), modifiers_for_copy(s, value));
    add_input(instruction, source_of(s, value, 2 - is_inverted), modifiers_for_copy(s, value));
}

static bool match_special(const struct selector *s, gen_value value, struct instruction *instruction)
{
    const struct gen_instr *instr = def_of(s, value);
    bool has_model_5 = s->shader->profile->model >= 50, has_fields = has_model_5 && instr->type == GEN_INT;

    switch (instr->op)
    {
        case GEN_OP_FADD: return match_multiply_add(s, value, instruction);
        case GEN_OP_IADD:
            return (has_fields && match_insert(s, value, instruction)) || match_multiply_add(s, value, instruction);
        case GEN_OP_AND:
            return has_fields && (match_extract(s, value, instruction) || match_insert(s, value, instruction));
        case GEN_OP_OR:
        case GEN_OP_SHL: return has_fields && match_insert(s, value, instruction);
        case GEN_OP_SELECT: match_select(s, value, instruction); return true;
        case GEN_OP_DDX:
        case GEN_OP_DDY:
            if (has_model_5)
                instruction->pattern.op = instr->op == GEN_OP_DDX ? SM4_OP_DERIV_RTX_COARSE : SM4_OP_DERIV_RTY_COARSE;
            return false;
        case GEN_OP_FRCP:
            if (!has_model_5)
            {
                uint32_t *ones = add_constant(instruction);

                ones[0] = ones[1] = ones[2] = ones[3] = (uint32_t)gen_from_real(GEN_FLOAT, 1);
                instruction->pattern.op = SM4_OP_DIV;
            }
            return false;
        default: return false;
    }
}

static struct operand read_input(struct selector *s, const struct input *input, unsigned int mask)
{
    struct operand operand = {.place = &immediate_place};

    if (input->value)
        operand = read_operand(s, gen_reswizzle(input->value, gen_mask_swizzle(mask), gen_lane_count(mask)),
                input->modifiers, FORM_PER_LANE);
    for (; !input->value && mask; mask &= mask - 1)
        operand.lanes[operand.count++] = input->bits[lowest_bit(mask)];
    if (input->negate && operand.place != &immediate_place)
        operand.modifiers ^= SM4_NEGATE;
    for (unsigned int i = 0; input->negate && operand.place == &immediate_place && i < operand.count; ++i)
        operand.lanes[i] = input->modifiers == INT_MODIFIERS ? -operand.lanes[i] : operand.lanes[i] ^ 0x80000000;
    return operand;
}

static void add_lanes(
        struct selector *s, const struct instruction *instruction, const struct targets *all, unsigned int mask)
{
    struct node *node = prepend(s, instruction->pattern.op, instruction->count);
    struct targets targets = {.saturate = all->saturate};

    for (unsigned int rest = mask; rest; rest &= rest - 1)
        targets.cells[targets.count++] = all->cells[lowest_bit(rest)];
    set_result(s, node, &targets);
    node->flags = NODE_PURE | NODE_PER_LANE;
    node->result_count = instruction->pattern.result_count;
    node->result_position = instruction->pattern.result_position;
    for (unsigned int i = 0; i < instruction->count; ++i)
        node->src[i] = read_input(s, &instruction->inputs[i], mask);
}

/* Narrows "together", the lanes that each lane can share an instruction with, by one input that is a vector of
 * separate values. Returns how many movs gathering it would take instead. */
static unsigned int split_by_source(
        struct selector *s, const struct input *input, unsigned int count, unsigned int *together)
{
    enum modifiers accepted = input->modifiers;
    unsigned int moves = 0;
    struct source sources[4];
    uint8_t modifiers = 0;
    gen_value vector = input->value ? peel(s, input->value, &accepted, &modifiers) : GEN_NONE;
    bool is_gathered = true, is_mixed = false;

    if (def_of(s, vector)->op != GEN_OP_VEC)
        return 0;
    for (unsigned int i = 0; i < count; ++i)
    {
        bool is_first = true;

        sources[i] = trace(s, gen_reswizzle(vector, i, 1), accepted);
        is_gathered &= cell_at(s->phase, cell_of(s, gen_def(vector), gen_lane(vector, i)))->use_count != 0;
        for (unsigned int j = 0; j < i; ++j)
        {
            if (same_place(sources[i].place, sources[j].place) && sources[i].modifiers == sources[j].modifiers
                    && (sources[i].place || !sources[i].modifiers
                            || cell_at(s->phase, sources[i].lane)->group == cell_at(s->phase, sources[j].lane)->group))
            {
                is_first = false;
                continue;
            }
            together[i] &= ~(1u << j);
            together[j] &= ~(1u << i);
            is_mixed = true;
        }
        moves += is_first && (sources[i].place || sources[i].modifiers);
    }
    return is_gathered || !is_mixed ? 0 : moves;
}

static void add_instruction(struct selector *s, const struct instruction *instruction, const struct targets *targets)
{
    unsigned int all = gen_all_lanes(targets->count), together[4] = {all, all, all, all}, moves = 0, pieces = 0;

    for (unsigned int i = 0; targets->count > 1 && i < instruction->count; ++i)
        moves += split_by_source(s, &instruction->inputs[i], targets->count, together);
    for (unsigned int left = all; left; left &= ~together[lowest_bit(left)])
        ++pieces;
    if (pieces > 1 + moves)
        together[0] = all;
    for (unsigned int left = all; left; left &= ~together[lowest_bit(left)])
        add_lanes(s, instruction, targets, together[lowest_bit(left)] & left);
}

static void select_dot(struct selector *s, const struct gen_instr *instr, const struct targets *targets)
{
    struct node *node = prepend(s, SM4_OP_DP2 + gen_lanes(instr->src[0]) - 2, 2);

    set_result(s, node, targets);
    node->flags = NODE_PURE;
    for (unsigned int i = 0; i < 2; ++i)
        node->src[i] = read_operand(s, instr->src[i], FLOAT_MODIFIERS, FORM_VECTOR);
}

static bool can_saturate(const struct selector *s, gen_value value, gen_ref user)
{
    const struct gen_instr *instr = def_of(s, value);

    return instr->op < COUNT_OF(patterns) && patterns[instr->op].saturates && is_used_once(s, value)
            && instr->region == s->function->instrs.items[user].region;
}

/* Has the instructions that make the operand saturate it, if they all can. */
static bool fuse_saturation(struct selector *s, gen_ref ref, gen_value operand, const struct targets *targets)
{
    unsigned int left = gen_all_lanes(targets->count);

    for (unsigned int i = 0; i < targets->count; ++i)
    {
        if (!can_saturate(s, gen_scalar(s->function, operand, i), ref) || !is_used_once(s, operand))
            return false;
    }
    while (left)
    {
        gen_ref def = gen_def(gen_scalar(s->function, operand, lowest_bit(left)));
        struct targets inner = {.saturate = true};

        for (unsigned int i = 0; i < targets->count; ++i)
        {
            gen_value scalar = gen_scalar(s->function, operand, i);

            if (gen_def(scalar) != def)
                continue;
            left &= ~(1u << i);
            inner.swizzle |= gen_lane(scalar, 0) << 2 * inner.count;
            inner.cells[inner.count++] = targets->cells[i];
        }
        select_alu(s, def, &inner);
    }
    return true;
}

void select_alu(struct selector *s, gen_ref ref, const struct targets *targets)
{
    const struct gen_instr *instr = &s->function->instrs.items[ref];
    gen_value value = gen_make_value(ref, targets->count, targets->swizzle);
    struct instruction instruction = {.pattern = patterns[instr->op]};
    struct targets saturated;

    if (def_of(s, instr->src[0])->type == GEN_DOUBLE)
    {
        select_double(s, ref);
    }
    else if (instr->op == GEN_OP_FDOT)
    {
        select_dot(s, instr, targets);
    }
    else if (!instruction.pattern.result_count)
    {
        /* What is usually part of an operand, and saturation. */
        saturated = *targets;
        saturated.saturate = instr->op == GEN_OP_FSAT;
        if (saturated.saturate && fuse_saturation(s, ref, value = source_of(s, value, 0), targets))
            return;
        instruction.pattern = (struct pattern)FLOAT_OP(MOV);
        add_input(&instruction, value, modifiers_for_copy(s, value));
        add_instruction(s, &instruction, &saturated);
    }
    else
    {
        if (instr->op == GEN_OP_MSAD)
            s->phase->converter->global_flags |= SM4_ENABLE_SHADER_EXTENSIONS;
        require_stage(s, s->shader->profile->model >= instruction.pattern.model, "instruction for this operation");
        require_stage(s, !gen_op_is(instr->op, GEN_GRADIENT) || s->shader->profile->stage == ABI_PIXEL, "gradients");
        for (unsigned int i = 0, count = match_special(s, value, &instruction) ? 0 : instr->inline_count; i < count;
                ++i)
            add_input(&instruction, source_of(s, value, i), instruction.pattern.modifiers);
        add_instruction(s, &instruction, targets);
    }
}
