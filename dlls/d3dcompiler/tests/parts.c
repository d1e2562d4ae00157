#include "sample.h"

static HRESULT(WINAPI *set_part)(const void *, SIZE_T, D3D_BLOB_PART, UINT, const void *, SIZE_T, ID3DBlob **);

/* Checks and releases a container. */
#define check_chunks(blob, expected) check_chunks_(__LINE__, blob, expected)
static void check_chunks_(int line, ID3DBlob *blob, const char *expected)
{
    const DWORD *header = ID3D10Blob_GetBufferPointer(blob);
    char tags[64] = "";

    for (DWORD i = 0; i < header[7]; ++i)
        strncat(tags, (const char *)header + header[8 + i], 4);
    ok_(__FILE__, line)(!strcmp(tags, expected), "Got chunks %s.\n", tags);
    ID3D10Blob_Release(blob);
}

static void test_get(void)
{
    ID3DBlob *blob;
    HRESULT hr;

    D3DGetInputSignatureBlob(SAMPLE, &blob);
    check_chunks(blob, "ISGN");
    D3DGetOutputSignatureBlob(SAMPLE, &blob);
    check_chunks(blob, "OSGN");
    D3DGetInputAndOutputSignatureBlob(SAMPLE, &blob);
    check_chunks(blob, "ISGNOSGN");

    blob = UNWRITTEN;
    hr = D3DGetBlobPart(SAMPLE, D3D_BLOB_ALL_SIGNATURE_BLOB, 0, &blob);
    ok(hr == E_FAIL && blob == UNWRITTEN, "Got hr %#lx.\n", hr);
    hr = D3DGetDebugInfo(SAMPLE, &blob);
    ok(hr == E_FAIL, "Got hr %#lx.\n", hr);
    hr = D3DGetBlobPart(SAMPLE, 99, 0, &blob);
    ok(hr == HRESULT_INVALID_CALL, "Got hr %#lx.\n", hr);
    hr = D3DGetBlobPart(SAMPLE, D3D_BLOB_INPUT_SIGNATURE_BLOB, 1, &blob);
    ok(hr == HRESULT_INVALID_CALL, "Got hr %#lx.\n", hr);
}

static void test_set_and_strip(void)
{
    ID3DBlob *first, *second, *blob;
    HRESULT hr;

    set_part(SAMPLE, D3D_BLOB_PRIVATE_DATA, 0, "first", 6, &first);
    set_part(BYTES(first), D3D_BLOB_PRIVATE_DATA, 0, "next", 5, &second);
    hr = D3DGetBlobPart(BYTES(second), D3D_BLOB_PRIVATE_DATA, 0, &blob);
    ok(hr == S_OK && ID3D10Blob_GetBufferSize(blob) == 5 && !strcmp(blob_text(blob), "next"), "Got hr %#lx.\n", hr);
    release_blob(blob);

    D3DStripShader(BYTES(second), D3DCOMPILER_STRIP_REFLECTION_DATA, &blob);
    check_chunks(blob, "ISGNOSGNSHEXPRIV");
    D3DStripShader(BYTES(second), D3DCOMPILER_STRIP_PRIVATE_DATA, &blob);
    ok(ID3D10Blob_GetBufferSize(blob) == sizeof(sample) && !memcmp(blob_text(blob), SAMPLE), "The bytes differ.\n");
    release_blob(blob);

    hr = set_part(SAMPLE, D3D_BLOB_PDB, 0, "data", 4, &blob);
    ok(hr == HRESULT_INVALID_CALL, "Got hr %#lx.\n", hr);
    hr = set_part(SAMPLE, D3D_BLOB_PRIVATE_DATA, 0, "", 0, &blob);
    ok(hr == HRESULT_INVALID_CALL, "Got hr %#lx.\n", hr);
    release_blob(first);
    check_chunks(second, "RDEFISGNOSGNSHEXSTATPRIV");
}

static void test_damage(void)
{
    DWORD copy[ARRAYSIZE(sample)];
    ID3DBlob *blob;
    HRESULT hr;

    hr = D3DStripShader(sample, sizeof(sample) - 4, 0, &blob);
    ok(hr == HRESULT_INVALID_CALL, "Got hr %#lx.\n", hr);
    memcpy(copy, SAMPLE);
    copy[ARRAYSIZE(copy) - 1] ^= 1;
    hr = D3DStripShader(copy, sizeof(copy), 0, &blob);
    ok(hr == E_FAIL, "Got hr %#lx.\n", hr);
}

START_TEST(parts)
{
    set_part = find_export("D3DSetBlobPart");
    test_get();
    test_set_and_strip();
    test_damage();
}
