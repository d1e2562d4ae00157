#include "decant/back_end.h"
#include "decant/bytecode.h"
#include "decant/bytecode_pipeline.h"
#include "sm4-to-genir/lift.h"
#include "sm4ir/statistics.h"

/* What concerns the whole shader and that genir does not hold exactly. */
static bool is_kept(const struct sm4_instr *instr)
{
    return instr->op == SM4_OP_DCL_GLOBAL_FLAGS || sm4_op_has_any(instr->op, SM4_BINDS)
            || (instr->op == SM4_OP_CUSTOM_DATA && instr->controls == SM4_DATA_CLIP_PLANES);
}

/* The stage's settings that FXC puts before the global flags. */
static bool comes_first(const struct sm4_instr *instr)
{
    return instr->op == SM4_OP_HS_DECLS
            || (instr->op >= SM4_OP_DCL_INPUT_CONTROL_POINTS && instr->op <= SM4_OP_DCL_MAX_TESS_FACTOR);
}

/* The new code under the original's flags and bindings. */
static struct sm4_program combine(const struct sm4_program *original, const struct sm4_program *code)
{
    struct sm4_program program = {code->arena, code->stage, code->major, code->minor, {0}};

    VECTOR_RESERVE(program.arena, program.instrs, code->instrs.count + 1);
    for (uint32_t i = 0; i < original->instrs.count; ++i)
    {
        struct sm4_instr instr = original->instrs.items[i];

        if (instr.op == SM4_OP_DCL_GLOBAL_FLAGS)
            instr.controls &= ~(uint32_t)SM4_SKIP_OPTIMIZATION;
        if (comes_first(&instr) || is_kept(&instr))
            VECTOR_PUSH(program.arena, program.instrs, instr);
    }
    for (uint32_t i = 0; i < code->instrs.count; ++i)
    {
        if (!comes_first(&code->instrs.items[i]) && !is_kept(&code->instrs.items[i]))
            VECTOR_PUSH(program.arena, program.instrs, code->instrs.items[i]);
    }
    return program;
}

static bool describes_old_code(uint32_t tag)
{
    return tag == DXBC_SDBG || tag == DXBC_SPDB || tag == DXBC_ILDN;
}

static void replace_code(const struct dxbc_container *container, const struct sm4_program *program, struct buffer *out)
{
    const char *code = dxbc_find_code(container).data;
    struct sm4_statistics statistics;
    size_t statistics_size = sm4_count_statistics(program, &statistics);
    struct dxbc_writer writer;
    struct buffer tokens = {.arena = out->arena};
    uint32_t count = 0;

    /* After a chunk of odd size, the code is not aligned in the container. */
    sm4_write(program, &tokens);
    for (uint32_t i = 0; i < container->chunk_count; ++i)
        count += !describes_old_code(dxbc_chunk_at(container, i).tag);
    VECTOR_RESERVE(out->arena, *out, container->size);
    dxbc_begin(&writer, out, count);
    for (uint32_t i = 0; i < container->chunk_count; ++i)
    {
        struct dxbc_chunk chunk = dxbc_chunk_at(container, i);

        if (chunk.data == code)
        {
            dxbc_add_chunk(&writer, chunk.tag, tokens.items, tokens.count);
        }
        else if (chunk.tag == DXBC_STAT)
        {
            dxbc_add_chunk(&writer, chunk.tag, &statistics, statistics_size);
        }
        else if (!describes_old_code(chunk.tag))
        {
            dxbc_add_chunk(&writer, chunk.tag, chunk.data, chunk.size);
        }
    }
    dxbc_end(&writer, sm4_needs_debug_layer(program) ? DXBC_CHECKSUM_DEBUG : DXBC_CHECKSUM_RETAIL);
}

void bytecode_pipeline_run(struct job *job, struct decant_source *source, const struct decant_target *target)
{
    const struct dxbc_container container = bytecode_open(job, source->code);
    struct sm4_program original, code;
    uint8_t *live[ABI_PHASE_COUNT];
    struct abi_shader shader;
    struct gen_module module;

    sm4_lift(&job->diagnostics, &container, &original, &shader, &module);
    back_end_optimise(&module, live);
    if (target->format != DECANT_FORMAT_DXBC)
    {
        back_end_write(job, &module, live, target, &job->output);
        return;
    }
    back_end_select(&module, live, &code);
    code = combine(&original, &code);
    replace_code(&container, &code, &job->output);
}
