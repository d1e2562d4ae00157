#include "dxbc/metadata.h"

static uint32_t implied_system_value(const char *name)
{
    static const struct
    {
        const char *name;
        uint32_t value;
    } values[] = {
            {"SV_Target", DXBC_SV_TARGET},
            {"SV_Depth", DXBC_SV_DEPTH},
            {"SV_Coverage", DXBC_SV_COVERAGE},
            {"SV_DepthGreaterEqual", DXBC_SV_DEPTH_GREATER_EQUAL},
            {"SV_DepthLessEqual", DXBC_SV_DEPTH_LESS_EQUAL},
            {"SV_StencilRef", DXBC_SV_STENCIL_REF},
            {"SV_InnerCoverage", DXBC_SV_INNER_COVERAGE},
    };

    for (unsigned int i = 0; i < COUNT_OF(values); ++i)
    {
        if (ascii_equal_nocase(name, values[i].name))
            return values[i].value;
    }
    return DXBC_SV_NONE;
}

bool dxbc_read_metadata(
        struct arena *arena, const struct dxbc_container *container, bool is_pixel, struct dxbc_metadata *metadata)
{
    for (enum dxbc_signature_kind kind = 0; kind < DXBC_SIGNATURE_KINDS; ++kind)
    {
        struct dxbc_signature *signature = &metadata->signatures[kind];

        if (!dxbc_read_signature(arena, dxbc_find_signature(container, kind), signature))
            return false;
        for (uint32_t i = 0; is_pixel && i < signature->count; ++i)
        {
            if (!signature->elements[i].system_value)
                signature->elements[i].system_value = implied_system_value(signature->elements[i].name);
        }
    }
    metadata->features = dxbc_features(container);
    return dxbc_read_rdef(arena, dxbc_find(container, DXBC_RDEF), &metadata->rdef)
            && dxbc_read_interfaces(arena, dxbc_find(container, DXBC_IFCE), &metadata->interfaces);
}
