/* The exports that list a shader's instructions. */

#include "d3dcompiler_private.h"

#define INCLUDE_NON_EXECUTABLE 0x1 /* D3D_GET_INST_OFFSETS_INCLUDE_NON_EXECUTABLE */

static HRESULT disassemble(
        const void *data, SIZE_T size, UINT flags, const char *comment, struct decant_region *region, ID3DBlob **text)
{
    struct decant_result result;

    if (!text)
        return HRESULT_INVALID_CALL;
    return return_text(decant_disassemble((struct decant_bytes){data, size}, flags, comment, region, &result), &result,
            text, NULL);
}

HRESULT WINAPI D3DDisassemble(const void *data, SIZE_T size, UINT flags, const char *comment, ID3DBlob **text)
{
    return disassemble(data, size, flags, comment, NULL, text);
}

HRESULT WINAPI D3DDisassembleRegion(const void *data, SIZE_T size, UINT flags, const char *comment, SIZE_T start,
        SIZE_T count, SIZE_T *end, ID3DBlob **text)
{
    struct decant_region region = {start, count, 0};
    HRESULT hr = disassemble(data, size, flags, comment, &region, text);

    if (SUCCEEDED(hr) && end)
        *end = region.end;
    return hr;
}

HRESULT WINAPI D3DGetTraceInstructionOffsets(
        const void *data, SIZE_T size, UINT flags, SIZE_T first, SIZE_T count, SIZE_T *offsets, SIZE_T *total)
{
    struct decant_result result;
    enum decant_status status = decant_instruction_offsets((struct decant_bytes){data, size}, flags, &result);
    SIZE_T found = result.size / sizeof(uint32_t);

    if (status == DECANT_OK && (flags & ~INCLUDE_NON_EXECUTABLE || (count && !offsets)))
        status = DECANT_INVALID_ARGUMENT;
    if (status == DECANT_OK)
    {
        for (SIZE_T i = first; i < found && i - first < count; ++i)
            offsets[i - first] = ((const uint32_t *)result.data)[i];
        if (total)
            *total = found;
    }
    decant_result_release(&result);
    return hresult_from_status(status);
}
