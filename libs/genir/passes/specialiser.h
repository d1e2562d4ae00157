/* The state that the files of gen_specialise() share.
 *
 * The source functions are replayed through the builder. Each leaf of a local or static variable is a slot that holds
 * its current value; an undo log lets branches and failed attempts at unrolling go back. */

#ifndef GENIR_PASSES_SPECIALISER_H
#define GENIR_PASSES_SPECIALISER_H

#include "genir/passes.h"

/* In a slot: the value is unknown, and must be loaded from the slot's array. GEN_NONE is "never written". */
#define IN_MEMORY ((gen_value)1)

struct slot
{
    gen_value value;
    uint32_t variable;
    uint32_t array; /* The variable that mirrors the outermost array around it, once that has been indexed. */
    uint32_t stamp, scratch; /* "scratch" belongs to whoever set "stamp" last. */
};

struct change
{
    uint32_t slot;
    gen_value value;
};

/* What a source instruction has become. A path into slots has a value only within an array. */
struct entry
{
    gen_value value;
    uint32_t slot; /* 0 unless it is a path into slots. */
    uint32_t spread; /* After a dynamic index: how many slots from "slot" on it may reach. */
};

/* Leaves that a piece of source may store to. */
struct write
{
    gen_ref parameter; /* Or 0, and then "first" is a slot. */
    uint32_t first, count;
    uint8_t lanes;
};

struct write_list
{
    VECTOR(struct write) list;
};

struct frame
{
    const struct gen_function *function;
    struct entry *map; /* Nothing recurses, so all calls share it. */
    struct write_list *writes; /* Those that outlive a call. */
    bool is_active;
};

/* Something that a jump can leave. A real one is in the output; any other has a slot that says it has been left. */
struct scope
{
    enum gen_op left_by;
    uint32_t exit_slot; /* 0 for a real one. */
    uint32_t open_if_count;
    struct exit_states *exits;
};

/* The slots that a real loop or switch may change, and their values at each break. */
struct exit_states
{
    VECTOR(struct change) slots; /* With the lanes written in place of a value. */
    VECTOR(gen_value) values;
    uint32_t break_count;
};

/* An if whose else arm is being built. */
struct open_if
{
    uint32_t log_mark, first_change;
};

enum flow
{
    FLOWS, /* On to the next instruction. */
    SKIPS, /* Past the rest of a scope that is not real. */
    JUMPS, /* A break has been built. */
};

struct specialiser
{
    struct gen_builder builder;
    struct gen_module *module;
    struct arena *arena;
    struct frame *frames; /* By function. */
    uint32_t *first_slots; /* By source variable. */
    VECTOR(struct slot) slots;
    uint32_t variable_slot_count; /* Exit slots follow these. */
    VECTOR(struct change) log, changes;
    uint32_t stamp;
    VECTOR(struct scope) scopes;
    VECTOR(struct open_if) open_ifs;
    VECTOR(uint32_t) array_slots; /* The first slot of each variable that has been added. */
    uint32_t source_variable_count;
    struct map rolled_loops; /* The source loops that were not worth unrolling, which are not tried again. */
    VECTOR(bool) varying;
    VECTOR(struct entry) referents; /* By the "imm" of a reference. */

    /* Counts of what has been built that unrolling could cure. */
    uint32_t missing_constants, dynamic_stores;
    uint32_t stray_indices; /* Constant ones that are out of bounds. */
    uint32_t depth, steps;
};

/* specialise.c */
void descend(struct specialiser *s);
enum flow replay(struct specialiser *s, struct frame *frame, gen_ref first, gen_ref end);
gen_value replayed(struct specialiser *s, const struct frame *frame, gen_value value);

/* specialise_slots.c */
void create_slots(struct specialiser *s);
void set_slot(struct specialiser *s, uint32_t slot, gen_value value);
gen_value read_slot(struct specialiser *s, uint32_t slot);
void undo_slots(struct specialiser *s, uint32_t log_mark);
struct entry replay_step(struct specialiser *s, const struct frame *frame, const struct gen_instr *step);
gen_value replay_load(struct specialiser *s, const struct entry *path, const struct gen_instr *load);
void replay_store(struct specialiser *s, const struct entry *path, const struct abi_type *type, unsigned int mask,
        gen_value value);

/* specialise_writes.c */
void find_written_slots(
        struct specialiser *s, struct frame *frame, gen_ref first, gen_ref end, struct exit_states *exits);

/* specialise_flow.c */
/* "exits" makes it a real scope. */
void enter_scope(struct specialiser *s, enum gen_op left_by, struct exit_states *exits);
enum flow leave_scope(struct specialiser *s, enum flow flow);
enum flow follow_exits(struct specialiser *s, enum flow flow);
enum flow close_ifs(struct specialiser *s, uint32_t count, enum flow flow);
enum flow replay_if(struct specialiser *s, struct frame *frame, gen_ref ref);
enum flow replay_jump(struct specialiser *s, enum gen_op op);
enum flow replay_switch(struct specialiser *s, struct frame *frame, gen_ref ref);
void prepare_exits(struct specialiser *s, struct frame *frame, gen_ref ref, struct exit_states *exits);
void merge_exits(struct specialiser *s, const struct exit_states *exits, gen_ref end);

/* specialise_loops.c */
enum flow replay_loop(struct specialiser *s, struct frame *frame, gen_ref ref);

#endif /* GENIR_PASSES_SPECIALISER_H */
