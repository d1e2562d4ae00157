/* Types, constants, variables and names. */

#include "genir-to-spirv/converter.h"

spv_id add_vector_type(struct converter *c, enum scalar scalar, unsigned int width)
{
    spv_id *type = &c->types[scalar][width];

    if (width > 1)
        return *type = spv_define(
                       &c->builder, SPV_GLOBALS, SpvOpTypeVector, 0, SPV_WORDS(vector_type(c, scalar, 1), width));
    if (scalar == AS_BOOL)
        return *type = spv_define(&c->builder, SPV_GLOBALS, SpvOpTypeBool, 0, NULL, 0);
    if (scalar == AS_UINT || scalar == AS_SINT)
        return *type = spv_define(&c->builder, SPV_GLOBALS, SpvOpTypeInt, 0, SPV_WORDS(32, scalar == AS_SINT));
    if (scalar == AS_DOUBLE)
        spv_require(&c->builder, SpvCapabilityFloat64);
    return *type = spv_define(&c->builder, SPV_GLOBALS, SpvOpTypeFloat, 0, SPV_WORDS(scalar == AS_DOUBLE ? 64 : 32));
}

spv_id void_type(struct converter *c)
{
    return spv_share(&c->builder, SPV_GLOBALS, SpvOpTypeVoid, 0, NULL, 0);
}

spv_id pointer_type(struct converter *c, SpvStorageClass storage, spv_id type)
{
    return GLOBAL(c, SpvOpTypePointer, 0, storage, type);
}

/* An array with a stride is another type than one without, though their instructions are equal. An element's type has
 * one stride. */
spv_id array_of(struct converter *c, spv_id element, uint32_t count, uint32_t stride)
{
    spv_id *type = map_slot(&c->array_types, (uint64_t)(element * 2 + (stride != 0)) << 32 | count);

    if (*type)
        return *type;
    *type = count ? spv_define(&c->builder, SPV_GLOBALS, SpvOpTypeArray, 0, SPV_WORDS(element, number(c, count)))
                  : spv_define(&c->builder, SPV_GLOBALS, SpvOpTypeRuntimeArray, 0, SPV_WORDS(element));
    if (stride)
        DECORATE(c, *type, SpvDecorationArrayStride, stride);
    return *type;
}

enum scalar scalar_of_abi(enum abi_scalar scalar)
{
    if (scalar == ABI_BOOL || scalar == ABI_DOUBLE || abi_is_unsigned(scalar))
        return AS_UINT;
    return abi_is_float(scalar) ? AS_FLOAT : AS_SINT;
}

spv_id constant_double(struct converter *c, uint64_t bits)
{
    return GLOBAL(c, SpvOpConstant, vector_type(c, AS_DOUBLE, 1), (uint32_t)bits, (uint32_t)(bits >> 32));
}

spv_id number(struct converter *c, uint32_t value)
{
    spv_id id;

    if (value < COUNT_OF(c->small_numbers) && c->small_numbers[value])
        return c->small_numbers[value];
    id = GLOBAL(c, SpvOpConstant, vector_type(c, AS_UINT, 1), value);
    if (value < COUNT_OF(c->small_numbers))
        c->small_numbers[value] = id;
    return id;
}

static spv_id constant_scalar(struct converter *c, enum scalar scalar, uint32_t bits)
{
    if (scalar == AS_UINT)
        return number(c, bits);
    if (scalar == AS_DOUBLE)
        return constant_double(c, gen_from_real(GEN_DOUBLE, gen_to_real(GEN_FLOAT, bits)));
    if (scalar == AS_BOOL)
        return spv_share(&c->builder, SPV_GLOBALS, bits ? SpvOpConstantTrue : SpvOpConstantFalse,
                vector_type(c, AS_BOOL, 1), NULL, 0);
    return GLOBAL(c, SpvOpConstant, vector_type(c, scalar, 1), bits);
}

spv_id constant_vector(struct converter *c, enum scalar scalar, const uint32_t *bits, unsigned int width)
{
    spv_id parts[4] = {constant_scalar(c, scalar, bits[0])};

    if (width == 1)
        return parts[0];
    for (unsigned int i = 1; i < width; ++i)
        parts[i] = bits[i] == bits[i - 1] ? parts[i - 1] : constant_scalar(c, scalar, bits[i]);
    return spv_share(&c->builder, SPV_GLOBALS, SpvOpConstantComposite, vector_type(c, scalar, width), parts, width);
}

spv_id constant_splat(struct converter *c, enum scalar scalar, uint32_t bits, unsigned int width)
{
    return constant_vector(c, scalar, (const uint32_t[]){bits, bits, bits, bits}, width);
}

void add_name(struct converter *c, spv_id id, const char *name)
{
    if (name && *name)
        spv_add_text(&c->builder, SPV_NAMES, SpvOpName, name, &id, 1);
}

spv_id add_variable(struct converter *c, SpvStorageClass storage, spv_id type, const char *name, spv_id initial)
{
    spv_id variable = spv_define(&c->builder, SPV_GLOBALS, SpvOpVariable, pointer_type(c, storage, type),
            (const uint32_t[]){storage, initial}, initial ? 2 : 1);

    add_name(c, variable, name);
    return variable;
}

spv_id glsl_import(struct converter *c)
{
    if (!c->glsl)
    {
        c->glsl = spv_new_id(&c->builder);
        spv_add_text(&c->builder, SPV_IMPORTS, SpvOpExtInstImport, "GLSL.std.450", &c->glsl, 1);
    }
    return c->glsl;
}
