#include "spirvir/module.h"

/* The earliest section that may hold the instruction. */
static enum spv_section section_of(SpvOp op)
{
    switch (op)
    {
        case SpvOpCapability: return SPV_CAPABILITIES;
        case SpvOpExtension: return SPV_EXTENSIONS;
        case SpvOpExtInstImport: return SPV_IMPORTS;
        case SpvOpMemoryModel: return SPV_MEMORY_MODEL;
        case SpvOpEntryPoint: return SPV_ENTRY_POINTS;
        case SpvOpExecutionMode:
        case SpvOpExecutionModeId: return SPV_MODES;
        case SpvOpString:
        case SpvOpSource:
        case SpvOpSourceContinued:
        case SpvOpSourceExtension: return SPV_STRINGS;
        case SpvOpName:
        case SpvOpMemberName:
        case SpvOpModuleProcessed: return SPV_NAMES;
        case SpvOpDecorate:
        case SpvOpDecorateId:
        case SpvOpDecorateString:
        case SpvOpMemberDecorate:
        case SpvOpMemberDecorateString:
        case SpvOpDecorationGroup:
        case SpvOpGroupDecorate:
        case SpvOpGroupMemberDecorate: return SPV_ANNOTATIONS;
        case SpvOpFunction: return SPV_CODE;
        default: return SPV_GLOBALS;
    }
}

const char *spv_read(struct arena *arena, const void *data, size_t size, struct spv_module *module, size_t *offset)
{
    enum spv_section section = SPV_CAPABILITIES;
    size_t count = size / sizeof(uint32_t);
    uint32_t *words;

    *offset = 0;
    if (count < SPV_HEADER_WORDS || *(words = arena_copy(arena, data, size)) != SpvMagicNumber)
        return "there is no header of little-endian SPIR-V";
    *module = (struct spv_module){
            .arena = arena, .version = words[1], .generator = words[2], .bound = words[3], .schema = words[4]};

    for (size_t at = SPV_HEADER_WORDS, length; at < count; at += length)
    {
        *offset = at * sizeof(uint32_t);
        if (!(length = spv_length(&words[at])) || length > count - at)
            return length ? "an instruction runs past the end" : "an instruction has no length";
        section = max_u32(section, section_of(spv_opcode(&words[at])));
        if (!module->sections[section].count)
            module->sections[section].items = &words[at];
        module->sections[section].capacity = module->sections[section].count += (uint32_t)length;
    }
    *offset = count * sizeof(uint32_t);
    return *offset == size ? NULL : "the last word is incomplete";
}

void spv_write(const struct spv_module *module, struct buffer *output)
{
    const uint32_t header[] = {SpvMagicNumber, module->version, module->generator, module->bound, module->schema};
    size_t count = SPV_HEADER_WORDS;

    for (unsigned int i = 0; i < SPV_SECTION_COUNT; ++i)
        count += module->sections[i].count;
    VECTOR_RESERVE(output->arena, *output, count * sizeof(uint32_t) + 1);
    buffer_append(output, header, sizeof(header));
    for (unsigned int i = 0; i < SPV_SECTION_COUNT; ++i)
        buffer_append(output, module->sections[i].items, module->sections[i].count * sizeof(uint32_t));
}
