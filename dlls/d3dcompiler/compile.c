/* The exports that take HLSL. */

#include "d3dcompiler_private.h"

static HRESULT compile_and_release(struct source *source, const char *entry_point, const char *profile, UINT flags,
        UINT effect_flags, ID3DBlob **code, ID3DBlob **messages)
{
    static const struct decant_target target = {.struct_size = sizeof(target), .format = DECANT_FORMAT_DXBC};
    struct decant_result result;
    enum decant_status status;

    source->description.entry_point = entry_point;
    source->description.profile = profile;
    source->description.flags = flags;
    source->description.effect_flags = effect_flags;
    status = decant_compile(&source->description, &target, &result);
    source_release(source);
    return return_binary(status, &result, code, messages);
}

HRESULT WINAPI D3DCompile2(const void *data, SIZE_T size, const char *name, const D3D_SHADER_MACRO *defines,
        ID3DInclude *include, const char *entry_point, const char *profile, UINT flags, UINT effect_flags,
        UINT secondary_flags, const void *secondary_data, SIZE_T secondary_size, ID3DBlob **code, ID3DBlob **messages)
{
    struct source source;

    if (!secondary_flags && (secondary_data || secondary_size))
        return return_nothing(E_INVALIDARG, code, messages);
    source_init(&source, data, size, name, defines, include);
    source.description.secondary_flags = secondary_flags;
    source.description.secondary_code = (struct decant_bytes){secondary_data, secondary_size};
    return compile_and_release(&source, entry_point, profile, flags, effect_flags, code, messages);
}

HRESULT WINAPI D3DCompile(const void *data, SIZE_T size, const char *name, const D3D_SHADER_MACRO *defines,
        ID3DInclude *include, const char *entry_point, const char *profile, UINT flags, UINT effect_flags,
        ID3DBlob **code, ID3DBlob **messages)
{
    return D3DCompile2(
            data, size, name, defines, include, entry_point, profile, flags, effect_flags, 0, NULL, 0, code, messages);
}

HRESULT WINAPI D3DCompileFromFile(const WCHAR *path, const D3D_SHADER_MACRO *defines, ID3DInclude *include,
        const char *entry_point, const char *profile, UINT flags, UINT effect_flags, ID3DBlob **code,
        ID3DBlob **messages)
{
    struct decant_bytes text = {0};
    struct source source;
    HRESULT hr;

    if (FAILED(hr = path ? read_file(path, &text) : E_FAIL))
        return return_nothing(hr, code, messages);
    source_init(&source, text.data, text.size, NULL, defines, include);
    source.path = path;
    hr = compile_and_release(&source, entry_point, profile, flags, effect_flags, code, messages);
    free((void *)text.data);
    return hr;
}

HRESULT WINAPI D3DPreprocess(const void *data, SIZE_T size, const char *name, const D3D_SHADER_MACRO *defines,
        ID3DInclude *include, ID3DBlob **text, ID3DBlob **messages)
{
    struct decant_result result;
    enum decant_status status;
    struct source source;

    if (!data || !text)
        return return_nothing(E_INVALIDARG, text, messages);
    source_init(&source, data, size, name ? name : "<memory>", defines, include);
    source.description.tolerate_bad_directives = true;
    status = decant_preprocess(&source.description, &result);
    source_release(&source);
    return return_text(status, &result, text, messages);
}
