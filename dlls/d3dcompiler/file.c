/* Windows' files and their names. */

#include "d3dcompiler_private.h"

WCHAR *wide_from_narrow(const char *text)
{
    int length = MultiByteToWideChar(CP_ACP, 0, text, -1, NULL, 0);
    WCHAR *wide = length ? malloc(length * sizeof(*wide)) : NULL;

    if (wide)
        MultiByteToWideChar(CP_ACP, 0, text, -1, wide, length);
    return wide;
}

char *narrow_from_wide(const WCHAR *text)
{
    int length = WideCharToMultiByte(CP_ACP, 0, text, -1, NULL, 0, NULL, NULL);
    char *narrow = length ? malloc(length) : NULL;

    if (narrow)
        WideCharToMultiByte(CP_ACP, 0, text, -1, narrow, length, NULL, NULL);
    return narrow;
}

static HRESULT last_error(void)
{
    DWORD error = GetLastError();

    return error ? HRESULT_FROM_WIN32(error) : E_FAIL;
}

static HRESULT read_all(HANDLE file, struct decant_bytes *contents)
{
    LARGE_INTEGER size;
    DWORD got;
    void *data;

    if (!GetFileSizeEx(file, &size))
        return last_error();
    if (size.QuadPart >= MAXLONG || !(data = malloc(size.LowPart + 1)))
        return E_OUTOFMEMORY;
    if (!ReadFile(file, data, size.LowPart, &got, NULL))
    {
        HRESULT hr = last_error();

        free(data);
        return hr;
    }
    *contents = (struct decant_bytes){data, got};
    return S_OK;
}

HRESULT read_file(const WCHAR *path, struct decant_bytes *contents)
{
    HANDLE file = CreateFileW(path, GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING, 0, NULL);
    HRESULT hr;

    if (file == INVALID_HANDLE_VALUE)
        return last_error();
    hr = read_all(file, contents);
    CloseHandle(file);
    return hr;
}

HRESULT WINAPI D3DReadFileToBlob(const WCHAR *path, ID3DBlob **blob)
{
    struct decant_bytes contents = {0};
    HRESULT hr;

    if (FAILED(hr = path ? read_file(path, &contents) : E_INVALIDARG))
        return return_nothing(hr, blob, NULL);
    if (!blob)
    {
        free((void *)contents.data);
        return E_INVALIDARG;
    }
    return blob_adopt((void *)contents.data, contents.size, free, blob);
}

HRESULT WINAPI D3DWriteBlobToFile(ID3DBlob *blob, const WCHAR *path, BOOL overwrite)
{
    HRESULT hr = S_OK;
    DWORD size, written;
    HANDLE file;

    if (!blob || !path || ID3D10Blob_GetBufferSize(blob) > MAXLONG)
        return E_INVALIDARG;
    size = (DWORD)ID3D10Blob_GetBufferSize(blob);
    file = CreateFileW(path, GENERIC_WRITE, 0, NULL, overwrite ? CREATE_ALWAYS : CREATE_NEW, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return last_error();
    if (!WriteFile(file, ID3D10Blob_GetBufferPointer(blob), size, &written, NULL) || written != size)
        hr = last_error();
    CloseHandle(file);
    if (FAILED(hr))
        DeleteFileW(path);
    return hr;
}
