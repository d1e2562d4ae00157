/* When each cell is live, and which cells have come to share a lane or a register. */

#ifndef GENIR_TO_SM4_INTERVALS_H
#define GENIR_TO_SM4_INTERVALS_H

#include "genir-to-sm4/machine.h"

/* A node reads at its position, which is even, and writes just after. */
struct interval
{
    struct interval *earlier;
    uint32_t start, end; /* Inclusive. */
    cell_id value; /* Copies have the value of their source, and may overlap it. */
};

/* By cell. The cells that share a lane form a web. */
struct web
{
    struct interval *intervals; /* Of the whole web, in the cell that stands for it. The latest first. */
    cell_id parent;
    cell_id members[4]; /* In the cell that stands for a group: its webs, as many as its size. */
};

/* Also renumbers the nodes and recounts the groups. */
struct web *find_intervals(struct phase *phase);
void coalesce(struct phase *phase, struct web *webs);

static inline cell_id web_of(struct web *webs, cell_id cell)
{
    while (webs[cell].parent)
    {
        if (webs[webs[cell].parent].parent)
            webs[cell].parent = webs[webs[cell].parent].parent;
        cell = webs[cell].parent;
    }
    return cell;
}

#endif /* GENIR_TO_SM4_INTERVALS_H */
