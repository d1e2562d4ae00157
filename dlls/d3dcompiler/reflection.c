/* D3DReflect, ID3D11ShaderReflection and ID3D12ShaderReflection. */

#include "reflection.h"

#include <d3d12shader.h>

/* mingw-w64's import libraries have the identifiers of older versions. */
static const GUID iid_reflection_11 = {0x8d536ca1, 0x0cca, 0x4956, {0xa8, 0x37, 0x78, 0x69, 0x63, 0x75, 0x55, 0x84}};
static const GUID iid_reflection_12 = {0x5a58797d, 0xa72c, 0x478d, {0x8b, 0xa2, 0xef, 0xc6, 0xb0, 0xef, 0xe8, 0x8e}};

/* As in Microsoft's DLL, one pointer serves both interfaces, and the one that D3DReflect() was asked for decides how
 * much of a binding's description is written. */
struct reflection
{
    ID3D11ShaderReflection iface;
    LONG refcount;
    SIZE_T binding_desc_size;
    struct objects objects;
};

static struct reflection *impl_from_iface(ID3D11ShaderReflection *iface)
{
    return CONTAINING_RECORD(iface, struct reflection, iface);
}

static const struct decant_reflection *shader_of(ID3D11ShaderReflection *iface)
{
    return impl_from_iface(iface)->objects.shader;
}

static ULONG STDMETHODCALLTYPE reflection_AddRef(ID3D11ShaderReflection *iface)
{
    return InterlockedIncrement(&impl_from_iface(iface)->refcount);
}

static HRESULT STDMETHODCALLTYPE reflection_QueryInterface(ID3D11ShaderReflection *iface, REFIID iid, void **object)
{
    if (!object)
        return E_POINTER;
    *object = NULL;
    if (!IsEqualGUID(iid, &iid_reflection_11) && !IsEqualGUID(iid, &iid_reflection_12)
            && !IsEqualGUID(iid, &IID_IUnknown))
        return E_NOINTERFACE;
    reflection_AddRef(iface);
    *object = iface;
    return S_OK;
}

static ULONG STDMETHODCALLTYPE reflection_Release(ID3D11ShaderReflection *iface)
{
    struct reflection *reflection = impl_from_iface(iface);
    ULONG refcount = InterlockedDecrement(&reflection->refcount);

    if (!refcount)
    {
        decant_free(reflection->objects.shader);
        free(reflection);
    }
    return refcount;
}

static HRESULT STDMETHODCALLTYPE reflection_GetDesc(ID3D11ShaderReflection *iface, D3D11_SHADER_DESC *desc)
{
    const struct decant_reflection *shader = shader_of(iface);
    const struct decant_statistics *statistics = &shader->statistics;

    if (!desc)
        return E_FAIL;
    *desc = (D3D11_SHADER_DESC){
            .Version = shader->stage << 16 | shader->major_version << 4 | shader->minor_version,
            .Creator = shader->creator,
            .Flags = shader->compile_flags,
            .ConstantBuffers = shader->buffer_count,
            .BoundResources = shader->binding_count,
            .InputParameters = shader->inputs.count,
            .OutputParameters = shader->outputs.count,
            .PatchConstantParameters = shader->patch_constants.count,
            .InstructionCount = statistics->instructions,
            .TempRegisterCount = statistics->temps,
            .TempArrayCount = statistics->temp_array_size,
            .DefCount = statistics->definitions,
            .DclCount = statistics->declarations,
            .TextureNormalInstructions = statistics->samples,
            .TextureLoadInstructions = statistics->loads,
            .TextureCompInstructions = statistics->compare_samples,
            .TextureBiasInstructions = statistics->bias_samples,
            .TextureGradientInstructions = statistics->gradient_samples,
            .FloatInstructionCount = statistics->float_instructions,
            .IntInstructionCount = statistics->int_instructions,
            .UintInstructionCount = statistics->uint_instructions,
            .StaticFlowControlCount = statistics->static_flow,
            .DynamicFlowControlCount = statistics->dynamic_flow,
            .MacroInstructionCount = statistics->macro_instructions,
            .ArrayInstructionCount = statistics->array_instructions,
            .CutInstructionCount = statistics->cuts,
            .EmitInstructionCount = statistics->emits,
            .GSOutputTopology = statistics->output_topology,
            .GSMaxOutputVertexCount = statistics->max_output_vertices,
            .InputPrimitive = statistics->input_primitive,
            .cGSInstanceCount = statistics->gs_instances,
            .cControlPoints = statistics->control_points,
            .HSOutputPrimitive = statistics->tess_output,
            .HSPartitioning = statistics->tess_partitioning,
            .TessellatorDomain = statistics->tess_domain,
            .cBarrierInstructions = statistics->barriers,
            .cInterlockedInstructions = statistics->atomics,
            .cTextureStoreInstructions = statistics->stores,
    };
    return S_OK;
}

static ID3D11ShaderReflectionConstantBuffer *STDMETHODCALLTYPE reflection_GetConstantBufferByIndex(
        ID3D11ShaderReflection *iface, UINT index)
{
    return objects_buffer(&impl_from_iface(iface)->objects, index);
}

static ID3D11ShaderReflectionConstantBuffer *STDMETHODCALLTYPE reflection_GetConstantBufferByName(
        ID3D11ShaderReflection *iface, const char *name)
{
    const struct decant_reflection *shader = shader_of(iface);

    return reflection_GetConstantBufferByIndex(iface, FIND_BY_NAME(shader->buffers, shader->buffer_count, name));
}

static ID3D11ShaderReflectionVariable *STDMETHODCALLTYPE reflection_GetVariableByName(
        ID3D11ShaderReflection *iface, const char *name)
{
    const struct decant_reflection *shader = shader_of(iface);

    return objects_variable(
            &impl_from_iface(iface)->objects, FIND_BY_NAME(shader->variables, shader->variable_count, name));
}

static HRESULT STDMETHODCALLTYPE reflection_GetResourceBindingDesc(
        ID3D11ShaderReflection *iface, UINT index, D3D11_SHADER_INPUT_BIND_DESC *desc)
{
    const struct decant_binding *binding;
    D3D12_SHADER_INPUT_BIND_DESC full;

    if (!desc || index >= shader_of(iface)->binding_count)
        return E_INVALIDARG;
    binding = &shader_of(iface)->bindings[index];
    full = (D3D12_SHADER_INPUT_BIND_DESC){binding->name, binding->type, binding->slot, binding->count, binding->flags,
            binding->return_type, binding->dimension, binding->samples, binding->space, binding->range_id};
    memcpy(desc, &full, impl_from_iface(iface)->binding_desc_size);
    return S_OK;
}

static HRESULT STDMETHODCALLTYPE reflection_GetResourceBindingDescByName(
        ID3D11ShaderReflection *iface, const char *name, D3D11_SHADER_INPUT_BIND_DESC *desc)
{
    const struct decant_reflection *shader = shader_of(iface);

    return reflection_GetResourceBindingDesc(iface, FIND_BY_NAME(shader->bindings, shader->binding_count, name), desc);
}

static HRESULT describe_element(
        const struct decant_signature *signature, UINT index, D3D11_SIGNATURE_PARAMETER_DESC *desc)
{
    const struct decant_element *element;

    if (!desc || index >= signature->count)
        return E_INVALIDARG;
    element = &signature->elements[index];
    *desc = (D3D11_SIGNATURE_PARAMETER_DESC){element->semantic, element->semantic_index, element->register_index,
            element->system_value, element->component_type, element->mask, element->usage, element->stream,
            element->precision};
    return S_OK;
}

static HRESULT STDMETHODCALLTYPE reflection_GetInputParameterDesc(
        ID3D11ShaderReflection *iface, UINT index, D3D11_SIGNATURE_PARAMETER_DESC *desc)
{
    return describe_element(&shader_of(iface)->inputs, index, desc);
}

static HRESULT STDMETHODCALLTYPE reflection_GetOutputParameterDesc(
        ID3D11ShaderReflection *iface, UINT index, D3D11_SIGNATURE_PARAMETER_DESC *desc)
{
    return describe_element(&shader_of(iface)->outputs, index, desc);
}

static HRESULT STDMETHODCALLTYPE reflection_GetPatchConstantParameterDesc(
        ID3D11ShaderReflection *iface, UINT index, D3D11_SIGNATURE_PARAMETER_DESC *desc)
{
    return describe_element(&shader_of(iface)->patch_constants, index, desc);
}

#define GETTER(type, method, member) \
    static type STDMETHODCALLTYPE reflection_##method(ID3D11ShaderReflection *iface) \
    { \
        return (type)shader_of(iface)->member; \
    }

GETTER(UINT, GetMovInstructionCount, statistics.movs)
GETTER(UINT, GetMovcInstructionCount, statistics.movcs)
GETTER(UINT, GetConversionInstructionCount, statistics.conversions)
GETTER(UINT, GetBitwiseInstructionCount, statistics.bitwise_instructions)
GETTER(D3D_PRIMITIVE, GetGSInputPrimitive, statistics.input_primitive)
GETTER(BOOL, IsSampleFrequencyShader, statistics.per_sample)
GETTER(UINT, GetNumInterfaceSlots, interface_slots)
GETTER(UINT64, GetRequiresFlags, required_features)

static HRESULT STDMETHODCALLTYPE reflection_GetMinFeatureLevel(ID3D11ShaderReflection *iface, D3D_FEATURE_LEVEL *level)
{
    if (!level)
        return E_INVALIDARG;
    *level = shader_of(iface)->feature_level;
    return S_OK;
}

static UINT STDMETHODCALLTYPE reflection_GetThreadGroupSize(ID3D11ShaderReflection *iface, UINT *x, UINT *y, UINT *z)
{
    const uint32_t *size = shader_of(iface)->thread_group;

    if (x)
        *x = size[0];
    if (y)
        *y = size[1];
    if (z)
        *z = size[2];
    return size[0] * size[1] * size[2];
}

static const ID3D11ShaderReflectionVtbl reflection_vtbl = {
        reflection_QueryInterface,
        reflection_AddRef,
        reflection_Release,
        reflection_GetDesc,
        reflection_GetConstantBufferByIndex,
        reflection_GetConstantBufferByName,
        reflection_GetResourceBindingDesc,
        reflection_GetInputParameterDesc,
        reflection_GetOutputParameterDesc,
        reflection_GetPatchConstantParameterDesc,
        reflection_GetVariableByName,
        reflection_GetResourceBindingDescByName,
        reflection_GetMovInstructionCount,
        reflection_GetMovcInstructionCount,
        reflection_GetConversionInstructionCount,
        reflection_GetBitwiseInstructionCount,
        reflection_GetGSInputPrimitive,
        reflection_IsSampleFrequencyShader,
        reflection_GetNumInterfaceSlots,
        reflection_GetMinFeatureLevel,
        reflection_GetThreadGroupSize,
        reflection_GetRequiresFlags,
};

static HRESULT create_reflection(struct decant_reflection *shader, REFIID iid, void **object)
{
    BOOL is_d3d12 = IsEqualGUID(iid, &iid_reflection_12);
    struct reflection *reflection;

    if (!is_d3d12 && !IsEqualGUID(iid, &iid_reflection_11))
        return E_INVALIDARG;
    if (!(reflection = malloc(sizeof(*reflection) + objects_size(shader))))
        return E_OUTOFMEMORY;
    reflection->iface.lpVtbl = &reflection_vtbl;
    reflection->binding_desc_size =
            is_d3d12 ? sizeof(D3D12_SHADER_INPUT_BIND_DESC) : sizeof(D3D11_SHADER_INPUT_BIND_DESC);
    reflection->refcount = 1;
    objects_init(&reflection->objects, shader, reflection + 1);
    *object = &reflection->iface;
    return S_OK;
}

HRESULT WINAPI D3DReflect(const void *data, SIZE_T size, REFIID iid, void **object)
{
    struct decant_reflection *shader;
    HRESULT hr = hresult_from_status(decant_reflect((struct decant_bytes){data, size}, &shader));

    if (SUCCEEDED(hr) && FAILED(hr = object ? create_reflection(shader, iid, object) : E_FAIL))
        decant_free(shader);
    return hr;
}
