#include "dxbc/checksum.h"

#define BLOCK_SIZE 64

/* Each step waits for "b", so the mixing functions leave as little as they can to do once it is known. */
#define MIX_1(b, c, d) ((d) ^ ((b) & ((c) ^ (d))))
#define MIX_2(b, c, d) (((c) & ~(d)) + ((b) & (d)))
#define MIX_3(b, c, d) ((b) ^ ((c) ^ (d)))
#define MIX_4(b, c, d) ((c) ^ ((b) | ~(d)))

static const struct
{
    uint8_t first_word, word_stride, rotations[4];
} rounds[] = {
        [1] = {0, 1, {7, 12, 17, 22}},
        [2] = {1, 5, {5, 9, 14, 20}},
        [3] = {5, 3, {4, 11, 16, 23}},
        [4] = {0, 7, {6, 10, 15, 21}},
};

static inline uint32_t rotate_left(uint32_t value, unsigned int count)
{
    return value << count | value >> (32 - count);
}

static inline uint32_t step_word(const char *block, size_t round, size_t step)
{
    return dxbc_u32(block + (rounds[round].first_word + rounds[round].word_stride * step) % 16 * sizeof(uint32_t));
}

#define STEP(round, step, a, b, c, d, sine) \
    (a) = (b) \
            + rotate_left((a) + step_word(block, round, step) + (sine) + MIX_##round(b, c, d), \
                    rounds[round].rotations[(step) % 4])

#define FOUR_STEPS(round, step, sine0, sine1, sine2, sine3) \
    STEP(round, step, a, b, c, d, sine0); \
    STEP(round, (step) + 1, d, a, b, c, sine1); \
    STEP(round, (step) + 2, c, d, a, b, sine2); \
    STEP(round, (step) + 3, b, c, d, a, sine3)

static void add_block(uint32_t *state, const char *block)
{
    uint32_t a = state[0], b = state[1], c = state[2], d = state[3];

    FOUR_STEPS(1, 0, 0xd76aa478, 0xe8c7b756, 0x242070db, 0xc1bdceee);
    FOUR_STEPS(1, 4, 0xf57c0faf, 0x4787c62a, 0xa8304613, 0xfd469501);
    FOUR_STEPS(1, 8, 0x698098d8, 0x8b44f7af, 0xffff5bb1, 0x895cd7be);
    FOUR_STEPS(1, 12, 0x6b901122, 0xfd987193, 0xa679438e, 0x49b40821);
    FOUR_STEPS(2, 16, 0xf61e2562, 0xc040b340, 0x265e5a51, 0xe9b6c7aa);
    FOUR_STEPS(2, 20, 0xd62f105d, 0x02441453, 0xd8a1e681, 0xe7d3fbc8);
    FOUR_STEPS(2, 24, 0x21e1cde6, 0xc33707d6, 0xf4d50d87, 0x455a14ed);
    FOUR_STEPS(2, 28, 0xa9e3e905, 0xfcefa3f8, 0x676f02d9, 0x8d2a4c8a);
    FOUR_STEPS(3, 32, 0xfffa3942, 0x8771f681, 0x6d9d6122, 0xfde5380c);
    FOUR_STEPS(3, 36, 0xa4beea44, 0x4bdecfa9, 0xf6bb4b60, 0xbebfbc70);
    FOUR_STEPS(3, 40, 0x289b7ec6, 0xeaa127fa, 0xd4ef3085, 0x04881d05);
    FOUR_STEPS(3, 44, 0xd9d4d039, 0xe6db99e5, 0x1fa27cf8, 0xc4ac5665);
    FOUR_STEPS(4, 48, 0xf4292244, 0x432aff97, 0xab9423a7, 0xfc93a039);
    FOUR_STEPS(4, 52, 0x655b59c3, 0x8f0ccc92, 0xffeff47d, 0x85845dd1);
    FOUR_STEPS(4, 56, 0x6fa87e4f, 0xfe2ce6e0, 0xa3014314, 0x4e0811a1);
    FOUR_STEPS(4, 60, 0xf7537e82, 0xbd3af235, 0x2ad7d2bb, 0xeb86d391);

    state[0] += a;
    state[1] += b;
    state[2] += c;
    state[3] += d;
}

void dxbc_checksum_begin(struct dxbc_checksum *checksum, const void *data, uint32_t size)
{
    *checksum = (struct dxbc_checksum){{0x67452301, 0xefcdab89, 0x98badcfe, 0x10325476}, data, size};
    for (uint32_t i = 0; i < size / BLOCK_SIZE; ++i, checksum->tail += BLOCK_SIZE)
        add_block(checksum->state, checksum->tail);
}

/* The last block starts and ends with a word made from the size. The tail goes between them if it fits. */
void dxbc_checksum_end(const struct dxbc_checksum *checksum, enum dxbc_checksum_kind kind, void *digest)
{
    uint32_t size = checksum->size, tail_size = size % BLOCK_SIZE, state[4];
    uint32_t first = kind == DXBC_CHECKSUM_DEBUG ? size << 4 | 0xf : size << 3;
    uint32_t last = kind == DXBC_CHECKSUM_DEBUG ? size << 2 | 0x10000000 : size << 1 | 1;
    bool fits = tail_size < BLOCK_SIZE - sizeof(first) - sizeof(last);
    char block[BLOCK_SIZE] = {0}, *tail = fits ? block + sizeof(first) : block;

    memcpy(state, checksum->state, sizeof(state));
    memcpy(tail, checksum->tail, tail_size);
    tail[tail_size] = (char)0x80;
    if (!fits)
    {
        add_block(state, block);
        memset(block, 0, sizeof(block));
    }
    memcpy(block, &first, sizeof(first));
    memcpy(block + BLOCK_SIZE - sizeof(last), &last, sizeof(last));
    add_block(state, block);
    memcpy(digest, state, sizeof(state));
}
