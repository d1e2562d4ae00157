/* The results and messages of D3DCompile. */

#include "utils.h"

#define TRUNCATING_SHADER "float4 v;\nfloat4 main() : SV_Target { float2 t = v; return t.xyxy; }\n"

static struct outcome compile_entry(const char *source, SIZE_T size, const char *entry_point)
{
    struct outcome o = {0, UNWRITTEN, UNWRITTEN};

    o.hr = D3DCompile(source, size, NULL, NULL, NULL, entry_point, "ps_4_0", 0, 0, &o.output, &o.messages);
    return o;
}

static void test_code(void)
{
    struct outcome first = compile(VALID_SHADER, NULL, "ps_4_0", 0), second = {0, UNWRITTEN, UNWRITTEN};
    const DWORD *header = (const DWORD *)blob_text(first.output);

    ok(first.output && !memcmp(header, "DXBC", 4) && header[6] == ID3D10Blob_GetBufferSize(first.output),
            "The blob is not exactly one container.\n");
    second.hr = D3DCompile2(VALID_SHADER "junk", strlen(VALID_SHADER), "other.hlsl", NULL, NULL, "main", "ps_4_0", 0, 0,
            0, NULL, 0, &second.output, &second.messages);
    ok(same_bytes(first.output, second.output), "D3DCompile2 gives other code.\n");
    check_outcome(first, S_OK, NULL);
    check_outcome(second, S_OK, NULL);

    check_outcome(compile_entry(VALID_SHADER, sizeof(VALID_SHADER), "main"), S_OK, NULL);
}

static void test_arguments(void)
{
    ID3DBlob *messages = UNWRITTEN;
    HRESULT hr;

    check_outcome(compile_entry(NULL, 0, "main"), E_FAIL, "error X3501: ");
    check_outcome(compile_entry(VALID_SHADER, strlen(VALID_SHADER), "other"), E_FAIL, "error X3501: ");
    check_outcome(compile_entry(VALID_SHADER, strlen(VALID_SHADER), ""), E_FAIL, "error X3501: ");
    check_outcome(compile_entry(VALID_SHADER, strlen(VALID_SHADER), NULL), HRESULT_INVALID_CALL, "");
    check_outcome(compile(VALID_SHADER, NULL, "", 0), HRESULT_INVALID_CALL, "error X3506: ");
    check_outcome(compile(VALID_SHADER, NULL, "PS_4_0", 0), HRESULT_INVALID_CALL, "error X3506: ");

    hr = D3DCompile(VALID_SHADER, strlen(VALID_SHADER), NULL, NULL, NULL, "main", "ps_4_0", 0, 0, NULL, &messages);
    ok(hr == S_OK && !messages, "Got hr %#lx, messages %p.\n", hr, (void *)messages);
    hr = D3DCompile("?", 1, NULL, NULL, NULL, "main", "ps_4_0", 0, 0, NULL, NULL);
    ok(hr == E_FAIL, "Got hr %#lx.\n", hr);
}

static void test_messages(void)
{
    static const char undeclared[] = "float4 main() : SV_Target\r\n{\r\n    return absent;\r\n}\r\n";
    char unnamed[64];

    check_outcome(compile(undeclared, "a/b.hlsl", "ps_4_0", 0), E_FAIL, absolute("a\\b.hlsl(3,12-17): error X3004: "));
    sprintf(unnamed, "Shader@0x%p(3,", (const void *)undeclared);
    check_outcome(compile(undeclared, NULL, "ps_4_0", 0), E_FAIL, absolute(unnamed));

    check_outcome(compile(TRUNCATING_SHADER, NULL, "ps_4_0", 0), S_OK, "warning X3206: ");
    check_outcome(compile(TRUNCATING_SHADER, NULL, "ps_4_0", D3DCOMPILE_WARNINGS_ARE_ERRORS), HRESULT_INVALID_DATA,
            "error X3206: ");
}

static void test_preprocessor_errors(void)
{
    check_outcome(compile(VALID_SHADER "/* open", NULL, "ps_4_0", 0), HRESULT_INVALID_DATA, "error X1001: ");
    check_outcome(compile(VALID_SHADER "#include NAME\n", NULL, "ps_4_0", 0), HRESULT_INVALID_DATA, "error X1500: ");
    check_outcome(compile(VALID_SHADER "#if 1\n", NULL, "ps_4_0", 0), HRESULT_INVALID_DATA, "error X1502: ");
    check_outcome(compile(VALID_SHADER "#endif\n", NULL, "ps_4_0", 0), HRESULT_INVALID_DATA, "error X1510: ");
    check_outcome(compile(VALID_SHADER "#include \"a.h\"\n", NULL, "ps_4_0", 0), E_FAIL, "error X1505: ");
    check_outcome(compile(VALID_SHADER "#error stop\n", NULL, "ps_4_0", 0), E_FAIL, "error: stop");
}

START_TEST(compile)
{
    test_code();
    test_arguments();
    test_messages();
    test_preprocessor_errors();
}
