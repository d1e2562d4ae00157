/* The constant buffers, variables and types that a reflection leads to. They live as long as it does. */

#include "reflection.h"

static struct type_object invalid_type;
static struct variable_object invalid_variable;
static struct buffer_object invalid_buffer;

UINT find_by_name(const void *items, UINT count, SIZE_T item_size, const char *name)
{
    for (UINT i = 0; name && i < count; ++i)
    {
        const char *candidate = *(const char *const *)((const char *)items + i * item_size);

        if (*candidate == *name && !strcmp(candidate, name))
            return i;
    }
    return count;
}

static struct type_object *impl_from_type(ID3D11ShaderReflectionType *iface)
{
    return CONTAINING_RECORD(iface, struct type_object, iface);
}

static ID3D11ShaderReflectionType *type_iface(const struct objects *objects, const struct decant_type *type)
{
    return type ? &objects->types[type - objects->shader->types].iface : NULL;
}

static HRESULT STDMETHODCALLTYPE type_GetDesc(ID3D11ShaderReflectionType *iface, D3D11_SHADER_TYPE_DESC *desc)
{
    const struct type_object *object = impl_from_type(iface);
    const struct decant_type *type = object->type;

    if (!type || !desc)
        return E_FAIL;
    *desc = (D3D11_SHADER_TYPE_DESC){type->type_class, type->base_type, type->rows, type->columns, type->elements,
            type->member_count, object->offset, type->name};
    return S_OK;
}

static ID3D11ShaderReflectionType *STDMETHODCALLTYPE type_GetMemberTypeByIndex(
        ID3D11ShaderReflectionType *iface, UINT index)
{
    const struct type_object *object = impl_from_type(iface);

    if (!object->type || index >= object->type->member_count)
        return &invalid_type.iface;
    return &object->objects->members[&object->type->members[index] - object->objects->shader->members].iface;
}

static ID3D11ShaderReflectionType *STDMETHODCALLTYPE type_GetMemberTypeByName(
        ID3D11ShaderReflectionType *iface, const char *name)
{
    const struct decant_type *type = impl_from_type(iface)->type;

    return type_GetMemberTypeByIndex(iface, type ? FIND_BY_NAME(type->members, type->member_count, name) : 0);
}

static const char *STDMETHODCALLTYPE type_GetMemberTypeName(ID3D11ShaderReflectionType *iface, UINT index)
{
    const struct decant_type *type = impl_from_type(iface)->type;

    if (!type)
        return "$Invalid";
    return index < type->member_count ? type->members[index].name : NULL;
}

static ID3D11ShaderReflectionType *STDMETHODCALLTYPE type_GetSubType(ID3D11ShaderReflectionType *iface)
{
    const struct type_object *object = impl_from_type(iface);

    return object->type ? type_iface(object->objects, object->type->pointee) : iface;
}

static ID3D11ShaderReflectionType *STDMETHODCALLTYPE type_GetBaseClass(ID3D11ShaderReflectionType *iface)
{
    const struct type_object *object = impl_from_type(iface);

    return object->type ? type_iface(object->objects, object->type->base_class) : iface;
}

static UINT STDMETHODCALLTYPE type_GetNumInterfaces(ID3D11ShaderReflectionType *iface)
{
    const struct decant_type *type = impl_from_type(iface)->type;

    return type ? type->interface_count : 0;
}

static ID3D11ShaderReflectionType *STDMETHODCALLTYPE type_GetInterfaceByIndex(
        ID3D11ShaderReflectionType *iface, UINT index)
{
    const struct type_object *object = impl_from_type(iface);

    if (index >= type_GetNumInterfaces(iface))
        return &invalid_type.iface;
    return type_iface(object->objects, object->type->interfaces[index]);
}

static BOOL is_equal(const struct decant_type *type, const struct decant_type *other)
{
    return type == other;
}

static BOOL is_derived(const struct decant_type *type, const struct decant_type *base)
{
    return type && (type == base || is_derived(type->base_class, base));
}

static BOOL implements(const struct decant_type *type, const struct decant_type *wanted)
{
    for (; type; type = type->base_class)
    {
        for (UINT i = 0; i < type->interface_count; ++i)
        {
            if (type->interfaces[i] == wanted)
                return TRUE;
        }
    }
    return FALSE;
}

static HRESULT compare_types(ID3D11ShaderReflectionType *iface, ID3D11ShaderReflectionType *other,
        BOOL (*relation)(const struct decant_type *type, const struct decant_type *other))
{
    const struct decant_type *type = impl_from_type(iface)->type;

    if (!type)
        return E_FAIL;
    return other && relation(type, impl_from_type(other)->type) ? S_OK : S_FALSE;
}

static HRESULT STDMETHODCALLTYPE type_IsEqual(ID3D11ShaderReflectionType *iface, ID3D11ShaderReflectionType *other)
{
    return compare_types(iface, other, is_equal);
}

static HRESULT STDMETHODCALLTYPE type_IsOfType(ID3D11ShaderReflectionType *iface, ID3D11ShaderReflectionType *other)
{
    return compare_types(iface, other, is_derived);
}

static HRESULT STDMETHODCALLTYPE type_ImplementsInterface(
        ID3D11ShaderReflectionType *iface, ID3D11ShaderReflectionType *other)
{
    return compare_types(iface, other, implements);
}

static const ID3D11ShaderReflectionTypeVtbl type_vtbl = {
        type_GetDesc,
        type_GetMemberTypeByIndex,
        type_GetMemberTypeByName,
        type_GetMemberTypeName,
        type_IsEqual,
        type_GetSubType,
        type_GetBaseClass,
        type_GetNumInterfaces,
        type_GetInterfaceByIndex,
        type_IsOfType,
        type_ImplementsInterface,
};

static struct variable_object *impl_from_variable(ID3D11ShaderReflectionVariable *iface)
{
    return CONTAINING_RECORD(iface, struct variable_object, iface);
}

static HRESULT STDMETHODCALLTYPE variable_GetDesc(
        ID3D11ShaderReflectionVariable *iface, D3D11_SHADER_VARIABLE_DESC *desc)
{
    const struct decant_variable *variable = impl_from_variable(iface)->variable;

    if (!variable || !desc)
        return E_FAIL;
    *desc = (D3D11_SHADER_VARIABLE_DESC){variable->name, variable->offset, variable->size, variable->flags,
            (void *)variable->default_value, variable->first_texture, variable->texture_count, variable->first_sampler,
            variable->sampler_count};
    return S_OK;
}

static ID3D11ShaderReflectionType *STDMETHODCALLTYPE variable_GetType(ID3D11ShaderReflectionVariable *iface)
{
    const struct variable_object *object = impl_from_variable(iface);

    return object->variable ? type_iface(object->buffer->objects, object->variable->type) : &invalid_type.iface;
}

static ID3D11ShaderReflectionConstantBuffer *STDMETHODCALLTYPE variable_GetBuffer(ID3D11ShaderReflectionVariable *iface)
{
    return &impl_from_variable(iface)->buffer->iface;
}

static UINT STDMETHODCALLTYPE variable_GetInterfaceSlot(ID3D11ShaderReflectionVariable *iface, UINT index)
{
    const struct decant_variable *variable = impl_from_variable(iface)->variable;

    if (!variable || !(variable->flags & D3D_SVF_INTERFACE_POINTER) || index >= variable->size)
        return DECANT_NONE;
    return variable->offset + index;
}

static const ID3D11ShaderReflectionVariableVtbl variable_vtbl = {
        variable_GetDesc,
        variable_GetType,
        variable_GetBuffer,
        variable_GetInterfaceSlot,
};

static struct buffer_object *impl_from_buffer(ID3D11ShaderReflectionConstantBuffer *iface)
{
    return CONTAINING_RECORD(iface, struct buffer_object, iface);
}

static HRESULT STDMETHODCALLTYPE buffer_GetDesc(
        ID3D11ShaderReflectionConstantBuffer *iface, D3D11_SHADER_BUFFER_DESC *desc)
{
    const struct decant_buffer *buffer = impl_from_buffer(iface)->buffer;

    if (!buffer || !desc)
        return E_FAIL;
    *desc = (D3D11_SHADER_BUFFER_DESC){buffer->name, buffer->type, buffer->variable_count, buffer->size, buffer->flags};
    return S_OK;
}

static ID3D11ShaderReflectionVariable *STDMETHODCALLTYPE buffer_GetVariableByIndex(
        ID3D11ShaderReflectionConstantBuffer *iface, UINT index)
{
    const struct buffer_object *object = impl_from_buffer(iface);

    if (!object->buffer || index >= object->buffer->variable_count)
        return &invalid_variable.iface;
    return &object->objects->variables[&object->buffer->variables[index] - object->objects->shader->variables].iface;
}

static ID3D11ShaderReflectionVariable *STDMETHODCALLTYPE buffer_GetVariableByName(
        ID3D11ShaderReflectionConstantBuffer *iface, const char *name)
{
    const struct decant_buffer *buffer = impl_from_buffer(iface)->buffer;

    return buffer_GetVariableByIndex(iface, buffer ? FIND_BY_NAME(buffer->variables, buffer->variable_count, name) : 0);
}

static const ID3D11ShaderReflectionConstantBufferVtbl buffer_vtbl = {
        buffer_GetDesc,
        buffer_GetVariableByIndex,
        buffer_GetVariableByName,
};

static struct type_object invalid_type = {.iface = {&type_vtbl}};
static struct variable_object invalid_variable = {.iface = {&variable_vtbl}, .buffer = &invalid_buffer};
static struct buffer_object invalid_buffer = {.iface = {&buffer_vtbl}};

ID3D11ShaderReflectionConstantBuffer *objects_buffer(const struct objects *objects, UINT index)
{
    return index < objects->shader->buffer_count ? &objects->buffers[index].iface : &invalid_buffer.iface;
}

ID3D11ShaderReflectionVariable *objects_variable(const struct objects *objects, UINT index)
{
    return index < objects->shader->variable_count ? &objects->variables[index].iface : &invalid_variable.iface;
}

SIZE_T objects_size(const struct decant_reflection *shader)
{
    return shader->buffer_count * sizeof(struct buffer_object) + shader->variable_count * sizeof(struct variable_object)
            + (shader->type_count + shader->member_count) * sizeof(struct type_object);
}

void objects_init(struct objects *objects, struct decant_reflection *shader, void *memory)
{
    struct variable_object *variable;

    objects->shader = shader;
    objects->buffers = memory;
    objects->variables = variable = (struct variable_object *)(objects->buffers + shader->buffer_count);
    objects->types = (struct type_object *)(objects->variables + shader->variable_count);
    objects->members = objects->types + shader->type_count;

    for (UINT i = 0; i < shader->buffer_count; ++i)
    {
        objects->buffers[i] = (struct buffer_object){{&buffer_vtbl}, &shader->buffers[i], objects};
        for (UINT j = 0; j < shader->buffers[i].variable_count; ++j)
            *variable++ =
                    (struct variable_object){{&variable_vtbl}, &shader->buffers[i].variables[j], &objects->buffers[i]};
    }
    for (UINT i = 0; i < shader->type_count; ++i)
        objects->types[i] = (struct type_object){{&type_vtbl}, &shader->types[i], objects, 0};
    for (UINT i = 0; i < shader->member_count; ++i)
        objects->members[i] =
                (struct type_object){{&type_vtbl}, shader->members[i].type, objects, shader->members[i].offset};
}
