/* How the steps of a path become offsets in each kind of storage. */

#include "genir-to-sm4/machine.h"

uint32_t array_pitch(const struct gen_variable *array)
{
    return array->type->flags & ABI_HAS_DOUBLES ? 2 : 1;
}

struct step_layout lay_out_step(
        const struct gen_module *module, const struct gen_function *function, const struct gen_instr *step)
{
    const struct gen_instr *parent = gen_instr_of(function, step->path.parent);
    const struct gen_variable *variable = &module->variables.items[step->imm];
    const struct abi_type *whole = parent->path.type, *part = step->path.type, *base = abi_without_arrays(part);
    const struct abi_field *field = step->op == GEN_OP_FIELD ? &whole->fields[step->path.index] : NULL;
    uint32_t size;

    if (step->op == GEN_OP_ITEM
            || (!field && parent->op == GEN_OP_VARIABLE && whole->class == ABI_ARRAY
                    && (variable->per_vertex || variable->storage == GEN_SHARED || variable->storage == GEN_INSTANCES)))
        return (struct step_layout){true, 1, 1};
    if (step->flags & GEN_IN_RESOURCE || variable->storage == GEN_SHARED)
    {
        size = field ? field->packed_offset : part->packed_size;
        return (struct step_layout){false, size, size};
    }
    if (variable->storage != GEN_UNIFORM && variable->storage != GEN_INSTANCES)
    {
        size = (field ? field->first_leaf : part->leaf_count) * array_pitch(variable);
        return (struct step_layout){false, size, size};
    }
    if (base->class == ABI_OBJECT || (base->object >= ABI_CONSTANT_BUFFER && !field))
        return (struct step_layout){true, 0, part->leaf_count / base->leaf_count};
    size = field ? field->buffer_offset : abi_buffer_stride(whole);
    return (struct step_layout){false, size, size / 16};
}
