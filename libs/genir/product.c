/* Operations on matrices. How the operands are stored decides the cheapest form, and is known only after inlining. */

#include "genir/builder.h"

struct matrix
{
    gen_value cells[4][4];
    unsigned int rows, columns;
};

static void read_matrix(const struct gen_builder *builder, struct matrix *matrix, struct matrix *transposed,
        const gen_value *rows, unsigned int count)
{
    matrix->rows = transposed->columns = count;
    matrix->columns = transposed->rows = gen_lanes(rows[0]);
    for (unsigned int row = 0; row < count; ++row)
    {
        for (unsigned int column = 0; column < matrix->columns; ++column)
            matrix->cells[row][column] = transposed->cells[column][row] =
                    gen_scalar(builder->function, rows[row], column);
    }
}

/* In quarters of an instruction, of bringing each row into one vector. Computed lanes can often be put there free. */
static unsigned int gather_cost(const struct gen_builder *builder, const struct matrix *matrix)
{
    unsigned int total = 0;

    for (unsigned int row = 0; row < matrix->rows; ++row)
    {
        const gen_value *cells = matrix->cells[row];
        unsigned int sources = 0, cost = 0;
        bool has_constant = false;

        for (unsigned int i = 0; i < matrix->columns; ++i)
        {
            const struct gen_instr *instr = gen_at(builder, cells[i]);
            bool is_new = instr->op != GEN_OP_CONST || !has_constant;

            for (unsigned int j = 0; j < i; ++j)
                is_new &= gen_def(cells[j]) != gen_def(cells[i]);
            has_constant |= instr->op == GEN_OP_CONST;
            sources += is_new;
            if (is_new)
                cost += gen_op_is(instr->op, GEN_FREE) ? 4 : instr->lanes > 1 && matrix->rows > 1 ? 3 : 1;
        }
        total += sources > 1 ? cost : 0;
    }
    return total;
}

static gen_value combine_rows(struct gen_builder *builder, const gen_value *weights, const struct matrix *matrix)
{
    gen_value sum = GEN_NONE;

    for (unsigned int row = 0; row < matrix->rows; ++row)
    {
        gen_value term = gen_multiply(builder, gen_swizzle(builder, weights[row], 0, matrix->columns),
                gen_vector(builder, matrix->cells[row], matrix->columns));

        sum = sum ? gen_add(builder, sum, term) : term;
    }
    return sum;
}

static gen_value dot_rows(struct gen_builder *builder, const gen_value *weights, const struct matrix *matrix)
{
    gen_value vector = gen_vector(builder, weights, matrix->columns), lanes[4] = {0};

    for (unsigned int row = 0; row < matrix->rows; ++row)
        lanes[row] = gen_dot(builder, vector, gen_vector(builder, matrix->cells[row], matrix->columns));
    return gen_vector(builder, lanes, matrix->rows);
}

gen_value gen_product(struct gen_builder *builder, const gen_value *rows, unsigned int left_count, unsigned int which)
{
    enum gen_type type = gen_value_type(builder, rows[0]);
    unsigned int inner = gen_lanes(rows[0]), width = gen_lanes(rows[left_count]), by_rows, by_columns, by_dots;
    struct matrix left, left_columns, right, right_columns;
    gen_value lanes[4] = {0};

    if (!builder->specialised)
        return gen_build(builder, GEN_OP_PRODUCT, type, which == GEN_PRODUCT_COLUMN ? left_count : width,
                left_count | which << 4, rows, left_count + inner);

    read_matrix(builder, &left, &left_columns, rows, left_count);
    read_matrix(builder, &right, &right_columns, rows + left_count, inner);
    by_rows = 4 * left_count * inner + gather_cost(builder, &right);
    by_columns = 4 * width * inner + gather_cost(builder, &left_columns);
    by_dots = 4 * left_count * width + gather_cost(builder, &left) + gather_cost(builder, &right_columns);

    if (type == GEN_FLOAT && by_dots < by_rows && by_dots < by_columns)
        return which == GEN_PRODUCT_COLUMN ? dot_rows(builder, right_columns.cells[0], &left)
                                           : dot_rows(builder, left.cells[which], &right_columns);
    if (which == GEN_PRODUCT_COLUMN)
        return combine_rows(builder, right_columns.cells[0], &left_columns);
    if (by_rows <= by_columns)
        return combine_rows(builder, left.cells[which], &right);
    for (unsigned int column = 0; column < width; ++column)
        lanes[column] = gen_reswizzle(combine_rows(builder, right_columns.cells[column], &left_columns), which, 1);
    return gen_vector(builder, lanes, width);
}

static gen_value apply(struct gen_builder *builder, enum gen_op op, gen_value a, gen_value b)
{
    return op == GEN_OP_FNEG ? gen_subtract(builder, a, b) : gen_binary(builder, op, a, b);
}

gen_value gen_elementwise(
        struct gen_builder *builder, enum gen_op op, const gen_value *rows, unsigned int count, unsigned int which)
{
    struct matrix left, left_columns, right, right_columns;
    unsigned int width = gen_lanes(rows[0]);
    gen_value lanes[4] = {0};

    if (!builder->specialised)
        return gen_build(builder, GEN_OP_ELEMENTWISE, GEN_FLOAT, width, op | which << 8, rows, 2 * count);
    read_matrix(builder, &left, &left_columns, rows, count);
    read_matrix(builder, &right, &right_columns, rows + count, count);
    if (4 * count + gather_cost(builder, &left) + gather_cost(builder, &right)
            <= 4 * width + gather_cost(builder, &left_columns) + gather_cost(builder, &right_columns))
        return apply(builder, op, rows[which], rows[count + which]);
    for (unsigned int column = 0; column < width; ++column)
    {
        gen_value first = gen_vector(builder, left_columns.cells[column], count);

        lanes[column] = gen_reswizzle(
                apply(builder, op, first, gen_vector(builder, right_columns.cells[column], count)), which, 1);
    }
    return gen_vector(builder, lanes, width);
}
