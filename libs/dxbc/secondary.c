/* The UAVs of a compiled shader that serves as secondary code. */

#include "dxbc/rdef.h"
#include "dxbc/secondary.h"

static bool read_uav(const struct dxbc_binding *binding, enum abi_object object, struct abi_template_uav *uav)
{
    *uav = (struct abi_template_uav){binding->name, binding->slot, binding->space, binding->count, .object = object,
            .has_counter = binding->type == DXBC_BIND_UAV_COUNTED};
    if (object == ABI_RW_RAW)
        return true;
    if (object != ABI_RW_TEXTURE)
    {
        uav->stride = binding->samples;
        return uav->stride && uav->stride % 4 == 0 && uav->stride / 4 <= ABI_MAX_COMPONENTS;
    }
    uav->dimension = (uint8_t)binding->dimension;
    uav->return_type = (uint8_t)binding->return_type;
    uav->components = (binding->flags >> DXBC_BINDING_COMPONENTS_SHIFT & 3) + 1;
    return binding->dimension >= ABI_BUFFER && binding->dimension <= ABI_3D && binding->return_type >= ABI_RETURN_UNORM
            && binding->return_type <= ABI_RETURN_DOUBLE;
}

bool dxbc_read_template(struct arena *arena, const struct dxbc_container *container, struct abi_template *secondary)
{
    static const uint8_t objects[] = {[DXBC_BIND_UAV_TYPED] = ABI_RW_TEXTURE,
            [DXBC_BIND_UAV_STRUCTURED] = ABI_RW_STRUCTURED,
            [DXBC_BIND_UAV_RAW] = ABI_RW_RAW,
            [DXBC_BIND_UAV_APPEND] = ABI_APPEND,
            [DXBC_BIND_UAV_CONSUME] = ABI_CONSUME,
            [DXBC_BIND_UAV_COUNTED] = ABI_RW_STRUCTURED};
    struct dxbc_rdef rdef;

    if (!dxbc_read_rdef(arena, dxbc_find(container, DXBC_RDEF), &rdef))
        return false;
    secondary->count = 0;
    secondary->uavs = ARENA_ARRAY(arena, struct abi_template_uav, rdef.binding_count);
    for (uint32_t i = 0; i < rdef.binding_count; ++i)
    {
        const struct dxbc_binding *binding = &rdef.bindings[i];

        if (binding->type < COUNT_OF(objects) && objects[binding->type]
                && !read_uav(binding, objects[binding->type], &secondary->uavs[secondary->count++]))
            return false;
    }
    return true;
}
