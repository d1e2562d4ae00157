#include "base/decimal.h"
#include "genir/builder.h"
#include "genir/text.h"

#define MAX_OPERANDS 64

/* A loop's phi names a value that comes later. */
struct forward_use
{
    gen_ref phi;
    const char *at;
};

struct parser
{
    struct gen_builder builder;
    struct gen_module *module;
    const char *text, *at;
    uint32_t offset; /* Of the text, in the source map. */
    struct map values, variables; /* By their numbers in the text. */
    gen_ref phi_owner;
    VECTOR(struct forward_use) forward_uses;
};

static _Noreturn void expected(const struct parser *parser, const char *what)
{
    diag_error(parser->module->shader->diagnostics,
            span_make(parser->offset + (uint32_t)(parser->at - parser->text), 1), 0, "expected %s", what);
}

static bool is_word_character(char c)
{
    return (c >= 'a' && c <= 'z') || (c >= '0' && c <= '9') || c == '_';
}

static char next_character(struct parser *parser)
{
    parser->at += strspn(parser->at, " ");
    if (*parser->at == ';')
        parser->at += strcspn(parser->at, "\n");
    return *parser->at;
}

static bool accept_prefix(struct parser *parser, const char *text)
{
    next_character(parser);
    if (strncmp(parser->at, text, strlen(text)) != 0)
        return false;
    parser->at += strlen(text);
    return true;
}

static bool accept_word(struct parser *parser, const char *word)
{
    return next_character(parser) && !strncmp(parser->at, word, strlen(word))
            && !is_word_character(parser->at[strlen(word)]) && accept_prefix(parser, word);
}

static void require(struct parser *parser, const char *text)
{
    if (!accept_prefix(parser, text))
        expected(parser, arena_printf(parser->module->arena, "'%s'", text));
}

static gen_bits parse_whole(struct parser *parser)
{
    unsigned int base = accept_prefix(parser, "0x") ? 16 : 10;
    const char *start = parser->at, *digit;
    gen_bits value = 0;

    for (; *parser->at && (digit = memchr("0123456789abcdef", *parser->at, base)); ++parser->at)
        value = value * base + (gen_bits)(*digit <= '9' ? *digit - '0' : *digit - 'a' + 10);
    if (parser->at == start)
        expected(parser, "a number");
    return value;
}

static unsigned int parse_size(struct parser *parser)
{
    return *parser->at >= '1' && *parser->at <= '4' ? (unsigned int)(*parser->at++ - '0') : 0;
}

static const struct abi_type *parse_numeric_type(struct parser *parser)
{
    enum abi_order order = accept_word(parser, "columns") ? ABI_COLUMN_MAJOR : ABI_ORDER_DEFAULT;
    unsigned int scalar = ABI_SCALAR_COUNT, rows, columns;

    while (scalar-- && !accept_prefix(parser, abi_scalar_name(scalar)))
        continue;
    if (scalar > ABI_SCALAR_COUNT)
        expected(parser, "a type");
    if (!(rows = parse_size(parser)) || *parser->at != 'x')
        return abi_vector_type(scalar, rows);
    ++parser->at;
    if (!(columns = parse_size(parser)))
        expected(parser, "a count of columns");
    return abi_matrix_type(scalar, rows, columns, order);
}

static const struct abi_type *parse_type(struct parser *parser)
{
    struct arena *arena = parser->module->arena;
    VECTOR(struct abi_field) fields = {0};
    struct abi_type *type;
    uint32_t first, second;

    if (accept_word(parser, "void"))
        return &abi_void_type;
    if (accept_prefix(parser, "["))
    {
        first = (uint32_t)parse_whole(parser);
        require(parser, "]");
        return abi_array_type(arena, parse_type(parser), first);
    }
    if (accept_prefix(parser, "object("))
    {
        first = (uint32_t)parse_whole(parser);
        require(parser, ",");
        second = (uint32_t)parse_whole(parser);
        require(parser, ",");
        type = abi_object_type(arena, first, second, parse_type(parser), "object");
        require(parser, ")");
        return type;
    }
    if (!accept_prefix(parser, "{"))
        return parse_numeric_type(parser);
    for (; !accept_prefix(parser, "}"); accept_prefix(parser, ","))
        VECTOR_PUSH(arena, fields, {.type = parse_type(parser)});
    abi_struct_type(type = ARENA_NEW(arena, struct abi_type), fields.items, fields.count);
    return type;
}

static void parse_variable(struct parser *parser)
{
    uint32_t number = (uint32_t)parse_whole(parser), index, *words;
    const struct abi_type *type;
    unsigned int storage = 0;
    const char *name;

    require(parser, "=");
    while (gen_storage_name(storage) && !accept_word(parser, gen_storage_name(storage)))
        ++storage;
    if (!gen_storage_name(storage))
        expected(parser, "a kind of storage");
    type = parse_type(parser);
    name = parser->at + strcspn(parser->at, ";\n");
    name += strspn(name, "; ");
    index = gen_add_variable(
            parser->module, storage, type, arena_string(parser->module->arena, name, strcspn(name, "\n")), 0);
    *map_slot(&parser->variables, number) = index;
    if (storage != GEN_TABLE)
        return;
    words = ARENA_ARRAY(parser->module->arena, uint32_t, (size_t)4 * type->leaf_count);
    for (uint32_t i = 0; i < 4 * type->leaf_count; ++i)
    {
        require(parser, i ? "," : "=");
        words[i] = (uint32_t)parse_whole(parser);
    }
    parser->module->variables.items[index].table = (const uint32_t(*)[4])words;
}

static enum gen_type parse_value_type(struct parser *parser)
{
    for (unsigned int type = GEN_BOOL; gen_type_name(type); ++type)
    {
        if (accept_prefix(parser, gen_type_name(type)))
            return type;
    }
    expected(parser, "a type");
}

static gen_bits parse_number(struct parser *parser, enum gen_type type)
{
    bool is_negative = accept_prefix(parser, "-");
    size_t length = strspn(parser->at, "0123456789.");
    double value;

    if (type < GEN_FLOAT)
        return (uint32_t)(is_negative ? -parse_whole(parser) : parse_whole(parser));
    if (!length || parser->at[length] == 'x')
        return parse_whole(parser);
    value = decimal_to_double(parser->at, length);
    parser->at += length;
    return gen_from_real(type, is_negative ? -value : value);
}

static gen_value parse_constant(struct parser *parser)
{
    enum gen_type type = parse_value_type(parser);
    bool is_undefined = false;
    unsigned int lanes = 0;
    gen_bits bits[4] = {0};

    require(parser, "(");
    do
        bits[lanes++] = (is_undefined = accept_prefix(parser, "?")) ? 0 : parse_number(parser, type);
    while (lanes < 4 && accept_prefix(parser, ","));
    require(parser, ")");
    return is_undefined ? gen_undefined(&parser->builder, type, lanes, 0)
                        : gen_constant(&parser->builder, type, bits, lanes);
}

static gen_value parse_value(struct parser *parser)
{
    unsigned int swizzle = 0, lanes = 0;
    gen_value value;

    if (accept_prefix(parser, "_"))
        return GEN_NONE;
    if (!accept_prefix(parser, "%"))
        return parse_constant(parser);
    if (!(value = map_get(&parser->values, parse_whole(parser))))
        expected(parser, "a value that is defined");
    if (*parser->at != '.')
        return value;
    for (++parser->at; lanes < 4 && *parser->at >= 'w' && *parser->at <= 'z'; ++parser->at)
        swizzle |= (unsigned int)((*parser->at - 'x') & 3) << 2 * lanes++;
    if (!lanes)
        expected(parser, "a swizzle");
    return gen_make_value(gen_def(value), lanes, swizzle);
}

static uint32_t parse_operands(struct parser *parser, bool is_header_phi, gen_value *srcs)
{
    uint32_t count = 0;

    while (next_character(parser) > '\n' && count < MAX_OPERANDS && (!count || accept_prefix(parser, ",")))
    {
        if (count++ && is_header_phi)
        {
            VECTOR_PUSH(
                    parser->module->arena, parser->forward_uses, {parser->builder.function->instrs.count, parser->at});
            parser->at += strcspn(parser->at, "\n");
        }
        else
        {
            srcs[count - 1] = parse_value(parser);
        }
    }
    return count;
}

static void build_control(struct parser *parser, enum gen_op op, uint32_t flags, gen_value operand)
{
    struct gen_builder *builder = &parser->builder;

    if (op == GEN_OP_IF || op == GEN_OP_LOOP || op == GEN_OP_SWITCH || op == GEN_OP_BLOCK)
        parser->phi_owner = gen_open(builder, op, operand, flags);
    else if (op == GEN_OP_BREAK || op >= GEN_OP_LEAVE)
        gen_jump(builder, op);
    else if (!builder->region)
        expected(parser, "an open if, loop, switch or block");
    else if (op == GEN_OP_ELSE)
        gen_else(builder);
    else if (op == GEN_OP_CASE)
        gen_case(builder, operand);
    else
        parser->phi_owner = gen_close(builder);
}

static gen_value build_step(struct parser *parser, enum gen_op op, uint32_t field, const gen_value *srcs)
{
    const struct abi_type *whole = gen_at(&parser->builder, srcs[0])->path.type;

    if (gen_value_type(&parser->builder, srcs[0]) != GEN_POINTER || !whole
            || (op == GEN_OP_FIELD && (whole->class != ABI_STRUCT || field >= whole->count)))
        expected(parser, "a path that has this part");
    if (op == GEN_OP_FIELD)
        return gen_field(&parser->builder, srcs[0], whole, field);
    return gen_step(
            &parser->builder, op, srcs[0], srcs[1], op == GEN_OP_ITEM ? whole->element : abi_element_type(whole), 0);
}

static gen_value parse_instr(struct parser *parser, bool has_result)
{
    struct gen_builder *builder = &parser->builder;
    gen_value srcs[MAX_OPERANDS] = {0};
    struct gen_instr instr = {0};
    uint32_t count;

    while (!accept_word(parser, gen_op_name(instr.op)))
    {
        if (++instr.op == GEN_OP_COUNT)
            expected(parser, "an operation");
    }
    if (instr.op == GEN_OP_VARIABLE)
    {
        require(parser, "@");
        return gen_variable(builder, map_get(&parser->variables, parse_whole(parser)));
    }
    if (has_result && !gen_op_is(instr.op, GEN_PATH))
    {
        instr.type = parse_value_type(parser);
        instr.lanes = (uint8_t)max_u32(parse_size(parser), 1);
    }
    if (instr.op == GEN_OP_PARAMETER && instr.type == GEN_POINTER)
        instr.path.type = parse_type(parser);
    instr.imm = accept_prefix(parser, "#") ? (uint32_t)parse_whole(parser) : 0;
    count = parse_operands(parser,
            instr.op == GEN_OP_PHI && builder->function->instrs.items[parser->phi_owner].op == GEN_OP_LOOP, srcs);

    if (gen_op_is(instr.op, GEN_CONTROL))
        return build_control(parser, instr.op, instr.imm, srcs[0]), GEN_NONE;
    if (gen_op_is(instr.op, GEN_PATH))
        return build_step(parser, instr.op, instr.imm, srcs);
    if (instr.op == GEN_OP_PHI)
        return gen_phi(builder, parser->phi_owner, instr.type, instr.lanes, srcs, count);
    if (instr.op == GEN_OP_LOAD)
        return gen_load(builder, srcs[0], instr.type, instr.lanes);
    if (instr.op != GEN_OP_PARAMETER)
        gen_set_srcs(builder, &instr, srcs, count);
    if (gen_op_is(instr.op, GEN_EFFECT))
        builder->fence_at = ++parser->module->clock;
    return gen_make_value(gen_append(builder, &instr), max_u32(instr.lanes, 1), GEN_IDENTITY);
}

static void finish_function(struct parser *parser)
{
    const char *end = parser->at;

    for (uint32_t i = 0; i < parser->forward_uses.count; ++i)
    {
        gen_value value;

        parser->at = parser->forward_uses.items[i].at;
        value = parse_value(parser);
        parser->builder.function->instrs.items[parser->forward_uses.items[i].phi].src[1] = value;
    }
    parser->forward_uses.count = 0;
    parser->at = end;
}

static void begin_function(struct parser *parser)
{
    struct gen_module *module = parser->module;
    size_t length = next_character(parser) ? strcspn(parser->at, "\n") : 0;

    gen_add_function(module, arena_string(module->arena, parser->at, length));
    parser->at += length;
    parser->values = (struct map){.arena = module->arena};
    parser->phi_owner = 0;
    gen_builder_init(
            &parser->builder, module, module->entry_points[ABI_MAIN_PHASE] = VECTOR_LAST(module->functions), 16);
}

static void parse_line(struct parser *parser)
{
    gen_bits number;
    gen_value value;

    if (accept_prefix(parser, "@"))
    {
        parse_variable(parser);
    }
    else if (accept_word(parser, "function"))
    {
        finish_function(parser);
        begin_function(parser);
    }
    else if (!parser->builder.function)
    {
        expected(parser, "a variable or a function");
    }
    else if (accept_prefix(parser, "%"))
    {
        number = parse_whole(parser);
        require(parser, "=");
        value = parse_instr(parser, true);
        *map_slot(&parser->values, number) = value;
    }
    else
    {
        parse_instr(parser, false);
    }
}

void gen_parse(struct gen_module *module, const char *name, const char *text)
{
    struct parser parser = {.module = module, .text = text, .at = text, .variables.arena = module->arena};

    parser.offset = source_map_add(&module->shader->diagnostics->sources, name, text, strlen(text));
    while (next_character(&parser))
    {
        if (*parser.at != '\n')
            parse_line(&parser);
        if (next_character(&parser) && !accept_prefix(&parser, "\n"))
            expected(&parser, "the end of the line");
    }
    finish_function(&parser);
}
