/* Compiles a pixel shader with d3dcompiler_47.dll, draws one frame of it with Direct3D 11 and saves that as a PNG.
 *
 *     render.exe SHADER.hlsl PICTURE.png [WIDTH HEIGHT [SECONDS]]
 *
 * The entry point is "main". See decanter.hlsl for the inputs. */

#include <stdio.h>
#include <stdlib.h>

#define COBJMACROS
#include <windows.h>
#include <d3d11.h>
#include <d3dcompiler.h>
#include <wincodec.h>

/* Constant buffer 0. */
struct inputs
{
    float resolution[2], time, padding;
};

/* One triangle that covers the picture. */
static const char vertex_source[] = "void main(uint id : SV_VertexID, out float4 position : SV_Position,\n"
                                    "        out float2 uv : TEXCOORD)\n"
                                    "{\n"
                                    "    uv = float2(id & 1, id >> 1) * 2;\n"
                                    "    position = float4(uv * float2(2, -2) + float2(-1, 1), 0, 1);\n"
                                    "}\n";

/* The program is short-lived, so it leaves releasing its objects to the system. */
static void require(HRESULT hr, const char *action)
{
    if (FAILED(hr))
    {
        fprintf(stderr, "render: cannot %s (error 0x%08lx)\n", action, (unsigned long)hr);
        exit(1);
    }
}

static double milliseconds(void)
{
    LARGE_INTEGER ticks, rate;

    QueryPerformanceCounter(&ticks);
    QueryPerformanceFrequency(&rate);
    return 1e3 * (double)ticks.QuadPart / (double)rate.QuadPart;
}

static ID3D11VertexShader *create_vertex_shader(ID3D11Device *device)
{
    ID3D11VertexShader *shader;
    ID3DBlob *code;

    require(D3DCompile(vertex_source, sizeof(vertex_source) - 1, NULL, NULL, NULL, "main", "vs_5_0", 0, 0, &code, NULL),
            "compile the vertex shader");
    require(ID3D11Device_CreateVertexShader(
                    device, ID3D10Blob_GetBufferPointer(code), ID3D10Blob_GetBufferSize(code), NULL, &shader),
            "create the vertex shader");
    return shader;
}

static ID3DBlob *compile_pixel_shader(const WCHAR *path)
{
    ID3DBlob *code = NULL, *messages = NULL;
    double start = milliseconds();
    HRESULT hr =
            D3DCompileFromFile(path, NULL, D3D_COMPILE_STANDARD_FILE_INCLUDE, "main", "ps_5_0", 0, 0, &code, &messages);
    double elapsed = milliseconds() - start;

    if (messages)
        fputs(ID3D10Blob_GetBufferPointer(messages), stderr);
    require(hr, messages ? "compile the shader" : "read the shader");
    printf("Compiled to %lu bytes of ps_5_0 in %.2f ms.\n", (unsigned long)ID3D10Blob_GetBufferSize(code), elapsed);
    return code;
}

static ID3D11Resource *create_picture(ID3D11Device *device, UINT width, UINT height, D3D11_USAGE usage)
{
    const D3D11_TEXTURE2D_DESC desc = {
            .Width = width,
            .Height = height,
            .MipLevels = 1,
            .ArraySize = 1,
            .Format = DXGI_FORMAT_B8G8R8A8_UNORM,
            .SampleDesc.Count = 1,
            .Usage = usage,
            .BindFlags = usage == D3D11_USAGE_STAGING ? 0 : D3D11_BIND_RENDER_TARGET,
            .CPUAccessFlags = usage == D3D11_USAGE_STAGING ? D3D11_CPU_ACCESS_READ : 0,
    };
    ID3D11Texture2D *texture;

    require(ID3D11Device_CreateTexture2D(device, &desc, NULL, &texture), "create a picture of that size");
    return (ID3D11Resource *)texture;
}

static D3D11_MAPPED_SUBRESOURCE draw(ID3DBlob *code, UINT width, UINT height, float time)
{
    const struct inputs inputs = {{(float)width, (float)height}, time, 0};
    const D3D11_BUFFER_DESC inputs_desc = {.ByteWidth = sizeof(inputs), .BindFlags = D3D11_BIND_CONSTANT_BUFFER};
    const D3D11_SUBRESOURCE_DATA inputs_data = {.pSysMem = &inputs};
    const D3D11_VIEWPORT viewport = {0, 0, (float)width, (float)height, 0, 1};
    const D3D_FEATURE_LEVEL level = D3D_FEATURE_LEVEL_11_0;
    ID3D11Resource *target, *readable;
    D3D11_MAPPED_SUBRESOURCE pixels;
    ID3D11RenderTargetView *view;
    ID3D11DeviceContext *context;
    ID3D11PixelShader *shader;
    ID3D11Device *device;
    ID3D11Buffer *buffer;

    require(D3D11CreateDevice(
                    NULL, D3D_DRIVER_TYPE_HARDWARE, NULL, 0, &level, 1, D3D11_SDK_VERSION, &device, NULL, &context),
            "create a Direct3D 11 device");
    require(ID3D11Device_CreatePixelShader(
                    device, ID3D10Blob_GetBufferPointer(code), ID3D10Blob_GetBufferSize(code), NULL, &shader),
            "create the pixel shader");
    require(ID3D11Device_CreateBuffer(device, &inputs_desc, &inputs_data, &buffer), "create the constant buffer");
    target = create_picture(device, width, height, D3D11_USAGE_DEFAULT);
    readable = create_picture(device, width, height, D3D11_USAGE_STAGING);
    require(ID3D11Device_CreateRenderTargetView(device, target, NULL, &view), "create the render target");

    ID3D11DeviceContext_IASetPrimitiveTopology(context, D3D11_PRIMITIVE_TOPOLOGY_TRIANGLELIST);
    ID3D11DeviceContext_VSSetShader(context, create_vertex_shader(device), NULL, 0);
    ID3D11DeviceContext_PSSetShader(context, shader, NULL, 0);
    ID3D11DeviceContext_PSSetConstantBuffers(context, 0, 1, &buffer);
    ID3D11DeviceContext_RSSetViewports(context, 1, &viewport);
    ID3D11DeviceContext_OMSetRenderTargets(context, 1, &view, NULL);
    ID3D11DeviceContext_Draw(context, 3, 0);

    ID3D11DeviceContext_CopyResource(context, readable, target);
    require(ID3D11DeviceContext_Map(context, readable, 0, D3D11_MAP_READ, 0, &pixels), "read the picture back");
    return pixels;
}

/* Leaves out the alpha channel, which a screen ignores too. */
static void save_png(const WCHAR *path, const D3D11_MAPPED_SUBRESOURCE *pixels, UINT width, UINT height)
{
    WICPixelFormatGUID format = GUID_WICPixelFormat24bppBGR;
    IWICBitmapFrameEncode *frame;
    IWICImagingFactory *factory;
    IWICBitmapEncoder *encoder;
    IWICBitmap *bitmap;
    IWICStream *stream;

    require(CoInitialize(NULL), "start COM");
    require(CoCreateInstance(
                    &CLSID_WICImagingFactory, NULL, CLSCTX_INPROC_SERVER, &IID_IWICImagingFactory, (void **)&factory),
            "load the image codecs");
    require(IWICImagingFactory_CreateBitmapFromMemory(factory, width, height, &GUID_WICPixelFormat32bppBGR,
                    pixels->RowPitch, pixels->RowPitch * height, pixels->pData, &bitmap),
            "copy the picture");
    require(IWICImagingFactory_CreateEncoder(factory, &GUID_ContainerFormatPng, NULL, &encoder), "encode PNG");
    require(IWICImagingFactory_CreateStream(factory, &stream), "create a stream");
    require(IWICStream_InitializeFromFilename(stream, path, GENERIC_WRITE), "create the picture's file");
    require(IWICBitmapEncoder_Initialize(encoder, (IStream *)stream, WICBitmapEncoderNoCache), "start the file");
    require(IWICBitmapEncoder_CreateNewFrame(encoder, &frame, NULL), "add a frame");
    require(IWICBitmapFrameEncode_Initialize(frame, NULL), "start the frame");
    require(IWICBitmapFrameEncode_SetPixelFormat(frame, &format), "choose the pixel format");
    require(IWICBitmapFrameEncode_WriteSource(frame, (IWICBitmapSource *)bitmap, NULL), "write the pixels");
    require(IWICBitmapFrameEncode_Commit(frame), "finish the frame");
    require(IWICBitmapEncoder_Commit(encoder), "finish the file");
}

int wmain(int argc, WCHAR **argv)
{
    UINT width = argc > 4 ? wcstoul(argv[3], NULL, 10) : 960, height = argc > 4 ? wcstoul(argv[4], NULL, 10) : 540;
    D3D11_MAPPED_SUBRESOURCE pixels;

    if (argc < 3 || argc == 4 || argc > 6)
    {
        fputs("usage: render.exe SHADER.hlsl PICTURE.png [WIDTH HEIGHT [SECONDS]]\n", stderr);
        return 2;
    }
    pixels = draw(compile_pixel_shader(argv[1]), width, height, argc > 5 ? wcstof(argv[5], NULL) : 0);
    save_png(argv[2], &pixels, width, height);
    return 0;
}
