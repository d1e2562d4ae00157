/* Creating and reading resources with Direct3D 11. */

#include <stdlib.h>

#include "d3d11_backend.h"

#define MAX_SUBRESOURCES 256

static const UINT bind_flags[RESOURCE_KIND_COUNT] = {D3D11_BIND_SHADER_RESOURCE, D3D11_BIND_UNORDERED_ACCESS,
        D3D11_BIND_RENDER_TARGET, D3D11_BIND_DEPTH_STENCIL, D3D11_BIND_VERTEX_BUFFER};

DXGI_FORMAT d3d11_format(enum format format)
{
    static const DXGI_FORMAT formats[] = {DXGI_FORMAT_R32G32B32A32_FLOAT, DXGI_FORMAT_R32G32B32A32_SINT,
            DXGI_FORMAT_R32G32B32A32_UINT, DXGI_FORMAT_R32G32_FLOAT, DXGI_FORMAT_R32G32_SINT, DXGI_FORMAT_R32G32_UINT,
            DXGI_FORMAT_R32_FLOAT, DXGI_FORMAT_R32_SINT, DXGI_FORMAT_R32_UINT, DXGI_FORMAT_R32_TYPELESS,
            DXGI_FORMAT_UNKNOWN};

    return formats[format];
}

void d3d11_release(void *object)
{
    if (object)
        IUnknown_Release((IUnknown *)object);
}

static DXGI_FORMAT resource_format(const struct resource *resource)
{
    if (resource->kind == RESOURCE_DSV)
        return DXGI_FORMAT_D32_FLOAT;
    if (resource->shape == SHAPE_RAW_BUFFER)
        return DXGI_FORMAT_R32_TYPELESS;
    return resource->stride ? DXGI_FORMAT_UNKNOWN : d3d11_format(resource->format);
}

/* The file has all layers of a level together, and Direct3D all levels of a layer. */
static void locate_subresources(const struct resource *resource, D3D11_SUBRESOURCE_DATA *subresources)
{
    const char *data = resource->contents.data;

    for (uint32_t level = 0; level < resource->levels; ++level)
    {
        UINT row_size = level_extent(resource->width, level) * format_size(resource->format);
        UINT slice_size = row_size * level_extent(resource->height, level);

        for (uint32_t layer = 0; layer < resource->layers; ++layer)
        {
            subresources[layer * resource->levels + level] = (D3D11_SUBRESOURCE_DATA){data, row_size, slice_size};
            data += slice_size * level_extent(resource->depth, level);
        }
    }
}

/* Without bind flags, the storage is for reading back. */
static ID3D11Resource *create_storage(const struct resource *resource, UINT bind)
{
    D3D11_SUBRESOURCE_DATA subresources[MAX_SUBRESOURCES],
            *data = bind && resource->contents.size ? subresources : NULL;
    D3D11_USAGE usage = bind ? D3D11_USAGE_DEFAULT : D3D11_USAGE_STAGING;
    UINT access = bind ? 0 : D3D11_CPU_ACCESS_READ;
    ID3D11Resource *storage = NULL;

    if (resource->levels * resource->layers > MAX_SUBRESOURCES)
        return NULL;
    if (data)
        locate_subresources(resource, subresources);

    if (resource->shape >= SHAPE_BUFFER)
    {
        D3D11_BUFFER_DESC desc = {resource->width, usage, bind, access, 0, bind ? resource->stride : 0};

        if (bind && resource->shape == SHAPE_RAW_BUFFER)
            desc.MiscFlags = D3D11_RESOURCE_MISC_BUFFER_ALLOW_RAW_VIEWS;
        else if (desc.StructureByteStride)
            desc.MiscFlags = D3D11_RESOURCE_MISC_BUFFER_STRUCTURED;
        ID3D11Device_CreateBuffer(d3d11_device, &desc, data, (ID3D11Buffer **)&storage);
    }
    else if (resource->shape == SHAPE_3D)
    {
        D3D11_TEXTURE3D_DESC desc = {resource->width, resource->height, resource->depth, resource->levels,
                resource_format(resource), usage, bind, access, 0};

        ID3D11Device_CreateTexture3D(d3d11_device, &desc, data, (ID3D11Texture3D **)&storage);
    }
    else
    {
        D3D11_TEXTURE2D_DESC desc = {resource->width, resource->height, resource->levels, resource->layers,
                resource_format(resource), {resource->samples, 0}, usage, bind, access,
                resource->shape == SHAPE_CUBE ? D3D11_RESOURCE_MISC_TEXTURECUBE : 0};

        ID3D11Device_CreateTexture2D(d3d11_device, &desc, data, (ID3D11Texture2D **)&storage);
    }
    return storage;
}

static HRESULT create_view(const struct resource *resource, ID3D11Resource *storage, void *view)
{
    bool is_buffer = resource->shape >= SHAPE_BUFFER, raw = resource->shape == SHAPE_RAW_BUFFER;
    UINT count = resource->width / (raw ? 4 : resource->stride ? resource->stride : format_size(resource->format));
    D3D11_SHADER_RESOURCE_VIEW_DESC srv = {.Format = resource_format(resource),
            .ViewDimension = D3D11_SRV_DIMENSION_BUFFEREX,
            .BufferEx = {0, count, raw ? D3D11_BUFFEREX_SRV_FLAG_RAW : 0}};
    D3D11_UNORDERED_ACCESS_VIEW_DESC uav = {.Format = srv.Format,
            .ViewDimension = D3D11_UAV_DIMENSION_BUFFER,
            .Buffer = {0, count, raw ? D3D11_BUFFER_UAV_FLAG_RAW : 0}};

    if (resource->shape == SHAPE_COUNTER_BUFFER)
        uav.Buffer.Flags = D3D11_BUFFER_UAV_FLAG_COUNTER;
    switch (resource->kind)
    {
        case RESOURCE_SRV:
            return ID3D11Device_CreateShaderResourceView(d3d11_device, storage, is_buffer ? &srv : NULL, view);
        case RESOURCE_UAV:
            return ID3D11Device_CreateUnorderedAccessView(d3d11_device, storage, is_buffer ? &uav : NULL, view);
        case RESOURCE_RTV: return ID3D11Device_CreateRenderTargetView(d3d11_device, storage, NULL, view);
        case RESOURCE_DSV: return ID3D11Device_CreateDepthStencilView(d3d11_device, storage, NULL, view);
        default: return S_OK;
    }
}

void *d3d11_create_resource(const struct resource *resource)
{
    struct d3d11_resource *native = allocate(sizeof(*native));

    native->resource = create_storage(resource, bind_flags[resource->kind]);
    if (native->resource && SUCCEEDED(create_view(resource, native->resource, &native->view)))
        return native;
    d3d11_destroy_resource(native);
    return NULL;
}

void d3d11_destroy_resource(void *native)
{
    struct d3d11_resource *resource = native;

    d3d11_release(resource->view);
    d3d11_release(resource->resource);
    free(resource);
}

void d3d11_clear(const struct resource *target, const float values[4])
{
    void *view = ((const struct d3d11_resource *)target->native)->view;

    if (target->kind == RESOURCE_DSV)
        ID3D11DeviceContext_ClearDepthStencilView(d3d11_context, view, D3D11_CLEAR_DEPTH, values[0], 0);
    else
        ID3D11DeviceContext_ClearRenderTargetView(d3d11_context, view, values);
}

void d3d11_copy(const struct resource *from, const struct resource *to)
{
    const struct d3d11_resource *source = from->native, *destination = to->native;

    ID3D11DeviceContext_CopyResource(d3d11_context, destination->resource, source->resource);
}

/* Wine does not reclaim the memory of a staging copy until a frame is presented, so this copies as little as it can.
 * "box" is in the first level, and is left as it lies in the copy. */
static ID3D11Resource *copy_for_reading(const struct resource *resource, uint32_t layer, D3D11_BOX *box)
{
    const struct d3d11_resource *native = resource->native;
    bool whole = resource->kind == RESOURCE_DSV || resource->shape >= SHAPE_BUFFER;
    struct resource part = *resource;
    ID3D11Resource *copy, *resolved = NULL;

    part.samples = 1;
    if (resource->samples > 1)
    {
        if (!(resolved = create_storage(&part, bind_flags[resource->kind])))
            return NULL;
        ID3D11DeviceContext_ResolveSubresource(
                d3d11_context, resolved, 0, native->resource, 0, resource_format(resource));
    }
    part.shape = part.shape == SHAPE_CUBE ? SHAPE_2D : part.shape;
    part.height = whole ? part.height : box->bottom - box->top;
    part.depth = part.layers = part.levels = 1;
    if ((copy = create_storage(&part, 0)))
    {
        ID3D11DeviceContext_CopySubresourceRegion(d3d11_context, copy, 0, 0, 0, 0,
                resolved ? resolved : native->resource, layer * resource->levels, whole ? NULL : box);
        if (resource->shape == SHAPE_COUNTER_BUFFER)
            ID3D11DeviceContext_CopyStructureCount(
                    d3d11_context, (ID3D11Buffer *)copy, 0, (ID3D11UnorderedAccessView *)native->view);
    }
    box->top = whole ? box->top : 0;
    d3d11_release(resolved);
    return copy;
}

bool d3d11_read(const struct resource *resource, uint32_t layer, uint32_t top, uint32_t count, struct bytes *rows)
{
    size_t row_size = (size_t)resource->width * (resource->shape >= SHAPE_BUFFER ? 1 : format_size(resource->format));
    D3D11_BOX box = {0, top, 0, resource->width, top + count, 1};
    ID3D11Resource *copy = copy_for_reading(resource, layer, &box);
    D3D11_MAPPED_SUBRESOURCE map;
    bool mapped = copy && SUCCEEDED(ID3D11DeviceContext_Map(d3d11_context, copy, 0, D3D11_MAP_READ, 0, &map));

    if (mapped)
    {
        *rows = (struct bytes){allocate(row_size * count + 1), row_size * count};
        for (size_t y = 0; y < count; ++y)
            memcpy(rows->data + y * row_size, (const char *)map.pData + (box.top + y) * map.RowPitch, row_size);
        ID3D11DeviceContext_Unmap(d3d11_context, copy, 0);
    }
    d3d11_release(copy);
    return mapped;
}
