/* Drawing and dispatching with Direct3D 11. */

#include <string.h>

#include "d3d11_backend.h"

#define CONTEXT(method, ...) d3d11_context->lpVtbl->method(d3d11_context, __VA_ARGS__)
/* Creates an object that lasts until finish_run(). */
#define CREATE(run, type, ...) \
    ((run)->failed |= FAILED(d3d11_device->lpVtbl->Create##type( \
             d3d11_device, __VA_ARGS__, (ID3D11##type **)&(run)->objects[(run)->count++])), \
            (ID3D11##type *)(run)->objects[(run)->count - 1])

/* One draw or dispatch. */
struct run
{
    void *objects[2 * MAX_SLOTS];
    unsigned int count;
    bool failed;
};

ID3D11Device *d3d11_device;
ID3D11DeviceContext *d3d11_context;

static bool start(void)
{
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;

    return SUCCEEDED(D3D11CreateDevice(NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &level, 1, D3D11_SDK_VERSION,
            &d3d11_device, NULL, &d3d11_context));
}

static bool has_capability(const char *name, enum format format)
{
    D3D11_FEATURE_DATA_FORMAT_SUPPORT2 support = {.InFormat = d3d11_format(format)};
    D3D11_FEATURE_DATA_D3D11_OPTIONS2 options2;
    D3D11_FEATURE_DATA_D3D11_OPTIONS3 options3;
    D3D11_FEATURE_DATA_DOUBLES doubles;

#define QUERY(feature, data) \
    SUCCEEDED(ID3D11Device_CheckFeatureSupport(d3d11_device, D3D11_FEATURE_##feature, &(data), sizeof(data)))
    if (!strcmp(name, "uav-load"))
        return QUERY(FORMAT_SUPPORT2, support) && support.OutFormatSupport2 & D3D11_FORMAT_SUPPORT2_UAV_TYPED_LOAD;
    if (!strcmp(name, "float64"))
        return QUERY(DOUBLES, doubles) && doubles.DoublePrecisionFloatShaderOps;
    if (!strcmp(name, "rov"))
        return QUERY(D3D11_OPTIONS2, options2) && options2.ROVsSupported;
    if (!strcmp(name, "rt-vp-array-index"))
        return QUERY(D3D11_OPTIONS3, options3) && options3.VPAndRTArrayIndexFromAnyShaderFeedingRasterizer;
    return !strcmp(name, "geometry-shader") || !strcmp(name, "tessellation-shader");
}

/* Fills "views" with the views of a kind, by slot. Returns the number of slots up to the last in use. */
static UINT list_views(const struct state *state, enum resource_kind kind, void *views[MAX_SLOTS])
{
    UINT count = 0;

    for (UINT slot = 0; slot < MAX_SLOTS; ++slot)
    {
        const struct resource *resource = state->resources[kind][slot];

        views[slot] = resource ? ((const struct d3d11_resource *)resource->native)->view : NULL;
        count = resource ? slot + 1 : count;
    }
    return count;
}

static ID3D11SamplerState *create_sampler(struct run *run, const struct sampler *sampler)
{
    D3D11_SAMPLER_DESC desc = {
            .Filter = D3D11_ENCODE_BASIC_FILTER(
                    sampler->linear[0], sampler->linear[1], sampler->linear[2], sampler->compares),
            .AddressU = D3D11_TEXTURE_ADDRESS_WRAP + sampler->address[0],
            .AddressV = D3D11_TEXTURE_ADDRESS_WRAP + sampler->address[1],
            .AddressW = D3D11_TEXTURE_ADDRESS_WRAP + sampler->address[2],
            .ComparisonFunc = D3D11_COMPARISON_NEVER + sampler->comparison,
            .MaxLOD = D3D11_FLOAT32_MAX,
    };

    return sampler->declared ? CREATE(run, SamplerState, &desc) : NULL;
}

static void bind_inputs(struct run *run, const struct state *state)
{
    D3D11_BUFFER_DESC desc = {.ByteWidth = state->uniform_count * 4, .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    D3D11_SUBRESOURCE_DATA data = {.pSysMem = state->uniforms};
    ID3D11Buffer *uniforms = state->uniform_count ? CREATE(run, Buffer, &desc, &data) : NULL;
    ID3D11SamplerState *samplers[MAX_SLOTS];
    void *views[MAX_SLOTS];

    CONTEXT(VSSetConstantBuffers, 0, 1, &uniforms);
    CONTEXT(HSSetConstantBuffers, 0, 1, &uniforms);
    CONTEXT(DSSetConstantBuffers, 0, 1, &uniforms);
    CONTEXT(GSSetConstantBuffers, 0, 1, &uniforms);
    CONTEXT(PSSetConstantBuffers, 0, 1, &uniforms);
    CONTEXT(CSSetConstantBuffers, 0, 1, &uniforms);

    list_views(state, RESOURCE_SRV, views);
    CONTEXT(PSSetShaderResources, 0, MAX_SLOTS, (ID3D11ShaderResourceView **)views);
    CONTEXT(CSSetShaderResources, 0, MAX_SLOTS, (ID3D11ShaderResourceView **)views);
    for (size_t slot = 0; slot < MAX_SLOTS; ++slot)
        samplers[slot] = create_sampler(run, &state->samplers[slot]);
    CONTEXT(PSSetSamplers, 0, MAX_SLOTS, samplers);
    CONTEXT(CSSetSamplers, 0, MAX_SLOTS, samplers);
}

static void bind_vertices(struct run *run, const struct state *state, const struct bytes *vertex_code)
{
    D3D11_INPUT_ELEMENT_DESC elements[MAX_LAYOUT_ELEMENTS];
    UINT strides[MAX_SLOTS] = {0}, offsets[MAX_SLOTS] = {0};
    ID3D11Buffer *buffers[MAX_SLOTS];

    for (uint32_t i = 0; i < state->layout_count; ++i)
    {
        const struct layout_element *element = &state->layout[i];

        elements[i] = (D3D11_INPUT_ELEMENT_DESC){element->semantic, element->index, d3d11_format(element->format),
                element->slot, strides[element->slot], D3D11_INPUT_PER_VERTEX_DATA, 0};
        strides[element->slot] += format_size(element->format);
    }
    if (state->layout_count)
        CONTEXT(IASetInputLayout,
                CREATE(run, InputLayout, elements, state->layout_count, vertex_code->data, vertex_code->size));

    for (size_t slot = 0; slot < MAX_SLOTS; ++slot)
    {
        const struct resource *vertices = state->resources[RESOURCE_VB][slot];

        buffers[slot] = vertices ? (ID3D11Buffer *)((const struct d3d11_resource *)vertices->native)->resource : NULL;
    }
    CONTEXT(IASetVertexBuffers, 0, MAX_SLOTS, buffers, strides, offsets);
}

static void bind_targets(struct run *run, const struct state *state)
{
    D3D11_DEPTH_STENCIL_DESC depth = {.DepthEnable = TRUE,
            .DepthWriteMask = D3D11_DEPTH_WRITE_MASK_ALL,
            .DepthFunc = D3D11_COMPARISON_NEVER + state->depth_test};
    void *targets[MAX_SLOTS], *depth_views[MAX_SLOTS], *uavs[MAX_SLOTS];
    UINT target_count = list_views(state, RESOURCE_RTV, targets), uav_end = list_views(state, RESOURCE_UAV, uavs);

    /* UAVs share the slots of the render targets, and displace any from their first one on. */
    for (UINT slot = 0; slot < target_count; ++slot)
        target_count = uavs[slot] ? slot : target_count;
    if (list_views(state, RESOURCE_DSV, depth_views))
        CONTEXT(OMSetDepthStencilState, CREATE(run, DepthStencilState, &depth), 0);
    CONTEXT(OMSetRenderTargetsAndUnorderedAccessViews, target_count, (ID3D11RenderTargetView **)targets, depth_views[0],
            target_count, uav_end > target_count ? uav_end - target_count : 0,
            (ID3D11UnorderedAccessView **)uavs + target_count, NULL);
    CONTEXT(OMSetBlendState, NULL, NULL, state->sample_mask);
}

static void bind_rasterizer(struct run *run, const struct state *state, const struct draw *draw)
{
    D3D11_RASTERIZER_DESC desc = {.FillMode = D3D11_FILL_SOLID, .CullMode = D3D11_CULL_NONE, .DepthClipEnable = TRUE};
    UINT count = state->viewport_count ? state->viewport_count : 1;
    D3D11_VIEWPORT viewports[MAX_VIEWPORTS];

    for (UINT i = 0; i < count; ++i)
    {
        const float *box = state->viewport_count ? state->viewports[i] : draw->viewport;

        viewports[i] = (D3D11_VIEWPORT){box[0], box[1], box[2], box[3], 0, 1};
    }
    CONTEXT(RSSetViewports, count, viewports);
    CONTEXT(RSSetState, CREATE(run, RasterizerState, &desc));
}

#define BIND_SHADER(run, prefix, type, code) \
    CONTEXT(prefix##SetShader, (code).data ? CREATE(run, type, (code).data, (code).size, NULL) : NULL, NULL, 0)

static bool finish_run(struct run *run)
{
    ID3D11DeviceContext_ClearState(d3d11_context);
    while (run->count)
        d3d11_release(run->objects[--run->count]);
    return !run->failed;
}

static bool run_draw(const struct state *state, const struct bytes *code, const struct draw *draw)
{
    static const D3D11_PRIMITIVE_TOPOLOGY topologies[] = {D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST,
            D3D11_PRIMITIVE_TOPOLOGY_TRIANGLESTRIP, D3D11_PRIMITIVE_TOPOLOGY_POINTLIST,
            D3D11_PRIMITIVE_TOPOLOGY_1_CONTROL_POINT_PATCHLIST - 1};
    struct run run = {.failed = !code[STAGE_VERTEX].data};

    BIND_SHADER(&run, VS, VertexShader, code[STAGE_VERTEX]);
    BIND_SHADER(&run, HS, HullShader, code[STAGE_HULL]);
    BIND_SHADER(&run, DS, DomainShader, code[STAGE_DOMAIN]);
    BIND_SHADER(&run, GS, GeometryShader, code[STAGE_GEOMETRY]);
    BIND_SHADER(&run, PS, PixelShader, code[STAGE_PIXEL]);
    if (run.failed)
        return finish_run(&run);

    bind_inputs(&run, state);
    bind_vertices(&run, state, &code[STAGE_VERTEX]);
    bind_targets(&run, state);
    bind_rasterizer(&run, state, draw);
    CONTEXT(IASetPrimitiveTopology, topologies[draw->topology] + draw->control_points);
    if (!run.failed)
        CONTEXT(DrawInstanced, draw->vertices, draw->instances, 0, 0);
    return finish_run(&run);
}

static bool run_dispatch(const struct state *state, const struct bytes *code, const uint32_t groups[3])
{
    struct run run = {.failed = !code->data};
    void *uavs[MAX_SLOTS];
    UINT uav_count = list_views(state, RESOURCE_UAV, uavs);

    BIND_SHADER(&run, CS, ComputeShader, *code);
    bind_inputs(&run, state);
    CONTEXT(CSSetUnorderedAccessViews, 0, uav_count, (ID3D11UnorderedAccessView **)uavs, NULL);
    if (!run.failed)
        CONTEXT(Dispatch, groups[0], groups[1], groups[2]);
    return finish_run(&run);
}

const struct backend d3d11_backend = {
        .name = "d3d11",
        .min_model = MODEL_4_0,
        .max_model = MODEL_5_0,
        .start = start,
        .has_capability = has_capability,
        .create_resource = d3d11_create_resource,
        .destroy_resource = d3d11_destroy_resource,
        .clear = d3d11_clear,
        .copy = d3d11_copy,
        .draw = run_draw,
        .dispatch = run_dispatch,
        .read = d3d11_read,
};
