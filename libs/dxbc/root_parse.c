#include <float.h>

#include "base/decimal.h"
#include "dxbc/root_private.h"

#define X_ROOT_SYNTAX 4612
#define X_ROOT_FLAGS_REPEATED 4613
#define X_ROOT_ARGUMENT_MISSING 4616
#define X_ROOT_REGISTER_TYPE 4617
#define X_ROOT_DESCRIPTOR_FLAGS_1_0 4619
#define X_ROOT_RANGE_FLAGS_1_0 4620

#define SPACES " \t\r\n"
#define PUNCTUATION "(),=|"
#define DIGITS "0123456789"
#define BIT(field) (1u << (field))

struct parser
{
    struct diagnostics *diagnostics;
    source_span span;
    struct dxbc_root_signature *signature;
    const char *token; /* The next one, which is empty at the end. */
    size_t length;
};

struct constant
{
    const char *name;
    uint32_t value;
};

/* Each list ends with a NULL name. */
static const struct constant root_flags[] = {{"ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT", 0x1},
        {"DENY_VERTEX_SHADER_ROOT_ACCESS", 0x2}, {"DENY_HULL_SHADER_ROOT_ACCESS", 0x4},
        {"DENY_DOMAIN_SHADER_ROOT_ACCESS", 0x8}, {"DENY_GEOMETRY_SHADER_ROOT_ACCESS", 0x10},
        {"DENY_PIXEL_SHADER_ROOT_ACCESS", 0x20}, {"ALLOW_STREAM_OUTPUT", 0x40}, {NULL, 0}};

/* A root descriptor takes all but the first. */
static const struct constant range_flags[] = {{"DESCRIPTORS_VOLATILE", DESCRIPTORS_VOLATILE},
        {"DATA_VOLATILE", DATA_VOLATILE}, {"DATA_STATIC_WHILE_SET_AT_EXECUTE", DATA_STATIC_WHILE_SET},
        {"DATA_STATIC", DATA_STATIC}, {NULL, 0}};

static const struct constant visibilities[] = {{"ALL", VISIBLE_TO_ALL}, {"VERTEX", VISIBLE_TO_VERTEX},
        {"HULL", VISIBLE_TO_HULL}, {"DOMAIN", VISIBLE_TO_DOMAIN}, {"GEOMETRY", VISIBLE_TO_GEOMETRY},
        {"PIXEL", VISIBLE_TO_PIXEL}, {NULL, 0}};

static const struct constant reductions[] = {
        {"COMPARISON_", 0x80}, {"MINIMUM_", 0x100}, {"MAXIMUM_", 0x180}, {NULL, 0}};

static const struct constant filters[] = {{"MIN_MAG_MIP_POINT", 0}, {"MIN_MAG_POINT_MIP_LINEAR", 0x1},
        {"MIN_POINT_MAG_LINEAR_MIP_POINT", 0x4}, {"MIN_POINT_MAG_MIP_LINEAR", 0x5}, {"MIN_LINEAR_MAG_MIP_POINT", 0x10},
        {"MIN_LINEAR_MAG_POINT_MIP_LINEAR", 0x11}, {"MIN_MAG_LINEAR_MIP_POINT", 0x14}, {"MIN_MAG_MIP_LINEAR", 0x15},
        {"ANISOTROPIC", 0x55}, {NULL, 0}};

static const struct constant address_modes[] = {
        {"WRAP", 1}, {"MIRROR", 2}, {"CLAMP", 3}, {"BORDER", 4}, {"MIRROR_ONCE", 5}, {NULL, 0}};

static const struct constant comparisons[] = {{"NEVER", 1}, {"LESS", 2}, {"EQUAL", 3}, {"LESS_EQUAL", 4},
        {"GREATER", 5}, {"NOT_EQUAL", 6}, {"GREATER_EQUAL", 7}, {"ALWAYS", 8}, {NULL, 0}};

static const struct constant border_colors[] = {
        {"TRANSPARENT_BLACK", 0}, {"OPAQUE_BLACK", 1}, {"OPAQUE_WHITE", 2}, {NULL, 0}};

static const struct constant range_types[] = {
        {"SRV", RANGE_SRV}, {"UAV", RANGE_UAV}, {"CBV", RANGE_CBV}, {"Sampler", RANGE_SAMPLER}, {NULL, 0}};

static const struct field
{
    const char *name;
    uint32_t initial;
    const char *prefix; /* Of its constants' names; without constants, the name of UINT32_MAX. */
    const struct constant *constants;
} fields[FIELD_COUNT] = {
        [FIELD_FILTER] = {"filter", 0x55, "FILTER_", filters},
        [FIELD_ADDRESS_U] = {"addressU", 1, "TEXTURE_ADDRESS_", address_modes},
        [FIELD_ADDRESS_V] = {"addressV", 1, "TEXTURE_ADDRESS_", address_modes},
        [FIELD_ADDRESS_W] = {"addressW", 1, "TEXTURE_ADDRESS_", address_modes},
        [FIELD_LOD_BIAS] = {"mipLODBias", 0, NULL, NULL},
        [FIELD_MAX_ANISOTROPY] = {"maxAnisotropy", 16, NULL, NULL},
        [FIELD_COMPARISON] = {"comparisonFunc", 4, "COMPARISON_", comparisons},
        [FIELD_BORDER_COLOR] = {"borderColor", 2, "STATIC_BORDER_COLOR_", border_colors},
        [FIELD_MIN_LOD] = {"minLOD", 0, NULL, NULL},
        [FIELD_MAX_LOD] = {"maxLOD", 0x7f7fffff, NULL, NULL},
        [FIELD_REGISTER] = {"shader register", 0, NULL, NULL},
        [FIELD_SPACE] = {"space", 0, NULL, NULL},
        [FIELD_VISIBILITY] = {"visibility", VISIBLE_TO_ALL, "SHADER_VISIBILITY_", visibilities},
        [FIELD_FLAGS] = {"flags", 0, NULL, NULL},
        [FIELD_CONSTANT_COUNT] = {"num32BitConstants", 0, NULL, NULL},
        [FIELD_DESCRIPTOR_COUNT] = {"numDescriptors", 1, "unbounded", NULL},
        [FIELD_OFFSET] = {"offset", ROOT_APPEND, "DESCRIPTOR_RANGE_OFFSET_APPEND", NULL},
};

#define PLACEMENT (BIT(FIELD_REGISTER) | BIT(FIELD_SPACE))

static const struct clause_form
{
    const char *name;
    enum root_range_type type;
    uint32_t fields;
} forms[] = {
        [ROOT_TABLE] = {"DescriptorTable", RANGE_SRV, BIT(FIELD_VISIBILITY)},
        [ROOT_CONSTANTS] = {"RootConstants", RANGE_CBV, PLACEMENT | BIT(FIELD_VISIBILITY) | BIT(FIELD_CONSTANT_COUNT)},
        [ROOT_CBV] = {"CBV", RANGE_CBV, PLACEMENT | BIT(FIELD_VISIBILITY) | BIT(FIELD_FLAGS)},
        [ROOT_SRV] = {"SRV", RANGE_SRV, PLACEMENT | BIT(FIELD_VISIBILITY) | BIT(FIELD_FLAGS)},
        [ROOT_UAV] = {"UAV", RANGE_UAV, PLACEMENT | BIT(FIELD_VISIBILITY) | BIT(FIELD_FLAGS)},
        [ROOT_RANGE] = {NULL, RANGE_SRV,
                PLACEMENT | BIT(FIELD_FLAGS) | BIT(FIELD_DESCRIPTOR_COUNT) | BIT(FIELD_OFFSET)},
        [ROOT_STATIC_SAMPLER] = {"StaticSampler", RANGE_SAMPLER, BIT(FIELD_VISIBILITY + 1) - 1},
};

#define ROOT_ERROR(parser, code, ...) diag_error((parser)->diagnostics, (parser)->span, code, __VA_ARGS__)

static _Noreturn void unexpected(const struct parser *parser, const char *expected)
{
    if (!parser->length)
        ROOT_ERROR(parser, X_ROOT_SYNTAX, "expected %s, but the root signature ends", expected);
    ROOT_ERROR(parser, X_ROOT_SYNTAX, "expected %s in the root signature, found '%.*s'", expected, (int)parser->length,
            parser->token);
}

static void advance(struct parser *parser)
{
    parser->token += parser->length;
    parser->token += strspn(parser->token, SPACES);
    if (!(parser->length = strcspn(parser->token, SPACES PUNCTUATION)))
        parser->length = *parser->token != 0;
}

/* Shortens the token by its start. Letter case does not matter. */
static bool accept_prefix(struct parser *parser, const char *prefix)
{
    size_t length = 0;

    while (prefix[length] && length < parser->length
            && ascii_lower(prefix[length]) == ascii_lower(parser->token[length]))
        ++length;
    if (prefix[length])
        return false;
    parser->token += length;
    parser->length -= length;
    return true;
}

static bool accept(struct parser *parser, const char *word)
{
    if (!word || strlen(word) != parser->length || !accept_prefix(parser, word))
        return false;
    advance(parser);
    return true;
}

static void expect(struct parser *parser, const char *word)
{
    if (!accept(parser, word))
        unexpected(parser, arena_printf(parser->diagnostics->arena, "'%s'", word));
}

static const struct constant *accept_constant(struct parser *parser, const struct constant *constant)
{
    while (constant->name && !accept(parser, constant->name))
        ++constant;
    return constant->name ? constant : NULL;
}

static uint32_t parse_constant(struct parser *parser, const struct field *field)
{
    const struct constant *constant = NULL;
    struct parser start = *parser;
    uint32_t reduction = 0;

    if (accept_prefix(parser, field->prefix))
    {
        for (const struct constant *prefix = reductions; field->constants == filters && prefix->name && !reduction;
                ++prefix)
            reduction = accept_prefix(parser, prefix->name) ? prefix->value : 0;
        constant = accept_constant(parser, field->constants);
    }
    if (!constant)
        unexpected(&start,
                arena_printf(
                        parser->diagnostics->arena, "a value such as %s%s", field->prefix, field->constants->name));
    return reduction | constant->value;
}

static uint32_t parse_flags(struct parser *parser, const struct constant *constants)
{
    uint32_t flags = 0;

    if (accept(parser, "0"))
        return 0;
    do
    {
        const struct constant *constant = accept_constant(parser, constants);

        if (!constant)
            unexpected(parser, arena_printf(parser->diagnostics->arena, "0 or a flag such as %s", constants->name));
        flags |= constant->value;
    } while (accept(parser, "|"));
    return flags;
}

/* The number starts "skip" characters into the token. */
static uint32_t parse_integer(struct parser *parser, size_t skip)
{
    size_t end = skip + strspn(parser->token + skip, DIGITS);
    bool is_register = skip && *parser->token != '+';
    uint64_t value = 0;

    for (size_t i = skip; i < end && value <= UINT32_MAX; ++i)
        value = value * 10 + (uint64_t)(parser->token[i] - '0');
    /* FXC ignores whatever follows the digits of a register. */
    if (end == skip || value > UINT32_MAX || (!is_register && end != parser->length))
        unexpected(parser, "a whole number from 0 to 4294967295");
    advance(parser);
    return (uint32_t)value;
}

static uint32_t parse_float(struct parser *parser)
{
    const char *digits = parser->token + (*parser->token == '-' || *parser->token == '+');
    size_t length = parser->length - (size_t)(digits - parser->token);
    double value = decimal_to_double(digits, length);
    uint32_t bits;
    float rounded;

    if (!strspn(digits + (*digits == '.'), DIGITS) || strspn(digits, DIGITS ".+-eEfF") != length
            || (float)value > FLT_MAX)
        unexpected(parser, "a number that fits a float");
    rounded = (float)(*parser->token == '-' ? -value : value);
    memcpy(&bits, &rounded, sizeof(bits));
    advance(parser);
    return bits;
}

static uint32_t parse_value(struct parser *parser, enum root_field field, const struct root_clause *clause)
{
    bool is_range = clause->kind == ROOT_RANGE;

    if (field == FIELD_REGISTER)
    {
        if (*parser->token != ROOT_REGISTER_LETTERS[clause->type])
            ROOT_ERROR(parser, X_ROOT_REGISTER_TYPE, "the root signature has register '%.*s' where %c# is expected",
                    (int)parser->length, parser->token, ROOT_REGISTER_LETTERS[clause->type]);
        return parse_integer(parser, 1);
    }
    if (field == FIELD_FLAGS && parser->signature->version == DXBC_ROOT_1_0)
        ROOT_ERROR(parser, is_range ? X_ROOT_RANGE_FLAGS_1_0 : X_ROOT_DESCRIPTOR_FLAGS_1_0,
                "a root signature of version 1.0 has no descriptor flags");
    expect(parser, "=");
    if (field == FIELD_FLAGS)
        return parse_flags(parser, range_flags + !is_range);
    if (field == FIELD_LOD_BIAS || field == FIELD_MIN_LOD || field == FIELD_MAX_LOD)
        return parse_float(parser);
    if (fields[field].constants)
        return parse_constant(parser, &fields[field]);
    return accept(parser, fields[field].prefix) ? UINT32_MAX : parse_integer(parser, *parser->token == '+');
}

static enum root_field parse_field_name(struct parser *parser, uint32_t allowed)
{
    if (allowed & BIT(FIELD_REGISTER) && parser->length && strchr(ROOT_REGISTER_LETTERS, *parser->token)
            && strspn(parser->token + 1, DIGITS))
        return FIELD_REGISTER;
    for (; allowed; allowed &= allowed - 1)
    {
        if (accept(parser, fields[lowest_bit(allowed)].name))
            return lowest_bit(allowed);
    }
    unexpected(parser, "an argument of this clause");
}

static void parse_clause(struct parser *parser, enum root_clause_kind kind, enum root_range_type type)
{
    uint32_t required = forms[kind].fields & (BIT(FIELD_REGISTER) | BIT(FIELD_CONSTANT_COUNT)), given = 0;
    struct dxbc_root_signature *signature = parser->signature;
    struct root_clause clause = {.kind = kind, .type = type};
    uint32_t position = signature->clauses.count;

    for (enum root_field field = 0; field < FIELD_COUNT; ++field)
        clause.fields[field] = fields[field].initial;
    VECTOR_PUSH(parser->diagnostics->arena, signature->clauses, clause);
    expect(parser, "(");
    do
    {
        const struct constant *range_type = kind == ROOT_TABLE ? accept_constant(parser, range_types) : NULL;
        enum root_field field;

        if (range_type)
        {
            parse_clause(parser, ROOT_RANGE, range_type->value);
            ++clause.range_count;
            continue;
        }
        if (given & BIT(field = parse_field_name(parser, forms[kind].fields)))
            ROOT_ERROR(parser, X_ROOT_SYNTAX, "a clause of the root signature gives its %s twice", fields[field].name);
        given |= BIT(field);
        clause.fields[field] = parse_value(parser, field, &clause);
    } while (accept(parser, ","));
    expect(parser, ")");

    if (required & ~given)
        ROOT_ERROR(parser, X_ROOT_ARGUMENT_MISSING, "a clause of the root signature lacks its %s",
                fields[lowest_bit(required & ~given)].name);
    signature->clauses.items[position] = clause;
    for (uint32_t i = 1; i <= clause.range_count; ++i)
        signature->clauses.items[position + i].fields[FIELD_VISIBILITY] = clause.fields[FIELD_VISIBILITY];
}

static void parse_item(struct parser *parser, bool *has_flags)
{
    for (enum root_clause_kind kind = 0; kind < COUNT_OF(forms); ++kind)
    {
        if (accept(parser, forms[kind].name))
        {
            parse_clause(parser, kind, forms[kind].type);
            return;
        }
    }
    if (!accept(parser, "RootFlags"))
        unexpected(parser, "a clause such as DescriptorTable");
    if (*has_flags)
        ROOT_ERROR(parser, X_ROOT_FLAGS_REPEATED, "the root signature has RootFlags twice");
    *has_flags = true;
    expect(parser, "(");
    parser->signature->flags = parse_flags(parser, root_flags);
    expect(parser, ")");
}

const struct dxbc_root_signature *dxbc_parse_root_signature(struct diagnostics *diagnostics, source_span syntax_span,
        source_span span, const char *text, enum dxbc_root_version version)
{
    struct parser parser = {
            diagnostics, syntax_span, ARENA_NEW(diagnostics->arena, struct dxbc_root_signature), text, 0};
    bool has_flags = false;
    const char *fault;

    parser.signature->version = version;
    for (advance(&parser); parser.length;)
    {
        parse_item(&parser, &has_flags);
        if (parser.length)
            expect(&parser, ",");
    }
    if ((fault = dxbc_validate_root_signature(diagnostics->arena, parser.signature)))
        diag_error(diagnostics, span, X_ROOT_SIGNATURE_INVALID, "invalid root signature: %s", fault);
    return parser.signature;
}
