/* How a listing spells the values of each enumeration. The disassembler and the assembler both read these. */

#ifndef SM4IR_SPELLING_H
#define SM4IR_SPELLING_H

#include "sm4ir/program.h"

struct sm4_spelling
{
    const char *const *names; /* By value, with gaps. */
    uint32_t count;
    const char *unknown;
};

/* At file scope only, where the list lasts. */
#define SM4_SPELLING(name, unknown, ...) \
    const struct sm4_spelling name = {(const char *const[]){__VA_ARGS__}, \
            sizeof((const char *const[]){__VA_ARGS__}) / sizeof(const char *), unknown}

extern const struct sm4_spelling sm4_stage_names, sm4_file_names, sm4_precision_names, sm4_dimension_names,
        sm4_return_type_names, sm4_interpolation_names, sm4_system_value_names, sm4_sampler_mode_names,
        sm4_topology_names, sm4_primitive_names, sm4_domain_names, sm4_partitioning_names, sm4_tess_output_names;

/* In the text of a message. */
#define SM4_ESCAPED_CHARACTERS "\b\n\r\t\\"
#define SM4_ESCAPE_LETTERS "bnrt\\"

static inline const char *sm4_spell(const struct sm4_spelling *spelling, uint32_t value)
{
    return value < spelling->count && spelling->names[value] ? spelling->names[value] : spelling->unknown;
}

/* In the order in which they are listed, ending with a NULL name. */
struct sm4_flag_name
{
    const char *name;
    uint32_t flag;
};

extern const struct sm4_flag_name sm4_global_flag_names[], sm4_sync_suffixes[], sm4_uav_suffixes[];

/* The enumeration that a declaration holds in its controls and lists right after its mnemonic, or NULL. */
const struct sm4_spelling *sm4_control_spelling(unsigned int op);

enum sm4_literal_style
{
    SM4_LITERALS_INTEGER,
    SM4_LITERALS_FLOAT,
    SM4_LITERALS_UNTYPED, /* Whichever the bits look like. */
};

enum sm4_literal_style sm4_literal_style(unsigned int op);

/* Whether the registers are bound in ranges, and spelled in capitals, from shader model 5.1. */
static inline bool sm4_is_binding_file(unsigned int file)
{
    return file == SM4_SAMPLER || file == SM4_RESOURCE || file == SM4_CONSTANT_BUFFER || file == SM4_UAV;
}

#endif /* SM4IR_SPELLING_H */
