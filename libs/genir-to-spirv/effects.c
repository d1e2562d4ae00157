/* Discards, barriers, streams and messages. */

#include <spirv/unified1/NonSemanticDebugPrintf.h>

#include "genir-to-spirv/converter.h"

#define MAX_MESSAGE_VALUES 255

void require_in_profile(struct converter *c, bool is_allowed, const char *what)
{
    if (!is_allowed)
        CONVERSION_ERROR(c, X_NOT_IN_PROFILE, "%s has no %s", c->shader->profile->name, what);
}

static bool may_precede_gradient(const struct converter *c, gen_ref ref)
{
    const struct gen_instr *instrs = c->function->instrs.items;
    gen_ref earliest = ref;

    for (gen_ref region = instrs[ref].region; c->last_gradient && region; region = instrs[region].region)
        earliest = instrs[region].op == GEN_OP_LOOP ? region : earliest;
    return c->last_gradient > earliest;
}

/* In Direct3D a discarded pixel goes on for its neighbours' gradients. That takes an extension, so it is done only
 * where it can show. */
static void emit_discard(struct converter *c, gen_ref ref)
{
    spv_id merge;

    require_in_profile(c, stage_of(c) == ABI_PIXEL, "discard");
    merge = begin_guard(c, read_first(c, c->function->instrs.items[ref].src[0], 1, AS_BOOL));
    if (c->has_interlock || may_precede_gradient(c, ref))
    {
        spv_require(&c->builder, SpvCapabilityDemoteToHelperInvocationEXT);
        spv_append(&c->builder, SPV_CODE, SpvOpDemoteToHelperInvocationEXT, 0);
    }
    else
    {
        spv_append(&c->builder, SPV_CODE, SpvOpKill, 0);
        c->label = 0;
    }
    end_guard(c, merge);
}

static void emit_barrier(struct converter *c, uint32_t kinds)
{
    uint32_t memory = (kinds & GEN_BARRIER_SHARED ? SpvMemorySemanticsWorkgroupMemoryMask : 0)
            | (kinds & GEN_BARRIER_DEVICE ? SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask
                                          : 0);
    spv_id scope = number(c, kinds & GEN_BARRIER_DEVICE ? SpvScopeDevice : SpvScopeWorkgroup);
    spv_id semantics = number(c, memory ? memory | SpvMemorySemanticsAcquireReleaseMask : 0);

    require_in_profile(c,
            stage_of(c) == ABI_COMPUTE || (kinds == GEN_BARRIER_DEVICE && c->shader->profile->model >= 50),
            "such barrier");
    if (kinds & GEN_BARRIER_THREADS)
        EMIT_VOID(c, SpvOpControlBarrier, number(c, SpvScopeWorkgroup), scope, semantics);
    else if (memory)
        EMIT_VOID(c, SpvOpMemoryBarrier, scope, semantics);
}

static void emit_stream_op(struct converter *c, const struct gen_instr *instr)
{
    uint32_t stream = c->module->variables.items[instr_of(c, instr->src[0])->imm].stream;
    bool emits = instr->op == GEN_OP_EMIT;

    if (emits && !stream)
        write_point_size(c);
    flush_outputs(c);
    if (!stream)
    {
        spv_append(&c->builder, SPV_CODE, emits ? SpvOpEmitVertex : SpvOpEndPrimitive, 0);
        return;
    }
    spv_require(&c->builder, SpvCapabilityGeometryStreams);
    EMIT_VOID(c, emits ? SpvOpEmitStreamVertex : SpvOpEndStreamPrimitive, number(c, stream));
}

static void emit_message(struct converter *c, const struct gen_instr *instr)
{
    const char *text = c->module->messages.items[instr->imm / 2];
    uint32_t operands[3 + MAX_MESSAGE_VALUES], count = 0;

    require_in_profile(c, gen_src_count(instr) <= MAX_MESSAGE_VALUES, "message with that many values");
    if (!c->debug_printf)
    {
        c->debug_printf = spv_new_id(&c->builder);
        spv_require_extension(&c->builder, "SPV_KHR_non_semantic_info");
        spv_add_text(&c->builder, SPV_IMPORTS, SpvOpExtInstImport, "NonSemantic.DebugPrintf", &c->debug_printf, 1);
    }
    operands[count++] = c->debug_printf;
    operands[count++] = NonSemanticDebugPrintfDebugPrintf;
    operands[count] = spv_new_id(&c->builder);
    spv_add_text(&c->builder, SPV_STRINGS, SpvOpString,
            instr->imm % 2 ? arena_printf(c->arena, "error: %s", text) : text, &operands[count++], 1);
    for (uint32_t i = 0; i < gen_src_count(instr); ++i)
    {
        gen_value value = gen_srcs(instr)[i];

        operands[count++] = read_first(c, value, 1, instr_of(c, value)->type == GEN_FLOAT ? AS_FLOAT : AS_UINT);
    }
    spv_define(&c->builder, SPV_CODE, SpvOpExtInst, void_type(c), operands, count);
}

void emit_effect(struct converter *c, gen_ref ref)
{
    const struct gen_instr *instr = &c->function->instrs.items[ref];

    switch (instr->op)
    {
        case GEN_OP_STORE: emit_store(c, instr); break;
        case GEN_OP_ATOMIC: emit_atomic(c, ref); break;
        case GEN_OP_COUNTER: emit_counter(c, ref); break;
        case GEN_OP_DISCARD: emit_discard(c, ref); break;
        case GEN_OP_BARRIER: emit_barrier(c, instr->imm); break;
        case GEN_OP_EMIT:
        case GEN_OP_CUT: emit_stream_op(c, instr); break;
        case GEN_OP_MESSAGE: emit_message(c, instr); break;
        default:
            diag_warning(c->shader->diagnostics, c->span, 0, "Vulkan cannot abort a draw, so abort() does nothing");
    }
}
