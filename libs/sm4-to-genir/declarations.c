/* The settings of a stage, and the declarations of registers other than signals and resources. */

#include "sm4-to-genir/lifter.h"

#define MAX_TABLE_ROWS 4096
#define MAX_OUTPUT_VERTICES 1024
#define MAX_GS_INSTANCES 32
#define MAX_THREADS 1024
#define MAX_TESS_FACTOR 64

#define TESSELLATION (1 << SM4_HULL | 1 << SM4_DOMAIN)

static uint32_t setting(const struct lifter *l, unsigned int stages, uint32_t value, uint32_t least, uint32_t most)
{
    require_stages(l, stages);
    if (value < least || value > most)
        refuse(l, "%u is not from %u to %u", value, least, most);
    return value;
}

static void declare_table(struct lifter *l)
{
    const struct sm4_instr *instr = l->instr;

    if (instr->controls != SM4_DATA_IMMEDIATE_BUFFER || !instr->word_count)
        return;
    if (l->table_variable || instr->word_count % 4 || instr->word_count / 4 > MAX_TABLE_ROWS)
        refuse(l, "there is one immediate constant buffer, of at most %u whole vectors", MAX_TABLE_ROWS);
    l->table_variable = gen_add_variable(l->module, GEN_TABLE,
            abi_array_type(l->arena, abi_vector_type(ABI_UINT, 4), instr->word_count / 4), "icb", 0);
    l->module->variables.items[l->table_variable].table = (const uint32_t(*)[4])instr->words;
}

static void declare_array(struct lifter *l)
{
    const uint32_t *words = l->instr->words;
    uint32_t *variable = map_slot(&l->arrays, (uint64_t)l->phase_number << 32 | words[0]);

    if (*variable)
        refuse(l, "x%u is declared twice", words[0]);
    if (!words[1] || words[1] > MAX_TEMPS - l->array_size || !words[2] || words[2] > 4)
        refuse(l, "arrays hold 1 to 4 lanes in at most %u registers", MAX_TEMPS);
    l->array_size += words[1];
    *variable = gen_add_variable(
            l->module, GEN_ARRAY, abi_array_type(l->arena, abi_vector_type(ABI_FLOAT, words[2]), words[1]), "x", 0);
}

static void begin_phase(struct lifter *l)
{
    l->phase = l->instr->op >= SM4_OP_HS_FORK_PHASE ? ABI_PATCH_PHASE : ABI_MAIN_PHASE;
    l->phase_number += l->instr->op != SM4_OP_HS_DECLS;
    l->temp_count = l->array_size = l->ranges.count = 0;
    memset(l->declared, 0, sizeof(l->declared));
}

static void declare_input_primitive(struct lifter *l)
{
    static const uint8_t vertex_counts[SM4_PRIMITIVE_PATCH] = {0, 1, 2, 3, 0, 0, 4, 6};
    uint32_t primitive =
            setting(l, 1 << SM4_GEOMETRY, l->instr->controls, 1, SM4_PRIMITIVE_PATCH + SM4_MAX_CONTROL_POINTS - 1);

    l->shader->input_primitive = primitive;
    l->shader->input_vertex_count =
            primitive < SM4_PRIMITIVE_PATCH ? vertex_counts[primitive] : primitive - SM4_PRIMITIVE_PATCH + 1;
}

static void declare_topology(struct lifter *l)
{
    static const struct abi_type no_members = {.class = ABI_STRUCT};
    uint32_t topology = setting(l, 1 << SM4_GEOMETRY, l->instr->controls, 1, 5);
    struct abi_shader *shader = l->shader;

    if (topology % 2 == 0)
        refuse(l, "the topology is neither points nor a strip");
    while (shader->streams.count <= l->stream)
        VECTOR_PUSH(l->arena, shader->streams, {0});
    shader->streams.items[l->stream] =
            (struct abi_stream){.topology = (uint8_t)topology, .is_used = true, .is_emitted = true};
    l->stream_variables[l->stream] = gen_add_variable(l->module, GEN_OUTPUT, &no_members, "stream", 0);
    l->module->variables.items[l->stream_variables[l->stream]].signature = ABI_OUTPUTS;
    l->module->variables.items[l->stream_variables[l->stream]].stream = (uint8_t)l->stream;
}

static void declare_flags(struct lifter *l, uint32_t flags)
{
    l->module->exact |= !(flags & SM4_REFACTORING_ALLOWED);
    l->shader->early_depth_stencil = flags & SM4_EARLY_DEPTH_STENCIL && l->program->stage == SM4_PIXEL;
    l->shader->uses_minimum_precision = flags & SM4_ENABLE_MINIMUM_PRECISION;
    l->shader->flags |= flags & SM4_ALL_RESOURCES_BOUND ? ABI_FLAG_ALL_RESOURCES_BOUND : 0;
}

static void lift_setting(struct lifter *l)
{
    const struct sm4_instr *instr = l->instr;
    struct abi_shader *shader = l->shader;

    if (l->phase_number)
        refuse(l, "this belongs before the first phase");
    switch (instr->op)
    {
        case SM4_OP_DCL_GLOBAL_FLAGS: declare_flags(l, instr->controls); break;
        case SM4_OP_DCL_INPUT_PRIMITIVE: declare_input_primitive(l); break;
        case SM4_OP_DCL_OUTPUT_TOPOLOGY: declare_topology(l); break;
        case SM4_OP_DCL_STREAM:
            l->stream = setting(l, 1 << SM4_GEOMETRY, instr->operands->index[0], 0, MAX_STREAMS - 1);
            break;
        case SM4_OP_DCL_MAX_OUTPUT_VERTICES:
            shader->max_vertex_count = setting(l, 1 << SM4_GEOMETRY, instr->words[0], 0, MAX_OUTPUT_VERTICES);
            break;
        case SM4_OP_DCL_GS_INSTANCES:
            shader->instance_count = setting(l, 1 << SM4_GEOMETRY, instr->words[0], 1, MAX_GS_INSTANCES);
            break;
        case SM4_OP_DCL_INPUT_CONTROL_POINTS:
            shader->input_vertex_count = setting(l, TESSELLATION, instr->controls, 0, SM4_MAX_CONTROL_POINTS);
            break;
        case SM4_OP_DCL_OUTPUT_CONTROL_POINTS:
            shader->output_vertex_count = setting(l, 1 << SM4_HULL, instr->controls, 0, SM4_MAX_CONTROL_POINTS);
            break;
        case SM4_OP_DCL_TESS_DOMAIN:
            shader->domain = setting(l, TESSELLATION, instr->controls, 1, ABI_DOMAIN_QUAD);
            break;
        case SM4_OP_DCL_TESS_PARTITIONING:
            shader->partitioning = setting(l, 1 << SM4_HULL, instr->controls, 1, 4);
            break;
        case SM4_OP_DCL_TESS_OUTPUT: shader->output_primitive = setting(l, 1 << SM4_HULL, instr->controls, 1, 4); break;
        case SM4_OP_DCL_MAX_TESS_FACTOR:
            require_stages(l, 1 << SM4_HULL);
            shader->max_tess_factor = (float)gen_to_real(GEN_FLOAT, instr->words[0]);
            if (!(shader->max_tess_factor >= 1 && shader->max_tess_factor <= MAX_TESS_FACTOR))
                refuse(l, "the factor is not from 1 to %u", MAX_TESS_FACTOR);
            break;
        case SM4_OP_DCL_THREAD_GROUP:
            for (uint32_t i = 0, most = MAX_THREADS; i < 3; most /= shader->thread_group[i++])
                shader->thread_group[i] = setting(l, 1 << SM4_COMPUTE, instr->words[i], 1, most);
            break;
        default: declare_resource(l);
    }
}

void lift_declaration(struct lifter *l)
{
    enum sm4_op op = l->instr->op;

    if (op >= SM4_OP_DCL_INPUT && op <= SM4_OP_DCL_OUTPUT_SIV)
        declare_signal(l);
    else if (sm4_op_has_any(op, SM4_PHASE))
        begin_phase(l);
    else if (op == SM4_OP_DCL_TEMPS)
        l->temp_count = l->instr->words[0];
    else if (op == SM4_OP_DCL_INDEXABLE_TEMP)
        declare_array(l);
    else if (op == SM4_OP_DCL_INDEX_RANGE)
        declare_index_range(l);
    else if (op == SM4_OP_CUSTOM_DATA)
        declare_table(l);
    else if (op != SM4_OP_DCL_FORK_INSTANCES && op != SM4_OP_DCL_JOIN_INSTANCES)
        lift_setting(l);
}

static const char *missing_setting(const struct abi_shader *shader)
{
    switch (shader->profile->stage)
    {
        case ABI_COMPUTE: return shader->thread_group[0] ? NULL : "thread group";
        case ABI_GEOMETRY: return shader->input_vertex_count ? NULL : "input primitive";
        case ABI_DOMAIN: return shader->domain ? NULL : "domain";
        case ABI_HULL:
            return shader->domain && shader->partitioning && shader->output_primitive
                    ? NULL
                    : "domain, partitioning or output primitive";
        default: return NULL;
    }
}

void check_settings(struct lifter *l)
{
    const struct abi_shader *shader = l->shader;
    const struct abi_signature *constants = &shader->signatures[ABI_PATCH_CONSTANTS];

    if (missing_setting(shader))
        refuse_chunk(l, dxbc_find_code(l->container),
                arena_printf(l->arena, "the code declares no valid %s", missing_setting(shader)));
    for (uint32_t i = 0; i < constants->elements.count; ++i)
    {
        const struct abi_element *element = &constants->elements.items[i];

        /* The domains are numbered by their inside factors plus one, and have one edge more than their number. */
        if ((element->system_value == ABI_SV_TESS_FACTOR && element->index > shader->domain)
                || (element->system_value == ABI_SV_INSIDE_TESS_FACTOR && element->index >= shader->domain - 1))
            refuse_chunk(l, dxbc_find_signature(l->container, DXBC_PATCH_CONSTANTS), "the domain has no such factor");
    }
}
