/* The standard include handler and the functions that take a path. */

#include "utils.h"

static const WCHAR *const folders[] = {L"shaders", L"shaders\\deep", L"\x3b1\x3b2"};

static const struct
{
    const WCHAR *path;
    const char *text;
} files[] = {
        {L"both.h", "current"},
        {L"current.h", "current"},
        {L"shaders\\both.h", "beside"},
        {L"shaders\\empty.h", ""},
        {L"shaders\\marked.h", "\xef\xbb\xbfmarked"},
        {L"shaders\\error.h", "#error stop\n"},
        {L"shaders\\deep\\both.h", "deep"},
        {L"shaders\\deep\\nested.h", "#include \"both.h\"\n"},
        {L"\x3b1\x3b2\\value.h", "#define VALUE 1\n"},
        {L"\x3b1\x3b2\\main.hlsl", "#include \"value.h\"\nfloat4 main() : SV_Target { return VALUE; }\n"},
        {L"shaders\\bad.hlsl", "\nfloat4 main() : SV_Target { return absent; }\n"},
};

static HRESULT write_text(const WCHAR *path, const char *text, BOOL overwrite)
{
    ID3DBlob *blob;
    HRESULT hr;

    D3DCreateBlob(strlen(text), &blob);
    memcpy(ID3D10Blob_GetBufferPointer(blob), text, ID3D10Blob_GetBufferSize(blob));
    hr = D3DWriteBlobToFile(blob, path, overwrite);
    ID3D10Blob_Release(blob);
    return hr;
}

static BOOL file_holds(const WCHAR *path, const char *text)
{
    ID3DBlob *blob = NULL;
    BOOL same = D3DReadFileToBlob(path, &blob) == S_OK && ID3D10Blob_GetBufferSize(blob) == strlen(text)
            && !memcmp(blob_text(blob), text, strlen(text));

    release_blob(blob);
    return same;
}

static void test_blob_files(void)
{
    ID3DBlob *blob;
    HRESULT hr;

    hr = write_text(L"blob", "the first", FALSE);
    ok(hr == S_OK && file_holds(L"blob", "the first"), "Got hr %#lx.\n", hr);
    hr = write_text(L"blob", "second", FALSE);
    ok(hr == HRESULT_FROM_WIN32(ERROR_FILE_EXISTS) && file_holds(L"blob", "the first"), "Got hr %#lx.\n", hr);
    hr = write_text(L"blob", "second", TRUE);
    ok(hr == S_OK && file_holds(L"blob", "second"), "Got hr %#lx.\n", hr);
    DeleteFileW(L"blob");

    ok(file_holds(L"shaders\\empty.h", ""), "An empty file is not an empty blob.\n");
    hr = D3DReadFileToBlob(L"absent", &blob);
    ok(hr == HRESULT_FROM_WIN32(ERROR_FILE_NOT_FOUND), "Got hr %#lx.\n", hr);
}

static struct outcome include_from(const char *name, const char *included)
{
    char source[2 * MAX_PATH + 16];

    sprintf(source, "#include \"%s\"\n", included);
    return preprocess(source, name, NULL, D3D_COMPILE_STANDARD_FILE_INCLUDE);
}

static void test_standard_include(void)
{
    check_tokens(include_from("shaders\\main.hlsl", "both.h"), "beside");
    check_tokens(include_from("shaders/main.hlsl", "deep/both.h"), "deep");
    check_tokens(include_from("shaders\\main.hlsl", "current.h"), "current");
    check_tokens(include_from("shaders\\main.hlsl", "deep\\nested.h"), "beside");
    check_tokens(include_from("shaders\\main.hlsl", absolute("both.h")), "current");
    check_tokens(include_from(NULL, "both.h"), "current");
    check_outcome(include_from("shaders\\main.hlsl", "absent.h"), E_FAIL, "error X1507: ");
    check_outcome(include_from("shaders\\main.hlsl", "deep"), E_FAIL, "error X1507: ");
    check_outcome(include_from("shaders\\main.hlsl", "error.h"), E_FAIL, "error.h(1,");

    /* Microsoft's D3DPreprocess refuses an empty file and keeps a UTF-8 mark. */
    if (!broken(TRUE))
    {
        check_tokens(include_from("shaders\\main.hlsl", "empty.h"), "");
        check_tokens(include_from("shaders\\main.hlsl", "marked.h"), "marked");
    }
}

static struct outcome compile_file(const WCHAR *path, ID3DInclude *include)
{
    struct outcome o = {0, NULL, NULL};

    o.hr = D3DCompileFromFile(path, NULL, include, "main", "ps_4_0", 0, 0, &o.output, &o.messages);
    return o;
}

static void test_compile_from_file(void)
{
    check_outcome(compile_file(L"absent.hlsl", NULL), HRESULT_FROM_WIN32(ERROR_FILE_NOT_FOUND), NULL);
    check_outcome(compile_file(L"absent\\a.hlsl", NULL), HRESULT_FROM_WIN32(ERROR_PATH_NOT_FOUND), NULL);
    check_outcome(compile_file(L"shaders\\empty.h", NULL), E_FAIL, "error X3501: ");
    check_outcome(compile_file(L"shaders\\bad.hlsl", NULL), E_FAIL, absolute("shaders\\bad.hlsl(2,"));
    check_outcome(compile_file(L"\x3b1\x3b2\\main.hlsl", NULL), E_FAIL, "error X1505: ");
    /* The ANSI code page cannot spell this folder. */
    check_outcome(compile_file(L"\x3b1\x3b2\\main.hlsl", D3D_COMPILE_STANDARD_FILE_INCLUDE), S_OK, NULL);
}

START_TEST(files)
{
    char temporary[MAX_PATH], root[2 * MAX_PATH];

    GetTempPathA(sizeof(temporary), temporary);
    sprintf(root, "%sd3dcompiler-%lu", temporary, GetCurrentProcessId());
    CreateDirectoryA(root, NULL);
    if (!SetCurrentDirectoryA(root))
    {
        ok(FALSE, "Cannot enter %s.\n", root);
        return;
    }
    for (size_t i = 0; i < ARRAY_SIZE(folders); ++i)
        CreateDirectoryW(folders[i], NULL);
    for (size_t i = 0; i < ARRAY_SIZE(files); ++i)
        ok(write_text(files[i].path, files[i].text, TRUE) == S_OK, "Cannot write file %Iu.\n", i);

    test_blob_files();
    test_standard_include();
    test_compile_from_file();

    for (size_t i = 0; i < ARRAY_SIZE(files); ++i)
        ok(DeleteFileW(files[i].path), "File %Iu is still open.\n", i);
    for (size_t i = ARRAY_SIZE(folders); i--;)
        RemoveDirectoryW(folders[i]);
    SetCurrentDirectoryA(temporary);
    RemoveDirectoryA(root);
}
