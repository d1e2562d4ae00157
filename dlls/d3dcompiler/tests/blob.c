#include "utils.h"

static void test_interface(SIZE_T size)
{
    ID3DBlob *blob = NULL;
    void *object;
    HRESULT hr;

    hr = D3DCreateBlob(size, &blob);
    ok(hr == S_OK, "Got hr %#lx.\n", hr);
    ok(ID3D10Blob_GetBufferSize(blob) == size, "Got size %Iu.\n", ID3D10Blob_GetBufferSize(blob));
    memset(ID3D10Blob_GetBufferPointer(blob), 0xcc, size);

    hr = ID3D10Blob_QueryInterface(blob, &IID_IUnknown, &object);
    ok(hr == S_OK && object == blob, "Got hr %#lx, object %p.\n", hr, object);
    hr = ID3D10Blob_QueryInterface(blob, &IID_ID3D10Blob, &object);
    ok(hr == S_OK && object == blob, "Got hr %#lx, object %p.\n", hr, object);
    hr = ID3D10Blob_QueryInterface(blob, &IID_IClassFactory, &object);
    ok(hr == E_NOINTERFACE && !object, "Got hr %#lx, object %p.\n", hr, object);

    ok(ID3D10Blob_AddRef(blob) == 4, "Unexpected reference count.\n");
    for (ULONG expected = 4; expected--;)
        ok(ID3D10Blob_Release(blob) == expected, "Expected %lu references.\n", expected);
}

static void test_failures(void)
{
    ID3DBlob *blob;
    HRESULT hr;

    hr = D3DCreateBlob(1, NULL);
    ok(hr == HRESULT_INVALID_CALL, "Got hr %#lx.\n", hr);
    hr = D3DCreateBlob(~(SIZE_T)0 - 0xffffff, &blob);
    ok(hr == E_OUTOFMEMORY, "Got hr %#lx.\n", hr);
}

START_TEST(blob)
{
    test_interface(0);
    test_interface(100000);
    test_failures();
}
