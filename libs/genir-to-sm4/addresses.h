/* Where a path leads: its variable and indices, and from those the register that an operand names. */

#ifndef GENIR_TO_SM4_ADDRESSES_H
#define GENIR_TO_SM4_ADDRESSES_H

#include "genir-to-sm4/selector.h"

struct index
{
    gen_value dynamic;
    uint32_t constant;
};

struct address
{
    const struct gen_variable *variable;
    uint32_t variable_index;
    struct index outer, inner;
    gen_value item; /* The path to the object that it is an item of. */
};

struct address find_address(struct selector *s, gen_value path);
struct abi_binding *set_buffer(struct selector *s, struct place *place, gen_value path, struct address *address);
uint32_t number_variable(struct selector *s, const struct address *address);
const struct place *place_of_signal(
        struct selector *s, gen_value path, const struct address *address, bool is_written, uint8_t *first_lane);
const struct place *array_place(struct selector *s, const struct address *address, uint32_t byte_offset);

#endif /* GENIR_TO_SM4_ADDRESSES_H */
