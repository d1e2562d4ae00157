#include "sample.h"

#define KEEP_ALL_PARTS 1
#define SHADER_COUNT 70 /* Enough for a number of two digits. */

struct shader_data
{
    const void *data;
    SIZE_T size;
};

static HRESULT(WINAPI *compress)(UINT, const struct shader_data *, UINT, ID3DBlob **);
static HRESULT(WINAPI *decompress)(const void *, SIZE_T, UINT, UINT, const UINT *, UINT, ID3DBlob **, UINT *);

static BOOL holds(ID3DBlob *blob, const void *data, SIZE_T size)
{
    return blob && ID3D10Blob_GetBufferSize(blob) == size && !memcmp(blob_text(blob), data, size);
}

static void test_round_trip(UINT flags)
{
    static const DWORD tokens[] = {0xffff0200, 0x0000ffff};
    static const UINT numbers[] = {SHADER_COUNT - 1, 0};
    ID3DBlob *archive, *blobs[3] = {0}, *expected;
    struct shader_data shaders[SHADER_COUNT];
    UINT total = 0;
    HRESULT hr;

    for (UINT i = 0; i < SHADER_COUNT; ++i)
        shaders[i] =
                i == SHADER_COUNT - 1 ? (struct shader_data){tokens, sizeof(tokens)} : (struct shader_data){SAMPLE};
    hr = compress(SHADER_COUNT, shaders, flags, &archive);
    ok(hr == S_OK && !memcmp(blob_text(archive), "BSCD", 4), "Got hr %#lx.\n", hr);
    /* Microsoft's asks for a method that Wine's cabinet.dll lacks, and gives the chunks back in another order. */
    ok(ID3D10Blob_GetBufferSize(archive) < SHADER_COUNT * sizeof(sample) / 3 || broken(TRUE), "It is not smaller.\n");

    hr = decompress(BYTES(archive), 2, 0, numbers, 0, blobs, &total);
    ok(hr == S_OK && total == SHADER_COUNT, "Got hr %#lx, total %u.\n", hr, total);
    ok(holds(blobs[0], tokens, sizeof(tokens)), "The tokens differ.\n");
    D3DStripShader(SAMPLE, flags ? 0 : D3DCOMPILER_STRIP_REFLECTION_DATA, &expected);
    ok(same_bytes(blobs[1], expected)
                    || broken(ID3D10Blob_GetBufferSize(blobs[1]) == ID3D10Blob_GetBufferSize(expected)),
            "The shader differs.\n");
    release_blob(expected);
    release_blob(blobs[0]);
    release_blob(blobs[1]);

    blobs[0] = blobs[1] = NULL;
    hr = decompress(BYTES(archive), 3, SHADER_COUNT - 2, NULL, 0, blobs, NULL);
    ok(hr == S_OK && blobs[0] && holds(blobs[1], tokens, sizeof(tokens)) && !blobs[2], "Got hr %#lx.\n", hr);
    release_blob(blobs[0]);
    release_blob(blobs[1]);

    hr = decompress(blob_text(archive), 100, 1, 0, NULL, 0, blobs, NULL);
    ok(hr == E_FAIL, "Got hr %#lx.\n", hr);
    release_blob(archive);
}

START_TEST(compress)
{
    ID3DBlob *blob;

    compress = find_export("D3DCompressShaders");
    decompress = find_export("D3DDecompressShaders");
    test_round_trip(0);
    test_round_trip(KEEP_ALL_PARTS);
    ok(compress(1, &(struct shader_data){SAMPLE}, 2, &blob) == E_FAIL, "An unknown flag is accepted.\n");
    ok(decompress(SAMPLE, 1, 0, NULL, 0, &blob, NULL) == E_FAIL, "A shader is taken for an archive.\n");
}
