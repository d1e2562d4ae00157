/* Appends to a module. Types, constants, capabilities and extensions are added when they are first asked for and never
 * twice, so a finished module needs no pass to make them unique or to remove unused ones. */

#ifndef SPIRVIR_BUILDER_H
#define SPIRVIR_BUILDER_H

#include "spirvir/module.h"

/* The last two arguments of most functions here. */
#define SPV_WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

struct spv_builder
{
    struct spv_module module;
    struct spv_known *known;
    uint32_t known_count, known_capacity;
    /* By scope: the one around it, or UINT32_MAX once it is closed. Scope 0 is the whole module. */
    VECTOR(uint32_t) scopes;
    uint32_t scope;
};

/* "code_words" is a guess, which saves copying as the module grows. */
void spv_init_builder(struct spv_builder *builder, struct arena *arena, uint32_t code_words);

static inline spv_id spv_new_id(struct spv_builder *builder)
{
    return builder->module.bound++;
}

/* Returns the instruction's operands, which are not initialised. The address holds until the section next grows. */
static inline uint32_t *spv_append(struct spv_builder *builder, enum spv_section section, SpvOp op, uint32_t count)
{
    uint32_t *words;

    assert(count < SPV_MAX_INSTRUCTION_WORDS);
    VECTOR_RESERVE(builder->module.arena, builder->module.sections[section], count + 1);
    words = builder->module.sections[section].items + builder->module.sections[section].count;
    builder->module.sections[section].count += count + 1;
    *words = (count + 1) << SpvWordCountShift | op;
    return words + 1;
}

/* For an instruction without a result, or whose result is among the operands. */
void spv_add(struct spv_builder *builder, enum spv_section section, SpvOp op, const uint32_t *operands, uint32_t count);
/* The text follows the operands. What does not fit in an instruction is cut off. */
void spv_add_text(struct spv_builder *builder, enum spv_section section, SpvOp op, const char *text,
        const uint32_t *operands, uint32_t count);
/* Adds operands to the last instruction of a section, which starts at word "start". */
void spv_extend(struct spv_builder *builder, enum spv_section section, uint32_t start, const uint32_t *operands,
        uint32_t count);

/* Adds an instruction with a new result. "type" is 0 for one that has none. */
spv_id spv_define(struct spv_builder *builder, enum spv_section section, SpvOp op, spv_id type,
        const uint32_t *operands, uint32_t count);
/* The same, unless there is an equal one from this function among the globals or in an open scope. */
spv_id spv_share(struct spv_builder *builder, enum spv_section section, SpvOp op, spv_id type, const uint32_t *operands,
        uint32_t count);

/* Code in a scope must dominate all that follows it there. */
void spv_open_scope(struct spv_builder *builder);
void spv_close_scope(struct spv_builder *builder);

/* Brings the capability's extension with it. */
void spv_require(struct spv_builder *builder, SpvCapability capability);
void spv_require_extension(struct spv_builder *builder, const char *name);

#endif /* SPIRVIR_BUILDER_H */
