/* A SPIR-V module as it is encoded: the words of each section of its logical layout. */

#ifndef SPIRVIR_MODULE_H
#define SPIRVIR_MODULE_H

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

#include "base/buffer.h"

typedef uint32_t spv_id;

#define SPV_VERSION_1_3 0x10300
#define SPV_HEADER_WORDS 5
#define SPV_MAX_INSTRUCTION_WORDS 0xffff

enum spv_section
{
    SPV_CAPABILITIES,
    SPV_EXTENSIONS,
    SPV_IMPORTS,
    SPV_MEMORY_MODEL,
    SPV_ENTRY_POINTS,
    SPV_MODES,
    SPV_STRINGS,
    SPV_NAMES,
    SPV_ANNOTATIONS,
    SPV_GLOBALS,
    SPV_CODE,
    SPV_SECTION_COUNT,
};

struct spv_module
{
    struct arena *arena;
    uint32_t version, generator, bound, schema;
    VECTOR(uint32_t) sections[SPV_SECTION_COUNT];
};

static inline SpvOp spv_opcode(const uint32_t *instruction)
{
    return *instruction & SpvOpCodeMask;
}

static inline uint32_t spv_length(const uint32_t *instruction)
{
    return *instruction >> SpvWordCountShift;
}

/* Returns NULL, or what is wrong at "*offset" bytes. Writing the module gives the same bytes. */
const char *spv_read(struct arena *arena, const void *data, size_t size, struct spv_module *module, size_t *offset);
void spv_write(const struct spv_module *module, struct buffer *output);

/* In the syntax of SPIRV-Tools' assembler. What the grammar does not know is written as "!" and a number. */
void spv_print(const struct spv_module *module, struct buffer *text);

#endif /* SPIRVIR_MODULE_H */
