/* Testing a block of characters at once. A text must go on for a whole block past its NUL. */

#ifndef HLSL_PREPROC_BLOCK_H
#define HLSL_PREPROC_BLOCK_H

#include "base/util.h"

#define BLOCK_SIZE 16

typedef char block __attribute__((vector_size(BLOCK_SIZE)));
typedef uint8_t unsigned_block __attribute__((vector_size(BLOCK_SIZE)));

static inline block load_block(const char *at)
{
    block characters;

    memcpy(&characters, at, sizeof(characters));
    return characters;
}

/* One bit for each character of a comparison's result. */
static inline uint32_t block_mask(block matches)
{
#ifdef __SSE2__
    return (uint32_t)__builtin_ia32_pmovmskb128(matches);
#else
    uint32_t mask = 0;

    for (unsigned int i = 0; i < BLOCK_SIZE; ++i)
        mask |= (uint32_t)(matches[i] & 1) << i;
    return mask;
#endif
}

static inline char *pass_name_characters(char *at)
{
    for (;; at += BLOCK_SIZE)
    {
        unsigned_block text = (unsigned_block)load_block(at);
        block in_name = (block)(((text | 0x20) - 'a' <= 'z' - 'a') | (text - '0' <= 9) | (text == '_'));
        uint32_t count = lowest_bit(~block_mask(in_name));

        if (LIKELY(count < BLOCK_SIZE))
            return at + count;
    }
}

#endif /* HLSL_PREPROC_BLOCK_H */
