#include "sample.h"

#define CODE_ONLY 0x40
#define HEX_LITERALS 0x80

static HRESULT(WINAPI *disassemble_region)(
        const void *, SIZE_T, UINT, const char *, SIZE_T, SIZE_T, SIZE_T *, ID3DBlob **);
static HRESULT(WINAPI *get_offsets)(const void *, SIZE_T, UINT, SIZE_T, SIZE_T, SIZE_T *, SIZE_T *);

static void check_listing(UINT flags, const char *part)
{
    ID3DBlob *text = NULL;
    HRESULT hr = D3DDisassemble(SAMPLE, flags, "NOTE", &text);

    ok(hr == S_OK && ID3D10Blob_GetBufferSize(text) == strlen(blob_text(text)) + 1, "Got hr %#lx.\n", hr);
    ok(strstr(blob_text(text), part) != NULL, "Flags %#x: \"%s\" is not in\n%s", flags, part, blob_text(text));
    release_blob(text);
}

static void test_listing(void)
{
    ID3DBlob *text;
    HRESULT hr;

    check_listing(0, "//\nNOTE//\n// Buffer Definitions: \n");
    check_listing(0, "//       int2 cells[2];                 // Offset:   32\n");
    check_listing(0, "NA     CB0     cb3,space2      1 \n");
    check_listing(0, "\nadd o0.x, CB0[3][0].x, l(0.500000)\nret \n// Approximately 2 instruction slots used\n");
    check_listing(HEX_LITERALS, "l(0x3f000000)");
    check_listing(D3D_DISASM_ENABLE_INSTRUCTION_NUMBERING, "\n      dcl_output o0.x\n   0: add");
    check_listing(D3D_DISASM_ENABLE_COLOR_CODE, "<!-- id=1 --><font color = \"#ffff40\">ret</font> \n");

    hr = D3DDisassemble(SAMPLE, D3D_DISASM_ENABLE_INSTRUCTION_CYCLE, NULL, &text);
    ok(hr == HRESULT_INVALID_CALL, "Got hr %#lx.\n", hr);
    hr = D3DDisassemble(NULL, 0, 0, NULL, &text);
    ok(hr == HRESULT_INVALID_CALL, "Got hr %#lx.\n", hr);
    hr = D3DDisassemble(sample, sizeof(sample) - 4, 0, NULL, &text);
    ok(hr == E_FAIL, "Got hr %#lx.\n", hr);
}

static void test_regions(void)
{
    SIZE_T offsets[4] = {0}, total = 0, end = 0;
    ID3DBlob *text = NULL;
    HRESULT hr;

    hr = get_offsets(SAMPLE, 0, 0, 4, offsets, &total);
    ok(hr == S_OK && total == 2 && offsets[0] == 48 && offsets[1] == 84 && !offsets[2], "Got hr %#lx.\n", hr);
    hr = get_offsets(SAMPLE, 1, 1, 1, offsets, &total);
    ok(hr == S_OK && total == 4 && offsets[0] == 36 && offsets[1] == 84, "Got hr %#lx.\n", hr);

    hr = disassemble_region(SAMPLE, CODE_ONLY, NULL, 12, 1, &end, &text);
    ok(hr == S_OK && end == 48 && !strcmp(blob_text(text), "dcl_output o0.x\n"), "Got hr %#lx, end %Iu.\n", hr, end);
    release_blob(text);
    hr = disassemble_region(SAMPLE, CODE_ONLY, NULL, sizeof(sample), 1, &end, &text);
    ok(hr == E_INVALIDARG, "Got hr %#lx.\n", hr);
}

START_TEST(disassemble)
{
    disassemble_region = find_export("D3DDisassembleRegion");
    get_offsets = find_export("D3DGetTraceInstructionOffsets");
    test_listing();
    test_regions();
}
