/* The form between genir and registers: instructions of the bytecode, on cells.
 *
 * A cell is one lane of a temporary, written once. The bytecode can permute the lanes of any result or operand, so all
 * that an instruction asks is that the cells of one operand share a register. Such cells form a group. Values move
 * between groups through parallel copies, which disappear where the groups can be joined. */

#ifndef GENIR_TO_SM4_MACHINE_H
#define GENIR_TO_SM4_MACHINE_H

#include "abi/codes.h"
#include "genir-to-sm4/convert.h"
#include "genir/passes.h"

typedef uint32_t cell_id; /* 0 is none. */

/* A register that is not a temporary. */
struct place
{
    uint8_t file, index_count, precision;
    bool is_non_uniform;
    uint32_t index[SM4_MAX_INDICES];
    cell_id relative[SM4_MAX_INDICES];
};

extern const struct place immediate_place;

enum form
{
    FORM_PER_LANE, /* Lane i goes with lane i of the result. */
    FORM_VECTOR,
    FORM_SCALAR,
    FORM_DOUBLE, /* The two halves of one. */
    FORM_MASK, /* Memory, of which the first "count" lanes are written. */
    FORM_BARE,
};

struct operand
{
    const struct place *place; /* NULL for cells. */
    uint32_t lanes[4]; /* Cells, the bits of immediates, or lanes of the place. */
    uint8_t count, modifiers, form;
};

/* One lane of an operand. */
struct source
{
    const struct place *place;
    uint32_t lane;
    uint8_t modifiers;
};

struct move
{
    cell_id target; /* 0 once the move is gone. */
    struct source source;
};

#define OP_COPY SM4_OP_COUNT

enum node_flag
{
    NODE_PURE = 1, /* It may move within its block. */
    NODE_PER_LANE = 2, /* Its lanes may be split up, or merged with those of another. */
    NODE_IS_READ = 4, /* While merging: something before the current node reads its result. */
    NODE_IS_EDGE = 8, /* A copy into phis. */
    NODE_IS_HOISTED = 16, /* A copy that feeds only the edge of an empty else. */
};

struct node
{
    struct node *previous, *next;
    uint16_t op;
    uint8_t flags, src_count;
    uint8_t result_count, result_position; /* How many the opcode has, and which of them "result" is. */
    int8_t offset[3];
    uint32_t controls;
    uint32_t position, block;
    union
    {
        cell_id other_result;
        uint32_t first_body; /* Of a call through an interface. */
    };
    const struct abi_binding *resource; /* Whose description the opcode carries. */
    /* The innermost if, else, loop or case that holds it. */
    struct node *region;
    /* What opens a region: the node that closes it. An edge: the next to the same phis. While merging, any other: the
     * previous with the same opcode. */
    struct node *link;
    union
    {
        struct operand result;
        struct
        {
            struct move *moves;
            uint32_t move_count;
            struct node *hoisted;
        };
        struct
        {
            struct node *edges; /* Into the phis that it defines. */
            struct node *opener; /* Of its construct. */
        };
    };
    struct operand src[];
};

struct cell
{
    struct node *def;
    uint32_t use_count;
    cell_id alias; /* What has replaced it. */
    cell_id group; /* Leads to the cell that stands for its group, and which has the next fields. */
    uint8_t size;
    bool is_double; /* Exactly the two halves, at x or at z. */
    bool has_phi;
    uint8_t lane;
    uint32_t reg;
};

/* One program of a shader. */
struct phase
{
    struct converter *converter;
    struct arena *arena;
    enum abi_phase kind;
    const struct gen_function *function;
    const uint8_t *live;
    struct node *list; /* Circular, through this node that is no instruction. */
    VECTOR(struct cell) cells;
    VECTOR(uint32_t) arrays; /* The variable behind each x# register. */
    uint32_t node_count, temp_count;
};

struct converter
{
    struct gen_module *module;
    struct abi_shader *shader;
    struct sm4_program *program;
    struct phase phases[ABI_PHASE_COUNT];
    uint32_t *numbers; /* By variable, plus one: its x# or g# register, or its place in the immediate buffer. */
    VECTOR(uint32_t) tables, shared;
    uint32_t table_size;
    uint32_t global_flags;
};

/* machine.c */
cell_id add_cells(struct phase *phase, unsigned int count);
/* An add or a mul has room to become a mad. */
struct node *new_node(struct phase *phase, unsigned int op, unsigned int src_count);
void insert_before(struct node *node, struct node *next);
void unlink_node(struct node *node);
bool places_match(const struct place *a, const struct place *b);
/* Inserts a mov for each register that the sources come from, and returns the first, or "next". */
struct node *insert_moves(struct phase *phase, struct node *next, const struct place *target, const uint32_t *lanes,
        const struct source *sources, unsigned int count);
/* Gives every node its position, block and region. */
void number_nodes(struct phase *phase);

static inline struct cell *cell_at(const struct phase *phase, cell_id cell)
{
    return &phase->cells.items[cell];
}

static inline cell_id group_of(const struct phase *phase, cell_id cell)
{
    struct cell *cells = phase->cells.items;

    while (cells[cell].group != cell)
        cell = cells[cell].group = cells[cells[cell].group].group;
    return cell;
}

static inline bool same_place(const struct place *a, const struct place *b)
{
    return a == b || (a && b && places_match(a, b));
}

static inline bool is_control(const struct node *node)
{
    return node->op != OP_COPY
            && (sm4_op_has_any(node->op, SM4_OPENS | SM4_CLOSES) || node->op == SM4_OP_BREAK || node->op == SM4_OP_CASE
                    || node->op == SM4_OP_DEFAULT);
}

static inline bool is_interface_call(const struct node *node)
{
    return node->op == SM4_OP_SWITCH && node->src[0].form == FORM_BARE;
}

static inline bool writes_cells(const struct node *node)
{
    return node->result_count && !node->result.place;
}

typedef void cell_visitor(void *context, struct node *node, cell_id *cell);

static inline void visit_place(const struct place *place, struct node *node, cell_visitor *visit, void *context)
{
    /* Places are shared, and replacing a cell is right for all that share one. */
    for (unsigned int i = 0; i < place->index_count; ++i)
    {
        if (place->relative[i])
            visit(context, node, (cell_id *)&place->relative[i]);
    }
}

/* Calls "visit" for each cell that the node reads. */
static inline __attribute__((always_inline)) void visit_reads(struct node *node, cell_visitor *visit, void *context)
{
    for (uint32_t i = 0; node->op == OP_COPY && i < node->move_count; ++i)
    {
        if (node->moves[i].target && node->moves[i].source.place)
            visit_place(node->moves[i].source.place, node, visit, context);
        else if (node->moves[i].target)
            visit(context, node, &node->moves[i].source.lane);
    }
    for (struct operand *operand = node->src; operand != node->src + node->src_count; ++operand)
    {
        if (operand->place)
            visit_place(operand->place, node, visit, context);
        for (unsigned int i = 0; !operand->place && i < operand->count; ++i)
            visit(context, node, &operand->lanes[i]);
    }
    if (node->result_count && node->result.place)
        visit_place(node->result.place, node, visit, context);
}

/* The passes, in order. */
void select_instructions(struct phase *phase);
void tidy_branches(struct phase *phase);
void write_outputs_directly(struct phase *phase);
void merge_instructions(struct phase *phase);
void allocate_registers(struct phase *phase);
void emit_declarations(struct converter *converter);
/* Returns the index of the declaration of the temporaries, whose number is left to the caller. */
uint32_t emit_phase_declarations(struct phase *phase);
void emit_code(struct phase *phase);

/* linkage.c */
/* Makes the buffers long enough for the instances in them. */
void reserve_instances(const struct converter *converter);
/* Also numbers the calls and their bodies. */
void declare_linkage(struct converter *converter);

/* The lanes of an "instance" instruction, as of the "this" register. */
enum instance_lane
{
    INSTANCE_BUFFER,
    INSTANCE_OFFSET,
    INSTANCE_TEXTURE,
    INSTANCE_SAMPLER,
};

/* layout.c */
/* An outer index chooses a vertex, a structure or an object; an inner one a part of that. */
struct step_layout
{
    bool is_outer;
    uint32_t size; /* A field's offset or an element's stride, in bytes for buffers and otherwise in leaves. */
    uint32_t index_scale; /* What a dynamic index is multiplied by. */
};

struct step_layout lay_out_step(
        const struct gen_module *module, const struct gen_function *function, const struct gen_instr *step);
/* Registers per leaf in an x# array. */
uint32_t array_pitch(const struct gen_variable *array);

/* signals.c */
struct place signal_place(
        const struct phase *phase, enum abi_signature_kind kind, const struct abi_element *element, bool is_written);
enum sm4_precision precision_of(enum abi_scalar scalar);
/* How many lanes the registers of a file have. */
unsigned int file_lane_count(enum sm4_file file);
enum sm4_dimension dimension_of(const struct abi_binding *binding);
uint32_t return_type_of(const struct abi_binding *binding);

#endif /* GENIR_TO_SM4_MACHINE_H */
