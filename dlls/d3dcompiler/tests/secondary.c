/* Two pixel shaders with one merged layout draw into UAVs that are bound once. */

#include "utils.h"

#include <d3d11.h>
#include <d3d11shader.h>

/* Not every SDK names the flags. */
#define PIN 3 /* Merge the UAV slots and preserve the template's. */
#define MATCH 7 /* Require a match too. */
#define SIZE 2

static const char vertex_source[] =
        "float4 main(uint id : SV_VertexID) : SV_Position\n"
        "{\n"
        "    return float4(float2(id & 1, id >> 1) * float2(4, -4) + float2(-1, 1), 0, 1);\n"
        "}\n";

/* Compiled alone, each has a different UAV in u0. */
static const char first_source[] = "RWByteAddressBuffer first, both;\n"
                                   "void main() { first.InterlockedAdd(0, 1); both.InterlockedAdd(0, 10); }\n";
static const char second_source[] = "RWByteAddressBuffer second, both;\n"
                                    "void main() { second.InterlockedAdd(0, 2); both.InterlockedAdd(0, 100); }\n";

static const struct
{
    const char *name;
    UINT per_pixel;
} counters[] = {{"first", 1}, {"both", 110}, {"second", 2}};

static ID3DBlob *build(const char *source, const char *profile, UINT flags, ID3DBlob *secondary)
{
    ID3DBlob *code = NULL;
    HRESULT hr = D3DCompile2(source, strlen(source), NULL, NULL, NULL, "main", profile, 0, 0, flags,
            secondary ? blob_text(secondary) : NULL, secondary ? ID3D10Blob_GetBufferSize(secondary) : 0, &code, NULL);

    ok(hr == S_OK, "Got hr %#lx for %s", hr, source);
    return code;
}

static UINT find_slot(ID3DBlob *code, const char *name)
{
    D3D11_SHADER_INPUT_BIND_DESC desc = {0};
    ID3D11ShaderReflection *reflection;
    HRESULT hr;

    D3DReflect(blob_text(code), ID3D10Blob_GetBufferSize(code), &IID_ID3D11ShaderReflection, (void **)&reflection);
    hr = reflection->lpVtbl->GetResourceBindingDescByName(reflection, name, &desc);
    ok(hr == S_OK && desc.BindPoint < ARRAYSIZE(counters), "Got hr %#lx, slot %u for %s.\n", hr, desc.BindPoint, name);
    reflection->lpVtbl->Release(reflection);
    return desc.BindPoint % ARRAYSIZE(counters);
}

static ID3D11UnorderedAccessView *create_counter(ID3D11Device *device)
{
    static const UINT zeros[4];
    const D3D11_BUFFER_DESC desc = {.ByteWidth = sizeof(zeros),
            .BindFlags = D3D11_BIND_UNORDERED_ACCESS,
            .MiscFlags = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS};
    const D3D11_UNORDERED_ACCESS_VIEW_DESC view_desc = {DXGI_FORMAT_R32_TYPELESS, D3D11_UAV_DIMENSION_BUFFER,
            .Buffer = {0, ARRAYSIZE(zeros), D3D11_BUFFER_UAV_FLAG_RAW}};
    ID3D11UnorderedAccessView *view;
    ID3D11Buffer *buffer;

    ID3D11Device_CreateBuffer(device, &desc, &(D3D11_SUBRESOURCE_DATA){.pSysMem = zeros}, &buffer);
    ID3D11Device_CreateUnorderedAccessView(device, (ID3D11Resource *)buffer, &view_desc, &view);
    ID3D11Buffer_Release(buffer);
    return view;
}

static UINT read_counter(ID3D11Device *device, ID3D11DeviceContext *context, ID3D11UnorderedAccessView *view)
{
    const D3D11_BUFFER_DESC desc = {
            .ByteWidth = 16, .Usage = D3D11_USAGE_STAGING, .CPUAccessFlags = D3D11_CPU_ACCESS_READ};
    D3D11_MAPPED_SUBRESOURCE mapped;
    ID3D11Resource *counter;
    ID3D11Buffer *readable;
    UINT value;

    ID3D11UnorderedAccessView_GetResource(view, &counter);
    ID3D11Device_CreateBuffer(device, &desc, NULL, &readable);
    ID3D11DeviceContext_CopyResource(context, (ID3D11Resource *)readable, counter);
    ID3D11DeviceContext_Map(context, (ID3D11Resource *)readable, 0, D3D11_MAP_READ, 0, &mapped);
    value = *(const UINT *)mapped.pData;
    ID3D11DeviceContext_Unmap(context, (ID3D11Resource *)readable, 0);
    ID3D11Buffer_Release(readable);
    ID3D11Resource_Release(counter);
    return value;
}

static void draw(ID3D11Device *device, ID3D11DeviceContext *context, ID3DBlob *code)
{
    ID3D11PixelShader *shader;
    HRESULT hr = ID3D11Device_CreatePixelShader(device, blob_text(code), ID3D10Blob_GetBufferSize(code), NULL, &shader);

    ok(hr == S_OK, "Got hr %#lx.\n", hr);
    if (FAILED(hr))
        return;
    ID3D11DeviceContext_PSSetShader(context, shader, NULL, 0);
    ID3D11DeviceContext_Draw(context, 3, 0);
    ID3D11PixelShader_Release(shader);
}

static void test_layout(
        ID3D11Device *device, ID3D11DeviceContext *context, ID3DBlob *vertex, ID3DBlob *first, ID3DBlob *second)
{
    const D3D11_VIEWPORT viewport = {0, 0, SIZE, SIZE, 0, 1};
    ID3D11UnorderedAccessView *views[ARRAYSIZE(counters)];
    ID3D11VertexShader *vertex_shader;

    for (size_t i = 0; i < ARRAYSIZE(counters); ++i)
        views[i] = create_counter(device);
    ID3D11Device_CreateVertexShader(device, blob_text(vertex), ID3D10Blob_GetBufferSize(vertex), NULL, &vertex_shader);
    ID3D11DeviceContext_VSSetShader(context, vertex_shader, NULL, 0);
    ID3D11VertexShader_Release(vertex_shader);
    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_OMSetRenderTargetsAndUnorderedAccessViews(
            context, 0, NULL, NULL, 0, ARRAYSIZE(views), views, NULL);
    draw(device, context, first);
    draw(device, context, second);

    for (size_t i = 0; i < ARRAYSIZE(counters); ++i)
    {
        UINT slot = find_slot(first, counters[i].name), value = read_counter(device, context, views[slot]);

        ok(slot == find_slot(second, counters[i].name), "The shaders disagree about %s.\n", counters[i].name);
        ok(value == SIZE * SIZE * counters[i].per_pixel, "Got %u in %s.\n", value, counters[i].name);
    }
    for (size_t i = 0; i < ARRAYSIZE(counters); ++i)
        ID3D11UnorderedAccessView_Release(views[i]);
}

START_TEST(secondary)
{
    ID3DBlob *vertex = build(vertex_source, "vs_5_0", 0, NULL), *alone = build(first_source, "ps_5_0", 0, NULL);
    ID3DBlob *second = build(second_source, "ps_5_0", PIN, alone),
             *first = build(first_source, "ps_5_0", MATCH, second);
    ID3D11DeviceContext *context;
    ID3D11Device *device;
    HRESULT hr;

    hr = D3D11CreateDevice(
            NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION, &device, NULL, &context);
    ok(hr == S_OK, "Cannot create a device, hr %#lx.\n", hr);
    if (SUCCEEDED(hr))
    {
        if (vertex && first && second)
            test_layout(device, context, vertex, first, second);
        ID3D11DeviceContext_Release(context);
        ID3D11Device_Release(device);
    }
    release_blob(vertex);
    release_blob(alone);
    release_blob(first);
    release_blob(second);
}
