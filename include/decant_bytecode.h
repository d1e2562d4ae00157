/* Decant's functions on compiled shaders: their parts, and their listings. docs/bytecode.md is the manual.
 *
 * "code" is exactly one DXBC container. Anything else gives DECANT_INVALID_CALL, and one with a wrong checksum or
 * damaged contents gives DECANT_FAILED. */

#ifndef DECANT_BYTECODE_H
#define DECANT_BYTECODE_H

#include "decant.h"

/* The values are those of D3D_BLOB_PART. Signatures and the root signature are containers of their own. */
enum decant_part
{
    DECANT_PART_INPUT_SIGNATURE,
    DECANT_PART_OUTPUT_SIGNATURE,
    DECANT_PART_INPUT_AND_OUTPUT_SIGNATURES,
    DECANT_PART_PATCH_CONSTANT_SIGNATURE,
    DECANT_PART_ALL_SIGNATURES,
    DECANT_PART_DEBUG_INFO,
    DECANT_PART_LEGACY_SHADER,
    DECANT_PART_XNA_PREPASS_SHADER,
    DECANT_PART_XNA_SHADER,
    DECANT_PART_PDB,
    DECANT_PART_PRIVATE_DATA,
    DECANT_PART_ROOT_SIGNATURE,
    DECANT_PART_DEBUG_NAME,
};

/* An absent part gives DECANT_FAILED. */
DECANT_API enum decant_status decant_get_part(
        struct decant_bytes code, enum decant_part part, struct decant_result *result);

/* Gives the code with new private data, a new root signature or a new debug name. */
DECANT_API enum decant_status decant_set_part(
        struct decant_bytes code, enum decant_part part, struct decant_bytes data, struct decant_result *result);

/* The values are those of D3DCOMPILER_STRIP_*. Other bits are ignored. */
enum decant_strip_flag
{
    DECANT_STRIP_REFLECTION = 0x1,
    DECANT_STRIP_DEBUG_INFO = 0x2,
    DECANT_STRIP_PRIVATE_DATA = 0x8,
    DECANT_STRIP_ROOT_SIGNATURE = 0x10,
};

DECANT_API enum decant_status decant_strip(struct decant_bytes code, uint32_t flags, struct decant_result *result);

struct decant_chunk
{
    char tag[4];
    struct decant_bytes contents;
};

/* The result's data is an array of struct decant_chunk, which points into "code". */
DECANT_API enum decant_status decant_list_chunks(struct decant_bytes code, struct decant_result *result);

/* Gives a container of these chunks, in this order. */
DECANT_API enum decant_status decant_join_chunks(
        const struct decant_chunk *chunks, size_t count, struct decant_result *result);

/* Offsets are in bytes from the start of the code chunk's contents. The profile line, at 0, counts as an instruction.
 */
struct decant_region
{
    size_t start, count;
    size_t end; /* Set to the offset that follows the last instruction listed. */
};

/* "flags" are enum decant_listing_flag. "comment", which goes in after the first lines, and "region" may be NULL. */
DECANT_API enum decant_status decant_disassemble(struct decant_bytes code, uint32_t flags, const char *comment,
        struct decant_region *region, struct decant_result *result);

/* The result's data is an array of uint32_t. */
DECANT_API enum decant_status decant_instruction_offsets(
        struct decant_bytes code, bool with_declarations, struct decant_result *result);

#endif /* DECANT_BYTECODE_H */
