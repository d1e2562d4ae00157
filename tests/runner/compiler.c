/* The compiler under test: any DLL with the exports of d3dcompiler_47. */

#define COBJMACROS
#include <d3dcompiler.h>

#include "script.h"

#define D3DERR_INVALID_DATA ((HRESULT)0x88760b59)
/* Microsoft's DLL gives this for some faulty sources. */
#define UNNAMED_FAILURE ((HRESULT)0x80010064)

static pD3DCompile compile_function;
static pD3DPreprocess preprocess_function;

bool load_compiler(const char *path)
{
    char full_path[MAX_PATH];
    HMODULE module;

    if (!GetFullPathNameA(path, sizeof(full_path), full_path, NULL) || !(module = LoadLibraryA(full_path)))
        return false;
    compile_function = (pD3DCompile)(void (*)(void))GetProcAddress(module, "D3DCompile");
    preprocess_function = (pD3DPreprocess)(void (*)(void))GetProcAddress(module, "D3DPreprocess");
    return compile_function && preprocess_function;
}

static void take_blob(ID3DBlob *blob, struct bytes *bytes)
{
    if (!blob)
        return;
    bytes_append(bytes, ID3D10Blob_GetBufferPointer(blob), ID3D10Blob_GetBufferSize(blob));
    ID3D10Blob_Release(blob);
}

static enum outcome judge(HRESULT result, const struct bytes *output, const struct bytes *messages)
{
    if (result == S_OK)
        return output->data ? OUTCOME_SUCCESS : OUTCOME_OTHER;
    if (output->data || !messages->data)
        return OUTCOME_OTHER;
    if (result == E_FAIL || result == D3DERR_INVALID_DATA || result == UNNAMED_FAILURE)
        return OUTCOME_FAILURE;
    return result == E_NOTIMPL ? OUTCOME_NOT_IMPLEMENTED : OUTCOME_OTHER;
}

enum outcome compile(
        const struct bytes *source, const char *profile, uint32_t flags, struct bytes *code, struct bytes *messages)
{
    ID3DBlob *output = NULL, *errors = NULL;
    HRESULT result =
            compile_function(source->data, source->size, NULL, NULL, NULL, "main", profile, flags, 0, &output, &errors);

    take_blob(output, code);
    take_blob(errors, messages);
    return judge(result, code, messages);
}

enum outcome preprocess(const struct bytes *source, struct bytes *text, struct bytes *messages)
{
    ID3DBlob *output = NULL, *errors = NULL;
    HRESULT result = preprocess_function(source->data, source->size, NULL, NULL, NULL, &output, &errors);

    take_blob(output, text);
    take_blob(errors, messages);
    return judge(result, text, messages);
}
