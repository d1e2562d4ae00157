/* The steps of lifting, and the entry points that run the routines and write the outputs. */

#include "sm4-to-genir/lifter.h"

static uint32_t offset_of_chunk(const struct lifter *l, struct dxbc_chunk chunk)
{
    return chunk.data ? (uint32_t)(chunk.data - l->container->data) : 0;
}

void refuse_chunk(const struct lifter *l, struct dxbc_chunk chunk, const char *problem)
{
    diag_error(l->diagnostics, 0, 0, "at byte %u: %s", offset_of_chunk(l, chunk), problem);
}

void refuse(const struct lifter *l, const char *format, ...)
{
    uint32_t offset = offset_of_chunk(l, dxbc_find_code(l->container)) + 2 * sizeof(uint32_t);
    struct buffer text = {.arena = l->arena};
    va_list arguments;

    for (const struct sm4_instr *instr = l->program->instrs.items; instr != l->instr; ++instr)
        offset += sm4_instr_length(instr) * sizeof(uint32_t);
    if (l->instr->op < SM4_OP_COUNT && sm4_ops[l->instr->op].mnemonic)
        buffer_printf(&text, "%s: ", sm4_ops[l->instr->op].mnemonic);
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    diag_error(l->diagnostics, 0, 0, "at byte %u: %s", offset, buffer_string(&text));
}

void require_stages(const struct lifter *l, unsigned int stages)
{
    if (!(stages >> l->program->stage & 1))
        refuse(l, "%s has no such instruction", l->shader->profile->name);
}

static const struct abi_profile *read_program(struct lifter *l, struct sm4_program *program)
{
    struct dxbc_chunk code = dxbc_find_code(l->container);
    const struct abi_profile *profile = NULL;

    *program = (struct sm4_program){.arena = l->arena};
    if (!code.data)
        refuse_chunk(l, code, "the container holds no code of shader model 4 or 5");
    if (!sm4_read(program, code.data, code.size) && program->instrs.count)
    {
        l->instr = &VECTOR_LAST(program->instrs);
        refuse(l, "the instruction is malformed");
    }
    if (!program->instrs.count)
        refuse_chunk(l, code, "the code is empty, or its length is wrong");
    if (program->stage < SM4_STAGE_COUNT)
        profile = abi_find_profile((const char[]){"pvghdc"[program->stage], 's', '_', (char)('0' + program->major), '_',
                (char)('0' + program->minor), 0});
    if (!profile || profile->kind != ABI_PROFILE_SHADER)
        refuse_chunk(l, code, "the version is not that of a shader of models 4.0 to 5.1");
    return profile;
}

/* Those before the first phase or instruction that is executed. */
static void lift_global_declarations(struct lifter *l)
{
    const struct sm4_instr *end = l->program->instrs.items + l->routines.items[0].first;

    for (l->instr = l->program->instrs.items; l->instr != end; ++l->instr)
        lift_declaration(l);
    l->instr = l->program->instrs.items;
    check_settings(l);
    create_resources(l);
}

static unsigned int first_model_with(enum sm4_op op)
{
    if (op < SM4_OP_LOD || (op >= SM4_OP_LD_RAW && op <= SM4_OP_STORE_STRUCTURED) || op == SM4_OP_SYNC
            || op == SM4_OP_ABORT || op == SM4_OP_DEBUG_BREAK)
        return 40;
    return op <= SM4_OP_SAMPLE_INFO ? 41 : 50;
}

static void lift_instr(struct lifter *l)
{
    const struct sm4_instr *instr = l->instr;

    if (sm4_op_has_any(instr->op, SM4_DECLARES) && !sm4_is_message(instr))
    {
        lift_declaration(l);
        return;
    }
    if (l->shader->profile->model < first_model_with(instr->op))
        require_stages(l, 0);
    if (instr->controls & SM4_PRECISE(0xf) && !sm4_is_message(instr))
        l->module->exact = true;
    if (!lift_arithmetic(l) && !lift_texture(l) && !lift_memory(l) && !lift_double(l))
        lift_control(l);
}

static void lift_routine(struct lifter *l, uint32_t index)
{
    const struct routine *routine = &l->routines.items[index];
    bool needs_loop = routine->return_count > MAX_NESTED_JUMPS;
    uint32_t end = routine->end;

    gen_builder_init(&l->builder, l->module, l->module->functions.items[index], 4 * (end - routine->first) + 8);
    if (needs_loop)
        gen_open(&l->builder, GEN_OP_LOOP, GEN_NONE, GEN_KEEP);
    if (end > routine->first && l->program->instrs.items[end - 1].op == SM4_OP_RET)
        --end;
    for (uint32_t i = routine->first; i < end; ++i)
    {
        l->instr = &l->program->instrs.items[i];
        l->block = l->blocks[i];
        lift_instr(l);
    }
    store_live_temps(l);
    if (needs_loop)
    {
        gen_jump(&l->builder, GEN_OP_BREAK);
        gen_close(&l->builder);
    }
}

static enum sm4_op opener_of(const struct lifter *l, const struct routine *routine)
{
    return routine->first < routine->end ? l->program->instrs.items[routine->first].op : SM4_OP_NOP;
}

/* The fork and join phases run in order, each once for every instance. */
static void build_entry_point(struct lifter *l, enum abi_phase phase)
{
    enum abi_signature_kind outputs = phase == ABI_MAIN_PHASE ? ABI_OUTPUTS : ABI_PATCH_CONSTANTS;
    struct gen_builder *builder = &l->builder;
    uint32_t index = gen_add_function(l->module, phase == ABI_MAIN_PHASE ? "main" : "patch");

    gen_builder_init(builder, l->module, l->module->entry_points[phase] = l->module->functions.items[index], 31);
    clear_outputs(l, outputs);
    for (uint32_t i = 0; i < l->routines.count; ++i)
    {
        const struct routine *routine = &l->routines.items[i];
        enum sm4_op op = opener_of(l, routine);

        if (op == SM4_OP_LABEL || (op == SM4_OP_HS_FORK_PHASE || op == SM4_OP_HS_JOIN_PHASE) != phase)
            continue;
        for (uint32_t instance = 0; instance < routine->instance_count; ++instance)
        {
            if (l->instance_variable)
                gen_store(builder, gen_variable(builder, l->instance_variable), 1, gen_int(builder, instance));
            gen_build(builder, GEN_OP_CALL, GEN_VOID, 0, i, NULL, 0);
        }
    }
    if (l->program->stage != SM4_GEOMETRY)
        store_outputs(l, outputs, 0);
}

static bool has_control_point_phase(const struct lifter *l)
{
    return opener_of(l, l->routines.items) == SM4_OP_HS_CONTROL_POINT_PHASE;
}

void sm4_lift(struct diagnostics *diagnostics, const struct dxbc_container *container, struct sm4_program *program,
        struct abi_shader *shader, struct gen_module *module)
{
    struct arena *arena = diagnostics->arena;
    struct lifter l = {.arena = arena,
            .diagnostics = diagnostics,
            .module = module,
            .shader = shader,
            .container = container,
            .program = program,
            .arrays.arena = arena,
            .resource_map.arena = arena};

    /* The code no longer says whether its author let resources overlap. */
    abi_init_shader(shader, diagnostics, read_program(&l, program), ABI_FLAG_RESOURCES_MAY_ALIAS);
    gen_init_module(module, shader);
    module->is_lifted = true;

    find_flow(&l);
    read_signatures(&l);
    lift_global_declarations(&l);
    if (program->stage == SM4_HULL && !has_control_point_phase(&l))
        pass_control_points(&l);
    find_webs(&l);
    l.temps = ARENA_ZEROED(arena, struct temp, l.max_temp_count);
    for (uint32_t i = 0; i < l.routines.count; ++i)
        gen_add_function(module, "routine");
    for (uint32_t i = 0; i < l.routines.count; ++i)
        lift_routine(&l, i);

    build_entry_point(&l, ABI_MAIN_PHASE);
    if (program->stage == SM4_HULL)
    {
        shader->drops_control_points =
                !shader->passes_control_points && !shader->signatures[ABI_OUTPUTS].elements.count;
        build_entry_point(&l, ABI_PATCH_PHASE);
    }
}
