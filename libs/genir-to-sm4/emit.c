/* Writes nodes as instructions, now that their cells have registers. */

#include "genir-to-sm4/emit.h"

struct sm4_operand place_operand(const struct phase *phase, const struct place *place)
{
    struct sm4_operand operand = {.file = place->file,
            .precision = place->precision,
            .index_count = place->index_count,
            .modifiers = place->is_non_uniform ? SM4_NON_UNIFORM : 0};

    for (unsigned int i = 0; i < place->index_count; ++i)
    {
        const struct cell *cell = cell_at(phase, place->relative[i]);

        operand.index[i] = place->index[i];
        if (place->relative[i])
            sm4_set_relative(phase->arena, &operand, i, sm4_register(SM4_TEMP, cell->reg, SM4_SELECT, cell->lane));
    }
    return operand;
}

void set_lanes(struct sm4_operand *operand, enum sm4_shape shape, unsigned int lanes)
{
    bool is_scalar = file_lane_count(operand->file) == 1;

    operand->shape = is_scalar ? SM4_SCALAR : shape;
    operand->lanes = is_scalar ? 0 : (uint8_t)lanes;
}

static unsigned int lane_of(const struct phase *phase, const struct operand *operand, unsigned int i)
{
    return operand->place ? operand->lanes[i] : cell_at(phase, operand->lanes[i])->lane;
}

static struct sm4_operand register_of(const struct phase *phase, const struct operand *operand)
{
    return operand->place ? place_operand(phase, operand->place)
                          : sm4_register(SM4_TEMP, cell_at(phase, operand->lanes[0])->reg, SM4_MASK, 0);
}

static void write_immediate(const struct operand *operand, const unsigned int *positions, struct sm4_operand *out)
{
    const uint32_t *bits = operand->lanes;

    if (operand->form == FORM_DOUBLE)
    {
        *out = sm4_vector_immediate(bits[0], bits[1], bits[0], bits[1]);
        out->file = SM4_IMMEDIATE64;
        out->modifiers = operand->modifiers;
    }
    else if (operand->count == 1)
    {
        *out = operand->form == FORM_VECTOR ? sm4_vector_immediate(bits[0], bits[0], bits[0], bits[0])
                                            : sm4_scalar_immediate(bits[0]);
    }
    else
    {
        uint32_t rest = operand->form == FORM_VECTOR ? bits[operand->count - 1] : 0;

        *out = sm4_vector_immediate(rest, rest, rest, rest);
        for (unsigned int i = 0; i < operand->count; ++i)
            out->values[positions[i]] = bits[i];
    }
}

/* "result_lanes" are where the lanes of the result go. The last lane of a vector repeats, since a fetch reads its level
 * from w whatever its dimensions. */
static void write_source(const struct phase *phase, const struct operand *operand, const unsigned int *result_lanes,
        struct sm4_operand *out)
{
    static const unsigned int in_order[] = {0, 1, 2, 3};
    const unsigned int *positions = operand->form == FORM_PER_LANE ? result_lanes : in_order;
    unsigned int swizzle;

    if (operand->place == &immediate_place)
    {
        write_immediate(operand, positions, out);
        return;
    }
    *out = register_of(phase, operand);
    out->modifiers |= operand->modifiers;
    if (operand->form == FORM_BARE || operand->form == FORM_MASK)
    {
        out->shape = operand->form == FORM_BARE ? SM4_NO_LANES : SM4_MASK;
        out->lanes = operand->form == FORM_BARE ? 0 : (uint8_t)gen_all_lanes(operand->count);
        return;
    }
    if (operand->form == FORM_SCALAR
            || (operand->form == FORM_PER_LANE && operand->count == 1 && file_lane_count(out->file)))
    {
        set_lanes(out, SM4_SELECT, lane_of(phase, operand, 0));
        return;
    }

    swizzle =
            operand->count ? lane_of(phase, operand, operand->form == FORM_VECTOR ? operand->count - 1u : 0) * 0x55 : 0;
    for (unsigned int i = 0; i < operand->count; ++i)
        swizzle = (swizzle & ~(3u << 2 * positions[i])) | lane_of(phase, operand, i) << 2 * positions[i];
    set_lanes(out, SM4_SWIZZLE, operand->form == FORM_DOUBLE ? (swizzle & 0xf) * 0x11 : swizzle);
}

static void describe_resource(const struct phase *phase, const struct node *node, struct sm4_instr *instr)
{
    const struct abi_binding *binding = node->resource;

    if (node->offset[0] || node->offset[1] || node->offset[2])
    {
        instr->extensions = SM4_HAS_OFFSET;
        memcpy(instr->offset, node->offset, sizeof(instr->offset));
    }
    if (!binding || phase->converter->shader->profile->model != 50)
        return;
    instr->extensions |= SM4_HAS_DIMENSION | SM4_HAS_RETURN_TYPE;
    instr->dimension = dimension_of(binding);
    instr->return_type = (uint16_t)return_type_of(binding);
    instr->stride = instr->dimension == SM4_STRUCTURED_BUFFER ? (uint16_t)binding->type->element->packed_size : 0;
}

static struct sm4_instr *add_message(const struct phase *phase, const struct node *node)
{
    const char *text = phase->converter->module->messages.items[node->controls / 2];
    uint32_t length = (uint32_t)strlen(text);
    struct sm4_instr *instr = sm4_add(
            phase->converter->program, SM4_OP_CUSTOM_DATA, SM4_DATA_MESSAGE, SM4_MESSAGE_HEADER_WORDS + length / 4 + 1);

    instr->words[0] = node->controls % 2 ? SM4_MESSAGE_ERRORF : SM4_MESSAGE_PRINTF;
    instr->words[1] = 1;
    instr->words[2] = length;
    instr->words[instr->word_count - 1] = 0;
    memcpy(instr->words + SM4_MESSAGE_HEADER_WORDS, text, length);
    instr->operands = ARENA_ARRAY(phase->arena, struct sm4_operand, instr->operand_count = node->src_count);
    return instr;
}

static void emit_instruction(const struct phase *phase, const struct node *node)
{
    struct sm4_instr *instr = node->op == SM4_OP_CUSTOM_DATA
            ? add_message(phase, node)
            : sm4_add(phase->converter->program, node->op, node->controls, 0);
    struct sm4_operand *operands = instr->operands;
    unsigned int lanes[4] = {0}, mask = 0;

    assert(instr->operand_count == node->result_count + node->src_count);
    if (node->result_count == 2)
    {
        const struct cell *other = cell_at(phase, node->other_result);

        operands[!node->result_position] = node->other_result
                ? sm4_register(SM4_TEMP, other->reg, SM4_MASK, 1u << other->lane)
                : sm4_special(SM4_NULL, SM4_NO_LANES, 0);
    }
    if (node->result_count)
    {
        for (unsigned int i = 0; i < node->result.count; ++i)
            mask |= 1u << (lanes[i] = lane_of(phase, &node->result, i));
        operands[node->result_position] =
                mask ? register_of(phase, &node->result) : sm4_special(SM4_NULL, SM4_NO_LANES, 0);
        if (mask)
            set_lanes(&operands[node->result_position], SM4_MASK, mask);
        if (phase->converter->module->exact && phase->converter->shader->profile->model >= 50)
            instr->controls |= SM4_PRECISE(mask);
        describe_resource(phase, node, instr);
    }
    for (unsigned int i = 0; i < node->src_count; ++i)
        write_source(phase, &node->src[i], lanes, &operands[node->result_count + i]);
}

static bool is_recent(const struct sm4_program *program, uint32_t age, enum sm4_op op)
{
    return program->instrs.items[program->instrs.count - 1 - age].op == op;
}

/* Only now is it known which arms are empty. Returns true if the node needs no instruction. */
static bool simplify_flow(struct sm4_program *program, enum sm4_op op)
{
    if (op == SM4_OP_ELSE && is_recent(program, 0, SM4_OP_IF))
    {
        VECTOR_LAST(program->instrs).controls ^= SM4_NONZERO;
        return true;
    }
    if (op == SM4_OP_ENDSWITCH && is_recent(program, 0, SM4_OP_BREAK) && is_recent(program, 1, SM4_OP_DEFAULT)
            && is_recent(program, 2, SM4_OP_BREAK))
        program->instrs.count -= 2;
    if (op != SM4_OP_ENDIF)
        return false;
    program->instrs.count -= is_recent(program, 0, SM4_OP_ELSE);
    if (is_recent(program, 0, SM4_OP_IF))
    {
        --program->instrs.count;
        return true;
    }
    if (!is_recent(program, 0, SM4_OP_BREAK) || !is_recent(program, 1, SM4_OP_IF))
        return false;
    program->instrs.items[--program->instrs.count - 1].op = SM4_OP_BREAKC;
    return true;
}

/* Taking a half of a double often leaves it where it is. */
static bool moves_to_itself(const struct phase *phase, const struct node *node)
{
    const struct cell *from, *to;

    if (node->op != SM4_OP_MOV || node->controls || node->result.count != 1 || node->result.place || node->src[0].place
            || node->src[0].modifiers)
        return false;
    from = cell_at(phase, node->src[0].lanes[0]);
    to = cell_at(phase, node->result.lanes[0]);
    return from->reg == to->reg && from->lane == to->lane;
}

struct emitter
{
    struct phase *phase;
    uint32_t scratch;
    VECTOR(const struct node *) calls; /* Through interfaces. Their bodies follow the code that makes them. */
};

/* Returns the last node of the call. */
static const struct node *emit_call(struct emitter *emitter, const struct node *node)
{
    struct sm4_instr *instr = sm4_add(emitter->phase->converter->program, SM4_OP_FCALL, 0, 1);

    instr->words[0] = node->controls;
    write_source(emitter->phase, node->src, NULL, instr->operands);
    VECTOR_PUSH(emitter->phase->arena, emitter->calls, node);
    while (node->op != SM4_OP_ENDSWITCH)
        node = node->link;
    return node;
}

static void emit_routine(struct emitter *emitter, const struct node *first, const struct node *end)
{
    struct phase *phase = emitter->phase;
    struct sm4_program *program = phase->converter->program;

    for (const struct node *node = first; node != end; node = node->next)
    {
        if (node->op == OP_COPY)
            emit_copy(phase, node, emitter->scratch);
        else if (is_interface_call(node))
            node = emit_call(emitter, node);
        else if (!moves_to_itself(phase, node) && !simplify_flow(program, node->op))
            emit_instruction(phase, node);
    }
    sm4_add(program, SM4_OP_RET, 0, 0);
}

void emit_code(struct phase *phase)
{
    struct emitter emitter = {phase, phase->temp_count, {0}};

    emit_routine(&emitter, phase->list->next, phase->list);
    for (uint32_t i = 0; i < emitter.calls.count; ++i)
    {
        uint32_t body = emitter.calls.items[i]->first_body;

        /* Each case ends with its only break. */
        for (const struct node *arm = emitter.calls.items[i]->link; arm->op != SM4_OP_ENDSWITCH; arm = arm->link)
        {
            sm4_add(phase->converter->program, SM4_OP_LABEL, 0, 0)->operands[0] =
                    sm4_register(SM4_FUNCTION_BODY, body++, SM4_NO_LANES, 0);
            emit_routine(&emitter, arm->next, arm->link->previous);
        }
    }
}
