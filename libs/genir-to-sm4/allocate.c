/* A linear scan over lanes. A group takes the lowest register with enough free lanes, and gives each back as soon as
 * its web ends. */

#include "genir-to-sm4/intervals.h"

#define MAX_TEMPS 4096
#define DOUBLE_NEED 4 /* The index of the set of registers with xy or zw free. */

struct scanner
{
    struct phase *phase;
    struct web *webs;
    cell_id *starting, *ending; /* By position: lists of groups and of webs. */
    cell_id *next_starting, *next_ending;
    VECTOR(uint8_t) free_lanes;
    uint32_t can_hold[5][MAX_TEMPS / 32]; /* By need: a bit for each register, valid up to their count. */
};

static void set_free_lanes(struct scanner *scanner, uint32_t reg, unsigned int lanes)
{
    scanner->free_lanes.items[reg] = (uint8_t)lanes;
    for (unsigned int need = 0; need <= DOUBLE_NEED; ++need)
    {
        uint32_t *word = &scanner->can_hold[need][reg / 32];
        bool fits = need == DOUBLE_NEED ? (lanes & 3) == 3 || lanes >= 0xc : gen_lane_count(lanes) > need;

        *word = (*word & ~(1u << reg % 32)) | (uint32_t)fits << reg % 32;
    }
}

static uint32_t find_register(struct scanner *scanner, unsigned int need)
{
    uint32_t count = scanner->free_lanes.count;

    for (uint32_t word = 0; word * 32 < count; ++word)
    {
        if (scanner->can_hold[need][word])
            return word * 32 + lowest_bit(scanner->can_hold[need][word]);
    }
    if (count == MAX_TEMPS - 1)
        diag_error(scanner->phase->converter->shader->diagnostics, 0, X_TOO_MANY_REGISTERS,
                "the shader needs more than %u temporary registers", MAX_TEMPS);
    for (unsigned int i = 0; count % 32 == 0 && i <= DOUBLE_NEED; ++i)
        scanner->can_hold[i][count / 32] = 0;
    VECTOR_PUSH(scanner->phase->arena, scanner->free_lanes, 0xf);
    return count;
}

static void assign(struct scanner *scanner, cell_id id)
{
    const struct cell *group = cell_at(scanner->phase, id);
    uint32_t reg = find_register(scanner, group->is_double ? DOUBLE_NEED : group->size - 1u);
    unsigned int free = scanner->free_lanes.items[reg], pair = (free & 3) == 3 ? 0 : 2;

    for (unsigned int i = 0; i < group->size; ++i)
    {
        cell_id member = scanner->webs[id].members[i];
        struct cell *cell = cell_at(scanner->phase, member);
        uint32_t end = scanner->webs[member].intervals->end;

        cell->reg = reg;
        cell->lane = (uint8_t)(group->is_double ? pair + member - id : lowest_bit(free));
        free &= ~(1u << cell->lane);
        scanner->next_ending[member] = scanner->ending[end];
        scanner->ending[end] = member;
    }
    set_free_lanes(scanner, reg, free);
}

static void list_group(struct scanner *scanner, cell_id group)
{
    uint32_t start = UINT32_MAX;

    for (unsigned int i = 0; i < cell_at(scanner->phase, group)->size; ++i)
    {
        for (const struct interval *interval = scanner->webs[scanner->webs[group].members[i]].intervals; interval;
                interval = interval->earlier)
            start = min_u32(start, interval->start);
    }
    scanner->next_starting[group] = scanner->starting[start];
    scanner->starting[start] = group;
}

void allocate_registers(struct phase *phase)
{
    struct scanner *scanner = ARENA_ARRAY(phase->arena, struct scanner, 1);
    uint32_t end;

    scanner->phase = phase;
    coalesce(phase, scanner->webs = find_intervals(phase));
    end = phase->list->position;
    scanner->starting = ARENA_ZEROED(phase->arena, cell_id, (size_t)2 * end);
    scanner->ending = scanner->starting + end;
    scanner->next_starting = ARENA_ARRAY(phase->arena, cell_id, (size_t)2 * phase->cells.count);
    scanner->next_ending = scanner->next_starting + phase->cells.count;
    memset(&scanner->free_lanes, 0, sizeof(scanner->free_lanes));
    for (cell_id cell = 1; cell < phase->cells.count; ++cell)
    {
        if (cell_at(phase, cell)->group == cell && cell_at(phase, cell)->size)
            list_group(scanner, cell);
    }

    for (uint32_t position = 0; position < end; ++position)
    {
        for (cell_id group = scanner->starting[position]; group; group = scanner->next_starting[group])
            assign(scanner, group);
        for (cell_id web = scanner->ending[position]; web; web = scanner->next_ending[web])
        {
            const struct cell *cell = cell_at(phase, web);

            set_free_lanes(scanner, cell->reg, scanner->free_lanes.items[cell->reg] | 1u << cell->lane);
        }
    }
    for (cell_id cell = 1; cell < phase->cells.count; ++cell)
    {
        if (!scanner->webs[cell].parent)
            continue;
        cell_at(phase, cell)->reg = cell_at(phase, web_of(scanner->webs, cell))->reg;
        cell_at(phase, cell)->lane = cell_at(phase, web_of(scanner->webs, cell))->lane;
    }
    phase->temp_count = scanner->free_lanes.count;
}
