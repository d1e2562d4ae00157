/* The exports for what Decant lacks. They are there so that a program that imports one still starts. */

#include "d3dcompiler_private.h"

static HRESULT not_implemented(void **object)
{
    if (object)
        *object = NULL;
    return E_NOTIMPL;
}

HRESULT WINAPI D3DAssemble(const void *data, SIZE_T size, const char *name, const D3D_SHADER_MACRO *defines,
        ID3DInclude *include, UINT flags, ID3DBlob **code, ID3DBlob **messages)
{
    static const char message[] = "error: Decant does not assemble shaders of models 1 to 3\n";

    (void)data, (void)size, (void)name, (void)defines, (void)include, (void)flags;
    if (messages && SUCCEEDED(D3DCreateBlob(sizeof(message), messages)))
        memcpy(ID3D10Blob_GetBufferPointer(*messages), message, sizeof(message));
    return return_nothing(E_NOTIMPL, code, NULL);
}

HRESULT WINAPI D3DCreateFunctionLinkingGraph(UINT flags, void **graph)
{
    (void)flags;
    return not_implemented(graph);
}

HRESULT WINAPI D3DCreateLinker(void **linker)
{
    return not_implemented(linker);
}

HRESULT WINAPI D3DLoadModule(const void *data, SIZE_T size, ID3D11Module **module)
{
    (void)data, (void)size;
    return not_implemented((void **)module);
}

HRESULT WINAPI D3DReflectLibrary(const void *data, SIZE_T size, REFIID iid, void **object)
{
    (void)data, (void)size, (void)iid;
    return not_implemented(object);
}

HRESULT WINAPI D3DDisassemble10Effect(void *effect, UINT flags, ID3DBlob **text)
{
    (void)flags;
    return return_nothing(effect ? E_NOTIMPL : HRESULT_INVALID_CALL, text, NULL);
}

HRESULT WINAPI D3DDisassemble11Trace(
        const void *data, SIZE_T size, void *trace, UINT first_step, UINT step_count, UINT flags, ID3DBlob **text)
{
    (void)size, (void)trace, (void)first_step, (void)step_count, (void)flags;
    return return_nothing(data ? E_NOTIMPL : HRESULT_INVALID_CALL, text, NULL);
}

/* There is no debug output to mute. */
void WINAPI DebugSetMute(void)
{
}

HRESULT WINAPI D3DReturnFailure1(void *first, void *second, void *third)
{
    (void)first, (void)second, (void)third;
    return E_FAIL;
}
