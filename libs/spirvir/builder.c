#include "spirvir/builder.h"
#include "spirvir/grammar.h"

#define CLOSED UINT32_MAX
#define FIRST_VENDOR_CAPABILITY 4096
#define MAX_TEXT_LENGTH 65535

struct spv_known
{
    uint32_t hash;
    uint32_t operands; /* Their offset in the section, or 0 in a free entry. */
    uint32_t scope;
};

void spv_init_builder(struct spv_builder *builder, struct arena *arena, uint32_t code_words)
{
    static const uint16_t first_sizes[SPV_SECTION_COUNT] = {8, 0, 8, 4, 24, 8, 0, 128, 160, 256, 64};

    *builder = (struct spv_builder){.module = {.arena = arena, .version = SPV_VERSION_1_3, .bound = 1}};
    for (unsigned int i = 0; i < SPV_SECTION_COUNT; ++i)
        VECTOR_RESERVE(arena, builder->module.sections[i], first_sizes[i] + (i == SPV_CODE ? code_words : 0));
    builder->known_capacity = 2u << highest_bit(code_words / 4 + 128);
    builder->known = ARENA_ZEROED(arena, struct spv_known, builder->known_capacity);
    VECTOR_PUSH(arena, builder->scopes, 0);
}

static inline void copy_words(uint32_t *to, const uint32_t *from, uint32_t count)
{
    while (count--)
        *to++ = *from++;
}

void spv_add(struct spv_builder *builder, enum spv_section section, SpvOp op, const uint32_t *operands, uint32_t count)
{
    copy_words(spv_append(builder, section, op, count), operands, count);
}

void spv_add_text(struct spv_builder *builder, enum spv_section section, SpvOp op, const char *text,
        const uint32_t *operands, uint32_t count)
{
    size_t full_length = strlen(text);
    uint32_t length = full_length < MAX_TEXT_LENGTH ? (uint32_t)full_length : MAX_TEXT_LENGTH;
    uint32_t *words = spv_append(builder, section, op, count + length / 4 + 1);

    copy_words(words, operands, count);
    words[count + length / 4] = 0;
    memcpy(words + count, text, length);
}

void spv_extend(
        struct spv_builder *builder, enum spv_section section, uint32_t start, const uint32_t *operands, uint32_t count)
{
    VECTOR_RESERVE(builder->module.arena, builder->module.sections[section], count);
    copy_words(builder->module.sections[section].items + builder->module.sections[section].count, operands, count);
    builder->module.sections[section].count += count;
    builder->module.sections[section].items[start] += count << SpvWordCountShift;
}

spv_id spv_define(struct spv_builder *builder, enum spv_section section, SpvOp op, spv_id type,
        const uint32_t *operands, uint32_t count)
{
    uint32_t *words = spv_append(builder, section, op, count + 1 + (type != 0));

    if (type)
        *words++ = type;
    copy_words(words + 1, operands, count);
    return *words = spv_new_id(builder);
}

static NOINLINE void grow_known(struct spv_builder *builder)
{
    const struct spv_known *old = builder->known, *end = old + builder->known_capacity;

    builder->known = ARENA_ZEROED(builder->module.arena, struct spv_known, builder->known_capacity *= 4);
    for (; old != end; ++old)
    {
        uint32_t at = old->hash;

        while (old->operands && builder->known[at & (builder->known_capacity - 1)].operands)
            ++at;
        if (old->operands)
            builder->known[at & (builder->known_capacity - 1)] = *old;
    }
}

/* "words" are the operands after the result of an instruction in the same section. */
static bool is_same(const uint32_t *words, SpvOp op, spv_id type, const uint32_t *operands, uint32_t count)
{
    uint32_t before = type ? 3 : 2;

    if (*(words - before) != ((count + before) << SpvWordCountShift | op) || (type && words[-2] != type))
        return false;
    while (count && words[count - 1] == operands[count - 1])
        --count;
    return !count;
}

spv_id spv_share(struct spv_builder *builder, enum spv_section section, SpvOp op, spv_id type, const uint32_t *operands,
        uint32_t count)
{
    uint32_t hash = hash_mix(op << 20, type);
    struct spv_known *known;
    spv_id id;

    for (uint32_t i = 0; i < count; ++i)
        hash = hash_mix(hash, operands[i]);
    /* Equal hashes imply the same section and the same place of the result. */
    hash = (hash & 0x3fffffff) | (uint32_t)(section == SPV_CODE) << 31 | (uint32_t)(type != 0) << 30;

    if (UNLIKELY(builder->known_count * 2 >= builder->known_capacity))
        grow_known(builder);
    for (uint32_t at = hash; (known = &builder->known[at & (builder->known_capacity - 1)])->operands; ++at)
    {
        const uint32_t *words;

        if (known->hash != hash
                || !is_same(
                        words = builder->module.sections[section].items + known->operands, op, type, operands, count))
            continue;
        if (builder->scopes.items[known->scope] != CLOSED)
            return words[-1];
        break;
    }
    builder->known_count += !known->operands;
    id = spv_define(builder, section, op, type, operands, count);
    *known = (struct spv_known){
            hash, builder->module.sections[section].count - count, section == SPV_CODE ? builder->scope : 0};
    return id;
}

void spv_open_scope(struct spv_builder *builder)
{
    VECTOR_PUSH(builder->module.arena, builder->scopes, builder->scope);
    builder->scope = builder->scopes.count - 1;
}

void spv_close_scope(struct spv_builder *builder)
{
    uint32_t *outer = &builder->scopes.items[builder->scope];

    builder->scope = *outer;
    *outer = CLOSED;
}

void spv_require(struct spv_builder *builder, SpvCapability capability)
{
    const char *extension;

    for (uint32_t at = 1; at < builder->module.sections[SPV_CAPABILITIES].count; at += 2)
    {
        if (builder->module.sections[SPV_CAPABILITIES].items[at] == capability)
            return;
    }
    spv_add(builder, SPV_CAPABILITIES, SpvOpCapability, SPV_WORDS(capability));
    if (capability >= FIRST_VENDOR_CAPABILITY && (extension = spv_extension_of(capability)))
        spv_require_extension(builder, extension);
}

void spv_require_extension(struct spv_builder *builder, const char *name)
{
    const uint32_t *words = builder->module.sections[SPV_EXTENSIONS].items;

    for (uint32_t at = 0; at < builder->module.sections[SPV_EXTENSIONS].count; at += spv_length(words + at))
    {
        if (!strcmp((const char *)(words + at + 1), name))
            return;
    }
    spv_add_text(builder, SPV_EXTENSIONS, SpvOpExtension, name, NULL, 0);
}
