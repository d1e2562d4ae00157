/* The exports that take parts out of a container, or put them in. */

#include "d3dcompiler_private.h"

HRESULT WINAPI D3DGetBlobPart(const void *data, SIZE_T size, D3D_BLOB_PART part, UINT flags, ID3DBlob **blob)
{
    struct decant_result result;

    if (flags || !blob)
        return HRESULT_INVALID_CALL;
    return return_on_success(
            decant_get_part((struct decant_bytes){data, size}, (enum decant_part)part, &result), &result, blob);
}

HRESULT WINAPI D3DGetInputSignatureBlob(const void *data, SIZE_T size, ID3DBlob **blob)
{
    return D3DGetBlobPart(data, size, D3D_BLOB_INPUT_SIGNATURE_BLOB, 0, blob);
}

HRESULT WINAPI D3DGetOutputSignatureBlob(const void *data, SIZE_T size, ID3DBlob **blob)
{
    return D3DGetBlobPart(data, size, D3D_BLOB_OUTPUT_SIGNATURE_BLOB, 0, blob);
}

HRESULT WINAPI D3DGetInputAndOutputSignatureBlob(const void *data, SIZE_T size, ID3DBlob **blob)
{
    return D3DGetBlobPart(data, size, D3D_BLOB_INPUT_AND_OUTPUT_SIGNATURE_BLOB, 0, blob);
}

HRESULT WINAPI D3DGetDebugInfo(const void *data, SIZE_T size, ID3DBlob **blob)
{
    return D3DGetBlobPart(data, size, D3D_BLOB_DEBUG_INFO, 0, blob);
}

HRESULT WINAPI D3DSetBlobPart(const void *data, SIZE_T size, D3D_BLOB_PART part, UINT flags, const void *part_data,
        SIZE_T part_size, ID3DBlob **blob)
{
    struct decant_bytes code = {data, size}, contents = {part_data, part_size};
    struct decant_result result;

    if (flags || !blob)
        return HRESULT_INVALID_CALL;
    return return_on_success(decant_set_part(code, (enum decant_part)part, contents, &result), &result, blob);
}

HRESULT WINAPI D3DStripShader(const void *data, SIZE_T size, UINT flags, ID3DBlob **blob)
{
    struct decant_result result;

    if (!blob)
        return E_FAIL;
    return return_on_success(decant_strip((struct decant_bytes){data, size}, flags, &result), &result, blob);
}
