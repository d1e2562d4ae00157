#include "sm4ir/assemble.h"
#include "listing/header_parser.h"
#include "listing/listing.h"
#include "sm4ir/statistics.h"

/* The features that only the comments can tell. */
#define NOTED_FEATURES (SM4_FEATURE_TYPED_UAV_LOADS | SM4_FEATURE_EARLY_ARRAY_INDEX)
/* D3DCOMPILE_NO_PRESHADER, which every compiled shader has. */
#define COMPILE_FLAGS 0x100

static const uint32_t plain_signature_tags[] = {DXBC_ISGN, DXBC_OSGN, DXBC_PCSG};

static void parse_comment(struct sm4_scanner *scanner, struct dxbc_metadata *metadata)
{
    const char *start = scan_spaces(scanner);
    uint32_t feature;

    for (enum dxbc_signature_kind kind = 0; kind < DXBC_SIGNATURE_KINDS; ++kind, scanner->next = start)
    {
        if (scan_adjacent(scanner, listing_signature_titles[kind]) && scan_adjacent(scanner, " signature:"))
        {
            metadata->signatures[kind].tag = plain_signature_tags[kind];
            header_parse_signature(scanner, &metadata->signatures[kind]);
            return;
        }
    }
    if (scan_adjacent(scanner, "Buffer Definitions:"))
        header_parse_buffers(scanner, &metadata->rdef);
    else if (scan_adjacent(scanner, "Resource Bindings:"))
        header_parse_bindings(scanner, &metadata->rdef);
    else if (scan_adjacent(scanner, "Available Class Types:"))
        header_parse_class_types(scanner, &metadata->interfaces);
    else if (scan_adjacent(scanner, "Available Class Instances:"))
        header_parse_class_instances(scanner, &metadata->interfaces);
    else if (scan_adjacent(scanner, "Interface slots,"))
        header_parse_interface_slots(scanner, &metadata->interfaces);
    else if (scan_accept_name(scanner, &listing_feature_names, &feature))
        metadata->features |= 1u << feature & NOTED_FEATURES;
}

static void parse_header(struct sm4_scanner *scanner, struct dxbc_metadata *metadata)
{
    do
    {
        if (scan_accept(scanner, "//"))
            parse_comment(scanner, metadata);
        else if (*scanner->next != '\n')
            return;
    } while (scan_next_line(scanner));
}

static enum dxbc_signature_kind signature_of(const struct sm4_instr *instr, bool in_patch_phase)
{
    switch (instr->operands[0].file)
    {
        case SM4_INPUT:
        case SM4_INPUT_CONTROL_POINT: return DXBC_INPUTS;
        case SM4_OUTPUT: return in_patch_phase ? DXBC_PATCH_CONSTANTS : DXBC_OUTPUTS;
        case SM4_PATCH_CONSTANT: return DXBC_PATCH_CONSTANTS;
        default: return DXBC_SIGNATURE_KINDS;
    }
}

/* Direct3D refuses a shader whose tables lack what its code declares, and does not say why. */
static void check_tables(
        struct diagnostics *diagnostics, const struct sm4_program *program, const struct dxbc_metadata *metadata)
{
    struct map listed = {.arena = program->arena};
    bool in_patch_phase = false;

    for (uint64_t kind = 0; kind < DXBC_SIGNATURE_KINDS; ++kind)
    {
        for (uint32_t i = 0; i < metadata->signatures[kind].count; ++i)
            *map_slot(&listed, kind << 32 | metadata->signatures[kind].elements[i].register_index) = 1;
    }
    for (uint32_t i = 0; i < program->instrs.count; ++i)
    {
        const struct sm4_instr *instr = &program->instrs.items[i];
        uint64_t kind;
        uint32_t index;

        in_patch_phase |= instr->op == SM4_OP_HS_FORK_PHASE || instr->op == SM4_OP_HS_JOIN_PHASE;
        if (instr->op == SM4_OP_DCL_INTERFACE && !metadata->interfaces.range_count)
            diag_error(diagnostics, 0, X_ASSEMBLY_SYNTAX, "the comments before the profile list no interface slots");
        if (sm4_ops[instr->op].op_class != SM4_CLASS_PORT
                || (kind = signature_of(instr, in_patch_phase)) == DXBC_SIGNATURE_KINDS)
            continue;
        index = instr->operands[0].index[instr->operands[0].index_count - 1];
        if (!map_get(&listed, kind << 32 | index))
            diag_error(diagnostics, 0, X_ASSEMBLY_SYNTAX,
                    "the code declares register %u, which no '%s signature' table in the comments before the profile "
                    "lists",
                    index, listing_signature_titles[kind]);
    }
}

static void complete_signatures(const struct sm4_program *program, struct dxbc_signature *signatures)
{
    static const uint32_t precise_tags[] = {DXBC_ISG1, DXBC_OSG1, DXBC_PSG1};
    bool has_precision = sm4_global_flags(program) & SM4_ENABLE_MINIMUM_PRECISION;

    for (enum dxbc_signature_kind kind = 0; kind < DXBC_SIGNATURE_KINDS; ++kind)
    {
        bool is_output = kind == DXBC_OUTPUTS || (kind == DXBC_PATCH_CONSTANTS && program->stage == SM4_HULL);

        for (uint32_t i = 0; is_output && i < signatures[kind].count; ++i)
            signatures[kind].elements[i].usage ^= 0xf;
        signatures[kind].tag = has_precision ? precise_tags[kind] : plain_signature_tags[kind];
    }
    if (program->stage == SM4_GEOMETRY && program->major >= 5 && !has_precision)
        signatures[DXBC_OUTPUTS].tag = DXBC_OSG5;
}

static void complete_rdef(const struct sm4_program *program, struct dxbc_metadata *metadata)
{
    static const uint16_t program_types[SM4_STAGE_COUNT] = {DXBC_PIXEL_PROGRAM, DXBC_VERTEX_PROGRAM,
            DXBC_GEOMETRY_PROGRAM, DXBC_HULL_PROGRAM, DXBC_DOMAIN_PROGRAM, DXBC_COMPUTE_PROGRAM};
    struct dxbc_rdef *rdef = &metadata->rdef;

    rdef->program_type = program_types[program->stage];
    rdef->major = program->major;
    rdef->minor = program->minor;
    rdef->compile_flags = COMPILE_FLAGS;
    rdef->creator = DXBC_CREATOR;
    rdef->interface_slots = dxbc_interface_slot_count(&metadata->interfaces);
}

static void write_container(const struct sm4_program *program, const struct dxbc_metadata *metadata, struct buffer *out)
{
    bool has_patch = program->stage == SM4_HULL || program->stage == SM4_DOMAIN;
    bool has_interfaces = metadata->interfaces.range_count;
    bool is_extended = program->major >= 5 || program->stage == SM4_COMPUTE || metadata->features;
    struct sm4_statistics statistics;
    size_t statistics_size = sm4_count_statistics(program, &statistics);
    struct dxbc_writer writer;

    dxbc_begin(&writer, out, 5u + has_patch + has_interfaces + (metadata->features != 0));
    dxbc_write_rdef(&writer, &metadata->rdef);
    dxbc_write_signature(&writer, &metadata->signatures[DXBC_INPUTS]);
    if (program->stage == SM4_DOMAIN)
        dxbc_write_signature(&writer, &metadata->signatures[DXBC_PATCH_CONSTANTS]);
    dxbc_write_signature(&writer, &metadata->signatures[DXBC_OUTPUTS]);
    if (program->stage == SM4_HULL)
        dxbc_write_signature(&writer, &metadata->signatures[DXBC_PATCH_CONSTANTS]);
    if (has_interfaces)
        dxbc_write_interfaces(&writer, &metadata->interfaces);
    dxbc_begin_chunk(&writer, is_extended ? DXBC_SHEX : DXBC_SHDR);
    sm4_write(program, out);
    if (metadata->features)
        dxbc_add_chunk(&writer, DXBC_SFI0, &metadata->features, sizeof(metadata->features));
    dxbc_add_chunk(&writer, DXBC_STAT, &statistics, statistics_size);
    dxbc_end(&writer, sm4_needs_debug_layer(program) ? DXBC_CHECKSUM_DEBUG : DXBC_CHECKSUM_RETAIL);
}

void listing_assemble(
        struct diagnostics *diagnostics, const char *name, const char *text, size_t length, struct buffer *out)
{
    struct sm4_program program = {.arena = diagnostics->arena};
    struct dxbc_metadata metadata = {0};
    struct sm4_scanner scanner;

    sm4_scanner_init(&scanner, diagnostics, name, text, length);
    parse_header(&scanner, &metadata);
    sm4_assemble(&scanner, &program);
    check_tables(diagnostics, &program, &metadata);
    complete_signatures(&program, metadata.signatures);
    complete_rdef(&program, &metadata);
    metadata.features |= sm4_required_features(&program);
    write_container(&program, &metadata, out);
}
