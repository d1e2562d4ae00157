#include "decant/root_signature.h"
#include "decant/shader_container.h"
#include "dxbc/checksum.h"
#include "dxbc/from_abi.h"
#include "sm4ir/statistics.h"

static void add_signature(struct dxbc_writer *writer, struct abi_shader *shader, enum dxbc_signature_kind kind)
{
    struct dxbc_signature signature;

    dxbc_signature_from_abi(shader, kind, &signature);
    dxbc_write_signature(writer, &signature);
}

static bool has_array_index(const struct abi_signature *signature)
{
    for (uint32_t i = 0; i < signature->elements.count; ++i)
    {
        enum abi_system_value value = signature->elements.items[i].system_value;

        if (value == ABI_SV_RENDER_TARGET_INDEX || value == ABI_SV_VIEWPORT_INDEX)
            return true;
    }
    return false;
}

/* Those that the code does not show. */
static uint64_t interface_features(const struct abi_shader *shader)
{
    enum abi_stage stage = shader->profile->stage;
    bool has_early_index = stage != ABI_PIXEL
            && (has_array_index(&shader->signatures[ABI_INPUTS])
                    || (stage != ABI_GEOMETRY && has_array_index(&shader->signatures[ABI_OUTPUTS])));

    return (has_early_index ? SM4_FEATURE_EARLY_ARRAY_INDEX : 0)
            | (shader->loads_typed_uav_vectors ? SM4_FEATURE_TYPED_UAV_LOADS : 0);
}

/* The name under which a debugger would look for the shader: a digest of the chunks so far, and of the source if the
 * flags ask for that. */
static void add_debug_name(const struct job *job, struct dxbc_writer *writer, const struct buffer *out, uint32_t start)
{
    struct
    {
        uint16_t flags, length;
        char name[2 * DXBC_CHECKSUM_SIZE + 8];
    } chunk = {0, 2 * DXBC_CHECKSUM_SIZE + 4, ""};
    uint8_t digests[2][DXBC_CHECKSUM_SIZE] = {0};
    struct dxbc_checksum checksum;

    dxbc_checksum_begin(&checksum, out->items + start, out->count - start);
    dxbc_checksum_end(&checksum, DXBC_CHECKSUM_RETAIL, digests[0]);
    if (job->source->flags & DECANT_DEBUG_NAME_FOR_SOURCE)
    {
        dxbc_checksum_begin(&checksum, job->source->code.data, (uint32_t)job->source->code.size);
        dxbc_checksum_end(&checksum, DXBC_CHECKSUM_RETAIL, digests[1]);
    }
    for (unsigned int i = 0; i < 2 * DXBC_CHECKSUM_SIZE; ++i)
        chunk.name[i] = "0123456789abcdef"[(digests[0][i / 2] ^ digests[1][i / 2]) >> i % 2 * 4 & 15];
    memcpy(chunk.name + chunk.length - 4, ".pdb", sizeof(".pdb"));
    dxbc_add_chunk(writer, DXBC_ILDN, &chunk, sizeof(chunk));
}

void write_shader_container(
        struct job *job, struct abi_shader *shader, const struct sm4_program *program, struct buffer *out)
{
    uint64_t features = sm4_required_features(program) | interface_features(shader);
    const struct dxbc_root_signature *root = read_root_attribute(job, shader);
    enum abi_stage stage = shader->profile->stage;
    bool has_debug_name = shader->flags & DECANT_DEBUG
            && shader->flags & (DECANT_DEBUG_NAME_FOR_SOURCE | DECANT_DEBUG_NAME_FOR_BINARY);
    struct sm4_statistics statistics;
    struct dxbc_writer writer;
    struct dxbc_rdef rdef;
    uint32_t start;

    VECTOR_RESERVE(out->arena, *out, 1024 + 40 * program->instrs.count);
    dxbc_begin(&writer, out,
            5 + (stage == ABI_HULL || stage == ABI_DOMAIN) + (features != 0) + (root != NULL) + has_debug_name
                    + (shader->interface_slot_count != 0));
    start = out->count;
    dxbc_rdef_from_abi(shader, &rdef);
    dxbc_write_rdef(&writer, &rdef);
    add_signature(&writer, shader, DXBC_INPUTS);
    if (stage == ABI_DOMAIN)
        add_signature(&writer, shader, DXBC_PATCH_CONSTANTS);
    add_signature(&writer, shader, DXBC_OUTPUTS);
    if (stage == ABI_HULL)
        add_signature(&writer, shader, DXBC_PATCH_CONSTANTS);
    if (shader->interface_slot_count)
    {
        struct dxbc_interfaces interfaces;

        dxbc_interfaces_from_abi(shader, &interfaces);
        dxbc_write_interfaces(&writer, &interfaces);
    }

    dxbc_begin_chunk(&writer,
            shader->profile->model >= 50 || stage == ABI_COMPUTE || features & ~SM4_FEATURE_EARLY_ARRAY_INDEX
                    ? DXBC_SHEX
                    : DXBC_SHDR);
    sm4_write(program, out);
    if (features)
        dxbc_add_chunk(&writer, DXBC_SFI0, &features, sizeof(features));
    dxbc_add_chunk(&writer, DXBC_STAT, &statistics, sm4_count_statistics(program, &statistics));
    if (root)
    {
        check_root_coverage(job, shader, root, &rdef);
        dxbc_write_root_signature(&writer, root);
    }
    if (has_debug_name)
        add_debug_name(job, &writer, out, start);
    dxbc_end(&writer, sm4_needs_debug_layer(program) ? DXBC_CHECKSUM_DEBUG : DXBC_CHECKSUM_RETAIL);
}
