#include "genir/text.h"

struct printer
{
    const struct gen_module *module;
    const struct gen_function *function;
    struct buffer *out;
    uint32_t *numbers, *variable_numbers;
    uint32_t variable_count;
};

const char *gen_type_name(enum gen_type type)
{
    static const char *const names[] = {"void", "bool", "int", "float", "double", "pointer"};

    return type < COUNT_OF(names) ? names[type] : NULL;
}

const char *gen_storage_name(enum gen_storage storage)
{
    static const char *const names[] = {
            "local", "static", "array", "table", "uniform", "input", "output", "shared", "instances"};

    return storage < COUNT_OF(names) ? names[storage] : NULL;
}

static void print_type(struct buffer *out, const struct abi_type *type)
{
    if (type->class == ABI_ARRAY)
    {
        buffer_printf(out, "[%u]", type->count);
        print_type(out, type->element);
    }
    else if (type->class == ABI_STRUCT)
    {
        buffer_char(out, '{');
        for (uint32_t i = 0; i < type->count; ++i)
        {
            buffer_text(out, i ? ", " : "");
            print_type(out, type->fields[i].type);
        }
        buffer_char(out, '}');
    }
    else if (type->class == ABI_OBJECT)
    {
        buffer_printf(out, "object(%u, %u, ", type->object, type->dimension);
        print_type(out, type->element ? type->element : &abi_void_type);
        buffer_char(out, ')');
    }
    else
    {
        buffer_text(out, type->order == ABI_COLUMN_MAJOR ? "columns " : "");
        buffer_text(out, abi_type_name(out->arena, type));
    }
}

/* A number that six decimals do not give exactly is written as its bits. */
static void print_number(struct buffer *out, enum gen_type type, gen_bits bits)
{
    double real = gen_to_real(type, bits), scaled = real * 64;

    if (type < GEN_FLOAT)
        buffer_printf(out, "%d", (int32_t)bits);
    else if (scaled > -1e9 && scaled < 1e9 && gen_from_real(type, (int32_t)scaled / 64.0) == bits)
    {
        uint32_t sixtyfourths = (uint32_t)(scaled < 0 ? -scaled : scaled);

        buffer_printf(out, "%s%u.%06u", scaled < 0 ? "-" : "", sixtyfourths / 64, sixtyfourths % 64 * 15625);
        while (VECTOR_LAST(*out) == '0')
            --out->count;
        out->count -= VECTOR_LAST(*out) == '.';
    }
    else if (type == GEN_DOUBLE)
        buffer_printf(out, "0x%08x%08x", (uint32_t)(bits >> 32), (uint32_t)bits);
    else
        buffer_printf(out, "0x%08x", (uint32_t)bits);
}

static void print_value(const struct printer *printer, gen_value value)
{
    const struct gen_instr *def = gen_instr_of(printer->function, value);
    struct buffer *out = printer->out;
    gen_bits bits;

    if (!value)
    {
        buffer_char(out, '_');
        return;
    }
    if (def->op > GEN_OP_UNDEF)
    {
        buffer_printf(out, "%%%u", printer->numbers[gen_def(value)]);
        for (unsigned int i = 0;
                value != gen_make_value(gen_def(value), def->lanes, GEN_IDENTITY) && i < gen_lanes(value); ++i)
            buffer_printf(out, "%s%c", i ? "" : ".", "xyzw"[gen_lane(value, i)]);
        return;
    }
    buffer_text(out, gen_type_name(def->type));
    for (unsigned int i = 0; i < gen_lanes(value); ++i)
    {
        buffer_text(out, i ? ", " : "(");
        if (gen_lane_bits(printer->function, value, i, &bits))
            print_number(out, def->type, bits);
        else
            buffer_char(out, '?');
    }
    buffer_char(out, ')');
}

static void print_variable(struct printer *printer, uint32_t index)
{
    const struct gen_variable *variable = &printer->module->variables.items[index];

    printer->variable_numbers[index] = ++printer->variable_count;
    buffer_printf(printer->out, "@%u = %s ", printer->variable_count, gen_storage_name(variable->storage));
    print_type(printer->out, variable->type);
    for (uint32_t i = 0; variable->table && i < 4 * variable->type->leaf_count; ++i)
        buffer_printf(printer->out, "%s0x%x", i ? ", " : " = ", variable->table[i / 4][i % 4]);
    buffer_printf(printer->out, " ; %s\n", variable->name);
}

static void print_instr(const struct printer *printer, gen_ref ref, unsigned int depth)
{
    const struct gen_instr *instr = &printer->function->instrs.items[ref];
    bool is_control = gen_op_is(instr->op, GEN_CONTROL), is_path = gen_op_is(instr->op, GEN_PATH);
    struct buffer *out = printer->out;

    buffer_printf(out, "%*s", 4 * depth, "");
    if (instr->type)
        buffer_printf(out, "%%%u = ", printer->numbers[ref]);
    buffer_text(out, gen_op_name(instr->op));
    if (instr->type && !is_path)
        buffer_printf(out, " %s%.0u", gen_type_name(instr->type), instr->lanes > 1 ? instr->lanes : 0);
    if (instr->op == GEN_OP_VARIABLE)
        buffer_printf(out, " @%u", printer->variable_numbers[instr->imm]);
    else if (instr->op == GEN_OP_FIELD)
        buffer_printf(out, " #%u", instr->path.index);
    else if (is_control ? instr->flags : !is_path && instr->imm && instr->op != GEN_OP_PHI && instr->op != GEN_OP_LOAD)
        buffer_printf(out, " #%u", is_control ? instr->flags : instr->imm);

    for (uint32_t i = 0; i < gen_src_count(instr) && (!is_control || instr->control.src); ++i)
    {
        buffer_text(out, i ? ", " : " ");
        print_value(printer, gen_srcs(instr)[i]);
    }
    buffer_char(out, '\n');
}

static void print_function(struct printer *printer, const uint8_t *live)
{
    const struct gen_instr *instrs = printer->function->instrs.items;
    uint32_t count = printer->function->instrs.count, number = 0, depth = 1;

    printer->numbers = ARENA_ZEROED(printer->module->arena, uint32_t, count);
    for (gen_ref ref = 1; ref < count; ++ref)
    {
        if (live[ref] && instrs[ref].type && instrs[ref].op > GEN_OP_UNDEF)
            printer->numbers[ref] = ++number;
        if (live[ref] && instrs[ref].op == GEN_OP_VARIABLE && !printer->variable_numbers[instrs[ref].imm])
            print_variable(printer, instrs[ref].imm);
    }
    buffer_printf(printer->out, "function %s\n", printer->function->name);
    for (gen_ref ref = 1; ref < count; ++ref)
    {
        enum gen_op op = instrs[ref].op;
        bool is_arm = op == GEN_OP_ELSE || op == GEN_OP_CASE;

        if (!live[ref] || op <= GEN_OP_UNDEF)
            continue;
        depth -= op == GEN_OP_END_IF || op == GEN_OP_END_LOOP || op == GEN_OP_END_SWITCH;
        print_instr(printer, ref, depth - is_arm);
        depth += op == GEN_OP_IF || op == GEN_OP_LOOP || op == GEN_OP_SWITCH;
    }
}

void gen_print_entry_points(const struct gen_module *module, uint8_t *const live[ABI_PHASE_COUNT], struct buffer *out)
{
    struct printer printer = {.module = module, .out = out};

    printer.variable_numbers = ARENA_ZEROED(module->arena, uint32_t, module->variables.count);
    for (unsigned int phase = 0; phase < ABI_PHASE_COUNT && (printer.function = module->entry_points[phase]); ++phase)
        print_function(&printer, live[phase]);
}
