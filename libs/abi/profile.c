#include "abi/profile.h"

static const struct abi_profile profiles[] = {
        {"ps_5_0", ABI_PROFILE_SHADER, ABI_PIXEL, 50},
        {"vs_5_0", ABI_PROFILE_SHADER, ABI_VERTEX, 50},
        {"gs_5_0", ABI_PROFILE_SHADER, ABI_GEOMETRY, 50},
        {"hs_5_0", ABI_PROFILE_SHADER, ABI_HULL, 50},
        {"ds_5_0", ABI_PROFILE_SHADER, ABI_DOMAIN, 50},
        {"cs_5_0", ABI_PROFILE_SHADER, ABI_COMPUTE, 50},
        {"ps_4_0", ABI_PROFILE_SHADER, ABI_PIXEL, 40},
        {"vs_4_0", ABI_PROFILE_SHADER, ABI_VERTEX, 40},
        {"gs_4_0", ABI_PROFILE_SHADER, ABI_GEOMETRY, 40},
        {"cs_4_0", ABI_PROFILE_SHADER, ABI_COMPUTE, 40},
        {"ps_4_1", ABI_PROFILE_SHADER, ABI_PIXEL, 41},
        {"vs_4_1", ABI_PROFILE_SHADER, ABI_VERTEX, 41},
        {"gs_4_1", ABI_PROFILE_SHADER, ABI_GEOMETRY, 41},
        {"cs_4_1", ABI_PROFILE_SHADER, ABI_COMPUTE, 41},
        {"ps_5_1", ABI_PROFILE_SHADER, ABI_PIXEL, 51},
        {"vs_5_1", ABI_PROFILE_SHADER, ABI_VERTEX, 51},
        {"gs_5_1", ABI_PROFILE_SHADER, ABI_GEOMETRY, 51},
        {"hs_5_1", ABI_PROFILE_SHADER, ABI_HULL, 51},
        {"ds_5_1", ABI_PROFILE_SHADER, ABI_DOMAIN, 51},
        {"cs_5_1", ABI_PROFILE_SHADER, ABI_COMPUTE, 51},
        {"rootsig_1_0", ABI_PROFILE_ROOT_SIGNATURE, 0, 10},
        {"rootsig_1_1", ABI_PROFILE_ROOT_SIGNATURE, 0, 11},
};

static const char *const unsupported_names[] = {"vs_1_0", "vs_1_1", "vs_2_0", "vs_2_a", "vs_2_sw", "vs_3_0", "vs_3_sw",
        "vs.1.1", "vs.2.0", "vs.3.0", "ps_1_0", "ps_1_1", "ps_1_2", "ps_1_3", "ps_1_4", "ps_2_0", "ps_2_a", "ps_2_b",
        "ps_2_sw", "ps_3_0", "ps_3_sw", "ps.2.0", "ps.3.0", "tx_1_0", "vs_4_0_level_9_0", "vs_4_0_level_9_1",
        "vs_4_0_level_9_3", "ps_4_0_level_9_0", "ps_4_0_level_9_1", "ps_4_0_level_9_3", "fx_2_0", "fx_4_0", "fx_4_1",
        "fx_5_0", "lib_4_0", "lib_4_1", "lib_5_0", "lib_4_0_level_9_1", "lib_4_0_level_9_1_vs_only",
        "lib_4_0_level_9_1_ps_only", "lib_4_0_level_9_3", "lib_4_0_level_9_3_vs_only", "lib_4_0_level_9_3_ps_only"};

const struct abi_profile *abi_find_profile(const char *name)
{
    static const struct abi_profile unsupported = {.kind = ABI_PROFILE_UNSUPPORTED};

    for (size_t i = 0; i < COUNT_OF(profiles); ++i)
    {
        if (profiles[i].name[0] == name[0] && !strcmp(profiles[i].name, name))
            return &profiles[i];
    }
    for (size_t i = 0; i < COUNT_OF(unsupported_names); ++i)
    {
        if (!strcmp(unsupported_names[i], name))
            return &unsupported;
    }
    return NULL;
}

bool abi_names_profiles(const char *name)
{
    return (strchr("vpghdc", name[0]) && name[1] == 's' && !name[2]) || abi_find_profile(name);
}

bool abi_covers_profile(const char *name, const struct abi_profile *profile)
{
    return name[2] ? !strcmp(name, profile->name) : name[0] == profile->name[0];
}
