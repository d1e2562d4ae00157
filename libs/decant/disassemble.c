/* Listings, and the offsets of their instructions. */

#include "decant/bytecode.h"
#include "listing/listing.h"

/* Default values are always listed, and there is never debug information to leave out. */
#define IGNORED_FLAGS 0x12u
#define KNOWN_FLAGS \
    (DECANT_LIST_HTML | DECANT_LIST_NUMBERS | DECANT_LIST_OFFSETS | DECANT_LIST_CODE_ONLY | DECANT_LIST_HEX_LITERALS \
            | IGNORED_FLAGS)

static_assert((int)DECANT_LIST_HTML == SM4_TEXT_HTML && (int)DECANT_LIST_NUMBERS == SM4_TEXT_NUMBERS
                && (int)DECANT_LIST_OFFSETS == SM4_TEXT_OFFSETS && DECANT_LIST_CODE_ONLY == LISTING_CODE_ONLY
                && (int)DECANT_LIST_HEX_LITERALS == SM4_TEXT_HEX_LITERALS,
        "The flags are passed on as they are.");

struct request
{
    struct decant_bytes code;
    uint32_t flags;
    const char *comment;
    struct decant_region *region;
};

static bool is_direct3d9_shader(struct decant_bytes code)
{
    return code.size >= sizeof(uint32_t) && dxbc_u32(code.data) >> 16 >= 0xfffe;
}

static void require_code(struct job *job, const struct dxbc_container *container)
{
    if (dxbc_find_code(container).data)
        return;
    if (dxbc_find(container, DXBC_LIBH).data || dxbc_find(container, DXBC_FX10).data)
        JOB_ERROR(job, DECANT_NOT_IMPLEMENTED, 0, "libraries and effects cannot be listed");
    JOB_ERROR(job, DECANT_FAILED, 0, "the bytecode holds no shader");
}

void bytecode_list(
        struct job *job, struct decant_bytes code, uint32_t flags, const char *comment, struct decant_region *region)
{
    struct sm4_region part = {region ? region->start : 0, region ? region->count : 0, 0};
    struct listing_options options = {flags, comment, region ? &part : NULL};
    struct dxbc_container container;

    if (!code.data || flags & ~KNOWN_FLAGS)
        JOB_ERROR(job, DECANT_INVALID_CALL, 0, code.data ? "a listing flag is unknown" : "there is no bytecode");
    if (is_direct3d9_shader(code))
        JOB_ERROR(job, DECANT_NOT_IMPLEMENTED, 0, "shaders of models 1 to 3 cannot be listed");
    job->status = DECANT_FAILED;
    container = bytecode_open(job, code);
    require_code(job, &container);
    if (part.start >= container.size)
        JOB_ERROR(job, DECANT_INVALID_ARGUMENT, 0, "the region starts past the end of the bytecode");
    if (!listing_print(&container, &options, &job->output))
        bytecode_damaged(job);
    if (region)
        region->end = part.end;
}

static void disassemble(struct job *job, const void *arguments)
{
    const struct request *request = arguments;

    bytecode_list(job, request->code, request->flags, request->comment, request->region);
}

enum decant_status decant_disassemble(struct decant_bytes code, uint32_t flags, const char *comment,
        struct decant_region *region, struct decant_result *result)
{
    return job_run(disassemble, &(struct request){code, flags, comment, region}, result);
}

struct offsets_request
{
    struct decant_bytes code;
    bool with_declarations;
};

static void list_offsets(struct job *job, const void *arguments)
{
    const struct offsets_request *request = arguments;
    struct dxbc_container container = bytecode_open(job, request->code);
    struct dxbc_chunk code = dxbc_find_code(&container);
    struct sm4_program program = {.arena = &job->arena};
    uint32_t offset = SM4_FIRST_INSTR_OFFSET;

    if (!code.data)
        JOB_ERROR(job, DECANT_INVALID_ARGUMENT, 0, "the bytecode holds no shader");
    if (!sm4_read(&program, code.data, code.size))
        bytecode_damaged(job);
    for (uint32_t i = 0; i < program.instrs.count; ++i)
    {
        if (request->with_declarations || sm4_is_numbered(&program.instrs.items[i]))
            buffer_u32(&job->output, offset);
        offset += sm4_instr_length(&program.instrs.items[i]) * sizeof(uint32_t);
    }
}

enum decant_status decant_instruction_offsets(
        struct decant_bytes code, bool with_declarations, struct decant_result *result)
{
    return job_run(list_offsets, &(struct offsets_request){code, with_declarations}, result);
}
