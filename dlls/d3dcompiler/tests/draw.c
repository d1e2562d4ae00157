/* Direct3D 11 takes the compiled shaders and draws the right pixels. */

#include "utils.h"

#include <d3d11.h>

#define SIZE 4

static const char vertex_source[] = "void main(uint id : SV_VertexID, out float4 position : SV_Position,\n"
                                    "        out float2 uv : TEXCOORD)\n"
                                    "{\n"
                                    "    uv = float2(id & 1, id >> 1) * 2;\n"
                                    "    position = float4(uv * float2(2, -2) + float2(-1, 1), 0, 1);\n"
                                    "}\n";

static const char pixel_source[] = "float scale;\n"
                                   "float2 offset;\n"
                                   "float4 main(float4 position : SV_Position, float2 uv : TEXCOORD) : SV_Target\n"
                                   "{\n"
                                   "    float sum = 0;\n"
                                   "    for (int i = 1; i < position.x; ++i)\n"
                                   "        sum += i;\n"
                                   "    return float4(uv * scale + offset, sum, position.y > 2 ? 1 : -1);\n"
                                   "}\n";

static BOOL set_shaders(ID3D11Device *device, ID3D11DeviceContext *context)
{
    struct outcome vertex = compile(vertex_source, NULL, "vs_4_0", 0), pixel = compile(pixel_source, NULL, "ps_4_0", 0);
    ID3D11VertexShader *vertex_shader = NULL;
    ID3D11PixelShader *pixel_shader = NULL;

    if (vertex.output && pixel.output)
    {
        ID3D11Device_CreateVertexShader(
                device, blob_text(vertex.output), ID3D10Blob_GetBufferSize(vertex.output), NULL, &vertex_shader);
        ID3D11Device_CreatePixelShader(
                device, blob_text(pixel.output), ID3D10Blob_GetBufferSize(pixel.output), NULL, &pixel_shader);
    }
    check_outcome(vertex, S_OK, NULL);
    check_outcome(pixel, S_OK, NULL);
    ok(vertex_shader && pixel_shader, "The device refuses a shader.\n");
    if (!vertex_shader || !pixel_shader)
        return FALSE;

    ID3D11DeviceContext_VSSetShader(context, vertex_shader, NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, pixel_shader, NULL, 0);
    ID3D11VertexShader_Release(vertex_shader);
    ID3D11PixelShader_Release(pixel_shader);
    return TRUE;
}

static void check_pixels(const D3D11_MAPPED_SUBRESOURCE *pixels)
{
    static const float sums[SIZE] = {0, 1, 3, 6};

    for (size_t y = 0; y < SIZE; ++y)
    {
        for (size_t x = 0; x < SIZE; ++x)
        {
            const float *p = (const float *)((const char *)pixels->pData + y * pixels->RowPitch) + 4 * x;
            const float expected[] = {(float)(2 * x + 11), (float)(2 * y + 21), sums[x], y >= 2 ? 1.0f : -1.0f};
            BOOL close = TRUE;

            for (size_t i = 0; i < 4; ++i)
                close &= p[i] > expected[i] - 0.01f && p[i] < expected[i] + 0.01f;
            ok(close, "Got {%g, %g, %g, %g} at (%Iu, %Iu).\n", p[0], p[1], p[2], p[3], x, y);
        }
    }
}

static void test_draw(ID3D11Device *device, ID3D11DeviceContext *context)
{
    static const float constants[4] = {8, 10, 20};
    const D3D11_BUFFER_DESC buffer_desc = {.ByteWidth = sizeof(constants), .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    const D3D11_SUBRESOURCE_DATA buffer_data = {.pSysMem = constants};
    const D3D11_VIEWPORT viewport = {0, 0, SIZE, SIZE, 0, 1};
    D3D11_TEXTURE2D_DESC desc = {SIZE, SIZE, 1, 1, DXGI_FORMAT_R32G32B32A32_FLOAT, {1, 0}, D3D11_USAGE_DEFAULT,
            D3D11_BIND_RENDER_TARGET, 0, 0};
    ID3D11Texture2D *target, *readable;
    D3D11_MAPPED_SUBRESOURCE pixels;
    ID3D11RenderTargetView *view;
    ID3D11Buffer *buffer;
    HRESULT hr;

    ID3D11Device_CreateBuffer(device, &buffer_desc, &buffer_data, &buffer);
    ID3D11Device_CreateTexture2D(device, &desc, NULL, &target);
    ID3D11Device_CreateRenderTargetView(device, (ID3D11Resource *)target, NULL, &view);
    desc.Usage = D3D11_USAGE_STAGING;
    desc.BindFlags = 0;
    desc.CPUAccessFlags = D3D11_CPU_ACCESS_READ;
    ID3D11Device_CreateTexture2D(device, &desc, NULL, &readable);

    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 1, &buffer);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &view, NULL);
    ID3D11DeviceContext_Draw(context, 3, 0);

    ID3D11DeviceContext_CopyResource(context, (ID3D11Resource *)readable, (ID3D11Resource *)target);
    hr = ID3D11DeviceContext_Map(context, (ID3D11Resource *)readable, 0, D3D11_MAP_READ, 0, &pixels);
    ok(hr == S_OK, "Got hr %#lx.\n", hr);
    check_pixels(&pixels);
    ID3D11DeviceContext_Unmap(context, (ID3D11Resource *)readable, 0);

    ID3D11Texture2D_Release(readable);
    ID3D11RenderTargetView_Release(view);
    ID3D11Texture2D_Release(target);
    ID3D11Buffer_Release(buffer);
}

START_TEST(draw)
{
    ID3D11DeviceContext *context;
    ID3D11Device *device;
    HRESULT hr;

    hr = D3D11CreateDevice(
            NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, NULL, 0, D3D11_SDK_VERSION, &device, NULL, &context);
    ok(hr == S_OK, "Cannot create a device, hr %#lx.\n", hr);
    if (FAILED(hr))
        return;
    if (set_shaders(device, context))
        test_draw(device, context);
    ID3D11DeviceContext_Release(context);
    ID3D11Device_Release(device);
}
