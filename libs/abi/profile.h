#ifndef ABI_PROFILE_H
#define ABI_PROFILE_H

#include "base/util.h"

/* Numbered as in the version token of the bytecode. */
enum abi_stage
{
    ABI_PIXEL,
    ABI_VERTEX,
    ABI_GEOMETRY,
    ABI_HULL,
    ABI_DOMAIN,
    ABI_COMPUTE,
    ABI_STAGE_COUNT,
};

enum abi_profile_kind
{
    ABI_PROFILE_SHADER,
    ABI_PROFILE_ROOT_SIGNATURE,
    ABI_PROFILE_UNSUPPORTED, /* FXC has it and Decant does not. */
};

struct abi_profile
{
    char name[13];
    uint8_t kind, stage;
    uint8_t model; /* 41 is 4.1. */
};

/* NULL for an unknown name. */
const struct abi_profile *abi_find_profile(const char *name);

/* For the first word of "register(ps, t0)": whether it is a profile or a stage, and if so whether it covers "profile".
 */
bool abi_names_profiles(const char *name);
bool abi_covers_profile(const char *name, const struct abi_profile *profile);

#endif /* ABI_PROFILE_H */
