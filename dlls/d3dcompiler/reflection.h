/* The objects behind ID3D11ShaderReflection. Direct3D 12's interfaces have the same methods in the same order, so they
 * share the tables; only the description of a binding is longer. */

#ifndef D3DCOMPILER_REFLECTION_H
#define D3DCOMPILER_REFLECTION_H

#include "d3dcompiler_private.h"
#include "decant_reflection.h"

/* A failed look-up gives an object whose description is NULL, and whose methods fail in turn. */
struct type_object
{
    ID3D11ShaderReflectionType iface;
    const struct decant_type *type;
    const struct objects *objects;
    UINT offset;
};

struct variable_object
{
    ID3D11ShaderReflectionVariable iface;
    const struct decant_variable *variable;
    struct buffer_object *buffer;
};

struct buffer_object
{
    ID3D11ShaderReflectionConstantBuffer iface;
    const struct decant_buffer *buffer;
    const struct objects *objects;
};

/* Each array runs beside the one of the same name in "shader". A member has an object of its own, for its offset. */
struct objects
{
    struct decant_reflection *shader;
    struct buffer_object *buffers;
    struct variable_object *variables;
    struct type_object *types, *members;
};

SIZE_T objects_size(const struct decant_reflection *shader);
void objects_init(struct objects *objects, struct decant_reflection *shader, void *memory);

ID3D11ShaderReflectionConstantBuffer *objects_buffer(const struct objects *objects, UINT index);
ID3D11ShaderReflectionVariable *objects_variable(const struct objects *objects, UINT index);

/* The position of the item with the name, or "count". Each item starts with its name. */
UINT find_by_name(const void *items, UINT count, SIZE_T item_size, const char *name);

#define FIND_BY_NAME(items, count, name) find_by_name(items, count, sizeof(*(items)), name)

#endif /* D3DCOMPILER_REFLECTION_H */
