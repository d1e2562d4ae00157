/* Secondary code: a compiled shader, the template, whose UAVs the shader being compiled takes over. */

#ifndef ABI_SECONDARY_H
#define ABI_SECONDARY_H

#include "abi/shader.h"

/* The values are those of D3DCOMPILE_SECDATA_*. The last two act only together with the first. */
enum abi_template_flag
{
    ABI_MERGE_UAVS = 1,
    ABI_PRESERVE_SLOTS = 2,
    ABI_REQUIRE_MATCH = 4,
};

/* One binding of the template. */
struct abi_template_uav
{
    const char *name; /* Such as "lights[2].list". */
    uint32_t slot, space, count; /* "count" is 0 if unbounded. */
    uint32_t stride; /* Of a structured buffer. */
    uint8_t object, dimension, return_type, components; /* The last three are those of a typed UAV. */
    bool has_counter;

    /* Set by the merge: the variable with the name, if any, and where among its UAVs the entry starts. */
    struct abi_uniform *uniform;
    uint32_t position;
};

struct abi_template
{
    uint32_t flags, count;
    struct abi_template_uav *uavs;
};

/* Whether the source has a global variable of that name which is no uniform. */
typedef bool abi_is_static(void *context, const char *name);

/* Keeps, adds and pins UAVs. Call it once all that the code uses is marked, before abi_assign_slots(). */
void abi_merge_template(
        struct abi_shader *shader, struct abi_template *secondary, abi_is_static *is_static, void *context);

/* Call it after abi_assign_slots(). */
void abi_check_template(struct abi_shader *shader, const struct abi_template *secondary);

#endif /* ABI_SECONDARY_H */
