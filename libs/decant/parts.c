/* Takes containers apart and puts them together. */

#include "decant/bytecode.h"
#include "dxbc/signature.h"
#include "sm4ir/statistics.h"

/* Microsoft's compiler writes these only in its own test builds. */
#define FIRST_TEST_PART 0x8000
#define TEST_PART_COUNT 4

#define SIGNATURE(kind) (1u << DXBC_##kind)

/* A part is either some signatures or one chunk. */
static const struct part
{
    uint32_t signatures, tag;
    bool is_container, is_settable;
} parts[] = {
        [DECANT_PART_INPUT_SIGNATURE] = {.signatures = SIGNATURE(INPUTS)},
        [DECANT_PART_OUTPUT_SIGNATURE] = {.signatures = SIGNATURE(OUTPUTS)},
        [DECANT_PART_INPUT_AND_OUTPUT_SIGNATURES] = {.signatures = SIGNATURE(INPUTS) | SIGNATURE(OUTPUTS)},
        [DECANT_PART_PATCH_CONSTANT_SIGNATURE] = {.signatures = SIGNATURE(PATCH_CONSTANTS)},
        [DECANT_PART_ALL_SIGNATURES] = {.signatures =
                                                SIGNATURE(INPUTS) | SIGNATURE(OUTPUTS) | SIGNATURE(PATCH_CONSTANTS)},
        [DECANT_PART_DEBUG_INFO] = {.tag = DXBC_SDBG},
        [DECANT_PART_LEGACY_SHADER] = {.tag = DXBC_AON9},
        [DECANT_PART_XNA_PREPASS_SHADER] = {.tag = DXBC_XNAP},
        [DECANT_PART_XNA_SHADER] = {.tag = DXBC_XNAS},
        [DECANT_PART_PDB] = {.tag = DXBC_SPDB},
        [DECANT_PART_PRIVATE_DATA] = {.tag = DXBC_PRIV, .is_settable = true},
        [DECANT_PART_ROOT_SIGNATURE] = {.tag = DXBC_RTS0, .is_container = true, .is_settable = true},
        [DECANT_PART_DEBUG_NAME] = {.tag = DXBC_ILDN, .is_settable = true},
};

struct request
{
    struct decant_bytes code, data;
    uint32_t selection; /* The part, or the flags. */
};

typedef VECTOR(struct dxbc_chunk) chunk_list;

void bytecode_damaged(struct job *job)
{
    JOB_ERROR(job, DECANT_FAILED, 0, "the bytecode is damaged");
}

struct dxbc_container bytecode_open(struct job *job, struct decant_bytes code)
{
    struct dxbc_container container;

    switch (dxbc_read(&container, code.data, code.size))
    {
        case DXBC_VALID: return container;
        case DXBC_NOT_A_CONTAINER:
            JOB_ERROR(job, job->status ? job->status : DECANT_INVALID_CALL, 0,
                    "the input is not DXBC bytecode, or has been cut short or added to");
        case DXBC_WRONG_CHECKSUM: JOB_ERROR(job, DECANT_FAILED, 0, "the bytecode's checksum is wrong");
        default: JOB_ERROR(job, DECANT_FAILED, 0, "the bytecode is damaged at byte %u", container.damage_offset);
    }
}

static void write_container(struct job *job, const chunk_list *chunks, enum dxbc_checksum_kind kind)
{
    struct dxbc_writer writer;
    uint64_t size = 0;

    for (uint32_t i = 0; i < chunks->count; ++i)
        size += chunks->items[i].size + 4 * sizeof(uint32_t);
    if (size > ARENA_LIMIT)
        arena_abandon(&job->arena, ABANDON_OUT_OF_MEMORY);
    VECTOR_RESERVE(&job->arena, job->output, (size_t)size + 64);
    dxbc_begin(&writer, &job->output, chunks->count);
    for (uint32_t i = 0; i < chunks->count; ++i)
        dxbc_add_chunk(&writer, chunks->items[i].tag, chunks->items[i].data, chunks->items[i].size);
    dxbc_end(&writer, kind);
}

static struct dxbc_chunk require_chunk(struct job *job, struct dxbc_chunk chunk)
{
    if (!chunk.data)
        JOB_ERROR(job, DECANT_FAILED, 0, "the bytecode has no such part");
    return chunk;
}

static void get_part(struct job *job, const void *arguments)
{
    const struct request *request = arguments;
    struct dxbc_container container;
    chunk_list chunks = {0};
    const struct part *part;

    if (request->selection >= COUNT_OF(parts) && request->selection - FIRST_TEST_PART >= TEST_PART_COUNT)
        JOB_ERROR(job, DECANT_INVALID_CALL, 0, "there is no part %u", request->selection);
    container = bytecode_open(job, request->code);
    if (request->selection >= COUNT_OF(parts))
        require_chunk(job, (struct dxbc_chunk){0});
    part = &parts[request->selection];

    for (uint32_t kinds = part->signatures; kinds; kinds &= kinds - 1)
        VECTOR_PUSH(&job->arena, chunks, require_chunk(job, dxbc_find_signature(&container, lowest_bit(kinds))));
    if (part->tag)
        VECTOR_PUSH(&job->arena, chunks, require_chunk(job, dxbc_find(&container, part->tag)));
    if (part->signatures || part->is_container)
        write_container(job, &chunks, DXBC_CHECKSUM_RETAIL);
    else
        buffer_append(&job->output, chunks.items[0].data, chunks.items[0].size);
}

enum decant_status decant_get_part(struct decant_bytes code, enum decant_part part, struct decant_result *result)
{
    return job_run(get_part, &(struct request){.code = code, .selection = part}, result);
}

static struct dxbc_chunk make_chunk(struct job *job, uint32_t tag, struct decant_bytes contents)
{
    if (contents.size > ARENA_LIMIT)
        arena_abandon(&job->arena, ABANDON_OUT_OF_MEMORY);
    if (!contents.data && contents.size)
        job_fail(job, DECANT_INVALID_CALL);
    return (struct dxbc_chunk){tag, (uint32_t)contents.size, contents.data};
}

static void set_part(struct job *job, const void *arguments)
{
    const struct request *request = arguments;
    struct dxbc_container container;
    struct dxbc_chunk added;
    chunk_list chunks = {0};

    if (request->selection >= COUNT_OF(parts) || !parts[request->selection].is_settable)
        JOB_ERROR(job, DECANT_INVALID_CALL, 0, "only private data, the root signature and the debug name can be set");
    if (!request->data.size)
        JOB_ERROR(job, DECANT_INVALID_CALL, 0, "the new part is empty");
    added = make_chunk(job, parts[request->selection].tag, request->data);
    if (parts[request->selection].is_container)
    {
        container = bytecode_open(job, request->data);
        added = require_chunk(job, dxbc_find(&container, added.tag));
    }

    container = bytecode_open(job, request->code);
    for (uint32_t i = 0; i < container.chunk_count; ++i)
    {
        if (dxbc_chunk_at(&container, i).tag != added.tag)
            VECTOR_PUSH(&job->arena, chunks, dxbc_chunk_at(&container, i));
    }
    VECTOR_PUSH(&job->arena, chunks, added);
    write_container(job, &chunks, container.checksum_kind);
}

enum decant_status decant_set_part(
        struct decant_bytes code, enum decant_part part, struct decant_bytes data, struct decant_result *result)
{
    return job_run(set_part, &(struct request){code, data, part}, result);
}

static uint32_t flag_that_strips(uint32_t tag)
{
    switch (tag)
    {
        case DXBC_RDEF:
        case DXBC_STAT: return DECANT_STRIP_REFLECTION;
        case DXBC_SDBG:
        case DXBC_SPDB: return DECANT_STRIP_DEBUG_INFO;
        case DXBC_PRIV: return DECANT_STRIP_PRIVATE_DATA;
        case DXBC_RTS0: return DECANT_STRIP_ROOT_SIGNATURE;
        default: return 0;
    }
}

static void strip(struct job *job, const void *arguments)
{
    const struct request *request = arguments;
    struct dxbc_container container = bytecode_open(job, request->code);
    chunk_list chunks = {0};

    for (uint32_t i = 0; i < container.chunk_count; ++i)
    {
        if (!(flag_that_strips(dxbc_chunk_at(&container, i).tag) & request->selection))
            VECTOR_PUSH(&job->arena, chunks, dxbc_chunk_at(&container, i));
    }
    write_container(job, &chunks, container.checksum_kind);
}

enum decant_status decant_strip(struct decant_bytes code, uint32_t flags, struct decant_result *result)
{
    return job_run(strip, &(struct request){.code = code, .selection = flags}, result);
}

static void list_chunks(struct job *job, const void *code)
{
    struct dxbc_container container = bytecode_open(job, *(const struct decant_bytes *)code);

    for (uint32_t i = 0; i < container.chunk_count; ++i)
    {
        struct dxbc_chunk chunk = dxbc_chunk_at(&container, i);
        struct decant_chunk listed = {.contents = {chunk.data, chunk.size}};

        memcpy(listed.tag, &chunk.tag, sizeof(listed.tag));
        buffer_append(&job->output, &listed, sizeof(listed));
    }
}

enum decant_status decant_list_chunks(struct decant_bytes code, struct decant_result *result)
{
    return job_run(list_chunks, &code, result);
}

struct join_request
{
    const struct decant_chunk *chunks;
    size_t count;
};

static void join_chunks(struct job *job, const void *arguments)
{
    const struct join_request *request = arguments;
    enum dxbc_checksum_kind kind = DXBC_CHECKSUM_RETAIL;
    chunk_list chunks = {0};

    if (!request->chunks && request->count)
        job_fail(job, DECANT_INVALID_CALL);
    for (size_t i = 0; i < request->count; ++i)
    {
        struct dxbc_chunk chunk = make_chunk(job, dxbc_u32(request->chunks[i].tag), request->chunks[i].contents);
        struct sm4_program program = {.arena = &job->arena};

        if ((chunk.tag == DXBC_SHDR || chunk.tag == DXBC_SHEX) && chunk.size
                && sm4_read(&program, chunk.data, chunk.size) && sm4_needs_debug_layer(&program))
            kind = DXBC_CHECKSUM_DEBUG;
        VECTOR_PUSH(&job->arena, chunks, chunk);
    }
    write_container(job, &chunks, kind);
}

enum decant_status decant_join_chunks(const struct decant_chunk *chunks, size_t count, struct decant_result *result)
{
    return job_run(join_chunks, &(struct join_request){chunks, count}, result);
}
