/* Decant, a shader compiler. docs/api.md is the manual of this interface.
 *
 * Any number of threads may call these functions at once. They neither print nor exit, and neither depend on nor
 * change the locale or the floating-point environment. */

#ifndef DECANT_H
#define DECANT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define DECANT_VISIBLE __attribute__((visibility("default")))
#else
#define DECANT_VISIBLE
#endif

#ifdef __cplusplus
#define DECANT_API extern "C" DECANT_VISIBLE
#else
#define DECANT_API DECANT_VISIBLE
#endif

/* Every status but DECANT_OK is a failure. They are told apart as d3dcompiler_47 tells them apart. */
enum decant_status
{
    DECANT_OK,
    DECANT_FAILED, /* The input has an error. */
    DECANT_INVALID_DATA, /* The same, for a malformed directive or a warning that is treated as an error. */
    DECANT_INVALID_CALL, /* The profile, the flags or the kind of input are wrong. */
    DECANT_INVALID_ARGUMENT, /* A pointer, a size or an option is wrong. */
    DECANT_NOT_IMPLEMENTED,
    DECANT_OUT_OF_MEMORY,
};

enum decant_format
{
    DECANT_FORMAT_HLSL,
    DECANT_FORMAT_DXBC, /* Direct3D bytecode. */
    DECANT_FORMAT_D3D_ASM, /* Its listing. */
    DECANT_FORMAT_GENIR, /* The compiler's own IR as text. It is for debugging and changes without notice. */
    DECANT_FORMAT_SPIRV, /* For Vulkan 1.1. */
    DECANT_FORMAT_SPIRV_TEXT,
};

/* The values are those of D3DCOMPILE_*. */
enum decant_compile_flag
{
    DECANT_DEBUG = 0x1,
    DECANT_SKIP_VALIDATION = 0x2,
    DECANT_SKIP_OPTIMIZATION = 0x4,
    DECANT_PACK_MATRIX_ROW_MAJOR = 0x8,
    DECANT_PACK_MATRIX_COLUMN_MAJOR = 0x10,
    DECANT_PARTIAL_PRECISION = 0x20,
    DECANT_NO_PRESHADER = 0x100,
    DECANT_AVOID_FLOW_CONTROL = 0x200,
    DECANT_PREFER_FLOW_CONTROL = 0x400,
    DECANT_ENABLE_STRICTNESS = 0x800,
    DECANT_ENABLE_BACKWARDS_COMPATIBILITY = 0x1000,
    DECANT_IEEE_STRICTNESS = 0x2000,
    DECANT_OPTIMIZATION_LEVEL0 = 0x4000,
    DECANT_OPTIMIZATION_LEVEL1 = 0,
    DECANT_OPTIMIZATION_LEVEL2 = 0xc000,
    DECANT_OPTIMIZATION_LEVEL3 = 0x8000,
    DECANT_OPTIMIZATION_LEVEL_MASK = 0xc000,
    DECANT_WARNINGS_ARE_ERRORS = 0x40000,
    DECANT_RESOURCES_MAY_ALIAS = 0x80000,
    DECANT_ENABLE_UNBOUNDED_DESCRIPTOR_TABLES = 0x100000,
    DECANT_ALL_RESOURCES_BOUND = 0x200000,
    DECANT_DEBUG_NAME_FOR_SOURCE = 0x400000,
    DECANT_DEBUG_NAME_FOR_BINARY = 0x800000,
};

/* The values are those of D3DCOMPILE_SECDATA_*. The last two act only together with the first. */
enum decant_secondary_flag
{
    DECANT_MERGE_UAV_SLOTS = 0x1, /* Declare every UAV of the secondary code. */
    DECANT_PRESERVE_TEMPLATE_SLOTS = 0x2, /* Keep them in their slots. */
    DECANT_REQUIRE_TEMPLATE_MATCH = 0x4, /* Refuse any other UAV. */
};

/* The values are those of D3D_DISASM_*. */
enum decant_listing_flag
{
    DECANT_LIST_HTML = 0x1,
    DECANT_LIST_NUMBERS = 0x4,
    DECANT_LIST_OFFSETS = 0x20,
    DECANT_LIST_CODE_ONLY = 0x40,
    DECANT_LIST_HEX_LITERALS = 0x80, /* Otherwise floats are rounded to six decimals. */
};

struct decant_bytes
{
    const void *data;
    size_t size;
};

struct decant_define
{
    const char *name;
    const char *value; /* NULL is empty. */
};

/* Later releases add members at the end, whose zero keeps today's behaviour. So zero the structure, and set
 * "struct_size" to its size. What it points to is needed only during the call. */
struct decant_source
{
    size_t struct_size;
    enum decant_format format;
    const char *name; /* For messages and __FILE__. May be NULL. */
    struct decant_bytes code; /* Text needs no terminator. */

    const struct decant_define *defines;
    size_t define_count;
    /* Lets decant_preprocess() report a malformed directive and still succeed, as D3DPreprocess does. */
    bool tolerate_bad_directives;

    /* Any of the callbacks may be NULL. They run on the calling thread, get "context", and must return. */
    void *context;
    /* "system" is set for a name in angle brackets. "parent" is the data of the including file, or NULL for the
     * source itself. The file must stay valid until it is closed. */
    bool (*open_include)(void *context, const char *name, bool system, const void *parent, struct decant_bytes *file);
    /* Called once for each opened file whose data is not NULL, after an error too. */
    void (*close_include)(void *context, const void *data);
    /* Replaces "name", for a caller to whom it costs time. Called at most once, and only when the name is shown. */
    const char *(*display_name)(void *context);

    /* For HLSL. */
    const char *entry_point;
    const char *profile; /* Such as "ps_5_0". */
    uint32_t flags; /* enum decant_compile_flag */
    uint32_t effect_flags; /* The second flags argument of D3DCompile. */
    uint32_t secondary_flags; /* enum decant_secondary_flag */
    /* Shader model 4 or 5 DXBC, whatever the target. It is ignored unless a secondary flag is set. */
    struct decant_bytes secondary_code;
};

enum decant_register_class
{
    DECANT_REGISTER_BUFFER, /* b */
    DECANT_REGISTER_TEXTURE, /* t */
    DECANT_REGISTER_UAV, /* u */
    DECANT_REGISTER_SAMPLER, /* s */
    DECANT_REGISTER_COUNTER, /* The counter of a u register, which is a buffer of its own in Vulkan. */
    DECANT_REGISTER_CLASS_COUNT,
};

/* A Direct3D register, and where it is in Vulkan. An array of model 5.1 is known by its first slot. */
struct decant_placement
{
    enum decant_register_class register_class;
    uint32_t space, slot;
    uint32_t set, binding;
};

/* The values are those of VkDescriptorType. */
enum decant_descriptor_type
{
    DECANT_DESCRIPTOR_SAMPLER = 0,
    DECANT_DESCRIPTOR_SAMPLED_IMAGE = 2,
    DECANT_DESCRIPTOR_STORAGE_IMAGE = 3,
    DECANT_DESCRIPTOR_UNIFORM_TEXEL_BUFFER = 4,
    DECANT_DESCRIPTOR_STORAGE_TEXEL_BUFFER = 5,
    DECANT_DESCRIPTOR_UNIFORM_BUFFER = 6,
    DECANT_DESCRIPTOR_STORAGE_BUFFER = 7,
};

struct decant_descriptor
{
    struct decant_placement place;
    enum decant_descriptor_type type;
    uint32_t count; /* 0 for an array without a size. */
    const char *name;
};

/* Grows as struct decant_source does. */
struct decant_target
{
    size_t struct_size;
    enum decant_format format;
    uint32_t listing_flags; /* enum decant_listing_flag, for DECANT_FORMAT_D3D_ASM. */

    /* For SPIR-V. A register goes where "bindings" says. Otherwise its set is its space, and its binding is its slot
     * plus the shift of its class, or without shifts DECANT_REGISTER_CLASS_COUNT times its slot plus its class. */
    const struct decant_placement *bindings;
    size_t binding_count;
    const uint32_t *binding_shifts; /* NULL, or one for each enum decant_register_class. */
    /* May be NULL. Called for each descriptor once the module is made. Its argument lasts only during the call. */
    void (*report_descriptor)(void *context, const struct decant_descriptor *descriptor);
    void *context;
};

/* A function that takes a result always fills it in. */
struct decant_result
{
    void *data; /* NULL after a failure. A NUL follows it, which "size" does not count. */
    size_t size;
    char *messages; /* Errors and warnings, each ending in a line feed, or NULL if there are none. */
};

DECANT_API enum decant_status decant_compile(
        const struct decant_source *source, const struct decant_target *target, struct decant_result *result);

/* Gives the source's text with its directives obeyed and its macros expanded. */
DECANT_API enum decant_status decant_preprocess(const struct decant_source *source, struct decant_result *result);

/* Frees the members that are not NULL, and zeroes them. */
DECANT_API void decant_result_release(struct decant_result *result);

/* Frees one member of a result, for a caller that keeps it longer than the other. */
DECANT_API void decant_free(void *member);

/* Frees the scratch memory, 16 MB at most, that is kept from one call for the next. */
DECANT_API void decant_trim_memory(void);

/* A few words in lower case, for a failure that came without messages. */
DECANT_API const char *decant_status_text(enum decant_status status);

DECANT_API const char *decant_version(void);

#endif /* DECANT_H */
