/* Gives each register its descriptor, and writes the module. */

#include "decant/spirv.h"
#include "genir-to-spirv/convert.h"

_Static_assert((int)DECANT_DESCRIPTOR_STORAGE_BUFFER == (int)SPV_STORAGE_BUFFER, "both are numbered as in Vulkan");

static const char *const class_names[DECANT_REGISTER_CLASS_COUNT] = {"b", "t", "u", "s", "the counter of u"};

struct binder
{
    struct job *job;
    const struct decant_target *target;
    struct map requests[DECANT_REGISTER_CLASS_COUNT]; /* By space and slot, into the target's table. */
    struct map taken; /* By set and binding, into "descriptors". */
    VECTOR(struct decant_descriptor) descriptors;
};

static uint64_t pair(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

static void read_requests(struct binder *binder)
{
    const struct decant_target *target = binder->target;

    if ((target->binding_count && !target->bindings) || target->binding_count >= UINT32_MAX)
        job_fail(binder->job, DECANT_INVALID_ARGUMENT);
    for (unsigned int i = 0; i < DECANT_REGISTER_CLASS_COUNT; ++i)
        binder->requests[i].arena = &binder->job->arena;
    for (uint32_t i = 0; i < target->binding_count; ++i)
    {
        const struct decant_placement *request = &target->bindings[i];
        uint32_t *number;

        if ((unsigned int)request->register_class >= DECANT_REGISTER_CLASS_COUNT)
            JOB_ERROR(
                    binder->job, DECANT_INVALID_ARGUMENT, 0, "binding %u of the table has no known register class", i);
        if (*(number = map_slot(&binder->requests[request->register_class], pair(request->space, request->slot))))
            JOB_ERROR(binder->job, DECANT_INVALID_ARGUMENT, 0, "the table of bindings has %s%u in space %u twice",
                    class_names[request->register_class], request->slot, request->space);
        *number = i + 1;
    }
}

static struct decant_placement choose_place(
        const struct binder *binder, enum decant_register_class class, const struct abi_binding *binding)
{
    const struct decant_target *target = binder->target;
    uint32_t request = map_get(&binder->requests[class], pair(binding->space, binding->slot));
    uint64_t number = target->binding_shifts ? (uint64_t)binding->slot + target->binding_shifts[class]
                                             : (uint64_t)binding->slot * DECANT_REGISTER_CLASS_COUNT + class;

    if (request)
        return target->bindings[request - 1];
    if (number > UINT32_MAX)
        JOB_ERROR(binder->job, DECANT_FAILED, 0, "the binding of %s%u does not fit in 32 bits", class_names[class],
                binding->slot);
    return (struct decant_placement){class, binding->space, binding->slot, binding->space, (uint32_t)number};
}

static struct spv_location bind(struct binder *binder, struct abi_shader *shader, enum decant_register_class class,
        const struct abi_binding *binding)
{
    const char *name = binder->target->report_descriptor ? abi_binding_name(shader, binding) : NULL;
    struct decant_placement place = choose_place(binder, class, binding);
    uint32_t *holder = map_slot(&binder->taken, pair(place.set, place.binding));

    if (*holder)
    {
        const struct decant_placement *other = &binder->descriptors.items[*holder - 1].place;

        JOB_ERROR(binder->job, DECANT_FAILED, 0, "%s%u in space %u and %s%u in space %u both get binding %u of set %u",
                class_names[other->register_class], other->slot, other->space, class_names[class], place.slot,
                place.space, place.binding, place.set);
    }
    VECTOR_PUSH(&binder->job->arena, binder->descriptors,
            {place, (enum decant_descriptor_type)spv_descriptor_type_of(binding), binding->count, name ? name : ""});
    *holder = binder->descriptors.count;
    return (struct spv_location){place.set, place.binding};
}

static const struct spv_placement *place_bindings(struct binder *binder, struct abi_shader *shader)
{
    static const uint8_t classes[ABI_REGISTER_CLASS_COUNT] = {
            DECANT_REGISTER_SAMPLER, DECANT_REGISTER_TEXTURE, DECANT_REGISTER_UAV, DECANT_REGISTER_BUFFER};
    struct spv_placement *placements = ARENA_ZEROED(shader->arena, struct spv_placement, shader->bindings.count);

    read_requests(binder);
    for (uint32_t i = 0; i < shader->bindings.count; ++i)
    {
        const struct abi_binding *binding = shader->bindings.items[i];

        placements[i].object = bind(binder, shader, classes[binding->class], binding);
        if (binding->has_counter)
            placements[i].counter = bind(binder, shader, DECANT_REGISTER_COUNTER, binding);
    }
    return placements;
}

static void report_descriptors(const struct binder *binder)
{
    float_state_leave(&binder->job->caller_float_state);
    for (uint32_t i = 0; i < binder->descriptors.count; ++i)
        binder->target->report_descriptor(binder->target->context, &binder->descriptors.items[i]);
    float_state_enter(&binder->job->caller_float_state);
}

void spirv_write(struct job *job, struct gen_module *module, uint8_t *live[ABI_PHASE_COUNT],
        const struct decant_target *target, struct buffer *output)
{
    struct binder binder = {.job = job, .target = target, .taken.arena = &job->arena};
    struct spv_module result;

    spv_from_genir(module, live, place_bindings(&binder, module->shader),
            job->source ? job->source->entry_point : "main", &result);
    (target->format == DECANT_FORMAT_SPIRV ? spv_write : spv_print)(&result, output);
    if (target->report_descriptor)
        report_descriptors(&binder);
}

void spirv_list(struct job *job, struct decant_source *source, const struct decant_target *target)
{
    struct spv_module module;
    const char *problem;
    size_t offset;

    (void)target;
    if ((problem = spv_read(&job->arena, source->code.data, source->code.size, &module, &offset)))
        JOB_ERROR(job, DECANT_INVALID_DATA, 0, "%s: damaged at offset %lu: %s", source->name, (unsigned long)offset,
                problem);
    spv_print(&module, &job->output);
}
