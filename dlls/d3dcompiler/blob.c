/* ID3DBlob, and how a result of the C API reaches the application. */

#include "d3dcompiler_private.h"

struct blob
{
    ID3DBlob ID3DBlob_iface;
    LONG refcount;
    void *data;
    SIZE_T size;
    void (*free_data)(void *data);
};

static struct blob *impl_from_ID3DBlob(ID3DBlob *iface)
{
    return CONTAINING_RECORD(iface, struct blob, ID3DBlob_iface);
}

static HRESULT STDMETHODCALLTYPE blob_QueryInterface(ID3DBlob *iface, REFIID iid, void **object)
{
    if (!object)
        return E_POINTER;
    if (!IsEqualGUID(iid, &IID_ID3D10Blob) && !IsEqualGUID(iid, &IID_IUnknown))
    {
        *object = NULL;
        return E_NOINTERFACE;
    }
    ID3D10Blob_AddRef(iface);
    *object = iface;
    return S_OK;
}

static ULONG STDMETHODCALLTYPE blob_AddRef(ID3DBlob *iface)
{
    return InterlockedIncrement(&impl_from_ID3DBlob(iface)->refcount);
}

static ULONG STDMETHODCALLTYPE blob_Release(ID3DBlob *iface)
{
    struct blob *blob = impl_from_ID3DBlob(iface);
    ULONG refcount = InterlockedDecrement(&blob->refcount);

    if (!refcount)
    {
        blob->free_data(blob->data);
        free(blob);
    }
    return refcount;
}

static void *STDMETHODCALLTYPE blob_GetBufferPointer(ID3DBlob *iface)
{
    return impl_from_ID3DBlob(iface)->data;
}

static SIZE_T STDMETHODCALLTYPE blob_GetBufferSize(ID3DBlob *iface)
{
    return impl_from_ID3DBlob(iface)->size;
}

static const ID3D10BlobVtbl blob_vtbl = {
        blob_QueryInterface,
        blob_AddRef,
        blob_Release,
        blob_GetBufferPointer,
        blob_GetBufferSize,
};

HRESULT blob_adopt(void *data, SIZE_T size, void (*free_data)(void *data), ID3DBlob **blob)
{
    struct blob *object = malloc(sizeof(*object));

    if (!object)
    {
        free_data(data);
        return E_OUTOFMEMORY;
    }
    *object = (struct blob){{&blob_vtbl}, 1, data, size, free_data};
    *blob = &object->ID3DBlob_iface;
    return S_OK;
}

HRESULT WINAPI D3DCreateBlob(SIZE_T size, ID3DBlob **blob)
{
    void *data;

    if (!blob)
        return HRESULT_INVALID_CALL;
    *blob = NULL;
    if (!(data = calloc(size ? size : 1, 1)))
        return E_OUTOFMEMORY;
    return blob_adopt(data, size, free, blob);
}

HRESULT hresult_from_status(enum decant_status status)
{
    switch (status)
    {
        case DECANT_OK: return S_OK;
        case DECANT_FAILED: break;
        case DECANT_INVALID_DATA: return HRESULT_INVALID_DATA;
        case DECANT_INVALID_CALL: return HRESULT_INVALID_CALL;
        case DECANT_INVALID_ARGUMENT: return E_INVALIDARG;
        case DECANT_NOT_IMPLEMENTED: return E_NOTIMPL;
        case DECANT_OUT_OF_MEMORY: return E_OUTOFMEMORY;
    }
    return E_FAIL;
}

HRESULT return_nothing(HRESULT hr, ID3DBlob **data, ID3DBlob **messages)
{
    if (data)
        *data = NULL;
    if (messages)
        *messages = NULL;
    return hr;
}

HRESULT return_binary(enum decant_status status, struct decant_result *result, ID3DBlob **data, ID3DBlob **messages)
{
    HRESULT hr = return_nothing(hresult_from_status(status), data, messages);

    if (data && result->data)
    {
        hr = blob_adopt(result->data, result->size, decant_free, data);
        result->data = NULL;
    }
    /* Losing the messages for want of memory does not change the outcome. */
    if (messages && result->messages)
    {
        blob_adopt(result->messages, strlen(result->messages) + 1, decant_free, messages);
        result->messages = NULL;
    }
    decant_result_release(result);
    return hr;
}

HRESULT return_text(enum decant_status status, struct decant_result *result, ID3DBlob **text, ID3DBlob **messages)
{
    ++result->size;
    return return_binary(status, result, text, messages);
}

HRESULT return_on_success(enum decant_status status, struct decant_result *result, ID3DBlob **data)
{
    return return_binary(status, result, status == DECANT_OK ? data : NULL, NULL);
}
