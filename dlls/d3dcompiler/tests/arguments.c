/* Calls that are refused before any source is read. */

#include "utils.h"

static void test_ordinals(void)
{
    static const struct
    {
        WORD ordinal;
        const char *name;
    } exports[] = {{3, "D3DCompile2"}, {4, "D3DCompile"}, {5, "D3DCompileFromFile"}, {7, "D3DCreateBlob"},
            {22, "D3DPreprocess"}, {23, "D3DReadFileToBlob"}, {29, "D3DWriteBlobToFile"}};
    HMODULE dll = GetModuleHandleA("d3dcompiler_47.dll");

    for (size_t i = 0; i < ARRAY_SIZE(exports); ++i)
    {
        FARPROC address = GetProcAddress(dll, exports[i].name);

        ok(address && address == GetProcAddress(dll, MAKEINTRESOURCEA(exports[i].ordinal)), "%s is not export %u.\n",
                exports[i].name, exports[i].ordinal);
    }
}

static void test_flags(void)
{
    static const UINT refused[] = {D3DCOMPILE_FORCE_VS_SOFTWARE_NO_OPT, D3DCOMPILE_FORCE_PS_SOFTWARE_NO_OPT, 1u << 16,
            1u << 17, 1u << 24, 1u << 25, 1u << 26, 1u << 27, 1u << 28, 1u << 29, 1u << 30, 1u << 31,
            D3DCOMPILE_DEBUG_NAME_FOR_SOURCE | D3DCOMPILE_DEBUG_NAME_FOR_BINARY,
            D3DCOMPILE_DEBUG_NAME_FOR_SOURCE | D3DCOMPILE_DEBUG_NAME_FOR_BINARY | D3DCOMPILE_DEBUG};
    const UINT conflicting = D3DCOMPILE_ENABLE_STRICTNESS | D3DCOMPILE_ENABLE_BACKWARDS_COMPATIBILITY;

    for (size_t i = 0; i < ARRAY_SIZE(refused); ++i)
    {
        winetest_push_context("Flags %#x", refused[i]);
        check_outcome(compile(VALID_SHADER, NULL, "ps_4_0", refused[i]), HRESULT_INVALID_CALL, "");
        winetest_pop_context();
    }
    check_outcome(compile(VALID_SHADER, NULL, "ps_4_0", conflicting), HRESULT_INVALID_CALL, "error X3116: ");
}

static struct outcome compile_secondary(UINT flags, const void *data, SIZE_T size)
{
    struct outcome o = {0, NULL, NULL};

    o.hr = D3DCompile2(VALID_SHADER, strlen(VALID_SHADER), NULL, NULL, NULL, "main", "ps_5_0", 0, 0, flags, data, size,
            &o.output, &o.messages);
    return o;
}

static void test_secondary_data(void)
{
    check_outcome(compile_secondary(0, "data", 4), E_INVALIDARG, NULL);
    check_outcome(compile_secondary(0, "data", 0), E_INVALIDARG, NULL);
    check_outcome(compile_secondary(0, NULL, 4), E_INVALIDARG, NULL);
    check_outcome(compile_secondary(8, NULL, 0), E_INVALIDARG, NULL);
}

static void test_null_pointers(void)
{
    struct outcome o = {0, UNWRITTEN, UNWRITTEN};
    HRESULT hr;

    o.hr = D3DCompile(NULL, 4, NULL, NULL, NULL, "main", "ps_4_0", 0, 0, &o.output, &o.messages);
    check_outcome(o, HRESULT_INVALID_CALL, NULL);
    hr = D3DCompile(NULL, 4, NULL, NULL, NULL, "main", "ps_4_0", 0, 0, NULL, NULL);
    ok(hr == HRESULT_INVALID_CALL, "Got hr %#lx.\n", hr);

    hr = D3DPreprocess(NULL, 0, NULL, NULL, NULL, &o.output, NULL);
    ok(hr == E_INVALIDARG, "Got hr %#lx.\n", hr);
    hr = D3DPreprocess("a", 1, NULL, NULL, NULL, NULL, NULL);
    ok(hr == E_INVALIDARG, "Got hr %#lx.\n", hr);

    hr = D3DCompileFromFile(NULL, NULL, NULL, "main", "ps_4_0", 0, 0, &o.output, NULL);
    ok(hr == E_FAIL, "Got hr %#lx.\n", hr);
}

START_TEST(arguments)
{
    test_ordinals();
    test_flags();
    test_secondary_data();
    test_null_pointers();
}
